// Grids, clusters, cooperative launches and programmatic dependent launch.
#include "raw_driver.hpp"

namespace {

using cluster_kernel = tl::cuda::kernel<std::int32_t*, std::int32_t, std::int32_t>;
using barrier_kernel = tl::cuda::kernel<std::int32_t*, std::int32_t*, std::int32_t*>;

void check_cluster(const cluster_kernel& kernel, const tl::grid& grid) {
  const std::int64_t count = 1024 * grid.x * grid.y;
  auto out = filled<std::int32_t>(count + 1024);
  kernel({.grid = grid}, out, 512 * grid.x, 5);
  CHECK_HOLDS(out,
              tabulate<std::int32_t>(count + 1024, [&](int i) { return i < count ? 5 + i : unwritten; }));
}

void check_barrier(const barrier_kernel& barrier, std::int64_t programs) {
  auto arrived = filled<std::int32_t>(1, 0);
  auto slots = filled<std::int32_t>(programs);
  auto out = filled<std::int32_t>(programs);
  barrier({.grid = {programs}}, arrived, slots, out);
  CHECK_HOLDS(out, tabulate<std::int32_t>(programs, [&](int p) { return (p + 1) % programs + 1; }));
}

}  // namespace

TEST_CASE("an empty grid launches nothing, and an impossible one is refused") {
  need_gpu();
  const auto store = triton_kernel<store_kernel>("store_int");
  auto out = filled<std::int32_t>(1);
  store.load();
  store({.grid = {0}}, out, 1);
  store({.grid = {4, 4, 0}}, out, 2);
  CHECK_ERROR(store({.grid = {-1, -1}}, out, 3), tl::errc::bad_grid, "axis x", "-1");
  CHECK_ERROR(store({.grid = {1, 65536}}, out, 4), tl::errc::bad_grid, "axis y", "65535");
  CHECK_ERROR(store({.grid = {1, 1, 65536}}, out, 5), tl::errc::bad_grid, "axis z", "65535");
  CHECK_ERROR(store({.grid = {1U << 31}}, out, 6), tl::errc::bad_grid, "axis x", "2147483647");
  CHECK(value_of(out) == unwritten);
}

TEST_CASE("a grid of 2^32 programs is launched", "[slow][no-sanitizer]") {
  need_gpu();
  auto out = filled<std::int32_t>(1);
  triton_kernel<store_kernel>("store_int")({.grid = {16384, 16384, 16}}, out, 7);
  CHECK(value_of(out) == 7);
}

TEST_CASE("clusters from each Triton release cover the whole grid") {
  need_gpu();
  const std::string release = GENERATE(from_range(releases_from(3)));
  CAPTURE(release);
  const auto kernel = triton_kernel<cluster_kernel>("cluster", release);
  check_cluster(kernel, {1});
  check_cluster(kernel, {3, 5});
}

TEST_CASE("the grid limit of a clustered kernel counts its blocks") {
  need_gpu();
  const auto along_x = triton_kernel<cluster_kernel>("cluster");
  CHECK_ERROR(along_x({.grid = {1 << 29}}, nullptr, 0, 0), tl::errc::bad_grid, "axis x", "536870911");
  const auto two_by_two = triton_kernel<cluster_kernel>("cluster", "3.5");
  CHECK_ERROR(two_by_two({.grid = {1, 32768}}, nullptr, 0, 0), tl::errc::bad_grid, "axis y", "32767");
}

TEST_CASE("an nvcc kernel runs in the clusters that it is given") {
  need_gpu();
  const tl::grid cluster = GENERATE(tl::grid{4}, tl::grid{2, 2}, tl::grid{16});  // 16 is not portable
  CAPTURE(cluster.x, cluster.y);
  auto out = filled<std::int32_t>(32 * 4);
  const tl::cuda::kernel<std::int32_t*> ranks{
      native_code(), "any_cluster", {.block = {32}, .cluster = cluster}};
  ranks({.grid = {32, 4}}, out);
  CHECK_HOLDS(out, tabulate<std::int32_t>(32 * 4, [&](int i) {
                return 100 * cluster.x * cluster.y + i / 32 % cluster.y * cluster.x + i % cluster.x;
              }));
}

TEST_CASE("a grid barrier passes in a cooperative launch") {
  need_gpu();
  check_barrier(triton_kernel<barrier_kernel>("grid_barrier"), GENERATE(1, 37));
}

