#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "../detail/arguments/declared.hpp"
#include "../sequence.hpp"
#include "tensor_checks.hpp"

// The types in a function's signature, and what its arguments convert to.
namespace tlaunch::inline v1 {

namespace detail::functions {

template <std::size_t Rank>
constexpr std::array<std::int64_t, Rank> row_major(const std::array<std::int64_t, Rank>& shape) {
  std::array<std::int64_t, Rank> strides{};
  fill_compact_strides(shape, strides.data());
  return strides;
}

}  // namespace detail::functions

/// A tensor whose element type and rank are known when compiling. It owns nothing.
template <class T, std::size_t Rank>
struct tensor_ref {
  T* data;
  std::array<std::int64_t, Rank> shape;
  std::array<std::int64_t, Rank> strides = detail::functions::row_major(shape);  ///< In elements.
};

/// How a result is laid out.
template <std::size_t Rank>
struct tensor_layout {
  std::array<std::int64_t, Rank> shape{};
  std::array<std::int64_t, Rank> strides{};  ///< In elements.
  std::size_t elements = 0;                  ///< How many a buffer for it must have.
};

namespace exported {

/// In a function's signature: a result, which the caller passes after the inputs.
template <class T, std::size_t Rank>
struct returned;

}  // namespace exported

namespace detail::functions {

template <class T>
inline constexpr bool is_tensor_ref = false;
template <class T, std::size_t Rank>
inline constexpr bool is_tensor_ref<tensor_ref<T, Rank>> = true;

template <class T>
concept integer_range = requires(const T& range) {
  std::size(range);
  requires any_integer<std::remove_cvref_t<decltype(*std::begin(range))>>;
};

/// A shape or its strides: one integer of any type for each dimension, or a container of them.
template <std::size_t Rank>
struct dimensions {
  template <class... T>
    requires(std::is_arithmetic_v<T> && ...)
  TLAUNCH_INLINE dimensions(T... given) {
    static_assert((any_integer<T> && ...), "tlaunch: a tensor's shape and strides are integers");
    static_assert(sizeof...(T) == Rank,
                  "tlaunch: a tensor's shape and strides each need one integer per dimension");
    if constexpr ((any_integer<T> && ...) && sizeof...(T) == Rank) {
      values = {saturate(given)...};
    }
  }

  template <integer_range Range>
  TLAUNCH_INLINE dimensions(const Range& given) : count(std::size(given)) {
    if constexpr (requires { std::span(given); }) {
      constexpr std::size_t known = decltype(std::span(given))::extent;
      static_assert(known == std::dynamic_extent || known == Rank,
                    "tlaunch: a tensor's shape and strides each need one integer per dimension");
    }
    if (count == Rank) {
      auto next = std::begin(given);
      for (std::int64_t& value : values) {
        value = saturate(*next++);
      }
    }
  }

  /// Strides that were not given.
  static dimensions none() { return std::span<const std::int64_t>(); }

  std::array<std::int64_t, Rank> values{};  ///< Unused unless `count` is `Rank`.
  std::size_t count = Rank;
};

/// The part of a tensor that a query needs too.
template <std::size_t Rank>
struct layout_argument {
  dimensions<Rank> shape = dimensions<Rank>::none();
  dimensions<Rank> strides = dimensions<Rank>::none();

  [[nodiscard]] TLAUNCH_INLINE bool has_rank() const {
    return shape.count == Rank && (strides.count == 0 || strides.count == Rank);
  }

  /// `tensor` has all but its shape and strides.
  void give(auto& call, std::size_t operand, tensor_view tensor) const {
    if (shape.count != Rank) [[unlikely]] {
      call.refuse(operand, {flaw::kind::rank, 0, shape.count});
    } else if (strides.count != 0 && strides.count != Rank) [[unlikely]] {
      call.refuse(operand, {flaw::kind::stride_count, 0, strides.count});
    } else {
      tensor.shape = shape.values;
      tensor.strides = {strides.values.data(), strides.count};
      call.set(operand, tensor);
    }
  }
};

/// It copies the shape and strides, so it may outlive what it was made from.
template <device_type Where, class T, std::size_t Rank>
class tensor_argument {
  static_assert(dtype_of<T>() != dtype::opaque, "tlaunch: a tensor's elements are numbers or fp8");

 public:
  TLAUNCH_INLINE tensor_argument(const pointer_argument<Where, T>& data, const dimensions<Rank>& shape,
                                 const dimensions<Rank>& strides = dimensions<Rank>::none())
      : layout_{shape, strides} {
    take(data);
  }

  template <other_than<tensor_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE tensor_argument(U&& source) {
    const auto& value = to_builtin<Converted>(source);
    using given = std::remove_cvref_t<decltype(value)>;
    if constexpr (std::is_same_v<given, tensor_view>) {
      layout_ = {value.shape, value.strides};
      take(value);
    } else if constexpr (is_tensor_ref<given>) {
      constexpr bool has_rank = std::tuple_size_v<decltype(value.shape)> == Rank;
      static_assert(has_rank, "tlaunch: the tensor's rank is not the parameter's");
      if constexpr (has_rank) {
        layout_ = {value.shape, value.strides};
      }
      take(value.data);
    } else {
      static_assert(
          never<U>,
          "tlaunch: a tensor parameter needs {pointer, shape}, {pointer, shape, strides} or a tensor");
    }
  }

