#include <algorithm>
#include <thread>

#include "rig.hpp"
#include "support/slices.hpp"

using add_kernel = npu::kernel<const float*, const float*, float*, std::int32_t>;

static_assert(std::is_convertible_v<void*, npu::stream_handle> &&
              std::is_convertible_v<npu::stream&, npu::stream_handle>);
static_assert(!std::is_convertible_v<float*, npu::stream_handle> &&
              !std::is_convertible_v<int, npu::stream_handle>);

TEST_CASE("a vector add runs when its stream is waited for") {
  const rig fresh;
  const add_kernel add{module_of("add ffts args=p,p,p,i32 run=vector_add"), "add", {}};
  CHECK(npu_double_calls("rtSetDevice") + npu_double_calls("rtDevBinaryRegister") == 0);
  const npu::stream stream;
  const npu::buffer<float> x(ramp(3000));
  npu::buffer<float> out(3000);
  add({.grid = {3}, .stream = stream}, x, x, out, 3000);
  add({.grid = {3}, .stream = stream}, x, out, out, 3000);
  CHECK(npu_double_pending_work() == 2);
  CHECK(last_launch().stream == stream.get());
  CHECK(npu_double_calls("rtGetC2cCtrlAddr") == 2);
  std::vector<float> expected = ramp(3000);
  std::ranges::transform(expected, expected.begin(), [](float value) { return 3 * value; });
  CHECK(out.to_vector(stream) == expected);
}

TEST_CASE("code is registered once a device, and goes with its last kernel") {
  const rig fresh;
  {
    const npu::module code = module_of("shared_a ffts\nshared_b ffts\ncube aic ffts");
    const npu::kernel<> first{code, "shared_a", {}};
    first({.grid = {1}});
    CHECK(std::string(last_launch().stub_name).starts_with("shared_a_"));
    npu::kernel<>{code, "shared_a", {}}({.grid = {1}});
    npu::kernel<>{code, "shared_b", {}}({.grid = {1}});
    CHECK(npu_double_calls("rtDevBinaryRegister") == 1);
    CHECK(npu_double_calls("rtFunctionRegister") == 2);
    first.load(1);
    npu::kernel<>{code, "cube", {.mix_mode = npu::mix_mode::aic}}({.grid = {1}});
    CHECK(npu_double_calls("rtDevBinaryRegister") == 3);
    CHECK_ERROR((npu::kernel<>{code, "absent", {}}.load()), tl::errc::kernel_not_found, "'absent'", "507000");
    CHECK(npu_double_pending_work() == 4);
  }
  CHECK(npu_double_live_objects() == 0);
  for (const std::string name : {"counted_0", "counted_1"}) {
    npu::kernel<>{module_of("counted ffts"), "counted", {}}({.grid = {1}});
    CHECK(last_launch().stub_name == name);
  }
}

TEST_CASE("a kernel can borrow a stub") {
  const rig fresh;
  npu::set_device(0);
  const std::string_view image = "theirs ffts args=i32";
  const tl::detail::npu::device_binary binary{0x41415246, 0, image.data(), image.size()};
  void* handle = nullptr;
  runtime_call<int(const void*, void**)>("rtDevBinaryRegister")(&binary, &handle);
  runtime_call<int(void*, const void*, const char*, const char*, std::uint32_t)>("rtFunctionRegister")(
      handle, &handle, "their_stub", "theirs", 0);
  npu::kernel<int>::borrow_unchecked(&handle, "theirs", {})({.grid = {1}}, 5);
  CHECK(std::string(last_launch().stub_name) == "their_stub");
  wait_for();
  CHECK(runtime_call<int(void*)>("rtDevBinaryUnRegister")(handle) == 0);
  CHECK_ERROR(npu::kernel<int>::borrow_unchecked(nullptr, "theirs", {}), tl::errc::bad_argument, "null");
}

