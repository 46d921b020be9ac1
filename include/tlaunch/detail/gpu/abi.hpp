#pragma once

#include "../../layout.hpp"

// What HIP's and CUDA's `abi` share.
namespace tlaunch::inline v1::detail::gpu {

template <class Abi>
constexpr convention triton_convention(const Abi& abi, device_type device) {
  return {.device = device,
          .hidden_pointers = !abi.global_scratch   ? 0U
                             : abi.profile_scratch ? 2U
                                                   : 1U,
          .padding_flag = abi.padding_flag,
          .tf32_flag = abi.tf32_flag};
}

template <class Abi>
constexpr Abi abi_of_triton(int major, int minor) {
  const auto from = [&](int first_minor) { return major > 3 || (major == 3 && minor >= first_minor); };
  return {
      .global_scratch = from(3), .profile_scratch = from(5), .padding_flag = from(5), .tf32_flag = from(7)};
}

}  // namespace tlaunch::inline v1::detail::gpu
