// Scratch memory from the driver, the caller and the caller's allocator.
#include <algorithm>

#include "rig.hpp"

namespace {

using report_kernel = tl::cuda::kernel<std::uint64_t*, std::int32_t>;

report_kernel scratch_reporter(tl::scratch_size global, tl::scratch_size profile = {}) {
  return {native_code(),
          "report_scratch",
          {.num_warps = 4, .shared_bytes = 0, .global_scratch = global, .profile_scratch = profile}};
}

/// Hands out one block, and notes what it is asked.
struct one_block_allocator : tl::scratch_allocator {
  void* allocate(const tl::scratch_request& request) override {
    requests.push_back(request);
    return request.bytes <= block.size() ? block.data() : nullptr;
  }
  void deallocate(void* memory, const tl::scratch_request& /*request*/) noexcept override {
    returned += memory == block.data() ? 1 : 0;
  }

  buffer<std::uint8_t> block{4096};
  std::vector<tl::scratch_request> requests;
  int returned = 0;
};

}  // namespace

TEST_CASE("hidden pointers are null unless they are needed") {
  need_gpu();
  auto out = filled<std::uint64_t>(2);
  scratch_reporter({})({.grid = {4}}, out, 0);
  CHECK(out.to_vector() == std::vector<std::uint64_t>{0, 0});

  scratch_reporter({}, {64, 16})({.grid = {4}}, out, 0);
  CHECK(out.to_vector()[0] == 0);
  CHECK(out.to_vector()[1] != 0);
}

TEST_CASE("the driver's scratch is aligned and can be written") {
  need_gpu();
  const std::uint64_t alignment = GENERATE(128U, 4096U);
  auto out = filled<std::uint64_t>(2, 0);
  scratch_reporter({128, alignment})({.grid = {4}}, out, 128);
  const std::vector<std::uint64_t> pointers = out.to_vector();
  CHECK(pointers[0] != 0);
  CHECK(pointers[0] % alignment == 0);
  CHECK(pointers[1] == 0);
}

TEST_CASE("a pending launch does not share its scratch with another stream", "[no-sanitizer]") {
  need_gpu();
  const auto report = scratch_reporter({128, 128});
  const await_kernel await{native_code(), "await_flag", {.block = {1}}};
  const auto store = triton_kernel<store_kernel>("store_int");
  auto flag = filled<std::int32_t>(1);
  auto seen = filled<std::int32_t>(1);
  auto held_out = filled<std::uint64_t>(2, 0);
  auto free_out = filled<std::uint64_t>(2, 0);
  const tl::cuda::stream held;
  const tl::cuda::stream free;
  // A first launch may wait for the device.
  store({.grid = {1}}, flag, 0);
  report({.grid = {4}}, free_out, 128);

  await({.grid = {1}, .stream = held}, flag, seen, 5000);
  report({.grid = {4}, .stream = held}, held_out, 128);
  report({.grid = {4}, .stream = free}, free_out, 128);
  store({.grid = {1}, .stream = free}, flag, 1);

  CHECK(value_of(seen) == 1);
  const auto [low, high] = std::minmax({held_out.to_vector()[0], free_out.to_vector()[0]});
  CHECK(low != 0);
  CHECK(high - low >= 512);
}

TEST_CASE("descriptors made on two streams at once stay apart") {
  need_gpu();
  const auto kernel = triton_kernel<device_descriptor_kernel>("device_descriptor");
  tile_copy first{300, 1};
  tile_copy second{300, 1'000'000};
  const tl::cuda::stream first_stream;
  const tl::cuda::stream second_stream;
  for (int round = 0; round < 20; ++round) {
    first.launch(kernel, {.grid = {300}, .stream = first_stream});
    second.launch(kernel, {.grid = {300}, .stream = second_stream});
  }
  CHECK_HOLDS(first.out, first.expected);
  CHECK_HOLDS(second.out, second.expected);
}

TEST_CASE("the caller's scratch is used, and scratch_bytes is all that a kernel writes") {
  need_gpu();
  const bool clustered = GENERATE(false, true);
  CAPTURE(clustered);
  const auto kernel =
      triton_kernel<device_descriptor_kernel>(clustered ? "cluster_descriptor" : "device_descriptor");
  const std::size_t needed = clustered ? 1024 : 512;
  CHECK(kernel.scratch_bytes({4}) == needed);

  constexpr std::uint8_t untouched = 0xEE;
  auto scratch = filled<std::uint8_t>(2048, untouched);
  tile_copy copy{4};
  CHECK_ERROR(copy.launch(kernel, {.grid = {4}, .scratch = {scratch.data(), needed - 1}}),
              tl::errc::bad_argument, ".scratch", std::to_string(needed));
  CHECK_ERROR(copy.launch(kernel, {.grid = {4}, .scratch = {scratch.data() + 64, needed}}),
              tl::errc::bad_argument, ".scratch", "aligned to 128");
  CHECK_HOLDS(copy.out, std::vector<float>(2048, unwritten));

  copy.launch(kernel, {.grid = {4}, .scratch = {scratch.data(), needed}});
  CHECK_HOLDS(copy.out, copy.expected);
  const std::vector<std::uint8_t> after = scratch.to_vector();
  for (std::size_t offset = 0; offset < after.size(); offset += 128) {
    CAPTURE(offset);
    const bool written = std::count(&after[offset], &after[offset] + 128, untouched) != 128;
    CHECK(written == (offset < needed));
  }
}

TEST_CASE("the caller's allocator provides scratch, and gets it back") {
  need_gpu();
  const auto kernel = triton_kernel<device_descriptor_kernel>("device_descriptor");
  const tl::cuda::stream stream;
  one_block_allocator allocator;
  tile_copy copy{4};
  copy.launch(kernel, {.grid = {4}, .stream = stream, .allocator = &allocator});
  CHECK_HOLDS(copy.out, copy.expected);
  REQUIRE(allocator.requests.size() == 1);
  CHECK(allocator.requests[0].bytes == 512);
  CHECK(allocator.requests[0].alignment == 128);
  CHECK(allocator.requests[0].stream == static_cast<void*>(stream.get()));
  CHECK(allocator.returned == 1);

  auto out = filled<std::uint64_t>(2, 0);
  const auto report = scratch_reporter({128, 128});
  report({.grid = {4}, .allocator = &allocator}, out, 128);
  CHECK(out.to_vector()[0] == reinterpret_cast<std::uint64_t>(allocator.block.data()));
  CHECK_ERROR(report({.grid = {33}, .allocator = &allocator}, out, 128), tl::errc::out_of_resources, "4224");
  CHECK(allocator.returned == 2);
}

TEST_CASE("more scratch than the device has is refused", "[driver-errors]") {
  need_gpu();
  const auto report = scratch_reporter({1 << 20, 128});
  auto out = filled<std::uint64_t>(2, 0);
  CHECK_ERROR(report({.grid = {1 << 24}}, out, 0), tl::errc::out_of_resources, "17592186044416");
  CHECK(out.to_vector()[0] == 0);
  report({.grid = {1}}, out, 128);
  CHECK(out.to_vector()[0] != 0);
}
