// A libruntime.so that does nothing, so that a benchmark sees only the launcher.
#include <cstdint>
#include <cstdlib>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int rtGetDevice(int* device) { return *device = 0; }
int rtGetDeviceCount(int* count) { return *count = 8, 0; }
int rtGetAiCoreCount(std::uint32_t* count) { return *count = 20, 0; }
int rtGetC2cCtrlAddr(std::uint64_t* address, std::uint32_t* length) {
  return *address = 4096, *length = 32, 0;
}
int rtDevBinaryRegister(void* binary, void** handle) { return *handle = binary, 0; }
int rtMalloc(void** memory, std::uint64_t bytes) { return *memory = std::malloc(bytes), 0; }
int rtFree(void* memory) { return std::free(memory), 0; }
int rtMallocHost(void** memory, std::uint64_t bytes) { return rtMalloc(memory, bytes); }
int rtFreeHost(void* memory) { return rtFree(memory); }

int rtSetDevice() { return 0; }
int rtDeviceSynchronize() { return 0; }
int rtGetSocVersion() { return 0; }
int rtDevBinaryUnRegister() { return 0; }
int rtFunctionRegister() { return 0; }
int rtKernelLaunch() { return 0; }
int rtMemcpy() { return 0; }
int rtMemcpyAsync() { return 0; }
int rtMemset() { return 0; }
int rtMemsetAsync() { return 0; }
int rtStreamCreate() { return 0; }
int rtStreamDestroy() { return 0; }
int rtStreamSynchronize() { return 0; }
}
// NOLINTEND(readability-identifier-naming)
