#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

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
