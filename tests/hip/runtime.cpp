// Properties, buffers and streams, and what happens when the runtime fails.
#include <optional>
#include <set>

#include "launching.hpp"
#include "support/slices.hpp"

namespace hip_test {
namespace {

using backend = tl::hip::backend;
constexpr int injected = 709;

bool is_one_of(const char* entry, const std::set<std::string>& entries) { return entries.contains(entry); }

/// A real runtime refuses to exchange the capture mode only for a mode that does not exist.
bool left_no_error(const char* struck) {
  return hipGetLastError() == 0 || is_one_of(struck, {"hipThreadExchangeStreamCaptureMode"});
}

}  // namespace

TEST_CASE("device properties are read from whichever layout the runtime has") {
  const strict_runtime runtime;
  hip_double_set_attribute(gfx942, attribute_multiprocessor_count, 304);
  CHECK(tl::device_count<backend>() == 2);
  const auto first = tl::properties<backend>();
  CHECK(first.name == "Test double 0");
  CHECK(first.arch == "gfx942");
  CHECK(first.arch_features == "sramecc+:xnack-");
  const std::vector numbers{first.warp_size,        first.multiprocessor_count, first.max_threads_per_block,
                            first.max_shared_bytes, first.max_registers,        first.clock_khz,
                            first.memory_clock_khz, first.memory_bus_bits};
  CHECK(numbers == std::vector{64, 304, 1024, 65536, 131072, 2100000, 1300000, 8192});
  CHECK(first.cooperative_launch);
  CHECK((first.max_grid == tl::grid{0x7FFF'FFFF, 65536, 65536}));

  const auto second = tl::properties<backend>(gfx1100);
  CHECK(second.arch == "gfx1100");
  CHECK(second.arch_features.empty());
  CHECK(second.warp_size == 32);
  CHECK(current_device() == gfx942);
}

TEST_CASE("a buffer is filled, sliced and copied in part", "[rocm]") {
  const strict_runtime runtime;
  test::check_slices<tl::hip::backend>();
}

TEST_CASE("a fill and an asynchronous copy wait for nothing") {
  const strict_runtime runtime;
  tl::hip::buffer<float> memory{8};
  std::vector<float> host(2);
  const auto waits = hip_double_calls("hipStreamSynchronize");
  const auto fills = hip_double_calls("hipMemsetAsync");
  memory.fill(0);
  CHECK(hip_double_calls("hipMemsetAsync") == fills + 1);
  memory.slice(4).fill(1.5F);
  memory.slice(0, 2).copy_from_async(memory.slice(6));
  memory.slice(1, 2).copy_to_async(host);
  CHECK(hip_double_calls("hipStreamSynchronize") == waits);
  tl::synchronize<tl::hip::backend>();
  CHECK(host == std::vector{1.5F, 0.0F});
}

TEST_CASE("a buffer and a stream stay with the device that they were made on", "[rocm]") {
  const strict_runtime runtime;
  const std::vector values{1, 2, 3};
  tl::hip::stream stream{gfx1100};
  tl::hip::buffer<int> buffer{values, gfx1100};
  const auto moved = std::move(buffer);
  CHECK(moved.to_vector(stream) == values);
  CHECK(current_device() == gfx942);

  const auto store = tl::triton::load<store_int_kernel>(test::fixture("triton-3.6/gfx1100/store_int.hsaco"));
  tl::hip::buffer<int> out{1, gfx1100};
  store({.grid = {1}, .stream = stream, .device = gfx1100}, out, 1);
  stream.synchronize();
  CHECK(hipStreamQuery(stream.get()) == 0);
  CHECK_ERROR(out.copy_from(values), errc::bad_argument, "expected 1", "got 3");
  CHECK_ERROR(tl::hip::buffer<int>{1LL << 40}, errc::out_of_resources, "hipErrorOutOfMemory");
  CHECK_ERROR(tl::hip::buffer<int>{1ULL << 63U}, errc::out_of_resources, "hipErrorOutOfMemory");
  CHECK(tl::hip::buffer<int>{0}.to_vector().empty());
}

TEST_CASE("a stream that is gone, or is another device's, gives the runtime's code and text", "[rocm-pair]") {
  const strict_runtime runtime{two_gfx942};
  const auto store = store_int();
  const bool is_rocm_7 = hip_double_release() >= 700;
  ihipStream_t* const gone = user_stream{}.get();
  const auto outcome = store.try_launch({.grid = {1}, .stream = gone}, nullptr, 1);
  CHECK_ERROR(outcome.value(), errc::driver_error, "store_int", "context is destroyed");
  CHECK(outcome.error().driver_code() == 709);

  const tl::hip::stream foreign{1};
  CHECK_ERROR(store({.grid = {1}, .stream = foreign}, nullptr, 1), errc::driver_error,
              is_rocm_7 ? "hipErrorInvalidHandle" : "hipErrorInvalidDevice");
  CHECK(hipGetLastError() == 0);
  CHECK(hip_double_launch_count() == 0);
}

TEST_CASE("a runtime that fails to start is tried again") {
  if (test::rerun_alone()) {
    return;
  }
  const strict_runtime runtime{""};
  const auto store = store_int();
  CHECK(tl::device_count<backend>() == 0);
  CHECK_ERROR(store.load(), errc::driver_error, "hipErrorNoDevice", "100");
  hip_double_reset(nullptr);
  for (const char* entry : {"hipRuntimeGetVersion", "hipGetDeviceCount"}) {
    hip_double_fail(entry, 0, injected);
    CHECK_ERROR(store.load(), errc::driver_error, "709");
  }
  CHECK(store.try_load().ok());
}

TEST_CASE(
    "whichever call of a first launch fails, nothing is launched or leaked, and the next launch works") {
  const bool capturing = GENERATE(false, true);
  hip_double_reset(two_gfx942);
  store_int().load();  // so that starting the runtime does not shift the count
  std::set<std::string> struck_entries;
  for (long skip = 0;; ++skip) {
    strict_runtime runtime{two_gfx942};
    hip_double_set_mode(hip_double::mode::record);
    REQUIRE(hipSetDevice(1) == 0);
    const device_array<int> out{1};
    const user_stream stream;
    REQUIRE(hipSetDevice(0) == 0);
    const char* struck = nullptr;
    {
      const auto store =
          store_int({.global_scratch = {8, 8}, .profile_scratch = {8, 8}, .check_pointers = true});
      const tl::hip::config config{.grid = {1}, .stream = stream.get(), .device = 1};
      const auto fail_then_launch = [&] {
        hip_double_fail(nullptr, skip, injected);
        const auto outcome = store.try_launch(config, out, 1);
        struck = hip_double_end_failure();
        INFO((struck != nullptr ? struck : "no failure"));
        CHECK(hip_double_launch_count() == (outcome ? 1U : 0U));
        if (!outcome) {
          CHECK_ERROR(outcome.value(), errc::driver_error, "store_int", "hipErrorContextIsDestroyed", "709");
          CHECK(hipGetLastError() == 0);
          CHECK(current_device() == 0);
        } else if (struck != nullptr) {
          // Only tidying up, and a figure that this launch does not need, may fail unreported.
          CHECK(is_one_of(struck, {"hipSetDevice", "hipFreeAsync", "hipThreadExchangeStreamCaptureMode",
                                   "hipModuleOccupancyMaxActiveBlocksPerMultiprocessor"}));
          CHECK(left_no_error(struck));
        }
        CHECK(store.try_launch(config, out, 2).ok());
        CHECK(kernarg_at<int>(8) == 2);
      };
      if (capturing) {
        const user_graph graph{stream, fail_then_launch};
      } else {
        fail_then_launch();
      }
    }
    if (capturing) {
      runtime.expect_captured_code();
    }
    if (struck == nullptr) {
      break;
    }
    runtime.expected_leaks += is_one_of(struck, {"hipFreeAsync"}) ? "8 bytes\n" : "";
    struck_entries.insert(struck);
  }
  CHECK(struck_entries.contains("hipModuleLoadData"));
  CHECK(struck_entries.contains("hipModuleLaunchKernel"));
  CHECK(struck_entries.contains("hipGraphRetainUserObject") == (capturing && hip_double_release() > 502));
}

TEST_CASE("whichever call of an unload fails, code is never unloaded under queued work") {
  for (long skip = 0;; ++skip) {
    hip_double_reset(two_gfx942);
    hip_double_set_mode(hip_double::mode::record);
    std::optional store{store_int()};
    (*store)({.grid = {1}, .device = 1}, nullptr, 1);
    hip_double_fail(nullptr, skip, injected);
    store.reset();
    const char* const struck = hip_double_end_failure();
    if (struck == nullptr) {
      CHECK(skip > 3);
      break;
    }
    INFO(struck);
    CHECK(violations().empty());
    CHECK(left_no_error(struck));
    CHECK((leaks().empty() ||
           is_one_of(struck, {"hipGetDevice", "hipSetDevice", "hipFree", "hipModuleUnload"})));
  }
}

}  // namespace hip_test
