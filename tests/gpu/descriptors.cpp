// Tensor descriptors: TMA maps made on the host or the device, and the plain form that AMD also uses.
#include <limits>

#include "rig.hpp"

namespace {

/// A matrix with gaps between its rows, which a descriptor must never read.
struct gapped_matrix {
  int rows;
  int cols;
  int pitch;
};

constexpr gapped_matrix small_matrix{20, 37, 40};
constexpr gapped_matrix large_matrix{300, 250, 256};  // from 128 KiB, the driver encodes a map differently

void check_tile(const host_descriptor_kernel& kernel, gapped_matrix matrix, int row, int col,
                tl::padding padding) {
  CAPTURE(matrix.rows, row, col, padding);
  const float outside = padding == tl::padding::nan ? std::numeric_limits<float>::quiet_NaN() : 0;
  auto expected = tabulate<float>(512, [&](int i) {
    const int r = row + i / 32;
    const int c = col + i % 32;
    const bool inside = r >= 0 && r < matrix.rows && c >= 0 && c < matrix.cols;
    return inside ? static_cast<float>(1 + r * matrix.pitch + c) : outside;
  });
  for (const int value : {-113, matrix.rows, matrix.cols, matrix.pitch, 1}) {
    expected.push_back(static_cast<float>(value));
  }

  const buffer<float> x{tabulate<float>(matrix.rows * matrix.pitch, [](int i) { return 1 + i; })};
  auto out = filled<float>(517);
  kernel({.grid = {1}}, -113, {x, {matrix.rows, matrix.cols}, {matrix.pitch, 1}, padding}, out, row, col);
  CHECK_HOLDS(out, expected);
}

void check_tiles(const host_descriptor_kernel& kernel, tl::padding padding) {
  for (const gapped_matrix matrix : {small_matrix, large_matrix}) {
    check_tile(kernel, matrix, 2, 4, padding);
    check_tile(kernel, matrix, matrix.rows - 6, matrix.pitch - 16, padding);
    check_tile(kernel, matrix, -3, -8, padding);
  }
}

void check_rounding_to_tf32(const host_descriptor_kernel& kernel) {
  constexpr float exact = 1 + 0x1p-11F + 0x1p-12F;
  const buffer<float> x{std::vector<float>(512, exact)};
  auto out = filled<float>(517);
  kernel({.grid = {1}}, 0, {x, {16, 32}, {32, 1}, tl::padding::zero, true}, out, 0, 0);
  CHECK(out.to_vector()[100] == 1 + 0x1p-10F);
  kernel({.grid = {1}}, 0, {x, {16, 32}, {32, 1}}, out, 0, 0);
  CHECK(out.to_vector()[100] == exact);
}

/// PTX for sm_80, which has no TMA, runs on later GPUs too.
host_descriptor_kernel plain_descriptor_kernel(const std::string& release) {
  return tl::triton::load<host_descriptor_kernel>(
      test::fixture("triton-" + release + "/sm_80/host_descriptor.ptx"));
}

}  // namespace

TEST_CASE("a TMA descriptor from each Triton release pads with zero or NaN") {
  need_gpu();
  const std::string release = GENERATE(from_range(releases_from(4)));
  CAPTURE(release);
  const auto kernel = triton_kernel<host_descriptor_kernel>("host_descriptor", release);
  check_tiles(kernel, tl::padding::zero);
  check_tiles(kernel, tl::padding::nan);
}

TEST_CASE("a TMA descriptor works from PTX", "[driver-errors]") {
  need_gpu();
  check_tiles(tl::triton::load<host_descriptor_kernel>(triton_file("host_descriptor.ptx")), tl::padding::nan);
}

TEST_CASE("a TMA descriptor rounds to tf32 on request") {
  need_gpu();
  check_rounding_to_tf32(triton_kernel<host_descriptor_kernel>("host_descriptor", "3.7"));
}

TEST_CASE("the plain descriptor works with no flag, one and two", "[driver-errors]") {
  need_gpu();
  const std::string release = GENERATE(as<std::string>{}, "3.4", "3.6", "3.7");
  CAPTURE(release);
  const auto kernel = plain_descriptor_kernel(release);
  check_tiles(kernel, tl::padding::zero);
  if (release != "3.4") check_tiles(kernel, tl::padding::nan);
  if (release == "3.7") check_rounding_to_tf32(kernel);
}

TEST_CASE("a descriptor inside a tuple") {
  need_gpu();
  using source = std::tuple<std::int32_t, tl::tensor_desc<const tl::half, 2>, std::int32_t>;
  const auto kernel = triton_kernel<tl::cuda::kernel<tl::half*, source>>("tuple_descriptor");
  const buffer<tl::half> x{tabulate<tl::half>(20 * 48, [](int i) { return 1 + i; })};
  auto out = filled<tl::half>(512);
  kernel({.grid = {1}}, out, {10, {x, {20, 48}, {48, 1}}, 24});
  CHECK_HOLDS(out, tabulate<tl::half>(512, [](int i) {
                return i / 32 < 10 && i % 32 < 24 ? 1 + (10 + i / 32) * 48 + 24 + i % 32 : 0;
              }));
}

TEST_CASE("three descriptors keep their own types, shapes and padding") {
  need_gpu();
  const auto kernel = triton_kernel<three_descriptors_kernel>("three_descriptors");
  const buffer<tl::half> a{tabulate<tl::half>(8 * 32, [](int i) { return 0.25 * i; })};
  const buffer<tl::bfloat16> b{tabulate<tl::bfloat16>(8 * 32, [](int i) { return i; })};
  auto out = filled<float>(8 * 32);
  kernel({.grid = {1}}, {a, {8, 16}, {32, 1}}, {b, {6, 32}, {32, 1}, tl::padding::nan},
         {out, {7, 32}, {32, 1}});
  CHECK_HOLDS(out, tabulate<float>(8 * 32, [](int i) -> double {
                if (i / 32 == 7) return unwritten;
                if (i / 32 == 6) return std::numeric_limits<double>::quiet_NaN();
                return i % 32 < 16 ? 1.25 * i : i;
              }));
}

TEST_CASE("a descriptor that TMA cannot encode is refused") {
  need_gpu();
  const auto kernel = triton_kernel<host_descriptor_kernel>("host_descriptor");
  const auto x = filled<float>(1024, 1);
  auto out = filled<float>(517);
  const auto launch = [&](const float* base, std::int64_t pitch) {
    kernel({.grid = {1}}, 0, {base, {16, 32}, {pitch, 1}}, out, 0, 0);
  };
  CHECK_ERROR(launch(x.data() + 1, 32), tl::errc::bad_argument, "argument 1", "multiple of 16");
  CHECK_ERROR(launch(x.data(), 33), tl::errc::bad_argument, "argument 1", "strides[0]");
  CHECK_ERROR(launch(x.data(), std::int64_t{1} << 38), tl::errc::bad_argument, "argument 1", "2^40");
  CHECK_HOLDS(out, std::vector<float>(517, unwritten));
}

TEST_CASE("a descriptor made on the device, from each Triton release") {
  need_gpu();
  const std::string release = GENERATE(from_range(releases_from(3)));
  CAPTURE(release);
  tile_copy copy{40};
  copy.launch(triton_kernel<device_descriptor_kernel>("device_descriptor", release), {.grid = {40}});
  CHECK_HOLDS(copy.out, copy.expected);
}
