// Buffers, streams and devices, and what happens when the driver fails.
#include <set>

#include "rig.hpp"
#include "support/slices.hpp"

namespace {

using backend = tl::cuda::backend;

/// One use of everything that calls the driver, each on a cold kernel.
void use_everything() {
  const tl::cuda::stream stream;
  tl::cuda::buffer<float> memory{std::vector<float>(256)};
  tl::cuda::options options = options_of("device_descriptor");
  options.shared_bytes = 100'000;
  options.profile_scratch = {16, 16};
  options.check_pointers = true;
  needs_scratch(options)({.grid = {2}, .stream = stream}, memory, memory, 1, 1);
  takes_descriptor()({.grid = {1}, .device = 1}, 1, {fake<float>(), {8, 32}, {32, 1}}, nullptr, 0, 0);
  triton_kernel<int*, int, int>("cooperative_cluster")({.grid = {1}}, nullptr, 1, 2);
  saxpy_kernel{module_of("native/sm_90.ptx"), "saxpy", {.block = {32}}}({.grid = {1}}, 1.0, memory, memory,
                                                                        1);
  stream.synchronize();
  static_cast<void>(memory.to_vector());
}

void start_afresh() {
  while (gpu::context_depth() > 0) cuCtxPopCurrent(nullptr);
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_GLOBAL;
  cuThreadExchangeStreamCaptureMode(&mode);
  gpu::reset();
  gpu::declare_kernel("saxpy", {{{0, 4}, {8, 8}, {16, 8}, {24, 4}}});
}

std::size_t live_total() {
  const gpu::live_objects live = gpu::live();
  return live.modules + live.allocations + live.streams + live.user_objects;
}

}  // namespace

TEST_CASE_METHOD(cuda_rig, "a buffer copies both ways and passes for a pointer") {
  const std::vector<int> values{1, 2, 3};
  tl::cuda::buffer<int> memory{values, 1};
  CHECK(gpu::allocations().back().device == 1);
  CHECK(memory.to_vector() == values);
  store_int()({.grid = {1}, .device = 1}, memory, 1);
  CHECK(last_launch().argument<int*>(0) == memory.data());

  std::vector<int> too_long(4);
  CHECK_ERROR(memory.copy_from(too_long), tl::errc::bad_argument, "3 elements", "got 4");
  CHECK_ERROR(memory.copy_to(too_long), tl::errc::bad_argument, "3 elements", "got 4");

  const tl::cuda::buffer<int> moved = std::move(memory);
  CHECK(moved.to_vector() == values);
  CHECK(memory.size() == 0);  // NOLINT(bugprone-use-after-move)
}

TEST_CASE_METHOD(cuda_rig, "a buffer is filled, sliced and copied in part") {
  tl::cuda::buffer<int> here{2, 0};
  const tl::cuda::buffer<int> there{2, 1};
  CHECK_ERROR(here.slice().copy_from_async(there.slice()), tl::errc::bad_argument, "device 0", "device 1");
  store_int()({.grid = {1}}, here.slice(1), 1);
  CHECK(last_launch().argument<int*>(0) == here.data() + 1);
  test::check_slices<backend>();
}

TEST_CASE_METHOD(cuda_rig, "a buffer's size is checked") {
  CHECK(tl::cuda::buffer<int>{0}.to_vector().empty());
  CHECK_ERROR(tl::cuda::buffer<int>{-1}, tl::errc::bad_argument, "got -1");
  CHECK_ERROR(tl::cuda::buffer<int>{1LL << 40}, tl::errc::out_of_resources, "1099511627776");
  // Its size in bytes is 4 in 64 bits.
  CHECK_ERROR(tl::cuda::buffer<int>{(1LL << 62) + 1}, tl::errc::out_of_resources);
}

TEST_CASE_METHOD(cuda_rig, "devices are counted and described") {
  CHECK(tl::device_count<backend>() == 4);
  const tl::device_properties device = tl::properties<backend>(2);
  CHECK((device.name == "Double A100" && device.arch == "sm_80" && device.warp_size == 32));
  CHECK((device.multiprocessor_count == 108 && device.max_shared_bytes == 163 * 1024 &&
         device.cooperative_launch));
  CHECK((device.max_threads_per_block == 1024 && device.max_registers == 65536));
  CHECK((device.clock_khz == 1'980'000 && device.memory_clock_khz == 2'619'000 &&
         device.memory_bus_bits == 5120));
  CHECK((device.max_grid == tl::grid{0x7FFFFFFF, 65535, 65535} &&
         device.max_block == tl::grid{1024, 1024, 64}));
  CHECK(tl::properties<backend>(3).arch == "sm_100");
}

