#pragma once

#include <cstdint>

#include "../layout.hpp"

namespace tlaunch::inline v1 {

namespace detail {

/// msprof takes eight dimensions of each tensor.
template <>
inline constexpr std::uint32_t recorded_rank<device_type::npu> = 8;

}  // namespace detail

namespace npu {

/// How triton-ascend lays out a kernel's argument block. In order: the FFTS address, the lock and workspace
/// pointers, the arguments, the grid, the two SIMT scratch pointers, and the print pointer.
struct abi {
  bool ffts = false;          ///< The block begins with the FFTS address.
  bool simt_only = false;     ///< There are no lock and workspace pointers.
  bool device_print = false;  ///< The kernel prints, through a pointer at the end.

  // Releases from August 2026 have both of these.
  bool print_slot = false;    ///< The print pointer is there even if the kernel does not print.
  bool simt_scratch = false;  ///< With `simt_only`, two null pointers follow the grid.

  friend constexpr bool operator==(const abi&, const abi&) = default;
  friend constexpr detail::convention convention_of(const abi& self) {
    return {.device = device_type::npu,
            .hidden_pointers = (self.simt_only && self.simt_scratch ? 2U : 0U) +
                               (self.device_print || self.print_slot ? 1U : 0U),
            .leading_pointers = (self.ffts ? 1U : 0U) + (self.simt_only ? 0U : 2U),
            .hidden_integers = 3,
            .least_alignment = 4,
            .bool_size = 4,
            .pads_tail = true,
            .takes_descriptors = false};
  }
};

}  // namespace npu
}  // namespace tlaunch::inline v1
