#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>

#include "../detail/arguments/recorded_shape.hpp"
#include "../detail/frame/frame.hpp"
#include "argument_site.hpp"
#include "parameter_table.hpp"
#include "small_vector.hpp"
#include "tensors.hpp"

namespace tlaunch::inline v1::detail::python {

/// A tensor that the caller has read already, and whose type and extent it has matched with the binary.
struct known_tensor {
  PyObject* source;
  word address;
  device_type device;  ///< `other` if the tensor does not say.
  int device_index;
};

struct known_descriptor {
  static constexpr std::uint32_t most_axes = 5;

  PyObject* source;
  known_tensor base;
  std::uint32_t rank;
  bool pads_with_nan;
  bool rounds_to_tf32;
  std::array<std::int64_t, most_axes> shape;
  std::array<std::int64_t, most_axes> strides;
};

/// What the caller has read already, in the order of the arguments.
struct known_values {
  std::span<const known_tensor> tensors;
  std::span<const known_descriptor> descriptors;
};

/// What makes a conversion Triton's: it takes a tensor of any dtype, and any memory that the device can
/// reach.
class triton_rules {
 public:
  /// The device's own address for a tensor's.
  [[nodiscard]] virtual word reach(const argument_site& site, word address) const = 0;

  int device = -1;  ///< Tensors that say that they are here need no `reach`.

 protected:
  ~triton_rules() = default;
};

struct conversion {
  std::string_view kernel;
  device_type backend;
  void* stream = nullptr;
  const triton_rules* triton = nullptr;
  known_values known{};
};

/// Turns one call's Python arguments into a frame, or raises. It must live until the launch is enqueued.
class converter {
 public:
  TLAUNCH_INLINE converter(const parameter_table& table, std::size_t hidden_words, const conversion& how,
                           std::span<PyObject* const> arguments)
      : how_(how),
        site_{how.kernel, table.declared(), how.backend},
        next_step_(table.steps()),
        next_tensor_(how.known.tensors.data()),
        tensors_end_(next_tensor_ + how.known.tensors.size()),
        words_(table.counts().word_count + hidden_words),
        parameters_(table.counts().most_parameters + hidden_words),
        tensor_maps_(table.counts().descriptor_count) {
    if (arguments.size() != table.argument_count()) [[unlikely]] {
      site_.refuse(PyExc_TypeError, fail(errc::bad_argument, {"expected ", table.argument_count(),
                                                              " arguments, got ", arguments.size()}));
    }
    const shortcut* const shortcuts = table.shortcuts();
    word* const words = words_.data();
    for (std::size_t position = 0; position < arguments.size(); ++position) {
      if (const shortcut& usual = shortcuts[position]; !take_usual(arguments[position], usual, words)) {
        position_ = position;
        next_step_ = table.steps() + usual.first_step;
        site_.index = usual.first_slot;
        take(arguments[position]);
      }
    }
    std::fill(words_.end() - hidden_words, words_.end(), 0);
  }

  [[nodiscard]] frame_view frame() const {
    return {words_.data(), parameters_.data(), tensor_maps_.data(), device_, device_slot_};
  }

 private:
  /// It refuses nothing: that is left to `take`.
  TLAUNCH_INLINE bool take_usual(PyObject* value, const shortcut& usual, word* words) {
    using form = shortcut::form;
    if (std::int64_t number = 0; read_small_integer(value, number)) {
      if (usual.kind == form::integer) [[likely]] {
        words[usual.first_word] = static_cast<word>(number);
        return number >= usual.least && number <= usual.most &&
               (static_cast<word>(number) & usual.low_bits) == 0;
      }
      return usual.kind == form::ignored || (usual.kind == form::folded_integer && number == usual.least);
    }
    if (usual.kind == form::pointer) {
      if (!is_next_tensor(value) || !is_here(*next_tensor_) ||
          (next_tensor_->address & usual.low_bits) != 0) {
        return false;
      }
      words[usual.first_word] = next_tensor_++->address;
      words[usual.first_word + 1] = unknown_extent;
      return true;
    }
    if (usual.kind == form::descriptor) {
      return take_known_descriptor(value, usual.rank, words + usual.first_word);
    }
    if (usual.kind == form::fp32 && PyFloat_CheckExact(value) && how_.triton != nullptr) {
      words[usual.first_word] = std::bit_cast<std::uint32_t>(static_cast<float>(PyFloat_AS_DOUBLE(value)));
      return true;
    }
    return usual.kind == form::ignored;
  }

