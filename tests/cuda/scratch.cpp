// Scratch memory, and launches inside the user's own stream capture.
#include <optional>
#include <stdexcept>
#include <thread>

#include "rig.hpp"

namespace {

constexpr std::size_t global_scratch_parameter = 4;

std::uint64_t last_scratch() { return last_launch().argument<std::uint64_t>(global_scratch_parameter); }

struct recording_allocator final : tl::scratch_allocator {
  void* allocate(const tl::scratch_request& request) override {
    requests.push_back(request);
    if (request.kind == tl::scratch_kind::profile && fails_for_profile) throw std::bad_alloc{};
    outstanding += answer != nullptr ? 1 : 0;
    return answer;
  }
  void deallocate(void* /*memory*/, const tl::scratch_request& /*request*/) noexcept override {
    --outstanding;
    launches_at_release = gpu::launch_count();
  }

  void* answer = fake<void>(0x8000);
  bool fails_for_profile = false;
  std::vector<tl::scratch_request> requests;
  int outstanding = 0;
  std::size_t launches_at_release = 0;
};

tl::cuda::options with_profile_scratch() {
  tl::cuda::options options = options_of("device_descriptor");
  options.profile_scratch = {48, 16};
  return options;
}

}  // namespace

TEST_CASE_METHOD(cuda_rig, "scratch is allocated on the launch's stream, and two streams never share it") {
  const auto kernel = needs_scratch();
  CHECK(kernel.scratch_bytes({4}) == 512);
  const tl::cuda::stream streams[2];
  for (const tl::cuda::stream& stream : streams) {
    kernel({.grid = {4}, .stream = stream}, nullptr, nullptr, 1, 1);
    const gpu::allocation memory = gpu::allocations().back();
    CHECK((memory.size == 512 && memory.stream_ordered && memory.stream == stream.get()));
    CHECK(last_arguments(global_scratch_parameter) == numbers{memory.address, 0});
    CHECK(last_scratch() % 128 == 0);
  }
  CHECK(gpu::allocations().size() == 2);
  kernel({.grid = {0}}, nullptr, nullptr, 1, 1);
  CHECK(gpu::allocations().size() == 2);
}

TEST_CASE_METHOD(cuda_rig, "scratch covers every block of every cluster, at any alignment") {
  triton_kernel<float*, const float*, int, int>("cluster_descriptor")({.grid = {2, 3, 5}}, nullptr, nullptr,
                                                                      1, 1);
  CHECK(gpu::allocations().back().size == 30 * 2 * 128);

  tl::cuda::options options = options_of("device_descriptor");
  options.global_scratch = {100, 4096};
  needs_scratch(options)({.grid = {3}}, nullptr, nullptr, 1, 1);
  const gpu::allocation memory = gpu::allocations().back();
  CHECK(last_scratch() % 4096 == 0);
  CHECK((memory.address <= last_scratch() && last_scratch() + 300 <= memory.address + memory.size));
}

TEST_CASE_METHOD(cuda_rig, "profile scratch is a second buffer, and zeroed") {
  needs_scratch(with_profile_scratch())({.grid = {4}}, nullptr, nullptr, 1, 1);
  const std::vector<gpu::allocation> memory = gpu::allocations();
  REQUIRE(memory.size() == 2);
  CHECK(memory[1].size == 192);
  CHECK(last_arguments(global_scratch_parameter) == numbers{memory[0].address, memory[1].address});
  CHECK(gpu::call_count("cuMemsetD8Async") == 1);
}

TEST_CASE_METHOD(cuda_rig, "too much scratch is out_of_resources") {
  const auto kernel = needs_scratch();
  CHECK_ERROR(kernel({.grid = {1 << 30}}, nullptr, nullptr, 1, 1), tl::errc::out_of_resources,
              "137438953472 bytes");
  // The size of this one is zero in 64 bits.
  CHECK_ERROR(kernel({.grid = {1 << 30, 1 << 15, 1 << 15}}, nullptr, nullptr, 1, 1),
              tl::errc::out_of_resources, "scratch");
  CHECK(gpu::launch_count() == 0);
}

