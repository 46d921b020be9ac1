#pragma once

#include <cstdint>

#include "../detail/support/grid_checks.hpp"
#include "plan.hpp"
#include "scratch.hpp"

namespace tlaunch::inline v1::detail::npu {

/// What can be refused with no runtime.
inline status check_anywhere(const plan& kernel, const grid& programs, const scratch_buffer& lent) {
  if (status fits = check_grid(programs, {int32_max, int32_max, int32_max}); !fits) {
    return fits;
  }
  if (!kernel.auto_map && volume(programs) > max_blocks) {
    return fail(errc::bad_grid, {"expected at most ", max_blocks, " blocks in all, got the grid ",
                                 spell(programs), "; only a kernel compiled for .auto_map takes more"});
  }
  const std::uint64_t bytes = programs.empty() ? 0 : kernel.scratch_bytes(programs);
  if (bytes > uint64_max / 2) {
    return fail(errc::out_of_resources,
                {"the grid ", spell(programs), " needs 2^63 bytes of workspace or more"});
  }
  return bytes != 0 && is_given(lent) ? check_scratch(".scratch", lent, {bytes, scratch_alignment})
                                      : status();
}

/// Up to one block a core, a kernel that loops over programs and one that does not are launched alike.
TLAUNCH_COLD inline error unknown_mapping(const grid& programs, std::uint64_t cores) {
  return fail(
      errc::bad_argument,
      {"the grid ", spell(programs), " outnumbers the device's ", cores,
       " cores, and the metadata does not say whether the kernel loops over programs.",
       " Set .auto_map to what it was compiled with", " (or set TRITON_ALL_BLOCKS_PARALLEL as it was then)"});
}

/// Zero unless every extent is from 1 to 2^21, where the product cannot overflow.
TLAUNCH_INLINE std::uint64_t small_volume(const grid& programs) {
  const auto x = static_cast<std::uint64_t>(programs.x);
  const auto y = static_cast<std::uint64_t>(programs.y);
  const auto z = static_cast<std::uint64_t>(programs.z);
  return ((x - 1) | (y - 1) | (z - 1)) >> 21 == 0 ? x * y * z : 0;
}

}  // namespace tlaunch::inline v1::detail::npu
