#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "../launcher/counters.hpp"
#include "torch_calls.hpp"

namespace tlaunch::detail::python {

/// Takes a call apart. Its *leaves* are the tensors, integers and floats, which may change from call to call.
/// All the rest makes up its *kind*: words, and values that are compared by equality.
///
/// It finds the leaves in the order in which the tracer does.
class call_key {
 public:
  /// The exact types that are compared by equality, besides `str`, `bytes` and `int`.
  static inline std::array<PyObject*, 2> compared_types{};

  TLAUNCH_INLINE call_key() {}  // NOLINT(modernize-use-equals-default): `{}` must not clear the storage

  TLAUNCH_INLINE void add_word(word value) { words.push_back(value); }

  TLAUNCH_INLINE void add_equal(PyObject* value) {
    add_tag(tag::compared);
    compared.push_back(kept_.keep(share(value)));
  }

  /// Says why the call must run in Python, if it must.
  TLAUNCH_INLINE std::string_view add_arguments(std::span<PyObject* const> positional, PyObject* keywords) {
    const std::size_t named = keywords != nullptr ? items_of(keywords).size() : 0;
    add_tag(tag::tuple, positional.size());
    if (named != 0) {
      add_equal(keywords);
    }
    for (PyObject* value : std::span(positional.data(), positional.size() + named)) {
      add(value, 0);
    }
    return refusal_;
  }

  small_vector<word, 128> words;
  small_vector<PyObject*, 16> compared;
  small_vector<PyObject*, 8> identities;  ///< Objects whose addresses are among the words.
  small_vector<PyObject*, 64> leaves;
  bool is_grad_enabled = false;
  bool requires_grad = false;

 private:
  enum class tag : std::uint8_t {
    tensor,
    same_tensor,
    integer,
    floating,
    tuple,
    list,
    dictionary,
    compared,
    identity
  };

  // A list may contain itself.
  static constexpr int deepest = 32;
  static constexpr std::size_t most_words = 1 << 14;

  TLAUNCH_INLINE void add_tag(tag what, word count = 0) { add_word(count << 8 | static_cast<word>(what)); }

  TLAUNCH_INLINE void add_leaf(tag what, PyObject* value, word sort = 0) {
    add_word(sort | static_cast<word>(what));
    leaves.push_back(kept_.keep(share(value)));  // another thread may take it out of its list
  }

  TLAUNCH_INLINE void add(PyObject* value, int depth) {
    if (plain_tensors.covers(value)) {
      add_tensor(value);
    } else if (PyFloat_CheckExact(value)) {
      add_leaf(tag::floating, value);
    } else if (std::int64_t small = 0; read_small_integer(value, small)) {
      add_leaf(tag::integer, value);
    } else if (value == Py_None || PyBool_Check(value)) {
      add_tag(tag::identity);
      add_word(reinterpret_cast<word>(value));
    } else {
      add_other(value, depth);
    }
  }

  TLAUNCH_INLINE void add_tensor(PyObject* tensor) {
    if (PyObject** const seen = std::ranges::find(leaves, tensor); seen != leaves.end()) {
      add_tag(tag::same_tensor, static_cast<word>(seen - leaves.begin()));
      return;
    }
    const tensor_sort sort = torch->sort_of(tensor);
    requires_grad |= sort.requires_grad();
    add_leaf(tag::tensor, tensor, sort.rest);
    add_word(sort.keys);
  }

  [[gnu::noinline]] void add_other(PyObject* value, int depth) {
    if (depth > deepest || words.size() > most_words) [[unlikely]] {
      refusal_ = reason::argument;
    } else if (PyLong_CheckExact(value)) {
      int overflow = 0;
      PyLong_AsLongAndOverflow(value, &overflow);
      overflow == 0 ? add_leaf(tag::integer, value) : add_equal(value);
    } else if (PyTuple_CheckExact(value)) {
      add_items(tag::tuple, items_of(value), depth);
    } else if (PyList_CheckExact(value)) {
      add_items(tag::list, {items_field(value), static_cast<std::size_t>(size_field(value))}, depth);
    } else if (PyDict_CheckExact(value)) {
      add_dictionary(value, depth);
    } else if (PyTuple_Check(value) && class_attribute(Py_TYPE(value), interned<"_fields">()) != nullptr) {
      add_constant(reinterpret_cast<PyObject*>(Py_TYPE(value)));
      add_items(tag::tuple, items_of(value), depth);
    } else if (torch->is_tensor(value)) {
      refusal_ = reason::subclass;
    } else {
      add_constant(value);
    }
  }

  void add_items(tag what, std::span<PyObject* const> items, int depth) {
    add_tag(what, items.size());
    for (std::size_t index = 0; index < items.size() && has_room(); ++index) {
      add(items[index], depth + 1);
    }
  }

  void add_dictionary(PyObject* dictionary, int depth) {
    add_tag(tag::dictionary, static_cast<word>(PyDict_GET_SIZE(dictionary)));
    PyObject* key = nullptr;
    PyObject* item = nullptr;
    for (Py_ssize_t position = 0; has_room() && PyDict_Next(dictionary, &position, &key, &item) != 0;) {
      add_constant(key);
      add(item, depth + 1);
    }
  }

  bool has_room() {
    refusal_ = words.size() > most_words ? reason::argument : refusal_;
    return refusal_.empty();
  }

  void add_constant(PyObject* value) {
    if (PyUnicode_CheckExact(value) || PyLong_CheckExact(value) || PyBytes_CheckExact(value) ||
        std::ranges::count(compared_types, reinterpret_cast<PyObject*>(Py_TYPE(value))) != 0) {
      add_equal(value);
      return;
    }
    add_tag(tag::identity);
    add_word(reinterpret_cast<word>(value));
    identities.push_back(kept_.keep(share(value)));
  }

  std::string_view refusal_;
  kept_objects kept_;
};

inline object tuple_of(std::span<PyObject* const> values) {
  object tuple = own(PyTuple_New(std::ssize(values)));
  for (std::size_t index = 0; index < values.size(); ++index) {
    PyTuple_SET_ITEM(tuple.get(), static_cast<Py_ssize_t>(index), Py_NewRef(values[index]));
  }
  return tuple;
}

}  // namespace tlaunch::detail::python