  [[gnu::noinline]] void take(PyObject* value) {
    const step& rule = *next_step_++;
    if (rule.tuple_size != step::not_a_tuple) [[unlikely]] {
      take_tuple(value, rule.tuple_size);
      return;
    }
    const slot& leaf = site_.leaf();
    word* const words = words_.data() + leaf.first_word;
    if (leaf.kind == argument_kind::pointer) {
      take_pointer(value, rule, words[0], words[1]);
      check_multiple(dtype::opaque, words[0]);
      if (leaf.recorded_axes != 0) [[unlikely]] {
        record_shape(value, words + pointer_words);
      }
    } else if (leaf.kind == argument_kind::scalar && is_floating(leaf.type)) {
      words[0] = site_.floating(value, how_.triton != nullptr);
    } else if (leaf.kind == argument_kind::scalar) {
      words[0] = site_.integer(value, leaf.type);
      check_multiple(leaf.type, words[0]);
    } else if (leaf.kind == argument_kind::descriptor) {
      if (!take_known_descriptor(value, leaf.rank, words)) {
        take_descriptor(value, rule, words);
      }
    } else if (leaf.kind == argument_kind::blob) {
      take_blob(value, words);
    } else if (rule.is_compared) {
      site_.compare(value, how_.triton != nullptr);
    }
    ++site_.index;
  }

  [[gnu::noinline]] void take_tuple(PyObject* value, std::size_t size) {
    const bool is_sequence = PyTuple_Check(value) || PyList_Check(value);
    const object elements = is_sequence ? own(PySequence_Tuple(value)) : object();
    if (!is_sequence || items_of(elements).size() != size) {
      const std::string got =
          is_sequence ? text({"one of ", items_of(elements).size()}) : std::string(type_name(value));
      site_.refuse(PyExc_TypeError,
                   fail(errc::bad_argument,
                        {"argument ", position_, ": expected a tuple of ", size, " values, got ", got}));
    }
    for (PyObject* element : items_of(elements)) {
      take(element);
    }
  }

  TLAUNCH_INLINE void check_multiple(dtype type, word value) const {
    if ((value & (site_.leaf().expected - 1)) != 0) [[unlikely]] {
      site_.refuse({problem::not_a_multiple, type, value});
    }
  }

  TLAUNCH_INLINE bool is_next_tensor(PyObject* value) const {
    return next_tensor_ != tensors_end_ && next_tensor_->source == value;
  }

  TLAUNCH_INLINE void take_pointer(PyObject* value, const step& rule, word& address, word& extent) {
    extent = unknown_extent;
    if (is_next_tensor(value)) {
      address = reached(*next_tensor_++);
      return;
    }
    address = read_pointer(value, rule, extent);
    // Triton's callers vouch for what they cannot measure.
    if (rule.under_2gib && extent > largest_32_bit_extent &&
        (how_.triton == nullptr || extent != unknown_extent)) {
      site_.refuse(fault::of(problem::too_large, extent));
    }
  }

