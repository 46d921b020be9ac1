#pragma once

#include <array>
#include <span>

#include "autotuner_run.hpp"
#include "heuristics_run.hpp"
#include "jit_run.hpp"

// What `install()` puts on Triton's classes.
namespace tlaunch::detail::python {

/// One of this thread's launches in progress. Each takes over 12 KB of stack, so a callback that launches
/// without end would overflow it before Python's own recursion limit is reached.
class nested_launch {
 public:
  TLAUNCH_INLINE nested_launch() {
    if (depth() == max_depth) [[unlikely]] {
      raise_too_deep();
    }
    ++depth();
  }
  nested_launch(const nested_launch&) = delete;
  nested_launch& operator=(const nested_launch&) = delete;
  TLAUNCH_INLINE ~nested_launch() { --depth(); }

 private:
  static constexpr int max_depth = 200;

  TLAUNCH_INLINE static int& depth() {
    thread_local int count = 0;
    return count;
  }

  [[noreturn]] TLAUNCH_COLD static void raise_too_deep() {
    raise(PyExc_RecursionError, text({"tlaunch: expected at most ", max_depth,
                                      " launches inside one another's callbacks, got more"}));
  }
};

/// `kernel[grid]`.
struct bound_grid {
  static constexpr const char* type_name = "tlaunch._native.BoundGrid";

  object operator()(std::span<PyObject* const> values, PyObject* keywords) const {
    const nested_launch in_progress;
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

/// A `__getitem__` for the class. It is a slot wrapper, so Python's `[]` calls the function in it directly.
inline object make_subscript(PyTypeObject* owner) {
  const binaryfunc subscript = [](PyObject* kernel, PyObject* extents) {
    return guarded([&] { return native_type<bound_grid>::make({share(kernel), share(extents)}); });
  };
  PyObject* const model = _PyType_Lookup(&PyDictProxy_Type, interned<"__getitem__">());
  if (model == nullptr || Py_TYPE(model) != &PyWrapperDescr_Type) {
    raise(PyExc_RuntimeError, "tlaunch: expected mappingproxy.__getitem__ to be a slot wrapper");
  }
  return own(PyDescr_NewWrapper(owner, reinterpret_cast<PyWrapperDescrObject*>(model)->d_base,
                                reinterpret_cast<void*>(subscript)));
}

/// Binds as a Python function does, and shows the attributes of the one that it stands in for.
struct method {
  static constexpr const char* type_name = "tlaunch._native.Method";

  object operator()(std::span<PyObject* const> values, PyObject* keywords) const {
    if (values.empty()) {
      return vectorcall(stock, values.data(), values.size(), keywords);
    }
    const nested_launch in_progress;
    run_call arguments(values.subspan(1));
    arguments.add_passed_keywords(keywords);
    return body(values[0], arguments);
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

  object (*body)(PyObject* self, run_call& arguments);
  object stock;
};

/// Null unless `kernel.run` is one of ours.
TLAUNCH_INLINE const method* our_run(PyObject* kernel) {
  PyTypeObject* const type = Py_TYPE(kernel);
  const method* const ours = native_type<method>::find(_PyType_Lookup(type, interned<"run">()));
  if (ours == nullptr || type->tp_getattro != PyObject_GenericGetAttr) [[unlikely]] {
    return nullptr;
  }
  PyObject* const* const own_attributes = _PyObject_GetDictPtr(kernel);
  const bool is_overridden = own_attributes != nullptr && *own_attributes != nullptr &&
                             find_item(*own_attributes, interned<"run">()) != nullptr;
  return is_overridden ? nullptr : ours;
}

inline object run(PyObject* kernel, run_call& arguments) {
  const method* const ours = our_run(kernel);
  return ours != nullptr ? ours->body(kernel, arguments)
                         : arguments.forward(attribute<"run">(kernel), nullptr);
}

}  // namespace tlaunch::detail::python
