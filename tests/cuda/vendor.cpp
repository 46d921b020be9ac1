// tlaunch beside NVIDIA's own headers: its declarations match theirs, and their types pass straight in.
// This file is compiled with their headers first and, by a second test, with tlaunch's first.
#include <cuda.h>
#include <cudaTypedefs.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cuda_runtime_api.h>

#include <cmath>
#include <cstddef>
#include <map>

#include "rig.hpp"

namespace {

/// What the calling convention sees of a parameter, and what the callee reads or writes through it.
struct passed {
  std::size_t size;
  std::size_t pointee_size;  ///< Zero for a value, a handle or a void pointer.

  bool operator==(const passed& other) const {
    return size == other.size &&
           (pointee_size == other.pointee_size || pointee_size == 0 || other.pointee_size == 0);
  }
};

template <class T>
constexpr passed passed_as() {
  using pointee = std::remove_pointer_t<T>;
  static_assert(std::is_pointer_v<T> || std::is_integral_v<T> || std::is_enum_v<T>);
  if constexpr (std::is_pointer_v<T> && std::is_object_v<pointee> && requires { sizeof(pointee); }) {
    return {sizeof(T), sizeof(pointee)};
  } else {
    return {sizeof(T), 0};
  }
}

template <class Result, class... Parameters>
std::vector<passed> prototype(Result (* /*function*/)(Parameters...)) {
  return {passed_as<Result>(), passed_as<Parameters>()...};
}

// The header's macros turn a plain name into the symbol of the current ABI, so the names are checked too.
#define SYMBOL(name) #name
#define DECLARED(name) {SYMBOL(name), prototype(decltype(&(name)){})}

struct declaration_checker {
  template <class Function>
  void required(Function* entry_point, const char* name) {
    CAPTURE(name);
    REQUIRE(declared.contains(name));
    CHECK(prototype(entry_point) == declared.at(name));
    ++checked;
  }

  template <class Function>
  void optional(Function* entry_point, const char* name) {
    required(entry_point, name);
  }

