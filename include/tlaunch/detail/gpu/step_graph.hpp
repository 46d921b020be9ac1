#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "entry.hpp"
#include "pending_step.hpp"
#include "transfer_nodes.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// One list of items as a chain of nodes, with the values that each node was last given. A call cuts the
/// chain into parts, each of which is a graph of the driver's.
template <class Backend>
class step_graph {
  using driver = typename Backend::driver_;

 public:
  using step = pending_step<Backend>;
  using list = std::span<const typename step::item* const>;

  step_graph(const driver& api, const place& where, node_kinds kinds)
      : driver_(api), where_(where), transfers_(api, where, kinds) {}
  step_graph(const step_graph&) = delete;
  step_graph& operator=(const step_graph&) = delete;
  ~step_graph() {
    release_in(driver_, where_, [&] {
      int failures = 0;
      bool must_wait = !is_worn_out();
      for (const part& each : parts_) {
        if (each.executable != nullptr) {
          failures |= std::exchange(must_wait, false) ? driver_.wait_and_destroy(each.executable)
                                                      : driver_.graph_destroy_executable(each.executable);
        }
        failures |= each.graph != nullptr ? driver_.graph_destroy(each.graph) : 0;
      }
      return failures;
    });
  }

  [[nodiscard]] bool runs(list launches) const {
    bool same = launches.size() == nodes_.size();
    for (std::size_t index = 0; same && index < nodes_.size(); ++index) {
      same = launches[index]->admission == nodes_[index].bound && launches[index]->kind == nodes_[index].kind;
    }
    return same;
  }

  /// Whether its patches have used up so much memory that a new graph should take its place. Destroying it
  /// then does not wait for the device.
  [[nodiscard]] bool is_worn_out() const {
    return driver_.patches_use_up_memory() && patched_bytes_ >= least_budget &&
           patched_bytes_ >= least_patches_per_node * bytes_for(words_.size(), nodes_.size());
  }

  [[nodiscard]] const transfer_nodes<driver>& transfers() const { return transfers_; }

  status build(step& pending, list launches) {
    const relaxed_capture relaxed(driver_);
    reserve_for(launches);
    while (nodes_.size() < launches.size()) {
      if (status built = build_part(pending, launches); !built) {
        return built;
      }
    }
    return {};
  }

