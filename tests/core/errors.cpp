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
