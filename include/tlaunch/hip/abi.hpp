#pragma once

#include "../detail/gpu/abi.hpp"

namespace tlaunch::inline v1::hip {

/// How a Triton release lays out an AMD kernel's parameters. `{}` is Triton 3.5 and 3.6.
struct abi {
  bool global_scratch = true;   ///< A hidden pointer follows the arguments. False: none does.
  bool profile_scratch = true;  ///< A second one, from 3.5.
  bool padding_flag = true;     ///< Descriptors say how they pad, from 3.5.
  bool tf32_flag = false;       ///< Descriptors say whether they round, from 3.7.

  static constexpr abi triton(int major, int minor) { return detail::gpu::abi_of_triton<abi>(major, minor); }

  /// No hidden parameters, as hipcc compiles.
  static constexpr abi native() { return {.global_scratch = false, .profile_scratch = false}; }

  friend constexpr bool operator==(const abi&, const abi&) = default;
  friend constexpr detail::convention convention_of(const abi& self) {
    return detail::gpu::triton_convention(self, device_type::hip);
  }
};

}  // namespace tlaunch::inline v1::hip
