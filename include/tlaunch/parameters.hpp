#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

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
