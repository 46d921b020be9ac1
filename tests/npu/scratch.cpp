#include <deque>
#include <thread>

#include "rig.hpp"

namespace {

/// Lends one buffer, and notes how many launches had been enqueued when it came back.
struct lending_allocator : tl::scratch_allocator {
  void* allocate(const tl::scratch_request& request) override {
    requests.push_back(request);
    return offset >= 0 ? memory.data() + offset : nullptr;
  }
  void deallocate(void* /*memory*/, const tl::scratch_request& /*request*/) noexcept override {
    returned_after.push_back(npu_double_launch_count());
  }

  npu::buffer<char> memory{4096};
  int offset = 0;
  std::vector<tl::scratch_request> requests;
  std::vector<int> returned_after;
};

}  // namespace

TEST_CASE("locks are reset in stream order, and scratch is reused without waiting") {
  const rig fresh;
  summing job({}, GENERATE(as<std::int64_t>(), 0, 7, -1, 1LL << 40));
  const npu::stream stream;
  job.launch({.grid = {8}, .stream = stream});
  const int allocations = npu_double_calls("rtMalloc");
  for (const int programs : {8, 3, 5}) {
    job.launch({.grid = {programs}, .stream = stream});
  }
  CHECK(npu_double_calls("rtMalloc") == allocations);
  CHECK(npu_double_pending_work() == 8);
  CHECK(job.programs_summed(stream) == 5);
}

TEST_CASE("an outgrown workspace outlives its kernel, and growth is geometric") {
  const rig fresh;
  const auto growing = kernel_of<>("ffts workspace=1000", {.workspace_bytes = 1000});
  for (int programs = 1; programs <= 64; ++programs) {
    growing({.grid = {programs}});
  }
  CHECK(npu_double_calls("rtMalloc") == 7);
  CHECK(npu_double_pending_work() == 64);
  wait_for();
  growing({.grid = {65}});
  CHECK(npu_double_calls("rtFree") == 7);
}

TEST_CASE("kernels share a stream's workspace, and streams do not") {
  const rig fresh;
  const auto first = kernel_of<>("ffts workspace=64", {.workspace_bytes = 64});
  const auto second = kernel_of<>("ffts workspace=32", {.workspace_bytes = 32});
  const npu::stream one;
  const npu::stream other;
  first({.grid = {2}, .stream = one});
  const auto address = last_block_at<std::uint64_t>(16);
  second({.grid = {2}, .stream = one});
  CHECK(last_block_at<std::uint64_t>(16) == address);
  first({.grid = {2}, .stream = other});
  CHECK(last_block_at<std::uint64_t>(16) != address);
}

TEST_CASE("workspaces do not pile up as streams come and go") {
  const rig fresh;
  const auto user = kernel_of<>("ffts workspace=64", {.workspace_bytes = 64});
  for (int round = 0; round < 300; ++round) {
    const npu::stream passing;
    user({.grid = {1}, .stream = passing});
  }
  CHECK(npu_double_live_objects() <= 129);
}

TEST_CASE("when memory is short, idle workspaces make room") {
  const rig fresh;
  npu_double_set_capacity(1000);
  const auto user = kernel_of<>("ffts workspace=100", {.workspace_bytes = 100});
  const npu::stream stream;
  user({.grid = {6}});
  user({.grid = {7}});
  user({.grid = {10}, .stream = stream});
  CHECK_ERROR(user({.grid = {11}}), tl::errc::out_of_resources, "1100 bytes", "207001");
  user({.grid = {10}});
  CHECK(npu_double_launch_count() == 4);
}

TEST_CASE("the workspace is sized by the whole grid, without overflow") {
  const rig fresh;
  const auto large =
      kernel_of<>("ffts auto_map workspace=1048576", {.workspace_bytes = 1 << 20, .auto_map = true});
  CHECK(large.scratch_bytes({4097}) == 4097ULL << 20);
  CHECK(large.scratch_bytes({0}) == 0);
  large({.grid = {4097}});
  CHECK_ERROR(large({.grid = {1 << 22, 1 << 22}}), tl::errc::out_of_resources, "2^63");
  CHECK(npu_double_launch_count() == 1);
}

TEST_CASE("scratch can be the caller's") {
  const rig fresh;
  summing job;
  lending_allocator allocator;
  const npu::stream stream;
  const int allocations = npu_double_calls("rtMalloc");
  const std::size_t bytes = job.sum.scratch_bytes({4});

  job.launch({.grid = {4}, .stream = stream, .allocator = &allocator});
  REQUIRE(allocator.requests.size() == 1);
  CHECK(allocator.requests[0].bytes == bytes);
  CHECK(allocator.requests[0].stream == stream.get());
  CHECK(last_block_at<char*>(16) == allocator.memory.data());
  CHECK(job.programs_summed(stream) == 4);
  allocator.offset = -1;
  CHECK_ERROR(job.launch({.grid = {4}, .allocator = &allocator}), tl::errc::out_of_resources, ".allocator");
  allocator.offset = 4;
  CHECK_ERROR(job.launch({.grid = {4}, .allocator = &allocator}), tl::errc::bad_argument, "aligned to 64");
  CHECK(allocator.returned_after == std::vector{1, 1});

  job.launch({.grid = {3}, .scratch = {allocator.memory.data(), bytes}});
  CHECK(job.programs_summed() == 3);
  CHECK_ERROR(job.launch({.grid = {4}, .scratch = {allocator.memory.data(), bytes - 1}}),
              tl::errc::bad_argument, ".scratch", "528 bytes");
  CHECK(npu_double_pending_work() == 0);
  CHECK(npu_double_calls("rtMalloc") == allocations);
}

TEST_CASE("a queued launch holds the allocator's memory until it runs or is dropped") {
  const rig fresh;
  lending_allocator allocator;
  std::deque<npu::task> queue;
  summing job({.queue = [&](npu::task task) { queue.push_back(std::move(task)); }});
  job.launch({.grid = {2}, .allocator = &allocator});
  CHECK(allocator.requests.size() == 1);
  CHECK(allocator.returned_after.empty());
  queue.front()().value();
  CHECK(allocator.returned_after == std::vector{1});
  job.launch({.grid = {3}, .allocator = &allocator});
  queue.clear();
  CHECK(allocator.returned_after == std::vector{1, 1});
  CHECK(job.programs_summed() == 2);
}

TEST_CASE("threads that share a kernel and a stream never see each other's locks") {
  const rig fresh;
  const auto locking = kernel_of<>("ffts locks=3 lock_value=2 workspace=8",
                                   {.workspace_bytes = 8, .lock_count = 3, .lock_value = 2});
  const npu::stream shared;
  {
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (int index = 0; index < 4; ++index) {
      threads.emplace_back([&] {
        for (int programs = 1; programs <= 100; ++programs) {
          locking({.grid = {programs}, .stream = programs % 4 != 0 ? shared.get() : nullptr});
        }
      });
    }
  }
  shared.synchronize();
  wait_for();
  CHECK(npu_double_launch_count() == 400);
  CHECK(npu_double_calls("rtDevBinaryRegister") == 1);
}
