// tlaunch in a file that also has device code, for nvcc and for clang in HIP mode.
#ifdef __HIP__
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#else
#include <cuda_fp16.h>
#endif

#include "every_backend.cpp"

#ifdef __HIP__
using vendor = tl::hip::backend;
using vendor_stream = hipStream_t;
#else
using vendor = tl::cuda::backend;
using vendor_stream = cudaStream_t;
#endif

__global__ void fill(__half* out, __half value) { out[threadIdx.x] = value; }

void launch_with_vendor_types(const tl::kernel<vendor, tl::half*, tl::half>& kernel, vendor_stream stream,
                              __half* out, __half value) {
  kernel({.grid = {1}, .stream = stream}, out, value);
}
