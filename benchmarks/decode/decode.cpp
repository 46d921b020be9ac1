// The decode example's step on an sm_90 GPU, while its position grows, against graphs that cannot change.
#include <array>
#include <cstdint>
#include <string>
#include <tlaunch/cuda.hpp>
#include <vector>

#include "model.hpp"
#include "support/compare.hpp"
#include "support/gpu.hpp"
#include "support/raw_driver.hpp"
#include "weights.hpp"

namespace tl = tlaunch;
using bench::check;

namespace {

constexpr int context = 256;
constexpr int vocabulary = 256;

struct setup {
  using model_type = kernels::model<tl::cuda::backend>;

  void launch(int position) {
    std::int32_t* const token = text.data() + position;
    model({.stream = stream, .scratch = workspace}, {token, {1}}, position, {token + 1, {1}},
          {logits, {1, vocabulary}});
  }

  void submit(tl::cuda::sequence& step, const model_type::config& launch, int position) {
    std::int32_t* const token = text.data() + position;
    step.add(model, launch, {token, {1}}, position, {token + 1, {1}}, {logits, {1, vocabulary}});
    step.submit(stream);
  }

  tl::cuda::stream stream;
  weight_files<tl::cuda::backend> weights{WEIGHTS};
  model_type model{[this](const tl::held_tensor& tensor) -> auto& { return weights.load(tensor); }};
  tl::cuda::buffer<std::int32_t> text{std::vector<std::int32_t>(context + 1)};
  tl::cuda::buffer<float> logits{vocabulary};
  tl::cuda::buffer<std::byte> workspace{model.query({}, {1}, 0).workspace_bytes};
  bench::raw_driver driver{"libcuda.so.1"};
};

/// Attention works longer at later positions. So that both sides do as much, each quarter of the text replays
/// a step that was frozen in its middle.
class frozen_steps {
 public:
  explicit frozen_steps(setup& gpu) : gpu_(gpu) {
    int position = quarter / 2;
    for (void*& executable : executables_) {
      void* graph = nullptr;
      check(gpu.driver.find<int(void*, int)>("cuStreamBeginCapture_v2")(gpu.stream.get(), 0));
      gpu.launch(position);
      check(gpu.driver.find<int(void*, void**)>("cuStreamEndCapture")(gpu.stream.get(), &graph));
      check(gpu.driver.find<int(void**, void*, unsigned long long)>("cuGraphInstantiateWithFlags")(
          &executable, graph, 0));
      check(gpu.driver.find<int(void*)>("cuGraphDestroy")(graph));
      position += quarter;
    }
  }
  frozen_steps(const frozen_steps&) = delete;
  frozen_steps& operator=(const frozen_steps&) = delete;
  ~frozen_steps() {
    for (void* executable : executables_) {
      destroy_(executable);
    }
  }

  void replay(int position) const {
    check(launch_(executables_[static_cast<std::size_t>(position / quarter)], gpu_.stream.get()));
  }

 private:
  static constexpr int quarter = context / 4;

  setup& gpu_;
  int (*launch_)(void*, void*) = gpu_.driver.find<int(void*, void*)>("cuGraphLaunch");
  int (*destroy_)(void*) = gpu_.driver.find<int(void*)>("cuGraphExecDestroy");
  std::array<void*, 4> executables_{};
};

void compare_texts(setup& gpu, bool waits_for_each) {
  const frozen_steps frozen(gpu);
  std::array<tl::cuda::sequence, 2> sequences;
  const auto whole_text = [&](auto step) {
    return [&, step] {
      for (int position = 0; position < context; ++position) {
        step(position);
        if (waits_for_each) {
          gpu.stream.synchronize();
        }
      }
    };
  };
  bench::comparison(
      waits_for_each ? "waiting for each token" : "waiting for the last token",
      {.rounds = 21, .calls = 1, .units_per_call = context, .finish = [&] { gpu.stream.synchronize(); }})
      .add("frozen graph", whole_text([&](int position) { frozen.replay(position); }))
      .add("sequence, lent workspace",
           whole_text([&](int position) { gpu.submit(sequences[0], {.scratch = gpu.workspace}, position); }))
      .add("sequence, the driver's workspace",
           whole_text([&](int position) { gpu.submit(sequences[1], {}, position); }))
      .add("plain calls, lent workspace", whole_text([&](int position) { gpu.launch(position); }))
      .run();
  for (const tl::cuda::sequence& sequence : sequences) {
    const tl::sequence_counters counted = sequence.counters();
    std::printf("%.1f patches a step\n",
                static_cast<double>(counted.patches) / static_cast<double>(counted.replays));
    check(counted.rebuilds == 1 && counted.plain_steps == 1 ? 0 : -1);
  }
}

}  // namespace

int main() {
  if (!bench::announce_sm_90(". Times are for each token.")) {
    return 0;
  }
  setup gpu;
  gpu.model.load();
  compare_texts(gpu, false);
  compare_texts(gpu, true);
}
