// What choosing among 16 variants adds to a launch, into a driver that does nothing.
#include <cstdint>
#include <cstdio>
#include <random>
#include <span>
#include <string>
#include <tlaunch/cuda.hpp>
#include <vector>

#include "add.hpp"
#include "support/compare.hpp"
#include "support/raw_driver.hpp"

namespace tl = tlaunch;
using backend = tl::cuda::backend;
using bench::opaque;

namespace {

using any_add = tl::exported::kernel<backend, const float*, const float*, float*, std::int32_t>;

/// The least specialised variant alone, as an ordinary kernel.
tl::cuda::kernel<const float*, const float*, float*, std::int32_t> one_binary() {
  const auto variant = kernels::add<backend>::describe().targets.front().variants.back();
  return {tl::cuda::module(std::as_bytes(std::span(variant.binary.front()))), variant.symbol,
          variant.options};
}

/// The same binaries as the winners of 16 autotuner keys: n = 1024, 2048 and so on.
any_add with_table() {
  auto description = kernels::add<backend>::describe();
  auto& target = description.targets.front();
  target.key = {"n"};
  for (std::uint32_t index = 0; index < target.variants.size(); ++index) {
    target.table.push_back({{1024 * (index + 1)}, {index}});
  }
  return any_add(description);
}

}  // namespace

int main() {
  const bench::raw_driver driver(NULL_CUDA);  // loaded first, so that tlaunch finds this one
  const tl::cuda::stream owned_stream;
  auto* const stream = owned_stream.get();
  tl::cuda::buffer<float> buffer(16);
  auto* const aligned = reinterpret_cast<float*>(reinterpret_cast<std::uintptr_t>(buffer.data()) / 16 * 16);

  const auto plain = one_binary();
  const kernels::add<backend> exported;
  const any_add tuned = with_table();

  // Each bit of `missed` breaks one of the four assumptions.
  const auto launch = [=](const auto& kernel, int missed, int n = 1024) {
    missed = opaque(missed);
    kernel({.grid = {opaque(1)}, .stream = stream}, aligned + (missed & 1), aligned + (missed >> 1 & 1),
           aligned + (missed >> 2 & 1), opaque(n) + (missed >> 3 & 1));
  };
  std::vector<std::uint8_t> order(1 << 16);
  std::mt19937 random(1);
  for (std::uint8_t& missed : order) {
    missed = static_cast<std::uint8_t>(random() % 16);
  }

  const auto figures =
      bench::comparison("16 variants, do-nothing driver", {.rounds = 501, .calls = 5000})
          .add("one binary", [&] { launch(plain, 0); })
          .add("the first variant fits", [&] { launch(exported, 0); })
          .add("only the last fits", [&] { launch(exported, 15); })
          .add("each in turn", [&, next = 0]() mutable { launch(exported, next++ & 15); })
          .add("any, unpredictably",
               [&, next = std::uint16_t{0}]() mutable { launch(exported, order[next++]); })
          .add("a callable grid",
               [&] {
                 exported({.grid = [](const auto& /*constants*/) { return opaque(1); }, .stream = stream},
                          opaque(aligned), opaque(aligned), opaque(aligned), opaque(1024));
               })
          .add("a table of 16, a tuned key", [&] { launch(tuned, 0, 9 * 1024); })
          .add("a table of 16, an unseen key", [&] { launch(tuned, 0, 9 * 1024 + 16); })
          .run();
  for (const bench::figure& figure : std::span(figures).subspan(1)) {
    std::printf("%-34s adds %6.2f ns\n", figure.name.c_str(),
                figure.nanoseconds - figures.front().nanoseconds);
  }
}
