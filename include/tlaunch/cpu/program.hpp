#pragma once

#include <cstdint>

#include "../detail/grid_checks.hpp"

namespace tlaunch::inline v1 {

/// One point of a grid, and the grid's extents: Triton's `program_id` and `num_programs`.
struct program {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;
  std::int32_t count_x = 1;
  std::int32_t count_y = 1;
  std::int32_t count_z = 1;
};

namespace detail::cpu {

inline constexpr grid max_grid{int32_max, int32_max, int32_max};

/// The grid has passed `check_grid`.
template <class Body>
void run_serially(const grid& programs, Body& body) {
  if (programs.empty()) {
    return;
  }
  program next{.count_x = static_cast<std::int32_t>(programs.x),
               .count_y = static_cast<std::int32_t>(programs.y),
               .count_z = static_cast<std::int32_t>(programs.z)};
  for (next.z = 0; next.z < next.count_z; ++next.z) {
    for (next.y = 0; next.y < next.count_y; ++next.y) {
      for (next.x = 0; next.x < next.count_x; ++next.x) {
        body(program{next});
      }
    }
  }
}

}  // namespace detail::cpu
}  // namespace tlaunch::inline v1
