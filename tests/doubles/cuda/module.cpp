// Modules, which belong to a context; libraries, which don't; and the attributes of their kernels.
#include <cstdio>

#include "state.hpp"

namespace cuda_double::detail {
namespace {

CUmodule load_module(const void* image) {
  CUcontext context = current_context();
  std::optional<kernel_table> kernels = read_image(image, device_at(device_of(context)).sm);
  fail_unless(kernels.has_value(), CUDA_ERROR_NO_BINARY_FOR_GPU);
  return driver().modules.add({context, std::move(*kernels)});
}

const kernel_info& info_on_device(const library_kernel_state& kernel, int ordinal) {
  device_at(ordinal);
  auto& by_device = driver().libraries.get(kernel.library).kernels_by_device;
  fail_unless(by_device.contains(ordinal) && by_device[ordinal].contains(kernel.name),
              CUDA_ERROR_NO_BINARY_FOR_GPU);
  return by_device[ordinal][kernel.name];
}

void set_attribute(function_attributes& attributes, const kernel_info& info, int ordinal,
                   CUfunction_attribute attribute, int value) {
  if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) {
    require(value >= 0 && value <= device_at(ordinal).optin_shared - info.static_shared,
            "static and dynamic shared memory exceed the device's");
    attributes.max_dynamic_shared = value;
  } else if (attribute == CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED) {
    attributes.non_portable_cluster = value != 0;
  } else if (static_cast<int>(attribute) == oversized::function_attribute) {
    require(value == oversized::mode && device_at(ordinal).oversized_shared != 0, "there is no such mode");
    attributes.oversized_shared = true;
  } else {
    require(attribute == CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT, "this attribute cannot be set");
    require(value >= -1 && value <= 100, "the carve-out is a percentage");
  }
}

int function_attribute(const function_state& function, CUfunction_attribute attribute) {
  const kernel_info& info = function.info;
  switch (attribute) {
    case CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
      return std::min(info.max_threads, 65536 / info.registers / 32 * 32);
    case CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES:
      return info.static_shared;
    case CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES:
      return info.local_bytes;
    case CU_FUNC_ATTRIBUTE_NUM_REGS:
      return info.registers;
    case CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES:
      return max_dynamic_shared(function);
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH:
      return static_cast<int>(info.required_cluster[0]);
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT:
      return static_cast<int>(info.required_cluster[1]);
    case CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH:
      return static_cast<int>(info.required_cluster[2]);
    case CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED:
      return function.attributes.non_portable_cluster ? 1 : 0;
    default:
      throw refusal{CUDA_ERROR_INVALID_VALUE, "the double does not know this attribute"};
  }
}

void describe_parameter(const kernel_info& info, std::size_t index, std::size_t* offset, std::size_t* size) {
  // Stepping past the end is the only way to learn the count.
  fail_unless(index < info.parameters.size(), CUDA_ERROR_INVALID_VALUE);
  output(offset) = info.parameters[index].offset;
  if (size != nullptr) *size = info.parameters[index].size;
}

CUresult function_parameter(CUfunction function, std::size_t index, std::size_t* offset, std::size_t* size) {
  return entry("cuFuncGetParamInfo", [&](driver_state& d) {
    describe_parameter(d.functions.get(function).info, index, offset, size);
  });
}

CUresult kernel_parameter(CUkernel kernel, std::size_t index, std::size_t* offset, std::size_t* size) {
  return entry("cuKernelGetParamInfo", [&](driver_state& d) {
    describe_parameter(info_on_device(d.kernels.get(kernel), device_of(current_context())), index, offset,
                       size);
  });
}

CUresult load_library(CUlibrary* library, const void* image, CUjit_option* /*jit_options*/,
                      void** /*jit_values*/, unsigned /*jit_count*/, CUlibraryOption* /*options*/,
                      void** /*values*/, unsigned /*count*/) {
  return entry("cuLibraryLoadData", [&](driver_state& d) {
    library_state loaded;
    for (int ordinal = 0; ordinal < std::ssize(d.devices); ++ordinal) {
      if (auto kernels = read_image(image, device_at(ordinal).sm))
        loaded.kernels_by_device[ordinal] = *kernels;
    }
    fail_unless(!loaded.kernels_by_device.empty(), CUDA_ERROR_NO_BINARY_FOR_GPU);
    output(library) = d.libraries.add(std::move(loaded));
  });
}

}  // namespace

CUfunction resolve_function(CUfunction function, CUcontext context) {
  driver_state& d = driver();
  auto* const kernel = reinterpret_cast<CUkernel>(function);
  if (!d.kernels.contains(kernel)) {
    require(d.functions.get(function).context == context, "the function belongs to another context",
            CUDA_ERROR_INVALID_HANDLE);
    return function;
  }
  for (const auto& [handle, known] : d.functions) {
    if (known.kernel == kernel && known.context == context) return handle;
  }
  library_kernel_state& source = d.kernels[kernel];
  const int ordinal = device_of(context);
  return d.functions.add({source.name, info_on_device(source, ordinal), context, nullptr, kernel,
                          source.attributes_by_device[ordinal]});
}

