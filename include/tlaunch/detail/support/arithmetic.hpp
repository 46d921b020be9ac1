#pragma once

#include <cstdint>
#include <limits>

namespace tlaunch::inline v1::detail {

inline constexpr std::int64_t int32_max = std::numeric_limits<std::int32_t>::max();
inline constexpr std::uint64_t uint64_max = std::numeric_limits<std::uint64_t>::max();

constexpr std::uint64_t saturating_product(std::uint64_t a, std::uint64_t b) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? uint64_max : product;
}

template <class T>
constexpr T align_up(T value, T alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

}  // namespace tlaunch::inline v1::detail
