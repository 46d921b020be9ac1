// Helpers for calling the CUDA double directly, as a user's own code would call the driver.
#pragma once

#include <cuda.h>

#include <string>
#include <vector>

#include "cuda_double.hpp"
#include "support/test.hpp"

namespace gpu = cuda_double;

/// Starts a case with no records and no current context; ends it by checking that no rule of the driver was
/// broken and nothing leaked.
class clean_driver {
 public:
  clean_driver() : before_{gpu::live()} {
    while (gpu::context_depth() > 0) cuCtxPopCurrent(nullptr);
    gpu::reset();
  }
  clean_driver(const clean_driver&) = delete;
  clean_driver& operator=(const clean_driver&) = delete;

  ~clean_driver() {
    CHECK(gpu::violations() == std::vector<std::string>{});
    const gpu::live_objects after = gpu::live();
    CHECK(after.modules + after.libraries == before_.modules + before_.libraries);
    CHECK(after.allocations == before_.allocations);
    CHECK(after.streams == before_.streams);
    CHECK(after.events == before_.events);
    CHECK(after.user_objects == before_.user_objects);
    CHECK(after.graphs + after.executable_graphs == before_.graphs + before_.executable_graphs);
  }

 private:
  gpu::live_objects before_;
};

inline void ok(CUresult status) { REQUIRE(status == CUDA_SUCCESS); }

/// Makes a device's primary context current, as cudaSetDevice does.
inline CUcontext use_device(int device) {
  CUcontext context = nullptr;
  ok(cuInit(0));
  ok(cuDevicePrimaryCtxRetain(&context, device));
  ok(cuCtxSetCurrent(context));
  return context;
}

inline CUcontext current_context() {
  CUcontext context = nullptr;
  ok(cuCtxGetCurrent(&context));
  return context;
}

/// A stream of the current context.
struct raw_stream {
  explicit raw_stream(unsigned flags = CU_STREAM_NON_BLOCKING) { ok(cuStreamCreate(&handle, flags)); }
  raw_stream(const raw_stream&) = delete;
  raw_stream& operator=(const raw_stream&) = delete;
  ~raw_stream() { cuStreamDestroy(handle); }

  CUstream handle = nullptr;
};

/// What `work()` puts into a stream, ready to be replayed.
struct captured_graph {
  template <class Work>
  captured_graph(CUstream stream, const Work& work) {
    ok(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL));
    work();
    ok(cuStreamEndCapture(stream, &graph));
    ok(cuGraphInstantiateWithFlags(&executable, graph, 0));
  }
  captured_graph(const captured_graph&) = delete;
  captured_graph& operator=(const captured_graph&) = delete;
  ~captured_graph() {
    cuGraphExecDestroy(executable);
    cuGraphDestroy(graph);
  }

  CUgraph graph = nullptr;
  CUgraphExec executable = nullptr;
};

inline gpu::launch last_launch() {
  const std::vector<gpu::launch> all = gpu::launches();
  REQUIRE_FALSE(all.empty());
  return all.back();
}
