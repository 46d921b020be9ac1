// Grids, and the serial CPU backend.
#include <limits>
#include <stdexcept>
#include <tlaunch/cpu.hpp>

#include "packing.hpp"

namespace {

struct rgb {
  std::uint8_t red, green, blue;
};

struct cell_handle {
  int* address;
};

}  // namespace

template <>
struct tl::argument_traits<cell_handle> {
  using parameter = int*;
};

namespace {

tl::cpu::kernel<int*> counting_kernel() {
  return {"count", [](tl::program /*id*/, int* count) { ++*count; }};
}

static_assert(tl::grid{5} == tl::grid{std::size_t{5}, 1U, short{1}});
static_assert(!std::is_default_constructible_v<tl::grid> &&
              !std::is_default_constructible_v<tl::cpu::config>);

static_assert(tl::ceil_div(0, 4) == 0 && tl::ceil_div(4, 4) == 1 && tl::ceil_div(5U, 4) == 2);
static_assert(tl::ceil_div(std::numeric_limits<int>::max(), 1024) == 1 << 21);
static_assert(tl::ceil_div(std::numeric_limits<std::size_t>::max(), 2) == std::size_t{1} << 63);
static_assert(tl::ceil_div(-4096, std::size_t{1024}) == -4);

static_assert(sizeof(tl::cpu::kernel<int, float>) == 2 * sizeof(void*));

}  // namespace

TEST_CASE("a CPU kernel runs once for each program, x fastest") {
  std::vector<int> seen;
  const tl::cpu::kernel<> kernel{"ids", [&](tl::program id) {
                                   seen.push_back(100 * id.z + 10 * id.y + id.x);
                                   CHECK(tl::grid{id.count_x, id.count_y, id.count_z} == tl::grid{2, 3, 2});
                                 }};
  kernel({.grid = {2U, std::int8_t{3}, std::size_t{2}}});
  CHECK(seen == std::vector{0, 1, 10, 11, 20, 21, 100, 101, 110, 111, 120, 121});
  CHECK(kernel.name() == "ids");
}

TEST_CASE("a CPU kernel takes host containers") {
  const tl::cpu::kernel<const float*, float*, float, std::int32_t> scale{
      "scale", [](tl::program id, const float* x, float* out, float factor, std::int32_t n) {
        if (id.x < n) out[id.x] = factor * x[id.x];
      }};
  const std::vector<float> x{1, 2, 3};
  std::vector<float> out(3);
  scale({.grid = {4}}, x, out, 0.5, x.size());
  CHECK(out == std::vector{0.5F, 1.0F, 1.5F});
}

TEST_CASE("a CPU kernel receives every kind of parameter") {
  alignas(16) float values[8] = {};
  int calls = 0;
  const tl::cpu::kernel<bool, std::int8_t, tl::constant<7>, tl::half, tl::tensor_desc<float, 2>,
                        tl::by_value<rgb>, std::tuple<std::int64_t, tl::aligned<float*, 16>>,
                        tl::under_2gib<float*>, double>
      kernel{
          "all", [&](tl::program /*id*/, bool flag, std::int8_t small, int folded, tl::half narrow,
                     tl::tensor_desc<float, 2> desc, rgb colour, std::tuple<std::int64_t, float*> pair,
                     float* buffer, double last) {
            ++calls;
            CHECK((flag && small == -113 && folded == 7 && narrow.bits() == 0x5140));
            CHECK((desc.base == values && desc.padding == tl::padding::nan && !desc.round_to_tf32));
            CHECK((desc.shape[0] == 2 && desc.shape[1] == 3 && desc.strides[0] == 4 && desc.strides[1] == 1));
            CHECK((colour.red == 1 && colour.blue == 3));
            CHECK((pair == std::tuple{-5, values + 4} && buffer == values && last == 0.1));
          }};
  kernel({.grid = {1}}, true, -113, {}, 42.0, {values, {2, 3}, {4, 1}, tl::padding::nan}, rgb{1, 2, 3},
         {-5, values + 4}, values, 0.1);
  CHECK(calls == 1);
}

