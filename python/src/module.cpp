// The extension tlaunch._native. python/tlaunch/_native.pyi lists what it offers.
#include <algorithm>
#include <array>
#include <climits>
#include <memory>
#include <string_view>
#include <tlaunch/python.hpp>

#include "fast_path/constexpr_call.hpp"
#include "fast_path/methods.hpp"
#include "function/module.hpp"
#include "launcher/binaries.hpp"
#include "launcher/cuda_utils.hpp"
#include "launcher/described_signature.hpp"
#include "launcher/gpu_engine.hpp"
#include "launcher/host_engines.hpp"

namespace tlaunch::detail::python {
namespace {

using hip_backend = tlaunch::hip::backend;
using cuda_backend = tlaunch::cuda::backend;
using cpu_backend = tlaunch::cpu::backend;
using npu_backend = tlaunch::npu::backend;

[[noreturn]] void raise_unknown_backend(std::string_view backend) {
  raise(PyExc_ValueError, text({"tlaunch: there is no backend '", backend, "' for this call"}));
}

/// Calls `use` with a value of the backend's type.
template <class Use>
auto on_gpu(PyObject* backend, Use use) {
  const std::string_view name = view_of(backend);
  if (name != "hip" && name != "cuda") {
    raise_unknown_backend(name);
  }
  return name == "hip" ? use(hip_backend{}) : use(cuda_backend{});
}

object read_binary(PyObject* given) { return describe_binary(unpack<1>(given)[0]); }

object load_binary(PyObject* given) {
  const auto values = unpack<5>(given);
  return on_gpu(values[0], [&]<class Backend>(Backend /*tag*/) {
    return load_gpu_binary<Backend>(std::string(view_of(values[1])), values[2],
                                    static_cast<unsigned>(integer_from(values[3])),
                                    static_cast<int>(integer_from(values[4])));
  });
}

object load_cpu(PyObject* given) {
  const auto values = unpack<2>(given);
  return load_cpu_library(std::string(view_of(values[0])), values[1]);
}

object load_npu(PyObject* given) {
  const auto values = unpack<4>(given);
  return load_npu_binary(std::string(view_of(values[0])), values[1], is_true(values[2]),
                         static_cast<int>(integer_from(values[3])));
}

object set_npu_limit(PyObject* given) {
  const auto values = unpack<3>(given);
  tlaunch::npu::set_device_limit(integer_from(values[0]), view_of(values[1]), integer_from(values[2]));
  return share(Py_None);
}

object device_properties(PyObject* given) {
  const auto values = unpack<2>(given);
  if (view_of(values[0]) == "npu") {
    return describe_npu(values[1] == Py_None ? integer() : integer_from(values[1]));
  }
  return on_gpu(values[0], [&]<class Backend>(Backend /*tag*/) {
    return describe_gpu<Backend>(static_cast<int>(integer_from(values[1])));
  });
}

/// One that no `int` holds becomes one that no device has.
int device_from(PyObject* number) {
  return static_cast<int>(std::clamp<std::int64_t>(integer_from(number), -1, INT_MAX));
}

object get_cuda_device(PyObject* /*given*/) { return own(PyLong_FromLong(current_cuda_device())); }

object set_cuda_device(PyObject* given) {
  const int device = device_from(unpack<1>(given)[0]);
  without_gil([&] { return cuda_driver().select(device); }).value();
  return share(Py_None);
}

object get_cuda_capability(PyObject* given) { return cuda_capability(device_from(unpack<1>(given)[0])); }

object set_cuda_printf_bytes(PyObject* given) {
  set_printf_bytes(address_from(unpack<1>(given)[0]));
  return share(Py_None);
}

object count_cuda_clusters(PyObject* given) {
  const auto values = unpack<3>(given);
  return own(PyLong_FromLong(max_active_clusters(
      handle_from(values[0]), static_cast<int>(integer_from(values[1])), grid_from(values[2]))));
}

std::unique_ptr<engine_maker> engine_maker_for(PyObject* backend, const metadata_fields& metadata) {
  if (view_of(backend) == "cpu") {
    return std::make_unique<plain_engine_maker<cpu_backend>>(metadata);
  }
  if (view_of(backend) == "npu") {
    return std::make_unique<plain_engine_maker<npu_backend>>(metadata);
  }
  return on_gpu(backend, [&]<class Backend>(Backend /*tag*/) -> std::unique_ptr<engine_maker> {
    return std::make_unique<gpu_engine_maker<Backend>>(metadata);
  });
}

object make_launcher(PyObject* given) {
  const auto values = unpack<4>(given);
  const metadata_fields metadata(values[1]);
  auto maker = engine_maker_for(values[0], metadata);
  counters& counted = counters::of(metadata.string(metadata.has("counted_as") ? "counted_as" : "name"));
  const std::uint32_t recorded_axes = view_of(values[0]) == "npu" ? recorded_rank<device_type::npu> : 0;
  return native_type<launcher>::make(
      {std::move(maker), table_from(values[2], recorded_axes), values[3], counted});
}

object launch_raw(PyObject* given) {
  constexpr std::size_t leading = 5;
  const auto values = items_of(given);
  launcher* const runner = values.size() >= leading ? native_type<launcher>::find(values[0]) : nullptr;
  if (runner == nullptr) {
    raise(PyExc_TypeError,
          "tlaunch: expected a launcher, two flags and two buffers, and then a launcher's values");
  }
  const raw_launch raw{is_true(values[1]), is_true(values[2]), {values[3], values[4]}};
  launch_request request = runner->request_from(values.subspan(leading));
  request.raw = &raw;
  runner->launch_for_python(request);
  return share(Py_None);
}

object use_triton(PyObject* given) {
  PyObject* const facts = unpack<1>(given)[0];
  installed = new triton_state(facts);  // a call on another thread may still be using the last one
  subscripts = {attribute<"interface_type">(facts).release(),
                attribute<"interface_subscript">(facts).release(),
                attribute<"compiled_subscript">(facts).release()};
  return share(Py_None);
}

object set_installed(PyObject* given) {
  is_installed = is_true(unpack<1>(given)[0]) && installed != nullptr;
  return share(Py_None);
}

object make_method(PyObject* given) {
  const auto values = unpack<2>(given);
  const std::array<std::pair<std::string_view, decltype(method::body)>, 4> bodies{
      {{"JITFunction", run_jit_function},
       {"Autotuner", run_autotuner},
       {"Heuristics", run_heuristics},
       {"Launcher", call_launcher}}};
  for (const auto& [owner, body] : bodies) {
    if (owner == view_of(values[0])) {
      return native_type<method>::make({body, share(values[1])});
    }
  }
  raise(PyExc_ValueError, text({"tlaunch: there is no method for '", view_of(values[0]), "'"}));
}

PyTypeObject* class_from(PyObject* value) {
  if (!PyType_Check(value)) {
    raise(PyExc_TypeError, text({"tlaunch: expected a class, got ", type_name(value)}));
  }
  return reinterpret_cast<PyTypeObject*>(value);
}

object make_getitem(PyObject* given) {
  const auto values = unpack<2>(given);
  return make_subscript(class_from(values[0]),
                        is_true(values[1]) ? bound_grid<true>::subscript : bound_grid<false>::subscript);
}

object shorten_calls(PyObject* given) {
  const auto values = unpack<2>(given);
  constexpr_call::shorten(class_from(values[0]), values[1]);
  return share(Py_None);
}

object restore_calls(PyObject* given) {
  constexpr_call::restore(class_from(unpack<1>(given)[0]));
  return share(Py_None);
}

object is_main_interpreter(PyObject* /*given*/) {
  return share(PyInterpreterState_Get() == PyInterpreterState_Main() ? Py_True : Py_False);
}

object use_torch(PyObject* given) {
  const auto values = unpack<4>(given);
  if (installed != nullptr && PyType_Check(values[3])) {
    const dl_exchange* const exchange = find_exchange(reinterpret_cast<PyTypeObject*>(values[3]));
    installed->torch = {share(values[0]), share(values[1]), share(values[2]),
                        exchange != nullptr && exchange->current_stream != nullptr ? exchange : nullptr,
                        own(PyLong_FromLong(0))};
  }
  return share(Py_None);
}

object use_torch_tensors(PyObject* given) {
  plain_tensors = torch_tensors(unpack<1>(given)[0]);
  return share(Py_None);
}

object read_counters(PyObject* given) { return describe_counters(is_true(unpack<1>(given)[0])); }

object count_fallback(PyObject* given) {
  const auto values = unpack<2>(given);
  counters::of(values[0]).add_fallback(view_of(values[1]));
  return share(Py_None);
}

object make_module() {
  // Our classes and caches are the process's, and would die with the interpreter that made them.
  if (is_main_interpreter(nullptr) == Py_False) {
    raise(PyExc_ImportError, "tlaunch: expected the main interpreter, got a sub-interpreter");
  }
  static std::array functions{function_named<read_binary>("read_binary"),
                              function_named<load_binary>("load_binary"),
                              function_named<load_cpu>("load_cpu"),
                              function_named<load_npu>("load_npu"),
                              function_named<set_npu_limit>("set_npu_limit"),
                              function_named<device_properties>("device_properties"),
                              function_named<get_cuda_device>("get_cuda_device"),
                              function_named<set_cuda_device>("set_cuda_device"),
                              function_named<get_cuda_capability>("get_cuda_capability"),
                              function_named<set_cuda_printf_bytes>("set_cuda_printf_bytes"),
                              function_named<count_cuda_clusters>("count_cuda_clusters"),
                              function_named<make_launcher>("make_launcher"),
                              function_named<launch_raw>("launch_raw"),
                              function_named<use_triton>("use_triton"),
                              function_named<set_installed>("set_installed"),
                              function_named<make_method>("make_method"),
                              function_named<shorten_calls>("shorten_calls"),
                              function_named<restore_calls>("restore_calls"),
                              function_named<is_main_interpreter>("is_main_interpreter"),
                              function_named<count_fallback>("count_fallback"),
                              function_named<make_getitem>("make_getitem"),
                              function_named<use_torch>("use_torch"),
                              function_named<use_torch_tensors>("use_torch_tensors"),
                              function_named<read_counters>("read_counters"),
                              PyMethodDef{}};
  static PyModuleDef definition{PyModuleDef_HEAD_INIT,
                                "tlaunch._native",
                                nullptr,
                                -1,
                                functions.data(),
                                nullptr,
                                nullptr,
                                nullptr,
                                nullptr};
  native_type<loaded_binary<hip_backend>>::define();
  native_type<loaded_binary<cuda_backend>>::define();
  native_type<loaded_binary<cpu_backend>>::define();
  native_type<loaded_binary<npu_backend>>::define();
  native_type<launcher>::define();
  native_type<settings>::define();
  native_type<key_memo>::define();
  native_type<tuning_memo>::define();
  native_type<bound_grid<false>>::define({attributes_of<bound_grid<false>>()});
  native_type<bound_grid<true>>::define({attributes_of<bound_grid<true>>()});
  native_type<method>::define(
      {{Py_tp_descr_get, reinterpret_cast<void*>(method::bind)}, attributes_of<method>()},
      Py_TPFLAGS_METHOD_DESCRIPTOR);
  object module = own(PyModule_Create(&definition));
  check(PyModule_AddType(module, native_type<launcher>::type));
  check(PyModule_AddType(module, native_type<method>::type));
  add_functions_to(module);
  return module;
}

}  // namespace
}  // namespace tlaunch::detail::python

// NOLINTNEXTLINE(readability-identifier-naming)
PyMODINIT_FUNC PyInit__native() {
  return tlaunch::detail::python::guarded(tlaunch::detail::python::make_module);
}