TEST_CASE_METHOD(cuda_rig, "the caller's scratch buffer comes first, and is checked") {
  const auto kernel = needs_scratch();
  tl::cuda::buffer<float> lent{128};
  recording_allocator allocator;
  kernel({.grid = {4}, .scratch = lent, .allocator = &allocator}, nullptr, nullptr, 1, 1);
  CHECK(last_launch().argument<float*>(global_scratch_parameter) == lent.data());
  CHECK((allocator.requests.empty() && gpu::call_count("cuMemAllocAsync") == 0));

  const auto launch_with = [&](tl::scratch_buffer scratch, int programs) {
    kernel({.grid = {programs}, .scratch = scratch}, nullptr, nullptr, 1, 1);
  };
  CHECK_ERROR(launch_with(lent, 5), tl::errc::bad_argument, ".scratch", "640 bytes", "512 bytes");
  CHECK_ERROR(launch_with({lent.data() + 1, 256}, 1), tl::errc::bad_argument, "aligned to 128");
  CHECK_ERROR(launch_with({nullptr, 256}, 1), tl::errc::bad_argument, ".scratch");
  CHECK(gpu::launch_count() == 1);
}

TEST_CASE_METHOD(cuda_rig, "the caller's allocator gets its memory back, whatever happens") {
  const auto kernel = needs_scratch(with_profile_scratch());
  const tl::cuda::stream stream{1};
  recording_allocator allocator;
  const auto launch = [&] {
    kernel({.grid = {4}, .stream = stream, .device = 1, .allocator = &allocator}, nullptr, nullptr, 1, 1);
  };

  SECTION("after the launch") {
    launch();
    REQUIRE(allocator.requests.size() == 2);
    const tl::scratch_request& request = allocator.requests[0];
    CHECK((request.bytes == 512 && request.alignment == 128 && request.stream == stream.get() &&
           request.device == 1));
    CHECK((allocator.requests[1].kind == tl::scratch_kind::profile && allocator.requests[1].bytes == 192));
    CHECK(last_scratch() == 0x8000);
    CHECK(allocator.launches_at_release == 1);
  }
  SECTION("when it has none") {
    allocator.answer = nullptr;
    CHECK_ERROR(launch(), tl::errc::out_of_resources, ".allocator", "512");
  }
  SECTION("when it misaligns") {
    allocator.answer = fake<void>(0x8010);
    CHECK_ERROR(launch(), tl::errc::bad_argument, ".allocator", "0x8010");
  }
  SECTION("when it throws") {
    allocator.fails_for_profile = true;
    CHECK_THROWS_AS(launch(), std::bad_alloc);
  }
  SECTION("when the driver fails") {
    gpu::fail_call("cuLaunchKernelEx", CUDA_ERROR_UNKNOWN);
    CHECK_ERROR(launch(), tl::errc::driver_error);
  }
  CHECK(allocator.outstanding == 0);
  CHECK(gpu::context_depth() == 0);
}

TEST_CASE_METHOD(cuda_rig, "a device without memory pools or cooperation says so") {
  if (test::rerun_alone()) return;
  gpu::set_devices({{.cooperative = false, .memory_pools = false}});
  CHECK_ERROR(needs_scratch()({.grid = {1}}, nullptr, nullptr, 1, 1), tl::errc::out_of_resources,
              ".scratch or .allocator");
  CHECK_ERROR((triton_kernel<int*, int*, int*>("grid_barrier").load()), tl::errc::out_of_resources,
              "cooperative");
}

