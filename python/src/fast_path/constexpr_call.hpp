#pragma once

#include <algorithm>
#include <cstdint>
#include <tlaunch/python/object.hpp>
#include <utility>

namespace tlaunch::detail::python {

/// From Triton 3.5, `triton.cdiv` and its like are objects whose `__call__` takes ten times as long as the
/// function inside. With plain integers it does nothing but call that function, so this does so directly.
///
/// Only the class's slot changes. Triton's compiler and `torch.compile` read `__call__` itself, and must find
/// the Python function there. Python resets the slot if anyone replaces `__call__`.
class constexpr_call {
 public:
  /// A function whose code is `cdiv_code` is known to give `(x + y - 1) // y`.
  static void shorten(PyTypeObject* type, PyObject* cdiv_code) {
    Py_XDECREF(std::exchange(known_cdiv, Py_NewRef(cdiv_code)));
    if (type->tp_call != call_directly) {
      usual = std::exchange(type->tp_call, call_directly);
    }
  }

  static void restore(PyTypeObject* type) {
    if (type->tp_call == call_directly) {
      type->tp_call = usual;
    }
  }

 private:
  static PyObject* call_directly(PyObject* self, PyObject* values, PyObject* keywords) {
    const auto given = items_of(values);
    if ((keywords != nullptr && PyDict_GET_SIZE(keywords) != 0) ||
        !std::ranges::all_of(given, [](PyObject* value) { return PyLong_CheckExact(value); })) {
      return usual(self, values, keywords);
    }
    return guarded([&] {
      const object function = attribute<"fn">(self);
      std::int64_t x = 0;
      std::int64_t y = 0;
      const bool is_cdiv =
          PyFunction_Check(function.get()) && PyFunction_GET_CODE(function.get()) == known_cdiv;
      return is_cdiv && given.size() == 2 && read_small_integer(given[0], x) &&
                     read_small_integer(given[1], y) && x >= 0 && y > 0
                 ? own(PyLong_FromLong((x + y - 1) / y))
                 : vectorcall(function, given.data(), given.size());
    });
  }

  static constinit inline ternaryfunc usual = nullptr;
  static constinit inline PyObject* known_cdiv = nullptr;
};

}  // namespace tlaunch::detail::python
