// Initialisation, error names, devices and contexts.
#include <pthread.h>

#include <algorithm>
#include <cstdio>

#include "state.hpp"

namespace cuda_double::detail {

std::vector<CUcontext>& context_stack() {
  // Static destructors run after this thread's own, and still use it; so it is freed by key, not by scope.
  static const pthread_key_t key = [] {
    pthread_key_t created{};
    pthread_key_create(&created, [](void* stack) { delete static_cast<std::vector<CUcontext>*>(stack); });
    return created;
  }();
  if (pthread_getspecific(key) == nullptr) pthread_setspecific(key, new std::vector<CUcontext>);
  return *static_cast<std::vector<CUcontext>*>(pthread_getspecific(key));
}

CUcontext current_context() {
  fail_unless(!context_stack().empty(), CUDA_ERROR_INVALID_CONTEXT);
  fail_unless(driver().contexts.contains(context_stack().back()), CUDA_ERROR_CONTEXT_IS_DESTROYED);
  return context_stack().back();
}

const device& device_at(int ordinal) {
  fail_unless(ordinal >= 0 && static_cast<std::size_t>(ordinal) < driver().devices.size(),
              CUDA_ERROR_INVALID_DEVICE);
  return driver().devices[static_cast<std::size_t>(ordinal)];
}

namespace {

context_state& context_at(CUcontext handle) {
  require(driver().contexts.contains(handle), "the context is unknown or was destroyed",
          CUDA_ERROR_INVALID_CONTEXT);
  return driver().contexts[handle];
}

/// As in the real driver, a new context may get the address of a destroyed one; only the id tells them apart.
CUcontext create_context(int ordinal, bool primary) {
  static unsigned long long last_id = 0;
  device_at(ordinal);
  std::uintptr_t address = primary ? 0x1000 + 16 * static_cast<std::uintptr_t>(ordinal) : 0x10000;
  while (driver().contexts.contains(reinterpret_cast<CUcontext>(address))) address += 16;
  auto* const handle = reinterpret_cast<CUcontext>(address);
  driver().contexts[handle] = {.id = ++last_id, .device = ordinal, .primary = primary};
  return handle;
}

void destroy_context(CUcontext handle) {
  driver_state& d = driver();
  const auto belongs = [&](const auto& item) { return item.second.context == handle; };
  for (const auto& [module, loaded] : d.modules) {
    if (loaded.context == handle) d.modules_of_destroyed_contexts.insert(module);
  }
  std::erase_if(d.modules, belongs);
  std::erase_if(d.functions, belongs);
  std::erase_if(d.streams, belongs);
  std::erase_if(d.events, belongs);
  std::erase_if(d.memory,
                [&](const auto& item) { return belongs(item) && !item.second.info.stream_ordered; });
  d.contexts.erase(handle);
}

CUcontext find_primary(int ordinal) {
  for (const auto& [handle, context] : driver().contexts) {
    if (context.primary && context.device == ordinal) return handle;
  }
  return nullptr;
}

int device_attribute(const device& gpu, CUdevice_attribute attribute) {
  if (static_cast<int>(attribute) == oversized::device_attribute) {
    fail_unless(gpu.oversized_shared != 0, CUDA_ERROR_INVALID_VALUE);
    return gpu.oversized_shared;
  }
  switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK:
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X:
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y:
      return 1024;
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z:
      return 64;
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X:
      return 0x7fffffff;
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y:
    case CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z:
      return 65535;
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK:
      return 48 * 1024;
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
      return gpu.optin_shared;
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR:
      return gpu.optin_shared + 1024;
    case CU_DEVICE_ATTRIBUTE_WARP_SIZE:
      return 32;
    case CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK:
      return 65536;
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR:
      return 2048;
    case CU_DEVICE_ATTRIBUTE_CLOCK_RATE:
      return 1'980'000;
    case CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE:
      return 2'619'000;
    case CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH:
      return 5120;
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT:
      return gpu.multiprocessors;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
      return gpu.sm / 10;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
      return gpu.sm % 10;
    case CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH:
      return gpu.cooperative ? 1 : 0;
    case CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED:
      return gpu.memory_pools ? 1 : 0;
    case CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH:
    case CU_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED:
      return gpu.sm >= 90 ? 1 : 0;
    default:
      throw refusal{CUDA_ERROR_INVALID_VALUE, "the double does not know this attribute"};
  }
}

struct error_text {
  CUresult status;
  const char* name;
  const char* description;
};

#define ERROR_TEXT(status, description) \
  error_text { status, #status, description }
constexpr std::array error_texts{
    ERROR_TEXT(CUDA_SUCCESS, "no error"),
    ERROR_TEXT(CUDA_ERROR_INVALID_VALUE, "invalid argument"),
    ERROR_TEXT(CUDA_ERROR_OUT_OF_MEMORY, "out of memory"),
    ERROR_TEXT(CUDA_ERROR_NOT_INITIALIZED, "initialization error"),
    ERROR_TEXT(CUDA_ERROR_DEINITIALIZED, "driver shutting down"),
    ERROR_TEXT(CUDA_ERROR_STUB_LIBRARY, "the driver is a stub"),
    ERROR_TEXT(CUDA_ERROR_NO_DEVICE, "no device"),
    ERROR_TEXT(CUDA_ERROR_INVALID_DEVICE, "invalid device ordinal"),
    ERROR_TEXT(CUDA_ERROR_INVALID_IMAGE, "invalid image"),
    ERROR_TEXT(CUDA_ERROR_INVALID_CONTEXT, "invalid context"),
    ERROR_TEXT(CUDA_ERROR_NO_BINARY_FOR_GPU, "no code for this device"),
    ERROR_TEXT(CUDA_ERROR_INVALID_PTX, "the PTX did not compile"),
    ERROR_TEXT(CUDA_ERROR_INVALID_HANDLE, "invalid handle"),
    ERROR_TEXT(CUDA_ERROR_NOT_FOUND, "symbol not found"),
    ERROR_TEXT(CUDA_ERROR_ILLEGAL_ADDRESS, "illegal address"),
    ERROR_TEXT(CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, "too many resources requested"),
    ERROR_TEXT(CUDA_ERROR_CONTEXT_IS_DESTROYED, "the context is destroyed"),
    ERROR_TEXT(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, "too many blocks in cooperative launch"),
    ERROR_TEXT(CUDA_ERROR_NOT_SUPPORTED, "not supported"),
    ERROR_TEXT(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, "not permitted during capture"),
    ERROR_TEXT(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, "the capture was invalidated"),
    ERROR_TEXT(CUDA_ERROR_STREAM_CAPTURE_IMPLICIT, "the legacy stream would depend on a capture"),
    ERROR_TEXT(CUDA_ERROR_INVALID_CLUSTER_SIZE, "invalid cluster size"),
    ERROR_TEXT(CUDA_ERROR_UNKNOWN, "unknown error"),
};
#undef ERROR_TEXT

CUresult describe(CUresult status, const char* error_text::* field, const char** text) {
  const auto* found = std::ranges::find(error_texts, status, &error_text::status);
  *text = found == error_texts.end() ? nullptr : found->*field;
  return *text == nullptr ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

CUresult context_id(CUcontext context, unsigned long long* id) {
  return entry("cuCtxGetId", [&](driver_state& d) {
    // Asking is how a caller learns that a context is gone.
    fail_unless(context == nullptr || d.contexts.contains(context), CUDA_ERROR_CONTEXT_IS_DESTROYED);
    output(id) = context_at(context != nullptr ? context : current_context()).id;
  });
}

}  // namespace

int device_of(CUcontext context) { return context_at(context).device; }

extern "C" {

CUresult cuGetErrorName(CUresult status, const char** text) {
  return describe(status, &error_text::name, text);
}

CUresult cuGetErrorString(CUresult status, const char** text) {
  return describe(status, &error_text::description, text);
}

CUresult cuInit(unsigned flags) {
  const auto body = [&](driver_state& d) {
    require(flags == 0, "the flags must be zero");
    fail_unless(!d.devices.empty(), CUDA_ERROR_NO_DEVICE);
    d.initialized = true;
  };
  return entry(__func__, body, false);
}

CUresult cuDriverGetVersion(int* version) {
  return entry(__func__, [&](driver_state&) { output(version) = driver_version; }, false);
}

CUresult cuDeviceGetCount(int* count) {
  return entry(__func__, [&](driver_state& d) { output(count) = static_cast<int>(d.devices.size()); });
}

CUresult cuDeviceGet(CUdevice* result, int ordinal) {
  return entry(__func__, [&](driver_state&) {
    device_at(ordinal);
    output(result) = ordinal;
  });
}

CUresult cuDeviceGetName(char* name, int length, CUdevice ordinal) {
  return entry(__func__, [&](driver_state&) {
    require(length > 0, "the buffer is empty");
    std::snprintf(&output(name), static_cast<std::size_t>(length), "%s", device_at(ordinal).name.c_str());
  });
}

CUresult cuDeviceTotalMem_v2(std::size_t* bytes, CUdevice ordinal) {
  return entry(__func__, [&](driver_state&) { output(bytes) = device_at(ordinal).memory; });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice ordinal) {
  return entry(__func__,
               [&](driver_state&) { output(value) = device_attribute(device_at(ordinal), attribute); });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice ordinal) {
  return entry(__func__, [&](driver_state&) {
    output(context) = find_primary(ordinal);
    if (*context == nullptr) *context = create_context(ordinal, true);
    ++context_at(*context).references;
  });
}

CUresult cuDevicePrimaryCtxRelease_v2(CUdevice ordinal) {
  return entry(__func__, [&](driver_state&) {
    CUcontext context = find_primary(ordinal);
    if (--context_at(context).references == 0) destroy_context(context);
  });
}

/// What cudaDeviceReset does: the handle and its references stay, the id and all else go.
CUresult cuDevicePrimaryCtxReset_v2(CUdevice ordinal) {
  return entry(__func__, [&](driver_state&) {
    CUcontext context = find_primary(ordinal);
    if (context == nullptr) return;
    const int references = context_at(context).references;
    destroy_context(context);
    context_at(create_context(ordinal, true)).references = references;
  });
}

CUresult cuCtxCreate_v2(CUcontext* context, unsigned /*flags*/, CUdevice ordinal) {
  return entry(__func__, [&](driver_state&) {
    context_stack().push_back(output(context) = create_context(ordinal, false));
  });
}

CUresult cuCtxDestroy_v2(CUcontext context) {
  return entry(__func__, [&](driver_state&) {
    require(!context_at(context).primary, "a primary context is released, not destroyed",
            CUDA_ERROR_INVALID_CONTEXT);
    destroy_context(context);
    if (!context_stack().empty() && context_stack().back() == context) context_stack().pop_back();
  });
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  return entry(__func__, [&](driver_state&) {
    output(context) = context_stack().empty() ? nullptr : context_stack().back();
  });
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return entry(__func__, [&](driver_state&) {
    if (context != nullptr) context_at(context);
    if (!context_stack().empty()) context_stack().pop_back();
    if (context != nullptr) context_stack().push_back(context);
  });
}

CUresult cuCtxPushCurrent_v2(CUcontext context) {
  return entry(__func__, [&](driver_state&) {
    context_at(context);
    context_stack().push_back(context);
  });
}

CUresult cuCtxPopCurrent_v2(CUcontext* context) {
  return entry(__func__, [&](driver_state&) {
    require(!context_stack().empty(), "there is no context to pop", CUDA_ERROR_INVALID_CONTEXT);
    if (context != nullptr) *context = context_stack().back();
    context_stack().pop_back();
  });
}

CUresult cuCtxGetDevice(CUdevice* ordinal) {
  return entry(__func__, [&](driver_state&) { output(ordinal) = device_of(current_context()); });
}

CUresult cuCtxGetLimit(std::size_t* value, CUlimit limit) {
  return entry(__func__, [&](driver_state&) {
    require(limit == CU_LIMIT_PRINTF_FIFO_SIZE, "the double does not know this limit");
    output(value) = context_at(current_context()).printf_bytes;
  });
}

CUresult cuCtxSetLimit(CUlimit limit, std::size_t value) {
  return entry(__func__, [&](driver_state&) {
    require(limit == CU_LIMIT_PRINTF_FIFO_SIZE, "the double does not know this limit");
    context_at(current_context()).printf_bytes = value;
  });
}

}  // extern "C"

EXPORT_SINCE(12000, cuCtxGetId, context_id);

}  // namespace cuda_double::detail
