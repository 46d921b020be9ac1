// What reaches the driver: arguments, geometry, shared memory and launch attributes.
#include <stdexcept>

#include "rig.hpp"

namespace {

struct throwing_tensor {
  static int* data_ptr() { throw std::domain_error{"no storage"}; }
};

std::string sm_90_of(int minor) { return "triton-3." + std::to_string(minor) + "/sm_90/"; }

}  // namespace

TEST_CASE_METHOD(cuda_rig, "a launch sends the grid, the block, the stream and the arguments") {
  const auto add = triton_kernel<const float*, const float*, float*, std::int32_t>("vector_add");
  const tl::cuda::stream stream;
  // The first launch loads the kernel, and the second takes the short path.
  for (const unsigned n : {5000U, 9000U}) {
    add({.grid = {tl::ceil_div(n, 1024), 2, 3}, .stream = stream}, fake<float>(0x10), fake<float>(0x20),
        fake<float>(0x30), n);
    const gpu::launch launch = last_launch();
    CHECK(launch.kernel == "vector_add");
    CHECK(launch.grid == gpu::dim3{n / 1000, 2, 3});
    CHECK(launch.block == gpu::dim3{128, 1, 1});
    CHECK(launch.stream == stream.get());
    CHECK((launch.shared == 0 && !launch.cooperative && !launch.pdl && launch.cluster == gpu::dim3{}));
    CHECK(last_arguments() == numbers{0x10, 0x20, 0x30, n, 0, 0});
  }
}

TEST_CASE_METHOD(cuda_rig,
                 "every scalar type arrives, from every Triton release, with null hidden pointers") {
  const int minor = GENERATE(3, 4, 5, 6, 7, 8, 9);
  CAPTURE(minor);
  const auto echo =
      triton_kernel<std::uint64_t*, bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t,
                    tl::constant<nullptr>, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t,
                    tl::constant<1>, tl::half, tl::bfloat16, float, double,
                    std::tuple<std::int8_t, std::tuple<std::int64_t, std::int16_t>>>("echo", sm_90_of(minor));
  echo({.grid = {1}}, fake<std::uint64_t>(0x40), true, -113, -2, -3, -4, nullptr, 255, 65535, ~0U, ~0ULL, 1,
       42.0, 42.0, 0.125, 2.0, {5, {6, -7}});
  numbers expected{0x40,  1,      0x8F,   0xFFFE,     0xFFFFFFFD, ~0ULL - 3, 255, 65535, ~0U,
                   ~0ULL, 0x5140, 0x4228, 0x3E000000, 1ULL << 62, 5,         6,   0xFFF9};
  expected.resize(expected.size() + (minor >= 5 ? 2 : 1));
  CHECK(last_arguments() == expected);

  triton_kernel<int*, int>("store_int", sm_90_of(minor))({.grid = {1}}, fake<int>(0x40), 9);
  CHECK(last_arguments() == (minor >= 5 ? numbers{0x40, 9, 0, 0} : numbers{0x40, 9, 0}));
}

TEST_CASE_METHOD(cuda_rig, "a refused argument launches nothing") {
  using aligned = tl::aligned<float*, 16>;
  const auto add =
      triton_kernel<aligned, aligned, aligned, tl::aligned<int, 16>, tl::constant<1>>("vector_add_small");
  auto* x = fake<float>();
  add.load();
  CHECK_ERROR(add({.grid = {1}}, x, x + 1, x, 16, 1), tl::errc::bad_argument, "'vector_add'", "argument 1",
              "multiple of 16");
  CHECK_ERROR(add({.grid = {1}}, x, x, x, 17, 1), tl::errc::bad_argument, "argument 3", "17");
  CHECK_ERROR(add({.grid = {1}}, x, x, x, 16, 5), tl::errc::bad_argument, "argument 4", "got 5");
  CHECK_THROWS_AS(store_int()({.grid = {1}}, throwing_tensor{}, 1), std::domain_error);
  CHECK(gpu::launch_count() == 0);
}

