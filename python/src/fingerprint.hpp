#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <tlaunch/python/converter.hpp>

#include "triton_state.hpp"

namespace tlaunch::detail::python {

/// What Triton's key records of one parameter. fast_path.py has the same numbers.
struct records {
  static constexpr unsigned value = 1;  ///< A constexpr.
  static constexpr unsigned type = 2;
  static constexpr unsigned one_and_range = 4;
  static constexpr unsigned alignment = 8;
  static constexpr unsigned everything = type | one_and_range | alignment;
};

/// How fast_path.py classifies a type.
enum class value_class : std::uint8_t {
  other,
  torch_tensor,
  descriptor,
  descriptor_with_layout,
  constant,
  function,
  floating
};

/// All of a call that Triton's cache key depends on, as words: two calls with one fingerprint get one key.
/// The fast path never works out a key. It remembers the one that Triton made for the first such call.
class fingerprint {
 public:
  /// `tokens` is a dictionary that numbers the objects seen so far.
  TLAUNCH_INLINE fingerprint(PyObject* tokens, bool has_pointer_ranges)
      : tokens_(tokens), has_pointer_ranges_(has_pointer_ranges) {}

  [[nodiscard]] bool is_complete() const { return is_complete_; }
  [[nodiscard]] std::string_view bytes() const {
    return {reinterpret_cast<const char*>(words_.data()), words_.size() * sizeof(word)};
  }
  [[nodiscard]] std::span<const known_tensor> tensors() const { return tensors_; }

  TLAUNCH_INLINE void add_argument(PyObject* value, unsigned recorded) {
    if (recorded == records::value) {
      add_value(value, installed->keys_by_repr);
    } else if (recorded == 0) {
      return;
    } else if (PyLong_CheckExact(value)) {
      add_integer(value, recorded);
    } else if (PyFloat_CheckExact(value) || PyBool_Check(value) || value == Py_None) {
      add(tag::builtin, reinterpret_cast<word>(Py_TYPE(value)));
    } else {
      add_object(value, recorded);
    }
  }

  /// Triton keys its options by their text. `name` is interned.
  TLAUNCH_INLINE void add_option(PyObject* name, PyObject* value) {
    add(tag::option, token(name));
    add_value(value, true);
  }

  TLAUNCH_INLINE void add_value(PyObject* value, bool by_repr) {
    if (value == Py_None || PyBool_Check(value)) {
      add(tag::builtin, reinterpret_cast<word>(value));
      return;
    }
    if (PyLong_CheckExact(value)) {
      int overflow = 0;
      if (const std::int64_t number = PyLong_AsLongAndOverflow(value, &overflow); overflow == 0) {
        add(tag::number, 0);
        words_.push_back(static_cast<word>(number));
        return;
      }
    }
    if (PyUnicode_CheckExact(value)) {
      add(tag::text, PyUnicode_GET_LENGTH(value) == 0 ? 0 : token(value));
      return;
    }
    add_other_value(value, by_repr);
  }

 private:
  enum class tag : std::uint8_t {
    builtin,
    integer,
    tensor,
    tuple,
    descriptor,
    option,
    number,
    text,
    token,
    repr
  };

  TLAUNCH_INLINE void add(tag kind, word content) {
    words_.push_back(content << 4 | static_cast<word>(kind));
  }

  /// From 1. Equal objects share one, as they share an entry in Triton's caches.
  TLAUNCH_INLINE word token(PyObject* value) {
    PyObject* const known = PyDict_GetItemWithError(tokens_, value);
    return known != nullptr ? PyLong_AsUnsignedLong(known) : new_token(value);
  }

  TLAUNCH_COLD word new_token(PyObject* value) {
    if (PyErr_Occurred() != nullptr) {
      check(PyErr_ExceptionMatches(PyExc_Exception) != 0 ? 0 : -1);
      PyErr_Clear();  // it has no hash; Triton will say so, if it minds
      is_complete_ = false;
      return 0;
    }
    static constinit word last = 0;
    const object number = own(PyLong_FromUnsignedLong(++last));
    return PyLong_AsUnsignedLong(own(Py_XNewRef(PyDict_SetDefault(tokens_, value, number))));
  }

  word type_token(PyObject* value) { return token(reinterpret_cast<PyObject*>(Py_TYPE(value))); }

  [[gnu::noinline]] void add_other_value(PyObject* value, bool by_repr) {
    if (PyFloat_CheckExact(value)) {
      add(tag::number, 1);
      words_.push_back(std::bit_cast<word>(PyFloat_AS_DOUBLE(value)));
    } else if (by_repr) {
      add(tag::repr, token(own(PyObject_Repr(value))));
    } else {
      add(tag::token, token(value));
    }
  }

  TLAUNCH_INLINE void add_integer(PyObject* value, unsigned recorded) {
    int overflow = 0;
    const std::int64_t number = PyLong_AsLongAndOverflow(value, &overflow);
    word low_bits = static_cast<word>(number);
    if (overflow != 0) [[unlikely]] {
      low_bits = PyLong_AsUnsignedLong(value);
      if (PyErr_Occurred() != nullptr) {
        PyErr_Clear();
        is_complete_ = false;
      }
    }
    const word width = overflow != 0 ? 2 : number != static_cast<std::int32_t>(number) ? 1 : 0;
    add(tag::integer, ((recorded & records::type) != 0 ? width : 0) |
                          ((recorded & records::one_and_range) != 0 && number == 1 ? 4U : 0U) |
                          ((recorded & records::alignment) != 0 && low_bits % 16 == 0 ? 8U : 0U));
  }