  /// Brings each node up to date. After a failure, here or below, the graph is in no known state.
  status patch(step& pending, list launches, std::uint64_t& patches) {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      const auto& added = *launches[index];
      const node& target = nodes_[index];
      if (target.handle == nullptr) {
        continue;
      }
      const bool is_empty = added.launch.grid.empty();
      const bool differs = !is_empty && (added.launch.grid != target.programs ||
                                         std::memcmp(pending.words_of(added), target.words,
                                                     added.word_count * sizeof(word)) != 0);
      const bool switches = is_empty == target.is_enabled;
      patches += differs || switches ? 1 : 0;
      if (status switched = switches ? switch_over(nodes_[index]) : status(); !switched) {
        return switched;
      }
      if (status updated = differs ? update(pending, added, nodes_[index]) : status(); !updated) {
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

  TLAUNCH_THROWS status launch(step& pending, list launches, typename Backend::stream_handle stream) const {
    if (parts_.size() == 1) [[likely]] {
      return launch_part(parts_.front(), pending, launches, stream);
    }
    for (const part& each : parts_) {
      device_scope<driver> scope;  // a call may have left the thread elsewhere
      if (status entered = visit(*nodes_.front().bound, scope); !entered) {
        return entered;
      }
      if (status launched = launch_part(each, pending, launches, stream); !launched) {
        return launched;
      }
    }
    return {};
  }

 private:
  // A build costs as much as several patches of each node, so it must stay rare for a graph of any size.
  static constexpr std::size_t least_budget = std::size_t{8} << 20;
  static constexpr std::size_t least_patches_per_node = 256;

  /// About what the runtime keeps for arguments: ours, and its own hidden ones.
  static std::size_t bytes_for(std::size_t words, std::size_t nodes) {
    return words * sizeof(word) + nodes * 256;
  }

  struct node {
    const binding<driver>* bound;
    grid programs;
    word* words;
    item_kind kind;
    bool is_enabled = true;
    void* executable = nullptr;
    void* handle = nullptr;  ///< Null between graphs, and then it is never enabled.
    typename driver::node_parameters parameters{};
    std::shared_ptr<const entry<Backend>> kernel{};  ///< Keeps `bound` and the code alive.
  };

  /// A graph, or else one item between two.
  struct part {
    std::size_t first_node;
    void* graph = nullptr;  ///< An executable's nodes are named by this one's, so it must stay.
    void* executable = nullptr;
  };

  status build_part(step& pending, list launches) {
    part& made = parts_.emplace_back(part{nodes_.size()});
    if (const auto& first = *launches[made.first_node]; !transfers_.kinds().has(first.kind)) {
      nodes_.push_back({first.admission, grid{1}, nullptr, first.kind, false});
      return {};
    }
    if (const int created = driver_.graph_create(&made.graph, 0)) {
      made.graph = nullptr;
      return driver_.failure(created, "creating a graph");
    }
    while (nodes_.size() < launches.size() && transfers_.kinds().has(launches[nodes_.size()]->kind)) {
      if (status added = add_node(made.graph, pending, *launches[nodes_.size()]); !added) {
        return added;
      }
    }
    if (const int instantiated = driver_.graph_instantiate(&made.executable, made.graph, 0)) {
      made.executable = nullptr;
      return driver_.failure(instantiated, "instantiating a graph");
    }
    for (node& each : std::span(nodes_).subspan(made.first_node)) {
      each.executable = made.executable;
    }
    return {};
  }

  TLAUNCH_THROWS status launch_part(const part& next, step& pending, list launches,
                                    typename Backend::stream_handle stream) const {
    return next.executable != nullptr
               ? driver_.check(driver_.graph_launch(next.executable, stream), "launching a graph")
               : pending.launch(*launches[next.first_node], stream);
  }

  /// Nodes point into these vectors, so they must never move.
  void reserve_for(list launches) {
    std::size_t words = 0;
    std::size_t addresses = 0;
    for (const auto* added : launches) {
      words += added->word_count;
      addresses += added->kernel != nullptr ? added->kernel->planned().parameters.size() : 0;
    }
    nodes_.reserve(launches.size());
    words_.reserve(words);
    addresses_.reserve(addresses + 1);
  }

  TLAUNCH_INLINE static frame_view frame_of(const node& target, step& pending,
                                            const typename step::item& added) {
    return {target.words, target.parameters.parameters, pending.frame_of(added).tensor_maps};
  }

  /// A node cannot have an empty grid: it gets the least one, and `patch` switches it off.
  status add_node(void* graph, step& pending, const typename step::item& added) {
    const binding<driver>& bound = *added.admission;
    void* const previous = nodes_.empty() ? nullptr : nodes_.back().handle;
    const bool follows_kernel = previous != nullptr && nodes_.back().kind == item_kind::launch;
    node& target = nodes_.emplace_back(node{&bound, added.launch.grid.empty() ? grid{1} : added.launch.grid,
                                            words_.data() + words_.size(), added.kind});
    words_.insert(words_.end(), pending.words_of(added), pending.words_of(added) + added.word_count);
    if (added.kind != item_kind::launch) {
      return transfers_.add(target.handle, graph, previous, added.kind, target.words);
    }
    const plan& kernel = added.kernel->planned();
    target.kernel = added.kernel;
    target.parameters.function = bound.function;
    target.parameters.grid = narrow(scaled(target.programs, kernel.grid_scale));
    target.parameters.block = bound.block;
    target.parameters.shared_bytes = bound.shared_bytes;
    target.parameters.parameters = addresses_.data() + addresses_.size();
    addresses_.resize(addresses_.size() + kernel.parameters.size());

    kernel.point_at_words(frame_of(target, pending, added));
    if (status encoded = driver_.encode_tensor_maps(kernel, frame_of(target, pending, added)); !encoded) {
      return encoded;
    }
    return driver_.check(
        driver_.add_node(target.handle, graph, previous, follows_kernel, target.parameters, bound),
        "adding a graph node");
  }

  [[gnu::noinline]] status update_transfer(const word* words, std::size_t count, node& target) {
    status patched = transfers_.patch(target.executable, target.handle, target.kind, target.words, words);
    std::memcpy(target.words, words, count * sizeof(word));
    patched_bytes_ += bytes_for(count, 1);
    return patched;
  }

  status switch_over(node& target) {
    target.is_enabled = !target.is_enabled;
    return driver_.check(
        driver_.graph_node_set_enabled(target.executable, target.handle, target.is_enabled ? 1 : 0),
        "switching a graph node");
  }

  TLAUNCH_INLINE status update(step& pending, const typename step::item& added, node& target) {
    if (target.kind != item_kind::launch) [[unlikely]] {
      return update_transfer(pending.words_of(added), added.word_count, target);
    }
    const plan& kernel = added.kernel->planned();
    std::memcpy(target.words, pending.words_of(added), added.word_count * sizeof(word));
    patched_bytes_ += bytes_for(added.word_count, 1);
    if (added.launch.grid != target.programs) {
      target.programs = added.launch.grid;
      target.parameters.grid = narrow(scaled(target.programs, kernel.grid_scale));
    }
    if (status encoded = driver_.encode_tensor_maps(kernel, frame_of(target, pending, added)); !encoded)
        [[unlikely]] {
      return encoded;
    }
    return driver_.check(driver_.graph_set_kernel_node(target.executable, target.handle, &target.parameters),
                         "patching a graph node");
  }

  const driver& driver_;
  place where_;
  transfer_nodes<driver> transfers_;
  std::vector<part> parts_;
  std::size_t patched_bytes_ = 0;
  std::vector<node> nodes_;
  std::vector<word> words_;
  std::vector<void*> addresses_;
};

}  // namespace tlaunch::inline v1::detail::gpu
