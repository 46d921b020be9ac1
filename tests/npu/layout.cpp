#include <algorithm>
#include <random>

#include "rig.hpp"

namespace {

using ptr = float*;
using i32 = std::int32_t;

constexpr npu::abi with_ffts{.ffts = true};
constexpr npu::abi pure_simt{.simt_only = true};

template <npu::abi Abi, class... P>
void check_golden(const std::vector<std::size_t>& offsets, std::size_t grid, std::size_t bytes) {
  constexpr auto layout = tl::layout_of<Abi, P...>;
  const std::size_t leading = (Abi.ffts ? 1U : 0U) + (Abi.simt_only ? 0U : 2U);
  std::vector<std::size_t> expected;
  expected.reserve(layout.size());
  for (std::size_t index = 0; index < leading; ++index) {
    expected.push_back(8 * index);
  }
  expected.insert(expected.end(), offsets.begin(), offsets.end());
  expected.insert(expected.end(), {grid, grid + 4, grid + 8});
  std::vector<std::size_t> found;
  found.reserve(layout.size());
  for (const tl::parameter& place : layout) {
    found.push_back(place.offset);
  }
  CHECK(found == expected);
  CHECK(layout.bytes == bytes);
}

template <npu::abi Abi, class... P>
constexpr bool ends_with_pointer(std::size_t offset, std::size_t bytes) {
  constexpr auto layout = tl::layout_of<Abi, P...>;
  return layout[layout.size() - 1] == tl::parameter{offset, 8} && layout.bytes == bytes;
}

}  // namespace

TEST_CASE("blocks have the offsets of triton-ascend's struct") {
  check_golden<with_ffts, ptr, ptr, ptr, i32>({24, 32, 40, 48}, 52, 64);
  check_golden<npu::abi{}, ptr, ptr, ptr>({16, 24, 32}, 40, 56);
  check_golden<with_ffts, std::int8_t, std::int16_t, float, std::int64_t>({24, 28, 32, 40}, 48, 64);
  check_golden<with_ffts>({}, 24, 40);
  check_golden<with_ffts, i32, ptr, bool, double, std::uint32_t, std::uint64_t>({24, 32, 40, 48, 56, 64}, 72,
                                                                                88);
  check_golden<with_ffts, ptr, std::int8_t, std::int8_t>({24, 32, 36}, 40, 56);
  check_golden<with_ffts, ptr, tl::half, tl::bfloat16, i32>({24, 32, 36, 40}, 44, 56);
  check_golden<with_ffts, ptr, tl::constant<4>, std::int64_t>({24, 32}, 40, 56);
  check_golden<npu::abi{.ffts = true, .simt_only = true}, ptr, i32>({8, 16}, 20, 32);
  check_golden<pure_simt, ptr, i32>({0, 8}, 12, 24);
  check_golden<pure_simt, i32, i32>({0, 4}, 8, 20);
  STATIC_REQUIRE(tl::layout_of<pure_simt, bool>[0].size == 4);
  STATIC_REQUIRE(tl::layout_of<pure_simt, tl::half>[0].size == 2);
}

TEST_CASE("the print pointer and the later layout's pointers end the block") {
  STATIC_REQUIRE(ends_with_pointer<npu::abi{.ffts = true, .device_print = true}, ptr, ptr, ptr, i32>(64, 72));
  STATIC_REQUIRE(ends_with_pointer<npu::abi{.device_print = true}, ptr, ptr, ptr>(56, 64));
  STATIC_REQUIRE(ends_with_pointer<npu::abi{.simt_only = true, .device_print = true}, i32, i32>(24, 32));
  STATIC_REQUIRE(
      ends_with_pointer<npu::abi{.ffts = true, .print_slot = true, .simt_scratch = true}, ptr, ptr, ptr, i32>(
          64, 72));
  constexpr npu::abi later_simt{.simt_only = true, .print_slot = true, .simt_scratch = true};
  STATIC_REQUIRE(ends_with_pointer<later_simt, ptr, i32>(40, 48));
  STATIC_REQUIRE(tl::layout_of<later_simt, ptr, i32>[5].offset == 24);
  STATIC_REQUIRE(tl::layout_of<later_simt, ptr, i32>[6].offset == 32);
}

