#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "../step.hpp"
#include "entry.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// One list of kernels as a chain of graph nodes, with the values that each node was last given.
template <class Backend>
class step_graph {
  using driver = typename Backend::driver_;

 public:
  using step = detail::step<Backend, const binding<driver>*>;
  using list = std::span<const typename step::item* const>;

  step_graph(const driver& api, const place& where) : driver_(api), where_(where) {}
  step_graph(const step_graph&) = delete;
  step_graph& operator=(const step_graph&) = delete;
  ~step_graph() {
    release_in(driver_, where_, [&] {
      const int destroyed = executable_ != nullptr ? driver_.wait_and_destroy(executable_) : 0;
      return (graph_ != nullptr ? driver_.graph_destroy(graph_) : 0) | destroyed;
    });
  }

  [[nodiscard]] bool runs(list launches) const {
    bool same = launches.size() == nodes_.size();
    for (std::size_t index = 0; same && index < nodes_.size(); ++index) {
      same = launches[index]->admission == nodes_[index].bound;
    }
    return same;
  }

  status build(step& pending, list launches) {
    const relaxed_capture relaxed(driver_);
    if (const int created = driver_.graph_create(&graph_, 0)) {
      graph_ = nullptr;
      return driver_.failure(created, "creating a graph");
    }
    nodes_.reserve(launches.size());
    for (const auto* added : launches) {
      if (status made = add_node(pending, *added); !made) {
        return made;
      }
    }
    if (const int instantiated = driver_.graph_instantiate(&executable_, graph_, 0)) {
      executable_ = nullptr;
      return driver_.failure(instantiated, "instantiating a graph");
    }
    return {};
  }

  /// Brings each node up to date. After a failure, here or below, the graph is in no known state.
  status patch(step& pending, list launches, std::uint64_t& patches) {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      const auto& added = *launches[index];
      const node& target = nodes_[index];
      const bool is_empty = added.launch.grid.empty();
      const bool differs =
          !is_empty && (added.launch.grid != target.programs ||
                        std::memcmp(pending.words_of(added), words_.data() + target.first_word,
                                    added.word_count * sizeof(word)) != 0);
      const bool switches = is_empty == target.is_enabled;
      patches += differs || switches ? 1 : 0;
      status updated = switches ? switch_over(nodes_[index]) : status();
      updated = updated && differs ? update(pending, added, nodes_[index]) : std::move(updated);
      if (!updated) {
        return updated;
      }
    }
    return {};
  }

  /// The same when the graph ran the last step, this one repeats it, and every launch has a node.
  status patch_changed(step& pending, std::uint64_t& patches) {
    for (const std::size_t index : pending.changed()) {
      if (!nodes_[index].is_enabled) [[unlikely]] {
        continue;
      }
      ++patches;
      if (status updated = update(pending, pending.items()[index], nodes_[index]); !updated) [[unlikely]] {
        return updated;
      }
    }
    return {};
  }

  status launch(void* stream) const {
    return driver_.check(driver_.graph_launch(executable_, stream), "launching a graph");
  }

 private:
  struct node {
    const binding<driver>* bound;
    grid programs;
    std::size_t first_word;
    bool is_enabled = true;
    void* handle = nullptr;
    std::shared_ptr<const entry<Backend>> kernel;  ///< Keeps `bound` and the code alive.
  };

  TLAUNCH_INLINE status describe(step& pending, const typename step::item& added, const node& target,
                                 typename driver::node_parameters& out) const {
    const plan& kernel = added.kernel->planned();
    const frame_view frame = pending.frame_of(added);
    kernel.point_at_words(frame);
    out.function = target.bound->function;
    out.grid = narrow(scaled(target.programs, kernel.grid_scale));
    out.block = target.bound->block;
    out.shared_bytes = target.bound->shared_bytes;
    out.parameters = frame.parameters;
    return driver_.encode_tensor_maps(kernel, frame);
  }

  /// A node cannot have an empty grid: it gets the least one, and `patch` switches it off.
  status add_node(step& pending, const typename step::item& added) {
    const grid programs = added.launch.grid.empty() ? grid{1} : added.launch.grid;
    void* const previous = nodes_.empty() ? nullptr : nodes_.back().handle;
    node& target =
        nodes_.emplace_back(node{added.admission, programs, words_.size(), true, nullptr, added.kernel});
    words_.insert(words_.end(), pending.words_of(added), pending.words_of(added) + added.word_count);
    typename driver::node_parameters parameters{};
    if (status described = describe(pending, added, target, parameters); !described) {
      return described;
    }
    return driver_.check(driver_.add_node(target.handle, graph_, previous, parameters, *target.bound),
                         "adding a graph node");
  }

  status switch_over(node& target) {
    target.is_enabled = !target.is_enabled;
    return driver_.check(
        driver_.graph_node_set_enabled(executable_, target.handle, target.is_enabled ? 1 : 0),
        "switching a graph node");
  }

  TLAUNCH_INLINE status update(step& pending, const typename step::item& added, node& target) {
    std::memcpy(words_.data() + target.first_word, pending.words_of(added), added.word_count * sizeof(word));
    target.programs = added.launch.grid;
    typename driver::node_parameters parameters{};
    if (status described = describe(pending, added, target, parameters); !described) [[unlikely]] {
      return described;
    }
    return driver_.check(driver_.graph_set_kernel_node(executable_, target.handle, &parameters),
                         "patching a graph node");
  }

  const driver& driver_;
  place where_;
  void* graph_ = nullptr;  ///< An executable's nodes are named by this one's, so it must stay.
  void* executable_ = nullptr;
  std::vector<node> nodes_;
  std::vector<word> words_;
};

}  // namespace tlaunch::inline v1::detail::gpu
