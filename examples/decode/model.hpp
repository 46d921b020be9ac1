// A small transformer with random weights. kernels.py has its kernels, and build_kernels.py the same sizes.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <tlaunch/cuda.hpp>
#include <tlaunch/triton.hpp>
#include <vector>

namespace tl = tlaunch;

constexpr int layer_count = 4;
constexpr int width = 128;
constexpr int heads = 4;
constexpr int hidden_width = 256;
constexpr int vocabulary = 256;
constexpr int context = 256;

using floats = tl::cuda::buffer<float>;

inline floats random_matrix(int rows, int columns, std::mt19937& random) {
  const float limit = std::sqrt(3.0F / static_cast<float>(columns));
  std::uniform_real_distribution<float> weight(-limit, limit);
  std::vector<float> values(static_cast<std::size_t>(rows) * static_cast<std::size_t>(columns));
  for (float& value : values) {
    value = weight(random);
  }
  return floats(values);
}

class model {
 public:
  /// Gives `launch(kernel, config, arguments...)` each launch that turns `tokens[position]` into the next.
  template <class Launch>
  void decode(int position, const Launch& launch) {
    const auto apply = [&](const matrix_kernel& kernel, float* out, const floats& weights, const floats& in) {
      launch(kernel, {.grid = {weights.size() / in.size() / rows_per_program}}, out, weights, in, in.size());
    };
    const int length = position + 1;
    float* const next_logits = logits.data() + position * vocabulary;

    launch(embed_, {.grid = {1}}, x_, embeddings_, tokens.data() + position, position);
    for (layer& each : layers_) {
      launch(rms_norm_, {.grid = {1}}, normed_, x_);
      apply(project_, query_.data(), each.to_query, normed_);
      apply(project_, each.keys.data() + position * width, each.to_key, normed_);
      apply(project_, each.values.data() + position * width, each.to_value, normed_);
      launch(score_, {.grid = {heads, tl::ceil_div(length, keys_per_program)}}, scores_, query_, each.keys,
             length);
      launch(attend_, {.grid = {heads}}, attended_, scores_, each.values, length);
      apply(project_add_, x_.data(), each.from_heads, attended_);

      launch(rms_norm_, {.grid = {1}}, normed_, x_);
      apply(project_silu_, hidden_.data(), each.up, normed_);
      apply(project_add_, x_.data(), each.down, hidden_);
    }
    launch(rms_norm_, {.grid = {1}}, normed_, x_);
    apply(project_, next_logits, to_logits_, normed_);
    launch(argmax_, {.grid = {1}}, tokens.data() + length, next_logits);
  }

  tl::cuda::buffer<std::int32_t> tokens{std::vector<std::int32_t>(context + 1)};
  floats logits{context * vocabulary};

 private:
  using matrix_kernel = tl::cuda::kernel<float*, const float*, const float*, std::int32_t>;

  static constexpr int rows_per_program = 8;
  static constexpr int keys_per_program = 32;

  struct layer {
    explicit layer(std::mt19937& random)
        : to_query(random_matrix(width, width, random)),
          to_key(random_matrix(width, width, random)),
          to_value(random_matrix(width, width, random)),
          from_heads(random_matrix(width, width, random)),
          up(random_matrix(hidden_width, width, random)),
          down(random_matrix(width, hidden_width, random)) {}

    floats to_query, to_key, to_value, from_heads, up, down;
    floats keys{context * width};
    floats values{context * width};
  };

  static std::vector<layer> random_layers(std::mt19937& random) {
    std::vector<layer> layers;
    layers.reserve(layer_count);
    while (layers.size() < layer_count) {
      layers.emplace_back(random);
    }
    return layers;
  }

  template <class... P>
  static tl::cuda::kernel<P...> load(const std::string& name) {
    return tl::triton::load<tl::cuda::kernel<P...>>(BINARIES "/" + name + ".cubin");
  }
  static matrix_kernel load_matrix_kernel(const std::string& name) {
    return load<float*, const float*, const float*, std::int32_t>(name);
  }

  tl::cuda::kernel<float*, const float*, const std::int32_t*, std::int32_t> embed_ =
      load<float*, const float*, const std::int32_t*, std::int32_t>("embed");
  tl::cuda::kernel<float*, const float*> rms_norm_ = load<float*, const float*>("rms_norm");
  matrix_kernel project_ = load_matrix_kernel("project");
  matrix_kernel project_silu_ = load_matrix_kernel("project_silu");
  matrix_kernel project_add_ = load_matrix_kernel("project_add");
  matrix_kernel score_ = load_matrix_kernel("score");
  matrix_kernel attend_ = load_matrix_kernel("attend");
  tl::cuda::kernel<std::int32_t*, const float*> argmax_ = load<std::int32_t*, const float*>("argmax");

  std::mt19937 random_{1};
  floats embeddings_ = random_matrix(vocabulary, width, random_);
  std::vector<layer> layers_ = random_layers(random_);
  floats to_logits_ = random_matrix(vocabulary, width, random_);

  floats x_{width};
  floats normed_{width};
  floats query_{width};
  floats scores_{heads * context};
  floats attended_{width};
  floats hidden_{hidden_width};
};
