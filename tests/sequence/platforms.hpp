// Where the generic cases run: on the test doubles and the CPU, or with ON_GPU on an sm_90 GPU.
//
// A platform names its `backend`, `memory` and `stream`, and says how many `kinds` of call it has and whether
// it `computes` results. It can `load` a kernel and `take_records`. Making one starts a case, and destroying
// it checks that the runtime was not misused and that nothing leaked.
#pragma once

#include "rig.hpp"

#ifdef ON_GPU
#include "cuda_platform.hpp"
#define CUDA_PLATFORM steps::on_gpu
#define GRAPH_PLATFORMS CUDA_PLATFORM
#define ALL_PLATFORMS GRAPH_PLATFORMS
#define RANDOM_PLATFORMS ALL_PLATFORMS
#define BUFFER_PLATFORMS GRAPH_PLATFORMS
#else
#include "cpu_platform.hpp"
#include "cuda_double_platform.hpp"
#include "hip_double_platform.hpp"
#include "npu_double_platform.hpp"
#define CUDA_PLATFORM steps::on_cuda_double
#define GRAPH_PLATFORMS steps::on_hip_double, CUDA_PLATFORM
#define ALL_PLATFORMS GRAPH_PLATFORMS, steps::on_cpu
#define RANDOM_PLATFORMS ALL_PLATFORMS, steps::on_npu_double  // which has only one of the kernels
#define BUFFER_PLATFORMS GRAPH_PLATFORMS, steps::on_npu_double
#endif

namespace steps {

/// The counters that a platform should show, given those of one with graphs.
template <class Platform>
counts if_graphs(const counts& with_graphs) {
  return Platform::has_graphs() ? with_graphs : counts{0, 0, 0, with_graphs[0] + with_graphs[3]};
}

}  // namespace steps
