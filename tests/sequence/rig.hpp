// Runs calls through a sequence, then one by one, and compares. platforms.hpp says what a platform provides.
#pragma once

#include <algorithm>
#include <any>
#include <bit>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <tlaunch/gpu_runtime.hpp>
#include <utility>

#include "calls.hpp"

namespace steps {

/// A stream with memory of its own, so that lanes may overlap in time. Lane 0 has the null stream.
inline constexpr int lane_count = 3;

template <class Platform>
class rig {
 public:
  using backend = typename Platform::backend;
  using sequence = tl::sequence<backend>;
  static constexpr bool takes_functions = requires { typename backend::runner_; };

  /// Gives each stream one block, which is enough for launches that run in order.
  struct block_allocator : tl::scratch_allocator {
    block_allocator(rig& parent, int block) : owner(parent), offset(block) {}

    void* allocate(const tl::scratch_request& request) override {
      if (outstanding == most_outstanding) return nullptr;
      ++outstanding;
      requests += 1;
      last_bytes = request.bytes;
      const int lane = request.stream == nullptr ? 0 : request.stream == owner.address_of_stream(1) ? 1 : 2;
      return owner.at(lane, offset);
    }
    void deallocate(void* /*memory*/, const tl::scratch_request& /*request*/) noexcept override {
      --outstanding;
    }

    rig& owner;
    int offset;
    int requests = 0;
    std::size_t last_bytes = 0;
    int outstanding = 0;
    int most_outstanding = 1000;
  };

  rig() {
    for (std::size_t index = 0; index < first_values_.size(); ++index) {
      first_values_[index] = static_cast<float>(index % 1009);
    }
    start_over();
  }

  [[nodiscard]] typename backend::stream_handle stream(int lane) const {
    return lane == 0 ? typename backend::stream_handle{} : own_stream(lane).get();
  }
  [[nodiscard]] const typename Platform::stream& own_stream(int lane) const {
    return streams_.at(static_cast<std::size_t>(lane - 1));
  }

  tl::status try_add(sequence& target, const call& what, int lane = 1) {
    if constexpr (takes_functions) {
      if (what.how != route::launch) return add_like_function(target, what, lane);
    }
    return issue(what, lane, [&](const auto& kernel, const tl::config<backend>& launch, auto... arguments) {
      return target.try_add(kernel, launch, arguments...);
    });
  }

  tl::status try_launch(const call& what, int lane = 1) {
    if (what.how == route::workspace) {
      return through(at(lane, workspace_block), what, lane, [&](std::size_t, auto... arguments) {
        return adder().try_launch({.grid = {what.programs}, .stream = stream(lane)}, arguments...);
      });
    }
    return issue(what, lane, [&](const auto& kernel, tl::config<backend> launch, auto... arguments) {
      launch.stream = stream(lane);
      return kernel.try_launch(launch, arguments...);
    });
  }

  void add(sequence& target, const step& calls, int lane = 1) {
    for (const call& what : calls) try_add(target, what, lane).value();
  }

  /// Says that these calls should have run by the next `difference`.
  void expect(const step& calls, int lane = 1) { expected_.emplace_back(calls, lane); }

  void submit(sequence& target, const step& calls, int lane = 1) {
    add(target, calls, lane);
    target.submit(stream(lane));
    expect(calls, lane);
  }

  /// How what has run differs from launching the expected calls one by one, or nothing. It starts over.
  std::string difference() {
    const auto expected = std::exchange(expected_, {});
    const observation found = start_over();
    for (const auto& [calls, lane] : expected) {
      for (const call& what : calls) try_launch(what, lane).value();
    }
    const observation wanted = start_over();
    if (const auto [got, plain] = std::ranges::mismatch(found.launches, wanted.launches);
        found.launches != wanted.launches) {
      return "launched " + (got != found.launches.end() ? *got : "nothing") + "\ninstead of " +
             (plain != wanted.launches.end() ? *plain : "nothing");
    }
    if (found.memory != wanted.memory) {
      const auto index = std::ranges::mismatch(found.memory, wanted.memory).in1 - found.memory.begin();
      return "element " + std::to_string(index % lane_size) + " of lane " + std::to_string(index / lane_size);
    }
    return allocator.outstanding + workspaces.outstanding == 0 ? ""
                                                               : "an allocator's memory was not given back";
  }

