// Each kernel's machine code, for gfx942 and gfx1100, against a reference from the host.
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "launching.hpp"

namespace hip_test {
namespace {

/// NaN if any result is.
double worst_error(const std::vector<float>& results, const std::vector<double>& expected, double floor) {
  REQUIRE(results.size() == expected.size());
  double worst = 0;
  for (std::size_t index = 0; index < results.size(); ++index) {
    const double error = std::abs(results[index] - expected[index]) / (std::abs(expected[index]) + floor);
    worst = std::isnan(error) || error > worst ? error : worst;
  }
  return worst;
}

/// As bits, so that NaNs compare equal.
template <class T>
std::vector<std::uint32_t> float_bits(const std::vector<T>& values) {
  std::vector<std::uint32_t> bits;
  bits.reserve(values.size());
  for (const T value : values) {
    bits.push_back(std::bit_cast<std::uint32_t>(static_cast<float>(value)));
  }
  return bits;
}

struct view {
  std::size_t rows, cols, stride;
};

template <class T>
std::vector<float> tile_of(const std::vector<T>& values, view shape, std::size_t top, std::size_t left,
                           float padding = 0) {
  std::vector<float> tile;
  for (std::size_t row = top; row < top + 16; ++row) {
    for (std::size_t col = left; col < left + 32; ++col) {
      const bool inside = row < shape.rows && col < shape.cols;
      tile.push_back(inside ? static_cast<float>(values[row * shape.stride + col]) : padding);
    }
  }
  return tile;
}

/// Both wave sizes of Triton 3.6, and every other release from `first_minor`.
std::vector<std::pair<int, std::string>> builds_since(int first_minor) {
  std::vector<std::pair<int, std::string>> builds{{gfx1100, "3.6"}};
  for (int minor = first_minor; minor <= 9; ++minor) {
    builds.emplace_back(gfx942, "3." + std::to_string(minor));
  }
  return builds;
}

}  // namespace

TEST_CASE("vector add sums, and leaves what is past the end alone", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const int device = GENERATE(gfx942, gfx1100);
  const auto add = load<vector_add_kernel>("vector_add", device);
  const std::size_t n = 2496;
  const auto x = samples(n, 1);
  const auto y = samples(n, 2);
  std::vector<float> expected(n + 16, -99);
  const tl::hip::buffer<float> device_x{x};
  const tl::hip::buffer<float> device_y{y};
  tl::hip::buffer<float> out{expected};
  std::transform(x.begin(), x.end(), y.begin(), expected.begin(), std::plus{});

  const tl::hip::stream stream;
  const tl::hip::config config{.grid = {tl::ceil_div(n, 1024)}, .stream = stream};
  SECTION("with plain loads") { add(config, device_x, device_y, out, n); }
  SECTION("with buffer loads") {
    load<vector_add_small_kernel>("vector_add_small", device)(config, device_x, device_y, out, n);
  }
  CHECK(out.to_vector(stream) == expected);
  CHECK(last_block() == dims{device == gfx942 ? 256U : 128U, 1, 1});
  if (!on_real_runtime()) {
    CHECK(last_launch().stream == stream.get());
  }
}

TEST_CASE("softmax matches the host", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto softmax = load<softmax_kernel>("softmax", GENERATE(gfx942, gfx1100));
  const std::size_t rows = 3;
  const std::size_t cols = GENERATE(5U, 781U, 1024U);
  const auto x = samples(rows * cols);
  std::vector<double> expected;
  for (std::size_t row = 0; row < rows; ++row) {
    const auto values = std::span{x}.subspan(row * cols, cols);
    const auto add_weight = [](double sum, double value) { return sum + std::exp(value); };
    const double total = std::accumulate(values.begin(), values.end(), 0.0, add_weight);
    for (const double value : values) {
      expected.push_back(std::exp(value) / total);
    }
  }
  const device_array<float> in{x};
  const device_array<float> out{x.size()};
  softmax({.grid = {rows}}, out, in, cols);
  CHECK(worst_error(out.read(), expected, 0) < 1e-5);
}

TEST_CASE("layer norm matches the host, with eps given as a double", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto layer_norm = load<layer_norm_kernel>("layer_norm", GENERATE(gfx942, gfx1100));
  const std::size_t rows = 2;
  const std::size_t cols = 700;
  const double eps = 0.3;  // large, so that a wrong one shows
  const auto x = samples(rows * cols);
  const auto weight = samples(cols, 1);
  const auto bias = samples(cols, 2);
  std::vector<double> expected;
  for (std::size_t row = 0; row < rows; ++row) {
    const auto values = std::span{x}.subspan(row * cols, cols);
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / cols;
    const double variance =
        std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / cols - mean * mean;
    for (std::size_t col = 0; col < cols; ++col) {
      expected.push_back((values[col] - mean) / std::sqrt(variance + eps) * weight[col] + bias[col]);
    }
  }
  const device_array<float> in{x};
  const device_array<float> device_weight{weight};
  const device_array<float> device_bias{bias};
  const device_array<float> out{x.size()};
  layer_norm({.grid = {rows}}, out, in, device_weight, device_bias, cols, eps);
  CHECK(worst_error(out.read(), expected, 1) < 1e-5);
}

TEST_CASE("echo gets every scalar type, from Triton 3.3 to 3.9", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto [device, release] = GENERATE(from_range(builds_since(3)));
  INFO("Triton " + release);
  const auto echo = load<echo_kernel>("echo", device, release);
  const device_array<std::uint64_t> out{18};
  echo({.grid = {1}}, out, true, -113, -2, -3, -4, nullptr, 255, 65535, 4000000000, ~0ULL - 1, 1, 42.0, 0.1,
       0.125, 0.1, {-128, {1LL << 40, -32768}});
  const std::vector<std::uint64_t> expected{1,
                                            0x8F,
                                            0xFFFE,
                                            0xFFFF'FFFD,
                                            0xFFFF'FFFF'FFFF'FFFC,
                                            0,
                                            255,
                                            65535,
                                            4000000000,
                                            0xFFFF'FFFF'FFFF'FFFE,
                                            1,
                                            0x5140,
                                            0x3DCD,
                                            0x3E00'0000,
                                            0x3FB9'9999'9999'999A,
                                            0x80,
                                            0x100'0000'0000,
                                            0x8000};
  CHECK(out.read() == expected);
}

TEST_CASE("16-bit floats reach the kernel rounded once, to nearest even", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto echo = load<echo_kernel>("echo");
  const device_array<std::uint64_t> out{18};
  const auto bits = [&](double fp16, double bf16) {
    echo({.grid = {1}}, out, false, 0, 0, 0, 0, {}, 0, 0, 0, 0, {}, fp16, bf16, 0.0, 0.0, {0, {0, 0}});
    const auto seen = out.read();
    return std::vector{seen[11], seen[12]};
  };
  using words = std::vector<std::uint64_t>;
  CHECK(bits(std::numeric_limits<double>::infinity(), 42.0) == words{0x7C00, 0x4228});
  CHECK(bits(1 + 0x1p-11, 1.01171875) == words{0x3C00, 0x3F82});
  CHECK(bits(1 + 0x1p-11 + 0x1p-40, 1 + 0x1p-8 + 0x1p-30) == words{0x3C01, 0x3F81});

  const auto nan_in_low_bits = std::bit_cast<double>(0x7FF0'0000'0000'0001);
  const auto nans = bits(nan_in_low_bits, nan_in_low_bits);
  CHECK((nans[0] & 0x7FFFU) > 0x7C00);
  CHECK((nans[1] & 0x7FFFU) > 0x7F80);
}

TEST_CASE("a pointer and an i32 are 3 parameters up to Triton 3.4 and 4 after, the hidden ones null",
          "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto [device, release] = GENERATE(from_range(builds_since(3)));
  INFO("Triton " + release);
  const auto store = load<store_int_kernel>("store_int", device, release);
  const device_array<int> out{1};
  store({.grid = {1}}, out, -7);
  CHECK(out.read()[0] == -7);
  CHECK(last_launch().kernarg_size == (release < "3.5" ? 24U : 32U));
  CHECK(kernarg_at<void*>(16) == nullptr);
  CHECK(kernarg_at<void*>(last_launch().kernarg_size - 8) == nullptr);
}

TEST_CASE("every program of a 3-D grid runs, and sees the grid's size", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto grid_ids = load<grid_ids_kernel>("grid_ids", GENERATE(gfx942, gfx1100));
  std::vector<int> expected;
  for (int program = 0; program < 24; ++program) {
    expected.insert(expected.end(), {program % 2, program / 2 % 3, program / 6, 2, 3, 4});
  }
  const device_array<int> out{expected.size()};
  grid_ids({.grid = {2, 3U, std::int64_t{4}}}, out);
  CHECK(out.read() == expected);
}

TEST_CASE("a host descriptor gives the padded tile, from Triton 3.4 to 3.9", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto [device, release] = GENERATE(from_range(builds_since(4)));
  const auto padding = GENERATE(tl::padding::zero, tl::padding::nan);
  INFO("Triton " + release);
  const auto read_tile = load<host_descriptor_kernel>("host_descriptor", device, release);
  const auto x = samples(20 * 48);
  const device_array<float> in{x};
  const device_array<float> out{517};
  const auto outcome =
      read_tile.try_launch({.grid = {1}}, -5, {in.get(), {20, 40}, {48, 1}, padding}, out, 8, 16);
  if (release == "3.4" && padding == tl::padding::nan) {
    CHECK_ERROR(outcome.value(), errc::bad_argument, "argument 1", "NaN padding");
    return;
  }
  outcome.value();
  auto expected = tile_of(x, {20, 40, 48}, 8, 16, padding == tl::padding::nan ? std::nanf("") : 0);
  expected.insert(expected.end(), {-5, 20, 40, 48, 1});
  CHECK(float_bits(out.read()) == float_bits(expected));
}

TEST_CASE("a descriptor inside a tuple expands in place", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto read_tile = load<tuple_descriptor_kernel>("tuple_descriptor", GENERATE(gfx942, gfx1100));
  const auto x = samples<tl::half>(21 * 56);
  const device_array<tl::half> in{x};
  const device_array<tl::half> out{512};
  read_tile({.grid = {1}}, out, {9, {in.get(), {21, 41}, {56, 1}}, 24});
  CHECK(float_bits(out.read()) == float_bits(tile_of(x, {21, 41, 56}, 9, 24)));
}

TEST_CASE("three descriptors of different types keep their own strides", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto add = load<three_descriptors_kernel>("three_descriptors", GENERATE(gfx942, gfx1100));
  const auto a = samples<tl::half>(8 * 40, 1);
  const auto b = samples<tl::bfloat16>(8 * 48, 2);
  std::vector<float> expected(8 * 36, -99);
  const device_array<tl::half> device_a{a};
  const device_array<tl::bfloat16> device_b{b};
  const device_array<float> out{expected};
  for (std::size_t row = 0; row < 7; ++row) {
    for (std::size_t col = 0; col < 30; ++col) {
      expected[row * 36 + col] =
          static_cast<float>(a[row * 40 + col]) + static_cast<float>(b[row * 48 + col]);
    }
  }
  add({.grid = {1}}, {device_a.get(), {8, 32}, {40, 1}}, {device_b.get(), {8, 32}, {48, 1}},
      {out.get(), {7, 30}, {36, 1}});
  CHECK(out.read() == expected);
}

TEST_CASE("a descriptor made on the device gives the padded tiles, from Triton 3.4 to 3.9", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto [device, release] = GENERATE(from_range(builds_since(4)));
  INFO("Triton " + release);
  const auto read_tiles = load<device_descriptor_kernel>("device_descriptor", device, release);
  const auto x = samples(20 * 24);
  const device_array<float> in{x};
  const device_array<float> out{1024};
  read_tiles({.grid = {2}}, out, in, 20, 24);
  auto expected = tile_of(x, {20, 24, 24}, 0, 0);
  std::ranges::copy(tile_of(x, {20, 24, 24}, 16, 0), std::back_inserter(expected));
  CHECK(out.read() == expected);
}

TEST_CASE("the matmul is exact", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto matmul = load<matmul_kernel>("matmul", GENERATE(gfx942, gfx1100));
  constexpr std::size_t m = 128;
  constexpr std::size_t n = 256;
  constexpr std::size_t k = 256;
  const auto a = samples(m * k, 1);
  const auto b = samples(k * n, 2);
  std::vector<float> expected(m * n);
  for (std::size_t at = 0; at < m * n; ++at) {
    const float* row = &a[at / n * k];
    const float* const column = &b[at % n];
    float sum = 0;
    for (std::size_t step = 0; step < k; ++step) {
      sum += row[step] * column[step * n];
    }
    expected[at] = sum;
  }
  const device_array<tl::half> device_a{samples<tl::half>(m * k, 1)};
  const device_array<tl::half> device_b{samples<tl::half>(k * n, 2)};
  const device_array<float> out{m * n};
  matmul({.grid = {m / 128, n / 128}}, out, device_a, device_b, n, k);
  CHECK((out.read() == expected));
}

TEST_CASE("hipcc kernels compute, from code objects 4 to 6 and bundles", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto [device, file] = GENERATE(table<int, std::string>({{gfx942, "gfx942_v4.hsaco"},
                                                                {gfx942, "gfx942_v5.hsaco"},
                                                                {gfx942, "gfx942_v6.hsaco"},
                                                                {gfx942, "gfx942_xnack.bundle"},
                                                                {gfx942, "gfx942_gfx1100.bundle"},
                                                                {gfx1100, "gfx942_gfx1100.bundle"}}));
  CAPTURE(device, file);
  use_device(device);
  const auto code = native_module(file);
  const saxpy_kernel saxpy{code, "saxpy", {.block = {48}}};
  if (on_real_runtime() && hip_double_release() < 603 && file == "gfx942_v6.hsaco") {
    const tl::status loaded = saxpy.try_load();
    REQUIRE_FALSE(loaded.ok());
    CHECK_CONTAINS(loaded.error().what(), "saxpy", "loading gfx942");
    return;
  }
  const device_array<float> y{std::vector<float>(100, 2)};
  saxpy({.grid = {3}}, 1.5, y, y, 100);
  CHECK(y.read() == std::vector<float>(100, 5));

  const device_array<double> scaled{1};
  kernel<std::int8_t, tl::by_value<affine>, double*>{code, "struct_by_value", {.block = {1}}}(
      {.grid = {1}}, -3, {{2, 0.5, 9}}, scaled);
  CHECK(scaled.read()[0] == 9.5);

  const device_array<int> ids{6};
  grid_ids_kernel{code, "block_2d", {.block = {3, 2}}}({.grid = {1}}, ids);
  CHECK(ids.read() == std::vector{0, 1, 2, 100, 101, 102});
  grid_ids_kernel{code, "bounded", {.block = {5}}}({.grid = {1}}, ids);
  CHECK(ids.read() == std::vector{5, 5, 5, 5, 5, 102});

  std::vector<std::uint8_t> bytes(1024);
  std::ranges::generate(bytes, [next = 0]() mutable { return static_cast<std::uint8_t>(next++ % 251); });
  const device_array<std::uint8_t> data{bytes};
  kernel<std::uint8_t*>{code, "static_shared", {.block = {128}}}({.grid = {1}}, data);
  CHECK(data.read() == std::vector(bytes.rbegin(), bytes.rend()));
  const kernel<std::uint8_t*, int> reverse{code, "dynamic_shared", {.block = {128}, .shared_bytes = 1024}};
  if (passes_shared_bytes() || file == "gfx942_v4.hsaco") {
    reverse({.grid = {1}}, data, 1024);
    CHECK(data.read() == bytes);
  } else {
    CHECK_ERROR(reverse.load(), errc::bad_binary, "dynamic_shared", "ROCm 6.1", "hidden_dynamic_lds_size");
  }
}

TEST_CASE("a grid barrier completes over the largest cooperative grid", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto barrier = load<grid_barrier_kernel>("grid_barrier", GENERATE(gfx942, gfx1100));
  if (!passes_shared_bytes()) {
    CHECK_ERROR(barrier.load(), errc::bad_binary, "grid_barrier", "ROCm 6.1", "hidden_dynamic_lds_size");
    return;
  }
  const auto programs = static_cast<std::size_t>(barrier.resources().max_cooperative_grid);
  const device_array<int> arrived{std::vector{0}};
  const device_array<int> slots{programs};
  const device_array<int> out{programs};
  barrier({.grid = {programs}}, arrived, slots, out);
  std::vector<int> expected(programs);
  std::iota(expected.begin(), expected.end(), 2);
  expected.back() = 1;
  CHECK(out.read() == expected);
  CHECK(last_launch().cooperative == 1);
}

}  // namespace hip_test
