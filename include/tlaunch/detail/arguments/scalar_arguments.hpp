#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "../../parameters.hpp"
#include "builtin.hpp"
#include "frame_writer.hpp"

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
