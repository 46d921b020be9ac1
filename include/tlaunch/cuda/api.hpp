#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../detail/gpu/api.hpp"
#include "../detail/gpu/driver_base.hpp"
#include "../detail/support/driver_library.hpp"

// The CUDA driver's interface, as far as tlaunch uses it. A name without its _v2 would be an older ABI.
namespace tlaunch::inline v1::detail::cuda {

inline constexpr gpu::device_attributes device_attributes{.warp_size = 10,
                                                          .multiprocessor_count = 16,
                                                          .max_threads_per_block = 1,
                                                          .max_shared_bytes = 97,
                                                          .max_registers = 12,
                                                          .clock_khz = 13,
                                                          .memory_clock_khz = 36,
                                                          .memory_bus_bits = 37,
                                                          .cooperative_launch = 95,
                                                          .max_grid_x = 5,
                                                          .max_block_x = 2};
inline constexpr int attribute_capability_major = 75;
inline constexpr int attribute_capability_minor = 76;
inline constexpr int attribute_memory_pools = 115;
inline constexpr int attribute_max_oversized_shared = 150;

inline constexpr int function_max_dynamic_shared = 8;
inline constexpr int function_required_cluster_x = 11;  ///< y and z follow.
inline constexpr int function_non_portable_cluster = 14;
inline constexpr int function_shared_mode = 17;
inline constexpr int launch_shared_mode = 18;
inline constexpr int shared_mode_oversized = 3;
inline constexpr int cache_prefer_shared = 1;
inline constexpr unsigned cluster_policy_spread = 1;
inline constexpr int jit_error_log = 5;
inline constexpr int jit_error_log_size = 6;

struct kernel_node_parameters {
  void* function;
  std::array<unsigned, 3> grid;
  std::array<unsigned, 3> block;
  unsigned shared_bytes;
  void** parameters;
  void** extra;
  void* library_kernel;
  void* context;
};

struct fill_node_parameters {
  void* target;
  std::size_t pitch;
  unsigned value;
  unsigned element_bytes;
  std::size_t width;
  std::size_t height;
};

struct copy_node_parameters {
  struct end {
    std::array<std::size_t, 4> origin{};
    int memory_type = 2;  // the device's
    const void* host = nullptr;
    const void* device = nullptr;
    std::array<std::size_t, 4> unused{};
  };

  end source;
  end target;
  std::array<std::size_t, 3> extent;
};

static_assert(sizeof(fill_node_parameters) == 40 && sizeof(copy_node_parameters) == 200);

struct graph_edge {
  unsigned char from_port;
  unsigned char to_port;
  unsigned char type;
  std::array<unsigned char, 5> reserved;
};

inline constexpr graph_edge programmatic_edge{.from_port = 1, .to_port = 0, .type = 1, .reserved = {}};

struct api : gpu::api {
  int (*context_get_id)(void* context, unsigned long long* id) = nullptr;
  int (*init)(unsigned flags) = nullptr;
  int (*driver_get_version)(int* version) = nullptr;
  int (*get_error_name)(int status, const char** name) = nullptr;
  int (*get_error_string)(int status, const char** words) = nullptr;
  int (*device_get_name)(char* name, int size, int device) = nullptr;
  int (*primary_context_retain)(void** context, int device) = nullptr;
  int (*context_get_current)(void** context) = nullptr;
  int (*context_set_current)(void* context) = nullptr;
  int (*context_push)(void* context) = nullptr;
  int (*context_pop)(void** context) = nullptr;
  int (*context_get_device)(int* device) = nullptr;
  int (*context_get_limit)(std::size_t* value, int limit) = nullptr;
  int (*context_set_limit)(int limit, std::size_t value) = nullptr;
  int (*stream_get_context)(void* stream, void** context) = nullptr;
  int (*module_load)(void** module, const void* image, unsigned count, int* options, void** values) = nullptr;
  int (*function_set_attribute)(void* function, int attribute, int value) = nullptr;
  int (*function_set_cache_config)(void* function, int preference) = nullptr;
  int (*function_get_parameter)(void* function, std::size_t index, std::size_t* offset,
                                std::size_t* size) = nullptr;
  int (*cluster_occupancy)(int* clusters, void* function, const gpu::launch_config*) = nullptr;
  int (*copy_host_to_device)(void* to, const void* from, std::size_t bytes, void* stream) = nullptr;
  int (*copy_device_to_host)(void* to, const void* from, std::size_t bytes, void* stream) = nullptr;
  int (*copy_device_to_device)(void* to, const void* from, std::size_t bytes, void* stream) = nullptr;
  int (*memset_async)(void* to, unsigned char value, std::size_t bytes, void* stream) = nullptr;
  int (*encode_tensor_map)(void* map, int type, unsigned rank, void* base, const std::uint64_t* shape,
                           const std::uint64_t* byte_strides, const unsigned* box,
                           const unsigned* element_strides, int interleave, int swizzle, int l2_promotion,
                           int fill) = nullptr;

