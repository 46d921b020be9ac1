// tlaunch in one header. Generated from include/tlaunch by scripts/single_header.py; do not edit.
// clang-format off
//
// MIT License
//
// Copyright (c) 2026 the tlaunch authors
//
// Permission is hereby granted, free of charge, to any person obtaining a copy
// of this software and associated documentation files (the "Software"), to deal
// in the Software without restriction, including without limitation the rights
// to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
// copies of the Software, and to permit persons to whom the Software is
// furnished to do so, subject to the following conditions:
//
// The above copyright notice and this permission notice shall be included in all
// copies or substantial portions of the Software.
//
// THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
// IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
// FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
// AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
// LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
// OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
// SOFTWARE.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
// ---- detail/support/rounding.hpp ----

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

// ---- floats.hpp ----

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

// ---- argument_traits.hpp ----

// The vendors' own forward declarations, so that their headers may come before ours, after, or never.
// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, readability-identifier-naming)
struct __half;
struct __nv_bfloat16;
struct __nv_fp8_e4m3;
struct __nv_fp8_e5m2;
struct __hip_bfloat16;
struct __hip_fp8_e4m3;
struct __hip_fp8_e5m2;
struct __hip_fp8_e4m3_fnuz;
struct __hip_fp8_e5m2_fnuz;
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, readability-identifier-naming)

namespace tlaunch::inline v1 {

/// The one way to teach tlaunch a type. A specialisation has either member, or both:
///
///   static auto convert(const T&);  // Turns an argument into something built in: a number, a pointer, a
///   span,
///                                   // a tuple, a tensor_desc or a tensor_view. The result must own nothing.
///   using parameter = U;            // T means U in a signature. Where U is a number or an fp8 format of T's
///                                   // size and there is no `convert`, T has U's bits, and a T* is a U*.
template <class T>
struct argument_traits {};

namespace detail {

template <class T>
struct same_bits_as {
  using parameter = T;
};

}  // namespace detail

template <> struct argument_traits<__half> : detail::same_bits_as<half> {};
template <> struct argument_traits<__nv_bfloat16> : detail::same_bits_as<bfloat16> {};
template <> struct argument_traits<__nv_fp8_e4m3> : detail::same_bits_as<fp8e4nv> {};
template <> struct argument_traits<__nv_fp8_e5m2> : detail::same_bits_as<fp8e5> {};
template <> struct argument_traits<__hip_bfloat16> : detail::same_bits_as<bfloat16> {};
template <> struct argument_traits<__hip_fp8_e4m3> : detail::same_bits_as<fp8e4nv> {};
template <> struct argument_traits<__hip_fp8_e5m2> : detail::same_bits_as<fp8e5> {};
template <> struct argument_traits<__hip_fp8_e4m3_fnuz> : detail::same_bits_as<fp8e4b8> {};
template <> struct argument_traits<__hip_fp8_e5m2_fnuz> : detail::same_bits_as<fp8e5b16> {};
#if defined(__FLT16_MANT_DIG__) && (defined(__clang__) || defined(__x86_64__) || __GNUC__ >= 13) && !defined(__NVCC__)
template <> struct argument_traits<_Float16> : detail::same_bits_as<half> {};
#endif

}  // namespace tlaunch::inline v1

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
// ---- parameters.hpp ----

// Types that declare, in a kernel's signature, what was baked into its binary.
namespace tlaunch::inline v1 {

/// An argument that the compiler folded away: a constexpr, `None` (as `nullptr`), or an integer equal to 1.
template <auto V>
struct constant {
  static constexpr auto value = V;
  constexpr operator std::remove_const_t<decltype(V)>() const { return V; }
};

/// A pointer or integer that the binary assumes to be a multiple of `Multiple`.
template <class T, std::size_t Multiple>
struct aligned {};

/// A pointer into a buffer that the binary addresses with 32-bit offsets (Triton's `tt.pointer_range`).
template <class Pointer>
struct under_2gib {};

/// A trivially copyable struct, passed as one blob to a hipcc or nvcc kernel.
template <class T>
struct by_value {
  T value;
};

template <class T>
by_value(T) -> by_value<T>;

namespace detail {

template <class Source>
struct vouched {
  Source source;
};

}  // namespace detail

/// Vouches that the kernel reaches less than 2 GiB from this pointer, for an `under_2gib` parameter.
template <class Source>
constexpr detail::vouched<Source> assume_under_2gib(Source&& source) {
  return {std::forward<Source>(source)};
}

}  // namespace tlaunch::inline v1

#include <array>
#include <span>
#include <string_view>
// ---- dtype.hpp ----

namespace tlaunch::inline v1 {

/// An element type known at run time. `opaque` is any type that Triton has no name for.
enum class dtype : std::uint8_t {
  opaque,
  boolean,
  i8,
  i16,
  i32,
  i64,
  u8,
  u16,
  u32,
  u64,
  fp16,
  bf16,
  fp32,
  fp64,
  fp8e4nv,
  fp8e5,
  fp8e4b8,
  fp8e5b16,
  fp8e4b15,
};

/// What an argument, or an element of a tuple, is passed as.
enum class argument_kind : std::uint8_t { scalar, pointer, descriptor, blob, constant };

namespace detail {

struct dtype_facts {
  std::string_view name;
  std::uint32_t size;
};

inline constexpr std::array<dtype_facts, 19> dtypes{{
    {"opaque", 0},  {"u1", 1},    {"i8", 1},      {"i16", 2},      {"i32", 4},      {"i64", 8},  {"u8", 1},
    {"u16", 2},     {"u32", 4},   {"u64", 8},     {"fp16", 2},     {"bf16", 2},     {"fp32", 4}, {"fp64", 8},
    {"fp8e4nv", 1}, {"fp8e5", 1}, {"fp8e4b8", 1}, {"fp8e5b16", 1}, {"fp8e4b15", 1},
}};

constexpr std::uint32_t size_of(dtype type) { return dtypes[static_cast<std::size_t>(type)].size; }
constexpr bool is_signed(dtype type) { return type >= dtype::i8 && type <= dtype::i64; }
constexpr bool is_floating(dtype type) { return type >= dtype::fp16; }

}  // namespace detail

/// Triton's spelling: "i32", "fp16", "u1".
constexpr std::string_view name_of(dtype type) { return detail::dtypes[static_cast<std::size_t>(type)].name; }

}  // namespace tlaunch::inline v1

// ---- tensor_view.hpp ----

namespace tlaunch::inline v1 {

/// Where memory lives. `other` is a device that tlaunch has no backend for.
enum class device_type : std::uint8_t { other, cpu, hip, cuda, npu };

constexpr std::string_view name_of(device_type type) {
  constexpr std::array<std::string_view, 5> names{"other", "cpu", "hip", "cuda", "npu"};
  return names[static_cast<std::size_t>(type)];
}

inline constexpr std::size_t unknown_extent = static_cast<std::size_t>(-1);

/// A framework's tensor, whose type and device are known only at run time. Return one from
/// `argument_traits::convert`, and a launch checks it as a pointer or as a descriptor. It owns nothing.
struct tensor_view {
  void* data = nullptr;
  dtype type = dtype::opaque;
  device_type device = device_type::other;
  int device_index = -1;                ///< Negative: not checked.
  std::size_t extent = unknown_extent;  ///< The bytes of the whole storage.
  std::span<const std::int64_t> shape{};
  std::span<const std::int64_t> strides{};  ///< In elements. Empty: row-major, with no gaps.
  bool read_only = false;
};

namespace detail {

constexpr void fill_compact_strides(std::span<const std::int64_t> shape, std::int64_t* strides) {
  std::uint64_t stride = 1;
  for (std::size_t axis = shape.size(); axis-- != 0;) {
    strides[axis] = static_cast<std::int64_t>(stride);
    stride *= static_cast<std::uint64_t>(shape[axis]);
  }
}

}  // namespace detail

}  // namespace tlaunch::inline v1

#include <cstring>
// ---- integer.hpp ----

namespace tlaunch::inline v1 {
namespace detail {

template <class...>
inline constexpr bool never = false;

template <class T>
concept any_integer = std::integral<T> && sizeof(T) <= sizeof(std::int64_t);

/// Every limit is far below 2^63, so a saturated value is refused where a wrapped one could pass.
template <any_integer T>
constexpr std::int64_t saturate(T value) {
  constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();
  if constexpr (std::is_unsigned_v<T> && sizeof(T) == sizeof(std::int64_t)) {
    return value > std::uint64_t{largest} ? largest : static_cast<std::int64_t>(value);
  } else {
    return +value;
  }
}

}  // namespace detail

/// A number in an options struct: it takes any integer type without narrowing, and may be left unset.
class integer {
 public:
  constexpr integer() = default;
  template <detail::any_integer T>
  constexpr integer(T value)
      : value_(detail::saturate(value) == unset ? unset + 1 : detail::saturate(value)) {}

  [[nodiscard]] constexpr bool has_value() const { return value_ != unset; }
  [[nodiscard]] constexpr std::int64_t value_or(std::int64_t fallback) const {
    return has_value() ? value_ : fallback;
  }

  friend constexpr bool operator==(integer, integer) = default;

 private:
  static constexpr std::int64_t unset = std::numeric_limits<std::int64_t>::min();

  std::int64_t value_ = unset;
};

/// `dividend / divisor`, rounded up, with no overflow near the type's maximum. The divisor must be positive.
template <std::integral A, std::integral B>
constexpr auto ceil_div(A dividend, B divisor) {
  // Mixed signs divide as signed 64-bit numbers, so that a negative size never becomes a large one.
  using common = std::conditional_t<std::is_signed_v<A> && std::is_unsigned_v<B>, std::int64_t,
                                    decltype(std::common_type_t<A, B>{} + 0)>;
  const auto top = static_cast<common>(dividend);
  const auto bottom = static_cast<common>(divisor);
  return static_cast<common>(top / bottom + (top % bottom > 0 ? 1 : 0));
}

}  // namespace tlaunch::inline v1

// ---- detail/support/macros.hpp ----

// The typed layer must dissolve into a few stores at the call site, and error text must stay out of the way.
#define TLAUNCH_INLINE [[gnu::always_inline]] inline
#define TLAUNCH_COLD [[gnu::cold, gnu::noinline]]

// Marks a function that throws, or that cleans up after a user's exception. Without exceptions it gets
// another symbol, so the linker never hands one kind of file the other kind's copy. Generated headers use it,
// so its name is fixed.
#ifdef __cpp_exceptions
#define TLAUNCH_THROWS
#else
#define TLAUNCH_THROWS [[gnu::abi_tag("no_exceptions")]]
#endif

// ---- detail/arguments/builtin.hpp ----

// Applies `argument_traits`, which leaves only built-in types for the conversions to handle.
namespace tlaunch::inline v1::detail {

template <class T>
using traits_of = argument_traits<std::remove_cvref_t<T>>;

template <class T>
concept has_convert = requires(T& value) { traits_of<T>::convert(value); };

template <class T>
concept has_parameter = requires { typename traits_of<T>::parameter; };

template <class T>
concept has_same_bits = has_parameter<T> && !requires { &traits_of<T>::convert; } && !has_convert<T>;

template <class T>
concept any_floating = std::same_as<T, float> || std::same_as<T, double> || std::same_as<T, long double> ||
                       std::same_as<T, half> || std::same_as<T, bfloat16>;

template <class T>
constexpr dtype dtype_of() {
  using type = std::remove_cv_t<T>;
  // clang-format off
  if constexpr (std::is_void_v<type>) { return dtype::opaque; }
  else if constexpr (has_same_bits<type>) { return dtype_of<typename traits_of<type>::parameter>(); }
  else if constexpr (std::same_as<type, bool>) { return dtype::boolean; }
  else if constexpr (std::same_as<type, half>) { return dtype::fp16; }
  else if constexpr (std::same_as<type, bfloat16>) { return dtype::bf16; }
  else if constexpr (std::same_as<type, float>) { return dtype::fp32; }
  else if constexpr (std::same_as<type, double>) { return dtype::fp64; }
  else if constexpr (std::same_as<type, fp8e4nv>) { return dtype::fp8e4nv; }
  else if constexpr (std::same_as<type, fp8e5>) { return dtype::fp8e5; }
  else if constexpr (std::same_as<type, fp8e4b8>) { return dtype::fp8e4b8; }
  else if constexpr (std::same_as<type, fp8e5b16>) { return dtype::fp8e5b16; }
  else if constexpr (std::same_as<type, fp8e4b15>) { return dtype::fp8e4b15; }
  else if constexpr (any_integer<type>) {
    const dtype narrowest = std::is_signed_v<type> ? dtype::i8 : dtype::u8;
    return static_cast<dtype>(static_cast<int>(narrowest) + std::countr_zero(sizeof(type)));
  }
  else { return dtype::opaque; }
  // clang-format on
}

/// Callers take `Converted` as a default template argument. It then becomes part of their symbol, and a file
/// that includes an opt-in header can be linked with one that does not.
template <bool Converted, class T>
TLAUNCH_INLINE decltype(auto) to_builtin(T& value) {
  if constexpr (Converted) {
    using converted = decltype(traits_of<T>::convert(value));
    static_assert(
        std::is_trivially_destructible_v<converted>,
        "tlaunch: argument_traits::convert must return a view, since its result dies before the launch");
    return traits_of<T>::convert(value);
  } else if constexpr (has_same_bits<T>) {
    typename traits_of<T>::parameter bits{};
    static_assert(sizeof(bits) == sizeof(T),
                  "tlaunch: argument_traits::parameter of another size needs a convert");
    std::memcpy(static_cast<void*>(&bits), std::addressof(value), sizeof(bits));
    return bits;
  } else {
    return (value);
  }
}

/// Keeps a converting constructor from hiding the copy constructor.
template <class T, class Self>
concept other_than = !std::same_as<std::remove_cvref_t<T>, Self>;

}  // namespace tlaunch::inline v1::detail

#include <string>
#include <cstdio>
#include <initializer_list>
#include <stdexcept>
// ---- version.hpp ----

// NOLINTBEGIN(modernize-macro-to-enum): these are for #if
#define TLAUNCH_VERSION_MAJOR 0
#define TLAUNCH_VERSION_MINOR 1
#define TLAUNCH_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

/// Release 1.2.3 is 10203.
#define TLAUNCH_VERSION (TLAUNCH_VERSION_MAJOR * 10000 + TLAUNCH_VERSION_MINOR * 100 + TLAUNCH_VERSION_PATCH)

// ---- error.hpp ----

namespace tlaunch::inline v1 {

enum class errc {
  bad_binary = 1,
  kernel_not_found,
  signature_mismatch,
  bad_grid,
  bad_argument,
  out_of_resources,
  runtime_not_found,
  driver_error,
};

class error : public std::runtime_error {
 public:
  error(errc code, const std::string& message, int driver_code = 0)
      : std::runtime_error(message), code_(code), driver_code_(driver_code) {}

  [[nodiscard]] errc code() const noexcept { return code_; }

  /// The status that the driver returned, or 0 if tlaunch itself refused.
  [[nodiscard]] int driver_code() const noexcept { return driver_code_; }

 private:
  errc code_;
  int driver_code_;
};

}  // namespace tlaunch::inline v1

// ---- detail/support/text.hpp ----

namespace tlaunch::inline v1::detail {

/// One part of a message. Erasing the types keeps every failure site down to one call.
class piece {
 public:
  piece(const char* text) noexcept : text_(text), size_(until_nul) {}
  piece(std::string_view text) noexcept : text_(text.data()), size_(text.size()) {}
  piece(const std::string& text) noexcept : text_(text.data()), size_(text.size()) {}
  template <std::integral T>
  piece(T number) noexcept
      : number_(static_cast<unsigned long long>(+number)),
        size_(std::signed_integral<T> ? signed_number : unsigned_number) {}

  void append_to(std::string& out) const {
    std::array<char, 24> digits{};
    if (size_ == signed_number || size_ == unsigned_number) {
      const bool is_negative = size_ == signed_number && static_cast<long long>(number_) < 0;
      static_cast<void>(std::snprintf(digits.data(), digits.size(), is_negative ? "-%llu" : "%llu",
                                      is_negative ? 0 - number_ : number_));
      out += digits.data();
    } else if (text_ != nullptr) {
      out.append(text_, size_ == until_nul ? std::string_view(text_).size() : size_);
    }
  }

 private:
  // Sizes that no text has. With these a piece is two stores, and a file has hundreds of pieces to compile.
  static constexpr std::size_t until_nul = std::string_view::npos;
  static constexpr std::size_t signed_number = until_nul - 1;
  static constexpr std::size_t unsigned_number = until_nul - 2;

  union {
    const char* text_;
    unsigned long long number_;
  };
  std::size_t size_;
};

TLAUNCH_COLD inline std::string text(std::initializer_list<piece> pieces) {
  std::string out;
  for (const piece& part : pieces) {
    part.append_to(out);
  }
  return out;
}

TLAUNCH_COLD inline std::string hex(std::uint64_t value) {
  std::array<char, 24> digits{};
  const int length =
      std::snprintf(digits.data(), digits.size(), "0x%llx", static_cast<unsigned long long>(value));
  return {digits.data(), static_cast<std::size_t>(length)};
}

TLAUNCH_COLD inline std::string decimal(double value) {
  std::array<char, 32> digits{};
  const int length = std::snprintf(digits.data(), digits.size(), "%.15g", value);
  return {digits.data(), static_cast<std::size_t>(length)};
}

TLAUNCH_COLD inline void append_item(std::string& list, std::string_view item) {
  list += list.empty() ? "" : ", ";
  list += item;
}

TLAUNCH_COLD inline error fail(errc code, std::initializer_list<piece> pieces) {
  return {code, text({"tlaunch: ", text(pieces)})};
}

/// The same error, saying what it is about: a kernel, or a file.
TLAUNCH_COLD inline error about(std::string_view noun, std::string_view name, const error& cause) {
  constexpr std::string_view prefix = "tlaunch: ";
  std::string_view message = cause.what();
  if (message.starts_with(prefix)) {
    message.remove_prefix(prefix.size());
  }
  return {cause.code(), text({prefix, noun, " '", name, "': ", message}), cause.driver_code()};
}

}  // namespace tlaunch::inline v1::detail

// ---- detail/arguments/signature.hpp ----

// A signature as plain data, so that everything past the conversions is free of templates.
namespace tlaunch::inline v1 {
struct variant_info;  // in hooks.hpp
}  // namespace tlaunch::inline v1

namespace tlaunch::inline v1::detail {

/// Converted arguments lie in a frame of words. A narrow value is the low bytes of its word, so a driver can
/// read it in place; integers are extended by their own sign, everything else by zeros.
using word = std::uint64_t;
static_assert(std::endian::native == std::endian::little && sizeof(void*) == sizeof(word),
              "tlaunch: only 64-bit little-endian hosts are supported");

/// A pointer's words: its address, then the bytes of its buffer (or `unknown_extent`).
inline constexpr std::uint32_t pointer_words = 2;
inline constexpr word largest_32_bit_extent = 0x7FFF'FFFF;

// A wide pointer, which only exported kernels declare, has two more.
inline constexpr std::uint32_t types_word = pointer_words;  ///< A `type_bit` for each type that it may have.
inline constexpr std::uint32_t bytes_word = pointer_words + 1;  ///< Of its elements, or `unknown_extent`.
inline constexpr std::uint32_t wide_pointer_words = pointer_words + 2;

/// Where a descriptor's fields lie among its words. The base is word 0.
struct descriptor_words {
  std::uint32_t rank;

  [[nodiscard]] static constexpr std::uint32_t shape(std::uint32_t axis) { return 1 + axis; }
  [[nodiscard]] constexpr std::uint32_t stride(std::uint32_t axis) const { return 1 + rank + axis; }
  [[nodiscard]] constexpr std::uint32_t nan_padding() const { return 1 + 2 * rank; }
  [[nodiscard]] constexpr std::uint32_t round_to_tf32() const { return 2 + 2 * rank; }
  [[nodiscard]] constexpr std::uint32_t count() const { return 3 + 2 * rank; }
};

/// One leaf of a signature, after tuples are flattened.
struct slot {
  argument_kind kind = argument_kind::scalar;
  dtype type = dtype::opaque;  ///< Of the scalar, the pointee, the descriptor's element or the constant.
  bool is_wide = false;        ///< A pointer that was declared with `one_of` or `zeroed`.
  bool is_zeroed = false;      ///< A wide pointer whose buffer is cleared before each launch.
  std::uint32_t rank = 0;      ///< Of a descriptor.
  std::uint32_t size = 0;      ///< Of a scalar, pointer or blob, as a parameter.
  std::uint32_t alignment = 1;
  word expected = 0;                ///< A constant's value, or what the value must be a multiple of.
  std::uint32_t recorded_axes = 0;  ///< How many extents a pointer's `recorded_shape` has room for.

  std::uint32_t position = 0;  ///< Of the argument that holds it.
  std::uint64_t path = 0;  ///< Its index in each enclosing tuple, plus one: a byte each, outermost highest.
  std::uint32_t first_word = 0;
};

struct signature {
  std::span<const slot> slots;
  std::uint32_t word_count = 0;               ///< A backend's hidden words follow these.
  std::span<const std::string_view> names{};  ///< By position; empty where they are not known.
  const variant_info* variant = nullptr;  ///< Of an exported kernel, whose variants each have a signature.
};

TLAUNCH_COLD inline std::string spell(const slot& leaf) {
  switch (leaf.kind) {
    case argument_kind::scalar:
      return std::string(name_of(leaf.type));
    case argument_kind::pointer:
      return text({"*", name_of(leaf.type)});
    case argument_kind::descriptor:
      return text({"tensordesc<", name_of(leaf.type), ", rank ", leaf.rank, ">"});
    case argument_kind::blob:
      return text({"struct of ", leaf.size, " bytes"});
    case argument_kind::constant:
      break;
  }
  return "constexpr";
}

TLAUNCH_COLD inline std::string spell(const signature& declared) {
  std::string list;
  for (const slot& leaf : declared.slots) {
    append_item(list, spell(leaf));
  }
  return text({"(", list, ")"});
}

/// "argument 2 (i32)", or "argument 1[0] 'shape' (i32)" inside a tuple with a name. Positions count from 0.
TLAUNCH_COLD inline std::string name_argument(const signature& declared, std::size_t slot_index) {
  const slot& leaf = declared.slots[slot_index];
  std::string path;
  for (std::uint64_t rest = leaf.path; rest != 0; rest >>= 8) {
    path = text({"[", (rest & 0xFF) - 1, "]", path});
  }
  const std::string name =
      leaf.position < declared.names.size() ? text({" '", declared.names[leaf.position], "'"}) : "";
  return text({"argument ", leaf.position, path, name, " (", spell(leaf), ")"});
}

TLAUNCH_COLD inline error bad_argument(const signature& declared, std::size_t slot_index,
                                       std::initializer_list<piece> expected,
                                       std::initializer_list<piece> got) {
  return fail(errc::bad_argument,
              {name_argument(declared, slot_index), ": expected ", text(expected), ", got ", text(got)});
}

}  // namespace tlaunch::inline v1::detail

// ---- detail/arguments/fault.hpp ----

namespace tlaunch::inline v1::detail {

enum class problem : std::uint8_t {
  none,
  out_of_range,
  overflow,
  not_a_multiple,
  not_the_constant,
  too_large,
  wrong_dtype,
  wrong_device_type,
  wrong_device,
  wrong_rank,
  read_only,
  moved_from,
};

/// An owner of memory that can tell declares `bool was_moved_from(argument_query, const Owner&)` as a friend.
struct argument_query {};

/// Why a conversion refused its value. A conversion runs before its position and kernel are known, and must
/// not throw, so it leaves this for the launch to put into words.
struct fault {
  problem what = problem::none;
  dtype given_type = dtype::u64;  ///< How to print `given`: i64, u64, fp64, or opaque for an address.
  word given = 0;

  template <class T>
  static constexpr fault of(problem what, T given) {
    if constexpr (std::is_floating_point_v<T>) {
      return {what, dtype::fp64, std::bit_cast<word>(static_cast<double>(given))};
    } else {
      return {what, std::is_signed_v<T> ? dtype::i64 : dtype::u64, static_cast<word>(+given)};
    }
  }
};

TLAUNCH_COLD inline std::string spell_value(dtype type, word value) {
  if (type == dtype::opaque) {
    return value == 0 ? "nullptr" : hex(value);
  }
  if (is_floating(type)) {
    return decimal(std::bit_cast<double>(value));
  }
  return is_signed(type) ? text({static_cast<std::int64_t>(value)}) : text({value});
}

TLAUNCH_COLD inline std::string spell_range(dtype type) {
  const std::uint32_t bits = type == dtype::boolean ? 1 : 8 * size_of(type);
  const word all_ones = ~word{0} >> (64 - bits);
  return is_signed(type) ? text({"-", all_ones / 2 + 1, " to ", all_ones / 2}) : text({"0 to ", all_ones});
}

TLAUNCH_COLD inline error explain(const signature& declared, std::uint32_t index, fault found,
                                  device_type backend, int device) {
  const slot& leaf = declared.slots[index];
  const std::string given = spell_value(found.given_type, found.given);
  const auto refuse = [&](std::initializer_list<piece> expected, std::initializer_list<piece> got) {
    return bad_argument(declared, index, expected, got);
  };
  switch (found.what) {
    case problem::out_of_range:
      return refuse({spell_range(leaf.type)}, {given});
    case problem::overflow:
      return refuse({"a value that ", name_of(leaf.type), " can hold"}, {given});
    case problem::not_a_multiple:
      return refuse(
          {leaf.kind == argument_kind::pointer ? "an address that is " : "", "a multiple of ", leaf.expected},
          {given});
    case problem::not_the_constant:
      return refuse({spell_value(leaf.type, leaf.expected), ", which the binary has folded in"}, {given});
    case problem::too_large:
      return refuse({"a buffer under 2 GiB, since the binary uses 32-bit offsets"},
                    {found.given == unknown_extent ? "one of unknown size" : text({given, " bytes"})});
    case problem::wrong_dtype:
      return refuse({"a tensor of ", name_of(leaf.type)},
                    {"one of ", name_of(static_cast<dtype>(found.given))});
    case problem::wrong_device_type:
      return refuse({"a tensor on a ", name_of(backend), " device"},
                    {"one on ", name_of(static_cast<device_type>(found.given))});
    case problem::wrong_device:
      return refuse({"a tensor on device ", device}, {"one on device ", given});
    case problem::wrong_rank:
      return refuse({"a tensor of ", leaf.rank, " dimensions"}, {"one of ", given});
    case problem::moved_from:
      return refuse({"a buffer"}, {"one that was moved from"});
    case problem::read_only:
    case problem::none:
      break;
  }
  return refuse({"a tensor that may be written"}, {"a read-only one"});
}

}  // namespace tlaunch::inline v1::detail

// ---- detail/arguments/frame_writer.hpp ----

namespace tlaunch::inline v1::detail {

/// Takes each converted leaf in turn: fills the frame, and keeps the first fault.
struct frame_writer {
  word* next;
  std::uint32_t slot_index = 0;
  fault first_fault{};
  std::uint32_t fault_slot = 0;
  int device = -1;  ///< Where the tensors say that they are.
  std::uint32_t device_slot = 0;

  TLAUNCH_INLINE void put(word value) { *next++ = value; }

  TLAUNCH_INLINE void note(const fault& found) {
    if (found.what != problem::none && first_fault.what == problem::none) [[unlikely]] {
      first_fault = found;
      fault_slot = slot_index;
    }
  }

  TLAUNCH_INLINE void note_device(int index) {
    if (index < 0 || index == device) {
      return;
    }
    if (device >= 0) {
      note(fault::of(problem::wrong_device, index));
    } else {
      device = index;
      device_slot = slot_index;
    }
  }

  TLAUNCH_INLINE void end_slot(const fault& found) {
    note(found);
    ++slot_index;
  }
};

}  // namespace tlaunch::inline v1::detail

// ---- detail/arguments/recorded_shape.hpp ----

// For a backend that reports tensors to a profiler. A pointer whose slot has `recorded_axes` is followed in
// the frame by a header word and room for that many extents. They are copies, so the frame outlives the
// tensor.
namespace tlaunch::inline v1::detail {

/// The `recorded_axes` of pointers' slots. A backend that wants shapes specialises it.
template <device_type Where>
inline constexpr std::uint32_t recorded_rank = 0;

constexpr std::uint32_t shape_words(std::uint32_t axes) { return axes == 0 ? 0 : 1 + axes; }

struct recorded_shape {
  bool is_tensor = false;
  dtype type = dtype::opaque;
  std::span<const std::int64_t> extents{};

  /// Extents past `rank` are dropped, and the words that are not needed are left as they were.
  TLAUNCH_INLINE void write(word* out, std::uint32_t rank) const {
    const std::size_t count = extents.size() < rank ? extents.size() : rank;
    out[0] = is_tensor ? (count << 16) | (static_cast<word>(type) << 8) | 1 : 0;
    for (std::size_t axis = 0; axis < count; ++axis) {
      out[1 + axis] = static_cast<word>(extents[axis]);
    }
  }

  static recorded_shape read(const slot& pointer, const word* frame) {
    const word* words = frame + pointer.first_word + pointer_words;
    if (pointer.recorded_axes == 0 || words[0] == 0) {
      return {};
    }
    return {true,
            static_cast<dtype>((words[0] >> 8) & 0xFF),
            {reinterpret_cast<const std::int64_t*>(words + 1), words[0] >> 16}};
  }
};

struct unrecorded_shape {};

}  // namespace tlaunch::inline v1::detail

// ---- detail/arguments/pointer_argument.hpp ----

namespace tlaunch::inline v1::detail {

template <class T>
concept object_pointer =
    std::is_pointer_v<std::decay_t<T>> && !std::is_function_v<std::remove_pointer_t<std::decay_t<T>>>;

// Unary plus finds a conversion to whichever pointer type the class offers.
template <class T>
concept converts_to_pointer = requires(T& source) {
  { +source } -> object_pointer;
};
template <class T>
concept has_data_ptr = requires(T& source) {
  { source.data_ptr() } -> object_pointer;
};
template <class T>
concept has_data = requires(T& source) {
  { source.data() } -> object_pointer;
};
template <class T>
concept has_get = requires(T& source) {
  { source.get() } -> object_pointer;
};
template <class T>
concept pointer_source = converts_to_pointer<T> || has_data_ptr<T> || has_data<T> || has_get<T>;

template <class T>
concept carries_extent = std::is_bounded_array_v<T> || (has_data<T> && requires(T& source) {
                           { source.size() } -> std::integral;
                           sizeof(*source.data());
                         });

template <class T>
concept uses_std_allocator = std::same_as<typename T::allocator_type, std::allocator<typename T::value_type>>;

template <pointer_source T>
TLAUNCH_INLINE auto* pointer_from(T& source) {
  if constexpr (converts_to_pointer<T>) {
    return +source;
  } else if constexpr (has_data_ptr<T>) {
    return source.data_ptr();
  } else if constexpr (has_data<T>) {
    return source.data();
  } else {
    return source.get();
  }
}

template <class Declared, class Given>
concept same_element =
    std::is_void_v<Declared> || std::same_as<std::remove_cv_t<Declared>, std::remove_cv_t<Given>> ||
    (dtype_of<Declared>() != dtype::opaque && dtype_of<Declared>() == dtype_of<Given>());

template <class T>
inline constexpr bool is_vouched = false;
template <class T>
inline constexpr bool is_vouched<vouched<T>> = true;

template <device_type Where, class T, word Multiple = 1, bool Under2GiB = false>
class pointer_argument {
 public:
  template <other_than<pointer_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE pointer_argument(U&& source) {
    auto&& value = to_builtin<Converted>(source);
    take<Converted>(value);
    if (address_ % Multiple != 0) [[unlikely]] {
      refuse({problem::not_a_multiple, dtype::opaque, address_});
    }
    if (Under2GiB && extent_ > largest_32_bit_extent) [[unlikely]] {
      refuse(fault::of(problem::too_large, extent_));
    }
  }

  static constexpr void describe(auto& out) {
    out.add({.kind = argument_kind::pointer,
             .type = dtype_of<T>(),
             .size = 8,
             .alignment = 8,
             .expected = Multiple,
             .recorded_axes = recorded_axes},
            pointer_words + shape_words(recorded_axes));
  }

  TLAUNCH_INLINE void write(frame_writer& out) const {
    write_address(out);
    out.put(extent_);
    if constexpr (recorded_axes != 0) {
      shape_.write(out.next, recorded_axes);
      out.next += shape_words(recorded_axes);
    }
    out.end_slot({});
  }

  TLAUNCH_INLINE void write_address(frame_writer& out) const {
    out.put(address_);
    out.note(fault_);
    out.note_device(device_);
  }

 private:
  static constexpr std::uint32_t recorded_axes = recorded_rank<Where>;

  template <bool Converted, class U>
  TLAUNCH_INLINE void take(U& source) {
    using given = std::remove_cv_t<U>;
    if constexpr (is_vouched<given>) {
      const pointer_argument<Where, T> inner(source.source);
      address_ = inner.address_;
      extent_ = largest_32_bit_extent;
      device_ = inner.device_;
      fault_ = inner.fault_;
      shape_ = inner.shape_;
    } else if constexpr (std::same_as<given, tensor_view>) {
      take_tensor(source);
    } else if constexpr (std::is_null_pointer_v<given>) {
      extent_ = 0;
    } else if constexpr (Where != device_type::cpu && uses_std_allocator<given>) {
      static_assert(
          never<U>,
          "tlaunch: a container that uses std::allocator is host memory, which a device cannot read");
    } else if constexpr (std::is_class_v<given> && !std::is_void_v<T> && std::is_convertible_v<U&, T*>) {
      take_pointer<false>(static_cast<T*>(source), source);
    } else if constexpr (pointer_source<U>) {
      take_pointer<Converted || (has_data_ptr<U> && !converts_to_pointer<U>)>(pointer_from(source), source);
    } else {
      static_assert(
          never<U>,
          "tlaunch: a pointer parameter needs a pointer, or an object with data_ptr(), data() or get()");
    }
  }

  template <bool TrustVoid, class Element, class U>
  TLAUNCH_INLINE void take_pointer(Element* pointer, U& source) {
    static_assert(same_element<T, Element> || (TrustVoid && std::is_void_v<Element>),
                  "tlaunch: the pointer's element type is not the parameter's");
    static_assert(std::is_const_v<T> || !std::is_const_v<Element>,
                  "tlaunch: a pointer to const was given for a parameter that the kernel may write");
    static_assert(
        !Under2GiB || carries_extent<U>,
        "tlaunch: an under_2gib parameter needs an argument that knows its size, or assume_under_2gib()");
    address_ = reinterpret_cast<word>(pointer);
    if constexpr (requires { was_moved_from(argument_query{}, source); }) {
      if (was_moved_from(argument_query{}, source)) [[unlikely]] {
        refuse({problem::moved_from});
      }
    }
    if constexpr (std::is_bounded_array_v<U>) {
      extent_ = sizeof(U);
    } else if constexpr (carries_extent<U>) {
      extent_ = static_cast<word>(source.size()) * sizeof(*source.data());
    }
  }

  TLAUNCH_INLINE void take_tensor(const tensor_view& tensor) {
    static_assert(std::is_void_v<T> || dtype_of<T>() != dtype::opaque,
                  "tlaunch: a tensor can only stand for a pointer to numbers");
    address_ = reinterpret_cast<word>(tensor.data);
    extent_ = tensor.extent;
    device_ = Where == device_type::cpu ? -1 : tensor.device_index;
    if constexpr (recorded_axes != 0) {
      shape_ = {true, tensor.type, tensor.shape};
    }
    if (tensor.device != Where) [[unlikely]] {
      refuse(fault::of(problem::wrong_device_type, static_cast<word>(tensor.device)));
    } else if (!std::is_void_v<T> && tensor.type != dtype_of<T>()) [[unlikely]] {
      refuse(fault::of(problem::wrong_dtype, static_cast<word>(tensor.type)));
    } else if (!std::is_const_v<T> && tensor.read_only) [[unlikely]] {
      refuse({problem::read_only});
    }
  }

  TLAUNCH_INLINE void refuse(const fault& found) {
    if (fault_.what == problem::none) {
      fault_ = found;
    }
  }

  template <device_type, class, word, bool>
  friend class pointer_argument;

  word address_ = 0;
  word extent_ = unknown_extent;
  int device_ = -1;
  fault fault_;
  [[no_unique_address]] std::conditional_t<recorded_axes != 0, recorded_shape, unrecorded_shape> shape_;
};

}  // namespace tlaunch::inline v1::detail

// ---- grid.hpp ----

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

// ---- config.hpp ----

namespace tlaunch::inline v1 {

/// Device memory that the caller lends to one launch. Launches that may overlap need one each.
struct scratch_buffer {
  scratch_buffer() = default;
  scratch_buffer(void* address, std::size_t size) : data(address), bytes(size) {}

  /// From a device buffer or a span.
  template <class Buffer>
    requires(detail::has_data<Buffer> && detail::carries_extent<Buffer>)
  scratch_buffer(Buffer&& buffer) : data(buffer.data()), bytes(buffer.size() * sizeof(*buffer.data())) {
    static_assert(!detail::uses_std_allocator<std::remove_cvref_t<Buffer>>,
                  "tlaunch: a container that uses std::allocator is host memory, which a device cannot read");
  }

  void* data = nullptr;
  std::size_t bytes = 0;
};

enum class scratch_kind { global, profile };

struct scratch_request {
  std::size_t bytes = 0;
  std::size_t alignment = 1;
  void* stream = nullptr;  ///< The backend's handle.
  int device = 0;
  scratch_kind kind = scratch_kind::global;
};

/// The caller's source of scratch memory.
class scratch_allocator {
 public:
  virtual ~scratch_allocator() = default;

  /// Returns null if there is no memory.
  virtual void* allocate(const scratch_request& request) = 0;

  /// Called as soon as the launch is enqueued: the memory may be reused only by later work on that stream.
  virtual void deallocate(void* memory, const scratch_request& request) noexcept = 0;
};

/// What changes from one launch to the next, apart from the arguments.
template <class Backend>
struct config {
  tlaunch::grid grid;
  typename Backend::stream_handle stream{};
  integer device{};                        ///< Unset: the thread's current device.
  scratch_buffer scratch{};                ///< Unset: from `allocator`.
  scratch_allocator* allocator = nullptr;  ///< Unset: the backend allocates, in stream order.
};

namespace detail {

/// A config with this grid, and the rest of `launch`. Code that is out of line is given such a copy, made
/// field by field, so that the original stays in registers.
template <class Backend, class Config>
TLAUNCH_INLINE config<Backend> copy_config(const grid& programs, const Config& launch) {
  return {
      programs, launch.stream, launch.device, {launch.scratch.data, launch.scratch.bytes}, launch.allocator};
}

template <class Backend>
TLAUNCH_INLINE config<Backend> copy_config(const config<Backend>& launch) {
  return copy_config<Backend>(launch.grid, launch);
}

}  // namespace detail
}  // namespace tlaunch::inline v1

#include <tuple>
// ---- tensor_desc.hpp ----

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

// ---- detail/arguments/compound_arguments.hpp ----

namespace tlaunch::inline v1::detail {

template <class T>
class blob_argument {
  static_assert(std::is_trivially_copyable_v<T>, "tlaunch: by_value needs a trivially copyable type");

 public:
  TLAUNCH_INLINE blob_argument(const T& value) {
    std::memcpy(words_.data(), std::addressof(value), sizeof(T));
  }

  /// A braced list of the struct's fields.
  template <class... Fields>
    requires(sizeof...(Fields) > 1)
  TLAUNCH_INLINE blob_argument(Fields&&... fields) : blob_argument(T{std::forward<Fields>(fields)...}) {}

  template <other_than<blob_argument> U>
    requires other_than<U, T>
  TLAUNCH_INLINE blob_argument(U&& source) {
    if constexpr (other_than<U, by_value<T>>) {
      static_assert(never<U>, "tlaunch: a by_value parameter needs a value of exactly that type");
    } else {
      *this = blob_argument(source.value);
    }
  }

  static constexpr void describe(auto& out) {
    out.add({.kind = argument_kind::blob, .size = sizeof(T), .alignment = alignof(T)}, word_count);
  }

  TLAUNCH_INLINE void write(frame_writer& out) const {
    for (const word value : words_) {
      out.put(value);
    }
    out.end_slot({});
  }

 private:
  static constexpr std::uint32_t word_count = (sizeof(T) + sizeof(word) - 1) / sizeof(word);

  std::array<word, word_count> words_{};
};

template <class T>
inline constexpr std::size_t descriptor_rank = 0;
template <class T, std::size_t Rank>
inline constexpr std::size_t descriptor_rank<tensor_desc<T, Rank>> = Rank;

template <device_type Where, class T, std::size_t Rank>
class descriptor_argument {
  static_assert(Rank >= 1 && Rank <= 5, "tlaunch: a descriptor has 1 to 5 dimensions");
  static_assert(dtype_of<T>() != dtype::opaque, "tlaunch: a descriptor's elements are numbers or fp8");

  using base_argument = pointer_argument<Where, T>;

 public:
  TLAUNCH_INLINE descriptor_argument(base_argument base, extents<Rank> shape, extents<Rank> strides,
                                     padding fill = padding::zero, bool round_to_tf32 = false)
      : base_(base) {
    take_fields(shape, strides, fill, round_to_tf32);
  }

  template <other_than<descriptor_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE descriptor_argument(U&& source) {
    const auto& value = to_builtin<Converted>(source);
    using given = std::remove_cvref_t<decltype(value)>;
    if constexpr (descriptor_rank<given> == Rank) {
      base_ = value.base;
      take_fields(value.shape, value.strides, value.padding, value.round_to_tf32);
    } else if constexpr (std::same_as<given, tensor_view>) {
      base_ = value;
      if (value.shape.size() == Rank && value.strides.size() == Rank) [[likely]] {
        take_fields(value.shape, value.strides, padding::zero, false);
      } else if (value.shape.size() == Rank && value.strides.empty()) {
        std::array<std::int64_t, Rank> strides{};
        fill_compact_strides(value.shape, strides.data());
        take_fields(value.shape, strides, padding::zero, false);
      } else {
        fault_ = fault::of(problem::wrong_rank,
                           value.shape.size() != Rank ? value.shape.size() : value.strides.size());
      }
    } else {
      static_assert(never<U>,
                    "tlaunch: a descriptor parameter needs {base, shape, strides}, a tensor_desc of its rank "
                    "or a tensor");
    }
  }

  /// `{tensor, padding::nan}`
  template <class U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE descriptor_argument(U&& source, padding fill) : descriptor_argument(source) {
    words_[fields.nan_padding()] = fill == padding::nan ? 1 : 0;
  }

  static constexpr void describe(auto& out) {
    out.add({.kind = argument_kind::descriptor, .type = dtype_of<T>(), .rank = Rank}, fields.count());
  }

  TLAUNCH_INLINE void write(frame_writer& out) const {
    base_.write_address(out);
    write_fields(out, std::make_index_sequence<fields.count() - 1>());
    out.end_slot(fault_);
  }

 private:
  static constexpr descriptor_words fields{Rank};

  // Folds rather than loops, which at -O2 would keep the words in memory.
  template <std::size_t... Index>
  TLAUNCH_INLINE void write_fields(frame_writer& out, std::index_sequence<Index...> /*fields*/) const {
    (out.put(words_[1 + Index]), ...);
  }

  template <std::uint32_t... Axis>
  TLAUNCH_INLINE void take_axes(const auto& shape, const auto& strides,
                                std::integer_sequence<std::uint32_t, Axis...> /*axes*/) {
    ((words_[descriptor_words::shape(Axis)] = static_cast<word>(shape[Axis]),
      words_[fields.stride(Axis)] = static_cast<word>(strides[Axis])),
     ...);
  }

  TLAUNCH_INLINE void take_fields(const auto& shape, const auto& strides, padding fill, bool round_to_tf32) {
    take_axes(shape, strides, std::make_integer_sequence<std::uint32_t, Rank>());
    words_[fields.nan_padding()] = fill == padding::nan ? 1 : 0;
    words_[fields.round_to_tf32()] = round_to_tf32 ? 1 : 0;
  }

  base_argument base_{nullptr};
  std::array<word, fields.count()> words_{};
  fault fault_;
};

template <class T>
concept tuple_like = requires { std::tuple_size<std::remove_cvref_t<T>>::value; };

template <std::size_t Index, class Argument>
struct tuple_element_argument {
  Argument argument;
};

template <class Indices, class... Arguments>
class tuple_argument;

template <std::size_t... Index, class... Arguments>
class tuple_argument<std::index_sequence<Index...>, Arguments...>
    : tuple_element_argument<Index, Arguments>... {
  static_assert(sizeof...(Arguments) < 255, "tlaunch: a tuple has at most 254 elements");

 public:
  TLAUNCH_INLINE tuple_argument(Arguments... elements)
      : tuple_element_argument<Index, Arguments>{elements}... {}

  template <other_than<tuple_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE tuple_argument(U&& source) : tuple_argument(from(to_builtin<Converted>(source))) {}

  template <class... U>
    requires(sizeof...(U) > 1 && sizeof...(U) != sizeof...(Arguments))
  tuple_argument(U&&... /*elements*/) : tuple_argument(wrong_length<U...>()) {}

  static constexpr void describe([[maybe_unused]] auto& out) {
    ((out.enter(Index), Arguments::describe(out), out.leave()), ...);
  }

  TLAUNCH_INLINE void write([[maybe_unused]] frame_writer& out) const {
    (tuple_element_argument<Index, Arguments>::argument.write(out), ...);
  }

 private:
  template <class U>
  static constexpr bool has_same_length() {
    if constexpr (tuple_like<U>) {
      return std::tuple_size_v<std::remove_cvref_t<U>> == sizeof...(Arguments);
    } else {
      return false;
    }
  }

  template <class U>
  TLAUNCH_INLINE static tuple_argument from([[maybe_unused]] U&& source) {
    if constexpr (has_same_length<U>()) {
      return tuple_argument(Arguments(std::get<Index>(source))...);
    } else if constexpr (sizeof...(Arguments) == 1) {
      return tuple_argument(Arguments(source)...);  // `{x}` arrives here as `x`
    } else {
      return wrong_length<U>();
    }
  }

  template <class... U>
  static tuple_argument wrong_length() {
    static_assert(never<U...>, "tlaunch: a tuple parameter needs one value for each of its elements");
    __builtin_unreachable();
  }
};

}  // namespace tlaunch::inline v1::detail

// ---- detail/arguments/scalar_arguments.hpp ----

// Each `*_argument` is the type of one parameter of a call: it converts implicitly from what that parameter
// accepts, `describe`s its slots at compile time, and `write`s its words at launch.
namespace tlaunch::inline v1::detail {

template <class T>
constexpr bool is_negative(T value) {
  if constexpr (std::is_signed_v<T>) {
    return value < 0;
  } else {
    return false;
  }
}

template <class Target, class T>
constexpr bool fits(T value) {
  using limits = std::numeric_limits<Target>;
  return is_negative(value) ? static_cast<std::int64_t>(+value) >= static_cast<std::int64_t>(+limits::min())
                            : static_cast<word>(+value) <= static_cast<word>(+limits::max());
}

template <class T, word Multiple = 1>
class scalar_argument {
 public:
  static constexpr void describe(auto& out) {
    out.add({.type = dtype_of<T>(), .size = sizeof(T), .alignment = sizeof(T), .expected = Multiple}, 1);
  }

  TLAUNCH_INLINE void write(frame_writer& out) const {
    out.put(bits_);
    out.end_slot(fault_);
  }

 protected:
  template <class U>
  TLAUNCH_INLINE void take_integer(U value) {
    bits_ = static_cast<word>(+value);
    if (!fits<T>(value)) [[unlikely]] {
      fault_ = fault::of(problem::out_of_range, value);
    } else if (bits_ % Multiple != 0) [[unlikely]] {
      fault_ = fault::of(problem::not_a_multiple, value);
    }
  }

  word bits_ = 0;
  fault fault_;
};

template <class T, word Multiple = 1>
class integer_argument : public scalar_argument<T, Multiple> {
 public:
  template <other_than<integer_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE integer_argument(U&& source) {
    const auto& value = to_builtin<Converted>(source);
    using given = std::remove_cvref_t<decltype(value)>;
    if constexpr (any_integer<given>) {
      this->take_integer(value);
    } else if constexpr (any_floating<given>) {
      static_assert(never<U>, "tlaunch: an integer parameter was given a floating value");
    } else {
      static_assert(never<U>, "tlaunch: an integer parameter needs an integer");
    }
  }
};

template <class Enum>
class enum_argument : public scalar_argument<std::underlying_type_t<Enum>> {
 public:
  template <other_than<enum_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE enum_argument(U&& source) {
    const auto& value = to_builtin<Converted>(source);
    if constexpr (std::same_as<std::remove_cvref_t<decltype(value)>, Enum>) {
      this->take_integer(static_cast<std::underlying_type_t<Enum>>(value));
    } else {
      static_assert(never<U>, "tlaunch: an enum parameter needs a value of that enum");
    }
  }
};

template <class T>
class floating_argument : public scalar_argument<T> {
 public:
  template <other_than<floating_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE floating_argument(U&& source) {
    const auto& value = to_builtin<Converted>(source);
    using given = std::remove_cvref_t<decltype(value)>;
    if constexpr (std::same_as<given, T>) {
      this->bits_ = bits_of(value);
    } else if constexpr (std::same_as<given, long double>) {
      take(static_cast<T>(value), round_to_odd(value));
    } else if constexpr (any_floating<given>) {
      take(static_cast<T>(static_cast<double>(value)), static_cast<double>(value));
    } else if constexpr (std::integral<given>) {
      static_assert(never<U>, "tlaunch: a floating parameter was given an integer");
    } else {
      static_assert(never<U>, "tlaunch: a floating parameter needs a floating value");
    }
  }

 private:
  TLAUNCH_INLINE static word bits_of(T value) {
    if constexpr (sizeof(T) == 2) {
      return value.bits();
    } else {
      return std::bit_cast<std::conditional_t<sizeof(T) == 4, std::uint32_t, word>>(value);
    }
  }

  TLAUNCH_INLINE void take(T rounded, double original) {
    constexpr word infinity = std::same_as<T, half>       ? 0x7C00
                              : std::same_as<T, bfloat16> ? 0x7F80
                              : std::same_as<T, float>    ? 0x7F80'0000
                                                          : double_infinity;
    this->bits_ = bits_of(rounded);
    if ((this->bits_ & infinity) == infinity && is_finite(original)) [[unlikely]] {
      this->fault_ = fault::of(problem::overflow, original);
    }
  }
};

template <class T>
inline constexpr bool is_constant = false;
template <auto V>
inline constexpr bool is_constant<constant<V>> = true;

template <auto V>
class constant_argument {
  using type = std::remove_cv_t<decltype(V)>;

 public:
  constant_argument() = default;

  template <other_than<constant_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE constant_argument(U&& source) {
    const auto& value = to_builtin<Converted>(source);
    using given = std::remove_cvref_t<decltype(value)>;
    if constexpr (is_constant<given>) {
      static_assert(equals(given::value), "tlaunch: a constant parameter was given another constant");
    } else if (!equals(value)) [[unlikely]] {
      fault_ = printable(value);
    }
  }

  static constexpr void describe(auto& out) {
    constexpr fault value = printable(V);
    out.add({.kind = argument_kind::constant, .type = value.given_type, .expected = value.given}, 0);
  }

  TLAUNCH_INLINE void write(frame_writer& out) const { out.end_slot(fault_); }

 private:
  template <class U>
  static constexpr bool equals(const U& value) {
    if constexpr (any_integer<type> && any_integer<U>) {
      return is_negative(value) == is_negative(V) && static_cast<word>(+value) == static_cast<word>(+V);
    } else if constexpr (any_floating<type> && any_floating<U>) {
      return static_cast<long double>(value) == static_cast<long double>(V);
    } else if constexpr (std::same_as<type, U> || (std::is_null_pointer_v<type> && std::is_pointer_v<U>)) {
      return value == V;
    } else {
      static_assert(never<U>, "tlaunch: a constant parameter takes {} or a value of the constant's kind");
      return true;
    }
  }

  template <class U>
  static constexpr fault printable(const U& value) {
    if constexpr (std::is_arithmetic_v<U>) {
      return fault::of(problem::not_the_constant, value);
    } else if constexpr (any_floating<U>) {
      return printable(static_cast<double>(value));
    } else if constexpr (std::is_enum_v<U>) {
      return printable(static_cast<std::underlying_type_t<U>>(value));
    } else if constexpr (std::is_pointer_v<U> && std::is_null_pointer_v<type>) {
      return {problem::not_the_constant, dtype::opaque, std::bit_cast<word>(value)};
    } else {
      static_assert(std::is_null_pointer_v<U>, "tlaunch: a constant is a number, an enum or nullptr");
      return {problem::not_the_constant, dtype::opaque, 0};
    }
  }

  fault fault_;
};

}  // namespace tlaunch::inline v1::detail

// ---- detail/arguments/declared.hpp ----

// From the types in a signature to their conversions and their slots.
namespace tlaunch::inline v1::detail {

/// What `aligned` and `under_2gib` add on the way down to the type that they wrap.
struct assumptions {
  word multiple = 1;
  bool under_2gib = false;
};

template <device_type Where, class P, assumptions Assumed = assumptions{}>
struct select_argument {
  static constexpr auto select() {
    static_assert(!Assumed.under_2gib || has_parameter<P> || std::is_pointer_v<P>,
                  "tlaunch: under_2gib takes a pointer");
    static_assert(Assumed.multiple == 1 || has_parameter<P> || std::is_pointer_v<P> || any_integer<P>,
                  "tlaunch: aligned takes a pointer or an integer");
    if constexpr (has_parameter<P>) {
      return std::type_identity<
          typename select_argument<Where, typename traits_of<P>::parameter, Assumed>::type>{};
    } else if constexpr (std::is_pointer_v<P>) {
      return std::type_identity<
          pointer_argument<Where, std::remove_pointer_t<P>, Assumed.multiple, Assumed.under_2gib>>{};
    } else if constexpr (any_integer<P>) {
      return std::type_identity<integer_argument<P, Assumed.multiple>>{};
    } else if constexpr (any_floating<P> && sizeof(P) <= sizeof(word)) {
      return std::type_identity<floating_argument<P>>{};
    } else if constexpr (std::is_enum_v<P>) {
      static_assert(dtype_of<P>() == dtype::opaque, "tlaunch: fp8 is only a pointee type, as in Triton");
      return std::type_identity<enum_argument<P>>{};
    } else {
      static_assert(never<P>,
                    "tlaunch: this type cannot be a kernel parameter; wrap a struct in by_value, or give it "
                    "argument_traits");
      return std::type_identity<constant_argument<0>>{};
    }
  }
  using type = typename decltype(select())::type;
};

template <device_type Where, class P>
using argument_for = typename select_argument<Where, std::remove_cv_t<P>>::type;

template <device_type Where, class T, std::size_t Multiple, assumptions Assumed>
struct select_argument<Where, aligned<T, Multiple>, Assumed>
    : select_argument<Where, std::remove_cv_t<T>,
                      assumptions{Multiple < Assumed.multiple ? Assumed.multiple : Multiple,
                                  Assumed.under_2gib}> {
  static_assert(std::has_single_bit(Multiple), "tlaunch: aligned takes a power of two");
};

template <device_type Where, class T, assumptions Assumed>
struct select_argument<Where, under_2gib<T>, Assumed>
    : select_argument<Where, std::remove_cv_t<T>, assumptions{Assumed.multiple, true}> {};

template <device_type Where, auto V>
struct select_argument<Where, constant<V>> : std::type_identity<constant_argument<V>> {};

template <device_type Where, class T>
struct select_argument<Where, by_value<T>> : std::type_identity<blob_argument<std::remove_cv_t<T>>> {};

template <device_type Where, class T, std::size_t Rank>
struct select_argument<Where, tensor_desc<T, Rank>>
    : std::type_identity<descriptor_argument<Where, T, Rank>> {};

template <device_type Where, class... T>
struct select_argument<Where, std::tuple<T...>>
    : std::type_identity<tuple_argument<std::index_sequence_for<T...>, argument_for<Where, T>...>> {};

/// Receives `describe` calls. With no `slots` it only counts.
struct slot_writer {
  slot* slots = nullptr;
  std::uint32_t slot_count = 0;
  std::uint32_t word_count = 0;
  std::uint32_t descriptor_count = 0;
  std::uint32_t most_parameters = 0;  ///< Under any lowering of descriptors, without hidden ones.
  std::uint32_t position = 0;
  std::uint64_t path = 0;

  constexpr void add(slot leaf, std::uint32_t words) {
    leaf.position = position;
    leaf.path = path;
    leaf.first_word = word_count;
    if (slots != nullptr) {
      slots[slot_count] = leaf;
    }
    ++slot_count;
    word_count += words;
    const bool is_descriptor = leaf.kind == argument_kind::descriptor;
    descriptor_count += is_descriptor ? 1 : 0;
    most_parameters += is_descriptor ? 3 + 4 * leaf.rank : 1;
  }

  constexpr void enter(std::size_t index) { path = (path << 8) | (index + 1); }
  constexpr void leave() { path >>= 8; }
};

template <class... Arguments>
constexpr slot_writer describe_all(slot* slots) {
  slot_writer out{.slots = slots};
  ((Arguments::describe(out), ++out.position), ...);
  return out;
}

template <class... Arguments>
struct signature_of {
  static constexpr slot_writer counts = describe_all<Arguments...>(nullptr);
  static constexpr auto slots = [] {
    std::array<slot, counts.slot_count + 1> table{};  // one spare, since an empty array has no data()
    describe_all<Arguments...>(table.data());
    return table;
  }();
  static constexpr signature value{{slots.data(), counts.slot_count}, counts.word_count};
};

}  // namespace tlaunch::inline v1::detail

// ---- detail/support/arithmetic.hpp ----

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

// ---- layout.hpp ----

namespace tlaunch::inline v1 {
namespace detail {

/// What the layout algorithm needs to know of an ABI. Each backend's `abi` gives one through `convention_of`.
struct convention {
  device_type device = device_type::other;
  std::uint32_t hidden_pointers = 0;  ///< After the arguments.
  bool padding_flag = false;          ///< The two bools of a plain descriptor.
  bool tf32_flag = false;
  bool tensor_maps = false;            ///< Descriptors begin with a TMA map instead of their plain fields.
  std::uint32_t base = 0;              ///< Alignment applies to base + offset.
  std::uint32_t leading_pointers = 0;  ///< Hidden, before the arguments.
  std::uint32_t hidden_integers = 0;   ///< Of 32 bits, between the arguments and `hidden_pointers`.
  std::uint32_t least_alignment = 1;
  std::uint32_t bool_size = 1;
  bool pads_tail = false;  ///< The total is a multiple of the largest alignment, as a struct's is.
  bool takes_descriptors = true;
};

inline constexpr std::uint32_t tensor_map_size = 128;
inline constexpr std::uint32_t tensor_map_alignment = 64;

enum class parameter_role : std::uint8_t { value, pointer, blob, tensor_map, hidden };

struct placed_parameter {
  parameter_role role = parameter_role::value;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::uint32_t alignment = 1;
  std::uint32_t slot_index = 0;  ///< Not for a hidden parameter.
  std::uint32_t source = 0;      ///< The frame word that it starts at. Not for a tensor map.
};

/// The one layout algorithm: calls `emit` for each parameter in order, and returns the total bytes. Hidden
/// parameters take the frame's hidden words in that order.
template <class Emit>
constexpr std::uint32_t lay_out(const convention& rules, const signature& declared, Emit emit) {
  std::uint32_t end = 0;
  std::uint32_t slot_index = 0;
  std::uint32_t largest_alignment = 1;
  std::uint32_t next_hidden = declared.word_count;
  const auto place = [&](parameter_role role, std::uint32_t size, std::uint32_t natural_alignment,
                         std::uint32_t source) {
    const std::uint32_t alignment =
        natural_alignment < rules.least_alignment ? rules.least_alignment : natural_alignment;
    largest_alignment = alignment < largest_alignment ? largest_alignment : alignment;
    const std::uint32_t offset = align_up(rules.base + end, alignment) - rules.base;
    emit(placed_parameter{role, offset, size, alignment, slot_index, source});
    end = offset + size;
  };
  const auto place_values = [&](std::uint32_t count, std::uint32_t size, std::uint32_t source) {
    for (std::uint32_t index = 0; index < count; ++index) {
      place(parameter_role::value, size, size, source + index);
    }
  };
  const auto place_hidden = [&](std::uint32_t count, std::uint32_t size) {
    for (std::uint32_t index = 0; index < count; ++index) {
      place(parameter_role::hidden, size, size, next_hidden++);
    }
  };
  const auto place_descriptor = [&](const slot& leaf) {
    const descriptor_words fields{leaf.rank};
    const std::uint32_t shape = leaf.first_word + descriptor_words::shape(0);
    const std::uint32_t strides = leaf.first_word + fields.stride(0);
    if (rules.tensor_maps) {
      place(parameter_role::tensor_map, tensor_map_size, tensor_map_alignment, leaf.first_word);
    } else {
      place(parameter_role::pointer, 8, 8, leaf.first_word);
      place_values(leaf.rank, 8, shape);
      place_values(leaf.rank, 8, strides);
      place_values(rules.padding_flag ? 1 : 0, 1, leaf.first_word + fields.nan_padding());
      place_values(rules.tf32_flag ? 1 : 0, 1, leaf.first_word + fields.round_to_tf32());
    }
    place_values(leaf.rank, 4, shape);
    place_values(leaf.rank, 8, strides);
  };

  place_hidden(rules.leading_pointers, 8);
  for (const slot& leaf : declared.slots) {
    switch (leaf.kind) {
      case argument_kind::scalar:
        place_values(1, leaf.type == dtype::boolean ? rules.bool_size : leaf.size, leaf.first_word);
        break;
      case argument_kind::pointer:
        place(parameter_role::pointer, leaf.size, leaf.alignment, leaf.first_word);
        break;
      case argument_kind::blob:
        place(parameter_role::blob, leaf.size, leaf.alignment, leaf.first_word);
        break;
      case argument_kind::descriptor:
        place_descriptor(leaf);
        break;
      case argument_kind::constant:
        break;
    }
    ++slot_index;
  }
  place_hidden(rules.hidden_integers, 4);
  place_hidden(rules.hidden_pointers, 8);
  return rules.pads_tail ? align_up(end, largest_alignment) : end;
}

constexpr std::size_t layout_count(const convention& rules, const signature& declared) {
  std::size_t count = 0;
  lay_out(rules, declared, [&](const placed_parameter&) { ++count; });
  return count;
}

}  // namespace detail

struct parameter {
  std::size_t offset = 0;
  std::size_t size = 0;

  friend constexpr bool operator==(const parameter&, const parameter&) = default;
};

/// Every parameter of a kernel in order, hidden ones too.
template <std::size_t Count>
struct layout {
  std::size_t bytes = 0;

  [[nodiscard]] constexpr std::size_t size() const { return Count; }
  constexpr const parameter& operator[](std::size_t index) const { return parameters_[index]; }
  [[nodiscard]] constexpr auto begin() const { return parameters_.begin(); }
  [[nodiscard]] constexpr auto end() const { return parameters_.end(); }

  // Not public.
  std::array<parameter, Count> parameters_{};
};

namespace detail {

template <auto Abi, class... P>
using signature_under = signature_of<argument_for<convention_of(Abi).device, P>...>;

template <auto Abi, class... P>
constexpr auto make_layout() {
  static_assert(
      convention_of(Abi).takes_descriptors || signature_under<Abi, P...>::counts.descriptor_count == 0,
      "tlaunch: this ABI has no tensor descriptors");
  layout<layout_count(convention_of(Abi), signature_under<Abi, P...>::value)> out;
  std::size_t index = 0;
  out.bytes = lay_out(
      convention_of(Abi), signature_under<Abi, P...>::value,
      [&](const placed_parameter& placed) { out.parameters_[index++] = {placed.offset, placed.size}; });
  return out;
}

}  // namespace detail

template <auto Abi, class... P>
inline constexpr auto layout_of = detail::make_layout<Abi, P...>();

}  // namespace tlaunch::inline v1

// ---- cpu/abi.hpp ----

namespace tlaunch::inline v1::cpu {

enum class calling_convention : std::uint8_t {
  unset,
  triton_shared,  ///< A pointer is a rank and a memref descriptor. The grid comes before the program's id.
  triton_cpu,     ///< A pointer is itself. The program's id comes before the grid.
};

/// How a compiled CPU kernel takes its parameters. A binary does not say, so there is no default.
struct abi {
  calling_convention convention = calling_convention::unset;
  bool padding_flag = true;  ///< Descriptors say how they pad, from Triton 3.5.
  bool tf32_flag = false;    ///< Descriptors say whether they round, from 3.7.

  friend constexpr bool operator==(const abi&, const abi&) = default;
  friend constexpr detail::convention convention_of(const abi& self) {
    return {.device = device_type::cpu, .padding_flag = self.padding_flag, .tf32_flag = self.tf32_flag};
  }
};

inline constexpr abi triton_shared{calling_convention::triton_shared};
inline constexpr abi triton_cpu{calling_convention::triton_cpu};

struct options {
  cpu::abi abi{};  ///< Required.
};

}  // namespace tlaunch::inline v1::cpu

#include <atomic>
#include <exception>
#include <new>
// ---- result.hpp ----

namespace tlaunch::inline v1 {

namespace detail {

/// The error of a status, and of each one that it was moved from.
struct shared_error {
  error cause;
  std::atomic<int> owners{1};

  TLAUNCH_COLD void retain() noexcept { ++owners; }
  TLAUNCH_COLD void release() noexcept {
    if (--owners == 0) {
      delete this;
    }
  }
};

}  // namespace detail

/// What the `try_` functions return when they have no value: success, or the error that would be thrown.
class [[nodiscard]] status {
 public:
  status() = default;
  TLAUNCH_COLD status(const tlaunch::error& failure) : error_(new detail::shared_error{failure}) {}

  // Moving copies, so that a failure never turns into success.
  TLAUNCH_INLINE status(status&& other) noexcept : error_(other.share()) {}
#ifdef __NVCC__
  // nvcc warns that the value of an assignment is discarded, unless there is none.
  TLAUNCH_INLINE void operator=(status&& other) noexcept { hold(other.share()); }
#else
  TLAUNCH_INLINE status& operator=(status&& other) noexcept {
    hold(other.share());
    return *this;
  }
#endif
  TLAUNCH_INLINE ~status() { hold(nullptr); }

  [[nodiscard]] bool ok() const noexcept { return error_ == nullptr; }
  explicit operator bool() const noexcept { return ok(); }

  /// Requires `!ok()`.
  [[nodiscard]] const tlaunch::error& error() const noexcept { return error_->cause; }

  /// Throws the error, if any. Without exceptions it calls `std::terminate`, as the standard library does.
  TLAUNCH_THROWS void value() const {
    if (!ok()) [[unlikely]] {
      raise();
    }
  }

 private:
  [[noreturn]] TLAUNCH_THROWS TLAUNCH_COLD void raise() const {
#ifdef __cpp_exceptions
    throw tlaunch::error(error_->cause);
#else
    std::terminate();
#endif
  }

  [[nodiscard]] TLAUNCH_INLINE detail::shared_error* share() const noexcept {
    if (error_ != nullptr) [[unlikely]] {
      error_->retain();
    }
    return error_;
  }

  TLAUNCH_INLINE void hold(detail::shared_error* next) noexcept {
    if (detail::shared_error* const last = std::exchange(error_, next)) [[unlikely]] {
      last->release();
    }
  }

  detail::shared_error* error_ = nullptr;
};

/// A value, or the error that would be thrown.
template <class T>
class [[nodiscard]] result {
 public:
  result(T value) : value_(std::move(value)), has_value_(true) {}
  result(const tlaunch::error& failure) : status_(failure) {}

  result(result&& other) noexcept(std::is_nothrow_move_constructible_v<T>) { take(other); }
  result& operator=(result&& other) noexcept(std::is_nothrow_move_constructible_v<T>) {
    if (this != &other) {
      drop_value();
      take(other);
    }
    return *this;
  }
  ~result() { drop_value(); }

  [[nodiscard]] bool ok() const noexcept { return status_.ok(); }
  explicit operator bool() const noexcept { return ok(); }

  /// Requires `!ok()`.
  [[nodiscard]] const tlaunch::error& error() const noexcept { return status_.error(); }

  TLAUNCH_THROWS T& value() & {
    status_.value();
    return value_;
  }
  TLAUNCH_THROWS const T& value() const& {
    status_.value();
    return value_;
  }
  TLAUNCH_THROWS T value() && { return std::move(value()); }

  /// These require `ok()`.
  T& operator*() noexcept { return value_; }
  const T& operator*() const noexcept { return value_; }
  T* operator->() noexcept { return std::addressof(value_); }
  const T* operator->() const noexcept { return std::addressof(value_); }

 private:
  void take(result& other) {
    if (other.has_value_) {
      ::new (static_cast<void*>(std::addressof(value_))) T(std::move(other.value_));
      has_value_ = true;
    }
    status_ = std::move(other.status_);
  }

  void drop_value() noexcept {
    if (has_value_) {
      has_value_ = false;
      value_.~T();
    }
  }

  // Not a std::optional, whose instantiations were a tenth of the time that it takes to include a backend.
  union {
    T value_;
  };
  bool has_value_ = false;
  status status_;
};

}  // namespace tlaunch::inline v1

// ---- detail/support/grid_checks.hpp ----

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

// ---- cpu/program.hpp ----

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

// ---- cpu/executor.hpp ----

namespace tlaunch::inline v1 {
namespace cpu {

/// A launch checks these, and refuses a value out of range as `bad_argument`.
struct executor_options {
  integer threads{};  ///< At most this many run one launch, the caller included. Unset or 0: the default.
  integer grain{};    ///< The fewest programs worth handing to a thread. Unset: 1.
};

}  // namespace cpu

namespace detail::cpu {

inline constexpr std::int64_t max_threads = 1024;

/// One launch, as an executor sees it.
struct job {
  void (*run)(const void* context, const program_range& range);
  const void* context;
  grid programs;
  std::uint64_t count;
  std::uint64_t grain;

  /// How many of these threads would have something to do.
  [[nodiscard]] int useful(int threads) const {
    const std::uint64_t pieces = ceil_div(count, grain);
    return pieces < static_cast<std::uint64_t>(threads) ? static_cast<int>(pieces) : threads;
  }
};

/// A way to get threads.
struct scheduler {
  std::string_view name;
  int (*threads)(int wanted);                 ///< How many it would use now. 0 asks for its default.
  void (*run)(const job& work, int threads);  ///< Returns when all have finished, or throws what one threw.
};

struct executor_access;

}  // namespace detail::cpu

namespace cpu {

/// Where a launch's programs run: the CPU's stream. It is a small value that owns nothing. The default is the
/// calling thread; the headers `cpu/parallel.hpp`, `tbb.hpp`, `openmp.hpp` and `forced_parallel.hpp` make
/// others.
class executor {
 public:
  constexpr executor() = default;
  constexpr executor(std::nullptr_t) {}

  /// "serial", "tbb", "openmp" or "forced_parallel".
  [[nodiscard]] std::string_view name() const { return scheduler_ != nullptr ? scheduler_->name : "serial"; }

  /// The most threads that a launch from this thread would use.
  [[nodiscard]] int threads() const {
    return scheduler_ != nullptr && is_valid() ? scheduler_->threads(static_cast<int>(threads_)) : 1;
  }

  friend constexpr bool operator==(const executor&, const executor&) = default;

 private:
  friend detail::cpu::executor_access;

  [[nodiscard]] constexpr bool is_valid() const {
    return threads_ >= 0 && threads_ <= detail::cpu::max_threads && grain_ >= 1;
  }

  const detail::cpu::scheduler* scheduler_ = nullptr;
  std::int64_t threads_ = 0;
  std::int64_t grain_ = 1;
};

inline constexpr executor serial{};

}  // namespace cpu

namespace detail::cpu {

struct executor_access {
  using executor = tlaunch::cpu::executor;

  /// With no scheduler it is serial, but its options are still checked.
  static executor make(const scheduler* threads_from, const tlaunch::cpu::executor_options& options) {
    executor made;
    made.scheduler_ = threads_from;
    made.threads_ = options.threads.value_or(0);
    made.grain_ = options.grain.value_or(1);
    return made;
  }

  /// True only if `check` would pass, and far quicker.
  TLAUNCH_INLINE static bool surely_passes(const executor& where, const grid& programs) {
    return is_ordinary(programs) && where.is_valid();
  }

  /// All that a launch checks, apart from its arguments.
  static status check(const executor& where, const grid& programs) {
    if (where.grain_ < 1) {
      return fail(errc::bad_argument, {"the executor's grain: expected at least 1, got ", where.grain_});
    }
    if (!where.is_valid()) {
      return fail(errc::bad_argument,
                  {"the executor's threads: expected 0 to ", max_threads, ", got ", where.threads_});
    }
    return check_programs(programs);
  }

  /// What hooks get as the stream.
  static const void* handle(const executor& where) { return where.scheduler_ != nullptr ? &where : nullptr; }

  /// Calls `run(range)` until every program of a checked grid has run once.
  template <class Run>
  TLAUNCH_INLINE static void spread(const executor& where, const grid& programs, const Run& run) {
    const std::uint64_t count =
        static_cast<std::uint64_t>(programs.x * programs.y) * static_cast<std::uint64_t>(programs.z);
    const auto grain = static_cast<std::uint64_t>(where.grain_);
    const int threads = count > grain ? where.threads() : 1;
    if (threads > 1) {
      const job work{
          [](const void* context, const program_range& range) { (*static_cast<const Run*>(context))(range); },
          &run, programs, count, grain};
      where.scheduler_->run(work, work.useful(threads));
    } else if (count != 0) {
      run(program_range{{programs.x, programs.y, programs.z}, 0, count});
    }
  }
};

}  // namespace detail::cpu
}  // namespace tlaunch::inline v1

#include <cerrno>
#include <vector>
// ---- detail/support/limits.hpp ----

// Bounds on untrusted input, far above any real kernel. They keep the readers' time and memory linear.
namespace tlaunch::inline v1::detail::limits {

inline constexpr std::size_t file_bytes = std::size_t{1} << 30;
inline constexpr std::size_t name_bytes = 16384;
inline constexpr std::size_t targets = 4096;
inline constexpr std::size_t kernels = 65536;
inline constexpr std::size_t parameters = 32768;
/// Each row of an export's tuning table keeps its own copy of its variants' tests.
inline constexpr std::size_t table_tests = std::size_t{1} << 22;
inline constexpr std::uint32_t rank = 64;
inline constexpr std::size_t function_words = std::size_t{1} << 24;
inline constexpr std::int64_t scratch_alignment = 1 << 20;

}  // namespace tlaunch::inline v1::detail::limits

// ---- detail/support/read_file.hpp ----

namespace tlaunch::inline v1::detail {

inline error too_large(std::size_t limit) {
  return fail(errc::bad_binary, {"expected at most ", limit, " bytes, got more"});
}

inline result<std::vector<std::byte>> read_file(const std::string& path,
                                                std::size_t limit = limits::file_bytes) {
  struct closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };
  const auto unreadable = [] { return fail(errc::bad_binary, {"cannot be read: ", std::strerror(errno)}); };
  const std::unique_ptr<std::FILE, closer> file(std::fopen(path.c_str(), "rb"));
  if (file == nullptr) {
    return unreadable();
  }
  // A pipe has no size to ask for, so read in chunks. A regular file past the limit is refused at once.
  if (std::fseek(file.get(), static_cast<long>(limit), SEEK_SET) == 0) {
    if (std::fgetc(file.get()) != EOF) {
      return too_large(limit);
    }
    if (std::ferror(file.get()) != 0 || std::fseek(file.get(), 0, SEEK_SET) != 0) {
      return unreadable();
    }
  }
  constexpr std::size_t chunk = 1 << 16;
  std::vector<std::byte> bytes;
  for (std::size_t got = chunk; got == chunk;) {
    const std::size_t used = bytes.size();
    bytes.resize(used + chunk);
    got = std::fread(bytes.data() + used, 1, chunk, file.get());
    bytes.resize(used + got);
    if (bytes.size() > limit) {
      return too_large(limit);
    }
  }
  if (std::ferror(file.get()) != 0) {
    return unreadable();
  }
  return bytes;
}

}  // namespace tlaunch::inline v1::detail

// ---- detail/support/byte_view.hpp ----

namespace tlaunch::inline v1::detail {

/// Untrusted bytes. No access leaves them: past the end, numbers read as zero and slices as empty.
class byte_view {
 public:
  byte_view() = default;
  byte_view(std::span<const std::byte> bytes) : bytes_(bytes) {}

  [[nodiscard]] const std::byte* data() const { return bytes_.data(); }
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  [[nodiscard]] std::string_view chars() const { return {reinterpret_cast<const char*>(data()), size()}; }

  [[nodiscard]] bool has(std::uint64_t offset, std::uint64_t length) const {
    return offset <= size() && length <= size() - offset;
  }

  template <class T>
  [[nodiscard]] T at(std::uint64_t offset) const {
    T value{};
    if (has(offset, sizeof(T))) {
      std::memcpy(&value, data() + offset, sizeof(T));
    }
    return value;
  }

  [[nodiscard]] byte_view slice(std::uint64_t offset, std::uint64_t length) const {
    return has(offset, length) ? byte_view(bytes_.subspan(offset, length)) : byte_view();
  }

 private:
  std::span<const std::byte> bytes_;
};

}  // namespace tlaunch::inline v1::detail

// ---- detail/support/lean.hpp ----

// Every file that makes a kernel compiles the loader. There, each type in a `std::vector` costs it some 80
// functions, and each `std::make_shared` some 40. These do the same work in a few.
namespace tlaunch::inline v1::detail {

/// A `std::vector` that changes only at its end. It is moved and never copied.
template <class T>
class lean_vector {
 public:
  lean_vector() = default;
  lean_vector(lean_vector&& other) noexcept : first_(other.first_), end_(other.end_), limit_(other.limit_) {
    other.first_ = other.end_ = other.limit_ = nullptr;
  }
  lean_vector& operator=(lean_vector&& other) noexcept {
    const lean_vector dropped(static_cast<lean_vector&&>(*this));
    first_ = other.first_;
    end_ = other.end_;
    limit_ = other.limit_;
    other.first_ = other.end_ = other.limit_ = nullptr;
    return *this;
  }
  ~lean_vector() { release(); }

  [[nodiscard]] std::size_t size() const noexcept { return static_cast<std::size_t>(end_ - first_); }
  [[nodiscard]] bool empty() const noexcept { return first_ == end_; }
  [[nodiscard]] T* begin() noexcept { return first_; }
  [[nodiscard]] T* end() noexcept { return end_; }
  [[nodiscard]] const T* begin() const noexcept { return first_; }
  [[nodiscard]] const T* end() const noexcept { return end_; }
  T& operator[](std::size_t index) noexcept { return first_[index]; }
  const T& operator[](std::size_t index) const noexcept { return first_[index]; }

  /// Returns the new element. If memory runs out, nothing has changed.
  [[gnu::noinline]] T& push_back(T item) {
    static_assert(noexcept(T(static_cast<T&&>(item))) && alignof(T) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__);
    if (end_ == limit_) {
      const std::size_t capacity = 2 * size() + 1;
      T* const larger = static_cast<T*>(::operator new(capacity * sizeof(T)));
      T* next = larger;
      for (T* old = first_; old != end_; ++old) {
        ::new (static_cast<void*>(next++)) T(static_cast<T&&>(*old));
      }
      release();
      first_ = larger;
      end_ = next;
      limit_ = larger + capacity;
    }
    T& given = item;  // nvcc would warn that a parameter which is only cast is never used.
    return *::new (static_cast<void*>(end_++)) T(static_cast<T&&>(given));
  }

  template <class Range>
  void append(const Range& items) {
    for (std::size_t index = 0; index < items.size(); ++index) {
      push_back(items[index]);
    }
  }

  void pop_back() noexcept { (--end_)->~T(); }

 private:
  [[gnu::noinline]] void release() noexcept {
    for (T* item = first_; item != end_; ++item) {
      item->~T();
    }
    ::operator delete(first_);
  }

  T* first_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

template <class Void>
TLAUNCH_COLD std::shared_ptr<Void> owner_of(Void* made, void (*destroy)(const void*)) {
  return {made, destroy};
}

/// As `std::make_shared`, but all types have the same kind of control block.
template <class T, class... Arguments>
std::shared_ptr<T> make_lean_shared(Arguments&&... arguments) {
  T* const made = new T(static_cast<Arguments&&>(arguments)...);
  return {owner_of<const void>(made, [](const void* kept) { delete static_cast<const T*>(kept); }), made};
}

}  // namespace tlaunch::inline v1::detail

// ---- detail/support/elf.hpp ----

namespace tlaunch::inline v1::detail {

struct elf_part {
  std::string_view name;  ///< Sections only.
  std::uint32_t type = 0;
  byte_view bytes;
  std::uint64_t size = 0;  ///< As declared: in memory, it may have more bytes than in the file.
  std::uint32_t info = 0;
  std::uint64_t address = 0;
};

struct elf_file {
  std::uint8_t abi_version = 0;
  std::uint32_t flags = 0;
  lean_vector<elf_part> segments;
  lean_vector<elf_part> sections;
};

inline constexpr std::uint16_t elf_machine_cuda = 190;
inline constexpr std::uint16_t elf_machine_amdgpu = 224;

inline bool is_elf(byte_view file) { return file.chars().starts_with("\177ELF"); }

TLAUNCH_COLD inline error truncated(std::string_view part, std::uint64_t offset, std::uint64_t length,
                                    byte_view file) {
  return fail(errc::bad_binary, {"truncated or corrupt: ", part, " needs ", length, " bytes at offset ",
                                 offset, ", but there are ", file.size(), " in all"});
}

inline std::string_view name_of_machine(std::uint16_t machine) {
  switch (machine) {
    case elf_machine_cuda:
      return "an NVIDIA GPU";
    case elf_machine_amdgpu:
      return "an AMD GPU";
    default:
      return "another processor";
  }
}

/// Sections that reserve device memory: their size says nothing about the file.
inline bool has_no_file_bytes(const elf_part& section) {
  constexpr std::uint32_t no_bits = 8;
  return section.type == 0 || section.type == no_bits || section.name == ".nv.global" ||
         section.name.starts_with(".nv.shared") || section.name.starts_with(".nv.local") ||
         section.name.starts_with(".nv.merc.nv.shared");
}

TLAUNCH_COLD inline status read_elf_segments(byte_view file, elf_file& elf) {
  constexpr std::uint64_t header_size = 56;
  const auto table = file.at<std::uint64_t>(32);
  const std::uint64_t count = file.at<std::uint16_t>(56);
  if (count != 0 && (file.at<std::uint16_t>(54) != header_size || !file.has(table, count * header_size))) {
    return truncated("the program header table", table, count * header_size, file);
  }
  for (std::uint64_t index = 0; index < count; ++index) {
    const byte_view header = file.slice(table + index * header_size, header_size);
    const auto offset = header.at<std::uint64_t>(8);
    const auto size = header.at<std::uint64_t>(32);
    if (size != 0 && !file.has(offset, size)) {
      return truncated("a segment", offset, size, file);
    }
    elf.segments.push_back({{},
                            header.at<std::uint32_t>(0),
                            file.slice(offset, size),
                            header.at<std::uint64_t>(40),
                            0,
                            header.at<std::uint64_t>(16)});
  }
  return {};
}

TLAUNCH_COLD inline status read_elf_sections(byte_view file, elf_file& elf) {
  constexpr std::uint64_t header_size = 64;
  const auto table = file.at<std::uint64_t>(40);
  const std::uint64_t count = file.at<std::uint16_t>(60);
  const std::uint64_t names_index = file.at<std::uint16_t>(62);
  if (file.at<std::uint16_t>(58) != header_size || !file.has(table, count * header_size) ||
      names_index >= count) {
    return truncated("the section header table", table, count * header_size, file);
  }
  const auto header_of = [&](std::uint64_t index) {
    return file.slice(table + index * header_size, header_size);
  };
  const std::string_view names =
      file.slice(header_of(names_index).at<std::uint64_t>(24), header_of(names_index).at<std::uint64_t>(32))
          .chars();
  for (std::uint64_t index = 0; index < count; ++index) {
    const byte_view header = header_of(index);
    const auto name_offset = header.at<std::uint32_t>(0);
    const std::string_view rest =
        name_offset < names.size() ? names.substr(name_offset, limits::name_bytes) : "";
    if (rest.find('\0') == std::string_view::npos) {
      return fail(errc::bad_binary, {"truncated or corrupt: section ", index, " has no name of under ",
                                     limits::name_bytes, " bytes"});
    }
    elf_part section{
        rest.substr(0, rest.find('\0')), header.at<std::uint32_t>(4),  {},
        header.at<std::uint64_t>(32),    header.at<std::uint32_t>(44), header.at<std::uint64_t>(16)};
    if (!has_no_file_bytes(section)) {
      const auto offset = header.at<std::uint64_t>(24);
      const auto size = header.at<std::uint64_t>(32);
      if (!file.has(offset, size)) {
        return truncated("a section", offset, size, file);
      }
      section.bytes = file.slice(offset, size);
    }
    elf.sections.push_back(section);
  }
  return {};
}

/// Drivers take an image without its length, so every table, segment and section must lie inside the file.
TLAUNCH_COLD inline result<elf_file> read_elf(byte_view file, std::uint16_t machine) {
  if (!file.has(0, 64)) {
    return truncated("the ELF header", 0, 64, file);
  }
  if (!is_elf(file) || file.at<std::uint8_t>(4) != 2 || file.at<std::uint8_t>(5) != 1) {
    return fail(errc::bad_binary, {"expected a 64-bit little-endian ELF file, got something else"});
  }
  if (const auto found = file.at<std::uint16_t>(18); found != machine) {
    return fail(errc::bad_binary, {"expected code for ", name_of_machine(machine), ", got code for ",
                                   name_of_machine(found), " (ELF machine ", found, ")"});
  }
  elf_file elf{file.at<std::uint8_t>(8), file.at<std::uint32_t>(48), {}, {}};
  if (const status read = read_elf_segments(file, elf); !read) {
    return read.error();
  }
  if (const status read = read_elf_sections(file, elf); !read) {
    return read.error();
  }
  return {std::move(elf)};
}

}  // namespace tlaunch::inline v1::detail

// ---- detail/support/platform/library.hpp ----

namespace tlaunch::inline v1::detail::platform {

/// A driver's library is never closed: drivers leave threads and exit handlers behind.
struct library {
  void* handle = nullptr;
  std::string path;
  std::string failure;                            ///< The loader's words, if `handle` is null.
  void* (*finder)(const char* symbol) = nullptr;  ///< Stands in for the loader.
};

}  // namespace tlaunch::inline v1::detail::platform

// ---- detail/support/platform.hpp ----

#ifdef _WIN32
// ---- detail/support/platform/windows.hpp ----

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#ifdef _WIN32

// Declared exactly as <windows.h> does, whose macros (min, near, small, ERROR) must not reach the user.
struct HINSTANCE__;
extern "C" {
__declspec(dllimport) HINSTANCE__* LoadLibraryExA(const char*, void*, unsigned long);
__declspec(dllimport) int GetModuleHandleExA(unsigned long, const char*, HINSTANCE__**);
__declspec(dllimport) unsigned long GetModuleFileNameA(HINSTANCE__*, char*, unsigned long);
__declspec(dllimport) long long (*GetProcAddress(HINSTANCE__*, const char*))();
__declspec(dllimport) int FreeLibrary(HINSTANCE__*);
__declspec(dllimport) unsigned long GetFullPathNameA(const char*, unsigned long, char*, char**);
__declspec(dllimport) unsigned long GetFileAttributesA(const char*);
__declspec(dllimport) unsigned long GetLastError();
__declspec(dllimport) void* GetCurrentProcess();
__declspec(dllimport) unsigned long GetCurrentProcessId();
__declspec(dllimport) unsigned long GetCurrentThreadId();
int K32EnumProcessModules(void*, HINSTANCE__**, unsigned long, unsigned long*);
}

namespace tlaunch::inline v1::detail::platform {

inline constexpr bool is_windows = true;
inline constexpr char list_separator = ';';
inline constexpr unsigned long longest_path = 32768;

inline void* find_exported(void* handle, const char* symbol) {
  return reinterpret_cast<void*>(::GetProcAddress(static_cast<HINSTANCE__*>(handle), symbol));
}

/// Within tlaunch a path has forward slashes. The loader takes only the other kind.
inline std::string with_slashes(std::string path, char slash) {
  std::replace(path.begin(), path.end(), slash == '/' ? '\\' : '/', slash);
  return path;
}

inline library as_opened(HINSTANCE__* handle, const std::string& path) {
  const unsigned long code = handle == nullptr ? ::GetLastError() : 0;
  return {handle, path, handle == nullptr ? path + ": Windows error " + std::to_string(code) : ""};
}

/// Absolute, though links are not followed. Empty if there is no such file.
inline std::string real_path(const std::string& path) {
  constexpr unsigned long no_such_file = 0xFFFF'FFFF;
  std::string full(longest_path, '\0');
  const unsigned long length = ::GetFullPathNameA(path.c_str(), longest_path, full.data(), nullptr);
  const bool exists =
      length != 0 && length < longest_path && ::GetFileAttributesA(full.c_str()) != no_such_file;
  return exists ? with_slashes(full.substr(0, length), '/') : "";
}

/// A bare name is sought beside the program and in System32, never in the current folder.
inline library open_library(const std::string& path) {
  constexpr unsigned long default_folders = 0x1000;
  constexpr unsigned long its_own_folder = 0x100;
  const bool is_bare = path.find_first_of("/\\") == std::string::npos;
  const std::string full = is_bare ? "" : real_path(path);
  const std::string native = with_slashes(full.empty() ? path : full, '\\');
  return as_opened(
      ::LoadLibraryExA(native.c_str(), nullptr, default_folders | (is_bare ? 0 : its_own_folder)), path);
}

inline library reopen_loaded_library(const std::string& path) {
  const std::string native = with_slashes(path, '\\');
  HINSTANCE__* handle = nullptr;
  ::GetModuleHandleExA(0, native.c_str(), &handle);
  return as_opened(handle, path);
}

/// Windows always resolves a library's imports as it loads.
inline library open_resolved_library(const std::string& path) { return open_library(path); }

inline void close_library(void* handle) { ::FreeLibrary(static_cast<HINSTANCE__*>(handle)); }

inline library open_resolved_copy(std::string_view /*bytes*/) {
  return {nullptr, "", "Windows cannot load a library from memory"};
}

inline library reopen_library_at(const void* address) {
  constexpr unsigned long from_address = 4;
  HINSTANCE__* handle = nullptr;
  ::GetModuleHandleExA(from_address, static_cast<const char*>(address), &handle);
  return as_opened(handle, "");
}

inline lean_vector<std::string> loaded_libraries() {
  std::vector<HINSTANCE__*> handles;
  for (unsigned long bytes = 0, needed = sizeof(void*); needed > bytes;) {
    bytes = needed;
    handles.resize(bytes / sizeof(void*));
    if (::K32EnumProcessModules(::GetCurrentProcess(), handles.data(), bytes, &needed) == 0) {
      return {};
    }
    handles.resize((needed < bytes ? needed : bytes) / sizeof(void*));
  }
  lean_vector<std::string> paths;
  std::string path(longest_path, '\0');
  for (HINSTANCE__* handle : handles) {
    paths.push_back(
        with_slashes(path.substr(0, ::GetModuleFileNameA(handle, path.data(), longest_path)), '/'));
  }
  return paths;
}

inline std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

inline long process_id() { return static_cast<long>(::GetCurrentProcessId()); }
inline long thread_id() { return static_cast<long>(::GetCurrentThreadId()); }

inline int available_processors() {
  const unsigned count = std::thread::hardware_concurrency();
  return count == 0 ? 1 : static_cast<int>(count);
}

/// Windows grants AMX unasked.
inline void request_amx() {}

}  // namespace tlaunch::inline v1::detail::platform

#endif

#else
// ---- detail/support/platform/libc.hpp ----

#include <array>
#include <cstddef>
#include <cstdint>

#ifndef _WIN32

// The C library's functions that no standard header declares. Its own headers would hand the user thousands
// of macros, and those of <link.h> break <linux/elf.h> and LLVM's ELF.h. Each is bound to its symbol by a
// label, so it cannot clash with the system's declaration.
namespace tlaunch::inline v1::detail::platform::libc {

inline constexpr int bind_lazily = 1;
inline constexpr int bind_now = 2;
inline constexpr int only_if_loaded = 4;
inline constexpr unsigned close_on_exec = 1;
inline constexpr int of_the_descriptor = 0x1000;
inline constexpr unsigned wants_inode = 0x100;

/// `Dl_info`.
struct address_info {
  const char* path;
  std::array<void*, 3> rest;
};

/// The start of `dl_phdr_info`.
struct loaded_object {
  std::uintptr_t base;
  const char* path;
};

/// `struct statx`, which unlike `struct stat` is the same on every processor.
struct file_facts {
  std::array<std::uint64_t, 4> before;
  std::uint64_t inode;
  std::array<std::uint64_t, 27> after;
};

/// `cpu_set_t`.
using processor_set = std::array<std::uint64_t, 16>;

#pragma GCC visibility push(default)
void* dlopen(const char* path, int flags) noexcept __asm__("dlopen");
void* dlsym(void* handle, const char* symbol) noexcept __asm__("dlsym");
char* dlerror() noexcept __asm__("dlerror");
int dlclose(void* handle) noexcept __asm__("dlclose");
int dladdr(const void* address, address_info* out) noexcept __asm__("dladdr");
int dl_iterate_phdr(int (*visit)(loaded_object*, std::size_t, void*), void* data) __asm__("dl_iterate_phdr");
int memfd_create(const char* name, unsigned flags) noexcept __asm__("memfd_create");
long write(int file, const void* bytes, std::size_t count) __asm__("write");
int close(int file) __asm__("close");
int statx(int file, const char* path, int flags, unsigned wanted, file_facts* out) noexcept __asm__("statx");
int getpid() noexcept __asm__("getpid");
int gettid() noexcept __asm__("gettid");
long syscall(long number, ...) noexcept __asm__("syscall");
int sched_getaffinity(int thread, std::size_t bytes, processor_set* out) noexcept
    __asm__("sched_getaffinity");
int get_nprocs() noexcept __asm__("get_nprocs");
#pragma GCC visibility pop

#if defined(__x86_64__)
inline constexpr long call_gettid = 186;
inline constexpr long call_arch_prctl = 158;
#elif defined(__aarch64__)
inline constexpr long call_gettid = 178;
#endif

}  // namespace tlaunch::inline v1::detail::platform::libc

#endif

// ---- detail/support/platform/linux.hpp ----

#include <array>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

namespace tlaunch::inline v1::detail::platform {

inline constexpr bool is_windows = false;
inline constexpr char list_separator = ':';

inline void* find_exported(void* handle, const char* symbol) { return libc::dlsym(handle, symbol); }

TLAUNCH_COLD inline library open_with(const std::string& path, int flags) {
  void* handle = libc::dlopen(path.c_str(), flags);
  const char* failure = handle == nullptr ? libc::dlerror() : nullptr;
  return {handle, path, failure != nullptr ? failure : ""};
}

inline library open_library(const std::string& path) { return open_with(path, libc::bind_lazily); }
inline library reopen_loaded_library(const std::string& path) {
  return open_with(path, libc::bind_lazily | libc::only_if_loaded);
}

/// Fails on an unresolved import, which would otherwise end the process at its first call.
inline library open_resolved_library(const std::string& path) { return open_with(path, libc::bind_now); }

inline void close_library(void* handle) { libc::dlclose(handle); }

/// As `open_resolved_library`, for a library that is in memory.
inline library open_resolved_copy(std::string_view bytes) {
  const int file = libc::memfd_create("tlaunch", libc::close_on_exec);
  bool written = file >= 0;
  while (written && !bytes.empty()) {
    const long count = libc::write(file, bytes.data(), bytes.size());
    written = count > 0 || errno == EINTR;
    bytes.remove_prefix(count > 0 ? static_cast<std::size_t>(count) : 0);
  }
  libc::file_facts facts{};
  library opened;
  if (written && libc::statx(file, "", libc::of_the_descriptor, libc::wants_inode, &facts) == 0) {
    // The loader answers a path that it has seen with the earlier library, and descriptor numbers come round
    // again. Spelling the inode's bits into the path makes it unique while the library is mapped.
    std::string path = "/proc/self/fd/";
    for (std::uint64_t bits = facts.inode; bits != 0; bits >>= 1) {
      path += (bits & 1) != 0 ? "./" : "/";
    }
    opened = open_resolved_library(path + std::to_string(file));
  } else {
    opened.failure = std::strerror(errno);
  }
  if (file >= 0) {
    libc::close(file);
  }
  return opened;
}

/// Another reference to the shared library that holds this address, if one does.
inline library reopen_library_at(const void* address) {
  libc::address_info found{};
  const bool named = libc::dladdr(address, &found) != 0 && found.path != nullptr;
  return named ? reopen_loaded_library(found.path) : library{};
}

inline lean_vector<std::string> loaded_libraries() {
  lean_vector<std::string> paths;
  libc::dl_iterate_phdr(
      [](libc::loaded_object* object, std::size_t /*size*/, void* out) {
        static_cast<lean_vector<std::string>*>(out)->push_back(object->path != nullptr ? object->path : "");
        return 0;
      },
      &paths);
  return paths;
}

/// Empty if unset, and in a set-uid program, where the caller must not choose what gets loaded.
TLAUNCH_COLD inline std::string environment(const char* name) {
  const char* value = ::secure_getenv(name);
  return value != nullptr ? value : "";
}

/// With every link followed. Empty if there is no such file.
TLAUNCH_COLD inline std::string real_path(const std::string& path) {
  std::array<char, 4096> resolved;  // PATH_MAX
  return ::realpath(path.c_str(), resolved.data()) != nullptr ? resolved.data() : "";
}

inline long process_id() { return libc::getpid(); }

inline long thread_id() {
#if defined(__x86_64__) || defined(__aarch64__)
  return libc::syscall(libc::call_gettid);  // glibc has the function only from 2.30
#else
  return libc::gettid();
#endif
}

/// How many processors this thread may run on.
inline int available_processors() {
  libc::processor_set allowed{};
  if (libc::sched_getaffinity(0, sizeof(allowed), &allowed) != 0) {
    return libc::get_nprocs();
  }
  int count = 0;
  for (const std::uint64_t bits : allowed) {
    count += std::popcount(bits);
  }
  return count;
}

/// Linux ends a process that uses Intel's AMX without having asked. Where there is no AMX, this does nothing.
inline void request_amx() {
#if defined(__x86_64__)
  constexpr int request_permission = 0x1023;
  constexpr int tile_data = 18;
  libc::syscall(libc::call_arch_prctl, request_permission, tile_data);
#endif
}

}  // namespace tlaunch::inline v1::detail::platform

#endif

// All that tlaunch asks of the operating system. Each file under platform/ defines the same names.
namespace tlaunch::inline v1::detail::platform {

inline void* find_symbol(const library& source, const char* symbol) {
  return source.finder != nullptr ? source.finder(symbol) : find_exported(source.handle, symbol);
}

/// The non-empty entries of a variable such as PATH.
TLAUNCH_COLD inline lean_vector<std::string> environment_folders(const char* name) {
  const std::string list = environment(name);
  lean_vector<std::string> folders;
  for (std::string_view rest = list; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(list_separator));
    if (!folder.empty()) {
      folders.push_back(std::string(folder));
    }
    rest.remove_prefix(folder.empty() ? 1 : folder.size());
  }
  return folders;
}

inline std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }
inline std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/')); }

}  // namespace tlaunch::inline v1::detail::platform

#include <cstdlib>
// ---- cpu/kernel_heap.hpp ----

// All that a launcher and runtime.cpp share. They may come from different releases, so a change here needs
// new symbol names.
namespace tlaunch::inline v1::detail::cpu {

/// Where a kernel's `malloc` goes while a launch runs it on this thread.
struct kernel_heap {
  void* (*allocate)(kernel_heap* self, std::size_t bytes, std::size_t alignment);
  bool (*release)(kernel_heap* self, void* memory);  ///< False if the memory is not this heap's.
};

/// Gives the runtime's variable that holds the calling thread's heap, or null outside a launch.
using heap_locator = kernel_heap** (*)();

inline constexpr const char* heap_locator_symbol = "tlaunch_cpu_heap_v1";

}  // namespace tlaunch::inline v1::detail::cpu

/// The locator of a runtime that was linked into the program. Null if none was.
extern "C" [[gnu::weak]] tlaunch::detail::cpu::kernel_heap** tlaunch_cpu_linked_heap_v1();

// ---- cpu/arena.hpp ----

// Present only under AddressSanitizer.
extern "C" [[gnu::weak]] void __asan_poison_memory_region(const volatile void*, std::size_t);
extern "C" [[gnu::weak]] void __asan_unpoison_memory_region(const volatile void*, std::size_t);

namespace tlaunch::inline v1::detail::cpu {

/// One loaded copy of runtime.cpp, or none.
struct runtime_link {
  heap_locator locate = nullptr;
  std::uint64_t id = 1;  ///< Never reused, as an unloaded library's addresses are.

  static runtime_link to(heap_locator locate) {
    static std::atomic<std::uint64_t> count{0};
    // A kernel may be made by one hidden copy of tlaunch and launched by another, so each copy counts from a
    // place of its own, scattered by its address.
    const std::uint64_t first = reinterpret_cast<std::uintptr_t>(&count) * 0x9E37'79B9'7F4A'7C15;
    return locate != nullptr ? runtime_link{locate, first + ++count} : runtime_link{};
  }
};

/// One thread's memory for the temporaries of kernels, which never free them. It grows by adding blocks, so
/// nothing moves. Offsets run through all the blocks, so one number says what is in use.
class arena : public kernel_heap {
 public:
  /// It has no destructor, so a launch needs no guard to reach it, and works in a static destructor.
  static arena& of_this_thread();

  /// What is in use, for `rewind`.
  TLAUNCH_INLINE std::size_t mark() {
    if (*watch_.x != watch_.seen) {
      watch_.seen = *watch_.x;
      used_ = watch_.mark;
    }
    return used_;
  }
  void rewind(std::size_t mark) { used_ = mark; }

  /// The arena rewinds by itself when it next sees that the running program's x has changed. That leaves
  /// nothing to do between two programs, where a single store would show.
  struct watch {
    static constexpr std::uint64_t no_program = 0;

    const std::uint64_t* x = &no_program;
    std::uint64_t seen = no_program;
    std::size_t mark = 0;
  };
  watch exchange(const watch& next) { return std::exchange(watch_, next); }

  /// The runtime's variable for this thread's heap. Asking costs three calls, so the last answer is kept.
  TLAUNCH_INLINE kernel_heap*& variable_in(const runtime_link& runtime) {
    if (runtime.id != last_runtime_) [[unlikely]] {
      last_variable_ = runtime.locate != nullptr ? runtime.locate() : &unread_variable_;
      last_runtime_ = runtime.id;
    }
    return *last_variable_;
  }

 private:
  struct block {
    block* next;
    std::size_t begin;
    std::size_t end;

    [[nodiscard]] std::uintptr_t address_of(std::size_t offset) const {
      return reinterpret_cast<std::uintptr_t>(this + 1) + (offset - begin);
    }
  };

  struct frees_at_thread_exit {
    ~frees_at_thread_exit() {
      arena& self = of_this_thread();
      while (self.first_ != nullptr) {
        std::free(std::exchange(self.first_, self.first_->next));
      }
      self.used_ = 0;
    }
  };

  static constexpr std::size_t first_block_bytes = std::size_t{1} << 18;
  static constexpr std::size_t largest_request = std::size_t{1} << 48;
  static constexpr std::size_t red_zone_bytes = 64;

  constexpr arena()
      : kernel_heap{
            [](kernel_heap* self, std::size_t bytes, std::size_t alignment) {
              return static_cast<arena*>(self)->take(bytes, alignment);
            },
            [](kernel_heap* self, void* memory) { return static_cast<arena*>(self)->give_back(memory); }} {}

  void* take(std::size_t bytes, std::size_t alignment) {
    if (bytes > largest_request || alignment > largest_request) {
      return nullptr;
    }
    const std::size_t used = mark();
    const std::size_t padded = bytes + red_zone_bytes;
    std::size_t capacity = 0;
    for (block** link = &first_; *link != nullptr || grow(*link, capacity, padded + alignment);
         link = &(*link)->next) {
      const block& current = **link;
      const std::size_t from = used > current.begin ? used : current.begin;
      const std::size_t start = from + (-current.address_of(from) & (alignment - 1));
      if (start + padded <= current.end) {
        newest_ = {reinterpret_cast<std::byte*>(current.address_of(start)), used, start + padded};
        used_ = newest_.after;
        if (__asan_poison_memory_region != nullptr) [[unlikely]] {
          __asan_unpoison_memory_region(newest_.memory, bytes);
          __asan_poison_memory_region(newest_.memory + bytes, red_zone_bytes);
        }
        return newest_.memory;
      }
      capacity = current.end;
    }
    return nullptr;
  }

  /// Only the newest allocation can be reused before its program ends.
  bool give_back(void* memory) {
    if (memory == newest_.memory && used_ == newest_.after) {
      used_ = newest_.before;
      return true;
    }
    const auto address = reinterpret_cast<std::uintptr_t>(memory);
    for (const block* current = first_; current != nullptr; current = current->next) {
      if (address >= current->address_of(current->begin) && address < current->address_of(current->end)) {
        return true;
      }
    }
    return false;
  }

  /// Each block at least doubles the capacity, which keeps the list short.
  TLAUNCH_COLD static bool grow(block*& link, std::size_t capacity, std::size_t needed) {
    static thread_local const frees_at_thread_exit owner;
    const std::size_t usual = capacity > first_block_bytes ? capacity : first_block_bytes;
    const std::size_t bytes = needed > usual ? needed : usual;
    void* memory = std::malloc(sizeof(block) + bytes);
    link = memory != nullptr ? new (memory) block{nullptr, capacity, capacity + bytes} : nullptr;
    return link != nullptr;
  }

  struct allocation {
    std::byte* memory = nullptr;
    std::size_t before = 0;
    std::size_t after = 0;
  };

  std::size_t used_ = 0;
  watch watch_;
  block* first_ = nullptr;
  allocation newest_;
  std::uint64_t last_runtime_ = 0;
  kernel_heap** last_variable_ = nullptr;
  kernel_heap* unread_variable_ = nullptr;  ///< Stands in for a kernel that has no runtime.
};

inline arena& arena::of_this_thread() {
  static constinit thread_local arena instance;
  return instance;
}

/// Lends this thread's arena to a runtime. What an enclosing launch has allocated stays.
class arena_loan {
 public:
  TLAUNCH_INLINE explicit arena_loan(const runtime_link& runtime)
      : arena_(arena::of_this_thread()),
        mark_(arena_.mark()),
        variable_(arena_.variable_in(runtime)),
        previous_(std::exchange(variable_, &arena_)) {}
  arena_loan(const arena_loan&) = delete;
  arena_loan& operator=(const arena_loan&) = delete;
  TLAUNCH_INLINE ~arena_loan() {
    arena_.rewind(mark_);
    variable_ = previous_;
  }

  [[nodiscard]] std::size_t mark() const { return mark_; }

 private:
  arena& arena_;
  std::size_t mark_;
  kernel_heap*& variable_;
  kernel_heap* previous_;
};

/// A loan for many programs. A program ends when `x` changes, or with `end_row`.
class grid_loan {
 public:
  TLAUNCH_INLINE grid_loan(const runtime_link& runtime, const std::uint64_t& x)
      : loan_(runtime), outer_(arena::of_this_thread().exchange({&x, x, loan_.mark()})) {}
  grid_loan(const grid_loan&) = delete;
  grid_loan& operator=(const grid_loan&) = delete;
  TLAUNCH_INLINE ~grid_loan() { arena::of_this_thread().exchange(outer_); }

  TLAUNCH_INLINE void end_row() const { arena::of_this_thread().rewind(loan_.mark()); }

 private:
  arena_loan loan_;
  arena::watch outer_;
};

}  // namespace tlaunch::inline v1::detail::cpu

// ---- cpu/lowering.hpp ----

// Clang can check that a function is called by its own type, which a kernel here never is.
#ifdef __clang__
#define TLAUNCH_CALLS_ANY_FUNCTION [[clang::no_sanitize("function", "cfi-icall")]]
#else
#define TLAUNCH_CALLS_ANY_FUNCTION
#endif

// From a signature to the parameters of the C function that a compiler made of the kernel.
namespace tlaunch::inline v1::detail::cpu {

/// MLIR's descriptor of a memref of rank 0.
struct memref {
  word allocated;
  word data;
  word offset;
};

/// Each is passed as one word. A float of any width travels as its raw bits, in the low end of a `double`.
struct c_parameter {
  enum class kind : std::uint8_t { integer, floating, memref_rank, memref_address, id, count };

  kind is = kind::integer;
  std::uint32_t source = 0;  ///< A word of the frame, or for an id or a count its axis.
};

/// Calls `emit` for each C parameter, in order. The signature has no blob.
template <class Emit>
constexpr void lower(const tlaunch::cpu::abi& rules, const signature& declared, Emit emit) {
  using kind = c_parameter::kind;
  const bool is_shared = rules.convention == tlaunch::cpu::calling_convention::triton_shared;
  lay_out(convention_of(rules), declared, [&](const placed_parameter& placed) {
    const slot& leaf = declared.slots[placed.slot_index];
    if (placed.role == parameter_role::pointer && is_shared) {
      emit(c_parameter{kind::memref_rank, placed.source});
      emit(c_parameter{kind::memref_address, placed.source});
    } else {
      const bool is_float = leaf.kind == argument_kind::scalar && is_floating(leaf.type);
      emit(c_parameter{is_float ? kind::floating : kind::integer, placed.source});
    }
  });
  for (const kind trailing : {is_shared ? kind::count : kind::id, is_shared ? kind::id : kind::count}) {
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
      emit(c_parameter{trailing, axis});
    }
  }
}

}  // namespace tlaunch::inline v1::detail::cpu

// ---- cpu/call_plan.hpp ----

namespace tlaunch::inline v1::detail::cpu {

/// Both supported processors pass integers and floats in registers that count independently, and whatever is
/// left on the stack, a word each, in order.
struct processor {
  std::string_view name;
  std::uint16_t elf_machine = 0;
  std::uint32_t integer_registers = 0;  ///< Zero where compiled kernels cannot be called.
};

#if defined(__linux__) && defined(__x86_64__)
inline constexpr processor host{"x86_64", 62, 6};
#elif defined(__linux__) && defined(__aarch64__)
inline constexpr processor host{"aarch64", 183, 8};
#else
inline constexpr processor host{"unknown"};
#endif

inline constexpr std::uint32_t float_registers = 8;
inline constexpr std::uint32_t max_stack_words = 256;

inline status check_supported(const processor& machine) {
  if (machine.integer_registers == 0) {
    return fail(errc::bad_binary,
                {"compiled CPU kernels run only on Linux, on x86-64 and AArch64; here, use a "
                 "C++ function as the kernel"});
  }
  return {};
}

/// Where each word of a frame goes in a call. Places number the float registers, then the integer registers,
/// then the stack.
struct call_plan {
  struct move {
    std::uint32_t source;
    std::uint32_t place;
  };

  void* function = nullptr;
  runtime_link runtime;
  void (*run_row)(void* function, const word* integers, word& x_place, word x, word end_x) = nullptr;

  std::vector<move> values;
  std::vector<move> memrefs;         ///< The place takes the address of a descriptor of the word.
  std::vector<std::uint32_t> zeros;  ///< Ranks, and the places that `run_row` passes and the kernel ignores.
  std::array<std::uint32_t, 3> id_places{};
  std::array<std::uint32_t, 3> count_places{};

  std::uint32_t floats = 0;  ///< In registers.
  std::uint32_t integers = 0;
  std::uint32_t stack_words = 0;

  void add(const processor& machine, const c_parameter& next) {
    using kind = c_parameter::kind;
    std::uint32_t place = 0;
    if (next.is == kind::floating && floats < float_registers) {
      place = floats++;
    } else if (next.is != kind::floating && integers < machine.integer_registers) {
      place = float_registers + integers++;
    } else {
      place = float_registers + machine.integer_registers + stack_words++;
    }
    switch (next.is) {
      case kind::integer:
      case kind::floating:
        values.push_back({next.source, place});
        break;
      case kind::memref_rank:
        zeros.push_back(place);
        break;
      case kind::memref_address:
        memrefs.push_back({next.source, place});
        break;
      case kind::id:
        id_places[next.source] = place;
        break;
      case kind::count:
        count_places[next.source] = place;
        break;
    }
  }
};

inline result<call_plan> plan_call(const processor& machine, const tlaunch::cpu::abi& rules,
                                   const signature& declared) {
  using tlaunch::cpu::calling_convention;
  if (const status supported = check_supported(machine); !supported) {
    return supported.error();
  }
  if (rules.convention != calling_convention::triton_shared &&
      rules.convention != calling_convention::triton_cpu) {
    return fail(errc::bad_argument, {"abi: expected cpu::triton_shared or cpu::triton_cpu, got neither; a "
                                     "binary does not say which it uses"});
  }
  for (std::size_t index = 0; index < declared.slots.size(); ++index) {
    if (declared.slots[index].kind == argument_kind::blob) {
      return fail(
          errc::signature_mismatch,
          {name_argument(declared, index), ": a compiled CPU kernel takes no struct by value; use a tuple"});
    }
    if (declared.slots[index].kind == argument_kind::descriptor &&
        rules.convention == calling_convention::triton_cpu) {
      return fail(errc::signature_mismatch,
                  {name_argument(declared, index),
                   ": triton-cpu passes no descriptor from the host; make it in the kernel"});
    }
  }
  call_plan plan;
  lower(rules, declared, [&](const c_parameter& next) { plan.add(machine, next); });
  if (plan.stack_words > max_stack_words) {
    return fail(errc::out_of_resources,
                {"expected at most ", max_stack_words, " parameters on the stack, got ", plan.stack_words});
  }
  return plan;
}

}  // namespace tlaunch::inline v1::detail::cpu

// ---- cpu/library.hpp ----

namespace tlaunch::inline v1::detail::cpu {

inline constexpr std::string_view how_to_link =
    "link triton-shared's output with tlaunch_add_cpu_library, or with tlaunch/cpu/runtime.cpp";

/// The loader maps a truncated file, and the process dies when it reads the missing part. So check it first.
inline result<elf_file> read_shared_library(byte_view file) {
  constexpr std::uint16_t relocatable = 1;
  constexpr std::uint16_t shared_object = 3;
  if (const status supported = check_supported(host); !supported) {
    return supported.error();
  }
  if (!is_elf(file)) {
    return fail(errc::bad_binary, {"expected a shared library, got ", file.size(),
                                   " bytes that are not ELF; if they are assembly text, ", how_to_link});
  }
  if (const auto machine = file.at<std::uint16_t>(18); file.has(0, 64) && machine != host.elf_machine) {
    return fail(errc::bad_binary, {"expected code for ", host.name, ", got code for ",
                                   name_of_machine(machine), " (ELF machine ", machine, ")"});
  }
  auto elf = read_elf(file, host.elf_machine);
  const auto type = file.at<std::uint16_t>(16);
  if (elf && type == relocatable) {
    return fail(errc::bad_binary, {"expected a shared library, got an object file; ", how_to_link});
  }
  if (elf && type != shared_object) {
    return fail(errc::bad_binary, {"expected a shared library, got an ELF file of type ", type});
  }
  return elf;
}

inline constexpr const char* linked_heap_locator_symbol = "tlaunch_cpu_linked_heap_v1";

/// A library may have its own STATIC runtime, which the process-wide symbol of that name would not reach.
inline heap_locator locator_in(const platform::library& opened) {
  void* const own = platform::find_symbol(opened, heap_locator_symbol);
  return reinterpret_cast<heap_locator>(
      own != nullptr ? own : platform::find_symbol(opened, linked_heap_locator_symbol));
}

/// The functions that the library itself defines. Asking the loader would also find data, and all of libc.
inline result<std::vector<std::string>> exported_functions(const elf_file& elf) {
  constexpr std::size_t symbol_size = 24;
  constexpr std::uint8_t function = 2;
  constexpr std::uint8_t indirect_function = 10;
  byte_view symbols;
  std::string_view strings;
  for (const elf_part& section : elf.sections) {
    symbols = section.name == ".dynsym" ? section.bytes : symbols;
    strings = section.name == ".dynstr" ? section.bytes.chars() : strings;
  }
  std::vector<std::string> names;
  for (std::size_t at = 0; symbols.has(at, symbol_size); at += symbol_size) {
    const int type = symbols.at<std::uint8_t>(at + 4) & 0xF;
    const bool is_defined = symbols.at<std::uint16_t>(at + 6) != 0;
    const auto offset = symbols.at<std::uint32_t>(at);
    if (offset >= strings.size() || names.size() == limits::kernels) {
      return fail(errc::bad_binary, {"corrupt symbol table, or more than ", limits::kernels, " functions"});
    }
    const std::string_view rest = strings.substr(offset, limits::name_bytes);
    const std::string_view name = rest.substr(0, rest.find('\0'));
    if (is_defined && (type == function || type == indirect_function) && name != heap_locator_symbol &&
        name != linked_heap_locator_symbol) {
      names.emplace_back(name);
    }
  }
  return names;
}

/// A reference to a loaded library of kernels.
class library {
 public:
  library(platform::library opened, std::vector<std::string> functions)
      : opened_(std::move(opened)),
        functions_(std::move(functions)),
        runtime_(runtime_link::to(locator_in(opened_))) {}
  library(const library&) = delete;
  library& operator=(const library&) = delete;
  ~library() { platform::close_library(opened_.handle); }

  /// `path` is where the bytes came from, or empty.
  static result<std::shared_ptr<const library>> load(byte_view file, const std::string& path) {
    const auto elf = read_shared_library(file);
    auto functions = elf ? exported_functions(*elf) : elf.error();
    if (!functions) {
      return functions.error();
    }
    // The file itself is better, for debuggers and for $ORIGIN. But once a path is loaded the loader never
    // reads it again, even if it has been rebuilt.
    platform::library opened = path.empty() || is_loaded(path) ? platform::open_resolved_copy(file.chars())
                                                               : platform::open_resolved_library(path);
    if (opened.handle == nullptr) {
      return explain_failure(opened);
    }
    return std::shared_ptr<const library>(
        std::make_shared<library>(std::move(opened), std::move(*functions)));
  }

  /// Null for an address in the program itself.
  static std::shared_ptr<const library> holding(const void* address) {
    platform::library opened = platform::reopen_library_at(address);
    return opened.handle != nullptr ? std::make_shared<library>(std::move(opened), std::vector<std::string>())
                                    : nullptr;
  }

  [[nodiscard]] result<void*> find(std::string_view name) const {
    constexpr std::size_t longest_list = 1000;
    std::string others;
    for (const std::string& function : functions_) {
      if (void* address = function == name ? platform::find_symbol(opened_, function.c_str()) : nullptr) {
        return address;
      }
      if (others.size() < longest_list) {
        append_item(others, function);
      } else if (!others.ends_with("...")) {
        append_item(others, "...");
      }
    }
    return fail(errc::kernel_not_found,
                {"not in the binary, which has ", others.empty() ? "no kernels" : others});
  }

  [[nodiscard]] const runtime_link& runtime() const { return runtime_; }

 private:
  static bool is_loaded(const std::string& path) {
    void* const handle = platform::reopen_loaded_library(path).handle;
    if (handle != nullptr) {
      platform::close_library(handle);
    }
    return handle != nullptr;
  }

  static error explain_failure(const platform::library& failed) {
    std::string_view words = failed.failure;
    if (words.starts_with(failed.path + ": ")) {
      words.remove_prefix(failed.path.size() + 2);
    }
    const bool lacks_runtime = words.ends_with(" memrefCopy") || words.ends_with("fbf2");
    return fail(errc::bad_binary,
                {"cannot be loaded: ", words, lacks_runtime ? "; " : "", lacks_runtime ? how_to_link : ""});
  }

  platform::library opened_;
  std::vector<std::string> functions_;
  runtime_link runtime_;
};

}  // namespace tlaunch::inline v1::detail::cpu

// ---- cpu/module.hpp ----

namespace tlaunch::inline v1 {
namespace detail::cpu {

class entry;

}  // namespace detail::cpu

namespace cpu {

/// A shared library of kernels. It is loaded at once, which runs its initialisers, and unloaded with the last
/// of its copies and kernels.
class module {
 public:
  TLAUNCH_THROWS explicit module(std::span<const std::byte> bytes) : module(try_create(bytes).value()) {}

  static result<module> try_create(std::span<const std::byte> bytes) {
    if (bytes.size() > detail::limits::file_bytes) {
      return detail::too_large(detail::limits::file_bytes);
    }
    return load(bytes, "");
  }

  /// The path is a file's, as for `fopen`: no library path is searched.
  TLAUNCH_THROWS static module from_file(const std::string& path) { return try_from_file(path).value(); }

  static result<module> try_from_file(const std::string& path) {
    const auto bytes = detail::read_file(path);
    auto code = bytes ? load(*bytes, detail::platform::real_path(path)) : bytes.error();
    if (!code) {
      return detail::about("file", path, code.error());
    }
    return code;
  }

  // Moving copies, so that no module is ever empty.
  // A line must not start with "module", which nvcc would warn of.
  inline module(const module&) = default;
  inline module& operator=(const module&) = default;
  ~module() = default;

 private:
  friend detail::cpu::entry;

  explicit module(std::shared_ptr<const detail::cpu::library> loaded) : library_(std::move(loaded)) {}

  static result<module> load(std::span<const std::byte> bytes, const std::string& path) {
    auto loaded = detail::cpu::library::load(bytes, path);
    if (!loaded) {
      return loaded.error();
    }
    return module(std::move(*loaded));
  }

  std::shared_ptr<const detail::cpu::library> library_;
};

/// The address of a compiled kernel, for `kernel::borrow_unchecked`: any function, or what `dlsym` returned.
class function_handle {
 public:
  function_handle(void* address) : address_(address) {}
  template <class... Parameters>
  function_handle(void (*function)(Parameters...)) : address_(reinterpret_cast<void*>(function)) {}

  [[nodiscard]] void* get() const { return address_; }

 private:
  void* address_;
};

}  // namespace cpu
}  // namespace tlaunch::inline v1

// ---- cpu/backend.hpp ----

namespace tlaunch::inline v1::cpu {

/// Runs a kernel once for each program of the grid. A launch returns when all have finished.
struct backend {
  static constexpr device_type device = device_type::cpu;

  using abi = cpu::abi;
  using options = cpu::options;
  using module = cpu::module;
  using stream_handle = executor;
  using function_handle = cpu::function_handle;

  // Not public.
  using entry_ = detail::cpu::entry;
};

}  // namespace tlaunch::inline v1::cpu

// ---- detail/frame/descriptor_checks.hpp ----

namespace tlaunch::inline v1::detail {

/// What one descriptor must satisfy, worked out once so that a launch only compares. Made with
/// `representable` it asks what the parameters can carry; with `launchable`, all that Triton and TMA require.
class descriptor_rule {
 public:
  static constexpr descriptor_rule representable(const convention& rules, const signature& declared,
                                                 std::size_t index) {
    descriptor_rule rule;
    rule.slot_index_ = index;
    rule.first_word_ = declared.slots[index].first_word;
    rule.rank_ = declared.slots[index].rank;
    rule.allows_nan_ = rules.tensor_maps || rules.padding_flag;
    rule.allows_tf32_ = rules.tensor_maps || rules.tf32_flag;
    return rule;
  }

  /// `alignment` applies to the base and the outer strides, in bytes.
  static constexpr descriptor_rule launchable(const convention& rules, const signature& declared,
                                              std::size_t index, word alignment = 16) {
    const dtype type = declared.slots[index].type;
    descriptor_rule rule = representable(rules, declared, index);
    rule.is_strict_ = true;
    rule.base_mask_ = alignment - 1;
    rule.stride_mask_ = alignment / size_of(type) - 1;
    // TMA takes strides under 2^40 bytes, and no negative ones.
    rule.stride_mask_ |= rules.tensor_maps ? ~((word{1} << 40) / size_of(type) - 1) : 0;
    rule.allows_nan_ = rule.allows_nan_ && is_floating(type);
    rule.allows_tf32_ = rule.allows_tf32_ && type == dtype::fp32;
    return rule;
  }

  [[nodiscard]] TLAUNCH_INLINE bool accepts(const word* frame) const {
    return first_flaw(frame).what == flaw::none;
  }

  status check(const signature& declared, const word* frame) const {
    return accepts(frame) ? status() : explain(declared, frame);
  }

 private:
  struct flaw {
    enum kind { none, base, shape, stride, last_stride, nan_padding, tf32 } what = none;
    std::uint32_t axis = 0;
  };

  [[nodiscard]] TLAUNCH_INLINE flaw first_flaw(const word* frame) const {
    const descriptor_words fields{rank_};
    const word* words = frame + first_word_;
    const std::uint32_t last = rank_ - 1;
    if (is_strict_ && (words[0] == 0 || (words[0] & base_mask_) != 0)) [[unlikely]] {
      return {flaw::base};
    }
    for (std::uint32_t axis = 0; axis <= last; ++axis) {
      if (words[descriptor_words::shape(axis)] - 1 >= word{int32_max}) [[unlikely]] {
        return {flaw::shape, axis};
      }
      if (axis != last && (words[fields.stride(axis)] & stride_mask_) != 0) [[unlikely]] {
        return {flaw::stride, axis};
      }
    }
    if (is_strict_ && words[fields.stride(last)] != 1) [[unlikely]] {
      return {flaw::last_stride, last};
    }
    if (words[fields.nan_padding()] != 0 && !allows_nan_) [[unlikely]] {
      return {flaw::nan_padding};
    }
    return {words[fields.round_to_tf32()] != 0 && !allows_tf32_ ? flaw::tf32 : flaw::none};
  }

  TLAUNCH_COLD error explain(const signature& declared, const word* frame) const {
    const auto [what, axis] = first_flaw(frame);
    const dtype type = declared.slots[slot_index_].type;
    const word* words = frame + first_word_;
    const auto stride = static_cast<std::int64_t>(words[descriptor_words{rank_}.stride(axis)]);
    const auto refuse = [&](std::initializer_list<piece> expected, std::initializer_list<piece> got) {
      return bad_argument(declared, slot_index_, expected, got);
    };
    switch (what) {
      case flaw::base:
        return refuse({"a non-null base that is a multiple of ", base_mask_ + 1}, {hex(words[0])});
      case flaw::shape:
        return refuse({"shape[", axis, "] from 1 to ", int32_max},
                      {static_cast<std::int64_t>(words[descriptor_words::shape(axis)])});
      case flaw::stride:
        return refuse({"strides[", axis, "] to span ",
                       (static_cast<word>(stride) * size_of(type) & base_mask_) != 0
                           ? text({"a multiple of ", base_mask_ + 1})
                           : "0 to 2^40 - 1",
                       " bytes"},
                      {stride, " elements of ", size_of(type), " bytes"});
      case flaw::last_stride:
        return refuse({"a last stride of 1"}, {stride});
      case flaw::nan_padding:
        return refuse({is_floating(type) ? "zero padding, the only kind before Triton 3.5"
                                         : "zero padding for integers"},
                      {"NaN padding"});
      default:
        return type == dtype::fp32 ? refuse({"no rounding, which needs Triton 3.7"}, {"round_to_tf32"})
                                   : refuse({"round_to_tf32 only for fp32"}, {name_of(type)});
    }
  }

  std::size_t slot_index_ = 0;
  std::uint32_t first_word_ = 0;
  std::uint32_t rank_ = 0;
  word base_mask_ = 0;  ///< Bits that must be zero.
  word stride_mask_ = 0;
  bool is_strict_ = false;
  bool allows_nan_ = false;
  bool allows_tf32_ = false;
};

inline status check_descriptors(const convention& rules, const signature& declared, const word* frame) {
  for (std::size_t index = 0; index < declared.slots.size(); ++index) {
    if (declared.slots[index].kind == argument_kind::descriptor) {
      if (status fits = descriptor_rule::launchable(rules, declared, index).check(declared, frame); !fits) {
        return fits;
      }
    }
  }
  return {};
}

}  // namespace tlaunch::inline v1::detail

// ---- detail/frame/frame.hpp ----

namespace tlaunch::inline v1::detail {

/// The encoder asks for 64, but CUDA 13's header declares 128.
struct alignas(128) tensor_map_bytes {
  std::array<word, tensor_map_size / sizeof(word)> words;
};

/// One launch's converted arguments and working space, as the backends see them.
struct frame_view {
  word* words;  ///< The signature's words, then the backend's hidden ones, which start as zero.
  void** parameters;
  tensor_map_bytes* tensor_maps;
  int device = -1;  ///< Where the tensors among the arguments are, if they say.
  std::uint32_t device_slot = 0;
  bool has_tensor_maps = false;  ///< From an earlier launch with the same descriptors.
};

/// For a cold path, as `copy_config` is.
TLAUNCH_INLINE frame_view copy_view(const frame_view& frame) {
  return {frame.words, frame.parameters, frame.tensor_maps, frame.device, frame.device_slot};
}

/// The tensors among the arguments must be on the device that the launch goes to.
inline status check_tensor_device(const signature& declared, const frame_view& frame, int device) {
  if (frame.device >= 0 && frame.device != device) {
    return bad_argument(declared, frame.device_slot,
                        {"a tensor on device ", device, ", where the launch goes"},
                        {"one on device ", frame.device});
  }
  return {};
}

/// The storage behind a `frame_view`, sized at compile time and left uninitialised.
template <class Signature, std::size_t HiddenWords>
struct frame {
  std::array<word, Signature::counts.word_count + HiddenWords + 1> words;
  std::array<void*, Signature::counts.most_parameters + HiddenWords + 1> parameters;
  std::array<tensor_map_bytes, Signature::counts.descriptor_count> tensor_maps;
};

/// The word that each parameter starts at, for a signature with no descriptor.
template <class Signature, std::uint32_t HiddenWords>
inline constexpr auto parameter_words = [] {
  std::array<std::uint32_t, layout_count(convention{.hidden_pointers = HiddenWords}, Signature::value)>
      words{};
  std::size_t next = 0;
  lay_out({.hidden_pointers = HiddenWords}, Signature::value,
          [&](const placed_parameter& placed) { words[next++] = placed.source; });
  return words;
}();

template <class Signature, std::uint32_t HiddenWords, std::size_t... Index>
TLAUNCH_INLINE void point_at_words(const frame_view& frame, std::index_sequence<Index...> /*parameters*/) {
  ((frame.parameters[Index] =
        frame.words +
        std::integral_constant<std::uint32_t, parameter_words<Signature, HiddenWords>[Index]>::value),
   ...);
}

template <class Signature, std::uint32_t HiddenWords>
TLAUNCH_INLINE void point_at_words(const frame_view& frame) {
  point_at_words<Signature, HiddenWords>(
      frame, std::make_index_sequence<parameter_words<Signature, HiddenWords>.size()>());
}

}  // namespace tlaunch::inline v1::detail

#include <mutex>
// ---- hooks.hpp ----

namespace tlaunch::inline v1 {

namespace detail {
struct hook_access;
}  // namespace detail

/// One converted argument, or one element of a tuple.
struct argument_value {
  std::size_t position = 0;  ///< Of the argument in the call.
  argument_kind kind = argument_kind::scalar;
  dtype type = dtype::opaque;  ///< Of the scalar, or of the elements pointed at.

  /// A pointer gives its address; a descriptor its base, shape and strides, 8 bytes each; a constant nothing.
  std::span<const std::byte> bytes{};

  /// The argument's name in the kernel, which a tuple's elements share. Empty for a kernel declared by hand.
  std::string_view name{};

  /// The leading bytes as a `T`; any that are missing are zero.
  template <class T>
  [[nodiscard]] T as() const {
    T value{};
    std::memcpy(static_cast<void*>(&value), bytes.data(),
                bytes.size() < sizeof(T) ? bytes.size() : sizeof(T));
    return value;
  }
};

/// The variant that a launch of an exported kernel took.
struct variant_info {
  std::string_view kernel;  ///< The export's name.
  std::string_view arch;    ///< Of its target: "gfx942", "sm_90".
  std::size_t index = 0;    ///< Among the target's variants, as `tlaunch inspect` numbers them.
  std::span<const std::string> constant_names{};
  std::span<const std::int64_t> constants{};  ///< The integer and bool ones, in the order of their names.
};

/// The arguments of a launch, with tuples flattened. Valid only during the hook.
class argument_list {
 public:
  [[nodiscard]] std::size_t size() const { return slots_.size(); }

  argument_value operator[](std::size_t index) const {
    const detail::slot& leaf = slots_[index];
    const std::size_t size =
        leaf.kind == argument_kind::descriptor ? (1 + 2 * leaf.rank) * sizeof(detail::word) : leaf.size;
    return {leaf.position,
            leaf.kind,
            leaf.type,
            {reinterpret_cast<const std::byte*>(frame_ + leaf.first_word), size},
            leaf.position < names_.size() ? names_[leaf.position] : std::string_view()};
  }

 private:
  friend detail::hook_access;

  argument_list(const detail::signature& declared, const detail::word* frame)
      : slots_(declared.slots), names_(declared.names), variant_(declared.variant), frame_(frame) {}

  std::span<const detail::slot> slots_;
  std::span<const std::string_view> names_;
  const variant_info* variant_;
  const detail::word* frame_;
};

namespace detail {

struct hook_access {
  static argument_list arguments(const signature& declared, const word* frame) { return {declared, frame}; }
  static const variant_info* variant_of(const argument_list& arguments) { return arguments.variant_; }
};

}  // namespace detail

struct launch_info {
  std::string_view name;
  device_type backend;
  tlaunch::grid grid;
  const void* stream;  ///< The backend's handle.
  argument_list arguments;
  const variant_info* variant = detail::hook_access::variant_of(arguments);  ///< Null unless it is an export.
};

namespace detail {

struct hook_pair {
  virtual ~hook_pair() = default;
  virtual void enter(const launch_info& launch) = 0;
  virtual void exit(const launch_info& launch) = 0;
};

template <class Enter, class Exit>
class hooks_from final : public hook_pair {
 public:
  hooks_from(Enter on_enter, Exit on_exit) : enter_(std::move(on_enter)), exit_(std::move(on_exit)) {}
  void enter(const launch_info& launch) override { call(enter_, launch); }
  void exit(const launch_info& launch) override { call(exit_, launch); }

 private:
  template <class Hook>
  static void call(Hook& hook, const launch_info& launch) {
    if constexpr (std::is_null_pointer_v<Hook>) {
      return;
    } else if constexpr (std::is_constructible_v<bool, Hook&> &&
                         std::is_assignable_v<Hook&, std::nullptr_t>) {
      if (hook) {
        hook(launch);
      }
    } else {
      hook(launch);
    }
  }

  Enter enter_;
  Exit exit_;
};

inline std::atomic<bool> hooks_are_set{false};

struct hook_registry {
  std::mutex mutex;
  std::shared_ptr<hook_pair> hooks;

  // Never destroyed: static destructors may launch.
  static hook_registry& instance() {
    static auto* const registry = new hook_registry;
    return *registry;
  }

  static std::shared_ptr<hook_pair> get() {
    const std::lock_guard lock(instance().mutex);
    return instance().hooks;
  }

  static void set(std::shared_ptr<hook_pair> replacement) {
    const std::lock_guard lock(instance().mutex);
    hooks_are_set.store(replacement != nullptr, std::memory_order_relaxed);
    instance().hooks.swap(replacement);
  }
};

TLAUNCH_INLINE bool any_hooks() { return hooks_are_set.load(std::memory_order_relaxed); }

/// Runs `submit` between the hooks. Backends call it once every check has passed, so the two stay paired.
template <class Submit>
TLAUNCH_THROWS status between_hooks(const launch_info& launch, Submit submit) {
  const std::shared_ptr<hook_pair> hooks = any_hooks() ? hook_registry::get() : nullptr;
  if (hooks == nullptr) [[likely]] {
    return submit();
  }
  hooks->enter(launch);
  status outcome;
#ifdef __cpp_exceptions
  try {
    outcome = submit();
  } catch (...) {
    hooks->exit(launch);
    throw;
  }
#else
  outcome = submit();
#endif
  hooks->exit(launch);
  return outcome;
}

}  // namespace detail

/// Calls `enter` before and `exit` after every launch that passes its checks, on the launching thread. Each
/// takes a `const launch_info&`, or is `nullptr`. An exception from `enter` cancels the launch.
template <class Enter, class Exit = std::nullptr_t>
void set_hooks(Enter enter, Exit exit = nullptr) {
  detail::hook_registry::set(
      std::make_shared<detail::hooks_from<Enter, Exit>>(std::move(enter), std::move(exit)));
}

/// Launches that have already entered still exit through the old hooks.
inline void clear_hooks() { detail::hook_registry::set(nullptr); }

}  // namespace tlaunch::inline v1

// ---- cpu/call.hpp ----

// Calls a compiled kernel of any signature, as its plan says.
namespace tlaunch::inline v1::detail::cpu {

template <std::size_t, class T>
using repeat = T;

template <class Floats, class Integers>
struct prototype;

/// Calls any kernel that fits, since a kernel ignores the registers and stack words that it does not take.
/// Stack words are separate scalars, because AArch64 would pass a struct by reference.
template <std::size_t... Float, std::size_t... Integer>
struct prototype<std::index_sequence<Float...>, std::index_sequence<Integer...>> {
  /// The floats lie just before `integers`, which keeps the offsets in the loop's instructions short.
  TLAUNCH_CALLS_ANY_FUNCTION static void run_row(void* function, const word* integers, word& x_place, word x,
                                                 word end_x) {
    const auto kernel =
        reinterpret_cast<void (*)(repeat<Float, double>..., repeat<Integer, word>...)>(function);
    __asm__ volatile(".p2align 6");  // a loop this short is slower for each cache line that it spans
    do {
      x_place = x;
      kernel(std::bit_cast<double>((integers - float_registers)[Float])..., integers[Integer]...);
    } while (++x != end_x);
  }
};

template <std::uint32_t Floats, std::uint32_t StackWords>
bool try_prototype(call_plan& plan) {
  if (plan.floats > Floats || plan.stack_words > StackWords) {
    return false;
  }
  using integers = std::make_index_sequence<host.integer_registers + StackWords>;
  plan.run_row = prototype<std::make_index_sequence<Floats>, integers>::run_row;
  if constexpr (Floats != 0) {
    for (std::uint32_t place = plan.floats; place < Floats; ++place) {
      plan.zeros.push_back(place);
    }
  }
  for (std::uint32_t place = plan.integers; place < host.integer_registers; ++place) {
    plan.zeros.push_back(float_registers + place);
  }
  for (std::uint32_t place = plan.stack_words; place < StackWords; ++place) {
    plan.zeros.push_back(float_registers + host.integer_registers + place);
  }
  return true;
}

/// Picks the smallest that fits. Every surplus word costs each program a copy, and every size costs compile
/// time.
inline void choose_prototype(call_plan& plan) {
  static_cast<void>(try_prototype<0, 1>(plan) || try_prototype<0, 4>(plan) || try_prototype<0, 7>(plan) ||
                    try_prototype<float_registers, 6>(plan) || try_prototype<float_registers, 12>(plan) ||
                    try_prototype<float_registers, 24>(plan) || try_prototype<float_registers, 64>(plan) ||
                    try_prototype<float_registers, max_stack_words>(plan));
}

/// `state` is a `call_plan`.
inline void run_compiled(const void* state, const word* words, const program_range& range) {
  constexpr std::size_t max_places = float_registers + host.integer_registers + max_stack_words;
  const auto& plan = *static_cast<const call_plan*>(state);
  alignas(64) word places[max_places];
  memref memrefs[max_places / 2];

  for (const std::uint32_t place : plan.zeros) {
    places[place] = 0;
  }
  for (const call_plan::move& value : plan.values) {
    places[value.place] = words[value.source];
  }
  memref* next = memrefs;
  for (const call_plan::move& pointer : plan.memrefs) {
    *next = {words[pointer.source], words[pointer.source], 0};
    places[pointer.place] = reinterpret_cast<word>(next++);
  }
  places[plan.count_places[0]] = static_cast<word>(range.programs.x);
  places[plan.count_places[1]] = static_cast<word>(range.programs.y);
  places[plan.count_places[2]] = static_cast<word>(range.programs.z);
  word& x_place = places[plan.id_places[0]];
  x_place = 0;

  const grid_loan loan(plan.runtime, x_place);
  for_each_row(range, [&](const program& first, std::int32_t end_x) {
    places[plan.id_places[1]] = static_cast<word>(first.y);
    places[plan.id_places[2]] = static_cast<word>(first.z);
    plan.run_row(plan.function, places + float_registers, x_place, static_cast<word>(first.x),
                 static_cast<word>(end_x));
    loan.end_row();
  });
}

}  // namespace tlaunch::inline v1::detail::cpu

// ---- detail/support/driver_library.hpp ----

namespace tlaunch::inline v1::detail {

/// Fills a table of entry points, and names every required one that is missing.
class symbol_binder {
 public:
  explicit symbol_binder(const platform::library& library) : library_(library) {}

  template <class Function>
  void optional(Function*& entry_point, const char* name) {
    entry_point = reinterpret_cast<Function*>(find(name, false));
  }

  template <class Function>
  void required(Function*& entry_point, const char* name) {
    entry_point = reinterpret_cast<Function*>(find(name, true));
  }

  status finish(std::string_view oldest_version) const {
    if (missing_.empty()) {
      return {};
    }
    return fail(errc::runtime_not_found,
                {library_.path, " lacks ", missing_, "; expected ", oldest_version, " or later"});
  }

 private:
  TLAUNCH_COLD void* find(const char* name, bool is_required) {
    void* const found = platform::find_symbol(library_, name);
    if (found == nullptr && is_required) {
      append_item(missing_, name);
    }
    return found;
  }

  const platform::library& library_;
  std::string missing_;
};

/// A vendor's library, opened on first use and kept for good. A failure is not kept: the next use tries
/// again.
template <class Driver>
class opened {
 public:
  static result<const Driver*> get() {
    if (const Driver* driver = instance.load(std::memory_order_acquire)) [[likely]] {
      return driver;
    }
    return open();
  }

  /// Whether a destructor may call the driver: not in a forked child, and not once its exit handlers are due.
  static bool is_usable() { return !exiting.load() && process.load() == platform::process_id(); }

 private:
  TLAUNCH_COLD static result<const Driver*> open() {
    const std::lock_guard lock(mutex);
    if (instance.load() == nullptr) {
      auto driver = std::make_unique<Driver>();
      if (const status ready = driver->open(); !ready) {
        return ready.error();
      }
      process.store(platform::process_id());
      // Registered after the driver's own handlers, so it runs before them.
      static_cast<void>(std::atexit([] { exiting.store(true); }));
      instance.store(driver.release(), std::memory_order_release);
    }
    return instance.load();
  }

  static_assert(std::atomic<const Driver*>::is_always_lock_free);  // also completes the type, as nvcc needs
  static inline std::atomic<const Driver*> instance{nullptr};
  static inline std::atomic<long> process{0};
  static inline std::atomic<bool> exiting{false};
  static inline std::mutex mutex;
};

}  // namespace tlaunch::inline v1::detail

// ---- detail/device/device_scope.hpp ----

namespace tlaunch::inline v1::detail {

/// Where code is loaded: a HIP or NPU device, or a CUDA context.
struct place {
  std::uint64_t id = 0;
  int device = 0;
  void* context = nullptr;
};

inline error no_such_device(std::int64_t device, int count) {
  return fail(errc::bad_argument, {"device: expected an index below ", count, ", got ", device});
}

/// Where a call should run.
struct destination {
  integer device{};        ///< Unset: wherever the thread is.
  int tensor_device = -1;  ///< These two choose a context for a CUDA thread that has none yet.
  void* stream = nullptr;
};

/// Makes a place current, and puts the thread back as it was.
template <class Driver>
class device_scope {
 public:
  device_scope() = default;
  device_scope(const device_scope&) = delete;
  device_scope& operator=(const device_scope&) = delete;
  ~device_scope() {
    if (way_back_ >= 0) {
      driver_->leave(way_back_);
    }
  }

  /// Opens the driver, if this is its first use.
  status enter(const destination& wanted) {
    const auto driver = opened<Driver>::get();
    if (!driver) {
      return driver.error();
    }
    driver_ = *driver;
    // With no device at all, the driver's own error says more.
    if (const auto device = wanted.device.value_or(0);
        device < 0 || (device >= driver_->device_count && (driver_->device_count != 0 || device != 0))) {
      return no_such_device(device, driver_->device_count);
    }
    return driver_->enter(wanted, where_, way_back_);
  }

  /// Returns to where something was made. Fails if that context is gone, and its contents with it.
  status reenter(const Driver& driver, const place& where) {
    driver_ = &driver;
    where_ = where;
    return driver.reenter(where, way_back_);
  }

  [[nodiscard]] const Driver& driver() const { return *driver_; }
  [[nodiscard]] const place& where() const { return where_; }

 private:
  const Driver* driver_ = nullptr;
  place where_;
  int way_back_ = -1;
};

/// Runs `release` from a destructor: in its place, outside any capture's rules, and only if that is possible.
template <class Driver, class Release>
void release_in(const Driver& driver, const place& where, Release release) {
  if (!opened<Driver>::is_usable()) {
    return;
  }
  [[maybe_unused]] const typename Driver::capture_guard relaxed(driver);
  device_scope<Driver> scope;
  if (scope.reenter(driver, where).ok() && release() != 0) {
    driver.clear_last_error();
  }
}

/// A handle that the driver's `Release` frees, in the place where it was made.
template <class Driver, auto Release>
struct releaser {
  const Driver* driver = nullptr;
  place where;

  void operator()(void* handle) const {
    release_in(*driver, where, [&] { return (driver->*Release)(handle); });
  }
};

}  // namespace tlaunch::inline v1::detail

// ---- detail/support/copy_checks.hpp ----

namespace tlaunch::inline v1::detail {

/// Counts are in elements.
inline status check_copy(const void* target, std::size_t count, const void* source, std::size_t given,
                         std::size_t element_bytes) {
  if (given != count) {
    return fail(errc::bad_argument,
                {"buffer copy: expected ", count, " elements in the source, got ", given});
  }
  const auto to = reinterpret_cast<std::uintptr_t>(target);
  const auto from = reinterpret_cast<std::uintptr_t>(source);
  if ((to < from ? from - to : to - from) < count * element_bytes) {
    return fail(errc::bad_argument,
                {"buffer copy: expected a source apart from the target, got one that overlaps it"});
  }
  return {};
}

}  // namespace tlaunch::inline v1::detail

// ---- gpu_slice.hpp ----

namespace tlaunch::inline v1 {

template <class Backend, class T>
class gpu_buffer;

namespace detail {
template <class Backend>
struct transfers;
}  // namespace detail

/// Some of a buffer's elements, which it does not own. Like the buffer it passes for a `T*`, and knows its
/// extent. `T` is const in a slice of a const buffer.
template <class Backend, class T>
class gpu_slice {
  using driver = typename Backend::driver_;
  using stream_handle = typename Backend::stream_handle;
  using element = std::remove_const_t<T>;

 public:
  template <class Other>
    requires std::is_same_v<const Other, T>
  gpu_slice(const gpu_slice<Backend, Other>& other)
      : gpu_slice(other.data_, other.size_, other.driver_, other.where_) {}

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// `count` elements from `offset`, or all the rest.
  [[nodiscard]] TLAUNCH_THROWS gpu_slice slice(integer offset, integer count = {}) const {
    return try_slice(offset, count).value();
  }

  result<gpu_slice> try_slice(integer offset, integer count = {}) const {
    const auto first = static_cast<std::size_t>(offset.value_or(0));  // a negative one becomes too large
    if (first > size_) {
      return detail::fail(errc::bad_argument,
                          {"slice: expected an offset from 0 to ", size_, ", got ", offset.value_or(0)});
    }
    const std::size_t rest = size_ - first;
    const std::size_t taken = count.has_value() ? static_cast<std::size_t>(count.value_or(0)) : rest;
    if (taken > rest) {
      return detail::fail(errc::bad_argument, {"slice: expected a count from 0 to ", rest, " at offset ",
                                               first, ", got ", count.value_or(0)});
    }
    return gpu_slice(data_ + first, taken, driver_, where_);
  }

  /// Sets every element after the stream's earlier work, and does not wait.
  TLAUNCH_THROWS void fill(const element& value, stream_handle stream = {}) const {
    try_fill(value, stream).value();
  }

  status try_fill(const element& value, stream_handle stream = {}) const {
    return fill_with(std::as_bytes(std::span(&value, 1)), stream);
  }

  /// Copies run after the stream's earlier work, and are complete on return. The sizes must be equal.
  TLAUNCH_THROWS void copy_from(std::span<const element> host, stream_handle stream = {}) const {
    try_copy_from(host, stream).value();
  }
  TLAUNCH_THROWS void copy_to(std::span<element> host, stream_handle stream = {}) const {
    try_copy_to(host, stream).value();
  }

  status try_copy_from(std::span<const element> host, stream_handle stream = {}) const {
    return copy(&driver::copy_to_device, writable(), host.data(), host.size(), stream, true);
  }
  status try_copy_to(std::span<element> host, stream_handle stream = {}) const {
    return copy(&driver::copy_to_host, host.data(), data_, host.size(), stream, true);
  }

  /// These do not wait, so the host memory must be left alone until the stream has been waited for.
  TLAUNCH_THROWS void copy_from_async(std::span<const element> host, stream_handle stream = {}) const {
    try_copy_from_async(host, stream).value();
  }
  TLAUNCH_THROWS void copy_to_async(std::span<element> host, stream_handle stream = {}) const {
    try_copy_to_async(host, stream).value();
  }

  status try_copy_from_async(std::span<const element> host, stream_handle stream = {}) const {
    return copy(&driver::copy_to_device, writable(), host.data(), host.size(), stream, false);
  }
  status try_copy_to_async(std::span<element> host, stream_handle stream = {}) const {
    return copy(&driver::copy_to_host, host.data(), data_, host.size(), stream, false);
  }

  // A temporary would be gone before it is read.
  void copy_from_async(std::vector<element>&& host, stream_handle stream = {}) const = delete;
  void try_copy_from_async(std::vector<element>&& host, stream_handle stream = {}) const = delete;

  /// From other memory of the same device, which must not overlap this.
  TLAUNCH_THROWS void copy_from_async(const gpu_slice<Backend, const element>& source,
                                      stream_handle stream = {}) const {
    try_copy_from_async(source, stream).value();
  }

  status try_copy_from_async(const gpu_slice<Backend, const element>& source,
                             stream_handle stream = {}) const {
    if (status checked = check_source(source); !checked) {
      return checked;
    }
    return run("the copy",
               [&] { return driver_->copy_on_device(writable(), source.data_, bytes(), stream); });
  }

  [[nodiscard]] TLAUNCH_THROWS std::vector<element> to_vector(stream_handle stream = {}) const {
    std::vector<element> host(size_);
    copy_to(host, stream);
    return host;
  }

 private:
  template <class, class>
  friend class gpu_slice;
  friend gpu_buffer<Backend, element>;
  friend detail::transfers<Backend>;

  gpu_slice(T* first, std::size_t count, const driver* api, const detail::place& where)
      : data_(first), size_(count), driver_(api), where_(where) {}

  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }

  [[nodiscard]] std::byte* writable() const {
    static_assert(!std::is_const_v<T>, "tlaunch: a slice of a const buffer cannot be written");
    return reinterpret_cast<std::byte*>(const_cast<element*>(data_));
  }

  /// Makes the driver's calls where the memory is.
  template <class Calls>
  status run(const char* action, Calls calls) const {
    if (size_ == 0) {
      return {};
    }
    detail::device_scope<driver> scope;
    if (status entered = scope.reenter(*driver_, where_); !entered) {
      return entered;
    }
    return driver_->check(calls(), action);
  }

  status check_source(const gpu_slice<Backend, const element>& source) const {
    if (source.size_ == size_ && source.where_.device != where_.device) {
      return detail::fail(errc::bad_argument, {"buffer copy: expected a source on device ", where_.device,
                                               ", got one on device ", source.where_.device});
    }
    return detail::check_copy(data_, size_, source.data_, source.size_, sizeof(T));
  }

  status fill_with(std::span<const std::byte> pattern, void* stream) const {
    return run("the fill", [&] { return enqueue_fill(pattern, stream); });
  }

  status copy(int (driver::*direction)(void*, const void*, std::size_t, void*) const, void* to,
              const void* from, std::size_t host_size, void* stream, bool waits) const {
    if (host_size != size_) {
      return detail::fail(errc::bad_argument,
                          {"buffer copy: expected ", size_, " elements on the host, got ", host_size});
    }
    return run("the copy", [&] {
      const int copied = (driver_->*direction)(to, from, bytes(), stream);
      return copied == 0 && waits ? driver_->stream_synchronize(stream) : copied;
    });
  }

  /// Every runtime can set bytes and copy on the device, and neither needs host memory to stay alive. So the
  /// first element is set in runs of equal bytes, and then what is filled is doubled.
  int enqueue_fill(std::span<const std::byte> pattern, void* stream) const {
    std::byte* const out = writable();
    int outcome = 0;
    std::size_t done = 0;
    while (outcome == 0 && done < pattern.size()) {
      std::size_t end = done + 1;
      while (end < pattern.size() && pattern[end] == pattern[done]) {
        ++end;
      }
      end = end - done == pattern.size() ? bytes() : end;
      outcome = driver_->set_bytes(out + done, static_cast<unsigned char>(pattern[done]), end - done, stream);
      done = end;
    }
    for (; outcome == 0 && done < bytes(); done *= 2) {
      outcome =
          driver_->copy_on_device(out + done, out, done < bytes() - done ? done : bytes() - done, stream);
    }
    return outcome;
  }

  T* data_;
  std::size_t size_;
  const driver* driver_;
  detail::place where_;
};

}  // namespace tlaunch::inline v1

// ---- sequence/step.hpp ----

namespace tlaunch::inline v1::detail {

/// The lengths of a frame's three arrays.
struct frame_shape {
  std::size_t words;
  std::size_t parameters;
  std::size_t tensor_maps;
};

template <class Backend, class Signature>
inline constexpr frame_shape shape_of{Signature::counts.word_count + Backend::entry_::hidden_words,
                                      Signature::counts.most_parameters + Backend::entry_::hidden_words,
                                      Signature::counts.descriptor_count};

/// Whatever is not a launch is a task: a function of the host's, and the words that it is given.
enum class item_kind : std::uint8_t { launch, call, fill, copy };

/// The items added since the last submit. Each is written over the last step's item in that place, which is
/// usually of the same kernel: then no reference count moves, and the overwriting shows what has changed.
template <class Backend, class Admission>
class step {
 public:
  using entry = typename Backend::entry_;
  using stream_handle = typename Backend::stream_handle;
  using task_function = status (*)(const void* owner, std::span<const word> words, stream_handle stream);

  struct item {
    std::shared_ptr<const entry> kernel{};  ///< Null for a task.
    config<Backend> launch{.grid = {0}};
    Admission admission{};  ///< What the backend learnt when it checked the launch.
    std::size_t first_word = 0;
    std::uint32_t word_count = 0;
    item_kind kind = item_kind::launch;
  };

  /// How far a step had got.
  struct progress {
    std::size_t size;
    std::size_t used_words;
    bool names_a_stream;
  };

  [[nodiscard]] std::span<item> items() { return {items_.data(), size_}; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] word* words_of(const item& added) { return words_.data() + added.first_word; }

  /// Whether the last step had this kernel where the next launch will go.
  [[nodiscard]] bool expects(const entry& kernel) const {
    return size_ < items_.size() && items_[size_].kernel.get() == &kernel;
  }

  TLAUNCH_INLINE void push(const std::shared_ptr<const entry>& kernel, const config<Backend>& launch,
                           const word* words, const frame_shape& shape, Admission admission) {
    if (!is_repeat_ || size_ >= last_size_ || !expects(*kernel) || items_[size_].admission != admission ||
        items_[size_].launch.grid.empty() != launch.grid.empty()) [[unlikely]] {
      depart(kernel, shape, admission, item_kind::launch);
    }
    overwrite(launch, words, shape.words);
  }

  /// The step keeps `owner`, which may be null. A task whose grid is empty has nothing to do.
  template <class Owner>
  void push_task(item_kind kind, const std::shared_ptr<const Owner>& owner, task_function run,
                 const config<Backend>& launch, std::span<const word> words, Admission admission) {
    if (!is_repeat_ || size_ >= last_size_ || items_[size_].kind != kind ||
        items_[size_].word_count != words.size() || items_[size_].admission != admission ||
        items_[size_].launch.grid.empty() != launch.grid.empty()) {
      depart(nullptr, {words.size(), 0, 0}, admission, kind);
    }
    task& next = tasks_[size_];
    if (next.owner.get() != owner.get()) {
      next.owner = owner;
    }
    next.run = run;
    overwrite(launch, words.data(), words.size());
  }

  [[nodiscard]] progress checkpoint() const noexcept { return {size_, used_words_, names_a_stream_}; }

  /// Drops what was added since `before`. It has overwritten the last step's, so this step is no repeat.
  void take_back(const progress& before) noexcept {
    if (before.size != size_) {
      is_repeat_ = false;
      last_size_ = 0;
      size_ = before.size;
      used_words_ = before.used_words;
      changed_count_ = 0;
      names_a_stream_ = before.names_a_stream;
    }
  }

  /// Whether this step has the kernels of the one submitted before it, with the same ones empty.
  [[nodiscard]] bool repeats() const { return is_repeat_ && size_ == last_size_; }

  /// If it `repeats`: the launches whose grid or arguments differ.
  [[nodiscard]] std::span<const std::size_t> changed() const { return {changed_.data(), changed_count_}; }

  [[nodiscard]] bool names_a_stream() const { return names_a_stream_; }

  void start_over(bool was_submitted) {
    last_size_ = was_submitted ? size_ : size_ == 0 ? last_size_ : 0;
    size_ = used_words_ = changed_count_ = 0;
    is_repeat_ = true;
    names_a_stream_ = false;
  }

  /// Its working space is shared, so only one is valid at a time.
  [[nodiscard]] frame_view frame_of(const item& added) {
    return {words_of(added), parameters_.data(), tensor_maps_.data()};
  }

  TLAUNCH_THROWS status launch(const item& added, const stream_handle& stream) {
    if (added.kind != item_kind::launch) {
      const task& work = tasks_[static_cast<std::size_t>(&added - items_.data())];
      return work.run(work.owner.get(), {words_of(added), added.word_count}, stream);
    }
    config<Backend> on_stream = added.launch;
    on_stream.stream = stream;
    return added.kernel->launch(on_stream, frame_of(added));
  }

 protected:
  [[nodiscard]] word& word_at(std::size_t index) { return words_[index]; }

 private:
  struct task {
    std::shared_ptr<const void> owner{};
    task_function run = nullptr;
  };

  TLAUNCH_INLINE void overwrite(const config<Backend>& launch, const word* words, std::size_t count) {
    item& added = items_[size_];
    word* const kept = words_.data() + used_words_;
    word differences = added.launch.grid == launch.grid ? 0 : 1;
    if constexpr (recorded_rank<Backend::device> != 0) {
      std::memcpy(kept, words, count * sizeof(word));  // a shape leaves words unset, so none is compared
      differences = 1;
    } else {
      for (std::size_t index = 0; index < count; ++index) {
        differences |= std::exchange(kept[index], words[index]) ^ words[index];
      }
    }
    added.launch = copy_config(launch);
    names_a_stream_ = names_a_stream_ || launch.stream != stream_handle{};
    changed_[changed_count_] = size_++;
    changed_count_ += differences != 0 ? 1 : 0;
    used_words_ += count;
  }

  /// The step has left the last one's track: everything about the next place is set anew.
  [[gnu::noinline]] void depart(const std::shared_ptr<const entry>& kernel, frame_shape shape,
                                Admission admission, item_kind kind) {
    const auto grow = [](auto& storage, std::size_t size) {
      if (storage.size() < size) {
        storage.resize(size);  // the vector itself grows geometrically
      }
    };
    grow(words_, used_words_ + shape.words + 1);
    grow(parameters_, shape.parameters + 1);
    grow(tensor_maps_, shape.tensor_maps);
    grow(changed_, size_ + 1);
    grow(items_, size_ + 1);
    is_repeat_ = false;
    item& next = items_[size_];
    if (kind != item_kind::launch) {
      grow(tasks_, size_ + 1);
    } else if (next.kind != item_kind::launch) {
      tasks_[size_].owner.reset();
    }
    next.kind = kind;
    next.kernel = kernel;
    next.admission = admission;
    next.first_word = used_words_;
    next.word_count = static_cast<std::uint32_t>(shape.words);
  }

  std::vector<item> items_;
  std::size_t size_ = 0;
  std::vector<word> words_;
  std::size_t used_words_ = 0;
  std::vector<std::size_t> changed_;
  std::size_t changed_count_ = 0;
  std::size_t last_size_ = 0;
  bool is_repeat_ = true;
  bool names_a_stream_ = false;
  std::vector<void*> parameters_;
  std::vector<tensor_map_bytes> tensor_maps_;
  std::vector<task> tasks_;  ///< By item, as far as the last task.
};

}  // namespace tlaunch::inline v1::detail

// ---- sequence/transfers.hpp ----

// A step's fills and copies.
namespace tlaunch::inline v1::detail {

template <class Memory>
using element_of = std::remove_cvref_t<decltype(*std::declval<Memory&>().data())>;

using no_owner = std::shared_ptr<const void>;

/// The words of a fill or a copy. A fill's value follows them.
namespace transfer_word {
inline constexpr std::size_t target = 0;
inline constexpr std::size_t bytes = 1;
inline constexpr std::size_t source = 2;         ///< Of a copy.
inline constexpr std::size_t element_bytes = 2;  ///< Of a fill.
inline constexpr std::size_t place = 3;          ///< Four words, for memory that is on a device.
inline constexpr std::size_t count = 7;
}  // namespace transfer_word

template <class T>
auto fill_words(T* target, std::size_t count, const std::remove_const_t<T>& value) {
  static_assert(!std::is_const_v<T>, "tlaunch: const memory cannot be filled");
  static_assert(std::is_trivially_copyable_v<T>, "tlaunch: a sequence fills with a trivially copyable type");
  std::array<word, transfer_word::count + (sizeof(T) + sizeof(word) - 1) / sizeof(word)> words{
      reinterpret_cast<word>(target), count * sizeof(T), sizeof(T)};
  std::memcpy(&words[transfer_word::count], &value, sizeof(T));
  return words;
}

inline std::span<const std::byte> fill_value(std::span<const word> words) {
  return std::as_bytes(words.subspan(transfer_word::count)).first(words[transfer_word::element_bytes]);
}

template <class T, class Source>
std::array<word, transfer_word::count> copy_words(T* target, std::size_t count, Source* source) {
  static_assert(!std::is_const_v<T>, "tlaunch: const memory cannot be the target of a copy");
  static_assert(std::is_same_v<const T, const Source>, "tlaunch: both ends of a copy need one element type");
  static_assert(std::is_trivially_copyable_v<T>, "tlaunch: a sequence copies a trivially copyable type");
  return {reinterpret_cast<word>(target), count * sizeof(T), reinterpret_cast<word>(source)};
}

/// The CPU's, of any contiguous range. detail/device/transfers.hpp has those of the other backends.
template <class Backend>
struct transfers {
  using stream_handle = typename Backend::stream_handle;

  template <class Step, class Target>
  static status fill(Step& pending, Target&& target, const element_of<Target>& value) {
    const std::span to(std::forward<Target>(target));
    pending.push_task(item_kind::fill, no_owner{}, run_fill, {.grid = {1}},
                      fill_words(to.data(), to.size(), value), {});
    return {};
  }

  template <class Step, class Target, class Source>
  static status copy(Step& pending, Target&& target, Source&& source) {
    const std::span to(std::forward<Target>(target));
    const std::span from(std::forward<Source>(source));
    status checked = check_copy(to.data(), to.size(), from.data(), from.size(), sizeof(*to.data()));
    if (checked) {
      pending.push_task(item_kind::copy, no_owner{}, run_copy, {.grid = {1}},
                        copy_words(to.data(), to.size(), from.data()), {});
    }
    return checked;
  }

 private:
  static status run_fill(const void* /*owner*/, std::span<const word> words, stream_handle /*stream*/) {
    auto* const target = reinterpret_cast<std::byte*>(words[transfer_word::target]);
    const std::size_t bytes = words[transfer_word::bytes];
    const std::span<const std::byte> value = fill_value(words);
    if (bytes != 0) {
      std::memcpy(target, value.data(), value.size());
    }
    for (std::size_t done = value.size(); done < bytes; done *= 2) {
      std::memcpy(target + done, target, done < bytes - done ? done : bytes - done);
    }
    return {};
  }

  static status run_copy(const void* /*owner*/, std::span<const word> words, stream_handle /*stream*/) {
    if (words[transfer_word::bytes] != 0) {
      std::memcpy(reinterpret_cast<void*>(words[transfer_word::target]),
                  reinterpret_cast<const void*>(words[transfer_word::source]), words[transfer_word::bytes]);
    }
    return {};
  }
};

}  // namespace tlaunch::inline v1::detail

// ---- detail/device/transfers.hpp ----

namespace tlaunch::inline v1::detail {

/// A step's fills and copies of buffers and slices. Where one is not a node of a graph, the slice does it.
template <class Backend>
  requires requires { typename Backend::driver_; }
struct transfers<Backend> {
  using driver = typename Backend::driver_;
  using stream_handle = typename Backend::stream_handle;

  template <class Step, class Target>
  static status fill(Step& pending, Target&& target, const element_of<Target>& value) {
    const auto to = slice_of(std::forward<Target>(target));
    if (!to) {
      return to.error();
    }
    auto words = fill_words(to->data(), to->size(), value);
    // Any fill may be patched over another's node, so all of those have one word of value.
    return narrow_fill(words)
               ? push(pending, item_kind::fill, run_fill, {words.data(), transfer_word::count + 1}, *to)
               : push(pending, item_kind::call, run_fill, words, *to);
  }

  template <class Step, class Target, class Source>
  static status copy(Step& pending, Target&& target, Source&& source) {
    const auto to = slice_of(std::forward<Target>(target));
    const auto from = slice_of(std::forward<Source>(source));
    if (!to || !from) {
      return !to ? to.error() : from.error();
    }
    auto words = copy_words(to->data(), to->size(), from->data());
    status checked = to->check_source(*from);
    return checked ? push(pending, item_kind::copy, run_copy, words, *to) : std::move(checked);
  }

 private:
  template <class Memory>
  static auto slice_of(Memory&& memory) {
    using plain = std::remove_cvref_t<Memory>;
    static_assert(std::is_same_v<plain, gpu_buffer<Backend, element_of<Memory>>> ||
                      std::is_convertible_v<plain, gpu_slice<Backend, const element_of<Memory>>>,
                  "tlaunch: a sequence fills and copies the buffers and slices of its own backend");
    return std::forward<Memory>(memory).try_slice(0);
  }

  /// Whether a node can do it. Its elements are aligned, and of at most four bytes.
  static bool narrow_fill(std::span<word> words) {
    const std::span<const std::byte> value = fill_value(words);
    if (value.size() <= 4 && value.size() != 3 && words[transfer_word::target] % value.size() == 0) {
      return true;
    }
    for (const std::byte part : value) {
      if (part != value.front()) {
        return false;
      }
    }
    words[transfer_word::element_bytes] = 1;
    return true;
  }

  template <class Step, class Slice>
  static status push(Step& pending, item_kind kind, typename Step::task_function run, std::span<word> words,
                     const Slice& target) {
    word* const where = &words[transfer_word::place];
    where[0] = reinterpret_cast<word>(target.driver_);
    where[1] = target.where_.id;
    where[2] = static_cast<word>(target.where_.device);
    where[3] = reinterpret_cast<word>(target.where_.context);
    const config<Backend> launch{.grid = {kind == item_kind::call || target.size() != 0 ? 1 : 0}};
    if constexpr (requires { typename Backend::runner_; }) {
      const auto site = pending.locate(*target.driver_, target.where_);
      if (!site) {
        return site.error();
      }
      pending.push_task(kind, no_owner{}, run, launch, words, *site);
    } else {
      pending.push_task(kind, no_owner{}, run, launch, words, {});
    }
    return {};
  }

  static gpu_slice<Backend, std::byte> bytes_at(std::size_t index, std::span<const word> words) {
    const word* const where = &words[transfer_word::place];
    return {reinterpret_cast<std::byte*>(words[index]),
            words[transfer_word::bytes],
            reinterpret_cast<const driver*>(where[0]),
            {where[1], static_cast<int>(where[2]), reinterpret_cast<void*>(where[3])}};
  }

  static status run_fill(const void* /*owner*/, std::span<const word> words, stream_handle stream) {
    return bytes_at(transfer_word::target, words).fill_with(fill_value(words), stream);
  }

  static status run_copy(const void* /*owner*/, std::span<const word> words, stream_handle stream) {
    return bytes_at(transfer_word::target, words)
        .try_copy_from_async(bytes_at(transfer_word::source, words), stream);
  }
};

}  // namespace tlaunch::inline v1::detail

// ---- gpu_types.hpp ----

// What HIP and CUDA take and report alike.
namespace tlaunch::inline v1 {

/// Scratch memory for each block, as in Triton's metadata.
struct scratch_size {
  integer bytes = 0;
  integer alignment = 1;
};

/// One entry of Triton's `tensordesc_meta`, under its names and with its numbers.
struct tensor_map {
  integer swizzle{};
  integer elem_size{};
  integer elem_type{};
  std::vector<std::int64_t> block_size{};
  bool fp4_padded = false;
};

// Unless this is worked out first, g++ 12 crashes on options written in a default member initialiser.
static_assert(std::is_nothrow_default_constructible_v<std::vector<tensor_map>>);

/// What a kernel's binary does not say about itself. `triton.hpp` fills this from Triton's metadata.
template <class Abi>
struct gpu_options {
  integer num_warps{};     ///< For a Triton kernel. The warp size comes from the binary.
  grid block{0};           ///< For a hipcc or nvcc kernel instead. It then has no hidden parameters.
  integer shared_bytes{};  ///< Dynamic shared memory. Required with `num_warps`.
  bool cooperative = false;
  Abi abi{};
  scratch_size global_scratch{};
  scratch_size profile_scratch{};

  /// With `num_warps`, each program of the grid is one cluster of this many blocks. With `block`, the grid
  /// counts blocks, and must divide by this.
  grid cluster{1};

  bool check_pointers = false;            ///< Ask the driver about each pointer, at every launch.
  bool allow_unchecked = false;           ///< Accept a binary whose parameter table nothing can read.
  bool pdl = false;                       ///< CUDA: programmatic dependent launch.
  std::vector<tensor_map> tensor_maps{};  ///< CUDA: one for each descriptor, if they are lowered to TMA.
};

struct kernel_resources {
  int registers = 0;
  int spilled_registers = 0;  ///< HIP: the binary's count, or -1 if unknown. CUDA: `local_bytes / 4`.
  int local_bytes = 0;        ///< For each thread.
  int static_shared_bytes = 0;
  int warp_size = 0;
  int threads_per_block = 0;
  int blocks_per_multiprocessor = 0;
  std::int64_t max_cooperative_grid = 0;  ///< The largest x * y * z whose blocks are all resident at once.
};

struct device_properties {
  std::string name;
  std::string arch;           ///< "gfx942", "sm_90".
  std::string arch_features;  ///< HIP: "sramecc+:xnack-".
  int warp_size = 0;
  int multiprocessor_count = 0;
  int max_threads_per_block = 0;
  int max_shared_bytes = 0;  ///< For each block.
  int max_registers = 0;     ///< For each block.
  int clock_khz = 0;
  int memory_clock_khz = 0;
  int memory_bus_bits = 0;
  bool cooperative_launch = false;
  grid max_grid{0};
  grid max_block{0};
  int vector_core_count = 0;  ///< NPU. Its AI cores are `multiprocessor_count`.
};

}  // namespace tlaunch::inline v1

// ---- gpu_runtime.hpp ----

// Just enough of a runtime for a program that has no SDK: devices, a stream and a buffer.
namespace tlaunch::inline v1 {
namespace detail {

template <class Backend>
struct driver_of {
  static_assert(Backend::device != device_type::cpu,
                "tlaunch: the CPU has no streams or buffers; use an executor and host memory");
  using type = typename Backend::driver_;
};

/// Keeps a literal 0, which is also a null pointer, from reaching the constructors that adopt a handle.
struct adopting {};

TLAUNCH_COLD inline status moved_from_stream() {
  return fail(errc::bad_argument, {"expected a stream, got one that was moved from"});
}

}  // namespace detail

/// Zero if the driver is installed but finds no device.
template <class Backend>
result<int> try_device_count() {
  const auto driver = detail::opened<typename Backend::driver_>::get();
  if (!driver) {
    return Backend::driver_::means_no_device(driver.error().driver_code()) ? result<int>(0) : driver.error();
  }
  return (*driver)->device_count;
}

template <class Backend>
TLAUNCH_THROWS int device_count() {
  return try_device_count<Backend>().value();
}

template <class Backend>
result<device_properties> try_properties(integer device = {}) {
  detail::device_scope<typename Backend::driver_> scope;
  device_properties out;
  if (const status entered = scope.enter({device}); !entered) {
    return entered.error();
  }
  if (const status described = scope.driver().describe(scope.where().device, out); !described) {
    return described.error();
  }
  if constexpr (requires { scope.driver().read_clocks(0, out); }) {
    if (const status read = scope.driver().read_clocks(scope.where().device, out); !read) {
      return read.error();
    }
  }
  return out;
}

template <class Backend>
TLAUNCH_THROWS device_properties properties(integer device = {}) {
  return try_properties<Backend>(device).value();
}

/// Waits for a stream, and reports any fault in its kernels. The null stream is the current device's.
template <class Backend>
status try_synchronize(typename Backend::stream_handle stream = {}) {
  detail::device_scope<typename Backend::driver_> scope;
  status entered = scope.enter({.stream = stream});
  return entered ? scope.driver().check(scope.driver().stream_synchronize(stream), "waiting for the stream")
                 : std::move(entered);
}

template <class Backend>
TLAUNCH_THROWS void synchronize(typename Backend::stream_handle stream = {}) {
  try_synchronize<Backend>(stream).value();
}

/// An owned stream: `hip::stream`, `cuda::stream` or `npu::stream`. On a GPU it is ordered with the null
/// stream.
template <class Backend>
class gpu_stream {
  using driver = typename detail::driver_of<Backend>::type;
  using owner = std::unique_ptr<void, detail::releaser<driver, &driver::stream_destroy>>;

 public:
  TLAUNCH_THROWS gpu_stream() : gpu_stream(integer{}) {}
  TLAUNCH_THROWS explicit gpu_stream(integer device) : gpu_stream(try_create(device).value()) {}

  static result<gpu_stream> try_create(integer device = {}) {
    detail::device_scope<driver> scope;
    void* handle = nullptr;
    if (const status entered = scope.enter({device}); !entered) {
      return entered.error();
    }
    const status made = scope.driver().check(scope.driver().stream_create(&handle, 0), "creating a stream");
    if (!made) {
      return made.error();
    }
    return gpu_stream(detail::adopting{}, owner(handle, {&scope.driver(), scope.where()}));
  }

  [[nodiscard]] typename Backend::stream_handle get() const {
    return static_cast<typename Backend::stream_handle>(handle_.get());
  }

  /// A stream that was moved from is refused, since its null handle would stand for the default stream.
  TLAUNCH_THROWS TLAUNCH_INLINE operator typename Backend::stream_handle() const {
    if (handle_ == nullptr) [[unlikely]] {
      detail::moved_from_stream().value();
    }
    return get();
  }

  TLAUNCH_THROWS void synchronize() const { try_synchronize().value(); }
  status try_synchronize() const {
    return handle_ != nullptr ? tlaunch::try_synchronize<Backend>(get()) : detail::moved_from_stream();
  }

 private:
  gpu_stream(detail::adopting /*tag*/, owner handle) : handle_(std::move(handle)) {}

  owner handle_;
};

/// Owned device memory, such as `hip::buffer<T>`. It passes for a `T*`, and knows its extent.
template <class Backend, class T>
class gpu_buffer {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_const_v<T>,
                "tlaunch: a buffer holds a trivially copyable type");

  using driver = typename detail::driver_of<Backend>::type;
  using stream_handle = typename Backend::stream_handle;
  using owner = std::unique_ptr<void, detail::releaser<driver, &driver::free>>;

 public:
  /// `count` uninitialised elements.
  template <detail::any_integer Count>
  TLAUNCH_THROWS explicit gpu_buffer(Count count, integer device = {})
      : gpu_buffer(try_create(count, device).value()) {}

  /// A copy of host memory.
  TLAUNCH_THROWS explicit gpu_buffer(std::span<const T> host, integer device = {})
      : gpu_buffer(host.size(), device) {
    copy_from(host);
  }

  static result<gpu_buffer> try_create(integer count, integer device = {}) {
    if (count.value_or(-1) < 0) {
      return detail::fail(errc::bad_argument,
                          {"buffer: expected 0 or more elements, got ", count.value_or(-1)});
    }
    const auto size = static_cast<std::size_t>(count.value_or(0));
    detail::device_scope<driver> scope;
    if (const status entered = scope.enter({device}); !entered) {
      return entered.error();
    }
    [[maybe_unused]] const typename driver::capture_guard relaxed(scope.driver());
    void* memory = nullptr;
    if (const int allocated =
            size == 0 ? 0 : scope.driver().allocate(&memory, detail::saturating_product(size, sizeof(T)))) {
      return scope.driver().failure(allocated,
                                    detail::text({"allocating ", size, " elements of ", sizeof(T), " bytes"}),
                                    driver::kind_of_allocation_failure(allocated));
    }
    return gpu_buffer(detail::adopting{}, owner(memory, {&scope.driver(), scope.where()}), size);
  }

  [[nodiscard]] T* data() { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(memory_.get()); }
  [[nodiscard]] std::size_t size() const { return memory_ != nullptr ? size_ : 0; }

  /// Copies run after the stream's earlier work, and are complete on return. The sizes must be equal.
  TLAUNCH_THROWS void copy_from(std::span<const T> host, stream_handle stream = {}) {
    try_copy_from(host, stream).value();
  }
  TLAUNCH_THROWS void copy_to(std::span<T> host, stream_handle stream = {}) const {
    try_copy_to(host, stream).value();
  }

  status try_copy_from(std::span<const T> host, stream_handle stream = {}) {
    return whole(data()).try_copy_from(host, stream);
  }
  status try_copy_to(std::span<T> host, stream_handle stream = {}) const {
    return whole(data()).try_copy_to(host, stream);
  }

  /// `count` elements from `offset`, or all the rest. A slice has the copies that do not wait.
  [[nodiscard]] TLAUNCH_THROWS gpu_slice<Backend, T> slice(integer offset = 0, integer count = {}) & {
    return try_slice(offset, count).value();
  }
  [[nodiscard]] TLAUNCH_THROWS gpu_slice<Backend, const T> slice(integer offset = 0,
                                                                 integer count = {}) const& {
    return try_slice(offset, count).value();
  }

  result<gpu_slice<Backend, T>> try_slice(integer offset = 0, integer count = {}) & {
    return part(data(), offset, count);
  }
  result<gpu_slice<Backend, const T>> try_slice(integer offset = 0, integer count = {}) const& {
    return part(data(), offset, count);
  }

  // A slice would outlive a temporary.
  void slice(integer offset = 0, integer count = {}) const&& = delete;
  void try_slice(integer offset = 0, integer count = {}) const&& = delete;

  /// Sets every element after the stream's earlier work, and does not wait.
  TLAUNCH_THROWS void fill(const T& value, stream_handle stream = {}) { try_fill(value, stream).value(); }

  status try_fill(const T& value, stream_handle stream = {}) {
    const auto all = try_slice();
    return all ? all->try_fill(value, stream) : all.error();
  }

  [[nodiscard]] TLAUNCH_THROWS std::vector<T> to_vector(stream_handle stream = {}) const {
    std::vector<T> host(size());
    copy_to(host, stream);
    return host;
  }

 private:
  gpu_buffer(detail::adopting /*tag*/, owner memory, std::size_t size)
      : memory_(std::move(memory)), size_(size) {}

  friend bool was_moved_from(detail::argument_query /*tag*/, const gpu_buffer& self) {
    return self.memory_ == nullptr && self.size_ != 0;
  }

  template <class Element>
  gpu_slice<Backend, Element> whole(Element* first) const {
    return {first, size(), memory_.get_deleter().driver, memory_.get_deleter().where};
  }

  template <class Element>
  result<gpu_slice<Backend, Element>> part(Element* first, integer offset, integer count) const {
    if (was_moved_from(detail::argument_query{}, *this)) {
      return detail::fail(errc::bad_argument, {"expected a buffer, got one that was moved from"});
    }
    return whole(first).try_slice(offset, count);
  }

  owner memory_;
  std::size_t size_;
};

}  // namespace tlaunch::inline v1

// ---- cpu/device.hpp ----

// The host as a backend's only device.
namespace tlaunch::inline v1 {
namespace detail::cpu {

inline status check_device(integer device) {
  if (device.value_or(0) != 0) [[unlikely]] {
    return fail(errc::bad_argument, {"device: expected 0, got ", device.value_or(0)});
  }
  return {};
}

inline std::string processor_name() {
  constexpr std::string_view key = "model name\t: ";
  const auto bytes = read_file("/proc/cpuinfo");
  const std::string_view report = bytes ? byte_view(*bytes).chars() : "";
  const std::size_t found = report.find(key);
  const std::string_view rest = found != std::string_view::npos ? report.substr(found + key.size()) : "CPU";
  return std::string(rest.substr(0, rest.find('\n')));
}

}  // namespace detail::cpu

template <>
inline result<int> try_device_count<cpu::backend>() {
  return 1;
}

template <>
inline result<device_properties> try_properties<cpu::backend>(integer device) {
  if (const status exists = detail::cpu::check_device(device); !exists) {
    return exists.error();
  }
  device_properties out;
  out.name = detail::cpu::processor_name();
  out.arch = detail::cpu::host.name;
  out.warp_size = 1;
  out.multiprocessor_count = detail::platform::available_processors();
  out.max_threads_per_block = 1;
  out.max_shared_bytes = 1 << 20;  // what triton-shared tells Triton
  out.max_grid = detail::cpu::max_grid;
  out.max_block = grid{1};
  return out;
}

/// There is never anything to wait for.
template <>
inline status try_synchronize<cpu::backend>([[maybe_unused]] cpu::executor stream) {
  return {};
}

}  // namespace tlaunch::inline v1

// ---- cpu/direct_call.hpp ----

namespace tlaunch::inline v1::detail::cpu {

/// Calls the only program of a grid of 1. Following a `call_plan` would take longer than everything else in
/// such a launch, so where the signature is known, the compiler assigns the registers.
template <class Signature, tlaunch::cpu::abi Abi>
class direct_call {
  using kind = c_parameter::kind;

  static constexpr std::size_t count = [] {
    std::size_t seen = 0;
    lower(Abi, Signature::value, [&](c_parameter /*each*/) { ++seen; });
    return seen;
  }();
  static constexpr auto parameters = [] {
    std::array<c_parameter, count> list{};
    std::size_t index = 0;
    lower(Abi, Signature::value, [&](c_parameter each) { list[index++] = each; });
    return list;
  }();

  template <std::size_t Index>
  using type_of = std::conditional_t<parameters[Index].is == kind::floating, double, word>;

  template <std::size_t Index>
  TLAUNCH_INLINE static type_of<Index> value_of(const word* words, memref* memrefs) {
    constexpr c_parameter wanted = parameters[Index];
    if constexpr (wanted.is == kind::memref_address) {
      // A memref is two parameters, so no two have the same half of an index.
      memrefs[Index / 2] = {words[wanted.source], words[wanted.source], 0};
      return reinterpret_cast<word>(&memrefs[Index / 2]);
    } else if constexpr (wanted.is == kind::integer || wanted.is == kind::floating) {
      return std::bit_cast<type_of<Index>>(words[wanted.source]);
    } else {
      return wanted.is == kind::count ? 1 : 0;
    }
  }

  template <std::size_t... Index>
  TLAUNCH_CALLS_ANY_FUNCTION TLAUNCH_INLINE static void call(void* function, const word* words,
                                                             std::index_sequence<Index...> /*indices*/) {
    memref memrefs[count / 2];
    reinterpret_cast<void (*)(type_of<Index>...)>(function)(value_of<Index>(words, memrefs)...);
  }

 public:
  TLAUNCH_INLINE static void run(void* function, const word* words) {
    call(function, words, std::make_index_sequence<count>());
  }
};

}  // namespace tlaunch::inline v1::detail::cpu

// ---- cpu/unpack.hpp ----

// From a frame back to C++ values, for a kernel that is a C++ function.
namespace tlaunch::inline v1::detail::cpu {

template <class T>
T take_bits(const word*& next, std::size_t words) {
  std::array<std::byte, sizeof(T)> bytes;
  std::memcpy(bytes.data(), next, bytes.size());
  next += words;
  return std::bit_cast<T>(bytes);
}

template <class T>
concept single_value = std::is_scalar_v<T> || any_floating<T>;

template <class P>
struct unpack {
  static P from(const word*& next) {
    if constexpr (!has_parameter<P>) {
      return take_bits<P>(next, std::is_pointer_v<P> ? pointer_words : 1);
    } else {
      using parameter = typename traits_of<P>::parameter;
      if constexpr (has_same_bits<P> && single_value<parameter>) {
        return take_bits<P>(next, std::is_pointer_v<parameter> ? pointer_words : 1);
      } else if constexpr (tuple_like<parameter>) {
        return std::apply([](auto... fields) { return P{fields...}; }, unpack<parameter>::from(next));
      } else {
        return P{unpack<parameter>::from(next)};
      }
    }
  }
};

template <class P>
struct unpack<const P> : unpack<P> {};

template <class T, std::size_t Multiple>
struct unpack<aligned<T, Multiple>> : unpack<T> {};

template <class T>
struct unpack<under_2gib<T>> : unpack<T> {};

template <auto V>
struct unpack<constant<V>> {
  static constant<V> from(const word*& /*next*/) { return {}; }
};

template <class T>
struct unpack<by_value<T>> {
  static T from(const word*& next) {
    return take_bits<T>(next, (sizeof(T) + sizeof(word) - 1) / sizeof(word));
  }
};

template <class T, std::size_t Rank>
struct unpack<tensor_desc<T, Rank>> {
  static tensor_desc<T, Rank> from(const word*& next) {
    using numbers = std::array<std::int64_t, Rank>;
    return {take_bits<T*>(next, 1), take_bits<numbers>(next, Rank), take_bits<numbers>(next, Rank),
            take_bits<bool>(next, 1) ? padding::nan : padding::zero, take_bits<bool>(next, 1)};
  }
};

template <class... T>
struct unpack<std::tuple<T...>> {
  static auto from([[maybe_unused]] const word*& next) {
    return std::tuple<decltype(unpack<T>::from(next))...>{unpack<T>::from(next)...};  // braces fix the order
  }
};

}  // namespace tlaunch::inline v1::detail::cpu

// ---- cpu/entry.hpp ----

namespace tlaunch::inline v1::detail::cpu {

/// Runs some programs of a kernel. `state` is its plan, or its C++ function.
using runner = void (*)(const void* state, const word* words, const program_range& range);

template <class Function, class... P>
void run_function(const void* state, const word* words, const program_range& range) {
  const Function& function = *static_cast<const Function*>(state);
  const auto values = unpack<std::tuple<P...>>::from(words);
  auto body = [&](program id) { std::apply([&](const auto&... value) { function(id, value...); }, values); };
  for_each_in(range, body);
}

/// The launch core of the CPU: one kernel, whatever its C++ signature. The signature's tables outlive it.
class entry {
  using config = tlaunch::config<tlaunch::cpu::backend>;
  using calling_convention = tlaunch::cpu::calling_convention;
  using created = result<std::shared_ptr<const entry>>;

 public:
  static constexpr std::size_t hidden_words = 0;

  static created create(const tlaunch::cpu::module& code, std::string_view name,
                        const tlaunch::cpu::options& given, const signature& declared) {
    const auto function = code.library_->find(name);
    if (!function) {
      return function.error();
    }
    return compiled(*function, code.library_, code.library_->runtime(), name, given, declared);
  }

  static created borrow(tlaunch::cpu::function_handle function, std::string_view name,
                        const tlaunch::cpu::options& given, const signature& declared) {
    if (function.get() == nullptr) {
      return fail(errc::bad_argument, {"expected a function to borrow, got null"});
    }
    const auto home = library::holding(function.get());
    static const runtime_link linked = runtime_link::to(tlaunch_cpu_linked_heap_v1);
    const bool has_its_own = home != nullptr && home->runtime().locate != nullptr;
    return compiled(function.get(), home, has_its_own ? home->runtime() : linked, name, given, declared);
  }

  template <class... P, class Function>
  static std::shared_ptr<const entry> from_function(std::string_view name, Function function,
                                                    const signature& declared) {
    constexpr bool is_callable =
        std::is_invocable_v<const Function&, program,
                            decltype(unpack<P>::from(std::declval<const word*&>()))...>;
    static_assert(is_callable,
                  "tlaunch: a CPU kernel's function takes a tl::program, then the kernel's parameters");
    if constexpr (is_callable) {
      return std::make_shared<entry>(name, declared, tlaunch::cpu::abi{.tf32_flag = true},
                                     run_function<Function, P...>,
                                     std::make_shared<Function>(std::move(function)));
    } else {
      return nullptr;
    }
  }

  entry(std::string_view name, const signature& declared, const tlaunch::cpu::abi& rules, runner run,
        std::shared_ptr<const void> state, std::shared_ptr<const library> code = nullptr)
      : run_(run),
        state_(std::move(state)),
        name_(name),
        declared_(declared),
        rules_(rules),
        code_(std::move(code)) {
    for (const slot& leaf : declared.slots) {
      has_descriptors_ = has_descriptors_ || leaf.kind == argument_kind::descriptor;
    }
  }

  [[nodiscard]] std::string_view name() const { return name_; }
  static std::size_t scratch_bytes(const grid& /*programs*/) { return 0; }

  [[nodiscard]] status load(integer device) const {
    const status exists = check_device(device);
    return exists ? status() : about("kernel", name_, exists.error());
  }

  /// All that `launch` refuses, without launching.
  status check(const config& launch, const frame_view& frame) const {
    return check_words(launch.grid, launch.stream, launch.device, frame.words);
  }

  /// Only reads the frame's words.
  TLAUNCH_THROWS status launch(const config& launch, const frame_view& frame) const {
    return launch_words(launch.grid.x, launch.grid.y, launch.grid.z, launch.stream, launch.device,
                        frame.words);
  }

  /// `launch`, with a short cut for a compiled kernel on a grid of 1.
  template <class Signature>
    requires(Signature::counts.descriptor_count == 0)
  TLAUNCH_THROWS TLAUNCH_INLINE status launch_typed(const config& launch, const frame_view& frame) const {
    if (launch.grid == grid{1} && executor_access::surely_passes(launch.stream, grid{1}) &&
        launch.device.value_or(0) == 0 && rules_.convention != calling_convention::unset && !any_hooks()) {
      const auto& plan = *static_cast<const call_plan*>(state_.get());
      const arena_loan loan(plan.runtime);
      if (rules_.convention == calling_convention::triton_shared) {
        direct_call<Signature, tlaunch::cpu::triton_shared>::run(plan.function, frame.words);
      } else {
        direct_call<Signature, tlaunch::cpu::triton_cpu>::run(plan.function, frame.words);
      }
      return {};
    }
    // Copies, so that the case above keeps the config and the frame in registers.
    const auto words = copy_of(frame.words, std::make_index_sequence<Signature::counts.word_count>());
    return launch_words(launch.grid.x, launch.grid.y, launch.grid.z, tlaunch::cpu::executor{launch.stream},
                        launch.device, words.data());
  }

 private:
  template <std::size_t... Index>
  TLAUNCH_INLINE static std::array<word, sizeof...(Index) + 1> copy_of(
      [[maybe_unused]] const word* words, std::index_sequence<Index...> /*indices*/) {
    return {words[Index]...};
  }

  static created compiled(void* function, std::shared_ptr<const library> code, const runtime_link& runtime,
                          std::string_view name, const tlaunch::cpu::options& given,
                          const signature& declared) {
    auto plan = plan_call(host, given.abi, declared);
    if (!plan) {
      return plan.error();
    }
    plan->function = function;
    plan->runtime = runtime;
    if (given.abi.convention == calling_convention::triton_cpu) {
      platform::request_amx();  // its compiler uses AMX wherever the processor has it
    }
    choose_prototype(*plan);
    return std::shared_ptr<const entry>(std::make_shared<entry>(name, declared, given.abi, run_compiled,
                                                                std::make_shared<call_plan>(std::move(*plan)),
                                                                std::move(code)));
  }

  TLAUNCH_INLINE void run(const grid& programs, const tlaunch::cpu::executor& where,
                          const word* words) const {
    executor_access::spread(where, programs,
                            [this, words](const program_range& range) { run_(state_.get(), words, range); });
  }

  /// The extents come in registers: reading a grid that was just written, two at a time, stalls the
  /// processor.
  TLAUNCH_THROWS [[gnu::noinline]] status launch_words(std::int64_t x, std::int64_t y, std::int64_t z,
                                                       const tlaunch::cpu::executor& where, integer device,
                                                       const word* words) const {
    const grid programs{x, y, z};
    if (!executor_access::surely_passes(where, programs) || device.value_or(0) != 0 || has_descriptors_ ||
        any_hooks()) [[unlikely]] {
      return launch_checked({x, y, z}, where, device, words);
    }
    run(programs, where, words);
    return {};
  }

  status check_words(const grid& programs, const tlaunch::cpu::executor& where, integer device,
                     const word* words) const {
    if (const status fits = executor_access::check(where, programs); !fits) {
      return about("kernel", name_, fits.error());
    }
    if (status exists = load(device); !exists) {
      return exists;
    }
    const status follows = check_descriptors(convention_of(rules_), declared_, words);
    return follows ? status() : about("kernel", name_, follows.error());
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch_checked(const grid& programs,
                                                         const tlaunch::cpu::executor& where, integer device,
                                                         const word* words) const {
    if (status checked = check_words(programs, where, device, words); !checked) {
      return checked;
    }
    return between_hooks({name_, device_type::cpu, programs, executor_access::handle(where),
                          hook_access::arguments(declared_, words)},
                         [&] {
                           run(programs, where, words);
                           return status();
                         });
  }

  runner run_;
  std::shared_ptr<const void> state_;
  bool has_descriptors_ = false;
  std::string name_;
  signature declared_;
  tlaunch::cpu::abi rules_;  ///< Its convention is unset for a C++ function.
  std::shared_ptr<const library> code_;
};

}  // namespace tlaunch::inline v1::detail::cpu

// ---- cpu/for_each_program.hpp ----

namespace tlaunch::inline v1::cpu {

/// Returns a refusal as a status. What `body` throws is still thrown.
template <class Body>
TLAUNCH_THROWS status try_for_each_program(const grid& programs, Body&& body, const executor& where = {}) {
  using access = detail::cpu::executor_access;
  constexpr bool is_callable = std::is_invocable_v<Body&, program>;
  static_assert(is_callable, "tlaunch: for_each_program's function takes one tl::program");

  const auto run = [&] {
    if constexpr (is_callable) {
      access::spread(where, programs,
                     [&](const detail::cpu::program_range& range) { detail::cpu::for_each_in(range, body); });
    }
    return status();
  };
  if (access::surely_passes(where, programs) && !detail::any_hooks()) [[likely]] {
    return run();
  }
  if (status checked = access::check(where, programs); !checked) {
    return checked;
  }
  return detail::between_hooks({"for_each_program", device_type::cpu, programs, access::handle(where),
                                detail::hook_access::arguments({}, nullptr)},
                               run);
}

/// Calls `body(program)` once for each point of the grid, in no set order, and returns when all have
/// finished.
template <class Body>
TLAUNCH_THROWS void for_each_program(const grid& programs, Body&& body, const executor& where = {}) {
  try_for_each_program(programs, body, where).value();
}

}  // namespace tlaunch::inline v1::cpu

// ---- detail/frame/with_frame.hpp ----

namespace tlaunch::inline v1::detail {

/// Converts the arguments into a frame on the stack, and hands it to `use` unless one of them was refused.
/// `entry` gives the error the kernel's `name()`, and the `argument_names()` if it has them.
template <class Backend, class Entry, class Use, class... Arguments>
TLAUNCH_THROWS TLAUNCH_INLINE status with_frame(const Entry& entry, Use use, const Arguments&... arguments) {
  using declared = signature_of<Arguments...>;
  frame<declared, Backend::entry_::hidden_words> storage;
  frame_writer writer{storage.words.data()};
  (arguments.write(writer), ...);
  if (writer.first_fault.what != problem::none) [[unlikely]] {
    signature named = declared::value;
    if constexpr (requires { entry.argument_names(); }) {
      named.names = entry.argument_names();
    }
    return about("kernel", entry.name(),
                 explain(named, writer.fault_slot, writer.first_fault, Backend::device, writer.device));
  }
  for (std::size_t index = 0; index != Backend::entry_::hidden_words; ++index) {
    writer.put(0);
  }
  return use(frame_view{storage.words.data(), storage.parameters.data(), storage.tensor_maps.data(),
                        writer.device, writer.device_slot});
}

}  // namespace tlaunch::inline v1::detail

// ---- kernel.hpp ----

namespace tlaunch::inline v1 {
namespace detail {

/// A backend's entry is one kernel, checked and planned, with no knowledge of C++ argument types. It is
/// immutable to its callers and shared by every copy of a `kernel`.
///
/// `launch` serves every call. An entry may also offer one short cut, which is inlined into the caller:
///
///   launch_typed<Signature>(config, frame)    for the frame, with its layout known at compile time
///   launch_arguments(config, arguments...)    for the arguments, if the warm path needs no frame
///
/// Either must do what `launch` does, and may be constrained to some signatures.
template <class Entry, class B, class Created = result<std::shared_ptr<const Entry>>>
concept entry_for = requires(const Entry& entry, const typename B::module& code,
                             typename B::function_handle function, const typename B::options& given,
                             const signature& declared, const config<B>& launch, const frame_view& frame) {
  { Entry::hidden_words } -> std::convertible_to<std::size_t>;
  { Entry::create(code, "", given, declared) } -> std::same_as<Created>;
  { Entry::borrow(function, "", given, declared) } -> std::same_as<Created>;
  { entry.name() } -> std::same_as<std::string_view>;
  { entry.load(integer{}) } -> std::same_as<status>;
  { entry.scratch_bytes(grid{1}) } -> std::same_as<std::size_t>;
  { entry.launch(launch, frame) } -> std::same_as<status>;
  // A sequence checks a launch when it is added: through the backend's own runner, or else the entry.
  requires(requires { typename B::runner_; } || requires { entry.check(launch, frame).ok(); });
  requires(B::device == device_type::cpu || requires { entry.resources(integer{}).ok(); });
};

/// All that a backend must have. Modules, streams and buffers on a device go through its `driver_`.
template <class B>
concept backend = requires(const typename B::abi& rules) {
  { B::device } -> std::convertible_to<device_type>;
  { convention_of(rules) } -> std::same_as<convention>;
  typename B::module;
  typename B::options;
  typename B::stream_handle;
  typename B::function_handle;
  requires entry_for<typename B::entry_, B>;
  requires(B::device == device_type::cpu || requires { typename B::driver_::module_code; });
};

/// Not a lambda, so that it is always inlined.
template <class Backend, class Signature>
struct launcher {
  const typename Backend::entry_& entry;
  const config<Backend>& launch;

  TLAUNCH_THROWS TLAUNCH_INLINE status operator()(const frame_view& frame) const {
    if constexpr (requires { entry.template launch_typed<Signature>(launch, frame); }) {
      return entry.template launch_typed<Signature>(launch, frame);
    } else {
      return entry.launch(launch, frame);
    }
  }
};

/// Out of line, and shared by every signature, so that constructing a kernel is one call.
template <class Backend>
TLAUNCH_THROWS [[gnu::noinline]] std::shared_ptr<const typename Backend::entry_> create_entry(
    const typename Backend::module& code, std::string_view name, const typename Backend::options& settings,
    const signature& declared) {
  auto created = Backend::entry_::create(code, name, settings, declared);
  if (!created) {
    status(about("kernel", name, created.error())).value();
  }
  return std::move(*created);
}

struct kernel_access;

}  // namespace detail

/// What a call takes for a parameter declared as `P`: it converts implicitly from whatever `P` accepts.
template <class Backend, class P>
using argument = detail::argument_for<Backend::device, P>;

/// A compiled kernel with the signature `P...`. Copies share it, and `const` calls are thread-safe.
template <class Backend, class... P>
class kernel {
  static_assert(detail::backend<Backend>, "tlaunch: a kernel's first template argument is a backend");

  using entry = typename Backend::entry_;
  using declared = detail::signature_of<argument<Backend, P>...>;

 public:
  using backend = Backend;
  using module = typename Backend::module;
  using options = typename Backend::options;

  /// Checks the signature and options against the binary. Touches no driver.
  TLAUNCH_THROWS kernel(const module& code, std::string_view name, const options& settings)
      : entry_(detail::create_entry<Backend>(code, name, settings, declared::value)) {}

  static result<kernel> try_create(const module& code, std::string_view name, const options& settings) {
    return adopt(name, entry::create(code, name, settings, declared::value));
  }

  /// A C++ function as the kernel, on a backend that runs on the host.
  template <class Function>
    requires(Backend::device == device_type::cpu)
  kernel(std::string_view name, Function function)
      : entry_(entry::template from_function<P...>(name, std::move(function), declared::value)) {}

  /// A function that the caller has loaded and keeps loaded. Nothing checks the signature.
  template <class B = Backend>
  TLAUNCH_THROWS static kernel borrow_unchecked(typename B::function_handle function, std::string_view name,
                                                const options& settings) {
    return try_borrow_unchecked(function, name, settings).value();
  }

  template <class B = Backend>
  static result<kernel> try_borrow_unchecked(typename B::function_handle function, std::string_view name,
                                             const options& settings) {
    return adopt(name, entry::borrow(function, name, settings, declared::value));
  }

  // Moving copies, so that no kernel is ever empty.
  kernel(const kernel&) = default;
  kernel& operator=(const kernel&) = default;
  ~kernel() = default;

  TLAUNCH_THROWS TLAUNCH_INLINE void operator()(const config<Backend>& launch,
                                                argument<Backend, P>... arguments) const {
    try_launch(launch, arguments...).value();
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status try_launch(const config<Backend>& launch,
                                                  argument<Backend, P>... arguments) const {
    const entry& target = *entry_;
    if constexpr (requires { target.launch_arguments(launch, arguments...); }) {
      return target.launch_arguments(launch, arguments...);
    } else {
      return detail::with_frame<Backend>(target, detail::launcher<Backend, declared>{target, launch},
                                         arguments...);
    }
  }

  template <class... Given>
    requires(sizeof...(Given) != sizeof...(P))
  void operator()(const config<Backend>& launch, Given&&... given) const {
    static_cast<void>(try_launch(launch, given...));
  }

  template <class... Given>
    requires(sizeof...(Given) != sizeof...(P))
  status try_launch(const config<Backend>& /*launch*/, Given&&... /*given*/) const {
    static_assert(detail::never<Given...>,
                  "tlaunch: the number of arguments is not the number of parameters");
    return {};
  }

  /// Does now what the first launch on that device would do.
  TLAUNCH_THROWS void load(integer device = {}) const { try_load(device).value(); }
  status try_load(integer device = {}) const { return entry_->load(device); }

  /// Registers, spills and occupancy on a GPU. Loads the kernel.
  [[nodiscard]] TLAUNCH_THROWS auto resources(integer device = {}) const {
    return try_resources(device).value();
  }
  auto try_resources(integer device = {}) const {
    if constexpr (Backend::device == device_type::cpu) {
      static_assert(detail::never<Backend>, "tlaunch: a CPU kernel has no resources to report");
      return result<integer>(device);
    } else {
      return entry_->resources(device);
    }
  }

  /// The size of `config::scratch` that a launch over this grid needs.
  [[nodiscard]] std::size_t scratch_bytes(const grid& programs) const {
    return entry_->scratch_bytes(programs);
  }

  [[nodiscard]] std::string_view name() const noexcept { return entry_->name(); }

 private:
  friend detail::kernel_access;

  explicit kernel(std::shared_ptr<const entry> created) : entry_(std::move(created)) {}

  static result<kernel> adopt(std::string_view name, result<std::shared_ptr<const entry>> created) {
    if (!created) {
      return detail::about("kernel", name, created.error());
    }
    return kernel(std::move(*created));
  }

  std::shared_ptr<const entry> entry_;
};

namespace detail {

struct kernel_access {
  template <class Backend, class... P>
  static const std::shared_ptr<const typename Backend::entry_>& entry_of(const kernel<Backend, P...>& typed) {
    return typed.entry_;
  }
};

}  // namespace detail
}  // namespace tlaunch::inline v1

// ---- pack.hpp ----

namespace tlaunch::inline v1 {
namespace detail {

struct packer;

/// The parameter type that an argument stands for when none is declared.
template <class T>
struct deduce_parameter {
  static constexpr auto deduce() {
    using plain = std::remove_cv_t<T>;
    if constexpr (has_parameter<T>) {
      return std::type_identity<plain>{};
    } else if constexpr (has_convert<T>) {
      using converted = std::remove_reference_t<decltype(traits_of<T>::convert(std::declval<T&>()))>;
      return std::type_identity<typename deduce_parameter<converted>::type>{};
    } else if constexpr (std::is_null_pointer_v<plain> || std::is_same_v<plain, tensor_view>) {
      return std::type_identity<const void*>{};
    } else if constexpr (pointer_source<T> && !is_constant<plain>) {
      return std::type_identity<decltype(pointer_from(std::declval<T&>()))>{};
    } else {
      return std::type_identity<plain>{};
    }
  }
  using type = typename decltype(deduce())::type;
};

template <class T>
using parameter_for = typename deduce_parameter<std::remove_reference_t<T>>::type;

template <class... T>
struct deduce_parameter<std::tuple<T...>> : std::type_identity<std::tuple<parameter_for<T>...>> {};
template <class... T>
struct deduce_parameter<const std::tuple<T...>> : std::type_identity<std::tuple<parameter_for<const T>...>> {
};

inline status pack_frame(const convention& rules, const signature& declared, const word* frame,
                         std::byte* out) {
  for (std::size_t index = 0; index < declared.slots.size(); ++index) {
    if (declared.slots[index].kind == argument_kind::descriptor) {
      if (status fits = descriptor_rule::representable(rules, declared, index).check(declared, frame);
          !fits) {
        return fits;
      }
    }
  }
  lay_out(rules, declared, [&](const placed_parameter& placed) {
    if (placed.role != parameter_role::hidden) {
      std::memcpy(out + placed.offset, frame + placed.source, placed.size);
    }
  });
  return {};
}

}  // namespace detail

/// A kernel's parameters as bytes. Hidden parameters and padding are zero. Copies are independent.
template <auto Abi, class... P>
class packed {
  static constexpr const auto& places = layout_of<Abi, P...>;

 public:
  packed(const packed& other) noexcept : bytes_(other.bytes_) { point_at_bytes(); }
  packed& operator=(
      const packed& other) noexcept {  // NOLINT(bugprone-unhandled-self-assignment, cert-oop54-cpp)
    bytes_ = other.bytes_;
    return *this;
  }
  ~packed() = default;

  [[nodiscard]] std::span<const std::byte> bytes() const noexcept { return {bytes_.data(), places.bytes}; }

  /// The address of each parameter, as `hipModuleLaunchKernel` and `cuLaunchKernel` take them.
  [[nodiscard]] void** pointers() const noexcept { return pointers_.data(); }

 private:
  friend detail::packer;

  packed() noexcept { point_at_bytes(); }

  void point_at_bytes() noexcept {
    void** next = pointers_.data();
    for (const parameter& place : places) {
      *next++ = bytes_.data() + place.offset;
    }
  }

  // Mutable because the drivers take `void**`, although they only read.
  alignas(16) mutable std::array<std::byte, places.bytes> bytes_{};
  mutable std::array<void*, places.size()> pointers_{};
};

namespace detail {

template <auto Abi, class P>
using argument_under = argument_for<convention_of(Abi).device, P>;

struct packer {
  template <auto Abi, class... P, class... Arguments>
  static result<packed<Abi, P...>> pack(const Arguments&... arguments) {
    using declared = signature_of<Arguments...>;
    constexpr convention rules = convention_of(Abi);
    static_assert(!rules.tensor_maps || declared::counts.descriptor_count == 0,
                  "tlaunch: only the driver can encode a tensor map, so pack cannot");
    std::array<word, declared::counts.word_count + 1> frame{};
    frame_writer writer{frame.data()};
    (arguments.write(writer), ...);
    if (writer.first_fault.what != problem::none) {
      return explain(declared::value, writer.fault_slot, writer.first_fault, rules.device, writer.device);
    }
    packed<Abi, P...> out;
    if (const status written = pack_frame(rules, declared::value, frame.data(), out.bytes_.data());
        !written) {
      return written.error();
    }
    return out;
  }
};

}  // namespace detail

/// Converts the arguments to `First, Rest...` as a launch does.
template <auto Abi, class First, class... Rest>
result<packed<Abi, First, Rest...>> try_pack(detail::argument_under<Abi, First> first,
                                             detail::argument_under<Abi, Rest>... rest) {
  return detail::packer::pack<Abi, First, Rest...>(first, rest...);
}

/// Takes the arguments' types as they are. The `int&...` keeps declared types from landing in `Given`.
template <auto Abi, int&..., class... Given>
result<packed<Abi, detail::parameter_for<Given>...>> try_pack(Given&&... given) {
  return detail::packer::pack<Abi, detail::parameter_for<Given>...>(
      detail::argument_under<Abi, detail::parameter_for<Given>>(given)...);
}

template <auto Abi, class First, class... Rest>
TLAUNCH_THROWS packed<Abi, First, Rest...> pack(detail::argument_under<Abi, First> first,
                                                detail::argument_under<Abi, Rest>... rest) {
  return detail::packer::pack<Abi, First, Rest...>(first, rest...).value();
}

template <auto Abi, int&..., class... Given>
TLAUNCH_THROWS packed<Abi, detail::parameter_for<Given>...> pack(Given&&... given) {
  return try_pack<Abi>(given...).value();
}

template <auto Abi, class First, class... Rest, class... Given>
  requires(sizeof...(Given) != 1 + sizeof...(Rest))
packed<Abi, First, Rest...> pack(Given&&... /*given*/) {
  static_assert(detail::never<Given...>, "tlaunch: the number of arguments is not the number of parameters");
  __builtin_unreachable();
}

}  // namespace tlaunch::inline v1

// ---- sequence/counters.hpp ----

namespace tlaunch::inline v1 {

/// What a sequence has done since it was made.
struct sequence_counters {
  std::uint64_t replays = 0;      ///< Steps that ran as one graph.
  std::uint64_t patches = 0;      ///< Launches in those steps whose node had to be updated.
  std::uint64_t rebuilds = 0;     ///< Graphs built.
  std::uint64_t plain_steps = 0;  ///< Steps that were launched one by one.
};

}  // namespace tlaunch::inline v1

// ---- sequence/plain_runner.hpp ----

namespace tlaunch::inline v1::detail {

/// How a backend with no graphs runs a step: one launch after another.
template <class Backend>
struct plain_runner {
  struct admission {
    friend bool operator==(admission, admission) = default;
  };
  using step = detail::step<Backend, admission>;

  static status add(step& pending, const std::shared_ptr<const typename Backend::entry_>& kernel,
                    const config<Backend>& launch, const frame_view& frame, const frame_shape& shape) {
    status checked = kernel->check(launch, frame);
    if (!checked) {
      return checked;
    }
    // It must run where it was checked, wherever the thread is by then.
    config<Backend> pinned = launch;
    if constexpr (requires { kernel->current_device(); }) {
      pinned.device = launch.device.has_value() ? launch.device : kernel->current_device();
    }
    pending.push(kernel, pinned, frame.words, shape, {});
    return {};
  }

  TLAUNCH_THROWS static status run(step& pending, const typename Backend::stream_handle& stream,
                                   sequence_counters& counters) {
    ++counters.plain_steps;
    for (const auto& added : pending.items()) {
      if (status launched = pending.launch(added, stream); !launched) {
        return launched;
      }
    }
    return {};
  }
};

template <class Backend>
struct runner_of {
  using type = plain_runner<Backend>;
};

template <class Backend>
  requires requires { typename Backend::runner_; }
struct runner_of<Backend> {
  using type = typename Backend::runner_;
};

}  // namespace tlaunch::inline v1::detail

// ---- sequence.hpp ----

namespace tlaunch::inline v1 {

// Defined in exported.hpp.
namespace exported {

template <class Backend, class... P>
class kernel;
template <class Generated, class Backend, class... P>
class generated;
template <class Kernel>
struct by_name;

// Defined in function.hpp, as is `operand_for`.
template <class Backend, class... P>
class function;

}  // namespace exported

template <class Backend>
struct function_config;

namespace detail::functions {

template <device_type Where, class P>
struct operand_for;

}  // namespace detail::functions

namespace detail::exports {

template <class Backend, class... P>
struct step_adder;

template <class Named, class Kernel>
concept arguments_of = std::is_same_v<decltype(Named::by_name_), exported::by_name<Kernel>>;

}  // namespace detail::exports

namespace detail {

TLAUNCH_COLD inline status called_during_submit(const char* call) {
  return fail(errc::bad_argument,
              {"sequence: expected ", call, " between two submits, got it during one, as from a hook"});
}

struct sequence_access {
  /// The step that is being added to, or null during a submit.
  template <class Sequence>
  static auto* pending(Sequence& target) noexcept {
    return target.state_.is_submitting ? nullptr : &target.state_.pending;
  }
};

}  // namespace detail

/// Collects the launches of a step, and submits them together. On HIP and CUDA a list of kernels that it has
/// seen before runs as one graph, with only the changed launches patched.
///
/// Nothing runs until `submit`, so submit before any other work on the stream. One thread uses it at a time.
/// Code that `submit` calls, such as a hook or an allocator, cannot change it: whatever adds to the step
/// and `submit` are refused, and `discard` does nothing.
template <class Backend>
class sequence {
  using runner = typename detail::runner_of<Backend>::type;
  using entry = typename Backend::entry_;
  using stream_handle = typename Backend::stream_handle;

 public:
  sequence() = default;
  sequence(sequence&& other) noexcept : state_(std::exchange(other.state_, {})) {}
  sequence& operator=(sequence&& other) noexcept {
    state_ = std::exchange(other.state_, {});
    return *this;
  }
  ~sequence() = default;

  /// Checks as a launch does, and copies the arguments. A refused launch is left out, and the rest stay.
  template <class... P>
  TLAUNCH_THROWS TLAUNCH_INLINE void add(const kernel<Backend, P...>& typed, const config<Backend>& launch,
                                         std::type_identity_t<argument<Backend, P>>... arguments) {
    try_add(typed, launch, arguments...).value();
  }

  template <class... P>
  TLAUNCH_THROWS TLAUNCH_INLINE status try_add(const kernel<Backend, P...>& typed,
                                               const config<Backend>& launch,
                                               std::type_identity_t<argument<Backend, P>>... arguments) {
    if (state_.is_submitting) [[unlikely]] {
      return detail::called_during_submit("add");
    }
    const std::shared_ptr<const entry>& target = detail::kernel_access::entry_of(typed);
    using declared = detail::signature_of<argument<Backend, P>...>;
    return detail::with_frame<Backend>(*target, adder<declared>{state_.pending, target, launch},
                                       arguments...);
  }

  template <class... P, class... Given>
    requires(sizeof...(Given) != sizeof...(P))
  void add(const kernel<Backend, P...>& typed, const config<Backend>& launch, Given&&... given) {
    typed(launch, given...);  // says what is wrong
  }

  /// An exported kernel takes its own config or a `tl::config`. Its variant is chosen here.
  /// The exact type keeps a generated class out of the first pair, which would compile its grid with the
  /// wrong constants. It keeps a function out too: clang would form the arguments before testing a
  /// `requires`.
  template <template <class, class...> class Kernel, class... P,
            class Config = typename Kernel<Backend, P...>::config,
            class = std::enable_if_t<std::is_same_v<Kernel<Backend, P...>, exported::kernel<Backend, P...>>>>
  TLAUNCH_THROWS TLAUNCH_INLINE void add(const Kernel<Backend, P...>& typed, const Config& launch,
                                         std::type_identity_t<argument<Backend, P>>... arguments) {
    try_add(typed, launch, arguments...).value();
  }

  template <template <class, class...> class Kernel, class... P,
            class Config = typename Kernel<Backend, P...>::config,
            class = std::enable_if_t<std::is_same_v<Kernel<Backend, P...>, exported::kernel<Backend, P...>>>>
  TLAUNCH_THROWS TLAUNCH_INLINE status try_add(const Kernel<Backend, P...>& typed, const Config& launch,
                                               std::type_identity_t<argument<Backend, P>>... arguments) {
    if (state_.is_submitting) [[unlikely]] {
      return detail::called_during_submit("add");
    }
    return detail::exports::step_adder<Backend, P...>::add(state_.pending, typed, launch, arguments...);
  }

  template <class Generated, class... P, class Config = typename Generated::config>
  TLAUNCH_THROWS TLAUNCH_INLINE void add(const exported::generated<Generated, Backend, P...>& typed,
                                         const Config& launch,
                                         std::type_identity_t<argument<Backend, P>>... arguments) {
    try_add(typed, launch, arguments...).value();
  }

  template <class Generated, class... P, class Config = typename Generated::config>
  TLAUNCH_THROWS TLAUNCH_INLINE status try_add(const exported::generated<Generated, Backend, P...>& typed,
                                               const Config& launch,
                                               std::type_identity_t<argument<Backend, P>>... arguments) {
    if (state_.is_submitting) [[unlikely]] {
      return detail::called_during_submit("add");
    }
    return detail::exports::step_adder<Backend, P...>::add(state_.pending, typed, launch, arguments...);
  }

  /// With a generated class's arguments by name.
  template <class Generated, class... P, class Config = typename Generated::config,
            class Named = typename Generated::arguments>
    requires detail::exports::arguments_of<Named, exported::generated<Generated, Backend, P...>>
  TLAUNCH_THROWS TLAUNCH_INLINE void add(const exported::generated<Generated, Backend, P...>& typed,
                                         const Config& launch, const Named& named) {
    try_add(typed, launch, named).value();
  }

  template <class Generated, class... P, class Config = typename Generated::config,
            class Named = typename Generated::arguments>
    requires detail::exports::arguments_of<Named, exported::generated<Generated, Backend, P...>>
  TLAUNCH_THROWS TLAUNCH_INLINE status try_add(const exported::generated<Generated, Backend, P...>& typed,
                                               const Config& launch, const Named& named) {
    return named.apply_([&](const auto&... arguments) { return this->try_add(typed, launch, arguments...); });
  }

  /// Every step of an exported function, or none if any is refused. A workspace that is not lent is taken
  /// at `submit`.
  template <class... P>
  TLAUNCH_THROWS void add(
      const exported::function<Backend, P...>& typed, const function_config<Backend>& launch,
      const typename detail::functions::operand_for<Backend::device, P>::type&... arguments) {
    typed.add_to(*this, launch, arguments...).value();
  }

  template <class... P>
  TLAUNCH_THROWS status
  try_add(const exported::function<Backend, P...>& typed, const function_config<Backend>& launch,
          const typename detail::functions::operand_for<Backend::device, P>::type&... arguments) {
    return typed.add_to(*this, launch, arguments...);
  }

  /// Sets every element of a buffer or a slice, in order with the launches. On the CPU, `target` is any
  /// contiguous range. The memory must stay valid as if this were done at `submit`.
  template <class Target>
  TLAUNCH_THROWS void fill(Target&& target, const detail::element_of<Target>& value) {
    try_fill(std::forward<Target>(target), value).value();
  }

  template <class Target>
  status try_fill(Target&& target, const detail::element_of<Target>& value) {
    if (state_.is_submitting) [[unlikely]] {
      return detail::called_during_submit("fill");
    }
    return detail::transfers<Backend>::fill(state_.pending, std::forward<Target>(target), value);
  }

  /// Likewise a copy. Both ends have one size and one device, and do not overlap.
  template <class Target, class Source>
  TLAUNCH_THROWS void copy(Target&& target, Source&& source) {
    try_copy(std::forward<Target>(target), std::forward<Source>(source)).value();
  }

  template <class Target, class Source>
  status try_copy(Target&& target, Source&& source) {
    if (state_.is_submitting) [[unlikely]] {
      return detail::called_during_submit("copy");
    }
    return detail::transfers<Backend>::copy(state_.pending, std::forward<Target>(target),
                                            std::forward<Source>(source));
  }

  /// Launches the step and starts a new one. If a launch fails, those before it have been enqueued and the
  /// rest are dropped.
  TLAUNCH_THROWS void submit(const stream_handle& stream = {}) { try_submit(stream).value(); }

  TLAUNCH_THROWS status try_submit(const stream_handle& stream = {}) {
    if (state_.is_submitting) [[unlikely]] {
      return detail::called_during_submit("submit");
    }
    if (status agrees = state_.pending.names_a_stream() ? check_streams(stream) : status();
        !agrees || size() == 0) {
      return agrees;
    }
    struct start_over {
      state& submitted;
      ~start_over() {
        submitted.pending.start_over(true);
        submitted.is_submitting = false;
      }
    } const afterwards{state_};
    state_.is_submitting = true;
    return state_.backend.run(state_.pending, stream, state_.counters);
  }

  /// Drops the launches added since the last submit.
  void discard() noexcept {
    if (!state_.is_submitting) {
      state_.pending.start_over(false);
    }
  }

  /// The number of launches, operators, fills and copies that are waiting.
  [[nodiscard]] std::size_t size() const noexcept { return state_.pending.size(); }

  [[nodiscard]] sequence_counters counters() const noexcept { return state_.counters; }

 private:
  friend detail::sequence_access;

  template <class Signature>
  struct adder {
    typename runner::step& pending;
    const std::shared_ptr<const entry>& target;
    const config<Backend>& launch;

    TLAUNCH_INLINE status operator()(const detail::frame_view& frame) const {
      return runner::add(pending, target, launch, frame, detail::shape_of<Backend, Signature>);
    }
  };

  /// A config made for a plain launch may name a stream, which must then be this one.
  status check_streams(const stream_handle& stream) {
    std::size_t index = 0;
    for (const auto& added : state_.pending.items()) {
      if (added.launch.stream != stream && added.launch.stream != stream_handle{}) [[unlikely]] {
        return detail::fail(errc::bad_argument,
                            {"launch ", index, " of the step ('",
                             added.kernel != nullptr ? added.kernel->name() : "an operator",
                             "'): expected no .stream, or the one given to submit, got another"});
      }
      ++index;
    }
    return {};
  }

  struct state {
    typename runner::step pending{};
    runner backend{};
    sequence_counters counters{};
    bool is_submitting = false;
  } state_;
};

}  // namespace tlaunch::inline v1

// ---- cpu.hpp ----

namespace tlaunch::inline v1::cpu {

using config = tlaunch::config<backend>;
using stream = executor;
using sequence = tlaunch::sequence<backend>;

template <class... P>
using kernel = tlaunch::kernel<backend, P...>;

}  // namespace tlaunch::inline v1::cpu

#include <thread>
// ---- cpu/shared_job.hpp ----

namespace tlaunch::inline v1::detail::cpu {

/// Carries the first exception of a launch from its thread to the caller.
class first_exception {
 public:
  template <class Work>
  TLAUNCH_THROWS void catch_from(const Work& work) noexcept {
#ifdef __cpp_exceptions
    try {
      work();
    } catch (...) {
      if (!caught_.exchange(true, std::memory_order_relaxed)) {
        exception_ = std::current_exception();
      }
    }
#else
    work();
#endif
  }

  [[nodiscard]] bool caught() const { return caught_.load(std::memory_order_relaxed); }

  /// Once every thread has finished.
  void rethrow() const {
    if (exception_ != nullptr) {
      std::rethrow_exception(exception_);
    }
  }

 private:
  std::atomic<bool> caught_{false};
  std::exception_ptr exception_;
};

/// A job from which each thread takes a share of what is left. The shares shrink, so that a large grid costs
/// few atomic operations, and uneven programs still finish together.
class shared_job {
 public:
  shared_job(const job& work, int threads)
      : work_(work), shares_(shares_per_thread * static_cast<std::uint64_t>(threads)) {
    started_.store(true, std::memory_order_release);
  }

  /// For each thread. Any number of calls from one up finishes the job.
  TLAUNCH_THROWS void take_part() noexcept {
    static_cast<void>(started_.load(std::memory_order_acquire));
    failure_.catch_from([&] {
      std::uint64_t begin = next_.load(std::memory_order_relaxed);
      while (begin != work_.count && !failure_.caught()) {
        const std::uint64_t end = begin + share_of(work_.count - begin);
        if (next_.compare_exchange_weak(begin, end, std::memory_order_relaxed)) {
          work_.run(work_.context, {work_.programs, begin, end});
          begin = next_.load(std::memory_order_relaxed);
        }
      }
    });
    finished_.fetch_add(1, std::memory_order_release);
  }

  /// For the caller, once every thread has returned.
  void finish() const {
    static_cast<void>(finished_.load(std::memory_order_acquire));
    failure_.rethrow();
  }

 private:
  static constexpr std::uint64_t shares_per_thread = 8;

  [[nodiscard]] std::uint64_t share_of(std::uint64_t left) const {
    const std::uint64_t share = left / shares_ > work_.grain ? left / shares_ : work_.grain;
    return share < left ? share : left;
  }

  job work_;
  std::uint64_t shares_;
  first_exception failure_;
  // The threading library already orders the start and the end, but out of ThreadSanitizer's sight.
  std::atomic<bool> started_{false};
  std::atomic<int> finished_{0};
  alignas(64) std::atomic<std::uint64_t> next_{0};
};

}  // namespace tlaunch::inline v1::detail::cpu

// ---- cpu/forced_parallel.hpp ----

namespace tlaunch::inline v1 {
namespace detail::cpu {

/// A prime, so that programs a round number apart land on different threads.
inline int forced_threads(int wanted) { return wanted != 0 ? wanted : 61; }

TLAUNCH_THROWS inline void run_forced(const job& work, int threads) {
  first_exception failure;
  const auto take_turns = [&](int thread) {
    failure.catch_from([&] {
      for (auto index = static_cast<std::uint64_t>(thread); index < work.count && !failure.caught();
           index += static_cast<std::uint64_t>(threads)) {
        work.run(work.context, {work.programs, index, index + 1});
      }
    });
  };
  std::vector<std::thread> started;
  started.reserve(static_cast<std::size_t>(threads));
  failure.catch_from([&] {
    for (int thread = 0; thread < threads; ++thread) {
      started.emplace_back(take_turns, thread);
    }
  });
  for (std::thread& thread : started) {
    thread.join();
  }
  failure.rethrow();
}

}  // namespace detail::cpu

namespace cpu {

/// For finding races between programs with ThreadSanitizer, not for speed. Each launch starts its own
/// threads, 61 by default, and gives program i to thread i % threads, however small the grid or the machine.
TLAUNCH_THROWS inline executor forced_parallel_executor(integer threads = {}) {
  static constexpr detail::cpu::scheduler threads_from{"forced_parallel", detail::cpu::forced_threads,
                                                       detail::cpu::run_forced};
  return detail::cpu::executor_access::make(&threads_from, {.threads = threads});
}

}  // namespace cpu
}  // namespace tlaunch::inline v1

// ---- detail/support/triton_releases.hpp ----

// What C++ knows of Triton's releases, each by its minor number: 6 is Triton 3.6. python/tlaunch/_triton.py
// says the same for Python, and a test compares the two.
namespace tlaunch::inline v1::detail::triton {

inline constexpr int oldest_minor = 3;
inline constexpr int newest_minor = 9;

/// The first release whose kernels have each field of an `abi`.
namespace since {
inline constexpr int global_scratch = 3;
inline constexpr int profile_scratch = 5;
inline constexpr int padding_flag = 5;
inline constexpr int tf32_flag = 7;
}  // namespace since

// Anything in a kernel's metadata beyond these may change how it is called, and is refused.
inline constexpr std::array<std::string_view, 2> scratch_keys{"global_scratch_size", "profile_scratch_size"};
inline constexpr std::array<std::string_view, 2> instrumentation_modes{"", "consan"};
inline constexpr std::array<std::string_view, 6> tensor_map_keys{"swizzle",    "elem_size",  "elem_type",
                                                                 "block_size", "fp4_padded", "is_im2col"};

}  // namespace tlaunch::inline v1::detail::triton

// ---- detail/gpu/abi.hpp ----

// What HIP's and CUDA's `abi` share.
namespace tlaunch::inline v1::detail::gpu {

template <class Abi>
constexpr convention triton_convention(const Abi& abi, device_type device) {
  return {.device = device,
          .hidden_pointers = !abi.global_scratch   ? 0U
                             : abi.profile_scratch ? 2U
                                                   : 1U,
          .padding_flag = abi.padding_flag,
          .tf32_flag = abi.tf32_flag};
}

template <class Abi>
constexpr Abi abi_of_triton(int major, int minor) {
  const auto from = [&](int first_minor) { return major > 3 || (major == 3 && minor >= first_minor); };
  namespace since = triton::since;
  return {.global_scratch = from(since::global_scratch),
          .profile_scratch = from(since::profile_scratch),
          .padding_flag = from(since::padding_flag),
          .tf32_flag = from(since::tf32_flag)};
}

}  // namespace tlaunch::inline v1::detail::gpu

// ---- cuda/abi.hpp ----

namespace tlaunch::inline v1::cuda {

/// How a Triton release lays out an NVIDIA kernel's parameters. `{}` is Triton 3.5 and 3.6.
struct abi {
  bool global_scratch = true;   ///< A hidden pointer follows the arguments. False: none does.
  bool profile_scratch = true;  ///< A second one, from 3.5.
  bool padding_flag = true;     ///< Plain descriptors say how they pad, from 3.5.
  bool tf32_flag = false;       ///< Plain descriptors say whether they round, from 3.7.

  /// For `layout_of`: descriptors are TMA maps, placed as on this architecture (90, 100). A kernel goes by
  /// its `tensor_maps` option.
  int tma_sm = 0;

  static constexpr abi triton(int major, int minor) { return detail::gpu::abi_of_triton<abi>(major, minor); }

  /// No hidden parameters, as nvcc compiles.
  static constexpr abi native() { return {.global_scratch = false, .profile_scratch = false}; }

  friend constexpr bool operator==(const abi&, const abi&) = default;
  friend constexpr detail::convention convention_of(const abi& self) {
    detail::convention rules = detail::gpu::triton_convention(self, device_type::cuda);
    rules.tensor_maps = self.tma_sm != 0;
    rules.base = self.tma_sm >= 100 ? 0x380 : self.tma_sm != 0 ? 0x210 : 0;  // the parameters' constant bank
    return rules;
  }
};

}  // namespace tlaunch::inline v1::cuda

// ---- detail/gpu/binary.hpp ----

// What the readers learn from an hsaco, bundle, cubin or fatbin. Views point into the image.
namespace tlaunch::inline v1::detail::gpu {

struct binary_parameter {
  enum class passing : std::uint8_t { unknown, pointer, value };

  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  passing kind = passing::unknown;
};

struct binary_kernel {
  std::string_view name;
  lean_vector<binary_parameter> parameters{};
  grid required_block{0};  ///< Zero wherever the binary says nothing.
  grid required_cluster{0};
  std::uint64_t max_threads = 0;
  bool triton_fills_max_threads = false;  ///< A Triton kernel's block is exactly `max_threads`.
  int warp_size = 0;
  int spilled_registers = -1;
  int registers = -1;  ///< For each thread; on AMD, vector registers.
  std::uint64_t static_shared_bytes = 0;
  bool is_told_shared_bytes = false;  ///< The runtime passes the dynamic size as a hidden parameter.
};

struct binary_target {
  std::string arch;  ///< "sm_90a", "gfx942:xnack-".
  byte_view image;
  lean_vector<binary_kernel> kernels{};

  [[nodiscard]] const binary_kernel* find(std::string_view name) const {
    for (const binary_kernel& kernel : kernels) {
      if (kernel.name == name) {
        return &kernel;
      }
    }
    return nullptr;
  }
};

struct binary {
  lean_vector<binary_target> targets{};
  std::string_view
      unreadable{};        ///< What part of the image, if any, has a table that the readers cannot reach.
  std::string_view ptx{};  ///< The image, if it is PTX.

  [[nodiscard]] TLAUNCH_COLD std::string spell_targets() const {
    std::string list;
    for (const binary_target& target : targets) {
      append_item(list, target.arch);
    }
    if (!unreadable.empty()) {
      append_item(list, unreadable);
    }
    return list;
  }
};

TLAUNCH_COLD inline error unknown_format(std::string_view expected, byte_view file) {
  return fail(errc::bad_binary, {"expected ", expected, ", got ", file.size(), " bytes of another format"});
}

TLAUNCH_COLD inline error too_many(std::string_view what, std::size_t limit) {
  return fail(errc::bad_binary, {"expected at most ", limit, " ", what, ", got more"});
}

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/support/option_checks.hpp ----

namespace tlaunch::inline v1::detail {

TLAUNCH_COLD inline error bad_option(std::string_view name, std::initializer_list<piece> expected,
                                     std::initializer_list<piece> got) {
  return fail(errc::bad_argument, {"option .", name, ": expected ", text(expected), ", got ", text(got)});
}

TLAUNCH_COLD inline status check_option(std::string_view name, integer value, std::int64_t least,
                                        std::int64_t most) {
  if (!value.has_value()) {
    return bad_option(name, {least, " to ", most}, {"nothing"});
  }
  if (value.value_or(0) < least || value.value_or(0) > most) {
    return bad_option(name, {least, " to ", most}, {value.value_or(0)});
  }
  return {};
}

}  // namespace tlaunch::inline v1::detail

// ---- detail/gpu/settings.hpp ----

namespace tlaunch::inline v1::detail::gpu {

struct scratch_need {
  std::uint64_t bytes_per_block = 0;
  std::size_t alignment = 1;
};

/// A kernel's options once they have been checked.
struct settings {
  convention rules;
  std::int64_t num_warps = 0;  ///< Zero for a hipcc or nvcc kernel.
  grid block{0};
  unsigned shared_bytes = 0;
  bool cooperative = false;
  bool pdl = false;
  bool check_pointers = false;
  bool allow_unchecked = false;
  scratch_need global_scratch{};
  scratch_need profile_scratch{};
  grid cluster{1};
  bool oversized_shared = false;  ///< Each launch must ask CUDA for this much shared memory.

  [[nodiscard]] bool is_triton() const { return num_warps != 0; }
  [[nodiscard]] bool has_clusters() const { return volume(cluster) != 1; }
  [[nodiscard]] bool has_attributes() const {
    return cooperative || pdl || oversized_shared || has_clusters();
  }
  [[nodiscard]] bool has_scratch() const {
    return global_scratch.bytes_per_block + profile_scratch.bytes_per_block != 0;
  }
  [[nodiscard]] grid block_for(int warp_size) const {
    return is_triton() ? grid{num_warps * warp_size} : block;
  }
  [[nodiscard]] grid blocks_per_program() const { return is_triton() ? cluster : grid{1}; }
};

TLAUNCH_COLD inline status check_scratch_option(std::string_view name, const scratch_size& size,
                                                bool has_pointer) {
  const std::int64_t bytes = size.bytes.value_or(0);
  const std::int64_t alignment = size.alignment.value_or(1);
  if (bytes < 0) {
    return bad_option(name, {"0 or more bytes"}, {bytes});
  }
  if (alignment < 1 || alignment > limits::scratch_alignment ||
      !std::has_single_bit(static_cast<word>(alignment))) {
    return bad_option(name, {"an alignment that is a power of two up to ", limits::scratch_alignment},
                      {alignment});
  }
  if (bytes != 0 && !has_pointer) {
    return bad_option(name, {"0 bytes, since this kernel's convention has no pointer for it"}, {bytes});
  }
  return {};
}

template <class Abi>
TLAUNCH_COLD status check_geometry_options(const gpu_options<Abi>& options) {
  constexpr std::int64_t most = 1 << 16;  // keeps products small; the device's limits are checked at load
  const bool has_block = options.block != grid{0};
  if (options.num_warps.has_value() == has_block) {
    return fail(errc::bad_argument,
                {"expected either .num_warps (a Triton kernel) or .block (a hipcc or nvcc kernel), got ",
                 has_block ? "both" : "neither"});
  }
  if (has_block && !fills_within(options.block, {most, most, most})) {
    return bad_option("block", {"extents from 1 to ", most}, {spell(options.block)});
  }
  if (!fills_within(options.cluster, {most, most, most})) {
    return bad_option("cluster", {"extents from 1 to ", most}, {spell(options.cluster)});
  }
  if (!has_block) {
    if (status warps = check_option("num_warps", options.num_warps, 1, most); !warps) {
      return warps;
    }
    if (!options.shared_bytes.has_value()) {
      return bad_option("shared_bytes",
                        {"the `shared` of Triton's metadata, since too little corrupts results"},
                        {"nothing"});
    }
  }
  if (options.shared_bytes.value_or(0) > int32_max) {
    return fail(errc::out_of_resources,
                {"option .shared_bytes: expected what a device has, got ", options.shared_bytes.value_or(0)});
  }
  return check_option("shared_bytes", options.shared_bytes.value_or(0), 0, int32_max);
}

template <class Abi>
TLAUNCH_COLD result<settings> settle(const gpu_options<Abi>& options) {
  if (const status geometry = check_geometry_options(options); !geometry) {
    return geometry.error();
  }
  const auto need = [](const scratch_size& size) {
    return scratch_need{static_cast<std::uint64_t>(size.bytes.value_or(0)),
                        static_cast<std::size_t>(size.alignment.value_or(1))};
  };
  settings out{.rules = convention_of(options.abi),
               .num_warps = options.num_warps.value_or(0),
               .block = options.block,
               .shared_bytes = static_cast<unsigned>(options.shared_bytes.value_or(0)),
               .cooperative = options.cooperative,
               .pdl = options.pdl,
               .check_pointers = options.check_pointers,
               .allow_unchecked = options.allow_unchecked,
               .global_scratch = need(options.global_scratch),
               .profile_scratch = need(options.profile_scratch),
               .cluster = options.cluster};
  out.rules.tensor_maps = out.rules.tensor_maps || !options.tensor_maps.empty();
  out.rules.hidden_pointers = out.is_triton() ? out.rules.hidden_pointers : 0;
  if (const status global =
          check_scratch_option("global_scratch", options.global_scratch, out.rules.hidden_pointers >= 1);
      !global) {
    return global.error();
  }
  if (const status profile =
          check_scratch_option("profile_scratch", options.profile_scratch, out.rules.hidden_pointers >= 2);
      !profile) {
    return profile.error();
  }
  return out;
}

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/binary_check.hpp ----

// The declared signature and geometry against the binary's own table.
namespace tlaunch::inline v1::detail::gpu {

TLAUNCH_COLD inline std::string spell_table(const lean_vector<binary_parameter>& table) {
  std::string list;
  for (const binary_parameter& found : table) {
    append_item(list,
                found.kind == binary_parameter::passing::pointer ? "pointer" : text({found.size, " B"}));
  }
  return text({"(", list, ")"});
}

TLAUNCH_COLD inline std::string spell_place(std::uint64_t offset, std::uint64_t size,
                                            binary_parameter::passing kind) {
  using passing = binary_parameter::passing;
  const char* noun = kind == passing::pointer ? "a pointer of " : kind == passing::value ? "a value of " : "";
  return text({noun, size, size == 1 ? " byte" : " bytes", " at offset ", offset});
}

inline binary_parameter::passing passing_of(const placed_parameter& placed) {
  using passing = binary_parameter::passing;
  switch (placed.role) {
    case parameter_role::pointer:
    case parameter_role::hidden:
      return passing::pointer;
    case parameter_role::blob:
      return passing::unknown;  // compilers pass a struct of one pointer either way
    default:
      return passing::value;
  }
}

/// The driver copies each parameter to the binary's own offset, so those may have gaps or be packed, as an
/// assembly kernel's are. Only a struct's offset tells anything: it cannot be less aligned than its type.
inline bool can_fill(const placed_parameter& placed, const binary_parameter& found) {
  using passing = binary_parameter::passing;
  const passing kind = passing_of(placed);
  const std::uint64_t alignment = placed.alignment < 16 ? placed.alignment : 16;
  return found.size == placed.size &&
         (kind == passing::unknown || found.kind == passing::unknown || kind == found.kind) &&
         (placed.role != parameter_role::blob || found.offset % alignment == 0);
}

/// A table need not be in the order of its offsets.
inline bool has_overlap(const lean_vector<binary_parameter>& table) {
  std::uint64_t end = 0;
  for (std::size_t index = 0; index < table.size(); ++index) {
    const binary_parameter& next = table[index];
    for (std::size_t earlier = 0; next.offset < end && earlier < index; ++earlier) {
      if (next.offset < table[earlier].offset + table[earlier].size &&
          table[earlier].offset < next.offset + next.size) {
        return true;
      }
    }
    end = next.offset + next.size > end ? next.offset + next.size : end;
  }
  return false;
}

TLAUNCH_COLD inline status check_parameters(const signature& declared,
                                            const lean_vector<placed_parameter>& plan,
                                            const lean_vector<binary_parameter>& table,
                                            std::string_view source) {
  std::size_t index = 0;
  while (index < plan.size() && index < table.size() && can_fill(plan[index], table[index])) {
    ++index;
  }
  if (index == plan.size() && index == table.size()) {
    return has_overlap(table)
               ? fail(errc::bad_binary, {"corrupt: the binary's parameters (", source, ") overlap"})
               : status();
  }

  std::string ours = "nothing";
  if (index < plan.size()) {
    const placed_parameter& placed = plan[index];
    ours = text({spell_place(placed.offset, placed.size, passing_of(placed)), " for ",
                 placed.role == parameter_role::hidden ? "a hidden scratch pointer"
                                                       : name_argument(declared, placed.slot_index)});
  }
  const std::string theirs = index < table.size()
                                 ? spell_place(table[index].offset, table[index].size, table[index].kind)
                                 : "nothing";
  std::size_t hidden = 0;
  for (const placed_parameter& placed : plan) {
    hidden += placed.role == parameter_role::hidden ? 1 : 0;
  }
  return fail(
      errc::signature_mismatch,
      {"parameter ", index, " differs: the signature has ", ours, ", the binary has ", theirs,
       "\n  declared: ", spell(declared), " and ", hidden, " hidden, making ", plan.size(),
       " parameters\n  binary (", source, "): ", spell_table(table), ", ", table.size(), " parameters"});
}

TLAUNCH_COLD inline status check_geometry(const settings& options, const binary_kernel& kernel,
                                          std::string_view source) {
  const grid block = options.block_for(kernel.warp_size);
  const auto wrong_block = [&](std::initializer_list<piece> wanted) {
    const std::string option = options.is_triton() ? text({".num_warps = ", options.num_warps}) : ".block";
    return fail(errc::signature_mismatch, {"the binary (", source, ") needs a block of ", text(wanted),
                                           ", but ", option, " gives ", spell(block)});
  };
  if (!kernel.required_block.empty() && kernel.required_block != block) {
    return wrong_block({spell(kernel.required_block)});
  }
  const bool exact = options.is_triton() && kernel.triton_fills_max_threads;
  if (kernel.max_threads != 0 &&
      (exact ? volume(block) != kernel.max_threads : volume(block) > kernel.max_threads)) {
    return wrong_block({exact ? "" : "at most ", kernel.max_threads, " threads"});
  }
  // A hipcc or nvcc kernel may leave its cluster to the binary. Triton's grid is scaled by it, so must name
  // it.
  if (!kernel.required_cluster.empty() && kernel.required_cluster != options.cluster &&
      (options.is_triton() || options.has_clusters())) {
    return fail(errc::signature_mismatch,
                {"the binary (", source, ") needs clusters of ", spell(kernel.required_cluster),
                 ", but .cluster is ", spell(options.cluster)});
  }
  return {};
}

TLAUNCH_COLD inline error not_found(const binary& code) {
  constexpr std::size_t most_listed = 16;
  const auto& kernels = code.targets[0].kernels;
  std::string names;
  for (std::size_t index = 0; index < kernels.size() && index <= most_listed; ++index) {
    append_item(names, index == most_listed ? "..." : kernels[index].name);
  }
  return fail(errc::kernel_not_found,
              {"not in the binary, which has ", names.empty() ? "no kernels" : names});
}

/// Checks every target that has the kernel.
TLAUNCH_COLD inline status check_binary(const binary& code, std::string_view name, const settings& options,
                                        const signature& declared,
                                        const lean_vector<placed_parameter>& plan) {
  bool found = false;
  for (const binary_target& target : code.targets) {
    const binary_kernel* kernel = target.find(name);
    if (kernel == nullptr) {
      continue;
    }
    found = true;
    if (status parameters = check_parameters(declared, plan, kernel->parameters, target.arch); !parameters) {
      return parameters;
    }
    if (status geometry = check_geometry(options, *kernel, target.arch); !geometry) {
      return geometry;
    }
  }
  return found || !code.unreadable.empty() ? status() : not_found(code);
}

TLAUNCH_COLD inline error cannot_check(const binary& code, std::string_view reason) {
  return fail(errc::bad_binary,
              {"the signature cannot be checked, because the image is ", code.unreadable, " and ", reason,
               ". Use an uncompressed binary (hipcc --no-offload-compress, nvcc --no-compress),",
               " or set .allow_unchecked = true"});
}

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/api.hpp ----

// The part of the driver interface that HIP and CUDA share: the same shapes under different names.
// Handles and device addresses are `void*`; statuses and enums are `int`.
namespace tlaunch::inline v1::detail::gpu {

struct launch_attribute {
  static constexpr int cooperative = 2;
  static constexpr int cluster = 4;
  static constexpr int cluster_policy = 5;
  static constexpr int programmatic_serialization = 6;

  int id;
  alignas(8) std::array<unsigned, 16> value;
};

struct launch_config {
  std::array<unsigned, 3> grid;
  std::array<unsigned, 3> block;
  unsigned shared_bytes;
  void* stream;
  const launch_attribute* attributes;
  unsigned attribute_count;
};

static_assert(sizeof(launch_attribute) == 72 && sizeof(launch_config) == 56);

struct pool_properties {
  int allocation_type = 1;  // pinned
  int handle_types = 0;
  int location_type = 1;  // a device
  int device = 0;
  std::array<std::uint64_t, 9> unused{};
};

static_assert(sizeof(pool_properties) == 88);

/// What a fill or a copy node does. It is never empty.
struct transfer {
  void* target;
  std::size_t bytes;
  const void* source;  ///< Null for a fill.
  unsigned element_bytes;
  unsigned value;
};

namespace code {
inline constexpr int invalid_value = 1;
inline constexpr int out_of_memory = 2;
inline constexpr int no_device = 100;
inline constexpr int invalid_image = 200;
inline constexpr int no_binary_for_gpu = 209;
inline constexpr int invalid_source = 218;
inline constexpr int unsupported_ptx = 222;
inline constexpr int not_found = 500;
}  // namespace code

namespace function_attribute {
inline constexpr int max_threads = 0;
inline constexpr int static_shared_bytes = 1;
inline constexpr int local_bytes = 3;
inline constexpr int registers = 4;
}  // namespace function_attribute

inline constexpr int pointer_attribute_device_address = 3;
inline constexpr int pool_release_threshold = 4;
inline constexpr int capture_mode_relaxed = 2;
inline constexpr int capture_status_active = 1;
inline constexpr unsigned user_object_no_destructor_sync = 1;
inline constexpr unsigned user_object_move = 1;

struct api {
  int (*stream_is_capturing)(void* stream, int* status) = nullptr;
  int (*device_get_count)(int* count) = nullptr;
  int (*device_get_attribute)(int* value, int attribute, int device) = nullptr;
  int (*module_unload)(void* module) = nullptr;
  int (*module_get_function)(void** function, void* module, const char* name) = nullptr;
  int (*function_get_attribute)(int* value, int attribute, void* function) = nullptr;
  int (*occupancy)(int* blocks, void* function, int threads, std::size_t shared_bytes) = nullptr;
  int (*pointer_get_attribute)(void* value, int attribute, void* address) = nullptr;
  int (*allocate)(void** address, std::size_t bytes) = nullptr;
  int (*free)(void* address) = nullptr;
  int (*stream_create)(void** stream, unsigned flags) = nullptr;
  int (*stream_destroy)(void* stream) = nullptr;
  int (*stream_synchronize)(void* stream) = nullptr;

  // Older runtimes lack these.
  int (*launch_with_config)(const launch_config*, void* function, void** parameters, void** extra) = nullptr;
  int (*allocate_async)(void** address, std::size_t bytes, void* stream) = nullptr;
  int (*free_async)(void* address, void* stream) = nullptr;
  int (*exchange_capture_mode)(int* mode) = nullptr;
  int (*stream_get_capture_info)(void* stream, int* status, unsigned long long* id, void** graph,
                                 const void*** dependencies, std::size_t* count) = nullptr;
  int (*user_object_create)(void** object, void* data, void (*destroy)(void*), unsigned count,
                            unsigned flags) = nullptr;
  int (*user_object_release)(void* object, unsigned count) = nullptr;
  int (*graph_retain_user_object)(void* graph, void* object, unsigned count, unsigned flags) = nullptr;

  // For sequences, which launch plainly without them.
  int (*graph_create)(void** graph, unsigned flags) = nullptr;
  int (*graph_destroy)(void* graph) = nullptr;
  int (*graph_add_kernel_node)(void** node, void* graph, void* const* after, std::size_t count,
                               const void* parameters) = nullptr;
  int (*graph_instantiate)(void** executable, void* graph, unsigned long long flags) = nullptr;
  int (*graph_set_kernel_node)(void* executable, void* node, const void* parameters) = nullptr;
  int (*graph_node_set_enabled)(void* executable, void* node, unsigned is_enabled) = nullptr;
  int (*graph_launch)(void* executable, void* stream) = nullptr;
  int (*graph_destroy_executable)(void* executable) = nullptr;

  // For a sequence's workspace, on CUDA alone.
  int (*pool_create)(void** pool, const pool_properties*) = nullptr;
  int (*pool_destroy)(void* pool) = nullptr;
  int (*pool_set_attribute)(void* pool, int attribute, void* value) = nullptr;
  int (*allocate_from_pool)(void** address, std::size_t bytes, void* pool, void* stream) = nullptr;

  int device_count = 0;

  [[nodiscard]] bool has_graphs() const {
    return graph_create != nullptr && graph_destroy != nullptr && graph_add_kernel_node != nullptr &&
           graph_instantiate != nullptr && graph_set_kernel_node != nullptr && graph_launch != nullptr &&
           graph_destroy_executable != nullptr;
  }
};

/// Lets this thread load, allocate and free without invalidating anybody's stream capture.
class relaxed_capture {
 public:
  explicit relaxed_capture(const api& driver)
      : driver_(driver),
        exchanged_(driver.exchange_capture_mode != nullptr && driver.exchange_capture_mode(&mode_) == 0) {}
  relaxed_capture(const relaxed_capture&) = delete;
  relaxed_capture& operator=(const relaxed_capture&) = delete;
  ~relaxed_capture() {
    if (exchanged_) {
      driver_.exchange_capture_mode(&mode_);
    }
  }

 private:
  const api& driver_;
  int mode_ = capture_mode_relaxed;
  bool exchanged_;
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/graph_references.hpp ----

// A captured graph names kernels by handle, and instantiating it after their code is unloaded crashes the
// driver. Nothing can tell a destructor that such a capture is under way, so the graph is given a reference.
namespace tlaunch::inline v1::detail::gpu {

struct graph_reference {
  std::shared_ptr<const void> kept;  ///< Code, or scratch.
  graph_reference* next = nullptr;

  void push_onto(std::atomic<graph_reference*>& list) {
    next = list.load();
    while (!list.compare_exchange_weak(next, this)) {
    }
  }
};

inline std::atomic<graph_reference*> references_given_up{nullptr};
inline std::atomic<graph_reference*> references_kept_for_good{nullptr};

/// Graphs give up their references in a callback that may not call the driver, so unloading happens here.
inline void drop_references_given_up() {
  for (graph_reference* reference = references_given_up.exchange(nullptr); reference != nullptr;) {
    delete std::exchange(reference, reference->next);
  }
}

inline bool has_user_objects(const api& driver) {
  return driver.stream_get_capture_info != nullptr && driver.user_object_create != nullptr &&
         driver.user_object_release != nullptr && driver.graph_retain_user_object != nullptr;
}

inline void keep_for_good(std::shared_ptr<const void> code) {
  (new graph_reference{std::move(code)})->push_onto(references_kept_for_good);
}

/// Returns the driver's status.
inline int give_to_graph(const api& driver, void* graph, std::shared_ptr<const void> kept) {
  auto* reference = new graph_reference{std::move(kept)};
  const auto give_up = [](void* data) {
    static_cast<graph_reference*>(data)->push_onto(references_given_up);
  };
  void* object = nullptr;
  if (const int created =
          driver.user_object_create(&object, reference, give_up, 1, user_object_no_destructor_sync)) {
    delete reference;
    return created;
  }
  const int retained = driver.graph_retain_user_object(graph, object, 1, user_object_move);
  if (retained != 0) {
    driver.user_object_release(object, 1);
  }
  return retained;
}

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/code.hpp ----

namespace tlaunch::inline v1::detail::gpu {

/// A module's own copy of its bytes, and what they say.
struct image {
  std::string bytes;  ///< PTX is read up to the closing NUL.
  binary contents{};
};

/// An image in one place. HIP reads the bytes for as long as it is loaded, so this shares them.
template <class Driver>
struct loaded_code {
  loaded_code(const Driver& loader, const place& loaded_in, std::shared_ptr<const image> loaded_from)
      : driver(loader), where(loaded_in), source(std::move(loaded_from)) {}
  loaded_code(const loaded_code&) = delete;
  loaded_code& operator=(const loaded_code&) = delete;
  ~loaded_code() {
    if (module != nullptr) {
      release_in(driver, where, [&] { return driver.wait_and_unload(module); });
    }
  }

  const Driver& driver;
  place where;
  std::shared_ptr<const image> source;
  void* module = nullptr;
  const binary_target* target = nullptr;  ///< Null where the driver chose.
  mutable std::atomic<unsigned long long> last_capture{
      0};  ///< The id, plus one, of the last graph to hold this.
};

/// Makes the graph being captured on `stream` keep `code` loaded.
template <class Driver>
status tie_to_capture(const std::shared_ptr<const loaded_code<Driver>>& code, void* stream) {
  const Driver& driver = code->driver;
  if (!has_user_objects(driver)) {
    if (code->last_capture.exchange(1) == 0) {
      keep_for_good(code);
    }
    return {};
  }
  int capture_status = 0;
  unsigned long long id = 0;
  void* graph = nullptr;
  int outcome = driver.stream_get_capture_info(stream, &capture_status, &id, &graph, nullptr, nullptr);
  if (outcome == 0 && capture_status == capture_status_active && code->last_capture.load() != id + 1) {
    outcome = give_to_graph(driver, graph, code);
    code->last_capture.store(outcome == 0 ? id + 1 : 0);
  }
  return driver.check(outcome, "tying the code to the captured graph");
}

/// What every copy of a module, and every kernel made from it, shares.
template <class Driver>
class shared_code {
 public:
  explicit shared_code(std::shared_ptr<const image> source) : source_(std::move(source)) {}
  shared_code(const shared_code&) = delete;
  shared_code& operator=(const shared_code&) = delete;
  ~shared_code() { drop_references_given_up(); }

  TLAUNCH_COLD static result<std::shared_ptr<shared_code>> read(byte_view bytes) {
    auto source = make_lean_shared<image>();
    source->bytes.append(bytes.chars());
    auto contents = Driver::read_binary(
        byte_view({reinterpret_cast<const std::byte*>(source->bytes.data()), bytes.size()}));
    if (!contents) {
      return contents.error();
    }
    source->contents = std::move(*contents);
    return make_lean_shared<shared_code>(std::move(source));
  }

  [[nodiscard]] const binary& contents() const { return source_->contents; }

  /// Loads the image into the scope's place, unless it is there already.
  TLAUNCH_COLD result<std::shared_ptr<const loaded_code<Driver>>> load(const device_scope<Driver>& scope,
                                                                       const device_properties& device) {
    drop_references_given_up();
    const std::lock_guard lock(mutex_);
    for (const auto& code : loaded_) {
      if (code->where.id == scope.where().id) {
        return code;
      }
    }
    auto code = make_lean_shared<loaded_code<Driver>>(scope.driver(), scope.where(), source_);
    const auto loaded = scope.driver().load(source_->bytes.data(), contents(), device, code->target);
    if (!loaded) {
      return loaded.error();
    }
    code->module = *loaded;
    return loaded_.push_back(std::move(code));
  }

 private:
  std::shared_ptr<const image> source_;
  std::mutex mutex_;
  lean_vector<std::shared_ptr<const loaded_code<Driver>>> loaded_;
};

/// A load that the image itself caused is `bad_binary`.
inline errc kind_of_load_failure(int status) {
  const bool is_the_image = status == code::invalid_image || status == code::no_binary_for_gpu ||
                            status == code::invalid_source || status == code::unsupported_ptx;
  return is_the_image ? errc::bad_binary : errc::driver_error;
}

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/plan.hpp ----

namespace tlaunch::inline v1::detail::gpu {

/// A descriptor that is lowered to TMA: all of its encoding that does not depend on the call.
struct tensor_map_plan {
  std::uint32_t parameter = 0;
  std::uint32_t slot_index = 0;
  std::uint32_t first_word = 0;
  std::uint32_t rank = 0;
  std::uint32_t element_size = 0;
  int element_type = 0;
  int swizzle = 0;
  bool fp4_padded = false;
  std::array<unsigned, 5> box{};  ///< Innermost first.
};

/// How one binary takes one signature. Computed when a kernel is constructed, and the same on every device.
struct plan {
  TLAUNCH_COLD plan(std::string_view kernel_name, const settings& checked, const signature& declared_as)
      : name(kernel_name), options(checked), declared(declared_as) {
    lay_out(options.rules, declared, [&](const placed_parameter& placed) {
      parameters.push_back(placed);
      sources.push_back(std::size_t{placed.source} * sizeof(word));
    });
    for (std::size_t index = 0; index < declared.slots.size(); ++index) {
      if (declared.slots[index].kind == argument_kind::descriptor) {
        descriptors.push_back(descriptor_rule::launchable(options.rules, declared, index));
      }
      if (declared.slots[index].is_zeroed) {
        zeroed.push_back(index);
      }
    }
  }

  /// The driver reads each value where the conversions left it.
  TLAUNCH_INLINE void point_at_words(const frame_view& frame) const {
    auto* const words = reinterpret_cast<std::byte*>(frame.words);
    void** next = frame.parameters;
    for (const std::size_t source : sources) {
      *next++ = words + source;
    }
  }

  [[nodiscard]] TLAUNCH_INLINE bool accepts_descriptors(const word* frame) const {
    for (const descriptor_rule& rule : descriptors) {
      if (!rule.accepts(frame)) [[unlikely]] {
        return false;
      }
    }
    return true;
  }

  /// For a grid with no negative extent. Saturates.
  [[nodiscard]] std::uint64_t blocks_in(const grid& programs) const {
    return saturating_product(volume(programs), blocks_per_program);
  }

  std::string name;
  settings options;
  signature declared;  ///< Its tables outlive the plan.
  grid grid_scale = options.blocks_per_program();
  std::uint64_t blocks_per_program = volume(grid_scale);
  lean_vector<placed_parameter> parameters;
  lean_vector<std::size_t> sources;  ///< Each parameter's byte offset in the frame.
  lean_vector<descriptor_rule> descriptors;
  lean_vector<tensor_map_plan> tensor_maps;  ///< None, or one for each descriptor.
  lean_vector<std::size_t> zeroed;           ///< Slots.
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/binding.hpp ----

namespace tlaunch::inline v1::detail::gpu {

inline std::array<unsigned, 3> narrow(const grid& extents) {
  return {static_cast<unsigned>(extents.x), static_cast<unsigned>(extents.y),
          static_cast<unsigned>(extents.z)};
}

/// A kernel in one place: its handle, and all that a launch would otherwise ask the driver. Immutable once
/// published.
template <class Driver>
struct binding {
  place where;
  const binding* next = nullptr;
  const Driver* driver = nullptr;
  void* function = nullptr;
  grid max_warm_grid{0};  ///< A grid within this needs no other check.
  std::array<unsigned, 3> block{};
  unsigned shared_bytes = 0;

  grid max_grid{0};  ///< In the units of the user's grid.
  std::array<launch_attribute, 5> attributes{};
  unsigned attribute_count = 0;
  grid grid_multiple{1};           ///< A hipcc or nvcc kernel's cluster.
  bool is_always_checked = false;  ///< No launch takes the warm path.
  bool has_memory_pools = false;
  bool fits_in_graph = false;
  kernel_resources resources{};
  std::shared_ptr<const loaded_code<Driver>> code{};  ///< Null for a borrowed function.

  void add_attribute(int id, const std::array<unsigned, 3>& value) {
    attributes[attribute_count++] = {id, {value[0], value[1], value[2]}};
  }

  status ask_about_pools() {
    int has_pools = 0;
    const int asked = driver->device_get_attribute(&has_pools, Driver::attribute_memory_pools, where.device);
    has_memory_pools = has_pools != 0 && driver->allocate_async != nullptr && driver->free_async != nullptr;
    return driver->check(asked, "asking about memory pools");
  }

  TLAUNCH_INLINE int launch_without_attributes(const grid& blocks, void* stream, void** parameters) const {
    return driver->launch_without_attributes({narrow(blocks), block, shared_bytes, stream, nullptr, 0},
                                             function, parameters);
  }

  [[nodiscard]] launch_config config_for(const grid& blocks, void* stream) const {
    return {narrow(blocks), block, shared_bytes, stream, attributes.data(), attribute_count};
  }
};

/// Builds a binding step by step, with its place current.
template <class Driver>
class binder {
 public:
  binder(const plan& kernel, const device_scope<Driver>& scope)
      : plan_(kernel), scope_(scope), driver_(scope.driver()) {}

  /// One of `code` and `borrowed` is null.
  TLAUNCH_COLD result<std::unique_ptr<binding<Driver>>> bind(shared_code<Driver>* code, void* borrowed) {
    const relaxed_capture relaxed(driver_);
    out_->where = scope_.where();
    out_->driver = &driver_;
    out_->function = borrowed;
    if (const status loaded = load(code); !loaded) {
      return loaded.error();
    }
    const std::int64_t resident = out_->resources.max_cooperative_grid;
    out_->max_warm_grid = !plan_.options.cooperative
                              ? out_->max_grid
                              : grid{resident < out_->max_grid.x ? resident : out_->max_grid.x};
    out_->is_always_checked =
        plan_.options.check_pointers || !plan_.zeroed.empty() || out_->grid_multiple != grid{1};
    // Profile scratch is zeroed before each launch, which a chain of kernel nodes does not do.
    out_->fits_in_graph = driver_.has_graphs() && driver_.fits_in_graph(plan_.options) &&
                          plan_.options.profile_scratch.bytes_per_block == 0;
    return std::move(out_);
  }

 private:
  TLAUNCH_COLD status load(shared_code<Driver>* code) {
    if (status described = driver_.describe(scope_.where().device, device_); !described) {
      return described;
    }
    if (status found = code != nullptr ? find_function(*code) : status(); !found) {
      return found;
    }
    if (status fits = fit_to_device(); !fits) {
      return fits;
    }
    if (status prepared = driver_.prepare(plan_.options, device_, *out_); !prepared) {
      return prepared;
    }
    return measure_occupancy();
  }

  TLAUNCH_COLD status find_function(shared_code<Driver>& code) {
    auto loaded = code.load(scope_, device_);
    if (!loaded) {
      return loaded.error();
    }
    out_->code = std::move(*loaded);
    if (const int found =
            driver_.module_get_function(&out_->function, out_->code->module, plan_.name.c_str())) {
      return driver_.failure(found, "finding it in the binary",
                             found == code::not_found ? errc::kernel_not_found : errc::driver_error);
    }
    table_ = out_->code->target != nullptr ? out_->code->target->find(plan_.name) : nullptr;
    if (status suits = table_ != nullptr ? driver_.check_release(*table_) : status(); !suits) {
      return suits;
    }
    return code.contents().unreadable.empty() ? status()
                                              : driver_.check_loaded(plan_, code.contents(), out_->function);
  }

  TLAUNCH_COLD status fit_to_device() {
    kernel_resources& resources = out_->resources;
    int max_threads = 0;
    for (const auto& [attribute, value] :
         {std::pair{function_attribute::max_threads, &max_threads},
          {function_attribute::static_shared_bytes, &resources.static_shared_bytes},
          {function_attribute::local_bytes, &resources.local_bytes},
          {function_attribute::registers, &resources.registers}}) {
      if (const int read = driver_.function_get_attribute(value, attribute, out_->function)) {
        return driver_.failure(read, "reading the kernel's attributes");
      }
    }
    resources.warp_size = table_ != nullptr ? table_->warp_size : device_.warp_size;
    resources.spilled_registers = table_ != nullptr ? table_->spilled_registers : -1;

    const settings& options = plan_.options;
    const grid block = options.block_for(resources.warp_size);
    max_threads = max_threads < device_.max_threads_per_block ? max_threads : device_.max_threads_per_block;
    if (!fills_within(block, device_.max_block) || volume(block) > static_cast<std::uint64_t>(max_threads)) {
      return fail(errc::out_of_resources,
                  {"needs a block of ", spell(block), ", but device ", out_->where.device,
                   " runs it with at most ", max_threads, " threads, within ", spell(device_.max_block)});
    }
    if (const auto shared = std::int64_t{options.shared_bytes} + resources.static_shared_bytes;
        shared > device_.max_shared_bytes) {
      return fail(errc::out_of_resources,
                  {"needs ", shared, " bytes of shared memory (", options.shared_bytes,
                   " dynamic), but device ", out_->where.device, " has ", device_.max_shared_bytes});
    }
    if (options.cooperative && !device_.cooperative_launch) {
      return fail(errc::out_of_resources,
                  {"needs a cooperative launch, which device ", out_->where.device, " does not support"});
    }
    resources.threads_per_block = static_cast<int>(volume(block));
    out_->block = narrow(block);
    out_->shared_bytes = options.shared_bytes;

    const grid blocks = Driver::max_blocks(device_, block);
    const grid& scale = plan_.grid_scale;
    out_->max_grid = {blocks.x / scale.x, blocks.y / scale.y, blocks.z / scale.z};
    out_->grid_multiple = options.is_triton() ? grid{1} : options.cluster;
    if (options.has_clusters()) {
      out_->add_attribute(launch_attribute::cluster, narrow(options.cluster));
    }
    if (options.cooperative) {
      out_->add_attribute(launch_attribute::cooperative, {1});
    }
    return {};
  }

  TLAUNCH_COLD status measure_occupancy() {
    kernel_resources& resources = out_->resources;
    if (const int measured = driver_.occupancy(&resources.blocks_per_multiprocessor, out_->function,
                                               resources.threads_per_block, out_->shared_bytes)) {
      // Only a cooperative launch depends on the answer, which some releases of HIP fail to give.
      if (plan_.options.cooperative) {
        return driver_.failure(measured, "measuring the kernel's occupancy");
      }
      driver_.clear_last_error();
      resources.blocks_per_multiprocessor = 0;
    }
    std::int64_t blocks = std::int64_t{resources.blocks_per_multiprocessor} * device_.multiprocessor_count;
    if (status narrowed = driver_.limit_to_resident_clusters(plan_.options, *out_, blocks); !narrowed) {
      return narrowed;
    }
    resources.max_cooperative_grid = blocks / static_cast<std::int64_t>(plan_.blocks_per_program);
    return plan_.options.has_scratch() ? out_->ask_about_pools() : status();
  }

  const plan& plan_;
  const device_scope<Driver>& scope_;
  const Driver& driver_;
  device_properties device_;
  const binary_kernel* table_ = nullptr;
  std::unique_ptr<binding<Driver>> out_ = std::make_unique<binding<Driver>>();
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/driver_base.hpp ----

namespace tlaunch::inline v1::detail::gpu {

/// A vendor's numbers for the device attributes that both report.
struct device_attributes {
  int warp_size;
  int multiprocessor_count;
  int max_threads_per_block;
  int max_shared_bytes;
  int max_registers;
  int clock_khz;
  int memory_clock_khz;
  int memory_bus_bits;
  int cooperative_launch;
  int max_grid_x;  ///< y and z follow.
  int max_block_x;
};

template <class Driver>
class shared_code;

/// What each vendor's driver class would otherwise repeat.
template <class Driver, class Api>
struct driver_base : Api {
  using module_code = shared_code<Driver>;
  using capture_guard = relaxed_capture;

  static bool means_no_device(int status) { return status == code::no_device; }
  static errc kind_of_allocation_failure(int status) {
    return status == code::out_of_memory ? errc::out_of_resources : errc::driver_error;
  }

  // A driver class hides these where its runtime differs.
  static constexpr bool free_waits_for_device = false;
  static constexpr bool patches_use_up_memory() { return false; }
  static bool can_patch(const transfer& /*old*/, const transfer& /*next*/) { return true; }
  static status check_release(const binary_kernel& /*kernel*/) { return {}; }

  [[nodiscard]] bool has_transfer_nodes() const {
    return this->graph_add_fill_node != nullptr && this->graph_add_copy_node != nullptr &&
           this->graph_set_fill_node != nullptr && this->graph_set_copy_node != nullptr;
  }

  TLAUNCH_COLD error failure(int status, std::string_view action, errc kind = errc::driver_error) const {
    const auto& self = static_cast<const Driver&>(*this);
    self.clear_last_error();
    return {kind, text({"tlaunch: ", action, " failed: ", self.spell_status(status), " (", status, ")"}),
            status};
  }

  TLAUNCH_INLINE status check(int outcome, const char* action) const {
    if (outcome != 0) [[unlikely]] {
      return failed(outcome, action);
    }
    return {};
  }

  TLAUNCH_COLD status failed(int outcome, const char* action) const { return failure(outcome, action); }

  status read_attributes(int device, std::initializer_list<std::pair<int, int*>> wanted) const {
    for (const auto& [attribute, value] : wanted) {
      if (const int read = this->device_get_attribute(value, attribute, device)) {
        return failure(read, text({"reading attribute ", attribute, " of device ", device}));
      }
    }
    return {};
  }

  /// Not with the other properties: loading a kernel needs no clocks, and a driver may ask the hardware for
  /// them.
  status read_clocks(int device, device_properties& out) const {
    return read_attributes(device, {{Driver::attributes.clock_khz, &out.clock_khz},
                                    {Driver::attributes.memory_clock_khz, &out.memory_clock_khz}});
  }

  status read_common_properties(int device, const device_attributes& ids, device_properties& out) const {
    int cooperative = 0;
    std::array<int, 3> max_grid{};
    std::array<int, 3> max_block{};
    status read = read_attributes(device, {{ids.warp_size, &out.warp_size},
                                           {ids.multiprocessor_count, &out.multiprocessor_count},
                                           {ids.max_threads_per_block, &out.max_threads_per_block},
                                           {ids.max_shared_bytes, &out.max_shared_bytes},
                                           {ids.max_registers, &out.max_registers},
                                           {ids.memory_bus_bits, &out.memory_bus_bits},
                                           {ids.cooperative_launch, &cooperative},
                                           {ids.max_grid_x, &max_grid[0]},
                                           {ids.max_grid_x + 1, &max_grid[1]},
                                           {ids.max_grid_x + 2, &max_grid[2]},
                                           {ids.max_block_x, &max_block[0]},
                                           {ids.max_block_x + 1, &max_block[1]},
                                           {ids.max_block_x + 2, &max_block[2]}});
    out.cooperative_launch = cooperative != 0;
    out.max_grid = {max_grid[0], max_grid[1], max_grid[2]};
    out.max_block = {max_block[0], max_block[1], max_block[2]};
    return read;
  }
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- cuda/api.hpp ----

// The CUDA driver's interface, as far as tlaunch uses it. A name without its _v2 would be an older ABI.
namespace tlaunch::inline v1::detail::cuda {

inline constexpr gpu::device_attributes device_attributes{.warp_size = 10,
                                                          .multiprocessor_count = 16,
                                                          .max_threads_per_block = 1,
                                                          .max_shared_bytes = 97,
                                                          .max_registers = 12,
                                                          .clock_khz = 13,
                                                          .memory_clock_khz = 36,
                                                          .memory_bus_bits = 37,
                                                          .cooperative_launch = 95,
                                                          .max_grid_x = 5,
                                                          .max_block_x = 2};
inline constexpr int attribute_capability_major = 75;
inline constexpr int attribute_capability_minor = 76;
inline constexpr int attribute_memory_pools = 115;
inline constexpr int attribute_max_oversized_shared = 150;

inline constexpr int function_max_dynamic_shared = 8;
inline constexpr int function_required_cluster_x = 11;  ///< y and z follow.
inline constexpr int function_non_portable_cluster = 14;
inline constexpr int function_shared_mode = 17;
inline constexpr int launch_shared_mode = 18;
inline constexpr int shared_mode_oversized = 3;
inline constexpr int cache_prefer_shared = 1;
inline constexpr unsigned cluster_policy_spread = 1;
inline constexpr int jit_error_log = 5;
inline constexpr int jit_error_log_size = 6;

struct kernel_node_parameters {
  void* function;
  std::array<unsigned, 3> grid;
  std::array<unsigned, 3> block;
  unsigned shared_bytes;
  void** parameters;
  void** extra;
  void* library_kernel;
  void* context;
};

struct fill_node_parameters {
  void* target;
  std::size_t pitch;
  unsigned value;
  unsigned element_bytes;
  std::size_t width;
  std::size_t height;
};

struct copy_node_parameters {
  struct end {
    std::array<std::size_t, 4> origin{};
    int memory_type = 2;  // the device's
    const void* host = nullptr;
    const void* device = nullptr;
    std::array<std::size_t, 4> unused{};
  };

  end source;
  end target;
  std::array<std::size_t, 3> extent;
};

static_assert(sizeof(fill_node_parameters) == 40 && sizeof(copy_node_parameters) == 200);

struct graph_edge {
  unsigned char from_port;
  unsigned char to_port;
  unsigned char type;
  std::array<unsigned char, 5> reserved;
};

inline constexpr graph_edge programmatic_edge{.from_port = 1, .to_port = 0, .type = 1, .reserved = {}};

struct api : gpu::api {
  int (*context_get_id)(void* context, unsigned long long* id) = nullptr;
  int (*init)(unsigned flags) = nullptr;
  int (*driver_get_version)(int* version) = nullptr;
  int (*get_error_name)(int status, const char** name) = nullptr;
  int (*get_error_string)(int status, const char** words) = nullptr;
  int (*device_get_name)(char* name, int size, int device) = nullptr;
  int (*primary_context_retain)(void** context, int device) = nullptr;
  int (*context_get_current)(void** context) = nullptr;
  int (*context_set_current)(void* context) = nullptr;
  int (*context_push)(void* context) = nullptr;
  int (*context_pop)(void** context) = nullptr;
  int (*context_get_device)(int* device) = nullptr;
  int (*context_get_limit)(std::size_t* value, int limit) = nullptr;
  int (*context_set_limit)(int limit, std::size_t value) = nullptr;
  int (*stream_get_context)(void* stream, void** context) = nullptr;
  int (*module_load)(void** module, const void* image, unsigned count, int* options, void** values) = nullptr;
  int (*function_set_attribute)(void* function, int attribute, int value) = nullptr;
  int (*function_set_cache_config)(void* function, int preference) = nullptr;
  int (*function_get_parameter)(void* function, std::size_t index, std::size_t* offset,
                                std::size_t* size) = nullptr;
  int (*cluster_occupancy)(int* clusters, void* function, const gpu::launch_config*) = nullptr;
  int (*copy_host_to_device)(void* to, const void* from, std::size_t bytes, void* stream) = nullptr;
  int (*copy_device_to_host)(void* to, const void* from, std::size_t bytes, void* stream) = nullptr;
  int (*copy_device_to_device)(void* to, const void* from, std::size_t bytes, void* stream) = nullptr;
  int (*memset_async)(void* to, unsigned char value, std::size_t bytes, void* stream) = nullptr;
  int (*encode_tensor_map)(void* map, int type, unsigned rank, void* base, const std::uint64_t* shape,
                           const std::uint64_t* byte_strides, const unsigned* box,
                           const unsigned* element_strides, int interleave, int swizzle, int l2_promotion,
                           int fill) = nullptr;

  int (*graph_node_set_attribute)(void* node, int attribute, const void* value) = nullptr;
  int (*graph_add_edges)(void* graph, void* const* from, void* const* to, const graph_edge*,
                         std::size_t count) = nullptr;
  int (*graph_add_fill_node)(void** node, void* graph, void* const* after, std::size_t count,
                             const fill_node_parameters*, void* context) = nullptr;
  int (*graph_add_copy_node)(void** node, void* graph, void* const* after, std::size_t count,
                             const copy_node_parameters*, void* context) = nullptr;
  int (*graph_set_fill_node)(void* executable, void* node, const fill_node_parameters*,
                             void* context) = nullptr;
  int (*graph_set_copy_node)(void* executable, void* node, const copy_node_parameters*,
                             void* context) = nullptr;

  template <class Binder>
  void bind(Binder& symbols) {
    symbols.required(launch_with_config, "cuLaunchKernelEx");
    symbols.required(stream_is_capturing, "cuStreamIsCapturing");
    symbols.required(device_get_count, "cuDeviceGetCount");
    symbols.required(device_get_attribute, "cuDeviceGetAttribute");
    symbols.required(module_load, "cuModuleLoadDataEx");
    symbols.required(module_unload, "cuModuleUnload");
    symbols.required(module_get_function, "cuModuleGetFunction");
    symbols.required(function_get_attribute, "cuFuncGetAttribute");
    symbols.required(function_set_attribute, "cuFuncSetAttribute");
    symbols.required(function_set_cache_config, "cuFuncSetCacheConfig");
    symbols.required(occupancy, "cuOccupancyMaxActiveBlocksPerMultiprocessor");
    symbols.required(cluster_occupancy, "cuOccupancyMaxActiveClusters");
    symbols.required(pointer_get_attribute, "cuPointerGetAttribute");
    symbols.required(allocate, "cuMemAlloc_v2");
    symbols.required(free, "cuMemFree_v2");
    symbols.required(allocate_async, "cuMemAllocAsync");
    symbols.required(free_async, "cuMemFreeAsync");
    symbols.required(stream_create, "cuStreamCreate");
    symbols.required(stream_destroy, "cuStreamDestroy_v2");
    symbols.required(stream_synchronize, "cuStreamSynchronize");
    symbols.required(context_get_id, "cuCtxGetId");
    symbols.required(init, "cuInit");
    symbols.required(driver_get_version, "cuDriverGetVersion");
    symbols.required(get_error_name, "cuGetErrorName");
    symbols.required(get_error_string, "cuGetErrorString");
    symbols.required(device_get_name, "cuDeviceGetName");
    symbols.required(primary_context_retain, "cuDevicePrimaryCtxRetain");
    symbols.required(context_get_current, "cuCtxGetCurrent");
    symbols.required(context_set_current, "cuCtxSetCurrent");
    symbols.required(context_push, "cuCtxPushCurrent_v2");
    symbols.required(context_pop, "cuCtxPopCurrent_v2");
    symbols.required(context_get_device, "cuCtxGetDevice");
    symbols.required(stream_get_context, "cuStreamGetCtx");
    symbols.required(copy_host_to_device, "cuMemcpyHtoDAsync_v2");
    symbols.required(copy_device_to_host, "cuMemcpyDtoHAsync_v2");
    symbols.required(copy_device_to_device, "cuMemcpyDtoDAsync_v2");
    symbols.required(memset_async, "cuMemsetD8Async");
    symbols.required(encode_tensor_map, "cuTensorMapEncodeTiled");
    symbols.required(exchange_capture_mode, "cuThreadExchangeStreamCaptureMode");
    symbols.optional(context_get_limit, "cuCtxGetLimit");
    symbols.optional(context_set_limit, "cuCtxSetLimit");
    symbols.optional(function_get_parameter, "cuFuncGetParamInfo");
    symbols.optional(stream_get_capture_info, "cuStreamGetCaptureInfo_v2");
    symbols.optional(user_object_create, "cuUserObjectCreate");
    symbols.optional(user_object_release, "cuUserObjectRelease");
    symbols.optional(graph_retain_user_object, "cuGraphRetainUserObject");
    symbols.optional(graph_create, "cuGraphCreate");
    symbols.optional(graph_destroy, "cuGraphDestroy");
    symbols.optional(graph_add_kernel_node, "cuGraphAddKernelNode_v2");
    symbols.optional(graph_instantiate, "cuGraphInstantiateWithFlags");
    symbols.optional(graph_set_kernel_node, "cuGraphExecKernelNodeSetParams_v2");
    symbols.optional(graph_node_set_enabled, "cuGraphNodeSetEnabled");
    symbols.optional(graph_launch, "cuGraphLaunch");
    symbols.optional(graph_destroy_executable, "cuGraphExecDestroy");
    symbols.optional(graph_node_set_attribute, "cuGraphKernelNodeSetAttribute");
    symbols.optional(graph_add_edges, "cuGraphAddDependencies_v2");
    symbols.optional(graph_add_fill_node, "cuGraphAddMemsetNode");
    symbols.optional(graph_add_copy_node, "cuGraphAddMemcpyNode");
    symbols.optional(graph_set_fill_node, "cuGraphExecMemsetNodeSetParams");
    symbols.optional(graph_set_copy_node, "cuGraphExecMemcpyNodeSetParams");
    symbols.optional(pool_create, "cuMemPoolCreate");
    symbols.optional(pool_destroy, "cuMemPoolDestroy");
    symbols.optional(pool_set_attribute, "cuMemPoolSetAttribute");
    symbols.optional(allocate_from_pool, "cuMemAllocFromPoolAsync");
  }
};

}  // namespace tlaunch::inline v1::detail::cuda

// ---- cuda/contexts.hpp ----

namespace tlaunch::inline v1::detail::cuda {

/// Which context a call runs in. Places are told apart by context id, which unlike a handle is never reused.
template <class Driver>
class contexts : public gpu::driver_base<Driver, api> {
 public:
  TLAUNCH_INLINE bool current_place_id(std::uint64_t& id) const {
    unsigned long long current = 0;
    const bool known = this->context_get_id(nullptr, &current) == 0;
    id = current;
    return known;
  }

  status enter(const destination& wanted, place& where, int& way_back) const {
    int outcome = this->context_get_current(&where.context);
    if (outcome == 0 && where.context != nullptr) {
      outcome = this->context_get_device(&where.device);
    }
    const bool stays = where.context != nullptr && wanted.device.value_or(where.device) == where.device;
    if (outcome == 0 && !stays) {
      outcome = move_to(wanted, where, way_back);
    }
    unsigned long long id = 0;
    outcome = outcome != 0 ? outcome : this->context_get_id(where.context, &id);
    where.id = id;
    return this->check(outcome, "finding a context");
  }

  status reenter(const place& where, int& way_back) const {
    constexpr int context_is_destroyed = 709;
    unsigned long long id = 0;
    int outcome = this->context_get_id(where.context, &id);
    outcome = outcome != 0 ? outcome : id != where.id ? context_is_destroyed : push(where.context, way_back);
    return this->check(outcome, "returning to a context");
  }

  void leave(int /*way_back*/) const {
    void* popped = nullptr;
    this->context_pop(&popped);
  }

  /// Gives the thread the device's primary context, to keep.
  status select(int device) const {
    void* context = nullptr;
    if (const int retained = primary(device, context)) {
      return this->failure(retained, "cuDevicePrimaryCtxRetain");
    }
    return this->check(this->context_set_current(context), "cuCtxSetCurrent");
  }

 protected:
  void size_for_devices() {
    primaries_ = std::vector<std::atomic<void*>>(static_cast<std::size_t>(this->device_count));
  }

 private:
  /// A named device is visited. A thread that has no context yet is given one to keep, as the runtime does.
  int move_to(const destination& wanted, place& where, int& way_back) const {
    constexpr std::uintptr_t last_default_stream = 2;
    int outcome = 0;
    if (!wanted.device.has_value() && reinterpret_cast<std::uintptr_t>(wanted.stream) > last_default_stream) {
      outcome = this->stream_get_context(wanted.stream, &where.context);
    } else {
      outcome = primary(
          static_cast<int>(wanted.device.value_or(wanted.tensor_device < 0 ? 0 : wanted.tensor_device)),
          where.context);
    }
    if (outcome == 0) {
      outcome = wanted.device.has_value() ? push(where.context, way_back)
                                          : this->context_set_current(where.context);
    }
    return outcome != 0 ? outcome : this->context_get_device(&where.device);
  }

  int push(void* context, int& way_back) const {
    const int pushed = this->context_push(context);
    way_back = pushed == 0 ? 0 : -1;
    return pushed;
  }

  /// Retained once and never released, unless the program resets the device.
  int primary(int device, void*& context) const {
    constexpr int invalid_device = 101;
    if (device < 0 || device >= this->device_count) {
      return invalid_device;
    }
    std::atomic<void*>& kept = primaries_[static_cast<std::size_t>(device)];
    context = kept.load(std::memory_order_acquire);
    unsigned long long id = 0;
    if (context != nullptr && this->context_get_id(context, &id) == 0) {
      return 0;
    }
    const int retained = this->primary_context_retain(&context, device);
    kept.store(retained == 0 ? context : nullptr, std::memory_order_release);
    return retained;
  }

  mutable std::vector<std::atomic<void*>> primaries_;
};

}  // namespace tlaunch::inline v1::detail::cuda

// ---- cuda/ptx.hpp ----

// The little that is read from PTX. Its parameters are left to the driver.
namespace tlaunch::inline v1::detail::cuda {

inline bool is_ptx(byte_view file) {
  const std::string_view source = file.chars().substr(0, file.chars().find('\0'));
  return source.find(".version") != std::string_view::npos &&
         source.find(".target") != std::string_view::npos;
}

/// A kernel's `.reqntid`, which the driver enforces at launch but does not report. Zero if none is found.
inline grid required_block_in(std::string_view ptx, std::string_view kernel) {
  const auto from = [](std::string_view source, std::size_t at) {
    return at < source.size() ? source.substr(at) : "";
  };
  constexpr std::string_view directive = "\n.reqntid ";
  std::string_view rest = from(ptx, ptx.find(text({".entry ", kernel, "("})));
  rest = rest.substr(0, rest.find('{'));
  rest = from(from(rest, rest.find(directive)), directive.size());
  rest = rest.substr(0, rest.find_first_of("\r\n"));

  std::array<std::int64_t, 3> extents{0, 1, 1};
  std::size_t axis = 0;
  for (const char next : rest) {
    if (next == ',' && axis < 2) {
      extents[++axis] = 0;
    } else if (next >= '0' && next <= '9' && extents[axis] < int32_max) {
      extents[axis] = extents[axis] * 10 + (next - '0');
    } else if (next != ' ') {
      return {0};  // not as compilers write it, so it is left to the driver
    }
  }
  return {extents[0], extents[1], extents[2]};
}

}  // namespace tlaunch::inline v1::detail::cuda

// ---- cuda/cubin.hpp ----

// Reads a cubin, a fatbin or PTX. NVIDIA does not document the first two; the numbers here are measured.
namespace tlaunch::inline v1::detail::cuda {

/// Calls `visit(attribute, value, payload)` for each record of an `.nv.info` or `.nv.compat` section.
template <class Visit>
bool for_each_record(byte_view section, Visit visit) {
  constexpr std::uint8_t format_with_payload = 4;
  std::uint64_t at = 0;
  while (section.has(at, 4)) {
    const auto value = section.at<std::uint16_t>(at + 2);
    const std::uint64_t payload_size = section.at<std::uint8_t>(at) == format_with_payload ? value : 0;
    if (!section.has(at + 4, payload_size)) {
      return false;
    }
    visit(section.at<std::uint8_t>(at + 1), value, section.slice(at + 4, payload_size));
    at += 4 + payload_size;
  }
  return at == section.size();
}

inline result<gpu::binary_kernel> read_kernel_info(std::string_view name, byte_view section) {
  constexpr std::uint8_t max_block = 0x05;
  constexpr std::uint8_t required_block = 0x10;
  constexpr std::uint8_t parameter = 0x17;
  constexpr std::uint8_t required_cluster = 0x3D;
  constexpr std::uint8_t parameter_of_large_list = 0x45;

  gpu::binary_kernel kernel{.name = name, .warp_size = 32};
  std::size_t count = 0;
  bool is_whole = for_each_record(section, [&](std::uint8_t attribute, std::uint16_t, byte_view) {
    count += attribute == parameter || attribute == parameter_of_large_list ? 1 : 0;
  });
  if (count > limits::parameters) {
    return gpu::too_many("parameters", limits::parameters);
  }
  while (kernel.parameters.size() < count) {
    kernel.parameters.push_back({});
  }
  for_each_record(section, [&](std::uint8_t attribute, std::uint16_t, byte_view payload) {
    const grid extents{payload.at<std::uint32_t>(0), payload.at<std::uint32_t>(4),
                       payload.at<std::uint32_t>(8)};
    const auto ordinal = payload.at<std::uint16_t>(4);
    const auto packed_size = payload.at<std::uint32_t>(8);
    if ((attribute == parameter || attribute == parameter_of_large_list) && ordinal < count) {
      kernel.parameters[ordinal] = {payload.at<std::uint16_t>(6),
                                    attribute == parameter ? packed_size >> 18 : packed_size & 0xFFFF};
    } else if (attribute == required_block) {
      kernel.required_block = extents;
    } else if (attribute == max_block) {
      kernel.max_threads = volume(extents);
    } else if (attribute == required_cluster) {
      kernel.required_cluster = extents;
    }
  });
  for (const gpu::binary_parameter& found : kernel.parameters) {
    is_whole = is_whole && found.size != 0;
  }
  if (!is_whole) {
    return fail(errc::bad_binary, {"the parameter table of '", name, "' is corrupt"});
  }
  return {std::move(kernel)};
}

/// Only the note with the assembler's command line tells sm_100f from sm_100.
inline bool is_for_family(const elf_file& elf, std::string_view arch) {
  for (const elf_part& section : elf.sections) {
    if (section.name == ".note.nv.tkinfo") {
      return section.bytes.chars().find(text({"-arch ", arch, "f"})) != std::string_view::npos;
    }
  }
  return false;
}

inline std::string arch_of(const elf_file& elf) {
  if (elf.abi_version <= 7) {
    return text({"sm_", elf.flags & 0xFF, (elf.flags & 0x800) != 0 ? "a" : ""});
  }
  bool is_specific = (elf.flags & 0x8) != 0;
  for (const elf_part& section : elf.sections) {
    if (section.name == ".nv.compat") {
      for_each_record(section.bytes, [&](std::uint8_t attribute, std::uint16_t value, byte_view) {
        is_specific = is_specific || (attribute == 9 && value == 1);
      });
      break;
    }
  }
  const std::string arch = text({"sm_", (elf.flags >> 8) & 0xFF});
  return text({arch, is_specific ? "a" : is_for_family(elf, arch) ? "f" : ""});
}

struct code_usage {
  int registers = -1;
  std::uint64_t static_shared_bytes = 0;
};

/// By the index of each kernel's code section, which is the `info` of its other sections.
inline lean_vector<code_usage> read_usage(const elf_file& elf) {
  constexpr std::uint8_t register_count = 0x2F;
  const std::uint32_t sm = (elf.abi_version <= 7 ? elf.flags : elf.flags >> 8) & 0xFF;
  const std::uint64_t reserved_shared = sm >= 90 ? 1024 : 0;  // the system's, but counted in the section
  lean_vector<code_usage> usage;
  while (usage.size() < elf.sections.size()) {
    usage.push_back({});
  }
  byte_view symbols;
  byte_view records;
  for (const elf_part& section : elf.sections) {
    if (section.name == ".symtab") {
      symbols = section.bytes;
    } else if (section.name == ".nv.info") {
      records = section.bytes;
    } else if (section.name.starts_with(".nv.shared.") && section.info < usage.size() &&
               section.size > reserved_shared) {
      usage[section.info].static_shared_bytes = section.size - reserved_shared;
    }
  }
  for_each_record(records, [&](std::uint8_t attribute, std::uint16_t, byte_view payload) {
    const auto code = symbols.at<std::uint16_t>(std::uint64_t{payload.at<std::uint32_t>(0)} * 24 + 6);
    if (attribute == register_count && code < usage.size()) {
      usage[code].registers = payload.at<std::uint16_t>(4);
    }
  });
  return usage;
}

inline result<gpu::binary_target> read_cubin(byte_view file) {
  constexpr std::string_view info_prefix = ".nv.info.";
  constexpr std::uint32_t info_type = 0x7000'0000;
  const auto elf = read_elf(file, elf_machine_cuda);
  if (!elf) {
    return elf.error();
  }
  gpu::binary_target target{arch_of(*elf), file};
  const lean_vector<code_usage> usage = read_usage(*elf);
  std::uint64_t bytes_read = 0;
  for (const elf_part& section : elf->sections) {
    if (section.type != info_type || !section.name.starts_with(info_prefix)) {
      continue;
    }
    bytes_read += section.bytes.size();
    if (bytes_read > file.size()) {
      return fail(errc::bad_binary, {"truncated or corrupt: the cubin's sections overlap"});
    }
    auto kernel = read_kernel_info(section.name.substr(info_prefix.size()), section.bytes);
    if (!kernel) {
      return kernel.error();
    }
    if (section.info < usage.size()) {
      kernel->registers = usage[section.info].registers;
      kernel->static_shared_bytes = usage[section.info].static_shared_bytes;
    }
    target.kernels.push_back(std::move(*kernel));
  }
  return {std::move(target)};
}

inline constexpr std::uint32_t fatbin_magic = 0xBA55ED50;

inline result<gpu::binary> read_fatbin(byte_view file) {
  constexpr std::uint16_t kind_cubin = 2;
  constexpr std::uint64_t compressed = 0x2000 | 0x8000;
  constexpr std::uint64_t least_entry_header = 48;
  const auto header_size = file.at<std::uint16_t>(6);
  const auto body_size = file.at<std::uint64_t>(8);
  if (header_size < 16 || body_size == 0 || !file.has(header_size, body_size)) {
    return truncated("the fatbin's body", header_size, body_size, file);
  }
  const byte_view body = file.slice(header_size, body_size);
  gpu::binary out;
  for (std::uint64_t at = 0; at < body.size();) {
    const std::uint64_t entry_header = body.at<std::uint32_t>(at + 4);
    const auto payload_size = body.at<std::uint64_t>(at + 8);
    if (entry_header < least_entry_header || !body.has(at, entry_header) ||
        !body.has(at + entry_header, payload_size) || body.at<std::uint32_t>(at + 16) > payload_size) {
      return truncated("a fatbin entry", header_size + at + entry_header, payload_size, file);
    }
    if (body.at<std::uint16_t>(at) != kind_cubin || (body.at<std::uint64_t>(at + 40) & compressed) != 0) {
      out.unreadable = "a fatbin with PTX or compressed entries";
    } else if (out.targets.size() == limits::targets) {
      return gpu::too_many("fatbin entries", limits::targets);
    } else if (auto target = read_cubin(body.slice(at + entry_header, payload_size))) {
      out.targets.push_back(std::move(*target));
    } else {
      return about("fatbin entry", text({"sm_", body.at<std::uint32_t>(at + 28)}), target.error());
    }
    at += entry_header + payload_size;
  }
  return {std::move(out)};
}

inline result<gpu::binary> read_binary(byte_view file) {
  if (file.at<std::uint32_t>(0) == fatbin_magic) {
    return read_fatbin(file);
  }
  if (!is_elf(file)) {
    return is_ptx(file) ? result<gpu::binary>({.unreadable = "PTX", .ptx = file.chars()})
                        : gpu::unknown_format("a cubin, a fatbin or PTX", file);
  }
  auto target = read_cubin(file);
  if (!target) {
    return target.error();
  }
  gpu::binary out;
  out.targets.push_back(std::move(*target));
  return {std::move(out)};
}

}  // namespace tlaunch::inline v1::detail::cuda

// ---- cuda/tensor_maps.hpp ----

// Descriptors that Triton lowered to TMA.
namespace tlaunch::inline v1::detail::cuda {

/// The `elem_type` that Triton's metadata gives a descriptor of `type`.
constexpr std::int64_t triton_element_type(dtype type) {
  switch (type) {
    case dtype::i16:
    case dtype::u16:
      return 1;
    case dtype::u32:
      return 2;
    case dtype::i32:
      return 3;
    case dtype::u64:
      return 4;
    case dtype::i64:
      return 5;
    case dtype::fp16:
      return 6;
    case dtype::fp32:
      return 7;
    case dtype::fp64:
      return 9;
    case dtype::bf16:
      return 10;
    default:
      return 0;
  }
}

/// Triton numbers the types as the device does; the encoder has three of them in another order.
constexpr int encoder_element_type(std::int64_t triton_type) {
  return static_cast<int>(triton_type == 8 ? 10 : triton_type == 9 ? 8 : triton_type == 10 ? 9 : triton_type);
}

inline status check_tensor_map(const signature& declared, std::size_t slot_index, const tensor_map& map) {
  const slot& leaf = declared.slots[slot_index];
  if (status swizzle = check_option("tensor_maps swizzle", map.swizzle, 0, 6); !swizzle) {
    return swizzle;
  }
  if (status type = check_option("tensor_maps elem_type", map.elem_type, 0, 15); !type) {
    return type;
  }
  for (const std::int64_t extent : map.block_size) {
    if (status box = check_option("tensor_maps block_size", extent, 1, 256); !box) {
      return box;
    }
  }
  // Triton's frontend does not always keep an integer's sign, and packed types are declared as bytes.
  const std::int64_t type = map.elem_type.value_or(0);
  const bool names_a_float = type == 6 || type == 7 || type == 9 || type == 10;
  const bool is_wide_float = is_floating(leaf.type) && size_of(leaf.type) > 1;
  const bool is_fp32_variant = leaf.type == dtype::fp32 && (type == 8 || type == 11 || type == 12);
  const bool same_type =
      is_fp32_variant || type == triton_element_type(leaf.type) || (!names_a_float && !is_wide_float);
  if (map.block_size.size() != leaf.rank || map.elem_size != size_of(leaf.type) || !same_type) {
    return fail(
        errc::signature_mismatch,
        {name_argument(declared, slot_index), " has elements of ", size_of(leaf.type),
         " bytes and elem_type ", triton_element_type(leaf.type), ", but its tensor map has rank ",
         map.block_size.size(), ", elements of ", map.elem_size.value_or(0), " bytes and elem_type ", type});
  }
  return {};
}

inline status plan_tensor_maps(gpu::plan& kernel, const std::vector<tensor_map>& maps) {
  if (kernel.options.rules.tensor_maps && maps.size() != kernel.descriptors.size()) {
    return fail(errc::signature_mismatch,
                {"the signature ", spell(kernel.declared), " has ", kernel.descriptors.size(),
                 " descriptors, but .tensor_maps has ", maps.size()});
  }
  for (std::uint32_t parameter = 0; parameter < kernel.parameters.size(); ++parameter) {
    if (kernel.parameters[parameter].role != parameter_role::tensor_map) {
      continue;
    }
    const std::uint32_t slot_index = kernel.parameters[parameter].slot_index;
    const slot& leaf = kernel.declared.slots[slot_index];
    const tensor_map& map = maps[kernel.tensor_maps.size()];
    if (status fits = check_tensor_map(kernel.declared, slot_index, map); !fits) {
      return fits;
    }
    if (map.fp4_padded) {
      kernel.descriptors[kernel.tensor_maps.size()] =
          descriptor_rule::launchable(kernel.options.rules, kernel.declared, slot_index, 32);
    }
    gpu::tensor_map_plan planned{parameter,
                                 slot_index,
                                 leaf.first_word,
                                 leaf.rank,
                                 size_of(leaf.type),
                                 encoder_element_type(map.elem_type.value_or(0)),
                                 static_cast<int>(map.swizzle.value_or(0)),
                                 map.fp4_padded};
    for (std::uint32_t inner = 0; inner < leaf.rank; ++inner) {
      planned.box[inner] = static_cast<unsigned>(map.block_size[leaf.rank - 1 - inner]);
    }
    kernel.tensor_maps.push_back(planned);
  }
  return {};
}

/// The descriptor has passed its rule. Returns the driver's status.
TLAUNCH_INLINE int encode_descriptor(const api& driver, int driver_version, const gpu::tensor_map_plan& map,
                                     const word* frame, tensor_map_bytes& out) {
  constexpr int type_tf32 = 11;
  constexpr int l2_promotion_128 = 2;
  constexpr word small_tensor = 128 * 1024;
  static constexpr std::array<unsigned, 5> element_strides{1, 1, 1, 1, 1};

  const descriptor_words fields{map.rank};
  const word* words = frame + map.first_word;
  // The encoder counts from the innermost axis, and leaves out that axis's stride.
  std::array<std::uint64_t, 5> shape;
  std::array<std::uint64_t, 4> byte_strides{};
  shape[0] = words[descriptor_words::shape(map.rank - 1)] << (map.fp4_padded ? 1 : 0);
  word last_element = (shape[0] - 1) * map.element_size;
  for (std::uint32_t inner = 1; inner < map.rank; ++inner) {
    const std::uint32_t axis = map.rank - 1 - inner;
    const word stride = words[fields.stride(axis)] * map.element_size;
    shape[inner] = words[descriptor_words::shape(axis)];
    byte_strides[inner - 1] = stride;
    last_element += (shape[inner] - 1) * (stride < small_tensor ? stride : small_tensor);
  }
  const int encoded =
      driver.encode_tensor_map(&out, words[fields.round_to_tf32()] != 0 ? type_tf32 : map.element_type,
                               map.rank, reinterpret_cast<void*>(words[0]), shape.data(), byte_strides.data(),
                               map.box.data(), element_strides.data(), 0, map.swizzle, l2_promotion_128,
                               static_cast<int>(words[fields.nan_padding()]));
  // Drivers up to 13.1 set a bit that is wrong for tensors under 128 KiB. Triton and CUTLASS clear it too.
  if (encoded == 0 && driver_version <= 13010 && last_element + 1 < small_tensor) {
    out.words[1] &= ~(word{1} << 21);
  }
  return encoded;
}

}  // namespace tlaunch::inline v1::detail::cuda

// ---- cuda/driver.hpp ----

namespace tlaunch::inline v1::detail::cuda {

/// What CUDA does differently from HIP, as the shared launch core asks for it.
struct driver : contexts<driver> {
  using node_parameters = kernel_node_parameters;

  static constexpr bool can_read_tables = true;
  static constexpr gpu::device_attributes attributes = device_attributes;
  static constexpr int attribute_memory_pools = cuda::attribute_memory_pools;
  static constexpr grid max_grid_anywhere{int32_max, 65535, 65535};

  int version = 0;

  status open() {
    // The unversioned name may be the toolkit's stub.
    const platform::library library =
        platform::open_library(platform::is_windows ? "nvcuda.dll" : "libcuda.so.1");
    if (library.handle == nullptr) {
      return fail(errc::runtime_not_found, {"no NVIDIA driver was found: ", library.failure});
    }
    symbol_binder symbols(library);
    bind(symbols);
    if (status complete = symbols.finish("a driver for CUDA 12.0"); !complete) {
      return complete;
    }
    int outcome = init(0);
    outcome = outcome != 0 ? outcome : driver_get_version(&version);
    outcome = outcome != 0 ? outcome : device_get_count(&device_count);
    size_for_devices();
    return check(outcome, "looking for an NVIDIA GPU");
  }

  [[nodiscard]] std::string spell_status(int status) const {
    const char* name = nullptr;
    const char* words = nullptr;
    return get_error_name(status, &name) == 0 && get_error_string(status, &words) == 0
               ? text({name, ": ", words})
               : "an unknown error";
  }

  static void clear_last_error() {}

  status describe(int device, device_properties& out) const {
    std::array<char, 257> name{};
    if (const int named = device_get_name(name.data(), static_cast<int>(name.size()) - 1, device)) {
      return failure(named, "cuDeviceGetName");
    }
    int major = 0;
    int minor = 0;
    if (status read = read_attributes(
            device, {{attribute_capability_major, &major}, {attribute_capability_minor, &minor}});
        !read) {
      return read;
    }
    out.name = name.data();
    out.arch = text({"sm_", major, minor});
    status read = read_common_properties(device, device_attributes, out);
    // sm_107 can turn most of its L1 cache into shared memory. An older driver does not know the attribute.
    if (int oversized = 0; out.arch == "sm_107" &&
                           device_get_attribute(&oversized, attribute_max_oversized_shared, device) == 0 &&
                           oversized > out.max_shared_bytes) {
      out.max_shared_bytes = oversized;
    }
    return read;
  }

  static result<gpu::binary> read_binary(byte_view file) { return cuda::read_binary(file); }
  static status complete_plan(gpu::plan& kernel, const std::vector<tensor_map>& maps) {
    kernel.options.oversized_shared = kernel.options.shared_bytes > 228 * 1024;  // as in Triton's launcher
    return plan_tensor_maps(kernel, maps);
  }

  result<void*> load(const void* image, const gpu::binary& contents, const device_properties& device,
                     const gpu::binary_target*& /*chosen*/) const {
    std::array<char, 2048> log{};
    std::array<int, 2> options{jit_error_log, jit_error_log_size};
    std::array<void*, 2> values{log.data(), reinterpret_cast<void*>(log.size() - 1)};
    void* module = nullptr;
    if (const int loaded = module_load(&module, image, 2, options.data(), values.data())) {
      const error cause = failure(loaded, text({"loading ", contents.spell_targets(), " on ", device.arch}),
                                  gpu::kind_of_load_failure(loaded));
      return error(cause.code(), text({cause.what(), log[0] != '\0' ? "\n" : "", log.data()}), loaded);
    }
    return module;
  }

  /// The driver itself waits for the work in flight.
  int wait_and_unload(void* module) const { return module_unload(module); }
  int wait_and_destroy(void* executable) const { return graph_destroy_executable(executable); }

  /// For PTX and compressed images, only the driver can read the table.
  status check_loaded(const gpu::plan& kernel, const gpu::binary& contents, void* function) const {
    if (function_get_parameter == nullptr) {
      bool is_checked = kernel.options.allow_unchecked;
      for (const gpu::binary_target& target : contents.targets) {
        is_checked = is_checked || target.find(kernel.name) != nullptr;
      }
      return is_checked ? status()
                        : gpu::cannot_check(contents, "this driver has no cuFuncGetParamInfo (CUDA 12.4)");
    }
    gpu::binary_kernel loaded{
        .name = kernel.name, .required_block = required_block_in(contents.ptx, kernel.name), .warp_size = 32};
    while (loaded.parameters.size() < limits::parameters) {
      std::size_t offset = 0;
      std::size_t size = 0;
      const int read = function_get_parameter(function, loaded.parameters.size(), &offset, &size);
      if (read == gpu::code::invalid_value) {  // past the last one; there is no call for the count
        break;
      }
      if (read != 0) {
        return failure(read, "cuFuncGetParamInfo");
      }
      loaded.parameters.push_back({offset, size});
    }
    int max_threads = 0;
    if (const int read =
            function_get_attribute(&max_threads, gpu::function_attribute::max_threads, function)) {
      return failure(read, "reading the kernel's attributes");
    }
    loaded.max_threads = static_cast<std::uint64_t>(max_threads);
    if (status read = read_required_cluster(function, loaded.required_cluster); !read) {
      return read;
    }
    if (status matches =
            gpu::check_parameters(kernel.declared, kernel.parameters, loaded.parameters, "as loaded");
        !matches) {
      return matches;
    }
    return gpu::check_geometry(kernel.options, loaded, "as loaded");
  }

  static grid max_blocks(const device_properties& device, const grid& /*block*/) { return device.max_grid; }

  status prepare(const gpu::settings& options, const device_properties& /*device*/,
                 gpu::binding<driver>& bound) const {
    constexpr std::uint64_t portable_cluster = 8;
    bound.resources.spilled_registers = bound.resources.local_bytes / 4;
    if (options.has_clusters() && options.is_triton()) {
      bound.add_attribute(gpu::launch_attribute::cluster_policy, {cluster_policy_spread});
    }
    if (options.oversized_shared) {
      bound.add_attribute(launch_shared_mode, {shared_mode_oversized});
    }
    if (options.pdl) {
      bound.add_attribute(gpu::launch_attribute::programmatic_serialization, {1});
    }
    if (!options.is_triton() && !options.has_clusters()) {
      grid required{0};
      if (status read = read_required_cluster(bound.function, required); !read) {
        return read;
      }
      bound.grid_multiple = required.empty() ? grid{1} : required;
    }

    int outcome = allow_shared_memory(options, bound);
    if (outcome == 0 &&
        volume(options.has_clusters() ? options.cluster : bound.grid_multiple) > portable_cluster) {
      outcome = function_set_attribute(bound.function, function_non_portable_cluster, 1);
    }
    return check(outcome, "setting the kernel's attributes");
  }

  /// Clusters cannot straddle groups of multiprocessors, so fewer blocks fit than occupancy alone says.
  status limit_to_resident_clusters(const gpu::settings& options, const gpu::binding<driver>& bound,
                                    std::int64_t& blocks) const {
    if (!options.has_clusters()) {
      return {};
    }
    gpu::launch_config one_cluster = bound.config_for(options.cluster, nullptr);
    const std::array<gpu::launch_attribute, 2> needed{{bound.attributes[0],  // the cluster's size comes first
                                                       {launch_shared_mode, {shared_mode_oversized}}}};
    one_cluster.attributes = needed.data();
    one_cluster.attribute_count = options.oversized_shared ? 2 : 1;
    int clusters = 0;
    if (const int measured = cluster_occupancy(&clusters, bound.function, &one_cluster)) {
      return failure(measured, text({"measuring the occupancy of clusters of ", spell(options.cluster)}));
    }
    const std::int64_t in_clusters = clusters * static_cast<std::int64_t>(volume(options.cluster));
    blocks = in_clusters < blocks ? in_clusters : blocks;
    return {};
  }

  TLAUNCH_INLINE status encode_tensor_maps(const gpu::plan& kernel, const frame_view& frame) const {
    tensor_map_bytes* out = frame.tensor_maps;
    for (const gpu::tensor_map_plan& map : kernel.tensor_maps) {
      const int encoded =
          frame.has_tensor_maps ? 0 : encode_descriptor(*this, version, map, frame.words, *out);
      if (encoded != 0) [[unlikely]] {
        return encoding_failure(kernel, map, encoded);
      }
      frame.parameters[map.parameter] = out++;
    }
    return {};
  }

  static status check_capturable(const gpu::settings& /*options*/) { return {}; }

  /// No driver is known to keep a node's mode of shared memory.
  [[nodiscard]] bool fits_in_graph(const gpu::settings& options) const {
    return graph_node_set_attribute != nullptr && !options.oversized_shared;
  }

  /// In a graph, PDL is a kind of edge. A driver without it (before 12.3) gets an ordinary one, which only
  /// waits longer. So does a kernel that follows a fill or a copy.
  int add_node(void*& node, void* graph, void* previous, bool follows_kernel,
               const node_parameters& parameters, const gpu::binding<driver>& bound) const {
    const std::span attributes(bound.attributes.data(), bound.attribute_count);
    const auto is_pdl = [](const gpu::launch_attribute& attribute) {
      return attribute.id == gpu::launch_attribute::programmatic_serialization;
    };
    const bool overlaps =
        follows_kernel && graph_add_edges != nullptr && !attributes.empty() && is_pdl(attributes.back());
    const bool follows = previous != nullptr && !overlaps;
    int outcome =
        graph_add_kernel_node(&node, graph, follows ? &previous : nullptr, follows ? 1 : 0, &parameters);
    for (const gpu::launch_attribute& attribute : attributes) {
      outcome = outcome != 0 || is_pdl(attribute)
                    ? outcome
                    : graph_node_set_attribute(node, attribute.id, attribute.value.data());
    }
    return outcome == 0 && overlaps ? graph_add_edges(graph, &previous, &node, &programmatic_edge, 1)
                                    : outcome;
  }

  int add_transfer_node(void*& node, void* graph, void* previous, const gpu::transfer& work,
                        const place& where) const {
    const fill_node_parameters fill = fill_for(work);
    const copy_node_parameters copy = copy_for(work);
    void* const* const after = previous != nullptr ? &previous : nullptr;
    const std::size_t count = previous != nullptr ? 1 : 0;
    return work.source == nullptr ? graph_add_fill_node(&node, graph, after, count, &fill, where.context)
                                  : graph_add_copy_node(&node, graph, after, count, &copy, where.context);
  }

  int set_transfer_node(void* executable, void* node, const gpu::transfer& work, const place& where) const {
    const fill_node_parameters fill = fill_for(work);
    const copy_node_parameters copy = copy_for(work);
    return work.source == nullptr ? graph_set_fill_node(executable, node, &fill, where.context)
                                  : graph_set_copy_node(executable, node, &copy, where.context);
  }

  /// `cuLaunchKernelEx` takes 1% to 3% less time than `cuLaunchKernel`.
  TLAUNCH_INLINE int launch_without_attributes(const gpu::launch_config& call, void* function,
                                               void** parameters) const {
    return launch_with_attributes(call, function, parameters);
  }

  int launch_with_attributes(const gpu::launch_config& call, void* function, void** parameters) const {
    return launch_with_config(&call, function, parameters, nullptr);
  }

  int zero(void* address, std::size_t bytes, void* stream) const {
    return memset_async(address, 0, bytes, stream);
  }
  int set_bytes(void* address, unsigned char value, std::size_t bytes, void* stream) const {
    return memset_async(address, value, bytes, stream);
  }
  int copy_on_device(void* to, const void* from, std::size_t bytes, void* stream) const {
    return copy_device_to_device(to, from, bytes, stream);
  }
  int copy_to_device(void* to, const void* from, std::size_t bytes, void* stream) const {
    return copy_host_to_device(to, from, bytes, stream);
  }
  int copy_to_host(void* to, const void* from, std::size_t bytes, void* stream) const {
    return copy_device_to_host(to, from, bytes, stream);
  }

 private:
  static fill_node_parameters fill_for(const gpu::transfer& work) {
    return {work.target, 0, work.value, work.element_bytes, work.bytes / work.element_bytes, 1};
  }
  static copy_node_parameters copy_for(const gpu::transfer& work) {
    return {{.device = work.source}, {.device = work.target}, {work.bytes, 1, 1}};
  }

  /// Kernels with other sizes may share the function, so this allows the most that any of them could ask for.
  [[nodiscard]] int allow_shared_memory(const gpu::settings& options,
                                        const gpu::binding<driver>& bound) const {
    constexpr std::int64_t without_opt_in = 49152;
    const int static_bytes = bound.resources.static_shared_bytes;
    const std::int64_t needed = std::int64_t{options.shared_bytes} + static_bytes;
    if (needed <= without_opt_in) {
      return 0;
    }
    int with_opt_in = 0;
    if (const int read =
            device_get_attribute(&with_opt_in, device_attributes.max_shared_bytes, bound.where.device)) {
      return read;
    }
    if (needed > with_opt_in) {
      return function_set_attribute(bound.function, function_shared_mode, shared_mode_oversized);
    }
    const int allowed =
        function_set_attribute(bound.function, function_max_dynamic_shared, with_opt_in - static_bytes);
    return allowed != 0 ? allowed : function_set_cache_config(bound.function, cache_prefer_shared);
  }

  TLAUNCH_COLD status encoding_failure(const gpu::plan& kernel, const gpu::tensor_map_plan& map,
                                       int encoded) const {
    return failure(encoded, text({"encoding ", name_argument(kernel.declared, map.slot_index)}),
                   encoded == gpu::code::invalid_value ? errc::bad_argument : errc::driver_error);
  }

  status read_required_cluster(void* function, grid& required) const {
    std::array<int, 3> extents{};
    for (int axis = 0; axis < 3; ++axis) {
      if (const int read = function_get_attribute(&extents[static_cast<std::size_t>(axis)],
                                                  function_required_cluster_x + axis, function)) {
        return failure(read, "reading the kernel's cluster");
      }
    }
    required = {extents[0], extents[1], extents[2]};
    return {};
  }
};

}  // namespace tlaunch::inline v1::detail::cuda

// ---- detail/gpu/graph_cache.hpp ----

namespace tlaunch::inline v1::detail::gpu {

/// Decides which lists of kernels get a graph. A build costs as much as many plain steps, so a list earns one
/// by coming back, and never takes the place of a graph that is still in use.
template <class Graph>
class graph_cache {
 public:
  struct slot {
    std::uint64_t hash = 0;
    std::uint64_t last_used = 0;  ///< Zero while the slot is free.
    std::unique_ptr<Graph> graph{};
    bool has_failed = false;  ///< The driver refused this list; try again when the slot is stale.
  };

  /// The slot for this step, or null if it should be launched plainly. A slot with no graph is for building.
  template <class Runs>
  slot* choose(std::uint64_t hash, Runs runs) {
    ++now_;
    slots_.resize(8);
    slot* oldest = &slots_.front();
    for (slot& candidate : slots_) {
      if (candidate.hash == hash && candidate.graph != nullptr && runs(*candidate.graph)) {
        candidate.last_used = now_;
        return &candidate;
      }
      if (candidate.hash == hash && candidate.has_failed && !is_stale(candidate)) {
        return nullptr;
      }
      oldest = candidate.last_used < oldest->last_used ? &candidate : oldest;
    }
    if (!was_seen(hash) || !is_stale(*oldest)) {
      return nullptr;
    }
    *oldest = {hash, now_};
    return oldest;
  }

  slot* reuse(slot& again) {
    again.last_used = ++now_;
    return &again;
  }

  void give_up(slot& failed) { failed = {failed.hash, now_, nullptr, true}; }

 private:
  static constexpr std::uint64_t steps_until_stale = 64;

  [[nodiscard]] bool is_stale(const slot& candidate) const {
    return candidate.last_used == 0 || now_ - candidate.last_used > steps_until_stale;
  }

  bool was_seen(std::uint64_t hash) {
    for (const std::uint64_t earlier : seen_) {
      if (earlier == hash) {
        return true;
      }
    }
    seen_[seen_count_++ % seen_.size()] = hash;
    return false;
  }

  std::vector<slot> slots_;  ///< On the heap, so that pointers to them survive a move.
  std::array<std::uint64_t, 32> seen_{};
  std::size_t seen_count_ = 0;
  std::uint64_t now_ = 0;
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- gpu_module.hpp ----

namespace tlaunch::inline v1 {
namespace detail {

struct module_access {
  static auto& code_of(const auto& module) { return *module.code_; }
};

}  // namespace detail

/// A device binary, such as `hip::module`. It copies and reads its bytes, and touches no driver.
/// Copies and kernels share the code, which is loaded on first use and unloaded with the last of them.
template <class Backend>
class gpu_module {
  using shared_code = typename Backend::driver_::module_code;

 public:
  TLAUNCH_THROWS explicit gpu_module(std::span<const std::byte> bytes)
      : gpu_module(try_create(bytes).value()) {}

  static result<gpu_module> try_create(std::span<const std::byte> bytes) {
    if (bytes.size() > detail::limits::file_bytes) {
      return detail::too_large(detail::limits::file_bytes);
    }
    auto code = shared_code::read(bytes);
    if (!code) {
      return code.error();
    }
    return gpu_module(std::move(*code));
  }

  TLAUNCH_THROWS static gpu_module from_file(const std::string& path) { return try_from_file(path).value(); }

  static result<gpu_module> try_from_file(const std::string& path) {
    const auto bytes = detail::read_file(path);
    auto code = bytes ? try_create(*bytes) : bytes.error();
    if (!code) {
      return detail::about("file", path, code.error());
    }
    return code;
  }

  // Moving copies, so that no module is ever empty.
  gpu_module(const gpu_module&) = default;
  gpu_module& operator=(const gpu_module&) = default;
  ~gpu_module() = default;

 private:
  friend typename Backend::entry_;
  friend detail::module_access;

  explicit gpu_module(std::shared_ptr<shared_code> code) : code_(std::move(code)) {}

  std::shared_ptr<shared_code> code_;
};

}  // namespace tlaunch::inline v1

// ---- detail/device/binding_list.hpp ----

namespace tlaunch::inline v1::detail {

/// One kernel's bindings, one for each place where it has run. Reading takes no lock: the list only grows.
/// A `Binding` has the members `where`, `next` and `is_always_checked`.
template <class Binding>
class binding_list {
 public:
  binding_list() = default;
  binding_list(const binding_list&) = delete;
  binding_list& operator=(const binding_list&) = delete;
  ~binding_list() {
    for (const Binding* bound = newest_.load(); bound != nullptr;) {
      delete std::exchange(bound, bound->next);
    }
  }

  /// Null until the kernel has been loaded somewhere.
  [[nodiscard]] const Binding* newest() const { return newest_.load(std::memory_order_acquire); }

  /// Null too if any binding `is_always_checked`, so that the warm path need not ask.
  [[nodiscard]] TLAUNCH_INLINE const Binding* newest_if_warm() const {
    return newest_if_warm_.load(std::memory_order_acquire);
  }

  /// The binding for a place's id, among `first` and those that are older. Null if there is none.
  [[nodiscard]] TLAUNCH_INLINE static const Binding* find(const Binding& first, std::uint64_t id) {
    if (first.where.id == id) [[likely]] {
      return &first;
    }
    return search(first.next, id);
  }

  /// `make()` gives a `result` of a `unique_ptr`. Only one thread at a time runs it.
  template <class Make>
  TLAUNCH_INLINE result<const Binding*> find_or_add(std::uint64_t id, Make make) const {
    const Binding* const first = newest();
    if (const Binding* bound = first != nullptr ? find(*first, id) : nullptr) {
      return bound;
    }
    return add(id, make);
  }

 private:
  template <class Make>
  TLAUNCH_COLD result<const Binding*> add(std::uint64_t id, Make make) const {
    const std::lock_guard lock(mutex_);
    const Binding* const older = newest();
    if (const Binding* bound = search(older, id)) {
      return bound;
    }
    auto made = make();
    if (!made) {
      return made.error();
    }
    (*made)->next = older;
    const Binding* const bound = made->release();
    const bool all_are_warm = !bound->is_always_checked && newest_if_warm() == older;
    newest_.store(bound);
    newest_if_warm_.store(all_are_warm ? bound : nullptr);
    return bound;
  }

  [[nodiscard, gnu::noinline]] static const Binding* search(const Binding* bound, std::uint64_t id) {
    while (bound != nullptr && bound->where.id != id) {
      bound = bound->next;
    }
    return bound;
  }

  mutable std::atomic<const Binding*> newest_if_warm_{nullptr};
  mutable std::atomic<const Binding*> newest_{nullptr};
  mutable std::mutex mutex_;
};

}  // namespace tlaunch::inline v1::detail

// ---- detail/device/scratch_checks.hpp ----

namespace tlaunch::inline v1::detail {

constexpr bool is_given(const scratch_buffer& buffer) { return buffer.data != nullptr || buffer.bytes != 0; }

TLAUNCH_COLD inline status unfit_scratch(const char* source, const scratch_buffer& buffer,
                                         const scratch_request& request) {
  return fail(errc::bad_argument,
              {source, ": expected ", request.bytes, " bytes aligned to ", request.alignment, ", got ",
               buffer.bytes, " bytes at ", hex(reinterpret_cast<word>(buffer.data))});
}

TLAUNCH_INLINE status check_scratch(const char* source, const scratch_buffer& buffer,
                                    const scratch_request& request) {
  const auto address = reinterpret_cast<word>(buffer.data);
  const bool fits = address != 0 && buffer.bytes >= request.bytes && (address & (request.alignment - 1)) == 0;
  return fits ? status() : unfit_scratch(source, buffer, request);
}

}  // namespace tlaunch::inline v1::detail

// ---- detail/gpu/zeroing.hpp ----

// The buffers that a launch clears on its stream, just before the kernel, and even if its grid is empty.
namespace tlaunch::inline v1::detail::gpu {

inline status check_zeroed_buffers(const plan& kernel, const word* frame) {
  for (const std::size_t index : kernel.zeroed) {
    if (frame[kernel.declared.slots[index].first_word + bytes_word] == unknown_extent) {
      return bad_argument(kernel.declared, index,
                          {"a contiguous buffer of known size, since it is zeroed first"}, {"another"});
    }
  }
  return {};
}

template <class Driver>
status zero_buffers(const plan& kernel, const Driver& driver, const word* frame, void* stream) {
  for (const std::size_t index : kernel.zeroed) {
    const word* pointer = frame + kernel.declared.slots[index].first_word;
    const word bytes = pointer[bytes_word];
    if (const int zeroed = bytes == 0 ? 0 : driver.zero(reinterpret_cast<void*>(pointer[0]), bytes, stream)) {
      return driver.failure(zeroed, text({"zeroing ", name_argument(kernel.declared, index)}));
    }
  }
  return {};
}

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/launch_checks.hpp ----

namespace tlaunch::inline v1::detail::gpu {

/// What can be refused with no driver.
template <class Driver>
status check_anywhere(const plan& kernel, const grid& programs, const frame_view& frame) {
  if (status fits = check_grid(programs, Driver::max_grid_anywhere); !fits) {
    return fits;
  }
  for (const descriptor_rule& rule : kernel.descriptors) {
    if (status follows = rule.check(kernel.declared, frame.words); !follows) {
      return follows;
    }
  }
  return check_zeroed_buffers(kernel, frame.words);
}

/// Replaces each address with the device's own for it, which differs for mapped host memory.
template <class Driver>
status check_pointers(const plan& kernel, const Driver& driver, const frame_view& frame) {
  for (std::size_t index = 0; index < kernel.declared.slots.size(); ++index) {
    const slot& leaf = kernel.declared.slots[index];
    if (leaf.kind != argument_kind::pointer && leaf.kind != argument_kind::descriptor) {
      continue;
    }
    word& address = frame.words[leaf.first_word];
    word on_device = 0;
    const int asked = address == 0
                          ? 0
                          : driver.pointer_get_attribute(&on_device, pointer_attribute_device_address,
                                                         reinterpret_cast<void*>(address));
    if (asked == code::invalid_value) {
      driver.clear_last_error();
      return bad_argument(kernel.declared, index, {"memory that the device can reach"},
                          {hex(address), ", probably host memory"});
    }
    if (asked != 0) {
      return driver.failure(asked, text({"checking ", name_argument(kernel.declared, index)}));
    }
    address = on_device;
  }
  return {};
}

template <class Driver>
status check_in_place(const plan& kernel, const binding<Driver>& bound, const grid& programs,
                      const frame_view& frame) {
  if (status fits = check_grid(programs, bound.max_grid); !fits) {
    return fits;
  }
  if (const grid& multiple = bound.grid_multiple;
      multiple != grid{1} &&
      (programs.x % multiple.x != 0 || programs.y % multiple.y != 0 || programs.z % multiple.z != 0)) {
    return fail(errc::bad_grid, {"expected a grid that divides into clusters of ", spell(multiple), ", got ",
                                 spell(programs)});
  }
  if (const auto most = static_cast<std::uint64_t>(bound.resources.max_cooperative_grid);
      kernel.options.cooperative && volume(programs) > most) {
    return fail(errc::bad_grid,
                {"a cooperative grid must be resident at once: expected at most ", kernel.blocks_in({most}),
                 " blocks, got ", kernel.blocks_in(programs), " for the grid ", spell(programs)});
  }
  if (status there = check_tensor_device(kernel.declared, frame, bound.where.device); !there) {
    return there;
  }
  return kernel.options.check_pointers ? check_pointers(kernel, *bound.driver, frame) : status();
}

/// True too if the driver cannot say. The null stream cannot be captured.
TLAUNCH_INLINE bool may_be_capturing(const api& driver, void* stream) {
  int capture_status = 0;
  return stream != nullptr &&
         (driver.stream_is_capturing(stream, &capture_status) != 0 || capture_status != 0);
}

template <class Driver>
status prepare_for_capture(const plan& kernel, const binding<Driver>& bound, void* stream) {
  int capture_status = 0;
  if (const int asked = stream != nullptr ? bound.driver->stream_is_capturing(stream, &capture_status) : 0) {
    return bound.driver->failure(asked, "asking about the stream");
  }
  if (capture_status != capture_status_active) {
    return {};
  }
  if (status allowed = bound.driver->check_capturable(kernel.options); !allowed) {
    return allowed;
  }
  return bound.code != nullptr ? tie_to_capture(bound.code, stream) : status();
}

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/scratch.hpp ----

namespace tlaunch::inline v1::detail::gpu {

template <class Driver, class Backend>
TLAUNCH_INLINE scratch_request request_for(const plan& kernel, const binding<Driver>& bound,
                                           const config<Backend>& launch, scratch_kind kind) {
  const scratch_need& need =
      kind == scratch_kind::global ? kernel.options.global_scratch : kernel.options.profile_scratch;
  return {saturating_product(kernel.blocks_in(launch.grid), need.bytes_per_block), need.alignment,
          launch.stream, bound.where.device, kind};
}

/// Scratch of one kind. It is given back once its work is enqueued, in stream order, so no two threads,
/// streams or graphs ever share a live buffer.
template <class Driver>
class scratch_lease {
 public:
  scratch_lease(const binding<Driver>& bound, const scratch_request& request, scratch_allocator* allocator)
      : bound_(bound), request_(request), allocator_(allocator) {}
  scratch_lease(scratch_lease&& other) noexcept
      : bound_(other.bound_),
        request_(other.request_),
        allocator_(other.allocator_),
        owned_(std::exchange(other.owned_, nullptr)) {}
  TLAUNCH_INLINE ~scratch_lease() {
    if (owned_ == nullptr) {
      return;
    }
    if (allocator_ != nullptr) {
      allocator_->deallocate(owned_, request_);
    } else if (lacks_pool()) [[unlikely]] {
      waiting_free{bound_.driver, bound_.where}(owned_);
    } else if (bound_.driver->free_async(owned_, request_.stream) != 0) {
      bound_.driver->clear_last_error();
    }
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status acquire(const scratch_buffer& lent, word& address) {
    if (request_.bytes == 0) {
      return {};
    }
    if (is_given(lent)) {
      address = reinterpret_cast<word>(lent.data);
      return check_scratch(".scratch", lent, request_);
    }
    if (request_.bytes > (uint64_max >> 1)) [[unlikely]] {
      return lacking("that is more than any device has");
    }
    if (allocator_ != nullptr) {
      owned_ = allocator_->allocate(request_);
      address = reinterpret_cast<word>(owned_);
      return owned_ != nullptr ? check_scratch(".allocator", {owned_, request_.bytes}, request_)
                               : lacking(".allocator has none");
    }
    return bound_.has_memory_pools || Driver::free_waits_for_device
               ? allocate(address)
               : lacking("the device has no stream-ordered allocation: set .scratch or .allocator");
  }

 private:
  using waiting_free = releaser<Driver, &api::free>;

  [[nodiscard]] bool lacks_pool() const { return Driver::free_waits_for_device && !bound_.has_memory_pools; }

  TLAUNCH_INLINE status allocate(word& address) {
    constexpr std::size_t driver_alignment = 256;
    const std::size_t slack =
        request_.alignment > driver_alignment ? request_.alignment - driver_alignment : 0;
    const Driver& driver = *bound_.driver;
    void* memory = nullptr;
    if (lacks_pool()) [[unlikely]] {
      if (status allocated = allocate_without_pool(memory, request_.bytes + slack); !allocated) {
        return allocated;
      }
    } else if (const int allocated = driver.allocate_async(&memory, request_.bytes + slack, request_.stream))
        [[unlikely]] {
      return allocation_failure(allocated);
    } else {
      owned_ = memory;
    }
    address = (reinterpret_cast<word>(memory) + request_.alignment - 1) & ~(request_.alignment - 1);
    // Triton's instrumentation counts up from zero; its global scratch is written before it is read.
    if (request_.kind == scratch_kind::profile) {
      return driver.check(driver.zero(reinterpret_cast<void*>(address), request_.bytes, request_.stream),
                          "zeroing scratch");
    }
    return {};
  }

  /// The slow way: ordinary memory, whose release waits for the device. A graph that is being captured keeps
  /// it.
  TLAUNCH_COLD status allocate_without_pool(void*& memory, std::size_t bytes) {
    const Driver& driver = *bound_.driver;
    drop_references_given_up();
    const relaxed_capture relaxed(driver);
    const bool is_captured = may_be_capturing(driver, request_.stream);
    if (is_captured && !has_user_objects(driver)) {
      return lacking("this runtime cannot give it to a captured graph: set .scratch or .allocator");
    }
    if (const int allocated = driver.allocate(&memory, bytes)) {
      return allocation_failure(allocated);
    }
    if (!is_captured) {
      owned_ = memory;
      return {};
    }
    const std::shared_ptr<const void> kept(memory, waiting_free{&driver, bound_.where});
    int capture_status = 0;
    void* graph = nullptr;
    unsigned long long id = 0;
    const int asked =
        driver.stream_get_capture_info(request_.stream, &capture_status, &id, &graph, nullptr, nullptr);
    if (asked == 0 && capture_status != capture_status_active) {
      return lacking("the stream's capture has failed");
    }
    return driver.check(asked != 0 ? asked : give_to_graph(driver, graph, kept),
                        "giving scratch to the captured graph");
  }

  TLAUNCH_COLD status lacking(const char* reason) const {
    return fail(errc::out_of_resources, {"needs ", request_.bytes, " bytes of scratch on device ",
                                         request_.device, ", but ", reason});
  }

  TLAUNCH_COLD status allocation_failure(int allocated) const {
    return bound_.driver->failure(allocated, text({"allocating ", request_.bytes, " bytes of scratch"}),
                                  Driver::kind_of_allocation_failure(allocated));
  }

  const binding<Driver>& bound_;
  scratch_request request_;
  scratch_allocator* allocator_;
  void* owned_ = nullptr;
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/enqueue.hpp ----

// What follows once a launch has been admitted: tensor maps, scratch, and the call to the driver.
namespace tlaunch::inline v1::detail::gpu {

/// Only the checked path has hooks to call, or buffers to clear.
enum class launch_path : bool { warm, checked };

template <class Backend>
launch_info info_of(const plan& kernel, const config<Backend>& launch, const frame_view& frame) {
  return {kernel.name, Backend::device, launch.grid, launch.stream,
          hook_access::arguments(kernel.declared, frame.words)};
}

template <launch_path Path, class Driver, class Backend>
TLAUNCH_THROWS TLAUNCH_INLINE status submit(const plan& kernel, const binding<Driver>& bound,
                                            const config<Backend>& launch, const frame_view& frame) {
  if constexpr (Path == launch_path::checked) {
    return between_hooks(info_of(kernel, launch, frame), [&] {
      if (status zeroed = zero_buffers(kernel, *bound.driver, frame.words, launch.stream); !zeroed) {
        return zeroed;
      }
      return submit<launch_path::warm>(kernel, bound, launch, frame);
    });
  } else {
    const int launched = bound.attribute_count == 0
                             ? bound.launch_without_attributes(launch.grid, launch.stream, frame.parameters)
                             : bound.driver->launch_with_attributes(
                                   bound.config_for(scaled(launch.grid, kernel.grid_scale), launch.stream),
                                   bound.function, frame.parameters);
    return bound.driver->check(launched, "the launch");
  }
}

template <launch_path Path, class Driver, class Backend>
TLAUNCH_THROWS TLAUNCH_INLINE status enqueue(const plan& kernel, const binding<Driver>& bound,
                                             const config<Backend>& launch, const frame_view& frame) {
  kernel.point_at_words(frame);
  if (status encoded = bound.driver->encode_tensor_maps(kernel, frame); !encoded) [[unlikely]] {
    return encoded;
  }
  if (!kernel.options.has_scratch()) {
    return submit<Path>(kernel, bound, launch, frame);
  }
  word* const hidden = frame.words + kernel.declared.word_count;
  scratch_lease<Driver> global(bound, request_for(kernel, bound, launch, scratch_kind::global),
                               launch.allocator);
  if (status leased = global.acquire(launch.scratch, hidden[0]); !leased) [[unlikely]] {
    return leased;
  }
  if (kernel.options.profile_scratch.bytes_per_block == 0) {
    return submit<Path>(kernel, bound, launch, frame);
  }
  scratch_lease<Driver> profile(bound, request_for(kernel, bound, launch, scratch_kind::profile),
                                launch.allocator);
  if (status leased = profile.acquire({}, hidden[1]); !leased) [[unlikely]] {
    return leased;
  }
  return submit<Path>(kernel, bound, launch, frame);
}

/// An empty grid still calls the hooks, and clears its buffers.
template <class Backend>
TLAUNCH_THROWS status enqueue_nothing(const plan& kernel, const config<Backend>& launch,
                                      const frame_view& frame) {
  return between_hooks(info_of(kernel, launch, frame), [&] {
    if (kernel.zeroed.empty()) {
      return status();
    }
    device_scope<typename Backend::driver_> scope;
    if (status entered = scope.enter({launch.device, frame.device, launch.stream}); !entered) {
      return entered;
    }
    return zero_buffers(kernel, scope.driver(), frame.words, launch.stream);
  });
}

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/entry.hpp ----

namespace tlaunch::inline v1::detail::gpu {

/// The launch core of HIP and CUDA: one kernel, whatever its C++ signature.
///
/// A launch takes one of two paths. The warm path only asks whether all is well. Whatever fails that test (a
/// first use, a hook, a capture, a mistake) takes the checked path, which makes each check with its error.
template <class Backend>
class entry {
  using driver = typename Backend::driver_;
  using options = typename Backend::options;
  using created = result<std::shared_ptr<const entry>>;

 public:
  static constexpr std::size_t hidden_words = 2;

  TLAUNCH_COLD static created create(const gpu_module<Backend>& code, std::string_view name,
                                     const options& given, const signature& declared) {
    auto made = make(code.code_, nullptr, name, given, declared);
    if (!made) {
      return made;
    }
    const plan& kernel = (*made)->plan_;
    const binary& contents = code.code_->contents();
    if (!contents.unreadable.empty() && !driver::can_read_tables && !given.allow_unchecked) {
      return cannot_check(contents, "the runtime reports no parameters");
    }
    if (const status matches = check_binary(contents, name, kernel.options, declared, kernel.parameters);
        !matches) {
      return matches.error();
    }
    return made;
  }

  static created borrow(void* function, std::string_view name, const options& given,
                        const signature& declared) {
    if (function == nullptr) {
      return fail(errc::bad_argument, {"expected a function to borrow, got null"});
    }
    return make(nullptr, function, name, given, declared);
  }

  /// One of `code` and `borrowed` is null.
  entry(plan kernel, std::shared_ptr<shared_code<driver>> code, void* borrowed)
      : code_(std::move(code)),
        is_plain_(kernel.descriptors.empty() && !kernel.options.has_scratch() &&
                  !kernel.options.has_attributes()),
        plan_(std::move(kernel)),
        borrowed_(borrowed) {}

  [[nodiscard]] std::string_view name() const { return plan_.name; }
  [[nodiscard]] const plan& planned() const { return plan_; }

  [[nodiscard]] std::size_t scratch_bytes(const grid& programs) const {
    const bool launches = programs.x > 0 && programs.y > 0 && programs.z > 0;
    return launches
               ? saturating_product(plan_.blocks_in(programs), plan_.options.global_scratch.bytes_per_block)
               : 0;
  }

  result<const binding<driver>*> bind(integer device) const {
    device_scope<driver> scope;
    auto bound = bind({device}, scope);
    if (!bound) {
      return named(bound.error());
    }
    return bound;
  }

  result<kernel_resources> resources(integer device) const {
    const auto bound = bind(device);
    return bound ? result<kernel_resources>((*bound)->resources) : bound.error();
  }

  status load(integer device) const {
    const auto bound = bind(device);
    return bound ? status() : bound.error();
  }

  /// The warm path's test: the binding, if the kernel is loaded here and the grid plainly fits. Otherwise
  /// null.
  [[nodiscard]] TLAUNCH_INLINE const binding<driver>* admit_warm(const config<Backend>& launch,
                                                                 int tensor_device) const {
    const binding<driver>* bound = where_thread_is(bindings_.newest_if_warm(), launch.device);
    const bool fits = bound != nullptr && fills_within(launch.grid, bound->max_warm_grid) &&
                      (tensor_device < 0 || tensor_device == bound->where.device);
    return fits ? bound : nullptr;
  }

  /// For a caller that knows where the thread is. Null unless the kernel is loaded there, and has a warm
  /// path.
  [[nodiscard]] TLAUNCH_INLINE const binding<driver>* warm_binding_in(std::uint64_t place_id) const {
    const binding<driver>* newest = bindings_.newest_if_warm();
    return newest != nullptr ? binding_list<binding<driver>>::find(*newest, place_id) : nullptr;
  }

  /// The checked path's test: every check, with its error. An empty grid needs no driver, and gives no
  /// binding.
  result<const binding<driver>*> admit_checked(const config<Backend>& launch, const frame_view& frame,
                                               device_scope<driver>& scope) const {
    if (const status checked = check_anywhere<driver>(plan_, launch.grid, frame); !checked) {
      return checked.error();
    }
    if (launch.grid.empty()) {
      return nullptr;
    }
    auto bound = bind({launch.device, frame.device, launch.stream}, scope);
    if (!bound) {
      return bound;
    }
    if (const status checked = check_in_place(plan_, **bound, launch.grid, frame); !checked) {
      return checked.error();
    }
    return bound;
  }

  /// The warm path.
  TLAUNCH_THROWS [[gnu::noinline]] status launch(const config<Backend>& launch,
                                                 const frame_view& frame) const {
    const binding<driver>* bound = any_hooks() ? nullptr : admit_warm(launch, frame.device);
    if (bound == nullptr || !(frame.has_tensor_maps || plan_.accepts_descriptors(frame.words)) ||
        may_be_capturing(*bound->driver, launch.stream)) [[unlikely]] {
      return launch_checked(launch, frame);
    }
    if (is_plain_) {
      plan_.point_at_words(frame);
      return status_of(*bound,
                       bound->launch_without_attributes(launch.grid, launch.stream, frame.parameters));
    }
    if (const status enqueued = enqueue<launch_path::warm>(plan_, *bound, launch, frame); !enqueued)
        [[unlikely]] {
      return named(enqueued);
    }
    return {};
  }

  /// The same, inlined so that most of it folds away, for a signature with no descriptor. `frame.parameters`
  /// point at the words already.
  TLAUNCH_THROWS TLAUNCH_INLINE status launch_pointed(const config<Backend>& launch,
                                                      const frame_view& frame) const {
    if (is_plain_ && !any_hooks()) [[likely]] {
      const binding<driver>* bound = admit_warm(launch, frame.device);
      if (bound != nullptr && !may_be_capturing(*bound->driver, launch.stream)) [[likely]] {
        return status_of(*bound,
                         bound->launch_without_attributes(launch.grid, launch.stream, frame.parameters));
      }
    }
    return this->launch(copy_config(launch), copy_view(frame));
  }

  template <class Signature>
    requires(Signature::counts.descriptor_count == 0)
  TLAUNCH_THROWS TLAUNCH_INLINE status launch_typed(const config<Backend>& launch,
                                                    const frame_view& frame) const {
    point_at_words<Signature, hidden_words>(frame);
    return launch_pointed(launch, frame);
  }

  TLAUNCH_COLD error named(const error& cause) const { return about("kernel", name(), cause); }

 private:
  TLAUNCH_COLD static created make(std::shared_ptr<shared_code<driver>> code, void* borrowed,
                                   std::string_view name, const options& given, const signature& declared) {
    const auto checked = settle(given);
    if (!checked) {
      return checked.error();
    }
    plan kernel(name, *checked, declared);
    if (const status supported = driver::complete_plan(kernel, given.tensor_maps); !supported) {
      return supported.error();
    }
    return make_lean_shared<const entry>(std::move(kernel), std::move(code), borrowed);
  }

  /// Null unless the kernel is loaded where the thread is, and `device` agrees.
  TLAUNCH_INLINE static const binding<driver>* where_thread_is(const binding<driver>* newest,
                                                               integer device) {
    std::uint64_t id = 0;
    if (newest == nullptr || !newest->driver->current_place_id(id)) [[unlikely]] {
      return nullptr;
    }
    const binding<driver>* bound = binding_list<binding<driver>>::find(*newest, id);
    return bound != nullptr && (!device.has_value() || device == bound->where.device) ? bound : nullptr;
  }

  /// Moves `scope` to the destination if the thread is not there, and loads the kernel if it has to.
  result<const binding<driver>*> bind(const destination& wanted, device_scope<driver>& scope) const {
    if (const binding<driver>* bound = where_thread_is(bindings_.newest(), wanted.device)) {
      return bound;
    }
    if (const status entered = scope.enter(wanted); !entered) {
      return entered.error();
    }
    return bindings_.find_or_add(scope.where().id,
                                 [&] { return binder<driver>(plan_, scope).bind(code_.get(), borrowed_); });
  }

  /// The checked path.
  TLAUNCH_THROWS [[gnu::noinline]] status launch_checked(const config<Backend>& launch,
                                                         const frame_view& frame) const {
    device_scope<driver> scope;
    const auto bound = admit_checked(launch, frame, scope);
    if (!bound) {
      return named(bound.error());
    }
    if (*bound == nullptr) {
      return named(enqueue_nothing(plan_, launch, frame));
    }
    if (const status prepared = prepare_for_capture(plan_, **bound, launch.stream); !prepared) {
      return named(prepared);
    }
    return named(enqueue<launch_path::checked>(plan_, **bound, launch, frame));
  }

  [[gnu::noinline]] status named(const status& outcome) const {
    return outcome ? status() : named(outcome.error());
  }

  TLAUNCH_INLINE status status_of(const binding<driver>& bound, int launched) const {
    if (launched != 0) [[unlikely]] {
      return refused(bound, launched);
    }
    return {};
  }

  TLAUNCH_COLD status refused(const binding<driver>& bound, int launched) const {
    return named(bound.driver->failure(launched, "the launch"));
  }

  std::shared_ptr<shared_code<driver>> code_;
  binding_list<binding<driver>> bindings_;
  bool is_plain_;  ///< A launch is one driver call on the frame as it stands.
  plan plan_;
  void* borrowed_;
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/site.hpp ----

// A site is a binding with no kernel. It stands for the place of work that is not a launch.
namespace tlaunch::inline v1::detail::gpu {

template <class Driver>
result<binding<Driver>> site_at(const device_scope<Driver>& scope) {
  binding<Driver> site;
  site.where = scope.where();
  site.driver = &scope.driver();
  site.fits_in_graph = site.driver->has_graphs() && site.driver->fits_in_graph({});
  if (const status asked = site.ask_about_pools(); !asked) {
    return asked.error();
  }
  return site;
}

/// Takes the thread to a binding's place, unless it is there.
template <class Driver>
status visit(const binding<Driver>& bound, device_scope<Driver>& scope) {
  std::uint64_t id = 0;
  return bound.driver->current_place_id(id) && id == bound.where.id
             ? status()
             : scope.reenter(*bound.driver, bound.where);
}

/// A callback may leave the thread elsewhere, where the null stream is another. This brings it back, so that
/// memory is then released in the order of the work that used it.
template <class Driver>
struct visit_at_end {
  const binding<Driver>* bound;  ///< Null if the thread cannot have moved.
  device_scope<Driver>& scope;

  TLAUNCH_INLINE ~visit_at_end() {
    if (bound != nullptr) {
      static_cast<void>(visit(*bound, scope));  // the memory is released regardless
    }
  }
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/workspace_pool.hpp ----

namespace tlaunch::inline v1::detail::gpu {

/// Stream-ordered memory for one sequence's workspace in one place. The device's own pool gives its memory
/// back whenever the host waits, and getting it again takes longer than a small model's step.
template <class Driver>
class workspace_pool final : public scratch_allocator {
 public:
  explicit workspace_pool(const binding<Driver>& where) : site_(where) {}

  [[nodiscard]] const binding<Driver>& site() const { return site_; }

  static bool is_offered(const binding<Driver>& where) {
    const Driver& driver = *where.driver;
    return where.has_memory_pools && driver.pool_create != nullptr && driver.pool_destroy != nullptr &&
           driver.pool_set_attribute != nullptr && driver.allocate_from_pool != nullptr;
  }

  /// The site's place is current.
  void* allocate(const scratch_request& request) override {
    // It keeps about what the last step took, so a long prompt's memory does not stay for good.
    constexpr std::uint64_t granule = std::uint64_t{64} << 20;
    const std::uint64_t wanted = (request.bytes / granule + 1) * granule;
    void* memory = nullptr;
    const bool has_memory =
        (wanted == kept_bytes_ || keep(wanted)) &&
        site_.driver->allocate_from_pool(&memory, request.bytes, pool_.get(), request.stream) == 0;
    return has_memory ? memory : nullptr;
  }

  void deallocate(void* memory, const scratch_request& request) noexcept override {
    static_cast<void>(site_.driver->free_async(memory, request.stream));
  }

 private:
  bool keep(std::uint64_t bytes) {
    const Driver& driver = *site_.driver;
    const relaxed_capture relaxed(driver);
    if (pool_ == nullptr) {
      const pool_properties properties{.device = site_.where.device};
      void* made = nullptr;
      if (driver.pool_create(&made, &properties) != 0) {
        return false;
      }
      pool_ = {made, {&driver, site_.where}};
    }
    if (driver.pool_set_attribute(pool_.get(), pool_release_threshold, &bytes) != 0) {
      return false;
    }
    kept_bytes_ = bytes;
    return true;
  }

  const binding<Driver>& site_;
  std::uint64_t kept_bytes_ = 0;
  std::unique_ptr<void, releaser<Driver, &api::pool_destroy>> pool_;  ///< The driver lets queued work finish.
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/pending_step.hpp ----

namespace tlaunch::inline v1::detail::gpu {

/// A step on HIP or CUDA. Beside its items it has what a function needs: calls, and a workspace.
///
/// The workspace is leased at submit, when the frames have long been written. So a function writes them for
/// the address that the last step had, and marks those words. They are moved only if the address is another.
template <class Backend>
class pending_step : public step<Backend, const binding<typename Backend::driver_>*> {
  using driver = typename Backend::driver_;
  using site = binding<driver>;
  using base = step<Backend, const site*>;
  using stream_handle = typename Backend::stream_handle;

 public:
  static constexpr std::size_t workspace_alignment = 256;

  struct progress {
    typename base::progress items;
    std::size_t claims;
    std::size_t marks;
  };

  /// The site lives as long as the step.
  result<const site*> locate(const destination& wanted) {
    std::uint64_t id = 0;
    if (const site* last = sites_.empty() ? nullptr : sites_.back().get();
        last != nullptr && wanted.device.value_or(last->where.device) == last->where.device &&
        last->driver->current_place_id(id) && id == last->where.id) {
      return last;
    }
    device_scope<driver> scope;
    if (const status entered = scope.enter(wanted); !entered) {
      return entered.error();
    }
    return site_of(scope);
  }

  result<const site*> locate(const driver& api, const place& where) {
    if (const site* known = find_site(where)) {
      return known;
    }
    device_scope<driver> scope;
    const status entered = scope.reenter(api, where);
    return entered ? site_of(scope) : entered.error();
  }

  /// `run` is called at submit, in order, with the site's place current and a copy of `words`.
  template <class Owner>
  void add_call(const site* where, stream_handle stream, const std::shared_ptr<const Owner>& owner,
                typename base::task_function run, std::span<const word> words) {
    this->push_task(item_kind::call, owner, run, {.grid = {1}, .stream = stream}, words, where);
  }

  /// Returns a provisional address, which is aligned but must not be used.
  word claim_workspace(const site* where, std::size_t bytes, scratch_allocator* allocator) {
    drop_unused_claim();
    if (claim_count_ == claims_.size()) {
      claims_.emplace_back();
    }
    claim& next = claims_[claim_count_++];
    next = {where, allocator, bytes, marks_.size(), next.address};
    return next.address;
  }

  /// This word of the newest item is an address in the newest claim.
  void mark_workspace(std::size_t index) { marks_.push_back(this->items().back().first_word + index); }

  [[nodiscard]] progress checkpoint() const noexcept {
    return {base::checkpoint(), claim_count_, marks_.size()};
  }

  void take_back(const progress& before) noexcept {
    base::take_back(before.items);
    claim_count_ = before.claims;
    marks_.resize(before.marks);
  }

  void start_over(bool was_submitted) {
    base::start_over(was_submitted);
    claim_count_ = 0;
    marks_.clear();
  }

  /// Sets `has_moved` if words have changed since they were added.
  TLAUNCH_THROWS TLAUNCH_INLINE status lease_workspace(stream_handle stream, bool& has_moved) {
    return marks_.empty() ? status() : lease_claims(stream, has_moved);
  }

  /// The newest goes first, which suits an allocator that is a stack.
  TLAUNCH_INLINE void release_workspace() {
    while (!leases_.empty()) {
      release_newest();
    }
  }

 private:
  struct claim {
    const site* where = nullptr;
    scratch_allocator* allocator = nullptr;
    std::size_t bytes = 0;
    std::size_t first_mark = 0;
    word address = word{1} << 32;

    /// Functions run one after another, so those with one source of memory can have the same.
    [[nodiscard]] bool shares_with(const claim& other) const {
      return where == other.where && allocator == other.allocator;
    }
  };

  struct lease {
    const claim* first;
    scratch_lease<driver> memory;
    word address = 0;
  };

  [[nodiscard]] const site* find_site(const place& where) const {
    for (const auto& known : sites_) {
      if (known->where.id == where.id) {
        return known.get();
      }
    }
    return nullptr;
  }

  result<const site*> site_of(const device_scope<driver>& scope) {
    if (const site* known = find_site(scope.where())) {
      return known;
    }
    auto made = site_at(scope);
    if (!made) {
      return made.error();
    }
    return sites_.emplace_back(std::make_unique<const site>(std::move(*made))).get();
  }

  void drop_unused_claim() noexcept {
    if (claim_count_ != 0 && claims_[claim_count_ - 1].first_mark == marks_.size()) {
      --claim_count_;
    }
  }

  TLAUNCH_THROWS [[gnu::noinline]] status lease_claims(stream_handle stream, bool& has_moved) {
    drop_unused_claim();
    for (std::size_t index = 0; index < claim_count_; ++index) {
      claim& next = claims_[index];
      std::size_t found = 0;
      while (found < leases_.size() && !leases_[found].first->shares_with(next)) {
        ++found;
      }
      if (status leased = found == leases_.size() ? lease_from(index, stream) : status(); !leased) {
        return about("buffer", "workspace", leased.error());
      }
      const word distance = leases_[found].address - std::exchange(next.address, leases_[found].address);
      const std::size_t end = index + 1 < claim_count_ ? claims_[index + 1].first_mark : marks_.size();
      for (std::size_t mark = next.first_mark; distance != 0 && mark < end; ++mark) {
        this->word_at(marks_[mark]) += distance;
        has_moved = true;
      }
    }
    return {};
  }

  /// Enough for this claim, and for the later ones that share with it.
  TLAUNCH_THROWS status lease_from(std::size_t index, stream_handle stream) {
    const claim& first = claims_[index];
    scratch_request request{0, workspace_alignment, stream, first.where->where.device};
    for (const claim& later : std::span(claims_).subspan(index, claim_count_ - index)) {
      request.bytes = later.shares_with(first) && later.bytes > request.bytes ? later.bytes : request.bytes;
    }
    device_scope<driver> scope;
    if (status entered = visit(*first.where, scope); !entered) {
      return entered;
    }
    const auto lease_with = [&](scratch_allocator* source) {
      lease& made = leases_.emplace_back(lease{&first, {*first.where, request, source}});
      return made.memory.acquire({}, made.address);
    };
    if (first.allocator == nullptr && workspace_pool<driver>::is_offered(*first.where) &&
        !may_be_capturing(*first.where->driver, stream)) {
      if (lease_with(&pool_at(*first.where)).ok()) {
        return {};
      }
      leases_.pop_back();  // the device's own pool may have the memory, or else says why not
    }
    return lease_with(first.allocator);
  }

  workspace_pool<driver>& pool_at(const site& where) {
    for (const auto& known : pools_) {
      if (&known->site() == &where) {
        return *known;
      }
    }
    return *pools_.emplace_back(std::make_unique<workspace_pool<driver>>(where));
  }

  [[gnu::noinline]] void release_newest() {
    device_scope<driver> scope;
    static_cast<void>(visit(*leases_.back().first->where, scope));  // an allocator gets it back regardless
    leases_.pop_back();
  }

  std::size_t claim_count_ = 0;
  std::vector<std::size_t> marks_;  ///< Indices among all the step's words.
  std::vector<lease> leases_;
  std::vector<claim> claims_;  ///< Those past `claim_count_` still have their last address.
  std::vector<std::unique_ptr<const site>> sites_;
  std::vector<std::unique_ptr<workspace_pool<driver>>> pools_;
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/transfer_nodes.hpp ----

namespace tlaunch::inline v1::detail::gpu {

/// Which of a step's fills and copies are nodes. The others run between graphs, as a call does.
struct node_kinds {
  bool fills = true;
  bool copies = true;

  [[nodiscard]] bool has(item_kind kind) const {
    return kind == item_kind::launch || (kind == item_kind::fill && fills) ||
           (kind == item_kind::copy && copies);
  }
  friend bool operator==(node_kinds, node_kinds) = default;
};

/// Makes and patches one graph's fill and copy nodes, and notes a kind that the driver refuses.
template <class Driver>
class transfer_nodes {
 public:
  transfer_nodes(const Driver& driver, const place& where, node_kinds wanted)
      : driver_(driver),
        where_(where),
        kinds_(driver.has_transfer_nodes() ? wanted : node_kinds{false, false}) {}

  [[nodiscard]] node_kinds kinds() const { return kinds_; }

  /// What a graph that takes this one's place should have.
  [[nodiscard]] node_kinds kinds_that_work() const { return working_; }
  [[nodiscard]] bool has_refused_kind() const { return working_ != kinds_; }

  /// A node cannot be empty. That one gets memory of the graph's own, and is switched off before it runs.
  status add(void*& node, void* graph, void* previous, item_kind kind, const word* words) {
    transfer work = transfer_of(kind, words);
    if (work.bytes == 0) {
      void* memory = spare_.get();
      if (memory == nullptr) {
        if (const int allocated = driver_.allocate(&memory, 8)) {
          return checked(kind, allocated);
        }
        spare_ = {memory, {&driver_, where_}};
      }
      work.target = memory;
      work.bytes = work.element_bytes;
      work.source = kind == item_kind::copy ? static_cast<std::byte*>(memory) + 4 : nullptr;
    }
    return checked(kind, driver_.add_transfer_node(node, graph, previous, work, where_));
  }

  status patch(void* executable, void* node, item_kind kind, const word* old_words, const word* words) {
    const transfer next = transfer_of(kind, words);
    return checked(kind, driver_.can_patch(transfer_of(kind, old_words), next)
                             ? driver_.set_transfer_node(executable, node, next, where_)
                             : code::invalid_value);
  }

 private:
  static transfer transfer_of(item_kind kind, const word* words) {
    transfer work{reinterpret_cast<void*>(words[transfer_word::target]), words[transfer_word::bytes], nullptr,
                  1, 0};
    if (kind == item_kind::copy) {
      work.source = reinterpret_cast<const void*>(words[transfer_word::source]);
    } else {
      work.element_bytes = static_cast<unsigned>(words[transfer_word::element_bytes]);
      std::memcpy(&work.value, words + transfer_word::count, work.element_bytes);
    }
    return work;
  }

  status checked(item_kind kind, int outcome) {
    if (outcome != 0) {
      (kind == item_kind::fill ? working_.fills : working_.copies) = false;
    }
    return driver_.check(outcome, "setting a fill or copy node");
  }

  const Driver& driver_;
  place where_;
  node_kinds kinds_;
  node_kinds working_ = kinds_;
  std::unique_ptr<void, releaser<Driver, &api::free>> spare_;
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/step_graph.hpp ----

namespace tlaunch::inline v1::detail::gpu {

/// One list of items as a chain of nodes, with the values that each node was last given. A call cuts the
/// chain into parts, each of which is a graph of the driver's.
template <class Backend>
class step_graph {
  using driver = typename Backend::driver_;

 public:
  using step = pending_step<Backend>;
  using list = std::span<const typename step::item* const>;

  step_graph(const driver& api, const place& where, node_kinds kinds)
      : driver_(api), where_(where), transfers_(api, where, kinds) {}
  step_graph(const step_graph&) = delete;
  step_graph& operator=(const step_graph&) = delete;
  ~step_graph() {
    release_in(driver_, where_, [&] {
      int failures = 0;
      bool must_wait = !is_worn_out();
      for (const part& each : parts_) {
        if (each.executable != nullptr) {
          failures |= std::exchange(must_wait, false) ? driver_.wait_and_destroy(each.executable)
                                                      : driver_.graph_destroy_executable(each.executable);
        }
        failures |= each.graph != nullptr ? driver_.graph_destroy(each.graph) : 0;
      }
      return failures;
    });
  }

  [[nodiscard]] bool runs(list launches) const {
    bool same = launches.size() == nodes_.size();
    for (std::size_t index = 0; same && index < nodes_.size(); ++index) {
      same = launches[index]->admission == nodes_[index].bound && launches[index]->kind == nodes_[index].kind;
    }
    return same;
  }

  /// Whether its patches have used up so much memory that a new graph should take its place. Destroying it
  /// then does not wait for the device.
  [[nodiscard]] bool is_worn_out() const {
    return driver_.patches_use_up_memory() && patched_bytes_ >= least_budget &&
           patched_bytes_ >= least_patches_per_node * bytes_for(words_.size(), nodes_.size());
  }

  [[nodiscard]] const transfer_nodes<driver>& transfers() const { return transfers_; }

  status build(step& pending, list launches) {
    const relaxed_capture relaxed(driver_);
    reserve_for(launches);
    while (nodes_.size() < launches.size()) {
      if (status built = build_part(pending, launches); !built) {
        return built;
      }
    }
    return {};
  }

  /// Brings each node up to date. After a failure, here or below, the graph is in no known state.
  status patch(step& pending, list launches, std::uint64_t& patches) {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      const auto& added = *launches[index];
      const node& target = nodes_[index];
      if (target.handle == nullptr) {
        continue;
      }
      const bool is_empty = added.launch.grid.empty();
      const bool differs = !is_empty && (added.launch.grid != target.programs ||
                                         std::memcmp(pending.words_of(added), target.words,
                                                     added.word_count * sizeof(word)) != 0);
      const bool switches = is_empty == target.is_enabled;
      patches += differs || switches ? 1 : 0;
      if (status switched = switches ? switch_over(nodes_[index]) : status(); !switched) {
        return switched;
      }
      if (status updated = differs ? update(pending, added, nodes_[index]) : status(); !updated) {
        return updated;
      }
    }
    return {};
  }

  /// The same when the graph ran the last step, this one repeats it, and every launch has a node.
  status patch_changed(step& pending, std::uint64_t& patches) {
    for (const std::size_t index : pending.changed()) {
      if (!nodes_[index].is_enabled) [[unlikely]] {
        continue;
      }
      ++patches;
      if (status updated = update(pending, pending.items()[index], nodes_[index]); !updated) [[unlikely]] {
        return updated;
      }
    }
    return {};
  }

  TLAUNCH_THROWS status launch(step& pending, list launches, typename Backend::stream_handle stream) const {
    if (parts_.size() == 1) [[likely]] {
      return launch_part(parts_.front(), pending, launches, stream);
    }
    for (const part& each : parts_) {
      device_scope<driver> scope;  // a call may have left the thread elsewhere
      if (status entered = visit(*nodes_.front().bound, scope); !entered) {
        return entered;
      }
      if (status launched = launch_part(each, pending, launches, stream); !launched) {
        return launched;
      }
    }
    return {};
  }

 private:
  // A build costs as much as several patches of each node, so it must stay rare for a graph of any size.
  static constexpr std::size_t least_budget = std::size_t{8} << 20;
  static constexpr std::size_t least_patches_per_node = 256;

  /// About what the runtime keeps for arguments: ours, and its own hidden ones.
  static std::size_t bytes_for(std::size_t words, std::size_t nodes) {
    return words * sizeof(word) + nodes * 256;
  }

  struct node {
    const binding<driver>* bound;
    grid programs;
    word* words;
    item_kind kind;
    bool is_enabled = true;
    void* executable = nullptr;
    void* handle = nullptr;  ///< Null between graphs, and then it is never enabled.
    typename driver::node_parameters parameters{};
    std::shared_ptr<const entry<Backend>> kernel{};  ///< Keeps `bound` and the code alive.
  };

  /// A graph, or else one item between two.
  struct part {
    std::size_t first_node;
    void* graph = nullptr;  ///< An executable's nodes are named by this one's, so it must stay.
    void* executable = nullptr;
  };

  status build_part(step& pending, list launches) {
    part& made = parts_.emplace_back(part{nodes_.size()});
    if (const auto& first = *launches[made.first_node]; !transfers_.kinds().has(first.kind)) {
      nodes_.push_back({first.admission, grid{1}, nullptr, first.kind, false});
      return {};
    }
    if (const int created = driver_.graph_create(&made.graph, 0)) {
      made.graph = nullptr;
      return driver_.failure(created, "creating a graph");
    }
    while (nodes_.size() < launches.size() && transfers_.kinds().has(launches[nodes_.size()]->kind)) {
      if (status added = add_node(made.graph, pending, *launches[nodes_.size()]); !added) {
        return added;
      }
    }
    if (const int instantiated = driver_.graph_instantiate(&made.executable, made.graph, 0)) {
      made.executable = nullptr;
      return driver_.failure(instantiated, "instantiating a graph");
    }
    for (node& each : std::span(nodes_).subspan(made.first_node)) {
      each.executable = made.executable;
    }
    return {};
  }

  TLAUNCH_THROWS status launch_part(const part& next, step& pending, list launches,
                                    typename Backend::stream_handle stream) const {
    return next.executable != nullptr
               ? driver_.check(driver_.graph_launch(next.executable, stream), "launching a graph")
               : pending.launch(*launches[next.first_node], stream);
  }

  /// Nodes point into these vectors, so they must never move.
  void reserve_for(list launches) {
    std::size_t words = 0;
    std::size_t addresses = 0;
    for (const auto* added : launches) {
      words += added->word_count;
      addresses += added->kernel != nullptr ? added->kernel->planned().parameters.size() : 0;
    }
    nodes_.reserve(launches.size());
    words_.reserve(words);
    addresses_.reserve(addresses + 1);
  }

  TLAUNCH_INLINE static frame_view frame_of(const node& target, step& pending,
                                            const typename step::item& added) {
    return {target.words, target.parameters.parameters, pending.frame_of(added).tensor_maps};
  }

  /// A node cannot have an empty grid: it gets the least one, and `patch` switches it off.
  status add_node(void* graph, step& pending, const typename step::item& added) {
    const binding<driver>& bound = *added.admission;
    void* const previous = nodes_.empty() ? nullptr : nodes_.back().handle;
    const bool follows_kernel = previous != nullptr && nodes_.back().kind == item_kind::launch;
    node& target = nodes_.emplace_back(node{&bound, added.launch.grid.empty() ? grid{1} : added.launch.grid,
                                            words_.data() + words_.size(), added.kind});
    words_.insert(words_.end(), pending.words_of(added), pending.words_of(added) + added.word_count);
    if (added.kind != item_kind::launch) {
      return transfers_.add(target.handle, graph, previous, added.kind, target.words);
    }
    const plan& kernel = added.kernel->planned();
    target.kernel = added.kernel;
    target.parameters.function = bound.function;
    target.parameters.grid = narrow(scaled(target.programs, kernel.grid_scale));
    target.parameters.block = bound.block;
    target.parameters.shared_bytes = bound.shared_bytes;
    target.parameters.parameters = addresses_.data() + addresses_.size();
    addresses_.resize(addresses_.size() + kernel.parameters.size());

    kernel.point_at_words(frame_of(target, pending, added));
    if (status encoded = driver_.encode_tensor_maps(kernel, frame_of(target, pending, added)); !encoded) {
      return encoded;
    }
    return driver_.check(
        driver_.add_node(target.handle, graph, previous, follows_kernel, target.parameters, bound),
        "adding a graph node");
  }

  [[gnu::noinline]] status update_transfer(const word* words, std::size_t count, node& target) {
    status patched = transfers_.patch(target.executable, target.handle, target.kind, target.words, words);
    std::memcpy(target.words, words, count * sizeof(word));
    patched_bytes_ += bytes_for(count, 1);
    return patched;
  }

  status switch_over(node& target) {
    target.is_enabled = !target.is_enabled;
    return driver_.check(
        driver_.graph_node_set_enabled(target.executable, target.handle, target.is_enabled ? 1 : 0),
        "switching a graph node");
  }

  TLAUNCH_INLINE status update(step& pending, const typename step::item& added, node& target) {
    if (target.kind != item_kind::launch) [[unlikely]] {
      return update_transfer(pending.words_of(added), added.word_count, target);
    }
    const plan& kernel = added.kernel->planned();
    std::memcpy(target.words, pending.words_of(added), added.word_count * sizeof(word));
    patched_bytes_ += bytes_for(added.word_count, 1);
    if (added.launch.grid != target.programs) {
      target.programs = added.launch.grid;
      target.parameters.grid = narrow(scaled(target.programs, kernel.grid_scale));
    }
    if (status encoded = driver_.encode_tensor_maps(kernel, frame_of(target, pending, added)); !encoded)
        [[unlikely]] {
      return encoded;
    }
    return driver_.check(driver_.graph_set_kernel_node(target.executable, target.handle, &target.parameters),
                         "patching a graph node");
  }

  const driver& driver_;
  place where_;
  transfer_nodes<driver> transfers_;
  std::vector<part> parts_;
  std::size_t patched_bytes_ = 0;
  std::vector<node> nodes_;
  std::vector<word> words_;
  std::vector<void*> addresses_;
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/step_scratch.hpp ----

namespace tlaunch::inline v1::detail::gpu {

/// Global scratch for a step that runs as a graph. It is leased for each submit, in that stream's order, so a
/// graph owns none. The launches that leave it to us share one allocation: they run one after another.
template <class Backend>
class step_scratch {
  using driver = typename Backend::driver_;
  using step = typename step_graph<Backend>::step;
  using list = typename step_graph<Backend>::list;

 public:
  /// Puts each launch's address into its frame.
  TLAUNCH_THROWS status acquire(step& pending, list launches, typename Backend::stream_handle stream) {
    scratch_request shared{.stream = stream, .device = launches.front()->admission->where.device};
    std::size_t overlapping_bytes = 0;
    sharers_.clear();
    for (const auto* added : launches) {
      if (added->kind != item_kind::launch) {
        continue;
      }
      const plan& kernel = added->kernel->planned();
      scratch_request request = request_for(kernel, *added->admission, added->launch, scratch_kind::global);
      request.stream = stream;
      word& address = address_in(pending, *added);
      if (request.bytes == 0) {
        continue;
      }
      if (is_given(added->launch.scratch) || added->launch.allocator != nullptr) {
        if (status leased = leases_.emplace_back(*added->admission, request, added->launch.allocator)
                                .acquire(added->launch.scratch, address);
            !leased) {
          return leased;
        }
        continue;
      }
      // A PDL kernel may start before the one in front of it ends, so it gets a part of its own.
      shared.alignment = request.alignment > shared.alignment ? request.alignment : shared.alignment;
      const std::size_t bytes = request.bytes < too_much ? request.bytes : too_much;
      if (kernel.options.pdl) {
        address = align_up(overlapping_bytes, request.alignment);
        overlapping_bytes = address + bytes < too_much ? address + bytes : too_much;
      } else {
        shared.bytes = bytes > shared.bytes ? bytes : shared.bytes;
      }
      sharers_.push_back(added);
    }
    return sharers_.empty() ? status()
                            : share(pending, shared, align_up(overlapping_bytes, shared.alignment));
  }

  /// The newest goes first, which suits an allocator that is a stack.
  void release() {
    while (!leases_.empty()) {
      leases_.pop_back();
    }
  }

 private:
  static constexpr std::size_t too_much = std::size_t{1} << 62;  // sums stay below 2^64, and still fail

  static word& address_in(step& pending, const typename step::item& added) {
    return pending.words_of(added)[added.kernel->planned().declared.word_count];
  }

  TLAUNCH_THROWS status share(step& pending, scratch_request request, std::size_t overlapping_bytes) {
    request.bytes += overlapping_bytes;
    word base = 0;
    status leased = leases_.emplace_back(*sharers_.front()->admission, request, nullptr).acquire({}, base);
    for (const auto* added : sharers_) {
      word& address = address_in(pending, *added);
      address = base + (added->kernel->planned().options.pdl ? address : overlapping_bytes);
    }
    return leased;
  }

  std::vector<scratch_lease<driver>> leases_;
  std::vector<const typename step::item*> sharers_;
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- detail/gpu/graph_runner.hpp ----

namespace tlaunch::inline v1::detail::gpu {

/// How HIP and CUDA run a sequence's step: as a graph where that gives what plain launches would, else
/// plainly.
template <class Backend>
class graph_runner {
  using driver = typename Backend::driver_;
  using graph = step_graph<Backend>;
  using stream_handle = typename Backend::stream_handle;
  using kernel_pointer = std::shared_ptr<const entry<Backend>>;

 public:
  using step = typename graph::step;

  TLAUNCH_INLINE static status add(step& pending, const kernel_pointer& kernel, const config<Backend>& launch,
                                   const frame_view& frame, const frame_shape& shape) {
    const binding<driver>* bound = pending.expects(*kernel) && !is_given(launch.scratch)
                                       ? kernel->admit_warm(launch, frame.device)
                                       : nullptr;
    if (bound == nullptr || !(frame.has_tensor_maps || kernel->planned().accepts_descriptors(frame.words)))
        [[unlikely]] {
      const auto admitted = admit(*kernel, copy_config(launch), copy_view(frame));
      if (!admitted) {
        return kernel->named(admitted.error());
      }
      bound = *admitted;
    }
    pending.push(kernel, launch, frame.words, shape, bound);
    return {};
  }

  TLAUNCH_THROWS status run(step& pending, stream_handle stream, sequence_counters& counters) {
    auto* const last = std::exchange(repeatable_, nullptr);
    const bool repeats = last != nullptr && pending.repeats();
    struct release_workspace {
      step& pending;
      ~release_workspace() { pending.release_workspace(); }
    } const at_last{pending};
    bool has_moved = false;
    if (status leased = pending.lease_workspace(stream, has_moved); !leased) {
      return leased;
    }
    // Hooks may put work of their own between two launches, and inside a capture the user's graph is the
    // graph.
    if (any_hooks() || !(repeats || list_launches(pending)) ||
        may_be_capturing(*launches_.front()->admission->driver, stream)) {
      return run_plainly(pending, stream, counters);
    }
    auto* const chosen = repeats
                             ? cache_.reuse(*last)
                             : cache_.choose(hash_, [&](const graph& kept) { return kept.runs(launches_); });
    if (chosen == nullptr) {
      return run_plainly(pending, stream, counters);
    }

    const binding<driver>& first = *launches_.front()->admission;
    device_scope<driver> scope;
    if (status entered = visit(first, scope); !entered) {
      return entered;
    }
    device_scope<driver> for_release;
    struct release_scratch {
      step_scratch<Backend>& scratch;
      ~release_scratch() { scratch.release(); }
    } const afterwards{scratch_};
    const visit_at_end<driver> back{has_scratch_ ? &first : nullptr, for_release};
    // A graph holds all its scratch at once, so this may fail where plain launches would not.
    status ready = has_scratch_ ? scratch_.acquire(pending, launches_, stream) : status();
    if (ready && (chosen->graph == nullptr || chosen->graph->is_worn_out())) {
      ready = rebuild(chosen->graph, pending, counters);
    } else if (ready) {
      ready = repeats && !has_scratch_ && !has_moved
                  ? chosen->graph->patch_changed(pending, counters.patches)
                  : chosen->graph->patch(pending, launches_, counters.patches);
    }
    while (!ready && chosen->graph != nullptr && chosen->graph->transfers().has_refused_kind()) {
      ready = rebuild(chosen->graph, pending, counters);
    }
    if (!ready) {
      // A graph is only a way to go faster. If the fault is in a launch itself, that launch will report it.
      cache_.give_up(*chosen);
      scratch_.release();
      return run_plainly(pending, stream, counters);
    }
    repeatable_ = launches_.size() == pending.size() ? chosen : nullptr;
    status launched = chosen->graph->launch(pending, launches_, stream);
    counters.replays += launched ? 1U : 0U;
    return launched;
  }

 private:
  /// All that a launch would check, including what it finds out only on the way.
  [[gnu::noinline]] static result<const binding<driver>*> admit(const entry<Backend>& kernel,
                                                                const config<Backend>& launch,
                                                                const frame_view& frame) {
    device_scope<driver> scope;
    auto bound = kernel.admit_checked(launch, frame, scope);
    if (!bound) {
      return bound;
    }
    if (*bound == nullptr) {
      return bind_empty(kernel, launch.device);
    }
    const scratch_request request = request_for(kernel.planned(), **bound, launch, scratch_kind::global);
    const bool is_lent = request.bytes != 0 && is_given(launch.scratch);
    if (const status fits = is_lent ? check_scratch(".scratch", launch.scratch, request) : status(); !fits) {
      return fits.error();
    }
    if (const status encoded = (*bound)->driver->encode_tensor_maps(kernel.planned(), frame); !encoded) {
      return encoded.error();
    }
    return bound;
  }

  /// An empty launch keeps its node if the kernel loads. It cannot fail, nor choose the thread's context.
  static const binding<driver>* bind_empty(const entry<Backend>& kernel, integer device) {
    const auto api = opened<driver>::get();
    std::uint64_t id = 0;
    if (!api || !(device.has_value() || (*api)->current_place_id(id))) {
      return nullptr;
    }
    const auto bound = kernel.bind(device);
    return bound ? *bound : nullptr;
  }

  [[gnu::noinline]] status rebuild(std::unique_ptr<graph>& kept, step& pending, sequence_counters& counters) {
    const binding<driver>& first = *launches_.front()->admission;
    kept = std::make_unique<graph>(*first.driver, first.where,
                                   kept != nullptr ? kept->transfers().kinds_that_work() : node_kinds{});
    if (status built = kept->build(pending, launches_); !built) {
      return built;
    }
    ++counters.rebuilds;
    return kept->patch(pending, launches_, counters.patches);  // it switches the empty nodes off
  }

  /// Each launch goes where the thread was when it was added.
  TLAUNCH_THROWS static status run_plainly(step& pending, stream_handle stream, sequence_counters& counters) {
    ++counters.plain_steps;
    for (const auto& added : pending.items()) {
      device_scope<driver> scope;
      if (status entered = added.admission != nullptr ? visit(*added.admission, scope) : status(); !entered) {
        return entered;
      }
      if (status launched = pending.launch(added, stream); !launched) {
        return launched;
      }
    }
    return {};
  }

  /// Only a plain node: an H100 has faulted on steps with cluster and cooperative nodes switched off.
  static bool can_be_switched_off(const binding<driver>& bound) {
    return bound.fits_in_graph && bound.driver->graph_node_set_enabled != nullptr &&
           bound.attribute_count == 0 && bound.grid_multiple == grid{1};
  }

  /// Lists the items that get a node. False if the step must run plainly.
  bool list_launches(step& pending) {
    bool has_pdl = false;
    bool has_empty = false;
    bool has_nodes = false;
    has_scratch_ = false;
    launches_.clear();
    for (const auto& added : pending.items()) {
      const plan* const kernel = added.kernel != nullptr ? &added.kernel->planned() : nullptr;
      if (kernel != nullptr && !kernel->zeroed.empty()) {
        return false;  // a chain of kernel nodes clears nothing
      }
      const binding<driver>* bound = added.admission;
      const bool is_empty = added.launch.grid.empty();
      if (is_empty && (bound == nullptr || !can_be_switched_off(*bound))) {
        continue;
      }
      if (!bound->fits_in_graph ||
          (!launches_.empty() && bound->where.id != launches_.front()->admission->where.id)) {
        return false;
      }
      has_pdl = has_pdl || (kernel != nullptr && kernel->options.pdl);
      has_empty = has_empty || is_empty;
      has_nodes = has_nodes || added.kind != item_kind::call;
      has_scratch_ = has_scratch_ || (kernel != nullptr && kernel->options.has_scratch());
      launches_.push_back(&added);
    }
    // A node that is switched off would not wait for a kernel that had let it start early.
    if (has_pdl && has_empty) {
      std::erase_if(launches_, [](const auto* added) { return added->launch.grid.empty(); });
    }
    hash_ = launches_.size();
    for (const auto* added : launches_) {
      const std::uint64_t identity =
          reinterpret_cast<std::uintptr_t>(added->admission) + static_cast<std::uint8_t>(added->kind);
      hash_ = (hash_ ^ (hash_ >> 29) ^ identity) * 0x9E37'79B9'7F4A'7C15;
    }
    return has_nodes && !launches_.empty();
  }

  graph_cache<graph> cache_;
  typename graph_cache<graph>::slot* repeatable_ =
      nullptr;  ///< Ran the last step, with a node for each launch.
  step_scratch<Backend> scratch_;
  std::vector<const typename step::item*> launches_;
  std::uint64_t hash_ = 0;
  bool has_scratch_ = false;
};

}  // namespace tlaunch::inline v1::detail::gpu

// ---- cuda.hpp ----

// What CUstream, cudaStream_t and CUfunction point to.
struct CUstream_st;
struct CUfunc_st;

namespace tlaunch::inline v1::cuda {

struct backend {
  static constexpr device_type device = device_type::cuda;

  using abi = cuda::abi;
  using options = gpu_options<abi>;
  using module = gpu_module<backend>;
  using stream_handle = CUstream_st*;
  using function_handle = CUfunc_st*;

  // Not public.
  using entry_ = detail::gpu::entry<backend>;
  using runner_ = detail::gpu::graph_runner<backend>;
  using driver_ = detail::cuda::driver;
};

using module = backend::module;
using options = backend::options;
using config = tlaunch::config<backend>;
using stream = gpu_stream<backend>;
using sequence = tlaunch::sequence<backend>;

template <class... P>
using kernel = tlaunch::kernel<backend, P...>;

template <class T>
using buffer = gpu_buffer<backend, T>;

template <class T>
using slice = gpu_slice<backend, T>;

}  // namespace tlaunch::inline v1::cuda

// ---- dlpack.hpp ----

// DLPack's tensors as arguments. They are recognised by their members, so any project's copy of dlpack.h
// serves, and it may be included before this header or after.
namespace tlaunch::inline v1 {
namespace detail::dlpack {

template <class T>
concept tensor = requires(const T& source) {
  source.data;
  source.device.device_type;
  source.dtype.lanes;
  source.byte_offset;
};

template <class T>
concept managed_tensor = tensor<decltype(T::dl_tensor)>;

inline constexpr std::uint64_t read_only_flag = 1;
inline constexpr std::uint32_t major_version = 1;

constexpr dtype dtype_of(unsigned code, unsigned bits, unsigned lanes) {
  // clang-format off
  switch (lanes == 1 ? code << 8 | bits : 0) {
    case 0x008: return dtype::i8;
    case 0x010: return dtype::i16;
    case 0x020: return dtype::i32;
    case 0x040: return dtype::i64;
    case 0x108: return dtype::u8;
    case 0x110: return dtype::u16;
    case 0x120: return dtype::u32;
    case 0x140: return dtype::u64;
    case 0x210: return dtype::fp16;
    case 0x220: return dtype::fp32;
    case 0x240: return dtype::fp64;
    case 0x410: return dtype::bf16;
    case 0x608: return dtype::boolean;
    case 0xA08: return dtype::fp8e4nv;
    case 0xB08: return dtype::fp8e4b8;
    case 0xC08: return dtype::fp8e5;
    case 0xD08: return dtype::fp8e5b16;
    default: return dtype::opaque;
  }
  // clang-format on
}

constexpr device_type device_of(int type) {
  // clang-format off
  switch (type) {
    case 1: case 3: case 11: return device_type::cpu;  // pinned memory too
    case 2: case 13: return device_type::cuda;         // managed memory too
    case 10: return device_type::hip;
    case 12: return device_type::npu;                  // kDLExtDev, as PyTorch exports its NPUs
    default: return device_type::other;
  }
  // clang-format on
}

/// The bytes from the first element to the end of the last. Empty `strides` are row-major.
TLAUNCH_INLINE constexpr std::size_t span_in_bytes(std::span<const std::int64_t> shape,
                                                   std::span<const std::int64_t> strides,
                                                   std::uint64_t element_size) {
  std::uint64_t elements = 1;
  bool is_known = true;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 0) {
      return 0;
    }
    const auto extent = static_cast<std::uint64_t>(shape[axis]);
    if (strides.empty()) {
      elements = saturating_product(elements, extent);
    } else {
      const std::uint64_t reach = saturating_product(extent - 1, static_cast<std::uint64_t>(strides[axis]));
      is_known = is_known && !__builtin_add_overflow(elements, reach, &elements);
    }
  }
  return is_known ? saturating_product(elements, element_size) : unknown_extent;
}

template <tensor T>
TLAUNCH_INLINE tensor_view view_of(const T& source, bool read_only = false) {
  constexpr int managed_memory = 13;
  const auto rank = static_cast<std::size_t>(source.ndim > 0 && source.shape != nullptr ? source.ndim : 0);
  const std::span<const std::int64_t> shape(source.shape, rank);
  const std::span<const std::int64_t> strides(source.strides, source.strides != nullptr ? rank : 0);
  const auto device = static_cast<int>(source.device.device_type);
  return {.data = reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(source.data) + source.byte_offset),
          .type = dtype_of(source.dtype.code, source.dtype.bits, source.dtype.lanes),
          .device = device_of(device),
          .device_index = device == managed_memory ? -1 : source.device.device_id,
          .extent =
              span_in_bytes(shape, strides, (std::uint64_t{source.dtype.bits} * source.dtype.lanes + 7) / 8),
          .shape = shape,
          .strides = strides,
          .read_only = read_only};
}

template <managed_tensor T>
tensor_view view_of(const T& source) {
  if constexpr (requires { source.flags; }) {
    // Another major version has another layout. Its view is on no device, so the launch refuses it.
    return source.version.major == major_version
               ? view_of(source.dl_tensor, (source.flags & read_only_flag) != 0)
               : tensor_view{};
  } else {
    return view_of(source.dl_tensor);
  }
}

template <class T>
concept any_tensor = tensor<T> || managed_tensor<T>;

}  // namespace detail::dlpack

/// A `DLTensor`, `DLManagedTensor` or `DLManagedTensorVersioned` passes for a pointer or a descriptor, once
/// its dtype, device and read-only flag have been checked.
template <detail::dlpack::any_tensor T>
struct argument_traits<T> {
  static tensor_view convert(const T& tensor) { return detail::dlpack::view_of(tensor); }
};

}  // namespace tlaunch::inline v1

// ---- exported/config.hpp ----

namespace tlaunch::inline v1 {
namespace detail::exports {
struct constants_access;
}  // namespace detail::exports

namespace exported {

/// The integer and bool constants of the chosen variant, by name. A generated header has a struct instead.
class constants {
 public:
  TLAUNCH_THROWS std::int64_t operator[](std::string_view name) const { return try_get(name).value(); }

  result<std::int64_t> try_get(std::string_view name) const {
    for (std::size_t index = 0; index < names_.size(); ++index) {
      if (names_[index] == name) {
        return values_[index];
      }
    }
    std::string known;
    for (const std::string& other : names_) {
      detail::append_item(known, other);
    }
    return detail::fail(errc::bad_argument, {"constant: expected one of (", known, "), got '", name, "'"});
  }

 private:
  friend detail::exports::constants_access;

  constants(std::span<const std::string> names, std::span<const std::int64_t> values)
      : names_(names), values_(values) {}

  std::span<const std::string> names_;
  std::span<const std::int64_t> values_;
};

}  // namespace exported

namespace detail::exports {

/// How to call one type of grid callable.
struct grid_caller {
  grid (*call)(const void* callable, const exported::constants& chosen);
  std::size_t constants_needed;  ///< The fields of the struct that it takes.
};

/// A grid, a callable that gives one, or neither, with the types erased.
struct grid_rule {
  static constexpr std::size_t capacity = 64;

  TLAUNCH_INLINE explicit grid_rule(bool given, const grid& extents = {0})
      : is_given(given), fixed(extents) {}

  bool is_given;
  grid fixed;
  const grid_caller* caller = nullptr;
  /// Clearing it would slow every launch.
  alignas(std::max_align_t) std::array<std::byte, capacity> callable;
};

struct constants_access {
  static exported::constants make(std::span<const std::string> names, std::span<const std::int64_t> values) {
    return {names, values};
  }

  /// `Constants` is `exported::constants`, or a struct with a std::int64_t for each of them.
  template <class Constants>
  static Constants typed(const exported::constants& chosen) {
    if constexpr (std::same_as<Constants, exported::constants>) {
      return chosen;
    } else {
      Constants fields{};
      if constexpr (!std::is_empty_v<Constants>) {
        std::memcpy(static_cast<void*>(&fields), chosen.values_.data(), sizeof(fields));
      }
      return fields;
    }
  }
};

/// The type of `exported::config::grid`.
template <class Constants, bool HasOwnGrid>
struct grid_source {
  grid_source() {
    static_assert(HasOwnGrid, "tlaunch: a launch needs a grid, since this kernel was exported without one");
  }

  TLAUNCH_INLINE grid_source(const grid& extents) : rule{true, extents} {}

  template <class X, class Y = int, class Z = int>
    requires(std::is_arithmetic_v<X> && std::is_arithmetic_v<Y> && std::is_arithmetic_v<Z>)
  TLAUNCH_INLINE grid_source(X x, Y y = 1, Z z = 1) : rule{true, {x, y, z}} {}

  /// A config may outlive the expression that made it, so a small callable is copied.
  template <class Given, class Callable = std::decay_t<Given>>
    requires std::invocable<const Callable&, const Constants&>
  grid_source(Given&& given) : rule{true} {
    if constexpr (std::is_trivially_copyable_v<Callable> && sizeof(Callable) <= grid_rule::capacity &&
                  alignof(Callable) <= alignof(std::max_align_t)) {
      keep<Callable>(given);
    } else {
      static_assert(std::is_lvalue_reference_v<Given>,
                    "tlaunch: a grid callable that is large or owns memory must be a named variable");
      keep([named = std::addressof(given)](const Constants& chosen) { return (*named)(chosen); });
    }
  }

  grid_rule rule{false};

 private:
  template <class Callable>
  void keep(const Callable& callable) {
    ::new (static_cast<void*>(rule.callable.data())) Callable(callable);
    constexpr bool has_fields = !std::same_as<Constants, exported::constants> && !std::is_empty_v<Constants>;
    static constexpr grid_caller caller{call<Callable>,
                                        has_fields ? ceil_div(sizeof(Constants), sizeof(std::int64_t)) : 0};
    rule.caller = &caller;
  }

  template <class Callable>
  static grid call(const void* kept, const exported::constants& chosen) {
    const auto values = constants_access::typed<Constants>(chosen);
    return (*std::launder(static_cast<const Callable*>(kept)))(values);
  }
};

}  // namespace detail::exports

namespace exported {

/// As `tl::config`, but the grid may also be a callable that takes the chosen variant's constants, and may be
/// left out if the kernel was exported with one.
template <class Backend, class Constants = constants, bool HasOwnGrid = true>
struct config {
  detail::exports::grid_source<Constants, HasOwnGrid> grid{};
  typename Backend::stream_handle stream{};
  integer device{};
  scratch_buffer scratch{};
  scratch_allocator* allocator = nullptr;
};

}  // namespace exported
}  // namespace tlaunch::inline v1

// ---- exported/description.hpp ----

// An exported kernel as plain data. Generated headers and manifests hold this, and users store those, so
// within a `format` nothing here changes its meaning, and structs only gain fields at the end.
//
// Arguments go by their names in the kernel, and elements of tuples as "shape[1]". An expression is Python's
// integer arithmetic (+ - * // %, comparisons, and, or, not, min, max, cdiv, next_power_of_2) over integer
// arguments, addresses, and descriptors' fields: "a.shape[0]", "a.strides[0]". A float has only "x.bits".
namespace tlaunch::inline v1::exported {

/// The newest format that these headers read. They read every earlier one. Format 2 changed only how a
/// generated header is written, and format 3 added functions. So a kernel's manifest, and what `describe()`
/// returns, are still in format 1.
inline constexpr int format = 3;

enum class assumed : std::uint8_t {
  multiple_of,  ///< The integer or address is a multiple of `value`, a power of two.
  folded,       ///< It equals `value`, and is not a parameter of the binary. `None` is the address 0.
  under_2gib,   ///< The pointer's buffer is known to be smaller than 2 GiB.
  type,         ///< The binary takes it as `type`: "i32" for an i64, or one of a pointer's element types.
};

struct assumption {
  std::string argument;
  assumed what = assumed::multiple_of;
  std::int64_t value = 0;
  std::string type{};
};

struct condition {
  std::string expression;
  std::string origin{};  ///< For messages: "the heuristic EVEN_K".
};

/// One binary, and when it may run.
template <class Options>
struct variant {
  std::string symbol;
  std::vector<std::string_view> binary;  ///< In pieces, since compilers limit the length of a literal.
  Options options;
  std::vector<assumption> assumptions{};
  std::vector<condition> conditions{};
  std::vector<std::string> zeroes{};      ///< Arguments whose buffers are cleared before each launch.
  std::vector<std::string> grid{};        ///< Three expressions, or none if the caller must give it.
  std::vector<std::int64_t> constants{};  ///< In the order of `description::constants`.
};

/// What the autotuner chose for one key.
struct tuning {
  std::vector<std::int64_t> key;
  std::vector<std::uint32_t> variants;
};

/// Wherever several variants fit, the first is taken.
template <class Options>
struct target {
  std::string arch;  ///< "gfx942", "sm_90", or "compute_80" for PTX.
  std::vector<variant<Options>> variants;
  std::vector<std::string> key{};  ///< The expressions that `table` is looked up by.
  std::vector<tuning> table{};
};

/// One element of the signature, after tuples are flattened.
struct leaf {
  std::string name;
  std::string type;  ///< "i32", "*fp16", "*fp8e4b8|fp8e4nv", "tensordesc<fp16, 2>" or "constexpr".
};

/// A kernel's variants for one backend.
template <class Backend>
struct description {
  int format = 0;
  std::string name;
  std::vector<leaf> signature{};
  std::vector<std::string> constants{};
  std::vector<target<typename Backend::options>> targets{};
};

}  // namespace tlaunch::inline v1::exported

#include <algorithm>
#include <compare>
#include <charconv>
// ---- exported/expression.hpp ----

// Grids, keys and conditions, evaluated over a frame at launch.
namespace tlaunch::inline v1::detail::exports {

/// What an overflow or a division by zero gives. It spreads, except past a short circuit.
inline constexpr std::int64_t undefined = std::numeric_limits<std::int64_t>::min();

enum class operation : std::uint8_t {
  literal,
  load_signed,
  load_unsigned,
  next_power_of_2,
  // The rest take two values.
  logical_or,
  logical_and,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  add,
  subtract,
  multiply,
  divide,
  modulo,
  ceil_divide,
  minimum,
  maximum,
};

/// Python's `//` or `%`, which round down. Divisors are nearly always powers of two, and need no division.
inline std::int64_t divide(std::int64_t a, std::int64_t b, bool wants_remainder) {
  if (b > 0 && std::has_single_bit(static_cast<word>(b))) [[likely]] {
    return wants_remainder ? a & (b - 1) : a >> std::countr_zero(static_cast<word>(b));
  }
  if (b == 0) {
    return undefined;
  }
  const bool rounded_up = a % b != 0 && (a < 0) != (b < 0);
  return wants_remainder ? a % b + (rounded_up ? b : 0) : a / b - (rounded_up ? 1 : 0);
}

inline std::int64_t apply(operation what, std::int64_t a, std::int64_t b) {
  if (a != undefined && (what == operation::logical_or || what == operation::logical_and)) {
    return (a != 0) == (what == operation::logical_or) ? a : b;
  }
  if (a == undefined || b == undefined) {
    return undefined;
  }
  std::int64_t out = 0;
  switch (what) {
    case operation::equal:
      return a == b ? 1 : 0;
    case operation::not_equal:
      return a != b ? 1 : 0;
    case operation::less:
      return a < b ? 1 : 0;
    case operation::less_equal:
      return a <= b ? 1 : 0;
    case operation::greater:
      return a > b ? 1 : 0;
    case operation::greater_equal:
      return a >= b ? 1 : 0;
    case operation::add:
      return __builtin_add_overflow(a, b, &out) ? undefined : out;
    case operation::subtract:
      return __builtin_sub_overflow(a, b, &out) ? undefined : out;
    case operation::multiply:
      return __builtin_mul_overflow(a, b, &out) ? undefined : out;
    case operation::divide:
    case operation::modulo:
      return divide(a, b, what == operation::modulo);
    case operation::ceil_divide:
      return b == 0 ? undefined : -divide(-a, b, false);
    case operation::minimum:
      return a < b ? a : b;
    case operation::maximum:
      return a > b ? a : b;
    default:
      return undefined;
  }
}

/// As Triton's: 0 for anything below 1.
inline std::int64_t next_power_of_2(std::int64_t value) {
  if (value == undefined || value > (std::int64_t{1} << 62)) {
    return undefined;
  }
  return value < 1 ? 0 : static_cast<std::int64_t>(std::bit_ceil(static_cast<word>(value)));
}

struct expression {
  static constexpr std::size_t max_depth = 64;

  struct step {
    operation what;
    std::int64_t operand = 0;  ///< A literal, or the index of a word.

    friend std::strong_ordering operator<=>(const step&, const step&) = default;
  };

  lean_vector<step> steps;  ///< Postfix. They never stack more than `max_depth` values.

  [[nodiscard]] TLAUNCH_INLINE std::int64_t evaluate(const word* frame) const {
    // Nearly every key is one argument, and most grids end in two ones.
    if (const step& only = steps[0]; steps.size() == 1 && only.what != operation::load_unsigned) {
      return only.what == operation::literal ? only.operand : static_cast<std::int64_t>(frame[only.operand]);
    }
    return run(frame);
  }

  [[nodiscard, gnu::noinline]] std::int64_t run(const word* frame) const {
    std::array<std::int64_t, max_depth> below;  // each is written before it is read
    std::size_t depth = 0;
    std::int64_t top = 0;
    for (const step& next : steps) {
      if (next.what > operation::next_power_of_2) {
        top = apply(next.what, below[--depth], top);
      } else if (next.what == operation::next_power_of_2) {
        top = next_power_of_2(top);
      } else {
        below[depth++] = top;
        top = next.what == operation::literal ? next.operand : static_cast<std::int64_t>(frame[next.operand]);
        top = next.what == operation::load_unsigned && top < 0 ? undefined : top;
      }
    }
    return top;
  }

  [[nodiscard]] bool holds(const word* frame) const {
    const std::int64_t value = evaluate(frame);
    return value != 0 && value != undefined;
  }
};

}  // namespace tlaunch::inline v1::detail::exports

// ---- exported/pointers.hpp ----

// Pointer parameters of which an exported kernel must know more than the address.
namespace tlaunch::inline v1 {
namespace exported {

/// A pointer whose element type differs between variants, as fp8's does between gfx942 and gfx950.
template <class... Pointers>
struct one_of;

/// A pointer, or a `one_of`, whose buffer is cleared before a launch. Its argument must know its size.
template <class Pointer>
struct zeroed;

}  // namespace exported

namespace detail::exports {

constexpr word type_bit(dtype type) { return word{1} << static_cast<unsigned>(type); }

/// A tensor's `extent` is that of its whole storage, which may hold other tensors.
inline word contiguous_bytes(const tensor_view& tensor) {
  word bytes = size_of(tensor.type);
  const bool is_row_major = tensor.strides.empty();
  if ((!is_row_major && tensor.shape.size() != tensor.strides.size()) ||
      (tensor.shape.empty() && tensor.extent != bytes)) {
    return unknown_extent;
  }
  bool is_contiguous = true;
  word elements = 1;
  for (std::size_t axis = tensor.shape.size(); axis-- > 0;) {
    const auto extent = static_cast<word>(tensor.shape[axis]);
    is_contiguous =
        is_contiguous && (is_row_major || extent == 1 || static_cast<word>(tensor.strides[axis]) == elements);
    elements = saturating_product(elements, extent);
  }
  return is_contiguous || elements == 0 ? saturating_product(elements, bytes) : unknown_extent;
}

template <device_type Where, bool Zeroed, class First, class... Rest>
class wide_pointer_argument {
  static constexpr bool has_one_type = sizeof...(Rest) == 0;
  using element =
      std::conditional_t<has_one_type, First, std::conditional_t<std::is_const_v<First>, const void, void>>;

 public:
  template <other_than<wide_pointer_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE wide_pointer_argument(U&& source) : pointer_(source) {
    auto&& value = to_builtin<Converted>(source);
    measure(value);
  }

  static constexpr void describe(auto& out) {
    out.add({.kind = argument_kind::pointer,
             .type = dtype_of<element>(),
             .is_wide = true,
             .size = 8,
             .alignment = 8,
             .expected = 1},
            wide_pointer_words);
  }

  TLAUNCH_INLINE void write(frame_writer& out) const {
    pointer_.write(out);
    out.put(types_);
    out.put(bytes_);
  }

 private:
  template <class U>
  TLAUNCH_INLINE void measure(U& source) {
    using given = std::remove_cv_t<U>;
    if constexpr (is_vouched<given>) {
      auto&& value = to_builtin<has_convert<decltype(source.source)>>(source.source);
      measure(value);
    } else if constexpr (std::same_as<given, tensor_view>) {
      types_ = type_bit(source.type);
      bytes_ = Zeroed ? contiguous_bytes(source) : unknown_extent;
    } else if constexpr (std::is_null_pointer_v<given>) {
      bytes_ = 0;
    } else if constexpr (pointer_source<U>) {
      using pointee = std::remove_pointer_t<decltype(pointer_from(source))>;
      static_assert(has_one_type || (same_element<First, pointee> || ... || same_element<Rest, pointee>),
                    "tlaunch: the pointer's element type is none of the parameter's");
      static_assert(!Zeroed || carries_extent<U>,
                    "tlaunch: this buffer is zeroed before each launch, so it needs an argument that knows "
                    "its size, such as a span");
      types_ = has_one_type ? types_ : type_bit(dtype_of<pointee>());
      if constexpr (std::is_bounded_array_v<U>) {
        bytes_ = sizeof(U);
      } else if constexpr (carries_extent<U>) {
        bytes_ = static_cast<word>(source.size()) * sizeof(*source.data());
      }
    } else {
      static_assert(never<U>, "tlaunch: this parameter needs a pointer, a span or a tensor");
    }
  }

  pointer_argument<Where, element> pointer_;
  word types_ = ~word{0};
  word bytes_ = unknown_extent;
};

}  // namespace detail::exports

namespace detail {

template <device_type Where, class... T>
struct select_argument<Where, exported::one_of<T*...>>
    : std::type_identity<exports::wide_pointer_argument<Where, false, T...>> {};

template <device_type Where, class T>
struct select_argument<Where, exported::zeroed<T*>>
    : std::type_identity<exports::wide_pointer_argument<Where, true, T>> {};

template <device_type Where, class... T>
struct select_argument<Where, exported::zeroed<exported::one_of<T*...>>>
    : std::type_identity<exports::wide_pointer_argument<Where, true, T...>> {};

}  // namespace detail
}  // namespace tlaunch::inline v1

// ---- exported/named_signature.hpp ----

namespace tlaunch::inline v1::detail::exports {

/// The C++ signature with the export's names. Its views point into itself, so it stays where it is made.
class named_signature {
 public:
  TLAUNCH_COLD named_signature(const signature& declared, const std::vector<exported::leaf>& leaves,
                               std::string_view kernel_name, const std::vector<std::string>& constant_names)
      : declared_(declared), kernel_name_(kernel_name) {
    leaves_.append(leaves);
    constant_names_.append(constant_names);
    for (std::size_t index = 0; index < leaves_.size() && index < declared.slots.size(); ++index) {
      const std::string_view name = leaves_[index].name;
      const std::uint32_t position = declared.slots[index].position;
      while (names_.size() <= position) {
        names_.push_back({});
      }
      names_[position] = name.substr(0, name.find('['));
    }
    declared_.names = {names_.begin(), names_.size()};
  }
  named_signature(const named_signature&) = delete;
  named_signature& operator=(const named_signature&) = delete;
  ~named_signature() = default;

  [[nodiscard]] const signature& declared() const { return declared_; }
  [[nodiscard]] std::string_view kernel_name() const { return kernel_name_; }
  [[nodiscard]] std::span<const std::string> constant_names() const {
    return {constant_names_.begin(), constant_names_.size()};
  }

  /// Null if there is no such argument.
  [[nodiscard]] const slot* find(std::string_view name) const {
    for (std::size_t index = 0; index < leaves_.size(); ++index) {
      if (leaves_[index].name == name) {
        return &declared_.slots[index];
      }
    }
    return nullptr;
  }

  [[nodiscard]] std::size_t index_of(const slot& leaf) const {
    return static_cast<std::size_t>(&leaf - declared_.slots.data());
  }

  /// Nothing else may be called unless this succeeds.
  [[nodiscard]] TLAUNCH_COLD status check() const {
    const std::size_t count = declared_.slots.size();
    std::size_t index = 0;
    while (index < count && index < leaves_.size() && matches(declared_.slots[index], leaves_[index].type)) {
      ++index;
    }
    if (index == count && index == leaves_.size()) {
      return {};
    }
    std::string theirs;
    for (const exported::leaf& leaf : leaves_) {
      append_item(theirs, text({leaf.name, ": ", leaf.type}));
    }
    return fail(errc::signature_mismatch,
                {"the signature has ", index < count ? name_argument(declared_, index) : "nothing",
                 " where the export has ", index < leaves_.size() ? leaves_[index].type : "nothing",
                 "\n  declared: ", spell(declared_), "\n  exported: (", theirs, ")"});
  }

 private:
  [[nodiscard]] TLAUNCH_COLD bool matches(const slot& leaf, const std::string& type) const {
    switch (leaf.kind) {
      case argument_kind::scalar:
        return type == name_of(leaf.type);
      case argument_kind::pointer:
        if (leaf.type == dtype::opaque) {
          return leaf.is_wide && type.starts_with('*') && type.find('|') != std::string::npos;
        }
        return type.starts_with('*') &&
               text({"|", type.substr(1), "|"}).find(text({"|", name_of(leaf.type), "|"})) !=
                   std::string::npos;
      case argument_kind::descriptor:
        return type == text({"tensordesc<", name_of(leaf.type), ", ", leaf.rank, ">"});
      case argument_kind::constant:
        return type == "constexpr";
      case argument_kind::blob:
        break;
    }
    return false;
  }

  signature declared_;
  lean_vector<exported::leaf> leaves_;
  std::string kernel_name_;
  lean_vector<std::string> constant_names_;
  lean_vector<std::string_view> names_;
};

}  // namespace tlaunch::inline v1::detail::exports

// ---- exported/expression_parser.hpp ----

namespace tlaunch::inline v1::detail::exports {

/// Turns a name, with its subscripts and fields, into the step that loads it. It refers to the callable.
struct name_resolver {
  template <class Resolve>
  explicit name_resolver(const Resolve& callable)
      : context(&callable), resolve([](const void* kept, std::string_view token, expression::step& out) {
          return (*static_cast<const Resolve*>(kept))(token, out);
        }) {}

  const void* context;
  bool (*resolve)(const void* context, std::string_view token, expression::step& out);
};

TLAUNCH_COLD inline bool resolve_argument(const named_signature& arguments, std::string_view token,
                                          expression::step& out) {
  const std::string_view name = token.substr(0, token.find('.'));
  const slot* leaf = arguments.find(name);
  if (leaf == nullptr) {
    return false;
  }
  for (std::uint32_t axis = 0; axis < leaf->rank; ++axis) {
    const bool is_shape = token == text({name, ".shape[", axis, "]"});
    if (is_shape || token == text({name, ".strides[", axis, "]"})) {
      const descriptor_words fields{leaf->rank};
      out = {operation::load_signed,
             leaf->first_word + (is_shape ? descriptor_words::shape(axis) : fields.stride(axis))};
      return true;
    }
  }
  const bool is_integer = leaf->kind == argument_kind::scalar && !is_floating(leaf->type);
  if (leaf->kind == argument_kind::scalar && !is_integer && token.substr(name.size()) == ".bits") {
    out = {operation::load_signed, leaf->first_word};
    return true;
  }
  out = {is_integer && is_signed(leaf->type) ? operation::load_signed : operation::load_unsigned,
         leaf->first_word};
  return token == name && (is_integer || leaf->kind == argument_kind::pointer);
}

/// Reads the expressions that description.hpp describes, with Python's precedence.
class expression_parser {
 public:
  static result<expression> parse(std::string_view source, const named_signature& arguments) {
    return parse(source, name_resolver([&](std::string_view token, expression::step& out) {
                   return resolve_argument(arguments, token, out);
                 }));
  }

  static result<expression> parse(std::string_view source, name_resolver names) {
    expression_parser parser(source, names);
    parser.read_operators(0);
    parser.expect(parser.peek().empty(), "an operator");
    if (!parser.problem_.empty()) {
      return fail(errc::bad_binary, {"expression '", source.substr(0, 200), "': ", parser.problem_});
    }
    return std::move(parser.out_);
  }

 private:
  struct spelling {
    std::string_view token;
    operation what;
    int precedence;
  };

  static constexpr int precedence_of_not = 3;
  static constexpr int precedence_of_comparison = 4;
  static constexpr int precedence_of_minus = 7;
  static constexpr std::array<spelling, 13> operators{{
      {"or", operation::logical_or, 1},
      {"and", operation::logical_and, 2},
      {"==", operation::equal, 4},
      {"!=", operation::not_equal, 4},
      {"<", operation::less, 4},
      {"<=", operation::less_equal, 4},
      {">", operation::greater, 4},
      {">=", operation::greater_equal, 4},
      {"+", operation::add, 5},
      {"-", operation::subtract, 5},
      {"*", operation::multiply, 6},
      {"//", operation::divide, 6},
      {"%", operation::modulo, 6},
  }};
  static constexpr std::array<spelling, 4> functions{{
      {"cdiv", operation::ceil_divide, 0},
      {"min", operation::minimum, 0},
      {"max", operation::maximum, 0},
      {"next_power_of_2", operation::next_power_of_2, 0},
  }};

  expression_parser(std::string_view source, name_resolver names) : rest_(source), names_(names) {}

  TLAUNCH_COLD static const spelling* find(std::span<const spelling> known, std::string_view token) {
    for (const spelling& one : known) {
      if (one.token == token) {
        return &one;
      }
    }
    return nullptr;
  }

  /// The next token. A name takes its subscripts and fields along.
  TLAUNCH_COLD std::string_view peek() {
    constexpr std::string_view punctuation = " ()+-*/%<>=!,";
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    const std::string_view pair = rest_.substr(0, 2);
    const bool is_pair = pair == "//" || pair == "==" || pair == "!=" || pair == "<=" || pair == ">=";
    return is_pair ? pair : rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(punctuation), 1));
  }

  TLAUNCH_COLD bool take(std::string_view token) {
    const bool is_next = problem_.empty() && peek() == token;
    rest_.remove_prefix(is_next ? token.size() : 0);
    return is_next;
  }

  TLAUNCH_COLD bool expect(bool holds, std::string_view expected) {
    if (!holds && problem_.empty()) {
      problem_ = text({"expected ", expected, ", got ", peek().empty() ? "the end" : peek().substr(0, 80)});
    }
    return holds;
  }

  /// Each level of nesting keeps at most one value waiting, which bounds the evaluator's stack too.
  TLAUNCH_COLD void read_operators(int least_precedence) {
    if (!expect(++depth_ < expression::max_depth, "less nesting")) {
      return;
    }
    read_operand();
    for (int previous = 0; problem_.empty();) {
      const spelling* const found = find(operators, peek());
      if (found == nullptr || found->precedence < least_precedence) {
        break;
      }
      expect(previous != precedence_of_comparison || found->precedence != previous, "no second comparison");
      take(found->token);
      read_operators(found->precedence + 1);
      out_.steps.push_back({found->what});
      previous = found->precedence;
    }
    --depth_;
  }

  TLAUNCH_COLD void read_operand() {
    if (const bool is_not = take("not"); is_not || take("-")) {
      out_.steps.push_back({operation::literal, 0});
      read_operators(is_not ? precedence_of_not : precedence_of_minus);
      out_.steps.push_back({is_not ? operation::equal : operation::subtract});
      return;
    }
    if (take("(")) {
      read_operators(0);
      expect(take(")"), ")");
      return;
    }
    const std::string_view token = peek();
    const spelling* const function = find(functions, token);
    if (function != nullptr && rest_.substr(token.size()).starts_with('(')) {
      take(token);
      read_call(function->what);
    } else if (expect(read_literal(token) || read_name(token), "a number or an integer argument")) {
      take(token);
    }
  }

  TLAUNCH_COLD void read_call(operation what) {
    take("(");
    read_operators(0);
    if (what != operation::next_power_of_2 && expect(take(","), "a comma")) {
      read_operators(0);
    }
    expect(take(")"), ")");
    out_.steps.push_back({what});
  }

  TLAUNCH_COLD bool read_literal(std::string_view token) {
    std::int64_t value = 0;
    const auto [end, failure] = std::from_chars(token.data(), token.data() + token.size(), value);
    const bool is_number = failure == std::errc{} && end == token.data() + token.size();
    if (is_number) {
      out_.steps.push_back({operation::literal, value});
    }
    return is_number;
  }

  bool read_name(std::string_view token) {
    return names_.resolve(names_.context, token, out_.steps.push_back({}));
  }

  std::string_view rest_;
  name_resolver names_;
  expression out_;
  std::size_t depth_ = 0;
  std::string problem_;
};

}  // namespace tlaunch::inline v1::detail::exports

// ---- exported/requirement.hpp ----

// What a variant needs of a launch's arguments, as tests on the frame.
namespace tlaunch::inline v1::detail::exports {

/// Negative, zero or positive, as `std::qsort` wants.
template <class T>
int order(const T& a, const T& b) {
  const std::strong_ordering found = a <=> b;
  return std::is_lt(found) ? -1 : std::is_gt(found) ? 1 : 0;
}

/// The same for lists, element by element.
template <class T>
int order_lists(const lean_vector<T>& a, const lean_vector<T>& b) {
  int found = 0;
  for (std::size_t index = 0; found == 0 && index < a.size() && index < b.size(); ++index) {
    found = order(a[index], b[index]);
  }
  return found != 0 ? found : order(a.size(), b.size());
}

/// What every assumption comes down to.
struct test {
  std::uint32_t index = 0;
  word bias = 0;
  word mask = 0;
  word value = 0;

  [[nodiscard]] TLAUNCH_INLINE bool passes(const word* frame) const {
    return ((frame[index] + bias) & mask) == value;
  }

  friend std::strong_ordering operator<=>(const test&, const test&) = default;
};

/// What a requirement looks at.
enum class subject : std::uint8_t {
  value,         ///< An integer, or a pointer's address.
  extent,        ///< The bytes of a pointer's buffer.
  element_type,  ///< Of a wide pointer.
  condition,     ///< Whatever its rule reads.
};

/// An assumption's test or a condition's rule, and the words for its failure.
struct requirement {
  subject what = subject::value;
  test check{};
  std::size_t slot_index = 0;
  expression rule{};  ///< A condition has this in place of the two above.
  std::string expected{};

  [[nodiscard]] bool is_condition() const { return what == subject::condition; }

  /// An order in which two requirements are equal if they ask the same of a frame.
  [[nodiscard]] int compare(const requirement& other) const {
    const int by_test = order(check, other.check);
    return by_test != 0 ? by_test : order_lists(rule.steps, other.rule.steps);
  }

  [[nodiscard]] bool holds(const word* frame) const {
    return is_condition() ? rule.holds(frame) : check.passes(frame);
  }

  [[nodiscard]] TLAUNCH_COLD error explain(const named_signature& arguments, const word* frame) const {
    const signature& declared = arguments.declared();
    if (is_condition()) {
      // A recording's condition may list thousands of values. Its end says where it comes from.
      constexpr std::size_t kept = 200;
      const std::string_view whole = expected;
      const std::string shown =
          whole.size() <= 3 * kept
              ? expected
              : text({whole.substr(0, kept), " ... ", whole.substr(whole.size() - kept)});
      return fail(errc::bad_argument, {"expected ", shown, ", got ", spell_inputs(declared, frame)});
    }
    const slot& leaf = declared.slots[slot_index];
    const word given = frame[check.index];
    std::string got = spell_value(leaf.kind == argument_kind::pointer ? dtype::opaque : leaf.type, given);
    if (what == subject::element_type) {
      got = text({"one of ", name_of(static_cast<dtype>(std::countr_zero(given)))});
    } else if (what == subject::extent) {
      got = given == unknown_extent ? "one of unknown size" : text({given, " bytes"});
    }
    return bad_argument(declared, slot_index, {expected}, {got});
  }

 private:
  [[nodiscard]] TLAUNCH_COLD std::string spell_inputs(const signature& declared, const word* frame) const {
    std::string list;
    for (const expression::step& step : rule.steps) {
      if (step.what != operation::load_signed && step.what != operation::load_unsigned) {
        continue;
      }
      std::size_t owner = declared.slots.size() - 1;
      while (declared.slots[owner].first_word > step.operand) {
        --owner;
      }
      const std::string item = text(
          {spell_value(step.what == operation::load_signed ? dtype::i64 : dtype::u64, frame[step.operand]),
           " in ", name_argument(declared, owner)});
      if (list.find(item) == std::string::npos) {
        append_item(list, item);
      }
    }
    return list.empty() ? "false" : list;
  }
};

/// A variant's requirements, and its own view of the frame: the slots that its binary takes.
class specialisation {
 public:
  explicit specialisation(const named_signature& arguments) : arguments_(&arguments) {
    slots.append(arguments.declared().slots);
  }

  TLAUNCH_COLD status add(const exported::assumption& assumed) {
    const slot* leaf = arguments_->find(assumed.argument);
    const bool is_pointer = leaf != nullptr && leaf->kind == argument_kind::pointer;
    const bool is_integer =
        leaf != nullptr && leaf->kind == argument_kind::scalar && !is_floating(leaf->type);
    const auto value = static_cast<word>(assumed.value);
    if (!is_pointer && !is_integer) {
      return fail(errc::bad_binary,
                  {"assumption: expected a pointer or integer argument, got '", assumed.argument, "'"});
    }
    if (assumed.what == exported::assumed::multiple_of && std::has_single_bit(value)) {
      require(*leaf, subject::value, {leaf->first_word, 0, value - 1, 0},
              text({is_pointer ? "an address that is " : "", "a multiple of ", value}));
    } else if (assumed.what == exported::assumed::folded) {
      fold(*leaf, value);
    } else if (assumed.what == exported::assumed::under_2gib && is_pointer) {
      require(*leaf, subject::extent, {leaf->first_word + 1, 0, ~largest_32_bit_extent, 0},
              "a buffer under 2 GiB, since the binary uses 32-bit offsets");
    } else if (assumed.what != exported::assumed::type || !retype(*leaf, assumed.type)) {
      return fail(errc::bad_binary,
                  {"assumption about ", name_argument(arguments_->declared(), index_of(*leaf)),
                   ": the value ", assumed.value, " and type '", assumed.type, "' do not suit its kind"});
    }
    return {};
  }

  TLAUNCH_COLD status add(const exported::condition& needed) {
    auto parsed = expression_parser::parse(needed.expression, *arguments_);
    if (!parsed) {
      return parsed.error();
    }
    requirements.push_back(
        {.what = subject::condition,
         .rule = std::move(*parsed),
         .expected = text({needed.expression, needed.origin.empty() ? "" : ", for ", needed.origin})});
    return {};
  }

  TLAUNCH_COLD status zero(const std::string& name) {
    const slot* leaf = arguments_->find(name);
    if (leaf == nullptr || !leaf->is_wide) {
      return fail(
          errc::signature_mismatch,
          {"'", name, "' is zeroed before each launch, so it must be declared as exported::zeroed<T*>"});
    }
    slots[index_of(*leaf)].is_zeroed = true;
    return {};
  }

  lean_vector<slot> slots;
  lean_vector<requirement> requirements;

 private:
  [[nodiscard]] std::size_t index_of(const slot& leaf) const { return arguments_->index_of(leaf); }

  TLAUNCH_COLD void require(const slot& leaf, subject what, const test& check, std::string expected) {
    requirements.push_back(
        {.what = what, .check = check, .slot_index = index_of(leaf), .expected = std::move(expected)});
  }

  /// The slot keeps its words, so that the others keep their offsets.
  TLAUNCH_COLD void fold(const slot& leaf, word value) {
    slot& own = slots[index_of(leaf)];
    own.kind = argument_kind::constant;
    own.type = leaf.kind == argument_kind::pointer ? dtype::opaque : leaf.type;
    own.size = 0;
    own.expected = value;
    require(leaf, subject::value, {leaf.first_word, 0, ~word{0}, value},
            text({spell_value(own.type, value), ", which the binary has folded in"}));
  }

  TLAUNCH_COLD bool retype(const slot& leaf, const std::string& name) {
    slot& own = slots[index_of(leaf)];
    if (leaf.kind == argument_kind::scalar) {
      own.type = dtype::i32;
      own.size = own.alignment = 4;
      require(leaf, subject::value, {leaf.first_word, word{1} << 31, ~word{0} << 32, 0},
              spell_range(dtype::i32));
      return leaf.type == dtype::i64 && name == "i32";
    }
    for (std::size_t index = 1; index < dtypes.size(); ++index) {
      const auto type = static_cast<dtype>(index);
      if (name != name_of(type)) {
        continue;
      }
      own.type = type;
      if (leaf.type == dtype::opaque) {
        require(leaf, subject::element_type,
                {leaf.first_word + types_word, 0, type_bit(type), type_bit(type)},
                text({"a buffer of ", name}));
      } else if (leaf.type != type) {  // declared with one type only, so this variant can never run
        require(leaf, subject::value, {leaf.first_word, 0, 0, 1}, text({"a buffer of ", name}));
      }
      return true;
    }
    return false;
  }

  const named_signature* arguments_;
};

}  // namespace tlaunch::inline v1::detail::exports

// ---- exported/chooser.hpp ----

// Which of one device's variants a frame gets. It knows variants only by number, and nothing of backends.
namespace tlaunch::inline v1::detail::exports {

inline constexpr std::uint32_t no_variant = 0xFFFF'FFFF;
inline constexpr std::size_t max_key_length = 32;

using requirement_lists = lean_vector<const lean_vector<requirement>*>;

/// An `exported::tuning`, as a kernel keeps it.
struct table_row {
  lean_vector<std::int64_t> key;
  lean_vector<std::uint32_t> variants;
};

/// `std::qsort`, since each use of `std::sort` is compiled anew in every file that makes a kernel.
template <class T, int (*Compare)(const T&, const T&), class List>
void sort_by(List& items) {
  if (!items.empty()) {
    std::qsort(&items[0], items.size(), sizeof(T), [](const void* a, const void* b) {
      return Compare(*static_cast<const T*>(a), *static_cast<const T*>(b));
    });
  }
}

/// Finds the first of some variants that fits. Each variant is a bit, and each distinct test clears the bits
/// of those that need it, with no branch to mispredict.
class first_fit {
 public:
  TLAUNCH_COLD first_fit(const requirement_lists& all, const lean_vector<std::uint32_t>& variants) {
    for (std::size_t first = 0; first < variants.size(); first += 64) {
      group& next = groups_.push_back({});
      for (std::size_t index = first; index < variants.size() && index < first + 64; ++index) {
        next.add(variants[index], *all[variants[index]]);
      }
      merge_equal(next.assumptions);
      merge_equal(next.conditions);
    }
  }

  [[nodiscard]] TLAUNCH_INLINE std::uint32_t find(const word* frame) const {
    for (const group& next : groups_) {
      if (const word fitting = next.fitting(frame); fitting != 0) [[likely]] {
        return next.variants[static_cast<std::size_t>(std::countr_zero(fitting))];
      }
    }
    return no_variant;
  }

 private:
  struct shared_test {
    test check;
    word spared;  ///< The variants that do not need it.
    const requirement* source;
  };

  TLAUNCH_COLD static void merge_equal(lean_vector<shared_test>& tests) {
    sort_by<shared_test, compare_tests>(tests);
    std::size_t kept = 0;
    for (const shared_test& next : tests) {
      if (kept == 0 || compare_tests(tests[kept - 1], next) != 0) {
        tests[kept++] = next;
      }
      tests[kept - 1].spared &= next.spared;
    }
    while (tests.size() > kept) {
      tests.pop_back();
    }
  }

  static int compare_tests(const shared_test& a, const shared_test& b) {
    return a.source->compare(*b.source);
  }

  struct group {
    word all = 0;
    lean_vector<shared_test> assumptions;
    lean_vector<shared_test> conditions;
    lean_vector<std::uint32_t> variants;

    void add(std::uint32_t variant, const lean_vector<requirement>& needs) {
      const word bit = word{1} << variants.size();
      for (const requirement& needed : needs) {
        (needed.is_condition() ? conditions : assumptions).push_back({needed.check, ~bit, &needed});
      }
      all |= bit;
      variants.push_back(variant);
    }

    [[nodiscard]] TLAUNCH_INLINE word fitting(const word* frame) const {
      word alive = all;
      for (const shared_test& next : assumptions) {
        alive &= next.spared | (word{0} - static_cast<word>(next.check.passes(frame)));
      }
      return conditions.empty() ? alive : meeting_conditions(alive, frame);
    }

    [[nodiscard, gnu::noinline]] word meeting_conditions(word alive, const word* frame) const {
      for (const shared_test& next : conditions) {
        if ((alive & ~next.spared) != 0 && !next.source->rule.holds(frame)) {
          alive &= next.spared;
        }
      }
      return alive;
    }
  };

  lean_vector<group> groups_;
};

class chooser {
 public:
  /// `usable` are the variants that the device can run, in order. The requirements and `key` outlive this.
  TLAUNCH_COLD chooser(const requirement_lists& all, lean_vector<std::uint32_t> usable,
                       const lean_vector<expression>& key, const lean_vector<table_row>& table)
      : any_(all, usable), usable_(std::move(usable)), key_(key.begin(), key.size()) {
    lean_vector<const table_row*> sorted;
    for (const table_row& row : table) {
      sorted.push_back(&row);
    }
    sort_by<const table_row*, compare_rows>(sorted);
    for (const table_row* tuned : sorted) {
      lean_vector<std::uint32_t> variants;
      for (const std::uint32_t variant : tuned->variants) {
        if (std::binary_search(usable_.begin(), usable_.end(), variant)) {
          variants.push_back(variant);
        }
      }
      rows_.push_back({all, variants});
      for (const std::int64_t value : tuned->key) {
        keys_.push_back(value);
        logarithms_.push_back(logarithm(value));
      }
    }
  }

  [[nodiscard]] TLAUNCH_INLINE std::uint32_t find(const word* frame) const {
    const std::uint32_t tuned = rows_.empty() ? no_variant : look_up(frame);
    return tuned != no_variant ? tuned : any_.find(frame);
  }

  [[nodiscard]] const lean_vector<std::uint32_t>& usable() const { return usable_; }

 private:
  using key_values = std::array<std::int64_t, max_key_length>;

  static int compare_rows(const table_row* const& a, const table_row* const& b) {
    const int by_key = order_lists(a->key, b->key);
    return by_key != 0 ? by_key : order_lists(a->variants, b->variants);
  }

  static double logarithm(std::int64_t value) {
    return value > 1 ? __builtin_log2(static_cast<double>(value)) : 0;
  }

  /// Negative if the row's key is the smaller, and zero if they are equal.
  [[nodiscard]] TLAUNCH_INLINE int compare(std::size_t row, const key_values& values) const {
    for (std::size_t index = 0; index < key_.size(); ++index) {
      if (const std::int64_t own = keys_[row * key_.size() + index]; own != values[index]) {
        return own < values[index] ? -1 : 1;
      }
    }
    return 0;
  }

  [[nodiscard, gnu::noinline]] std::uint32_t look_up(const word* frame) const {
    key_values values;  // only as many as the key has are read
    for (std::size_t index = 0; index < key_.size(); ++index) {
      values[index] = key_[index].evaluate(frame);
    }
    std::size_t place = 0;
    for (std::size_t end = rows_.size(); place != end;) {
      const std::size_t middle = (place + end) / 2;
      if (compare(middle, values) < 0) {
        place = middle + 1;
      } else {
        end = middle;
      }
    }
    for (std::size_t row = place; row != rows_.size() && compare(row, values) == 0; ++row) {
      if (const std::uint32_t found = rows_[row].find(frame); found != no_variant) {
        return found;
      }
    }
    return key_.empty() ? no_variant : nearest(values, place, frame);
  }

  /// From the nearest row with a variant that fits: the least product of the ratios of the key's values, or
  /// of two as near, the smaller key. It works outwards from `place` until the first value alone is too far.
  [[nodiscard]] std::uint32_t nearest(const key_values& values, std::size_t place, const word* frame) const {
    std::array<double, max_key_length> wanted;  // as `values`
    for (std::size_t index = 0; index < key_.size(); ++index) {
      wanted[index] = logarithm(values[index]);
    }
    std::uint32_t best = no_variant;
    double least = __builtin_huge_val();
    const auto consider = [&](std::size_t row, bool wins_a_tie) {
      const double* own = &logarithms_[row * key_.size()];
      double apart = __builtin_fabs(own[0] - wanted[0]);
      if (apart > least) {
        return false;
      }
      for (std::size_t index = 1; index < key_.size(); ++index) {
        apart += __builtin_fabs(own[index] - wanted[index]);
      }
      const bool is_nearer = apart < least || (wins_a_tie && apart == least);
      if (const std::uint32_t found = is_nearer ? rows_[row].find(frame) : no_variant; found != no_variant) {
        best = found;
        least = apart;
      }
      return true;
    };
    for (std::size_t row = place; row != 0 && consider(row - 1, true); --row) {
    }
    for (std::size_t row = place; row != rows_.size() && consider(row, false); ++row) {
    }
    return best;
  }

  first_fit any_;
  lean_vector<first_fit> rows_;  ///< Sorted by key.
  lean_vector<std::uint32_t> usable_;
  std::span<const expression> key_;
  lean_vector<std::int64_t> keys_;  ///< Row after row.
  lean_vector<double> logarithms_;  ///< Of `keys_`.
};

}  // namespace tlaunch::inline v1::detail::exports

// ---- exported/misfit.hpp ----

// The error of a launch that no variant fits.
namespace tlaunch::inline v1::detail::exports {

/// How one variant's requirements fail.
struct misfit {
  std::size_t all = 0;
  std::size_t unmet = 0;
  const requirement* first = nullptr;
};

TLAUNCH_COLD inline misfit misfit_of(const lean_vector<requirement>& needs, const word* frame) {
  misfit found{needs.size()};
  for (const requirement& needed : needs) {
    if (!needed.holds(frame) && found.unmet++ == 0) {
      found.first = &needed;
    }
  }
  return found;
}

/// It starts with the variant that came closest; of several as close, the least specialised.
TLAUNCH_COLD inline error explain_misfit(const requirement_lists& variants, const named_signature& arguments,
                                         const word* frame, std::string_view arch) {
  constexpr std::size_t most_others = 3;
  misfit closest = misfit_of(*variants[0], frame);
  for (const auto* needs : variants) {
    const misfit next = misfit_of(*needs, frame);
    const bool is_closer = next.unmet != closest.unmet ? next.unmet < closest.unmet : next.all < closest.all;
    closest = is_closer ? next : closest;
  }
  const requirement& first = *closest.first;
  const error cause = first.explain(arguments, frame);
  std::string message = cause.what();
  if (variants.size() > 1) {
    message += text({"; none of the ", variants.size(), " variants for ", arch, " fits"});
  }
  std::size_t others = 0;
  for (const auto* needs : variants) {
    const error other = misfit_of(*needs, frame).first->explain(arguments, frame);
    std::string_view reason = other.what();
    reason.remove_prefix(reason.starts_with("tlaunch: ") ? reason.find(' ') + 1 : 0);
    if (message.find(reason) == std::string::npos) {
      message += text({"; for another, ", reason});
      if (++others == most_others) {
        break;
      }
    }
  }
  if (!first.is_condition()) {
    message +=
        ". For a variant that assumes less, record with --general, or export with a '?' after each hint";
  }
  return {cause.code(), message};
}

}  // namespace tlaunch::inline v1::detail::exports

// ---- exported/prepared.hpp ----

// From a description to variants that are ready to launch. Touches no driver.
namespace tlaunch::inline v1::detail::exports {

TLAUNCH_COLD inline status parse_all(const std::vector<std::string>& sources,
                                     const named_signature& arguments, lean_vector<expression>& out) {
  for (const std::string& source : sources) {
    auto parsed = expression_parser::parse(source, arguments);
    if (!parsed) {
      return parsed.error();
    }
    out.push_back(std::move(*parsed));
  }
  return {};
}

/// The 90 of "sm_90", or zero.
TLAUNCH_COLD inline int capability_in(std::string_view arch, std::string_view prefix) {
  int number = 0;
  if (arch.starts_with(prefix)) {
    std::from_chars(arch.data() + prefix.size(), arch.data() + arch.size(), number);
  }
  return number;
}

/// Zero if code for `arch` cannot run on the device; otherwise higher for a closer fit. Before sm_90, a cubin
/// also runs on later devices of its generation. PTX, whose target is "compute_N", runs on any later one.
inline int fit_of(std::string_view arch, std::string_view device_arch) {
  constexpr int any_cubin = 1000;
  const int device = capability_in(device_arch, "sm_");
  const int cubin = capability_in(arch, "sm_");
  const int ptx = capability_in(arch, "compute_");
  if (arch == device_arch) {
    return 2 * any_cubin;
  }
  if (cubin != 0 && cubin < 90 && cubin < device && cubin / 10 == device / 10) {
    return any_cubin + cubin;
  }
  return ptx > 0 && ptx <= device && ptx < any_cubin ? ptx : 0;
}

template <class Backend>
struct prepared_variant {
  using entry_type = typename Backend::entry_;
  using described = exported::variant<typename Backend::options>;

  std::shared_ptr<const entry_type> entry;  ///< It keeps its slots, its names and what hooks see alive.
  lean_vector<expression> grid;
  lean_vector<std::int64_t> constants;
  lean_vector<requirement> requirements;
  std::int64_t shared_bytes = 0;

  TLAUNCH_COLD status prepare(const described& source, std::string_view arch, std::size_t index,
                              const std::shared_ptr<const named_signature>& arguments) {
    specialisation special(*arguments);
    if (status parsed = parse_all(source.grid, *arguments, grid); !parsed) {
      return parsed;
    }
    for (const exported::assumption& assumed : source.assumptions) {
      if (status added = special.add(assumed); !added) {
        return added;
      }
    }
    for (const exported::condition& needed : source.conditions) {
      if (status added = special.add(needed); !added) {
        return added;
      }
    }
    for (const std::string& name : source.zeroes) {
      if (status zeroed = special.zero(name); !zeroed) {
        return zeroed;
      }
    }
    if (!grid.empty() && grid.size() != 3) {
      return fail(errc::bad_binary, {"expected a grid of 3 expressions, got ", grid.size()});
    }
    constants.append(source.constants);
    shared_bytes = source.options.shared_bytes.value_or(0);
    requirements = std::move(special.requirements);
    return make_entry(source, arch, index, std::move(special.slots), arguments);
  }

 private:
  TLAUNCH_COLD status make_entry(const described& source, std::string_view arch, std::size_t index,
                                 lean_vector<slot> slots,
                                 const std::shared_ptr<const named_signature>& arguments) {
    struct owner {
      std::shared_ptr<const named_signature> arguments;
      lean_vector<slot> slots;
      std::string arch;
      lean_vector<std::int64_t> constants{};
      variant_info for_hooks{};
      std::shared_ptr<const entry_type> entry{};
    };
    std::string bytes;
    for (const std::string_view piece : source.binary) {
      bytes += piece;
    }
    const auto code = Backend::module::try_create(std::as_bytes(std::span(bytes)));
    if (!code) {
      return code.error();
    }
    const auto kept = make_lean_shared<owner>(owner{arguments, std::move(slots), std::string(arch)});
    kept->constants.append(constants);
    kept->for_hooks = {arguments->kernel_name(),
                       kept->arch,
                       index,
                       arguments->constant_names(),
                       {kept->constants.begin(), kept->constants.size()}};
    signature own = arguments->declared();
    own.slots = {kept->slots.begin(), kept->slots.size()};
    own.variant = &kept->for_hooks;
    auto made = entry_type::create(*code, source.symbol, source.options, own);
    if (!made) {
      return made.error();
    }
    kept->entry = std::move(*made);
    entry = std::shared_ptr<const entry_type>(kept, kept->entry.get());
    return {};
  }
};

template <class Backend>
struct prepared_target {
  std::string arch;
  lean_vector<prepared_variant<Backend>> variants;
  lean_vector<expression> key;
  lean_vector<table_row> table;

  TLAUNCH_COLD status prepare(const exported::target<typename Backend::options>& source,
                              const std::shared_ptr<const named_signature>& arguments) {
    arch = source.arch;
    const std::size_t constant_count = arguments->constant_names().size();
    for (const auto& variant : source.variants) {
      const std::size_t index = variants.size();
      const status made = variant.constants.size() == constant_count
                              ? variants.push_back({}).prepare(variant, arch, index, arguments)
                              : fail(errc::bad_binary, {"expected ", constant_count, " constants, got ",
                                                        variant.constants.size()});
      if (!made) {
        return about("variant", text({arch, "/", index}), made.error());
      }
    }
    bool is_sound = !variants.empty() && source.key.size() <= max_key_length;
    std::size_t tests = 0;
    for (const exported::tuning& tuned : source.table) {
      table_row& row = table.push_back({});
      row.key.append(tuned.key);
      row.variants.append(tuned.variants);
      is_sound = is_sound && row.key.size() == source.key.size();
      for (const std::uint32_t index : row.variants) {
        is_sound = is_sound && index < variants.size();
        tests += is_sound ? variants[index].requirements.size() : 0;
      }
    }
    if (!is_sound) {
      return fail(errc::bad_binary, {"target '", arch, "': expected some variants, a key of at most ",
                                     max_key_length, " values, and a table that agrees with both"});
    }
    if (tests > limits::table_tests) {
      return fail(errc::bad_binary, {"target '", arch, "': expected a table that calls for at most ",
                                     limits::table_tests, " tests, got ", tests});
    }
    return parse_all(source.key, *arguments, key);
  }

  [[nodiscard]] int fit_for(std::string_view device_arch) const { return fit_of(arch, device_arch); }
};

}  // namespace tlaunch::inline v1::detail::exports

// ---- exported/family.hpp ----

namespace tlaunch::inline v1::detail::exports {

/// All of an exported kernel's variants for one backend, whatever its C++ signature.
template <class Backend>
class family {
  using driver = typename Backend::driver_;
  using variant = prepared_variant<Backend>;
  using target = prepared_target<Backend>;

 public:
  static result<std::shared_ptr<const family>> create(const exported::description<Backend>& source,
                                                      const signature& declared) {
    auto made = make_lean_shared<family>();
    if (const status ready = made->prepare(source, declared); !ready) {
      return about("kernel", source.name, ready.error());
    }
    return std::shared_ptr<const family>(std::move(made));
  }

  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] std::span<const std::string_view> argument_names() const {
    return arguments_->declared().names;
  }

  /// A short cut through `choose`. Null if no variant fits, or if the device has to be asked.
  [[nodiscard]] TLAUNCH_INLINE const variant* choose_if_warm(const word* frame) const {
    const offer* offered = everywhere_.load(std::memory_order_acquire);
    const std::uint32_t index = offered != nullptr ? offered->variants.find(frame) : no_variant;
    return index != no_variant ? &offered->code->variants[index] : nullptr;
  }

  /// Picks the variant, and completes the grid of `launch`, which is from `without_grid`. Enqueues nothing.
  /// The variant lives as long as this does, and its `entry` for as long as it is shared.
  TLAUNCH_THROWS TLAUNCH_INLINE status choose(const grid_rule& rule, config<Backend>& launch,
                                              const frame_view& frame, const variant*& chosen) const {
    const offer* offered = everywhere_.load(std::memory_order_acquire);
    if (offered == nullptr) [[unlikely]] {
      if (const status found = find_offer({launch.device, frame.device, launch.stream}, offered); !found) {
        return named(found.error());
      }
    }
    const std::uint32_t index = offered->variants.find(frame.words);
    if (index == no_variant) [[unlikely]] {
      return none_fits(*offered, frame.words);
    }
    chosen = &offered->code->variants[index];
    if (!rule.is_given) {
      return own_grid(*chosen, frame.words, launch.grid);
    }
    if (rule.caller != nullptr) {
      if (rule.caller->constants_needed > chosen->constants.size()) [[unlikely]] {
        return too_few_constants(rule.caller->constants_needed);
      }
      launch.grid = rule.caller->call(
          rule.callable.data(),
          constants_access::make(constants_, {chosen->constants.begin(), chosen->constants.size()}));
    }
    return {};
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status launch(const grid_rule& rule, config<Backend>& launch,
                                              const frame_view& frame) const {
    const variant* chosen = nullptr;
    if (status found = choose(rule, launch, frame, chosen); !found) [[unlikely]] {
      return found;
    }
    if (!has_descriptors_) [[likely]] {
      chosen->entry->planned().point_at_words(frame);
      return chosen->entry->launch_pointed(launch, frame);
    }
    return chosen->entry->launch(launch, frame);
  }

  template <class Step>
  TLAUNCH_THROWS [[gnu::noinline]] status add_to(Step& pending, const grid_rule& rule,
                                                 config<Backend>& launch, const frame_view& frame,
                                                 const frame_shape& shape) const {
    const variant* chosen = nullptr;
    if (status found = choose(rule, launch, frame, chosen); !found) [[unlikely]] {
      return found;
    }
    return Backend::runner_::add(pending, chosen->entry, launch, frame, shape);
  }

  status load(integer device) const {
    const offer* offered = nullptr;
    if (const status found = find_offer({device}, offered); !found) {
      return named(found.error());
    }
    for (const std::uint32_t index : offered->variants.usable()) {
      if (status loaded = offered->code->variants[index].entry->load(device); !loaded) {
        return loaded;
      }
    }
    return {};
  }

  [[nodiscard]] std::size_t scratch_bytes(const grid& programs) const {
    std::size_t most = 0;
    for (const target& code : targets_) {
      for (const variant& one : code.variants) {
        most = std::max(most, one.entry->scratch_bytes(programs));
      }
    }
    return most;
  }

 private:
  /// What one device can run.
  struct offer {
    const target* code;
    chooser variants;
  };

  TLAUNCH_COLD status prepare(const exported::description<Backend>& source, const signature& declared) {
    if (source.format < 1 || source.format > exported::format) {
      return fail(errc::bad_binary, {"expected format 1 to ", exported::format, ", got ", source.format});
    }
    if (source.targets.empty()) {
      return fail(errc::bad_binary, {"was exported for no ", name_of(Backend::device), " target"});
    }
    for (const slot& leaf : declared.slots) {
      has_descriptors_ = has_descriptors_ || leaf.kind == argument_kind::descriptor;
    }
    arguments_ =
        make_lean_shared<const named_signature>(declared, source.signature, source.name, source.constants);
    name_ = arguments_->kernel_name();
    constants_ = arguments_->constant_names();
    if (status checked = arguments_->check(); !checked) {
      return checked;
    }
    for (const auto& code : source.targets) {
      if (status prepared = targets_.push_back({}).prepare(code, arguments_); !prepared) {
        return prepared;
      }
    }
    return {};
  }

  [[gnu::noinline]] status find_offer(const destination& wanted, const offer*& found) const {
    device_scope<driver> scope;
    if (status entered = scope.enter(wanted); !entered) {
      return entered;
    }
    if (!is_surveyed_.load(std::memory_order_acquire)) {
      if (status surveyed = survey(scope.driver()); !surveyed) {
        return surveyed;
      }
    }
    const result<offer>& there = offers_[static_cast<std::size_t>(scope.where().device)];
    found = there ? &*there : nullptr;
    return there ? status() : there.error();
  }

  /// Where all devices are alike, as they nearly always are, a launch need not ask which one it is on.
  TLAUNCH_COLD status survey(const driver& api) const {
    const std::lock_guard lock(mutex_);
    if (is_surveyed_.load()) {
      return {};
    }
    const typename driver::capture_guard relaxed(api);
    offers_ = {};
    device_properties previous;
    bool are_alike = true;
    for (int index = 0; index < std::max(api.device_count, 1); ++index) {
      device_properties device;
      if (status described = api.describe(index, device); !described) {
        return described;
      }
      static_cast<void>(offers_.push_back(offer_for(index, device)));  // for nvcc
      are_alike = are_alike && (index == 0 || (device.arch == previous.arch &&
                                               device.max_shared_bytes == previous.max_shared_bytes));
      previous = std::move(device);
    }
    everywhere_.store(are_alike && offers_[0] ? &*offers_[0] : nullptr, std::memory_order_release);
    is_surveyed_.store(true, std::memory_order_release);
    return {};
  }

  TLAUNCH_COLD result<offer> offer_for(int index, const device_properties& device) const {
    const target* best = targets_.begin();
    for (const target& one : targets_) {
      best = one.fit_for(device.arch) > best->fit_for(device.arch) ? &one : best;
    }
    const target& code = *best;
    if (code.fit_for(device.arch) == 0) {
      std::string known;
      for (const target& other : targets_) {
        append_item(known, other.arch);
      }
      return fail(errc::bad_binary,
                  {"expected code for device ", index, "'s ", device.arch, ", got code for ", known});
    }
    requirement_lists requirements;
    lean_vector<std::uint32_t> usable;
    std::int64_t least_shared = code.variants[0].shared_bytes;
    for (const variant& one : code.variants) {
      least_shared = std::min(least_shared, one.shared_bytes);
      if (one.shared_bytes <= device.max_shared_bytes) {
        usable.push_back(static_cast<std::uint32_t>(requirements.size()));
      }
      requirements.push_back(&one.requirements);
    }
    if (usable.empty()) {
      return fail(errc::out_of_resources,
                  {"needs at least ", least_shared, " bytes of shared memory, but device ", index, " has ",
                   device.max_shared_bytes});
    }
    return offer{&code, chooser(requirements, std::move(usable), code.key, code.table)};
  }

  TLAUNCH_COLD status named(const error& cause) const { return about("kernel", name_, cause); }

  TLAUNCH_COLD status too_few_constants(std::size_t needed) const {
    return named(fail(errc::bad_argument, {".grid: expected a callable that takes this kernel's ",
                                           constants_.size(), " constants, got one that takes ", needed}));
  }

  [[gnu::noinline]] status own_grid(const variant& chosen, const word* frame, grid& out) const {
    if (!chosen.grid.empty()) [[likely]] {
      out = {chosen.grid[0].evaluate(frame), chosen.grid[1].evaluate(frame), chosen.grid[2].evaluate(frame)};
      if (out.x != undefined && out.y != undefined && out.z != undefined) [[likely]] {
        return {};
      }
    }
    return named(fail(errc::bad_grid,
                      {chosen.grid.empty() ? "expected a grid, since it was exported without one, got nothing"
                                           : "its grid overflows or divides by zero with these arguments"}));
  }

  TLAUNCH_COLD status none_fits(const offer& offered, const word* frame) const {
    requirement_lists needs;
    for (const std::uint32_t index : offered.variants.usable()) {
      needs.push_back(&offered.code->variants[index].requirements);
    }
    return named(explain_misfit(needs, *arguments_, frame, offered.code->arch));
  }

  mutable std::atomic<const offer*> everywhere_{nullptr};
  bool has_descriptors_ = false;
  std::string_view name_;  ///< This and `constants_` lie in `arguments_`.
  std::span<const std::string> constants_;
  std::shared_ptr<const named_signature> arguments_;
  lean_vector<target> targets_;
  mutable lean_vector<result<offer>> offers_;  ///< By device. Fixed once `is_surveyed_`.
  mutable std::atomic<bool> is_surveyed_{false};
  mutable std::mutex mutex_;
};

}  // namespace tlaunch::inline v1::detail::exports

// ---- exported/packed.hpp ----

// A description as a generated header holds it from format 2: as text, which costs a compiler next to nothing
// however many variants and rows there are.
//
// A number is decimal, and ends with a space. A string is its length, its bytes and a space. A list is its
// length and its items, and a struct is its fields in the order in which they are read here.
namespace tlaunch::inline v1::detail::exports {

class unpacker {
 public:
  unpacker(std::span<const std::string_view> text, std::span<const std::string_view> binaries)
      : binaries_(binaries) {
    for (const std::string_view piece : text) {
      text_ += piece;
    }
  }

  /// Whether all of the text was read, and was as it should be.
  [[nodiscard]] bool is_whole() const { return !is_damaged_ && at_ == text_.size(); }

  template <class Backend>
  TLAUNCH_COLD void read(exported::description<Backend>& out) {
    out.format = static_cast<int>(number());
    read_all(out.name, out.signature, out.constants, out.targets);
  }

  TLAUNCH_INLINE void read_all(auto&... fields) { (read(fields), ...); }

 private:
  TLAUNCH_COLD std::int64_t number() noexcept {
    const bool is_negative = text_[at_] == '-';
    at_ += is_negative ? 1 : 0;
    std::uint64_t value = 0;
    for (; text_[at_] >= '0' && text_[at_] <= '9'; ++at_) {
      value = 10 * value + static_cast<std::uint64_t>(text_[at_] - '0');
    }
    end_item();
    return static_cast<std::int64_t>(is_negative ? 0 - value : value);
  }

  void end_item() noexcept {
    is_damaged_ = is_damaged_ || text_[at_] != ' ';
    at_ = is_damaged_ ? text_.size() : at_ + 1;
  }

  TLAUNCH_COLD std::size_t number_up_to(std::size_t most) noexcept {
    const auto value = static_cast<std::size_t>(number());
    is_damaged_ = is_damaged_ || value > most;
    return is_damaged_ ? 0 : value;
  }

  TLAUNCH_COLD std::size_t length() noexcept {
    const auto value = static_cast<std::size_t>(number());
    is_damaged_ = is_damaged_ || value > text_.size() - at_;
    return is_damaged_ ? 0 : value;
  }

  /// A struct may list its own fields.
  template <class T>
    requires requires(T& out, unpacker& in) { out.read_from(in); }
  void read(T& out) {
    out.read_from(*this);
  }

  void read(std::int64_t& out) { out = number(); }
  void read(integer& out) { out = number(); }
  void read(std::uint32_t& out) { out = static_cast<std::uint32_t>(number_up_to(0xFFFF'FFFF)); }
  void read(bool& out) { out = number_up_to(1) != 0; }
  void read(exported::assumed& out) { out = static_cast<exported::assumed>(number_up_to(0xFF)); }

  TLAUNCH_COLD void read(std::string& out) {
    const std::size_t size = length();
    out.assign(text_.data() + at_, size);
    at_ += size;
    end_item();
  }

  /// A piece of a binary is its index.
  void read(std::string_view& out) {
    const auto index = static_cast<std::size_t>(number());
    is_damaged_ = is_damaged_ || index >= binaries_.size();
    out = is_damaged_ ? std::string_view() : binaries_[index];
  }

  template <class T>
  TLAUNCH_COLD void read(std::vector<T>& out) {
    std::vector<T>(length()).swap(out);
    for (T& item : out) {
      read(item);
    }
  }

  void read(exported::leaf& out) { read_all(out.name, out.type); }
  void read(exported::assumption& out) { read_all(out.argument, out.what, out.value, out.type); }
  void read(exported::condition& out) { read_all(out.expression, out.origin); }
  void read(exported::tuning& out) { read_all(out.key, out.variants); }
  void read(scratch_size& out) { read_all(out.bytes, out.alignment); }
  void read(tensor_map& out) {
    read_all(out.swizzle, out.elem_size, out.elem_type, out.block_size, out.fp4_padded);
  }

  template <class Abi>
  void read(gpu_options<Abi>& out) {
    read_all(out.num_warps, out.shared_bytes, out.cooperative, out.pdl, out.abi.profile_scratch,
             out.abi.padding_flag, out.abi.tf32_flag, out.global_scratch, out.profile_scratch, out.cluster.x,
             out.cluster.y, out.cluster.z, out.tensor_maps);
  }

  template <class Options>
  void read(exported::variant<Options>& out) {
    read_all(out.symbol, out.binary, out.options, out.assumptions, out.conditions, out.zeroes, out.grid,
             out.constants);
  }

  template <class Options>
  void read(exported::target<Options>& out) {
    read_all(out.arch, out.variants, out.key, out.table);
  }

  std::string text_;  ///< Its closing NUL stops every read.
  std::span<const std::string_view> binaries_;
  std::size_t at_ = 0;
  bool is_damaged_ = false;
};

}  // namespace tlaunch::inline v1::detail::exports

// ---- exported/machinery.hpp ----

namespace tlaunch::inline v1::exported {

/// For generated headers. Both lists are in pieces, and the result points into those of `binaries`. Damaged
/// text gives format 0, from which no kernel can be made.
template <class Backend>
description<Backend> unpack(std::span<const std::string_view> text,
                            std::span<const std::string_view> binaries);

/// The code that all exported kernels of a backend share. Each file that uses one compiles it, unless it has
/// seen `extern template class machinery<Backend>;`. One file then has that line without the `extern`.
template <class Backend>
class machinery {
  using family = detail::exports::family<Backend>;

  template <class, class...>
  friend class kernel;
  friend description<Backend> unpack<Backend>(std::span<const std::string_view>,
                                              std::span<const std::string_view>);

  // They are defined outside the class, since `extern` does not keep an inline function from being compiled.
  TLAUNCH_COLD static description<Backend> read(std::span<const std::string_view> text,
                                                std::span<const std::string_view> binaries);
  TLAUNCH_COLD static result<std::shared_ptr<const family>> create(const description<Backend>& source,
                                                                   const detail::signature& declared);
  TLAUNCH_COLD static status load(const family& variants, integer device);
  // Flattened, since GCC otherwise calls the small functions that it also keeps for cold code.
  TLAUNCH_THROWS [[gnu::noinline, gnu::flatten]] static status launch(const family& variants,
                                                                      const detail::exports::grid_rule& rule,
                                                                      tlaunch::config<Backend>& rest,
                                                                      const detail::frame_view& frame);
};

template <class Backend>
description<Backend> machinery<Backend>::read(std::span<const std::string_view> text,
                                              std::span<const std::string_view> binaries) {
  description<Backend> out;
  detail::exports::unpacker reader(text, binaries);
  reader.read(out);
  out.format = reader.is_whole() ? out.format : 0;
  return out;
}

template <class Backend>
auto machinery<Backend>::create(const description<Backend>& source, const detail::signature& declared)
    -> result<std::shared_ptr<const family>> {
  return family::create(source, declared);
}

template <class Backend>
status machinery<Backend>::load(const family& variants, integer device) {
  return variants.load(device);
}

template <class Backend>
status machinery<Backend>::launch(const family& variants, const detail::exports::grid_rule& rule,
                                  tlaunch::config<Backend>& rest, const detail::frame_view& frame) {
  return variants.launch(rule, rest, frame);
}

template <class Backend>
description<Backend> unpack(std::span<const std::string_view> text,
                            std::span<const std::string_view> binaries) {
  return machinery<Backend>::read(text, binaries);
}

}  // namespace tlaunch::inline v1::exported

// ---- exported.hpp ----

// What `tlaunch export` writes its headers against.
namespace tlaunch::inline v1 {
namespace detail::exports {

/// Splits either kind of config into its grid and the rest.
template <class Backend, class Constants, bool HasOwnGrid>
TLAUNCH_INLINE const grid_rule& rule_of(const exported::config<Backend, Constants, HasOwnGrid>& launch) {
  return launch.grid.rule;
}

template <class Backend>
TLAUNCH_INLINE grid_rule rule_of(const config<Backend>& launch) {
  return grid_rule(true, launch.grid);
}

/// Its grid is final only once a variant is chosen. Copying axis by axis avoids a stall: a wide load of what
/// was just stored in halves.
template <class Backend, class Config>
TLAUNCH_INLINE config<Backend> without_grid(const Config& launch) {
  const grid_rule& rule = rule_of(launch);
  return copy_config<Backend>({rule.fixed.x, rule.fixed.y, rule.fixed.z}, launch);
}

template <class Given>
concept is_named = requires(Given& given) { given.by_name_; };

/// Whether a call's arguments are one generated `arguments` struct.
template <class... Given>
concept are_named = sizeof...(Given) == 1 && (is_named<Given> && ...);

}  // namespace detail::exports

namespace exported {

/// The first field of a generated `arguments` struct. Nothing converts to it, so the others can only be given
/// by name, and it says which kernel they are for.
template <class Kernel>
struct by_name {
  constexpr explicit by_name(std::in_place_t /*unused*/) {}
};

/// A kernel with several variants, of which each launch takes the first that fits its device and arguments.
/// Copies share them, and `const` calls are thread-safe.
template <class Backend, class... P>
class kernel {
  static_assert(Backend::device == device_type::hip || Backend::device == device_type::cuda,
                "tlaunch: an exported kernel runs on hip::backend or cuda::backend");

  using family = detail::exports::family<Backend>;
  using declared = detail::signature_of<argument<Backend, P>...>;

 public:
  using backend = Backend;
  using config = exported::config<Backend>;

  /// Checks the signature against the description and every binary, which it copies. Touches no driver.
  TLAUNCH_THROWS explicit kernel(const description<Backend>& source) : kernel(try_create(source).value()) {}

  static result<kernel> try_create(const description<Backend>& source) {
    auto created = machinery<Backend>::create(source, declared::value);
    return created ? result<kernel>(kernel(std::move(*created))) : created.error();
  }

  // Moving copies, so that no kernel is ever empty.
  kernel(const kernel&) = default;
  kernel& operator=(const kernel&) = default;
  ~kernel() = default;

  /// `launch` may also be a `tl::config`, so that generic code takes both kinds of kernel.
  template <class Config = config>
  TLAUNCH_THROWS TLAUNCH_INLINE void operator()(const Config& launch,
                                                argument<Backend, P>... arguments) const {
    try_launch(launch, arguments...).value();
  }

  template <class Config = config>
  TLAUNCH_THROWS TLAUNCH_INLINE status try_launch(const Config& launch,
                                                  argument<Backend, P>... arguments) const {
    const family& variants = *family_;
    auto rest = detail::exports::without_grid<Backend>(launch);
    return detail::with_frame<Backend>(
        variants,
        [&](const detail::frame_view& frame) {
          return machinery<Backend>::launch(variants, detail::exports::rule_of(launch), rest, frame);
        },
        arguments...);
  }

  template <class Config = config, class... Given>
    requires(sizeof...(Given) != sizeof...(P) && !detail::exports::are_named<Given...>)
  void operator()(const Config& launch, Given&&... given) const {
    static_cast<void>(try_launch(launch, given...));
  }

  template <class Config = config, class... Given>
    requires(sizeof...(Given) != sizeof...(P) && !detail::exports::are_named<Given...>)
  status try_launch(const Config& /*launch*/, Given&&... /*given*/) const {
    static_assert(
        detail::never<Given...>,
        "tlaunch: the number of arguments is not the number of parameters; constexprs are not passed");
    return {};
  }

  /// Loads every variant that the device can run, so that no launch has to.
  TLAUNCH_THROWS void load(integer device = {}) const { try_load(device).value(); }
  status try_load(integer device = {}) const { return machinery<Backend>::load(*family_, device); }

  /// The size of `config::scratch` that is enough for any variant over this grid.
  [[nodiscard]] std::size_t scratch_bytes(const grid& programs) const {
    return family_->scratch_bytes(programs);
  }

  [[nodiscard]] std::string_view name() const noexcept { return family_->name(); }

 private:
  friend detail::exports::step_adder<Backend, P...>;

  explicit kernel(std::shared_ptr<const family> created) : family_(std::move(created)) {}

  std::shared_ptr<const family> family_;
};

/// The base of a generated class. It names that class, so that a sequence can take the class's own config.
template <class Generated, class Backend, class... P>
class generated : public kernel<Backend, P...> {
 public:
  TLAUNCH_THROWS explicit generated(const description<Backend>& source) : kernel<Backend, P...>(source) {}
  generated(const kernel<Backend, P...>& created) : kernel<Backend, P...>(created) {}
};

}  // namespace exported

namespace detail::exports {

/// A sequence's `add`: the variant is chosen now, and its entry joins the step.
template <class Backend, class... P>
struct step_adder {
  template <class Step, class Config>
  TLAUNCH_THROWS TLAUNCH_INLINE static status add(Step& pending, const exported::kernel<Backend, P...>& typed,
                                                  const Config& launch,
                                                  const argument<Backend, P>&... arguments) {
    const family<Backend>& variants = *typed.family_;
    auto rest = without_grid<Backend>(launch);
    return with_frame<Backend>(
        variants,
        [&](const frame_view& frame) {
          return variants.add_to(pending, rule_of(launch), rest, frame,
                                 shape_of<Backend, signature_of<argument<Backend, P>...>>);
        },
        arguments...);
  }
};

}  // namespace detail::exports
}  // namespace tlaunch::inline v1

// ---- function/tensor_checks.hpp ----

// From a caller's tensor to its registers, with all that can be checked of one tensor alone.
namespace tlaunch::inline v1::detail::functions {

/// A tensor's registers: these three, its shape, and its strides, which are read only if they are free.
inline constexpr std::uint32_t address_word = 0;
inline constexpr std::uint32_t end_word = 1;     ///< The address after its last element.
inline constexpr std::uint32_t extent_word = 2;  ///< The bytes of its storage, or else of its elements.
inline constexpr std::uint32_t shape_word = 3;

/// What a parameter or a result must be, and where it goes. A scalar has one register.
struct operand_rule {
  std::uint32_t first = 0;
  std::uint32_t rank = 0;
  std::uint32_t element_bytes = 0;
  dtype type = dtype::opaque;
  bool is_tensor = false;
  bool free_strides = false;
  bool written = false;
};

/// Why an argument is refused. Finding one builds no message.
struct flaw {
  enum class kind : std::uint8_t {
    none,
    device_type,
    other_device,
    element_type,
    rank,
    stride_count,
    read_only,
    negative_size,
    negative_stride,
    not_contiguous,
    too_large,
    too_small,
    null,
    misaligned,
    above_int64,
  };

  kind what = kind::none;
  std::uint32_t axis = 0;
  word given = 0;
  word expected = 0;
};

/// No device has more elements or such an address, and no sum of the two overflows.
inline constexpr word most_elements = word{1} << 58;
inline constexpr word beyond_any_device = word{1} << 63;

/// The bytes that the tensor spans, from its shape and strides alone.
TLAUNCH_INLINE flaw take_layout(const operand_rule& rule, const tensor_view& tensor, word* out, word& bytes) {
  using kind = flaw::kind;
  const std::size_t rank = tensor.shape.size();
  const bool has_strides = !tensor.strides.empty();
  if (rank != rule.rank || (has_strides && tensor.strides.size() != rank)) [[unlikely]] {
    return rank != rule.rank ? flaw{kind::rank, 0, rank} : flaw{kind::stride_count, 0, tensor.strides.size()};
  }
  std::int64_t count = 1;  // of elements, in the axes so far
  std::int64_t last = 0;   // the offset of the last of them
  bool overflows = false;
  flaw gap;
  for (auto axis = static_cast<std::uint32_t>(rank); axis-- != 0;) {
    const std::int64_t size = tensor.shape[axis];
    const std::int64_t stride = has_strides ? tensor.strides[axis] : count;
    if (size < 0) [[unlikely]] {
      return {kind::negative_size, axis, static_cast<word>(size)};
    }
    out[shape_word + axis] = static_cast<word>(size);
    if (rule.free_strides) {
      out[shape_word + rank + axis] = static_cast<word>(stride);
      if (stride < 0 && has_strides) [[unlikely]] {
        return {kind::negative_stride, axis, static_cast<word>(stride)};
      }
      std::int64_t reach = 0;
      overflows |= __builtin_mul_overflow(size - 1, stride, &reach);
      overflows |= __builtin_add_overflow(last, reach, &last);
    } else if (stride != count && size != 1 && gap.what == kind::none) [[unlikely]] {
      gap = {kind::not_contiguous, axis, static_cast<word>(stride), static_cast<word>(count)};
    }
    overflows |= __builtin_mul_overflow(count, size, &count);
  }
  const word spanned =
      rule.free_strides && count != 0 ? static_cast<word>(last) + 1 : static_cast<word>(count);
  if (overflows || spanned > most_elements) [[unlikely]] {
    return {kind::too_large};
  }
  bytes = spanned * rule.element_bytes;
  return count != 0 ? gap : flaw{};
}

TLAUNCH_INLINE flaw take_tensor(const operand_rule& rule, const tensor_view& tensor, device_type device,
                                word* registers) {
  using kind = flaw::kind;
  if (tensor.device != device) [[unlikely]] {
    return {kind::device_type, 0, static_cast<word>(tensor.device), static_cast<word>(device)};
  }
  if (tensor.type != rule.type) [[unlikely]] {
    return {kind::element_type, 0, static_cast<word>(tensor.type)};
  }
  if (tensor.read_only && rule.written) [[unlikely]] {
    return {kind::read_only};
  }
  word* const out = registers + rule.first;
  word bytes = 0;
  if (const flaw found = take_layout(rule, tensor, out, bytes); found.what != kind::none) [[unlikely]] {
    return found;
  }
  const auto address = reinterpret_cast<word>(tensor.data);
  if ((address & (beyond_any_device | (rule.element_bytes - 1))) != 0) [[unlikely]] {
    return {kind::misaligned, 0, address};
  }
  if (address == 0 && bytes != 0) [[unlikely]] {
    return {kind::null};
  }
  if (bytes > tensor.extent) [[unlikely]] {
    return {kind::too_small, 0, tensor.extent, bytes};
  }
  out[address_word] = address;
  out[end_word] = address + bytes;
  out[extent_word] = tensor.extent < beyond_any_device ? tensor.extent : bytes;
  return {};
}

/// A short cut through `take_tensor`, for a row-major tensor of the right type that is not empty. If it says
/// no, the long way decides. Empty `strides` are row-major.
template <word ElementBytes, std::size_t Rank, std::size_t... Step>
TLAUNCH_INLINE bool take_plain(const operand_rule& rule, word address, word extent,
                               const std::array<std::int64_t, Rank>& shape,
                               [[maybe_unused]] std::span<const std::int64_t> strides, word* registers,
                               std::index_sequence<Step...> /*axes*/) {
  word* const out = registers + rule.first;
  word count = 1;
  // A negative size is too large as a word, and every tensor has registers for its strides.
  [[maybe_unused]] const auto take_axis = [&](std::size_t axis) __attribute__((always_inline)) {
    const auto size = static_cast<word>(shape[axis]);
    out[shape_word + axis] = size;
    out[shape_word + Rank + axis] = count;
    return (strides.empty() || static_cast<word>(strides[axis]) == count) &&
           !__builtin_mul_overflow(count, size, &count);
  };
  if (!(take_axis(Rank - 1 - Step) && ...) || count - 1 >= most_elements || count * ElementBytes > extent ||
      static_cast<std::int64_t>(address) <= 0 || address % ElementBytes != 0) [[unlikely]] {
    return false;
  }
  out[address_word] = address;
  out[end_word] = address + count * ElementBytes;
  out[extent_word] = extent < beyond_any_device ? extent : count * ElementBytes;
  return true;
}

/// Whether two ranges of addresses, each given as its first two registers, share a byte.
TLAUNCH_INLINE bool overlap(const word* a, const word* b) {
  return a[address_word] < b[end_word] && b[address_word] < a[end_word] && a[address_word] != a[end_word] &&
         b[address_word] != b[end_word];
}

/// "expected this, got that".
TLAUNCH_COLD inline std::string spell(const flaw& found, const operand_rule& rule) {
  using kind = flaw::kind;
  const auto given = static_cast<std::int64_t>(found.given);
  switch (found.what) {
    case kind::device_type:
      return text({"expected a tensor on a ", name_of(static_cast<device_type>(found.expected)),
                   " device, got one on ", name_of(static_cast<device_type>(found.given))});
    case kind::other_device:
      return text({"expected a tensor on device ", found.expected, ", got one on device ", given});
    case kind::element_type:
      return text({"expected a tensor of ", name_of(rule.type), ", got one of ",
                   name_of(static_cast<dtype>(found.given))});
    case kind::rank:
      return text({"expected a tensor of ", rule.rank, " dimensions, got one of ", given});
    case kind::stride_count:
      return text({"expected ", rule.rank, " strides, got ", given});
    case kind::read_only:
      return "expected a tensor that may be written, got a read-only one";
    case kind::negative_size:
      return text({"expected shape[", found.axis, "] to be 0 or more, got ", given});
    case kind::negative_stride:
      return text({"expected strides[", found.axis, "] to be 0 or more, got ", given});
    case kind::not_contiguous:
      return text({"expected a contiguous tensor, whose strides[", found.axis, "] is ", found.expected,
                   ", got ", given});
    case kind::too_large:
      return "expected a tensor that spans at most 2^58 elements, got a larger one";
    case kind::too_small:
      return text({"expected a buffer of at least ", found.expected, " bytes for its shape, got one of ",
                   found.given});
    case kind::null:
      return "expected the address of its elements, got nullptr";
    case kind::misaligned:
      return text({"expected a device's address that is a multiple of ", rule.element_bytes, ", got ",
                   hex(found.given)});
    case kind::above_int64:
    case kind::none:
      break;
  }
  return text({"expected an integer below 2^63, got ", found.given});
}

/// "(4, 4096)".
TLAUNCH_COLD inline std::string spell_numbers(std::span<const word> numbers) {
  std::string list;
  for (const word number : numbers) {
    append_item(list, text({static_cast<std::int64_t>(number)}));
  }
  return text({"(", list, ")"});
}

}  // namespace tlaunch::inline v1::detail::functions

// ---- function/arguments.hpp ----

// The types in a function's signature, and what its arguments convert to.
namespace tlaunch::inline v1 {

namespace detail::functions {

template <std::size_t Rank>
constexpr std::array<std::int64_t, Rank> row_major(const std::array<std::int64_t, Rank>& shape) {
  std::array<std::int64_t, Rank> strides{};
  fill_compact_strides(shape, strides.data());
  return strides;
}

}  // namespace detail::functions

/// A tensor whose element type and rank are known when compiling. It owns nothing.
template <class T, std::size_t Rank>
struct tensor_ref {
  T* data;
  std::array<std::int64_t, Rank> shape;
  std::array<std::int64_t, Rank> strides = detail::functions::row_major(shape);  ///< In elements.
};

/// How a result is laid out.
template <std::size_t Rank>
struct tensor_layout {
  std::array<std::int64_t, Rank> shape{};
  std::array<std::int64_t, Rank> strides{};  ///< In elements.
  std::size_t elements = 0;                  ///< How many a buffer for it must have.
};

namespace exported {

/// In a function's signature: a result, which the caller passes after the inputs.
template <class T, std::size_t Rank>
struct returned;

}  // namespace exported

namespace detail::functions {

template <class T>
inline constexpr bool is_tensor_ref = false;
template <class T, std::size_t Rank>
inline constexpr bool is_tensor_ref<tensor_ref<T, Rank>> = true;

template <class T>
concept integer_range = requires(const T& range) {
  std::size(range);
  requires any_integer<std::remove_cvref_t<decltype(*std::begin(range))>>;
};

/// A shape or its strides: one integer of any type for each dimension, or a container of them.
template <std::size_t Rank>
struct dimensions {
  template <class... T>
    requires(std::is_arithmetic_v<T> && ...)
  TLAUNCH_INLINE dimensions(T... given) {
    static_assert((any_integer<T> && ...), "tlaunch: a tensor's shape and strides are integers");
    static_assert(sizeof...(T) == Rank,
                  "tlaunch: a tensor's shape and strides each need one integer per dimension");
    if constexpr ((any_integer<T> && ...) && sizeof...(T) == Rank) {
      values = {saturate(given)...};
    }
  }

  template <integer_range Range>
  TLAUNCH_INLINE dimensions(const Range& given) : count(std::size(given)) {
    if constexpr (requires { std::span(given); }) {
      constexpr std::size_t known = decltype(std::span(given))::extent;
      static_assert(known == std::dynamic_extent || known == Rank,
                    "tlaunch: a tensor's shape and strides each need one integer per dimension");
    }
    if (count == Rank) {
      auto next = std::begin(given);
      for (std::int64_t& value : values) {
        value = saturate(*next++);
      }
    }
  }

  /// Strides that were not given.
  static dimensions none() { return std::span<const std::int64_t>(); }

  std::array<std::int64_t, Rank> values{};  ///< Unused unless `count` is `Rank`.
  std::size_t count = Rank;
};

/// The part of a tensor that a query needs too.
template <std::size_t Rank>
struct layout_argument {
  dimensions<Rank> shape = dimensions<Rank>::none();
  dimensions<Rank> strides = dimensions<Rank>::none();

  [[nodiscard]] TLAUNCH_INLINE bool has_rank() const {
    return shape.count == Rank && (strides.count == 0 || strides.count == Rank);
  }

  /// `tensor` has all but its shape and strides.
  void give(auto& call, std::size_t operand, tensor_view tensor) const {
    if (shape.count != Rank) [[unlikely]] {
      call.refuse(operand, {flaw::kind::rank, 0, shape.count});
    } else if (strides.count != 0 && strides.count != Rank) [[unlikely]] {
      call.refuse(operand, {flaw::kind::stride_count, 0, strides.count});
    } else {
      tensor.shape = shape.values;
      tensor.strides = {strides.values.data(), strides.count};
      call.set(operand, tensor);
    }
  }
};

/// It copies the shape and strides, so it may outlive what it was made from.
template <device_type Where, class T, std::size_t Rank>
class tensor_argument {
  static_assert(dtype_of<T>() != dtype::opaque, "tlaunch: a tensor's elements are numbers or fp8");

 public:
  TLAUNCH_INLINE tensor_argument(const pointer_argument<Where, T>& data, const dimensions<Rank>& shape,
                                 const dimensions<Rank>& strides = dimensions<Rank>::none())
      : layout_{shape, strides} {
    take(data);
  }

  template <other_than<tensor_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE tensor_argument(U&& source) {
    const auto& value = to_builtin<Converted>(source);
    using given = std::remove_cvref_t<decltype(value)>;
    if constexpr (std::is_same_v<given, tensor_view>) {
      layout_ = {value.shape, value.strides};
      take(value);
    } else if constexpr (is_tensor_ref<given>) {
      constexpr bool has_rank = std::tuple_size_v<decltype(value.shape)> == Rank;
      static_assert(has_rank, "tlaunch: the tensor's rank is not the parameter's");
      if constexpr (has_rank) {
        layout_ = {value.shape, value.strides};
      }
      take(value.data);
    } else {
      static_assert(
          never<U>,
          "tlaunch: a tensor parameter needs {pointer, shape}, {pointer, shape, strides} or a tensor");
    }
  }

  TLAUNCH_INLINE void give(auto& call, std::size_t operand) const {
    if (!is_sound_ || !call.template set_plain<sizeof(T)>(
                          operand, data_, extent_, device_index_, layout_.shape.values,
                          {layout_.strides.values.data(), layout_.strides.count})) [[unlikely]] {
      tensor_argument(*this).give_view(call, operand);  // a copy, so that the original stays in registers
    }
  }

  /// Generated headers call this, so its name is fixed.
  [[gnu::noinline]] void give_view(auto& call, std::size_t operand) const {
    layout_.give(call, operand, {data_, type_, device_, device_index_, extent_, {}, {}, read_only_});
  }

 private:
  /// What the pointer's conversion refused, the call refuses in its own words.
  TLAUNCH_INLINE void take(const pointer_argument<Where, T>& data) {
    std::array<word, pointer_words> words{};
    frame_writer out{words.data()};
    data.write(out);
    data_ = reinterpret_cast<void*>(words[0]);
    extent_ = words[1];
    device_index_ = out.device;
    const fault& found = out.first_fault;
    type_ = found.what == problem::wrong_dtype ? static_cast<dtype>(found.given) : type_;
    device_ = found.what == problem::wrong_device_type ? static_cast<device_type>(found.given) : device_;
    read_only_ = found.what == problem::read_only;
    is_sound_ = found.what == problem::none && layout_.has_rank();
  }

  void* data_ = nullptr;
  std::size_t extent_ = 0;
  int device_index_ = -1;
  dtype type_ = dtype_of<T>();
  device_type device_ = Where;
  bool read_only_ = false;
  bool is_sound_ = false;  ///< Its type, its kind of device and its rank are the parameter's.
  layout_argument<Rank> layout_;
};

/// What a query takes for a tensor: `{sizes...}`, `{shape, strides}`, or a tensor.
template <device_type Where, class T, std::size_t Rank>
class shape_argument {
 public:
  template <class... Sizes>
    requires(std::is_arithmetic_v<Sizes> && ...)
  shape_argument(Sizes... sizes) : layout_{dimensions<Rank>(sizes...)} {}

  shape_argument(const dimensions<Rank>& shape, const dimensions<Rank>& strides) : layout_{shape, strides} {}

  template <other_than<shape_argument> U, bool Converted = has_convert<U>>
    requires(!std::is_arithmetic_v<std::remove_cvref_t<U>>)
  shape_argument(U&& source) {
    const auto& value = to_builtin<Converted>(source);
    using given = std::remove_cvref_t<decltype(value)>;
    if constexpr (requires { layout_ = {value.shape, value.strides}; }) {
      layout_ = {value.shape, value.strides};
    } else if constexpr (integer_range<given>) {
      layout_.shape = value;
    } else {
      static_assert(never<U>, "tlaunch: a query needs {sizes...}, {shape, strides} or a tensor for a tensor");
    }
  }

  /// It stands at an address of its own, with every alignment.
  void give(auto& call, std::size_t operand) const {
    layout_.give(call, operand, {reinterpret_cast<void*>((operand + 1) << 44), dtype_of<T>(), Where});
  }

 private:
  layout_argument<Rank> layout_;
};

/// The function checks an integer's range, and a float stays a double until a kernel takes it, as in Python.
template <class T>
class number_argument {
  static_assert(any_integer<T> || any_floating<T>,
                "tlaunch: a function's parameter is a tensor_ref, an exported::returned or a number");

 public:
  template <other_than<number_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE number_argument(U&& source) {
    frame_writer out{&bits_};
    std::conditional_t<any_integer<T>, integer_argument<std::int64_t>, floating_argument<double>>(source)
        .write(out);
    is_too_large_ = out.first_fault.what == problem::out_of_range;
  }

  TLAUNCH_INLINE void give(auto& call, std::size_t operand) const {
    call.set(operand, bits_);
    if (any_integer<T> && is_too_large_) [[unlikely]] {
      call.refuse(operand, {flaw::kind::above_int64, 0, bits_});
    }
  }

 private:
  word bits_ = 0;
  bool is_too_large_ = false;
};

/// One type in the signature of a function or a callback.
struct operand_type {
  dtype type = dtype::opaque;
  bool is_tensor = false;
  std::size_t rank = 0;
  bool written = false;
  bool is_result = false;

  friend bool operator==(const operand_type&, const operand_type&) = default;
};

template <device_type Where, class P>
struct operand_for {
  using type = number_argument<P>;
  using for_query = type;
  static constexpr operand_type declared{dtype_of<P>()};
};

template <device_type Where, class T, std::size_t Rank>
struct operand_for<Where, tensor_ref<T, Rank>> {
  using type = tensor_argument<Where, T, Rank>;
  using for_query = shape_argument<Where, T, Rank>;
  static constexpr operand_type declared{dtype_of<T>(), true, Rank, !std::is_const_v<T>};
};

template <device_type Where, class T, std::size_t Rank>
struct operand_for<Where, exported::returned<T, Rank>> {
  static_assert(!std::is_const_v<T>, "tlaunch: a result is not const");

  using type = tensor_argument<Where, T, Rank>;
  static constexpr operand_type declared{dtype_of<T>(), true, Rank, true, true};
};

}  // namespace detail::functions
}  // namespace tlaunch::inline v1

#include <map>
// ---- function/assembler.hpp ----

// A call keeps all that it knows in one array of words, its registers: the arguments, literals, what is
// computed from them, and the frame of each launch. This turns expressions into code over those registers.
namespace tlaunch::inline v1::detail::functions {

using exports::operation;
using exports::undefined;
using reg = std::uint32_t;

inline constexpr std::int64_t int64_max = std::numeric_limits<std::int64_t>::max();
inline constexpr std::int64_t least_defined = undefined + 1;

struct instruction {
  /// Those after `to_fp32` are for operands whose ranges rule out an overflow.
  enum class form : std::uint8_t { checked, to_fp32, add, multiply, shift_down, shift_up, mask };

  form how = form::checked;
  operation what = operation::literal;
  reg out = 0;
  reg a = 0;
  reg b = 0;
  int shift = 0;  ///< If `b` is a power of two, its logarithm.
};

TLAUNCH_INLINE word fp32_bits(word of_double) {
  return std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(of_double)));
}

[[gnu::noinline]] inline std::int64_t compute(operation what, std::int64_t a, std::int64_t b) {
  return what == operation::next_power_of_2 ? exports::next_power_of_2(a) : exports::apply(what, a, b);
}

TLAUNCH_INLINE void run(std::span<const instruction> code, word* registers) {
  using form = instruction::form;
  for (const instruction& next : code) {
    const word a = registers[next.a];
    const word b = registers[next.b];
    word& out = registers[next.out];
    switch (next.how) {
      case form::multiply:
        out = a * b;
        break;
      case form::add:
        out = a + b;
        break;
      case form::shift_up:
        out = (a + b - 1) >> next.shift;
        break;
      case form::shift_down:
        out = a >> next.shift;
        break;
      case form::mask:
        out = a & (b - 1);
        break;
      case form::to_fp32:
        out = fp32_bits(a);
        break;
      case form::checked:
        out =
            static_cast<word>(compute(next.what, static_cast<std::int64_t>(a), static_cast<std::int64_t>(b)));
        break;
    }
  }
}

/// Whether one register is from another to `span` above it. That may wrap around, to leave out a few values.
struct range_test {
  reg value = 0;
  reg least = 0;
  word span = 0;

  [[nodiscard]] TLAUNCH_INLINE bool passes(const word* registers) const {
    return registers[value] - registers[least] <= span;
  }
};

TLAUNCH_INLINE bool all_pass(const std::vector<range_test>& tests, const word* registers) {
  for (const range_test& next : tests) {
    if (!next.passes(registers)) [[unlikely]] {
      return false;
    }
  }
  return true;
}

/// Gives each distinct computation one register, and knows the range of each. So it can fold what is fixed,
/// and leave out the checks that cannot fail. After an error it carries on with zeros, and keeps the first.
class assembler {
 public:
  static constexpr reg zero = 0;

  /// What is known of a register. It may be `undefined` if `least` is.
  struct knowledge {
    std::int64_t least = undefined;
    std::int64_t most = int64_max;
    instruction source{};  ///< Its `out` is zero unless the register is computed.
    bool reads_address = false;

    [[nodiscard]] bool is_fixed() const { return least == most; }
    [[nodiscard]] bool is_within(std::int64_t from, std::int64_t to) const {
      return least >= from && most <= to;
    }
  };

  assembler() { literal(0); }

  /// Consecutive registers, which start as zero. If that is too many, it refuses and gives only one.
  reg reserve(std::size_t count) {
    const std::size_t first = known_.size();
    const bool fits = first + count <= limits::function_words;
    if (!fits) {
      refuse({"expected at most ", limits::function_words, " words of values and frames, got more"});
    }
    known_.resize(first + (fits ? count : 1));
    return static_cast<reg>(first);
  }

  knowledge& operator[](reg at) { return known_[at]; }
  void fix(reg at, word value) { known_[at].least = known_[at].most = static_cast<std::int64_t>(value); }

  reg literal(std::int64_t value) {
    const auto [found, is_new] = shared_.try_emplace({operation::literal, value, 0}, 0);
    if (is_new) {
      found->second = reserve(1);
      fix(found->second, static_cast<word>(value));
    }
    return found->second;
  }

  TLAUNCH_COLD reg combine(operation what, reg a, reg b) {
    const knowledge left = known_[a];
    const knowledge right = known_[b];
    if (left.is_fixed() && right.is_fixed()) {
      return literal(compute(what, left.least, right.least));
    }
    knowledge out = range_of(what, left, right);
    if (out.is_fixed()) {
      return literal(out.least);
    }
    out.source = {
        form_of(what, left, right, out), what, 0, a, b, std::countr_zero(static_cast<word>(right.least))};
    out.reads_address = left.reads_address || right.reads_address;
    return intern(out);
  }

  reg to_fp32(reg of_double) {
    return known_[of_double].is_fixed()
               ? literal(static_cast<std::int64_t>(fp32_bits(static_cast<word>(known_[of_double].least))))
               : intern({.source = {instruction::form::to_fp32, operation::load_signed, 0, of_double}});
  }

  /// Null if there is no such name.
  [[nodiscard]] const reg* find(std::string_view name) const {
    const auto found = names_.find(name);
    return found != names_.end() ? &found->second : nullptr;
  }

  void name(const std::string& name, reg at) {
    if (!names_.try_emplace(name, at).second) {
      refuse({"expected each name once, got '", name, "' again"});
    }
  }

  /// `values` are what "$0" and so on stand for.
  TLAUNCH_COLD reg parse(std::string_view source, std::span<const reg> values = {}) {
    const auto resolve = [&](std::string_view token, exports::expression::step& out) {
      const reg* found = token.starts_with('$') ? numbered(values, token.substr(1)) : find(token);
      out = {operation::load_signed, found != nullptr ? *found : 0};
      return found != nullptr;
    };
    const auto parsed = exports::expression_parser::parse(source, exports::name_resolver(resolve));
    if (!parsed || !outcome) {
      refuse(parsed ? outcome.error() : parsed.error());
      return zero;
    }
    std::vector<reg> stack;
    for (const exports::expression::step& next : parsed->steps) {
      if (next.what == operation::literal) {
        stack.push_back(literal(next.operand));
      } else if (next.what == operation::load_signed) {
        stack.push_back(static_cast<reg>(next.operand));
      } else if (next.what == operation::next_power_of_2) {
        stack.back() = combine(next.what, stack.back(), zero);
      } else {
        const reg right = stack.back();
        stack.pop_back();
        stack.back() = combine(next.what, stack.back(), right);
      }
    }
    return stack.back();
  }

  range_test within(reg value, std::int64_t least, std::int64_t most) {
    return {value, literal(least), static_cast<word>(most) - static_cast<word>(least)};
  }

  /// Appends the code that computes these registers.
  TLAUNCH_COLD void emit(std::vector<reg> wanted, std::vector<instruction>& code) {
    std::vector<reg> needed;
    is_needed_.resize(known_.size());
    while (!wanted.empty()) {
      const instruction& source = known_[wanted.back()].source;
      wanted.pop_back();
      if (source.out != 0 && is_needed_[source.out] == 0) {
        is_needed_[source.out] = 1;
        needed.push_back(source.out);
        wanted.push_back(source.a);
        wanted.push_back(source.b);
      }
    }
    exports::sort_by<reg, exports::order<reg>>(needed);  // a register comes after those that it reads
    for (const reg at : needed) {
      is_needed_[at] = 0;
      code.push_back(known_[at].source);
    }
  }

  /// What a call's registers start as.
  [[nodiscard]] std::vector<word> registers() const {
    std::vector<word> words;
    words.reserve(known_.size());
    for (const knowledge& one : known_) {
      words.push_back(one.is_fixed() ? static_cast<word>(one.least) : 0);
    }
    return words;
  }

  TLAUNCH_COLD void refuse(const error& cause) {
    if (outcome) {
      outcome = cause;
    }
  }
  TLAUNCH_COLD void refuse(std::initializer_list<piece> pieces) { refuse(fail(errc::bad_binary, pieces)); }

  status outcome;

 private:
  static const reg* numbered(std::span<const reg> values, std::string_view digits) {
    std::size_t index = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    const bool is_number = failure == std::errc{} && end == digits.data() + digits.size();
    return is_number && index < values.size() ? &values[index] : nullptr;
  }

  reg intern(knowledge computed) {
    const instruction& source = computed.source;
    const auto [found, is_new] = shared_.try_emplace({source.what, source.a, source.b}, 0);
    if (is_new) {
      computed.source.out = found->second = reserve(1);
      known_[found->second] = computed;
    }
    return found->second;
  }

  static knowledge range_of(operation what, const knowledge& a, const knowledge& b) {
    const bool divides =
        what == operation::divide || what == operation::modulo || what == operation::ceil_divide;
    if (a.least == undefined || b.least == undefined || (divides && b.least <= 0)) {
      return {};
    }
    if (what == operation::logical_or || what == operation::logical_and) {
      return {std::min(a.least, b.least), std::max(a.most, b.most)};
    }
    if (what >= operation::equal && what <= operation::greater_equal) {
      return {0, 1};
    }
    if (what == operation::modulo) {
      return {0, b.most - 1};
    }
    // Each of the rest is monotonic in either operand, so its extremes are at the corners.
    knowledge out{int64_max, undefined};
    for (const std::int64_t left : {a.least, a.most}) {
      for (const std::int64_t right : {b.least, b.most}) {
        out.least = std::min(out.least, compute(what, left, right));
        out.most = std::max(out.most, compute(what, left, right));
      }
    }
    return out.least == undefined ? knowledge{} : out;
  }

  static instruction::form form_of(operation what, const knowledge& a, const knowledge& b,
                                   const knowledge& out) {
    using form = instruction::form;
    if (out.least == undefined) {
      return form::checked;
    }
    const bool shifts = a.least >= 0 && b.is_fixed() && std::has_single_bit(static_cast<word>(b.least));
    switch (what) {
      case operation::add:
        return form::add;
      case operation::multiply:
        return form::multiply;
      case operation::divide:
        return shifts ? form::shift_down : form::checked;
      case operation::ceil_divide:
        return shifts ? form::shift_up : form::checked;
      case operation::modulo:
        return shifts ? form::mask : form::checked;
      default:
        return form::checked;
    }
  }

  std::vector<knowledge> known_;
  std::map<std::tuple<operation, std::int64_t, reg>, reg> shared_;
  std::map<std::string, reg, std::less<>> names_;
  std::vector<char> is_needed_;
};

/// `opaque` if Triton has no type of that name.
inline dtype dtype_named(std::string_view name) {
  for (std::size_t index = 1; index < dtypes.size(); ++index) {
    if (name == dtypes[index].name) {
      return static_cast<dtype>(index);
    }
  }
  return dtype::opaque;
}

/// The values of an integer type that a register can hold.
inline std::pair<std::int64_t, std::int64_t> range_of(dtype type) {
  const std::uint32_t bits = type == dtype::boolean ? 1 : 8 * size_of(type) - (is_signed(type) ? 1 : 0);
  const std::int64_t most = bits >= 63 ? int64_max : (std::int64_t{1} << bits) - 1;
  return {!is_signed(type) ? 0 : bits == 63 ? least_defined : -most - 1, most};
}

}  // namespace tlaunch::inline v1::detail::functions

// ---- function/description.hpp ----

// An exported function as plain data. Each `read_from` gives the order of its fields in packed text.
//
// Expressions are those of exported/description.hpp. Their names are sizes, integer scalars, tensors (the
// address), "x.extent" (the bytes of its buffer), "x.shape[0]", "x.strides[0]" where strides are free, a
// float's "eps.bits", and within a path's results and steps "$3", which is its values[3].
namespace tlaunch::inline v1::detail::functions {

/// The first `exported::format` that has functions.
inline constexpr int first_format = 3;

namespace described {

/// An entry of `shape` that is a size not yet bound binds it. Any other must equal the tensor's.
struct parameter {
  std::string name;
  std::string type;
  bool is_tensor = true;
  std::vector<std::string> shape{};
  bool free_strides = false;  ///< Otherwise it is contiguous.
  bool written = false;
  bool held = false;    ///< These come last.
  std::string label{};  ///< As Python spells it.

  void read_from(exports::unpacker& in) {
    in.read_all(name, type, is_tensor, shape, free_strides, written, held, label);
  }
};

/// It may also name an integer scalar, whose range it then is.
struct size {
  std::string name;
  std::int64_t least = 0;
  std::int64_t most = 0;
  std::vector<std::int64_t> values{};  ///< If there are any, it is one of them.

  void read_from(exports::unpacker& in) { in.read_all(name, least, most, values); }
};

/// A result of the function, or a parameter of an operator.
struct operand {
  std::string name;
  std::string type;
  bool is_tensor = true;
  std::uint32_t rank = 0;
  bool written = true;

  void read_from(exports::unpacker& in) { in.read_all(name, type, is_tensor, rank, written); }
};

struct external_operator {
  std::string name;
  std::vector<operand> parameters{};

  void read_from(exports::unpacker& in) { in.read_all(name, parameters); }
};

/// Buffers are numbered: the parameters, then the results, then the path's temporaries.
struct argument {
  std::int64_t buffer = -1;
  /// An integer, or an offset in bytes into the buffer. A float is a parameter's name, or "0x" and the 16
  /// digits of a double.
  std::string value{};
  std::vector<std::string> shape{};  ///< These are for a descriptor, or an operator's tensor.
  std::vector<std::string> strides{};
  bool nan_padding = false;
  bool round_to_tf32 = false;

  void read_from(exports::unpacker& in) {
    in.read_all(buffer, value, shape, strides, nan_padding, round_to_tf32);
  }
};

/// Fills and copies are launches too.
struct step {
  bool is_operator = false;
  std::uint32_t index = 0;  ///< Among the target's kernels, or the function's operators.
  std::vector<argument> arguments{};
  std::vector<std::vector<std::string>> grids{};
  std::vector<std::uint32_t> grid_of{};  ///< For each variant of the kernel. Empty if there is one grid.
  std::string origin{};                  ///< "ops.py:40".

  void read_from(exports::unpacker& in) {
    in.read_all(is_operator, index, arguments, grids, grid_of, origin);
  }
};

struct result_layout {
  std::vector<std::string> shape;
  std::vector<std::string> strides;

  void read_from(exports::unpacker& in) { in.read_all(shape, strides); }
};

/// A part of the workspace.
struct temporary {
  std::string offset;
  std::string bytes;

  void read_from(exports::unpacker& in) { in.read_all(offset, bytes); }
};

/// One way through the Python. A call takes the first whose guards hold and whose results' strides it has.
struct path {
  std::vector<exported::condition> guards{};
  std::string refusal{};  ///< What Python raises here, if it does. The rest is then unused.
  std::vector<std::string> values{};
  std::vector<result_layout> results{};
  std::vector<temporary> temporaries{};
  std::string workspace = "0";
  std::vector<step> steps{};
  std::vector<std::string> outputs{};  ///< Integers that Python needs, to return what the function did.

  void read_from(exports::unpacker& in) {
    in.read_all(guards, refusal, values, results, temporaries, workspace, steps, outputs);
  }
};

template <class Backend>
struct target {
  std::string arch;
  std::vector<exported::description<Backend>> kernels{};  ///< Each has this one target.
  std::vector<path> paths{};

  void read_from(exports::unpacker& in) { in.read_all(arch, kernels, paths); }
};

/// All that is the same on every target.
struct prototype {
  std::vector<parameter> parameters{};
  std::vector<size> sizes{};
  std::vector<operand> results{};
  std::vector<external_operator> operators{};

  void read_from(exports::unpacker& in) { in.read_all(parameters, sizes, results, operators); }
};

}  // namespace described

/// A function's targets for one backend.
template <class Backend>
struct description {
  std::int64_t format = 0;
  std::string name{};
  described::prototype function{};
  std::vector<described::target<Backend>> targets{};

  void read_from(exports::unpacker& in) { in.read_all(format, name, function, targets); }
};

/// Both lists are in pieces, and the result points into those of `binaries`. Damaged text gives format 0,
/// from which no program can be made.
template <class Backend>
TLAUNCH_COLD description<Backend> unpack(std::span<const std::string_view> text,
                                         std::span<const std::string_view> binaries) {
  description<Backend> out;
  exports::unpacker reader(text, binaries);
  out.read_from(reader);
  out.format = reader.is_whole() ? out.format : 0;
  return out;
}

}  // namespace tlaunch::inline v1::detail::functions

// ---- function/guards.hpp ----

namespace tlaunch::inline v1::detail::functions {

inline constexpr std::uint32_t no_path = 0xFFFF'FFFF;

/// Finds the paths of one target whose guards hold. Neighbours usually begin with the same guards, since they
/// are branches of one function: such a guard is tested once, and if it fails they are all passed over.
class path_finder {
 public:
  TLAUNCH_COLD void prepare(std::span<const described::path> paths, assembler& out) {
    for (const described::path& path : paths) {
      starts_.push_back(static_cast<std::uint32_t>(nodes_.size()));
      for (const exported::condition& guard : path.guards) {
        guards_.push_back(guard);
        add_tests(out.parse(guard.expression), out);
      }
      nodes_.push_back({.path = static_cast<std::uint32_t>(starts_.size() - 1)});
    }
    starts_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    nodes_.push_back({.path = none_left});
    for (std::size_t path = paths.size(); path-- != 0;) {
      link(starts_[path], starts_[path + 1]);
    }
  }

  /// The first such path, or `no_path`.
  [[nodiscard]] TLAUNCH_INLINE std::uint32_t first(word* registers) const { return walk(0, registers); }

  /// The next one after a path whose guards hold.
  [[nodiscard]] std::uint32_t after(std::uint32_t path, word* registers) const {
    return walk(nodes_[starts_[path + 1] - 1].otherwise, registers);
  }

  /// Whether the path's guards would hold at some addresses, as far as can be told.
  [[nodiscard]] bool may_take(std::uint32_t path, word* registers) const {
    for (std::uint32_t at = starts_[path]; at + 1 != starts_[path + 1]; ++at) {
      if (!nodes_[at].reads_address && !holds(nodes_[at], registers)) {
        return false;
      }
    }
    return true;
  }

  /// The first guard that fails, in the path where the fewest do. Every path must have one.
  [[nodiscard]] TLAUNCH_COLD const exported::condition& closest_miss(word* registers) const {
    std::size_t fewest = nodes_.size();
    std::uint32_t closest = 0;
    for (std::size_t path = 0; path + 1 < starts_.size(); ++path) {
      std::size_t failures = 0;
      std::uint32_t first_failure = 0;
      for (std::uint32_t at = starts_[path]; at + 1 != starts_[path + 1]; ++at) {
        if (!holds(nodes_[at], registers) && failures++ == 0) {
          first_failure = nodes_[at].guard;
        }
      }
      closest = failures < fewest ? first_failure : closest;
      fewest = std::min(fewest, failures);
    }
    return guards_[closest];
  }

 private:
  static constexpr std::uint32_t is_test = no_path - 1;
  static constexpr std::uint32_t none_left = no_path;

  /// A test, or the end of a path's tests.
  struct node {
    range_test test{};
    std::uint32_t path = is_test;
    std::uint32_t otherwise = 0;  ///< The node to go on from.
    std::uint32_t first_instruction = 0;
    std::uint32_t instructions = 0;
    std::uint32_t guard = 0;
    bool reads_address = false;
  };

  TLAUNCH_INLINE bool holds(const node& next, word* registers) const {
    if (next.instructions != 0) {
      compute(next, registers);
    }
    return next.test.passes(registers);
  }

  [[gnu::noinline]] void compute(const node& next, word* registers) const {
    run({code_.data() + next.first_instruction, next.instructions}, registers);
  }

  TLAUNCH_INLINE std::uint32_t walk(std::uint32_t from, word* registers) const {
    const node* next = &nodes_[from];
    while (next->path == is_test) {
      next = holds(*next, registers) ? next + 1 : &nodes_[next->otherwise];
    }
    return next->path;
  }

  /// The path that starts at `next` has been linked.
  void link(std::uint32_t own, std::uint32_t next) {
    const auto is_shared = [](const node& a, const node& b) {
      return a.path == is_test && b.path == is_test && a.test.value == b.test.value &&
             a.test.least == b.test.least && a.test.span == b.test.span;
    };
    const std::uint32_t end = next;
    for (; is_shared(nodes_[own], nodes_[next]); ++own, ++next) {
      nodes_[own].otherwise = nodes_[next].otherwise;
    }
    for (; own != end; ++own) {
      nodes_[own].otherwise = next;
    }
  }

  /// One for each side of an `and`.
  void add_tests(reg guard, assembler& out) {
    for (std::vector<reg> waiting{guard}; !waiting.empty();) {
      const reg value = waiting.back();
      waiting.pop_back();
      const assembler::knowledge known = out[value];
      if (known.source.what == operation::logical_and) {
        waiting.push_back(known.source.b);
        waiting.push_back(known.source.a);
      } else if (known.least <= 0) {
        const range_test test = test_of(value, out);
        if (is_certain(test, out)) {
          continue;
        }
        const std::size_t first = code_.size();
        out.emit({test.value, test.least}, code_);
        nodes_.push_back({test, is_test, 0, static_cast<std::uint32_t>(first),
                          static_cast<std::uint32_t>(code_.size() - first),
                          static_cast<std::uint32_t>(guards_.size() - 1), known.reads_address});
      }
    }
  }

  static bool is_certain(const range_test& test, assembler& out) {
    const std::int64_t least = out[test.least].least;
    const auto most = static_cast<std::int64_t>(static_cast<word>(least) + test.span);
    return out[test.value].is_within(least, most);  // never, if the range wraps around
  }

  /// A comparison with a literal needs no code.
  static range_test test_of(reg value, assembler& out) {
    const instruction source = out[value].source;
    const bool compares = source.what >= operation::equal && source.what <= operation::greater_equal;
    if (!compares) {
      return out.within(out.combine(operation::not_equal, value, assembler::zero), 1, 1);
    }
    const bool is_swapped = out[source.a].is_fixed();
    const reg tested = is_swapped ? source.b : source.a;
    const std::int64_t bound = out[is_swapped ? source.a : source.b].least;
    if (!out[is_swapped ? source.a : source.b].is_fixed() || bound <= least_defined || bound == int64_max) {
      return out.within(value, 1, 1);
    }
    if (source.what == operation::equal) {
      return out.within(tested, bound, bound);
    }
    if (source.what == operation::not_equal) {
      return out[tested].least != undefined ? out.within(tested, bound + 1, bound - 1)
                                            : out.within(value, 1, 1);
    }
    const std::int64_t margin = source.what == operation::less || source.what == operation::greater ? 1 : 0;
    return (source.what <= operation::less_equal) != is_swapped
               ? out.within(tested, least_defined, bound - margin)
               : out.within(tested, bound + margin, int64_max);
  }

  std::vector<node> nodes_;
  std::vector<instruction> code_;
  std::vector<std::uint32_t> starts_;  ///< By path, and one more.
  std::vector<exported::condition> guards_;
};

}  // namespace tlaunch::inline v1::detail::functions

// ---- function/config.hpp ----

// What a call takes apart from its arguments.
namespace tlaunch::inline v1 {

/// As `config`, with no grid. The scratch is the function's workspace.
template <class Backend>
struct function_config {
  typename Backend::stream_handle stream{};
  integer device{};                        ///< Unset: the thread's current device.
  scratch_buffer scratch{};                ///< Aligned to 256 bytes. Unset: from `allocator`.
  scratch_allocator* allocator = nullptr;  ///< Unset: the backend allocates, in stream order.
};

namespace detail::functions {

/// An operator's frame opens with the address of its `prepared_operator`, and the index of the device. Then
/// a scalar is one word, and a tensor is its address, the number of its buffer, its shape and its strides.
inline constexpr std::uint32_t operator_header_words = 2;
inline constexpr std::uint32_t operand_buffer_word = 1;
inline constexpr std::uint32_t operand_shape_word = 2;

struct prepared_operator {
  std::size_t index = 0;
  std::vector<operand_rule> parameters;  ///< Each `first` is a word of the frame.
  std::uint32_t word_count = operator_header_words;
};

/// One use of an external operator. It and its views are valid only during the callback.
class operator_call {
 public:
  operator_call(const word* frame, device_type backend, void* stream)
      : frame_(frame), backend_(backend), stream_(stream) {}

  /// Among the function's operators.
  [[nodiscard]] std::size_t index() const { return called().index; }
  [[nodiscard]] std::span<const operand_rule> parameters() const { return called().parameters; }
  [[nodiscard]] void* stream() const { return stream_; }

  /// An integer, or the bits of a double.
  [[nodiscard]] word scalar(std::size_t parameter) const { return frame_[parameters()[parameter].first]; }

  [[nodiscard]] tensor_view tensor(std::size_t parameter) const {
    const operand_rule& rule = parameters()[parameter];
    const auto* const shape = reinterpret_cast<const std::int64_t*>(frame_ + rule.first + operand_shape_word);
    // An empty tensor's address may be a stand-in, or an offset from null. PyTorch refuses those on a GPU.
    const bool is_empty = std::ranges::count(shape, shape + rule.rank, 0) != 0;
    return {.data = is_empty ? nullptr : reinterpret_cast<void*>(frame_[rule.first]),
            .type = rule.type,
            .device = backend_,
            .device_index = static_cast<int>(frame_[1]),
            .shape = {shape, rule.rank},
            .strides = {shape + rule.rank, rule.rank},
            .read_only = !rule.written};
  }

  /// Which buffer the tensor lies in: they are numbered parameters, results, temporaries.
  [[nodiscard]] std::int64_t buffer(std::size_t parameter) const {
    return static_cast<std::int64_t>(frame_[parameters()[parameter].first + operand_buffer_word]);
  }

 private:
  [[nodiscard]] const prepared_operator& called() const {
    return *reinterpret_cast<const prepared_operator*>(frame_[0]);
  }

  const word* frame_;
  device_type backend_;
  void* stream_;
};

/// Runs a function's operators, with the call's device current. An error or an exception ends the call.
class operator_set {
 public:
  virtual ~operator_set() = default;
  virtual status run(const operator_call& wanted) const = 0;
};

}  // namespace detail::functions
}  // namespace tlaunch::inline v1

// ---- function/prototype.hpp ----

namespace tlaunch::inline v1::detail::functions {

/// The device that a call's tensors say they are on, and the first that said so.
struct tensor_device {
  int index = -1;
  std::uint32_t operand = 0;

  TLAUNCH_INLINE flaw note(int given, std::size_t of_operand) {
    if (given >= 0 && given != index) {
      if (index >= 0) [[unlikely]] {
        return {flaw::kind::other_device, 0, static_cast<word>(given), static_cast<word>(index)};
      }
      *this = {given, static_cast<std::uint32_t>(of_operand)};
    }
    return {};
  }
};

/// What every target asks of a call's arguments. Its operands are the parameters, and then the results.
class prototype {
 public:
  described::prototype source;
  std::vector<operand_rule> rules;  ///< By operand.
  std::vector<reg> tensors;         ///< The first register of each operand that is one.
  std::size_t input_count = 0;      ///< The parameters that are not held.
  std::size_t parameter_count = 0;
  std::size_t parameter_tensors = 0;       ///< How many of `tensors` are parameters.
  std::vector<std::size_t> layout_starts;  ///< By result, in a path's `layouts`.
  std::vector<prepared_operator> operators;
  tensor_device held_device;

  /// `held` is empty, or has a tensor for each held parameter. Those are then fixed, like literals.
  TLAUNCH_COLD void prepare(const described::prototype& given, std::span<const tensor_view> held,
                            device_type device, assembler& out) {
    source = given;
    for (const described::parameter& one : source.parameters) {
      if (one.held ? !one.is_tensor : input_count++ != rules.size()) {
        out.refuse({"parameter '", one.name, "': expected held parameters to be tensors, and to come last"});
      }
      add_operand(
          {one.name, one.type, one.is_tensor, static_cast<std::uint32_t>(one.shape.size()), one.written},
          one.free_strides, out);
    }
    parameter_count = rules.size();
    parameter_tensors = tensors.size();
    std::size_t layout_size = 0;
    for (const described::operand& one : source.results) {
      add_operand({one.name, one.type, true, one.rank, true}, true, out);
      layout_starts.push_back(layout_size);
      layout_size += std::size_t{2} * one.rank;
    }
    for (const described::external_operator& one : source.operators) {
      add_operator(one, out);
    }
    if (!held.empty() && held.size() != source.parameters.size() - input_count) {
      out.refuse({"expected ", source.parameters.size() - input_count, " held tensors, got ", held.size()});
    }
    for (std::size_t index = 0; out.outcome && index < source.parameters.size(); ++index) {
      name_registers(index, out);
      if (index >= input_count && !held.empty()) {
        hold(index, held[index - input_count], device, out);
      }
    }
    if (out.outcome) {
      prepare_tests(out);
    }
  }

  /// Once every parameter is in its registers.
  [[nodiscard]] TLAUNCH_INLINE bool accepts(word* registers) const {
    run(code_, registers);
    if (!all_pass(tests_, registers)) [[unlikely]] {
      return false;
    }
    for (const choice& next : choices_) {
      if (!is_among(next, registers)) [[unlikely]] {
        return false;
      }
    }
    return true;
  }

  /// Why it does not. The ranges come first, since the shapes' code relies on them.
  [[nodiscard]] TLAUNCH_COLD error explain(const word* registers) const {
    for (const choice& next : choices_) {
      if (!is_among(next, registers)) {
        return explain(next.about, registers[next.value], 0);
      }
    }
    std::size_t index = 0;
    while (tests_[index].passes(registers)) {
      ++index;
    }
    return explain(notes_[index], registers[tests_[index].value], registers[tests_[index].least]);
  }

  /// The operand whose registers start there.
  [[nodiscard]] TLAUNCH_COLD std::size_t operand_at(reg first) const {
    std::size_t index = 0;
    while (rules[index].first != first) {
      ++index;
    }
    return index;
  }

  /// "argument 0 'x'", counted as a typed call passes them.
  [[nodiscard]] TLAUNCH_COLD std::string name_operand(std::size_t index) const {
    const std::size_t count = source.parameters.size();
    if (index >= input_count && index < count) {
      return text({"held tensor '", source.parameters[index].name, "'"});
    }
    return index < count ? text({"argument ", index, " '", source.parameters[index].name, "'"})
                         : text({"argument ", input_count + index - count, " '",
                                 source.results[index - count].name, "'"});
  }

  [[nodiscard]] TLAUNCH_COLD error refuse(std::size_t operand, std::initializer_list<piece> pieces) const {
    return fail(errc::bad_argument, {name_operand(operand), ": ", text(pieces)});
  }

  /// " with M = 3, N = 4096", or nothing.
  [[nodiscard]] TLAUNCH_COLD std::string spell_sizes(const word* registers) const {
    std::string list;
    for (std::size_t index = 0; index < sizes_.size(); ++index) {
      append_item(
          list, text({source.sizes[index].name, " = ", static_cast<std::int64_t>(registers[sizes_[index]])}));
    }
    return list.empty() ? list : " with " + list;
  }

 private:
  /// What a test is about, for its message.
  struct note {
    std::size_t operand = 0;
    std::string subject{};  ///< "size M: ", or nothing.
    std::string expected{};
    bool shows_least = false;  ///< The test's `least` is the value of `expected`.
  };

  struct choice {
    reg value;
    std::vector<std::int64_t> values;
    note about;
  };

  TLAUNCH_INLINE static bool is_among(const choice& allowed, const word* registers) {
    for (const std::int64_t value : allowed.values) {
      if (static_cast<word>(value) == registers[allowed.value]) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] TLAUNCH_COLD error explain(const note& about, word given, word least) const {
    const auto wanted = static_cast<std::int64_t>(least);
    const std::string value = wanted == undefined ? "an overflow" : text({wanted});
    const bool adds_value = about.shows_least && !about.expected.ends_with(" be " + value);
    return refuse(about.operand,
                  {about.subject, "expected ", about.expected, adds_value ? ", which is " + value : "",
                   ", got ", static_cast<std::int64_t>(given)});
  }

  static operand_rule rule_of(const described::operand& one, assembler& out) {
    const dtype type = dtype_named(one.type);
    const bool is_sound = type != dtype::opaque && one.rank <= (one.is_tensor ? limits::rank : 0);
    if (!is_sound) {
      out.refuse({"'", one.name, "': expected one of Triton's types, and for a tensor at most ", limits::rank,
                  " dimensions, got '", one.type, "' and ", one.rank});
    }
    return {0, is_sound ? one.rank : 0, size_of(type), type, one.is_tensor, true, one.written};
  }

  void add_operand(const described::operand& one, bool free_strides, assembler& out) {
    operand_rule& rule = rules.emplace_back(rule_of(one, out));
    rule.first = out.reserve(one.is_tensor ? shape_word + 2 * rule.rank : 1);
    rule.free_strides = free_strides;
    if (one.is_tensor) {
      tensors.push_back(rule.first);
    }
  }

  void add_operator(const described::external_operator& given, assembler& out) {
    prepared_operator added{operators.size(), {}};
    for (const described::operand& one : given.parameters) {
      operand_rule& rule = added.parameters.emplace_back(rule_of(one, out));
      rule.first = added.word_count;
      added.word_count += one.is_tensor ? operand_shape_word + 2 * rule.rank : 1;
    }
    operators.push_back(std::move(added));
  }

  void name_registers(std::size_t index, assembler& out) const {
    const operand_rule& rule = rules[index];
    const std::string& name = source.parameters[index].name;
    out.name(!rule.is_tensor && is_floating(rule.type) ? name + ".bits" : name, rule.first);
    if (!rule.is_tensor) {
      return;
    }
    out[rule.first] = out[rule.first + extent_word] = {.least = 0, .reads_address = true};
    out.name(name + ".extent", rule.first + extent_word);
    for (std::uint32_t at = 0; at < (rule.free_strides ? 2 : 1) * rule.rank; ++at) {
      out[rule.first + shape_word + at].least = 0;
      out.name(text({name, at < rule.rank ? ".shape[" : ".strides[", at % rule.rank, "]"}),
               rule.first + shape_word + at);
    }
  }

  void hold(std::size_t index, const tensor_view& tensor, device_type device, assembler& out) {
    operand_rule alone = rules[index];
    alone.first = 0;
    std::vector<word> words(shape_word + 2 * alone.rank);
    flaw found = take_tensor(alone, tensor, device, words.data());
    found = found.what != flaw::kind::none ? found : held_device.note(tensor.device_index, index);
    if (found.what != flaw::kind::none) {
      out.refuse(refuse(index, {spell(found, alone)}));
    }
    for (std::uint32_t at = 0; at < words.size(); ++at) {
      out.fix(rules[index].first + at, words[at]);
    }
  }

  /// One that is settled already fails now, or never.
  void add_test(const range_test& test, note about, assembler& out) {
    if (!out[test.value].is_fixed() || !out[test.least].is_fixed()) {
      tests_.push_back(test);
      notes_.push_back(std::move(about));
      return;
    }
    const auto given = static_cast<word>(out[test.value].least);
    if (const auto least = static_cast<word>(out[test.least].least); given - least > test.span) {
      out.refuse(explain(about, given, least));
    }
  }

  void narrow(reg value, std::int64_t least, std::int64_t most, note about, assembler& out) {
    add_test(out.within(value, least, most), std::move(about), out);
    if (least > out[value].most || most < out[value].least || least > most) {
      out.refuse({"expected a range that can be met, got ", least, " to ", most});
    }
    out[value].least = std::max(out[value].least, least);
    out[value].most = std::min(out[value].most, most);
  }

  void add_size(const described::size& size, reg value, std::size_t operand, assembler& out) {
    std::string values;
    for (const std::int64_t one : size.values) {
      append_item(values, text({one}));
    }
    const std::string subject = rules[operand].is_tensor ? text({"size ", size.name, ": "}) : "";
    const std::int64_t least = std::max(size.least, least_defined);
    narrow(value, least, size.most,
           {operand, subject, least == size.most ? text({least}) : text({least, " to ", size.most})}, out);
    const bool is_implied = size.values.size() == 1 && least == size.most && size.values[0] == least;
    if (!size.values.empty() && !is_implied) {
      choices_.push_back({value, size.values, {operand, subject, "one of " + values}});
    }
  }

  /// Binds each size where it first stands alone, and gives that operand. Held tensors go first: if they are
  /// fixed then so is the size, and a call that disagrees is blamed.
  std::vector<std::size_t> bind_sizes(assembler& out) {
    std::map<std::string_view, std::pair<std::size_t, reg>> places;
    const std::size_t count = source.parameters.size();
    for (std::size_t turn = 0; turn < count; ++turn) {
      const std::size_t index = (input_count + turn) % count;
      const described::parameter& one = source.parameters[index];
      if (!one.is_tensor && !is_floating(rules[index].type)) {
        places[one.name] = {index, rules[index].first};
      }
      for (std::uint32_t axis = 0; axis < rules[index].rank; ++axis) {
        places.try_emplace(one.shape[axis], index, rules[index].first + shape_word + axis);
      }
    }
    std::vector<std::size_t> operands;
    for (const described::size& size : source.sizes) {
      const auto found = places.find(size.name);
      if (found == places.end()) {
        out.refuse({"size '", size.name, "': expected a dimension or an integer parameter of that name"});
        return {};
      }
      const auto [operand, value] = found->second;
      if (rules[operand].is_tensor) {
        out.name(size.name, value);
      }
      operands.push_back(operand);
      sizes_.push_back(value);
    }
    return operands;
  }

  void prepare_tests(assembler& out) {
    const std::vector<std::size_t> operands = bind_sizes(out);
    for (std::size_t index = 0; index < operands.size(); ++index) {
      add_size(source.sizes[index], sizes_[index], operands[index], out);
    }
    for (std::size_t index = 0; index < source.parameters.size(); ++index) {
      const operand_rule& rule = rules[index];
      const auto [least, most] = range_of(rule.type);
      if (!rule.is_tensor && !is_floating(rule.type) && !out[rule.first].is_within(least, most)) {
        narrow(rule.first, least, most, {index, "", text({least, " to ", most})}, out);
      }
    }
    std::vector<reg> wanted;
    for (std::size_t index = 0; index < source.parameters.size(); ++index) {
      for (std::uint32_t axis = 0; axis < rules[index].rank; ++axis) {
        const std::string& entry = source.parameters[index].shape[axis];
        const reg own = rules[index].first + shape_word + axis;
        if (const reg value = out.parse(entry); value != own) {
          wanted.push_back(value);
          add_test({own, value, 0}, {index, "", text({"shape[", axis, "] to be ", entry}), true}, out);
        }
      }
    }
    out.emit(std::move(wanted), code_);
  }

  std::vector<instruction> code_;
  std::vector<range_test> tests_;
  std::vector<choice> choices_;
  std::vector<note> notes_;  ///< By test.
  std::vector<reg> sizes_;
};

}  // namespace tlaunch::inline v1::detail::functions

// ---- function/path.hpp ----

// From a described path to code that fills in the frames of its steps. It knows nothing of backends.
namespace tlaunch::inline v1::detail::functions {

inline constexpr word workspace_alignment = 256;
inline constexpr std::size_t hidden_words = 2;

/// The frame of a kernel, from the signature that it was exported with.
struct kernel_layout {
  std::vector<slot> slots;
  slot_writer counts;
  std::vector<exported::leaf> leaves;
  std::vector<char> needs_extent;  ///< By slot: some variant asks for the size of its buffer.
  /// By variant. Those with the same number take the same words of the frame, in the same order.
  std::vector<std::uint32_t> parameter_lists;
  bool has_scratch = false;
  bool may_overlap = false;  ///< Some variant may start before the launch in front of it ends.

  [[nodiscard]] signature declared() const { return {slots, counts.word_count}; }

  /// False if a function cannot launch a kernel with such a leaf.
  TLAUNCH_COLD bool prepare(const std::vector<exported::leaf>& signature) {
    leaves = signature;
    slots.resize(leaves.size());
    needs_extent.resize(leaves.size());
    counts.slots = slots.data();
    std::string_view previous;
    for (const exported::leaf& leaf : leaves) {
      const std::string_view name = leaf.name;
      const std::string_view root = name.substr(0, name.find('['));
      counts.position += counts.slot_count != 0 && root != previous ? 1U : 0U;
      previous = root;
      counts.path = 0;
      for (std::size_t at = root.size(); at < name.size(); at = name.find('[', at + 1)) {
        std::uint8_t index = 0;
        std::from_chars(name.data() + at + 1, name.data() + name.size(), index);
        counts.enter(index);
      }
      if (!add(leaf.type)) {
        return false;
      }
    }
    return true;
  }

  /// False if a variant that assumes this cannot be chosen before the workspace's address is known.
  TLAUNCH_COLD bool add_variant(const std::vector<exported::assumption>& assumptions,
                                std::uint32_t hidden_pointers) {
    bool folds = false;
    for (const exported::assumption& assumed : assumptions) {
      folds = folds || assumed.what == exported::assumed::folded;
      for (std::size_t index = 0; index < leaves.size(); ++index) {
        if (slots[index].kind != argument_kind::pointer || leaves[index].name != assumed.argument) {
          continue;
        }
        if (assumed.what == exported::assumed::under_2gib) {
          needs_extent[index] = 1;
        } else if (assumed.what == exported::assumed::multiple_of &&
                   static_cast<word>(assumed.value) > workspace_alignment) {
          return false;
        }
      }
    }
    const bool is_usual = !folds && counts.descriptor_count == 0 && hidden_pointers == hidden_words;
    parameter_lists.push_back(is_usual ? 0 : static_cast<std::uint32_t>(parameter_lists.size() + 1));
    return true;
  }

 private:
  bool add(std::string_view spelled) {
    constexpr std::string_view descriptor = "tensordesc<";
    dtype type = dtype_named(spelled);
    if (spelled == "constexpr") {
      counts.add({.kind = argument_kind::constant}, 0);
      return true;
    }
    if (spelled.starts_with('*')) {
      type = dtype_named(spelled.substr(1));
      counts.add({.kind = argument_kind::pointer, .type = type, .size = 8, .alignment = 8, .expected = 1},
                 pointer_words);
    } else if (spelled.starts_with(descriptor)) {  // the family checks the rest of its spelling
      const auto rank = static_cast<std::uint32_t>(spelled[spelled.size() - 2] - '0');
      if (rank < 1 || rank > 5) {
        return false;
      }
      type = dtype_named(spelled.substr(descriptor.size(), spelled.find(',') - descriptor.size()));
      counts.add({.kind = argument_kind::descriptor, .type = type, .rank = rank},
                 descriptor_words{rank}.count());
    } else {
      counts.add({.type = type, .size = size_of(type), .alignment = size_of(type), .expected = 1}, 1);
    }
    return type != dtype::opaque;
  }
};

/// Sets one word of a frame to the sum of two registers.
struct move {
  reg to;
  reg from;
  reg offset;
};

struct prepared_step {
  /// What may depend on a launch's variant.
  struct choice {
    std::array<reg, 3> grid;
    std::uint32_t parameter_list;
  };

  bool is_operator = false;
  std::uint32_t index = 0;
  reg frame = 0;
  std::uint32_t word_count = 0;
  std::uint32_t ordinal = 0;  ///< Among all of the function's steps. This and the next two place its state.
  std::uint32_t first_parameter = 0;
  std::uint32_t first_tensor_map = 0;
  std::uint32_t workspace_moves_end =
      0;  ///< The path's that come before this are its own, or earlier steps'.
  bool varies = false;
  std::vector<choice> choices{};  ///< One for each variant if it `varies`, and otherwise one.
  std::string origin{};
};

/// How much state the steps of all paths need.
struct step_counts {
  std::uint32_t steps = 0;
  std::uint32_t parameters = 0;
  std::uint32_t tensor_maps = 0;
  std::size_t choices = 0;
};

/// A step takes a result as wider elements. Python's allocation is aligned for those, and a caller's may not
/// be.
struct wider_view {
  reg address;
  std::uint32_t element_bytes;
};

/// Of a description's text, for a message. Each test keeps the names of its step and its argument.
inline std::string_view shortened(std::string_view words) { return words.substr(0, 200); }

struct prepared_path {
  /// What a test is about: a value, or an argument of a step.
  struct note {
    std::string subject;
    std::string expression;
  };

  std::vector<instruction> code;
  std::vector<range_test> tests;
  std::vector<move> moves;
  std::vector<move> workspace_moves;      ///< Their `from` is the base of the workspace.
  std::vector<reg> layouts;               ///< The shape and then the strides of each result.
  std::vector<range_test> exact_layouts;  ///< That the caller's results have all of those.
  std::vector<wider_view> wider_views;
  std::vector<prepared_step> steps;
  std::vector<reg> outputs;
  reg workspace = 0;
  bool has_scratch = false;
  bool has_descriptors = false;
  bool has_operators = false;
  std::string refusal;
  std::vector<note> notes;  ///< By test.

  /// Computes all that depends on the parameters alone.
  [[nodiscard]] TLAUNCH_INLINE bool evaluate(word* registers) const {
    run(code, registers);
    return all_pass(tests, registers);
  }

  /// Why it did not. `sizes` is from `prototype::spell_sizes`.
  [[nodiscard]] TLAUNCH_COLD error explain(const word* registers, std::string_view sizes) const {
    if (!refusal.empty()) {
      return fail(errc::bad_argument, {"Python refuses a call", sizes, ": ", refusal});
    }
    std::size_t index = 0;
    while (tests[index].passes(registers)) {
      ++index;
    }
    const range_test& failed = tests[index];
    const auto given = static_cast<std::int64_t>(registers[failed.value]);
    const word least = registers[failed.least];
    return fail(errc::bad_argument,
                {notes[index].subject, ": expected ",
                 given == undefined ? "no overflow or division by zero"
                                    : text({static_cast<std::int64_t>(least), " to ",
                                            static_cast<std::int64_t>(least + failed.span)}),
                 ", got ", given == undefined ? "one" : text({given}), " from ",
                 shortened(notes[index].expression), sizes});
  }
};

/// "step 2 (ops.py:40)".
TLAUNCH_COLD inline std::string name_step(std::size_t index, const std::string& origin) {
  return origin.empty() ? text({"step ", index}) : text({"step ", index, " (", shortened(origin), ")"});
}

class path_builder {
 public:
  path_builder(const prototype& function, std::span<const kernel_layout> kernels, reg workspace_base,
               step_counts& counts, assembler& out)
      : function_(function), kernels_(kernels), base_(workspace_base), counts_(counts), out_(out) {}

  TLAUNCH_COLD prepared_path build(const described::path& source) && {
    path_.refusal = source.refusal;
    if (!source.refusal.empty()) {
      path_.tests.push_back(out_.within(assembler::zero, 1, 1));
      return std::move(path_);
    }
    subject_ = "a size";
    for (const std::string& value : source.values) {
      values_.push_back(checked(value));
    }
    add_results(source.results);
    subject_ = "the workspace";
    for (const described::temporary& part : source.temporaries) {
      temporaries_.emplace_back(checked(part.offset, 0, most_bytes), checked(part.bytes, 0));
    }
    path_.workspace = need(checked(source.workspace, 0, most_bytes));
    for (const std::string& output : source.outputs) {
      subject_ = "an output";
      path_.outputs.push_back(need(checked(output)));
    }
    for (const described::step& step : source.steps) {
      if (out_.outcome) {
        add_step(step);
      }
    }
    out_.emit(std::move(wanted_), path_.code);
    return std::move(path_);
  }

 private:
  static constexpr std::int64_t most_bytes = std::int64_t{1} << 61;

  reg need(reg value) {
    wanted_.push_back(value);
    return value;
  }

  /// The expression's register. The path refuses a call that puts it out of this range.
  reg checked(const std::string& expression, std::int64_t least = least_defined,
              std::int64_t most = int64_max) {
    const auto [found, is_new] = parsed_.try_emplace(expression);
    auto& [value, known] = found->second;
    if (is_new) {
      value = out_.parse(expression, values_);
      known = out_[value];
    }
    if (!known.is_within(least, most)) {
      path_.tests.push_back(out_.within(need(value), least, most));
      path_.notes.push_back({subject_, expression});
      known = {std::max(known.least, least), std::min(known.most, most)};
    }
    return value;
  }

  bool expect(bool holds, std::string_view expected) {
    if (!holds) {
      out_.refuse({subject_, ": expected ", expected});
    }
    return holds;
  }

  void add_results(const std::vector<described::result_layout>& results) {
    const std::vector<described::operand>& declared = function_.source.results;
    subject_ = "the results";
    expect(results.size() == declared.size(), "a shape and strides for each");
    for (std::size_t index = 0; out_.outcome && index < results.size(); ++index) {
      const auto& [shape, strides] = results[index];
      expect(shape.size() == declared[index].rank && strides.size() == shape.size(), "the declared ranks");
      reg given = function_.rules[function_.parameter_count + index].first + shape_word;
      for (const auto* list : {&shape, &strides}) {
        for (const std::string& entry : *list) {
          path_.layouts.push_back(need(checked(entry, 0)));
          path_.exact_layouts.push_back({given++, path_.layouts.back(), 0});
        }
      }
    }
  }

  /// What is fixed is in the frame from the start.
  void put(reg to, reg from, reg offset = assembler::zero) {
    if (out_[from].is_fixed() && out_[offset].is_fixed()) {
      out_.fix(to, static_cast<word>(out_[from].least) + static_cast<word>(out_[offset].least));
    } else {
      (from == base_ ? path_.workspace_moves : path_.moves).push_back({to, need(from), need(offset)});
    }
  }

  /// Gives the register that has the bytes of the whole buffer.
  reg put_address(reg to, dtype type, const described::argument& given) {
    const auto buffer = static_cast<std::size_t>(given.buffer);
    const std::size_t operands = function_.rules.size();
    if (given.buffer == -1) {
      put(to, checked(given.value));
      return assembler::zero;
    }
    if (buffer < operands && function_.rules[buffer].is_tensor) {
      const operand_rule& rule = function_.rules[buffer];
      if (buffer >= function_.parameter_count && size_of(type) > rule.element_bytes) {
        path_.wider_views.push_back({rule.first, size_of(type)});
      }
      put(to, rule.first, checked(given.value));
      return rule.first + extent_word;
    }
    if (!expect(buffer >= operands && buffer - operands < temporaries_.size(), "the number of a buffer")) {
      return assembler::zero;
    }
    const auto [offset, bytes] = temporaries_[buffer - operands];
    put(to, base_, out_.combine(operation::add, offset, checked(given.value, -most_bytes, most_bytes)));
    return bytes;
  }

  void put_layout(reg to, std::uint32_t rank, const described::argument& given, std::int64_t least) {
    if (expect(given.shape.size() == rank && given.strides.size() == rank,
               "a shape and strides of its rank")) {
      for (std::uint32_t axis = 0; axis < rank; ++axis) {
        put(to + axis, checked(given.shape[axis], least));
        put(to + rank + axis, checked(given.strides[axis], least));
      }
    }
  }

  void put_scalar(reg to, dtype type, const std::string& value) {
    if (!is_floating(type)) {
      const auto [least, most] = range_of(type);
      put(to, checked(value, least, most));
      return;
    }
    word bits = 0;
    const char* const end = value.data() + value.size();
    const bool is_literal =
        value.size() == 18 && value.starts_with("0x") && std::from_chars(end - 16, end, bits, 16).ptr == end;
    const reg* const named = out_.find(value + ".bits");
    if (expect((is_literal || named != nullptr) && size_of(type) >= 4,
               "an fp32 or fp64, from a floating parameter or the digits of a double")) {
      const reg of_double = is_literal ? out_.literal(static_cast<std::int64_t>(bits)) : *named;
      put(to, type == dtype::fp32 ? out_.to_fp32(of_double) : of_double);
    }
  }

  void add_step(const described::step& source) {
    const std::string name = subject_ = name_step(path_.steps.size(), source.origin);
    prepared_step step{source.is_operator, source.index,       0, 0, counts_.steps++,
                       counts_.parameters, counts_.tensor_maps};
    step.origin = source.origin;
    if (source.is_operator) {
      if (expect(source.index < function_.source.operators.size(), "the number of an operator")) {
        add_operator(source, name, step);
      }
    } else if (expect(source.index < kernels_.size(), "the number of a kernel")) {
      add_grids(source, kernels_[source.index], step);
      add_launch(source, kernels_[source.index], name, step);
    }
    step.workspace_moves_end = static_cast<std::uint32_t>(path_.workspace_moves.size());
    path_.steps.push_back(std::move(step));
  }

  void add_grids(const described::step& source, const kernel_layout& kernel, prepared_step& step) {
    std::vector<std::array<reg, 3>> grids;
    for (const std::vector<std::string>& grid : source.grids) {
      if (expect(grid.size() == 3, "grids of 3 expressions")) {
        // The launch checks these: only the chosen variant's grid matters.
        grids.push_back({need(out_.parse(grid[0], values_)), need(out_.parse(grid[1], values_)),
                         need(out_.parse(grid[2], values_))});
      }
    }
    const std::size_t count = kernel.parameter_lists.size();
    expect(source.grid_of.empty() ? grids.size() == 1 : source.grid_of.size() == count,
           "one grid, or one for each variant");
    step.varies = grids.size() != 1 || std::ranges::max(kernel.parameter_lists) != 0;
    for (std::size_t variant = 0; out_.outcome && variant < (step.varies ? count : 1); ++variant) {
      const std::uint32_t index = source.grid_of.empty() ? 0 : source.grid_of[variant];
      if (expect(index < grids.size(), "the number of a grid")) {
        step.choices.push_back({grids[index], kernel.parameter_lists[variant]});
      }
    }
    counts_.choices += step.choices.size();
    expect(counts_.choices <= limits::function_words, "fewer variants of launches in all");
  }

  void add_launch(const described::step& source, const kernel_layout& kernel, const std::string& name,
                  prepared_step& step) {
    if (!expect(source.arguments.size() == kernel.slots.size(), "an argument for each of the kernel's")) {
      return;
    }
    step.word_count = kernel.counts.word_count;
    step.frame = out_.reserve(step.word_count + hidden_words);
    counts_.parameters += kernel.counts.most_parameters + std::uint32_t{hidden_words};
    counts_.tensor_maps += kernel.counts.descriptor_count;
    path_.has_scratch = path_.has_scratch || kernel.has_scratch;
    path_.has_descriptors = path_.has_descriptors || kernel.counts.descriptor_count != 0;
    for (std::size_t index = 0; out_.outcome && index < kernel.slots.size(); ++index) {
      const slot& leaf = kernel.slots[index];
      const described::argument& given = source.arguments[index];
      const reg to = step.frame + leaf.first_word;
      subject_ = text({name, ": argument '", shortened(kernel.leaves[index].name), "'"});
      if (leaf.kind == argument_kind::scalar) {
        put_scalar(to, leaf.type, given.value);
      } else if (leaf.kind == argument_kind::pointer) {
        const reg extent = put_address(to, leaf.type, given);
        put(to + 1, kernel.needs_extent[index] != 0 ? extent : out_.literal(-1));
      } else if (leaf.kind == argument_kind::descriptor) {
        put_address(to, leaf.type, given);
        put_layout(to + descriptor_words::shape(0), leaf.rank, given, least_defined);
        out_.fix(to + descriptor_words{leaf.rank}.nan_padding(), given.nan_padding ? 1 : 0);
        out_.fix(to + descriptor_words{leaf.rank}.round_to_tf32(), given.round_to_tf32 ? 1 : 0);
      }
    }
  }

  void add_operator(const described::step& source, const std::string& name, prepared_step& step) {
    const prepared_operator& called = function_.operators[source.index];
    if (!expect(source.arguments.size() == called.parameters.size(),
                "an argument for each of the operator's")) {
      return;
    }
    step.word_count = called.word_count;
    step.frame = out_.reserve(step.word_count);
    path_.has_operators = true;
    for (std::size_t index = 0; out_.outcome && index < called.parameters.size(); ++index) {
      const operand_rule& rule = called.parameters[index];
      const described::argument& given = source.arguments[index];
      const reg to = step.frame + rule.first;
      subject_ = text({name, ": argument '",
                       shortened(function_.source.operators[source.index].parameters[index].name), "'"});
      if (rule.is_tensor) {
        put_address(to, rule.type, given);
        out_.fix(to + operand_buffer_word, static_cast<word>(given.buffer));
        put_layout(to + operand_shape_word, rule.rank, given, 0);
      } else {
        put_scalar(to, is_floating(rule.type) ? dtype::fp64 : rule.type, given.value);
      }
    }
  }

  const prototype& function_;
  std::span<const kernel_layout> kernels_;
  reg base_;
  step_counts& counts_;
  assembler& out_;
  prepared_path path_;
  std::string subject_;
  std::vector<reg> values_;
  std::vector<reg> wanted_;
  std::vector<std::pair<reg, reg>> temporaries_;  ///< Their offsets and bytes.
  /// Each expression's register, and its range once the tests so far have passed.
  std::map<std::string_view, std::pair<reg, assembler::knowledge>> parsed_;
};

}  // namespace tlaunch::inline v1::detail::functions

// ---- function/program.hpp ----

namespace tlaunch::inline v1::detail::functions {

template <class Backend>
class evaluation;
template <class Backend>
class call;

/// An exported function, whatever its C++ signature. It never changes, and any number of `call`s may use it
/// at once.
template <class Backend>
class program {
  using driver = typename Backend::driver_;
  using family = exports::family<Backend>;

 public:
  /// Checks every index and expression, and copies the binaries. Touches no driver.
  ///
  /// With a tensor in `held` for each held parameter, those are fixed now and a call sets only the others.
  TLAUNCH_COLD static result<std::shared_ptr<const program>> create(const description<Backend>& source,
                                                                    std::span<const tensor_view> held = {}) {
    auto made = std::make_shared<program>();
    if (const status ready = made->prepare(source, held); !ready) {
      return made->named(ready.error());
    }
    return std::shared_ptr<const program>(std::move(made));
  }

  program() = default;
  program(const program&) = delete;
  program& operator=(const program&) = delete;
  ~program() {
    for (const state* next = states_.load(); next != nullptr;) {
      delete std::exchange(next, next->next);
    }
  }

  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] const prototype& declared() const { return prototype_; }

  /// Loads every variant of every kernel, so that no call has to.
  TLAUNCH_COLD status load(integer device) const {
    device_scope<driver> scope;
    const auto found = find_site({device}, scope);
    if (!found) {
      return named(found.error());
    }
    for (const auto& kernel : (*found)->code->kernels) {
      if (const status loaded = kernel->load(device); !loaded) {
        return named(loaded.error());
      }
    }
    return {};
  }

  TLAUNCH_COLD error named(const error& cause) const { return about("function", name_, cause); }

 private:
  friend evaluation<Backend>;
  friend call<Backend>;

  struct target {
    std::string arch;
    std::vector<kernel_layout> layouts;  ///< The families point into these.
    std::vector<std::shared_ptr<const family>> kernels;
    std::vector<std::vector<gpu::scratch_need>> scratch;  ///< For one program, by kernel and variant.
    path_finder guards;
    std::vector<prepared_path> paths;
  };

  /// A place where the function has run.
  struct site {
    place where;
    const site* next = nullptr;
    gpu::binding<driver> bound{};  ///< With no kernel.
    const target* code = nullptr;
    static constexpr bool is_always_checked = false;
  };

  /// What a call has found out about one launch.
  struct launch_state {
    const exports::prepared_variant<Backend>* variant = nullptr;
    const gpu::binding<driver>* bound = nullptr;  ///< Null if the grid is empty.
    grid programs{0};
    scratch_buffer scratch{};
    std::uint32_t parameter_list = ~std::uint32_t{0};  ///< The one that its parameters are pointed for.
  };

  /// The working space of one call. It is kept for the next, with its literals in place.
  struct state {
    std::vector<word> registers;
    std::vector<launch_state> launches;
    std::vector<void*> parameters;
    std::vector<tensor_map_bytes> tensor_maps;
    state* next = nullptr;
    std::atomic<bool> is_busy{true};
  };

  TLAUNCH_INLINE state* borrow_state() const {
    for (state* next = states_.load(std::memory_order_acquire); next != nullptr; next = next->next) {
      if (!next->is_busy.load(std::memory_order_relaxed) &&
          !next->is_busy.exchange(true, std::memory_order_acquire)) [[likely]] {
        return next;
      }
    }
    return add_state();
  }

  /// There come to be as many as there have been calls at once.
  TLAUNCH_COLD state* add_state() const {
    auto* const made = new state{registers_, std::vector<launch_state>(counts_.steps),
                                 std::vector<void*>(counts_.parameters),
                                 std::vector<tensor_map_bytes>(counts_.tensor_maps), states_.load()};
    while (!states_.compare_exchange_weak(made->next, made)) {
    }
    return made;
  }

  /// Null unless the function has run where the thread is, and `device` agrees.
  TLAUNCH_INLINE const site* where_thread_is(integer device) const {
    const site* newest = sites_.newest();
    std::uint64_t id = 0;
    if (newest == nullptr || !newest->bound.driver->current_place_id(id)) [[unlikely]] {
      return nullptr;
    }
    const site* found = binding_list<site>::find(*newest, id);
    return found != nullptr && (!device.has_value() || device == found->where.device) ? found : nullptr;
  }

  /// Moves `scope` to the destination.
  [[gnu::noinline]] result<const site*> find_site(const destination& wanted,
                                                  device_scope<driver>& scope) const {
    if (const status entered = scope.enter(wanted); !entered) {
      return entered.error();
    }
    return sites_.find_or_add(scope.where().id, [&] { return make_site(scope); });
  }

  TLAUNCH_COLD result<std::unique_ptr<site>> make_site(const device_scope<driver>& scope) const {
    const driver& api = scope.driver();
    const typename driver::capture_guard relaxed(api);
    const auto bound = gpu::site_at(scope);
    if (!bound) {
      return bound.error();
    }
    auto made = std::make_unique<site>(site{scope.where(), nullptr, *bound});
    device_properties device;
    if (const status described = api.describe(made->where.device, device); !described) {
      return described.error();
    }
    std::string known;
    int best_fit = 0;
    for (const target& code : targets_) {
      append_item(known, code.arch);
      if (const int fit = exports::fit_of(code.arch, device.arch); fit > best_fit) {
        best_fit = fit;
        made->code = &code;
      }
    }
    if (made->code == nullptr) {
      return fail(errc::bad_binary, {"expected code for device ", made->where.device, "'s ", device.arch,
                                     ", got code for ", known});
    }
    return {std::move(made)};
  }

  TLAUNCH_COLD status prepare(const description<Backend>& source, std::span<const tensor_view> held) {
    name_ = source.name;
    if (source.format < first_format || source.format > exported::format) {
      return fail(errc::bad_binary,
                  {"expected a function, in format ", exported::format, ", got format ", source.format});
    }
    if (source.targets.empty()) {
      return fail(errc::bad_binary, {"was exported for no ", name_of(Backend::device), " target"});
    }
    assembler out;
    workspace_ = out.reserve(2);  // its base and its end, as a tensor's
    prototype_.prepare(source.function, held, Backend::device, out);
    targets_.resize(source.targets.size());
    for (std::size_t index = 0; out.outcome && index < targets_.size(); ++index) {
      prepare_target(source.targets[index], targets_[index], out);
    }
    if (out.outcome) {
      registers_ = out.registers();
      add_state()->is_busy = false;
    }
    return std::move(out.outcome);
  }

  TLAUNCH_COLD void prepare_target(const described::target<Backend>& source, target& code, assembler& out) {
    code.arch = source.arch;
    code.layouts.resize(source.kernels.size());
    for (const exported::description<Backend>& kernel : source.kernels) {
      if (const status added = add_kernel(kernel, code); !added) {
        return out.refuse(added.error());
      }
    }
    if (source.paths.empty()) {
      return out.refuse({"target '", code.arch, "': expected some paths, got none"});
    }
    code.guards.prepare(source.paths, out);
    for (const described::path& path : source.paths) {
      if (out.outcome) {
        code.paths.push_back(path_builder(prototype_, code.layouts, workspace_, counts_, out).build(path));
      }
    }
  }

  TLAUNCH_COLD static status add_kernel(const exported::description<Backend>& source, target& code) {
    const auto refuse = [&](std::string_view expected) {
      return about("kernel", source.name, fail(errc::bad_binary, {"expected ", expected, " in a function"}));
    };
    kernel_layout& layout = code.layouts[code.kernels.size()];
    if (source.targets.size() != 1 || source.targets[0].arch != code.arch) {
      return refuse(text({"the one target ", code.arch}));
    }
    if (!layout.prepare(source.signature)) {
      return refuse("a signature with one of Triton's types for each argument");
    }
    auto made = family::create(source, layout.declared());
    if (!made) {
      return made.error();
    }
    code.kernels.push_back(std::move(*made));
    std::vector<gpu::scratch_need>& scratch = code.scratch.emplace_back();
    for (const auto& variant : source.targets[0].variants) {
      const gpu::settings options = *gpu::settle(variant.options);
      if (options.profile_scratch.bytes_per_block != 0) {
        return refuse("no profile scratch");
      }
      scratch.push_back(
          {saturating_product(options.global_scratch.bytes_per_block, volume(options.blocks_per_program())),
           options.global_scratch.alignment});
      layout.has_scratch = layout.has_scratch || options.has_scratch();
      layout.may_overlap = layout.may_overlap || options.pdl;
      if (!layout.add_variant(variant.assumptions, options.rules.hidden_pointers)) {
        return refuse(text({"no address that must be a multiple of more than ", workspace_alignment}));
      }
    }
    return {};
  }

  mutable std::atomic<state*> states_{nullptr};
  prototype prototype_;
  std::vector<target> targets_;
  reg workspace_ = 0;
  binding_list<site> sites_;
  std::string name_;
  std::vector<word> registers_;
  step_counts counts_;
};

}  // namespace tlaunch::inline v1::detail::functions

// ---- function/bound_function.hpp ----

// What a function is given when it is constructed: the tensors that it holds, and its operators.
namespace tlaunch::inline v1 {

/// A tensor that a function holds, such as a weight, as a lookup is asked for it. Valid only during the
/// lookup.
struct held_tensor {
  std::string_view name;   ///< As a C++ field: "layers_0_up".
  std::string_view label;  ///< As in Python: "layers[0].up".
  dtype type = dtype::opaque;
  std::span<const std::int64_t> shape{};
  bool written = false;
};

namespace detail::functions {

/// Keeps a held tensor's view, with copies of its shape and strides. An argument takes it for a call.
struct held_view {
  tensor_view view;
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> strides;
  flaw found;

  TLAUNCH_COLD void set(std::size_t /*operand*/, const tensor_view& tensor) {
    view = tensor;
    view.shape = shape = std::vector(tensor.shape.begin(), tensor.shape.end());
    view.strides = strides = std::vector(tensor.strides.begin(), tensor.strides.end());
  }
  void refuse(std::size_t /*operand*/, const flaw& cause) { found = cause; }
};

/// What a lookup returned. A pointer or a buffer is taken to have the shape that was asked for.
template <device_type Where, class U, bool Converted = has_convert<U>>
void take_held(U& source, const held_tensor& wanted, held_view& out) {
  auto&& value = to_builtin<Converted>(source);
  using given = std::remove_cvref_t<decltype(value)>;
  if constexpr (std::is_same_v<given, tensor_view>) {
    out.set(0, value);
  } else if constexpr (is_tensor_ref<given>) {
    using element = std::remove_pointer_t<decltype(value.data)>;
    out.set(0, {const_cast<std::remove_const_t<element>*>(value.data), dtype_of<element>(), Where, -1,
                unknown_extent, value.shape, value.strides, std::is_const_v<element>});
  } else if constexpr (pointer_source<std::remove_reference_t<decltype(value)>>) {
    using element = std::remove_pointer_t<decltype(pointer_from(value))>;
    constexpr bool is_untyped = std::is_void_v<element> || std::is_same_v<const element, const std::byte>;
    std::array<word, pointer_words> words{};
    frame_writer writer{words.data()};
    pointer_argument<Where, element>(value).write(writer);
    out.set(0, {reinterpret_cast<void*>(words[0]),
                is_untyped ? wanted.type : dtype_of<element>(),
                Where,
                -1,
                words[1],
                wanted.shape,
                {},
                std::is_const_v<element>});
  } else {
    static_assert(never<U>, "tlaunch: a lookup returns a tensor, a pointer or a buffer");
  }
}

template <class T>
struct operand_reader {
  static T read(const operator_call& wanted, std::size_t index) {
    const word bits = wanted.scalar(index);
    if constexpr (any_integer<T>) {
      return static_cast<T>(bits);
    } else {
      return static_cast<T>(std::bit_cast<double>(bits));
    }
  }
};

template <class T, std::size_t Rank>
struct operand_reader<tensor_ref<T, Rank>> {
  static tensor_ref<T, Rank> read(const operator_call& wanted, std::size_t index) {
    const tensor_view tensor = wanted.tensor(index);
    tensor_ref<T, Rank> out{static_cast<T*>(tensor.data), {}, {}};
    for (std::size_t axis = 0; axis != Rank; ++axis) {
      out.shape[axis] = tensor.shape[axis];
      out.strides[axis] = tensor.strides[axis];
    }
    return out;
  }
};

/// A callback with its types erased.
struct any_callback {
  std::shared_ptr<const operator_set> code_;  ///< Null if the callable was.
  std::span<const operand_type> types_;
};

template <class Backend>
class bound_function;

}  // namespace detail::functions

namespace exported {

/// Gives a function the tensors that it holds, from a callable that takes a `held_tensor`. It returns a
/// tensor, or a pointer or buffer with the elements in row-major order. The function does not own the memory.
template <class Backend>
class held_lookup {
 public:
  /// For a function that holds none.
  held_lookup() = default;

  /// Refers to the callable, which is used only while the function is constructed.
  template <class Lookup>
    requires std::is_invocable_v<Lookup&, const held_tensor&>
  held_lookup(Lookup&& lookup)
      : held_lookup(
            std::in_place, lookup,
            [](const void* kept, const held_tensor& wanted, std::size_t /*index*/,
               detail::functions::held_view& out) {
              auto& callable = *const_cast<std::remove_reference_t<Lookup>*>(
                  static_cast<const std::remove_reference_t<Lookup>*>(kept));
              using found = decltype(callable(wanted));
              static_assert(
                  std::is_reference_v<found> || std::is_trivially_destructible_v<found> ||
                      detail::has_convert<found>,
                  "tlaunch: a lookup must return a buffer by reference, since the function does not own it");
              auto&& tensor = callable(wanted);
              detail::functions::take_held<Backend::device>(tensor, wanted, out);
            }) {}

  /// For a generated class, whose `held` struct gives its fields by number.
  template <class Named>
  static held_lookup of_fields_(const Named& named) {  // NOLINT(readability-identifier-naming): not public
    return {std::in_place, named,
            [](const void* kept, const held_tensor& /*wanted*/, std::size_t index,
               detail::functions::held_view& out) { static_cast<const Named*>(kept)->give_(index, out); }};
  }

 private:
  friend detail::functions::bound_function<Backend>;

  using finder = void (*)(const void*, const held_tensor&, std::size_t, detail::functions::held_view&);

  template <class Source>
  held_lookup(std::in_place_t /*unused*/, const Source& source, finder find)
      : source_(std::addressof(source)), find_(find) {
    static_assert(!std::is_function_v<Source>, "tlaunch: pass a lookup function by its address, as &lookup");
  }

  const void* source_ = nullptr;
  finder find_ = nullptr;
};

/// Runs an external operator. It keeps a copy of a callable that takes `P...` and the stream, enqueues its
/// work on that stream, and returns nothing or a `status`.
template <class Backend, class... P>
class callback : public detail::functions::any_callback {
  using stream_handle = typename Backend::stream_handle;

 public:
  template <detail::other_than<callback> Callable>
  TLAUNCH_THROWS callback(Callable&& callable) : any_callback{nullptr, types} {
    using kept = std::decay_t<Callable>;
    constexpr bool is_callable = std::is_invocable_v<const kept&, P..., stream_handle>;
    static_assert(
        is_callable,
        "tlaunch: a callback takes the operator's tensors and scalars and then the stream, and is not "
        "mutable");
    if constexpr (is_callable) {
      using returned = std::invoke_result_t<const kept&, P..., stream_handle>;
      static_assert(std::is_void_v<returned> || std::is_same_v<returned, status>,
                    "tlaunch: a callback returns nothing or a tlaunch::status");
      auto made = std::make_shared<const holder<kept>>(std::forward<Callable>(callable));
      if constexpr (std::is_constructible_v<bool, const kept&> &&
                    std::is_assignable_v<kept&, std::nullptr_t>) {
        made = made->callable ? made : nullptr;
      }
      code_ = std::move(made);
    }
  }

 private:
  static constexpr std::array<detail::functions::operand_type, sizeof...(P)> types{
      detail::functions::operand_for<Backend::device, P>::declared...};

  template <class Callable>
  struct holder final : detail::functions::operator_set {
    explicit holder(Callable given) : callable(std::move(given)) {}

    status run(const detail::functions::operator_call& wanted) const override {
      return call(wanted, std::index_sequence_for<P...>());
    }

    template <std::size_t... Index>
    status call(const detail::functions::operator_call& wanted, std::index_sequence<Index...> /*all*/) const {
      const auto stream = static_cast<stream_handle>(wanted.stream());
      if constexpr (std::is_void_v<std::invoke_result_t<const Callable&, P..., stream_handle>>) {
        callable(detail::functions::operand_reader<P>::read(wanted, Index)..., stream);
        return {};
      } else {
        return callable(detail::functions::operand_reader<P>::read(wanted, Index)..., stream);
      }
    }

    Callable callable;
  };
};

/// An operator's name, and its `callback`.
struct named_callback {
  std::string_view name;
  detail::functions::any_callback run;
};

}  // namespace exported

namespace detail::functions {

TLAUNCH_COLD inline std::string spell(std::span<const operand_type> types) {
  std::string list;
  for (const operand_type& one : types) {
    append_item(list, !one.is_tensor
                          ? std::string(name_of(one.type))
                          : text({one.is_result ? "returned" : "tensor_ref", one.written ? "<" : "<const ",
                                  name_of(one.type), ", ", one.rank, ">"}));
  }
  return text({"(", list, ")"});
}

TLAUNCH_COLD inline status check_types(std::span<const operand_type> declared,
                                       std::span<const operand_type> wanted) {
  std::size_t index = 0;
  while (index < declared.size() && index < wanted.size() && declared[index] == wanted[index]) {
    ++index;
  }
  if (index == declared.size() && index == wanted.size()) {
    return {};
  }
  return fail(errc::signature_mismatch, {"the signature differs from the export's at argument ", index,
                                         "\n  declared: ", spell(declared), "\n  exported: ", spell(wanted)});
}

inline operand_type type_of(const operand_rule& rule, bool is_result = false) {
  return {rule.type, rule.is_tensor, rule.rank, rule.is_tensor && rule.written, is_result};
}

/// A program with its held tensors and its callbacks. Copies of a typed function share it, as sequences do.
template <class Backend>
class bound_function final : public operator_set {
 public:
  TLAUNCH_THROWS TLAUNCH_COLD static result<std::shared_ptr<const bound_function>> create(
      const description<Backend>& source, std::span<const operand_type> declared,
      const exported::held_lookup<Backend>& lookup, std::span<const exported::named_callback> callbacks) {
    auto made = std::make_shared<bound_function>();
    std::vector<held_view> held(source.function.parameters.size());
    std::vector<tensor_view> views;
    if (const status found = find_held(source.function, lookup, held, views); !found) {
      return about("function", source.name, found.error());
    }
    auto created = program<Backend>::create(source, views);
    if (!created) {
      return created.error();
    }
    made->code = std::move(*created);
    status fits = made->check_signature(declared);
    if (fits = fits ? made->take_callbacks(callbacks) : std::move(fits); !fits) {
      return made->code->named(fits.error());
    }
    return std::shared_ptr<const bound_function>(std::move(made));
  }

  status run(const operator_call& wanted) const override { return callbacks_[wanted.index()]->run(wanted); }

  std::shared_ptr<const program<Backend>> code;

 private:
  TLAUNCH_THROWS static status find_held(const described::prototype& function,
                                         const exported::held_lookup<Backend>& lookup,
                                         std::vector<held_view>& held, std::vector<tensor_view>& views) {
    for (const described::parameter& one : function.parameters) {
      if (!one.held) {
        continue;
      }
      if (lookup.find_ == nullptr) {
        return fail(errc::bad_argument,
                    {"held tensor '", one.name, "': expected a lookup that gives it, got none"});
      }
      std::vector<std::int64_t> shape(one.shape.size(), -1);
      for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        std::from_chars(one.shape[axis].data(), one.shape[axis].data() + one.shape[axis].size(), shape[axis]);
      }
      held_view& out = held[views.size()];
      lookup.find_(lookup.source_, {one.name, one.label, dtype_named(one.type), shape, one.written},
                   views.size(), out);
      if (out.found.what != flaw::kind::none) {
        return fail(errc::bad_argument,
                    {"held tensor '", one.name,
                     "': ", spell(out.found, {.rank = static_cast<std::uint32_t>(shape.size())})});
      }
      views.push_back(out.view);
    }
    return {};
  }

  [[nodiscard]] status check_signature(std::span<const operand_type> declared) const {
    const prototype& function = code->declared();
    std::vector<operand_type> wanted;
    for (std::size_t index = 0; index < function.rules.size(); ++index) {
      if (index < function.input_count || index >= function.parameter_count) {
        wanted.push_back(type_of(function.rules[index], index >= function.parameter_count));
      }
    }
    return check_types(declared, wanted);
  }

  status take_callbacks(std::span<const exported::named_callback> given) {
    const prototype& function = code->declared();
    for (const prepared_operator& needed : function.operators) {
      const std::string& name = function.source.operators[needed.index].name;
      if (std::ranges::count(given, name, &exported::named_callback::name) > 1) {
        return fail(errc::bad_argument, {"operator '", name, "': expected one callback, got several"});
      }
      const auto found = std::ranges::find(given, name, &exported::named_callback::name);
      if (found == given.end() || found->run.code_ == nullptr) {
        return fail(errc::bad_argument, {"operator '", name, "': expected a callback, got none"});
      }
      std::vector<operand_type> wanted;
      wanted.reserve(needed.parameters.size());
      for (const operand_rule& rule : needed.parameters) {
        wanted.push_back(type_of(rule));
      }
      if (const status fits = check_types(found->run.types_, wanted); !fits) {
        return about("operator", name, fits.error());
      }
      callbacks_.push_back(found->run.code_);
    }
    if (given.size() != callbacks_.size()) {
      return fail(errc::bad_argument,
                  {"expected a callback for each of ", callbacks_.size(), " operators, got ", given.size()});
    }
    return {};
  }

  std::vector<std::shared_ptr<const operator_set>> callbacks_;
};

}  // namespace detail::functions
}  // namespace tlaunch::inline v1

// ---- function/evaluation.hpp ----

namespace tlaunch::inline v1::detail::functions {

/// The kernels' own scratch follows the temporaries. Launches share it, since they run one after another,
/// but a PDL kernel may start early and has a part of its own. Sums saturate at more than any device has.
class scratch_layout {
 public:
  explicit scratch_layout(word temporaries) : end_(align_up(temporaries, workspace_alignment)) {}

  /// With room to align it.
  static word padded(word bytes, word alignment) {
    const word slack = alignment > workspace_alignment ? alignment - workspace_alignment : 0;
    return bytes == 0 ? 0 : align_up(std::min(bytes, too_much), workspace_alignment) + slack;
  }

  /// The offset of a part of its own.
  word add_own(word bytes) { return std::exchange(end_, std::min(end_ + bytes, too_much)); }
  void add_shared(word bytes) { shared_ = std::max(shared_, bytes); }
  [[nodiscard]] word shared_offset() const { return end_; }
  [[nodiscard]] word total() const { return end_ + shared_; }

 private:
  static constexpr word too_much = word{1} << 62;

  word end_;
  word shared_ = 0;
};

/// The first phase of a `call`: from its arguments to a path, and whether its results fit that path.
template <class Backend>
class evaluation {
  using owner = program<Backend>;
  using driver = typename Backend::driver_;
  using site = typename owner::site;

 public:
  TLAUNCH_INLINE explicit evaluation(const owner& function)
      : program_(function),
        state_(function.borrow_state()),
        registers_(state_->registers.data()),
        rules_(function.prototype_.rules.data()),
        device_(function.prototype_.held_device) {}
  evaluation(const evaluation&) = delete;
  evaluation& operator=(const evaluation&) = delete;
  TLAUNCH_INLINE ~evaluation() { state_->is_busy.store(false, std::memory_order_release); }

  /// For a parameter that is a tensor. The view need not outlive this.
  TLAUNCH_INLINE void set(std::size_t parameter, const tensor_view& tensor) {
    refuse(parameter, take_tensor(rules()[parameter], tensor, Backend::device, registers_));
    refuse(parameter, device_.note(tensor.device_index, parameter));
  }

  /// A short cut for `set`, as `take_plain` is.
  template <word ElementBytes, std::size_t Rank>
  TLAUNCH_INLINE bool set_plain(std::size_t operand, const void* data, word extent, int device,
                                const std::array<std::int64_t, Rank>& shape,
                                std::span<const std::int64_t> strides) {
    return take_plain<ElementBytes>(rules()[operand], reinterpret_cast<word>(data), extent, shape, strides,
                                    registers_, std::make_index_sequence<Rank>()) &&
           device_.note(device, operand).what == flaw::kind::none;
  }

  /// For a scalar: an integer extended by its sign, or the bits of a double whatever the floating type.
  TLAUNCH_INLINE void set(std::size_t parameter, word value) { registers_[rules()[parameter].first] = value; }

  /// For what only the caller can see. The first flaw is kept.
  TLAUNCH_INLINE void refuse(std::size_t operand, const flaw& found) {
    if (found.what != flaw::kind::none && flaw_.what == flaw::kind::none) [[unlikely]] {
      flaw_ = found;
      flawed_ = operand;
    }
  }

  /// Picks the first path whose guards hold. `device` and `stream` are the config's, and matter only to a
  /// function with several targets.
  [[nodiscard, gnu::noinline]] bool choose(integer device = {}, void* stream = nullptr) {
    if (flaw_.what != flaw::kind::none || !program_.prototype_.accepts(registers_)) [[unlikely]] {
      return false;
    }
    target_ = program_.targets_.data();
    if (program_.targets_.size() != 1) {
      site_ = program_.where_thread_is(device);
      if (site_ == nullptr && !find_target({device, device_.index, stream})) [[unlikely]] {
        return false;
      }
      target_ = site_->code;
    }
    return take(target_->guards.first(registers_));
  }

  /// After `choose` said no.
  [[nodiscard]] TLAUNCH_COLD error refusal() const {
    const prototype& declared = program_.prototype_;
    if (flaw_.what != flaw::kind::none) {
      return program_.named(declared.refuse(flawed_, {spell(flaw_, rules()[flawed_])}));
    }
    if (target_ == nullptr || !no_target_) {
      return program_.named(target_ == nullptr ? declared.explain(registers_) : no_target_.error());
    }
    const std::string sizes = declared.spell_sizes(registers_);
    if (path_ != nullptr) {
      return program_.named(path_->explain(registers_, sizes));
    }
    const exported::condition& guard = target_->guards.closest_miss(registers_);
    return program_.named(
        fail(errc::bad_argument, {"no path was exported for a call", sizes, ". The closest needs ",
                                  std::string_view(guard.expression).substr(0, 400),
                                  guard.origin.empty() ? "" : ", from ", guard.origin}));
  }

  // After `choose` said yes.

  [[nodiscard]] std::size_t target_index() const {
    return static_cast<std::size_t>(target_ - program_.targets_.data());
  }
  [[nodiscard]] std::size_t path_index() const {
    return static_cast<std::size_t>(path_ - target_->paths.data());
  }
  [[nodiscard]] std::int64_t output(std::size_t index) const { return value(path_->outputs[index]); }

  [[nodiscard]] std::int64_t result_size(std::size_t result, std::size_t axis) const {
    return value(path_->layouts[program_.prototype_.layout_starts[result] + axis]);
  }
  [[nodiscard]] std::int64_t result_stride(std::size_t result, std::size_t axis) const {
    return result_size(result, rules()[first_result() + result].rank + axis);
  }

  /// Enough for the temporaries of this path, and for the scratch of whichever variants it launches.
  [[nodiscard]] std::size_t workspace_bytes() const {
    return path_->has_scratch ? with_any_scratch() : registers_[path_->workspace];
  }

  /// The same for any path that other addresses, or other strides of the results, could lead to. Only
  /// destruction may follow.
  [[nodiscard]] std::size_t most_workspace_bytes() {
    std::size_t most = 0;
    for (std::uint32_t index = 0; index < target_->paths.size(); ++index) {
      if (target_->guards.may_take(index, registers_) && take(index)) {
        most = std::max(most, workspace_bytes());
      }
    }
    return most;
  }

  TLAUNCH_INLINE void set_result(std::size_t result, const tensor_view& tensor) {
    set(first_result() + result, tensor);
  }

 private:
  friend call<Backend>;

  [[nodiscard]] TLAUNCH_INLINE const operand_rule* rules() const { return rules_; }
  [[nodiscard]] TLAUNCH_INLINE std::size_t first_result() const {
    return program_.prototype_.parameter_count;
  }
  [[nodiscard]] TLAUNCH_INLINE std::int64_t value(reg at) const {
    return static_cast<std::int64_t>(registers_[at]);
  }

  TLAUNCH_INLINE bool take(std::uint32_t path) {
    path_ = path != no_path ? &target_->paths[path] : nullptr;
    return path != no_path && path_->evaluate(registers_);
  }

  [[gnu::noinline]] bool find_target(const destination& wanted) {
    device_scope<driver> scope;
    const auto found = program_.find_site(wanted, scope);
    site_ = found ? *found : nullptr;
    no_target_ = found ? status() : found.error();
    return found.ok();
  }

  /// The first result that is not laid out as the path's, or their number if all are.
  [[nodiscard]] std::size_t first_misfit() const {
    const std::size_t count = program_.prototype_.rules.size() - first_result();
    const reg* wanted = path_->layouts.data();
    for (std::size_t index = 0; index < count; ++index) {
      const operand_rule& rule = rules()[first_result() + index];
      const word* const own = registers_ + rule.first;
      for (std::uint32_t axis = 0; axis < rule.rank; ++axis) {
        const word size = own[shape_word + axis];
        if (size != registers_[wanted[axis]] ||
            (own[shape_word + rule.rank + axis] != registers_[wanted[rule.rank + axis]] && size != 1 &&
             own[address_word] != own[end_word])) [[unlikely]] {
          return index;
        }
      }
      wanted += 2 * rule.rank;
    }
    return count;
  }

  [[nodiscard]] bool results_fit() const {
    return first_result() + first_misfit() == program_.prototype_.rules.size();
  }

  /// The first register of a tensor that shares bytes with `range`, among the first `count`. Otherwise zero.
  [[nodiscard]] TLAUNCH_INLINE reg overlapped(const word* range, std::size_t count) const {
    for (const reg other : std::span(program_.prototype_.tensors.data(), count)) {
      if (overlap(range, registers_ + other)) [[unlikely]] {
        return other;
      }
    }
    return 0;
  }

  /// Moves on to a later path if the results have its strides.
  TLAUNCH_INLINE bool fit_results() {
    if (flaw_.what != flaw::kind::none || (!all_pass(path_->exact_layouts, registers_) && !fit_any_path()))
        [[unlikely]] {
      return false;
    }
    const std::vector<reg>& tensors = program_.prototype_.tensors;
    for (std::size_t index = program_.prototype_.parameter_tensors; index < tensors.size(); ++index) {
      if (overlapped(registers_ + tensors[index], index) != 0) [[unlikely]] {
        return false;
      }
    }
    return misaligned() == nullptr;
  }

  [[nodiscard]] TLAUNCH_INLINE const wider_view* misaligned() const {
    for (const wider_view& view : path_->wider_views) {
      if ((registers_[view.address] & (view.element_bytes - 1)) != 0) [[unlikely]] {
        return &view;
      }
    }
    return nullptr;
  }

  [[gnu::noinline]] bool fit_any_path() {
    if (results_fit()) {
      return true;
    }
    const auto first = static_cast<std::uint32_t>(path_index());
    for (std::uint32_t next = first; (next = target_->guards.after(next, registers_)) != no_path;) {
      if (take(next) && results_fit()) {
        return true;
      }
    }
    take(first);
    return false;
  }

  TLAUNCH_COLD status explain_results() const {
    const prototype& declared = program_.prototype_;
    if (flaw_.what != flaw::kind::none) {
      return refusal();
    }
    if (const std::size_t index = first_misfit(); !results_fit()) {
      const operand_rule& rule = rules()[first_result() + index];
      std::vector<word> wanted(2 * rule.rank);
      for (std::uint32_t at = 0; at < 2 * rule.rank; ++at) {
        wanted[at] = static_cast<word>(result_size(index, at));
      }
      const word* const own = registers_ + rule.first + shape_word;
      const std::uint32_t from = std::equal(own, own + rule.rank, wanted.data()) ? rule.rank : 0;
      return program_.named(
          declared.refuse(first_result() + index, {"expected the ", from == 0 ? "shape " : "strides ",
                                                   spell_numbers({wanted.data() + from, rule.rank}), ", got ",
                                                   spell_numbers({own + from, rule.rank})}));
    }
    if (const wider_view* view = misaligned()) {
      return program_.named(declared.refuse(
          declared.operand_at(view->address),
          {"expected an address that is a multiple of ", view->element_bytes,
           ", since the function views it as elements of that size, got ", hex(registers_[view->address])}));
    }
    std::size_t index = declared.parameter_tensors;
    while (overlapped(registers_ + declared.tensors[index], index) == 0) {
      ++index;
    }
    return explain_overlap(declared.name_operand(declared.operand_at(declared.tensors[index])),
                           registers_ + declared.tensors[index]);
  }

  TLAUNCH_COLD status explain_overlap(std::string_view subject, const word* range) const {
    const prototype& declared = program_.prototype_;
    const reg other = overlapped(range, declared.tensors.size());
    return program_.named(fail(
        errc::bad_argument,
        {subject, ": expected memory of its own, got ", range[end_word] - range[address_word], " bytes at ",
         hex(range[address_word]), ", which overlap ", declared.name_operand(declared.operand_at(other))}));
  }

  [[nodiscard]] TLAUNCH_INLINE grid grid_at(const std::array<reg, 3>& axes) const {
    return {value(axes[0]), value(axes[1]), value(axes[2])};
  }

  [[nodiscard, gnu::noinline]] word with_any_scratch() const {
    scratch_layout layout(registers_[path_->workspace]);
    for (const prepared_step& step : path_->steps) {
      if (step.is_operator) {
        continue;
      }
      word most = 0;
      const std::vector<gpu::scratch_need>& needs = target_->scratch[step.index];
      for (std::size_t variant = 0; variant < needs.size(); ++variant) {
        const grid programs = grid_at(step.choices[step.varies ? variant : 0].grid);
        const bool launches = programs.x > 0 && programs.y > 0 && programs.z > 0;
        const word bytes =
            launches ? saturating_product(volume(programs), needs[variant].bytes_per_block) : 0;
        most = std::max(most, scratch_layout::padded(bytes, needs[variant].alignment));
      }
      if (target_->layouts[step.index].may_overlap) {
        layout.add_own(most);
      } else {
        layout.add_shared(most);
      }
    }
    return layout.total();
  }

  const owner& program_;
  typename owner::state* state_;
  word* registers_;
  const operand_rule* rules_;
  const typename owner::target* target_ = nullptr;
  const prepared_path* path_ = nullptr;
  const site* site_ = nullptr;
  tensor_device device_;
  flaw flaw_;
  std::size_t flawed_ = 0;
  status no_target_;
};

}  // namespace tlaunch::inline v1::detail::functions

// ---- function/call.hpp ----

namespace tlaunch::inline v1::detail::functions {

/// One call of a program, which must outlive it. It has two phases, so that Python can allocate between them:
///
///   1. `set` every parameter, and `choose`. If that says yes, read the results' layouts, the outputs and the
///      size of the workspace. If it says no, `refusal` says why.
///   2. `set_result` for every result, and `launch` or `add_to`.
///
/// Nothing here allocates or builds a message unless it fails, or is a first use.
template <class Backend>
class call : public evaluation<Backend> {
  using base = evaluation<Backend>;
  using driver = typename Backend::driver_;
  using launch_state = typename program<Backend>::launch_state;
  using variant = exports::prepared_variant<Backend>;
  using pending_step = typename Backend::runner_::step;

 public:
  using base::base;

  /// Checks every step, and then enqueues them all. `operators` may be null if the function has none.
  TLAUNCH_THROWS [[gnu::noinline]] status launch(const function_config<Backend>& given,
                                                 const operator_set* operators = nullptr) {
    if (!this->fit_results()) [[unlikely]] {
      return this->explain_results();
    }
    device_scope<driver> scope;
    if (!is_there(given)) [[unlikely]] {
      if (status arrived = travel(given, scope); !arrived) {
        return arrived;
      }
    }
    return launch_here(given, operators);
  }

  /// Checks every step, and then adds them all. If there are operators, `operators` must own the program too.
  TLAUNCH_THROWS [[gnu::noinline]] status add_to(sequence<Backend>& steps,
                                                 const function_config<Backend>& given,
                                                 const std::shared_ptr<const operator_set>& operators = {}) {
    pending_step* const pending = sequence_access::pending(steps);
    if (pending == nullptr) [[unlikely]] {
      return called_during_submit("add");
    }
    if (!this->fit_results()) [[unlikely]] {
      return this->explain_results();
    }
    device_scope<driver> scope;
    if (status arrived = is_there(given) ? status() : travel(given, scope); !arrived) [[unlikely]] {
      return arrived;
    }
    const auto where = pending->locate({});
    if (!where) [[unlikely]] {
      return program_.named(where.error());
    }
    struct all_or_nothing {
      pending_step* step;
      typename pending_step::progress before = step->checkpoint();
      ~all_or_nothing() {
        if (step != nullptr) {
          step->take_back(before);
        }
      }
    } undo{pending};
    const word bytes = registers_[path_->workspace];
    const bool claims = bytes != 0 && !is_given(given.scratch);
    registers_[program_.workspace_] =
        claims ? pending->claim_workspace(*where, bytes, given.allocator) : workspace_alignment;
    if (status admitted = admit(operators.get()); !admitted) [[unlikely]] {
      return admitted;
    }
    if (status lent = is_given(given.scratch) ? use_lent(given.scratch) : status(); !lent) [[unlikely]] {
      return lent;
    }
    const move* marked = path_->workspace_moves.data();
    for (const prepared_step& step : path_->steps) {
      if (step.is_operator) {
        pending->add_call(*where, given.stream, operators, &run_added,
                          {registers_ + step.frame, step.word_count});
      } else if (const status added = add_launch(*pending, step, given); !added) [[unlikely]] {
        return about_step(step, added.error());
      }
      for (; claims && marked != path_->workspace_moves.data() + step.workspace_moves_end; ++marked) {
        pending->mark_workspace(marked->to - step.frame);
      }
    }
    undo.step = nullptr;
    return {};
  }

 private:
  using base::device_;
  using base::path_;
  using base::program_;
  using base::registers_;
  using base::site_;
  using base::state_;
  using base::target_;

  /// Whether the thread is already where the call runs.
  TLAUNCH_INLINE bool is_there(const function_config<Backend>& given) {
    site_ = program_.where_thread_is(given.device);
    return site_ != nullptr && site_->code == target_ &&
           (device_.index < 0 || device_.index == site_->where.device);
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status launch_here(const function_config<Backend>& given,
                                                   const operator_set* operators) {
    // Until there is a workspace, any base with its alignment gives the same answers.
    registers_[program_.workspace_] = workspace_alignment;
    if (status admitted = admit(operators); !admitted) [[unlikely]] {
      return admitted;
    }
    const bool is_captured = gpu::may_be_capturing(*site_->bound.driver, given.stream);
    const word bytes = bytes_needed();
    return bytes == 0 && !is_captured && !path_->has_descriptors
               ? enqueue(given, operators)
               : provide_and_enqueue(given, operators, bytes, is_captured);
  }

  TLAUNCH_THROWS [[gnu::noinline]] status provide_and_enqueue(const function_config<Backend>& given,
                                                              const operator_set* operators, word bytes,
                                                              bool is_captured) {
    device_scope<driver> scope;
    gpu::scratch_lease<driver> lease(
        site_->bound, {bytes, workspace_alignment, given.stream, site_->where.device}, given.allocator);
    const gpu::visit_at_end<driver> back{path_->has_operators || any_hooks() ? &site_->bound : nullptr,
                                         scope};
    if (status ready = provide(lease, given, bytes, is_captured); !ready) [[unlikely]] {
      return ready;
    }
    return enqueue(given, operators);
  }

  /// Takes the thread to the place where the call runs.
  [[gnu::noinline]] status travel(const function_config<Backend>& given, device_scope<driver>& scope) {
    const auto found = program_.find_site({given.device, device_.index, given.stream}, scope);
    if (!found) {
      return program_.named(found.error());
    }
    site_ = *found;
    if (device_.index >= 0 && device_.index != site_->where.device) {
      return program_.named(program_.prototype_.refuse(
          device_.operand, {"expected a tensor on device ", site_->where.device,
                            ", where the call goes, got one on device ", device_.index}));
    }
    if (site_->code != target_) {
      return program_.named(
          fail(errc::bad_argument, {".device: expected a ", target_->arch,
                                    ", as when the path was chosen, got a ", site_->code->arch}));
    }
    return {};
  }

  TLAUNCH_INLINE void make(std::span<const move> moves) {
    word* const registers = registers_;
    for (const move& next : moves) {
      registers[next.to] = registers[next.from] + registers[next.offset];
    }
  }

  [[nodiscard]] TLAUNCH_INLINE frame_view frame_of(const prepared_step& step) const {
    return {registers_ + step.frame, state_->parameters.data() + step.first_parameter,
            state_->tensor_maps.data() + step.first_tensor_map};
  }

  /// Fills in every frame, picks each launch's variant, and checks it. The thread is at `site_`.
  TLAUNCH_THROWS TLAUNCH_INLINE status admit(const operator_set* operators) {
    make(path_->moves);
    make(path_->workspace_moves);
    for (const prepared_step& step : path_->steps) {
      if (step.is_operator) {
        if (operators == nullptr) [[unlikely]] {
          return about_step(step,
                            fail(errc::bad_argument, {"expected a callback for its operator, got none"}));
        }
        registers_[step.frame] = reinterpret_cast<word>(&program_.prototype_.operators[step.index]);
        registers_[step.frame + 1] = static_cast<word>(site_->where.device);
      } else if (!admit_warm(step)) [[unlikely]] {
        if (const status admitted = admit_checked(step); !admitted) {
          return about_step(step, admitted.error());
        }
      }
    }
    return {};
  }

  TLAUNCH_INLINE launch_state& use_variant(const prepared_step& step, const variant& chosen) const {
    launch_state& own = state_->launches[step.ordinal];
    const gpu::plan& kernel = chosen.entry->planned();
    const prepared_step::choice& form = step.choices[step.varies ? kernel.declared.variant->index : 0];
    if (form.parameter_list != own.parameter_list) {
      own.parameter_list = form.parameter_list;
      kernel.point_at_words(frame_of(step));
    }
    own.variant = &chosen;
    own.programs = this->grid_at(form.grid);
    return own;
  }

  /// As a kernel's warm path, it only asks whether all is plainly well.
  TLAUNCH_INLINE bool admit_warm(const prepared_step& step) const {
    const word* const frame = registers_ + step.frame;
    const variant* const chosen = target_->kernels[step.index]->choose_if_warm(frame);
    if (chosen == nullptr) [[unlikely]] {
      return false;
    }
    launch_state& own = use_variant(step, *chosen);
    own.bound = chosen->entry->warm_binding_in(site_->where.id);
    return own.bound != nullptr && fills_within(own.programs, own.bound->max_warm_grid) &&
           (!path_->has_descriptors || chosen->entry->planned().accepts_descriptors(frame));
  }

  TLAUNCH_THROWS [[gnu::noinline]] status admit_checked(const prepared_step& step) const {
    const variant* chosen = nullptr;
    config<Backend> here{.grid = {0}};
    if (status found =
            target_->kernels[step.index]->choose(exports::grid_rule(true), here, frame_of(step), chosen);
        !found) {
      return found;
    }
    launch_state& own = use_variant(step, *chosen);
    const auto& kernel = *chosen->entry;
    if (own.programs.x == undefined || own.programs.y == undefined || own.programs.z == undefined) {
      return kernel.named(
          fail(errc::bad_grid, {"its grid overflows or divides by zero with these arguments"}));
    }
    device_scope<driver> scope;
    const auto bound = kernel.admit_checked({own.programs}, frame_of(step), scope);
    own.bound = bound ? *bound : nullptr;
    return bound ? status() : kernel.named(bound.error());
  }

  TLAUNCH_COLD status about_step(const prepared_step& step, const error& cause) const {
    const auto index = static_cast<std::size_t>(&step - path_->steps.data());
    const std::string_view message = cause.what();
    return program_.named(
        {cause.code(),
         text({name_step(index, step.origin), program_.prototype_.spell_sizes(registers_), ": ",
               message.substr(message.starts_with("tlaunch: ") ? message.find(' ') + 1 : 0)}),
         cause.driver_code()});
  }

  /// Gives each admitted launch its scratch in a workspace at `start`, and returns the bytes of it all.
  [[gnu::noinline]] word place_scratch(word start) {
    scratch_layout layout(registers_[path_->workspace]);
    for (const bool places_own : {true, false}) {
      for (const prepared_step& step : path_->steps) {
        if (step.is_operator || target_->layouts[step.index].may_overlap != places_own) {
          continue;
        }
        launch_state& own = state_->launches[step.ordinal];
        const word bytes = own.variant->entry->scratch_bytes(own.programs);
        const word alignment = own.variant->entry->planned().options.global_scratch.alignment;
        const word room = scratch_layout::padded(bytes, alignment);
        const word offset = places_own ? layout.add_own(room) : layout.shared_offset();
        layout.add_shared(places_own ? 0 : room);
        const word address = bytes != 0 ? align_up(start + offset, alignment) : 0;
        own.scratch = {reinterpret_cast<void*>(address), bytes};
        registers_[step.frame + step.word_count] = address;
      }
    }
    return layout.total();
  }

  /// Of the temporaries, and the scratch of the variants that were admitted.
  TLAUNCH_INLINE word bytes_needed() {
    return path_->has_scratch ? place_scratch(0) : registers_[path_->workspace];
  }

  /// Points the frames into the workspace, now that it is known.
  status move_workspace(word start, word bytes, const char* source) {
    word* const range = registers_ + program_.workspace_;
    range[address_word] = start;
    range[end_word] = start + bytes;
    if (this->overlapped(range, program_.prototype_.tensors.size()) != 0) [[unlikely]] {
      return this->explain_overlap(source, range);
    }
    make(path_->workspace_moves);
    if (path_->has_scratch) {
      place_scratch(start);
    }
    return {};
  }

  status use_lent(const scratch_buffer& lent) {
    const word bytes = bytes_needed();
    if (bytes == 0) {
      return {};
    }
    if (const status fits = check_scratch(".scratch", lent, {bytes, workspace_alignment}); !fits)
        [[unlikely]] {
      return program_.named(fits.error());
    }
    return move_workspace(reinterpret_cast<word>(lent.data), bytes, ".scratch");
  }

  /// All that is left that can fail before the first launch: the workspace, tensor maps and the capture.
  TLAUNCH_THROWS status provide(gpu::scratch_lease<driver>& lease, const function_config<Backend>& given,
                                word bytes, bool is_captured) {
    if (bytes != 0) {
      word start = 0;
      if (const status leased = lease.acquire(given.scratch, start); !leased) [[unlikely]] {
        return program_.named(leased.error());
      }
      if (status moved = move_workspace(start, bytes, is_given(given.scratch) ? ".scratch" : ".allocator");
          !moved) [[unlikely]] {
        return moved;
      }
    }
    if (!is_captured && !path_->has_descriptors) {
      return {};
    }
    for (const prepared_step& step : path_->steps) {
      const launch_state& own = state_->launches[step.ordinal];
      if (step.is_operator || own.bound == nullptr) {
        continue;
      }
      const gpu::plan& kernel = own.variant->entry->planned();
      status ready = own.bound->driver->encode_tensor_maps(kernel, frame_of(step));
      if (ready && is_captured) {
        ready = gpu::prepare_for_capture(kernel, *own.bound, given.stream);
      }
      if (!ready) [[unlikely]] {
        return about_step(step, own.variant->entry->named(ready.error()));
      }
    }
    return {};
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status enqueue(const function_config<Backend>& given,
                                               const operator_set* operators) {
    // A hook or a callback may leave the thread elsewhere, or start a capture. So after one, each launch
    // asks the driver for itself.
    bool is_settled = !any_hooks();
    for (const prepared_step& step : path_->steps) {
      const launch_state& own = state_->launches[step.ordinal];
      if (step.is_operator) {
        if (status ran = run_operator(step, given, *operators); !ran) {
          return ran;
        }
        is_settled = false;
      } else if (!is_settled) {
        if (const status launched = launch_alone(step, own, given); !launched) [[unlikely]] {
          return about_step(step, launched.error());
        }
      } else if (own.bound != nullptr) [[likely]] {
        if (const status launched = gpu::submit<gpu::launch_path::warm>(
                own.variant->entry->planned(), *own.bound, config<Backend>{own.programs, given.stream},
                frame_of(step));
            !launched) [[unlikely]] {
          return about_step(step, own.variant->entry->named(launched.error()));
        }
      }
    }
    return {};
  }

  TLAUNCH_THROWS [[gnu::noinline]] status run_operator(const prepared_step& step,
                                                       const function_config<Backend>& given,
                                                       const operator_set& operators) const {
    device_scope<driver> scope;
    if (const status there = gpu::visit(site_->bound, scope); !there) [[unlikely]] {
      return about_step(step, there.error());
    }
    return operators.run({registers_ + step.frame, Backend::device, given.stream});
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch_alone(const prepared_step& step, const launch_state& own,
                                                       const function_config<Backend>& given) const {
    device_scope<driver> scope;
    if (status there = gpu::visit(site_->bound, scope); !there) [[unlikely]] {
      return there;
    }
    frame_view frame = frame_of(step);
    frame.has_tensor_maps = true;
    return own.variant->entry->launch({own.programs, given.stream, {}, own.scratch}, frame);
  }

  /// Without a lent workspace, the sequence gives each launch its scratch.
  TLAUNCH_INLINE status add_launch(pending_step& pending, const prepared_step& step,
                                   const function_config<Backend>& given) const {
    const launch_state& own = state_->launches[step.ordinal];
    const slot_writer& counts = target_->layouts[step.index].counts;
    registers_[step.frame + step.word_count] = 0;
    return Backend::runner_::add(
        pending, own.variant->entry,
        {own.programs,
         given.stream,
         {},
         is_given(given.scratch) ? own.scratch : scratch_buffer(),
         given.allocator},
        frame_of(step),
        {counts.word_count + hidden_words, counts.most_parameters + hidden_words, counts.descriptor_count});
  }

  static status run_added(const void* operators, std::span<const word> frame,
                          typename Backend::stream_handle stream) {
    return static_cast<const operator_set*>(operators)->run({frame.data(), Backend::device, stream});
  }
};

}  // namespace tlaunch::inline v1::detail::functions

// ---- function.hpp ----

// What `tlaunch export --function` writes its headers against.
namespace tlaunch::inline v1 {

/// What a call with some shapes and scalars needs of its caller.
template <std::size_t... Rank>
struct function_needs {
  std::tuple<tensor_layout<Rank>...> results;
  std::size_t workspace_bytes = 0;  ///< Enough for `function_config::scratch`, at any addresses.
};

namespace detail::functions {

template <class Backend, std::size_t Rank>
void read_layout(const evaluation<Backend>& call, std::size_t result, tensor_layout<Rank>& out) {
  word last = 0;
  bool is_empty = false;
  for (std::size_t axis = 0; axis != Rank; ++axis) {
    out.shape[axis] = call.result_size(result, axis);
    out.strides[axis] = call.result_stride(result, axis);
    is_empty = is_empty || out.shape[axis] == 0;
    const word reach =
        saturating_product(static_cast<word>(out.shape[axis]) - 1, static_cast<word>(out.strides[axis]));
    last = reach < uint64_max - 1 - last ? last + reach : uint64_max - 1;
  }
  out.elements = is_empty ? 0 : last + 1;
}

/// The members of `exported::function` that tell its inputs from its results.
template <class Backend, class Inputs, class Results, class... P>
class typed_function;

template <class Backend, std::size_t... Input, std::size_t... Result, class... P>
class typed_function<Backend, std::index_sequence<Input...>, std::index_sequence<Result...>, P...> {
  template <std::size_t Index>
  using operand = operand_for<Backend::device, std::tuple_element_t<Index, std::tuple<P...>>>;

  static_assert((!operand<Input>::declared.is_result && ...),
                "tlaunch: a function's results come after its inputs");

 public:
  using needs = function_needs<operand<sizeof...(Input) + Result>::declared.rank...>;

  /// The results' layouts and the size of the workspace, from the inputs' shapes and the scalars. It checks
  /// those, but no launch. Only a function with several targets asks the driver, about `launch.device`.
  [[nodiscard]] TLAUNCH_THROWS needs query(const function_config<Backend>& launch,
                                           const typename operand<Input>::for_query&... inputs) const {
    return try_query(launch, inputs...).value();
  }

  result<needs> try_query(const function_config<Backend>& launch,
                          const typename operand<Input>::for_query&... inputs) const {
    evaluation<Backend> call(*code_);
    (inputs.give(call, Input), ...);
    if (!call.choose(launch.device, launch.stream)) {
      return call.refusal();
    }
    needs out;
    (read_layout(call, Result, std::get<Result>(out.results)), ...);
    out.workspace_bytes = call.most_workspace_bytes();
    return out;
  }

 protected:
  explicit typed_function(const std::shared_ptr<const bound_function<Backend>>& bound)
      : code_(bound->code.get()), bound_(bound) {}

  /// The first phase of a call. It is shared by launches and sequences.
  TLAUNCH_INLINE bool begin(call<Backend>& call, const function_config<Backend>& launch,
                            const typename operand<Input>::type&... inputs,
                            const typename operand<sizeof...(Input) + Result>::type&... results) const {
    (inputs.give(call, Input), ...);
    if (!call.choose(launch.device, launch.stream)) [[unlikely]] {
      return false;
    }
    (results.give(call, code_->declared().parameter_count + Result), ...);
    return true;
  }

  const program<Backend>* code_;
  std::shared_ptr<const operator_set> bound_;  ///< It owns `code_`.
};

template <class Backend, class... P>
inline constexpr std::size_t result_count = (0 + ... + operand_for<Backend::device, P>::declared.is_result);

template <class Backend, class... P>
using typed_function_for =
    typed_function<Backend, std::make_index_sequence<sizeof...(P) - result_count<Backend, P...>>,
                   std::make_index_sequence<result_count<Backend, P...>>, P...>;

}  // namespace detail::functions

namespace exported {

/// What a call takes for a parameter declared as `P`: it converts implicitly from whatever `P` accepts.
template <class Backend, class P>
using operand = typename detail::functions::operand_for<Backend::device, P>::type;

/// A function's targets for one backend, as data. Its fields are not public.
template <class Backend>
using function_description = detail::functions::description<Backend>;

/// For generated headers, as `unpack` is.
template <class Backend>
function_description<Backend> unpack_function(std::span<const std::string_view> text,
                                              std::span<const std::string_view> binaries) {
  return detail::functions::unpack<Backend>(text, binaries);
}

/// A Python function that launches kernels, exported whole. `P...` are its inputs, each a `tensor_ref` or a
/// number, and then its results, each a `returned`. Copies share it, and `const` calls are thread-safe.
template <class Backend, class... P>
class function : public detail::functions::typed_function_for<Backend, P...> {
  static_assert(Backend::device == device_type::hip || Backend::device == device_type::cuda,
                "tlaunch: an exported function runs on hip::backend or cuda::backend");

  using base = detail::functions::typed_function_for<Backend, P...>;
  using bound = detail::functions::bound_function<Backend>;

 public:
  using backend = Backend;
  using config = function_config<Backend>;
  using lookup = held_lookup<Backend>;
  using callbacks = std::initializer_list<named_callback>;

  /// Checks the signature, the held tensors and the callbacks, and copies the binaries. Touches no driver.
  TLAUNCH_THROWS explicit function(const function_description<Backend>& source, const lookup& held = {},
                                   callbacks operators = {})
      : function(try_create(source, held, operators).value()) {}

  TLAUNCH_THROWS static result<function> try_create(const function_description<Backend>& source,
                                                    const lookup& held = {}, callbacks operators = {}) {
    static constexpr std::array<detail::functions::operand_type, sizeof...(P)> declared{
        detail::functions::operand_for<Backend::device, P>::declared...};
    const auto created = bound::create(source, declared, held, operators);
    return created ? result<function>(function(*created)) : created.error();
  }

  // Moving copies, so that no function is ever empty.
  function(const function&) = default;
  function& operator=(const function&) = default;
  ~function() = default;

  /// Checks every step, and then enqueues them all.
  TLAUNCH_THROWS TLAUNCH_INLINE void operator()(const config& launch,
                                                const operand<Backend, P>&... arguments) const {
    try_launch(launch, arguments...).value();
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status try_launch(const config& launch,
                                                  const operand<Backend, P>&... arguments) const {
    detail::functions::call<Backend> call(*this->code_);
    return this->begin(call, launch, arguments...) ? call.launch(launch, this->bound_.get()) : call.refusal();
  }

  template <class... Given>
    requires(sizeof...(Given) != sizeof...(P))
  void operator()(const config& launch, Given&&... given) const {
    static_cast<void>(try_launch(launch, given...));
  }

  template <class... Given>
    requires(sizeof...(Given) != sizeof...(P))
  status try_launch(const config& /*launch*/, Given&&... /*given*/) const {
    static_assert(detail::never<Given...>,
                  "tlaunch: a function takes its inputs, and then each of its results");
    return {};
  }

  /// Loads every kernel that the device may need, so that no call has to.
  TLAUNCH_THROWS void load(integer device = {}) const { try_load(device).value(); }
  status try_load(integer device = {}) const { return this->code_->load(device); }

  [[nodiscard]] std::string_view name() const noexcept { return this->code_->name(); }

 private:
  friend sequence<Backend>;

  explicit function(const std::shared_ptr<const bound>& created) : base(created) {}

  TLAUNCH_THROWS [[gnu::noinline]] status add_to(sequence<Backend>& steps, const config& launch,
                                                 const operand<Backend, P>&... arguments) const {
    detail::functions::call<Backend> call(*this->code_);
    return this->begin(call, launch, arguments...) ? call.add_to(steps, launch, this->bound_)
                                                   : call.refusal();
  }
};

}  // namespace exported
}  // namespace tlaunch::inline v1

// ---- hip/abi.hpp ----

namespace tlaunch::inline v1::hip {

/// How a Triton release lays out an AMD kernel's parameters. `{}` is Triton 3.5 and 3.6.
struct abi {
  bool global_scratch = true;   ///< A hidden pointer follows the arguments. False: none does.
  bool profile_scratch = true;  ///< A second one, from 3.5.
  bool padding_flag = true;     ///< Descriptors say how they pad, from 3.5.
  bool tf32_flag = false;       ///< Descriptors say whether they round, from 3.7.

  static constexpr abi triton(int major, int minor) { return detail::gpu::abi_of_triton<abi>(major, minor); }

  /// No hidden parameters, as hipcc compiles.
  static constexpr abi native() { return {.global_scratch = false, .profile_scratch = false}; }

  friend constexpr bool operator==(const abi&, const abi&) = default;
  friend constexpr detail::convention convention_of(const abi& self) {
    return detail::gpu::triton_convention(self, device_type::hip);
  }
};

}  // namespace tlaunch::inline v1::hip

// ---- hip/api.hpp ----

// The HIP runtime's interface, as far as tlaunch uses it. It is the same from ROCm 5.2 to 7.
namespace tlaunch::inline v1::detail::hip {

inline constexpr gpu::device_attributes device_attributes{.warp_size = 87,
                                                          .multiprocessor_count = 63,
                                                          .max_threads_per_block = 56,
                                                          .max_shared_bytes = 74,
                                                          .max_registers = 71,
                                                          .clock_khz = 5,
                                                          .memory_clock_khz = 60,
                                                          .memory_bus_bits = 59,
                                                          .cooperative_launch = 10,
                                                          .max_grid_x = 29,
                                                          .max_block_x = 26};
inline constexpr int attribute_memory_pools = 88;
inline constexpr int copy_host_to_device = 1;
inline constexpr int copy_device_to_host = 2;
inline constexpr int copy_device_to_device = 3;
inline constexpr int rocm_6_1 = 60'100'000;
inline constexpr int rocm_6_2 = 60'200'000;
inline constexpr int rocm_6_3 = 60'300'000;
inline constexpr int rocm_7 = 70'000'000;

/// `hipDeviceProp_t` was rearranged in ROCm 6; the plain symbol keeps the old layout in every version.
inline constexpr std::size_t properties_size = 1472;
inline constexpr std::size_t properties_text_size = 256;
inline constexpr std::size_t arch_name_offset_r0000 = 396;
inline constexpr std::size_t arch_name_offset_r0600 = 1160;

struct kernel_node_parameters {
  std::array<unsigned, 3> block;
  void** extra;
  void* function;
  std::array<unsigned, 3> grid;
  void** parameters;
  unsigned shared_bytes;
};

struct fill_node_parameters {
  void* target;
  unsigned element_bytes;
  std::size_t height;
  std::size_t pitch;
  unsigned value;
  std::size_t width;
};

struct api : gpu::api {
  int (*launch)(void* function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                unsigned shared_bytes, void* stream, void** parameters, void** extra) = nullptr;
  int (*get_device)(int* device) = nullptr;
  int (*set_device)(int device) = nullptr;
  int (*device_synchronize)() = nullptr;
  int (*get_last_error)() = nullptr;
  const char* (*get_error_name)(int status) = nullptr;
  const char* (*get_error_string)(int status) = nullptr;
  int (*runtime_get_version)(int* version) = nullptr;
  int (*get_properties_r0000)(void* properties, int device) = nullptr;
  int (*get_properties_r0600)(void* properties, int device) = nullptr;
  int (*module_load)(void** module, const void* image) = nullptr;
  int (*copy_async)(void* to, const void* from, std::size_t bytes, int direction, void* stream) = nullptr;
  int (*memset_async)(void* to, int value, std::size_t bytes, void* stream) = nullptr;
  int (*launch_cooperative)(void* function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                            unsigned shared_bytes, void* stream, void** parameters) = nullptr;
  int (*graph_add_fill_node)(void** node, void* graph, void* const* after, std::size_t count,
                             const fill_node_parameters*) = nullptr;
  int (*graph_add_copy_node)(void** node, void* graph, void* const* after, std::size_t count, void* to,
                             const void* from, std::size_t bytes, int direction) = nullptr;
  int (*graph_set_fill_node)(void* executable, void* node, const fill_node_parameters*) = nullptr;
  int (*graph_set_copy_node)(void* executable, void* node, void* to, const void* from, std::size_t bytes,
                             int direction) = nullptr;

  template <class Binder>
  void bind(Binder& symbols) {
    symbols.required(launch, "hipModuleLaunchKernel");
    symbols.required(stream_is_capturing, "hipStreamIsCapturing");
    symbols.required(device_get_count, "hipGetDeviceCount");
    symbols.required(device_get_attribute, "hipDeviceGetAttribute");
    symbols.required(module_load, "hipModuleLoadData");
    symbols.required(module_unload, "hipModuleUnload");
    symbols.required(module_get_function, "hipModuleGetFunction");
    symbols.required(function_get_attribute, "hipFuncGetAttribute");
    symbols.required(occupancy, "hipModuleOccupancyMaxActiveBlocksPerMultiprocessor");
    symbols.required(pointer_get_attribute, "hipPointerGetAttribute");
    symbols.required(allocate, "hipMalloc");
    symbols.required(free, "hipFree");
    symbols.required(stream_create, "hipStreamCreateWithFlags");
    symbols.required(stream_destroy, "hipStreamDestroy");
    symbols.required(stream_synchronize, "hipStreamSynchronize");
    symbols.required(get_device, "hipGetDevice");
    symbols.required(set_device, "hipSetDevice");
    symbols.required(device_synchronize, "hipDeviceSynchronize");
    symbols.required(get_last_error, "hipGetLastError");
    symbols.required(get_error_name, "hipGetErrorName");
    symbols.required(get_error_string, "hipGetErrorString");
    symbols.required(runtime_get_version, "hipRuntimeGetVersion");
    symbols.required(get_properties_r0000, "hipGetDeviceProperties");
    symbols.required(copy_async, "hipMemcpyAsync");
    symbols.required(memset_async, "hipMemsetAsync");
    symbols.optional(get_properties_r0600, "hipGetDevicePropertiesR0600");
    symbols.optional(launch_cooperative, "hipModuleLaunchCooperativeKernel");
    symbols.optional(launch_with_config, "hipDrvLaunchKernelEx");
    symbols.optional(allocate_async, "hipMallocAsync");
    symbols.optional(free_async, "hipFreeAsync");
    symbols.optional(exchange_capture_mode, "hipThreadExchangeStreamCaptureMode");
    symbols.optional(stream_get_capture_info, "hipStreamGetCaptureInfo_v2");
    symbols.optional(user_object_create, "hipUserObjectCreate");
    symbols.optional(user_object_release, "hipUserObjectRelease");
    symbols.optional(graph_retain_user_object, "hipGraphRetainUserObject");
    symbols.optional(graph_create, "hipGraphCreate");
    symbols.optional(graph_destroy, "hipGraphDestroy");
    symbols.optional(graph_add_kernel_node, "hipGraphAddKernelNode");
    symbols.optional(graph_instantiate, "hipGraphInstantiateWithFlags");
    symbols.optional(graph_set_kernel_node, "hipGraphExecKernelNodeSetParams");
    symbols.optional(graph_launch, "hipGraphLaunch");
    symbols.optional(graph_destroy_executable, "hipGraphExecDestroy");
    symbols.optional(graph_add_fill_node, "hipGraphAddMemsetNode");
    symbols.optional(graph_add_copy_node, "hipGraphAddMemcpyNode1D");
    symbols.optional(graph_set_fill_node, "hipGraphExecMemsetNodeSetParams");
    symbols.optional(graph_set_copy_node, "hipGraphExecMemcpyNodeSetParams1D");
  }
};

}  // namespace tlaunch::inline v1::detail::hip

// ---- hip/msgpack.hpp ----

namespace tlaunch::inline v1::detail::hip {

/// Reads MessagePack front to back, with no allocation and no recursion of its own. After a malformed or
/// mistyped value `ok()` is false and every read gives nothing, so callers check once, at the end.
class msgpack_reader {
 public:
  explicit msgpack_reader(byte_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool ok() const { return ok_; }
  void refuse() { ok_ = false; }

  std::uint64_t number() { return expect(family::number).count; }
  std::string_view string() { return expect(family::string).payload; }

  /// Calls `read` for each element, which must consume it.
  template <class Read>
  void for_each_element(Read read) {
    for (std::uint64_t left = expect(family::array).count; left != 0 && ok_; --left) {
      read();
    }
  }

  /// Calls `read(key)` for each entry, which must consume the value.
  template <class Read>
  void for_each_entry(Read read) {
    for (std::uint64_t left = expect(family::map).count; left != 0 && ok_; --left) {
      read(string());
    }
  }

  void skip() {
    for (std::uint64_t left = 1; left != 0 && ok_; --left) {
      const item next = read_item();
      left += next.kind == family::map ? 2 * next.count : next.kind == family::array ? next.count : 0;
    }
  }

 private:
  enum class family : std::uint8_t { number, string, array, map, other };

  struct item {
    family kind = family::other;
    std::uint64_t count = 0;  ///< A number's value, or a container's length.
    std::string_view payload{};
  };

  std::string_view take(std::uint64_t length) {
    ok_ = ok_ && bytes_.has(position_, length);
    if (!ok_) {
      return {};
    }
    position_ += length;
    return bytes_.slice(position_ - length, length).chars();
  }

  std::uint64_t big_endian(std::uint64_t length) {
    std::uint64_t value = 0;
    for (const char byte : take(length)) {
      value = (value << 8) | static_cast<unsigned char>(byte);
    }
    return value;
  }

  item read_item() {
    const std::uint64_t tag = big_endian(1);
    const auto width = [&](std::uint64_t first_tag) { return std::uint64_t{1} << (tag - first_tag); };
    // clang-format off
    if (tag <= 0x7F) { return {family::number, tag}; }
    if (tag <= 0x8F) { return {family::map, tag & 0xF}; }
    if (tag <= 0x9F) { return {family::array, tag & 0xF}; }
    if (tag <= 0xBF) { return {family::string, 0, take(tag & 0x1F)}; }
    if (tag <= 0xC3) { ok_ = ok_ && tag != 0xC1; return {}; }                              // nil and booleans
    if (tag <= 0xC6) { return {family::other, 0, take(big_endian(width(0xC4)))}; }         // binary
    if (tag <= 0xC9) { return {family::other, 0, take(big_endian(width(0xC7)) + 1)}; }     // extension
    if (tag <= 0xCB) { return {family::other, 0, take(4 * width(0xCA))}; }                 // floating
    if (tag <= 0xCF) { return {family::number, big_endian(width(0xCC))}; }
    if (tag <= 0xD3) { return signed_item(width(0xD0)); }
    if (tag <= 0xD8) { return {family::other, 0, take(width(0xD4) + 1)}; }                 // fixed extension
    if (tag <= 0xDB) { return {family::string, 0, take(big_endian(width(0xD9)))}; }
    if (tag <= 0xDD) { return {family::array, big_endian(2 * width(0xDC))}; }
    if (tag <= 0xDF) { return {family::map, big_endian(2 * width(0xDE))}; }
    // clang-format on
    return {};  // a small negative number
  }

  item signed_item(std::uint64_t length) {
    const std::uint64_t value = big_endian(length);
    return {(value >> (8 * length - 1)) == 0 ? family::number : family::other, value};
  }

  item expect(family kind) {
    const item next = read_item();
    ok_ = ok_ && next.kind == kind;
    return ok_ ? next : item{};
  }

  byte_view bytes_;
  std::uint64_t position_ = 0;
  bool ok_ = true;
};

}  // namespace tlaunch::inline v1::detail::hip

// ---- hip/segments.hpp ----

namespace tlaunch::inline v1::detail::hip {

/// Whether each section whose bytes are in `segment` has the address at which they will be loaded.
inline bool agrees_with_sections(const elf_part& segment, const elf_file& elf) {
  for (const elf_part& section : elf.sections) {
    if (section.address == 0 || section.bytes.size() == 0 || segment.bytes.size() == 0) {
      continue;
    }
    const auto offset = static_cast<std::uint64_t>(section.bytes.data() - segment.bytes.data());
    if (offset < segment.bytes.size() && section.address != segment.address + offset) {
      return false;
    }
  }
  return true;
}

/// AMD's loader allocates up to the end of the last segment, and copies each one to its address unchecked.
TLAUNCH_COLD inline status check_segments(const elf_file& elf) {
  constexpr std::uint32_t loadable = 1;
  constexpr std::size_t most_segments = 64;  // each is compared with every section
  std::size_t count = 0;
  std::uint64_t end = 0;
  for (const elf_part& segment : elf.segments) {
    if (segment.type != loadable) {
      continue;
    }
    if (++count > most_segments || segment.address < end || segment.size < segment.bytes.size() ||
        segment.size > uint64_max - segment.address || !agrees_with_sections(segment, elf)) {
      return fail(errc::bad_binary,
                  {"corrupt: expected at most ", most_segments, " segments, in order and at their sections' ",
                   "addresses, got one of ", segment.size, " bytes at ", hex(segment.address)});
    }
    end = segment.address + segment.size;
  }
  return {};
}

}  // namespace tlaunch::inline v1::detail::hip

// ---- hip/targets.hpp ----

// AMD target names, such as "gfx90a:sramecc+:xnack-", and which devices they run on.
namespace tlaunch::inline v1::detail::hip {

inline std::string_view processor_of(std::string_view target) { return target.substr(0, target.find(':')); }

/// Begins the name of a processor that is later than the table below.
inline constexpr std::string_view unknown_processor = "processor ";

/// The target as the ELF header gives it. Code object 3 has no other record, and assembly kernels often lack
/// one.
TLAUNCH_COLD inline std::string target_in_header(const elf_file& elf) {
  constexpr std::uint32_t first = 0x20;
  // LLVM's EF_AMDGPU_MACH numbers.
  // clang-format off
  constexpr std::array<std::string_view, 68> processors{
      "600", "601", "700", "701", "702", "703", "704", "",  // 0x20
      "801", "802", "803", "810", "900", "902", "904", "906",  // 0x28
      "908", "909", "90c", "1010", "1011", "1012", "1030", "1031",  // 0x30
      "1032", "1033", "602", "705", "805", "1035", "1034", "90a",  // 0x38
      "940", "1100", "1013", "1150", "1103", "1036", "1101", "1102",  // 0x40
      "1200", "1250", "1151", "941", "942", "", "1201", "950",  // 0x48
      "1310", "9-generic", "10-1-generic", "10-3-generic", "11-generic", "1152", "", "",  // 0x50
      "1153", "12-generic", "1251", "12-5-generic", "1172", "1170", "1171", "9-4-generic",  // 0x58
      "", "", "11-7-generic", "13-generic",  // 0x60
  };
  // clang-format on
  const std::uint32_t number = elf.flags & 0xFF;
  if (number - first >= processors.size() || processors[number - first].empty()) {
    return text({unknown_processor, hex(number)});
  }
  // From code object 4, two bits say: unsupported, either, off or on.
  const auto mode = [&](const char* feature, int shift) {
    const std::uint32_t bits = elf.abi_version >= 2 ? (elf.flags >> shift) & 3 : 0;
    return bits >= 2 ? text({":", feature, bits == 3 ? "+" : "-"}) : "";
  };
  return text({"gfx", processors[number - first], mode("sramecc", 10), mode("xnack", 8)});
}

/// "gfx10-3-generic" covers gfx103x, and "gfx12-generic" gfx120x. The runtime has the last word on the few
/// exceptions.
TLAUNCH_COLD inline bool generic_covers(std::string_view generic, std::string_view processor) {
  constexpr std::string_view suffix = "-generic";
  if (!generic.ends_with(suffix)) {
    return false;
  }
  generic.remove_suffix(suffix.size());
  const std::size_t dash = generic.find('-');
  const std::string_view major = generic.substr(0, dash);
  const std::string_view minors = generic == "gfx9-4"                   ? "45"
                                  : dash != std::string_view::npos      ? generic.substr(dash + 1)
                                  : major == "gfx9" || major == "gfx12" ? "0"
                                  : major == "gfx11"                    ? "05"
                                                                        : "0123456789";
  return processor.size() == major.size() + 2 && processor.starts_with(major) &&
         minors.find(processor[major.size()]) != std::string_view::npos;
}

/// Zero if code for `target` cannot run on the device; otherwise higher for a closer fit.
TLAUNCH_COLD inline int fit_of(std::string_view target, const device_properties& device) {
  for (const std::string_view feature : {"sramecc", "xnack"}) {
    for (const std::string_view wanted : {"+", "-"}) {
      const char* opposite = wanted == "+" ? "-" : "+";
      if (target.find(text({":", feature, wanted})) != std::string_view::npos &&
          device.arch_features.find(text({feature, opposite})) != std::string::npos) {
        return 0;
      }
    }
  }
  if (target.starts_with(unknown_processor)) {
    return 1;  // the runtime may know it
  }
  const int names_features = target.find(':') != std::string_view::npos ? 1 : 0;
  if (processor_of(target) == device.arch) {
    return 4 + names_features;
  }
  return generic_covers(processor_of(target), device.arch) ? 2 + names_features : 0;
}

}  // namespace tlaunch::inline v1::detail::hip

// ---- hip/code_object.hpp ----

// Reads an hsaco (code object 3 to 6) or an offload bundle of them.
namespace tlaunch::inline v1::detail::hip {

inline byte_view find_metadata_note(const elf_file& elf) {
  constexpr std::uint32_t note_segment = 4;
  constexpr std::uint32_t metadata_note = 32;
  std::size_t segments_left = 16;  // many segments over the same bytes would take quadratic time
  for (const elf_part& segment : elf.segments) {
    if (segment.type != note_segment || segments_left == 0) {
      continue;
    }
    --segments_left;
    for (std::uint64_t at = 0; segment.bytes.has(at, 12);) {
      const std::uint64_t name_size = segment.bytes.at<std::uint32_t>(at);
      const std::uint64_t body_size = segment.bytes.at<std::uint32_t>(at + 4);
      const std::uint64_t body = at + 12 + align_up<std::uint64_t>(name_size, 4);
      if (segment.bytes.at<std::uint32_t>(at + 8) == metadata_note &&
          segment.bytes.slice(at + 12, name_size).chars() == std::string_view("AMDGPU\0", 7)) {
        return segment.bytes.slice(body, body_size);
      }
      at = body + align_up<std::uint64_t>(body_size, 4);
    }
  }
  return {};
}

TLAUNCH_COLD inline void read_parameter(msgpack_reader& note, gpu::binary_kernel& kernel) {
  using passing = gpu::binary_parameter::passing;
  gpu::binary_parameter parameter;
  std::string_view kind;
  note.for_each_entry([&](std::string_view key) {
    if (key == ".offset") {
      parameter.offset = note.number();
    } else if (key == ".size") {
      parameter.size = note.number();
    } else if (key == ".value_kind") {
      kind = note.string();
    } else {
      note.skip();
    }
  });
  if (kind.empty() || kernel.parameters.size() == limits::parameters) {
    note.refuse();
  } else if (!kind.starts_with("hidden_")) {  // the runtime fills those
    parameter.kind = kind == "global_buffer" ? passing::pointer : passing::value;
    kernel.parameters.push_back(parameter);
  }
  kernel.is_told_shared_bytes = kernel.is_told_shared_bytes || kind == "hidden_dynamic_lds_size";
}

inline grid read_extents(msgpack_reader& note) {
  std::array<std::uint64_t, 3> extents{1, 1, 1};
  std::size_t axis = 0;
  note.for_each_element([&] { extents[axis++ % 3] = note.number(); });
  return {extents[0], extents[1], extents[2]};
}

TLAUNCH_COLD inline gpu::binary_kernel read_kernel(msgpack_reader& note) {
  gpu::binary_kernel kernel{.name = {}, .triton_fills_max_threads = true};
  std::uint64_t segment_bytes = int32_max;
  note.for_each_entry([&](std::string_view key) {
    if (key == ".name") {
      kernel.name = note.string();
    } else if (key == ".args") {
      note.for_each_element([&] { read_parameter(note, kernel); });
    } else if (key == ".kernarg_segment_size") {
      segment_bytes = note.number() & int32_max;
    } else if (key == ".max_flat_workgroup_size") {
      kernel.max_threads = note.number();
    } else if (key == ".reqd_workgroup_size") {
      kernel.required_block = read_extents(note);
    } else if (key == ".cluster_dims") {
      kernel.required_cluster = read_extents(note);
    } else if (key == ".wavefront_size") {
      kernel.warp_size = static_cast<int>(note.number() & int32_max);
    } else if (key == ".vgpr_count") {
      kernel.registers = static_cast<int>(note.number() & int32_max);
    } else if (key == ".group_segment_fixed_size") {
      kernel.static_shared_bytes = note.number();
    } else if (key == ".vgpr_spill_count") {
      kernel.spilled_registers = static_cast<int>(note.number() & int32_max);
    } else {
      note.skip();
    }
  });
  // The runtime would write past the memory that it sets aside for them.
  for (const gpu::binary_parameter& parameter : kernel.parameters) {
    if (parameter.offset > segment_bytes || parameter.size > segment_bytes - parameter.offset) {
      note.refuse();
    }
  }
  if (kernel.name.empty() || kernel.name.size() > limits::name_bytes ||
      (kernel.warp_size != 32 && kernel.warp_size != 64)) {
    note.refuse();
  }
  return kernel;
}

TLAUNCH_COLD inline result<gpu::binary_target> read_code_object(byte_view file) {
  const auto elf = read_elf(file, elf_machine_amdgpu);
  if (!elf) {
    return elf.error();
  }
  if (const status sound = check_segments(*elf); !sound) {
    return sound.error();
  }
  if (elf->abi_version < 1) {
    return fail(errc::bad_binary, {"expected code object version 3 or later, got version 2"});
  }
  gpu::binary_target target{target_in_header(*elf), file};
  msgpack_reader note(find_metadata_note(*elf));
  note.for_each_entry([&](std::string_view key) {
    if (key == "amdhsa.target") {
      const std::string_view triple = note.string().substr(0, limits::name_bytes);
      if (const std::size_t processor = triple.find("gfx"); processor != std::string_view::npos) {
        target.arch = triple.substr(processor);
      }
    } else if (key == "amdhsa.kernels") {
      note.for_each_element([&] {
        target.kernels.push_back(read_kernel(note));
        if (target.kernels.size() > limits::kernels) {
          note.refuse();
        }
      });
    } else {
      note.skip();
    }
  });
  if (!note.ok()) {
    return fail(errc::bad_binary, {"the code object's metadata note is missing or corrupt, or has over ",
                                   limits::kernels, " kernels, ", limits::parameters, " parameters or ",
                                   limits::name_bytes, " bytes in a name"});
  }
  return {std::move(target)};
}

inline constexpr std::string_view bundle_magic = "__CLANG_OFFLOAD_BUNDLE__";

/// LLVM is renaming the triple from "amdgcn-amd-amdhsa" to the like of "amdgpu9.42-amd-amdhsa".
inline bool names_machine_code(std::string_view bundle_id) {
  const std::size_t vendor = bundle_id.find("-amd-amdhsa");
  const std::string_view arch = bundle_id.substr(0, vendor);
  return vendor != std::string_view::npos &&
         (arch.ends_with("amdgcn") || arch.find("amdgpu") != std::string_view::npos);
}

TLAUNCH_COLD inline result<gpu::binary> read_bundle(byte_view file) {
  const auto count = file.at<std::uint64_t>(bundle_magic.size());
  if (count > limits::targets) {
    return gpu::too_many("bundle entries", limits::targets);
  }
  gpu::binary out;
  std::uint64_t at = bundle_magic.size() + 8;
  std::uint64_t bytes_read = 0;
  for (std::uint64_t index = 0; index < count; ++index) {
    const auto offset = file.at<std::uint64_t>(at);
    const auto size = file.at<std::uint64_t>(at + 8);
    const auto id_size = file.at<std::uint64_t>(at + 16);
    if (!file.has(at, 24) || !file.has(at + 24, id_size)) {
      return truncated("a bundle entry's header", at, 24, file);
    }
    if (!file.has(offset, size)) {
      return truncated("a bundle entry", offset, size, file);
    }
    const std::string_view id = file.slice(at + 24, id_size).chars();
    at += 24 + id_size;
    if (size == 0 || !names_machine_code(id)) {
      continue;
    }
    bytes_read += size;
    if (bytes_read > file.size()) {
      return fail(errc::bad_binary, {"truncated or corrupt: the bundle's entries overlap"});
    }
    auto target = read_code_object(file.slice(offset, size));
    if (!target) {
      return about("bundle entry", id.substr(0, 256), target.error());
    }
    out.targets.push_back(std::move(*target));
  }
  if (out.targets.empty()) {
    return fail(errc::bad_binary,
                {"expected a bundle with AMD GPU code, got one with none, or a truncated one"});
  }
  return {std::move(out)};
}

TLAUNCH_COLD inline result<gpu::binary> read_compressed_bundle(byte_view file) {
  const auto version = file.at<std::uint16_t>(4);
  if (version != 2 && version != 3) {
    return fail(
        errc::bad_binary,
        {"expected a compressed bundle of version 2 or 3, which state their length, got version ", version});
  }
  const std::uint64_t header_size = version == 2 ? 24 : 32;
  const std::uint64_t size = version == 2 ? file.at<std::uint32_t>(8) : file.at<std::uint64_t>(8);
  if (size < header_size || !file.has(0, size)) {
    return truncated("the compressed bundle", 0, size < header_size ? header_size : size, file);
  }
  return gpu::binary{.unreadable = "a compressed bundle"};
}

TLAUNCH_COLD inline result<gpu::binary> read_binary(byte_view file) {
  if (file.chars().starts_with(bundle_magic)) {
    return read_bundle(file);
  }
  if (file.chars().starts_with("CCOB")) {
    return read_compressed_bundle(file);
  }
  if (!is_elf(file)) {
    return gpu::unknown_format("an hsaco or an offload bundle", file);
  }
  auto target = read_code_object(file);
  if (!target) {
    return target.error();
  }
  gpu::binary out;
  out.targets.push_back(std::move(*target));
  return {std::move(out)};
}

}  // namespace tlaunch::inline v1::detail::hip

// ---- hip/search.hpp ----

namespace tlaunch::inline v1::detail::hip {

/// Finds libamdhip64 in the places that Triton looks, though with pip's last, and without running any
/// program.
class runtime_search {
 public:
  TLAUNCH_COLD result<platform::library> run() {
    const std::string chosen = platform::environment("TRITON_LIBHIP_PATH");
    if (!chosen.empty() && (!is_runtime(chosen) || platform::real_path(chosen).empty())) {
      return fail(errc::runtime_not_found,
                  {"TRITON_LIBHIP_PATH: expected an existing file named ", names[0], ", got '", chosen, "'"});
    }
    // The program's streams and memory belong to the runtime that it already has, so never load a second.
    if (const std::string loaded = loaded_copy(chosen); !loaded.empty()) {
      return opened_or_error(platform::reopen_loaded_library(loaded),
                             "the copy that this process has loaded");
    }
    if (!chosen.empty()) {
      return opened_or_error(platform::open_library(platform::real_path(chosen)), "TRITON_LIBHIP_PATH");
    }
    tried_ = "\n  TRITON_LIBHIP_PATH: not set\n  libraries already loaded: none is HIP";
    using self = runtime_search;
    if ((!on_windows && from("LD_LIBRARY_PATH", &self::on_library_path)) ||
        from("HIP_PATH", &self::under_variable) ||
        from("beside hipconfig on PATH", &self::beside_hipconfig) ||
        from("ROCM_PATH", &self::under_variable) || by_the_loader() ||
        (!on_windows && from("the default install", &self::in_default_install)) ||
        from("pip's ROCm SDK or PyTorch", &self::in_pip_folders)) {
      return found_;
    }
    return fail(errc::runtime_not_found,
                {"no HIP runtime (", names[0],
                 on_windows ? ", amdhip64_6.dll or amdhip64.dll" : ", .so.7, .so.6 or .so.5",
                 ") was found. Tried:", tried_});
  }

 private:
  static constexpr bool on_windows = platform::is_windows;
#ifdef _WIN32
  // The name without a number is ROCm 5's.
  static constexpr std::array<const char*, 3> names{"amdhip64_7.dll", "amdhip64_6.dll", "amdhip64.dll"};
#else
  static constexpr std::array<const char*, 4> names{"libamdhip64.so", "libamdhip64.so.7", "libamdhip64.so.6",
                                                    "libamdhip64.so.5"};
#endif
  static constexpr const char* library_folder = on_windows ? "/bin" : "/lib";

  static bool is_runtime(std::string_view path) {
    const std::string_view name = platform::file_name(path);
    if (on_windows) {
      return name.starts_with("amdhip64") && name.ends_with(".dll");
    }
    return name.ends_with(names[0]) || name.find("libamdhip64.so.") != std::string_view::npos;
  }

  /// Of several, the one that is `preferred`, else the first.
  TLAUNCH_COLD static std::string loaded_copy(const std::string& preferred) {
    std::string copy;
    for (const std::string& path : platform::loaded_libraries()) {
      if (is_runtime(path) && (copy.empty() || (!preferred.empty() && platform::real_path(path) ==
                                                                          platform::real_path(preferred)))) {
        copy = path;
      }
    }
    return copy;
  }

  TLAUNCH_COLD static result<platform::library> opened_or_error(const platform::library& library,
                                                                std::string_view source) {
    if (library.handle == nullptr) {
      return fail(errc::runtime_not_found,
                  {"cannot open ", library.path, " (", source, "): ", library.failure});
    }
    return library;
  }

  /// The first folder on PATH that has the program. Empty if none has.
  TLAUNCH_COLD static std::string folder_with(const char* program) {
    for (const std::string& folder : platform::environment_folders("PATH")) {
      if (!platform::real_path(text({folder, program})).empty()) {
        return folder;
      }
    }
    return {};
  }

  /// What `hipconfig --path` would print is the folder above its own.
  TLAUNCH_COLD bool beside_hipconfig() {
    const std::string folder = folder_with("/hipconfig");
    const std::string program = platform::real_path(text({folder, "/hipconfig"}));
    return !folder.empty() && in_folder({platform::folder_of(platform::folder_of(program)), library_folder});
  }

  TLAUNCH_COLD bool on_library_path() {
    for (const std::string& folder : platform::environment_folders("LD_LIBRARY_PATH")) {
      if (in_folder({folder})) {
        return true;
      }
    }
    return false;
  }

  TLAUNCH_COLD bool under_variable() {
    const std::string root = platform::environment(source_);
    return !root.empty() && in_folder({root, library_folder});
  }

  TLAUNCH_COLD bool in_default_install() { return in_folder({"/opt/rocm/lib"}); }

  /// Where `pip install` would put packages: the active environment, the user's own folder, and the prefix of
  /// the first Python on PATH. Debian's Python is in /usr, and its pip installs into /usr/local.
  TLAUNCH_COLD bool in_pip_folders() {
    const std::string python = folder_with(on_windows ? "/python.exe" : "/python3");
    return in_prefix(platform::environment("VIRTUAL_ENV"), "") ||
           in_prefix(platform::environment("CONDA_PREFIX"), "") ||
           in_prefix(platform::environment("HOME"), "/.local") || in_prefix(python, "/..") ||
           in_prefix(python, on_windows ? "" : "/../local");
  }

  TLAUNCH_COLD bool in_prefix(std::string_view root, const char* below) {
    bool is_found = !root.empty() && in_site({root, below, "/Lib/site-packages"});
    for (int minor = 20; minor >= 9 && !on_windows && !root.empty(); --minor) {
      for (const char* ending : {"/site-packages", "t/site-packages", "/dist-packages"}) {
        is_found = is_found || in_site({root, below, "/lib/python3.", minor, ending});
      }
    }
    return is_found;
  }

  TLAUNCH_COLD bool in_site(std::initializer_list<piece> site) {
    for (const char* package : {on_windows ? "/_rocm_sdk_core/bin" : "/_rocm_sdk_core/lib", "/torch/lib"}) {
      const std::string folder = platform::real_path(text({text(site), package}));
      if (!folder.empty() && in_folder({folder})) {
        return true;
      }
    }
    return false;
  }

  /// Notes it if `look` finds no folder to try.
  TLAUNCH_COLD bool from(const char* source, bool (runtime_search::*look)()) {
    const std::size_t before = tried_.size();
    source_ = source;
    const bool is_found = (this->*look)();
    if (tried_.size() == before) {
      tried_ += text({"\n  ", source, ": none"});
    }
    return is_found;
  }

  TLAUNCH_COLD bool in_folder(std::initializer_list<piece> pieces) {
    const std::string folder = text(pieces);
    tried_ += text({"\n  ", source_, ": ", folder});
    for (const char* name : names) {
      const std::string path = text({folder, "/", name});
      if (!platform::real_path(path).empty() && opens(path)) {
        return true;
      }
    }
    return false;
  }

  TLAUNCH_COLD bool by_the_loader() {
    tried_ += on_windows ? "\n  the loader's own search (the program's folder, System32):"
                         : "\n  the loader's own search (run paths, ldconfig's cache):";
    for (const char* name : names) {
      if (opens(name)) {
        return true;
      }
    }
    return false;
  }

  TLAUNCH_COLD bool opens(const std::string& path) {
    found_ = platform::open_library(path);
    if (found_.handle == nullptr) {
      tried_ += text({"\n    ", found_.failure});
    }
    return found_.handle != nullptr;
  }

  platform::library found_;
  const char* source_ = "";  ///< Of the folders that are being tried.
  std::string tried_;
};

}  // namespace tlaunch::inline v1::detail::hip

// ---- hip/driver.hpp ----

namespace tlaunch::inline v1::detail::hip {

/// What HIP does differently from CUDA, as the shared launch core asks for it.
struct driver : gpu::driver_base<driver, api> {
  using node_parameters = kernel_node_parameters;

  static constexpr bool can_read_tables = false;
  static constexpr bool free_waits_for_device = true;
  static constexpr gpu::device_attributes attributes = device_attributes;
  static constexpr int attribute_memory_pools = hip::attribute_memory_pools;
  static constexpr grid max_grid_anywhere{int32_max, int32_max, int32_max};

  int version = 0;

  TLAUNCH_COLD status open() {
    const auto library = runtime_search().run();
    if (!library) {
      return library.error();
    }
    symbol_binder symbols(*library);
    bind(symbols);
    if (status complete = symbols.finish("ROCm 5.2"); !complete) {
      return complete;
    }
    if (const int asked = runtime_get_version(&version)) {
      return failure(asked, "hipRuntimeGetVersion");
    }
    return check(device_get_count(&device_count), "looking for an AMD GPU");
  }

  [[nodiscard]] std::string spell_status(int status) const {
    return text({get_error_name(status), ": ", get_error_string(status)});
  }

  /// From ROCm 7 an error stays until it is read, and would surface in the user's next check.
  void clear_last_error() const { get_last_error(); }

  TLAUNCH_INLINE bool current_place_id(std::uint64_t& id) const {
    int device = 0;
    if (device_count != 1 && get_device(&device) != 0) [[unlikely]] {
      clear_last_error();
      return false;
    }
    id = static_cast<std::uint64_t>(device);
    return true;
  }

  status enter(const destination& wanted, place& where, int& way_back) const {
    int current = 0;
    if (const int asked = get_device(&current)) {
      return failure(asked, "hipGetDevice");
    }
    const auto device = static_cast<int>(wanted.device.value_or(current));
    where = {static_cast<std::uint64_t>(device), device};
    if (device != current) {
      if (const int set = set_device(device)) {
        return failure(set, "hipSetDevice");
      }
      way_back = current;
    }
    return {};
  }

  status reenter(place where, int& way_back) const { return enter({where.device}, where, way_back); }

  void leave(int way_back) const {
    if (set_device(way_back) != 0) {
      clear_last_error();
    }
  }

  TLAUNCH_COLD status describe(int device, device_properties& out) const {
    alignas(8) std::array<char, properties_size> raw{};
    const bool is_r0600 = get_properties_r0600 != nullptr;
    if (const int read = (is_r0600 ? get_properties_r0600 : get_properties_r0000)(raw.data(), device)) {
      return failure(read, "hipGetDeviceProperties");
    }
    const auto text_at = [&](std::size_t offset) {
      const std::string_view field(raw.data() + offset, properties_text_size);
      return field.substr(0, field.find('\0'));
    };
    const std::string_view target = text_at(is_r0600 ? arch_name_offset_r0600 : arch_name_offset_r0000);
    out.name = text_at(0);
    out.arch = processor_of(target);
    out.arch_features = target.substr(out.arch.size() < target.size() ? out.arch.size() + 1 : target.size());
    return read_common_properties(device, device_attributes, out);
  }

  static result<gpu::binary> read_binary(byte_view file) { return hip::read_binary(file); }

  TLAUNCH_COLD static status complete_plan(const gpu::plan& kernel, const std::vector<tensor_map>& maps) {
    if (kernel.options.pdl) {
      return bad_option("pdl", {"false, since only CUDA has programmatic dependent launch"}, {"true"});
    }
    if (!maps.empty()) {
      return bad_option("tensor_maps", {"none, since only CUDA has TMA"}, {maps.size()});
    }
    return {};
  }

  /// Loads the very code object whose table was checked, rather than leaving the choice to the runtime.
  TLAUNCH_COLD result<void*> load(const void* image, const gpu::binary& contents,
                                  const device_properties& device, const gpu::binary_target*& chosen) const {
    int best_fit = 0;
    for (const gpu::binary_target& target : contents.targets) {
      if (const int fit = fit_of(target.arch, device); fit > best_fit) {
        best_fit = fit;
        chosen = &target;
      }
    }
    if (chosen == nullptr && contents.unreadable.empty()) {
      return fail(errc::bad_binary,
                  {"expected code for the device's ", device.arch, device.arch_features.empty() ? "" : ":",
                   device.arch_features, ", got code for ", contents.spell_targets()});
    }
    if (chosen == nullptr && version < rocm_6_2) {  // it would crash
      return too_old("a compressed bundle", "6.2", "Build it with --no-offload-compress");
    }
    void* module = nullptr;
    if (const int loaded = module_load(&module, chosen != nullptr ? chosen->image.data() : image)) {
      return failure(loaded, text({"loading ", contents.spell_targets(), " on ", device.arch}),
                     gpu::kind_of_load_failure(loaded));
    }
    return module;
  }

  /// An older runtime takes that hidden parameter for one of ours, and reads past the end of our list.
  status check_release(const gpu::binary_kernel& kernel) const {
    if (kernel.is_told_shared_bytes && version < rocm_6_1) {
      return too_old("a kernel with the parameter hidden_dynamic_lds_size", "6.1",
                     "Code object version 4 has no such parameter");
    }
    return {};
  }

  TLAUNCH_COLD error too_old(std::string_view what, std::string_view release, std::string_view advice) const {
    return fail(errc::bad_binary, {"expected ROCm ", release, " or later for ", what, ", got ROCm ",
                                   version / 10'000'000, ".", version / 100'000 % 100, ". ", advice});
  }

  /// hipDeviceSynchronize invalidates every capture in the process, whatever the capture mode. hipFree is
  /// documented to wait for the device too, and a relaxed thread may call it.
  void wait_for_device() const {
    void* memory = nullptr;
    if (allocate(&memory, 1) != 0 || free(memory) != 0) {
      device_synchronize();
      clear_last_error();
    }
  }

  /// Not every release lets the work in flight outlive its module, or its graph.
  int wait_and_unload(void* module) const {
    wait_for_device();
    return module_unload(module);
  }
  int wait_and_destroy(void* executable) const {
    wait_for_device();
    return graph_destroy_executable(executable);
  }

  /// Reached only with `allow_unchecked`.
  static status check_loaded(const gpu::plan& /*kernel*/, const gpu::binary& /*contents*/,
                             void* /*function*/) {
    return {};
  }

  /// A dispatch counts threads, in 32 bits an axis, and some releases let that count wrap. Any tighter limit
  /// is left to the runtime: most releases launch far more than the 65,536 that a device advertises in y and
  /// z.
  static grid max_blocks(const device_properties& /*device*/, const grid& block) {
    const auto limit = [](std::int64_t threads) {
      return threads == 1 ? std::int64_t{int32_max} : std::int64_t{0xFFFF'FFFF} / threads;
    };
    return {limit(block.x), limit(block.y), limit(block.z)};
  }

  TLAUNCH_COLD status prepare(const gpu::settings& options, const device_properties& /*device*/,
                              gpu::binding<driver>& /*bound*/) const {
    if (options.has_clusters() && launch_with_config == nullptr) {
      return fail(errc::runtime_not_found,
                  {"clusters need hipDrvLaunchKernelEx (ROCm 7), which this runtime lacks"});
    }
    if (options.cooperative && launch_cooperative == nullptr) {
      return fail(errc::runtime_not_found, {"a cooperative launch needs hipModuleLaunchCooperativeKernel "
                                            "(ROCm 5.5), which this runtime lacks"});
    }
    return {};
  }

  static status limit_to_resident_clusters(const gpu::settings& /*options*/,
                                           const gpu::binding<driver>& /*bound*/, std::int64_t& /*blocks*/) {
    return {};
  }

  static status encode_tensor_maps(const gpu::plan& /*kernel*/, const frame_view& /*frame*/) { return {}; }

  status check_capturable(const gpu::settings& options) const {
    if (options.cooperative && version < rocm_7) {
      return fail(errc::bad_argument,
                  {".stream: expected one that is not being captured, since before ROCm 7 a cooperative "
                   "launch would run at once and be missing from the graph"});
    }
    return {};
  }

  /// On ROCm 6.0 and 6.1, a node can get the arguments of another thread's launch of the same kernel. 6.3 is
  /// the first release known not to do that. No release is known to keep a node's attributes.
  [[nodiscard]] bool fits_in_graph(const gpu::settings& options) const {
    return version >= rocm_6_3 && !options.has_attributes();
  }

  /// Each patch takes new memory for the node's arguments, which comes back only when the executable is
  /// destroyed. The runtime keeps a destroyed executable until its launches are done.
  static constexpr bool patches_use_up_memory() { return true; }

  int add_node(void*& node, void* graph, void* previous, bool /*follows_kernel*/,
               const node_parameters& parameters, const gpu::binding<driver>& /*bound*/) const {
    return graph_add_kernel_node(&node, graph, previous != nullptr ? &previous : nullptr,
                                 previous != nullptr ? 1 : 0, &parameters);
  }

  /// A fill is one dispatch if it lies on 16 bytes at both ends, and otherwise up to three. Some versions of
  /// ROCm 7 keep a node's number of dispatches when it is patched, and report no error.
  [[nodiscard]] bool can_patch(const gpu::transfer& old, const gpu::transfer& next) const {
    const auto misfit = [](const gpu::transfer& work) {
      return reinterpret_cast<std::uintptr_t>(work.target) % 16;
    };
    return version < rocm_7 || next.source != nullptr ||
           (misfit(old) == misfit(next) &&
            (old.bytes == next.bytes || (misfit(old) | old.bytes | next.bytes) % 16 == 0));
  }

  int add_transfer_node(void*& node, void* graph, void* previous, const gpu::transfer& work,
                        const place& /*where*/) const {
    const fill_node_parameters fill = fill_for(work);
    void* const* const after = previous != nullptr ? &previous : nullptr;
    const std::size_t count = previous != nullptr ? 1 : 0;
    return work.source == nullptr ? graph_add_fill_node(&node, graph, after, count, &fill)
                                  : graph_add_copy_node(&node, graph, after, count, work.target, work.source,
                                                        work.bytes, copy_device_to_device);
  }

  int set_transfer_node(void* executable, void* node, const gpu::transfer& work,
                        const place& /*where*/) const {
    const fill_node_parameters fill = fill_for(work);
    return work.source == nullptr ? graph_set_fill_node(executable, node, &fill)
                                  : graph_set_copy_node(executable, node, work.target, work.source,
                                                        work.bytes, copy_device_to_device);
  }

  static fill_node_parameters fill_for(const gpu::transfer& work) {
    return {work.target, work.element_bytes, 1, 0, work.value, work.bytes / work.element_bytes};
  }

  TLAUNCH_INLINE int launch_without_attributes(const gpu::launch_config& call, void* function,
                                               void** parameters) const {
    return launch(function, call.grid[0], call.grid[1], call.grid[2], call.block[0], call.block[1],
                  call.block[2], call.shared_bytes, call.stream, parameters, nullptr);
  }

  int launch_with_attributes(const gpu::launch_config& call, void* function, void** parameters) const {
    if (call.attributes[0].id == gpu::launch_attribute::cluster) {
      return launch_with_config(&call, function, parameters, nullptr);
    }
    return launch_cooperative(function, call.grid[0], call.grid[1], call.grid[2], call.block[0],
                              call.block[1], call.block[2], call.shared_bytes, call.stream, parameters);
  }

  int zero(void* address, std::size_t bytes, void* stream) const {
    return memset_async(address, 0, bytes, stream);
  }
  int set_bytes(void* address, unsigned char value, std::size_t bytes, void* stream) const {
    return memset_async(address, value, bytes, stream);
  }
  int copy_on_device(void* to, const void* from, std::size_t bytes, void* stream) const {
    return copy_async(to, from, bytes, copy_device_to_device, stream);
  }
  int copy_to_device(void* to, const void* from, std::size_t bytes, void* stream) const {
    return copy_async(to, from, bytes, copy_host_to_device, stream);
  }
  int copy_to_host(void* to, const void* from, std::size_t bytes, void* stream) const {
    return copy_async(to, from, bytes, copy_device_to_host, stream);
  }
};

}  // namespace tlaunch::inline v1::detail::hip

// ---- hip.hpp ----

// What hipStream_t and hipFunction_t point to.
struct ihipStream_t;
struct ihipModuleSymbol_t;

namespace tlaunch::inline v1::hip {

struct backend {
  static constexpr device_type device = device_type::hip;

  using abi = hip::abi;
  using options = gpu_options<abi>;
  using module = gpu_module<backend>;
  using stream_handle = ihipStream_t*;
  using function_handle = ihipModuleSymbol_t*;

  // Not public.
  using entry_ = detail::gpu::entry<backend>;
  using runner_ = detail::gpu::graph_runner<backend>;
  using driver_ = detail::hip::driver;
};

using module = backend::module;
using options = backend::options;
using config = tlaunch::config<backend>;
using stream = gpu_stream<backend>;
using sequence = tlaunch::sequence<backend>;

template <class... P>
using kernel = tlaunch::kernel<backend, P...>;

template <class T>
using buffer = gpu_buffer<backend, T>;

template <class T>
using slice = gpu_slice<backend, T>;

}  // namespace tlaunch::inline v1::hip

// ---- npu/abi.hpp ----

namespace tlaunch::inline v1 {

namespace detail {

/// msprof takes eight dimensions of each tensor.
template <>
inline constexpr std::uint32_t recorded_rank<device_type::npu> = 8;

}  // namespace detail

namespace npu {

/// How triton-ascend lays out a kernel's argument block. In order: the FFTS address, the lock and workspace
/// pointers, the arguments, the grid, the two SIMT scratch pointers, and the print pointer.
struct abi {
  bool ffts = false;          ///< The block begins with the FFTS address.
  bool simt_only = false;     ///< There are no lock and workspace pointers.
  bool device_print = false;  ///< The kernel prints, through a pointer at the end.

  // Releases from August 2026 have both of these.
  bool print_slot = false;    ///< The print pointer is there even if the kernel does not print.
  bool simt_scratch = false;  ///< With `simt_only`, two null pointers follow the grid.

  friend constexpr bool operator==(const abi&, const abi&) = default;
  friend constexpr detail::convention convention_of(const abi& self) {
    return {.device = device_type::npu,
            .hidden_pointers = (self.simt_only && self.simt_scratch ? 2U : 0U) +
                               (self.device_print || self.print_slot ? 1U : 0U),
            .leading_pointers = (self.ffts ? 1U : 0U) + (self.simt_only ? 0U : 2U),
            .hidden_integers = 3,
            .least_alignment = 4,
            .bool_size = 4,
            .pads_tail = true,
            .takes_descriptors = false};
  }
};

}  // namespace npu
}  // namespace tlaunch::inline v1

#include <deque>
#include <optional>
#include <functional>
// ---- npu/block.hpp ----

namespace tlaunch::inline v1::detail::npu {

inline constexpr std::uint32_t max_block_bytes = 4096;

/// From a frame's word to a parameter, and the padding after it.
struct word_move {
  word mask;
  std::uint32_t source;
  std::uint32_t offset;
};

/// Every mode puts whole words before the arguments, so the arguments and the grid have one layout in all of
/// them. Calls `emit` for each argument, and returns the grid's offset. Offsets count from the first
/// argument.
template <class Emit>
constexpr std::uint32_t lay_out_arguments(const signature& declared, Emit emit) {
  std::uint32_t grid_offset = 0;
  lay_out(convention_of(tlaunch::npu::abi{.simt_only = true}), declared, [&](const placed_parameter& placed) {
    if (placed.role != parameter_role::hidden) {
      emit(word_move{~word{0} >> (64 - 8 * (placed.size < 8 ? placed.size : 8)), placed.source,
                     placed.offset});
    } else if (placed.source == declared.word_count) {
      grid_offset = placed.offset;
    }
  });
  return grid_offset;
}

/// What the runtime copies to the device, with room for the hidden pointers of any mode on either side.
template <std::size_t GridOffsetAtMost = max_block_bytes>
class argument_block {
 public:
  /// Arguments go in order, since each store reaches up to the next one.
  TLAUNCH_INLINE void put_argument(const word_move& move, const word* frame) {
    put(hidden_bytes + move.offset, frame[move.source] & move.mask);
  }

  /// Comes last, and makes every hidden pointer null.
  TLAUNCH_INLINE void put_grid(std::size_t offset, const grid& programs) {
    std::memset(words_.data(), 0, hidden_bytes);
    const std::size_t at = hidden_bytes + offset;
    put(at, static_cast<std::uint32_t>(programs.x));
    put(at + 4, static_cast<std::uint32_t>(programs.y));
    put(at + 8, programs.z);
    std::memset(reinterpret_cast<std::byte*>(words_.data()) + at + 16, 0, hidden_bytes);
  }

  TLAUNCH_INLINE word* start(std::size_t leading_pointers) { return words_.data() + (3 - leading_pointers); }

 private:
  static constexpr std::size_t hidden_bytes = 3 * sizeof(word);

  template <class T>
  TLAUNCH_INLINE void put(std::size_t offset, T value) {
    std::memcpy(reinterpret_cast<std::byte*>(words_.data()) + offset, &value, sizeof value);
  }

  std::array<word, (2 * hidden_bytes + GridOffsetAtMost + 16) / sizeof(word) + 1> words_;
};

/// Fills a block by offsets that are known at compile time.
template <class Signature>
class block_filler {
  struct table {
    std::array<word_move, Signature::counts.most_parameters + 1> moves{};
    std::size_t count = 0;
    std::uint32_t grid_offset = 0;
  };

  static constexpr table laid_out = [] {
    table out;
    out.grid_offset =
        lay_out_arguments(Signature::value, [&](const word_move& move) { out.moves[out.count++] = move; });
    return out;
  }();

  template <std::size_t Index>
  TLAUNCH_INLINE static void put_one(auto& out, const word* frame) {
    constexpr word_move move = laid_out.moves[Index];
    out.put_argument(move, frame);
  }

  template <std::size_t... Index>
  TLAUNCH_INLINE static void put_all([[maybe_unused]] auto& out, [[maybe_unused]] const word* frame,
                                     std::index_sequence<Index...> /*arguments*/) {
    (put_one<Index>(out, frame), ...);
  }

 public:
  using block = argument_block<laid_out.grid_offset>;

  TLAUNCH_INLINE static void fill(block& out, const grid& programs, const word* frame) {
    put_all(out, frame, std::make_index_sequence<laid_out.count>());
    out.put_grid(laid_out.grid_offset, programs);
  }
};

}  // namespace tlaunch::inline v1::detail::npu

// ---- npu/environment.hpp ----

namespace tlaunch::inline v1::detail::npu {

/// These chips' runtimes hand out an FFTS address, although their kernels take none.
inline bool predates_ffts(std::string_view arch) { return arch == "Ascend910A" || arch == "Ascend310B4"; }

inline bool takes_ffts(std::string_view arch) {
  return !predates_ffts(arch) && !arch.starts_with("Ascend910_95") && !arch.starts_with("Ascend950");
}

/// triton-ascend's variables.
struct environment {
  bool task_queue = flag("TRITON_ENABLE_TASKQUEUE", true);
  bool compile_only = flag("TRITON_COMPILE_ONLY");
  bool register_only = flag("TRITON_REGISTER_TENSOR_MSPROF");
  bool device_print = flag("TRITON_DEVICE_PRINT");
  bool grid_warning = flag("TRITON_GRID_WARN_PRINT");
  std::optional<bool> auto_map = given_flag("TRITON_ALL_BLOCKS_PARALLEL");
  bool sanitizer = flag("TRITON_ENABLE_SANITIZER");
  bool disable_ffts = flag("TRITON_DISABLE_FFTS");
  std::string arch = platform::environment("TRITON_ASCEND_ARCH");

  /// Read on first use, and never destroyed: static destructors may launch.
  static const environment& get() {
    static const auto* const variables = new environment;
    return *variables;
  }

  [[nodiscard]] bool ffts_for(std::string_view target) const {
    return !disable_ffts && takes_ffts(target.empty() ? arch : target);
  }

  status check_arch() const {
    constexpr std::array<std::string_view, 18> chips{
        "910B1",    "910B2",    "910B3",    "910B4",    "310B1",    "310B2",
        "310B3",    "310B4",    "910_9362", "910_9372", "910_9381", "910_9382",
        "910_9391", "910_9392", "910_9579", "910_9581", "910_9589", "910_9599"};
    if (arch.empty()) {
      return {};
    }
    std::string known;
    for (const std::string_view chip : chips) {
      const std::string name = text({"Ascend", chip});
      if (arch == name) {
        return {};
      }
      append_item(known, name);
    }
    return fail(errc::bad_argument, {"TRITON_ASCEND_ARCH: expected one of ", known, ", got '", arch, "'"});
  }

 private:
  static bool flag(const char* name, bool fallback = false) { return given_flag(name).value_or(fallback); }

  static std::optional<bool> given_flag(const char* name) {
    std::string value = platform::environment(name);
    for (char& letter : value) {
      letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return value.empty() ? std::nullopt : std::optional(value == "true" || value == "1");
  }
};

}  // namespace tlaunch::inline v1::detail::npu

// ---- npu/options.hpp ----

namespace tlaunch::inline v1::npu {

/// An `rtStream_t` or `aclrtStream`. Both are `void*`; this keeps every other pointer from converting.
class stream_handle {
 public:
  constexpr stream_handle() = default;
  constexpr stream_handle(std::nullptr_t) {}

  template <class Handle>
    requires requires(const Handle& handle) {
      { +handle } -> std::same_as<void*>;
    }
  constexpr stream_handle(const Handle& handle) : handle_(+handle) {}

  constexpr operator void*() const { return handle_; }

 private:
  void* handle_ = nullptr;
};

/// The cores that a kernel was compiled for: vector, cube, or both.
enum class mix_mode : std::uint8_t { aiv, aic, mix };

enum class tensor_kind : std::uint8_t { input, output, input_output };

/// One launch, with its own copy of the arguments. Call it once, on any thread.
using task = std::function<status()>;

struct message {
  std::string_view kernel;
  int block = -1;  ///< The block that printed it, or -1 for a notice from tlaunch.
  std::string_view text;
};

/// What a kernel's binary does not say about itself, and how to launch it. `triton.hpp` fills the first part
/// from triton-ascend's metadata. Where a variable is named, it gives the default.
struct options {
  npu::mix_mode mix_mode = npu::mix_mode::aiv;

  /// Left out: what triton-ascend compiles in this environment, which is FFTS unless a variable says
  /// otherwise.
  npu::abi abi{.ffts = detail::npu::environment::get().ffts_for(""),
               .device_print = detail::npu::environment::get().device_print};

  integer workspace_bytes = 0;  ///< For each program of the grid.
  integer lock_count = 0;
  std::int64_t lock_value = 0;  ///< What each lock holds when the kernel starts.

  bool simt = false;             ///< The kernel has SIMT code for an Ascend 950, and needs the V2 launch.
  integer local_memory_bytes{};  ///< With `simt`. Unset: triton-ascend's default.

  /// The kernel was compiled to loop over programs, so it gets at most one block a core.
  /// TRITON_ALL_BLOCKS_PARALLEL.
  std::optional<bool> auto_map{};

  std::vector<tensor_kind> tensor_kinds{};  ///< For msprof, one for each pointer. The rest are inputs.
  integer task_type = 0;                    ///< For msprof: the metadata's `bs_task_type`.

  /// Wait for the stream after each launch. Without a `queue`, the opposite of TRITON_ENABLE_TASKQUEUE.
  std::optional<bool> synchronous{};
  std::function<void(task)> queue{};  ///< Takes each launch, in place of the runtime.

  std::optional<bool> compile_only{};  ///< A call only checks its arguments. TRITON_COMPILE_ONLY.
  std::optional<bool>
      register_only{};  ///< A call only loads, and keeps shapes. TRITON_REGISTER_TENSOR_MSPROF.
  std::optional<bool> grid_warning{};  ///< Say once that a grid outnumbers the cores. TRITON_GRID_WARN_PRINT.
  std::function<void(const message&)> sink{};  ///< For device print and notices. Unset: standard output.

  /// The metadata could not tell `auto_map`. While that is unset, a grid that outnumbers the cores is
  /// refused.
  bool needs_auto_map = false;
  bool allow_unchecked = false;  ///< Pass over the size that the binary records for the arguments.
};

struct kernel_resources {
  int physical_blocks = 0;  ///< The device's cores of the kind that this kernel runs on.
  int argument_bytes = 0;
};

enum class device_limit : std::uint8_t {
  low_power_timeout,
  warp_stack_size,
  dvg_warp_stack_size,
  stack_size
};

}  // namespace tlaunch::inline v1::npu

// ---- npu/plan.hpp ----

namespace tlaunch::inline v1::detail::npu {

using tlaunch::npu::message;
using tlaunch::npu::options;
using tlaunch::npu::tensor_kind;

inline constexpr std::uint32_t max_blocks = 65535;
inline constexpr std::int64_t max_locks = 1 << 20;

/// How one kernel takes one signature. Computed when the kernel is constructed, and the same on every device.
struct plan {
  struct pointer {
    slot leaf;
    tensor_kind kind;
  };

  static result<plan> create(std::string_view name, const options& given, const signature& declared) {
    if (const status valid = check_options(given); !valid) {
      return valid.error();
    }
    if (name.empty() || name.find('\0') != std::string_view::npos) {
      return fail(errc::kernel_not_found, {"expected a symbol's name, got one that is empty or holds a NUL"});
    }
    for (std::size_t index = 0; index < declared.slots.size(); ++index) {
      if (const argument_kind kind = declared.slots[index].kind;
          kind == argument_kind::descriptor || kind == argument_kind::blob) {
        return fail(errc::signature_mismatch,
                    {name_argument(declared, index), ": an Ascend kernel takes only numbers and pointers"});
      }
    }
    plan out(name, given, declared);
    if (out.block_bytes > max_block_bytes) {
      return fail(errc::out_of_resources,
                  {"expected at most ", max_block_bytes, " bytes of arguments, got ", out.block_bytes});
    }
    return out;
  }

  /// Whether a launch is no more than filling the block and one call.
  [[nodiscard]] bool is_simple() const {
    return !has_scratch() && !abi.device_print && !synchronous && !queue && !compile_only && !register_only;
  }

  /// Returns where this kernel's block starts. Its hidden pointers are null.
  TLAUNCH_INLINE word* fill(argument_block<>& block, const grid& programs, const word* frame) const {
    for (const word_move& move : moves) {
      block.put_argument(move, frame);
    }
    block.put_grid(grid_offset, programs);
    return block.start(leading_pointers);
  }

  [[nodiscard]] bool has_scratch() const { return workspace_bytes != 0 || lock_bytes != 0; }

  /// One buffer holds the workspace and then the locks, on a cache line of their own. Saturates.
  [[nodiscard]] std::uint64_t scratch_bytes(const grid& programs) const {
    constexpr std::uint64_t cache_line = 512;
    const std::uint64_t workspace = saturating_product(volume(programs), workspace_bytes);
    if (workspace > uint64_max / 2) {
      return uint64_max;
    }
    return lock_bytes == 0 ? workspace : align_up(workspace, cache_line) + lock_bytes;
  }

  // Which word of the block each hidden pointer is.
  [[nodiscard]] std::size_t lock_word() const { return leading_pointers - 2; }
  [[nodiscard]] std::size_t workspace_word() const { return leading_pointers - 1; }
  [[nodiscard]] std::size_t print_word() const { return block_bytes / sizeof(word) - 1; }

  TLAUNCH_THROWS void say(int block, std::string_view words) const {
    if (sink) {
      sink({name, block, words});
      return;
    }
    const std::string heading =
        block < 0 ? text({"tlaunch: kernel '", name, "': "}) : text({name, ", block ", block, ":\n"});
    const std::string whole = text({heading, words, words.ends_with('\n') ? "" : "\n"});
    static_cast<void>(std::fwrite(whole.data(), 1, whole.size(), stdout));
    static_cast<void>(std::fflush(stdout));
  }

  std::vector<word_move> moves;
  std::size_t leading_pointers = 0;
  std::uint32_t grid_offset = 0;
  std::uint32_t block_bytes = 0;
  tlaunch::npu::abi abi;
  bool simt;
  bool on_vector_cores;
  bool auto_map;
  bool is_mapping_unknown;
  bool synchronous;
  bool compile_only;
  bool register_only;
  bool grid_warning;
  std::uint32_t local_memory_bytes;
  std::uint32_t task_type;
  std::uint64_t workspace_bytes;
  std::uint64_t lock_bytes;
  std::int64_t lock_value;
  std::string name;
  signature declared;  ///< Its tables outlive every call, but perhaps not a queued task.
  std::vector<pointer> pointers;
  std::function<void(tlaunch::npu::task)> queue;
  std::function<void(const message&)> sink;

 private:
  plan(std::string_view kernel_name, const options& given, const signature& declared_as,
       const environment& defaults = environment::get())
      : abi(given.abi),
        simt(given.simt),
        on_vector_cores(given.mix_mode == tlaunch::npu::mix_mode::aiv),
        auto_map(given.auto_map.value_or(!given.needs_auto_map && defaults.auto_map.value_or(false))),
        is_mapping_unknown(given.needs_auto_map && !given.auto_map.has_value()),
        synchronous(given.synchronous.value_or(!given.queue && !defaults.task_queue)),
        compile_only(given.compile_only.value_or(defaults.compile_only)),
        register_only(given.register_only.value_or(defaults.register_only)),
        grid_warning(given.grid_warning.value_or(defaults.grid_warning)),
        local_memory_bytes(static_cast<std::uint32_t>(
            given.local_memory_bytes.value_or(abi.simt_only && abi.simt_scratch ? 122880 : 221184))),
        task_type(static_cast<std::uint32_t>(given.task_type.value_or(0))),
        workspace_bytes(static_cast<std::uint64_t>(given.workspace_bytes.value_or(0))),
        lock_bytes(static_cast<std::uint64_t>(given.lock_count.value_or(0)) * sizeof(std::int64_t)),
        lock_value(given.lock_value),
        name(kernel_name),
        declared(declared_as),
        queue(given.queue),
        sink(given.sink) {
    const convention rules = convention_of(abi);
    leading_pointers = rules.leading_pointers;
    block_bytes = lay_out(rules, declared, [](const placed_parameter&) {});
    grid_offset = lay_out_arguments(declared, [&](const word_move& move) { moves.push_back(move); });
    for (const slot& leaf : declared.slots) {
      if (const std::size_t index = pointers.size(); leaf.kind == argument_kind::pointer) {
        pointers.push_back(
            {leaf, index < given.tensor_kinds.size() ? given.tensor_kinds[index] : tensor_kind::input});
      }
    }
  }

  static status check_options(const options& given) {
    struct bounded {
      std::string_view name;
      integer value;
      std::int64_t most;
    };
    for (const bounded& option : {bounded{"workspace_bytes", given.workspace_bytes, INT64_MAX},
                                  {"lock_count", given.lock_count, max_locks},
                                  {"local_memory_bytes", given.local_memory_bytes, UINT32_MAX},
                                  {"task_type", given.task_type, int32_max}}) {
      if (status fits = check_option(option.name, option.value.value_or(0), 0, option.most); !fits) {
        return fits;
      }
    }
    if (given.abi.simt_only &&
        (given.workspace_bytes.value_or(0) != 0 || given.lock_count.value_or(0) != 0)) {
      return bad_option("abi", {"pointers for the workspace and locks"}, {"simt_only, which has none"});
    }
    if (given.local_memory_bytes.has_value() && !given.simt) {
      return bad_option("local_memory_bytes", {"nothing, since .simt is off"},
                        {given.local_memory_bytes.value_or(0)});
    }
    if (given.queue && given.synchronous.value_or(false)) {
      return fail(errc::bad_argument, {"expected either .synchronous or .queue, got both"});
    }
    return given.abi.print_slot ? status()
                                : environment::get().check_arch();  // later releases ignore the variable
  }
};

}  // namespace tlaunch::inline v1::detail::npu

// ---- npu/argument_size.hpp ----

// All that an Ascend binary says about a kernel's parameters: their size together.
namespace tlaunch::inline v1::detail::npu {

/// A linked binary has 32 bits for each kernel in the section __CCE_KernelArgSize, at a symbol that is the
/// kernel's name and two underscores. Any other file records nothing, and is left to the runtime.
class recorded_sizes {
 public:
  explicit recorded_sizes(byte_view file) {
    constexpr std::uint16_t elf_machine_ascend = 0x1029;
    const auto elf = read_elf(file, elf_machine_ascend);
    for (std::size_t index = 0; elf && index < elf->sections.size(); ++index) {
      const elf_part& section = elf->sections[index];
      if (section.name == "__CCE_KernelArgSize") {
        sizes_ = section.bytes;
        sizes_index_ = index;
      } else if (section.name == ".symtab") {
        symbols_ = section.bytes;
      } else if (section.name == ".strtab") {
        names_ = section.bytes;
      }
    }
  }

  /// A kernel for both kinds of core has an entry point for each.
  [[nodiscard]] std::optional<std::uint32_t> of(std::string_view kernel) const {
    for (const char* ending : {"__", "_mix_aic__", "_mix_aiv__"}) {
      if (const auto size = at_symbol(text({kernel, ending}) + '\0')) {
        return size;
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<std::uint32_t> at_symbol(const std::string& terminated_name) const {
    constexpr std::uint64_t symbol_bytes = 24;
    for (std::uint64_t at = 0; symbols_.has(at, symbol_bytes); at += symbol_bytes) {
      const auto offset = symbols_.at<std::uint64_t>(at + 8);
      if (symbols_.at<std::uint16_t>(at + 6) == sizes_index_ && sizes_.has(offset, sizeof(std::uint32_t)) &&
          names_.slice(symbols_.at<std::uint32_t>(at), terminated_name.size()).chars() == terminated_name) {
        return sizes_.at<std::uint32_t>(offset);
      }
    }
    return std::nullopt;
  }

  byte_view sizes_;
  byte_view symbols_;
  byte_view names_;
  std::size_t sizes_index_ = 0;
};

/// In whole words, since the recorded size counts the padding at the end. A kernel need not declare the
/// hidden pointers that follow the grid, and one built for the sanitizer declares one more, which that tool
/// supplies.
inline status check_argument_size(const plan& kernel, const recorded_sizes& binary) {
  const std::optional<std::uint32_t> recorded = binary.of(kernel.name);
  if (!recorded) {
    return {};
  }
  const auto in_words = [](std::uint64_t bytes) { return align_up<std::uint64_t>(bytes, sizeof(word)); };
  const std::uint64_t sent = in_words(kernel.block_bytes);
  const std::uint64_t least = sent - convention_of(kernel.abi).hidden_pointers * sizeof(word);
  const std::uint64_t most = sent + (environment::get().sanitizer ? sizeof(word) : 0);
  if (in_words(*recorded) >= least && in_words(*recorded) <= most) {
    return {};
  }
  return fail(errc::signature_mismatch,
              {"the binary takes ", *recorded, " bytes of arguments, but the signature ",
               spell(kernel.declared), " with the hidden parameters of .abi (", kernel.leading_pointers,
               " pointers before, the grid after) makes ", kernel.block_bytes,
               ". If both are right, set .allow_unchecked = true"});
}

}  // namespace tlaunch::inline v1::detail::npu

// ---- npu/api.hpp ----

// All that tlaunch calls in CANN. Handles and device addresses are `void*`; statuses and enums are `int`.
namespace tlaunch::inline v1::detail::npu {

struct device_binary {
  static constexpr std::uint32_t vector_magic = 0x4141'5246;
  static constexpr std::uint32_t cube_magic = 0x4355'4245;

  std::uint32_t magic;
  std::uint32_t version;
  const void* data;
  std::uint64_t length;
};

struct extended_arguments {
  void* block;
  void* host_inputs;
  std::uint32_t size;
  std::array<std::uint32_t, 5> reserved;
};

struct task_config {
  std::array<std::uint32_t, 3> reserved;
  std::uint32_t local_memory_bytes;
};

static_assert(sizeof(device_binary) == 24 && sizeof(extended_arguments) == 40 && sizeof(task_config) == 16);

namespace code {
inline constexpr int no_context = 107002;
inline constexpr int out_of_memory = 207001;
inline constexpr int internal = 507000;
inline constexpr int ai_core_fault = 507015;
inline constexpr int duplicate_kernel = 507028;
inline constexpr int vector_core_fault = 507035;
}  // namespace code

constexpr std::string_view spell_status(int status) {
  switch (status) {
    case 107000:
      return "invalid parameter";
    case 107001:
      return "invalid device";
    case code::no_context:
      return "the thread has no device";
    case 107003:
      return "the stream belongs to another device";
    case 207000:
      return "not supported on this chip";
    case code::out_of_memory:
      return "out of memory";
    case code::internal:
      return "internal error";
    case code::ai_core_fault:
      return "AI core fault";
    case code::vector_core_fault:
      return "vector core fault";
    case code::duplicate_kernel:
      return "the kernel is already registered";
    default:
      return "runtime error";
  }
}

inline constexpr std::uint32_t memory_hbm = 2;
inline constexpr int host_to_device = 1;
inline constexpr int device_to_host = 2;
inline constexpr int device_to_device = 3;
inline constexpr int module_vector_core = 7;
inline constexpr int info_core_count = 3;

/// libruntime.so. CANN deprecates most of these, so nothing outside this table knows their names.
struct runtime_api {
  int (*get_device)(int* device) = nullptr;
  int (*get_ffts_address)(std::uint64_t* address, std::uint32_t* length) = nullptr;
  int (*launch)(const void* stub, std::uint32_t blocks, void* block, std::uint32_t size, void* unused,
                void* stream) = nullptr;
  int (*launch_v2)(const void* stub, std::uint32_t blocks, extended_arguments* arguments, void* unused,
                   void* stream, std::uint32_t flags, const task_config* config) = nullptr;
  int (*set_device)(int device) = nullptr;
  int (*get_device_count)(int* count) = nullptr;
  int (*device_synchronize)() = nullptr;
  int (*get_soc_version)(char* name, std::uint32_t capacity) = nullptr;
  int (*get_ai_core_count)(std::uint32_t* count) = nullptr;
  int (*get_device_info)(std::uint32_t device, int module, int info, std::int64_t* value) = nullptr;
  int (*set_limit)(int device, int limit, std::uint32_t value) = nullptr;
  int (*register_binary)(const device_binary* binary, void** handle) = nullptr;
  int (*unregister_binary)(void* handle) = nullptr;
  int (*register_function)(void* binary, const void* stub, const char* stub_name, const void* symbol,
                           std::uint32_t mode) = nullptr;
  int (*malloc_device)(void** address, std::uint64_t bytes, std::uint32_t type,
                       std::uint16_t module) = nullptr;
  int (*malloc_host)(void** address, std::uint64_t bytes, std::uint16_t module) = nullptr;
  int (*free_device)(void* address) = nullptr;
  int (*free_host)(void* address) = nullptr;
  int (*copy)(void* to, std::uint64_t capacity, const void* from, std::uint64_t bytes, int kind) = nullptr;
  int (*copy_async)(void* to, std::uint64_t capacity, const void* from, std::uint64_t bytes, int kind,
                    void* stream) = nullptr;
  int (*fill)(void* to, std::uint64_t capacity, std::uint32_t value, std::uint64_t bytes) = nullptr;
  int (*fill_async)(void* to, std::uint64_t capacity, std::uint32_t value, std::uint64_t bytes,
                    void* stream) = nullptr;
  int (*stream_create)(void** stream, int priority) = nullptr;
  int (*stream_delete)(void* stream) = nullptr;
  int (*stream_synchronize)(void* stream) = nullptr;
  int (*stream_query)(void* stream) = nullptr;

  template <class Binder>
  void bind(Binder& symbols) {
    symbols.required(get_device, "rtGetDevice");
    symbols.optional(get_ffts_address, "rtGetC2cCtrlAddr");
    symbols.required(launch, "rtKernelLaunch");
    symbols.optional(launch_v2, "rtKernelLaunchWithFlagV2");
    symbols.required(set_device, "rtSetDevice");
    symbols.required(get_device_count, "rtGetDeviceCount");
    symbols.required(device_synchronize, "rtDeviceSynchronize");
    symbols.required(get_soc_version, "rtGetSocVersion");
    symbols.required(get_ai_core_count, "rtGetAiCoreCount");
    symbols.optional(get_device_info, "rtGetDeviceInfo");
    symbols.optional(set_limit, "rtDeviceSetLimit");
    symbols.required(register_binary, "rtDevBinaryRegister");
    symbols.required(unregister_binary, "rtDevBinaryUnRegister");
    symbols.required(register_function, "rtFunctionRegister");
    symbols.required(malloc_device, "rtMalloc");
    symbols.required(malloc_host, "rtMallocHost");
    symbols.required(free_device, "rtFree");
    symbols.required(free_host, "rtFreeHost");
    symbols.required(copy, "rtMemcpy");
    symbols.required(copy_async, "rtMemcpyAsync");
    symbols.required(fill, "rtMemset");
    symbols.required(fill_async, "rtMemsetAsync");
    symbols.required(stream_create, "rtStreamCreate");
    symbols.required(stream_delete, "rtStreamDestroy");
    symbols.required(stream_synchronize, "rtStreamSynchronize");
    symbols.optional(stream_query, "rtStreamQuery");
  }
};

/// libprofapi.so. Without all of it, nothing is profiled.
struct profiler_api {
  using callback = int(std::uint32_t type, void* data, std::uint32_t size);

  int (*register_callback)(std::uint32_t module, callback* handler) = nullptr;
  int (*report_api)(std::uint32_t aging, const void* record) = nullptr;
  int (*report_compact)(std::uint32_t aging, void* record, std::uint32_t size) = nullptr;
  int (*report_additional)(std::uint32_t aging, void* record, std::uint32_t size) = nullptr;
  std::uint64_t (*hash)(const char* text, std::size_t length) = nullptr;
  std::uint64_t (*now)() = nullptr;

  template <class Binder>
  void bind(Binder& symbols) {
    symbols.required(register_callback, "MsprofRegisterCallback");
    symbols.required(report_api, "MsprofReportApi");
    symbols.required(report_compact, "MsprofReportCompactInfo");
    symbols.required(report_additional, "MsprofReportAdditionalInfo");
    symbols.required(hash, "MsprofGetHashId");
    symbols.required(now, "MsprofSysCycleTime");
  }
};

}  // namespace tlaunch::inline v1::detail::npu

// ---- npu/msprof.hpp ----

// Reports launches to CANN's profiler.
namespace tlaunch::inline v1::detail::npu::msprof {

inline constexpr std::uint32_t module_id = 8;
inline constexpr std::uint64_t level_0 = 0x800;
inline constexpr std::uint64_t level_1 = 0x2;

/// The levels that are on. The profiler sets them from a thread of its own.
inline std::atomic<std::uint64_t> levels{0};

TLAUNCH_INLINE bool is_on() { return levels.load(std::memory_order_relaxed) != 0; }

inline int on_control(std::uint32_t type, void* data, std::uint32_t size) {
  constexpr std::uint32_t switch_control = 1;
  constexpr std::uint64_t command_offset = 280;
  enum : std::uint32_t { start = 1, stop = 2, command_count = 6 };
  if (data == nullptr || size == 0) {
    return 1;
  }
  if (type != switch_control) {
    return 0;
  }
  const byte_view control({static_cast<const std::byte*>(data), size});
  const auto command = control.at<std::uint32_t>(command_offset);
  if (!control.has(command_offset, sizeof command) || command >= command_count) {
    return 1;
  }
  if (command == start || command == stop) {
    levels.store(command == start ? control.at<std::uint64_t>(0) & (level_0 | level_1) : 0);
  }
  return 0;
}

constexpr std::uint32_t code_of(dtype type) {
  constexpr std::uint32_t undefined = 28;
  constexpr std::array<std::uint32_t, dtypes.size()> in_dtype_order{
      undefined, 12, 2, 6, 3, 9, 4, 7, 8, 10, 1, 27, 0, 11, 36, 35, undefined, undefined, undefined};
  return in_dtype_order[static_cast<std::size_t>(type)];
}

/// Records are packed, so their fields are appended one by one. The rest stays zero.
template <std::size_t Size>
class record {
 public:
  record(std::uint32_t type, std::uint32_t thread, std::uint32_t data_size) {
    constexpr std::uint16_t magic = 0x5A5A;
    constexpr std::uint16_t node_level = 10000;
    add(magic, node_level, type, thread, data_size);
  }

  template <class... Fields>
  record& add(Fields... fields) {
    ((std::memcpy(bytes_.data() + used_, &fields, sizeof fields), used_ += sizeof fields), ...);
    return *this;
  }

  void* data() { return bytes_.data(); }

 private:
  alignas(8) std::array<std::byte, Size> bytes_{};
  std::size_t used_ = 0;
};

/// Times one launch. A report that the profiler refuses is dropped: the kernel has been launched by then.
class launch_report {
 public:
  explicit launch_report(const profiler_api& api)
      : api_(api), levels_(levels.load(std::memory_order_relaxed)), begin_(levels_ != 0 ? api.now() : 0) {}

  void finish(const plan& kernel, std::uint32_t blocks, const word* frame) {
    if (levels_ == 0) {
      return;
    }
    constexpr std::size_t longest_name = 49;
    const std::size_t length = kernel.name.size() < longest_name ? kernel.name.size() : longest_name;
    end_ = api_.now();
    name_ = api_.hash(kernel.name.data() + kernel.name.size() - length, length);
    thread_ = static_cast<std::uint32_t>(platform::thread_id());
    api_.report_api(0, record<40>(launch_record, thread_, 0).add(begin_, end_, name_).data());
    if ((levels_ & level_1) != 0) {
      report_task(kernel, blocks);
      report_tensors(kernel, frame);
    }
  }

 private:
  static constexpr std::uint32_t task_record = 0;
  static constexpr std::uint32_t tensor_record = 1;
  static constexpr std::uint32_t context_record = 4;
  static constexpr std::uint32_t launch_record = 5;
  static constexpr std::uint32_t compact_size = 64;
  static constexpr std::uint32_t task_data_size = 28;
  static constexpr std::uint32_t additional_size = 256;
  static constexpr std::uint32_t additional_data_size = 232;

  void report_task(const plan& kernel, std::uint32_t blocks) const {
    // Vector, cube, and mixed with either as the main core.
    constexpr std::array<std::uint32_t, 4> task_codes{2, 0, 4, 5};
    const std::uint32_t kind = kernel.task_type / 10;
    const std::uint32_t ratio = kernel.task_type % 10;
    const std::uint32_t code = task_codes[kind >= 1 && kind <= 4 ? kind - 1 : kernel.on_vector_cores ? 0 : 1];
    record<compact_size> task(task_record, thread_, task_data_size);
    api_.report_compact(0, task.add(end_, name_, code, name_, blocks + (ratio << 16)).data(), compact_size);

    if (kernel.task_type == 0 ? kernel.workspace_bytes != 0 : kind == 3 || kind == 4) {
      record<additional_size> contexts(context_record, thread_, additional_data_size);
      api_.report_additional(0, contexts.add(end_, name_, std::uint32_t{1}).data(), additional_size);
    }
  }

  void report_tensors(const plan& kernel, const word* frame) const {
    constexpr std::uint32_t plain_format = 2;
    struct tensor_data {
      std::uint32_t is_output;
      std::uint32_t format;
      std::uint32_t type;
      std::array<std::uint32_t, recorded_rank<device_type::npu>> shape;
    };
    std::array<tensor_data, 5> tensors{};
    std::uint32_t count = 0;
    for (const plan::pointer& pointer : kernel.pointers) {
      const recorded_shape shape = recorded_shape::read(pointer.leaf, frame);
      tensor_data tensor{0, plain_format, code_of(shape.type), {}};
      for (std::size_t axis = 0; axis < shape.extents.size() && axis < tensor.shape.size(); ++axis) {
        tensor.shape[axis] =
            shape.extents[axis] > UINT32_MAX ? UINT32_MAX : static_cast<std::uint32_t>(shape.extents[axis]);
      }
      for (const tensor_kind direction : {tensor_kind::input, tensor_kind::output}) {
        if (shape.is_tensor && count < tensors.size() &&
            (pointer.kind == direction || pointer.kind == tensor_kind::input_output)) {
          tensor.is_output = direction == tensor_kind::output ? 1 : 0;
          tensors[count++] = tensor;
        }
      }
    }
    record<additional_size> info(tensor_record, thread_, additional_data_size);
    api_.report_additional(0, info.add(end_, name_, count, tensors).data(), additional_size);
  }

  const profiler_api& api_;
  std::uint64_t levels_;
  std::uint64_t begin_;
  std::uint64_t end_ = 0;
  std::uint64_t name_ = 0;
  std::uint32_t thread_ = 0;
};

}  // namespace tlaunch::inline v1::detail::npu::msprof

// ---- npu/search.hpp ----

namespace tlaunch::inline v1::detail::npu {

/// The user's stand-in for CANN's libraries, if there is one.
inline std::atomic<void* (*)(const char*)> replacement_runtime{nullptr};
inline std::atomic<bool> runtime_is_open{false};

/// Opens one of CANN's libraries. Their names are common ones, so a file counts only if it has `symbol`.
inline result<platform::library> find_library(const std::string& name, const char* symbol) {
  if (const auto finder = replacement_runtime.load()) {
    return platform::library{nullptr, "the replacement runtime", "", finder};
  }
  // The program's streams and memory belong to the runtime that it already has.
  for (const std::string& path : platform::loaded_libraries()) {
    if (platform::file_name(path) == name) {
      if (auto loaded = platform::reopen_loaded_library(path);
          loaded.handle != nullptr && platform::find_symbol(loaded, symbol) != nullptr) {
        return loaded;
      }
    }
  }
  const std::string home = platform::environment("ASCEND_HOME_PATH");
  const std::vector<std::string> paths =
      home.empty() ? std::vector{name, "/usr/local/Ascend/ascend-toolkit/latest/lib64/" + name}
                   : std::vector{home + "/lib64/" + name, name};
  std::string tried = home.empty() ? "\n  ASCEND_HOME_PATH: not set" : "";
  for (const std::string& path : paths) {
    auto library = platform::open_library(path);
    if (library.handle != nullptr && platform::find_symbol(library, symbol) != nullptr) {
      return library;
    }
    tried += text({"\n  ", library.handle == nullptr ? library.failure : text({path, ": has no ", symbol})});
  }
  return fail(errc::runtime_not_found, {"no Ascend runtime (", name, ") was found. Tried:", tried});
}

template <class Api>
status open_api(Api& table, const std::string& name, const char* symbol) {
  const auto library = find_library(name, symbol);
  if (!library) {
    return library.error();
  }
  symbol_binder symbols(*library);
  table.bind(symbols);
  return symbols.finish("CANN 8.5");
}

}  // namespace tlaunch::inline v1::detail::npu

// ---- npu/driver.hpp ----

namespace tlaunch::inline v1::detail::npu {

class shared_code;

/// CANN's runtime, in the shape that the shared device scope, stream and buffer expect.
struct driver : runtime_api {
  using module_code = shared_code;

  /// tlaunch does not support capturing an Ascend stream, so there is no capture to step around.
  struct capture_guard {
    explicit capture_guard(const driver& /*unused*/) {}
  };

  status open() {
    if (status bound = open_api<runtime_api>(*this, "libruntime.so", "rtSetDevice"); !bound) {
      return bound;
    }
    if (const int counted = get_device_count(&device_count)) {
      return failure(counted, "counting devices");
    }
    if (open_api(profiler, "libprofapi.so", "MsprofRegisterCallback").ok()) {
      profiler.register_callback(msprof::module_id, &msprof::on_control);
    }
    runtime_is_open.store(true);
    return {};
  }

  TLAUNCH_COLD static error failure(int status, std::string_view action, errc kind = errc::driver_error) {
    return {status == code::out_of_memory ? errc::out_of_resources : kind,
            text({"tlaunch: ", action, " failed: ", spell_status(status), " (", status, ")"}), status};
  }
  static status check(int outcome, std::string_view action) {
    return outcome == 0 ? status() : failure(outcome, action);
  }
  static void clear_last_error() {}
  static bool means_no_device(int /*status*/) { return false; }
  /// `failure` itself recognises a lack of memory.
  static errc kind_of_allocation_failure(int /*status*/) { return errc::driver_error; }

  /// A thread that has no device yet keeps the one that it enters: there is no state to go back to.
  status enter(const destination& wanted, place& where, int& way_back) const {
    int current = -1;
    const int asked = get_device(&current);
    if (asked != 0 && asked != code::no_context) {
      return failure(asked, "asking for the thread's device");
    }
    const int first_choice = wanted.tensor_device >= 0 ? wanted.tensor_device : 0;
    where.device = static_cast<int>(wanted.device.value_or(asked == 0 ? current : first_choice));
    where.id = static_cast<unsigned>(where.device);
    if (asked == 0 && current == where.device) {
      return {};
    }
    if (const int selected = set_device(where.device)) {
      return failure(selected, text({"selecting device ", where.device}));
    }
    way_back = asked == 0 ? current : -1;
    return {};
  }

  status reenter(place where, int& way_back) const {
    const destination wanted{where.device};
    return enter(wanted, where, way_back).ok() ? status() : enter(wanted, where, way_back);
  }
  void leave(int device) const {
    static_cast<void>(twice([&] { return set_device(device); }));
  }

  /// The chip's own name, whatever TRITON_ASCEND_ARCH says.
  result<std::string> chip() const {
    std::array<char, 65> name{};
    if (const int read = get_soc_version(name.data(), name.size() - 1)) {
      return failure(read, "reading the chip's name");
    }
    return std::string(name.data());
  }

  status describe(int device, device_properties& out) const {
    const environment& variables = environment::get();
    if (status described = describe_chip(device, out); !described) {
      return described;
    }
    out.arch = variables.arch.empty() ? out.arch : variables.arch;
    return variables.check_arch();
  }

  /// Whatever TRITON_ASCEND_ARCH says.
  status describe_chip(int device, device_properties& out) const {
    const auto name = chip();
    if (!name) {
      return name.error();
    }
    std::uint32_t ai_cores = 0;
    if (const int read = get_ai_core_count(&ai_cores)) {
      return failure(read, "counting AI cores");
    }
    std::int64_t vector_cores = 0;
    if (get_device_info == nullptr ||
        get_device_info(static_cast<std::uint32_t>(device), module_vector_core, info_core_count,
                        &vector_cores) != 0 ||
        vector_cores <= 0) {
      vector_cores = std::int64_t{ai_cores} * (name->starts_with("Ascend310") ? 1 : 2);
    }
    out.name = out.arch = *name;
    out.multiprocessor_count = static_cast<int>(ai_cores);
    out.vector_core_count = static_cast<int>(vector_cores);
    out.max_grid = {max_blocks, max_blocks, max_blocks};
    return {};
  }

  int allocate(void** address, std::size_t bytes) const {
    return malloc_device(address, bytes, memory_hbm, 0);
  }

  int set_bytes(void* address, unsigned char value, std::size_t bytes, void* stream) const {
    return fill_async(address, bytes, value, bytes, stream);
  }
  /// The runtime's enqueued copy needs both addresses aligned to 64 bytes, so any other copy waits.
  int copy_on_device(void* to, const void* from, std::size_t bytes, void* stream) const {
    if ((reinterpret_cast<std::uintptr_t>(to) | reinterpret_cast<std::uintptr_t>(from)) % 64 == 0) {
      return copy_async(to, bytes, from, bytes, device_to_device, stream);
    }
    const int waited = stream_synchronize(stream);
    return waited != 0 ? waited : copy(to, bytes, from, bytes, device_to_device);
  }

  // The runtime's own copies wait for no stream.
  int copy_to_device(void* to, const void* from, std::size_t bytes, void* stream) const {
    const int waited = stream_synchronize(stream);
    return waited != 0 ? waited : copy(to, bytes, from, bytes, host_to_device);
  }
  int copy_to_host(void* to, const void* from, std::size_t bytes, void* stream) const {
    const int waited = stream_synchronize(stream);
    return waited != 0 ? waited : copy(to, bytes, from, bytes, device_to_host);
  }

  // Nor do its releases, so these wait for the device first.
  int free(void* address) const { return when_idle(free_device, address); }
  int free_pinned(void* address) const { return when_idle(free_host, address); }
  int unregister(void* binary) const { return when_idle(unregister_binary, binary); }
  int stream_destroy(void* stream) const { return when_idle(stream_delete, stream); }

  /// For memory that no queued work uses.
  int free_now(void* address) const {
    return twice([&] { return free_device(address); });
  }

  int device_count = 0;
  profiler_api profiler;

 private:
  /// Cleaning up has nobody to report to, and a wait returns an earlier kernel's error once. So it retries.
  template <class Call>
  static int twice(Call call) {
    return call() == 0 ? 0 : call();
  }

  /// If work may still be running, the handle is kept: a leak is better than a kernel in freed memory.
  int when_idle(int (*release)(void*), void* handle) const {
    const int waited = twice(device_synchronize);
    if (waited != 0 && waited != code::ai_core_fault && waited != code::vector_core_fault) {
      return waited;
    }
    return twice([&] { return release(handle); });
  }
};

using device_scope = detail::device_scope<driver>;

/// A handle that is released on its own device, once that is idle.
template <auto Release>
using owned = std::unique_ptr<void, releaser<driver, Release>>;

using device_memory = owned<&driver::free>;

inline result<device_memory> allocate(const driver& api, const place& where, std::uint64_t bytes,
                                      std::string_view purpose) {
  void* address = nullptr;
  if (const int allocated = api.allocate(&address, bytes)) {
    return driver::failure(allocated, text({"allocating ", bytes, " bytes for ", purpose}));
  }
  return device_memory(address, {&api, where});
}

}  // namespace tlaunch::inline v1::detail::npu

// ---- npu/code.hpp ----

namespace tlaunch::inline v1::detail::npu {

/// The runtime knows a function by a host address and a name, each unique in the process. It may remember
/// them after the binary is gone, so neither is ever used again.
inline const std::string& new_stub(const std::string& symbol) {
  struct registry {
    std::mutex mutex;
    std::map<std::string, std::size_t> loads;
    std::deque<std::string> names;
  };
  static auto* const stubs = new registry;
  const std::lock_guard lock(stubs->mutex);
  return stubs->names.emplace_back(text({symbol, "_", stubs->loads[symbol]++}));
}

/// A module's bytes, and their registrations.
class shared_code {
 public:
  explicit shared_code(std::vector<std::byte> bytes) : bytes_(std::move(bytes)) {}

  static result<std::shared_ptr<shared_code>> read(byte_view file) {
    if (file.size() == 0) {
      return fail(errc::bad_binary, {"expected an Ascend binary, got 0 bytes"});
    }
    if (const auto machine = file.at<std::uint16_t>(18);
        is_elf(file) && (machine == elf_machine_cuda || machine == elf_machine_amdgpu)) {
      return fail(errc::bad_binary,
                  {"expected code for an Ascend NPU, got code for ", name_of_machine(machine)});
    }
    return std::make_shared<shared_code>(std::vector(file.data(), file.data() + file.size()));
  }

  [[nodiscard]] const recorded_sizes& argument_sizes() const { return argument_sizes_; }

  /// The launch handle of `symbol` on the scope's device. Registers whatever is not registered yet.
  result<const void*> stub_for(const device_scope& scope, const std::string& symbol, bool on_vector_cores) {
    const driver& api = scope.driver();
    const std::lock_guard lock(mutex_);
    registration& loaded = registrations_[{scope.where().device, on_vector_cores}];
    if (loaded.binary == nullptr) {
      const device_binary image{on_vector_cores ? device_binary::vector_magic : device_binary::cube_magic, 0,
                                bytes_.data(), bytes_.size()};
      void* handle = nullptr;
      if (const int registered = api.register_binary(&image, &handle)) {
        return driver::failure(registered, "registering the binary");
      }
      loaded.binary = {handle, {&api, scope.where()}};
    }
    const void*& stub = loaded.stubs[symbol];
    // Another copy of tlaunch in the process, or Triton's own launcher, may have taken the first names.
    constexpr int most_names_tried = 4096;
    for (int tried = 1; stub == nullptr; ++tried) {
      const std::string& name = new_stub(symbol);
      const int registered =
          api.register_function(loaded.binary.get(), &name, name.c_str(), symbol.c_str(), 0);
      if (registered == code::duplicate_kernel && tried < most_names_tried) {
        continue;
      }
      if (registered != 0) {
        return driver::failure(registered, "finding the kernel in its binary",
                               registered == code::internal ? errc::kernel_not_found : errc::driver_error);
      }
      stub = &name;
    }
    return stub;
  }

 private:
  struct registration {
    owned<&driver::unregister> binary;
    std::map<std::string, const void*> stubs;
  };

  std::vector<std::byte> bytes_;
  recorded_sizes argument_sizes_{byte_view(bytes_)};
  std::mutex mutex_;
  std::map<std::pair<int, bool>, registration> registrations_;
};

}  // namespace tlaunch::inline v1::detail::npu

#include <variant>
// ---- npu/print_format.hpp ----

// printf's conversions for text that a device wrote. The value's type comes from its record and never from
// the text, which printf itself does not see.
namespace tlaunch::inline v1::detail::npu {

struct printed_address {
  std::uint64_t bits;
};

using printed_value =
    std::variant<std::monostate, float, std::int64_t, char, std::string_view, printed_address>;

class conversion {
 public:
  /// Takes what follows a '%' off the front of `rest`.
  explicit conversion(std::string_view& rest) {
    flags_ = take(rest, "-+ #0");
    width_ = number(take(rest, digits));
    if (rest.starts_with('.')) {
      rest.remove_prefix(1);
      precision_ = number(take(rest, digits));
    }
    is_long_ = take(rest, "hlLjzt").find_first_not_of('h') != std::string_view::npos;
    letter_ = rest.empty() ? '\0' : rest.front();
    rest.remove_prefix(rest.empty() ? 0 : 1);
  }

  std::string operator()(std::monostate /*none*/) const { return ""; }
  std::string operator()(char value) const {
    return is_one_of("diuxXo") ? (*this)(std::int64_t{value}) : pad("", {&value, 1}, false);
  }
  std::string operator()(std::string_view value) const {
    return pad("", value.substr(0, precision_ < 0 ? value.size() : static_cast<std::size_t>(precision_)),
               false);
  }
  std::string operator()(printed_address value) const { return pad("0x", spell(value.bits, 16), true); }

  std::string operator()(std::int64_t value) const {
    const bool is_unsigned = is_one_of("uxXo");
    auto magnitude = static_cast<std::uint64_t>(value);
    if (value < 0 && !is_unsigned) {
      magnitude = 0 - magnitude;
    } else if (value < 0 && !is_long_ && value >= INT32_MIN) {
      magnitude &= UINT32_MAX;  // the device widened a 32-bit value
    }
    std::string body = spell(magnitude, is_one_of("xX") ? 16 : is_one_of("o") ? 8 : 10);
    body.insert(0, shortfall(body.size(), precision_), '0');
    const std::string_view base = !has('#') || value == 0 ? ""
                                  : is_one_of("x")        ? "0x"
                                  : is_one_of("X")        ? "0X"
                                  : is_one_of("o")        ? "0"
                                                          : "";
    return pad(is_unsigned ? base : sign(value < 0), body, precision_ < 0);
  }

  std::string operator()(float value) const {
    const auto format = is_one_of("eE")   ? std::chars_format::scientific
                        : is_one_of("gG") ? std::chars_format::general
                                          : std::chars_format::fixed;
    const std::string body = spell(static_cast<double>(value), format, precision_ < 0 ? 6 : precision_);
    const bool negative = body.starts_with('-');
    return pad(sign(negative), std::string_view(body).substr(negative ? 1 : 0),
               __builtin_isfinite(value) != 0);
  }

 private:
  static constexpr std::string_view digits = "0123456789";
  static constexpr int widest = 256;

  static std::string_view take(std::string_view& rest, std::string_view letters) {
    const std::string_view taken = rest.substr(0, rest.find_first_not_of(letters));
    rest.remove_prefix(taken.size());
    return taken;
  }

  static int number(std::string_view written) {
    int value = 0;
    for (const char digit : written) {
      value = value * 10 + (digit - '0');
      value = value < widest ? value : widest;
    }
    return value;
  }

  static std::size_t shortfall(std::size_t length, int wanted) {
    return wanted > 0 && static_cast<std::size_t>(wanted) > length ? static_cast<std::size_t>(wanted) - length
                                                                   : 0;
  }

  template <class... How>
  [[nodiscard]] std::string spell(How... how) const {
    std::array<char, widest + 64> buffer{};
    std::string out(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), how...).ptr);
    for (char& letter : out) {
      letter = is_one_of("XEFG") && letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    return out;
  }

  [[nodiscard]] bool has(char flag) const { return flags_.find(flag) != std::string_view::npos; }
  [[nodiscard]] bool is_one_of(std::string_view letters) const {
    return letters.find(letter_) != std::string_view::npos;
  }
  [[nodiscard]] std::string_view sign(bool negative) const {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }

  [[nodiscard]] std::string pad(std::string_view prefix, std::string_view body, bool allows_zeros) const {
    std::string out = std::string(prefix).append(body);
    const bool zeros = allows_zeros && has('0') && !has('-');
    return out.insert(has('-') ? out.size()
                      : zeros  ? prefix.size()
                               : 0,
                      shortfall(out.size(), width_), zeros ? '0' : ' ');
  }

  std::string_view flags_;
  int width_ = 0;
  int precision_ = -1;
  bool is_long_ = false;
  char letter_ = '\0';
};

/// Appends `fragment`, with `value` in place of its first conversion. Any other conversion stays as it is.
inline void append_formatted(std::string& out, std::string_view fragment, printed_value value) {
  while (!fragment.empty()) {
    const char next = fragment.front();
    fragment.remove_prefix(1);
    if (next == '%' && fragment.starts_with('%')) {
      fragment.remove_prefix(1);
    } else if (next == '%' && !std::holds_alternative<std::monostate>(value)) {
      out += std::visit(conversion(fragment), value);
      value = std::monostate{};
      continue;
    }
    out += next;
  }
}

}  // namespace tlaunch::inline v1::detail::npu

// ---- npu/device_print.hpp ----

namespace tlaunch::inline v1::detail::npu {

/// One block's records: a tag, the value that it announces, and a fragment of a printf format.
class print_decoder {
 public:
  explicit print_decoder(byte_view records) : records_(records) {}

  /// Appends the text. Stops at a record that is malformed or cut short, and returns its offset.
  std::size_t decode(std::string& out) {
    while (next_ < records_.size()) {
      const std::size_t start = next_;
      const auto tag = take<record_tag>();
      if (tag == record_tag::end_of_message) {
        continue;
      }
      const printed_value value = take_value(tag);
      const std::string_view fragment = take_string();
      if (malformed_) {
        return start;
      }
      append_formatted(out, fragment, value);
    }
    return next_;
  }

 private:
  enum class record_tag : std::uint8_t { end_of_message, text, fp32, i64, character, string, pointer };

  byte_view take_bytes(std::size_t count) {
    malformed_ = malformed_ || !records_.has(next_, count);
    return records_.slice(std::exchange(next_, next_ + count), count);
  }

  template <class T>
  T take() {
    return take_bytes(sizeof(T)).template at<T>(0);
  }

  /// The length is signed on the device; as unsigned, a negative one is past the end of any block.
  std::string_view take_string() {
    const std::string_view bytes = take_bytes(take<std::uint16_t>()).chars();
    return bytes.substr(0, bytes.find('\0'));
  }

  printed_value take_value(record_tag tag) {
    switch (tag) {
      case record_tag::fp32:
        return take<float>();
      case record_tag::i64:
        return take<std::int64_t>();
      case record_tag::character:
        return take<char>();
      case record_tag::string:
        return take_string();
      case record_tag::pointer:
        return take<printed_address>();
      default:
        malformed_ = tag != record_tag::text;
        return {};
    }
  }

  byte_view records_;
  std::size_t next_ = 0;
  bool malformed_ = false;
};

/// The device memory that one launch prints into: a header that describes it, then a log for each block.
class print_region {
 public:
  status open(const driver& api, const place& where, std::uint32_t blocks) {
    const std::uint64_t bytes = header_room + blocks * log_bytes;
    auto memory = allocate(api, where, bytes, "device print");
    if (!memory) {
      return memory.error();
    }
    memory_ = std::move(*memory);
    blocks_ = blocks;
    const struct {
      const void* logs;
      std::uint64_t blocks;
      std::uint64_t capacity;
    } header{log_of(0), blocks, capacity};
    const int zeroed = api.fill(address(), bytes, 0, bytes);
    return driver::check(
        zeroed != 0 ? zeroed : api.copy(address(), bytes, &header, sizeof header, host_to_device),
        "preparing device print");
  }

  [[nodiscard]] void* address() const { return memory_.get(); }

  /// Requires that the kernel has finished.
  TLAUNCH_THROWS status print_and_close(const driver& api, const plan& kernel) {
    std::vector<std::byte> log(log_bytes);
    for (std::uint32_t block = 0; block < blocks_; ++block) {
      if (const int copied = api.copy(log.data(), log_bytes, log_of(block), log_bytes, device_to_host)) {
        return driver::failure(copied, "reading device print");
      }
      print(kernel, static_cast<int>(block), byte_view(log));
    }
    return driver::check(api.free_now(memory_.release()), "freeing device print");
  }

 private:
  static constexpr std::uint64_t header_room = 512;
  static constexpr std::uint64_t records_offset = 64;
  static constexpr std::uint64_t capacity = 16384;
  static constexpr std::uint64_t log_bytes = records_offset + capacity;

  [[nodiscard]] const void* log_of(std::uint32_t block) const {
    return static_cast<const std::byte*>(address()) + header_room + block * log_bytes;
  }

  TLAUNCH_THROWS static void print(const plan& kernel, int block, byte_view log) {
    const auto used = log.at<std::uint64_t>(0);
    std::string decoded;
    const std::size_t end =
        print_decoder(log.slice(records_offset, used < capacity ? used : capacity)).decode(decoded);
    if (!decoded.empty()) {
      kernel.say(block, decoded);
    }
    if (used > capacity) {
      kernel.say(-1, text({"block ", block, " printed ", used, " bytes, but there is room for ", capacity}));
    } else if (end != used) {
      kernel.say(-1, text({"block ", block, " printed a malformed record at byte ", end}));
    }
  }

  device_memory memory_;
  std::uint32_t blocks_ = 0;
};

}  // namespace tlaunch::inline v1::detail::npu

// ---- npu/scratch.hpp ----

// Where a launch's workspace and locks live.
namespace tlaunch::inline v1::detail::npu {

inline constexpr std::size_t scratch_alignment = 64;

struct return_to_allocator {
  scratch_allocator* allocator = nullptr;
  scratch_request request;

  /// Without an allocator, the memory is the caller's own.
  void operator()(void* memory) const {
    if (allocator != nullptr) {
      allocator->deallocate(memory, request);
    }
  }
};

using user_scratch = std::unique_ptr<void, return_to_allocator>;

/// The buffer that the caller lent, which has been checked, or else the allocator's. With neither, nothing.
TLAUNCH_THROWS inline status take_scratch(const scratch_buffer& lent, scratch_allocator* allocator,
                                          const scratch_request& request, user_scratch& out) {
  if (lent.data != nullptr || allocator == nullptr) {
    out.reset(lent.data);
    return {};
  }
  out = user_scratch(allocator->allocate(request), {allocator, request});
  if (out == nullptr) {
    return fail(errc::out_of_resources,
                {".allocator has no ", request.bytes, " bytes for the workspace and locks"});
  }
  return check_scratch(".allocator", {out.get(), request.bytes}, request);
}

/// One buffer for each stream of a device, shared by the kernels that use it and freed with the last of them.
/// A stream runs one kernel at a time, so its next launch can have the same buffer without waiting.
class scratch_pool {
 public:
  scratch_pool(const driver& api, const place& where) : driver_(api), where_(where) {}

  static std::shared_ptr<scratch_pool> of(const device_scope& scope) {
    struct registry {
      std::mutex mutex;
      std::map<int, std::weak_ptr<scratch_pool>> by_device;
    };
    static auto* const pools = new registry;
    const std::lock_guard lock(pools->mutex);
    std::weak_ptr<scratch_pool>& known = pools->by_device[scope.where().device];
    std::shared_ptr<scratch_pool> pool = known.lock();
    if (pool == nullptr) {
      known = pool = std::make_shared<scratch_pool>(scope.driver(), scope.where());
    }
    return pool;
  }

  /// Calls `enqueue` with the stream's buffer. No other launch comes between the work that it enqueues.
  template <class Enqueue>
  status with_buffer(void* stream, std::uint64_t bytes, Enqueue enqueue) {
    // The null stream is a context's, and threads may have made contexts of their own.
    static thread_local char own_null_stream = 0;
    const void* key = stream != nullptr ? stream : &own_null_stream;
    const std::lock_guard lock(mutex_);
    auto found = arenas_.find(key);
    if (found == arenas_.end() || found->second.bytes < bytes) [[unlikely]] {
      if (status grown = grow(key, stream, bytes); !grown) {
        return grown;
      }
      found = arenas_.find(key);
    }
    return enqueue(found->second.buffers.back().get());
  }

 private:
  /// The runtime does not say when a stream is destroyed, so buffers are collected when there are this many.
  static constexpr std::size_t most_streams = 128;

  struct arena {
    std::vector<device_memory> buffers;  ///< The last is current. Queued work may still use the others.
    std::uint64_t bytes = 0;
  };

  TLAUNCH_COLD status grow(const void* key, void* stream, std::uint64_t needed) {
    std::uint64_t bytes = needed;
    if (const auto found = arenas_.find(key); found != arenas_.end()) {
      // Doubling bounds both the number of allocations and what the outgrown buffers hold.
      bytes = needed / 2 < found->second.bytes ? 2 * found->second.bytes : needed;
      if (driver_.stream_query != nullptr && driver_.stream_query(stream) == 0) {
        free_idle(found->second);
        arenas_.erase(found);
      }
    } else if (arenas_.size() >= most_streams) {
      if (status emptied = drain(); !emptied) {
        return emptied;
      }
    }
    auto memory = allocate(driver_, where_, bytes, "the workspace and locks");
    if (!memory && memory.error().code() == errc::out_of_resources && (bytes != needed || !arenas_.empty())) {
      if (status emptied = drain(); !emptied) {
        return emptied;
      }
      bytes = needed;
      static_cast<void>(memory = allocate(driver_, where_, bytes, "the workspace and locks"));  // for nvcc
    }
    if (!memory) {
      return memory.error();
    }
    arena& grown = arenas_[key];
    grown.buffers.push_back(std::move(*memory));
    grown.bytes = bytes;
    return {};
  }

  void free_idle(arena& idle) const {
    for (device_memory& buffer : idle.buffers) {
      driver_.free_now(buffer.release());
    }
  }

  status drain() {
    if (const int waited = driver_.device_synchronize()) {
      return driver::failure(waited, "waiting to free workspaces");
    }
    for (auto& [stream, idle] : arenas_) {
      free_idle(idle);
    }
    arenas_.clear();
    return {};
  }

  const driver& driver_;
  place where_;
  std::mutex mutex_;
  std::map<const void*, arena> arenas_;
};

}  // namespace tlaunch::inline v1::detail::npu

// ---- npu/binding.hpp ----

namespace tlaunch::inline v1::detail::npu {

/// One kernel on one device. Its calls require that device to be the thread's.
struct binding {
  static constexpr const char* asking_for_ffts = "asking for the FFTS address that .abi.ffts calls for";

  /// `code` is null if the stub is borrowed.
  static result<std::unique_ptr<binding>> create(const plan& kernel, const device_scope& scope,
                                                 shared_code* code, const void* borrowed) {
    auto bound = std::make_unique<binding>(binding{.api = scope.driver(), .where = scope.where()});
    if (const status fits = bound->fit_to_device(kernel); !fits) {
      return fits.error();
    }
    const auto stub = code != nullptr ? code->stub_for(scope, kernel.name, kernel.on_vector_cores) : borrowed;
    if (!stub) {
      return stub.error();
    }
    bound->stub = *stub;
    bound->is_always_checked = !kernel.is_simple();
    bound->pool = kernel.has_scratch() ? scratch_pool::of(scope) : nullptr;
    if (const status staged = bound->stage_locks(kernel); !staged) {
      return staged.error();
    }
    return {std::move(bound)};
  }

  [[nodiscard]] std::uint64_t blocks_for(std::uint64_t programs) const {
    return programs < block_cap ? programs : block_cap;
  }

  TLAUNCH_INLINE int put_ffts_address(const plan& kernel, word* block) const {
    std::uint32_t length;
    return kernel.abi.ffts ? api.get_ffts_address(block, &length) : 0;
  }

  TLAUNCH_INLINE int call(const plan& kernel, std::uint32_t blocks, word* block, void* stream) const {
    return kernel.simt ? call_v2(kernel, blocks, block, stream)
                       : api.launch(stub, blocks, block, kernel.block_bytes, nullptr, stream);
  }

  /// Everything that a checked launch asks of the runtime. Without `scratch`, the pool provides it.
  TLAUNCH_THROWS status run(const plan& kernel, const grid& programs, void* stream, const word* frame,
                            void* scratch) const {
    const auto blocks = static_cast<std::uint32_t>(blocks_for(volume(programs)));
    argument_block<> storage;
    word* const block = kernel.fill(storage, programs, frame);
    if (const int asked = put_ffts_address(kernel, block)) {
      return driver::failure(asked, asking_for_ffts);
    }
    print_region printed;
    if (kernel.abi.device_print) {
      if (status opened = printed.open(api, where, blocks); !opened) {
        return opened;
      }
      block[kernel.print_word()] = reinterpret_cast<word>(printed.address());
    }

    const std::uint64_t scratch_bytes = kernel.scratch_bytes(programs);
    const auto enqueue = [&](void* memory) -> status {
      if (const int reset =
              put_scratch(kernel, block, static_cast<std::byte*>(memory), scratch_bytes, stream)) {
        return driver::failure(reset, "initialising the locks");
      }
      msprof::launch_report report(api.profiler);
      if (const int launched = call(kernel, blocks, block, stream)) {
        return driver::failure(launched, "the launch");
      }
      report.finish(kernel, blocks, frame);
      return {};
    };
    const bool is_pooled = scratch_bytes != 0 && scratch == nullptr;
    if (status enqueued = is_pooled ? pool->with_buffer(stream, scratch_bytes, enqueue) : enqueue(scratch);
        !enqueued) {
      return enqueued;
    }
    const bool waits = kernel.synchronous || kernel.abi.device_print;
    if (const int waited = waits ? api.stream_synchronize(stream) : 0) {
      return driver::failure(waited, "waiting for the kernel");
    }
    return kernel.abi.device_print ? printed.print_and_close(api, kernel) : status();
  }

  const driver& api;
  place where;
  const void* stub = nullptr;
  std::uint64_t block_cap = uint64_max;
  std::uint64_t most_simple_programs = 0;  ///< A larger grid needs a warning or an error.
  std::uint64_t physical_blocks = 0;
  const binding* next = nullptr;
  bool is_always_checked = false;  ///< No launch takes the warm path.
  std::shared_ptr<scratch_pool> pool{};
  owned<&driver::free_pinned> initial_locks{};  ///< Null if they start as zero.

 private:
  [[gnu::noinline]] int call_v2(const plan& kernel, std::uint32_t blocks, word* block, void* stream) const {
    extended_arguments arguments{block, nullptr, kernel.block_bytes, {}};
    const task_config config{{}, kernel.local_memory_bytes};
    return api.launch_v2(stub, blocks, &arguments, nullptr, stream, 0, &config);
  }

  status fit_to_device(const plan& kernel) {
    if (kernel.abi.ffts && api.get_ffts_address == nullptr) {
      return fail(errc::runtime_not_found, {"the runtime lacks rtGetC2cCtrlAddr, which .abi.ffts needs"});
    }
    if (kernel.simt && api.launch_v2 == nullptr) {
      return fail(errc::runtime_not_found, {"the runtime lacks rtKernelLaunchWithFlagV2, which .simt needs"});
    }
    device_properties device;
    if (status described = api.describe_chip(where.device, device); !described) {
      return described;
    }
    if (kernel.abi.ffts && predates_ffts(device.name)) {
      return fail(errc::signature_mismatch, {"expected .abi.ffts to be false, since kernels for an ",
                                             device.name, " take no FFTS address"});
    }
    physical_blocks = static_cast<std::uint64_t>(kernel.on_vector_cores ? device.vector_core_count
                                                                        : device.multiprocessor_count);
    block_cap = kernel.auto_map ? physical_blocks : uint64_max;
    most_simple_programs = kernel.grid_warning || kernel.is_mapping_unknown ? physical_blocks
                           : kernel.auto_map                                ? uint64_max
                                                                            : max_blocks;
    return {};
  }

  /// A fill sets bytes, so other values are copied, and only a copy from pinned memory is left to the stream.
  status stage_locks(const plan& kernel) {
    if (kernel.lock_bytes == 0 || kernel.lock_value == 0) {
      return {};
    }
    void* memory = nullptr;
    if (const int allocated = api.malloc_host(&memory, kernel.lock_bytes, 0)) {
      return driver::failure(allocated, "allocating the locks' initial values");
    }
    initial_locks = {memory, {&api, where}};
    for (std::uint64_t at = 0; at < kernel.lock_bytes; at += sizeof kernel.lock_value) {
      std::memcpy(static_cast<std::byte*>(memory) + at, &kernel.lock_value, sizeof kernel.lock_value);
    }
    return {};
  }

  int put_scratch(const plan& kernel, word* block, std::byte* memory, std::uint64_t bytes,
                  void* stream) const {
    if (kernel.workspace_bytes != 0) {
      block[kernel.workspace_word()] = reinterpret_cast<word>(memory);
    }
    const std::uint64_t size = kernel.lock_bytes;
    if (size == 0) {
      return 0;
    }
    std::byte* const locks = memory + (bytes - size);
    block[kernel.lock_word()] = reinterpret_cast<word>(locks);
    return initial_locks == nullptr
               ? api.fill_async(locks, size, 0, size, stream)
               : api.copy_async(locks, size, initial_locks.get(), size, host_to_device, stream);
  }
};

}  // namespace tlaunch::inline v1::detail::npu

// ---- npu/launch_checks.hpp ----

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

// ---- npu/entry.hpp ----

namespace tlaunch::inline v1::detail::npu {

using tensor_shapes = std::vector<std::vector<std::int64_t>>;

/// The launch core of the NPU: one kernel, whatever its C++ signature.
template <class Backend>
class entry : public std::enable_shared_from_this<entry<Backend>> {
  using created = result<std::shared_ptr<const entry>>;

 public:
  /// Hidden parameters go straight into the argument block.
  static constexpr std::size_t hidden_words = 0;

  static created create(const gpu_module<Backend>& code, std::string_view name, const options& given,
                        const signature& declared) {
    auto kernel = plan::create(name, given, declared);
    if (kernel && !given.allow_unchecked) {
      if (const status fits = check_argument_size(*kernel, code.code_->argument_sizes()); !fits) {
        return fits.error();
      }
    }
    return make(std::move(kernel), code.code_, nullptr);
  }

  static created borrow(const void* stub, std::string_view name, const options& given,
                        const signature& declared) {
    if (stub == nullptr) {
      return fail(errc::bad_argument, {"expected a stub to borrow, got null"});
    }
    return make(plan::create(name, given, declared), nullptr, stub);
  }

  /// One of `code` and `borrowed` is null.
  entry(plan kernel, std::shared_ptr<shared_code> code, const void* borrowed)
      : code_(std::move(code)), plan_(std::move(kernel)), borrowed_(borrowed) {}

  [[nodiscard]] std::string_view name() const { return plan_.name; }

  [[nodiscard]] std::size_t scratch_bytes(const grid& programs) const {
    return programs.x > 0 && programs.y > 0 && programs.z > 0 ? plan_.scratch_bytes(programs) : 0;
  }

  result<tlaunch::npu::kernel_resources> resources(integer device) const {
    device_scope scope;
    const auto bound = bind(destination{.device = device}, scope);
    if (!bound) {
      return about("kernel", name(), bound.error());
    }
    return tlaunch::npu::kernel_resources{static_cast<int>((*bound)->physical_blocks),
                                          static_cast<int>(plan_.block_bytes)};
  }

  status load(integer device) const {
    const auto loaded = plan_.compile_only ? tlaunch::npu::kernel_resources{} : resources(device);
    return loaded ? status() : loaded.error();
  }

  /// The thread's device, if the kernel is loaded there.
  [[nodiscard]] integer current_device() const {
    const binding* newest = bindings_.newest();
    int device = -1;
    const bool is_loaded =
        newest != nullptr && newest->api.get_device(&device) == 0 && on_device(*newest, device) != nullptr;
    return is_loaded ? integer(device) : integer();
  }

  /// All that `launch` refuses, without launching. It loads the kernel.
  status check(const config<Backend>& launch, const frame_view& frame) const {
    device_scope scope;
    const auto bound = admit_checked(launch, frame, scope);
    return bound ? status() : named(bound.error());
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch(const config<Backend>& launch,
                                                 const frame_view& frame) const {
    const binding* bound = admit_warm(launch, frame.device);
    if (bound == nullptr) [[unlikely]] {
      return launch_checked(launch, frame);
    }
    argument_block<> block;
    return dispatch(*bound, launch, plan_.fill(block, launch.grid, frame.words));
  }

  /// As `launch`, but in the common case the frame dissolves, and the arguments go straight into the block.
  template <class... Arguments>
    requires(signature_of<Arguments...>::counts.descriptor_count == 0)
  TLAUNCH_THROWS TLAUNCH_INLINE status launch_arguments(const config<Backend>& launch,
                                                        const Arguments&... arguments) const {
    using filler = block_filler<signature_of<Arguments...>>;
    std::array<word, signature_of<Arguments...>::counts.word_count + 1> words;
    frame_writer writer{words.data()};
    (arguments.write(writer), ...);
    typename filler::block block;
    filler::fill(block, launch.grid, words.data());
    const binding* bound =
        writer.first_fault.what == problem::none ? admit_warm(launch, writer.device) : nullptr;
    if (bound != nullptr) [[likely]] {
      return dispatch(*bound, launch, block.start(plan_.leading_pointers));
    }
    const config<Backend> copy = copy_config(launch);
    return with_frame<Backend>(
        *this, [&](const frame_view& frame) { return launch_checked(copy, frame); }, arguments...);
  }

  /// The shapes of the tensors in the last register-only call.
  [[nodiscard]] tensor_shapes registered_shapes() const {
    const std::lock_guard lock(shapes_mutex_);
    return registered_shapes_;
  }

 private:
  /// What a task owns.
  struct queued_launch {
    std::shared_ptr<const entry> kernel;
    const binding& bound;
    grid programs;
    void* stream;
    std::vector<word> frame;
    user_scratch scratch;
    std::atomic<bool> has_run{false};
  };

  static created make(result<plan> kernel, std::shared_ptr<shared_code> code, const void* borrowed) {
    if (!kernel) {
      return kernel.error();
    }
    return std::shared_ptr<const entry>(
        std::make_shared<entry>(std::move(*kernel), std::move(code), borrowed));
  }

  TLAUNCH_COLD status named(const error& cause) const { return about("kernel", name(), cause); }
  TLAUNCH_COLD status refused(int outcome, const char* action) const {
    return named(driver::failure(outcome, action));
  }

  TLAUNCH_INLINE static const binding* on_device(const binding& newest, int device) {
    return binding_list<binding>::find(newest, static_cast<unsigned>(device));
  }

  /// Moves `scope` to the destination, and loads the kernel if it has to.
  result<const binding*> bind(const destination& wanted, device_scope& scope) const {
    if (const status entered = scope.enter(wanted); !entered) {
      return entered.error();
    }
    return bindings_.find_or_add(scope.where().id,
                                 [&] { return binding::create(plan_, scope, code_.get(), borrowed_); });
  }

  /// The warm path's test: the binding, if the launch needs no more than `dispatch`. Otherwise null.
  TLAUNCH_INLINE const binding* admit_warm(const config<Backend>& launch, int tensor_device) const {
    const binding* bound = bindings_.newest_if_warm();
    int device;
    if (bound == nullptr || any_hooks() || msprof::is_on() || bound->api.get_device(&device) != 0)
        [[unlikely]] {
      return nullptr;
    }
    bound = on_device(*bound, device);
    if (bound == nullptr || small_volume(launch.grid) - 1 >= bound->most_simple_programs ||
        (launch.device.has_value() && launch.device != device) ||
        (tensor_device >= 0 && tensor_device != device)) [[unlikely]] {
      return nullptr;
    }
    return bound;
  }

  TLAUNCH_INLINE status dispatch(const binding& bound, const config<Backend>& launch, word* block) const {
    if (const int asked = bound.put_ffts_address(plan_, block)) [[unlikely]] {
      return refused(asked, binding::asking_for_ffts);
    }
    const auto blocks = static_cast<std::uint32_t>(bound.blocks_for(small_volume(launch.grid)));
    if (const int launched = bound.call(plan_, blocks, block, launch.stream)) [[unlikely]] {
      return refused(launched, "the launch");
    }
    return {};
  }

  /// The checked path's test. Null if the launch passes and needs no device.
  result<const binding*> admit_checked(const config<Backend>& launch, const frame_view& frame,
                                       device_scope& scope) const {
    if (const status checked = check_anywhere(plan_, launch.grid, launch.scratch); !checked) {
      return checked.error();
    }
    if (plan_.compile_only || (launch.grid.empty() && !plan_.register_only)) {
      return nullptr;
    }
    const destination wanted{launch.device, frame.device};  // named, since nvcc would drop the braces
    auto bound = bind(wanted, scope);
    if (!bound) {
      return bound;
    }
    if (plan_.is_mapping_unknown && !plan_.register_only && volume(launch.grid) > (*bound)->physical_blocks)
        [[unlikely]] {
      return unknown_mapping(launch.grid, (*bound)->physical_blocks);
    }
    if (const status there = check_tensor_device(plan_.declared, frame, scope.where().device); !there) {
      return there.error();
    }
    return bound;
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch_checked(const config<Backend>& launch,
                                                         const frame_view& frame) const {
    device_scope scope;
    const auto bound = admit_checked(launch, frame, scope);
    if (!bound) {
      return named(bound.error());
    }
    if (plan_.compile_only || plan_.register_only) {
      pretend_to_launch(frame);
      return {};
    }
    const launch_info info{name(), Backend::device, launch.grid, launch.stream,
                           hook_access::arguments(plan_.declared, frame.words)};
    const status outcome =
        between_hooks(info, [&] { return *bound != nullptr ? submit(**bound, launch, frame) : status(); });
    return outcome ? status() : named(outcome.error());
  }

  TLAUNCH_THROWS TLAUNCH_COLD void pretend_to_launch(const frame_view& frame) const {
    if (plan_.compile_only) {
      if (!has_given_notice_.exchange(true)) {
        plan_.say(-1, "this is a compile-only run, so nothing is launched");
      }
      return;
    }
    const std::lock_guard lock(shapes_mutex_);
    registered_shapes_.clear();
    for (const plan::pointer& pointer : plan_.pointers) {
      if (const recorded_shape shape = recorded_shape::read(pointer.leaf, frame.words); shape.is_tensor) {
        registered_shapes_.emplace_back(shape.extents.begin(), shape.extents.end());
      }
    }
  }

  TLAUNCH_THROWS status submit(const binding& bound, const config<Backend>& launch,
                               const frame_view& frame) const {
    if (plan_.grid_warning && volume(launch.grid) > bound.physical_blocks &&
        !has_given_notice_.exchange(true)) {
      plan_.say(-1, text({"the grid ", spell(launch.grid), " outnumbers the device's ", bound.physical_blocks,
                          " cores, which may be slow"}));
    }
    user_scratch scratch;
    if (plan_.has_scratch()) {
      const scratch_request request{scratch_bytes(launch.grid), scratch_alignment, launch.stream,
                                    bound.where.device};
      if (status taken = take_scratch(launch.scratch, launch.allocator, request, scratch); !taken) {
        return taken;
      }
    }
    if (!plan_.queue) {
      return bound.run(plan_, launch.grid, launch.stream, frame.words, scratch.get());
    }
    const std::shared_ptr<queued_launch> queued(
        new queued_launch{this->shared_from_this(),
                          bound,
                          launch.grid,
                          launch.stream,
                          {frame.words, frame.words + plan_.declared.word_count},
                          std::move(scratch)});
    plan_.queue([queued] { return queued->kernel->run_queued(*queued); });
    return {};
  }

  TLAUNCH_THROWS status run_queued(queued_launch& queued) const {
    if (queued.has_run.exchange(true)) {
      return named(fail(errc::bad_argument, {"expected a task to be called once, got a second call"}));
    }
    device_scope scope;
    status outcome = scope.enter(destination{.device = queued.bound.where.device});
    const user_scratch scratch = std::move(queued.scratch);
    if (outcome) {
      outcome = queued.bound.run(plan_, queued.programs, queued.stream, queued.frame.data(), scratch.get());
    }
    return outcome ? status() : named(outcome.error());
  }

  std::shared_ptr<shared_code> code_;  ///< It outlives the bindings.
  binding_list<binding> bindings_;
  plan plan_;
  const void* borrowed_;
  mutable std::atomic<bool> has_given_notice_{false};
  mutable std::mutex shapes_mutex_;
  mutable tensor_shapes registered_shapes_;
};

}  // namespace tlaunch::inline v1::detail::npu

// ---- npu.hpp ----

namespace tlaunch::inline v1::npu {

struct backend {
  static constexpr device_type device = device_type::npu;

  using abi = npu::abi;
  using options = npu::options;
  using module = gpu_module<backend>;
  using stream_handle = npu::stream_handle;
  using function_handle = const void*;  ///< The stub that was given to rtFunctionRegister.

  // Not public.
  using entry_ = detail::npu::entry<backend>;
  using driver_ = detail::npu::driver;
};

using module = backend::module;
using config = tlaunch::config<backend>;
using stream = gpu_stream<backend>;
using sequence = tlaunch::sequence<backend>;

template <class... P>
using kernel = tlaunch::kernel<backend, P...>;

template <class T>
using buffer = gpu_buffer<backend, T>;

template <class T>
using slice = gpu_slice<backend, T>;

/// The shapes of the tensors in the kernel's last register-only call.
template <class... P>
std::vector<std::vector<std::int64_t>> registered_shapes(const kernel<P...>& registered) {
  return detail::kernel_access::entry_of(registered)->registered_shapes();
}

/// This thread's device. A thread that has none is given device 0.
inline result<int> try_current_device() {
  detail::npu::device_scope scope;
  const status entered = scope.enter({});
  return entered ? result<int>(scope.where().device) : entered.error();
}
TLAUNCH_THROWS inline int current_device() { return try_current_device().value(); }

inline status try_set_device(integer device) {
  const auto driver = detail::opened<detail::npu::driver>::get();
  if (!driver) {
    return driver.error();
  }
  const std::int64_t index = device.value_or(-1);
  if (index < 0 || index >= (*driver)->device_count) {
    return detail::no_such_device(index, (*driver)->device_count);
  }
  return detail::npu::driver::check((*driver)->set_device(static_cast<int>(index)), "selecting the device");
}
TLAUNCH_THROWS inline void set_device(integer device) { try_set_device(device).value(); }

inline status try_set_device_limit(integer device, device_limit limit, integer value) {
  const std::int64_t amount = value.value_or(-1);
  if (amount < 0 || amount > UINT32_MAX) {
    return detail::fail(errc::bad_argument, {"device limit: expected 0 to ", UINT32_MAX, ", got ", amount});
  }
  detail::npu::device_scope scope;
  if (status entered = scope.enter({device}); !entered) {
    return entered;
  }
  if (scope.driver().set_limit == nullptr) {
    return detail::fail(errc::runtime_not_found, {"the runtime lacks rtDeviceSetLimit"});
  }
  return detail::npu::driver::check(scope.driver().set_limit(scope.where().device, static_cast<int>(limit),
                                                             static_cast<std::uint32_t>(amount)),
                                    "setting the device limit");
}

/// By triton-ascend's name for the limit.
inline status try_set_device_limit(integer device, std::string_view limit, integer value) {
  constexpr std::array<std::string_view, 4> names{"LOW_POWER_TIMEOUT", "WARP_STACK_SIZE",
                                                  "DVG_WARP_STACK_SIZE", "STACK_SIZE"};
  std::string known;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (limit == names[index]) {
      return try_set_device_limit(device, static_cast<device_limit>(index), value);
    }
    detail::append_item(known, names[index]);
  }
  return detail::fail(errc::bad_argument, {"device limit: expected one of ", known, ", got '", limit, "'"});
}

TLAUNCH_THROWS inline void set_device_limit(integer device, device_limit limit, integer value) {
  try_set_device_limit(device, limit, value).value();
}
TLAUNCH_THROWS inline void set_device_limit(integer device, std::string_view limit, integer value) {
  try_set_device_limit(device, limit, value).value();
}

/// Takes CANN's entry points from `find`, which gives each one's address or null, and opens no library.
/// It must come before anything that uses the runtime.
inline status try_replace_runtime(void* (*find)(const char* symbol)) {
  if (detail::npu::runtime_is_open.load()) {
    return detail::fail(errc::bad_argument, {"replace_runtime: the runtime is already in use"});
  }
  detail::npu::replacement_runtime.store(find);
  return {};
}
TLAUNCH_THROWS inline void replace_runtime(void* (*find)(const char* symbol)) {
  try_replace_runtime(find).value();
}

}  // namespace tlaunch::inline v1::npu

// ---- cpu/parallel.hpp ----

// The CMake target tlaunch::parallel defines one of these, and links its library. ThreadSanitizer cannot see
// how a packaged oneTBB synchronises, and would report races that are not there.
#if defined(__SANITIZE_THREAD__)
#define TLAUNCH_DETAIL_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define TLAUNCH_DETAIL_THREAD_SANITIZER
#endif
#endif

#if defined(TLAUNCH_DETAIL_THREAD_SANITIZER)
#elif defined(TLAUNCH_USE_TBB)
// ---- cpu/tbb.hpp ----

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/partitioner.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

// Opt-in: needs oneTBB.
namespace tlaunch::inline v1 {
namespace detail::cpu {

inline int tbb_threads(int wanted) {
  const int available = oneapi::tbb::this_task_arena::max_concurrency();
  return wanted != 0 && wanted < available ? wanted : available;
}

TLAUNCH_THROWS inline void run_on_tbb(const job& work, int threads) {
  shared_job shared(work, threads);
  // Isolated twice: a program that waits for a nested launch must not start another program beneath itself,
  // and cancelling the caller's task group must not make a launch return with programs left out.
  oneapi::tbb::this_task_arena::isolate([&] {
    oneapi::tbb::task_group_context context(oneapi::tbb::task_group_context::isolated);
    oneapi::tbb::parallel_for(
        0, threads, [&](int /*thread*/) { shared.take_part(); }, oneapi::tbb::simple_partitioner(), context);
  });
  shared.finish();
}

}  // namespace detail::cpu

namespace cpu {

/// Runs programs in the launching thread's task arena, on as many threads as it has unless fewer are asked
/// for.
TLAUNCH_THROWS inline executor tbb_executor(const executor_options& options = {}) {
  static constexpr detail::cpu::scheduler threads_from{"tbb", detail::cpu::tbb_threads,
                                                       detail::cpu::run_on_tbb};
  return detail::cpu::executor_access::make(&threads_from, options);
}

}  // namespace cpu
}  // namespace tlaunch::inline v1

#elif defined(TLAUNCH_USE_OPENMP)
// ---- cpu/openmp.hpp ----

#ifndef _OPENMP
#error "tlaunch: cpu/openmp.hpp needs OpenMP; compile with -fopenmp, or link OpenMP::OpenMP_CXX"
#endif

#include <omp.h>

// Opt-in: needs OpenMP.
namespace tlaunch::inline v1 {
namespace detail::cpu {

inline int openmp_threads(int wanted) {
  if (omp_get_active_level() >= omp_get_max_active_levels()) {
    return 1;
  }
  return wanted != 0 ? wanted : omp_get_max_threads();
}

// ThreadSanitizer would take OpenMP's own handing over of `shared` for a race.
TLAUNCH_THROWS [[gnu::noinline]] __attribute__((no_sanitize("thread"))) inline void run_team(
    shared_job* shared, int threads) {
#pragma omp parallel num_threads(threads) firstprivate(shared)
  shared->take_part();
}

TLAUNCH_THROWS inline void run_on_openmp(const job& work, int threads) {
  shared_job shared(work, threads);
  run_team(&shared, threads);
  shared.finish();
}

}  // namespace detail::cpu

namespace cpu {

/// Runs programs in an OpenMP parallel region, by default on `omp_get_max_threads()` threads.
TLAUNCH_THROWS inline executor openmp_executor(const executor_options& options = {}) {
  static constexpr detail::cpu::scheduler threads_from{"openmp", detail::cpu::openmp_threads,
                                                       detail::cpu::run_on_openmp};
  return detail::cpu::executor_access::make(&threads_from, options);
}

}  // namespace cpu
}  // namespace tlaunch::inline v1

#endif

// Each choice has a namespace of its own, so that files built with different ones can be linked together.
namespace tlaunch::inline v1::cpu {

#if defined(TLAUNCH_DETAIL_THREAD_SANITIZER)
inline namespace best_is_forced {
TLAUNCH_THROWS inline executor best_executor(const executor_options& options = {}) {
  return forced_parallel_executor(options.threads);
}
}  // namespace best_is_forced
#elif defined(TLAUNCH_USE_TBB)
inline namespace best_is_tbb {
TLAUNCH_THROWS inline executor best_executor(const executor_options& options = {}) {
  return tbb_executor(options);
}
}  // namespace best_is_tbb
#elif defined(TLAUNCH_USE_OPENMP)
inline namespace best_is_openmp {
TLAUNCH_THROWS inline executor best_executor(const executor_options& options = {}) {
  return openmp_executor(options);
}
}  // namespace best_is_openmp
#else
inline namespace best_is_serial {
inline executor best_executor(const executor_options& options = {}) {
  return detail::cpu::executor_access::make(nullptr, options);
}
}  // namespace best_is_serial
#endif

}  // namespace tlaunch::inline v1::cpu
