#pragma once

#include <cstdint>
#include <limits>

#include "../detail/support/grid_checks.hpp"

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
inline constexpr std::uint64_t max_programs = std::numeric_limits<std::int64_t>::max();

/// Nearly every grid: not empty, and too small for its count to overflow.
constexpr bool is_ordinary(const grid& programs) {
  return fills_within(programs, {int32_max, 1 << 16, 1 << 16});
}

inline status check_programs(const grid& programs) {
  status checked = check_grid(programs, max_grid);
  if (checked && volume(programs) > max_programs) {
    return fail(errc::bad_grid,
                {"expected at most ", max_programs, " programs, got the grid ", spell(programs)});
  }
  return checked;
}

/// Some programs of a checked grid, at least one, numbered with x changing fastest.
struct program_range {
  grid programs;
  std::uint64_t begin;
  std::uint64_t end;
};

/// Calls `row(first, end_x)` for each run of programs that differ only in x.
template <class Row>
TLAUNCH_INLINE void for_each_row(const program_range& range, Row row) {
  const auto width = static_cast<std::uint64_t>(range.programs.x);
  const auto height = static_cast<std::uint64_t>(range.programs.y);
  program first{.count_x = static_cast<std::int32_t>(width),
                .count_y = static_cast<std::int32_t>(height),
                .count_z = static_cast<std::int32_t>(range.programs.z)};
  if (range.begin != 0) {
    first.x = static_cast<std::int32_t>(range.begin % width);
    first.y = static_cast<std::int32_t>(range.begin / width % height);
    first.z = static_cast<std::int32_t>(range.begin / width / height);
  }
  for (std::uint64_t left = range.end - range.begin; left != 0; first.x = 0) {
    const auto room = static_cast<std::uint64_t>(first.count_x - first.x);
    const std::uint64_t count = left < room ? left : room;
    row(first, first.x + static_cast<std::int32_t>(count));
    left -= count;
    if (++first.y == first.count_y) {
      first.y = 0;
      ++first.z;
    }
  }
}

template <class Body>
TLAUNCH_INLINE void for_each_in(const program_range& range, Body& body) {
  for_each_row(range, [&](program next, std::int32_t end_x) {
    for (; next.x < end_x; ++next.x) {
      body(program{next});
    }
  });
}

}  // namespace detail::cpu
}  // namespace tlaunch::inline v1
