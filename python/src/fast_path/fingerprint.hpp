#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "plain_descriptor.hpp"
#include "value_class.hpp"

namespace tlaunch::detail::python {

/// What Triton's key records of one parameter. fast_path.py has the same numbers.
struct records {
  static constexpr unsigned value = 1;  ///< A constexpr.
  static constexpr unsigned type = 2;
  static constexpr unsigned one_and_range = 4;
  static constexpr unsigned alignment = 8;
  static constexpr unsigned everything = type | one_and_range | alignment;
};

struct jit_parameter {
  PyObject* name;
  PyObject* default_value;  ///< Null if it has none.
  unsigned recorded;        ///< Of `records`.
};

/// All of a call that Triton's cache key depends on, as words: two calls with one fingerprint get one key.
/// The fast path never works out a key. It remembers the one that Triton made for the first such call.
///
/// Each value gives one tagged word, and those of the parameters come first. A value that needs more appends
/// them before its own is placed, and its tag says how many. So the words can be read back in only one way.
class fingerprint {
 public:
  /// `tokens` is a dictionary that numbers the objects seen so far.
  TLAUNCH_INLINE fingerprint(PyObject* tokens, bool has_pointer_ranges,
                             std::span<const jit_parameter> parameters, PyObject* const* values)
      : tokens_(tokens), has_pointer_ranges_(has_pointer_ranges), words_(parameters.size()) {
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      const word print = of_argument(values[index], parameters[index].recorded);
      words_[index] = print;
    }
  }

  [[nodiscard]] bool is_complete() const { return is_complete_; }
  [[nodiscard]] std::span<const word> words() const { return words_; }
  [[nodiscard]] known_values known() const { return {tensors_, descriptors_}; }

  /// After code that may have changed the arguments: as many of the tensors as are quick to read again.
  known_values known_again() {
    std::size_t count = 0;
    while (count < tensors_.size() && plain_tensors.covers(tensors_[count].source) &&
           plain_tensors.locate_again(tensors_[count])) {
      ++count;
    }
    return {{tensors_.data(), count}, {}};
  }

  /// Triton keys its options by their text.
  TLAUNCH_INLINE void add_setting(PyObject* value) { words_.push_back(of_value(value, true)); }

  /// `name` is interned, and a memo of this fingerprint keeps it.
  TLAUNCH_INLINE void add_option(PyObject* name, PyObject* value) {
    add_setting(value);
    words_.push_back(tagged(tag::option, reinterpret_cast<word>(name)));
  }

 private:
  enum class tag : std::uint8_t {
    builtin,
    integer,
    derived_integer,
    tensor,
    tuple,
    descriptor,
    descriptor_with_layout,
    option,
    small_number,
    number,
    text,
    token,
    hashed,
    repr
  };

  static constexpr word tagged(tag kind, word content) { return content << 4 | static_cast<word>(kind); }

  TLAUNCH_INLINE word of_argument(PyObject* value, unsigned recorded) {
    if (recorded <= records::value) {
      return recorded == 0 ? 0 : of_value(value, installed->keys_by_repr);
    }
    if (std::int64_t number = 0; read_small_integer(value, number)) {
      return of_integer(number == 1, static_cast<word>(number), 0, recorded);
    }
    if (PyFloat_CheckExact(value)) {
      return tagged(tag::builtin, reinterpret_cast<word>(&PyFloat_Type));
    }
    if (plain_tensors.covers(value)) [[likely]] {
      return of_tensor(value, recorded, value_class::torch_tensor);
    }
    return of_other_argument(value, recorded);
  }

  TLAUNCH_INLINE word of_value(PyObject* value, bool by_repr) {
    if (std::int64_t number = 0; read_small_integer(value, number)) {
      return tagged(tag::small_number, static_cast<word>(number));
    }
    if (value == Py_None || PyBool_Check(value)) {
      return tagged(tag::builtin, reinterpret_cast<word>(value));
    }
    if (PyUnicode_CheckExact(value) && PyUnicode_GET_LENGTH(value) == 0) {
      return tagged(tag::text, 0);
    }
    return of_other_value(value, by_repr);
  }

  [[gnu::noinline]] word of_other_value(PyObject* value, bool by_repr) {
    if (PyFloat_CheckExact(value)) {
      words_.push_back(std::bit_cast<word>(PyFloat_AS_DOUBLE(value)));
      return tagged(tag::number, 0);
    }
    if (PyUnicode_CheckExact(value) || PyLong_CheckExact(value)) {
      return tagged(tag::text, token(value));
    }
    return by_repr ? tagged(tag::repr, token(own(PyObject_Repr(value)))) : of_hashable(value);
  }