TEST_CASE_METHOD(cuda_rig, "a driver with no device says so, and is asked again later") {
  if (test::rerun_alone()) return;
  gpu::set_devices({});
  const auto store = store_int();
  CHECK(tl::device_count<backend>() == 0);
  CHECK_ERROR(store({.grid = {1}}, nullptr, 1), tl::errc::driver_error, "CUDA_ERROR_NO_DEVICE", "100");
  gpu::set_devices({{}});
  store({.grid = {1}}, nullptr, 1);
}

TEST_CASE_METHOD(cuda_rig, "a driver that is too old is named with what it lacks") {
  if (test::rerun_alone()) return;
  gpu::set_driver_version(11080);
  CHECK_ERROR(store_int().load(), tl::errc::runtime_not_found, "libcuda.so.1", "cuCtxGetId", "CUDA 12.0");
}

TEST_CASE_METHOD(cuda_rig, "a driver's error keeps its code, name and words, and the next launch works") {
  const auto store = store_int();
  for (int launch = 0; launch < 2; ++launch) {
    gpu::fail_call("cuLaunchKernelEx", CUDA_ERROR_ILLEGAL_ADDRESS);
    const tl::status failed = store.try_launch({.grid = {1}}, nullptr, 1);
    REQUIRE_FALSE(failed);
    CHECK(failed.error().driver_code() == 700);
    CHECK_ERROR(failed.value(), tl::errc::driver_error, "'store_int'", "CUDA_ERROR_ILLEGAL_ADDRESS",
                "illegal address");
  }
  gpu::fail_call("cuStreamSynchronize", CUDA_ERROR_ASSERT);
  CHECK_ERROR(tl::synchronize<backend>(), tl::errc::driver_error, "710");
  store({.grid = {1}}, nullptr, 1);
  CHECK(gpu::launch_count() == 1);
}

TEST_CASE("a failure at any one driver call is reported or harmless, and leaks nothing", "[slow]") {
  if (test::rerun_alone()) return;
  // When one of these fails, there is nobody to tell and no other way to release the object.
  const std::set<std::string> releasing{"cuModuleUnload",     "cuMemFree_v2", "cuMemFreeAsync",
                                        "cuStreamDestroy_v2", "cuCtxGetId",   "cuCtxPushCurrent_v2"};
  const std::set<std::string> dispensable{"cuThreadExchangeStreamCaptureMode", "cuCtxPopCurrent_v2",
                                          "cuOccupancyMaxActiveBlocksPerMultiprocessor"};
  std::set<std::string> failed_calls;
  for (std::size_t successes = 0;; ++successes) {
    start_afresh();
    const std::size_t live_before = live_total();
    gpu::fail_any_call(CUDA_ERROR_UNKNOWN, successes);
    bool reported = false;
    try {
      use_everything();
    } catch (const tl::error& error) {
      reported = error.code() == tl::errc::driver_error && error.driver_code() == CUDA_ERROR_UNKNOWN;
    }
    const std::string call = gpu::failed_call();
    if (call.empty()) break;
    failed_calls.insert(call);
    CAPTURE(successes, call);
    CHECK(gpu::violations() == std::vector<std::string>{});
    CHECK(
        (reported || (gpu::launch_count() == 4 && (releasing.contains(call) || dispensable.contains(call)))));
    CHECK((live_total() == live_before || (!reported && releasing.contains(call))));
  }
  CHECK(gpu::launch_count() == 4);
  CHECK(failed_calls.size() >= 30);
}

