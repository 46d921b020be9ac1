// Arguments by name, and the names and the variant that hooks see.
#include <optional>

#include "accumulate.hpp"
#include "delete.hpp"
#include "rig.hpp"
#include "stored/format_2/tile.hpp"
#include "sum_pair.hpp"

namespace export_test {

TEST_CASE("named arguments launch what positional ones do, and are checked alike") {
  const recording_runtime runtime;
  const kernels::accumulate<on_hip> accumulate;
  tl::hip::buffer<std::int32_t> total(256);
  const auto* const x = address<const std::int32_t>();

  accumulate({}, {.total = total, .x = x, .n = 1000});
  CHECK(kernarg_at<std::int32_t*>(0) == total.data());
  CHECK(kernarg_at<const std::int32_t*>(8) == x);
  CHECK(kernarg_at<std::int32_t>(16) == 1000);

  kernels::accumulate<on_hip>::arguments kept{.total = total, .x = x, .n = 5};
  kept.n = 6;
  CHECK(accumulate.try_launch(tl::hip::config{.grid = {3}}, kept).ok());
  CHECK(kernarg_at<std::int32_t>(16) == 6);
  CHECK(last_grid()[0] == 3);

  CHECK_ERROR(accumulate({}, {.total = total, .x = x, .n = std::int64_t{1} << 40}), tl::errc::bad_argument,
              "'n'");
  CHECK(hip_double_launch_count() == 2);

  const my::class_::delete_<on_hip> renamed;
  renamed({.grid = {1}}, {.new_ = total, .launch_ = 1, .Backend_ = 2, .linux_ = 3, .int__ = 4, .int_ = 5});
  CHECK(kernarg_at<std::int32_t>(20) == 4);
}

TEST_CASE("braces around a kernel's only argument are still that argument") {
  const recording_runtime runtime;
  const kernels::sum_pair<on_hip> sum;
  auto* const out = address<std::int32_t>();
  tl::hip::sequence step;
  const auto second = [&] {
    step.submit();
    return kernarg_at<std::int32_t>(8);
  };
  sum({.grid = {1}}, {out, 1});
  CHECK(second() == 1);
  sum({.grid = {1}}, {.pair = {out, 2}});
  CHECK(second() == 2);
  step.add(sum, {.grid = {1}}, {out, 3});
  CHECK(second() == 3);
  step.add(sum, {.grid = {1}}, {.pair = {out, 4}});
  CHECK(second() == 4);
}

TEST_CASE("a sequence takes named arguments, with a braced descriptor among them") {
  const stored::format_2::tile<on_cuda> tile;
  const tl::cuda::buffer<float> x(64 * 32);
  tl::cuda::buffer<float> out(517);
  tl::cuda::sequence step;
  for (const int rows : {16, 32, 64}) {
    step.add(tile, {}, {.tag = 1, .desc = {x, {rows, 32}, {32, 1}}, .out = out, .row = 0, .col = 0});
    step.submit();
  }
  const cuda_double::launch last = cuda_double::launches().back();
  CHECK(last.from_graph);
  CHECK(last.grid[0] == 4);
  CHECK(cuda_double::decode_tensor_map(last.arguments[1]).box == std::vector<std::uint32_t>{32, 16});
  CHECK_ERROR(
      step.add(tile, {}, {.tag = 300, .desc = {x, {16, 32}, {32, 1}}, .out = out, .row = 0, .col = 0}),
      tl::errc::bad_argument, "'tag'");
  CHECK(step.size() == 0);
}

TEST_CASE("a hook sees the arguments' names and the variant, even once the kernel is gone") {
  const recording_runtime runtime;
  std::optional<kernels::accumulate<on_hip>> accumulate(std::in_place);
  tl::hip::buffer<std::int32_t> total(256);
  const auto* const x = address<const std::int32_t>();
  tl::hip::sequence step;

  std::vector<std::string> seen;
  tl::set_hooks([&](const tl::launch_info& launch) {
    std::string line;
    if (const tl::variant_info* chosen = launch.variant) {
      line = tl::detail::text({chosen->kernel, " ", chosen->arch, "/", chosen->index});
      for (std::size_t index = 0; index < chosen->constants.size(); ++index) {
        line += tl::detail::text({" ", chosen->constant_names[index], "=", chosen->constants[index]});
      }
    }
    for (std::size_t index = 0; index < launch.arguments.size(); ++index) {
      line += tl::detail::text({" '", launch.arguments[index].name, "'"});
    }
    seen.push_back(line);
  });
  (*accumulate)({}, total, x, 1024);
  step.add(*accumulate, {}, total, x, 100'001);
  accumulate.reset();
  step.submit();
  const tl::hip::kernel<std::int32_t*, std::int32_t> by_hand(
      tl::hip::module::from_file(test::fixture("triton-3.6/gfx942/store_int.hsaco")), "store_int",
      {.num_warps = 4, .shared_bytes = 0});
  by_hand({.grid = {1}}, total, 1);
  tl::clear_hooks();

  REQUIRE(seen.size() == 3);
  CHECK(seen[0] == "accumulate gfx942/1 BLOCK=64 EVEN=1 'total' 'x' 'n'");
  CHECK(seen[1] == "accumulate gfx942/2 BLOCK=256 EVEN=0 'total' 'x' 'n'");
  CHECK(seen[2] == " '' ''");
}

}  // namespace export_test
