#pragma once

#include <array>
#include <optional>
#include <span>

#include "autotuner_run.hpp"
#include "compiled_run.hpp"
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

/// For an object of ours that stands in for a function: shows that function's attributes beside its own.
template <class Stock>
PyObject* attribute_of_stand_in(PyObject* self, PyObject* name, Stock stock) {
  return guarded([&] {
    const std::string_view wanted = view_of(name);
    if (wanted != "__doc__" && wanted != "__module__") {  // which our class has too
      PyObject* const found = PyObject_GenericGetAttr(self, name);
      if (found != nullptr || PyErr_ExceptionMatches(PyExc_AttributeError) == 0) {
        return own(found);
      }
      PyErr_Clear();
    }
    return wanted == "__wrapped__" ? stock() : own(PyObject_GetAttr(stock(), name));
  });
}

/// Triton's own `__getitem__` for a jit function, autotuner or heuristics, and that for a compiled kernel.
struct stock_subscripts {
  PyObject* interface_type = nullptr;  ///< `KernelInterface`. All are kept for good.
  PyObject* of_interface = nullptr;
  PyObject* of_compiled = nullptr;
};

inline constinit stock_subscripts subscripts;

/// `kernel[grid]`, or with `IsCompiled`, `compiled[grid]`.
template <bool IsCompiled>
struct bound_grid {
  static constexpr const char* type_name = "tlaunch._native.BoundGrid";

  object operator()(std::span<PyObject* const> values, PyObject* keywords) const {
    const nested_launch in_progress;
    if constexpr (IsCompiled) {
      return is_installed ? run_compiled(subscripts.of_compiled, kernel, extents, values, keywords)
                          : vectorcall(stock(), values.data(), values.size(), keywords);
    } else {
      run_call arguments(values);
      arguments.add(interned<"grid">(), extents);
      arguments.add(interned<"warmup">(), Py_False);
      arguments.add_passed_keywords(keywords);
      return run(kernel, arguments);
    }
  }

  /// The class's `__getitem__`.
  static PyObject* subscript(PyObject* kernel, PyObject* extents) {
    return guarded([&] {
      if constexpr (IsCompiled) {
        if (compiled_view::of(kernel).runner == nullptr) [[unlikely]] {
          call(installed->prepare, kernel);
        }
      } else {
        // Ours hides the one that the class inherits, which may have been replaced since.
        auto* const base = reinterpret_cast<PyTypeObject*>(subscripts.interface_type);
        if (PyObject* const now = class_attribute(base, interned<"__getitem__">());
            now != subscripts.of_interface) [[unlikely]] {
          return call(attribute<"__getitem__">(subscripts.interface_type), kernel, extents);
        }
      }
      return native_type<bound_grid>::make({share(kernel), share(extents)});
    });
  }

  static PyObject* get_attribute(PyObject* self, PyObject* name) {
    return attribute_of_stand_in(self, name, [self] { return native_type<bound_grid>::of(self).stock(); });
  }

  /// What Triton's `[]` would have given.
  [[nodiscard]] object stock() const {
    return call(IsCompiled ? subscripts.of_compiled : subscripts.of_interface, kernel, extents);
  }

  [[nodiscard]] std::array<PyObject*, 2> references() const { return {kernel, extents}; }

  object kernel;
  object extents;
};

/// A `__getitem__` for the class. It is a slot wrapper, so Python's `[]` calls the function in it directly.
inline object make_subscript(PyTypeObject* owner, binaryfunc subscript) {
  PyObject* const model = class_attribute(&PyDictProxy_Type, interned<"__getitem__">());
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
    const bool is_launcher =
        body == call_launcher;  // it outlasts `uninstall()`, and may end another's launch
    if (values.empty() || !(is_installed || is_launcher)) {
      return vectorcall(stock, values.data(), values.size(), keywords);
    }
    std::optional<nested_launch> in_progress;
    if (!is_launcher) {
      in_progress.emplace();
    }
    run_call arguments(values.subspan(1));
    arguments.add_passed_keywords(keywords);
    return body(stock, values[0], arguments);
  }

  static PyObject* bind(PyObject* self, PyObject* instance, PyObject* /*owner*/) {
    return instance == nullptr || instance == Py_None ? Py_NewRef(self) : PyMethod_New(self, instance);
  }

  static PyObject* get_attribute(PyObject* self, PyObject* name) {
    return attribute_of_stand_in(self, name, [self] { return native_type<method>::of(self).stock; });
  }

  object (*body)(PyObject* stock, PyObject* self, run_call& arguments);
  object stock;
};

/// Null unless `kernel.run` is one of ours.
TLAUNCH_INLINE const method* our_run(PyObject* kernel) {
  PyTypeObject* const type = Py_TYPE(kernel);
  const method* const ours = native_type<method>::find(class_attribute(type, interned<"run">()));
  if (ours == nullptr || type->tp_getattro != PyObject_GenericGetAttr) [[unlikely]] {
    return nullptr;
  }
  return own_attribute(kernel, interned<"run">()) != nullptr ? nullptr : ours;
}

inline object run(PyObject* kernel, run_call& arguments) {
  const method* const ours = our_run(kernel);
  return ours != nullptr && is_installed ? ours->body(object(ours->stock), kernel, arguments)
                                         : arguments.forward(attribute<"run">(kernel), nullptr);
}

}  // namespace tlaunch::detail::python
