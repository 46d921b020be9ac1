#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

// All that tlaunch calls in CANN. Handles and device addresses are `void*`; statuses and enums are `int`.
namespace tlaunch::inline v1::detail::npu {

struct device_binary {
  static constexpr std::uint32_t vector_magic = 0x4141'5246;
  static constexpr std::uint32_t cube_magic = 0x4355'4245;

  std::uint32_t magic;
  std::uint32_t version;
  const void* data;
  std::uint64_t length;
};

struct extended_arguments {
  void* block;
  void* host_inputs;
  std::uint32_t size;
  std::array<std::uint32_t, 5> reserved;
};

struct task_config {
  std::array<std::uint32_t, 3> reserved;
  std::uint32_t local_memory_bytes;
};

static_assert(sizeof(device_binary) == 24 && sizeof(extended_arguments) == 40 && sizeof(task_config) == 16);

namespace code {
inline constexpr int no_context = 107002;
inline constexpr int out_of_memory = 207001;
inline constexpr int internal = 507000;
inline constexpr int ai_core_fault = 507015;
inline constexpr int duplicate_kernel = 507028;
inline constexpr int vector_core_fault = 507035;
}  // namespace code

constexpr std::string_view spell_status(int status) {
  switch (status) {
    case 107000:
      return "invalid parameter";
    case 107001:
      return "invalid device";
    case code::no_context:
      return "the thread has no device";
    case 107003:
      return "the stream belongs to another device";
    case 207000:
      return "not supported on this chip";
    case code::out_of_memory:
      return "out of memory";
    case code::internal:
      return "internal error";
    case code::ai_core_fault:
      return "AI core fault";
    case code::vector_core_fault:
      return "vector core fault";
    case code::duplicate_kernel:
      return "the kernel is already registered";
    default:
      return "runtime error";
  }
}

inline constexpr std::uint32_t memory_hbm = 2;
inline constexpr int host_to_device = 1;
inline constexpr int device_to_host = 2;
inline constexpr int device_to_device = 3;
inline constexpr int module_vector_core = 7;
inline constexpr int info_core_count = 3;

/// libruntime.so. CANN deprecates most of these, so nothing outside this table knows their names.
struct runtime_api {
  int (*get_device)(int* device) = nullptr;
  int (*get_ffts_address)(std::uint64_t* address, std::uint32_t* length) = nullptr;
  int (*launch)(const void* stub, std::uint32_t blocks, void* block, std::uint32_t size, void* unused,
                void* stream) = nullptr;
  int (*launch_v2)(const void* stub, std::uint32_t blocks, extended_arguments* arguments, void* unused,
                   void* stream, std::uint32_t flags, const task_config* config) = nullptr;
  int (*set_device)(int device) = nullptr;
  int (*get_device_count)(int* count) = nullptr;
  int (*device_synchronize)() = nullptr;
  int (*get_soc_version)(char* name, std::uint32_t capacity) = nullptr;
  int (*get_ai_core_count)(std::uint32_t* count) = nullptr;
  int (*get_device_info)(std::uint32_t device, int module, int info, std::int64_t* value) = nullptr;
  int (*set_limit)(int device, int limit, std::uint32_t value) = nullptr;
  int (*register_binary)(const device_binary* binary, void** handle) = nullptr;
  int (*unregister_binary)(void* handle) = nullptr;
  int (*register_function)(void* binary, const void* stub, const char* stub_name, const void* symbol,
                           std::uint32_t mode) = nullptr;
  int (*malloc_device)(void** address, std::uint64_t bytes, std::uint32_t type,
                       std::uint16_t module) = nullptr;
  int (*malloc_host)(void** address, std::uint64_t bytes, std::uint16_t module) = nullptr;
  int (*free_device)(void* address) = nullptr;
  int (*free_host)(void* address) = nullptr;
  int (*copy)(void* to, std::uint64_t capacity, const void* from, std::uint64_t bytes, int kind) = nullptr;
  int (*copy_async)(void* to, std::uint64_t capacity, const void* from, std::uint64_t bytes, int kind,
                    void* stream) = nullptr;
  int (*fill)(void* to, std::uint64_t capacity, std::uint32_t value, std::uint64_t bytes) = nullptr;
  int (*fill_async)(void* to, std::uint64_t capacity, std::uint32_t value, std::uint64_t bytes,
                    void* stream) = nullptr;
  int (*stream_create)(void** stream, int priority) = nullptr;
  int (*stream_delete)(void* stream) = nullptr;
  int (*stream_synchronize)(void* stream) = nullptr;
  int (*stream_query)(void* stream) = nullptr;

  template <class Binder>
  void bind(Binder& symbols) {
    symbols.required(get_device, "rtGetDevice");
    symbols.optional(get_ffts_address, "rtGetC2cCtrlAddr");
    symbols.required(launch, "rtKernelLaunch");
    symbols.optional(launch_v2, "rtKernelLaunchWithFlagV2");
    symbols.required(set_device, "rtSetDevice");
    symbols.required(get_device_count, "rtGetDeviceCount");
    symbols.required(device_synchronize, "rtDeviceSynchronize");
    symbols.required(get_soc_version, "rtGetSocVersion");
    symbols.required(get_ai_core_count, "rtGetAiCoreCount");
    symbols.optional(get_device_info, "rtGetDeviceInfo");
    symbols.optional(set_limit, "rtDeviceSetLimit");
    symbols.required(register_binary, "rtDevBinaryRegister");
    symbols.required(unregister_binary, "rtDevBinaryUnRegister");
    symbols.required(register_function, "rtFunctionRegister");
    symbols.required(malloc_device, "rtMalloc");
    symbols.required(malloc_host, "rtMallocHost");
    symbols.required(free_device, "rtFree");
    symbols.required(free_host, "rtFreeHost");
    symbols.required(copy, "rtMemcpy");
    symbols.required(copy_async, "rtMemcpyAsync");
    symbols.required(fill, "rtMemset");
    symbols.required(fill_async, "rtMemsetAsync");
    symbols.required(stream_create, "rtStreamCreate");
    symbols.required(stream_delete, "rtStreamDestroy");
    symbols.required(stream_synchronize, "rtStreamSynchronize");
    symbols.optional(stream_query, "rtStreamQuery");
  }
};

/// libprofapi.so. Without all of it, nothing is profiled.
struct profiler_api {
  using callback = int(std::uint32_t type, void* data, std::uint32_t size);

  int (*register_callback)(std::uint32_t module, callback* handler) = nullptr;
  int (*report_api)(std::uint32_t aging, const void* record) = nullptr;
  int (*report_compact)(std::uint32_t aging, void* record, std::uint32_t size) = nullptr;
  int (*report_additional)(std::uint32_t aging, void* record, std::uint32_t size) = nullptr;
  std::uint64_t (*hash)(const char* text, std::size_t length) = nullptr;
  std::uint64_t (*now)() = nullptr;

  template <class Binder>
  void bind(Binder& symbols) {
    symbols.required(register_callback, "MsprofRegisterCallback");
    symbols.required(report_api, "MsprofReportApi");
    symbols.required(report_compact, "MsprofReportCompactInfo");
    symbols.required(report_additional, "MsprofReportAdditionalInfo");
    symbols.required(hash, "MsprofGetHashId");
    symbols.required(now, "MsprofSysCycleTime");
  }
};

}  // namespace tlaunch::inline v1::detail::npu
