#pragma once

#include <bit>
#include <cstdint>
#include <limits>

// Integer arithmetic only: constexpr, and independent of the rounding mode and of -ffast-math.
namespace tlaunch::inline v1::detail {

inline constexpr std::uint64_t double_infinity = 0x7FF0'0000'0000'0000;

constexpr std::uint64_t magnitude_bits(double value) {
  return std::bit_cast<std::uint64_t>(value) & ~(std::uint64_t{1} << 63);
}

constexpr bool is_finite(double value) { return magnitude_bits(value) < double_infinity; }

/// The bits of `value` in a narrower IEEE format, rounded to nearest even. A NaN stays a NaN.
template <int ExponentBits, int MantissaBits>
constexpr std::uint32_t round_to_format(double value) {
  constexpr int bias = (1 << (ExponentBits - 1)) - 1;
  constexpr int dropped = 52 - MantissaBits;
  constexpr std::uint64_t one = 1;
  constexpr std::uint64_t infinity = ((one << ExponentBits) - 1) << MantissaBits;

  const std::uint64_t sign = (std::bit_cast<std::uint64_t>(value) >> 63) << (ExponentBits + MantissaBits);
  const std::uint64_t magnitude = magnitude_bits(value);
  const std::uint64_t fraction = magnitude & ((one << 52) - 1);
  if (magnitude > double_infinity) {
    return static_cast<std::uint32_t>(sign | infinity | (one << (MantissaBits - 1)) | (fraction >> dropped));
  }

  const int exponent = static_cast<int>(magnitude >> 52) - 1023 + bias;
  const int shift = exponent > 0 ? dropped : dropped + 1 - exponent;
  if (shift > 53) {
    return static_cast<std::uint32_t>(sign);
  }
  const std::uint64_t significand = fraction | (one << 52);
  const std::uint64_t is_odd = (significand >> shift) & 1;
  const std::uint64_t rounded = (significand + (one << (shift - 1)) - 1 + is_odd) >> shift;
  // The leading one, and any carry out of the mantissa, add themselves to the exponent.
  const std::uint64_t bits =
      (static_cast<std::uint64_t>(exponent > 0 ? exponent - 1 : 0) << MantissaBits) + rounded;
  return static_cast<std::uint32_t>(sign | (bits < infinity ? bits : infinity));
}

/// An inexact result gets an odd last bit, so that rounding it again equals rounding `value` once.
constexpr double round_to_odd(long double value) {
  constexpr double largest = std::numeric_limits<double>::max();
  const long double size = value < 0 ? -value : value;
  if (size > largest && size <= std::numeric_limits<long double>::max()) {
    return value < 0 ? -largest : largest;
  }
  const auto nearest = static_cast<double>(value);
  const auto bits = std::bit_cast<std::uint64_t>(nearest);
  if (!is_finite(nearest) || nearest == value || (bits & 1) != 0) {
    return nearest;
  }
  return std::bit_cast<double>(size > (nearest < 0 ? -nearest : nearest) ? bits + 1 : bits - 1);
}

constexpr float widen_half(std::uint16_t bits) {
  const std::uint32_t sign = (bits & 0x8000U) << 16;
  const std::uint32_t exponent = (bits >> 10) & 0x1FU;
  const std::uint32_t mantissa = bits & 0x3FFU;
  if (exponent == 0) {
    return std::bit_cast<float>(sign | std::bit_cast<std::uint32_t>(static_cast<float>(mantissa) * 0x1p-24F));
  }
  return std::bit_cast<float>(sign | ((exponent == 0x1F ? 0xFFU : exponent + 112) << 23) | (mantissa << 13));
}

}  // namespace tlaunch::inline v1::detail
