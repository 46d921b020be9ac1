#pragma once

#include <memory>
#include <string>
#include <tlaunch/cpu.hpp>
#include <tlaunch/cpu/parallel.hpp>
#include <tlaunch/npu.hpp>
#include <tlaunch/triton/npu_metadata.hpp>

#include "binaries.hpp"
#include "engine.hpp"

// The CPU and the NPU, whose Triton backends are projects of their own.
namespace tlaunch::detail::python {

/// Every launch goes to the device that the binary was loaded on.
template <class Backend>
class plain_engine final : public backend_engine<Backend> {
 public:
  plain_engine(const loaded_binary<Backend>& binary, std::string_view kernel,
               const typename Backend::options& given, typename Backend::stream_handle executor,
               std::shared_ptr<const parameter_table> parameters)
      : backend_engine<Backend>(kernel, std::move(parameters),
                                [&](const signature& declared) {
                                  return Backend::entry_::create(*binary.module, kernel, given, declared);
                                }),
        executor_(executor) {
    this->device = binary.device;
  }

  status launch(const grid& programs, void* stream, prepared_scratch& /*scratch*/,
                const frame_view& frame) const override {
    config<Backend> settings{.grid = programs, .stream = executor_, .device = this->device};
    if constexpr (Backend::device != device_type::cpu) {
      settings.stream = stream;
    }
    return without_gil([&] { return this->entry->launch(settings, frame); });
  }

 private:
  typename Backend::stream_handle executor_;
};

template <class Backend>
class plain_engine_maker final : public engine_maker {
 public:
  explicit plain_engine_maker(metadata_fields metadata) {
    if constexpr (Backend::device == device_type::cpu) {
      const bool is_shared = metadata.string("convention") == "triton_shared";
      const std::int64_t threads = metadata.number("threads");
      name_ = metadata.string("name");
      options_.abi = is_shared ? tlaunch::cpu::triton_shared : tlaunch::cpu::triton_cpu;
      options_.abi.padding_flag = metadata.flag("padding_flag");
      options_.abi.tf32_flag = metadata.flag("tf32_flag");
      executor_ = threads == 1 ? tlaunch::cpu::executor()
                               : tlaunch::cpu::best_executor({.threads = threads == 0 ? integer() : threads});
    } else {
      name_ = triton::read_options(metadata, Backend::device, options_);
    }
  }

  std::shared_ptr<const engine> make(PyObject* function, const launch_options& /*wanted*/,
                                     std::shared_ptr<const parameter_table> table) const override {
    const auto* binary = loaded_binary<Backend>::behind(function);
    if (binary == nullptr) {
      raise(PyExc_TypeError,
            text({"tlaunch: function: expected one from tlaunch's load_binary, got ", type_name(function)}));
    }
    return std::make_shared<plain_engine<Backend>>(*binary, name_, options_, executor_, std::move(table));
  }

 private:
  typename Backend::options options_;
  typename Backend::stream_handle executor_{};
  std::string name_;
};

/// Returns the code, having made sure that it has the kernel.
inline object load_cpu_library(const std::string& name, PyObject* image) {
  const byte_view bytes = bytes_of(image);
  const tlaunch::cpu::module code({bytes.data(), bytes.size()});
  tlaunch::cpu::kernel<>::try_create(code, name, {.abi = tlaunch::cpu::triton_shared}).value();
  return native_type<loaded_binary<tlaunch::cpu::backend>>::make({code, 0});
}

/// Returns the code, and the function's stub.
inline object load_npu_binary(const std::string& name, PyObject* image, bool on_vector_cores, int device) {
  const byte_view bytes = bytes_of(image);
  const tlaunch::npu::module code({bytes.data(), bytes.size()});
  npu::device_scope scope;
  scope.enter({device}).value();
  const void* const stub = module_access::code_of(code).stub_for(scope, name, on_vector_cores).value();
  return own(Py_BuildValue(
      "(Ok)", native_type<loaded_binary<tlaunch::npu::backend>>::make({code, device}).get(), stub));
}

inline object describe_npu(integer device) {
  const device_properties found = properties<tlaunch::npu::backend>(device);
  return own(Py_BuildValue("{sssisi}", "arch", found.name.c_str(), "num_aicore", found.multiprocessor_count,
                           "num_vectorcore", found.vector_core_count));
}

}  // namespace tlaunch::detail::python
