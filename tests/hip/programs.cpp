// Scratch, captures, sequences, two devices and threads, judged only by what the kernels compute.
#include <latch>
#include <optional>
#include <thread>

#include "launching.hpp"

namespace hip_test {
namespace {

using scratch_kernel = kernel<int*, int>;

scratch_kernel through_scratch(int device, tl::scratch_size profile = {}) {
  use_device(device);
  return {native_module(device == gfx942 ? "scratch_gfx942.hsaco" : "scratch_gfx1100.hsaco"),
          "through_scratch",
          {.num_warps = device == gfx942 ? 2 : 4,
           .shared_bytes = 0,
           .global_scratch = {512, 1024},
           .profile_scratch = profile}};
}

std::vector<int> reversed_blocks(int blocks, int first) {
  std::vector<int> values(128 * static_cast<std::size_t>(blocks));
  for (int index = 0; int& value : values) {
    value = first + (index++ ^ 127);
  }
  return values;
}

/// The real runtime has memory pools from ROCm 6.2. The double is tried both ways.
void try_with_and_without_pools(int device) {
  if (!on_real_runtime()) {
    hip_double_set_attribute(device, attribute_memory_pools, GENERATE(1, 0));
  }
}

saxpy_kernel saxpy_for_both() { return {native_module("gfx942_gfx1100.bundle"), "saxpy", {.block = {64}}}; }

}  // namespace

TEST_CASE("scratch is the launch's own until it ends, and profile scratch starts at zero", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const int device = GENERATE(gfx942, gfx1100);
  try_with_and_without_pools(device);
  const auto reverse = through_scratch(device, {GENERATE(0, 512), 16});
  const std::array<user_stream, 2> streams;
  const device_array<int> out{6 * 384};
  std::vector<int> expected;
  for (int turn = 0; turn < 6; ++turn) {
    const auto& stream = streams.at(static_cast<std::size_t>(turn % 2));
    reverse({.grid = {3}, .stream = stream.get()}, out.get() + turn * 384, 1000 * turn);
    std::ranges::copy(reversed_blocks(3, 1000 * turn), std::back_inserter(expected));
  }
  CHECK(out.read() == expected);
}

TEST_CASE("scratch is given back after each launch", "[rocm]") {
  const strict_runtime runtime;
  try_with_and_without_pools(gfx942);
  hip_double_set_mode(hip_double::mode::record);
  constexpr std::size_t bytes = 16 << 20;
  const auto store = store_int({.global_scratch = {bytes, 128}});
  const auto held_after = [&](int launches) {
    for (; launches > 0; --launches) {
      store({.grid = {1}}, nullptr, 1);
      REQUIRE(hipDeviceSynchronize() == 0);
    }
    return hip_double_device_bytes();
  };
  const std::size_t at_first = held_after(1);
  CHECK(held_after(60) <= at_first + 20 * bytes);  // a pool keeps a few
}

TEST_CASE("a captured graph computes with its scratch after the kernel is gone", "[rocm]") {
  need_results();
  if (hip_double_release() == 502) {
    return;  // its graphs can keep nothing alive: see scratch.cpp
  }
  const strict_runtime runtime;
  const int device = GENERATE(gfx942, gfx1100);
  try_with_and_without_pools(device);
  std::optional reverse{through_scratch(device, {512, 16})};
  tl::hip::buffer<int> out{std::vector<int>(256)};
  const user_stream stream;
  {
    const user_graph graph{stream, [&] { (*reverse)({.grid = {2}, .stream = stream.get()}, out, 7); }};
    CHECK(out.to_vector(stream.get()) == std::vector<int>(256));
    (*reverse)({.grid = {2}, .stream = stream.get()}, out, 100);
    reverse.reset();
    for (int replay = 0; replay < 2; ++replay) {
      out.copy_from(std::vector<int>(256), stream.get());
      REQUIRE(graph.replay(stream) == 0);
      CHECK(out.to_vector(stream.get()) == reversed_blocks(2, 7));
    }
  }
  static_cast<void>(native_module());  // releases what the graph held
}

TEST_CASE("a sequence's launches compute with the scratch that they share", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const int device = GENERATE(gfx942, gfx1100);
  try_with_and_without_pools(device);
  const auto reverse = through_scratch(device);
  const tl::hip::stream stream;
  tl::hip::sequence step;
  for (int blocks = 1; blocks <= 4; ++blocks) {
    tl::hip::buffer<int> small{128};
    tl::hip::buffer<int> large{128 * blocks};
    step.add(reverse, {.grid = {1}}, small, -blocks);
    step.add(reverse, {.grid = {blocks}}, large, blocks);
    step.submit(stream);
    CHECK(small.to_vector(stream) == reversed_blocks(1, -blocks));
    CHECK(large.to_vector(stream) == reversed_blocks(blocks, blocks));
  }
  CHECK(step.counters().replays == (hip_double_release() >= 603 ? 3 : 0));
}

TEST_CASE("a kernel first launched inside a capture runs at each replay, and only then", "[rocm]") {
  need_results();
  strict_runtime runtime;
  runtime.expect_captured_code();
  use_device(GENERATE(gfx942, gfx1100));
  const device_array<float> x{std::vector<float>(100, 1)};
  const device_array<float> y{std::vector<float>(100, 0)};
  const user_stream stream;
  {
    const user_graph graph{stream,
                           [&] { saxpy_for_both()({.grid = {2}, .stream = stream.get()}, 3.0, x, y, 100); }};
    for (const float expected : {0.0F, 3.0F, 6.0F}) {
      CHECK(y.read() == std::vector(100, expected));
      REQUIRE(graph.replay(stream) == 0);
    }
    REQUIRE(hipStreamSynchronize(stream.get()) == 0);
  }
  static_cast<void>(native_module());  // releases what the graph held
}

TEST_CASE("threads share one kernel over two kinds of device, plainly and in sequences", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto saxpy = saxpy_for_both();
  constexpr int thread_count = 6;
  constexpr int rounds = 20;
  std::latch start{thread_count};
  std::array<std::vector<float>, thread_count> found;
  const auto accumulate = [&](int id) {
    const int device = id % 2;
    const tl::hip::stream stream{device};
    const tl::hip::buffer<float> x{std::vector(100, static_cast<float>(id + 1)), device};
    tl::hip::buffer<float> y{std::vector<float>(100), device};
    tl::hip::sequence step;
    start.arrive_and_wait();
    for (int round = 1; round <= rounds; ++round) {
      saxpy({.grid = {2}, .stream = stream, .device = device}, 1.0 * round, x, y, 100);
      step.add(saxpy, {.grid = {2}, .device = device}, 100.0 * round, x, y, 100);
      step.submit(stream);
    }
    found.at(static_cast<std::size_t>(id)) = y.to_vector(stream);
  };
  std::array<std::thread, thread_count> threads;
  for (int id = 0; auto& thread : threads) {
    thread = std::thread{accumulate, id++};
  }
  std::ranges::for_each(threads, &std::thread::join);
  for (int id = 0; const auto& sums : found) {
    const int expected = ++id * 101 * rounds * (rounds + 1) / 2;
    CHECK(sums == std::vector(100, static_cast<float>(expected)));
  }
  CHECK(hip_double_calls("hipModuleLoadData") == 2);
}

}  // namespace hip_test
