// Mistakes made on purpose. tlaunch refuses those that the binary can reveal; each one, once it gets past
// tlaunch, must give a wrong result or a fault, or the tests of results would prove little.
#include "launching.hpp"

namespace hip_test {
namespace {

/// Launches echo without tlaunch, and gives what it saw in one of the four parameters.
template <class I64, class Fp16, class Bf16, class Fp32>
std::uint64_t echoed_raw(std::size_t slot, I64 i64, Fp16 fp16, Bf16 bf16, Fp32 fp32) {
  const raw_kernel echo{"echo"};
  const device_array<std::uint64_t> out{18};
  const std::uint64_t zero = 0;  // as wide as any parameter
  REQUIRE(echo(one_block, nullptr, out.get(), zero, zero, zero, zero, i64, zero, zero, zero, zero, fp16, bf16,
               fp32, zero, zero, zero, zero) == 0);
  return out.read()[slot];
}

constexpr std::int64_t right_i64 = -4;
constexpr tl::half right_fp16{42.0};
constexpr tl::bfloat16 right_bf16{42.0};
constexpr float right_fp32 = 0.1F;

}  // namespace

TEST_CASE("planted: fp16 passed as float", "[rocm]") {
  using wrong = echo_with<std::int64_t, float>;
  CHECK_ERROR(load<wrong>("echo"), errc::signature_mismatch, "argument 12 (fp32)", "a value of 2 bytes");
  need_results();
  const strict_runtime runtime;
  CHECK(echoed_raw(11, right_i64, right_fp16, right_bf16, right_fp32) == 0x5140);
  CHECK(echoed_raw(11, right_i64, 42.0F, right_bf16, right_fp32) != 0x5140);
}

TEST_CASE("planted: fp32 passed as double", "[rocm]") {
  using wrong = echo_with<std::int64_t, tl::half, tl::bfloat16, double>;
  CHECK_ERROR(load<wrong>("echo"), errc::signature_mismatch, "argument 14 (fp64)", "a value of 4 bytes");
  need_results();
  const strict_runtime runtime;
  CHECK(echoed_raw(13, right_i64, right_fp16, right_bf16, right_fp32) == 0x3DCC'CCCD);
  CHECK(echoed_raw(13, right_i64, right_fp16, right_bf16, 0.1) != 0x3DCC'CCCD);
}

TEST_CASE("planted: i64 passed as i32", "[rocm]") {
  CHECK_ERROR(load<echo_with<int>>("echo"), errc::signature_mismatch, "argument 5 (i32)",
              "a value of 8 bytes");
  need_results();
  const strict_runtime runtime;
  const std::array i32_and_its_neighbour{-4, 0};
  CHECK(echoed_raw(4, right_i64, right_fp16, right_bf16, right_fp32) == 0xFFFF'FFFF'FFFF'FFFC);
  CHECK(echoed_raw(4, i32_and_its_neighbour, right_fp16, right_bf16, right_fp32) != 0xFFFF'FFFF'FFFF'FFFC);
}

TEST_CASE("planted: bf16 passed as fp16, which no binary reveals", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto echo = load<echo_with<std::int64_t, tl::half, tl::half>>("echo");
  const device_array<std::uint64_t> out{18};
  echo({.grid = {1}}, out, false, 0, 0, 0, 0, {}, 0, 0, 0, 0, {}, 0.0, 42.0, 0.0, 0.0, {0, {0, 0}});
  CHECK(out.read()[12] == 0x5140);
  CHECK(echoed_raw(12, right_i64, right_fp16, right_bf16, right_fp32) == 0x4228);
}

TEST_CASE("planted: a descriptor's shape and strides swapped", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const auto read_tile = load<host_descriptor_kernel>("host_descriptor");
  const device_array<float> in{samples(4096)};
  const device_array<float> out{517};
  CHECK_ERROR(read_tile({.grid = {1}}, 0, {in.get(), {48, 1}, {20, 40}}, out, 0, 0), errc::bad_argument,
              "argument 1", "a last stride of 1");

  raw_kernel raw{"host_descriptor"};
  raw.shared_bytes = 2048;
  const auto tile = [&](std::array<std::int64_t, 2> shape, std::array<std::int64_t, 2> strides) {
    REQUIRE(raw(one_block, nullptr, 0, in.get(), shape[0], shape[1], strides[0], strides[1], false, shape[0],
                shape[1], strides[0], strides[1], out.get(), 0, 0) == 0);
    auto values = out.read();
    values.resize(512);
    return values;
  };
  const auto right = tile({20, 40}, {48, 1});
  CHECK(right[33] == samples(4096)[49]);
  CHECK(tile({48, 1}, {20, 40}) != right);
}

TEST_CASE("planted: no shared memory", "[rocm]") {
  const strict_runtime runtime;
  const auto code = triton_module("softmax");
  CHECK_ERROR(softmax_kernel(code, "softmax", {.num_warps = 4}), errc::bad_argument, ".shared_bytes");
  need_results();
  const device_array<float> x{samples(100)};
  const softmax_kernel softmax{code, "softmax", {.num_warps = 4, .shared_bytes = 0}};
  softmax({.grid = {1}}, x, x, 100);
  if (!on_real_runtime()) {
    CHECK_ERROR(tl::synchronize<tl::hip::backend>(), errc::driver_error, "hipErrorIllegalAddress", "700");
  }
  CHECK_CONTAINS(violations(), "touches unallocated LDS");
}

TEST_CASE("planted: half the block", "[rocm]") {
  const tl::hip::options half_block{.num_warps = 2, .shared_bytes = 0};
  CHECK_ERROR(vector_add_kernel(triton_module("vector_add"), "vector_add", half_block),
              errc::signature_mismatch, "256 threads", ".num_warps = 2");
  need_results();
  const strict_runtime runtime;
  const raw_kernel raw{"vector_add"};
  const auto add =
      vector_add_kernel::borrow_unchecked(static_cast<ihipModuleSymbol_t*>(raw.function), "add", half_block);
  const device_array<float> ones{std::vector<float>(1024, 1)};
  const device_array<float> out{std::vector<float>(1024)};
  add({.grid = {1}}, ones, ones, out, 1024);
  CHECK(std::ranges::count(out.read(), 2.0F) == 512);
}

TEST_CASE("planted: a grid barrier launched plainly", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  if (!passes_shared_bytes()) {
    return;  // results.cpp shows that it is refused
  }
  hip_double_set_watchdog(100);
  const grid_barrier_kernel barrier{
      triton_module("grid_barrier"), "grid_barrier", {.num_warps = 4, .shared_bytes = 4}};
  const device_array<int> counters{std::vector<int>(5, 0)};
  barrier({.grid = {2}}, counters, counters.get() + 1, counters.get() + 3);
  CHECK(hipDeviceSynchronize() == (on_real_runtime() ? 0 : 719));
  CHECK_CONTAINS(violations(), "hangs");
}

TEST_CASE("planted: scratch that a kernel needs is not declared", "[rocm]") {
  need_results();
  const strict_runtime runtime;
  const device_array<int> out{128};
  const kernel<int*, int> reverse{
      native_module("scratch_gfx942.hsaco"), "through_scratch", {.num_warps = 2, .shared_bytes = 0}};
  reverse({.grid = {1}}, out, 1);
  CHECK(hipDeviceSynchronize() == (on_real_runtime() ? 0 : 700));
  CHECK_CONTAINS(violations(), "touches unallocated global memory at 0");
}

}  // namespace hip_test
