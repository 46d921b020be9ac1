// Generated headers, called as a user calls them.
#include <cmath>
#include <functional>
#include <numeric>
#include <thread>

#include "copy.hpp"
#include "delete.hpp"
#include "device_descriptor.hpp"
#include "echo.hpp"
#include "layer_norm.hpp"
#include "rig.hpp"
#include "shift.hpp"
#include "softmax.hpp"
#include "sum_pair.hpp"
#include "vector_add.hpp"

tl::status launch_from_another_unit(float* out, const float* x, int n_cols);

namespace export_test {
namespace {

constexpr std::size_t rows = 3;
constexpr std::size_t columns = 781;

std::vector<float> waves(std::size_t count, float step) {
  std::vector<float> values(count);
  for (std::size_t index = 0; index < count; ++index) {
    values[index] = 2 * std::sin(step * static_cast<float>(index));
  }
  return values;
}

}  // namespace

TEST_CASE("an exported softmax runs on each device with that device's binary", "[rocm]") {
  hip_test::need_results();
  const hip_test::strict_runtime runtime;
  const kernels::softmax<on_hip> softmax;
  CHECK(hip_double_calls(nullptr) == 0);
  const std::vector<float> values = waves(rows * columns, 0.37F);
  for (const int device : {hip_test::gfx942, hip_test::gfx1100}) {
    REQUIRE(hipSetDevice(device) == 0);
    const tl::hip::buffer<float> x(values);
    tl::hip::buffer<float> out(values.size());
    softmax({.grid = {rows}}, out, x, columns);
    CHECK(last_block()[0] == (device == hip_test::gfx942 ? 256 : 128));
    const std::vector<float> found = out.to_vector();
    double worst = 0;
    for (std::size_t at = 0; at < values.size(); ++at) {
      const auto row = std::span(values).subspan(at / columns * columns, columns);
      const double sum =
          std::accumulate(row.begin(), row.end(), 0.0, [](double a, double b) { return a + std::exp(b); });
      worst = std::max(worst, std::abs(found[at] * sum / std::exp(values[at]) - 1));
    }
    CHECK(worst < 1e-5);
    CHECK(launch_from_another_unit(out.data(), x.data(), columns).ok());
    CHECK(out.to_vector() == found);
  }
}

TEST_CASE("an exported layer norm gets its float as a float", "[rocm]") {
  hip_test::need_results();
  const hip_test::strict_runtime runtime;
  const std::vector<float> values = waves(columns, 0.11F);
  const std::vector<float> weights = waves(columns, 0.7F);
  const tl::hip::buffer<float> x(values);
  const tl::hip::buffer<float> weight(weights);
  tl::hip::buffer<float> out(columns);
  constexpr double eps = 0.5;
  kernels::layer_norm<on_hip>()({.grid = {1}}, out, x, weight, x, columns, eps);

  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / columns;
  const double variance =
      std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / columns - mean * mean;
  const std::vector<float> found = out.to_vector();
  double worst = 0;
  for (std::size_t at = 0; at < columns; ++at) {
    const double expected = (values[at] - mean) / std::sqrt(variance + eps) * weights[at] + values[at];
    worst = std::max(worst, std::abs(found[at] - expected));
  }
  CHECK(worst < 1e-5);
}

TEST_CASE("every kind of scalar arrives, None is not passed, and errors name the argument", "[rocm]") {
  hip_test::need_results();
  const hip_test::strict_runtime runtime;
  const kernels::echo<on_hip> echo;
  tl::hip::buffer<std::uint64_t> out(18);
  const auto call = [&](int one, int last) {
    echo({.grid = {1}}, out, true, -113, -2, -3, -4, 200, 5, 6, 7, one, 42.0, 0.1, 0.125, 1.0,
         {8, {9, last}});
  };
  call(1, 10);
  CHECK(out.to_vector() == std::vector<std::uint64_t>{1, 0x8F, 0xFFFE, 0xFFFF'FFFD, ~3ULL, 0, 200, 5, 6, 7, 1,
                                                      0x5140, 0x3DCD, 0x3E00'0000, 0x3FF0ULL << 48, 8, 9,
                                                      10});
  CHECK_ERROR(call(5, 10), tl::errc::bad_argument, "kernel 'echo'", "'one'", "expected 1", "folded", "got 5");
  CHECK_ERROR(call(1, 40000), tl::errc::bad_argument, "[1][1] 'nested'", "40000");
  CHECK(hip_double_launch_count() == 1);
}

TEST_CASE("the 2 GiB binary needs buffers known to be small, and its twin takes the rest") {
  const recording_runtime runtime;
  const kernels::vector_add<on_hip> add;
  float* const raw = address<float>();
  const auto function_for = [&](auto&& x) {
    add({}, x, std::span(raw, 16), std::span(raw, 16), 2048);
    return last_launch().function;
  };
  void* const small = function_for(std::span(raw, 16));
  void* const general = function_for(raw);
  CHECK(small != general);
  CHECK(function_for(std::span(raw, (1U << 29) - 1)) == small);
  CHECK(function_for(std::span(raw, 1U << 29)) == general);
  CHECK(function_for(tl::assume_under_2gib(raw)) == small);
  CHECK(last_grid() == hip_test::dims{2, 1, 1});

  CHECK_ERROR(add({}, raw, raw + 1, raw, 16), tl::errc::bad_argument, "argument 1 'y'", "multiple of 16",
              "0x700100000004", "none of the 2 variants for gfx942");
  CHECK_ERROR(add({}, raw, raw, raw, 17), tl::errc::bad_argument, "argument 3 'n'", "multiple of 16",
              "got 17", "; for another, argument 0 'x'", "under 2 GiB", "record with --general");
  CHECK(hip_double_launch_count() == 5);
}

TEST_CASE("a grid may be extents, a callable, the export's own, or a plain config's") {
  const recording_runtime runtime;
  const kernels::vector_add<on_hip> add;
  float* const raw = address<float>();
  const auto grid_of = [&](const kernels::vector_add<on_hip>::config& launch) {
    add(launch, raw, raw, raw, 4112);
    return last_grid();
  };
  CHECK(grid_of({}) == hip_test::dims{5, 1, 1});
  CHECK(grid_of({.grid = {2, 3}}) == hip_test::dims{2, 3, 1});
  const auto kept = [] {
    const int depth = 7;
    return kernels::vector_add<on_hip>::config{
        .grid = [depth](auto meta) { return tl::grid{meta.block, 1, depth}; }};
  }();
  CHECK(grid_of(kept) == hip_test::dims{1024, 1, 7});
  const std::function<int(kernels::vector_add<on_hip>::constants)> named = [](auto meta) {
    return static_cast<int>(meta.block / 2);
  };
  CHECK(grid_of({.grid = named}) == hip_test::dims{512, 1, 1});
  add(tl::hip::config{.grid = {9}}, raw, raw, raw, 16);
  CHECK(last_grid() == hip_test::dims{9, 1, 1});
  CHECK_ERROR(add({}, raw, raw, raw, -4096), tl::errc::bad_grid, "got -4");
}

TEST_CASE("None, a folded 1, a narrower integer and a passed constant each pick their variant") {
  const recording_runtime runtime;
  const kernels::shift<on_hip> shift;
  float* const out = address<float>();
  const auto bytes_for = [&](const float* bias, std::int64_t stride, bool negate) {
    shift({.grid = {1}}, out, bias, stride, negate);
    return last_launch().kernarg_size;
  };
  CHECK(bytes_for(nullptr, 1, false) == 24);
  bytes_for(out, -5, false);
  void* const narrow = last_launch().function;
  CHECK(kernarg_at<std::int64_t>(16) == 0xFFFF'FFFB);
  bytes_for(out, -(1LL << 31), false);
  CHECK(last_launch().function == narrow);
  bytes_for(out, 1LL << 31, false);
  CHECK(kernarg_at<std::int64_t>(16) == 1LL << 31);
  CHECK(last_launch().function != narrow);
  bytes_for(out, 3, true);
  CHECK(last_launch().function != narrow);

  CHECK_ERROR(bytes_for(nullptr, 2, false), tl::errc::bad_argument, "bias != 0", "None");
  CHECK_ERROR(bytes_for(out, 1LL << 40, true), tl::errc::bad_argument, "'NEGATE'", "expected 0", "got 1");
}

TEST_CASE("pointer types, constants and options differ by target") {
  const recording_runtime runtime("gfx942,gfx950,gfx1100");
  const kernels::copy<on_hip> copy;
  const auto block = [](auto meta) { return meta.BLOCK; };
  auto* const fnuz = address<tl::fp8e4b8>();
  auto* const ocp = address<tl::fp8e4nv>();
  copy({.grid = block}, fnuz, fnuz);
  CHECK(last_grid()[0] == 128);
  copy({.grid = block, .device = 1}, ocp, std::span<const tl::fp8e4nv>(ocp, 4));
  CHECK(last_grid()[0] == 256);
  CHECK_ERROR(copy({.grid = {1}}, fnuz, ocp), tl::errc::bad_argument, "'x'", "a buffer of fp8e4b8",
              "one of fp8e4nv");
  const tl::tensor_view floats{ocp, tl::dtype::fp32, tl::device_type::hip};
  CHECK_ERROR(copy({.grid = {1}}, floats, fnuz), tl::errc::bad_argument, "'out'", "one of fp32");
  CHECK_ERROR(copy({.grid = {1}, .device = 2}, ocp, ocp), tl::errc::bad_binary, "gfx1100", "gfx942, gfx950");
  CHECK_ERROR(copy.load(3), tl::errc::bad_argument, "device");

  kernels::copy<on_cuda>()({.grid = block}, nullptr, nullptr);
  CHECK(cuda_double::launches().back().grid[0] == 64);
  CHECK(cuda_double::launches().back().block[0] == 64);
}

TEST_CASE("names that C++ reserves get an underscore") {
  const recording_runtime runtime;
  const my::class_::delete_<on_hip> kernel;
  kernel({.grid = [](auto meta) { return meta.switch_; }}, address<std::int32_t>(), 1, 2, 3, 4, 5);
  CHECK(last_grid()[0] == 7);
  CHECK(kernarg_at<std::int32_t>(24) == 5);
  CHECK(kernel.name() == "delete");
}

TEST_CASE("an export takes scratch, and an sm_80 binary runs on sm_86 but not sm_90") {
  if (test::rerun_alone()) return;
  cuda_double::set_devices({{.sm = 90}, {.sm = 86}});
  const kernels::device_descriptor<on_cuda> tiles;
  CHECK(tiles.scratch_bytes({4}) == 512);
  tiles({.grid = {4}}, nullptr, nullptr, 64, 32);
  CHECK(cuda_double::allocations().back().size == 512);

  const kernels::vector_add<on_cuda> add;
  add({.device = 1}, nullptr, nullptr, nullptr, 16);
  CHECK(cuda_double::launches().back().device == 1);
  CHECK_ERROR(add({}, nullptr, nullptr, nullptr, 16), tl::errc::bad_binary, "sm_90", "got code for sm_80");
  CHECK(cuda_double::violations().empty());
}

TEST_CASE("PTX serves the GPUs that are later than every cubin, and no earlier one") {
  if (test::rerun_alone()) return;
  cuda_double::set_devices({{.sm = 80}, {.sm = 89}, {.sm = 90}, {.sm = 120}, {.sm = 75}});
  std::vector<cuda_double::parameter> parameters{{0, 8}, {8, 4}, {16, 8}};
  const auto described = kernels::sum_pair<on_cuda>::describe();
  if (described.targets.at(0).variants.at(0).options.abi.profile_scratch) parameters.push_back({24, 8});
  cuda_double::declare_kernel("sum_pair", {parameters});

  const kernels::sum_pair<on_cuda> sum;
  std::vector<std::string> chosen;
  tl::set_hooks([&](const tl::launch_info& launch) { chosen.emplace_back(launch.variant->arch); });
  for (const int device : {0, 1, 2, 3}) {
    sum({.grid = {1}, .device = device}, {nullptr, 7});
  }
  tl::clear_hooks();
  CHECK(chosen == std::vector<std::string>{"sm_80", "sm_80", "compute_80", "compute_80"});
  CHECK(cuda_double::launches().back().argument<std::int32_t>(1) == 7);
  CHECK_ERROR(sum({.grid = {1}, .device = 4}, {nullptr, 7}), tl::errc::bad_binary, "sm_75");
  CHECK(cuda_double::violations().empty());
}

TEST_CASE("load() loads every variant, and then threads choose with no load and no allocation") {
  const recording_runtime runtime(GENERATE("gfx942", "gfx942,gfx1100"));
  const kernels::shift<on_hip> shift;
  shift.load();
  CHECK(hip_double_calls("hipModuleLoadData") == 4);
  hip_double_set_mode(hip_double::mode::discard);
  std::array<std::size_t, 3> allocations{};
  std::vector<std::thread> threads;
  threads.reserve(allocations.size());
  for (std::size_t& count : allocations) {
    threads.emplace_back([&] {
      const auto launch_all = [&] {
        shift({.grid = {1}}, address<float>(), nullptr, 1, false);
        shift({.grid = [](auto) { return 2; }}, address<float>(), address<float>(), 1LL << 40, false);
      };
      launch_all();  // the double's own state for this thread
      count = test::count_allocations(launch_all);
    });
  }
  std::ranges::for_each(threads, &std::thread::join);
  CHECK(allocations == std::array<std::size_t, 3>{});
  CHECK(hip_double_calls("hipModuleLoadData") == 4);
}

}  // namespace export_test
