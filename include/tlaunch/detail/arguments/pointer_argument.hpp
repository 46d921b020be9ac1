#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <type_traits>

#include "../../parameters.hpp"
#include "../../tensor_view.hpp"
#include "builtin.hpp"
#include "frame_writer.hpp"
#include "recorded_shape.hpp"

namespace tlaunch::inline v1::detail {

template <class T>
concept object_pointer =
    std::is_pointer_v<std::decay_t<T>> && !std::is_function_v<std::remove_pointer_t<std::decay_t<T>>>;

// Unary plus finds a conversion to whichever pointer type the class offers.
template <class T>
concept converts_to_pointer = requires(T& source) {
  { +source } -> object_pointer;
};
template <class T>
concept has_data_ptr = requires(T& source) {
  { source.data_ptr() } -> object_pointer;
};
template <class T>
concept has_data = requires(T& source) {
  { source.data() } -> object_pointer;
};
template <class T>
concept has_get = requires(T& source) {
  { source.get() } -> object_pointer;
};
template <class T>
concept pointer_source = converts_to_pointer<T> || has_data_ptr<T> || has_data<T> || has_get<T>;

template <class T>
concept carries_extent = std::is_bounded_array_v<T> || (has_data<T> && requires(T& source) {
                           { source.size() } -> std::integral;
                           sizeof(*source.data());
                         });

template <class T>
concept uses_std_allocator = std::same_as<typename T::allocator_type, std::allocator<typename T::value_type>>;

template <pointer_source T>
TLAUNCH_INLINE auto* pointer_from(T& source) {
  if constexpr (converts_to_pointer<T>) {
    return +source;
  } else if constexpr (has_data_ptr<T>) {
    return source.data_ptr();
  } else if constexpr (has_data<T>) {
    return source.data();
  } else {
    return source.get();
  }
}

template <class Declared, class Given>
concept same_element =
    std::is_void_v<Declared> || std::same_as<std::remove_cv_t<Declared>, std::remove_cv_t<Given>> ||
    (dtype_of<Declared>() != dtype::opaque && dtype_of<Declared>() == dtype_of<Given>());

template <class T>
inline constexpr bool is_vouched = false;
template <class T>
inline constexpr bool is_vouched<vouched<T>> = true;

template <device_type Where, class T, word Multiple = 1, bool Under2GiB = false>
class pointer_argument {
 public:
  template <other_than<pointer_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE pointer_argument(U&& source) {
    auto&& value = to_builtin<Converted>(source);
    take<Converted>(value);
    if (address_ % Multiple != 0) [[unlikely]] {
      refuse({problem::not_a_multiple, dtype::opaque, address_});
    }
    if (Under2GiB && extent_ > largest_32_bit_extent) [[unlikely]] {
      refuse(fault::of(problem::too_large, extent_));
    }
  }

  static constexpr void describe(auto& out) {
    out.add({.kind = argument_kind::pointer,
             .type = dtype_of<T>(),
             .size = 8,
             .alignment = 8,
             .expected = Multiple,
             .recorded_axes = recorded_axes},
            pointer_words + shape_words(recorded_axes));
  }

  TLAUNCH_INLINE void write(frame_writer& out) const {
    write_address(out);
    out.put(extent_);
    if constexpr (recorded_axes != 0) {
      shape_.write(out.next, recorded_axes);
      out.next += shape_words(recorded_axes);
    }
    out.end_slot({});
  }

  TLAUNCH_INLINE void write_address(frame_writer& out) const {
    out.put(address_);
    out.note(fault_);
    out.note_device(device_);
  }

 private:
  static constexpr std::uint32_t recorded_axes = recorded_rank<Where>;

  template <bool Converted, class U>
  TLAUNCH_INLINE void take(U& source) {
    using given = std::remove_cv_t<U>;
    if constexpr (is_vouched<given>) {
      const pointer_argument<Where, T> inner(source.source);
      address_ = inner.address_;
      extent_ = largest_32_bit_extent;
      device_ = inner.device_;
      fault_ = inner.fault_;
      shape_ = inner.shape_;
    } else if constexpr (std::same_as<given, tensor_view>) {
      take_tensor(source);
    } else if constexpr (std::is_null_pointer_v<given>) {
      extent_ = 0;
    } else if constexpr (Where != device_type::cpu && uses_std_allocator<given>) {
      static_assert(
          never<U>,
          "tlaunch: a container that uses std::allocator is host memory, which a device cannot read");
    } else if constexpr (std::is_class_v<given> && !std::is_void_v<T> && std::is_convertible_v<U&, T*>) {
      take_pointer<false>(static_cast<T*>(source), source);
    } else if constexpr (pointer_source<U>) {
      take_pointer<Converted || (has_data_ptr<U> && !converts_to_pointer<U>)>(pointer_from(source), source);
    } else {
      static_assert(
          never<U>,
          "tlaunch: a pointer parameter needs a pointer, or an object with data_ptr(), data() or get()");
    }
  }

  template <bool TrustVoid, class Element, class U>
  TLAUNCH_INLINE void take_pointer(Element* pointer, U& source) {
    static_assert(same_element<T, Element> || (TrustVoid && std::is_void_v<Element>),
                  "tlaunch: the pointer's element type is not the parameter's");
    static_assert(std::is_const_v<T> || !std::is_const_v<Element>,
                  "tlaunch: a pointer to const was given for a parameter that the kernel may write");
    static_assert(
        !Under2GiB || carries_extent<U>,
        "tlaunch: an under_2gib parameter needs an argument that knows its size, or assume_under_2gib()");
    address_ = reinterpret_cast<word>(pointer);
    if constexpr (requires { was_moved_from(argument_query{}, source); }) {
      if (was_moved_from(argument_query{}, source)) [[unlikely]] {
        refuse({problem::moved_from});
      }
    }
    if constexpr (std::is_bounded_array_v<U>) {
      extent_ = sizeof(U);
    } else if constexpr (carries_extent<U>) {
      extent_ = static_cast<word>(source.size()) * sizeof(*source.data());
    }
  }

  TLAUNCH_INLINE void take_tensor(const tensor_view& tensor) {
    static_assert(std::is_void_v<T> || dtype_of<T>() != dtype::opaque,
                  "tlaunch: a tensor can only stand for a pointer to numbers");
    address_ = reinterpret_cast<word>(tensor.data);
    extent_ = tensor.extent;
    device_ = Where == device_type::cpu ? -1 : tensor.device_index;
    if constexpr (recorded_axes != 0) {
      shape_ = {true, tensor.type, tensor.shape};
    }
    if (tensor.device != Where) [[unlikely]] {
      refuse(fault::of(problem::wrong_device_type, static_cast<word>(tensor.device)));
    } else if (!std::is_void_v<T> && tensor.type != dtype_of<T>()) [[unlikely]] {
      refuse(fault::of(problem::wrong_dtype, static_cast<word>(tensor.type)));
    } else if (!std::is_const_v<T> && tensor.read_only) [[unlikely]] {
      refuse({problem::read_only});
    }
  }

  TLAUNCH_INLINE void refuse(const fault& found) {
    if (fault_.what == problem::none) {
      fault_ = found;
    }
  }

  template <device_type, class, word, bool>
  friend class pointer_argument;

  word address_ = 0;
  word extent_ = unknown_extent;
  int device_ = -1;
  fault fault_;
  [[no_unique_address]] std::conditional_t<recorded_axes != 0, recorded_shape, unrecorded_shape> shape_;
};

}  // namespace tlaunch::inline v1::detail
