// Loading and dropping at scale, on the doubles.
#include <atomic>
#include <cstdlib>
#include <latch>
#include <thread>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>

#include "cuda/driver.hpp"
#include "hip/rig.hpp"

namespace {

namespace tl = tlaunch;

struct hip_side {
  using backend = tl::hip::backend;
  static constexpr const char* binary = "triton-3.6/gfx942/store_int.hsaco";

  hip_test::strict_runtime runtime{"gfx942,gfx942"};

  hip_side() { hip_double_set_mode(hip_double::mode::discard); }
  static long loads() { return hip_double_calls("hipModuleLoadData"); }
  static long unloads() { return hip_double_calls("hipModuleUnload"); }
  static long launches() { return hip_double_calls("hipModuleLaunchKernel"); }
};

struct cuda_side : clean_driver {
  using backend = tl::cuda::backend;
  static constexpr const char* binary = "triton-3.6/sm_90/store_int.cubin";

  cuda_side() { gpu::set_recording(false); }
  static long loads() { return static_cast<long>(gpu::call_count("cuModuleLoadDataEx")); }
  static long unloads() { return static_cast<long>(gpu::call_count("cuModuleUnload")); }
  static long launches() { return static_cast<long>(gpu::call_count("cuLaunchKernelEx")); }
};

template <class Side>
using store_kernel = tl::kernel<typename Side::backend, std::int32_t*, std::int32_t>;

template <class Side>
store_kernel<Side> new_kernel() {
  static const std::vector<std::byte> bytes = test::read_bytes(test::fixture(Side::binary));
  return {typename Side::backend::module(bytes), "store_int", {.num_warps = 4, .shared_bytes = 0}};
}

template <class Side>
void load_launch_and_drop(long cycles) {
  const Side side;
  for (long cycle = 0; cycle < cycles; ++cycle) {
    new_kernel<Side>()({.grid = {1}, .device = cycle % 2}, nullptr, 1);
  }
  CHECK(side.loads() == cycles);
  CHECK(side.launches() == cycles);
  CHECK(side.unloads() == cycles);
}

}  // namespace

TEMPLATE_TEST_CASE("2000 kernels come and go and leave nothing", "", hip_side, cuda_side) {
  load_launch_and_drop<TestType>(2000);
}

// A minute without optimisation, so it runs only on request: test_stress [long]
TEMPLATE_TEST_CASE("100000 kernels come and go and leave nothing", "[.][long]", hip_side, cuda_side) {
  load_launch_and_drop<TestType>(100'000);
}

TEMPLATE_TEST_CASE("16 threads on two devices race to load each kernel, and to drop it", "", hip_side,
                   cuda_side) {
  const TestType side;
  constexpr int thread_count = 16;
  constexpr int kernel_count = 100;
  std::vector<store_kernel<TestType>> kernels;
  while (kernels.size() < kernel_count) {
    kernels.push_back(new_kernel<TestType>());
  }
  std::latch start{thread_count + 1};
  std::atomic<int> failures = 0;
  const auto run = [&](int id, std::vector<store_kernel<TestType>> copies) {
    const tl::gpu_stream<typename TestType::backend> stream{id % 2};
    start.arrive_and_wait();
    for (; !copies.empty(); copies.pop_back()) {
      failures +=
          copies.back().try_launch({.grid = {1}, .stream = stream, .device = id % 2}, nullptr, id) ? 0 : 1;
      std::this_thread::yield();
    }
  };
  std::vector<std::thread> threads;
  while (threads.size() < thread_count) {
    threads.emplace_back(run, static_cast<int>(threads.size()), kernels);
  }
  kernels.clear();
  start.count_down();
  for (std::thread& thread : threads) {
    thread.join();
  }
  CHECK(failures == 0);
  CHECK(side.launches() == thread_count * kernel_count);
  CHECK(side.loads() == 2 * kernel_count);
  CHECK(side.unloads() == 2 * kernel_count);
}

TEST_CASE("at exit, a HIP kernel that outlives the runtime's own handlers calls nothing") {
  if (test::rerun_alone()) {
    return;
  }
  static long calls_at_shutdown = 0;
  hip_double_reset(nullptr);
  // Handlers and static destructors run in reverse: the second handler, the kernel's destructor, the first.
  REQUIRE(std::atexit([] {
            if (hip_double_calls(nullptr) != calls_at_shutdown) {
              std::_Exit(1);
            }
          }) == 0);
  static const auto kernel = new_kernel<hip_side>();
  REQUIRE(std::atexit([] { calls_at_shutdown = hip_double_calls(nullptr); }) == 0);
  kernel({.grid = {1}}, nullptr, 1);
  CHECK(hip_double_pending() == 1);
}