TEST_CASE("bad modules, signatures and options are refused at construction") {
  const rig fresh;
  CHECK_ERROR(module_of(""), tl::errc::bad_binary, "0 bytes");
  CHECK_ERROR(npu::module::from_file(test::fixture("triton-3.6/sm_90/vector_add.cubin")),
              tl::errc::bad_binary, "NVIDIA");
  CHECK_ERROR((npu::kernel<>{module_of("k"), "", {}}), tl::errc::kernel_not_found, "empty");
  CHECK_ERROR((kernel_of<int, tl::tensor_desc<float, 2>>("")), tl::errc::signature_mismatch, "argument 1");
  CHECK_ERROR(kernel_of<>("", {.workspace_bytes = -1}), tl::errc::bad_argument, ".workspace_bytes", "-1");
  CHECK_ERROR(kernel_of<>("", {.lock_count = 1LL << 61}), tl::errc::bad_argument, ".lock_count");
  CHECK_ERROR(kernel_of<>("", {.abi = {.simt_only = true}, .lock_count = 1}), tl::errc::bad_argument,
              "simt_only");
  CHECK_ERROR(kernel_of<>("", {.local_memory_bytes = 1}), tl::errc::bad_argument, ".simt is off");
  CHECK_ERROR(kernel_of<>("", {.synchronous = true, .queue = [](const npu::task&) {}}),
              tl::errc::bad_argument, "both");
}

TEST_CASE("a signature made at run time launches, up to the block's limit") {
  const rig fresh;
  using entry = npu::backend::entry_;
  const auto create = [](std::uint32_t count, std::vector<tl::detail::slot>& slots) {
    std::string image = "k ffts args=";
    for (std::uint32_t index = 0; index < count; ++index) {
      slots.push_back(
          {.type = tl::dtype::i64, .size = 8, .alignment = 8, .position = index, .first_word = index});
      image += "i64,";
    }
    return entry::create(module_of(image), "k", {}, {slots, count});
  };
  std::vector<tl::detail::slot> slots;
  const auto largest = create(507, slots).value();
  std::vector<std::uint64_t> words(507, 9);
  const tl::detail::frame_view frame{words.data(), nullptr, nullptr};
  CHECK(largest->check({.grid = {1}}, frame).ok());
  CHECK(largest->check({.grid = {65536}}, frame).error().code() == tl::errc::bad_grid);
  CHECK(npu_double_launch_count() == 0);
  largest->launch({.grid = {1}}, frame).value();
  CHECK(last_launch().block_bytes == 4096);
  CHECK(last_block_at<std::uint64_t>(4072) == 9);
  std::vector<tl::detail::slot> more_slots;
  CHECK_ERROR(create(508, more_slots).value(), tl::errc::out_of_resources, "4096", "4104");
}

TEST_CASE("grids are checked, cold and warm") {
  const rig fresh;
  const auto plain = kernel_of<>("ffts");
  plain({.grid = {0, 70000}});
  CHECK(npu_double_calls("rtGetDevice") == 0);
  for (int round = 1; round <= 2; ++round) {
    CHECK_ERROR(plain({.grid = {65536}}), tl::errc::bad_grid, "65535", "(65536, 1, 1)");
    CHECK_ERROR(plain({.grid = {256, 256}}), tl::errc::bad_grid, "65535");
    CHECK_ERROR(plain({.grid = {65536, 65536}}), tl::errc::bad_grid, "65535");
    CHECK_ERROR(plain({.grid = {1 << 22, 1 << 21, 1 << 21}}), tl::errc::bad_grid, "65535");
    CHECK_ERROR(plain({.grid = {-1, -1}}), tl::errc::bad_grid, "axis x");
    plain({.grid = {4, 0}});
    plain({.grid = {255, 257}});
    CHECK(last_launch().blocks == 65535);
    CHECK(npu_double_launch_count() == round);
  }
}

