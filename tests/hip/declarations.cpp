// tlaunch's own declarations against a real set of HIP headers, which come before ours or after them.
// It is built once for each set and order, and prints what differs.
// clang-format off
#if TLAUNCH_FIRST
#include <tlaunch/hip.hpp>
#endif
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#if HIP_VERSION_MAJOR >= 6
#include <hip/hip_deprecated.h>
#endif
#if HAS_FLOAT_HEADERS
#include <hip/hip_bfloat16.h>  // a typedef without hipcc, so a forward declaration would clash
#include <hip/hip_fp16.h>
#if HIP_VERSION_MAJOR >= 6
#include <hip/hip_bf16.h>
#endif
#endif
#if !TLAUNCH_FIRST
#include <tlaunch/hip.hpp>
#endif
// clang-format on

#include <cstdio>
#include <cstring>

namespace tl = tlaunch;
namespace gpu = tl::detail::gpu;
namespace ours = tl::detail::hip;

#define SAME(a, b) static_assert(static_cast<long>(a) == static_cast<long>(b))

SAME(ours::device_attributes.warp_size, hipDeviceAttributeWarpSize);
SAME(ours::device_attributes.multiprocessor_count, hipDeviceAttributeMultiprocessorCount);
SAME(ours::device_attributes.max_threads_per_block, hipDeviceAttributeMaxThreadsPerBlock);
SAME(ours::device_attributes.max_shared_bytes, hipDeviceAttributeMaxSharedMemoryPerBlock);
SAME(ours::device_attributes.max_registers, hipDeviceAttributeMaxRegistersPerBlock);
SAME(ours::device_attributes.clock_khz, hipDeviceAttributeClockRate);
SAME(ours::device_attributes.memory_clock_khz, hipDeviceAttributeMemoryClockRate);
SAME(ours::device_attributes.memory_bus_bits, hipDeviceAttributeMemoryBusWidth);
SAME(ours::device_attributes.cooperative_launch, hipDeviceAttributeCooperativeLaunch);
SAME(ours::device_attributes.max_grid_x, hipDeviceAttributeMaxGridDimX);
SAME(ours::device_attributes.max_grid_x + 1, hipDeviceAttributeMaxGridDimY);
SAME(ours::device_attributes.max_grid_x + 2, hipDeviceAttributeMaxGridDimZ);
SAME(ours::device_attributes.max_block_x, hipDeviceAttributeMaxBlockDimX);
SAME(ours::device_attributes.max_block_x + 1, hipDeviceAttributeMaxBlockDimY);
SAME(ours::device_attributes.max_block_x + 2, hipDeviceAttributeMaxBlockDimZ);
SAME(ours::attribute_memory_pools, hipDeviceAttributeMemoryPoolsSupported);
SAME(ours::copy_host_to_device, hipMemcpyHostToDevice);
SAME(ours::copy_device_to_host, hipMemcpyDeviceToHost);
SAME(ours::copy_device_to_device, hipMemcpyDeviceToDevice);
SAME(HIP_VERSION >= ours::rocm_7, HIP_VERSION_MAJOR >= 7);

