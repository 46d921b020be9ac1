#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <tuple>
#include <type_traits>
#include <utility>

#include "../detail/arguments/declared.hpp"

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