  struct observation {
    std::vector<std::int32_t> memory;
    records launches;
  };

  /// Waits, gives what happened since the last time, and restores the memory.
  observation start_over() {
    expected_.clear();
    for (int lane = 0; lane < lane_count; ++lane) tl::synchronize<backend>(stream(lane));
    observation seen{{}, platform.take_records({std::bit_cast<std::uint64_t>(memory_.data()), memory_bytes})};
    if (Platform::computes) {
      seen.memory.resize(first_values_.size());
      memory_.copy_to({reinterpret_cast<float*>(seen.memory.data()), seen.memory.size()});
      for (int lane = 0; lane < lane_count; ++lane) {
        std::fill_n(seen.memory.begin() + lane * lane_size + lent_scratch, lane_size - lent_scratch, 0);
      }
      memory_.copy_from(first_values_);
    }
    return seen;
  }

  void drop_kernels() { kernels_ = {}; }

  Platform platform;
  block_allocator allocator{*this, allocator_block};
  block_allocator workspaces{*this, workspace_block};

 private:
  // In elements.
  static constexpr int region_size = 1024 * most_programs;
  static constexpr int barrier_memory = region_count * region_size;
  static constexpr int lent_scratch = barrier_memory + 256;
  static constexpr int allocator_block = lent_scratch + 256;
  static constexpr int workspace_block = allocator_block + 256;
  static constexpr int lane_size = workspace_block + 64 + region_size;
  static constexpr std::size_t memory_bytes = sizeof(float) * lane_count * lane_size;

  float* at(int lane, int offset) { return memory_.data() + lane * lane_size + offset; }

  [[nodiscard]] const void* address_of_stream(int lane) const {
    if constexpr (std::is_pointer_v<typename backend::stream_handle>) return stream(lane);
    return nullptr;
  }

  template <class... P>
  const tl::kernel<backend, P...>& kernel(kind what) {
    std::any& kept = kernels_.at(static_cast<std::size_t>(what));
    if (!kept.has_value()) kept = Platform::template load<tl::kernel<backend, P...>>(what);
    return std::any_cast<const tl::kernel<backend, P...>&>(kept);
  }

  const auto& adder() { return kernel<const float*, const float*, float*, int>(kind::add); }

  /// `launch` is also told which of its arguments is the temporary.
  template <class Launch>
  tl::status through(float* workspace, const call& c, int lane, const Launch& launch) {
    float* const temporary = workspace + 64 * (c.value % 2);
    float* const out = at(lane, c.out * region_size);
    const int count = 1024 * c.programs;
    tl::status first = launch(2, out, at(lane, c.in * region_size), temporary, count);
    return first ? launch(0, temporary, out, out, count) : std::move(first);
  }

  tl::status add_like_function(sequence& target, const call& what, int lane) {
    using tl::detail::word;
    auto& pending = *tl::detail::sequence_access::pending(target);
    const auto site = pending.locate({});
    if (!site) return site.error();
    if (what.how == route::workspace) {
      const word first = pending.claim_workspace(*site, 256 + 4096 * static_cast<std::size_t>(what.programs),
                                                 what.scratch == source::driver ? nullptr : &workspaces);
      return through(reinterpret_cast<float*>(first), what, lane, [&](std::size_t marked, auto... arguments) {
        tl::status added = target.try_add(adder(), {.grid = {what.programs}}, arguments...);
        if (added)
          pending.mark_workspace(pending.items().back().kernel->planned().declared.slots[marked].first_word);
        return added;
      });
    }
    std::array<word, 1 + (sizeof what + 7) / 8> words{static_cast<word>(lane)};
    std::memcpy(&words[1], &what, sizeof what);
    const auto run = [](const void* owner, std::span<const word> given, typename backend::stream_handle on) {
      rig& self = **static_cast<rig* const*>(owner);
      call copied;
      std::memcpy(static_cast<void*>(&copied), &given[1], sizeof copied);
      if (on != self.stream(static_cast<int>(given[0]))) throw std::logic_error{"another stream"};
      return self.try_launch(copied, static_cast<int>(given[0]));
    };
    pending.add_call(*site, {}, self_, +run, words);
    return {};
  }