SAME(gpu::code::invalid_value, hipErrorInvalidValue);
SAME(gpu::code::out_of_memory, hipErrorOutOfMemory);
SAME(gpu::code::no_device, hipErrorNoDevice);
SAME(gpu::code::invalid_image, hipErrorInvalidImage);
SAME(gpu::code::no_binary_for_gpu, hipErrorNoBinaryForGpu);
SAME(gpu::code::invalid_source, hipErrorInvalidKernelFile);
SAME(gpu::code::not_found, hipErrorNotFound);
SAME(gpu::function_attribute::max_threads, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
SAME(gpu::function_attribute::static_shared_bytes, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
SAME(gpu::function_attribute::local_bytes, HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
SAME(gpu::function_attribute::registers, HIP_FUNC_ATTRIBUTE_NUM_REGS);
SAME(gpu::pointer_attribute_device_address, HIP_POINTER_ATTRIBUTE_DEVICE_POINTER);
SAME(gpu::capture_mode_relaxed, hipStreamCaptureModeRelaxed);
SAME(gpu::capture_status_active, hipStreamCaptureStatusActive);
SAME(0, hipStreamCaptureStatusNone);

static_assert(sizeof(hipDeviceProp_t) <= ours::properties_size);
SAME(0, offsetof(hipDeviceProp_t, name));
SAME(ours::properties_text_size, sizeof(hipDeviceProp_t::name));
SAME(ours::properties_text_size, sizeof(hipDeviceProp_t::gcnArchName));
#if HIP_VERSION_MAJOR >= 6
SAME(ours::arch_name_offset_r0600, offsetof(hipDeviceProp_tR0600, gcnArchName));
SAME(ours::arch_name_offset_r0000, offsetof(hipDeviceProp_tR0000, gcnArchName));
SAME(gpu::user_object_no_destructor_sync, hipUserObjectNoDestructorSync);
SAME(gpu::user_object_move, hipGraphUserObjectMove);
#else
SAME(ours::arch_name_offset_r0000, offsetof(hipDeviceProp_t, gcnArchName));
#endif

SAME(sizeof(ours::kernel_node_parameters), sizeof(hipKernelNodeParams));
SAME(offsetof(ours::kernel_node_parameters, block), offsetof(hipKernelNodeParams, blockDim));
SAME(offsetof(ours::kernel_node_parameters, extra), offsetof(hipKernelNodeParams, extra));
SAME(offsetof(ours::kernel_node_parameters, function), offsetof(hipKernelNodeParams, func));
SAME(offsetof(ours::kernel_node_parameters, grid), offsetof(hipKernelNodeParams, gridDim));
SAME(offsetof(ours::kernel_node_parameters, parameters), offsetof(hipKernelNodeParams, kernelParams));
SAME(offsetof(ours::kernel_node_parameters, shared_bytes), offsetof(hipKernelNodeParams, sharedMemBytes));
SAME(offsetof(ours::fill_node_parameters, element_bytes), offsetof(hipMemsetParams, elementSize));
SAME(offsetof(ours::fill_node_parameters, height), offsetof(hipMemsetParams, height));
SAME(offsetof(ours::fill_node_parameters, pitch), offsetof(hipMemsetParams, pitch));
SAME(offsetof(ours::fill_node_parameters, value), offsetof(hipMemsetParams, value));
SAME(offsetof(ours::fill_node_parameters, width), offsetof(hipMemsetParams, width));

#if HIP_VERSION_MAJOR >= 7
// These headers have no name for the cluster attribute. The comparison with Triton's launcher covers it.
SAME(gpu::launch_attribute::cooperative, hipLaunchAttributeCooperative);
SAME(sizeof(gpu::launch_attribute), sizeof(hipLaunchAttribute));
SAME(offsetof(gpu::launch_attribute, id), offsetof(hipLaunchAttribute, id));
SAME(offsetof(gpu::launch_attribute, value), offsetof(hipLaunchAttribute, val));
SAME(offsetof(gpu::launch_config, grid), offsetof(HIP_LAUNCH_CONFIG, gridDimX));
SAME(offsetof(gpu::launch_config, block), offsetof(HIP_LAUNCH_CONFIG, blockDimX));
SAME(offsetof(gpu::launch_config, shared_bytes), offsetof(HIP_LAUNCH_CONFIG, sharedMemBytes));
SAME(offsetof(gpu::launch_config, stream), offsetof(HIP_LAUNCH_CONFIG, hStream));
SAME(offsetof(gpu::launch_config, attributes), offsetof(HIP_LAUNCH_CONFIG, attrs));
SAME(offsetof(gpu::launch_config, attribute_count), offsetof(HIP_LAUNCH_CONFIG, numAttrs));
#endif

static_assert(std::is_same_v<tl::hip::backend::stream_handle, hipStream_t>);
static_assert(std::is_same_v<tl::hip::backend::function_handle, hipFunction_t>);

namespace {

template <class T>
concept is_defined_struct = std::is_class_v<T> && requires { sizeof(T); };

/// Whether our type can stand for the vendor's in a call: `int` for an enum, `void*` for any pointer.
template <class Ours, class Theirs>
constexpr bool stands_for() {
  using a = std::remove_cv_t<Ours>;
  using b = std::remove_cv_t<Theirs>;
  if constexpr (std::is_same_v<a, b>) {
    return true;
  } else if constexpr (std::is_pointer_v<a> && std::is_void_v<std::remove_pointer_t<a>>) {
    return std::is_pointer_v<b>;
  } else if constexpr (std::is_pointer_v<a> && std::is_pointer_v<b>) {
    return stands_for<std::remove_pointer_t<a>, std::remove_pointer_t<b>>();
  } else if constexpr ((std::is_same_v<a, int> && std::is_enum_v<b>) ||
                       (is_defined_struct<a> && is_defined_struct<b>)) {
    return sizeof(a) == sizeof(b);
  } else {
    return false;
  }
}

template <class Result, class... Ours, class TheirResult, class... Theirs>
constexpr bool same_prototype(Result (* /*ours*/)(Ours...), TheirResult (* /*theirs*/)(Theirs...)) {
  if constexpr (sizeof...(Ours) == sizeof...(Theirs)) {
    return stands_for<Result, TheirResult>() && (stands_for<Ours, Theirs>() && ...);
  } else {
    return false;
  }
}

static_assert(!stands_for<int*, std::size_t*>() && !stands_for<unsigned, int>() &&
              !stands_for<void**, int*>());

// Some names have template overloads as well; this finds the C function without linking it.
template <class Result, class... Parameters>
auto c_function(Result (*function)(Parameters...)) -> decltype(function);

#define PROTOTYPE(function)                                                         \
  if (name == #function) {                                                          \
    return same_prototype(entry_point, decltype(c_function(&(function))){nullptr}); \
  }
#define OVERLOADED(function, ...)                                                                 \
  if (name == #function) {                                                                        \
    return same_prototype(entry_point, decltype(static_cast<__VA_ARGS__>(&(function))){nullptr}); \
  }

/// A name that is not listed here does not match.
bool matches(auto entry_point, std::string_view name) {
  PROTOTYPE(hipModuleLaunchKernel)
  PROTOTYPE(hipStreamIsCapturing)
  PROTOTYPE(hipGetDeviceCount)
  PROTOTYPE(hipDeviceGetAttribute)
  PROTOTYPE(hipModuleLoadData)
  PROTOTYPE(hipModuleUnload)
  PROTOTYPE(hipModuleGetFunction)
  PROTOTYPE(hipFuncGetAttribute)
  PROTOTYPE(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor)
  PROTOTYPE(hipPointerGetAttribute)
  PROTOTYPE(hipFree)
  PROTOTYPE(hipStreamCreateWithFlags)
  PROTOTYPE(hipStreamDestroy)
  PROTOTYPE(hipStreamSynchronize)
  PROTOTYPE(hipGetDevice)
  PROTOTYPE(hipSetDevice)
  PROTOTYPE(hipDeviceSynchronize)
  PROTOTYPE(hipGetLastError)
  PROTOTYPE(hipGetErrorName)
  PROTOTYPE(hipGetErrorString)
  PROTOTYPE(hipRuntimeGetVersion)
  PROTOTYPE(hipGetDeviceProperties)
  PROTOTYPE(hipMemcpyAsync)
  PROTOTYPE(hipMemsetAsync)
  PROTOTYPE(hipFreeAsync)
  PROTOTYPE(hipThreadExchangeStreamCaptureMode)
  PROTOTYPE(hipStreamGetCaptureInfo_v2)
  PROTOTYPE(hipGraphCreate)
  PROTOTYPE(hipGraphDestroy)
  PROTOTYPE(hipGraphAddKernelNode)
  PROTOTYPE(hipGraphInstantiateWithFlags)
  PROTOTYPE(hipGraphExecKernelNodeSetParams)
  PROTOTYPE(hipGraphAddMemsetNode)
  PROTOTYPE(hipGraphAddMemcpyNode1D)
  PROTOTYPE(hipGraphExecMemsetNodeSetParams)
  PROTOTYPE(hipGraphExecMemcpyNodeSetParams1D)
  PROTOTYPE(hipGraphLaunch)
  PROTOTYPE(hipGraphExecDestroy)
  OVERLOADED(hipMalloc, hipError_t(*)(void**, std::size_t))
  OVERLOADED(hipMallocAsync, hipError_t(*)(void**, std::size_t, hipStream_t))
#if HIP_VERSION_MAJOR >= 6
  PROTOTYPE(hipGetDevicePropertiesR0600)
  PROTOTYPE(hipModuleLaunchCooperativeKernel)
  PROTOTYPE(hipUserObjectCreate)
  PROTOTYPE(hipUserObjectRelease)
  PROTOTYPE(hipGraphRetainUserObject)
#else
  if (name.ends_with("R0600") || name.ends_with("CooperativeKernel") ||
      name.find("UserObject") != name.npos) {
    return true;
  }
#endif
#if HIP_VERSION_MAJOR >= 7
  PROTOTYPE(hipDrvLaunchKernelEx)
  return false;
#else
  return name == "hipDrvLaunchKernelEx";
#endif
}

int failures = 0;

void check(bool holds, const char* what) {
  if (!holds) {
    std::printf("differs from HIP %d.%d: %s\n", HIP_VERSION_MAJOR, HIP_VERSION_MINOR, what);
    ++failures;
  }
}

struct prototype_checker {
  void required(auto entry_point, const char* name) { check(matches(entry_point, name), name); }
  void optional(auto entry_point, const char* name) { check(matches(entry_point, name), name); }
};

/// The vendor's type is passed for ours, as a value and as a pointer, and the other way round.
template <class Ours, class Theirs>
void check_passes_for(const char* what) {
  const Ours expected{42.0};
  Theirs value{};
  std::memcpy(static_cast<void*>(&value), &expected, sizeof value);
  const auto given =
      tl::pack<tl::hip::abi{}, Ours, Ours*, Theirs, const Theirs*>(value, &value, 42.0, &expected);
  const auto plain = tl::pack<tl::hip::abi{}>(expected, static_cast<void*>(&value), expected, &expected);
  check(std::memcmp(given.bytes().data(), plain.bytes().data(), plain.bytes().size()) == 0, what);
}

}  // namespace

int main() {
  prototype_checker checker;
  ours::api{}.bind(checker);

  hipStream_t stream = hipStreamPerThread;
  check(tl::hip::config{.grid = {1}, .stream = stream}.stream == stream, "hipStream_t");
#if HAS_FLOAT_HEADERS
  check_passes_for<tl::half, __half>("__half");
#if HIP_VERSION_MAJOR >= 6
  check_passes_for<tl::bfloat16, __hip_bfloat16>("__hip_bfloat16");
#endif
#endif
  return failures == 0 ? 0 : 1;
}
