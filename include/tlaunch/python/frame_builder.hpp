#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "../detail/arguments/recorded_shape.hpp"
#include "../detail/frame/frame.hpp"
#include "argument_site.hpp"
#include "parameter_table.hpp"
#include "small_vector.hpp"
#include "tensors.hpp"

namespace tlaunch::inline v1::detail::python {

struct conversion {
  std::string_view kernel;
  device_type backend;
  void* stream = nullptr;
};

/// Turns one call's Python arguments into a frame, or raises. It must live until the launch is enqueued.
///
/// It walks the arguments and reads what they hold. What is then accepted is up to the derived class,
/// `Rules`:
///
///   take_pointer, take_descriptor, floating, compare    convert or check one leaf of that kind
///   take_known                                          a quick way with a `shortcut`, or false
///   exchange_for, address_of, bare_address              serve `read_pointer`
template <class Rules>
class frame_builder {
 public:
  [[nodiscard]] frame_view frame() const {
    return {words_.data(), parameters_.data(), tensor_maps_.data(), device_, device_slot_};
  }

 private:
  friend Rules;

  TLAUNCH_INLINE frame_builder(const parameter_table& table, std::size_t hidden_words, const conversion& how)
      : site_{how.kernel, table.declared(), how.backend},
        stream_(how.stream),
        words_(table.counts().word_count + hidden_words),
        parameters_(table.counts().most_parameters + hidden_words),
        tensor_maps_(table.counts().descriptor_count) {}

  TLAUNCH_INLINE Rules& rules() { return static_cast<Rules&>(*this); }

  TLAUNCH_INLINE void take_all(const parameter_table& table, std::size_t hidden_words,
                               std::span<PyObject* const> arguments) {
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
    return rules().take_known(value, usual, words) || usual.kind == form::ignored;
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
      rules().take_pointer(value, rule, words[0], words[1]);
      check_multiple(dtype::opaque, words[0]);
      if (leaf.recorded_axes != 0) [[unlikely]] {
        record_shape(value, words + pointer_words);
      }
    } else if (leaf.kind == argument_kind::scalar && is_floating(leaf.type)) {
      words[0] = rules().floating(value);
    } else if (leaf.kind == argument_kind::scalar) {
      words[0] = site_.integer(value, leaf.type);
      check_multiple(leaf.type, words[0]);
    } else if (leaf.kind == argument_kind::descriptor) {
      rules().take_descriptor(value, rule, words);
    } else if (leaf.kind == argument_kind::blob) {
      take_blob(value, words);
    } else if (rule.is_compared) {
      rules().compare(value);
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

  [[gnu::noinline]] word read_pointer(PyObject* value, const step& rule, word& extent) {
    extent = unknown_extent;
    if (value == Py_None) {
      extent = 0;
      return 0;
    }
    if (PyLong_Check(value)) {
      return site_.integer(value, dtype::u64);
    }
    tensor_view tensor;
    const dl_exchange* exchange = Rules::exchange_for(value);
    if (exchange == nullptr || !view_by_exchange(*exchange, value, tensor)) {
      if (const object data_ptr = optional_attribute<"data_ptr">(value); data_ptr != nullptr) {
        if (const object range = rule.under_2gib ? optional_attribute<"ptr_range">(value) : object();
            range != nullptr) {
          extent = site_.integer(call(range), dtype::u64);
        }
        return rules().bare_address(site_.integer(call(data_ptr), dtype::u64));
      }
      if (!view_by_dlpack(value, stream_, kept_, tensor) &&
          !view_by_array_interface(value, site_.backend, tensor)) {
        site_.refuse_type(
            "an address, None, or an object with data_ptr(), __dlpack__() or __cuda_array_interface__",
            value);
      }
    }
    extent = tensor.extent;
    return rules().address_of(tensor, rule);
  }

  /// From an object such as Triton's `TensorDescriptor`.
  [[gnu::noinline]] void take_descriptor_fields(PyObject* value, const step& rule, word* words) {
    const descriptor_words fields{site_.leaf().rank};
    words[fields.nan_padding()] = words[fields.round_to_tf32()] = 0;
    const object base = optional_attribute<"base">(value);
    if (base == nullptr) {
      site_.refuse_type("a descriptor with base, shape and strides", value);
    }
    word extent = 0;
    rules().take_pointer(base, rule, words[0], extent);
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

  argument_site site_;
  void* stream_;
  const step* next_step_ = nullptr;
  std::size_t position_ = 0;
  int device_ = -1;
  std::uint32_t device_slot_ = 0;
  kept_objects kept_;
  small_vector<word, 128> words_;
  small_vector<void*, 128> parameters_;
  small_vector<tensor_map_bytes, 4> tensor_maps_;
};

}  // namespace tlaunch::inline v1::detail::python
