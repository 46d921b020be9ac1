// When code is loaded and unloaded: across copies, devices, threads, captures and fork.
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <latch>
#include <optional>
#include <thread>

#include "launching.hpp"

namespace hip_test {
namespace {

/// Whether `work()` returns true in a forked child.
template <class Work>
bool passes_in_child(const Work& work) {
  const pid_t child = fork();
  if (child == 0) {
    _exit(work() ? 0 : 1);
  }
  int status = -1;
  return waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

TEST_CASE("code is loaded once for all copies and kernels, and unloaded with the last of them", "[rocm]") {
  const strict_runtime runtime;
  auto image = test::read_bytes(test::fixture("native/gfx942_v5.hsaco"));
  std::optional<tl::hip::module> code{image};
  std::ranges::fill(image, std::byte{0});  // the module has its own copy
  std::optional first{saxpy_kernel{*code, "saxpy", {.block = {64}}}};
  auto copy = first;
  std::optional second{grid_ids_kernel{*code, "bounded", {.block = {64}}}};
  CHECK(hip_double_calls(nullptr) == 0);

  first->load();
  second->load();
  code.reset();
  first.reset();
  second.reset();
  (*copy)({.grid = {1}}, 1.0, nullptr, nullptr, 0);
  CHECK(hip_double_calls("hipModuleLoadData") == 1);
  CHECK(hip_double_calls("hipModuleGetFunction") == 2);
  CHECK(hip_double_calls("hipModuleUnload") == 0);
  copy.reset();
  CHECK(hip_double_calls("hipModuleUnload") == 1);
}

TEST_CASE("a kernel may be dropped with work in flight on another device's stream", "[rocm-pair]") {
  need_results();
  const strict_runtime runtime{two_gfx942};
  REQUIRE(hipSetDevice(1) == 0);
  const device_array<int> out{1};
  const user_stream stream;
  {
    const auto store = store_int();
    store({.grid = {1}, .stream = stream.get()}, out, 7);
    if (!on_real_runtime()) {
      CHECK(hip_double_pending() == 1);
    }
    REQUIRE(hipSetDevice(0) == 0);
  }
  CHECK(hip_double_calls("hipModuleUnload") == 1);
  CHECK(current_device() == 0);
  CHECK(out.read()[0] == 7);
}

TEST_CASE("one kernel runs on two devices, each with its own handle", "[rocm-pair]") {
  const strict_runtime runtime{two_gfx942};
  hip_double_set_mode(hip_double::mode::record);
  const auto store = store_int();
  const bool by_option = GENERATE(false, true);
  for (const int device : {0, 1, 0, 1}) {
    if (by_option) {
      store({.grid = {1}, .device = device}, nullptr, 1);
      CHECK(current_device() == 0);
    } else {
      REQUIRE(hipSetDevice(device) == 0);
      store({.grid = {1}}, nullptr, 1);
    }
    CHECK(last_launch().device == device);
  }
  CHECK(hip_double_launch(0)->function != hip_double_launch(1)->function);
  CHECK(hip_double_calls("hipModuleLoadData") == 2);
  CHECK_ERROR(store({.grid = {1}, .device = 2}, nullptr, 1), errc::bad_argument, "device", "below 2",
              "got 2");
  CHECK_ERROR(store.load(-1), errc::bad_argument, "got -1");
}

TEST_CASE("threads that race to the first launch load the code once for each device", "[rocm-pair]") {
  const strict_runtime runtime{two_gfx942};
  hip_double_set_mode(hip_double::mode::record);
  const auto store = store_int({.global_scratch = {GENERATE(0, 128), 128}});
  constexpr int thread_count = 6;
  std::latch start{thread_count};
  std::atomic<int> failures = 0;
  const auto launch_many = [&](int id) {
    const tl::hip::stream stream{id % 2};
    start.arrive_and_wait();
    for (int round = 0; round < 20; ++round) {
      failures +=
          store.try_launch({.grid = {id + 1}, .stream = stream, .device = id % 2}, nullptr, id) ? 0 : 1;
    }
  };
  std::array<std::thread, thread_count> threads;
  for (int id = 0; auto& thread : threads) {
    thread = std::thread{launch_many, id++};
  }
  std::ranges::for_each(threads, &std::thread::join);

  CHECK(failures == 0);
  CHECK(hip_double_calls("hipModuleLoadData") == 2);
  REQUIRE(hip_double_launch_count() == 120);
  int mixed_up = 0;
  for (std::size_t index = 0; index < 120; ++index) {
    const auto& launch = *hip_double_launch(index);
    const int id = kernarg_at<int>(8, launch);
    mixed_up += static_cast<int>(launch.grid[0]) == id + 1 && launch.device == id % 2 ? 0 : 1;
  }
  CHECK(mixed_up == 0);
}

TEST_CASE("a kernel may be loaded, launched and dropped inside a capture, which stays valid") {
  need_results();
  strict_runtime runtime;
  runtime.expect_captured_code();
  const device_array<int> out{std::vector{0}};
  const user_stream stream;
  {
    const user_graph graph{stream, [&] { store_int()({.grid = {1}, .stream = stream.get()}, out, 7); }};
    CHECK(last_launch().source == hip_double::origin::captured);
    CHECK(out.read()[0] == 0);
    REQUIRE(graph.replay(stream) == 0);
    CHECK(out.read()[0] == 7);
  }
  // A graph cannot unload code itself: that happens when the next module comes or goes.
  static_cast<void>(native_module());
}

TEST_CASE("what the capture does not use may be made and dropped during it", "[rocm]") {
  const strict_runtime runtime;
  const device_array<int> out{1};
  const user_stream stream;
  const user_stream other;
  std::optional store{store_int()};
  (*store)({.grid = {1}, .stream = other.get()}, out, 1);
  const user_graph graph{stream, [&] {
                           store.reset();
                           const tl::hip::buffer<int> temporary{4};
                         }};
  CHECK(hip_double_calls("hipModuleUnload") == 1);
  int mode = capture_global;
  REQUIRE(hipThreadExchangeStreamCaptureMode(&mode) == 0);
  CHECK(mode == capture_global);
}

TEST_CASE("a cooperative launch is captured from ROCm 7, and refused in a capture before", "[rocm]") {
  const strict_runtime runtime;
  hip_double_set_mode(hip_double::mode::record);
  const auto store = store_int({.cooperative = true});
  const user_stream stream;
  tl::status outcome;
  const user_graph graph{
      stream, [&] { outcome = store.try_launch({.grid = {1}, .stream = stream.get()}, nullptr, 1); }};
  if (hip_double_release() >= 700) {
    CHECK(last_launch().source == hip_double::origin::captured);
  } else {
    CHECK_ERROR(outcome.value(), has_cooperative_launch() ? errc::bad_argument : errc::runtime_not_found,
                "cooperative");
    CHECK(hip_double_launch_count() == 0);
  }
}

TEST_CASE("a borrowed function is launched, and never unloaded") {
  const strict_runtime runtime;
  const raw_kernel raw{"store_int"};
  const device_array<int> out{1};
  const tl::hip::options options{.num_warps = 4, .shared_bytes = 0};
  store_int_kernel::borrow_unchecked(static_cast<ihipModuleSymbol_t*>(raw.function), "borrowed", options)(
      {.grid = {1}}, out, 3);
  CHECK(last_launch().function == raw.function);
  CHECK(last_block() == dims{256, 1, 1});
  CHECK(kernarg_at<int>(8) == 3);
  CHECK(hip_double_calls("hipModuleUnload") == 0);
  CHECK_ERROR(store_int_kernel::borrow_unchecked(nullptr, "borrowed", options), errc::bad_argument, "null");
}

TEST_CASE("a kernel constructed before a fork launches in the child") {
  if (test::rerun_alone()) {
    return;
  }
  need_results();
  const strict_runtime runtime;
  const auto store = store_int();
  CHECK(passes_in_child([&] {
    tl::hip::buffer<int> out{1};
    store({.grid = {1}}, out, 7);
    return out.to_vector()[0] == 7 && violations().empty();
  }));
}

TEST_CASE("a forked child leaves its parent's runtime alone when it drops a kernel") {
  const strict_runtime runtime;
  std::optional store{store_int()};
  store->load();
  const long calls = hip_double_calls(nullptr);
  CHECK(passes_in_child([&] {
    store.reset();
    return hip_double_calls(nullptr) == calls;
  }));
}

TEST_CASE("a warm launch makes no heap allocation, and at most three calls to the runtime") {
  const strict_runtime runtime;
  hip_double_set_mode(hip_double::mode::discard);
  const auto echo = load<echo_kernel>("echo");
  const auto read_tile = load<host_descriptor_kernel>("host_descriptor");
  const auto checked = store_int({.cooperative = has_cooperative_launch(), .check_pointers = true});
  const auto with_scratch = store_int({.global_scratch = {128, 128}});
  const auto elsewhere = kernel<>{native_module("gfx942_gfx1100.bundle"), "no_parameters", {.block = {1}}};
  tl::hip::buffer<float> memory{1024};
  const device_array<int> out{1};
  const user_stream stream;
  const tl::hip::config config{.grid = {1}, .stream = stream.get(), .scratch = memory};
  const auto launch_echo = [&] {
    echo(config, nullptr, true, 1, 2, 3, 4, {}, 5, 6, 7, 8, {}, 0.1, 0.2, 0.3, 0.4, {9, {10, 11}});
  };
  const auto launch_all = [&] {
    launch_echo();
    read_tile(config, 1, {memory.data(), {4, 4}, {4, 1}}, memory, 0, 0);
    checked(config, out, 1);
    with_scratch(config, out, 1);
    elsewhere({.grid = {1}, .device = gfx1100});
  };
  CHECK(test::count_allocations(launch_all) > 0);
  CHECK(test::count_allocations(launch_all) == 0);
  const long calls = hip_double_calls(nullptr);
  launch_echo();
  CHECK(hip_double_calls(nullptr) - calls <= 3);
}

}  // namespace hip_test
