// What needs kernels that really take time: only a GPU can show these.
#include <optional>

#include "platforms.hpp"

namespace steps {
namespace {

/// Waits until `*flag` is set or the time is up, then copies it. PDL kernels behind it may start at once.
await_kernel awaiting() { return {native_code(), "await_flag", {.block = {1}}}; }

store_kernel early_store() {
  return edited_kernel<store_kernel>("store_int", [](auto& options) { options.pdl = true; });
}

}  // namespace

TEST_CASE("a step is patched, moved to another stream and destroyed behind a running kernel",
          "[no-sanitizer]") {
  need_gpu();
  const tl::cuda::stream first;
  const tl::cuda::stream second;
  const auto never_set = filled<int>(1, 0);
  auto seen = filled<int>(6);
  auto out = filled<int>(6);
  {
    tl::cuda::sequence sequence;
    const await_kernel await = awaiting();
    const auto store = triton_kernel<store_kernel>("store_int");
    for (int index = 0; index < 6; ++index) {
      sequence.add(await, {.grid = {1}}, never_set, seen.data() + index, 20);
      sequence.add(store, {.grid = {1}}, out.data() + index, index);
      sequence.submit(index < 4 ? first : second);
    }
    CHECK(counts_of(sequence) == counts{5, 8, 1, 1});
  }
  CHECK(seen.to_vector() == std::vector<int>(6, 0));
  CHECK(out.to_vector() == std::vector<int>{0, 1, 2, 3, 4, 5});
}

TEST_CASE("in a graph too, a PDL kernel starts before the previous one ends", "[no-sanitizer]") {
  need_gpu();
  const await_kernel await = awaiting();
  const store_kernel store = early_store();
  tl::cuda::sequence sequence;
  for (int value = 1; value <= 3; ++value) {
    auto flag = filled<int>(1, 0);
    auto seen = filled<int>(1);
    sequence.add(await, {.grid = {1}}, flag, seen, 500);
    sequence.add(store, {.grid = {1}}, flag, value);
    sequence.submit();
    CHECK(value_of(seen) == value);
  }
  CHECK(sequence.counters().replays == 2);
}

TEST_CASE("what follows a PDL kernel waits for all before it, even if that one is empty or never waits",
          "[no-sanitizer]") {
  need_gpu();
  const int programs = GENERATE(0, 1);
  CAPTURE(programs);
  const await_kernel await = awaiting();
  const store_kernel store = early_store();
  const auto never_set = filled<int>(1, 0);
  auto elsewhere = filled<int>(1);
  tl::cuda::sequence sequence;
  for (int round = 0; round < 4; ++round) {
    CAPTURE(round);
    auto late = filled<int>(1, 7);
    auto copy = filled<int>(1);
    sequence.add(await, {.grid = {1}}, never_set, late, 20);
    sequence.add(store, {.grid = {round < 2 ? 1 : programs}}, elsewhere, 1);
    sequence.add(await, {.grid = {1}}, late, copy, 0);
    sequence.submit();
    CHECK(value_of(copy) == 0);
  }
  CHECK(sequence.counters().replays >= 2);
}

}  // namespace steps
