// The double itself, called directly: each mistake that other tests rely on it to notice is made once.
#include "rig.hpp"

namespace hip_test {

TEST_CASE("double: work runs only when it is waited for, in the order of streams and events", "[double]") {
  need_results();
  const strict_runtime runtime;
  const raw_kernel store{"store_int"};
  const device_array<int> out{1};
  const user_stream second;
  const user_stream first;
  void* event = nullptr;
  REQUIRE(hipEventCreateWithFlags(&event, 2) == 0);

  REQUIRE(store(one_block, first.get(), out.get(), 1) == 0);
  REQUIRE(hipEventRecord(event, first.get()) == 0);
  REQUIRE(hipStreamWaitEvent(second.get(), event, 0) == 0);
  REQUIRE(store(one_block, second.get(), out.get(), 2) == 0);
  CHECK(hipStreamQuery(second.get()) == 600);
  CHECK(hip_double_pending() == 2);
  CHECK(out.read()[0] == 2);
  CHECK_CONTAINS(leaks(), "1 modules", "1 events", "1 stream", "4 bytes");
  hipEventDestroy(event);
}

TEST_CASE("double: releasing something too early is a violation", "[double]") {
  const strict_runtime runtime;
  hip_double_set_mode(hip_double::mode::record);
  raw_kernel store{"store_int"};
  const user_stream stream;
  const user_stream other;
  void* memory = nullptr;
  REQUIRE(hipMallocAsync(&memory, 4, stream.get()) == 0);
  REQUIRE(store(one_block, stream.get(), memory, 1) == 0);

  SECTION("memory, on another stream") {
    hipFreeAsync(memory, other.get());
    CHECK_CONTAINS(violations(), "freed while queued work uses it");
  }
  SECTION("memory, by a hipFree that does not wait") {
    hip_double_set_free_waits(0);
    hipFree(memory);
    CHECK_CONTAINS(violations(), "freed while queued work uses it");
  }
  SECTION("memory, before a launch") {
    hipFreeAsync(memory, stream.get());
    CHECK(violations().empty());
    store(one_block, stream.get(), memory, 1);
    CHECK_CONTAINS(violations(), "store_int is given memory that was freed");
  }
  SECTION("a use that does not wait for the allocation") {
    store(one_block, other.get(), memory, 1);
    CHECK_CONTAINS(violations(), "does not wait for its hipMallocAsync");
  }
  SECTION("a module") {
    hipModuleUnload(store.module);
    CHECK_CONTAINS(violations(), "unloaded while queued work uses it");
  }
  SECTION("an image") {
    store.image.back() ^= std::byte{1};
    store(one_block, stream.get(), memory, 1);
    store.image.back() ^= std::byte{1};
    CHECK_CONTAINS(violations(), "image was changed or freed");
  }
  hipDeviceSynchronize();
  hipFree(memory);
}

TEST_CASE("double: a kernel may touch device memory only", "[double]") {
  need_results();
  const strict_runtime runtime;
  const raw_kernel store{"store_int"};
  const device_array<int> out{1};
  int on_host = 0;
  int* const target = GENERATE(true, false) ? &on_host : out.get() + 1;
  REQUIRE(store(one_block, nullptr, target, 1) == 0);
  CHECK(hipDeviceSynchronize() == 700);
  CHECK_CONTAINS(violations(), "store_int touches unallocated global memory");
  CHECK(on_host == 0);
}

TEST_CASE("double: an instruction that the interpreter lacks fails by name", "[double]") {
  need_results();
  const strict_runtime runtime;
  auto image = test::read_text(test::fixture("triton-3.6/gfx942/store_int.hsaco"));
  const std::string s_endpgm{"\x00\x00\x81\xBF", 4};
  image.replace(image.find(s_endpgm), 4, "\x02\x00\x92\xBF", 4);
  raw_kernel store{"store_int"};
  void* module = nullptr;
  REQUIRE(hipModuleLoadData(&module, image.data()) == 0);
  REQUIRE(hipModuleGetFunction(&store.function, module, "store_int") == 0);
  const device_array<int> out{1};
  REQUIRE(store(one_block, nullptr, out.get(), 1) == 0);
  CHECK(hipDeviceSynchronize() == 719);
  CHECK_CONTAINS(violations(), "store_int has an instruction that is not implemented: s_trap 2");
  hipModuleUnload(module);
}

TEST_CASE("double: each release has its own limits and its own rule for the last error", "[double]") {
  const strict_runtime runtime;
  hip_double_set_mode(hip_double::mode::discard);
  raw_kernel store{"store_int"};
  const int release = GENERATE(507, 602, 603, 700);
  hip_double_set_release(release);
  const auto launch = [&](dims grid) { return store(grid, nullptr, nullptr, 1); };

  CHECK(launch({1, 65537, 1}) == 0);
  CHECK(launch({1, 1, 2097152}) == (release / 100 == 6 ? 1 : 0));
  CHECK(launch({1U << 24U, 1, 1}) == (release == 700 ? 1 : 9));
  CHECK(launch({0, 1, 1}) == (release == 602 ? 9 : 1));
  store.block = 512;
  CHECK(launch(one_block) == 719);
  CHECK(hipSetDevice(gfx1100) == 0);
  CHECK(hipGetLastError() == (release == 700 ? 719 : 0));
  CHECK(launch(one_block) == 101);
  CHECK(hip_double_launch_count() == 0);
}

TEST_CASE("double: unsafe calls spoil a capture", "[double]") {
  const strict_runtime runtime;
  const user_stream stream;
  int mode = GENERATE(capture_global, capture_relaxed);
  const bool is_relaxed = mode == capture_relaxed;
  REQUIRE(hipThreadExchangeStreamCaptureMode(&mode) == 0);
  REQUIRE(hipStreamBeginCapture(stream.get(), capture_global) == 0);
  bool spoiled = true;
  SECTION("hipFree, unless the thread is relaxed") {
    CHECK(hipFree(nullptr) == (is_relaxed ? 0 : 900));
    spoiled = !is_relaxed;
  }
  SECTION("hipDeviceSynchronize, always") { CHECK(hipDeviceSynchronize() == 900); }
  void* graph = nullptr;
  CHECK(hipStreamEndCapture(stream.get(), &graph) == (spoiled ? 901 : 0));
  hipGraphDestroy(graph);
}

TEST_CASE("double: a graph copies its arguments, and follows only the dependencies it was given",
          "[double]") {
  need_results();
  const strict_runtime runtime;
  const raw_kernel store{"store_int"};
  const device_array<int> out{1};
  int* pointer = out.get();
  int value = 1;
  void* scratch = nullptr;
  std::array<void*, 4> params{&pointer, &value, &scratch, &scratch};
  const struct {
    dims block;
    void** extra;
    void* function;
    dims grid;
    void** params;
    unsigned shared_bytes;
  } node{{256, 1, 1}, nullptr, store.function, one_block, params.data(), 0};

  const std::size_t dependencies = GENERATE(0U, 1U);
  void* graph = nullptr;
  void* first = nullptr;
  void* second = nullptr;
  void* executable = nullptr;
  REQUIRE(hipGraphCreate(&graph, 0) == 0);
  REQUIRE(hipGraphAddKernelNode(&first, graph, nullptr, 0, &node) == 0);
  value = 2;
  REQUIRE(hipGraphAddKernelNode(&second, graph, &first, dependencies, &node) == 0);
  REQUIRE(hipGraphInstantiateWithFlags(&executable, graph, 0) == 0);
  REQUIRE(hipGraphLaunch(executable, nullptr) == 0);
  value = 3;
  REQUIRE(hipGraphExecKernelNodeSetParams(executable, second, &node) == 0);
  CHECK(out.read()[0] == (dependencies == 1 ? 2 : 1));
  REQUIRE(hipGraphLaunch(executable, nullptr) == 0);
  CHECK(out.read()[0] == (dependencies == 1 ? 3 : 1));
  CHECK(last_launch().source == hip_double::origin::replayed);

  hipGraphDestroy(graph);
  CHECK(hipGraphExecKernelNodeSetParams(executable, second, &node) == 1);
  hipModuleUnload(store.module);
  CHECK(hipGraphLaunch(executable, nullptr) == 1);
  CHECK_CONTAINS(violations(), "after its module was unloaded");
  hipGraphExecDestroy(executable);
}

TEST_CASE("double: the library that is loaded is the release that was asked for", "[rocm]") {
  const strict_runtime runtime;
  CHECK(hip_double_release() == expected_release());
}

}  // namespace hip_test
