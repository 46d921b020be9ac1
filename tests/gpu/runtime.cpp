// Devices, buffers, streams and the pointer check.
#include <span>

#include "raw_driver.hpp"
#include "support/slices.hpp"

TEST_CASE("an sm_90 device reports what that architecture has") {
  need_gpu();
  const tl::device_properties device = tl::properties<cuda>();
  CHECK_FALSE(device.name.empty());
  CHECK(device.warp_size == 32);
  CHECK(device.max_threads_per_block == 1024);
  CHECK(device.max_shared_bytes == 227 * 1024);
  CHECK(device.max_registers == 65536);
  CHECK(device.cooperative_launch);
  CHECK((device.max_grid == tl::grid{INT32_MAX, 65535, 65535}));
  CHECK((device.max_block == tl::grid{1024, 1024, 64}));
  CHECK((device.multiprocessor_count >= 8 && device.multiprocessor_count <= 144));
  CHECK((device.clock_khz > 500'000 && device.clock_khz < 3'000'000));
  CHECK(device.memory_clock_khz > 500'000);
  CHECK((device.memory_bus_bits >= 512 && device.memory_bus_bits <= 8192));
}

TEST_CASE("a kernel reports its resources", "[no-sanitizer]") {
  need_gpu();
  const tl::kernel_resources resources =
      tl::cuda::kernel<std::uint8_t*>{native_code(), "static_shared", {.block = {256}}}.resources();
  CHECK((resources.registers > 0 && resources.registers <= 32));
  CHECK(resources.spilled_registers == 0);
  CHECK(resources.static_shared_bytes == 1024);
  CHECK(resources.warp_size == 32);
  CHECK(resources.threads_per_block == 256);
  CHECK(resources.blocks_per_multiprocessor == 2048 / 256);
  CHECK(resources.max_cooperative_grid == 8 * tl::properties<cuda>().multiprocessor_count);
}

TEST_CASE("a buffer gives back what it was given") {
  need_gpu();
  const auto values = tabulate<std::int32_t>(GENERATE(0, 1, 1'000'003), [](int i) { return 7 * i + 1; });
  const tl::cuda::stream stream;
  buffer<std::int32_t> first{values.size()};
  first.copy_from(values, stream);
  const buffer<std::int32_t> moved = std::move(first);
  CHECK_HOLDS(moved, values);

  std::vector<std::int32_t> longer(values.size() + 1);
  CHECK_ERROR(moved.copy_to(longer), tl::errc::bad_argument, std::to_string(longer.size()));
}

TEST_CASE("a buffer is filled, sliced and copied in part") {
  need_gpu();
  test::check_slices<tl::cuda::backend>();
}

TEST_CASE("dropped buffers give their memory back", "[no-sanitizer]") {
  need_gpu();
  // Together these are more than any device has.
  for (int round = 0; round < 100; ++round) {
    REQUIRE(buffer<std::uint8_t>::try_create(std::int64_t{2} << 30).ok());
  }
}

TEST_CASE("a buffer larger than the device is out of resources", "[driver-errors]") {
  need_gpu();
  CHECK_ERROR(buffer<float>{std::int64_t{1} << 42}, tl::errc::out_of_resources, "4398046511104");
  CHECK(value_of(filled<std::int32_t>(1, 5)) == 5);
}

TEST_CASE("a copy waits for its stream") {
  need_gpu();
  const await_kernel await{native_code(), "await_flag", {.block = {1}}};
  const auto never_set = filled<std::int32_t>(1, 0);
  auto seen = filled<std::int32_t>(1);
  const raw::stream stream{false};  // the null stream does not wait for this one
  await({.grid = {1}, .stream = stream.handle}, never_set, seen, 50);
  CHECK(seen.to_vector(stream.handle).at(0) == 0);

  seen.copy_from(std::vector{unwritten});
  await({.grid = {1}, .stream = stream.handle}, never_set, seen, 50);
  tl::synchronize<cuda>(stream.handle);
  CHECK(value_of(seen) == 0);
}

TEST_CASE("the legacy and per-thread stream handles pass through") {
  need_gpu();
  auto* const stream = reinterpret_cast<cuda::stream_handle>(GENERATE(std::uintptr_t{1}, std::uintptr_t{2}));
  tile_copy copy{4};
  copy.launch(triton_kernel<device_descriptor_kernel>("device_descriptor"), {.grid = {4}, .stream = stream});
  tl::synchronize<cuda>(stream);
  CHECK_HOLDS(copy.out, copy.expected);
}

TEST_CASE("a kernel and its stream may be dropped while it runs") {
  need_gpu();
  const auto never_set = filled<std::int32_t>(1, 0);
  auto seen = filled<std::int32_t>(1);
  {
    const tl::cuda::stream stream;
    await_kernel{native_code(), "await_flag", {.block = {1}}}({.grid = {1}, .stream = stream}, never_set,
                                                              seen, 100);
  }
  CHECK(value_of(seen) == 0);
}

TEST_CASE("the pointer check refuses host memory", "[driver-errors]") {
  need_gpu();
  const auto add =
      edited_kernel<add_kernel>("vector_add", [](auto& options) { options.check_pointers = true; });
  const buffer<float> x{tabulate<float>(8, [](int i) { return i; })};
  const std::vector<float> host(4, 1);
  auto out = filled<float>(4);
  CHECK_ERROR(add({.grid = {1}}, x, std::span{host}, out, 4), tl::errc::bad_argument, "argument 1",
              "host memory");
  add({.grid = {1}}, nullptr, nullptr, nullptr, 0);
  CHECK_HOLDS(out, std::vector<float>(4, unwritten));

  add({.grid = {1}}, x, x.data() + 3, out, 4);
  CHECK_HOLDS(out, {3, 5, 7, 9});
}

TEST_CASE("the pointer check accepts pinned host memory") {
  need_gpu();
  const auto store =
      edited_kernel<store_kernel>("store_int", [](auto& options) { options.check_pointers = true; });
  store.load();
  std::int32_t* pinned = nullptr;
  raw::call("cuMemAllocHost_v2", &pinned, sizeof(*pinned));
  *pinned = unwritten;
  store({.grid = {1}}, pinned, 5);
  tl::synchronize<cuda>();
  CHECK(*pinned == 5);
  raw::call("cuMemFreeHost", pinned);
}
