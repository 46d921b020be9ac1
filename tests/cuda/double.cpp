// The other tests mean something only if the double refuses what a driver refuses. These use no tlaunch.
#include <dlfcn.h>

#include <thread>

#include "driver.hpp"

namespace {

/// One kernel of a cubin, loaded by hand, with zeros for all its arguments.
struct raw_kernel {
  raw_kernel(const std::string& file, const char* name) {
    ok(cuModuleLoadData(&module, test::read_bytes(test::fixture(file)).data()));
    ok(cuModuleGetFunction(&function, module, name));
    arguments.fill(&value);
  }
  raw_kernel(const raw_kernel&) = delete;
  raw_kernel& operator=(const raw_kernel&) = delete;
  ~raw_kernel() { cuModuleUnload(module); }

  CUresult launch(unsigned blocks, unsigned threads = 128, unsigned shared = 0, CUstream stream = nullptr) {
    return cuLaunchKernel(function, blocks, 1, 1, threads, 1, 1, shared, stream, arguments.data(), nullptr);
  }

  CUDA_KERNEL_NODE_PARAMS node(unsigned blocks) {
    return {function, blocks, 1, 1, 128, 1, 1, 0, arguments.data(), nullptr, nullptr, nullptr};
  }

  CUmodule module = nullptr;
  CUfunction function = nullptr;
  std::uint64_t value = 0;
  std::array<void*, 8> arguments{};
};

constexpr const char* store_int_cubin = "triton-3.6/sm_90/store_int.cubin";

/// For a case that breaks rules on purpose.
void expect_violations(std::size_t count) {
  CHECK(gpu::violations().size() == count);
  gpu::reset();
}

std::vector<unsigned> launched_grids() {
  std::vector<unsigned> grids;
  for (const gpu::launch& launch : gpu::launches()) grids.push_back(launch.grid[0]);
  return grids;
}

}  // namespace

TEST_CASE_METHOD(clean_driver, "the double reads a cubin's parameter table") {
  use_device(0);
  const raw_kernel kernel{"triton-3.6/sm_90/host_descriptor.cubin", "host_descriptor"};
  std::vector<gpu::parameter> table;
  for (gpu::parameter next;
       cuFuncGetParamInfo(kernel.function, table.size(), &next.offset, &next.size) == CUDA_SUCCESS;) {
    table.push_back(next);
  }
  CHECK(table == std::vector<gpu::parameter>{{0, 1},
                                             {48, 128},
                                             {176, 4},
                                             {180, 4},
                                             {184, 8},
                                             {192, 8},
                                             {200, 8},
                                             {208, 4},
                                             {212, 4},
                                             {216, 8},
                                             {224, 8}});
}

TEST_CASE_METHOD(clean_driver, "the double refuses bad geometry") {
  use_device(0);
  raw_kernel kernel{store_int_cubin, "store_int"};
  CHECK(kernel.launch(0) == CUDA_ERROR_INVALID_VALUE);
  CHECK(kernel.launch(1, 64) == CUDA_ERROR_INVALID_VALUE);
  CHECK(kernel.launch(1, 128, 49153) == CUDA_ERROR_INVALID_VALUE);
  raw_kernel clustered{"triton-3.6/sm_90/cluster.cubin", "cluster"};
  CHECK(clustered.launch(6) == CUDA_ERROR_INVALID_CLUSTER_SIZE);
  CHECK(cuLaunchCooperativeKernel(kernel.function, 132 * 16 + 1, 1, 1, 128, 1, 1, 0, nullptr,
                                  kernel.arguments.data()) == CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE);
  CHECK(gpu::launch_count() == 0);
  ok(cuFuncSetAttribute(kernel.function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 49153));
  ok(kernel.launch(1, 128, 49153));
  expect_violations(4);
}

