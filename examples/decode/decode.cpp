// Continues a text with the transformer in model.py, on whichever GPU is here. The build exports it as
// model.hpp.
//
//   decode WEIGHTS COUNT TOKEN...
//
// It prints a line for each of COUNT new tokens: the token, and then its logits.
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <span>
#include <string>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>
#include <vector>

#include "../export/has_gpu.hpp"
#include "model.hpp"
#include "weights.hpp"

namespace tl = tlaunch;

namespace {

constexpr int vocabulary = 256;

void print(std::span<const std::int32_t> tokens, std::span<const float> logits) {
  for (const std::int32_t token : tokens) {
    std::printf("%d", token);
    for (const float logit : logits.first(vocabulary)) {
      std::printf(" %.9g", logit);
    }
    std::printf("\n");
    logits = logits.subspan(vocabulary);
  }
}

template <class Backend>
void continue_text(const char* folder, const std::vector<std::int32_t>& prompt, int count) {
  weight_files<Backend> weights(folder);
  const kernels::model<Backend> model(
      [&](const tl::held_tensor& tensor) -> auto& { return weights.load(tensor); });

  const auto length = static_cast<int>(prompt.size());
  tl::gpu_buffer<Backend, float> logits{std::int64_t{count} * vocabulary};
  tl::gpu_buffer<Backend, std::int32_t> text{std::int64_t{length} + count};
  text.slice(0, length).copy_from(prompt);
  const tl::gpu_stream<Backend> stream;

  // Prefill: the whole prompt gives the first new token.
  model({.stream = stream}, {text, {length}}, 0, {text.slice(length), {1}}, {logits, {1, vocabulary}});

  // Decode: each token gives the next.
  tl::sequence<Backend> step;
  for (int position = length; position < length + count - 1; ++position) {
    const auto token = text.slice(position);
    const auto row = logits.slice((position + 1 - length) * vocabulary);
    step.add(model, {}, {token, {1}}, position, {token.slice(1), {1}}, {row, {1, vocabulary}});
    step.submit(stream);
  }

  print(text.slice(length).to_vector(stream), logits.to_vector(stream));
  std::fprintf(stderr, "%" PRIu64 " of %d steps ran as a graph, with %" PRIu64 " patches\n",
               step.counters().replays, count - 1, step.counters().patches);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 4) {
    std::fputs("usage: decode WEIGHTS COUNT TOKEN...\n", stderr);
    return 2;
  }
  std::vector<std::int32_t> prompt;
  for (const char* word : std::span(argv + 3, argv + argc)) {
    prompt.push_back(std::stoi(word));
    if (prompt.back() < 0 || prompt.back() >= vocabulary) {
      std::fprintf(stderr, "expected a token from 0 to %d, got %s\n", vocabulary - 1, word);
      return 2;
    }
  }
  if (has_gpu<tl::cuda::backend>()) {
    continue_text<tl::cuda::backend>(argv[1], prompt, std::stoi(argv[2]));
  } else if (has_gpu<tl::hip::backend>()) {
    continue_text<tl::hip::backend>(argv[1], prompt, std::stoi(argv[2]));
  } else {
    std::fputs("No GPU was found.\n", stderr);
    return 77;
  }
  return 0;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
