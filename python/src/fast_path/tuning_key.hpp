#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <span>
#include <tlaunch/python/tensors.hpp>
#include <vector>

#include "run_call.hpp"

// What an autotuner's choice depends on: as Triton's own key, and as words that are quicker to make.
namespace tlaunch::detail::python {

/// `str(value.dtype)`, interned, or null if it has no dtype.
inline object dtype_text(PyObject* value) {
  if (PyLong_CheckExact(value) || PyFloat_CheckExact(value) || PyBool_Check(value) || value == Py_None) {
    return {};
  }
  const object type = optional_attribute<"dtype">(value);
  if (type == nullptr) {
    return {};
  }
  static auto* const texts = new recent_answers<object>;
  return texts->about(type, [&] { return interned_copy(own(PyObject_Str(type))); });
}

/// Names that Triton took from a signature are interned, and those in an autotuner's `key` nearly always.
inline bool same_name(PyObject* a, PyObject* b) {
  return a == b || (!(is_interned(a) && is_interned(b)) && check(PyObject_RichCompareBool(a, b, Py_EQ)) != 0);
}

/// The key of the autotuner's own cache: the values that it is keyed on, then the dtypes of all arguments.
inline object tuning_key(PyObject* tuner, const run_call& arguments) {
  const object name_tuple = own(PySequence_Tuple(attribute<"arg_names">(tuner)));
  const auto names = items_of(name_tuple);
  small_vector<keyword, 64> given;
  for (std::size_t index = 0; index < std::min(names.size(), arguments.positional.size()); ++index) {
    given.push_back({names[index], arguments.positional[index]});
  }
  // A keyword that repeats a positional argument is an error whichever config is chosen.
  const auto remaining = names.subspan(given.size());
  for (const keyword& passed : arguments.keywords()) {
    if (std::ranges::any_of(remaining, [&](PyObject* name) { return same_name(name, passed.name); })) {
      given.push_back(passed);
    }
  }

  kept_objects kept;
  small_vector<PyObject*, 64> parts;
  for (PyObject* wanted : items_of(kept.keep(own(PySequence_Tuple(attribute<"keys">(tuner)))))) {
    const keyword* found =
        std::ranges::find_if(given, [&](const keyword& passed) { return same_name(passed.name, wanted); });
    if (found != given.end()) {
      parts.push_back(found->value);
    }
  }
  for (const keyword& passed : given) {
    if (object type = dtype_text(passed.value); type != nullptr) {
      parts.push_back(kept.keep(std::move(type)));
    }
  }
  object key = own(PyTuple_New(static_cast<Py_ssize_t>(parts.size())));
  for (std::size_t index = 0; index < parts.size(); ++index) {
    PyTuple_SET_ITEM(key.get(), static_cast<Py_ssize_t>(index), Py_NewRef(parts[index]));
  }
  return key;
}

struct tuned_parameter {
  object name;  ///< Interned.
  bool is_in_key;
};

/// Two calls with the same words have the same `tuning_key` and the same names of keywords.
class tuning_words {
 public:
  TLAUNCH_INLINE tuning_words(std::span<const tuned_parameter> parameters, const run_call& arguments) {
    const std::size_t given = std::min(parameters.size(), arguments.positional.size());
    words_.push_back(given);
    for (std::size_t index = 0; index < given; ++index) {
      add(arguments.positional[index], parameters[index].is_in_key);
    }
    for (const keyword& passed : arguments.keywords()) {
      add_text(passed.name);
      for (const tuned_parameter& parameter : parameters.subspan(given)) {
        if (parameter.name == passed.name) {
          add(passed.value, parameter.is_in_key);
        }
      }
    }
  }

  /// False if the key has more than numbers and interned strings.
  [[nodiscard]] bool is_complete() const { return is_complete_; }
  [[nodiscard]] std::span<const word> words() const { return words_; }

  /// The strings whose addresses are among the words. Whoever keeps the words must keep these.
  [[nodiscard]] std::vector<object> texts() const {
    std::vector<object> kept(texts_.size());
    std::ranges::transform(texts_, kept.begin(), [](PyObject* text) { return share(text); });
    return kept;
  }

 private:
  // No object has an address as low as these.
  static constexpr word no_dtype = 0;
  static constexpr word integer_follows = 1;
  static constexpr word float_follows = 2;
  static constexpr word first_torch_dtype = 3;

  TLAUNCH_INLINE void add(PyObject* value, bool is_in_key) {
    if (is_in_key) {
      add_key(value);
    } else if (PyLong_CheckExact(value) || PyFloat_CheckExact(value)) {
      words_.push_back(no_dtype);
    } else if (plain_tensors.covers(value)) {
      words_.push_back(first_torch_dtype + plain_tensors.dtype_of(value));
    } else if (object type = dtype_text(value); type != nullptr) {
      add_text(kept_.keep(std::move(type)));
    } else {
      words_.push_back(no_dtype);
    }
  }

  TLAUNCH_INLINE void add_key(PyObject* value) {
    if (PyLong_CheckExact(value)) {
      const std::int64_t number = extent_from(value);
      words_.push_back(integer_follows);
      words_.push_back(static_cast<word>(number));
      is_complete_ = is_complete_ && number != INT64_MAX && number != INT64_MIN;  // it may have saturated
    } else if (PyFloat_CheckExact(value) && !std::isnan(PyFloat_AS_DOUBLE(value))) {
      words_.push_back(float_follows);
      words_.push_back(std::bit_cast<word>(PyFloat_AS_DOUBLE(value)));
    } else if (value == Py_None || PyBool_Check(value)) {
      words_.push_back(reinterpret_cast<word>(value));
    } else if (is_interned(value)) {
      add_text(value);
    } else {
      is_complete_ = false;
    }
  }

  TLAUNCH_INLINE void add_text(PyObject* text) {
    words_.push_back(reinterpret_cast<word>(text));
    texts_.push_back(text);
  }

  bool is_complete_ = true;
  small_vector<word, 64> words_;
  small_vector<PyObject*, 32> texts_;
  kept_objects kept_;
};

}  // namespace tlaunch::detail::python
