#pragma once

#include "../detail/gpu/abi.hpp"

namespace tlaunch::inline v1::cuda {

/// How a Triton release lays out an NVIDIA kernel's parameters. `{}` is Triton 3.5 and 3.6.
struct abi {
  bool global_scratch = true;   ///< A hidden pointer follows the arguments. False: none does.
  bool profile_scratch = true;  ///< A second one, from 3.5.
  bool padding_flag = true;     ///< Plain descriptors say how they pad, from 3.5.
  bool tf32_flag = false;       ///< Plain descriptors say whether they round, from 3.7.

  /// For `layout_of`: descriptors are TMA maps, placed as on this architecture (90, 100). A kernel goes by
  /// its `tensor_maps` option.
  int tma_sm = 0;

  static constexpr abi triton(int major, int minor) { return detail::gpu::abi_of_triton<abi>(major, minor); }

  /// No hidden parameters, as nvcc compiles.
  static constexpr abi native() { return {.global_scratch = false, .profile_scratch = false}; }

  friend constexpr bool operator==(const abi&, const abi&) = default;
  friend constexpr detail::convention convention_of(const abi& self) {
    detail::convention rules = detail::gpu::triton_convention(self, device_type::cuda);
    rules.tensor_maps = self.tma_sm != 0;
    rules.base = self.tma_sm >= 100 ? 0x380 : self.tma_sm != 0 ? 0x210 : 0;  // the parameters' constant bank
    return rules;
  }
};

}  // namespace tlaunch::inline v1::cuda