  [[gnu::noinline]] word read_pointer(PyObject* value, const step& rule, word& extent) {
    if (value == Py_None) {
      extent = 0;
      return 0;
    }
    if (PyLong_Check(value)) {
      return site_.integer(value, dtype::u64);
    }
    tensor_view tensor;
    const dl_exchange* exchange =
        how_.triton != nullptr && overrides_data_ptr(value) ? nullptr : exchange_of(value);
    if (exchange == nullptr || !view_by_exchange(*exchange, value, tensor)) {
      if (const object data_ptr = optional_attribute<"data_ptr">(value); data_ptr != nullptr) {
        if (const object range = rule.under_2gib ? optional_attribute<"ptr_range">(value) : object();
            range != nullptr) {
          extent = site_.integer(call(range), dtype::u64);
        }
        return reached({value, site_.integer(call(data_ptr), dtype::u64), device_type::other, -1});
      }
      if (!view_by_dlpack(value, how_.stream, kept_, tensor) &&
          !view_by_array_interface(value, how_.backend, tensor)) {
        site_.refuse_type(
            "an address, None, or an object with data_ptr(), __dlpack__() or __cuda_array_interface__",
            value);
      }
    }
    extent = tensor.extent;
    return address_of(tensor, rule);
  }

  TLAUNCH_INLINE bool is_here(const known_tensor& tensor) const {
    return how_.triton == nullptr ||
           (tensor.device == how_.backend && tensor.device_index == how_.triton->device);
  }

  TLAUNCH_INLINE word reached(const known_tensor& tensor) const {
    return is_here(tensor) || tensor.address == 0 ? tensor.address
                                                  : how_.triton->reach(site_, tensor.address);
  }

  word address_of(const tensor_view& tensor, const step& rule) {
    const auto address = reinterpret_cast<word>(tensor.data);
    if (how_.triton != nullptr) {
      return reached({nullptr, address, tensor.device, tensor.device_index});
    }
    if (tensor.device != how_.backend) {
      site_.refuse(fault::of(problem::wrong_device_type, static_cast<word>(tensor.device)));
    }
    if (site_.leaf().type != dtype::opaque && tensor.type != site_.leaf().type) {
      site_.refuse(fault::of(problem::wrong_dtype, static_cast<word>(tensor.type)));
    }
    if (rule.is_written && tensor.read_only) {
      site_.refuse({problem::read_only});
    }
    if (how_.backend != device_type::cpu && tensor.device_index >= 0 && tensor.device_index != device_) {
      if (device_ >= 0) {
        site_.refuse(fault::of(problem::wrong_device, tensor.device_index), device_);
      }
      device_ = tensor.device_index;
      device_slot_ = site_.index;
    }
    return address;
  }

  TLAUNCH_INLINE bool take_known_descriptor(PyObject* value, std::uint32_t rank, word* words) {
    std::span<const known_descriptor>& remaining = how_.known.descriptors;
    if (remaining.empty() || remaining.front().source != value) {
      return false;
    }
    const known_descriptor& known = std::exchange(remaining, remaining.subspan(1)).front();
    if (known.rank != rank || !is_here(known.base)) {
      return false;
    }
    const descriptor_words fields{rank};
    words[0] = known.base.address;
    for (std::uint32_t axis = 0; axis < fields.rank; ++axis) {
      words[descriptor_words::shape(axis)] = static_cast<word>(known.shape[axis]);
      words[fields.stride(axis)] = static_cast<word>(known.strides[axis]);
    }
    words[fields.nan_padding()] = known.pads_with_nan ? 1 : 0;
    words[fields.round_to_tf32()] = known.rounds_to_tf32 ? 1 : 0;
    return true;
  }

