#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "../../dtype.hpp"
#include "../support/text.hpp"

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
