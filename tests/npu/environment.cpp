#include <cstdlib>

#include "rig.hpp"

TEST_CASE("the environment gives defaults that options override") {
  if (test::rerun_alone()) return;
  const rig fresh;
  setenv("TRITON_ENABLE_TASKQUEUE", "0", 1);
  setenv("TRITON_ALL_BLOCKS_PARALLEL", "TRUE", 1);
  setenv("TRITON_GRID_WARN_PRINT", "1", 1);
  setenv("TRITON_DISABLE_FFTS", "True", 1);
  setenv("TRITON_COMPILE_ONLY", "yes", 1);
  transcript said;
  kernel_of<>("auto_map", {.sink = said.sink()})({.grid = {100}});
  CHECK(last_launch().blocks == 40);
  CHECK(npu_double_calls("rtStreamSynchronize") == 1);
  CHECK(said.lines.size() == 1);

  kernel_of<>("ffts", {.abi = {.ffts = true},
                       .auto_map = false,
                       .synchronous = false,
                       .grid_warning = false,
                       .sink = said.sink()})({.grid = {100}});
  kernel_of<>("", {.queue = [](const npu::task& task) { task().value(); }})({.grid = {1}});
  CHECK(npu_double_launch_count() == 3);
  CHECK(npu_double_calls("rtStreamSynchronize") == 1);
  CHECK(said.lines.size() == 1);

  unsetenv("TRITON_DISABLE_FFTS");
  CHECK(!npu::options{}.abi.ffts);
}

TEST_CASE("the environment can ask for print, and for runs that launch nothing") {
  if (test::rerun_alone()) return;
  const rig fresh;
  setenv("TRITON_DEVICE_PRINT", "1", 1);
  setenv("TRITON_COMPILE_ONLY", "1", 1);
  setenv("TRITON_REGISTER_TENSOR_MSPROF", "1", 1);
  transcript said;
  const std::string words = "ffts print run=greet";
  kernel_of<>(words, {.sink = said.sink()})({.grid = {1}});
  CHECK(npu_double_calls("rtFunctionRegister") == 0);
  kernel_of<>(words, {.compile_only = false})({.grid = {1}});
  CHECK(npu_double_calls("rtFunctionRegister") == 1);
  CHECK(npu_double_launch_count() == 0);
  kernel_of<>(words, {.compile_only = false, .register_only = false, .sink = said.sink()})({.grid = {1}});
  CHECK(said.lines.at(1) == "0: block 0\n");
}

TEST_CASE("TRITON_ASCEND_ARCH names the arch and decides FFTS") {
  if (test::rerun_alone()) return;
  const rig fresh;
  setenv("TRITON_ASCEND_ARCH", "Ascend310B4", 1);
  CHECK(!npu::options{}.abi.ffts);
  CHECK(tl::properties<npu::backend>().arch == chip_310);
  CHECK(tl::properties<npu::backend>().name == chip_910);
}

TEST_CASE("an unknown TRITON_ASCEND_ARCH is refused") {
  if (test::rerun_alone()) return;
  setenv("TRITON_ASCEND_ARCH", "Ascend910Z", 1);
  CHECK_ERROR(kernel_of<>(""), tl::errc::bad_argument, "TRITON_ASCEND_ARCH", "Ascend910_9599",
              "'Ascend910Z'");
}
