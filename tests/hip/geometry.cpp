// Grids, blocks, shared memory, cooperative launches and clusters.
#include "launching.hpp"

namespace hip_test {

TEST_CASE("a grid whose product overflows 32 bits is launched", "[rocm]") {
  const strict_runtime runtime;
  hip_double_set_mode(hip_double::mode::record);
  const auto store = store_int();
  for (const dims grid :
       {dims{16384, 16384, 16}, dims{65536, 65536, 1}, dims{(1U << 24U) - 1, 65536, 65536}}) {
    store({.grid = {grid[0], grid[1], grid[2]}}, nullptr, 1);
    CHECK(last_grid() == grid);
  }
}

TEST_CASE("an empty grid launches nothing, and needs no runtime") {
  const strict_runtime runtime;
  const auto store = store_int();
  for (const tl::grid grid : {tl::grid{0}, tl::grid{5, 0}, tl::grid{5, 5, 0}}) {
    CHECK(store.try_launch({.grid = grid}, nullptr, 1).ok());
  }
  CHECK(hip_double_calls(nullptr) == 0);
}

TEST_CASE("a grid past a limit is refused with the axis and the limit, cold or warm") {
  const strict_runtime runtime;
  const auto store = store_int();
  if (GENERATE(false, true)) {
    store.load();
  }
  CHECK_ERROR(store({.grid = {-1, -1}}, nullptr, 1), errc::bad_grid, "store_int", "axis x", "got -1");
  CHECK_ERROR(store({.grid = {0, 1, -1}}, nullptr, 1), errc::bad_grid, "axis z", "got -1");
  CHECK_ERROR(store({.grid = {(1LL << 32) + 1}}, nullptr, 1), errc::bad_grid, "axis x", "4294967297");
  CHECK_ERROR(store({.grid = {1 << 24}}, nullptr, 1), errc::bad_grid, "axis x", "16777215", "16777216");
  CHECK_ERROR(store({.grid = {1, 1LL << 31}}, nullptr, 1), errc::bad_grid, "axis y", "2147483647");
  CHECK_ERROR(store({.grid = {1, 1, 1LL << 31}}, nullptr, 1), errc::bad_grid, "axis z", "2147483647");
  CHECK(hip_double_calls("hipModuleLaunchKernel") == 0);
}

TEST_CASE("a grid past the advertised limit in y or z is left to the runtime", "[rocm]") {
  const strict_runtime runtime;
  hip_double_set_mode(hip_double::mode::record);
  const auto store = store_int();
  for (const dims grid : {dims{1, 70000, 1}, dims{1, 1, 2097151}}) {
    store({.grid = {grid[0], grid[1], grid[2]}}, nullptr, 1);
    CHECK(last_grid() == grid);
  }
  if (hip_double_release() / 100 == 6) {
    CHECK_ERROR(store({.grid = {1, 2097152}}, nullptr, 1), errc::driver_error, "store_int", "the launch");
  }
}

TEST_CASE("the limit on a grid follows the block, on every axis", "[rocm]") {
  const strict_runtime runtime;
  hip_double_set_mode(hip_double::mode::record);
  const auto wave32 = load<store_int_kernel>("store_int", gfx1100);
  wave32({.grid = {1 << 24}}, nullptr, 1);
  CHECK(last_grid() == dims{1U << 24U, 1, 1});
  CHECK_ERROR(wave32({.grid = {1 << 25}}, nullptr, 1), errc::bad_grid, "33554431");

  // Up to ROCm 6.3 the runtime checks only x.
  const kernel<> tall{native_module(), "no_parameters", {.block = {1, 1024}}};
  CHECK_ERROR(tall({.grid = {1, 1 << 22}, .device = gfx942}), errc::bad_grid, "axis y", "4194303");
}

TEST_CASE("the matmul gets its 8 warps and 64 KiB of shared memory", "[rocm]") {
  const strict_runtime runtime;
  hip_double_set_mode(hip_double::mode::record);
  const int device = GENERATE(gfx942, gfx1100);
  const auto matmul = load<matmul_kernel>("matmul", device);
  matmul({.grid = {2, 3}}, nullptr, nullptr, nullptr, 384, 128);
  CHECK(last_block() == dims{device == gfx942 ? 512U : 256U, 1, 1});
  CHECK(last_launch().shared_bytes == 65536);
}

TEST_CASE("shared memory may pass 48 KiB, but not what the device has, static memory included", "[rocm]") {
  const strict_runtime runtime;
  const device_array<int> out{1};
  store_int({.shared_bytes = 49153})({.grid = {1}}, out, 1);
  CHECK(last_launch().shared_bytes == 49153);
  CHECK_ERROR(store_int({.shared_bytes = 65537})({.grid = {1}}, out, 1), errc::out_of_resources, "65537",
              "65536");

  const auto with_static = [](int bytes) {
    return kernel<std::uint8_t*>{native_module(), "static_shared", {.block = {64}, .shared_bytes = bytes}};
  };
  CHECK(with_static(64512).resources().static_shared_bytes == 1024);
  CHECK_ERROR(with_static(64513).load(), errc::out_of_resources, "65537", "65536");
  CHECK(hip_double_launch_count() == 1);
}

TEST_CASE("a block that the device cannot run is refused at load") {
  const strict_runtime runtime;
  hip_double_set_attribute(gfx942, attribute_max_threads_per_block, 128);
  CHECK_ERROR(store_int().load(), errc::out_of_resources, "256", "128");
}

TEST_CASE("a cooperative grid may fill the device, and no more") {
  const strict_runtime runtime;
  hip_double_set_mode(hip_double::mode::record);
  hip_double_set_attribute(gfx942, attribute_multiprocessor_count, 304);
  const auto store = store_int({.cooperative = true});
  if (!has_cooperative_launch()) {
    CHECK_ERROR(store({.grid = {1}}, nullptr, 1), errc::runtime_not_found, "ROCm 5.5");
    return;
  }
  CHECK(store.resources().max_cooperative_grid == 304 * 8);
  store({.grid = {304, 4, 2}}, nullptr, 1);
  CHECK(last_launch().cooperative == 1);
  CHECK_ERROR(store({.grid = {304 * 8 + 1}}, nullptr, 1), errc::bad_grid, "2432", "2433");
  CHECK_ERROR(store({.grid = {65536, 65536}}, nullptr, 1), errc::bad_grid, "2432");
  CHECK(hip_double_calls("hipModuleLaunchCooperativeKernel") == 1);

  hip_double_set_attribute(gfx942, attribute_cooperative_launch, 0);
  CHECK_ERROR(store_int({.cooperative = true}).load(), errc::out_of_resources, "cooperative");
}

TEST_CASE("num_ctas makes clusters along x, and the cooperative limit counts their blocks") {
  const strict_runtime runtime{"gfx1250,gfx1250"};
  const auto stem = test::fixture("triton-3.6/gfx1250/cluster");
  const auto plain = tl::triton::load<cluster_kernel>(stem + ".hsaco");
  if (hip_double_release() < 700) {
    CHECK_ERROR(plain.load(), errc::runtime_not_found, "hipDrvLaunchKernelEx");
    return;
  }
  plain({.grid = {3, 2}}, nullptr, 1536, 0);
  CHECK(last_grid() == dims{12, 2, 1});
  CHECK(std::to_array(last_launch().cluster) == dims{4, 1, 1});
  CHECK(last_launch().cooperative == 0);
  CHECK_ERROR(plain({.grid = {1 << 23}}, nullptr, 0, 0), errc::bad_grid, "axis x", "8388607");

  auto options = tl::triton::metadata<tl::hip::backend>::from_file(stem + ".json").options;
  options.cooperative = true;
  const cluster_kernel cooperative{triton_module("cluster", "gfx1250"), "cluster", options};
  CHECK_ERROR(cooperative({.grid = {32}}, nullptr, 0, 0), errc::bad_grid, "at most 32 blocks", "128");
  cooperative({.grid = {8}}, nullptr, 0, 0);
  CHECK(last_grid() == dims{32, 1, 1});
  CHECK(last_launch().cooperative == 1);
}

TEST_CASE("options that only CUDA has are refused") {
  CHECK_ERROR(store_int({.pdl = true}), errc::bad_argument, ".pdl");
  CHECK_ERROR(store_int({.tensor_maps = {{}}}), errc::bad_argument, ".tensor_maps");
}

}  // namespace hip_test
