#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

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
