// Kernels from nvcc, in each container, and what only the driver can check about them.
#include <algorithm>
#include <array>

#include "raw_driver.hpp"

namespace {

using saxpy_kernel = tl::cuda::kernel<float, const float*, float*, std::int32_t>;
using output_kernel = tl::cuda::kernel<std::int32_t*>;
using reverse_kernel = tl::cuda::kernel<std::uint8_t*, std::int32_t>;

struct affine {
  char tag;
  double scale;
  int offset;
};

struct table {
  std::array<int, 1250> values;
};

void check_saxpy(const saxpy_kernel& saxpy) {
  const buffer<float> x{tabulate<float>(1000, [](int i) { return i; })};
  auto y = filled<float>(1001, 3);
  saxpy({.grid = {4}}, 0.5, x, y, 1000);
  CHECK_HOLDS(y, tabulate<float>(1001, [](int i) { return i < 1000 ? 3 + 0.5 * i : 3; }));
}

template <class Launch>
void check_reversal(int bytes, const Launch& launch) {
  auto values = tabulate<std::uint8_t>(bytes, [](int i) { return i % 251; });
  buffer<std::uint8_t> data{values};
  launch(data);
  std::ranges::reverse(values);
  CHECK_HOLDS(data, values);
}

void check_dynamic_shared(const tl::cuda::module& code, int bytes) {
  CAPTURE(bytes);
  const reverse_kernel reverse{code, "dynamic_shared", {.block = {256}, .shared_bytes = bytes}};
  check_reversal(bytes, [&](auto& data) { reverse({.grid = {1}}, data, bytes); });
}

void check_parameter_shapes(const tl::cuda::module& code) {
  auto result = filled<double>(1);
  const tl::cuda::kernel<std::int8_t, tl::by_value<affine>, double*> apply{
      code, "struct_by_value", {.block = {1}}};
  apply({.grid = {1}}, -4, affine{7, 0.125, 1000}, result);
  CHECK_HOLDS(result, {1006.5});

  auto count = filled<std::int32_t>(1);
  tl::cuda::kernel<>{code, "no_parameters", {.block = {32}}}({.grid = {3}});
  output_kernel{code, "read_count", {.block = {1}}}({.grid = {1}}, count);
  CHECK(value_of(count) == 96);

  table large{};
  std::ranges::copy(tabulate<int>(1250, [](int i) { return i * i; }), large.values.begin());
  auto out = filled<std::int32_t>(1250);
  const tl::cuda::kernel<std::int32_t*, tl::by_value<table>, std::int32_t> spread{
      code, "large_parameters", {.block = {125}}};
  spread({.grid = {10}}, out, large, 9);
  CHECK_HOLDS(out, tabulate<std::int32_t>(1250, [](int i) { return i * i + 9; }));
}

void check_geometries(const tl::cuda::module& code) {
  auto out = filled<std::int32_t>(128);
  output_kernel{code, "bounded", {.block = {128}}}({.grid = {1}}, out);
  CHECK_HOLDS(out, std::vector<std::int32_t>(128, 128));
  output_kernel{code, "bounded", {.block = {96}}}({.grid = {1}}, out);
  CHECK_HOLDS(out, tabulate<std::int32_t>(128, [](int i) { return i < 96 ? 96 : 128; }));

  output_kernel{code, "block_2d", {.block = {16, 8}}}({.grid = {1}}, out);
  CHECK_HOLDS(out, tabulate<std::int32_t>(128, [](int i) { return i / 16 * 100 + i % 16; }));

  const output_kernel pairs{code, "required_cluster", {.block = {32}}};
  pairs({.grid = {128}}, out);
  CHECK_ERROR(pairs({.grid = {3}}, out), tl::errc::bad_grid, "clusters of (2, 1, 1)");
  CHECK_HOLDS(out, tabulate<std::int32_t>(128, [](int i) { return 200 + i % 2; }));
}

void check_every_kernel(const std::string& file) {
  CAPTURE(file);
  const auto code = native_code(file);
  check_saxpy({code, "saxpy", {.block = {256}}});
  check_parameter_shapes(code);
  check_geometries(code);
  check_dynamic_shared(code, 3000);
  const tl::cuda::kernel<std::uint8_t*> reverse{code, "static_shared", {.block = {64}}};
  check_reversal(1024, [&](auto& data) { reverse({.grid = {1}}, data); });
}

std::vector<std::string> images_that_only_the_driver_reads() {
  return {"sm_90.ptx", "compressed.fatbin", "ptx_only.fatbin", "plain_ptx_only.fatbin"};
}

}  // namespace

TEST_CASE("nvcc kernels run from a cubin and a fatbin") {
  need_gpu();
  check_every_kernel(GENERATE("sm_90.cubin", "sm_80_sm_90.fatbin"));
}

TEST_CASE("nvcc kernels run from PTX and compressed images", "[driver-errors]") {
  need_gpu();
  check_every_kernel(GENERATE(from_range(images_that_only_the_driver_reads())));
}