  TLAUNCH_INLINE void give(auto& call, std::size_t operand) const {
    if (!is_sound_ || !call.template set_plain<sizeof(T)>(
                          operand, data_, extent_, device_index_, layout_.shape.values,
                          {layout_.strides.values.data(), layout_.strides.count})) [[unlikely]] {
      tensor_argument(*this).give_view(call, operand);  // a copy, so that the original stays in registers
    }
  }

  /// Generated headers call this, so its name is fixed.
  [[gnu::noinline]] void give_view(auto& call, std::size_t operand) const {
    layout_.give(call, operand, {data_, type_, device_, device_index_, extent_, {}, {}, read_only_});
  }

 private:
  /// What the pointer's conversion refused, the call refuses in its own words.
  TLAUNCH_INLINE void take(const pointer_argument<Where, T>& data) {
    std::array<word, pointer_words> words{};
    frame_writer out{words.data()};
    data.write(out);
    data_ = reinterpret_cast<void*>(words[0]);
    extent_ = words[1];
    device_index_ = out.device;
    const fault& found = out.first_fault;
    type_ = found.what == problem::wrong_dtype ? static_cast<dtype>(found.given) : type_;
    device_ = found.what == problem::wrong_device_type ? static_cast<device_type>(found.given) : device_;
    read_only_ = found.what == problem::read_only;
    is_sound_ = found.what == problem::none && layout_.has_rank();
  }

  void* data_ = nullptr;
  std::size_t extent_ = 0;
  int device_index_ = -1;
  dtype type_ = dtype_of<T>();
  device_type device_ = Where;
  bool read_only_ = false;
  bool is_sound_ = false;  ///< Its type, its kind of device and its rank are the parameter's.
  layout_argument<Rank> layout_;
};

/// What a query takes for a tensor: `{sizes...}`, `{shape, strides}`, or a tensor.
template <device_type Where, class T, std::size_t Rank>
class shape_argument {
 public:
  template <class... Sizes>
    requires(std::is_arithmetic_v<Sizes> && ...)
  shape_argument(Sizes... sizes) : layout_{dimensions<Rank>(sizes...)} {}

  shape_argument(const dimensions<Rank>& shape, const dimensions<Rank>& strides) : layout_{shape, strides} {}

  template <other_than<shape_argument> U, bool Converted = has_convert<U>>
    requires(!std::is_arithmetic_v<std::remove_cvref_t<U>>)
  shape_argument(U&& source) {
    const auto& value = to_builtin<Converted>(source);
    using given = std::remove_cvref_t<decltype(value)>;
    if constexpr (requires { layout_ = {value.shape, value.strides}; }) {
      layout_ = {value.shape, value.strides};
    } else if constexpr (integer_range<given>) {
      layout_.shape = value;
    } else {
      static_assert(never<U>, "tlaunch: a query needs {sizes...}, {shape, strides} or a tensor for a tensor");
    }
  }

  /// It stands at an address of its own, with every alignment.
  void give(auto& call, std::size_t operand) const {
    layout_.give(call, operand, {reinterpret_cast<void*>((operand + 1) << 44), dtype_of<T>(), Where});
  }

 private:
  layout_argument<Rank> layout_;
};

/// The function checks an integer's range, and a float stays a double until a kernel takes it, as in Python.
template <class T>
class number_argument {
  static_assert(any_integer<T> || any_floating<T>,
                "tlaunch: a function's parameter is a tensor_ref, an exported::returned or a number");

 public:
  template <other_than<number_argument> U, bool Converted = has_convert<U>>
  TLAUNCH_INLINE number_argument(U&& source) {
    frame_writer out{&bits_};
    std::conditional_t<any_integer<T>, integer_argument<std::int64_t>, floating_argument<double>>(source)
        .write(out);
    is_too_large_ = out.first_fault.what == problem::out_of_range;
  }

  TLAUNCH_INLINE void give(auto& call, std::size_t operand) const {
    call.set(operand, bits_);
    if (any_integer<T> && is_too_large_) [[unlikely]] {
      call.refuse(operand, {flaw::kind::above_int64, 0, bits_});
    }
  }

 private:
  word bits_ = 0;
  bool is_too_large_ = false;
};

/// One type in the signature of a function or a callback.
struct operand_type {
  dtype type = dtype::opaque;
  bool is_tensor = false;
  std::size_t rank = 0;
  bool written = false;
  bool is_result = false;

  friend bool operator==(const operand_type&, const operand_type&) = default;
};

template <device_type Where, class P>
struct operand_for {
  using type = number_argument<P>;
  using for_query = type;
  static constexpr operand_type declared{dtype_of<P>()};
};

template <device_type Where, class T, std::size_t Rank>
struct operand_for<Where, tensor_ref<T, Rank>> {
  using type = tensor_argument<Where, T, Rank>;
  using for_query = shape_argument<Where, T, Rank>;
  static constexpr operand_type declared{dtype_of<T>(), true, Rank, !std::is_const_v<T>};
};

template <device_type Where, class T, std::size_t Rank>
struct operand_for<Where, exported::returned<T, Rank>> {
  static_assert(!std::is_const_v<T>, "tlaunch: a result is not const");

  using type = tensor_argument<Where, T, Rank>;
  static constexpr operand_type declared{dtype_of<T>(), true, Rank, true, true};
};

}  // namespace detail::functions
}  // namespace tlaunch::inline v1
