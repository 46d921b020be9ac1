#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

#include "../../parameters.hpp"
#include "../../tensor_desc.hpp"
#include "pointer_argument.hpp"

namespace tlaunch::inline v1::detail {

template <class T>
class blob_argument {
  static_assert(std::is_trivially_copyable_v<T>, "tlaunch: by_value needs a trivially copyable type");

 public:
  TLAUNCH_INLINE blob_argument(const T& value) {
    std::memcpy(words_.data(), std::addressof(value), sizeof(T));
  }

  /// A braced list of the struct's fields.
  template <class... Fields>
    requires(sizeof...(Fields) > 1)
  TLAUNCH_INLINE blob_argument(Fields&&... fields) : blob_argument(T{std::forward<Fields>(fields)...}) {}

  template <other_than<blob_argument> U>
    requires other_than<U, T>
  TLAUNCH_INLINE blob_argument(U&& source) {
    if constexpr (other_than<U, by_value<T>>) {
      static_assert(never<U>, "tlaunch: a by_value parameter needs a value of exactly that type");
    } else {
      *this = blob_argument(source.value);
    }
  }

  static constexpr void describe(auto& out) {
    out.add({.kind = argument_kind::blob, .size = sizeof(T), .alignment = alignof(T)}, word_count);
  }

  TLAUNCH_INLINE void write(frame_writer& out) const {
    for (const word value : words_) {
      out.put(value);
    }
    out.end_slot({});
  }

 private:
  static constexpr std::uint32_t word_count = (sizeof(T) + sizeof(word) - 1) / sizeof(word);

  std::array<word, word_count> words_{};
};

template <class T>
inline constexpr std::size_t descriptor_rank = 0;
template <class T, std::size_t Rank>
inline constexpr std::size_t descriptor_rank<tensor_desc<T, Rank>> = Rank;

template <device_type Where, class T, std::size_t Rank>
class descriptor_argument {
  static_assert(Rank >= 1 && Rank <= 5, "tlaunch: a descriptor has 1 to 5 dimensions");
  static_assert(dtype_of<T>() != dtype::opaque, "tlaunch: a descriptor's elements are numbers or fp8");

  using base_argument = pointer_argument<Where, T>;

 public:
  TLAUNCH_INLINE descriptor_argument(base_argument base, extents<Rank> shape, extents<Rank> strides,
                                     padding fill = padding::zero, bool round_to_tf32 = false)
      : base_(base) {
    take_fields(shape, strides, fill, round_to_tf32);
  }

  template <other_than<descriptor_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE descriptor_argument(U&& source) {
    const auto& value = to_builtin<Converted>(source);
    using given = std::remove_cvref_t<decltype(value)>;
    if constexpr (descriptor_rank<given> == Rank) {
      base_ = value.base;
      take_fields(value.shape, value.strides, value.padding, value.round_to_tf32);
    } else if constexpr (std::same_as<given, tensor_view>) {
      base_ = value;
      if (value.shape.size() == Rank && value.strides.size() == Rank) [[likely]] {
        take_fields(value.shape, value.strides, padding::zero, false);
      } else if (value.shape.size() == Rank && value.strides.empty()) {
        std::array<std::int64_t, Rank> strides{};
        fill_compact_strides(value.shape, strides.data());
        take_fields(value.shape, strides, padding::zero, false);
      } else {
        fault_ = fault::of(problem::wrong_rank,
                           value.shape.size() != Rank ? value.shape.size() : value.strides.size());
      }
    } else {
      static_assert(never<U>,
                    "tlaunch: a descriptor parameter needs {base, shape, strides}, a tensor_desc of its rank "
                    "or a tensor");
    }
  }

  /// `{tensor, padding::nan}`
  template <class U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE descriptor_argument(U&& source, padding fill) : descriptor_argument(source) {
    words_[fields.nan_padding()] = fill == padding::nan ? 1 : 0;
  }

