// One export used twice, from its header and from its manifest: manifest_example FOLDER.
#include <cstdint>
#include <cstdio>
#include <string>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>
#include <tlaunch/triton.hpp>
#include <vector>

#include "has_gpu.hpp"
#include "vector_add.hpp"

namespace tl = tlaunch;

// machinery.cpp compiles these.
extern template class tlaunch::exported::machinery<tlaunch::cuda::backend>;
extern template class tlaunch::exported::machinery<tlaunch::hip::backend>;

template <class Backend>
int run(const std::string& folder) {
  const int n = 3000;
  tl::gpu_buffer<Backend, float> memory{2 * n};
  const auto x = memory.slice(0, n);
  const auto out = memory.slice(n);
  x.fill(1.0F);

  const kernels::vector_add<Backend> add;
  const auto blocks = [=](auto meta) { return tl::grid{tl::ceil_div(n, meta.BLOCK)}; };
  add({.grid = blocks}, x, x, out, n);
  add({.grid = blocks}, {.x = x, .y = x, .out = out, .n = n});  // the same, by name

  using add_kernel = tl::exported::kernel<Backend, const float*, const float*, float*, std::int32_t>;
  const auto loaded = tl::triton::load_export<add_kernel>(folder + "/vector_add");
  loaded({.grid = [=](auto meta) { return tl::ceil_div(n, meta["BLOCK"]); }}, out, x, out, n);

  const float sum = out.to_vector().back();
  std::printf("1 + 1 + 1 = %g\n", sum);
  return sum == 3 ? 0 : 1;
}

int main(int argc, char** argv) {
  const std::string folder = argc > 1 ? argv[1] : ".";
  if (has_gpu<tl::cuda::backend>()) return run<tl::cuda::backend>(folder);
  if (has_gpu<tl::hip::backend>()) return run<tl::hip::backend>(folder);
  std::puts("No GPU was found.");
  return 77;
}
