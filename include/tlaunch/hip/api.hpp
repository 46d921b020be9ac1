#pragma once

#include <array>
#include <cstddef>

#include "../detail/gpu/api.hpp"
#include "../detail/gpu/driver_base.hpp"
#include "../detail/support/driver_library.hpp"

// The HIP runtime's interface, as far as tlaunch uses it. It is the same from ROCm 5.2 to 7.
namespace tlaunch::inline v1::detail::hip {

inline constexpr gpu::device_attributes device_attributes{.warp_size = 87,
                                                          .multiprocessor_count = 63,
                                                          .max_threads_per_block = 56,
                                                          .max_shared_bytes = 74,
                                                          .max_registers = 71,
                                                          .clock_khz = 5,
                                                          .memory_clock_khz = 60,
                                                          .memory_bus_bits = 59,
                                                          .cooperative_launch = 10,
                                                          .max_grid_x = 29,
                                                          .max_block_x = 26};
inline constexpr int attribute_memory_pools = 88;
inline constexpr int copy_host_to_device = 1;
inline constexpr int copy_device_to_host = 2;
inline constexpr int copy_device_to_device = 3;
inline constexpr int rocm_6_1 = 60'100'000;
inline constexpr int rocm_6_2 = 60'200'000;
inline constexpr int rocm_6_3 = 60'300'000;
inline constexpr int rocm_7 = 70'000'000;

/// `hipDeviceProp_t` was rearranged in ROCm 6; the plain symbol keeps the old layout in every version.
inline constexpr std::size_t properties_size = 1472;
inline constexpr std::size_t properties_text_size = 256;
inline constexpr std::size_t arch_name_offset_r0000 = 396;
inline constexpr std::size_t arch_name_offset_r0600 = 1160;

struct kernel_node_parameters {
  std::array<unsigned, 3> block;
  void** extra;
  void* function;
  std::array<unsigned, 3> grid;
  void** parameters;
  unsigned shared_bytes;
};

struct fill_node_parameters {
  void* target;
  unsigned element_bytes;
  std::size_t height;
  std::size_t pitch;
  unsigned value;
  std::size_t width;
};

struct api : gpu::api {
  int (*launch)(void* function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                unsigned shared_bytes, void* stream, void** parameters, void** extra) = nullptr;
  int (*get_device)(int* device) = nullptr;
  int (*set_device)(int device) = nullptr;
  int (*device_synchronize)() = nullptr;
  int (*get_last_error)() = nullptr;
  const char* (*get_error_name)(int status) = nullptr;
  const char* (*get_error_string)(int status) = nullptr;
  int (*runtime_get_version)(int* version) = nullptr;
  int (*get_properties_r0000)(void* properties, int device) = nullptr;
  int (*get_properties_r0600)(void* properties, int device) = nullptr;
  int (*module_load)(void** module, const void* image) = nullptr;
  int (*copy_async)(void* to, const void* from, std::size_t bytes, int direction, void* stream) = nullptr;
  int (*memset_async)(void* to, int value, std::size_t bytes, void* stream) = nullptr;
  int (*launch_cooperative)(void* function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                            unsigned shared_bytes, void* stream, void** parameters) = nullptr;
  int (*graph_add_fill_node)(void** node, void* graph, void* const* after, std::size_t count,
                             const fill_node_parameters*) = nullptr;
  int (*graph_add_copy_node)(void** node, void* graph, void* const* after, std::size_t count, void* to,
                             const void* from, std::size_t bytes, int direction) = nullptr;
  int (*graph_set_fill_node)(void* executable, void* node, const fill_node_parameters*) = nullptr;
  int (*graph_set_copy_node)(void* executable, void* node, void* to, const void* from, std::size_t bytes,
                             int direction) = nullptr;

  template <class Binder>
  void bind(Binder& symbols) {
    symbols.required(launch, "hipModuleLaunchKernel");
    symbols.required(stream_is_capturing, "hipStreamIsCapturing");
    symbols.required(device_get_count, "hipGetDeviceCount");
    symbols.required(device_get_attribute, "hipDeviceGetAttribute");
    symbols.required(module_load, "hipModuleLoadData");
    symbols.required(module_unload, "hipModuleUnload");
    symbols.required(module_get_function, "hipModuleGetFunction");
    symbols.required(function_get_attribute, "hipFuncGetAttribute");
    symbols.required(occupancy, "hipModuleOccupancyMaxActiveBlocksPerMultiprocessor");
    symbols.required(pointer_get_attribute, "hipPointerGetAttribute");
    symbols.required(allocate, "hipMalloc");
    symbols.required(free, "hipFree");
    symbols.required(stream_create, "hipStreamCreateWithFlags");
    symbols.required(stream_destroy, "hipStreamDestroy");
    symbols.required(stream_synchronize, "hipStreamSynchronize");
    symbols.required(get_device, "hipGetDevice");
    symbols.required(set_device, "hipSetDevice");
    symbols.required(device_synchronize, "hipDeviceSynchronize");
    symbols.required(get_last_error, "hipGetLastError");
    symbols.required(get_error_name, "hipGetErrorName");
    symbols.required(get_error_string, "hipGetErrorString");
    symbols.required(runtime_get_version, "hipRuntimeGetVersion");
    symbols.required(get_properties_r0000, "hipGetDeviceProperties");
    symbols.required(copy_async, "hipMemcpyAsync");
    symbols.required(memset_async, "hipMemsetAsync");
    symbols.optional(get_properties_r0600, "hipGetDevicePropertiesR0600");
    symbols.optional(launch_cooperative, "hipModuleLaunchCooperativeKernel");
    symbols.optional(launch_with_config, "hipDrvLaunchKernelEx");
    symbols.optional(allocate_async, "hipMallocAsync");
    symbols.optional(free_async, "hipFreeAsync");
    symbols.optional(exchange_capture_mode, "hipThreadExchangeStreamCaptureMode");
    symbols.optional(stream_get_capture_info, "hipStreamGetCaptureInfo_v2");
    symbols.optional(user_object_create, "hipUserObjectCreate");
    symbols.optional(user_object_release, "hipUserObjectRelease");
    symbols.optional(graph_retain_user_object, "hipGraphRetainUserObject");
    symbols.optional(graph_create, "hipGraphCreate");
    symbols.optional(graph_destroy, "hipGraphDestroy");
    symbols.optional(graph_add_kernel_node, "hipGraphAddKernelNode");
    symbols.optional(graph_instantiate, "hipGraphInstantiateWithFlags");
    symbols.optional(graph_set_kernel_node, "hipGraphExecKernelNodeSetParams");
    symbols.optional(graph_launch, "hipGraphLaunch");
    symbols.optional(graph_destroy_executable, "hipGraphExecDestroy");
    symbols.optional(graph_add_fill_node, "hipGraphAddMemsetNode");
    symbols.optional(graph_add_copy_node, "hipGraphAddMemcpyNode1D");
    symbols.optional(graph_set_fill_node, "hipGraphExecMemsetNodeSetParams");
    symbols.optional(graph_set_copy_node, "hipGraphExecMemcpyNodeSetParams1D");
  }
};

}  // namespace tlaunch::inline v1::detail::hip
