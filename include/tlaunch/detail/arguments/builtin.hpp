#pragma once

#include <bit>
#include <concepts>
#include <cstring>
#include <memory>
#include <type_traits>

#include "../../argument_traits.hpp"
#include "../../dtype.hpp"
#include "../../integer.hpp"
#include "../support/macros.hpp"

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
