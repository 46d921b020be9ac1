// On HIP each patch of a graph uses up device memory, so a sequence renews its graphs.
#include <atomic>

#include "launching.hpp"

namespace hip_test {
namespace {

/// A step in which every launch changes: each stores the number of the step in a place of its own.
struct changing_step {
  static constexpr int length = 20;

  void submit(int* places) {
    ++number;
    for (int index = 0; index < length; ++index) {
      sequence.add(store, {.grid = {1}}, places + index, number);
    }
    sequence.submit(stream.get());
  }

  store_int_kernel store;
  user_stream stream{};
  tl::hip::sequence sequence{};
  int number = 0;
};

/// Holds a stream up while it lives: a barrier for one program, which is one arrival short.
class stream_block {
 public:
  stream_block(const user_stream& stream, int device) : barrier_{load_barrier(device)} {
    REQUIRE(hipHostMalloc(&memory_, 3 * sizeof(int), 0) == 0);
    *counters() = -1;
    barrier_({.grid = {1}, .stream = stream.get()}, counters(), counters() + 1, counters() + 2);
  }
  stream_block(const stream_block&) = delete;
  stream_block& operator=(const stream_block&) = delete;
  ~stream_block() {
    ++std::atomic_ref{*counters()};
    hipHostFree(memory_);
  }

 private:
  static grid_barrier_kernel load_barrier(int device) {
    return {triton_module("grid_barrier", device == gfx942 ? "gfx942" : "gfx1100"),
            "grid_barrier",
            {.num_warps = 4, .shared_bytes = 4}};
  }

  [[nodiscard]] int* counters() const { return static_cast<int*>(memory_); }

  grid_barrier_kernel barrier_;
  void* memory_ = nullptr;
};

}  // namespace

TEST_CASE("a sequence's device memory stays flat over a million patches, with nothing waiting",
          "[rocm-slow]") {
  const strict_runtime runtime;
  REQUIRE(hip_double_release() >= 603);
  hip_double_set_mode(hip_double::mode::discard);
  // The double's patches are slow, and its growth is only a model.
  const std::uint64_t patches = on_real_runtime() ? 1'000'000 : 150'000;
  changing_step step{store_int()};
  const device_array<int> out{changing_step::length};
  const auto most_bytes_until = [&](std::uint64_t count) {
    std::size_t most = 0;
    while (step.sequence.counters().patches < count) {
      step.submit(out.get());
      most = std::max(most, hip_double_device_bytes());
    }
    return most;
  };
  const std::size_t early = most_bytes_until(patches / 4);
  const std::size_t late = most_bytes_until(patches);
  CAPTURE(early, late);
  // Graphs that have been replaced may still be running. Without renewal, each patch would add over 128
  // bytes.
  CHECK(late <= early + 24 * patches);
  CHECK(step.sequence.counters().rebuilds > 1);
}

TEST_CASE("renewing a graph waits for nothing, spoils no capture and loses no launch", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  if (hip_double_release() < 603) {  // There is then no graph to renew.
    changing_step plain{store_int()};
    const device_array<int> out{changing_step::length};
    for (int round = 0; round < 4; ++round) {
      plain.submit(out.get());
    }
    CHECK(plain.sequence.counters().plain_steps == 4);
    return;
  }
  const int device = GENERATE(gfx942, gfx1100);
  changing_step step{load<store_int_kernel>("store_int", device)};
  constexpr int watched_steps = 6;
  const device_array<int> out{std::vector<int>(watched_steps * changing_step::length)};

  hip_double_set_mode(hip_double::mode::discard);
  while (step.sequence.counters().rebuilds < 2 && step.number < 10'000) {
    step.submit(out.get());
  }
  for (const int until = 2 * step.number - watched_steps; step.number < until;) {
    step.submit(out.get());
  }
  REQUIRE(step.sequence.counters().rebuilds == 2);
  hip_double_set_mode(hip_double::mode::execute);
  // If anything waits for the blocked stream, the barrier hangs: after some seconds, where it really runs.
  hip_double_set_watchdog(on_real_runtime() ? 20'000'000 : 1000);

  std::vector<int> expected;
  const user_stream captured;
  {
    const stream_block block{step.stream, device};
    const user_graph graph{captured, [&] {
                             for (int turn = 0; turn < watched_steps; ++turn) {
                               step.submit(out.get() + expected.size());
                               expected.insert(expected.end(), changing_step::length, step.number);
                               CHECK((turn > 0 || step.sequence.counters().rebuilds == 2));
                             }
                           }};
    CHECK(step.sequence.counters().rebuilds == 3);
    CHECK(hipStreamQuery(step.stream.get()) == not_ready);
  }
  CHECK(out.read() == expected);
}

}  // namespace hip_test
