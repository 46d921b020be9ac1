// Host time of an exported function, beside the same launches of exported kernels written by hand. The sizes
// change at every call. It runs into a driver that does nothing, and then on an sm_90 GPU.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <string>

#include "descriptions.hpp"
#include "support/compare.hpp"
#include "support/gpu.hpp"

namespace {

namespace tl = tlaunch;
using bench::backend;
using bench::opaque;

template <class... P>
using kernel = tl::exported::kernel<backend, P...>;
using function =
    tl::exported::function<backend, tl::tensor_ref<const float, 2>, tl::tensor_ref<const float, 1>,
                           tl::tensor_ref<const float, 1>, float, tl::exported::returned<float, 2>>;

constexpr std::size_t region = 8 * 1024;  // of floats; each tensor has one

/// Up to 8 rows of 64 to 1024 columns, in turn. Successive calls take other paths, and other variants.
struct changing_sizes {
  unsigned turn = 0;

  std::pair<int, int> next() {
    turn = opaque(turn + 1);
    return {1 + (turn & 7), (64U << (turn % 5)) - (turn & 1)};
  }
};

void compare(const std::string& driver, float* memory, CUstream_st* stream, bench::settings how) {
  const kernel<float*, const float*, const float*, const float*, std::int32_t, float> layer_norm(
      bench::layer_norm());
  const kernel<float*, const float*, std::int32_t> softmax(bench::softmax());
  const kernel<const float*, const float*, float*, std::int32_t> add(bench::vector_add());
  const function one(bench::one_launch());
  const function five(bench::five_launches());
  const auto tensor = [=](std::size_t index) { return opaque(memory + index * region); };

  const auto call = [&](const function& exported) {
    return [&, sizes = changing_sizes()]() mutable {
      const auto [rows, columns] = sizes.next();
      exported({.stream = stream, .scratch = {tensor(4), 2 * region * sizeof(float)}},
               {tensor(0), {rows, columns}}, {tensor(1), {columns}}, {tensor(2), {columns}}, 1e-6,
               {tensor(3), {rows, columns}});
    };
  };
  const auto report = [&](int launches, auto by_hand, const function& exported) {
    how.units_per_call = launches;
    const auto figures =
        bench::comparison(std::to_string(launches) + "-launch function, " + driver + ", for each launch", how)
            .add("by hand", by_hand)
            .add("function", call(exported))
            .run();
    std::printf("The function adds %.1f ns a launch.\n\n", figures[1].nanoseconds - figures[0].nanoseconds);
  };

  report(
      1,
      [&, sizes = changing_sizes()]() mutable {
        const auto [rows, columns] = sizes.next();
        layer_norm({.grid = {rows}, .stream = stream}, tensor(3), tensor(0), tensor(1), tensor(2), columns,
                   1e-6);
      },
      one);
  report(
      5,
      [&, sizes = changing_sizes()]() mutable {
        const auto [rows, columns] = sizes.next();
        const int count = rows * columns;
        const tl::cuda::config by_row{.grid = {rows}, .stream = stream};
        const tl::cuda::config by_block{.grid = {tl::ceil_div(count, 1024)}, .stream = stream};
        float* const first = tensor(4);
        float* const second = tensor(5);
        layer_norm(by_row, first, tensor(0), tensor(1), tensor(2), columns, 1e-6);
        softmax(by_row, second, first, columns);
        add(by_block, second, tensor(0), first, count);
        layer_norm(by_row, second, first, tensor(1), tensor(2), columns, 1e-6);
        add(by_block, second, first, tensor(3), count);
      },
      five);
}

void with_no_gpu() {
  const bench::raw_driver driver(NULL_CUDA);  // loaded first, so that tlaunch finds this one
  const tl::cuda::stream stream;
  compare("do-nothing driver", reinterpret_cast<float*>(std::uintptr_t{1} << 40), stream.get(),
          {.rounds = 301, .calls = 2000});
}

void on_the_gpu() {
  const tl::cuda::stream stream;
  tl::cuda::buffer<float> memory(6 * region);
  memory.fill(1, stream.get());
  // Bursts are short enough never to fill the driver's queue.
  compare("GPU", memory.data(), stream.get(),
          {.rounds = 1001, .calls = 20, .rest = [&] { stream.synchronize(); }});
}

}  // namespace

int main() {
  // A process has one driver.
  const pid_t child = fork();
  if (child == 0) {
    with_no_gpu();
    return 0;
  }
  int outcome = 1;
  if (child < 0 || waitpid(child, &outcome, 0) != child || outcome != 0) {
    return 1;
  }
  if (bench::announce_sm_90()) {
    on_the_gpu();
  }
}
