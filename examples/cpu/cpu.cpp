// Runs a kernel in triton-shared's convention on every core, and checks it with a C++ function over a grid.
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <tlaunch/cpu.hpp>
#include <tlaunch/cpu/parallel.hpp>
#include <vector>

namespace tl = tlaunch;

extern "C" void vector_add();  // from the STATIC library; the declared parameters do not matter

int main() try {
  constexpr int n = 100'000;
  const std::vector<float> x(n, 1.5F);
  const std::vector<float> y(n, 2.0F);
  std::vector<float> out(n);

  using add_kernel = tl::cpu::kernel<const float*, const float*, float*, std::int32_t>;
  const auto code = tl::cpu::module::from_file(KERNELS);
  const add_kernel add{code, "vector_add", {.abi = tl::cpu::triton_shared}};

  const tl::cpu::executor threads = tl::cpu::best_executor();
  add({.grid = {tl::ceil_div(n, 1024)}, .stream = threads}, x, y, out, n);

  const auto linked = add_kernel::borrow_unchecked(vector_add, "vector_add", {.abi = tl::cpu::triton_shared});
  linked({.grid = {tl::ceil_div(n, 1024)}}, out, y, out, n);

  const float* sums = out.data();
  std::atomic<int> wrong = 0;
  const auto check = [&](tl::program p) {
    if (sums[p.y * p.count_x + p.x] != 5.5F) ++wrong;
  };
  tl::cpu::for_each_program(tl::grid{1000, 100}, check, threads);

  std::printf("%d sums on %d threads, %d wrong.\n", n, threads.threads(), wrong.load());
  return wrong == 0 ? 0 : 1;
} catch (const tl::error& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
