// Pointers, tensors and descriptors as parameters, and argument_traits.
#include <memory>
#include <memory_resource>
#include <span>
#include <stdexcept>

#include "packing.hpp"

namespace {

// Each offers one way more than the last, and each way gives another address.
struct with_get {
  static float* get() { return at_address<float>(0x100); }
};
struct with_data : with_get {
  static float* data() { return at_address<float>(0x200); }
};
struct with_data_ptr : with_data {
  static void* data_ptr() { return at_address<float>(0x300); }
};
struct with_conversion : with_data_ptr {
  operator float*() const { return at_address<float>(0x400); }
};
struct with_traits : with_conversion {};

struct failing_tensor {
  static float* data_ptr() { throw std::domain_error{"no storage"}; }
};

struct meters {
  double value;
};
struct interval {
  int first;
  int last;
};
struct foreign_half {
  std::uint16_t bits;
};

constexpr std::array<std::int64_t, 2> tensor_shape{6, 8};
constexpr std::array<std::int64_t, 2> tensor_strides{16, 1};

tl::tensor_view float_tensor() {
  return {
      at_address<void>(0x1000), tl::dtype::fp32, tl::device_type::hip, 0, 4096, tensor_shape, tensor_strides};
}

}  // namespace

template <>
struct tl::argument_traits<with_traits> {
  static float* convert(const with_traits& /*value*/) { return at_address<float>(0x500); }
};

template <>
struct tl::argument_traits<meters> {
  static double convert(const meters& length) { return length.value; }
};

template <>
struct tl::argument_traits<interval> {
  using parameter = std::tuple<std::int16_t, std::int64_t>;
  static auto convert(const interval& range) { return std::tuple{range.first, range.last}; }
};

template <>
struct tl::argument_traits<foreign_half> {
  using parameter = tl::half;
};

TEST_CASE("a pointer comes from traits, conversion, data_ptr(), data() or get(), in that order") {
  CHECK(bits_as<float*>(with_traits{}) == 0x500);
  CHECK(bits_as<float*>(with_conversion{}) == 0x400);
  CHECK(bits_as<float*>(with_data_ptr{}) == 0x300);
  CHECK(bits_as<float*>(with_data{}) == 0x200);
  CHECK(bits_as<float*>(with_get{}) == 0x100);
  CHECK(bits_as<const void*>(with_conversion{}) == 0x400);
}

TEST_CASE("standard types stand for pointers") {
  float values[4] = {};
  const auto owner = std::make_unique<float>();
  std::pmr::vector<float> own_allocator(4);
  CHECK(bits_as<float*>(values) == address_of(values));
  CHECK(bits_as<const float*>(std::span{values}.subspan(1)) == address_of(values + 1));
  CHECK(bits_as<float*>(owner) == address_of(owner.get()));
  CHECK(bits_as<float*>(own_allocator) == address_of(own_allocator.data()));
  CHECK(bits_as<void*>(values) == address_of(values));
  CHECK(bits_as<float*>(nullptr) == 0);
  CHECK(bits_as<tl::fp8e4nv*>(at_address<tl::fp8e4nv>(0x11)) == 0x11);
  CHECK(bits_as<std::int64_t*>(at_address<long long>(0x18)) == 0x18);
}

TEST_CASE("an exception from data_ptr() reaches the caller") {
  CHECK_THROWS_AS(bits_as<float*>(failing_tensor{}), std::domain_error);
}

TEST_CASE("an aligned pointer must be a multiple") {
  using pointer = tl::aligned<float*, 16>;
  auto* x = at_address<float>(0x1000);
  CHECK(bits_as<pointer>(x + 4) == 0x1010);
  CHECK(bits_as<pointer>(nullptr) == 0);
  CHECK_ERROR((tl::pack<tl::hip::abi{}, pointer, pointer>(x, x + 1)), tl::errc::bad_argument,
              "argument 1 (*fp32)", "multiple of 16", "0x1004");
}

TEST_CASE("under_2gib needs a small extent, or the caller's word") {
  using pointer = tl::under_2gib<std::int8_t*>;
  auto* x = at_address<std::int8_t>(0x1000);
  constexpr std::size_t limit = std::size_t{1} << 31;
  CHECK(bits_as<pointer>(std::span{x, limit - 1}) == 0x1000);
  CHECK(bits_as<pointer>(nullptr) == 0);
  CHECK(bits_as<pointer>(tl::assume_under_2gib(x)) == 0x1000);
  CHECK_ERROR(bits_as<pointer>(std::span{x, limit}), tl::errc::bad_argument, "under 2 GiB",
              "2147483648 bytes");

  using both = tl::under_2gib<tl::aligned<float*, 16>>;
  auto* y = at_address<float>(0x1000);
  CHECK_ERROR(bits_as<both>(std::span{y, limit / 4}), tl::errc::bad_argument, "2147483648 bytes");
  CHECK_ERROR(bits_as<both>(tl::assume_under_2gib(y + 1)), tl::errc::bad_argument, "multiple of 16");
}

