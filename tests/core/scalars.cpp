// Integers, enums, constants, alignment assumptions, blobs and tuples as parameters.
#include <limits>
#include <tuple>
#include <utility>

#include "packing.hpp"

namespace {

enum class activation : std::int16_t { none = -1, gelu = 2 };
enum legacy_flag : std::uint8_t { legacy_on = 200 };

struct affine {
  char tag;
  double scale;
  int offset;
};

/// Tries the values on both sides of each power of two that `Given` can hold.
template <class Declared, class Given>
void check_integer_range() {
  for (int power = 0; power <= 64; ++power) {
    const std::uint64_t edge = power == 64 ? 0 : std::uint64_t{1} << power;
    for (const std::uint64_t pattern : {edge - 1, edge, 0 - edge, 0 - edge - 1}) {
      const auto value = static_cast<Given>(pattern);
      const auto packed = tl::try_pack<tl::hip::abi{}, Declared>(value);
      const auto expected = static_cast<std::make_unsigned_t<Declared>>(value);
      if (packed.ok() != std::in_range<Declared>(value) || (packed.ok() && values_of(*packed)[0] != expected))
        FAIL(+value);
    }
  }
  SUCCEED();
}

}  // namespace

TEMPLATE_TEST_CASE("an integer passes exactly if the parameter can hold it", "", std::int8_t, std::uint8_t,
                   std::int16_t, std::uint16_t, std::int32_t, std::uint32_t, std::int64_t, std::uint64_t) {
  CHECK(tl::layout_of<tl::hip::abi{}, TestType>[0].size == sizeof(TestType));
  check_integer_range<TestType, std::int8_t>();
  check_integer_range<TestType, unsigned>();
  check_integer_range<TestType, long long>();
  check_integer_range<TestType, std::uint64_t>();
}

TEST_CASE("an integer out of range is refused with the range") {
  CHECK(bits_as<std::int8_t>(-113) == 0x8F);
  CHECK_ERROR(bits_as<std::int8_t>(128), tl::errc::bad_argument, "argument 0 (i8)", "-128 to 127", "got 128");
  CHECK_ERROR(bits_as<std::uint32_t>(-1), tl::errc::bad_argument, "u32", "0 to 4294967295", "got -1");
  CHECK_ERROR(bits_as<std::int64_t>(~0ULL), tl::errc::bad_argument, "got 18446744073709551615");
}

TEST_CASE("a bool is one byte and takes only 0 or 1") {
  CHECK(tl::layout_of<tl::hip::abi{}, bool>[0].size == 1);
  CHECK(bits_as<bool>(true) == 1);
  CHECK(bits_as<bool>(0) == 0);
  CHECK(bits_as<std::int64_t>(true) == 1);
  CHECK_ERROR(bits_as<bool>(2), tl::errc::bad_argument, "0 to 1", "got 2");
  CHECK_ERROR(bits_as<bool>(-1), tl::errc::bad_argument, "got -1");
}

TEST_CASE("an enum is sent as its underlying type") {
  CHECK(tl::layout_of<tl::hip::abi{}, activation>[0].size == 2);
  CHECK(bits_as<activation>(activation::none) == 0xFFFF);
  CHECK(bits_as<legacy_flag>(legacy_on) == 200);
}