  /// With its hash: a dictionary may find an object by its address though it has changed since.
  word of_hashable(PyObject* value) {
    const Py_hash_t hash = PyObject_Hash(value);
    PyObject* const known = hash != -1 ? find_by_hash(tokens_, value, hash) : nullptr;
    words_.push_back(static_cast<word>(hash));
    return tagged(tag::hashed, known != nullptr ? static_cast<word>(extent_from(known)) : new_token(value));
  }

  /// From 1. Equal objects share one, as they share an entry in Triton's caches.
  TLAUNCH_INLINE word token(PyObject* value) {
    PyObject* const known = PyDict_GetItemWithError(tokens_, value);
    return known != nullptr ? static_cast<word>(extent_from(known)) : new_token(value);
  }

  TLAUNCH_COLD word new_token(PyObject* value) {
    if (PyErr_Occurred() != nullptr) {
      check(PyErr_ExceptionMatches(PyExc_Exception) != 0 ? 0 : -1);
      PyErr_Clear();  // it has no hash; Triton will say so, if it minds
      return give_up();
    }
    static constinit word last = 0;
    const object number = own(PyLong_FromUnsignedLong(++last));
    return PyLong_AsUnsignedLong(own(Py_XNewRef(PyDict_SetDefault(tokens_, value, number))));
  }

  word type_token(PyObject* value) { return token(reinterpret_cast<PyObject*>(Py_TYPE(value))); }

  word give_up() {
    is_complete_ = false;
    return 0;
  }

  /// `width` is 0 for i32, 1 for i64 and 2 for u64.
  TLAUNCH_INLINE static word of_integer(bool is_one, word low_bits, word width, unsigned recorded) {
    const unsigned facts =
        (is_one ? records::one_and_range : 0) | (low_bits % 16 == 0 ? records::alignment : 0);
    return tagged(tag::integer, (facts & recorded) | ((recorded & records::type) != 0 ? width : 0));
  }

  word of_any_integer(PyObject* value, unsigned recorded) {
    int overflow = 0;
    const std::int64_t number = PyLong_AsLongAndOverflow(value, &overflow);
    if (overflow == 0) {
      return of_integer(number == 1, static_cast<word>(number), std::in_range<std::int32_t>(number) ? 0 : 1,
                        recorded);
    }
    const word low_bits = PyLong_AsUnsignedLong(value);
    if (PyErr_Occurred() != nullptr) {
      PyErr_Clear();
      return give_up();
    }
    return of_integer(false, low_bits, 2, recorded);
  }

  [[gnu::noinline]] word of_other_argument(PyObject* value, unsigned recorded) {
    if (PyBool_Check(value) || value == Py_None) {
      return tagged(tag::builtin, reinterpret_cast<word>(Py_TYPE(value)));
    }
    if (PyLong_CheckExact(value)) {
      return of_any_integer(value, recorded);
    }
    if (PyLong_Check(value)) {
      words_.push_back(of_any_integer(value, recorded));
      return tagged(tag::derived_integer, type_token(value));
    }
    if (PyTuple_Check(value)) {
      return of_tuple(value);
    }
    switch (const value_class kind = class_of(value)) {
      case value_class::descriptor:
        return of_descriptor(value);
      case value_class::descriptor_with_layout:
        words_.push_back(of_descriptor(value));
        words_.push_back(of_other_value(attribute<"layout">(value), true));
        return tagged(tag::descriptor_with_layout, type_token(value));
      case value_class::floating:
        return tagged(tag::builtin, reinterpret_cast<word>(&PyFloat_Type));
      case value_class::constant:
        return of_other_value(value, installed->keys_by_repr);
      case value_class::function:
        return tagged(tag::token, token(attribute<"cache_key">(value)));
      default:
        return of_tensor(value, recorded, kind);
    }
  }

  [[gnu::noinline]] word of_tuple(PyObject* value) {
    if (Py_EnterRecursiveCall(" in a kernel's argument") != 0) {
      propagate();
    }
    const auto leave = [](PyObject* /*tuple*/) { Py_LeaveRecursiveCall(); };
    const std::unique_ptr<PyObject, decltype(leave)> entered(value);
    for (PyObject* element : items_of(value)) {
      words_.push_back(of_argument(element, records::everything));
    }
    return tagged(tag::tuple,
                  (PyTuple_CheckExact(value) ? 0 : type_token(value)) << 32 | items_of(value).size());
  }