TEST_CASE("auto-mapping caps the blocks at the kernel's kind of core, and keeps the grid") {
  const auto [chip, ai_cores, vector_cores] = GENERATE(
      table<const char*, unsigned, unsigned>({{chip_910, 20, 40}, {chip_310, 1, 1}, {chip_950, 32, 64}}));
  const rig fresh(chip);
  const auto on_vector = kernel_of<>("auto_map", {.abi = {}, .auto_map = true});
  const auto mixed =
      kernel_of<>("mix auto_map", {.mix_mode = npu::mix_mode::mix, .abi = {}, .auto_map = true});
  for (const tl::grid grid : {tl::grid{100}, {100}, {16384, 16384, 16}, {1, 1, INT32_MAX}}) {
    on_vector({.grid = grid});
    CHECK(last_launch().blocks == vector_cores);
    mixed({.grid = grid});
    CHECK(last_launch().blocks == ai_cores);
    CHECK(last_block_at<std::int32_t>(24) == grid.z);
  }
  on_vector({.grid = {1}});
  CHECK(last_launch().blocks == 1);
  CHECK(mixed.resources().physical_blocks == static_cast<int>(ai_cores));
  CHECK_ERROR(mixed({.grid = {1LL << 31}}), tl::errc::bad_grid, "2147483647");

  npu_double_fail("rtGetDeviceInfo", 207000, 0);
  const tl::device_properties device = tl::properties<npu::backend>();
  CHECK(device.arch == chip);
  CHECK(device.multiprocessor_count == static_cast<int>(ai_cores));
  CHECK(device.vector_core_count == static_cast<int>(vector_cores));
}

TEST_CASE("the grid warning comes once, and only if asked for") {
  const rig fresh;
  transcript said;
  kernel_of<>("ffts", {.sink = said.sink()})({.grid = {41}});
  const auto warning = kernel_of<>("ffts", {.grid_warning = true, .sink = said.sink()});
  warning({.grid = {40}});
  CHECK(said.lines.empty());
  warning({.grid = {41}});
  warning({.grid = {42}});
  REQUIRE(said.lines.size() == 1);
  CHECK_CONTAINS(said.lines[0], "(41, 1, 1)", "40 cores");
  CHECK(last_launch().blocks == 42);
}

TEST_CASE("SIMT kernels take the V2 launch") {
  const rig fresh(chip_950);
  const npu::abi later{.simt_only = true, .print_slot = true, .simt_scratch = true};
  for (const auto& simt :
       {kernel_of<int>("args=i32 v2=221184", {.abi = {}, .simt = true}),
        kernel_of<int>("args=i32 v2=4096", {.abi = {}, .simt = true, .local_memory_bytes = 4096}),
        kernel_of<int>("args=i32 simt_only print_slot simt_scratch v2=122880",
                       {.abi = later, .simt = true})}) {
    simt({.grid = {2}}, 1);
    simt({.grid = {2}}, 1);
  }
  CHECK(npu_double_calls("rtKernelLaunchWithFlagV2") == 6);
}

TEST_CASE("FFTS is refused on chips whose kernels have none") {
  const std::string chip = GENERATE(chip_310, chip_950);
  const rig fresh(chip.c_str());
  CHECK_ERROR(kernel_of<>("", {.abi = {.ffts = true}})({.grid = {1}}),
              chip == chip_310 ? tl::errc::signature_mismatch : tl::errc::driver_error, ".abi.ffts");
  CHECK(npu_double_launch_count() == 0);
}

