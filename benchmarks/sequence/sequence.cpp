// A step of many tiny kernels on an sm_90 GPU: raw launches, a graph patched by hand, and a sequence.
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <tlaunch/cuda.hpp>
#include <vector>

#include "support/compare.hpp"
#include "support/gpu.hpp"
#include "support/raw_driver.hpp"

namespace tl = tlaunch;
using bench::check;

namespace {

using sum_kernel = tl::cuda::kernel<std::int32_t*, std::int32_t, std::int32_t, std::int32_t>;

sum_kernel load_kernel() {
  return {tl::cuda::module::from_file(bench::fixture("sm_90/params6.cubin")),
          "params6",
          {.num_warps = 4, .shared_bytes = 0}};
}

struct setup {
  tl::cuda::stream stream;
  tl::cuda::buffer<std::int32_t> memory{10'000};
  bench::raw_driver driver{"libcuda.so.1"};
  bench::raw_driver::launch_function* launch =
      driver.find<bench::raw_driver::launch_function>("cuLaunchKernel");
  void* function = driver.load_cuda("params6");
  sum_kernel kernel = load_kernel();
};

/// One launch's values, as a hand-written caller holds them.
struct raw_arguments {
  std::int32_t* out;
  std::int32_t a;
  std::int32_t b = 2;
  std::int32_t c = 3;
  void* scratch = nullptr;
  std::array<void*, 6> pointers{&out, &a, &b, &c, &scratch, &scratch};
};

/// The floor: it is told which nodes change, so it compares nothing.
class hand_patched_graph {
 public:
  hand_patched_graph(setup& gpu, int length) : gpu_(gpu), nodes_(static_cast<std::size_t>(length)) {
    auto* const add =
        gpu.driver.find<int(void**, void*, void**, std::size_t, const node*)>("cuGraphAddKernelNode_v2");
    check(gpu.driver.find<int(void**, unsigned)>("cuGraphCreate")(&graph_, 0));
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      raw_arguments values{gpu.memory.data() + index, 0};
      const node parameters{.function = gpu.function, .parameters = values.pointers.data()};
      check(add(&nodes_[index], graph_, index == 0 ? nullptr : &nodes_[index - 1], index == 0 ? 0 : 1,
                &parameters));
    }
    check(gpu.driver.find<int(void**, void*, unsigned long long)>("cuGraphInstantiateWithFlags")(&executable_,
                                                                                                 graph_, 0));
  }
  hand_patched_graph(const hand_patched_graph&) = delete;
  hand_patched_graph& operator=(const hand_patched_graph&) = delete;
  ~hand_patched_graph() {
    destroy_executable_(executable_);
    destroy_(graph_);
  }

  void step(std::size_t every, std::int32_t value) {
    for (std::size_t index = 0; index < nodes_.size(); index += every) {
      raw_arguments values{gpu_.memory.data() + index, value};
      const node parameters{.function = gpu_.function, .parameters = values.pointers.data()};
      check(patch_(executable_, nodes_[index], &parameters));
    }
    check(launch_(executable_, gpu_.stream.get()));
  }

 private:
  struct node {
    void* function;
    std::array<unsigned, 7> geometry{1, 1, 1, 128, 1, 1, 0};
    void** parameters;
    std::array<void*, 3> unused{};
  };

