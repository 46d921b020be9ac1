#pragma once

#include "floats.hpp"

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

// clang-format off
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
// clang-format on

}  // namespace tlaunch::inline v1
