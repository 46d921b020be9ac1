#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "detail/arguments/declared.hpp"
#include "detail/arguments/signature.hpp"
#include "detail/support/arithmetic.hpp"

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