  static value_class class_of(PyObject* value) {
    static constinit recent_answers<value_class> classes;
    auto* const type = reinterpret_cast<PyObject*>(Py_TYPE(value));
    return classes.about(
        type, [type] { return static_cast<value_class>(integer_from(call(installed->classify, type))); });
  }

  [[gnu::noinline]] void add_object(PyObject* value, unsigned recorded) {
    if (PyTuple_Check(value)) {
      add_tuple(value);
    } else if (PyLong_Check(value)) {
      add(tag::token, type_token(value));
      add_integer(value, recorded);
    } else if (const value_class kind = class_of(value); kind <= value_class::torch_tensor) [[likely]] {
      add_tensor(value, recorded, kind);
    } else if (kind == value_class::floating) {
      add(tag::builtin, reinterpret_cast<word>(&PyFloat_Type));
    } else if (kind == value_class::constant) {
      add_other_value(value, installed->keys_by_repr);
    } else if (kind == value_class::function) {
      add(tag::token, token(attribute<"cache_key">(value)));
    } else {
      add_descriptor(value, kind);
    }
  }

  void add_tuple(PyObject* value) {
    if (Py_EnterRecursiveCall(" in a kernel's argument") != 0) {
      propagate();
    }
    const auto leave = [](PyObject* /*tuple*/) { Py_LeaveRecursiveCall(); };
    const std::unique_ptr<PyObject, decltype(leave)> entered(value);
    add(tag::tuple, (PyTuple_CheckExact(value) ? 0 : type_token(value)) << 32 | items_of(value).size());
    for (PyObject* element : items_of(value)) {
      add_argument(element, records::everything);
    }
  }

  /// Returns a number for its dtype.
  TLAUNCH_INLINE word read_tensor(PyObject* value, value_class kind, known_tensor& out) {
    const dl_exchange* exchange = kind == value_class::torch_tensor ? exchange_of(value) : nullptr;
    if (tensor_view tensor; exchange != nullptr && view_by_exchange(*exchange, value, tensor)) [[likely]] {
      out = {value, reinterpret_cast<word>(tensor.data), tensor.device, tensor.device_index};
      // DLPack calls PyTorch's narrower integers 8-bit ones too.
      const bool is_certain =
          tensor.type != dtype::opaque && tensor.type != dtype::i8 && tensor.type != dtype::u8;
      return is_certain ? static_cast<word>(tensor.type) : token(attribute<"dtype">(value)) << 8;
    }
    return read_by_attributes(value, out);
  }

  [[gnu::noinline]] word read_by_attributes(PyObject* value, known_tensor& out) {
    const object data_ptr = optional_attribute<"data_ptr">(value);
    const object type = data_ptr != nullptr ? optional_attribute<"dtype">(value) : object();
    const object address = type != nullptr ? call(data_ptr) : object();
    if (address == nullptr || !PyLong_Check(address.get())) {
      is_complete_ = false;
      return 0;
    }
    out = {value, address_from(address), device_type::other, -1};
    return token(type) << 8;
  }

  TLAUNCH_INLINE void add_tensor(PyObject* value, unsigned recorded, value_class kind) {
    known_tensor tensor{};
    const word type = read_tensor(value, kind, tensor);
    tensors_.push_back(tensor);
    const bool is_aligned = (recorded & records::alignment) != 0 && tensor.address % 16 == 0;
    const bool is_small =
        has_pointer_ranges_ && (recorded & records::one_and_range) != 0 && is_within_2gib(value, kind);
    add(tag::tensor,
        ((recorded & records::type) != 0 ? type << 2 : 0) | (is_aligned ? 2U : 0U) | (is_small ? 1U : 0U));
  }

  [[gnu::noinline]] static bool is_within_2gib(PyObject* value, value_class kind) {
    object bytes;
    if (const object range = optional_attribute<"ptr_range">(value); range != nullptr) {
      bytes = call(range);
    } else if (kind == value_class::torch_tensor) {
      // Not `size()`, which is the same but for a detour through Python.
      bytes = call_method<"nbytes">(call_method<"untyped_storage">(value));
    }
    return bytes != nullptr && extent_from(bytes) <= static_cast<std::int64_t>(largest_32_bit_extent);
  }

  void add_descriptor(PyObject* value, value_class kind) {
    PyObject* const base = kept_.keep(attribute<"base">(value));
    known_tensor tensor{};
    add(tag::descriptor, read_tensor(base, class_of(base), tensor));
    tensors_.push_back(tensor);
    const object block = own(PySequence_Tuple(attribute<"block_shape">(value)));
    add(tag::tuple, items_of(block).size());
    for (PyObject* extent : items_of(block)) {
      add_value(extent, true);
    }
    if (kind == value_class::descriptor_with_layout) {
      add(tag::token, type_token(value));
      add_other_value(attribute<"layout">(value), true);
    }
  }

  PyObject* tokens_;
  bool has_pointer_ranges_;
  bool is_complete_ = true;
  small_vector<word, 128> words_;
  small_vector<known_tensor, 32> tensors_;
  kept_objects kept_;
};

}  // namespace tlaunch::detail::python