TEST_CASE("a CPU kernel receives a type that stands for a pointer, and what follows it") {
  const tl::cpu::kernel<cell_handle, int> store{
      "store", [](tl::program /*id*/, cell_handle cell, int value) { *cell.address = value; }};
  int cell = 0;
  store({.grid = {1}}, cell_handle{&cell}, 42);
  CHECK(cell == 42);
}

TEST_CASE("an empty grid runs nothing, and a bad one is refused") {
  const auto kernel = counting_kernel();
  int count = 0;
  kernel({.grid = {0}}, &count);
  kernel({.grid = {0x7FFFFFFF, 0x7FFFFFFF, 0}}, &count);
  CHECK_ERROR(kernel({.grid = {-1, -1}}, &count), tl::errc::bad_grid, "'count'", "axis x", "-1");
  CHECK_ERROR(kernel({.grid = {0, 1, -2}}, &count), tl::errc::bad_grid, "axis z", "-2");
  CHECK_ERROR(kernel({.grid = {1, (1LL << 32) + 1}}, &count), tl::errc::bad_grid, "axis y", "2147483647",
              "4294967297");
  CHECK_ERROR(kernel({.grid = {~std::uint64_t{0}}}, &count), tl::errc::bad_grid, "axis x");
  CHECK(count == 0);
}

TEST_CASE("a refused argument or device runs nothing on the CPU") {
  bool ran = false;
  const tl::cpu::kernel<std::int8_t> kernel{"narrow",
                                            [&](tl::program /*id*/, std::int8_t /*value*/) { ran = true; }};
  CHECK_ERROR(kernel({.grid = {1}}, 128), tl::errc::bad_argument, "'narrow'", "argument 0", "128");
  CHECK_ERROR(kernel({.grid = {0}}, 128), tl::errc::bad_argument, "128");
  CHECK_ERROR(kernel({.grid = {1}, .device = 1}, 1), tl::errc::bad_argument, "device", "got 1");
  CHECK_FALSE(ran);
}

TEST_CASE("a descriptor must follow Triton's rules") {
  const tl::cpu::kernel<tl::tensor_desc<std::int32_t, 2>> kernel{"tile",
                                                                 [](tl::program /*id*/, auto /*desc*/) {}};
  alignas(16) std::int32_t x[32] = {};
  const auto refused = [&](tl::tensor_desc<std::int32_t, 2> desc, std::string_view why) {
    CHECK_ERROR(kernel({.grid = {1}}, desc), tl::errc::bad_argument, "argument 0", why);
  };
  kernel({.grid = {1}}, {x, {4, 7}, {8, 1}});
  refused({x + 1, {4, 7}, {8, 1}}, "multiple of 16");
  refused({nullptr, {4, 7}, {8, 1}}, "non-null");
  refused({x, {0, 7}, {8, 1}}, "shape[0]");
  refused({x, {4, 7}, {7, 1}}, "strides[0]");
  refused({x, {4, 4}, {8, 2}}, "last stride of 1");
  refused({x, {4, 7}, {8, 1}, tl::padding::nan}, "NaN padding");
  refused({x, {4, 7}, {8, 1}, tl::padding::zero, true}, "only for fp32");
}

TEST_CASE("an exception from a CPU kernel reaches the caller") {
  const tl::cpu::kernel<> kernel{"fails", [](tl::program /*id*/) { throw std::domain_error{"no"}; }};
  CHECK_THROWS_AS(kernel({.grid = {1}}), std::domain_error);
}

TEST_CASE("a kernel stays usable after it was copied or moved from") {
  auto kernel = counting_kernel();
  const auto moved = std::move(kernel);  // NOLINT(performance-move-const-arg): that it copies is the point
  int count = 0;
  kernel({.grid = {2}}, &count);  // NOLINT(bugprone-use-after-move)
  CHECK(test::count_allocations([&] { moved({.grid = {3}}, &count); }) == 0);
  CHECK(count == 5);
}
