// Aggregates that opt in to being flattened.
#include <tlaunch/cpu.hpp>
#include <tlaunch/pfr.hpp>

#include "packing.hpp"

namespace {

struct extent_2d {
  std::int8_t rows;
  std::int64_t columns;
};

struct matrix {
  const float* data;
  extent_2d extent;
  tl::constant<1> step;
  tl::half scale;
};

}  // namespace

template <>
struct tl::argument_traits<extent_2d> : tl::flatten_fields<extent_2d> {};
template <>
struct tl::argument_traits<matrix> : tl::flatten_fields<matrix> {};

TEST_CASE("an aggregate is flattened like the tuple of its fields") {
  const auto* x = at_address<const float>(0x100);
  const matrix value{x, {-1, 5}, {}, tl::half{42.0}};
  const words expected{0x100, 0xFF, 5, 0x5140};
  CHECK(sent_as<matrix>(value) == expected);
  CHECK(sent_as<matrix>({x, {-1, 5}, 1, 42.0}) == expected);
  CHECK(values_of(tl::pack<tl::hip::abi{}>(value)) == expected);
  CHECK(sent_as<std::tuple<int, int>>(extent_2d{3, 4}) == words{3, 4});
  CHECK(sent_as<extent_2d>(std::tuple{3, 4}) == words{3, 4});
}

TEST_CASE("an aggregate's fields are parameters of their own, with no tail padding") {
  constexpr auto layout = tl::layout_of<tl::hip::abi::native(), matrix, std::int16_t>;
  CHECK(layout.size() == 5);
  CHECK(layout[4].offset == 26);
}

TEST_CASE("an aggregate's fields are checked") {
  CHECK_ERROR(sent_as<matrix>({nullptr, {300, 5}, {}, 1.0}), tl::errc::bad_argument, "argument 0[1][0]",
              "300");
  CHECK_ERROR((sent_as<std::tuple<int, int>>(extent_2d{3, 1LL << 40})), tl::errc::bad_argument,
              "argument 0[1]");
}

TEST_CASE("a CPU kernel gets its aggregate back") {
  const float x = 0;
  matrix seen{};
  const tl::cpu::kernel<matrix> kernel{"whole",
                                       [&](tl::program /*id*/, const matrix& value) { seen = value; }};
  kernel({.grid = {1}}, {&x, {-2, 9}, {}, 0.5});
  CHECK((seen.data == &x && seen.extent.rows == -2 && seen.extent.columns == 9 && seen.scale == 0.5F));
}
