// A Python module that offers one typed kernel. use_extension.py calls it.
#include <tlaunch/python.hpp>
// Python.h comes first.
#include <cstdint>
#include <tlaunch/hip.hpp>

namespace {

namespace tl = tlaunch;

using vector_add = tl::hip::kernel<const float*, const float*, float*, std::int32_t>;

PyObject* load_vector_add(PyObject* /*module*/, PyObject* path) {
  return tl::python::guard([&]() -> PyObject* {
    const char* file = PyUnicode_AsUTF8(path);
    if (file == nullptr) {
      return nullptr;
    }
    const vector_add add{tl::hip::module::from_file(file), "vector_add", {.num_warps = 4, .shared_bytes = 0}};
    return tl::python::wrap(add);
  });
}

PyMethodDef functions[] = {{"load_vector_add", load_vector_add, METH_O, nullptr}, {}};

PyModuleDef definition{
    PyModuleDef_HEAD_INIT, "extension", nullptr, -1, functions, nullptr, nullptr, nullptr, nullptr};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
PyMODINIT_FUNC PyInit_extension() { return PyModule_Create(&definition); }