TEST_CASE("pack gives narrow values their own bits and zeros the rest") {
  const auto packed = tl::pack<with_ffts, std::int8_t, tl::half, tl::bfloat16, bool>(-113, 42.0, 0.1, true);
  std::vector<std::uint32_t> cells(packed.bytes().size() / 4);
  std::memcpy(cells.data(), packed.bytes().data(), packed.bytes().size());
  CHECK(cells == std::vector<std::uint32_t>{0, 0, 0, 0, 0, 0, 0x8F, 0x5140, 0x3DCD, 1, 0, 0, 0, 0});
  CHECK_ERROR((tl::pack<with_ffts, std::int8_t>(128)), tl::errc::bad_argument, "-128 to 127");
}

TEST_CASE("in every mode the double finds the values where a launch put them") {
  const rig fresh;
  std::mt19937_64 random(4);
  const unsigned mode = GENERATE(range(0U, 32U));
  const npu::abi abi{(mode & 1) != 0, (mode & 2) != 0, (mode & 4) != 0, (mode & 8) != 0, (mode & 16) != 0};
  const std::string words = std::string(abi.ffts ? "ffts " : "") + (abi.simt_only ? "simt_only " : "") +
                            (abi.device_print ? "print " : "") + (abi.print_slot ? "print_slot " : "") +
                            (abi.simt_only && abi.simt_scratch ? "simt_scratch " : "");
  using mixed = std::tuple<std::int8_t, std::int64_t, tl::half, bool, std::int16_t>;
  const auto wide =
      kernel_of<mixed, tl::constant<1>, ptr, i32>(words + "args=i8,i64,fp16,u1,i16,p,i32", {.abi = abi});
  const auto narrow = kernel_of<std::int8_t, i32>(words + "args=i8,i32", {.abi = abi});
  const std::size_t first = (abi.ffts ? 8U : 0U) + (abi.simt_only ? 0U : 16U);
  npu::buffer<float> memory(1);

  for (int round = 0; round < 3; ++round) {
    const mixed values{static_cast<std::int8_t>(random() | 0x80), static_cast<std::int64_t>(random()),
                       tl::half{-1.5}, true, static_cast<std::int16_t>(random() | 0x8000)};
    wide({.grid = {2, 3, 4}}, values, {}, memory, -round);
    const auto packed = tl::pack<pure_simt>(values, memory.data(), -round);
    CHECK(std::memcmp(last_launch().block + first, packed.bytes().data(), 44) == 0);
    CHECK(last_block_at<std::array<i32, 3>>(first + 44) == std::array<i32, 3>{2, 3, 4});
    narrow({.grid = {5}}, -113, -1);
    CHECK(last_block_at<std::array<i32, 5>>(first) == std::array<i32, 5>{0x8F, -1, 5, 1, 1});
  }
  wait_for();
}

TEST_CASE("the double notices a launch that does not fit the kernel") {
  const rig fresh;
  const auto violations_of = [](const std::string& words, const npu::options& options, tl::grid grid = {1}) {
    kernel_of<i32>(words, options)({.grid = grid}, -1);
    return std::string(npu_double_take_violations());
  };
  CHECK(violations_of("ffts args=i32", {}).empty());
  CHECK_CONTAINS(violations_of("ffts args=i32", {.abi = {}}), "FFTS address", "has 32 bytes");
  CHECK_CONTAINS(violations_of("ffts args=i16", {}), "padding");
  CHECK_CONTAINS(violations_of("ffts aic args=i32", {}), "magic");
  CHECK_CONTAINS(violations_of("ffts args=i32 v2=221184", {}), "wrong launch call");
  CHECK_CONTAINS(violations_of("ffts args=i32", {.auto_map = true}, {41}), "blockDim");
  CHECK_CONTAINS(violations_of("ffts args=i32 workspace=9", {.workspace_bytes = 8}), "workspace pointer");
  CHECK_CONTAINS(violations_of("ffts args=i32 locks=1 lock_value=1", {.lock_count = 1}), "initial value");

  void* memory = nullptr;
  runtime_call<int(void**, std::uint64_t, std::uint32_t, std::uint16_t)>("rtMalloc")(&memory, 64, 2, 0);
  const auto reader = kernel_of<void*>("ffts args=p");
  reader({.grid = {1}}, memory);
  runtime_call<int(void*)>("rtFree")(memory);
  CHECK_CONTAINS(std::string(npu_double_take_violations()), "queued work uses");
}
