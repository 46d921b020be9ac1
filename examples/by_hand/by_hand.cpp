// Launches binaries that were not exported, with signatures written by hand. Run it in a folder of Triton's
// output for your AMD GPU, such as tests/fixtures/triton-3.6/gfx942.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <tlaunch/hip.hpp>
#include <tlaunch/triton.hpp>
#include <vector>

namespace tl = tlaunch;

namespace {

bool add_vectors() {
  const int n = 2000;
  const tl::hip::buffer<float> x{std::vector<float>(n, 1.0F)};
  const tl::hip::buffer<float> y{std::vector<float>(n, 2.0F)};
  tl::hip::buffer<float> out{n};
  const tl::hip::stream stream;

  using add_kernel = tl::hip::kernel<const float*, const float*, float*, std::int32_t>;
  const auto add = tl::triton::load<add_kernel>("vector_add.hsaco");  // and vector_add.json beside it
  add({.grid = {tl::ceil_div(n, 1024)}, .stream = stream}, x, y, out, n);
  const std::vector<float> sums = out.to_vector(stream);

  return sums == std::vector<float>(n, 3.0F);
}

bool declare_assumptions() {
  const tl::hip::buffer<float> x{std::vector<float>(16, 1.0F)};
  tl::hip::buffer<float> out{16};
  const float* y = x.data();

  using input = tl::aligned<tl::under_2gib<const float*>, 16>;
  using output = tl::aligned<tl::under_2gib<float*>, 16>;
  const tl::hip::kernel<input, input, output, tl::aligned<std::int32_t, 16>> add{
      tl::hip::module::from_file("vector_add_small.hsaco"),
      "vector_add",
      {.num_warps = 4, .shared_bytes = 0}};
  add({.grid = {1}}, x, tl::assume_under_2gib(y), out, 16);  // x and out know their size; y is a raw pointer

  return out.to_vector().back() == 2.0F;
}

bool pass_a_descriptor() {
  const std::size_t rows = 8;
  const std::size_t columns = 32;
  const tl::hip::buffer<float> x{std::vector<float>(rows * columns, 5.0F)};
  tl::hip::buffer<float> out{517};

  using tile_kernel =
      tl::hip::kernel<std::int8_t, tl::tensor_desc<const float, 2>, float*, std::int32_t, std::int32_t>;
  const auto load_tile = tl::triton::load<tile_kernel>("host_descriptor.hsaco");
  load_tile({.grid = {1}}, -5, {x, {rows, columns}, {columns, 1}, tl::padding::nan}, out, 0, 0);

  const std::vector<float> tile = out.to_vector();
  return tile[0] == 5.0F && std::isnan(tile[rows * columns]);
}

bool fill_the_device() {
  using barrier_kernel = tl::hip::kernel<std::int32_t*, std::int32_t*, std::int32_t*>;
  const auto barrier = tl::triton::load<barrier_kernel>("grid_barrier.hsaco");
  tl::hip::buffer<std::int32_t> arrived{std::vector<std::int32_t>{0}};

  const std::int64_t programs = barrier.resources().max_cooperative_grid;
  tl::hip::buffer<std::int32_t> slots{programs};
  tl::hip::buffer<std::int32_t> out{programs};
  barrier({.grid = {programs}}, arrived, slots, out);

  return out.to_vector().back() == 1;
}

bool refuse_a_wrong_signature() {
  using wrong_kernel = tl::hip::kernel<const float*, const float*, float*, std::int64_t>;
  const tl::result<wrong_kernel> add = tl::triton::try_load<wrong_kernel>("vector_add.hsaco");
  if (!add) {
    std::puts(add.error().what());
  }
  return !add && add.error().code() == tl::errc::signature_mismatch;
}

}  // namespace

int main() try {
  const bool is_right = add_vectors() && declare_assumptions() && pass_a_descriptor() && fill_the_device() &&
                        refuse_a_wrong_signature();
  std::puts(is_right ? "All correct." : "WRONG");
  return is_right ? 0 : 1;
} catch (const tl::error& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