TEST_CASE("a tensor is checked at run time") {
  tl::tensor_view tensor = float_tensor();
  CHECK(bits_as<tl::under_2gib<float*>>(tensor) == 0x1000);
  CHECK_ERROR(bits_as<tl::half*>(tensor), tl::errc::bad_argument, "of fp16", "of fp32");

  SECTION("its kind of device") {
    tensor.device = tl::device_type::cpu;
    CHECK_ERROR(bits_as<float*>(tensor), tl::errc::bad_argument, "hip", "on cpu");
  }
  SECTION("its device against the other tensors'") {
    tensor.device_index = 1;
    CHECK_ERROR((tl::pack<tl::hip::abi{}, float*, float*>(float_tensor(), tensor)), tl::errc::bad_argument,
                "argument 1", "device 0", "device 1");
  }
  SECTION("whether it may be written") {
    tensor.read_only = true;
    CHECK(bits_as<const float*>(tensor) == 0x1000);
    CHECK_ERROR(bits_as<float*>(tensor), tl::errc::bad_argument, "read-only");
  }
  SECTION("its extent") {
    tensor.extent = tl::unknown_extent;
    CHECK_ERROR(bits_as<tl::under_2gib<float*>>(tensor), tl::errc::bad_argument, "unknown size");
  }
}

TEST_CASE("a descriptor expands to base, shape, strides, padding, shape and strides") {
  using desc = tl::tensor_desc<float, 2>;
  auto* x = at_address<float>(0x1000);
  const words zero_padded{0x1000, 6, 8, 16, 1, 0, 6, 8, 16, 1};
  const words nan_padded{0x1000, 6, 8, 16, 1, 1, 6, 8, 16, 1};
  CHECK(sent_as<desc>({x, {std::size_t{6}, 8}, {16LL, 1U}}) == zero_padded);
  CHECK(sent_as<desc>({x, tensor_shape, tensor_strides, tl::padding::nan}) == nan_padded);
  CHECK(sent_as<desc>(desc{x, {6, 8}, {16, 1}}) == zero_padded);
  CHECK(sent_as<tl::tensor_desc<const float, 2>>(desc{x, {6, 8}, {16, 1}}) == zero_padded);
  CHECK(sent_as<desc>(float_tensor()) == zero_padded);
  CHECK(sent_as<desc>({float_tensor(), tl::padding::nan}) == nan_padded);
  CHECK(sent_as<std::tuple<int, tl::tensor_desc<float, 1>, int>>({7, {x, {5}, {1}}, 9}) ==
        words{7, 0x1000, 5, 1, 0, 5, 1, 9});
}

TEST_CASE("a descriptor that the parameters cannot carry is refused") {
  using desc = tl::tensor_desc<float, 2>;
  auto* x = at_address<float>(0x1000);
  CHECK_ERROR(sent_as<desc>({x, {1LL << 31, 8}, {8, 1}}), tl::errc::bad_argument, "shape[0]", "2147483648");
  CHECK_ERROR(sent_as<desc>({x, {6, -8}, {8, 1}}), tl::errc::bad_argument, "shape[1]", "-8");
  CHECK_ERROR(sent_as<desc>({x, {6, 8}, {8, 1}, tl::padding::zero, true}), tl::errc::bad_argument,
              "round_to_tf32");
  CHECK_ERROR((sent_as<tl::tensor_desc<float, 3>>(float_tensor())), tl::errc::bad_argument, "3 dimensions",
              "one of 2");
}

TEST_CASE("argument_traits converts an argument, which is then checked like any other") {
  CHECK(bits_as<tl::half>(meters{42}) == 0x5140);
  CHECK_ERROR(bits_as<tl::half>(meters{1e6}), tl::errc::bad_argument, "fp16");
  CHECK(values_of(tl::pack<tl::hip::abi{}>(meters{2})) == words{0x4000'0000'0000'0000});
}

TEST_CASE("argument_traits gives a type a meaning in a signature") {
  CHECK(sent_as<interval>(interval{-1, -1}) == words{0xFFFF, ~0ULL});
  CHECK_ERROR(sent_as<interval>(interval{40000, 0}), tl::errc::bad_argument, "argument 0[0] (i16)");

  CHECK(bits_as<foreign_half>(42.0) == 0x5140);
  CHECK(bits_as<float>(foreign_half{0x5140}) == 0x42280000);
  CHECK(bits_as<tl::half*>(at_address<foreign_half>(0x20)) == 0x20);
  CHECK(bits_as<const foreign_half*>(at_address<tl::half>(0x20)) == 0x20);
#if defined(__FLT16_MANT_DIG__) && defined(__x86_64__)
  CHECK(bits_as<tl::half>(static_cast<_Float16>(42.0F)) == 0x5140);
  CHECK(bits_as<tl::half*>(at_address<_Float16>(0x20)) == 0x20);
#endif
}
