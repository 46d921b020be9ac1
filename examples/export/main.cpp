// Runs the Triton kernel in softmax.py on whichever GPU is here. The build exports it as softmax.hpp.
#include <cmath>
#include <cstdio>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>
#include <vector>

#include "has_gpu.hpp"
#include "softmax.hpp"

namespace tl = tlaunch;

template <class Backend>
int run() {
  const int rows = 4;
  const int n_cols = 500;
  const tl::gpu_buffer<Backend, float> x{std::vector<float>(rows * n_cols, 3.0F)};
  tl::gpu_buffer<Backend, float> out{rows * n_cols};

  const kernels::softmax<Backend> softmax;
  softmax({.grid = {rows}}, out, x, n_cols);

  const float weight = out.to_vector().back();
  std::printf("each of %d equal values has the weight %g\n", n_cols, weight);

  // A row that the binary cannot hold is refused, instead of being cut short.
  const tl::status refused = softmax.try_launch({.grid = {1}}, out, x, 2000);
  std::puts(refused ? "a row of 2000 was launched" : refused.error().what());
  return std::abs(weight * n_cols - 1) < 1e-5 && !refused ? 0 : 1;
}

int main() {
  if (has_gpu<tl::cuda::backend>()) return run<tl::cuda::backend>();
  if (has_gpu<tl::hip::backend>()) return run<tl::hip::backend>();
  std::puts("No GPU was found.");
  return 77;
}
