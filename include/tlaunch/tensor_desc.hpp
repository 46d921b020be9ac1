#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "integer.hpp"

namespace tlaunch::inline v1 {

/// What a load outside a descriptor's shape gives.
enum class padding : std::uint8_t { zero, nan };

/// A shape or its strides, outermost first: exactly `Rank` integers of any types.
template <std::size_t Rank>
class extents {
 public:
  template <detail::any_integer... T>
    requires(sizeof...(T) > 0)
  constexpr extents(T... values) {
    static_assert(sizeof...(T) == Rank,
                  "tlaunch: a descriptor's shape and strides each need one integer per dimension");
    if constexpr (sizeof...(T) == Rank) {
      values_ = {detail::saturate(values)...};
    }
  }

  template <detail::any_integer T>
  constexpr extents(const std::array<T, Rank>& values) : extents(std::span<const T, Rank>(values)) {}

  template <detail::any_integer T>
  constexpr extents(std::span<T, Rank> values) {
    for (std::size_t axis = 0; axis < Rank; ++axis) {
      values_[axis] = detail::saturate(values[axis]);
    }
  }

  constexpr std::int64_t operator[](std::size_t axis) const { return values_[axis]; }
  constexpr std::int64_t& operator[](std::size_t axis) { return values_[axis]; }

 private:
  std::array<std::int64_t, Rank> values_{};
};

/// Triton's `TensorDescriptor`. The block shape belongs to the kernel, so it is not here.
template <class T, std::size_t Rank>
struct tensor_desc {
  static_assert(Rank >= 1 && Rank <= 5, "tlaunch: a descriptor has 1 to 5 dimensions");

  T* base;
  extents<Rank> shape;
  extents<Rank> strides;  ///< In elements.
  tlaunch::padding padding = tlaunch::padding::zero;
  bool round_to_tf32 = false;  ///< Triton's `round_f32_to_tf32`.
};

}  // namespace tlaunch::inline v1
