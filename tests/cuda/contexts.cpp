// Where and when code is loaded: devices, contexts, threads, fork and exit.
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <latch>
#include <optional>
#include <thread>

#include "rig.hpp"

namespace {

/// The exit status of a forked child that runs `work` and then exits with what it returns.
template <class Work>
int in_child(const Work& work) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) _exit(work() ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

}  // namespace

TEST_CASE_METHOD(cuda_rig, "code is loaded once, shared by copies and kernels, and unloaded with the last") {
  std::vector<std::byte> bytes = test::read_bytes(test::fixture("native/sm_90.cubin"));
  std::optional<tl::cuda::module> code{std::in_place, bytes};
  std::ranges::fill(bytes, std::byte{0});
  std::optional<saxpy_kernel> saxpy{{*code, "saxpy", {.block = {32}}}};
  std::optional<tl::cuda::kernel<>> other{{*code, "no_parameters", {.block = {32}}}};
  std::optional copy = saxpy;
  code.reset();
  CHECK(gpu::call_count() == 0);

  saxpy->load();
  (*other)({.grid = {1}});
  saxpy.reset();
  other.reset();
  (*copy)({.grid = {1}}, 1.0, nullptr, nullptr, 0);
  CHECK((gpu::call_count("cuModuleLoadDataEx") == 1 && gpu::call_count("cuModuleGetFunction") == 2));
  CHECK(gpu::call_count("cuModuleUnload") == 0);
  copy.reset();
  CHECK(gpu::call_count("cuModuleUnload") == 1);
}

TEST_CASE_METHOD(cuda_rig, "a kernel runs on the thread's current device, with a handle for each") {
  const auto store = store_int();
  for (const int device : {0, 1, 0, 1}) {
    use_device(device);
    store({.grid = {1}}, nullptr, 1);
    CHECK(last_launch().device == device);
  }
  const std::vector<gpu::launch> all = gpu::launches();
  CHECK((all[0].function != all[1].function && all[0].function == all[2].function));
  CHECK(gpu::call_count("cuModuleLoadDataEx") == 2);
}

TEST_CASE_METHOD(cuda_rig, "naming a device leaves the thread's context as it was") {
  CUcontext before = use_device(0);
  const auto store = store_int();
  for (const int device : {1, 0, 1}) {
    store({.grid = {1}, .device = device}, nullptr, 1);
    CHECK(last_launch().device == device);
  }
  CHECK_ERROR(store({.grid = {1}, .device = 4}, nullptr, 1), tl::errc::bad_argument, "device", "below 4",
              "got 4");
  CHECK_ERROR(store({.grid = {1}, .device = -1}, nullptr, 1), tl::errc::bad_argument, "got -1");
  CHECK_ERROR(store({.grid = {1}, .device = 1LL << 32}, nullptr, 1), tl::errc::bad_argument,
              "got 4294967296");
  CHECK_ERROR(store({.grid = {1}, .device = 2}, nullptr, 1), tl::errc::bad_binary, "sm_90a", "on sm_80");
  CHECK((current_context() == before && gpu::context_depth() == 1));
}

TEST_CASE_METHOD(cuda_rig,
                 "a kernel runs in each of the user's contexts, even one with a dead one's address") {
  use_device(0);
  const auto store = store_int();
  store.load();
  CUcontext contexts[2] = {};
  for (CUcontext& context : contexts) {
    ok(cuCtxCreate_v2(&context, 0, 0));
    store({.grid = {1}, .device = 0}, nullptr, 1);
    CHECK(last_launch().context == context);
    ok(cuCtxDestroy(context));
  }
  REQUIRE(contexts[0] == contexts[1]);
  CHECK(gpu::launches()[0].function != gpu::launches()[1].function);
  store({.grid = {1}}, nullptr, 1);
  CHECK(gpu::call_count("cuModuleLoadDataEx") == 3);
}

TEST_CASE_METHOD(cuda_rig, "a kernel and a buffer survive a reset of their device") {
  const auto store = store_int();
  store({.grid = {1}, .device = 1}, nullptr, 1);
  const tl::cuda::buffer<int> stale{4, 1};
  ok(cuDevicePrimaryCtxReset(1));
  store({.grid = {1}, .device = 1}, nullptr, 1);
  CHECK(gpu::launch_count() == 2);
  CHECK_ERROR(stale.to_vector(), tl::errc::driver_error, "CUDA_ERROR_CONTEXT_IS_DESTROYED");
}

