#pragma once

#include <algorithm>

#include "triton_state.hpp"

// Triton refuses to launch a kernel if a global that it was compiled with has changed.
namespace tlaunch::detail::python {

inline bool is_plainly_equal(PyObject* a, PyObject* b, int depth);

inline bool has_equal_items(PyObject* a, PyObject* b, int depth) {
  PyObject* name = nullptr;
  PyObject* value = nullptr;
  for (Py_ssize_t at = 0; PyDict_Next(a, &at, &name, &value) != 0;) {
    const object held = share(value);
    const object other = share(find_item(b, share(name)));
    if (other == nullptr || !is_plainly_equal(held, other, depth)) {
      return false;
    }
  }
  return PyDict_GET_SIZE(a) == PyDict_GET_SIZE(b);
}

/// Triton compares a global with a deep copy of it, and its constexprs and dtypes compare in Python. This
/// sees the usual equal pairs without that. False means only that Python must be asked.
inline bool is_plainly_equal(PyObject* a, PyObject* b, int depth) {
  if (a == b) {
    return true;
  }
  PyTypeObject* const type = Py_TYPE(a);
  if (type != Py_TYPE(b) || depth-- == 0) {
    return false;
  }
  if (reinterpret_cast<PyObject*>(type) == installed->constexpr_type) {
    const object left = attribute<"value">(a);
    const object right = attribute<"value">(b);
    return is_plainly_equal(left, right, depth) || check(PyObject_RichCompareBool(left, right, Py_NE)) == 0;
  }
  if (PyLong_CheckExact(a) || PyFloat_CheckExact(a) || PyUnicode_CheckExact(a)) {
    return check(PyObject_RichCompareBool(a, b, Py_EQ)) != 0;
  }
  if (PyTuple_Check(a) || PyList_CheckExact(a)) {
    const object left = own(PySequence_Tuple(a));
    const object right = own(PySequence_Tuple(b));
    return std::ranges::equal(items_of(left), items_of(right), [depth](PyObject* one, PyObject* other) {
      return is_plainly_equal(one, other, depth);
    });
  }
  // Gluon's layouts are dataclasses.
  if (PyType_IsSubtype(type, reinterpret_cast<PyTypeObject*>(installed->dtype_type.get())) == 0 &&
      optional_attribute<"__dataclass_fields__">(a) == nullptr) {
    return false;
  }
  const object left = optional_attribute<"__dict__">(a);
  const object right = optional_attribute<"__dict__">(b);
  return left != nullptr && right != nullptr && PyDict_Check(left.get()) && PyDict_Check(right.get()) &&
         PyDict_GET_SIZE(left.get()) != 0 && has_equal_items(left, right, depth);
}

/// `used` is a jit function's `used_global_vals`.
TLAUNCH_INLINE bool globals_have_changed(PyObject* used) {
  constexpr int deepest = 8;
  if (!PyDict_Check(used)) [[unlikely]] {
    return true;
  }
  PyObject* key = nullptr;
  PyObject* entry = nullptr;
  for (Py_ssize_t at = 0; PyDict_GET_SIZE(used) != 0 && PyDict_Next(used, &at, &key, &entry) != 0;) {
    const object compiled_with = share(unpack<2>(entry)[0]);
    PyObject* const scope = unpack<2>(entry)[1];
    const object now = share(PyDict_Check(scope) ? find_item(scope, unpack<2>(key)[0]) : nullptr);
    if (now == nullptr || (!is_plainly_equal(now, compiled_with, deepest) &&
                           check(PyObject_RichCompareBool(now, compiled_with, Py_NE)) != 0)) {
      return true;
    }
  }
  return false;
}

}  // namespace tlaunch::detail::python