TEST_CASE_METHOD(cuda_rig, "a first launch may happen inside a capture") {
  use_device(0);
  const raw_stream stream{GENERATE(CU_STREAM_DEFAULT, CU_STREAM_NON_BLOCKING)};
  const auto store = store_int({.num_warps = 4, .shared_bytes = 100'000});
  const auto tile = takes_descriptor();
  const captured_graph captured{stream.handle, [&] {
                                  store({.grid = {2}, .stream = stream.handle}, nullptr, 7);
                                  tile({.grid = {1}, .stream = stream.handle}, 1,
                                       {fake<float>(), {16, 32}, {32, 1}}, nullptr, 0, 0);
                                }};
  CHECK(gpu::launch_count() == 0);
  ok(cuGraphLaunch(captured.executable, stream.handle));
  const std::vector<gpu::launch> replayed = gpu::launches();
  REQUIRE(replayed.size() == 2);
  CHECK((replayed[0].from_graph && replayed[0].argument<int>(1) == 7));
  CHECK(gpu::decode_tensor_map(replayed[1].arguments[1]).dims == numbers{32, 16});
}

TEST_CASE_METHOD(cuda_rig, "captured scratch is still alive after a larger launch") {
  use_device(0);
  const raw_stream stream;
  const auto kernel = needs_scratch();
  const captured_graph captured{
      stream.handle, [&] { kernel({.grid = {64}, .stream = stream.handle}, nullptr, nullptr, 1, 1); }};
  kernel({.grid = {128}, .stream = stream.handle}, nullptr, nullptr, 1, 1);
  const std::vector<gpu::allocation> memory = gpu::allocations();
  REQUIRE(memory.size() == 2);
  CHECK((memory[0].size == 8192 && memory[0].graph_owned && memory[1].size == 16384));

  // The double reports a launch with freed memory as a violation.
  for (int replay = 0; replay < 2; ++replay) {
    ok(cuGraphLaunch(captured.executable, stream.handle));
    CHECK(last_scratch() == memory[0].address);
  }
}

TEST_CASE_METHOD(cuda_rig, "dropping the last reference to a captured kernel leaves the graph usable") {
  use_device(0);
  const raw_stream stream;
  const std::size_t modules = gpu::live().modules;
  std::optional store{store_int()};
  if (GENERATE(false, true)) store->load();
  {
    const captured_graph captured{stream.handle, [&] {
                                    (*store)({.grid = {1}, .stream = stream.handle}, nullptr, 7);
                                    (*store)({.grid = {1}, .stream = stream.handle}, nullptr, 8);
                                    store.reset();
                                  }};
    ok(cuGraphLaunch(captured.executable, stream.handle));
    CHECK(last_launch().argument<int>(1) == 8);
    CHECK(gpu::live().modules == modules + 1);
  }
  collect_unused_code();
  CHECK(gpu::live().modules == modules);
}

TEST_CASE_METHOD(cuda_rig, "each of two graphs keeps the code that it captured") {
  use_device(0);
  const raw_stream stream;
  std::optional store{store_int()};
  const auto launch = [&] { (*store)({.grid = {1}, .stream = stream.handle}, nullptr, 7); };
  std::optional<captured_graph> graphs[2];
  for (auto& graph : graphs) graph.emplace(stream.handle, launch);
  store.reset();
  const int kept = GENERATE(0, 1);
  graphs[1 - kept].reset();
  collect_unused_code();
  ok(cuGraphLaunch(graphs[kept]->executable, stream.handle));
  CHECK(gpu::launch_count() == 1);
}

TEST_CASE_METHOD(cuda_rig, "unrelated kernels and buffers may come and go during a capture, on any thread") {
  use_device(0);
  const raw_stream stream;
  const auto come_and_go = [] {
    store_int().load();
    const tl::cuda::buffer<int> memory{4};
  };
  const captured_graph captured{stream.handle, [&] {
                                  come_and_go();
                                  std::thread{come_and_go}.join();
                                }};
  CHECK(gpu::call_count("cuModuleUnload") == 2);

  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_GLOBAL;
  ok(cuThreadExchangeStreamCaptureMode(&mode));
  CHECK(mode == CU_STREAM_CAPTURE_MODE_GLOBAL);
}
