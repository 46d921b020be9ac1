#pragma once

#include "../../layout.hpp"
#include "../support/triton_releases.hpp"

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
  namespace since = triton::since;
  return {.global_scratch = from(since::global_scratch),
          .profile_scratch = from(since::profile_scratch),
          .padding_flag = from(since::padding_flag),
          .tf32_flag = from(since::tf32_flag)};
}

}  // namespace tlaunch::inline v1::detail::gpu