  /// Numbers for dtypes from three sources, kept apart by their low byte.
  TLAUNCH_INLINE static word plain_dtype(PyObject* value) {
    return plain_tensors.dtype_of(value) << 8 | 0xFF;
  }
  word dtype_token(PyObject* type) { return token(type) << 8; }

  /// Returns a number for its dtype.
  [[gnu::noinline]] word read_other_tensor(PyObject* value, value_class kind, known_tensor& out) {
    const dl_exchange* exchange =
        kind == value_class::torch_tensor && !overrides_data_ptr(value) ? exchange_of(value) : nullptr;
    if (tensor_view tensor; exchange != nullptr && view_by_exchange(*exchange, value, tensor)) {
      out = {value, reinterpret_cast<word>(tensor.data), tensor.device, tensor.device_index};
      // DLPack calls PyTorch's narrower integers 8-bit ones too.
      const bool is_certain =
          tensor.type != dtype::opaque && tensor.type != dtype::i8 && tensor.type != dtype::u8;
      return is_certain ? static_cast<word>(tensor.type) : dtype_token(attribute<"dtype">(value));
    }
    const object data_ptr = optional_attribute<"data_ptr">(value);
    const object type = data_ptr != nullptr ? optional_attribute<"dtype">(value) : object();
    const object address = type != nullptr ? call(data_ptr) : object();
    if (address == nullptr || !PyLong_Check(address.get())) {
      out = {};
      return give_up();
    }
    out = {value, address_from(address), device_type::other, -1};
    return dtype_token(type);
  }

  TLAUNCH_INLINE word read_tensor(PyObject* value, value_class kind, known_tensor& out) {
    return plain_tensors.covers(value) && plain_tensors.locate(value, out)
               ? plain_dtype(value)
               : read_other_tensor(value, kind, out);
  }

  TLAUNCH_INLINE word of_tensor(PyObject* value, unsigned recorded, value_class kind) {
    known_tensor& tensor = tensors_.append();
    const word type = read_tensor(value, kind, tensor);
    const bool is_aligned = (recorded & records::alignment) != 0 && tensor.address % 16 == 0;
    const bool is_small =
        has_pointer_ranges_ && (recorded & records::one_and_range) != 0 && is_within_2gib(value, kind);
    return tagged(tag::tensor, ((recorded & records::type) != 0 ? type << 2 : 0) | (is_aligned ? 2U : 0U) |
                                   (is_small ? 1U : 0U));
  }

  [[gnu::noinline]] static bool is_within_2gib(PyObject* value, value_class kind) {
    constexpr auto most = static_cast<std::int64_t>(largest_32_bit_extent);
    if (const object range = optional_attribute<"ptr_range">(value); range != nullptr) {
      return extent_from(call(range)) <= most;
    }
    if (plain_tensors.covers(value)) {
      return plain_tensors.storage_bytes(value) <= most;
    }
    // Not `size()`, which is the same but for a detour through Python.
    return kind == value_class::torch_tensor &&
           extent_from(call_method<"nbytes">(call_method<"untyped_storage">(value))) <= most;
  }

  TLAUNCH_INLINE word of_descriptor(PyObject* value) {
    plain_descriptor plain;
    if (!plain.read(value, descriptors_.append())) [[unlikely]] {
      descriptors_.resize(descriptors_.size() - 1);
      return of_other_descriptor(value);
    }
    for (const std::int64_t extent : plain.block()) {
      words_.push_back(tagged(tag::small_number, static_cast<word>(extent)));
    }
    words_.push_back(plain_dtype(plain.base));
    return tagged(tag::descriptor, plain.block().size());
  }

  [[gnu::noinline]] word of_other_descriptor(PyObject* value) {
    PyObject* const base = kept_.keep(attribute<"base">(value));
    const object block = own(PySequence_Tuple(attribute<"block_shape">(value)));
    for (PyObject* extent : items_of(block)) {
      words_.push_back(of_value(extent, true));
    }
    words_.push_back(read_tensor(base, class_of(base), tensors_.append()));
    return tagged(tag::descriptor, items_of(block).size());
  }

  PyObject* tokens_;
  bool has_pointer_ranges_;
  bool is_complete_ = true;
  small_vector<word, 128> words_;
  small_vector<known_tensor, 32> tensors_;
  small_vector<known_descriptor, 4> descriptors_;
  kept_objects kept_;
};

}  // namespace tlaunch::detail::python
