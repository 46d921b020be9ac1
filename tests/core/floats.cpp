// half and bfloat16, against a reference that knows only the formats' definitions.
#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <limits>
#include <random>

#include "packing.hpp"

namespace {

template <class T>
struct float_format {
  static constexpr int mantissa_bits = std::is_same_v<T, tl::half> ? 10 : 7;
  static constexpr int bias = std::is_same_v<T, tl::half> ? 15 : 127;
  static constexpr unsigned infinity = (2U * bias + 1) << mantissa_bits;

  /// Infinity counts as the next power of two, which is how IEEE 754 decides on overflow.
  static double magnitude(unsigned bits) {
    const int exponent = static_cast<int>(bits >> mantissa_bits);
    const unsigned mantissa = bits & ((1U << mantissa_bits) - 1);
    if (exponent == 0) return std::ldexp(mantissa, 1 - bias - mantissa_bits);
    return std::ldexp(mantissa + (1U << mantissa_bits), exponent - bias - mantissa_bits);
  }

  static unsigned nearest(double value) {
    const double size = std::fabs(value);
    unsigned below = 0;
    for (unsigned step = 0x4000; step > 0; step /= 2) {
      if (below + step < infinity && magnitude(below + step) <= size) below += step;
    }
    const double middle = (magnitude(below) + magnitude(below + 1)) / 2;
    const bool up = size > middle || (size == middle && below % 2 == 1);
    return (std::signbit(value) ? 0x8000 : 0) + below + (up ? 1 : 0);
  }
};

constexpr double infinite = std::numeric_limits<double>::infinity();

static_assert(sizeof(tl::half) == 2 && std::is_trivial_v<tl::half>);
static_assert(sizeof(tl::bfloat16) == 2 && std::is_trivial_v<tl::bfloat16>);
static_assert(tl::half{0.1}.bits() == 0x2E66);
static_assert(tl::half{70000.0}.bits() == 0x7C00 && tl::bfloat16{-1e39}.bits() == 0xFF80);
static_assert(tl::bfloat16::from_bits(0x3F80) == 1.0F);
static_assert(tl::bfloat16::truncate(0.1).bits() == 0x3DCC);

}  // namespace

TEMPLATE_TEST_CASE("all 65536 values widen exactly and come back unchanged", "", tl::half, tl::bfloat16) {
  using format = float_format<TestType>;
  for (unsigned bits = 0; bits <= 0xFFFF; ++bits) {
    const float wide = TestType::from_bits(static_cast<std::uint16_t>(bits));
    const unsigned size = bits & 0x7FFF;
    const unsigned back = TestType{wide}.bits();
    const double expected = size == format::infinity ? infinite : format::magnitude(size);
    const bool right = size > format::infinity ? std::isnan(wide) && (back & 0x7FFF) > format::infinity
                                               : std::fabs(wide) == expected && back == bits;
    if (!right || std::signbit(wide) != (bits >= 0x8000))
      FAIL("bits " << bits << " gave " << wide << " and " << back);
  }
  SUCCEED();
}

TEMPLATE_TEST_CASE("every midpoint goes to the even neighbour", "", tl::half, tl::bfloat16) {
  using format = float_format<TestType>;
  for (unsigned below = 0; below < format::infinity; ++below) {
    const double middle = (format::magnitude(below) + format::magnitude(below + 1)) / 2;
    const long double just_above = std::nextafter(static_cast<long double>(middle), 1e300L);
    const long double just_below = std::nextafter(static_cast<long double>(middle), 0.0L);
    const bool right = TestType{middle}.bits() == below + below % 2 &&
                       TestType{-middle}.bits() == 0x8000 + below + below % 2 &&
                       TestType{std::nextafter(middle, 0.0)}.bits() == below &&
                       TestType{std::nextafter(middle, infinite)}.bits() == below + 1 &&
                       TestType{just_below}.bits() == below && TestType{just_above}.bits() == below + 1;
    if (!right) FAIL("between " << below << " and the next value");
  }
  SUCCEED();
}

TEMPLATE_TEST_CASE("random doubles round to the nearest value", "", tl::half, tl::bfloat16) {
  using format = float_format<TestType>;
  std::mt19937_64 random{20'240'229};
  std::uniform_real_distribution<double> significand{-2, 2};
  std::uniform_int_distribution<int> exponent{-format::bias - format::mantissa_bits - 4, format::bias + 3};
  for (int round = 0; round < 20'000; ++round) {
    // One in four is any bit pattern at all, and so mostly far out of range.
    const double value =
        round % 4 == 0 ? std::bit_cast<double>(random()) : std::ldexp(significand(random), exponent(random));
    if (!std::isnan(value) && TestType{value}.bits() != format::nearest(value)) FAIL(std::hexfloat << value);
  }
  SUCCEED();
}

