// Exported kernels in a sequence.
#include "accumulate.hpp"
#include "rig.hpp"
#include "stored/tile.hpp"
#include "vector_add.hpp"

namespace export_test {

TEST_CASE("a sequence follows an exported kernel from one variant to another") {
  const recording_runtime runtime;
  const kernels::vector_add<on_hip> add;
  const tl::hip::buffer<float> ones(std::vector<float>(64, 1.0F));
  tl::hip::buffer<float> total(std::vector<float>(64, 0.0F));
  tl::hip::sequence step;

  // Buffers get the variant with 32-bit offsets, and raw pointers its general twin.
  std::vector<void*> functions;
  for (int turn = 0; turn < 8; ++turn) {
    if (turn % 2 == 0) {
      step.add(add, {}, total, ones, total, 64);
    } else {
      step.add(add, tl::hip::config{.grid = {1}}, total.data(), ones.data(), total.data(),
               turn < 7 ? 64 : 32);
    }
    step.submit();
    functions.push_back(last_launch().function);
  }
  CHECK(hip_double_launch_count() == 8);
  CHECK(kernarg_at<float*>(16) == total.data());
  CHECK(kernarg_at<std::int32_t>(24) == 32);
  CHECK(functions[6] != functions[7]);
  CHECK(functions[5] == functions[7]);
  CHECK(step.counters().rebuilds == 2);
  CHECK(step.counters().replays == 6);
  CHECK(step.counters().patches == 1);

  CHECK_ERROR(step.add(add, {}, total, ones, total, 63), tl::errc::bad_argument, "'n'", "16");
  CHECK(step.size() == 0);
}

TEST_CASE("a sequence gives a callable grid the constants, and zeroes at submit") {
  const recording_runtime runtime;
  const kernels::accumulate<on_hip> accumulate;
  const tl::exported::kernel<on_hip, tl::exported::zeroed<std::int32_t*>, const std::int32_t*, std::int32_t>&
      by_name = accumulate;
  const auto* const x = address<const std::int32_t>();
  const std::vector<std::int32_t> sevens(4, 7);
  tl::hip::buffer<std::int32_t> total(sevens);
  tl::hip::sequence step;

  for (int turn = 0; turn < 3; ++turn) {
    total.copy_from(sevens);
    step.add(accumulate, {.grid = [](auto meta) { return meta.BLOCK; }}, total, x, 100'000);
    CHECK(total.to_vector() == sevens);
    step.submit();
    CHECK(last_grid()[0] == 256);
    CHECK(total.to_vector() == std::vector<std::int32_t>(4, 0));
  }

  total.copy_from(sevens);
  CHECK_ERROR(step.add(accumulate, {.grid = {-1}}, total, x, 100'000), tl::errc::bad_grid, "-1");
  step.add(by_name, {.grid = [](auto meta) { return meta["BLOCK"]; }}, total, x, 1000);
  step.submit();
  CHECK(last_grid()[0] == 64);
  CHECK(total.to_vector() == sevens);
}

TEST_CASE("a sequence patches an exported kernel's braced descriptor") {
  const stored::tile<on_cuda> tile;
  const tl::cuda::buffer<float> x(64 * 32);
  tl::cuda::buffer<float> out(517);
  tl::cuda::sequence step;
  for (const int rows : {16, 32, 64}) {
    step.add(tile, {}, 1, {x, {rows, 32}, {32, 1}}, out, 0, 0);
    step.submit();
  }
  const cuda_double::launch last = cuda_double::launches().back();
  CHECK(last.from_graph);
  CHECK(last.grid[0] == 4);
  CHECK(cuda_double::decode_tensor_map(last.arguments[1]).dims == std::vector<std::uint64_t>{32, 64});
}

}  // namespace export_test
