// Errors as exceptions and as values, and those that need no driver.
#include <dlfcn.h>

#include <tlaunch/cpu.hpp>

#include "packing.hpp"

static_assert(std::is_base_of_v<std::runtime_error, tl::error> &&
              std::is_nothrow_copy_constructible_v<tl::error>);

TEST_CASE("a try_ form returns the error that the plain form throws") {
  const tl::cpu::kernel<std::uint8_t> kernel{"byte", [](tl::program /*id*/, std::uint8_t /*value*/) {}};
  const tl::status fine = kernel.try_launch({.grid = {1}}, 255);
  CHECK(fine.ok());
  CHECK_NOTHROW(fine.value());

  const tl::status refused = kernel.try_launch({.grid = {1}}, 256);
  REQUIRE_FALSE(refused);
  CHECK(refused.error().driver_code() == 0);
  CHECK(std::string{refused.error().what()} ==
        "tlaunch: kernel 'byte': argument 0 (u8): expected 0 to 255, got 256");
  CHECK_ERROR(refused.value(), tl::errc::bad_argument, refused.error().what());
  CHECK_ERROR(kernel({.grid = {1}}, 256), tl::errc::bad_argument, refused.error().what());
}

TEST_CASE("a result holds a value or an error") {
  const auto packed = tl::try_pack<tl::hip::abi{}, std::uint8_t>(7);
  REQUIRE(packed.ok());
  CHECK(packed->bytes()[0] == std::byte{7});
  CHECK(&packed.value() == &*packed);

  const auto refused = tl::try_pack<tl::hip::abi{}, std::uint8_t>(-7);
  REQUIRE_FALSE(refused.ok());
  CHECK_ERROR(refused.value(), tl::errc::bad_argument, "got -7");
}

TEST_CASE("a file that cannot be read is named") {
  const std::string missing = test::fixture("no such file %s %n.cubin");
  CHECK_ERROR(tl::cuda::module::from_file(missing), tl::errc::bad_binary, missing, "cannot be read");
  CHECK_ERROR(tl::cuda::module::from_file(test::fixture("native")), tl::errc::bad_binary, "native",
              "cannot be read");
  CHECK_ERROR(tl::cuda::module::from_file(test::temp_file{""}.path()), tl::errc::bad_binary, "0 bytes");
}

TEST_CASE("with no NVIDIA driver a kernel constructs, and its launch says what is missing") {
  if (dlopen("libcuda.so.1", RTLD_LAZY) != nullptr) test::skip("this machine has a driver");
  const tl::cuda::kernel<> kernel{
      tl::cuda::module::from_file(test::fixture("native/sm_90.cubin")), "no_parameters", {.block = {32}}};
  kernel({.grid = {0}});
  CHECK_ERROR(kernel({.grid = {1}}), tl::errc::runtime_not_found, "'no_parameters'", "libcuda.so.1");
  CHECK_ERROR(tl::device_count<tl::cuda::backend>(), tl::errc::runtime_not_found, "libcuda.so.1");
}

// NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move): that is the case under test
TEST_CASE("a failure that was moved from is still that failure") {
  tl::status first = tl::error(tl::errc::bad_grid, "the cause");
  tl::status second = std::move(first);
  tl::status third;
  third = std::move(second);
  for (const tl::status* failed : {&first, &second, &third}) {
    CHECK_FALSE(failed->ok());
    CHECK_ERROR(failed->value(), tl::errc::bad_grid, "the cause");
  }
  first = tl::status();
  CHECK((first.ok() && !second.ok()));

  tl::result<std::string> refused = third.error();
  tl::result<std::string> constructed = std::move(refused);
  tl::result<std::string> assigned = std::string("a value");
  assigned = std::move(constructed);
  for (const auto* failed : {&refused, &constructed, &assigned}) {
    CHECK_FALSE(failed->ok());
    CHECK_ERROR(failed->value(), tl::errc::bad_grid, "the cause");
  }
}
// NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)

// A literal 0 is also a null pointer.
template <class Backend>
constexpr bool takes_device_0 = requires {
  tl::gpu_stream<Backend>{0};
  tl::gpu_stream<Backend>(0);
  tl::gpu_buffer<Backend, int>{0, 0};
  tl::gpu_buffer<Backend, int>(4, 0);
};
static_assert(takes_device_0<tl::hip::backend> && takes_device_0<tl::cuda::backend>);
