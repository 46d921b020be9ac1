#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "../detail/arguments/declared.hpp"
#include "../detail/support/arithmetic.hpp"

// Pointer parameters of which an exported kernel must know more than the address.
namespace tlaunch::inline v1 {
namespace exported {

/// A pointer whose element type differs between variants, as fp8's does between gfx942 and gfx950.
template <class... Pointers>
struct one_of;

/// A pointer, or a `one_of`, whose buffer is cleared before a launch. Its argument must know its size.
template <class Pointer>
struct zeroed;

}  // namespace exported

namespace detail::exports {

constexpr word type_bit(dtype type) { return word{1} << static_cast<unsigned>(type); }

/// A tensor's `extent` is that of its whole storage, which may hold other tensors.
inline word contiguous_bytes(const tensor_view& tensor) {
  word bytes = size_of(tensor.type);
  const bool is_row_major = tensor.strides.empty();
  if ((!is_row_major && tensor.shape.size() != tensor.strides.size()) ||
      (tensor.shape.empty() && tensor.extent != bytes)) {
    return unknown_extent;
  }
  bool is_contiguous = true;
  word elements = 1;
  for (std::size_t axis = tensor.shape.size(); axis-- > 0;) {
    const auto extent = static_cast<word>(tensor.shape[axis]);
    is_contiguous =
        is_contiguous && (is_row_major || extent == 1 || static_cast<word>(tensor.strides[axis]) == elements);
    elements = saturating_product(elements, extent);
  }
  return is_contiguous || elements == 0 ? saturating_product(elements, bytes) : unknown_extent;
}

template <device_type Where, bool Zeroed, class First, class... Rest>
class wide_pointer_argument {
  static constexpr bool has_one_type = sizeof...(Rest) == 0;
  using element =
      std::conditional_t<has_one_type, First, std::conditional_t<std::is_const_v<First>, const void, void>>;

 public:
  template <other_than<wide_pointer_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE wide_pointer_argument(U&& source) : pointer_(source) {
    auto&& value = to_builtin<Converted>(source);
    measure(value);
  }

  static constexpr void describe(auto& out) {
    out.add({.kind = argument_kind::pointer,
             .type = dtype_of<element>(),
             .is_wide = true,
             .size = 8,
             .alignment = 8,
             .expected = 1},
            wide_pointer_words);
  }

  TLAUNCH_INLINE void write(frame_writer& out) const {
    pointer_.write(out);
    out.put(types_);
    out.put(bytes_);
  }

 private:
  template <class U>
  TLAUNCH_INLINE void measure(U& source) {
    using given = std::remove_cv_t<U>;
    if constexpr (is_vouched<given>) {
      auto&& value = to_builtin<has_convert<decltype(source.source)>>(source.source);
      measure(value);
    } else if constexpr (std::same_as<given, tensor_view>) {
      types_ = type_bit(source.type);
      bytes_ = Zeroed ? contiguous_bytes(source) : unknown_extent;
    } else if constexpr (std::is_null_pointer_v<given>) {
      bytes_ = 0;
    } else if constexpr (pointer_source<U>) {
      using pointee = std::remove_pointer_t<decltype(pointer_from(source))>;
      static_assert(has_one_type || (same_element<First, pointee> || ... || same_element<Rest, pointee>),
                    "tlaunch: the pointer's element type is none of the parameter's");
      static_assert(!Zeroed || carries_extent<U>,
                    "tlaunch: this buffer is zeroed before each launch, so it needs an argument that knows "
                    "its size, such as a span");
      types_ = has_one_type ? types_ : type_bit(dtype_of<pointee>());
      if constexpr (std::is_bounded_array_v<U>) {
        bytes_ = sizeof(U);
      } else if constexpr (carries_extent<U>) {
        bytes_ = static_cast<word>(source.size()) * sizeof(*source.data());
      }
    } else {
      static_assert(never<U>, "tlaunch: this parameter needs a pointer, a span or a tensor");
    }
  }

  pointer_argument<Where, element> pointer_;
  word types_ = ~word{0};
  word bytes_ = unknown_extent;
};

}  // namespace detail::exports

namespace detail {

template <device_type Where, class... T>
struct select_argument<Where, exported::one_of<T*...>>
    : std::type_identity<exports::wide_pointer_argument<Where, false, T...>> {};

template <device_type Where, class T>
struct select_argument<Where, exported::zeroed<T*>>
    : std::type_identity<exports::wide_pointer_argument<Where, true, T>> {};

template <device_type Where, class... T>
struct select_argument<Where, exported::zeroed<exported::one_of<T*...>>>
    : std::type_identity<exports::wide_pointer_argument<Where, true, T...>> {};

}  // namespace detail
}  // namespace tlaunch::inline v1