TEST_CASE_METHOD(cuda_rig, "a grid is checked axis by axis") {
  const auto store = store_int();
  if (GENERATE(false, true)) store.load();

  store({.grid = {0}}, nullptr, 1);
  store({.grid = {4, 4, 0}}, nullptr, 1);
  CHECK_ERROR(store({.grid = {-1, -1}}, nullptr, 1), tl::errc::bad_grid, "'store_int'", "axis x", "-1");
  CHECK_ERROR(store({.grid = {1, 65536}}, nullptr, 1), tl::errc::bad_grid, "axis y", "65535", "65536");
  CHECK_ERROR(store({.grid = {0, 1, 65536}}, nullptr, 1), tl::errc::bad_grid, "axis z", "65535");
  CHECK_ERROR(store({.grid = {1U << 31}}, nullptr, 1), tl::errc::bad_grid, "axis x", "2147483647");
  CHECK_ERROR(store({.grid = {(1LL << 32) + 1}}, nullptr, 1), tl::errc::bad_grid, "4294967297");
  CHECK(gpu::launch_count() == 0);

  // The product of the first is zero in 32 bits.
  for (const gpu::dim3& grid : {gpu::dim3{16384, 16384, 16}, gpu::dim3{0x7FFFFFFF, 65535, 65535}}) {
    store({.grid = {grid[0], grid[1], grid[2]}}, nullptr, 1);
    CHECK(last_launch().grid == grid);
  }
}

