// Calls the functions of layer.py on an AMD GPU.
#include <cstdio>
#include <map>
#include <string_view>
#include <tlaunch/hip.hpp>
#include <vector>

#include "biased.hpp"
#include "layer.hpp"

namespace tl = tlaunch;

namespace {

bool adds_a_bias(ihipStream_t* stream) {
  const int rows = 3;
  tl::hip::buffer<float> x(300);
  tl::hip::buffer<float> bias(100);
  tl::hip::buffer<float> y(300);
  x.fill(1, stream);
  bias.fill(2, stream);

  const kernels::biased<tl::hip::backend> biased;
  biased({.stream = stream}, {x, {rows, 100}}, {bias, {100}}, 0.5, {y, {rows, 100}});

  const auto needs = biased.query({}, {rows, 100}, {100}, 2.0);
  const auto [layout] = needs.results;
  tl::hip::buffer<float> z(layout.elements);

  tl::hip::sequence step;
  step.add(biased, {}, {y, {rows, 100}}, {bias, {100}}, 2.0, {z, layout.shape, layout.strides});
  step.submit(stream);

  std::vector<float> found(z.size());
  z.copy_to(found, stream);
  return found == std::vector<float>(found.size(), 7);
}

/// Where a program would call rocBLAS. This one links none, so it reports what it was asked for.
tl::status gemm(const float* /*a*/, const float* /*b*/, float* /*out*/, std::int64_t rows,
                ihipStream_t* /*stream*/) {
  return tl::error(tl::errc::runtime_not_found, "no BLAS for a product of " + std::to_string(rows) + " rows");
}

bool calls_its_operator() {
  tl::hip::buffer<float> bias(4);
  tl::hip::buffer<float> weight(32);

  const auto multiply = [](auto a, auto b, auto out, auto stream) {
    return gemm(a.data, b.data, out.data, a.shape[0], stream);
  };
  using layer = kernels::layer<tl::hip::backend>;
  const layer by_name({.bias = {bias, {4}}, .weight = {weight, {8, 4}}}, {.mm = multiply});

  const std::map<std::string_view, float*> weights{{"bias", bias.data()}, {"weight", weight.data()}};
  const layer by_lookup([&](const tl::held_tensor& held) { return weights.at(held.label); },
                        {.mm = multiply});

  tl::hip::buffer<int> counts(40);
  tl::hip::buffer<float> out(20);
  counts.fill(1);
  for (const layer& project : {by_name, by_lookup}) {
    const tl::status outcome = project.try_launch({}, {counts, {5, 8}}, 1.0, {out, {4, 5}});
    if (outcome || std::string_view(outcome.error().what()) != "no BLAS for a product of 5 rows") {
      return false;
    }
  }
  return true;
}

}  // namespace

int main() try {
  const tl::hip::stream stream;
  const bool is_right = adds_a_bias(stream.get()) && calls_its_operator();
  std::puts(is_right ? "Correct." : "Wrong.");
  return is_right ? 0 : 1;
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
