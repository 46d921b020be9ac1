// Triton's kernels against references computed on the host.
#include <cmath>
#include <limits>
#include <numeric>

#include "rig.hpp"

namespace {

/// Repeatable values in [-2, 2] with no short period.
double wave(int index) { return 2 * std::sin(0.37 * index); }

template <class Kernel>
void check_vector_add(const Kernel& add, int n) {
  const buffer<float> x{tabulate<float>(n, [](int i) { return i; })};
  const buffer<float> y{tabulate<float>(n, [](int i) { return 0.5 * i + 1; })};
  auto out = filled<float>(n + 16);
  add({.grid = {tl::ceil_div(n, 1024)}}, x, y, out, n);
  CHECK_HOLDS(out, tabulate<float>(n + 16, [&](int i) { return i < n ? 1.5 * i + 1 : unwritten; }));
}

}  // namespace

TEST_CASE("vector_add writes exactly n sums") {
  need_gpu();
  check_vector_add(triton_kernel<add_kernel>("vector_add"), GENERATE(1, 1024, 100'003));
}

TEST_CASE("vector_add runs from PTX", "[driver-errors]") {
  need_gpu();
  check_vector_add(tl::triton::load<add_kernel>(triton_file("vector_add.ptx")), 5000);
}

TEST_CASE("a kernel that assumes alignment runs, and refuses what would fault") {
  need_gpu();
  using input = tl::aligned<const float*, 16>;
  const auto add =
      triton_kernel<tl::cuda::kernel<input, input, tl::aligned<float*, 16>, tl::aligned<std::int32_t, 16>>>(
          "vector_add_small");
  check_vector_add(add, 4112);

  const auto x = filled<float>(32, 1);
  auto out = filled<float>(16);
  CHECK_ERROR(add({.grid = {1}}, x, x.data() + 1, out, 16), tl::errc::bad_argument, "argument 1", "16");
  CHECK_HOLDS(out, std::vector<float>(16, unwritten));
}

TEST_CASE("softmax") {
  need_gpu();
  constexpr int rows = 7;
  const int cols = GENERATE(1, 781, 1024);
  const auto input = tabulate<float>(rows * cols, wave);
  std::vector<float> expected;
  for (auto row = input.begin(); row != input.end(); row += cols) {
    const auto weights = tabulate<double>(cols, [&](int i) { return std::exp(double{row[i]}); });
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (const double weight : weights) expected.push_back(static_cast<float>(weight / total));
  }

  const buffer<float> x{input};
  auto out = filled<float>(rows * cols);
  triton_kernel<tl::cuda::kernel<float*, const float*, std::int32_t>>("softmax")({.grid = {rows}}, out, x,
                                                                                 cols);
  CHECK_HOLDS(out, expected, 1e-5 / cols);
}

TEST_CASE("layer_norm takes its fp32 eps from a double") {
  need_gpu();
  constexpr int rows = 5;
  constexpr int cols = 700;
  const double eps = GENERATE(1e-5, 0.3);  // the second is large enough to show in the result
  const auto input = tabulate<float>(rows * cols, [](int i) { return wave(i) + 1; });
  const auto weights = tabulate<float>(cols, [](int i) { return 1 + wave(3 * i) / 4; });
  const auto biases = tabulate<float>(cols, [](int i) { return wave(5 * i); });
  std::vector<float> expected;
  for (auto row = input.begin(); row != input.end(); row += cols) {
    const double mean = std::accumulate(row, row + cols, 0.0) / cols;
    const auto centred = tabulate<double>(cols, [&](int i) { return row[i] - mean; });
    const double variance = std::inner_product(centred.begin(), centred.end(), centred.begin(), 0.0) / cols;
    for (std::size_t i = 0; i < cols; ++i) {
      expected.push_back(static_cast<float>(centred[i] / std::sqrt(variance + eps) * weights[i] + biases[i]));
    }
  }

  const auto norm =
      triton_kernel<tl::cuda::kernel<float*, const float*, const float*, const float*, std::int32_t, float>>(
          "layer_norm");
  const buffer<float> x{input};
  const buffer<float> weight{weights};
  const buffer<float> bias{biases};
  auto out = filled<float>(rows * cols);
  norm({.grid = {rows}}, out, x, weight, bias, cols, eps);
  CHECK_HOLDS(out, expected, 1e-4);
}

TEST_CASE("store_int from each Triton release") {
  need_gpu();
  const std::string release = GENERATE(from_range(releases_from(3)));
  CAPTURE(release);
  auto out = filled<std::int32_t>(1);
  triton_kernel<store_kernel>("store_int", release)({.grid = {1}}, out, -123'456'789);
  CHECK(value_of(out) == -123'456'789);
}

TEST_CASE("echo from each Triton release gets the bits of every scalar type") {
  need_gpu();
  const std::string release = GENERATE(from_range(releases_from(3)));
  CAPTURE(release);
  const auto echo = triton_kernel<echo_kernel>("echo", release);
  auto out = filled<std::uint64_t>(18);

  echo({.grid = {1}}, out, true, -113, -2, -3, -4, nullptr, 200, 0xBEEF, 0xDEAD'BEEF, 0xFEDC'BA98'7654'3210,
       1, 42.0, 0.1, 0.125, 0.1, {5, {0x0123'4567'89AB'CDEF, -6}});
  CHECK(out.to_vector() == std::vector<std::uint64_t>{1, 0x8F, 0xFFFE, 0xFFFF'FFFD, 0xFFFF'FFFF'FFFF'FFFC, 0,
                                                      200, 0xBEEF, 0xDEAD'BEEF, 0xFEDC'BA98'7654'3210, 1,
                                                      0x5140, 0x3DCD, 0x3E00'0000, 0x3FB9'9999'9999'999A, 5,
                                                      0x0123'4567'89AB'CDEF, 0xFFFA});

  constexpr double infinity = std::numeric_limits<double>::infinity();
  echo({.grid = {1}}, out, false, 127, -32768, INT32_MIN, INT64_MIN, {}, 255, 65535, UINT32_MAX, UINT64_MAX,
       {}, infinity, 1 + 0x1p-8 + 0x1p-30, -0.0, -infinity, {-128, {INT64_MAX, 32767}});
  CHECK(out.to_vector() == std::vector<std::uint64_t>{0, 0x7F, 0x8000, 0x8000'0000, 0x8000'0000'0000'0000, 0,
                                                      255, 65535, UINT32_MAX, UINT64_MAX, 1, 0x7C00, 0x3F81,
                                                      0x8000'0000, 0xFFF0'0000'0000'0000, 0x80, INT64_MAX,
                                                      0x7FFF});
}

TEST_CASE("grid_ids sees each axis, up to the limit of y and z") {
  need_gpu();
  const tl::grid grid =
      GENERATE(tl::grid{2, 3, 4}, tl::grid{70'000}, tl::grid{1, 65535}, tl::grid{1, 1, 65535});
  std::vector<std::int32_t> expected;
  for (std::int64_t p = 0; p < grid.x * grid.y * grid.z; ++p) {
    for (const auto value : {p % grid.x, p / grid.x % grid.y, p / grid.x / grid.y, grid.x, grid.y, grid.z}) {
      expected.push_back(static_cast<std::int32_t>(value));
    }
  }
  auto out = filled<std::int32_t>(std::ssize(expected));
  triton_kernel<tl::cuda::kernel<std::int32_t*>>("grid_ids")({.grid = grid}, out);
  CHECK_HOLDS(out, expected);
}

TEST_CASE("matmul runs with over 48 KiB of shared memory") {
  need_gpu();
  constexpr int m = 256;
  constexpr int n = 128;
  constexpr int k = 384;
  // Small integers keep every sum exact.
  const auto left = [](int i) { return i % 7 - 3; };
  const auto right = [](int i) { return i % 11 - 4; };
  const auto expected = tabulate<float>(m * n, [&](int i) {
    int sum = 0;
    for (int j = 0; j < k; ++j) sum += left(i / n * k + j) * right(j * n + i % n);
    return sum;
  });

  using input = tl::aligned<const tl::half*, 16>;
  using size = tl::aligned<std::int32_t, 16>;
  const auto matmul = edited_kernel<tl::cuda::kernel<tl::aligned<float*, 16>, input, input, size, size>>(
      "matmul", [](const tl::cuda::options& options) { REQUIRE(options.shared_bytes.value_or(0) > 49152); });
  const buffer<tl::half> a{tabulate<tl::half>(m * k, left)};
  const buffer<tl::half> b{tabulate<tl::half>(k * n, right)};
  auto out = filled<float>(m * n);
  matmul({.grid = {m / 128, n / 128}}, out, a, b, n, k);
  CHECK_HOLDS(out, expected);
}

TEST_CASE("6 and 32 parameters arrive in order") {
  need_gpu();
  auto out = filled<std::int32_t>(1);
  triton_kernel<tl::cuda::kernel<std::int32_t*, std::int32_t, std::int32_t, std::int32_t>>("params6")(
      {.grid = {1}}, out, 1, 10, 100);
  CHECK(value_of(out) == 321);

  // Only the values 1 to 29 in this order give the sum of their squares.
  [&]<int... Index>(std::integer_sequence<int, Index...>) {
    triton_kernel<tl::cuda::kernel<std::int32_t*, decltype(Index)...>>("params32")({.grid = {1}}, out,
                                                                                   (Index + 1)...);
  }(std::make_integer_sequence<int, 29>{});
  CHECK(value_of(out) == 29 * 30 * 59 / 6);
}
