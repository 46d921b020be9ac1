// Decodes with a small transformer, launch by launch and then through a sequence, on an sm_90 GPU.
#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <set>

#include "model.hpp"

namespace {

constexpr int tokens_per_copy = 64;  // the host looks at the text so far this often
constexpr int rounds = 5;
constexpr int skipped = 77;

void decode_plainly(model& net, const tl::cuda::stream& stream, std::vector<std::int32_t>& text) {
  for (int position = 0; position < context; ++position) {
    net.decode(position, [&](const auto& kernel, tl::cuda::config launch, auto&&... arguments) {
      launch.stream = stream;
      kernel(launch, arguments...);
    });
    if ((position + 1) % tokens_per_copy == 0) {
      net.tokens.copy_to(text, stream);
    }
  }
}

void decode_in_steps(model& net, const tl::cuda::stream& stream, std::vector<std::int32_t>& text,
                     tl::cuda::sequence& step) {
  for (int position = 0; position < context; ++position) {
    net.decode(position, [&](const auto& kernel, const tl::cuda::config& launch, auto&&... arguments) {
      step.add(kernel, launch, arguments...);
    });
    step.submit(stream);  // nothing has been launched until here, so the copy must come after
    if ((position + 1) % tokens_per_copy == 0) {
      net.tokens.copy_to(text, stream);
    }
  }
}

struct outcome {
  std::vector<std::int32_t> text = std::vector<std::int32_t>(context + 1);
  std::vector<float> logits;
  double tokens_per_second = 0;
};

/// Each round starts with a new model, so that none can live on what an earlier one computed.
template <class Decode>
void run_round(outcome& out, const Decode& decode) {
  model net;
  net.decode(0, [](const auto& kernel, const tl::cuda::config&, auto&&...) { kernel.load(); });
  const auto start = std::chrono::steady_clock::now();
  decode(net, out.text);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  out.tokens_per_second = std::max(out.tokens_per_second, context / time.count());
  out.logits = net.logits.to_vector();
}

}  // namespace

int main() try {
  const auto device = tl::try_properties<tl::cuda::backend>();
  if (!device || device->arch != "sm_90") {
    std::printf("Skipped: this example needs an sm_90 GPU.\n");
    return skipped;
  }

  const tl::cuda::stream stream;
  outcome plain;
  outcome stepped;
  tl::sequence_counters counters;
  bool is_identical = true;
  for (int round = 0; round < rounds; ++round) {
    run_round(plain, [&](model& net, auto& text) { decode_plainly(net, stream, text); });
    tl::cuda::sequence step;
    run_round(stepped, [&](model& net, auto& text) { decode_in_steps(net, stream, text, step); });
    counters = step.counters();
    is_identical = is_identical && plain.text == stepped.text && plain.logits == stepped.logits;
  }

  std::printf("%s: %d layers, %d tokens (%zu distinct), best of %d rounds\n", device->name.c_str(),
              layer_count, context, std::set(plain.text.begin(), plain.text.end()).size(), rounds);
  std::printf("  plain launches %8.0f tokens/s\n", plain.tokens_per_second);
  std::printf("  sequence       %8.0f tokens/s (%.2fx)\n", stepped.tokens_per_second,
              stepped.tokens_per_second / plain.tokens_per_second);
  std::printf("  replays %" PRIu64 ", patches %" PRIu64 ", rebuilds %" PRIu64 ", plain steps %" PRIu64 "\n",
              counters.replays, counters.patches, counters.rebuilds, counters.plain_steps);
  std::printf("The tokens and logits are %s.\n", is_identical ? "identical" : "DIFFERENT");
  return is_identical ? 0 : 1;
} catch (const tl::error& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
