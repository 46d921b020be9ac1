#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "../../grid.hpp"
#include "../../result.hpp"
#include "arithmetic.hpp"
#include "text.hpp"

namespace tlaunch::inline v1::detail {

inline constexpr std::array<const char*, 3> axis_names{"x", "y", "z"};

constexpr std::array<std::int64_t, 3> axes(const grid& extents) { return {extents.x, extents.y, extents.z}; }

/// Whether every extent is from 1 to its limit: one comparison an axis.
TLAUNCH_INLINE constexpr bool fills_within(const grid& extents, const grid& limit) {
  const auto within = [](std::int64_t extent, std::int64_t most) {
    return static_cast<std::uint64_t>(extent) - 1 < static_cast<std::uint64_t>(most);
  };
  return within(extents.x, limit.x) && within(extents.y, limit.y) && within(extents.z, limit.z);
}

/// The product of non-negative extents, saturating.
constexpr std::uint64_t volume(const grid& extents) {
  return saturating_product(
      saturating_product(static_cast<std::uint64_t>(extents.x), static_cast<std::uint64_t>(extents.y)),
      static_cast<std::uint64_t>(extents.z));
}

constexpr grid scaled(const grid& extents, const grid& by) {
  return {extents.x * by.x, extents.y * by.y, extents.z * by.z};
}

TLAUNCH_COLD inline std::string spell(const grid& extents) {
  return text({"(", extents.x, ", ", extents.y, ", ", extents.z, ")"});
}

TLAUNCH_COLD inline status check_each_axis(const grid& extents, const grid& limit) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::int64_t extent = axes(extents)[axis];
    if (extent < 0 || extent > axes(limit)[axis]) {
      return fail(errc::bad_grid, {"grid axis ", axis_names[axis], ": expected 0 to ", axes(limit)[axis],
                                   ", got ", extent, " in the grid ", spell(extents)});
    }
  }
  return {};
}

/// An empty grid passes.
TLAUNCH_INLINE status check_grid(const grid& extents, const grid& limit) {
  if (fills_within(extents, limit)) [[likely]] {
    return {};
  }
  return check_each_axis(extents, limit);
}

}  // namespace tlaunch::inline v1::detail
