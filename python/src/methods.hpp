#pragma once

#include <array>
#include <span>

#include "decorators.hpp"
#include "jit_run.hpp"

// What `install()` puts on Triton's classes.
namespace tlaunch::detail::python {

/// `kernel[grid]`.
struct bound_grid {
  static constexpr const char* type_name = "tlaunch._native.BoundGrid";

  object operator()(std::span<PyObject* const> values, PyObject* keywords) const {
    run_call arguments(values);
    arguments.add(interned<"grid">(), extents);
    arguments.add(interned<"warmup">(), Py_False);
    arguments.add_passed_keywords(keywords);
    return run(kernel, arguments);
  }

  [[nodiscard]] std::array<PyObject*, 2> references() const { return {kernel, extents}; }

  object kernel;
  object extents;
};

/// Binds as a Python function does, and shows the attributes of the one that it stands in for.
struct method {
  static constexpr const char* type_name = "tlaunch._native.Method";

  object operator()(std::span<PyObject* const> values, PyObject* keywords) const {
    if (body == nullptr && values.size() == 2 && keywords == nullptr) [[likely]] {
      return native_type<bound_grid>::make({share(values[0]), share(values[1])});
    }
    if (body == nullptr || values.empty()) {
      return vectorcall(stock, values.data(), values.size(), keywords);
    }
    run_call arguments(values.subspan(1));
    arguments.add_passed_keywords(keywords);
    return body(members(share(values[0])), arguments);
  }

  static PyObject* bind(PyObject* self, PyObject* instance, PyObject* /*owner*/) {
    return instance == nullptr || instance == Py_None ? Py_NewRef(self) : PyMethod_New(self, instance);
  }

  static PyObject* get_attribute(PyObject* self, PyObject* name) {
    return guarded([&] {
      const object& wrapped = native_type<method>::of(self).stock;
      const std::string_view wanted = view_of(name);
      const bool is_borrowed =
          wanted == "__name__" || wanted == "__qualname__" || wanted == "__doc__" || wanted == "__module__";
      return wanted == "__wrapped__"
                 ? wrapped
                 : own(is_borrowed ? PyObject_GetAttr(wrapped, name) : PyObject_GenericGetAttr(self, name));
    });
  }

  object (*body)(const members& self, run_call& arguments);  ///< Null for `__getitem__`.
  object stock;
};

inline object run(PyObject* kernel, run_call& arguments) {
  const members self(share(kernel));
  const method* const ours = native_type<method>::find(self.find_inherited<"run">());
  if (ours == nullptr || ours->body == nullptr) [[unlikely]] {
    return arguments.forward(attribute<"run">(kernel), nullptr);
  }
  return ours->body(self, arguments);
}

}  // namespace tlaunch::detail::python
