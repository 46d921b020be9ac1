#include <thread>

#include "rig.hpp"

TEST_CASE("a synchronous launch waits, and reports the kernel's fault") {
  const rig fresh;
  const auto waiting = kernel_of<>("ffts", {.synchronous = true});
  waiting({.grid = {1}});
  waiting({.grid = {1}});
  CHECK(npu_double_pending_work() == 0);
  CHECK_ERROR(kernel_of<>("ffts run=fault", {.synchronous = true})({.grid = {1}}), tl::errc::driver_error,
              "'k'", "vector core fault", "507035");

  const auto faulting = kernel_of<>("aic ffts run=fault", {.mix_mode = npu::mix_mode::aic});
  faulting({.grid = {1}});
  CHECK_ERROR(wait_for(), tl::errc::driver_error, "507015");
  faulting({.grid = {1}});  // still pending when the kernel is dropped
}

TEST_CASE("a task outlives its call and its kernel, and runs on any thread") {
  const rig fresh;
  std::vector<npu::task> queue;
  npu::set_device(1);
  const npu::buffer<float> x(ramp(8));
  npu::buffer<float> out(8);
  kernel_of<const float*, const float*, float*, int>(
      "ffts args=p,p,p,i32 run=vector_add", {.queue = [&](npu::task task) {
        queue.push_back(std::move(task));
      }})({.grid = {1}}, x, x, tensor(out.data(), tl::dtype::fp32, {2, 4}, 1), 8);
  REQUIRE(queue.size() == 1);
  CHECK(npu_double_launch_count() == 0);

  npu_double_profile(1, 0x2);
  tl::status outcome;
  std::thread([&, copy = queue[0]] { outcome = copy(); }).join();
  npu_double_profile(2, 0);
  CHECK(outcome.ok());
  CHECK(last_launch().device == 1);
  CHECK_CONTAINS(std::string(npu_double_take_profile()), "in:0:2x4");
  CHECK(npu_double_pending_work() == 1);
  CHECK(out.to_vector()[7] == 14);
  CHECK_ERROR(queue[0]().value(), tl::errc::bad_argument, "second call");
}

TEST_CASE("a task reports its own error, and a refused launch makes no task") {
  const rig fresh;
  std::vector<npu::task> queue;
  const auto queued =
      kernel_of<>("ffts", {.queue = [&](npu::task task) { queue.push_back(std::move(task)); }});
  CHECK_ERROR(queued({.grid = {65536}}), tl::errc::bad_grid, "65535");
  queued({.grid = {0}});
  queued({.grid = {1}});
  REQUIRE(queue.size() == 1);
  npu_double_fail("rtKernelLaunch", 107000, 0);
  const tl::status outcome = queue[0]();
  REQUIRE(!outcome.ok());
  CHECK(outcome.error().driver_code() == 107000);
  CHECK_CONTAINS(outcome.error().what(), "kernel 'k'");
}

TEST_CASE("a compile-only call checks its arguments and touches no runtime") {
  const rig fresh;
  transcript said;
  const auto dry = kernel_of<std::int8_t>("", {.compile_only = true, .sink = said.sink()});
  dry.load();
  dry({.grid = {1}}, 1);
  dry({.grid = {1}}, 2);
  CHECK_ERROR(dry({.grid = {1}}, 128), tl::errc::bad_argument, "128");
  CHECK_ERROR(dry({.grid = {65536}}, 1), tl::errc::bad_grid, "65535");
  CHECK(npu_double_calls("rtGetDevice") == 0);
  REQUIRE(said.lines.size() == 1);
  CHECK_CONTAINS(said.lines[0], "compile-only");
}

TEST_CASE("a register-only call loads the kernel and keeps the shapes") {
  const rig fresh;
  const auto dry = kernel_of<float*, int, float*, void*>("ffts", {.register_only = true});
  dry({.grid = {1}}, tensor(nullptr, tl::dtype::fp32, {9}), 1, nullptr, nullptr);
  dry({.grid = {1}}, tensor(nullptr, tl::dtype::fp32, {2, 1LL << 33}), 1, nullptr,
      tensor(nullptr, tl::dtype::i8, {5}));
  CHECK(npu::registered_shapes(dry) == std::vector<std::vector<std::int64_t>>{{2, 1LL << 33}, {5}});
  CHECK(npu_double_calls("rtFunctionRegister") == 1);
  CHECK(npu_double_launch_count() == 0);
}
