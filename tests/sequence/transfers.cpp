// A step's fills and copies, against the same work on host memory.
#include <optional>
#include <random>

#include "platforms.hpp"

namespace steps {
namespace {

/// A buffer, and what it should hold once the sequence has been submitted.
template <class Backend, class T>
struct mirrored {
  explicit mirrored(std::size_t count) : host(count), device(host) {}

  void fill(tl::sequence<Backend>& target, std::size_t first, std::size_t count, const T& value) {
    target.fill(device.slice(first, count), value);
    std::ranges::fill(std::span(host).subspan(first, count), value);
  }
  void copy(tl::sequence<Backend>& target, std::size_t to, std::size_t from, std::size_t count) {
    target.copy(device.slice(to, count), std::as_const(device).slice(from, count));
    std::ranges::copy(std::span(host).subspan(from, count), std::span(host).subspan(to).begin());
  }
  [[nodiscard]] bool agrees(typename Backend::stream_handle stream = {}) const {
    return device.to_vector(stream) == host;
  }

  std::vector<T> host;
  tl::gpu_buffer<Backend, T> device;
};

/// ROCm 7 patches only a fill that keeps its number of dispatches.
template <class Platform>
bool patches_any_fill() {
#ifndef ON_GPU
  if (std::is_same_v<Platform, on_hip_double>) return hip_double_release() < 700;
#endif
  return true;
}

}  // namespace

TEMPLATE_TEST_CASE("fills and copies are patched while their lengths and addresses change", "",
                   BUFFER_PLATFORMS) {
  const TestType platform;
  const std::size_t unit = GENERATE(1U, 4U);
  mirrored<typename TestType::backend, std::int32_t> memory(1024);
  tl::sequence<typename TestType::backend> sequence;
  for (std::size_t index = 1; index <= 10; ++index) {
    memory.fill(sequence, index * unit, 3 * index * unit, 0x01020300 + static_cast<int>(index));
    memory.copy(sequence, 512 + index, index, 50 - index);
    memory.fill(sequence, 0, 8, -2);
    sequence.submit();
    REQUIRE(memory.agrees());
  }
  const bool stays_one_graph = unit == 4 || patches_any_fill<TestType>();
  CHECK(counts_of(sequence) ==
        if_graphs<TestType>(stays_one_graph ? counts{9, 16, 1, 1} : counts{9, 1 + 7, 2, 1}));
}

TEMPLATE_TEST_CASE("random fills and copies of any type, some empty, do what the host does", "[rocm-slow]",
                   BUFFER_PLATFORMS) {
  using backend = typename TestType::backend;
  const TestType platform;
  std::mt19937 random(GENERATE(range(0U, TLAUNCH_SEEDS)));
  mirrored<backend, std::uint8_t> bytes(512);
  mirrored<backend, std::uint16_t> halves(512);
  mirrored<backend, std::int64_t> wide(512);
  mirrored<backend, std::array<std::uint8_t, 3>> odd(512);
  tl::sequence<backend> sequence;
  const auto length = [&] { return random() % 6 == 0 ? 0 : random() % 128; };
  const auto add_to = [&](auto& memory, auto value) {
    memory.fill(sequence, random() % 128, length(), value);
    memory.copy(sequence, 256 + random() % 128, random() % 128, length());
  };
  for (int index = 0; index < 40; ++index) {
    add_to(bytes, static_cast<std::uint8_t>(random()));
    add_to(halves, static_cast<std::uint16_t>(random()));
    wide.fill(sequence, random() % 128, length(), index % 8 == 0 ? index << 20 : index % 2 - 1);
    odd.fill(sequence, random() % 128, 5, {1, 2, static_cast<std::uint8_t>(index)});
    sequence.submit();
    if (index % 3 == 0) REQUIRE((bytes.agrees() && halves.agrees() && wide.agrees() && odd.agrees()));
  }
  CHECK((sequence.counters().replays >= 10) == TestType::has_graphs());
}

TEMPLATE_TEST_CASE("a fill of wide elements takes over a narrow one's node, and touches no other", "",
                   GRAPH_PLATFORMS) {
  using backend = typename TestType::backend;
  const TestType platform;
  mirrored<backend, std::int32_t> narrow(64);
  mirrored<backend, std::array<std::int64_t, 2>> wide(4);
  tl::sequence<backend> sequence;
  for (const bool is_wide : {false, false, true, true, false}) {
    if (is_wide) {
      wide.fill(sequence, 0, 4, {-1, -1});
    } else {
      narrow.fill(sequence, 0, 16, 7);
    }
    narrow.fill(sequence, 32, 16, 9);
    sequence.submit();
    REQUIRE((narrow.agrees() && wide.agrees()));
  }
  CHECK(counts_of(sequence) == if_graphs<TestType>({4, 2, 1, 1}));
}

TEMPLATE_TEST_CASE("an empty buffer may be filled and copied, in a new graph or an old one", "",
                   GRAPH_PLATFORMS) {
  using backend = typename TestType::backend;
  const TestType platform;
  mirrored<backend, std::int32_t> memory(64);
  tl::gpu_buffer<backend, std::int32_t> nothing{0};
  tl::sequence<backend> sequence;
  int value = 0;
  for (const bool is_empty : {true, true, true, false, false, true, false}) {
    memory.fill(sequence, 0, 4, ++value);
    if (is_empty) {
      sequence.fill(nothing, 1);
      sequence.copy(memory.device.slice(64), nothing);
    } else {
      memory.fill(sequence, 4, 4, -value);
      memory.copy(sequence, 8, 0, 8);
    }
    sequence.submit();
    REQUIRE(memory.agrees());
  }
  CHECK(sequence.counters().rebuilds == (!TestType::has_graphs() ? 0 : TestType::switches_nodes_off ? 1 : 2));
}

TEMPLATE_TEST_CASE("a buffer may be freed and made again between two steps", "", GRAPH_PLATFORMS) {
  using backend = typename TestType::backend;
  const TestType platform;
  tl::sequence<backend> sequence;
  for (const std::size_t size : {64U, 64U, 64U, 64U, 1U << 20, 1U << 20, 64U}) {
    mirrored<backend, std::int32_t> memory(size);
    memory.fill(sequence, 0, 16, 7);
    memory.copy(sequence, 32, 8, 16);
    sequence.submit();
    REQUIRE(memory.agrees());
  }
  CHECK(sequence.counters().replays == (TestType::has_graphs() ? 6 : 0));

  // Nodes that are switched off still name the memory that is gone.
  mirrored<backend, std::int32_t> memory(64);
  for (const std::size_t count : {0U, 0U, 16U}) {
    memory.fill(sequence, 0, count, 7);
    memory.copy(sequence, 32, 8, count);
    sequence.submit();
    REQUIRE(memory.agrees());
  }
}

TEMPLATE_TEST_CASE("fills and copies keep their order among launches, also inside a capture", "",
                   GRAPH_PLATFORMS) {
  using backend = typename TestType::backend;
  TestType platform;
  platform.expect_captured_code();
  const auto store = TestType::template load<tl::kernel<backend, int*, int>>(kind::store);
  // On CUDA this one may start before the kernel in front of it ends, but not before a copy does.
  std::optional<tl::kernel<backend, int*, const int*, int>> early;
  if (TestType::kinds == kind_count)
    early = TestType::template load<typename decltype(early)::value_type>(kind::pdl);
  tl::gpu_buffer<backend, int> memory{std::vector<int>(2048)};
  const typename TestType::stream stream;
  tl::sequence<backend> sequence;
  const auto submit = [&](int value) {
    sequence.fill(memory.slice(0, 4), value);
    sequence.add(store, {.grid = {1}}, memory, -value);
    sequence.copy(memory.slice(4, 4), memory.slice(0, 4));
    if (early) sequence.add(*early, {.grid = {1}}, memory.data() + 1024, memory, 1024);
    sequence.submit(stream.get());
  };
  const auto check = [&](int value) {
    const std::vector<int> found = memory.slice(4, 4).to_vector(stream.get());
    CHECK(found == std::vector{TestType::computes ? -value : value, value, value, value});
  };
  for (int value = 1; value <= 4; ++value) {
    submit(value);
    check(value);
  }
  CHECK(counts_of(sequence) == if_graphs<TestType>({3, 4, 1, 1}));
  const typename TestType::captured graph(stream, [&] { submit(5); });
  check(4);
  graph.replay();
  check(5);
}

TEMPLATE_TEST_CASE("a bad fill or copy is refused, and the rest of the step stays", "", BUFFER_PLATFORMS) {
  using backend = typename TestType::backend;
  const TestType platform;
  mirrored<backend, std::int32_t> memory(16);
  std::optional<tl::gpu_buffer<backend, std::int32_t>> gone{std::in_place, 16};
  const auto taken = std::move(*gone);
  tl::sequence<backend> sequence;
  memory.fill(sequence, 0, 16, 3);
  CHECK_ERROR(sequence.copy(memory.device.slice(0, 4), taken), tl::errc::bad_argument, "4 elements", "16");
  CHECK_ERROR(sequence.copy(memory.device.slice(0, 4), memory.device.slice(3, 4)), tl::errc::bad_argument,
              "overlaps");
  CHECK_ERROR(sequence.copy(memory.device, *gone), tl::errc::bad_argument, "moved from");
  CHECK_FALSE(sequence.try_fill(*gone, 1).ok());
  CHECK(sequence.size() == 1);
  sequence.submit();
  CHECK(memory.agrees());
}

#ifndef ON_GPU
TEST_CASE("if the driver refuses to patch a fill or a copy, that kind runs between graphs") {
  const on_cuda_double platform;
  const char* const entry = GENERATE("cuGraphExecMemsetNodeSetParams", "cuGraphExecMemcpyNodeSetParams");
  mirrored<tl::cuda::backend, std::int32_t> memory(64);
  tl::cuda::sequence sequence;
  cuda_double::fail_call(entry, CUDA_ERROR_INVALID_VALUE, 1);
  for (std::size_t count = 1; count <= 8; ++count) {
    memory.fill(sequence, 0, count, static_cast<int>(count));
    memory.copy(sequence, 32, 0, count);
    sequence.submit();
    REQUIRE(memory.agrees());
  }
  CHECK(cuda_double::call_count(entry) == 2);
  CHECK(sequence.counters().replays == 7);
  CHECK(sequence.counters().rebuilds == 2);
}

TEST_CASE("on HIP a fill goes to its buffer's device, and a copy stays on one") {
  const on_hip_double platform;
  std::array memory{tl::hip::buffer<int>{4, 0}, tl::hip::buffer<int>{4, 1}};
  tl::hip::sequence sequence;
  CHECK_ERROR(sequence.copy(memory[0], memory[1]), tl::errc::bad_argument, "device 0", "device 1");
  for (int value = 0; value < 3; ++value) {
    sequence.fill(memory[1], value);
    sequence.submit();
    CHECK(memory[1].to_vector() == std::vector(4, value));
  }
  CHECK(counts_of(sequence) == if_graphs<on_hip_double>({2, 1, 1, 1}));
}

TEST_CASE("on the CPU a sequence fills and copies any contiguous range") {
  const auto store = on_cpu::load<tl::cpu::kernel<int*, int>>(kind::store);
  std::vector<int> first(7);
  std::array<int, 7> second{};
  tl::cpu::sequence sequence;
  sequence.fill(first, 258);
  sequence.add(store, {.grid = {1}}, first, 5);
  sequence.copy(second, std::as_const(first));
  sequence.fill(std::span(second).last(2), 1);
  sequence.fill(std::span<int>{}, 1);
  CHECK_ERROR(sequence.copy(std::span(first).first(2), second), tl::errc::bad_argument, "2 elements", "7");
  CHECK(first[1] == 0);
  sequence.submit();
  CHECK(second == std::array{5, 258, 258, 258, 258, 1, 1});
}
#endif

}  // namespace steps