TEST_CASE("a wrong declaration for PTX or a compressed image is refused at load", "[driver-errors]") {
  need_gpu();
  const std::string file = GENERATE(from_range(images_that_only_the_driver_reads()));
  CAPTURE(file);
  const auto code = native_code(file);
  constexpr auto mismatch = tl::errc::signature_mismatch;
  auto y = filled<float>(4);

  const tl::cuda::kernel<double, const float*, float*, std::int32_t> too_wide{code, "saxpy", {.block = {4}}};
  CHECK_ERROR(too_wide({.grid = {1}}, 2.0, y, y, 4), mismatch, "saxpy", "parameter 0");
  const tl::cuda::kernel<float, const float*, float*> too_few{code, "saxpy", {.block = {4}}};
  CHECK_ERROR(too_few({.grid = {1}}, 2.0, y, y), mismatch, "parameter 3");
  CHECK_HOLDS(y, std::vector<float>(4, unwritten));

  const output_kernel too_many{code, "no_parameters", {.block = {1}}};
  CHECK_ERROR(too_many.load(), mismatch, "parameter 0");
  const output_kernel past_its_bounds{code, "bounded", {.block = {256}}};
  CHECK_ERROR(past_its_bounds.load(), mismatch, "128", "256");
  const output_kernel other_cluster{code, "required_cluster", {.block = {32}, .cluster = {4}}};
  CHECK_ERROR(other_cluster.load(), mismatch, "(2, 1, 1)", "(4, 1, 1)");
  const output_kernel missing{code, "absent", {.block = {1}}};
  CHECK_ERROR(missing.load(), tl::errc::kernel_not_found, "absent");
}

TEST_CASE("Triton's PTX is refused with a wrong convention or warp count", "[driver-errors]") {
  need_gpu();
  const auto x = filled<float>(4, 1);
  auto out = filled<float>(4);
  const auto older = edited_kernel<add_kernel>(
      "vector_add", [](auto& options) { options.abi = tl::cuda::abi::triton(3, 4); }, ".ptx");
  CHECK_ERROR(older({.grid = {1}}, x, x, out, 4), tl::errc::signature_mismatch, "parameter 5");

  for (const int warps : {2, 8}) {
    CAPTURE(warps);
    const auto add =
        edited_kernel<add_kernel>("vector_add", [&](auto& options) { options.num_warps = warps; }, ".ptx");
    CHECK_ERROR(add({.grid = {1}}, x, x, out, 4), tl::errc::signature_mismatch, "(128, 1, 1)");
  }
  CHECK_HOLDS(out, std::vector<float>(4, unwritten));
}

TEST_CASE("a binary for another GPU names both architectures", "[driver-errors]") {
  need_gpu();
  const auto older = tl::triton::load<add_kernel>(test::fixture("triton-3.6/sm_80/vector_add.cubin"));
  CHECK_ERROR(older.load(), tl::errc::bad_binary, "sm_80", "sm_90");
  const auto newer =
      tl::triton::load<host_descriptor_kernel>(test::fixture("triton-3.6/sm_100/host_descriptor.cubin"));
  CHECK_ERROR(newer.load(), tl::errc::bad_binary, "sm_100", "sm_90");
}

TEST_CASE("PTX that does not compile gives the compiler's words", "[driver-errors]") {
  need_gpu();
  const test::temp_file source{
      ".version 8.0\n.target sm_90\n.address_size 64\n.visible .entry broken() { frobnicate; ret; }\n"};
  const tl::cuda::kernel<> broken{tl::cuda::module::from_file(source.path()), "broken", {.block = {1}}};
  CHECK_ERROR(broken.load(), tl::errc::bad_binary, "frobnicate");
}

TEST_CASE("shared memory runs up to the device's limit, and is refused past it") {
  need_gpu();
  const int most = tl::properties<cuda>().max_shared_bytes;
  for (const int bytes : {49'152, 49'153, most}) check_dynamic_shared(native_code(), bytes);

  const reverse_kernel too_much{native_code(), "dynamic_shared", {.block = {256}, .shared_bytes = most + 1}};
  CHECK_ERROR(too_much.load(), tl::errc::out_of_resources, std::to_string(most + 1), std::to_string(most));
}

TEST_CASE("static shared memory counts towards both limits") {
  need_gpu();
  const int most = tl::properties<cuda>().max_shared_bytes;
  const auto with_dynamic = [](int bytes) {
    return tl::cuda::kernel<std::uint8_t*>{
        native_code(), "static_shared", {.block = {64}, .shared_bytes = bytes}};
  };
  for (const int bytes : {49'152 - 1023, most - 1024}) {
    check_reversal(1024, [&](auto& data) { with_dynamic(bytes)({.grid = {1}}, data); });
  }
  CHECK_ERROR(with_dynamic(most - 1023).load(), tl::errc::out_of_resources, std::to_string(most + 1));
}

TEST_CASE("loading a kernel with less shared memory does not limit one with more") {
  need_gpu();
  const auto code = native_code();
  const reverse_kernel more{code, "dynamic_shared", {.block = {256}, .shared_bytes = 100'000}};
  more.load();
  check_dynamic_shared(code, 50'000);
  check_reversal(100'000, [&](auto& data) { more({.grid = {1}}, data, 100'000); });
}

TEST_CASE("a borrowed function runs, and stays loaded after its kernel") {
  need_gpu();
  tl::synchronize<cuda>();  // gives this thread a context
  const raw::function function{test::fixture("native/sm_90.cubin"), "saxpy"};
  for (int round = 0; round < 2; ++round) {
    check_saxpy(saxpy_kernel::borrow_unchecked(function.handle, "saxpy", {.block = {256}}));
  }
}