  setup& gpu_;
  int (*patch_)(void*, void*, const node*) =
      gpu_.driver.find<int(void*, void*, const node*)>("cuGraphExecKernelNodeSetParams_v2");
  int (*launch_)(void*, void*) = gpu_.driver.find<int(void*, void*)>("cuGraphLaunch");
  int (*destroy_executable_)(void*) = gpu_.driver.find<int(void*)>("cuGraphExecDestroy");
  int (*destroy_)(void*) = gpu_.driver.find<int(void*)>("cuGraphDestroy");
  std::vector<void*> nodes_;
  void* graph_ = nullptr;
  void* executable_ = nullptr;
};

enum class until { completion, host_returns };

/// Every `every`th launch has a new value in each step.
void compare_steps(setup& gpu, int length, int every, until end) {
  const auto wait = [&] { gpu.stream.synchronize(); };
  bench::settings how{
      .rounds = length > 100 ? 15 : 301, .calls = 1, .units_per_call = static_cast<double>(length)};
  (end == until::completion ? how.finish : how.rest) = wait;

  std::vector<std::int32_t> changes(static_cast<std::size_t>(length));
  for (std::size_t index = 0; index < changes.size(); index += static_cast<std::size_t>(every)) {
    changes[index] = 1;
  }
  hand_patched_graph by_hand(gpu, length);
  tl::cuda::sequence step;
  std::int32_t tick = 0;
  std::int32_t* const out = gpu.memory.data();
  auto* const stream = gpu.stream.get();
  bench::comparison(std::to_string(length) + " kernels, " + std::to_string(100 / every) + "% changed, " +
                        (end == until::completion ? "to completion" : "host time"),
                    how)
      .add("hand-patched graph", [&] { by_hand.step(static_cast<std::size_t>(every), ++tick); })
      .add("sequence",
           [&] {
             ++tick;
             for (std::size_t index = 0; index < changes.size(); ++index) {
               step.add(gpu.kernel, {.grid = {1}}, out + index, changes[index] * tick, 2, 3);
             }
             step.submit(stream);
           })
      .add(
          "cuLaunchKernel",
          [&] {
            ++tick;
            for (std::size_t index = 0; index < changes.size(); ++index) {
              raw_arguments values{out + index, changes[index] * tick};
              check(gpu.launch(gpu.function, 1, 1, 1, 128, 1, 1, 0, stream, values.pointers.data(), nullptr));
            }
          })
      .run();
  check(step.counters().rebuilds == 1 && step.counters().plain_steps == 1 ? 0 : -1);
}

void compare_new_lists(setup& gpu) {
  constexpr int length = 100;
  const std::array kernels{gpu.kernel, load_kernel()};
  std::mt19937 random(1);
  tl::cuda::sequence step;
  std::int32_t* const out = gpu.memory.data();
  auto* const stream = gpu.stream.get();
  bench::comparison("100 kernels, never the same list, to completion",
                    {.calls = 1, .units_per_call = length, .finish = [&] { gpu.stream.synchronize(); }})
      .add("plain launches",
           [&] {
             for (int index = 0; index < length; ++index) {
               kernels[random() % 2]({.grid = {1}, .stream = stream}, out + index, index, 2, 3);
             }
           })
      .add("sequence",
           [&] {
             for (int index = 0; index < length; ++index) {
               step.add(kernels[random() % 2], {.grid = {1}}, out + index, index, 2, 3);
             }
             step.submit(stream);
           })
      .run();
}

/// As when a growing position picks Triton's variant for multiples of 16: every tenth kernel is then another.
void compare_alternating_lists(setup& gpu) {
  constexpr int length = 100;
  const std::array kernels{gpu.kernel, load_kernel()};
  std::array<tl::cuda::sequence, 2> sequences;
  std::int32_t* const out = gpu.memory.data();
  const auto sixteen_steps = [&](tl::cuda::sequence& step, bool alternates) {
    for (int position = 0; position < 16; ++position) {
      for (int index = 0; index < length; ++index) {
        const bool changes = index % 10 == 0;
        step.add(kernels[alternates && changes && position == 0 ? 1 : 0], {.grid = {1}}, out + index,
                 changes ? position : 0, 2, 3);
      }
      step.submit(gpu.stream);
      gpu.stream.synchronize();
    }
  };
  bench::comparison("100 kernels, 10% changed, to completion",
                    {.rounds = 51, .calls = 1, .units_per_call = 16 * length})
      .add("one list", [&] { sixteen_steps(sequences[0], false); })
      .add("another list in every 16th step", [&] { sixteen_steps(sequences[1], true); })
      .run();
  check(sequences[1].counters().rebuilds == 2 ? 0 : -1);
}

}  // namespace

int main() {
  if (!bench::announce_sm_90(". Times are for each launch.")) {
    return 0;
  }
  setup gpu;
  for (const until end : {until::completion, until::host_returns}) {
    compare_steps(gpu, 100, 10, end);
    compare_steps(gpu, 100, 1, end);
  }
  compare_new_lists(gpu);
  compare_alternating_lists(gpu);
  compare_steps(gpu, 1000, 10, until::host_returns);
  compare_steps(gpu, 10'000, 10, until::host_returns);
}
