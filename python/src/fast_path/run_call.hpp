#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <tlaunch/python/small_vector.hpp>

#include "../launcher/counters.hpp"
#include "triton_state.hpp"

namespace tlaunch::detail::python {

TLAUNCH_INLINE bool is_interned(PyObject* text) {
  return PyUnicode_CheckExact(text) && PyUnicode_CHECK_INTERNED(text) != 0;
}

TLAUNCH_COLD inline object interned_copy(PyObject* text) {
  PyObject* copy = own(PyUnicode_FromObject(text)).release();
  PyUnicode_InternInPlace(&copy);
  return object::adopt(copy);
}

struct keyword {
  PyObject* name;  ///< Interned, so that names compare by address.
  PyObject* value;
};

/// The arguments of one `run(*args, **kwargs)`, on their way through autotuners and heuristics to the kernel.
/// `grid` and `warmup` are keywords like the others.
class run_call {
 public:
  TLAUNCH_INLINE explicit run_call(std::span<PyObject* const> values) : positional(values) {}

  [[nodiscard]] std::span<const keyword> keywords() const { return keywords_; }

  /// As vectorcall passes them: their values follow the positional ones.
  TLAUNCH_INLINE void add_passed_keywords(PyObject* names) {
    if (names == nullptr) {
      return;
    }
    const std::size_t earlier = keywords_.size();
    PyObject* const* value = positional.data() + positional.size();
    for (PyObject* given : items_of(names)) {
      PyObject* const name = as_interned(given);
      if (std::any_of(keywords_.begin(), keywords_.begin() + earlier,
                      [&](const keyword& other) { return other.name == name; })) {
        raise_repeated(name);
      }
      add(name, *value++);
    }
  }

  /// `name` is interned and new, and the caller keeps both alive.
  TLAUNCH_INLINE void add(PyObject* name, PyObject* value) { keywords_.push_back({name, value}); }

  /// As `add`, but it keeps both alive itself.
  TLAUNCH_INLINE void add_shared(PyObject* name, PyObject* value) {
    add(kept_.keep(share(name)), kept_.keep(share(value)));
  }

  /// Replaces the value of a keyword from `first` on, or appends one. An earlier one is a TypeError.
  void set(PyObject* given, object value, std::size_t first = 0) {
    PyObject* const name = kept_.keep(share(as_interned(given)));
    keyword* const found = std::ranges::find(keywords_, name, &keyword::name);
    if (found == keywords_.end()) {
      add(name, kept_.keep(std::move(value)));
    } else if (found >= keywords_.begin() + first) {
      found->value = kept_.keep(std::move(value));
    } else {
      raise_repeated(name);
    }
  }

  void drop_keywords_from(std::size_t first) { keywords_.resize(first); }

  /// `{**dict(zip(names, args)), **kwargs}`, for a tuple of names.
  [[nodiscard]] object by_name(PyObject* names) const {
    object out = own(PyDict_New());
    for (std::size_t index = 0; index < std::min(items_of(names).size(), positional.size()); ++index) {
      check(PyDict_SetItem(out, items_of(names)[index], positional[index]));
    }
    for (const auto& [name, value] : keywords_) {
      check(PyDict_SetItem(out, name, value));
    }
    return out;
  }

  /// Calls a Python function with these arguments, after `self` unless that is null.
  [[gnu::noinline]] object forward(PyObject* function, PyObject* self) const {
    small_vector<PyObject*, 64> values;
    if (self != nullptr) {
      values.push_back(self);
    }
    for (PyObject* value : positional) {
      values.push_back(value);
    }
    const std::size_t count = values.size();
    const object names = own(PyTuple_New(static_cast<Py_ssize_t>(keywords_.size())));
    for (const auto& [name, value] : keywords_) {
      PyTuple_SET_ITEM(names.get(), static_cast<Py_ssize_t>(values.size() - count), Py_NewRef(name));
      values.push_back(value);
    }
    return vectorcall(function, values.data(), count, names);
  }

  std::span<PyObject* const> positional;

 private:
  TLAUNCH_INLINE PyObject* as_interned(PyObject* name) {
    return is_interned(name) ? name : kept_.keep(interned_copy(name));
  }

  [[noreturn]] TLAUNCH_COLD static void raise_repeated(PyObject* name) {
    raise(PyExc_TypeError, text({"run() got multiple values for keyword argument '", view_of(name), "'"}));
  }

  small_vector<keyword, 32> keywords_;
  kept_objects kept_;
};

/// Calls `visit(key, value)` for each item of a mapping.
template <class Visit>
void for_each_item(PyObject* mapping, Visit visit) {
  const object items =
      PyDict_CheckExact(mapping) ? share(mapping) : call(reinterpret_cast<PyObject*>(&PyDict_Type), mapping);
  PyObject* key = nullptr;
  PyObject* value = nullptr;
  for (Py_ssize_t at = 0; PyDict_Next(items, &at, &key, &value) != 0;) {
    visit(share(key), share(value));
  }
}

/// `kernel.run(...)`, without leaving C++ if that is one of ours.
inline object run(PyObject* kernel, run_call& arguments);

}  // namespace tlaunch::detail::python
