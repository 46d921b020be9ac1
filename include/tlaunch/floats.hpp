#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "detail/support/rounding.hpp"

namespace tlaunch::inline v1 {

/// IEEE binary16. Construction rounds once, to nearest even, and overflows to infinity.
class half {
 public:
  half() = default;
  constexpr explicit half(double value)
      : bits_(static_cast<std::uint16_t>(detail::round_to_format<5, 10>(value))) {}
  constexpr explicit half(std::same_as<long double> auto value) : half(detail::round_to_odd(value)) {}

  static constexpr half from_bits(std::uint16_t bits) { return std::bit_cast<half>(bits); }

  [[nodiscard]] constexpr std::uint16_t bits() const { return bits_; }
  constexpr operator float() const { return detail::widen_half(bits_); }

 private:
  std::uint16_t bits_;
};

/// The top half of an fp32. Construction rounds once, to nearest even, and overflows to infinity.
class bfloat16 {
 public:
  bfloat16() = default;
  constexpr explicit bfloat16(double value)
      : bits_(static_cast<std::uint16_t>(detail::round_to_format<8, 7>(value))) {}
  constexpr explicit bfloat16(std::same_as<long double> auto value) : bfloat16(detail::round_to_odd(value)) {}

  static constexpr bfloat16 from_bits(std::uint16_t bits) { return std::bit_cast<bfloat16>(bits); }

  /// What Triton's launcher sends: the nearest fp32, less its low half.
  static constexpr bfloat16 truncate(double value) {
    return from_bits(static_cast<std::uint16_t>(detail::round_to_format<8, 23>(value) >> 16));
  }

  [[nodiscard]] constexpr std::uint16_t bits() const { return bits_; }
  constexpr operator float() const { return std::bit_cast<float>(std::uint32_t{bits_} << 16); }

 private:
  std::uint16_t bits_;
};

// Triton's fp8 formats, under its names. They exist only in memory: Triton has no fp8 scalars.
enum class fp8e4nv : std::uint8_t {};   ///< OCP E4M3
enum class fp8e5 : std::uint8_t {};     ///< OCP E5M2
enum class fp8e4b8 : std::uint8_t {};   ///< E4M3 FNUZ
enum class fp8e5b16 : std::uint8_t {};  ///< E5M2 FNUZ
enum class fp8e4b15 : std::uint8_t {};  ///< E4M3 with a bias of 15

}  // namespace tlaunch::inline v1
