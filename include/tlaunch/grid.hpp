#pragma once

#include <cstdint>
#include <type_traits>

#include "integer.hpp"

namespace tlaunch::inline v1 {

/// One to three extents of any integer type. They are checked at launch, against the backend's limits.
struct grid {
  grid() = delete;  // tlaunch: a launch needs a grid, as in {.grid = {blocks}}

  template <class X, class Y = int, class Z = int>
    requires(std::is_arithmetic_v<X> && std::is_arithmetic_v<Y> && std::is_arithmetic_v<Z>)
  constexpr grid(X extent_x, Y extent_y = 1, Z extent_z = 1)
      : x(extent(extent_x)), y(extent(extent_y)), z(extent(extent_z)) {}

  [[nodiscard]] constexpr bool empty() const { return x == 0 || y == 0 || z == 0; }

  friend constexpr bool operator==(const grid&, const grid&) = default;

  std::int64_t x;
  std::int64_t y;
  std::int64_t z;

 private:
  template <class T>
  static constexpr std::int64_t extent(T value) {
    static_assert(detail::any_integer<T>, "tlaunch: a grid takes one to three integers");
    if constexpr (detail::any_integer<T>) {
      return detail::saturate(value);
    } else {
      return 0;
    }
  }
};

}  // namespace tlaunch::inline v1