TEST_CASE_METHOD(cuda_rig, "shared memory over 48 KiB is opted into, up to the device's limit") {
  for (const unsigned bytes : {49'152U, 49'153U, 232'448U}) {
    store_int({.num_warps = 4, .shared_bytes = bytes})({.grid = {1}}, nullptr, 1);
    CHECK(last_launch().shared == bytes);
  }
  const auto greedy = store_int({.num_warps = 4, .shared_bytes = 232'449});
  CHECK_ERROR(greedy({.grid = {1}}, nullptr, 1), tl::errc::out_of_resources, "232449", "232448");
  CHECK(gpu::launch_count() == 3);

  triton_kernel<float*, tl::half*, tl::half*, int, int>("matmul")({.grid = {1}}, nullptr, nullptr, nullptr,
                                                                  128, 128);
  CHECK((last_launch().shared == 131'072 && last_launch().block[0] == 256));
}

TEST_CASE_METHOD(cuda_rig, "static shared memory counts towards both limits") {
  const auto code = module_of("native/sm_90.cubin");
  const auto with_dynamic = [&](int bytes) {
    return tl::cuda::kernel<std::uint8_t*>{code, "static_shared", {.block = {32}, .shared_bytes = bytes}};
  };
  with_dynamic(48 * 1024 - 1023)({.grid = {1}}, nullptr);
  CHECK(with_dynamic(0).resources().static_shared_bytes == 1024);
  CHECK_ERROR(with_dynamic(232'448).load(), tl::errc::out_of_resources, "233472", "232448");
}

TEST_CASE_METHOD(cuda_rig, "two kernels of one function do not lower each other's shared memory") {
  const auto code = module_of(main_set + "store_int.cubin");
  const store_kernel large{code, "store_int", {.num_warps = 4, .shared_bytes = 200'000}};
  large.load();
  store_kernel{code, "store_int", {.num_warps = 4, .shared_bytes = 50'000}}.load();
  large({.grid = {1}}, nullptr, 1);
  CHECK(last_launch().shared == 200'000);
  CHECK(gpu::call_count("cuModuleLoadDataEx") == 1);
}

TEST_CASE_METHOD(cuda_rig, "each program of a Triton grid is one cluster") {
  const int minor = GENERATE(3, 5, 6, 9);
  CAPTURE(minor);
  const auto kernel = triton_kernel<int*, int, int>("cluster", sm_90_of(minor));
  kernel({.grid = {3, 5}}, nullptr, 1, 2);
  const gpu::launch launch = last_launch();
  CHECK(launch.grid == (minor <= 5 ? gpu::dim3{6, 10, 1} : gpu::dim3{12, 5, 1}));
  CHECK(launch.cluster == (minor <= 5 ? gpu::dim3{2, 2, 1} : gpu::dim3{4, 1, 1}));
  CHECK(launch.cluster_policy == CU_CLUSTER_SCHEDULING_POLICY_SPREAD);
  CHECK_ERROR(kernel({.grid = {1 << 30}}, nullptr, 1, 2), tl::errc::bad_grid, "axis x");
}

TEST_CASE_METHOD(cuda_rig, "an nvcc kernel's grid counts blocks, and must divide into clusters") {
  const auto code = module_of("native/sm_90.cubin");
  const tl::cuda::kernel<int*> wide{code, "any_cluster", {.block = {32}, .cluster = {8, 2}}};
  wide({.grid = {16, 2}}, nullptr);
  CHECK((last_launch().grid == gpu::dim3{16, 2, 1} && last_launch().cluster == gpu::dim3{8, 2, 1}));
  CHECK_ERROR(wide({.grid = {16, 3}}, nullptr), tl::errc::bad_grid, "(8, 2, 1)", "(16, 3, 1)");

  const tl::cuda::kernel<int*> built_in{code, "required_cluster", {.block = {32}}};
  built_in({.grid = {4}}, nullptr);
  CHECK_ERROR(built_in({.grid = {3}}, nullptr), tl::errc::bad_grid, "(2, 1, 1)");
  CHECK(gpu::launch_count() == 2);
}

TEST_CASE_METHOD(cuda_rig, "programmatic dependent launch follows the metadata") {
  triton_kernel<int*, const int*, int>("pdl")({.grid = {1}}, nullptr, nullptr, 1);
  CHECK((last_launch().pdl && !last_launch().cooperative));
}

TEST_CASE_METHOD(cuda_rig, "a cooperative grid must be resident at once") {
  const auto barrier = triton_kernel<int*, int*, int*>("grid_barrier");
  REQUIRE(barrier.resources().max_cooperative_grid == 132 * 16);
  barrier({.grid = {132, 16}}, nullptr, nullptr, nullptr);
  CHECK(last_launch().cooperative);
  CHECK_ERROR(barrier({.grid = {2113}}, nullptr, nullptr, nullptr), tl::errc::bad_grid, "2112", "2113");
  CHECK_ERROR(barrier({.grid = {65536, 256, 256}}, nullptr, nullptr, nullptr), tl::errc::bad_grid,
              "4294967296");
  CHECK(gpu::launch_count() == 1);
}

TEST_CASE_METHOD(cuda_rig, "the cooperative limit counts blocks, not clusters") {
  const auto kernel = triton_kernel<int*, int, int>("cooperative_cluster");
  // The double has room for clusters on 128 of its 132 multiprocessors.
  REQUIRE(kernel.resources().max_cooperative_grid == 128 * 16 / 4);
  CHECK_ERROR(kernel({.grid = {132 * 16}}, nullptr, 1, 2), tl::errc::bad_grid, "2048 blocks", "8448");
  CHECK_ERROR(kernel({.grid = {513}}, nullptr, 1, 2), tl::errc::bad_grid, "2052");
  kernel({.grid = {512}}, nullptr, 1, 2);
  CHECK((last_launch().cooperative && last_launch().cluster[0] == 4 && last_launch().grid[0] == 2048));
}

TEST_CASE_METHOD(cuda_rig, "resources are the driver's figures, and limit the block") {
  gpu::declare_kernel("no_parameters", {.local_bytes = 24, .registers = 128});
  const auto code = module_of("native/sm_90.cubin");
  const tl::kernel_resources used = tl::cuda::kernel<>{code, "no_parameters", {.block = {256}}}.resources();
  CHECK((used.registers == 128 && used.local_bytes == 24 && used.spilled_registers == 6));
  CHECK((used.warp_size == 32 && used.threads_per_block == 256 && used.blocks_per_multiprocessor == 2));
  CHECK_ERROR((tl::cuda::kernel<>{code, "no_parameters", {.block = {1024}}}.load()),
              tl::errc::out_of_resources, "1024", "512");
  CHECK_ERROR((tl::cuda::kernel<>{code, "no_parameters", {.block = {1, 1, 65}}}.load()),
              tl::errc::out_of_resources, "65");
}

TEST_CASE_METHOD(cuda_rig, "pointers are checked with the driver only on request") {
  int on_host = 0;
  store_int()({.grid = {1}}, &on_host, 1);
  CHECK(gpu::call_count("cuPointerGetAttribute") == 0);

  const auto careful = store_int({.num_warps = 4, .shared_bytes = 0, .check_pointers = true});
  tl::cuda::buffer<int> on_device{4};
  careful({.grid = {1}}, nullptr, 1);
  careful({.grid = {1}}, on_device.data() + 3, 1);
  CHECK(last_launch().argument<int*>(0) == on_device.data() + 3);
  CHECK_ERROR(careful({.grid = {1}}, &on_host, 1), tl::errc::bad_argument, "argument 0", "host memory");
  gpu::fail_call("cuPointerGetAttribute", CUDA_ERROR_ILLEGAL_ADDRESS);
  CHECK_ERROR(careful({.grid = {1}}, on_device, 1), tl::errc::driver_error, "argument 0", "700");
  CHECK(gpu::launch_count() == 3);
}

TEST_CASE_METHOD(cuda_rig, "hooks surround the driver's call, also when it fails") {
  const auto store = store_int();
  const tl::cuda::stream stream;
  store.load();
  std::vector<std::size_t> launches_seen;
  const auto hook = [&](const tl::launch_info& launch) {
    CHECK((launch.name == "store_int" && launch.backend == tl::device_type::cuda &&
           launch.stream == stream.get()));
    CHECK(launch.arguments[1].as<int>() == 7);
    launches_seen.push_back(gpu::launch_count());
  };
  tl::set_hooks(hook, hook);
  store({.grid = {1}, .stream = stream}, nullptr, 7);
  store({.grid = {0}, .stream = stream}, nullptr, 7);
  gpu::fail_call("cuLaunchKernelEx", CUDA_ERROR_ILLEGAL_ADDRESS);
  CHECK_FALSE(store.try_launch({.grid = {1}, .stream = stream}, nullptr, 7).ok());
  tl::clear_hooks();
  CHECK(launches_seen == std::vector<std::size_t>{0, 1, 1, 1, 1, 1});
}

TEST_CASE_METHOD(cuda_rig, "a warm launch makes no heap allocation") {
  const auto store = store_int();
  const auto tile = takes_descriptor();
  const auto clustered = triton_kernel<int*, int, int>("cooperative_cluster");
  const auto scratched = needs_scratch();
  const tl::cuda::stream stream;
  tl::cuda::buffer<float> memory{256};
  const auto launch_each = [&] {
    store({.grid = {1}}, nullptr, 1);
    store({.grid = {1}, .stream = stream, .device = 0}, nullptr, 1);
    store({.grid = {1}, .device = 1}, nullptr, 1);
    tile({.grid = {1}}, 1, {memory, {8, 32}, {32, 1}}, memory, 0, 0);
    clustered({.grid = {1}}, nullptr, 1, 2);
    scratched({.grid = {1}, .scratch = memory}, nullptr, nullptr, 1, 1);
  };
  gpu::set_recording(false);
  launch_each();
  CHECK(test::count_allocations(launch_each) == 0);
  tl::set_hooks([](const tl::launch_info& /*launch*/) {});
  CHECK(test::count_allocations(launch_each) == 0);
  tl::clear_hooks();
  CHECK(gpu::launch_count() == 18);
}
