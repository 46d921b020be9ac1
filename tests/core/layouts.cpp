// layout_of and pack, against tables that were read from real Triton binaries.
#include <optional>
#include <string>

#include "packing.hpp"

namespace {

/// "offset:size offset:size = total"
template <auto Abi, class... P>
std::string table() {
  std::string text;
  for (const tl::parameter& place : tl::layout_of<Abi, P...>) {
    text += std::to_string(place.offset) + ':' + std::to_string(place.size) + ' ';
  }
  return text + "= " + std::to_string(tl::layout_of<Abi, P...>.bytes);
}

template <class... P>
void check_on_both(const std::string& expected) {
  CHECK(table<tl::hip::abi{}, P...>() == expected);
  CHECK(table<tl::cuda::abi{}, P...>() == expected);
}

using desc2d = tl::tensor_desc<tl::half, 2>;

constexpr auto compile_time_layout = tl::layout_of<tl::hip::abi{}, float*, std::int32_t>;
static_assert(compile_time_layout.size() == 4 && compile_time_layout.bytes == 32);
static_assert(compile_time_layout[1].offset == 8 && compile_time_layout[1].size == 4);

static_assert(tl::hip::abi::triton(3, 5) == tl::hip::abi{} && tl::hip::abi::triton(3, 6) == tl::hip::abi{});
static_assert(tl::cuda::abi::triton(3, 6) == tl::cuda::abi{});

}  // namespace

TEST_CASE("pointers and scalars lie as in Triton's binaries") {
  check_on_both<float*, float*, float*, std::int32_t>("0:8 8:8 16:8 24:4 32:8 40:8 = 48");
  check_on_both<float*, bool, std::int8_t, tl::half, tl::bfloat16, float, double, std::int64_t>(
      "0:8 8:1 9:1 10:2 12:2 16:4 24:8 32:8 40:8 48:8 = 56");
  check_on_both<float*, std::int32_t, std::int32_t>("0:8 8:4 12:4 16:8 24:8 = 32");
  check_on_both<float*, std::int32_t, tl::constant<1>>("0:8 8:4 16:8 24:8 = 32");
  check_on_both<tl::aligned<float*, 16>, std::tuple<std::int8_t, std::tuple<std::int64_t>>>(
      "0:8 8:1 16:8 24:8 32:8 = 40");
  check_on_both<>("0:8 8:8 = 16");
}

TEST_CASE("descriptors lie as in Triton's binaries") {
  check_on_both<desc2d, float*>("0:8 8:8 16:8 24:8 32:8 40:1 44:4 48:4 56:8 64:8 72:8 80:8 88:8 = 96");
  CHECK(table<tl::hip::abi::triton(3, 4), desc2d, float*>() ==
        "0:8 8:8 16:8 24:8 32:8 40:4 44:4 48:8 56:8 64:8 72:8 = 80");
  CHECK(table<tl::hip::abi::triton(3, 7), desc2d>() ==
        "0:8 8:8 16:8 24:8 32:8 40:1 41:1 44:4 48:4 56:8 64:8 72:8 80:8 = 88");
  CHECK(table<tl::cuda::abi{.tma_sm = 90}, desc2d, float*>() ==
        "48:128 176:4 180:4 184:8 192:8 200:8 208:8 216:8 = 224");
  CHECK(table<tl::cuda::abi{.tma_sm = 100}, desc2d, float*>() ==
        "0:128 128:4 132:4 136:8 144:8 152:8 160:8 168:8 = 176");
  CHECK(table<tl::cuda::abi{.tma_sm = 120}, desc2d>() == table<tl::cuda::abi{.tma_sm = 100}, desc2d>());
}

TEST_CASE("the ABI decides how many hidden pointers follow") {
  CHECK(table<tl::cuda::abi::triton(3, 3), float*, int>() == "0:8 8:4 16:8 = 24");
  CHECK(table<tl::hip::abi::triton(3, 4), float*, int>() == "0:8 8:4 16:8 = 24");
  CHECK(table<tl::hip::abi::triton(3, 9), float*, int>() == "0:8 8:4 16:8 24:8 = 32");
  CHECK(table<tl::cuda::abi::native(), float*, char>() == "0:8 8:1 = 9");
  CHECK(table<tl::hip::abi::native()>() == "= 0");
}

TEST_CASE("pack takes the arguments' types as they are, and zeroes the rest") {
  const auto packed =
      tl::pack<tl::hip::abi{}>(at_address<float>(0x1122'3344'5566'7788), true, tl::half{42.0}, -2);
  words all(4);
  REQUIRE(packed.bytes().size() == 32);
  std::memcpy(all.data(), packed.bytes().data(), 32);
  CHECK(all == words{0x1122'3344'5566'7788, 0xFFFF'FFFE'5140'0001, 0, 0});

  const std::size_t offsets[] = {0, 8, 10, 12, 16, 24};
  for (std::size_t i = 0; i < std::size(offsets); ++i)
    CHECK(packed.pointers()[i] == packed.bytes().data() + offsets[i]);
}

TEST_CASE("pack deduces compound arguments") {
  float values[2] = {};
  const tl::tensor_desc<float, 1> desc{values, {2}, {1}};
  const auto packed = tl::pack<tl::hip::abi{}>(values, std::span{values}, nullptr, tl::constant<4>{},
                                               std::tuple{1, 2.0F}, desc);
  const std::uint64_t x = address_of(values);
  CHECK(values_of(packed) == words{x, x, 0, 1, 0x4000'0000, x, 2, 1, 0, 2, 1});
  CHECK(tl::pack<tl::hip::abi::native()>().bytes().empty());
}

TEST_CASE("copies of a pack are independent") {
  const auto value_through_pointer = [](const auto& packed) {
    REQUIRE(packed.pointers()[0] == packed.bytes().data());
    return *static_cast<const int*>(packed.pointers()[0]);
  };
  std::optional original{tl::pack<tl::cuda::abi{}>(1)};
  const auto copied = *original;
  auto assigned = tl::pack<tl::cuda::abi{}>(2);
  assigned = *original;
  *static_cast<int*>(original->pointers()[0]) = 3;
  original.reset();
  CHECK(value_through_pointer(copied) == 1);
  CHECK(value_through_pointer(assigned) == 1);
}

TEST_CASE("packing allocates nothing") {
  int value = 0;
  CHECK(test::count_allocations([&] {
          value = *static_cast<int*>(tl::pack<tl::cuda::abi{}, int, tl::half>(7, 0.5).pointers()[0]);
        }) == 0);
  CHECK(value == 7);
  CHECK(test::count_allocations([] { const words counted(1); }) == 1);
}

TEST_CASE("an older Triton's descriptor has no NaN padding") {
  const tl::tensor_desc<float, 1> desc{at_address<float>(0x100), {4}, {1}, tl::padding::nan};
  CHECK_ERROR(tl::pack<tl::hip::abi::triton(3, 4)>(desc), tl::errc::bad_argument, "NaN padding", "3.5");
}
