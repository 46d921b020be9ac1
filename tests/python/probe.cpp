// The module `probe`: typed kernels behind python.hpp, and the records of the CUDA double.
#include <tlaunch/python.hpp>
// Python.h comes first.
#include <cstdint>
#include <cuda_double.hpp>
#include <string>
#include <tlaunch/cpu.hpp>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>
#include <tuple>

namespace {

namespace tl = tlaunch;
namespace py = tl::detail::python;

py::object bytes_of(const void* data, std::size_t size) {
  return py::own(PyBytes_FromStringAndSize(static_cast<const char*>(data), static_cast<Py_ssize_t>(size)));
}

/// A tensor map is given by what it was encoded from, since its bytes name a host address.
py::object describe(const std::vector<std::byte>& argument) {
  if (argument.size() != 128) {
    return bytes_of(argument.data(), argument.size());
  }
  const auto map = cuda_double::decode_tensor_map(argument);
  std::string fields =
      tl::detail::text({map.data_type, " ", reinterpret_cast<std::uintptr_t>(map.base), " ", map.interleave,
                        " ", map.swizzle, " ", map.l2_promotion, " ", map.fill});
  const auto add = [&](const auto& numbers) {
    fields += " |";
    for (const auto number : numbers) {
      fields += " " + std::to_string(number);
    }
  };
  add(map.dims);
  add(map.strides);
  add(map.box);
  add(map.element_strides);
  return py::string(fields);
}

PyObject* take_cuda_launches(PyObject* /*module*/, PyObject* /*nothing*/) {
  static std::size_t taken = 0;
  return py::guarded([] {
    const auto all = cuda_double::launches();
    py::object list = py::own(PyList_New(0));
    for (; taken < all.size(); ++taken) {
      const auto& one = all[taken];
      const py::object arguments = py::own(PyList_New(0));
      for (const auto& argument : one.arguments) {
        py::check(PyList_Append(arguments, describe(argument)));
      }
      py::check(PyList_Append(
          list,
          py::own(Py_BuildValue("{sssOs(III)s(III)s(III)sIsksisi}", "kernel", one.kernel.c_str(), "arguments",
                                arguments.get(), "grid", one.grid[0], one.grid[1], one.grid[2], "block",
                                one.block[0], one.block[1], one.block[2], "cluster", one.cluster[0],
                                one.cluster[1], one.cluster[2], "shared_bytes", one.shared, "stream",
                                one.stream, "cooperative", one.cooperative, "pdl", one.pdl))));
    }
    return list;
  });
}

PyObject* cuda_violations(PyObject* /*module*/, PyObject* /*nothing*/) {
  std::string lines;
  for (const std::string& line : cuda_double::violations()) {
    lines += line + "\n";
  }
  return PyUnicode_FromString(lines.c_str());
}

PyObject* cuda_set_recording(PyObject* /*module*/, PyObject* on) {
  cuda_double::set_recording(on == Py_True);
  Py_RETURN_NONE;
}

struct affine {
  char tag;
  double scale;
  int offset;
};

template <class Kernel>
Kernel load(const char* file, const char* name, const typename Kernel::options& options) {
  return {Kernel::module::from_file(std::string(TLAUNCH_FIXTURES) + file), name, options};
}

PyObject* typed_kernels(PyObject* /*module*/, PyObject* /*nothing*/) {
  using namespace std;  // NOLINT(google-build-using-namespace)
  using echo = tl::hip::kernel<uint64_t*, bool, int8_t, int16_t, int32_t, int64_t, tl::constant<nullptr>,
                               uint8_t, uint16_t, uint32_t, uint64_t, tl::constant<1>, tl::half, tl::bfloat16,
                               float, double, tuple<int8_t, tuple<int64_t, int16_t>>>;
  using small = tl::under_2gib<tl::aligned<float*, 16>>;
  using add = tl::hip::kernel<const float*, const float*, small, tl::aligned<int32_t, 16>>;
  using descriptor = tl::hip::kernel<int8_t, tl::tensor_desc<const float, 2>, float*, int32_t, int32_t>;
  using by_value = tl::cuda::kernel<int8_t, tl::by_value<affine>, double*>;
  return tl::python::guard([] {
    const tl::hip::options options{.num_warps = 4, .shared_bytes = 0};
    const tl::cpu::kernel<float*, float> fill(
        "fill", [](tl::program id, float* out, float value) { out[id.x] = value; });
    return Py_BuildValue(
        "{sNsNsNsNsN}", "echo",
        tl::python::wrap(load<echo>("/triton-3.6/gfx942/echo.hsaco", "echo", options)), "add",
        tl::python::wrap(load<add>("/triton-3.6/gfx942/vector_add.hsaco", "vector_add", options)),
        "descriptor",
        tl::python::wrap(
            load<descriptor>("/triton-3.6/gfx942/host_descriptor.hsaco", "host_descriptor", options)),
        "by_value",
        tl::python::wrap(load<by_value>("/native/sm_90.cubin", "struct_by_value", {.block = {1}})), "fill",
        tl::python::wrap(fill));
  });
}

PyObject* negate(PyObject* /*module*/, PyObject* const* values, Py_ssize_t count) {
  static const tl::cpu::kernel<float*> first("negate", [](tl::program /*id*/, float* out) { *out = -*out; });
  return tl::python::launch(first, {.grid = {1}}, {values, static_cast<std::size_t>(count)});
}

PyMethodDef functions[] = {{"take_cuda_launches", take_cuda_launches, METH_NOARGS, nullptr},
                           {"cuda_violations", cuda_violations, METH_NOARGS, nullptr},
                           {"cuda_set_recording", cuda_set_recording, METH_O, nullptr},
                           {"negate", py::as_method(negate), METH_FASTCALL, nullptr},
                           {"typed_kernels", typed_kernels, METH_NOARGS, nullptr},
                           {}};

PyModuleDef definition{
    PyModuleDef_HEAD_INIT, "probe", nullptr, -1, functions, nullptr, nullptr, nullptr, nullptr};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
PyMODINIT_FUNC PyInit_probe() { return PyModule_Create(&definition); }
