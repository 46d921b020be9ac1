#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "../detail/arguments/signature.hpp"
#include "../detail/support/lean.hpp"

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
