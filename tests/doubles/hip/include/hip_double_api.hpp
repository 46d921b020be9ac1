// The entry points that tests call themselves, for programs that link the double and have no HIP headers.
#pragma once

#include <cstddef>

struct ihipStream_t;

extern "C" {
int hipGetLastError();
int hipGetDevice(int* device);
int hipSetDevice(int device);
int hipDeviceSynchronize();

int hipMalloc(void** pointer, std::size_t size);
int hipFree(void* pointer);
int hipHostMalloc(void** pointer, std::size_t size, unsigned flags);
int hipHostFree(void* pointer);
int hipMallocAsync(void** pointer, std::size_t size, ihipStream_t* stream);
int hipFreeAsync(void* pointer, ihipStream_t* stream);
int hipMemcpy(void* to, const void* from, std::size_t size, int kind);
int hipMemsetAsync(void* to, int value, std::size_t size, ihipStream_t* stream);

int hipStreamCreateWithFlags(ihipStream_t** stream, unsigned flags);
int hipStreamDestroy(ihipStream_t* stream);
int hipStreamSynchronize(ihipStream_t* stream);
int hipStreamQuery(ihipStream_t* stream);
int hipStreamWaitEvent(ihipStream_t* stream, void* event, unsigned flags);
int hipEventCreateWithFlags(void** event, unsigned flags);
int hipEventRecord(void* event, ihipStream_t* stream);
int hipEventDestroy(void* event);

int hipModuleLoadData(void** module, const void* image);
int hipModuleUnload(void* module);
int hipModuleGetFunction(void** function, void* module, const char* name);
int hipModuleLaunchKernel(void* function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                          unsigned block_y, unsigned block_z, unsigned shared_bytes, ihipStream_t* stream,
                          void** params, void** extra);

int hipStreamBeginCapture(ihipStream_t* stream, int mode);
int hipStreamEndCapture(ihipStream_t* stream, void** graph);
int hipThreadExchangeStreamCaptureMode(int* mode);
int hipGraphCreate(void** graph, unsigned flags);
int hipGraphDestroy(void* graph);
int hipGraphAddKernelNode(void** node, void* graph, void* const* after, std::size_t count,
                          const void* params);
int hipGraphInstantiateWithFlags(void** executable, void* graph, unsigned long long flags);
int hipGraphExecKernelNodeSetParams(void* executable, void* node, const void* params);
int hipGraphLaunch(void* executable, ihipStream_t* stream);
int hipGraphExecDestroy(void* executable);
}