TEST_CASE("a launch goes to the thread's device unless it names one") {
  const rig fresh;
  const auto touch = kernel_of<const void*>("ffts args=p");
  CHECK(tl::device_count<npu::backend>() == 2);
  for (int round = 0; round < 2; ++round) {
    touch({.grid = {1}}, nullptr);
    CHECK(last_launch().device == 0);
    touch({.grid = {1}, .device = 1}, nullptr);
    CHECK(last_launch().device == 1);
    CHECK(npu::current_device() == 0);
  }
  std::thread([&] { touch({.grid = {1}}, tensor(nullptr, tl::dtype::fp32, {}, 1)); }).join();
  CHECK(last_launch().device == 1);
  CHECK_ERROR(touch({.grid = {1}}, tensor(nullptr, tl::dtype::fp32, {}, 1)), tl::errc::bad_argument,
              "argument 0", "device 1");
  CHECK_ERROR(touch({.grid = {1}, .device = 2}, nullptr), tl::errc::bad_argument, "below 2");
  const npu::stream foreign(1);
  CHECK_ERROR(touch({.grid = {1}, .stream = foreign}, nullptr), tl::errc::driver_error, "107003");
  npu::set_device(1);
  touch({.grid = {1}, .stream = foreign}, nullptr);
  CHECK(npu_double_launch_count() == 6);
  CHECK_ERROR(npu::set_device(-1), tl::errc::bad_argument, "-1");
}

TEST_CASE("device limits are passed on every time") {
  const rig fresh;
  for (const int value : {100, 200, 100}) {
    npu::set_device_limit(1, "STACK_SIZE", value);
    CHECK(npu_double_limit(1, 3) == value);
  }
  npu::set_device_limit(0, npu::device_limit::low_power_timeout, 5);
  CHECK(npu_double_limit(0, 0) == 5);
  CHECK_ERROR(npu::set_device_limit(0, "WARP_STACK_SIZE", 1), tl::errc::driver_error, "207000");
  CHECK_ERROR(npu::set_device_limit(0, "HEAP", 1), tl::errc::bad_argument, "DVG_WARP_STACK_SIZE", "'HEAP'");
  CHECK_ERROR(npu::set_device_limit(0, "STACK_SIZE", 1LL << 32), tl::errc::bad_argument, "4294967296");
}

TEST_CASE("hooks surround a launch, and may cancel it") {
  const rig fresh;
  const auto hooked = kernel_of<float*, int>("ffts args=p,i32");
  hooked({.grid = {1}}, nullptr, 0);
  std::vector<int> seen;
  tl::set_hooks(
      [&](const tl::launch_info& launch) {
        seen.push_back(npu_double_launch_count());
        if (launch.arguments[1].as<int>() == 13) {
          throw tl::error(tl::errc::bad_argument, "cancelled");
        }
      },
      [&](const tl::launch_info&) { seen.push_back(npu_double_launch_count()); });
  hooked({.grid = {1}}, nullptr, 1);
  CHECK_ERROR(hooked({.grid = {1}}, nullptr, 13), tl::errc::bad_argument, "cancelled");
  tl::clear_hooks();
  CHECK(seen == std::vector{1, 2, 2});
  CHECK(npu_double_launch_count() == 2);
}

TEST_CASE("a sequence launches at submit, with the shapes that it was given") {
  const rig fresh;
  const auto touch = kernel_of<float*>("ffts args=p");
  npu::sequence step;
  step.add(touch, {.grid = {2}}, tensor(nullptr, tl::dtype::fp32, {3, 4}));
  CHECK_ERROR(step.add(touch, {.grid = {65536}}, nullptr), tl::errc::bad_grid, "65535");
  CHECK(npu_double_launch_count() == 0);
  npu_double_profile(1, 0x2);
  step.submit();
  npu_double_profile(2, 0);
  CHECK_CONTAINS(std::string(npu_double_take_profile()), "tensors k in:0:3x4\n");
}

TEST_CASE("a buffer is filled, sliced and copied in part") {
  const rig fresh;
  test::check_slices<npu::backend>();
}

// A literal 0 is also a null pointer.
TEST_CASE("a stream and a buffer take a literal 0 as their device") {
  const rig fresh;
  const npu::stream stream{0};
  const npu::buffer<int> empty{0, 0};
  kernel_of<>("ffts")({.grid = {1}, .stream = stream});
  CHECK((last_launch().device == 0 && last_launch().stream == static_cast<void*>(stream.get())));
}