  static constexpr void describe(auto& out) {
    out.add({.kind = argument_kind::descriptor, .type = dtype_of<T>(), .rank = Rank}, fields.count());
  }

  TLAUNCH_INLINE void write(frame_writer& out) const {
    base_.write_address(out);
    write_fields(out, std::make_index_sequence<fields.count() - 1>());
    out.end_slot(fault_);
  }

 private:
  static constexpr descriptor_words fields{Rank};

  // Folds rather than loops, which at -O2 would keep the words in memory.
  template <std::size_t... Index>
  TLAUNCH_INLINE void write_fields(frame_writer& out, std::index_sequence<Index...> /*fields*/) const {
    (out.put(words_[1 + Index]), ...);
  }

  template <std::uint32_t... Axis>
  TLAUNCH_INLINE void take_axes(const auto& shape, const auto& strides,
                                std::integer_sequence<std::uint32_t, Axis...> /*axes*/) {
    ((words_[descriptor_words::shape(Axis)] = static_cast<word>(shape[Axis]),
      words_[fields.stride(Axis)] = static_cast<word>(strides[Axis])),
     ...);
  }

  TLAUNCH_INLINE void take_fields(const auto& shape, const auto& strides, padding fill, bool round_to_tf32) {
    take_axes(shape, strides, std::make_integer_sequence<std::uint32_t, Rank>());
    words_[fields.nan_padding()] = fill == padding::nan ? 1 : 0;
    words_[fields.round_to_tf32()] = round_to_tf32 ? 1 : 0;
  }

  base_argument base_{nullptr};
  std::array<word, fields.count()> words_{};
  fault fault_;
};

template <class T>
concept tuple_like = requires { std::tuple_size<std::remove_cvref_t<T>>::value; };

template <std::size_t Index, class Argument>
struct tuple_element_argument {
  Argument argument;
};

template <class Indices, class... Arguments>
class tuple_argument;

template <std::size_t... Index, class... Arguments>
class tuple_argument<std::index_sequence<Index...>, Arguments...>
    : tuple_element_argument<Index, Arguments>... {
  static_assert(sizeof...(Arguments) < 255, "tlaunch: a tuple has at most 254 elements");

 public:
  TLAUNCH_INLINE tuple_argument(Arguments... elements)
      : tuple_element_argument<Index, Arguments>{elements}... {}

  template <other_than<tuple_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE tuple_argument(U&& source) : tuple_argument(from(to_builtin<Converted>(source))) {}

  template <class... U>
    requires(sizeof...(U) > 1 && sizeof...(U) != sizeof...(Arguments))
  tuple_argument(U&&... /*elements*/) : tuple_argument(wrong_length<U...>()) {}

  static constexpr void describe([[maybe_unused]] auto& out) {
    ((out.enter(Index), Arguments::describe(out), out.leave()), ...);
  }

  TLAUNCH_INLINE void write([[maybe_unused]] frame_writer& out) const {
    (tuple_element_argument<Index, Arguments>::argument.write(out), ...);
  }

 private:
  template <class U>
  static constexpr bool has_same_length() {
    if constexpr (tuple_like<U>) {
      return std::tuple_size_v<std::remove_cvref_t<U>> == sizeof...(Arguments);
    } else {
      return false;
    }
  }

  template <class U>
  TLAUNCH_INLINE static tuple_argument from([[maybe_unused]] U&& source) {
    if constexpr (has_same_length<U>()) {
      return tuple_argument(Arguments(std::get<Index>(source))...);
    } else if constexpr (sizeof...(Arguments) == 1) {
      return tuple_argument(Arguments(source)...);  // `{x}` arrives here as `x`
    } else {
      return wrong_length<U>();
    }
  }

  template <class... U>
  static tuple_argument wrong_length() {
    static_assert(never<U...>, "tlaunch: a tuple parameter needs one value for each of its elements");
    __builtin_unreachable();
  }
};

}  // namespace tlaunch::inline v1::detail
