// One sm_90 device that accepts every call and does nothing.
#include <cstring>

#include "null_driver.hpp"

// clang-format off
SUCCEEDS(cuInit)
SUCCEEDS(cuLaunchKernel)
SUCCEEDS(cuLaunchKernelEx)
SUCCEEDS(cuModuleUnload)
SUCCEEDS(cuFuncSetAttribute)
SUCCEEDS(cuFuncSetCacheConfig)
SUCCEEDS(cuMemFree_v2)
SUCCEEDS(cuMemFreeAsync)
SUCCEEDS(cuStreamDestroy_v2)
SUCCEEDS(cuStreamSynchronize)
SUCCEEDS(cuCtxSetCurrent)
SUCCEEDS(cuCtxPushCurrent_v2)
SUCCEEDS(cuCtxPopCurrent_v2)
SUCCEEDS(cuMemcpyHtoDAsync_v2)
SUCCEEDS(cuMemcpyDtoHAsync_v2)
SUCCEEDS(cuMemcpyDtoDAsync_v2)
SUCCEEDS(cuMemsetD8Async)
SUCCEEDS(cuTensorMapEncodeTiled)
SUCCEEDS(cuThreadExchangeStreamCaptureMode)
SUCCEEDS(cuGraphDestroy)
SUCCEEDS(cuGraphExecDestroy)
SUCCEEDS(cuGraphExecKernelNodeSetParams_v2)
SUCCEEDS(cuGraphKernelNodeSetAttribute)
SUCCEEDS(cuGraphLaunch)
GIVES_HANDLE(cuGraphCreate)
GIVES_HANDLE(cuGraphAddKernelNode_v2)
GIVES_HANDLE(cuGraphInstantiateWithFlags)
GIVES_HANDLE(cuModuleLoadData)
GIVES_HANDLE(cuModuleLoadDataEx)
GIVES_HANDLE(cuModuleGetFunction)
GIVES_HANDLE(cuMemAlloc_v2)
GIVES_HANDLE(cuMemAllocAsync)
GIVES_HANDLE(cuStreamCreate)
GIVES_HANDLE(cuDevicePrimaryCtxRetain)
GIVES_HANDLE(cuCtxGetCurrent)
GIVES_NUMBER(cuDeviceGetCount, 1)
GIVES_NUMBER(cuDeviceGet, 0)
GIVES_NUMBER(cuCtxGetDevice, 0)
GIVES_NUMBER(cuDriverGetVersion, 13000)
GIVES_NUMBER(cuOccupancyMaxActiveBlocksPerMultiprocessor, 1)
GIVES_NUMBER(cuOccupancyMaxActiveClusters, 1)
// clang-format on

extern "C" {

int cuStreamIsCapturing(void* /*stream*/, int* status) { return null_driver::give(status, 0); }
int cuStreamGetCtx(void* /*stream*/, void** context) { return cuCtxGetCurrent(context); }
int cuFuncGetAttribute(int* value, int attribute) {
  return null_driver::function_attribute(value, attribute);
}
int cuPointerGetAttribute(void** out, int /*attribute*/, void* address) {
  return null_driver::same_address(out, address);
}

int cuCtxGetId(void* /*context*/, unsigned long long* id) {
  *id = 1;
  return 0;
}

int cuGetErrorName(int /*status*/, const char** name) {
  *name = "none";
  return 0;
}

int cuGetErrorString(int status, const char** words) { return cuGetErrorName(status, words); }

int cuDeviceGetName(char* name, int size) {
  std::strncpy(name, "Null device", static_cast<std::size_t>(size));
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute) {
  constexpr int warp_size = 10;
  constexpr int capability_major = 75;
  constexpr int capability_minor = 76;
  switch (attribute) {
    case warp_size:
      return null_driver::give(value, 32);
    case capability_major:
      return null_driver::give(value, 9);
    case capability_minor:
      return null_driver::give(value, 0);
    default:
      return null_driver::give(value, 1 << 20);
  }
}
}
