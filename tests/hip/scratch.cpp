// Where scratch comes from. store_int is told that it needs some; programs.cpp has a kernel that uses it.
#include "launching.hpp"

namespace hip_test {
namespace {

constexpr std::size_t global_offset = 16;
constexpr std::size_t profile_offset = 24;

/// Hands out the two halves of one buffer, and writes down what it was asked.
struct logging_allocator : tl::scratch_allocator {
  void* allocate(const tl::scratch_request& request) override {
    requests.push_back(request);
    if (requests.size() > capacity) {
      return nullptr;
    }
    ++live;
    return memory.get() + (request.kind == tl::scratch_kind::global ? 0 : 2048);
  }
  void deallocate(void* /*memory*/, const tl::scratch_request& /*request*/) noexcept override { --live; }

  device_array<char> memory{4096};
  std::vector<tl::scratch_request> requests;
  std::size_t capacity = 2;
  int live = 0;
};

}  // namespace

TEST_CASE("scratch is sized by the grid, aligned, and not shared between streams") {
  const strict_runtime runtime;
  const std::size_t alignment = GENERATE(128U, 4096U);
  const auto store = store_int({.global_scratch = {128, alignment}});
  const device_array<int> out{1};
  const std::array<user_stream, 2> streams;
  std::vector<void*> buffers;
  for (const auto& stream : streams) {
    store({.grid = {2, 2}, .stream = stream.get()}, out, 1);
    buffers.push_back(kernarg_at<void*>(global_offset));
    CHECK(hip_double_bytes_at(buffers.back()) >= 512);
    CHECK(kernarg_at<std::uintptr_t>(global_offset) % alignment == 0);
    CHECK(kernarg_at<void*>(profile_offset) == nullptr);
  }
  CHECK(buffers[0] != buffers[1]);
  CHECK(hip_double_pending() == 6);  // nothing waited
  CHECK(store.scratch_bytes({2, 2}) == 512);
}

TEST_CASE("profile scratch is a second buffer, zeroed before the kernel") {
  const strict_runtime runtime;
  const auto store = store_int({.global_scratch = {8, 8}, .profile_scratch = {100, 16}});
  const device_array<int> out{1};
  store({.grid = {3}}, out, 1);
  CHECK(hip_double_bytes_at(kernarg_at<void*>(global_offset)) == 24);
  CHECK(hip_double_bytes_at(kernarg_at<void*>(profile_offset)) == 300);
  CHECK(hip_double_calls("hipMemsetAsync") == 1);
}

TEST_CASE("the caller's scratch is used if it is large enough and aligned", "[rocm]") {
  const strict_runtime runtime;
  const auto store = store_int({.global_scratch = {128, 128}});
  tl::hip::buffer<int> lent{160};
  store({.grid = {5}, .scratch = lent}, lent, 1);
  CHECK(kernarg_at<int*>(global_offset) == lent.data());
  CHECK_ERROR(store({.grid = {6}, .scratch = lent}, lent, 1), errc::bad_argument, ".scratch", "768", "640");
  CHECK_ERROR(store({.grid = {1}, .scratch = {lent.data() + 1, 636}}, lent, 1), errc::bad_argument,
              "aligned to 128");
  CHECK(hip_double_launch_count() == 1);
  CHECK(hip_double_calls("hipMallocAsync") == 0);
}

TEST_CASE("the caller's allocator is asked with size, alignment and stream, and gets everything back",
          "[rocm]") {
  const strict_runtime runtime;
  const auto store = store_int({.global_scratch = {128, 128}, .profile_scratch = {16, 8}});
  const device_array<int> out{1};
  const user_stream stream;
  logging_allocator allocator;
  const tl::hip::config config{.grid = {4}, .stream = stream.get(), .allocator = &allocator};

  SECTION("after a launch") {
    store(config, out, 1);
    REQUIRE(allocator.requests.size() == 2);
    CHECK(allocator.requests[0].bytes == 512);
    CHECK(allocator.requests[0].alignment == 128);
    CHECK(allocator.requests[1].bytes == 64);
    CHECK(allocator.requests[1].stream == stream.get());
    CHECK(kernarg_at<char*>(profile_offset) == allocator.memory.get() + 2048);
  }
  SECTION("after it runs out") {
    allocator.capacity = 1;
    CHECK_ERROR(store(config, out, 1), errc::out_of_resources, ".allocator", "64 bytes");
    CHECK(hip_double_launch_count() == 0);
  }
  CHECK(allocator.live == 0);
}

TEST_CASE("scratch that cannot be had is out_of_resources") {
  const strict_runtime runtime;
  const auto store = store_int({.global_scratch = {1 << 20, 128}});
  CHECK_ERROR(store({.grid = {1 << 20}}, nullptr, 1), errc::out_of_resources, "1099511627776 bytes");
  CHECK_ERROR(store({.grid = {1 << 23, 65536, 65536}}, nullptr, 1), errc::out_of_resources, "scratch");
  hip_double_set_attribute(gfx942, attribute_memory_pools, 0);
  CHECK_ERROR(store_int({.global_scratch = {1 << 20, 128}})({.grid = {1 << 20}}, nullptr, 1),
              errc::out_of_resources, "1099511627776 bytes");
  CHECK(hip_double_launch_count() == 0);
}

TEST_CASE("with no memory pool, scratch that a capture cannot be given is refused and freed") {
  strict_runtime runtime;
  runtime.expect_captured_code();
  hip_double_set_attribute(gfx942, attribute_memory_pools, 0);
  const auto store = store_int({.global_scratch = {128, 128}});
  const user_stream stream;
  const auto refuse = [&] {
    const tl::hip::config config{.grid = {1}, .stream = stream.get()};
    if (hip_double_release() == 502) {
      CHECK_ERROR(store(config, nullptr, 1), errc::out_of_resources, ".scratch or .allocator");
    } else {
      hip_double_fail(GENERATE("hipUserObjectCreate", "hipGraphRetainUserObject"), 1,
                      709);  // after the code's
      CHECK_ERROR(store(config, nullptr, 1), errc::driver_error, "giving scratch", "709");
    }
  };
  const user_graph graph{stream, refuse};
  CHECK(hip_double_launch_count() == 0);
}

TEST_CASE("captured scratch is still there after a launch that needs more") {
  strict_runtime runtime;
  runtime.expect_captured_code();
  const auto store = store_int({.global_scratch = {1024, 128}});
  const device_array<int> out{1};
  const user_stream stream;
  const user_graph graph{stream, [&] { store({.grid = {8}, .stream = stream.get()}, out, 1); }};
  void* const captured = kernarg_at<void*>(global_offset);

  store({.grid = {16}, .stream = stream.get()}, out, 2);
  CHECK(kernarg_at<void*>(global_offset) != captured);
  REQUIRE(hipStreamSynchronize(stream.get()) == 0);

  // The double notes a violation if a replay is given memory that is gone.
  for (int replay = 0; replay < 2; ++replay) {
    REQUIRE(graph.replay(stream) == 0);
    CHECK(kernarg_at<void*>(global_offset) == captured);
  }
  CHECK(hip_double_bytes_at(captured) == 8192);
  CHECK(hipStreamSynchronize(stream.get()) == 0);
}

}  // namespace hip_test