TEST_CASE("a constant is checked and not sent") {
  CHECK(sent_as<tl::constant<1>>({}).empty());
  CHECK(sent_as<tl::constant<1>>(std::uint64_t{1}).empty());
  CHECK(sent_as<tl::constant<1>>(tl::constant<1L>{}).empty());
  CHECK(sent_as<tl::constant<nullptr>>(nullptr).empty());
  CHECK(sent_as<tl::constant<true>>(true).empty());
  CHECK(sent_as<tl::constant<activation::gelu>>(activation::gelu).empty());

  CHECK_ERROR(sent_as<tl::constant<1>>(5), tl::errc::bad_argument, "argument 0", "expected 1", "got 5");
  CHECK_ERROR(sent_as<tl::constant<1>>((1LL << 32) + 1), tl::errc::bad_argument, "got 4294967297");
  CHECK_ERROR(sent_as<tl::constant<-1>>(~0ULL), tl::errc::bad_argument, "expected -1");
  CHECK_ERROR(sent_as<tl::constant<nullptr>>(at_address<float>(0x40)), tl::errc::bad_argument, "nullptr",
              "0x40");
  CHECK_ERROR(sent_as<tl::constant<activation::gelu>>(activation::none), tl::errc::bad_argument, "expected 2",
              "got -1");
#if __cpp_nontype_template_args >= 201911
  CHECK(sent_as<tl::constant<0.5>>(0.5F).empty());
  CHECK_ERROR(sent_as<tl::constant<0.5>>(0.25), tl::errc::bad_argument, "expected 0.5", "got 0.25");
#endif
}

TEST_CASE("an aligned integer must be a multiple") {
  using multiple = tl::aligned<std::int32_t, 16>;
  CHECK(bits_as<multiple>(32) == 32);
  CHECK(bits_as<multiple>(0) == 0);
  CHECK(bits_as<multiple>(-16) == 0xFFFFFFF0);
  CHECK_ERROR(bits_as<multiple>(24), tl::errc::bad_argument, "a multiple of 16", "got 24");
  CHECK_ERROR(bits_as<multiple>(-8), tl::errc::bad_argument, "got -8");
  CHECK_ERROR(bits_as<multiple>(1LL << 32), tl::errc::bad_argument, "2147483647");
}

TEST_CASE("by_value sends a struct as one aligned blob") {
  constexpr auto layout = tl::layout_of<tl::hip::abi{}, std::int8_t, tl::by_value<affine>>;
  CHECK(layout[1] == tl::parameter{8, sizeof(affine)});

  const auto check = [](const auto& packed) {
    affine copy{};
    std::memcpy(&copy, packed.pointers()[1], sizeof copy);
    CHECK((copy.tag == 'a' && copy.scale == 2.5 && copy.offset == -7));
  };
  const affine value{'a', 2.5, -7};
  check(tl::pack<tl::hip::abi{}, std::int8_t, tl::by_value<affine>>(1, value));
  check(tl::pack<tl::hip::abi{}, std::int8_t, tl::by_value<affine>>(1, {'a', 2.5, -7}));
  check(tl::pack<tl::hip::abi{}>(std::int8_t{1}, tl::by_value{value}));
}

TEST_CASE("tuples flatten depth first and convert each element") {
  using nested = std::tuple<std::int8_t, std::tuple<std::int64_t, tl::half>, tl::constant<1>, bool>;
  const words expected{0xFF, 2, 0x5140, 1};
  CHECK(sent_as<nested>({-1, {2, 42.0}, {}, true}) == expected);
  CHECK(sent_as<nested>(std::tuple{-1, std::pair{2U, 42.0F}, 1, 1}) == expected);
  CHECK(sent_as<std::tuple<int, int>>(std::array{3, 4}) == words{3, 4});
  CHECK(sent_as<std::tuple<int>>({5}) == words{5});
  CHECK(sent_as<std::tuple<std::tuple<int, int>>>({{5, 6}}) == words{5, 6});
  CHECK(sent_as<std::tuple<>>({}).empty());
  CHECK(sent_as<std::tuple<std::tuple<>, int>>({std::tuple{}, 6}) == words{6});
}

TEST_CASE("an error names the first bad argument, down to its place in a tuple") {
  using nested = std::tuple<int, std::tuple<int, std::int8_t>>;
  CHECK_ERROR((tl::pack<tl::hip::abi{}, tl::constant<1>, nested, std::uint8_t>({}, {1, {2, 300}}, -1)),
              tl::errc::bad_argument, "argument 1[1][1] (i8)", "got 300");
}
