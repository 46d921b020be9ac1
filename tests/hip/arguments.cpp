// Arguments that a launch refuses, the pointer check, and hooks.
#include <stdexcept>

#include "launching.hpp"

namespace hip_test {
namespace {

struct broken_tensor {
  [[nodiscard]] void* data_ptr() const { throw std::domain_error{"no storage"}; }
};

/// Writes down each hook's call, with how many launches the runtime had seen by then.
struct hook_log {
  hook_log() {
    tl::set_hooks([this](const tl::launch_info& launch) { note("enter", launch); },
                  [this](const tl::launch_info& launch) { note("exit", launch); });
  }
  hook_log(const hook_log&) = delete;
  hook_log& operator=(const hook_log&) = delete;
  ~hook_log() { tl::clear_hooks(); }

  void note(const std::string& hook, const tl::launch_info& launch) {
    text += hook + " " + std::string{launch.name} + " grid " + std::to_string(launch.grid.x) + " value " +
            std::to_string(launch.arguments[1].as<int>()) + " after " +
            std::to_string(hip_double_launch_count()) + "; ";
    stream = launch.stream;
  }

  std::string text;
  const void* stream = nullptr;
};

}  // namespace

TEST_CASE("a value that its parameter cannot hold is refused before the runtime is called") {
  const strict_runtime runtime;
  const auto echo = load<echo_kernel>("echo");
  echo.load();
  const long calls = hip_double_calls(nullptr);
  const auto launch = [&](int i8, int u32, int folded, double fp16, int nested) {
    echo({.grid = {1}}, nullptr, false, i8, 0, 0, 0, {}, 0, 0, u32, 0, folded, fp16, 0.0, 0.0, 0.0,
         {0, {0, nested}});
  };
  CHECK_ERROR(launch(128, 0, 1, 0, 0), errc::bad_argument, "echo", "argument 2", "-128 to 127", "got 128");
  CHECK_ERROR(launch(0, -1, 1, 0, 0), errc::bad_argument, "argument 9", "got -1");
  CHECK_ERROR(launch(0, 0, 5, 0, 0), errc::bad_argument, "argument 11", "folded", "got 5");
  CHECK_ERROR(launch(0, 0, 1, 70000, 0), errc::bad_argument, "argument 12", "fp16", "70000");
  CHECK_ERROR(launch(0, 0, 1, 0, 40000), errc::bad_argument, "argument 16[1][1]", "40000");
  CHECK_THROWS_AS(store_int()({.grid = {1}}, broken_tensor{}, 1), std::domain_error);
  CHECK(hip_double_calls(nullptr) == calls);
}

TEST_CASE("a binary built for small, aligned buffers is given no others", "[rocm]") {
  const strict_runtime runtime;
  const auto add = load<vector_add_small_kernel>("vector_add_small");
  tl::hip::buffer<float> little{16};
  tl::hip::buffer<float> largest{(1 << 29) - 1};
  tl::hip::buffer<float> large{1 << 29};
  add({.grid = {1}}, little, little, largest, 16);
  CHECK_ERROR(add({.grid = {1}}, little, large, little, 16), errc::bad_argument, "argument 1", "2 GiB",
              "2147483648");
  const std::span shifted{little.data() + 1, 15};
  CHECK_ERROR(add({.grid = {1}}, shifted, little, little, 16), errc::bad_argument, "argument 0",
              "multiple of 16");
  CHECK_ERROR(add({.grid = {1}}, little, little, little, 15), errc::bad_argument, "argument 3",
              "multiple of 16");
  CHECK(hip_double_launch_count() == 1);

  add({.grid = {1}}, little, tl::assume_under_2gib(large.data()), little, 16);
  CHECK(kernarg_at<float*>(8) == large.data());
}

TEST_CASE("the pointer check is off by default") {
  const strict_runtime runtime;
  const device_array<int> out{1};
  store_int()({.grid = {1}}, out, 1);
  CHECK(hip_double_launch_count() == 1);
  CHECK(hip_double_calls("hipPointerGetAttribute") == 0);
}

TEST_CASE("the pointer check passes what the device can reach, and names what it cannot", "[rocm]") {
  const strict_runtime runtime;
  hip_double_set_mode(hip_double::mode::record);
  const auto store = store_int({.check_pointers = true});
  const device_array<int> out{4};
  void* pinned = nullptr;
  REQUIRE(hipHostMalloc(&pinned, 4, 0) == 0);
  for (int* const pointer : {out.get() + 3, static_cast<int*>(pinned), static_cast<int*>(nullptr)}) {
    store({.grid = {1}}, pointer, 1);
    CHECK(kernarg_at<int*>(0) == pointer);
  }
  hipHostFree(pinned);

  int on_host = 0;
  CHECK_ERROR(store({.grid = {1}}, &on_host, 1), errc::bad_argument, "store_int", "argument 0",
              "host memory");
  CHECK(hipGetLastError() == 0);
  if (!on_real_runtime()) {
    hip_double_fail("hipPointerGetAttribute", 0, 709);
    CHECK_ERROR(store({.grid = {1}}, out, 1), errc::driver_error, "argument 0", "hipErrorContextIsDestroyed");
  }

  const tuple_descriptor_kernel read_tile{triton_module("tuple_descriptor"),
                                          "tuple_descriptor",
                                          {.num_warps = 4, .shared_bytes = 0, .check_pointers = true}};
  alignas(16) const std::array<tl::half, 8> row{};
  CHECK_ERROR(read_tile({.grid = {1}}, nullptr, {0, {row.data(), {1, 8}, {8, 1}}, 0}), errc::bad_argument,
              "argument 1[1]", "host memory");
  CHECK(hip_double_launch_count() == 3);
}

TEST_CASE("hooks surround a launch, also an empty or a failing one, but not a refused one") {
  const strict_runtime runtime;
  const auto store = store_int();
  const device_array<int> out{1};
  const user_stream stream;
  store({.grid = {1}}, out, 0);
  const hook_log log;

  SECTION("launched") {
    store({.grid = {2}, .stream = stream.get()}, out, 5);
    CHECK(log.text == "enter store_int grid 2 value 5 after 1; exit store_int grid 2 value 5 after 2; ");
    CHECK(log.stream == stream.get());
  }
  SECTION("empty") {
    store({.grid = {0}}, out, 5);
    CHECK(log.text == "enter store_int grid 0 value 5 after 1; exit store_int grid 0 value 5 after 1; ");
  }
  SECTION("failing") {
    hip_double_fail("hipModuleLaunchKernel", 0, 719);
    CHECK_FALSE(store.try_launch({.grid = {2}}, out, 5).ok());
    CHECK(log.text == "enter store_int grid 2 value 5 after 1; exit store_int grid 2 value 5 after 1; ");
  }
  SECTION("refused") {
    CHECK_FALSE(store.try_launch({.grid = {1 << 24}}, out, 5).ok());
    CHECK(log.text.empty());
  }
}

TEST_CASE("an enter hook that throws cancels the launch, and its scratch is freed", "[rocm]") {
  const strict_runtime runtime;
  const auto store = store_int({.global_scratch = {128, 128}});
  tl::set_hooks([](const tl::launch_info&) { throw std::domain_error{"stop"}; });
  CHECK_THROWS_AS(store({.grid = {1}}, nullptr, 1), std::domain_error);
  tl::clear_hooks();
  CHECK(hip_double_launch_count() == 0);
}

}  // namespace hip_test