  std::size_t checked = 0;
  // clang-format off
  std::map<std::string, std::vector<passed>> declared{
      DECLARED(cuCtxGetCurrent), DECLARED(cuCtxGetDevice), DECLARED(cuCtxGetId), DECLARED(cuCtxPopCurrent),
      DECLARED(cuCtxPushCurrent), DECLARED(cuCtxSetCurrent), DECLARED(cuDeviceGetAttribute),
      DECLARED(cuDeviceGetCount), DECLARED(cuDeviceGetName), DECLARED(cuDevicePrimaryCtxRetain),
      DECLARED(cuDriverGetVersion), DECLARED(cuFuncGetAttribute), DECLARED(cuFuncGetParamInfo),
      DECLARED(cuFuncSetAttribute), DECLARED(cuFuncSetCacheConfig), DECLARED(cuGetErrorName),
      DECLARED(cuGetErrorString), DECLARED(cuGraphRetainUserObject), DECLARED(cuInit),
      DECLARED(cuLaunchKernelEx), DECLARED(cuMemAlloc), DECLARED(cuMemAllocAsync), DECLARED(cuMemFree),
      DECLARED(cuMemFreeAsync), DECLARED(cuMemcpyDtoDAsync), DECLARED(cuMemcpyDtoHAsync), DECLARED(cuMemcpyHtoDAsync),
      DECLARED(cuMemsetD8Async), DECLARED(cuModuleGetFunction), DECLARED(cuModuleLoadDataEx),
      DECLARED(cuModuleUnload), DECLARED(cuOccupancyMaxActiveBlocksPerMultiprocessor),
      DECLARED(cuOccupancyMaxActiveClusters), DECLARED(cuPointerGetAttribute), DECLARED(cuStreamCreate),
      DECLARED(cuStreamDestroy), DECLARED(cuStreamGetCtx), DECLARED(cuStreamIsCapturing),
      DECLARED(cuStreamSynchronize), DECLARED(cuTensorMapEncodeTiled),
      DECLARED(cuThreadExchangeStreamCaptureMode), DECLARED(cuUserObjectCreate), DECLARED(cuUserObjectRelease),
      DECLARED(cuGraphAddDependencies_v2), DECLARED(cuGraphAddKernelNode), DECLARED(cuGraphCreate),
      DECLARED(cuGraphDestroy), DECLARED(cuGraphExecDestroy), DECLARED(cuGraphExecKernelNodeSetParams),
      DECLARED(cuGraphInstantiateWithFlags), DECLARED(cuGraphKernelNodeSetAttribute), DECLARED(cuGraphLaunch),
      DECLARED(cuGraphNodeSetEnabled), DECLARED(cuCtxGetLimit), DECLARED(cuCtxSetLimit),
      DECLARED(cuGraphAddMemsetNode), DECLARED(cuGraphAddMemcpyNode), DECLARED(cuGraphExecMemsetNodeSetParams),
      DECLARED(cuGraphExecMemcpyNodeSetParams), DECLARED(cuMemPoolCreate), DECLARED(cuMemPoolDestroy),
      DECLARED(cuMemPoolSetAttribute), DECLARED(cuMemAllocFromPoolAsync),
      {"cuStreamGetCaptureInfo_v2", prototype(PFN_cuStreamGetCaptureInfo_v11030{})}};
  // clang-format on
};

#undef DECLARED
#undef SYMBOL

namespace ours = tl::detail::cuda;
namespace common = tl::detail::gpu;

static_assert(sizeof(common::launch_config) == sizeof(CUlaunchConfig));
static_assert(offsetof(common::launch_config, grid) == offsetof(CUlaunchConfig, gridDimX));
static_assert(offsetof(common::launch_config, block) == offsetof(CUlaunchConfig, blockDimX));
static_assert(offsetof(common::launch_config, shared_bytes) == offsetof(CUlaunchConfig, sharedMemBytes));
static_assert(offsetof(common::launch_config, stream) == offsetof(CUlaunchConfig, hStream));
static_assert(offsetof(common::launch_config, attributes) == offsetof(CUlaunchConfig, attrs));
static_assert(offsetof(common::launch_config, attribute_count) == offsetof(CUlaunchConfig, numAttrs));
static_assert(sizeof(common::launch_attribute) == sizeof(CUlaunchAttribute));
static_assert(offsetof(common::launch_attribute, value) == offsetof(CUlaunchAttribute, value));
static_assert(sizeof(ours::kernel_node_parameters) == sizeof(CUDA_KERNEL_NODE_PARAMS));
static_assert(offsetof(ours::kernel_node_parameters, grid) == offsetof(CUDA_KERNEL_NODE_PARAMS, gridDimX));
static_assert(offsetof(ours::kernel_node_parameters, block) == offsetof(CUDA_KERNEL_NODE_PARAMS, blockDimX));
static_assert(offsetof(ours::kernel_node_parameters, shared_bytes) ==
              offsetof(CUDA_KERNEL_NODE_PARAMS, sharedMemBytes));
static_assert(offsetof(ours::kernel_node_parameters, parameters) ==
              offsetof(CUDA_KERNEL_NODE_PARAMS, kernelParams));
static_assert(offsetof(ours::kernel_node_parameters, extra) == offsetof(CUDA_KERNEL_NODE_PARAMS, extra));
static_assert(offsetof(ours::kernel_node_parameters, context) == offsetof(CUDA_KERNEL_NODE_PARAMS, ctx));
static_assert(offsetof(ours::fill_node_parameters, value) == offsetof(CUDA_MEMSET_NODE_PARAMS, value));
static_assert(offsetof(ours::fill_node_parameters, element_bytes) ==
              offsetof(CUDA_MEMSET_NODE_PARAMS, elementSize));
static_assert(offsetof(ours::fill_node_parameters, width) == offsetof(CUDA_MEMSET_NODE_PARAMS, width));
static_assert(offsetof(ours::fill_node_parameters, height) == offsetof(CUDA_MEMSET_NODE_PARAMS, height));
static_assert(offsetof(ours::copy_node_parameters, source.memory_type) ==
              offsetof(CUDA_MEMCPY3D, srcMemoryType));
static_assert(offsetof(ours::copy_node_parameters, source.device) == offsetof(CUDA_MEMCPY3D, srcDevice));
static_assert(offsetof(ours::copy_node_parameters, target.device) == offsetof(CUDA_MEMCPY3D, dstDevice));
static_assert(offsetof(ours::copy_node_parameters, extent) == offsetof(CUDA_MEMCPY3D, WidthInBytes));
static_assert(ours::copy_node_parameters::end{}.memory_type == CU_MEMORYTYPE_DEVICE);
static_assert(offsetof(common::pool_properties, device) == offsetof(CUmemPoolProps, location.id));
static_assert(common::pool_properties{}.allocation_type == CU_MEM_ALLOCATION_TYPE_PINNED);
static_assert(common::pool_properties{}.location_type == CU_MEM_LOCATION_TYPE_DEVICE);
static_assert(common::pool_release_threshold == CU_MEMPOOL_ATTR_RELEASE_THRESHOLD);
static_assert(sizeof(ours::graph_edge) == sizeof(CUgraphEdgeData));
static_assert(offsetof(ours::graph_edge, type) == offsetof(CUgraphEdgeData, type));
static_assert(ours::programmatic_edge.from_port == CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC);
static_assert(ours::programmatic_edge.type == CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC);
static_assert(sizeof(tl::detail::tensor_map_bytes) == sizeof(CUtensorMap));
static_assert(alignof(tl::detail::tensor_map_bytes) >= alignof(CUtensorMap));

static_assert(common::launch_attribute::cooperative == CU_LAUNCH_ATTRIBUTE_COOPERATIVE);
static_assert(common::launch_attribute::cluster == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION);
static_assert(common::launch_attribute::cluster_policy ==
              CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE);
static_assert(common::launch_attribute::programmatic_serialization ==
              CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION);
static_assert(ours::cluster_policy_spread == CU_CLUSTER_SCHEDULING_POLICY_SPREAD);

static_assert(common::code::invalid_value == CUDA_ERROR_INVALID_VALUE);
static_assert(common::code::out_of_memory == CUDA_ERROR_OUT_OF_MEMORY);
static_assert(common::code::no_device == CUDA_ERROR_NO_DEVICE);
static_assert(common::code::invalid_image == CUDA_ERROR_INVALID_IMAGE);
static_assert(common::code::no_binary_for_gpu == CUDA_ERROR_NO_BINARY_FOR_GPU);
static_assert(common::code::invalid_source == CUDA_ERROR_INVALID_PTX);
static_assert(common::code::unsupported_ptx == CUDA_ERROR_UNSUPPORTED_PTX_VERSION);
static_assert(common::code::not_found == CUDA_ERROR_NOT_FOUND);

static_assert(common::function_attribute::max_threads == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
static_assert(common::function_attribute::static_shared_bytes == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
static_assert(common::function_attribute::local_bytes == CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
static_assert(common::function_attribute::registers == CU_FUNC_ATTRIBUTE_NUM_REGS);
static_assert(ours::function_max_dynamic_shared == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
static_assert(ours::function_required_cluster_x == CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH);
static_assert(ours::function_required_cluster_x + 2 == CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH);
static_assert(ours::function_non_portable_cluster == CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED);
static_assert(ours::cache_prefer_shared == CU_FUNC_CACHE_PREFER_SHARED);
static_assert(ours::jit_error_log == CU_JIT_ERROR_LOG_BUFFER);
static_assert(ours::jit_error_log_size == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);

static_assert(ours::device_attributes.warp_size == CU_DEVICE_ATTRIBUTE_WARP_SIZE);
static_assert(ours::device_attributes.multiprocessor_count == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
static_assert(ours::device_attributes.max_threads_per_block == CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
static_assert(ours::device_attributes.max_shared_bytes ==
              CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
static_assert(ours::device_attributes.max_registers == CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK);
static_assert(ours::device_attributes.clock_khz == CU_DEVICE_ATTRIBUTE_CLOCK_RATE);
static_assert(ours::device_attributes.memory_clock_khz == CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE);
static_assert(ours::device_attributes.memory_bus_bits == CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH);
static_assert(ours::device_attributes.cooperative_launch == CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH);
static_assert(ours::device_attributes.max_grid_x == CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X);
static_assert(ours::device_attributes.max_block_x == CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X);
static_assert(ours::attribute_capability_major == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
static_assert(ours::attribute_capability_minor == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
static_assert(ours::attribute_memory_pools == CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED);

static_assert(common::pointer_attribute_device_address == CU_POINTER_ATTRIBUTE_DEVICE_POINTER);
static_assert(common::capture_mode_relaxed == CU_STREAM_CAPTURE_MODE_RELAXED);
static_assert(common::capture_status_active == CU_STREAM_CAPTURE_STATUS_ACTIVE);
static_assert(common::user_object_no_destructor_sync == CU_USER_OBJECT_NO_DESTRUCTOR_SYNC);
static_assert(common::user_object_move == CU_GRAPH_USER_OBJECT_MOVE);

static_assert(std::is_same_v<tl::cuda::backend::stream_handle, CUstream>);
static_assert(std::is_same_v<CUstream, cudaStream_t>);
static_assert(std::is_same_v<tl::cuda::backend::function_handle, CUfunction>);

}  // namespace

TEST_CASE("each entry point is declared as in cuda.h") {
  declaration_checker checker;
  ours::api{}.bind(checker);
  CHECK(checker.checked > 40);
}

TEST_CASE_METHOD(cuda_rig, "NVIDIA's streams pass straight in") {
  const tl::cuda::stream owned;
  const auto store = store_int();
  for (cudaStream_t stream : {cudaStream_t{owned}, cudaStreamLegacy, cudaStreamPerThread}) {
    store({.grid = {1}, .stream = stream}, nullptr, 1);
    CHECK(last_launch().stream == stream);
  }
}

TEST_CASE("NVIDIA's narrow floating types match ours, in both directions") {
  const auto packed = tl::pack<tl::cuda::abi{}, tl::half, tl::bfloat16, __half, __nv_bfloat16, float>(
      __float2half(42.0F), __float2bfloat16(42.0F), 42.0, tl::half{42.0}, __float2half(42.0F));
  std::array<std::uint16_t, 6> bits{};
  std::memcpy(bits.data(), packed.bytes().data(), sizeof bits);
  CHECK(bits == std::array<std::uint16_t, 6>{0x5140, 0x4228, 0x5140, 0x4228, 0, 0x4228});
  CHECK_ERROR((tl::pack<tl::cuda::abi{}, __half>(70000.0)), tl::errc::bad_argument, "fp16");

  const auto pointers =
      tl::pack<tl::cuda::abi{}, tl::half*, const __nv_bfloat16*, tl::fp8e4nv*, __nv_fp8_e5m2*>(
          fake<__half>(2), fake<tl::bfloat16>(4), fake<__nv_fp8_e4m3>(5), fake<tl::fp8e5>(6));
  numbers addresses(4);
  std::memcpy(addresses.data(), pointers.bytes().data(), 32);
  CHECK(addresses == numbers{2, 4, 5, 6});
}

TEST_CASE("rounding agrees with NVIDIA's own conversions") {
  for (std::uint64_t pattern = 0; pattern <= 0xFFFF'FFFF; pattern += 40'961) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(pattern));
    if (std::isnan(value)) continue;  // their payloads differ
    const bool same = tl::half{value}.bits() == static_cast<__half_raw>(__float2half(value)).x &&
                      tl::bfloat16{value}.bits() == static_cast<__nv_bfloat16_raw>(__float2bfloat16(value)).x;
    if (!same) FAIL(std::hexfloat << value);
  }
  SUCCEED();
}