TEST_CASE("a cooperative grid runs at the limit, and is refused past it", "[no-sanitizer]") {
  need_gpu();
  const auto barrier = triton_kernel<barrier_kernel>("grid_barrier");
  const std::int64_t limit = barrier.resources().max_cooperative_grid;
  check_barrier(barrier, limit);
  CHECK_ERROR(barrier({.grid = {limit + 1}}, nullptr, nullptr, nullptr), tl::errc::bad_grid, "cooperative",
              std::to_string(limit), std::to_string(limit + 1));
  CHECK_ERROR(barrier({.grid = {limit / 2 + 1, 2}}, nullptr, nullptr, nullptr), tl::errc::bad_grid,
              "cooperative");
}

TEST_CASE("the cooperative limit is the driver's own", "[driver-errors][no-sanitizer]") {
  need_gpu();
  const auto store =
      edited_kernel<store_kernel>("store_int", [](auto& options) { options.cooperative = true; });
  const auto limit = static_cast<unsigned>(store.resources().max_cooperative_grid);
  auto out = filled<std::int32_t>(1);
  const raw::function function{triton_file("store_int.cubin"), "store_int"};
  auto packed = tl::pack<tl::cuda::abi{}>(out.data(), 1);
  const auto launch = [&](unsigned blocks) {
    return raw::status_of("cuLaunchCooperativeKernel", function.handle, blocks, 1U, 1U, 128U, 1U, 1U, 0U,
                          raw::stream_handle{}, packed.pointers());
  };
  constexpr int too_large = 720;
  CHECK(launch(limit + 1) == too_large);
  CHECK(launch(limit) == 0);
  CHECK(value_of(out) == 1);
}

TEST_CASE("the cooperative limit counts each block of a cluster", "[no-sanitizer]") {
  need_gpu();
  const auto kernel = triton_kernel<cluster_kernel>("cooperative_cluster");
  const tl::kernel_resources resources = kernel.resources();
  const std::int64_t limit = resources.max_cooperative_grid;
  const int blocks = resources.blocks_per_multiprocessor * tl::properties<cuda>().multiprocessor_count;
  REQUIRE(limit > 0);
  CHECK(4 * limit <= blocks);
  check_cluster(kernel, {1});
  check_cluster(kernel, {limit});
  CHECK_ERROR(kernel({.grid = {limit + 1}}, nullptr, 0, 0), tl::errc::bad_grid, std::to_string(4 * limit),
              std::to_string(4 * limit + 4));
  CHECK_ERROR(kernel({.grid = {blocks}}, nullptr, 0, 0), tl::errc::bad_grid, "cooperative");
}

TEST_CASE("a PDL kernel that waits sees what the previous kernel wrote last") {
  need_gpu();
  const await_kernel await{native_code(), "await_flag", {.block = {1}}};
  const auto increment = edited_kernel<tl::cuda::kernel<std::int32_t*, const std::int32_t*, std::int32_t>>(
      "pdl", [](const tl::cuda::options& options) { REQUIRE(options.pdl); });
  const auto never_set = filled<std::int32_t>(1, 0);
  auto x = filled<std::int32_t>(3000, 41);
  auto out = filled<std::int32_t>(3000);
  const tl::cuda::stream stream;
  increment.load();

  await({.grid = {1}, .stream = stream}, never_set, x,
        20);  // zeroes x[0], 20 ms after it lets the next start
  increment({.grid = {3}, .stream = stream}, out, x, 3000);
  CHECK_HOLDS(out, tabulate<std::int32_t>(3000, [](int i) { return i == 0 ? 1 : 42; }));
}

TEST_CASE("a kernel starts before the previous one ends only with PDL", "[no-sanitizer]") {
  need_gpu();
  const bool pdl = GENERATE(false, true);
  CAPTURE(pdl);
  const await_kernel await{native_code(), "await_flag", {.block = {1}}};
  const auto store = edited_kernel<store_kernel>("store_int", [&](auto& options) { options.pdl = pdl; });
  auto flag = filled<std::int32_t>(1);
  auto seen = filled<std::int32_t>(1);
  const tl::cuda::stream stream;
  store({.grid = {1}, .stream = stream}, flag, 0);

  await({.grid = {1}, .stream = stream}, flag, seen, pdl ? 2000 : 50);
  store({.grid = {1}, .stream = stream}, flag, 1);
  CHECK(value_of(seen) == (pdl ? 1 : 0));
}