int max_dynamic_shared(const function_state& function) {
  return function.attributes.max_dynamic_shared.value_or(48 * 1024 - function.info.static_shared);
}

extern "C" {

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  return entry(__func__, [&](driver_state&) { output(module) = load_module(image); });
}

CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned count, CUjit_option* options,
                            void** values) {
  char* log = nullptr;
  std::size_t log_size = 0;
  for (unsigned i = 0; i < count; ++i) {
    if (options[i] == CU_JIT_ERROR_LOG_BUFFER) log = static_cast<char*>(values[i]);
    if (options[i] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
      log_size = reinterpret_cast<std::uintptr_t>(values[i]);
  }
  const CUresult status = entry(__func__, [&](driver_state&) { output(module) = load_module(image); });
  if (status == CUDA_ERROR_INVALID_PTX && log != nullptr)
    std::snprintf(log, log_size, "the double's compiler log");
  return status;
}

CUresult cuModuleUnload(CUmodule module) {
  return entry(__func__, [&](driver_state& d) {
    fail_unless(!d.modules_of_destroyed_contexts.contains(module), CUDA_ERROR_CONTEXT_IS_DESTROYED);
    require(d.modules.get(module).context == current_context(), "the module belongs to another context",
            CUDA_ERROR_INVALID_CONTEXT);
    forbid_during_capture();
    d.modules.remove(module);
    std::erase_if(d.functions, [&](const auto& item) { return item.second.module == module; });
  });
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  return entry(__func__, [&](driver_state& d) {
    const module_state& loaded = d.modules.get(module);
    require(name != nullptr, "the name is null");
    const auto found = loaded.kernels.find(name);
    fail_unless(found != loaded.kernels.end(), CUDA_ERROR_NOT_FOUND);
    // Asking twice gives one function, with one set of attributes.
    for (const auto& [handle, known] : d.functions) {
      if (known.module != module || known.name != name) continue;
      output(function) = handle;
      return;
    }
    output(function) = d.functions.add({name, found->second, loaded.context, module});
  });
}

CUresult cuLibraryUnload(CUlibrary library) {
  return entry(__func__, [&](driver_state& d) {
    forbid_during_capture();
    d.libraries.remove(library);
    std::erase_if(d.kernels, [&](const auto& item) { return item.second.library == library; });
    std::erase_if(d.functions, [&](const auto& item) {
      return item.second.kernel != nullptr && !d.kernels.contains(item.second.kernel);
    });
  });
}

CUresult cuLibraryGetKernel(CUkernel* kernel, CUlibrary library, const char* name) {
  return entry(__func__, [&](driver_state& d) {
    require(name != nullptr, "the name is null");
    fail_unless(d.libraries.get(library).kernels_by_device.begin()->second.contains(name),
                CUDA_ERROR_NOT_FOUND);
    for (const auto& [handle, known] : d.kernels) {
      if (known.library != library || known.name != name) continue;
      output(kernel) = handle;
      return;
    }
    output(kernel) = d.kernels.add({library, name});
  });
}

CUresult cuKernelGetFunction(CUfunction* function, CUkernel kernel) {
  return entry(__func__, [&](driver_state& d) {
    d.kernels.get(kernel);
    output(function) = resolve_function(reinterpret_cast<CUfunction>(kernel), current_context());
  });
}

CUresult cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel, CUdevice ordinal) {
  return entry(__func__, [&](driver_state& d) {
    library_kernel_state& source = d.kernels.get(kernel);
    set_attribute(source.attributes_by_device[ordinal], info_on_device(source, ordinal), ordinal, attribute,
                  value);
    for (auto& [handle, function] : d.functions) {
      if (function.kernel != kernel || device_of(function.context) != ordinal) continue;
      set_attribute(function.attributes, function.info, ordinal, attribute, value);
    }
  });
}

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  return entry(__func__, [&](driver_state& d) {
    output(value) = function_attribute(d.functions.get(function), attribute);
  });
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  return entry(__func__, [&](driver_state& d) {
    function_state& target = d.functions.get(function);
    set_attribute(target.attributes, target.info, device_of(target.context), attribute, value);
  });
}

CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache preference) {
  return entry(__func__, [&](driver_state& d) {
    d.functions.get(function);
    require(preference <= CU_FUNC_CACHE_PREFER_EQUAL, "there is no such preference");
  });
}

}  // extern "C"

EXPORT_SINCE(12000, cuLibraryLoadData, load_library);
EXPORT_SINCE(12040, cuFuncGetParamInfo, function_parameter);
EXPORT_SINCE(12040, cuKernelGetParamInfo, kernel_parameter);

}  // namespace cuda_double::detail
