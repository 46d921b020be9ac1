#pragma once

#include <algorithm>
#include <cstddef>
#include <tlaunch/detail/gpu/plan.hpp>
#include <vector>

// Where descriptors are not lowered to TMA, Triton launches with one that has no elements, and every access
// through it is masked. The core refuses such a descriptor, so these launches pass its fields as plain
// values.
namespace tlaunch::detail::python {

/// The same parameters from the same words, with no descriptor among them.
inline std::vector<slot> as_plain_values(const gpu::plan& kernel) {
  std::vector<slot> slots;
  for (const placed_parameter& placed : kernel.parameters) {
    if (placed.role != parameter_role::hidden) {
      slot leaf = kernel.declared.slots[placed.slot_index];
      leaf.kind = placed.role == parameter_role::pointer ? argument_kind::pointer : argument_kind::scalar;
      leaf.rank = 0;
      leaf.size = placed.size;
      leaf.alignment = placed.alignment;
      leaf.first_word = placed.source;
      slots.push_back(leaf);
    }
  }
  return slots;
}

/// Checks each descriptor that is not empty.
inline status check_unless_empty(const gpu::plan& kernel, const word* frame) {
  auto rule = kernel.descriptors.begin();
  for (const slot& leaf : kernel.declared.slots) {
    if (leaf.kind != argument_kind::descriptor) {
      continue;
    }
    const auto [least, most] =
        std::ranges::minmax(std::span(frame + leaf.first_word + descriptor_words::shape(0), leaf.rank));
    if (status follows = rule++->check(kernel.declared, frame);
        !follows && (least != 0 || most > word{int32_max})) {
      return follows;
    }
  }
  return {};
}

}  // namespace tlaunch::detail::python
