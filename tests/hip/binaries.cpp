// The signature against the binary's own table, for code objects 3 to 6 and bundles; and damaged binaries.
#include <random>

#include "launching.hpp"

namespace hip_test {
namespace {

struct affine {
  char tag;
  double scale;
  int offset;
};

const std::vector<std::string> readable_native{"gfx90a_v3.hsaco",       "gfx942_v4.hsaco",
                                               "gfx942_v5.hsaco",       "gfx942_v6.hsaco",
                                               "gfx942_gfx1100.bundle", "gfx942_xnack.bundle"};

/// Sets the one-byte number after each `key` of the metadata note.
void set_in_note(std::vector<std::byte>& image, std::string_view key, int value, std::size_t skipped = 0) {
  const std::string_view text{reinterpret_cast<const char*>(image.data()), image.size()};
  for (auto at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
    if (at >= skipped) {
      image[at + key.size()] = static_cast<std::byte>(value);
    }
  }
}

}  // namespace

TEST_CASE("hipcc kernels of every code object version and bundle get their arguments") {
  const auto file = GENERATE(from_range(readable_native));
  INFO(file);
  const strict_runtime runtime{file == "gfx90a_v3.hsaco" ? "gfx90a,gfx90a" : nullptr};
  const auto code = native_module(file);
  const device_array<double> out{1};

  const kernel<std::int8_t, tl::by_value<affine>, double*> by_value{code, "struct_by_value", {.block = {1}}};
  by_value({.grid = {1}}, -3, {{'t', 0.5, 9}}, out);
  CHECK(last_launch().kernarg_size == 40);
  CHECK(kernarg_at<std::int8_t>(0) == -3);
  CHECK(kernarg_at<affine>(8).scale == 0.5);
  CHECK(kernarg_at<affine>(8).offset == 9);
  CHECK(kernarg_at<double*>(32) == out.get());

  kernel<>{code, "no_parameters", {.block = {8, 4, 2}, .shared_bytes = 48}}({.grid = {5, 6, 7}});
  CHECK(last_launch().kernarg_size == 0);
  CHECK(last_block() == dims{8, 4, 2});
  CHECK(last_grid() == dims{5, 6, 7});
  CHECK(last_launch().shared_bytes == 48);
  CHECK(hip_double_calls("hipModuleLoadData") == 1);
}

TEST_CASE("a wrong count, size, kind or block is refused for every code object version and bundle") {
  const auto file = GENERATE(from_range(readable_native));
  INFO(file);
  const strict_runtime runtime;
  const auto code = native_module(file);
  const tl::hip::options options{.block = {64}};
  CHECK_ERROR((kernel<float, const float*, float*>{code, "saxpy", options}), errc::signature_mismatch,
              "saxpy", "parameter 3", "the signature has nothing");
  CHECK_ERROR((kernel<float, const float*, float*, int, int>{code, "saxpy", options}),
              errc::signature_mismatch, "parameter 4", "the binary has nothing");
  CHECK_ERROR((kernel<double, const float*, float*, int>{code, "saxpy", options}), errc::signature_mismatch,
              "parameter 0", "(fp64, ", "(4 B, pointer, pointer, 4 B)");
  CHECK_ERROR((kernel<float, std::int64_t, float*, int>{code, "saxpy", options}), errc::signature_mismatch,
              "parameter 1", "the binary has a pointer");
  CHECK_ERROR(grid_ids_kernel(code, "bounded", {.block = {129}}), errc::signature_mismatch,
              "at most 128 threads");
  CHECK(grid_ids_kernel::try_create(code, "bounded", {.block = {16, 8}}).ok());
  CHECK_ERROR(saxpy_kernel(code, "saxpy.kd", options), errc::kernel_not_found, "saxpy.kd", "struct_by_value");
  CHECK(hip_double_calls(nullptr) == 0);
}

TEST_CASE("the count of hidden pointers comes from the ABI, so a forgotten pointer is not taken for one") {
  const tl::hip::options options{.num_warps = 4, .shared_bytes = 4};
  CHECK_ERROR((kernel<int*, int*>{triton_module("grid_barrier"), "grid_barrier", options}),
              errc::signature_mismatch, "2 hidden", "4 parameters", "5 parameters");
  const auto older = tl::hip::module::from_file(test::fixture("triton-3.4/gfx942/store_int.hsaco"));
  CHECK_ERROR(store_int_kernel(older, "store_int", options), errc::signature_mismatch,
              "hidden scratch pointer");
  CHECK(store_int_kernel::try_create(older, "store_int",
                                     {.num_warps = 4, .shared_bytes = 0, .abi = tl::hip::abi::triton(3, 4)})
            .ok());
  CHECK_ERROR(store_int_kernel(triton_module("store_int"), "store_int", {.block = {256}}),
              errc::signature_mismatch, "0 hidden");

  const auto newer = tl::hip::module::from_file(test::fixture("triton-3.7/gfx942/host_descriptor.hsaco"));
  CHECK_ERROR(host_descriptor_kernel(newer, "host_descriptor", options), errc::signature_mismatch,
              "argument 1");
}

TEST_CASE("AMD's hardware descriptors are refused") {
  const auto path = test::fixture("triton-3.9/gfx1250/host_descriptor.hsaco");
  CHECK_ERROR(tl::triton::load<host_descriptor_kernel>(path), errc::bad_binary, "TDM");
  CHECK_ERROR(host_descriptor_kernel(tl::hip::module::from_file(path), "host_descriptor",
                                     {.num_warps = 4, .shared_bytes = 0}),
              errc::signature_mismatch, "48 bytes");
}

TEST_CASE("every entry of a bundle is checked") {
  auto image = test::read_bytes(test::fixture("native/gfx942_gfx1100.bundle"));
  const std::string_view text{reinterpret_cast<const char*>(image.data()), image.size()};
  set_in_note(image, "\xA5.size", 2, text.rfind("\177ELF"));
  CHECK_ERROR(saxpy_kernel(tl::hip::module{image}, "saxpy", {.block = {64}}), errc::signature_mismatch,
              "2 bytes");
}

TEST_CASE("each device gets the entry of a bundle that suits it") {
  const bool by_feature = GENERATE(false, true);
  const strict_runtime runtime{by_feature ? "gfx942:sramecc+:xnack+,gfx942:sramecc+:xnack-" : nullptr};
  const saxpy_kernel saxpy{
      native_module(by_feature ? "gfx942_xnack.bundle" : "gfx942_gfx1100.bundle"), "saxpy", {.block = {64}}};
  CHECK(saxpy.resources(0).warp_size == 64);
  CHECK(saxpy.resources(1).warp_size == (by_feature ? 64 : 32));
  CHECK(leaks() == "2 modules\n");
}

TEST_CASE("code for another device is refused, naming both") {
  const strict_runtime runtime;
  CHECK_ERROR(store_int().load(gfx1100), errc::bad_binary, "store_int", "gfx1100", "gfx942");
  CHECK(hip_double_calls("hipModuleLoadData") == 0);
}

TEST_CASE("a compressed bundle runs only if the caller gives up the check by name") {
  const strict_runtime runtime;
  const auto code = native_module("compressed.bundle");
  CHECK_ERROR(saxpy_kernel(code, "saxpy", {.block = {64}}), errc::bad_binary, "cannot be checked",
              ".allow_unchecked");
  const tl::hip::options unchecked{.block = {64}, .allow_unchecked = true};
  const saxpy_kernel saxpy{code, "saxpy", unchecked};
  if (hip_double_release() < 602) {
    CHECK_ERROR(saxpy.load(), errc::bad_binary, "a compressed bundle", "hipErrorInvalidImage");
    return;
  }
  saxpy({.grid = {1}, .device = gfx1100}, 2.0, nullptr, nullptr, 0);
  CHECK(kernarg_at<float>(0) == 2);
  CHECK_ERROR(saxpy_kernel(code, "absent", unchecked).load(), errc::kernel_not_found, "absent");
  CHECK_ERROR(grid_ids_kernel(code, "bounded", {.block = {256}, .allow_unchecked = true}).load(),
              errc::out_of_resources, "128");
}

TEST_CASE("allow_unchecked does not switch off a check that can be made") {
  CHECK_ERROR(store_int_kernel(native_module(), "saxpy", {.block = {64}, .allow_unchecked = true}),
              errc::signature_mismatch, "parameter 0");
}

TEST_CASE("registers and spills come from the runtime and the binary, and spills are not private memory") {
  const strict_runtime runtime;
  auto image = test::read_bytes(test::fixture("triton-3.6/gfx942/store_int.hsaco"));
  set_in_note(image, ".vgpr_count", 41);
  set_in_note(image, ".vgpr_spill_count", 7);
  set_in_note(image, ".private_segment_fixed_size", 120);
  const store_int_kernel store{tl::hip::module{image}, "store_int", {.num_warps = 4, .shared_bytes = 20000}};
  const auto resources = store.resources();
  CHECK(resources.registers == 41);
  CHECK(resources.spilled_registers == 7);
  CHECK(resources.local_bytes == 120);
  CHECK(resources.threads_per_block == 256);
  CHECK(resources.blocks_per_multiprocessor == 3);
  CHECK(resources.max_cooperative_grid == 6);
}

TEST_CASE("what is not AMD code is refused") {
  CHECK_ERROR(tl::hip::module{std::span<const std::byte>{}}, errc::bad_binary, "0 bytes");
  CHECK_ERROR(native_module("sm_90.cubin"), errc::bad_binary, "sm_90.cubin");
  CHECK_ERROR(native_module("kernels.hip"), errc::bad_binary, "an hsaco or an offload bundle");
  CHECK_ERROR(native_module("absent.hsaco"), errc::bad_binary, "absent.hsaco");
}

// The runtime is given no length, so it would read past the end.
TEST_CASE("a binary that is cut short anywhere is refused") {
  const std::string file = GENERATE("triton-3.6/gfx1100/echo.hsaco", "native/gfx90a_v3.hsaco",
                                    "native/gfx942_gfx1100.bundle", "native/compressed.bundle");
  INFO(file);
  const auto image = test::read_bytes(test::fixture(file));
  std::vector<std::size_t> accepted;
  for (std::size_t size = 0; size < image.size();
       size += size < 300 || image.size() - size < 100 ? 1U : 61U) {
    const auto code = tl::hip::module::try_create(std::span{image}.first(size));
    if (code.ok() || code.error().code() != errc::bad_binary) {
      accepted.push_back(size);
    }
  }
  CAPTURE(accepted);
  CHECK(accepted.empty());
}

TEST_CASE("a corrupt binary is refused, or else launches with the bytes that an intact one would get") {
  const strict_runtime runtime;
  hip_double_set_mode(hip_double::mode::record);
  const std::string file = GENERATE("gfx942_v5.hsaco", "gfx942_gfx1100.bundle");
  const auto intact = test::read_bytes(test::fixture("native/" + file));
  const auto launch = [](const std::vector<std::byte>& image) {
    const auto code = tl::hip::module::try_create(image);
    const auto saxpy = code ? saxpy_kernel::try_create(*code, "saxpy", {.block = {64}}) : code.error();
    return saxpy && saxpy->try_launch({.grid = {1}}, 2.0, nullptr, nullptr, 77).ok();
  };
  std::mt19937 random{1};
  int refused = 0;
  int wrong = 0;
  for (int round = 0; round < 300; ++round) {
    auto image = intact;
    const std::size_t reach = round % 3 == 0 ? 256 : image.size();  // the headers get a third of the damage
    image[random() % reach] ^= static_cast<std::byte>(1 + random() % 255);
    if (launch(image)) {
      wrong += kernarg_at<float>(0) == 2 && kernarg_at<int>(24) == 77 ? 0 : 1;
    } else {
      ++refused;
    }
  }
  CHECK(wrong == 0);
  CHECK(refused > 30);
  CHECK(refused < 270);
}

}  // namespace hip_test
