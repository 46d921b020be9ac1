// Launches inside the user's own stream capture.
#include <optional>

#include "raw_driver.hpp"

namespace {

/// Runs the case for both kinds of stream: any use of the null stream breaks a capture on a blocking one.
#define CAPTURING_STREAM(name)                    \
  tl::synchronize<cuda>();                        \
  const bool is_blocking = GENERATE(false, true); \
  CAPTURE(is_blocking);                           \
  const raw::stream name { is_blocking }

/// Makes tlaunch unload whatever code no kernel or graph still holds.
void load_and_drop_another_module() { triton_kernel<add_kernel>("vector_add").load(); }

}  // namespace

TEST_CASE("a launch is captured, even if it is the first") {
  need_gpu();
  CAPTURING_STREAM(stream);
  const bool is_loaded = GENERATE(false, true);
  CAPTURE(is_loaded);
  const auto add = triton_kernel<add_kernel>("vector_add");
  const auto ones = filled<float>(100, 1);
  auto total = filled<float>(100, 0);
  if (is_loaded) add.load();

  const raw::graph graph{stream.handle, [&] {
                           add({.grid = {1}, .stream = stream.handle}, total, ones, total, 100);
                           add({.grid = {1}, .stream = stream.handle}, total, total, total, 100);
                         }};
  CHECK_HOLDS(total, std::vector<float>(100, 0));
  graph.replay();
  graph.replay();
  CHECK_HOLDS(total, std::vector<float>(100, 6));
}

TEST_CASE("TMA maps, clusters and cooperation are captured") {
  need_gpu();
  CAPTURING_STREAM(stream);
  const auto load_tile = triton_kernel<host_descriptor_kernel>("host_descriptor");
  const auto cluster = triton_kernel<tl::cuda::kernel<std::int32_t*, std::int32_t, std::int32_t>>("cluster");
  const auto barrier =
      triton_kernel<tl::cuda::kernel<std::int32_t*, std::int32_t*, std::int32_t*>>("grid_barrier");
  const auto x = filled<float>(512, 9);
  auto tile = filled<float>(517);
  auto counted = filled<std::int32_t>(1024);
  auto arrived = filled<std::int32_t>(1, 0);
  auto slots = filled<std::int32_t>(3);
  auto neighbours = filled<std::int32_t>(3);

  const raw::graph graph{stream.handle, [&] {
                           load_tile({.grid = {1}, .stream = stream.handle}, 7, {x, {16, 32}, {32, 1}}, tile,
                                     8, 0);
                           cluster({.grid = {1}, .stream = stream.handle}, counted, 512, 0);
                           barrier({.grid = {3}, .stream = stream.handle}, arrived, slots, neighbours);
                         }};
  graph.replay();
  auto expected_tile = tabulate<float>(512, [](int i) { return i < 256 ? 9 : 0; });
  expected_tile.insert(expected_tile.end(), {7, 16, 32, 32, 1});
  CHECK_HOLDS(tile, expected_tile);
  CHECK_HOLDS(counted, tabulate<std::int32_t>(1024, [](int i) { return i; }));
  CHECK_HOLDS(neighbours, {2, 3, 1});
}

TEST_CASE("8 KB of captured scratch survives a launch with 16 KB") {
  need_gpu();
  CAPTURING_STREAM(stream);
  const auto kernel = triton_kernel<device_descriptor_kernel>("device_descriptor");
  REQUIRE(kernel.scratch_bytes({64}) == 8192);
  tile_copy captured{64, 1};
  tile_copy larger{128, 1'000'000};

  const raw::graph graph{stream.handle,
                         [&] { captured.launch(kernel, {.grid = {64}, .stream = stream.handle}); }};
  for (int round = 0; round < 2; ++round) {
    captured.out.copy_from(std::vector<float>(captured.out.size(), unwritten));
    larger.launch(kernel, {.grid = {128}, .stream = stream.handle});
    graph.replay();
    CHECK_HOLDS(captured.out, captured.expected);
    CHECK_HOLDS(larger.out, larger.expected);
  }
}

TEST_CASE("a captured kernel may be dropped before the capture ends", "[no-sanitizer]") {
  need_gpu();
  CAPTURING_STREAM(stream);
  auto out = filled<std::int32_t>(1);
  const raw::graph graph{
      stream.handle,
      [&] { triton_kernel<store_kernel>("store_int")({.grid = {1}, .stream = stream.handle}, out, 5); }};
  load_and_drop_another_module();
  graph.replay();
  CHECK(value_of(out) == 5);
}

TEST_CASE("unloading other code and freeing a buffer leave a capture valid", "[no-sanitizer]") {
  need_gpu();
  CAPTURING_STREAM(stream);
  const auto store = triton_kernel<store_kernel>("store_int");
  auto out = filled<std::int32_t>(1);
  std::optional other_kernel = triton_kernel<store_kernel>("store_int");
  std::optional other_buffer = filled<std::int32_t>(1);
  (*other_kernel)({.grid = {1}}, *other_buffer, 1);
  tl::synchronize<cuda>();

  const raw::graph graph{stream.handle, [&] {
                           store({.grid = {1}, .stream = stream.handle}, out, 4);
                           other_kernel.reset();
                           other_buffer.reset();
                           store({.grid = {1}, .stream = stream.handle}, out, 5);
                         }};
  graph.replay();
  CHECK(value_of(out) == 5);
}

TEST_CASE("a refused launch leaves a capture valid") {
  need_gpu();
  CAPTURING_STREAM(stream);
  const auto store = triton_kernel<store_kernel>("store_int");
  auto out = filled<std::int32_t>(1);
  const raw::graph graph{stream.handle, [&] {
                           store({.grid = {1}, .stream = stream.handle}, out, 5);
                           CHECK_ERROR(store({.grid = {1, 65536}, .stream = stream.handle}, out, 6),
                                       tl::errc::bad_grid);
                           store({.grid = {0}, .stream = stream.handle}, out, 7);
                         }};
  graph.replay();
  CHECK(value_of(out) == 5);
}
