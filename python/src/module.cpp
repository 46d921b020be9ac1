// The extension tlaunch._native. python/tlaunch/_native.pyi lists what it offers.
#include <array>
#include <tlaunch/python/object.hpp>

#include "binaries.hpp"

namespace tlaunch::detail::python {
namespace {

PyObject* read_binary(PyObject* /*module*/, PyObject* image) {
  return guarded([&] { return describe_binary(image); });
}

std::array<PyMethodDef, 2> functions{{{"read_binary", read_binary, METH_O, nullptr}, {}}};

PyModuleDef definition{PyModuleDef_HEAD_INIT,
                       "tlaunch._native",
                       nullptr,
                       -1,
                       functions.data(),
                       nullptr,
                       nullptr,
                       nullptr,
                       nullptr};

}  // namespace
}  // namespace tlaunch::detail::python

// NOLINTNEXTLINE(readability-identifier-naming)
PyMODINIT_FUNC PyInit__native() { return PyModule_Create(&tlaunch::detail::python::definition); }
