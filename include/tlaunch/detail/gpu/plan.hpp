#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "../../layout.hpp"
#include "../frame/descriptor_checks.hpp"
#include "../frame/frame.hpp"
#include "../support/grid_checks.hpp"
#include "../support/lean.hpp"
#include "settings.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// A descriptor that is lowered to TMA: all of its encoding that does not depend on the call.
struct tensor_map_plan {
  std::uint32_t parameter = 0;
  std::uint32_t slot_index = 0;
  std::uint32_t first_word = 0;
  std::uint32_t rank = 0;
  std::uint32_t element_size = 0;
  int element_type = 0;
  int swizzle = 0;
  bool fp4_padded = false;
  std::array<unsigned, 5> box{};  ///< Innermost first.
};

/// How one binary takes one signature. Computed when a kernel is constructed, and the same on every device.
struct plan {
  TLAUNCH_COLD plan(std::string_view kernel_name, const settings& checked, const signature& declared_as)
      : name(kernel_name), options(checked), declared(declared_as) {
    lay_out(options.rules, declared, [&](const placed_parameter& placed) {
      parameters.push_back(placed);
      sources.push_back(std::size_t{placed.source} * sizeof(word));
    });
    for (std::size_t index = 0; index < declared.slots.size(); ++index) {
      if (declared.slots[index].kind == argument_kind::descriptor) {
        descriptors.push_back(descriptor_rule::launchable(options.rules, declared, index));
      }
      if (declared.slots[index].is_zeroed) {
        zeroed.push_back(index);
      }
    }
  }

  /// The driver reads each value where the conversions left it.
  TLAUNCH_INLINE void point_at_words(const frame_view& frame) const {
    auto* const words = reinterpret_cast<std::byte*>(frame.words);
    void** next = frame.parameters;
    for (const std::size_t source : sources) {
      *next++ = words + source;
    }
  }

  [[nodiscard]] TLAUNCH_INLINE bool accepts_descriptors(const word* frame) const {
    for (const descriptor_rule& rule : descriptors) {
      if (!rule.accepts(frame)) [[unlikely]] {
        return false;
      }
    }
    return true;
  }

  /// For a grid with no negative extent. Saturates.
  [[nodiscard]] std::uint64_t blocks_in(const grid& programs) const {
    return saturating_product(volume(programs), blocks_per_program);
  }

  std::string name;
  settings options;
  signature declared;  ///< Its tables outlive the plan.
  grid grid_scale = options.blocks_per_program();
  std::uint64_t blocks_per_program = volume(grid_scale);
  lean_vector<placed_parameter> parameters;
  lean_vector<std::size_t> sources;  ///< Each parameter's byte offset in the frame.
  lean_vector<descriptor_rule> descriptors;
  lean_vector<tensor_map_plan> tensor_maps;  ///< None, or one for each descriptor.
  lean_vector<std::size_t> zeroed;           ///< Slots.
};

}  // namespace tlaunch::inline v1::detail::gpu