TEST_CASE("bfloat16::truncate is the top half of the nearest fp32") {
  std::mt19937_64 random{7};
  std::uniform_real_distribution<double> significand{-2, 2};
  for (int round = 0; round < 20'000; ++round) {
    const double value = std::ldexp(significand(random), round % 280 - 155);
    const std::uint32_t top = std::bit_cast<std::uint32_t>(static_cast<float>(value)) >> 16;
    if (tl::bfloat16::truncate(value).bits() != top) FAIL(std::hexfloat << value);
  }
  CHECK(tl::bfloat16::truncate(1.01171875).bits() == 0x3F81);
  CHECK(tl::bfloat16{1.01171875}.bits() == 0x3F82);
}

TEST_CASE("rounding to 16 bits ignores the rounding mode") {
  const volatile double value = 0.1;
  std::fesetround(FE_TOWARDZERO);
  const unsigned bits = tl::bfloat16{static_cast<double>(value)}.bits();
  std::fesetround(FE_TONEAREST);
  CHECK(bits == 0x3DCD);
}

TEST_CASE("a floating argument is sent in the declared format") {
  CHECK(bits_as<tl::half>(42.0) == 0x5140);
  CHECK(bits_as<tl::bfloat16>(42.0) == 0x4228);
  CHECK(bits_as<float>(0.125) == 0x3E000000);
  CHECK(tl::layout_of<tl::hip::abi{}, float>[0].size == 4);
  CHECK(bits_as<double>(0.125F) == 0x3FC0'0000'0000'0000);
  CHECK(bits_as<float>(tl::half{42.0}) == 0x42280000);
  CHECK(bits_as<tl::half>(tl::bfloat16{42.0}) == 0x5140);
  CHECK(bits_as<tl::half>(-0.0) == 0x8000);
  CHECK(bits_as<tl::half>(1e-30) == 0);
}

TEST_CASE("a floating argument is rounded only once") {
  CHECK(bits_as<tl::bfloat16>(0.1) == 0x3DCD);
  CHECK(bits_as<tl::bfloat16>(1 + 0x1p-8 + 0x1p-30) == 0x3F81);
  CHECK(bits_as<tl::half>(1 + 0x1p-11 + 0x1p-40) == 0x3C01);
  CHECK(bits_as<tl::half>(1 + 0x1p-11L + 0x1p-60L) == 0x3C01);
  CHECK(bits_as<float>(1 + 0x1p-24L + 0x1p-60L) == 0x3F800001);
}

TEST_CASE("a finite value that overflows its parameter is refused") {
  CHECK_ERROR(bits_as<tl::half>(70000.0), tl::errc::bad_argument, "argument 0", "fp16", "70000");
  CHECK_ERROR(bits_as<tl::half>(-65520.0F), tl::errc::bad_argument, "-65520");
  CHECK_ERROR(bits_as<tl::half>(tl::bfloat16{1e10}), tl::errc::bad_argument, "fp16");
  CHECK_ERROR(bits_as<tl::bfloat16>(std::numeric_limits<float>::max()), tl::errc::bad_argument, "bf16");
  CHECK_ERROR(bits_as<float>(1e39), tl::errc::bad_argument, "fp32", "1e+39");
  CHECK_ERROR(bits_as<double>(1e400L), tl::errc::bad_argument, "fp64");
  CHECK(bits_as<tl::half>(65519.9) == 0x7BFF);
}

TEST_CASE("infinities and NaNs pass") {
  CHECK(bits_as<tl::half>(infinite) == 0x7C00);
  CHECK(bits_as<tl::bfloat16>(-infinite) == 0xFF80);
  CHECK(bits_as<float>(infinite) == 0x7F800000);

  // Dropping the low bits of this one's mantissa would leave an infinity.
  const auto low_nan = std::bit_cast<double>(std::uint64_t{0x7FF0'0000'0000'0001});
  CHECK((bits_as<tl::half>(low_nan) & 0x7FFF) > 0x7C00);
  CHECK((bits_as<tl::bfloat16>(low_nan) & 0x7FFF) > 0x7F80);
  CHECK((bits_as<float>(low_nan) & 0x7FFFFFFF) > 0x7F800000);
  CHECK((tl::bfloat16::truncate(low_nan).bits() & 0x7FFF) > 0x7F80);
  CHECK(bits_as<tl::half>(tl::half::from_bits(0x7C01)) == 0x7C01);
}
