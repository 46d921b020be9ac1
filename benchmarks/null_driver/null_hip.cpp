// Two gfx942 devices that accept every call and do nothing. With one, tlaunch would not ask which is current.
#include <cstring>

#include "null_driver.hpp"

// clang-format off
SUCCEEDS(hipModuleLaunchKernel)
SUCCEEDS(hipModuleLaunchCooperativeKernel)
SUCCEEDS(hipModuleUnload)
SUCCEEDS(hipFree)
SUCCEEDS(hipFreeAsync)
SUCCEEDS(hipStreamDestroy)
SUCCEEDS(hipStreamSynchronize)
SUCCEEDS(hipSetDevice)
SUCCEEDS(hipDeviceSynchronize)
SUCCEEDS(hipGetLastError)
SUCCEEDS(hipMemcpyAsync)
SUCCEEDS(hipMemsetAsync)
GIVES_HANDLE(hipModuleLoadData)
GIVES_HANDLE(hipModuleGetFunction)
GIVES_HANDLE(hipMalloc)
GIVES_HANDLE(hipMallocAsync)
GIVES_HANDLE(hipStreamCreateWithFlags)
GIVES_NUMBER(hipGetDeviceCount, 2)
GIVES_NUMBER(hipGetDevice, 0)
GIVES_NUMBER(hipRuntimeGetVersion, 70000000)
GIVES_NUMBER(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor, 1)
// clang-format on

extern "C" {

int hipStreamIsCapturing(void* /*stream*/, int* status) { return null_driver::give(status, 0); }
int hipFuncGetAttribute(int* value, int attribute) {
  return null_driver::function_attribute(value, attribute);
}
int hipPointerGetAttribute(void** out, int /*attribute*/, void* address) {
  return null_driver::same_address(out, address);
}
const char* hipGetErrorName() { return "none"; }
const char* hipGetErrorString() { return "none"; }

int hipGetDeviceProperties(char* properties) {
  constexpr int arch_name = 396;
  std::strcpy(properties, "Null device");
  std::strcpy(properties + arch_name, "gfx942");
  return 0;
}

int hipDeviceGetAttribute(int* value, int attribute) {
  constexpr int warp_size = 87;
  return null_driver::give(value, attribute == warp_size ? 64 : 1 << 20);
}
}