TEST_CASE_METHOD(clean_driver, "the double binds modules to contexts, but not libraries") {
  use_device(0);
  raw_kernel kernel{store_int_cubin, "store_int"};
  const std::vector<std::byte> image = test::read_bytes(test::fixture(store_int_cubin));
  CUlibrary library = nullptr;
  CUkernel portable = nullptr;
  ok(cuLibraryLoadData(&library, image.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  ok(cuLibraryGetKernel(&portable, library, "store_int"));

  CUresult in_new_thread = CUDA_SUCCESS;
  std::thread{[&] { in_new_thread = kernel.launch(1); }}.join();
  CHECK(in_new_thread == CUDA_ERROR_INVALID_CONTEXT);

  use_device(1);
  CHECK(kernel.launch(1) == CUDA_ERROR_INVALID_HANDLE);
  kernel.function = reinterpret_cast<CUfunction>(portable);
  ok(kernel.launch(1));
  CHECK(last_launch().device == 1);

  use_device(2);
  CUmodule module = nullptr;
  CHECK(cuModuleLoadData(&module, image.data()) == CUDA_ERROR_NO_BINARY_FOR_GPU);
  use_device(0);
  ok(cuLibraryUnload(library));
  expect_violations(1);
}

TEST_CASE_METHOD(clean_driver, "the double sees a launch with freed memory") {
  use_device(0);
  raw_kernel kernel{store_int_cubin, "store_int"};
  CUdeviceptr address = 0;
  ok(cuMemAlloc(&address, 64));
  kernel.value = address;
  ok(kernel.launch(1));
  expect_violations(0);
  ok(cuMemFree(address));
  ok(kernel.launch(1));
  expect_violations(3);  // The kernel's own pointer and both hidden ones.
}

TEST_CASE_METHOD(clean_driver, "the double invalidates a capture on an unsafe call") {
  use_device(0);
  const raw_stream stream{CU_STREAM_DEFAULT};
  raw_kernel kernel{store_int_cubin, "store_int"};
  CUgraph graph = nullptr;
  ok(cuStreamBeginCapture(stream.handle, CU_STREAM_CAPTURE_MODE_GLOBAL));

  SECTION("unless the thread's mode is relaxed") {
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    CUdeviceptr address = 0;
    ok(cuThreadExchangeStreamCaptureMode(&mode));
    ok(cuMemAlloc(&address, 8));
    ok(cuMemFree(address));
    ok(cuThreadExchangeStreamCaptureMode(&mode));
    ok(cuStreamEndCapture(stream.handle, &graph));
    ok(cuGraphDestroy(graph));
    return;
  }
  SECTION("unloading") { CHECK(cuModuleUnload(kernel.module) == CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED); }
  SECTION("waiting") { CHECK(cuCtxSynchronize() == CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED); }
  SECTION("the legacy stream") { CHECK(kernel.launch(1) == CUDA_ERROR_STREAM_CAPTURE_IMPLICIT); }
  const CUresult ended = cuStreamEndCapture(stream.handle, &graph);
  CHECK(ended == CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
  expect_violations(1);
}

TEST_CASE_METHOD(clean_driver, "the double follows a capture into a second stream") {
  use_device(0);
  const raw_stream first;
  const raw_stream second;
  raw_kernel kernel{store_int_cubin, "store_int"};
  CUevent event = nullptr;
  ok(cuEventCreate(&event, 0));
  const auto order = [&](CUstream before, CUstream after) {
    ok(cuEventRecord(event, before));
    ok(cuStreamWaitEvent(after, event, 0));
  };
  const captured_graph captured{first.handle, [&] {
                                  ok(kernel.launch(1, 128, 0, first.handle));
                                  order(first.handle, second.handle);
                                  ok(kernel.launch(2, 128, 0, second.handle));
                                  order(second.handle, first.handle);
                                  ok(kernel.launch(3, 128, 0, first.handle));
                                }};
  CHECK(gpu::launch_count() == 0);
  ok(cuGraphLaunch(captured.executable, first.handle));
  CHECK(launched_grids() == std::vector<unsigned>{1, 2, 3});
  ok(cuEventDestroy(event));
}

TEST_CASE_METHOD(clean_driver, "the double builds, patches and replays a graph") {
  use_device(0);
  raw_kernel kernel{store_int_cubin, "store_int"};
  CUgraph graph = nullptr;
  CUgraphNode nodes[2] = {};
  ok(cuGraphCreate(&graph, 0));
  for (const unsigned i : {0U, 1U}) {
    const CUDA_KERNEL_NODE_PARAMS parameters = kernel.node(i + 1);
    ok(cuGraphAddKernelNode(&nodes[i], graph, nullptr, 0, &parameters));
  }
  const CUgraphEdgeData edge{
      CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC, 0, CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC, {}};
  ok(cuGraphAddDependencies_v2(graph, &nodes[0], &nodes[1], &edge, 1));
  CUgraphExec executable = nullptr;
  ok(cuGraphInstantiateWithFlags(&executable, graph, 0));
  ok(cuGraphLaunch(executable, nullptr));
  CHECK(last_launch().pdl);

  kernel.value = 7;
  const CUDA_KERNEL_NODE_PARAMS patched = kernel.node(9);
  ok(cuGraphExecKernelNodeSetParams(executable, nodes[1], &patched));
  ok(cuGraphNodeSetEnabled(executable, nodes[0], 0));
  ok(cuGraphLaunch(executable, nullptr));
  CHECK(launched_grids() == std::vector<unsigned>{1, 2, 9});
  CHECK(last_launch().argument<int>(1) == 7);

  ok(cuGraphDestroy(graph));
  CHECK(cuGraphExecKernelNodeSetParams(executable, nodes[1], &patched) == CUDA_ERROR_INVALID_VALUE);
  ok(cuGraphExecDestroy(executable));
  expect_violations(1);
}

TEST_CASE_METHOD(clean_driver, "the double applies the rules for tensor maps") {
  use_device(0);
  const auto encode = [](std::uintptr_t base, cuuint64_t stride, cuuint32_t row, CUtensorMapSwizzle swizzle) {
    alignas(128) CUtensorMap map{};
    const cuuint64_t dims[] = {64, 64};
    const cuuint32_t box[] = {row, 8};
    const cuuint32_t steps[] = {1, 1};
    return cuTensorMapEncodeTiled(&map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2, reinterpret_cast<void*>(base),
                                  dims, &stride, box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle,
                                  CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  };
  ok(encode(0x1000, 256, 32, CU_TENSOR_MAP_SWIZZLE_128B));
  CHECK(encode(0x1008, 256, 32, CU_TENSOR_MAP_SWIZZLE_128B) == CUDA_ERROR_INVALID_VALUE);
  CHECK(encode(0x1000, 264, 32, CU_TENSOR_MAP_SWIZZLE_128B) == CUDA_ERROR_INVALID_VALUE);
  CHECK(encode(0x1000, 256, 30, CU_TENSOR_MAP_SWIZZLE_128B) == CUDA_ERROR_INVALID_VALUE);
  CHECK(encode(0x1000, 256, 32, CU_TENSOR_MAP_SWIZZLE_64B) == CUDA_ERROR_INVALID_VALUE);
  expect_violations(4);
}

TEST_CASE("the double lacks the entry points that an old driver lacks") {
  if (test::rerun_alone()) return;
  void* driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  REQUIRE(driver != nullptr);
  CHECK(dlsym(driver, "cuFuncGetParamInfo") != nullptr);
  gpu::set_driver_version(12020);
  CHECK(dlsym(driver, "cuFuncGetParamInfo") == nullptr);
  CHECK(dlsym(driver, "cuCtxGetId") != nullptr);
}