TEST_CASE_METHOD(cuda_rig, "a new thread gets the context of its stream, its tensors, or device 0") {
  const auto store = store_int();
  const tl::cuda::stream second_device{1};
  const tl::tensor_view tensor{fake<void>(), tl::dtype::i32, tl::device_type::cuda, 1};
  const auto device_in_new_thread = [](const auto& launch) {
    std::thread{launch}.join();
    return last_launch().device;
  };
  CHECK(device_in_new_thread([&] { store({.grid = {1}, .stream = second_device}, nullptr, 1); }) == 1);
  CHECK(device_in_new_thread([&] { store({.grid = {1}}, nullptr, 1); }) == 0);
  CHECK(device_in_new_thread([&] { store({.grid = {1}}, tensor, 1); }) == 1);
  CHECK(device_in_new_thread([&] { store({.grid = {1}, .stream = CU_STREAM_PER_THREAD}, nullptr, 1); }) == 0);
  CHECK(device_in_new_thread([&] { store({.grid = {1}, .device = 1}, nullptr, 1); }) == 1);

  use_device(0);
  CHECK_ERROR(store({.grid = {1}}, tensor, 1), tl::errc::bad_argument, "argument 0", "device 0", "device 1");
}

TEST_CASE_METHOD(cuda_rig, "the last reference may be dropped by a thread that has no context") {
  std::optional store{store_int()};
  store->load(0);
  store->load(1);
  std::size_t depth = 1;
  std::thread{[&] {
    store.reset();
    depth = gpu::context_depth();
  }}.join();
  CHECK((gpu::call_count("cuModuleUnload") == 2 && depth == 0));
}

TEST_CASE_METHOD(cuda_rig, "threads share cold kernels over two devices") {
  constexpr int thread_count = 16;
  constexpr int rounds = 50;
  const auto store = store_int();
  const auto scratched = needs_scratch();
  std::latch start{thread_count};
  std::vector<std::thread> threads;
  threads.reserve(thread_count);
  for (int id = 0; id < thread_count; ++id) {
    threads.emplace_back([&, id] {
      start.arrive_and_wait();
      const tl::cuda::stream stream{id % 2};
      for (int round = 0; round < rounds; ++round) {
        store({.grid = {id + 1}, .stream = stream}, nullptr, id);
        scratch_kernel{scratched}({.grid = {id + 1}, .stream = stream}, nullptr, nullptr, id, 0);
      }
    });
  }
  for (std::thread& thread : threads) thread.join();

  CHECK(gpu::call_count("cuModuleLoadDataEx") == 4);
  CHECK(gpu::launch_count() == 2 * thread_count * rounds);
  for (const gpu::launch& launch : gpu::launches()) {
    const int id = launch.argument<int>(launch.kernel == "store_int" ? 1 : 2);
    if (launch.grid[0] != static_cast<unsigned>(id + 1) || launch.device != id % 2)
      FAIL("thread " << id << " was mixed up");
  }
}

TEST_CASE_METHOD(cuda_rig, "a kernel constructed before a fork runs in the child") {
  if (test::rerun_alone()) return;
  const auto store = store_int();
  store({.grid = {0}}, nullptr, 1);
  REQUIRE_FALSE(gpu::initialized());
  CHECK(in_child([&] {
          return store.try_launch({.grid = {1}}, nullptr, 1).ok() && gpu::launch_count() == 1;
        }) == 0);
}

TEST_CASE_METHOD(cuda_rig,
                 "a child forked after a launch gets the driver's error, and its destructors call nothing") {
  std::optional store{store_int()};
  std::optional<tl::cuda::buffer<int>> memory{4};
  (*store)({.grid = {1}}, *memory, 1);
  CHECK(in_child([&] {
          const tl::status refused = store->try_launch({.grid = {1}}, nullptr, 1);
          const std::size_t calls = gpu::call_count();
          store.reset();
          memory.reset();
          return !refused && refused.error().driver_code() == CUDA_ERROR_NOT_INITIALIZED &&
                 gpu::call_count() == calls;
        }) == 0);
  (*store)({.grid = {1}}, *memory, 1);
}

TEST_CASE("a program may exit with live kernels after the driver has shut down") {
  if (test::rerun_alone()) return;
  static const auto constructed_before_the_driver = store_int();
  constructed_before_the_driver.load();
  static const auto constructed_after = store_int();
  static const tl::cuda::buffer<int> memory{4};
  constructed_after.load();
  CHECK(gpu::live().modules == 2);
  REQUIRE(std::atexit(gpu::shut_down) == 0);
}
