// The signature against the binary's own table, for code objects 3 to 6 and bundles; and damaged binaries.
#include <cstring>
#include <map>
#include <random>

#include "launching.hpp"

namespace hip_test {
namespace {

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

/// An hsaco as an assembler leaves it when its source names no target: only the ELF flags have the processor.
std::vector<std::byte> without_target(std::uint32_t flags) {
  auto image = test::read_bytes(test::fixture("native/gfx942_v5.hsaco"));
  set_in_note(image, "amdhsa.targe", 'x');
  std::memcpy(&image[48], &flags, sizeof flags);
  return image;
}

/// Moves saxpy's parameters, which are at 0, 8, 16 and 24.
tl::hip::module saxpy_at(const std::array<int, 4>& offsets) {
  auto image = test::read_bytes(test::fixture("native/gfx942_v5.hsaco"));
  const std::string_view text{reinterpret_cast<const char*>(image.data()), image.size()};
  auto at = text.rfind(".args", text.find("\xA5saxpy"));
  for (const int offset : offsets) {
    at = text.find(".offset", at) + 7;
    image[at] = static_cast<std::byte>(offset);
  }
  return tl::hip::module{image};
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

TEST_CASE("an hsaco that names no target goes by its ELF header") {
  const auto [arch, number] = GENERATE(table<std::string, std::uint32_t>({{"gfx950", 0x4F},
                                                                          {"gfx1150", 0x43},
                                                                          {"gfx1151", 0x4A},
                                                                          {"gfx1200", 0x48},
                                                                          {"gfx1201", 0x4E},
                                                                          {"gfx1250", 0x49}}));
  const strict_runtime runtime{(arch + ",gfx942").c_str()};
  const saxpy_kernel saxpy{tl::hip::module{without_target(number)}, "saxpy", {.block = {64}}};
  saxpy({.grid = {1}}, 2.0, nullptr, nullptr, 77);
  CHECK(kernarg_at<int>(24) == 77);
  CHECK_ERROR(saxpy.load(1), errc::bad_binary, "got code for " + arch);
}

TEST_CASE("the ELF header also gives the modes, and a processor that it cannot name is left to the runtime") {
  const strict_runtime runtime{"gfx942:sramecc+:xnack+,gfx942:sramecc+:xnack-"};
  const saxpy_kernel no_xnack{tl::hip::module{without_target(0xE4C)}, "saxpy", {.block = {64}}};
  CHECK_ERROR(no_xnack.load(0), errc::bad_binary, "got code for gfx942:sramecc+:xnack-");
  CHECK(no_xnack.try_load(1).ok());
  CHECK_ERROR(saxpy_kernel(tl::hip::module{without_target(0xFE)}, "saxpy", {.block = {64}}).load(),
              errc::bad_binary, "processor 0xfe", "hipErrorNoBinaryForGpu");
}

TEST_CASE("a generic target covers its own family and no other") {
  using tl::detail::hip::generic_covers;
  const std::map<std::string, std::string> family_of{
      {"gfx906", "gfx9"},     {"gfx942", "gfx9-4"},   {"gfx950", "gfx9-4"}, {"gfx1012", "gfx10-1"},
      {"gfx1030", "gfx10-3"}, {"gfx1100", "gfx11"},   {"gfx1151", "gfx11"}, {"gfx1170", "gfx11-7"},
      {"gfx1201", "gfx12"},   {"gfx1250", "gfx12-5"}, {"gfx1310", "gfx13"}};
  for (const auto& [processor, own] : family_of) {
    for (const auto& other : family_of) {
      CAPTURE(processor, other.second);
      CHECK(generic_covers(other.second + "-generic", processor) == (other.second == own));
    }
  }
}

TEST_CASE("a bundle's entries are found under LLVM's later triple") {
  std::string image = test::read_text(test::fixture("native/gfx942_gfx1100.bundle"));
  for (std::size_t at = 0; (at = image.find("amdgcn-amd-amdhsa")) != std::string::npos;) {
    image.replace(at, 6, "amdgpu");
  }
  const strict_runtime runtime;
  const saxpy_kernel saxpy{tl::hip::module{std::as_bytes(std::span(image))}, "saxpy", {.block = {64}}};
  CHECK(saxpy.resources(gfx1100).warp_size == 32);
}

TEST_CASE("an assembly kernel's parameters go to its own offsets: with gaps, packed or out of order",
          "[rocm]") {
  using offsets = std::array<int, 4>;
  const offsets at = GENERATE(offsets{0, 4, 12, 20}, offsets{0, 4, 14, 24}, offsets{24, 0, 8, 16});
  const strict_runtime runtime;
  hip_double_set_mode(hip_double::mode::record);  // the code still reads the old offsets
  const auto code = saxpy_at(at);
  const device_array<float> x{1};
  const device_array<float> y{1};
  saxpy_kernel(code, "saxpy", {.block = {64}})({.grid = {1}}, 2.0, x, y, 77);
  const auto offset = [&](std::size_t index) { return static_cast<std::size_t>(at[index]); };
  CHECK((kernarg_at<float>(offset(0)) == 2 && kernarg_at<int>(offset(3)) == 77));
  CHECK((kernarg_at<float*>(offset(1)) == x.get() && kernarg_at<float*>(offset(2)) == y.get()));
  CHECK_ERROR((kernel<double, const float*, float*, int>{code, "saxpy", {.block = {64}}}),
              errc::signature_mismatch);
}

TEST_CASE("parameters that overlap, and a struct that would be misaligned, are refused") {
  CHECK_ERROR(saxpy_kernel(saxpy_at({0, 8, 12, 24}), "saxpy", {.block = {64}}), errc::bad_binary, "overlap");
  CHECK_ERROR(saxpy_kernel(saxpy_at({20, 8, 16, 0}), "saxpy", {.block = {64}}), errc::bad_binary, "overlap");
  using takes_struct = kernel<float, tl::by_value<std::array<double, 1>>, float*, int>;
  CHECK_ERROR(takes_struct(saxpy_at({0, 4, 12, 20}), "saxpy", {.block = {64}}), errc::signature_mismatch,
              "parameter 1", "at offset 4");
  auto image = test::read_bytes(test::fixture("native/gfx942_v4.hsaco"));
  set_in_note(image, "\xA7.offset", 127);
  CHECK_ERROR(tl::hip::module{image}, errc::bad_binary, "corrupt");
}

TEST_CASE("code for another device is refused, naming both", "[rocm]") {
  const strict_runtime runtime;
  CHECK_ERROR(store_int().load(gfx1100), errc::bad_binary, "store_int", "gfx1100", "gfx942");
  CHECK(hip_double_calls("hipModuleLoadData") == 0);
}

TEST_CASE("a compressed bundle runs only if the caller gives up the check by name", "[rocm]") {
  const strict_runtime runtime;
  const auto code = native_module("compressed.bundle");
  CHECK_ERROR(saxpy_kernel(code, "saxpy", {.block = {64}}), errc::bad_binary, "cannot be checked",
              "--no-offload-compress", ".allow_unchecked");
  const tl::hip::options unchecked{.block = {64}, .allow_unchecked = true};
  const saxpy_kernel saxpy{code, "saxpy", unchecked};
  if (hip_double_release() < 602) {
    CHECK_ERROR(saxpy.load(), errc::bad_binary, "a compressed bundle", "ROCm 6.2");
    return;
  }
  need_results();
  use_device(GENERATE(gfx942, gfx1100));
  const device_array<float> y{std::vector<float>{1}};
  saxpy({.grid = {1}}, 2.0, y, y, 1);
  CHECK(y.read()[0] == 3);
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

// AMD's loader would copy it to outside the memory that it has allocated.
TEST_CASE("a segment with a damaged address or size is refused") {
  const auto intact = test::read_bytes(test::fixture("native/gfx942_v5.hsaco"));
  const std::size_t segment = GENERATE(1U, 2U, 3U);  // those that are loaded
  const std::size_t address = 64 + 56 * segment + 16;
  for (std::size_t bit = 0; bit < 64; ++bit) {
    CAPTURE(segment, bit);
    auto image = intact;
    image[address + bit / 8] ^= std::byte{1} << bit % 8;
    CHECK_ERROR(tl::hip::module{image}, errc::bad_binary, "corrupt", "segments");
  }
  auto image = intact;
  std::fill_n(&image[address + 24], 8, GENERATE(std::byte{0}, std::byte{0xFF}));
  CHECK_ERROR(tl::hip::module{image}, errc::bad_binary, "corrupt", "segments");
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