  int (*graph_node_set_attribute)(void* node, int attribute, const void* value) = nullptr;
  int (*graph_add_edges)(void* graph, void* const* from, void* const* to, const graph_edge*,
                         std::size_t count) = nullptr;
  int (*graph_add_fill_node)(void** node, void* graph, void* const* after, std::size_t count,
                             const fill_node_parameters*, void* context) = nullptr;
  int (*graph_add_copy_node)(void** node, void* graph, void* const* after, std::size_t count,
                             const copy_node_parameters*, void* context) = nullptr;
  int (*graph_set_fill_node)(void* executable, void* node, const fill_node_parameters*,
                             void* context) = nullptr;
  int (*graph_set_copy_node)(void* executable, void* node, const copy_node_parameters*,
                             void* context) = nullptr;

  template <class Binder>
  void bind(Binder& symbols) {
    symbols.required(launch_with_config, "cuLaunchKernelEx");
    symbols.required(stream_is_capturing, "cuStreamIsCapturing");
    symbols.required(device_get_count, "cuDeviceGetCount");
    symbols.required(device_get_attribute, "cuDeviceGetAttribute");
    symbols.required(module_load, "cuModuleLoadDataEx");
    symbols.required(module_unload, "cuModuleUnload");
    symbols.required(module_get_function, "cuModuleGetFunction");
    symbols.required(function_get_attribute, "cuFuncGetAttribute");
    symbols.required(function_set_attribute, "cuFuncSetAttribute");
    symbols.required(function_set_cache_config, "cuFuncSetCacheConfig");
    symbols.required(occupancy, "cuOccupancyMaxActiveBlocksPerMultiprocessor");
    symbols.required(cluster_occupancy, "cuOccupancyMaxActiveClusters");
    symbols.required(pointer_get_attribute, "cuPointerGetAttribute");
    symbols.required(allocate, "cuMemAlloc_v2");
    symbols.required(free, "cuMemFree_v2");
    symbols.required(allocate_async, "cuMemAllocAsync");
    symbols.required(free_async, "cuMemFreeAsync");
    symbols.required(stream_create, "cuStreamCreate");
    symbols.required(stream_destroy, "cuStreamDestroy_v2");
    symbols.required(stream_synchronize, "cuStreamSynchronize");
    symbols.required(context_get_id, "cuCtxGetId");
    symbols.required(init, "cuInit");
    symbols.required(driver_get_version, "cuDriverGetVersion");
    symbols.required(get_error_name, "cuGetErrorName");
    symbols.required(get_error_string, "cuGetErrorString");
    symbols.required(device_get_name, "cuDeviceGetName");
    symbols.required(primary_context_retain, "cuDevicePrimaryCtxRetain");
    symbols.required(context_get_current, "cuCtxGetCurrent");
    symbols.required(context_set_current, "cuCtxSetCurrent");
    symbols.required(context_push, "cuCtxPushCurrent_v2");
    symbols.required(context_pop, "cuCtxPopCurrent_v2");
    symbols.required(context_get_device, "cuCtxGetDevice");
    symbols.required(stream_get_context, "cuStreamGetCtx");
    symbols.required(copy_host_to_device, "cuMemcpyHtoDAsync_v2");
    symbols.required(copy_device_to_host, "cuMemcpyDtoHAsync_v2");
    symbols.required(copy_device_to_device, "cuMemcpyDtoDAsync_v2");
    symbols.required(memset_async, "cuMemsetD8Async");
    symbols.required(encode_tensor_map, "cuTensorMapEncodeTiled");
    symbols.required(exchange_capture_mode, "cuThreadExchangeStreamCaptureMode");
    symbols.optional(context_get_limit, "cuCtxGetLimit");
    symbols.optional(context_set_limit, "cuCtxSetLimit");
    symbols.optional(function_get_parameter, "cuFuncGetParamInfo");
    symbols.optional(stream_get_capture_info, "cuStreamGetCaptureInfo_v2");
    symbols.optional(user_object_create, "cuUserObjectCreate");
    symbols.optional(user_object_release, "cuUserObjectRelease");
    symbols.optional(graph_retain_user_object, "cuGraphRetainUserObject");
    symbols.optional(graph_create, "cuGraphCreate");
    symbols.optional(graph_destroy, "cuGraphDestroy");
    symbols.optional(graph_add_kernel_node, "cuGraphAddKernelNode_v2");
    symbols.optional(graph_instantiate, "cuGraphInstantiateWithFlags");
    symbols.optional(graph_set_kernel_node, "cuGraphExecKernelNodeSetParams_v2");
    symbols.optional(graph_node_set_enabled, "cuGraphNodeSetEnabled");
    symbols.optional(graph_launch, "cuGraphLaunch");
    symbols.optional(graph_destroy_executable, "cuGraphExecDestroy");
    symbols.optional(graph_node_set_attribute, "cuGraphKernelNodeSetAttribute");
    symbols.optional(graph_add_edges, "cuGraphAddDependencies_v2");
    symbols.optional(graph_add_fill_node, "cuGraphAddMemsetNode");
    symbols.optional(graph_add_copy_node, "cuGraphAddMemcpyNode");
    symbols.optional(graph_set_fill_node, "cuGraphExecMemsetNodeSetParams");
    symbols.optional(graph_set_copy_node, "cuGraphExecMemcpyNodeSetParams");
    symbols.optional(pool_create, "cuMemPoolCreate");
    symbols.optional(pool_destroy, "cuMemPoolDestroy");
    symbols.optional(pool_set_attribute, "cuMemPoolSetAttribute");
    symbols.optional(allocate_from_pool, "cuMemAllocFromPoolAsync");
  }
};

}  // namespace tlaunch::inline v1::detail::cuda