TEST_CASE_METHOD(cuda_rig, "a kernel whose load failed loads at its next launch") {
  const std::string call = GENERATE("cuModuleLoadDataEx", "cuModuleGetFunction", "cuFuncGetAttribute",
                                    "cuFuncSetAttribute", "cuDeviceGetAttribute");
  CAPTURE(call);
  const auto store = store_int({.num_warps = 4, .shared_bytes = 100'000});
  gpu::fail_call(call, CUDA_ERROR_UNKNOWN);
  CHECK_ERROR(store({.grid = {1}}, nullptr, 1), tl::errc::driver_error, "'store_int'", "999");
  CHECK(gpu::launch_count() == 0);
  store({.grid = {1}}, nullptr, 1);
  CHECK(gpu::launch_count() == 1);
}

TEST_CASE_METHOD(cuda_rig, "only a cooperative kernel needs to know its occupancy") {
  gpu::fail_call("cuOccupancyMaxActiveBlocksPerMultiprocessor", CUDA_ERROR_UNKNOWN);
  const auto store = store_int();
  store({.grid = {1}}, nullptr, 1);
  CHECK(gpu::launch_count() == 1);
  CHECK(store.resources().blocks_per_multiprocessor == 0);

  gpu::fail_call("cuOccupancyMaxActiveBlocksPerMultiprocessor", CUDA_ERROR_UNKNOWN);
  CHECK_ERROR(store_int({.num_warps = 4, .shared_bytes = 0, .cooperative = true}).load(),
              tl::errc::driver_error, "occupancy");
}

TEST_CASE("sm_107 takes shared memory past the opt-in limit, in the mode that Triton asks for") {
  if (test::rerun_alone()) return;
  constexpr int most = 327 * 1024;
  gpu::set_devices({{.sm = 107, .oversized_shared = most}, {.sm = 107}});
  const cuda_rig rig;
  CHECK(tl::properties<tl::cuda::backend>(0).max_shared_bytes == most);
  gpu::declare_kernel("no_parameters", {});
  const auto code = module_of("native/sm_90.ptx");
  const auto with_shared = [&](int bytes, bool pdl = false) {
    return tl::cuda::kernel<>{code, "no_parameters", {.block = {32}, .shared_bytes = bytes, .pdl = pdl}};
  };
  for (const int bytes : {100'000, 228 * 1024, 228 * 1024 + 1, most}) {
    CAPTURE(bytes);
    const auto kernel = with_shared(bytes);
    tl::cuda::sequence step;
    for (int round = 0; round < 4; ++round) {
      kernel({.grid = {1}});
      CHECK(last_launch().oversized_shared == (bytes > 228 * 1024));
      step.add(kernel, {.grid = {1}});
      step.submit();
      CHECK(last_launch().oversized_shared == (bytes > 228 * 1024));
    }
  }
  with_shared(most, true)({.grid = {1}});
  CHECK((last_launch().oversized_shared && last_launch().pdl));
  CHECK_ERROR(with_shared(most + 1).load(), tl::errc::out_of_resources, std::to_string(most));
  CHECK_ERROR(with_shared(most).load(1), tl::errc::out_of_resources, std::to_string(227 * 1024));
}

// NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move): that is the case under test
TEST_CASE_METHOD(cuda_rig,
                 "a buffer or a stream that was moved from is refused, and an empty buffer is not") {
  constexpr tl::errc bad = tl::errc::bad_argument;
  const auto store = store_int();
  tl::cuda::buffer<int> first{4};
  tl::cuda::buffer<int> second = std::move(first);
  CHECK_ERROR(store({.grid = {1}}, first, 1), bad, "argument 0", "moved from");
  CHECK_ERROR(store({.grid = {1}}, tl::assume_under_2gib(first), 1), bad, "moved from");
  CHECK_ERROR(tl::cuda::sequence{}.add(store, {.grid = {1}}, first, 1), bad, "moved from");
  tl::cuda::buffer<float> tile{1024};
  const auto tile_owner = std::move(tile);
  CHECK_ERROR(takes_descriptor()({.grid = {1}}, 0, {tile, {32, 32}, {32, 1}}, nullptr, 0, 0), bad,
              "argument 1", "moved from");

  tl::cuda::stream stream{0};
  const tl::cuda::stream stream_owner = std::move(stream);
  CHECK_ERROR(store({.grid = {1}, .stream = stream}, second, 1), bad, "stream", "moved from");
  CHECK_ERROR(stream.synchronize(), bad, "moved from");
  CHECK(gpu::launch_count() == 0);

  first = std::move(second);
  CHECK_ERROR(store({.grid = {1}}, second, 1), bad, "moved from");
  store({.grid = {1}, .stream = stream_owner}, first, 1);
  store({.grid = {1}}, tl::cuda::buffer<int>{0, 0}, 1);
  CHECK(gpu::launch_count() == 2);
}
// NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)

TEST_CASE_METHOD(cuda_rig, "a launch that cannot tie its code to a capture adds nothing to it") {
  const std::string call =
      GENERATE("cuStreamGetCaptureInfo_v2", "cuUserObjectCreate", "cuGraphRetainUserObject");
  CAPTURE(call);
  use_device(0);
  const raw_stream stream;
  const captured_graph captured{stream.handle, [&] {
                                  const auto store = store_int();
                                  gpu::fail_call(call, CUDA_ERROR_UNKNOWN);
                                  CHECK_ERROR(store({.grid = {1}, .stream = stream.handle}, nullptr, 1),
                                              tl::errc::driver_error, "999");
                                  store({.grid = {1}, .stream = stream.handle}, nullptr, 2);
                                }};
  ok(cuGraphLaunch(captured.executable, stream.handle));
  CHECK((gpu::launch_count() == 1 && last_launch().argument<int>(1) == 2));
}
