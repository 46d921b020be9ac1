#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../../layout.hpp"
#include "../frame.hpp"
#include "../grid_checks.hpp"
#include "settings.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// How one binary takes one signature. Computed when a kernel is constructed, and the same on every device.
struct plan {
  plan(std::string_view kernel_name, const settings& checked, const signature& declared_as,
       std::vector<tensor_map> maps)
      : name(kernel_name), options(checked), declared(declared_as), tensor_maps(std::move(maps)) {
    lay_out(options.rules, declared, [&](const placed_parameter& placed) {
      if (placed.role == parameter_role::tensor_map) {
        tensor_map_parameters.push_back(static_cast<std::uint32_t>(parameters.size()));
      }
      parameters.push_back(placed);
      sources.push_back(std::size_t{placed.source} * sizeof(word));
    });
    for (const slot& leaf : declared.slots) {
      has_descriptors = has_descriptors || leaf.kind == argument_kind::descriptor;
    }
  }

  /// Whether a launch is no more than a grid check and one plain driver call.
  [[nodiscard]] bool is_simple() const {
    return !has_descriptors && !options.has_scratch() && !options.has_clusters() && !options.cooperative &&
           !options.pdl && !options.check_pointers;
  }

  /// The driver reads each value where the conversions left it.
  TLAUNCH_INLINE void point_at_words(const frame_view& frame) const {
    auto* const words = reinterpret_cast<std::byte*>(frame.words);
    void** next = frame.parameters;
    for (const std::size_t source : sources) {
      *next++ = words + source;
    }
  }

  /// For a grid with no negative extent. Saturates.
  [[nodiscard]] std::uint64_t blocks_in(const grid& programs) const {
    return saturating_product(volume(programs), volume(options.blocks_per_program()));
  }

  std::string name;
  settings options;
  signature declared;  ///< Its tables outlive the plan.
  std::vector<tensor_map> tensor_maps;
  std::vector<placed_parameter> parameters;
  std::vector<std::size_t> sources;  ///< Each parameter's byte offset in the frame.
  std::vector<std::uint32_t> tensor_map_parameters;
  bool has_descriptors = false;
};

}  // namespace tlaunch::inline v1::detail::gpu