  template <class Launch>
  tl::status issue(const call& c, int lane, const Launch& launch) {
    float* const out = at(lane, c.out * region_size);
    const float* const in = at(lane, c.in * region_size);
    auto* const integers = reinterpret_cast<int*>(out);
    const int bits = std::bit_cast<int>(static_cast<float>(c.value));
    const int count = 1024 * c.programs - c.value % 7;
    const tl::grid one{std::min(c.programs, 1)};

    if (c.what == kind::add) {
      return launch(kernel<const float*, const float*, float*, int>(c.what), {.grid = {c.programs}}, out, in,
                    out, count);
    }
    if (c.what == kind::store || c.what == kind::store_with_large_shared) {
      return launch(kernel<int*, int>(c.what), {.grid = one}, integers + c.value % 4, bits);
    }
    if constexpr (Platform::kinds > 2) {
      switch (c.what) {
        case kind::grid_ids:
          return launch(kernel<int*>(c.what), {.grid = {1, c.programs, 1 + c.value % 2}}, integers);
        case kind::host_descriptor:
          return launch(kernel<std::int8_t, matrix, float*, int, int>(c.what), {.grid = one}, c.value % 100,
                        matrix{in + (c.is_misaligned ? 1 : 0), {10 + c.value % 9, 28}, {32, 1}}, out, 0, 0);
        case kind::needs_scratch:
        case kind::cluster_with_scratch:
          return launch(kernel<float*, const float*, int, int>(c.what), with_scratch(c, lane), out, in,
                        8 + c.value % 40, 32);
        case kind::cooperative: {
          auto* const arrived = reinterpret_cast<int*>(at(lane, barrier_memory));
          tl::status zeroed = launch(kernel<int*, int>(kind::store), {.grid = one}, arrived, 0);
          return zeroed ? launch(kernel<int*, int*, int*>(c.what), {.grid = {std::min(c.programs, 2)}},
                                 arrived, arrived + 1, integers)
                        : std::move(zeroed);
        }
        case kind::cluster:
        case kind::cooperative_cluster:
          return launch(kernel<int*, int, int>(c.what), {.grid = {c.programs}}, integers, 512 * c.programs,
                        bits);
        case kind::nvcc_cluster:
          return launch(kernel<int*>(c.what), {.grid = {2 * c.programs}}, integers);
        default:
          return launch(kernel<int*, const int*, int>(kind::pdl), {.grid = {c.programs}}, integers,
                        reinterpret_cast<const int*>(in), count);
      }
    }
    throw std::logic_error{"this platform has no such kernel"};
  }

  tl::config<backend> with_scratch(const call& c, int lane) {
    tl::config<backend> launch{.grid = {c.programs}};
    if (c.scratch == source::allocator) launch.allocator = &allocator;
    if (c.scratch == source::lent) launch.scratch = {at(lane, lent_scratch), 1024};
    if (c.scratch == source::too_small) launch.scratch = {at(lane, lent_scratch), scratch_per_block - 1};
    return launch;
  }

  using matrix = tl::tensor_desc<const float, 2>;

  std::vector<float> first_values_ = std::vector<float>(memory_bytes / sizeof(float));
  typename Platform::memory memory_ = typename Platform::memory(first_values_.size());
  std::array<typename Platform::stream, lane_count - 1> streams_{};
  std::array<std::any, kind_count> kernels_;
  std::vector<std::pair<step, int>> expected_;
  std::shared_ptr<rig* const> self_ = std::make_shared<rig*>(this);
};

}  // namespace steps

#define CHECK_LIKE_PLAIN(rig) CHECK((rig).difference() == std::string{})
