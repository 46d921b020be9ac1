#include "rig.hpp"

namespace {

/// What the profiler is told while `launch` runs.
template <class Launch>
std::string profile_of(std::uint64_t switches, Launch launch) {
  static_cast<void>(tl::device_count<npu::backend>());
  REQUIRE(npu_double_profile(1, switches) == 0);
  launch();
  REQUIRE(npu_double_profile(2, switches) == 0);
  return npu_double_take_profile();
}

}  // namespace

TEST_CASE("msprof hears nothing until it starts, and nothing after it stops") {
  const rig fresh;
  const auto plain = kernel_of<>("ffts");
  const auto launch = [&] { plain({.grid = {3}}); };
  launch();
  CHECK(profile_of(~0x802ULL, launch).empty());
  CHECK(npu_double_calls("MsprofSysCycleTime") == 0);
  CHECK(profile_of(0x800, launch) == "launch k\n");
  CHECK(profile_of(0x2, launch) == "launch k\ntask k type=2 blocks=3\ntensors k\n");
  launch();
  CHECK(npu_double_calls("MsprofSysCycleTime") == 4);
  npu_double_fail("rtKernelLaunch", 107000, 0);
  CHECK(profile_of(0x802, [&] { CHECK(!plain.try_launch({.grid = {1}}).ok()); }).empty());
}

TEST_CASE("the profiler's callback refuses what it cannot read") {
  const rig fresh;
  static_cast<void>(tl::device_count<npu::backend>());
  std::array<char, 283> data{};
  CHECK(npu_double_call_profiler(1, nullptr, 5424) == 1);
  CHECK(npu_double_call_profiler(2, data.data(), 0) == 1);
  CHECK(npu_double_call_profiler(1, data.data(), data.size()) == 1);
  CHECK(npu_double_call_profiler(2, data.data(), data.size()) == 0);
  CHECK(npu_double_profile(6, 0x802) == 1);
  CHECK(npu_double_profile(0, 0x802) == 0);
  kernel_of<>("ffts")({.grid = {1}});
  CHECK(std::string(npu_double_take_profile()).empty());
}

TEST_CASE("msprof gets each tensor's own kind, type and shape") {
  const rig fresh;
  using enum npu::tensor_kind;
  using enum tl::dtype;
  const auto many = kernel_of<int, float*, tl::half*, void*, std::int64_t*, tl::bfloat16*, bool*>(
      "ffts args=i32,p,p,p,p,p,p", {.tensor_kinds = {output, output, input_output}});
  CHECK_CONTAINS(profile_of(0x2,
                            [&] {
                              many({.grid = {1}}, 0, nullptr, tensor(nullptr, fp16, {2, 3}),
                                   tensor(nullptr, fp8e4nv, {1LL << 32}),
                                   tensor(nullptr, i64, {1, 2, 3, 4, 5, 6, 7, 8, 9}),
                                   tensor(nullptr, bf16, {}), tensor(nullptr, boolean, {1}));
                            }),
                 "tensors k out:1:2x3 in:36:4294967295 out:36:4294967295 in:9:1x2x3x4x5x6x7x8 in:27\n");

  const auto any = kernel_of<void*>("ffts args=p");
  for (const auto& known : std::vector<std::pair<tl::dtype, int>>{{fp32, 0},
                                                                  {i8, 2},
                                                                  {i32, 3},
                                                                  {u8, 4},
                                                                  {i16, 6},
                                                                  {u16, 7},
                                                                  {u32, 8},
                                                                  {u64, 10},
                                                                  {fp64, 11},
                                                                  {boolean, 12},
                                                                  {fp8e5, 35}}) {
    CHECK_CONTAINS(profile_of(0x2, [&] { any({.grid = {1}}, tensor(nullptr, known.first, {7})); }),
                   " in:" + std::to_string(known.second) + ":7\n");
  }
}

TEST_CASE("msprof gets the task type, the capped blocks and a context for mixed kernels") {
  const rig fresh;
  const auto records = [](const std::string& words, const npu::options& options) {
    return profile_of(0x2, [&] { kernel_of<>("ffts " + words, options)({.grid = {30}}); });
  };
  const auto expected = [](const std::string& task) { return "launch k\ntask k " + task + "\ntensors k\n"; };
  constexpr auto mix = npu::mix_mode::mix;
  CHECK(records("mix auto_map", {.mix_mode = mix, .auto_map = true}) == expected("type=0 blocks=20"));
  CHECK(records("mix workspace=8", {.mix_mode = mix, .workspace_bytes = 8}) ==
        expected("type=0 blocks=30\ncontext k"));
  CHECK(records("workspace=8", {.workspace_bytes = 8, .task_type = 10}) == expected("type=2 blocks=30"));
  CHECK(records("", {.task_type = 20}) == expected("type=0 blocks=30"));
  CHECK(records("mix", {.mix_mode = mix, .task_type = 32}) == expected("type=4 blocks=131102\ncontext k"));
  CHECK(records("mix", {.mix_mode = mix, .task_type = 41}) == expected("type=5 blocks=65566\ncontext k"));

  const std::string tail(49, 't');
  const npu::kernel<> long_named{module_of("head" + tail + " ffts"), "head" + tail, {}};
  CHECK(profile_of(0x800, [&] { long_named({.grid = {1}}); }) == "launch " + tail + "\n");
}
