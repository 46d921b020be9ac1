#pragma once

#include <array>
#include <tlaunch/python/object.hpp>

namespace tlaunch::detail::python {

/// After a graph break, torch.compile takes on every Python function that is called. This keeps it out of
/// ours.
class compiler_off {
 public:
  compiler_off() : before_(setter() != nullptr ? call(setter(), Py_None) : share(Py_None)) {}
  compiler_off(const compiler_off&) = delete;
  compiler_off& operator=(const compiler_off&) = delete;
  ~compiler_off() {
    if (before_ != Py_None) {
      std::array<PyObject*, 3> pending{};
      PyErr_Fetch(pending.data(), &pending[1], &pending[2]);
      Py_XDECREF(PyObject_CallOneArg(found, before_));
      PyErr_Restore(pending[0], pending[1], pending[2]);
    }
  }

 private:
  /// Null while PyTorch has not been imported.
  static PyObject* setter() {
    if (found == nullptr) [[unlikely]] {
      PyObject* const module = find_item(PyImport_GetModuleDict(), interned<"torch._C._dynamo.eval_frame">());
      found = module != nullptr ? optional_attribute<"set_eval_frame">(module).release() : nullptr;
    }
    return found;
  }

  static constinit inline PyObject* found = nullptr;

  object before_;
};

/// For the package's own Python.
template <class... Arguments>
TLAUNCH_COLD object call_uncompiled(PyObject* callable, const Arguments&... arguments) {
  const compiler_off meanwhile;
  return call(callable, arguments...);
}

}  // namespace tlaunch::detail::python
