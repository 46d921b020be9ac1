// Registers hold bits. These read and write them as numbers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

namespace amdgpu {

using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

inline u32 low(u64 value) { return static_cast<u32>(value); }
inline u32 high(u64 value) { return low(value >> 32); }
inline u64 join(u32 low_half, u32 high_half) { return low_half | u64{high_half} << 32; }
inline bool bit(u64 value, u64 index) { return (value >> index & 1) != 0; }

inline u32 field(u32 value, u32 first, u32 width) {
  return low(value >> first & ((u64{1} << std::min(width, 32U)) - 1));
}

inline i32 signed_field(u32 value, u32 first, u32 width) {
  const u32 unused = 32 - std::min(width, 32 - first);
  return width == 0 ? 0 : static_cast<i32>(value >> first << unused) >> unused;
}

inline u32 reversed_bits(u32 value) {
  u32 result = 0;
  for (u32 index = 0; index < 32; ++index) {
    result |= field(value, index, 1) << (31 - index);
  }
  return result;
}

/// -1 if there is no bit set.
inline int leading_zeros(u32 value) { return value == 0 ? -1 : std::countl_zero(value); }

template <class Integer>
Integer saturated(double value) {
  using limits = std::numeric_limits<Integer>;
  return std::isnan(value) ? 0
                           : static_cast<Integer>(std::clamp<double>(value, limits::min(), limits::max()));
}

struct f16 {
  u16 bits;

  static f16 nearest(float value) {
    const float size = std::fabs(value);
    u32 magnitude = std::isnan(value) ? 0x7E00 : 0x7C00;
    if (size < 65536) {
      // A mantissa that rounds up carries into the exponent, as far as infinity.
      const int exponent = std::max(std::ilogb(size), -14);
      magnitude = static_cast<u32>(std::lrint(std::ldexp(size, 10 - exponent)) + (exponent + 14) * 1024);
    }
    return {static_cast<u16>(magnitude | (std::signbit(value) ? 0x8000 : 0))};
  }

  [[nodiscard]] float value() const {
    const u32 moved = (bits & 0x8000U) << 16 | (bits & 0x7FFFU) << 13;
    return (bits & 0x7C00) == 0x7C00 ? std::bit_cast<float>(moved | 0x7F80'0000)
                                     : std::bit_cast<float>(moved) * 0x1p112F;
  }
};

template <class T>
T from_bits(u64 bits) {
  if constexpr (sizeof(T) == 8) {
    return std::bit_cast<T>(bits);
  } else if constexpr (sizeof(T) == 4) {
    return std::bit_cast<T>(low(bits));
  } else {
    return std::bit_cast<T>(static_cast<u16>(bits));
  }
}

template <class T>
u64 to_bits(T value) {
  if constexpr (sizeof(T) == 8) {
    return std::bit_cast<u64>(value);
  } else if constexpr (sizeof(T) == 4) {
    return std::bit_cast<u32>(value);
  } else {
    return std::bit_cast<u16>(value);
  }
}

/// Gives a function as many of `sources` as it takes, each as the type that it takes.
template <class Result, class... Parameters>
u64 call_on_bits(Result (*function)(Parameters...), const std::array<u64, 3>& sources) {
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return to_bits(function(from_bits<Parameters>(sources[Index])...));
  }(std::index_sequence_for<Parameters...>{});
}

}  // namespace amdgpu