  [[gnu::noinline]] void take_descriptor(PyObject* value, const step& rule, word* words) {
    const descriptor_words fields{site_.leaf().rank};
    words[fields.nan_padding()] = words[fields.round_to_tf32()] = 0;
    // An array has a base, a shape and strides too, but they mean something else.
    if (tensor_view tensor; how_.triton == nullptr && view_by_dlpack(value, how_.stream, kept_, tensor)) {
      words[0] = address_of(tensor, rule);
      take_axes(tensor, words);
      return;
    }
    const object base = optional_attribute<"base">(value);
    if (base == nullptr) {
      site_.refuse_type("a descriptor with base, shape and strides", value);
    }
    word extent = 0;
    take_pointer(base, rule, words[0], extent);
    take_integers("shape", attribute<"shape">(value), words + descriptor_words::shape(0));
    take_integers("strides", attribute<"strides">(value), words + fields.stride(0));
    if (const object padding = optional_attribute<"padding">(value);
        padding != nullptr && padding != interned<"zero">()) {
      const std::string_view fill = PyUnicode_Check(padding.get()) ? view_of(padding) : type_name(padding);
      if (fill != "zero" && fill != "nan") {
        site_.refuse(PyExc_ValueError, {"the padding 'zero' or 'nan'"}, {fill});
      }
      words[fields.nan_padding()] = fill == "nan" ? 1 : 0;
    }
    if (const object rounds = optional_attribute<"round_f32_to_tf32">(value); rounds != nullptr) {
      words[fields.round_to_tf32()] = is_true(rounds) ? 1 : 0;
    }
  }

  void take_axes(const tensor_view& tensor, word* words) const {
    const descriptor_words fields{site_.leaf().rank};
    if (tensor.shape.size() != fields.rank) {
      site_.refuse(fault::of(problem::wrong_rank, tensor.shape.size()));
    }
    std::ranges::copy(tensor.shape, words + descriptor_words::shape(0));
    std::ranges::copy(tensor.strides, words + fields.stride(0));
    if (tensor.strides.empty()) {
      fill_compact_strides(tensor.shape, reinterpret_cast<std::int64_t*>(words + fields.stride(0)));
    }
  }

  void take_integers(const char* field, const object& given, word* words) const {
    // torch.Size is a subclass of tuple, which PySequence_Tuple would copy.
    const object numbers = PyTuple_Check(given.get()) ? given : own(PySequence_Tuple(given));
    if (items_of(numbers).size() != site_.leaf().rank) {
      site_.refuse(PyExc_ValueError, {field, " of ", site_.leaf().rank, " dimensions"},
                   {items_of(numbers).size()});
    }
    for (PyObject* number : items_of(numbers)) {
      *words++ = site_.integer(number, dtype::i64);
    }
  }

  /// For the NPU's profiler.
  [[gnu::noinline]] void record_shape(PyObject* value, word* words) const {
    const object shape = optional_attribute<"shape">(value);
    const bool is_tensor = shape != nullptr && PyTuple_Check(shape.get());
    small_vector<std::int64_t, 8> extents;
    for (PyObject* extent : is_tensor ? items_of(shape) : std::span<PyObject* const>()) {
      extents.push_back(static_cast<std::int64_t>(site_.integer(extent, dtype::i64)));
    }
    recorded_shape{is_tensor, site_.leaf().type, extents}.write(words, site_.leaf().recorded_axes);
  }

  TLAUNCH_COLD void take_blob(PyObject* value, word* words) const {
    if (PyObject_CheckBuffer(value) == 0) {
      site_.refuse_type("bytes or a ctypes structure", value);
    }
    const object bytes = own(PyBytes_FromObject(value));
    const std::uint32_t size = site_.leaf().size;
    if (PyBytes_GET_SIZE(bytes.get()) != size) {
      site_.refuse(PyExc_ValueError, {size, " bytes"}, {PyBytes_GET_SIZE(bytes.get())});
    }
    words[(size - 1) / sizeof(word)] = 0;
    std::memcpy(words, PyBytes_AS_STRING(bytes.get()), size);
  }

  conversion how_;
  argument_site site_;
  const step* next_step_;
  const known_tensor* next_tensor_;
  const known_tensor* tensors_end_;
  std::size_t position_ = 0;
  int device_ = -1;
  std::uint32_t device_slot_ = 0;
  kept_objects kept_;
  small_vector<word, 128> words_;
  small_vector<void*, 128> parameters_;
  small_vector<tensor_map_bytes, 4> tensor_maps_;
};

}  // namespace tlaunch::inline v1::detail::python
