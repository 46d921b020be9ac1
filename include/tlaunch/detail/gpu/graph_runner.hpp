#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "../../sequence/counters.hpp"
#include "graph_cache.hpp"
#include "step_graph.hpp"
#include "step_scratch.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// How HIP and CUDA run a sequence's step: as a graph where that gives what plain launches would, else
/// plainly.
template <class Backend>
class graph_runner {
  using driver = typename Backend::driver_;
  using graph = step_graph<Backend>;
  using stream_handle = typename Backend::stream_handle;
  using kernel_pointer = std::shared_ptr<const entry<Backend>>;

 public:
  using step = typename graph::step;

  TLAUNCH_INLINE static status add(step& pending, const kernel_pointer& kernel, const config<Backend>& launch,
                                   const frame_view& frame, const frame_shape& shape) {
    const binding<driver>* bound = pending.expects(*kernel) && !is_given(launch.scratch)
                                       ? kernel->admit_warm(launch, frame.device)
                                       : nullptr;
    if (bound == nullptr || !(frame.has_tensor_maps || kernel->planned().accepts_descriptors(frame.words)))
        [[unlikely]] {
      const auto admitted = admit(*kernel, copy_config(launch), copy_view(frame));
      if (!admitted) {
        return kernel->named(admitted.error());
      }
      bound = *admitted;
    }
    pending.push(kernel, launch, frame.words, shape, bound);
    return {};
  }

  TLAUNCH_THROWS status run(step& pending, stream_handle stream, sequence_counters& counters) {
    auto* const last = std::exchange(repeatable_, nullptr);
    const bool repeats = last != nullptr && pending.repeats();
    struct release_workspace {
      step& pending;
      ~release_workspace() { pending.release_workspace(); }
    } const at_last{pending};
    bool has_moved = false;
    if (status leased = pending.lease_workspace(stream, has_moved); !leased) {
      return leased;
    }
    // Hooks may put work of their own between two launches, and inside a capture the user's graph is the
    // graph.
    if (any_hooks() || !(repeats || list_launches(pending)) ||
        may_be_capturing(*launches_.front()->admission->driver, stream)) {
      return run_plainly(pending, stream, counters);
    }
    auto* const chosen = repeats
                             ? cache_.reuse(*last)
                             : cache_.choose(hash_, [&](const graph& kept) { return kept.runs(launches_); });
    if (chosen == nullptr) {
      return run_plainly(pending, stream, counters);
    }

    const binding<driver>& first = *launches_.front()->admission;
    device_scope<driver> scope;
    if (status entered = visit(first, scope); !entered) {
      return entered;
    }
    device_scope<driver> for_release;
    struct release_scratch {
      step_scratch<Backend>& scratch;
      ~release_scratch() { scratch.release(); }
    } const afterwards{scratch_};
    const visit_at_end<driver> back{has_scratch_ ? &first : nullptr, for_release};
    // A graph holds all its scratch at once, so this may fail where plain launches would not.
    status ready = has_scratch_ ? scratch_.acquire(pending, launches_, stream) : status();
    if (ready && (chosen->graph == nullptr || chosen->graph->is_worn_out())) {
      ready = rebuild(chosen->graph, pending, counters);
    } else if (ready) {
      ready = repeats && !has_scratch_ && !has_moved
                  ? chosen->graph->patch_changed(pending, counters.patches)
                  : chosen->graph->patch(pending, launches_, counters.patches);
    }
    while (!ready && chosen->graph != nullptr && chosen->graph->transfers().has_refused_kind()) {
      ready = rebuild(chosen->graph, pending, counters);
    }
    if (!ready) {
      // A graph is only a way to go faster. If the fault is in a launch itself, that launch will report it.
      cache_.give_up(*chosen);
      scratch_.release();
      return run_plainly(pending, stream, counters);
    }
    repeatable_ = launches_.size() == pending.size() ? chosen : nullptr;
    status launched = chosen->graph->launch(pending, launches_, stream);
    counters.replays += launched ? 1U : 0U;
    return launched;
  }

 private:
  /// All that a launch would check, including what it finds out only on the way.
  [[gnu::noinline]] static result<const binding<driver>*> admit(const entry<Backend>& kernel,
                                                                const config<Backend>& launch,
                                                                const frame_view& frame) {
    device_scope<driver> scope;
    auto bound = kernel.admit_checked(launch, frame, scope);
    if (!bound) {
      return bound;
    }
    if (*bound == nullptr) {
      return bind_empty(kernel, launch.device);
    }
    const scratch_request request = request_for(kernel.planned(), **bound, launch, scratch_kind::global);
    const bool is_lent = request.bytes != 0 && is_given(launch.scratch);
    if (const status fits = is_lent ? check_scratch(".scratch", launch.scratch, request) : status(); !fits) {
      return fits.error();
    }
    if (const status encoded = (*bound)->driver->encode_tensor_maps(kernel.planned(), frame); !encoded) {
      return encoded.error();
    }
    return bound;
  }

  /// An empty launch keeps its node if the kernel loads. It cannot fail, nor choose the thread's context.
  static const binding<driver>* bind_empty(const entry<Backend>& kernel, integer device) {
    const auto api = opened<driver>::get();
    std::uint64_t id = 0;
    if (!api || !(device.has_value() || (*api)->current_place_id(id))) {
      return nullptr;
    }
    const auto bound = kernel.bind(device);
    return bound ? *bound : nullptr;
  }

  [[gnu::noinline]] status rebuild(std::unique_ptr<graph>& kept, step& pending, sequence_counters& counters) {
    const binding<driver>& first = *launches_.front()->admission;
    kept = std::make_unique<graph>(*first.driver, first.where,
                                   kept != nullptr ? kept->transfers().kinds_that_work() : node_kinds{});
    if (status built = kept->build(pending, launches_); !built) {
      return built;
    }
    ++counters.rebuilds;
    return kept->patch(pending, launches_, counters.patches);  // it switches the empty nodes off
  }

  /// Each launch goes where the thread was when it was added.
  TLAUNCH_THROWS static status run_plainly(step& pending, stream_handle stream, sequence_counters& counters) {
    ++counters.plain_steps;
    for (const auto& added : pending.items()) {
      device_scope<driver> scope;
      if (status entered = added.admission != nullptr ? visit(*added.admission, scope) : status(); !entered) {
        return entered;
      }
      if (status launched = pending.launch(added, stream); !launched) {
        return launched;
      }
    }
    return {};
  }

  /// Only a plain node: an H100 has faulted on steps with cluster and cooperative nodes switched off.
  static bool can_be_switched_off(const binding<driver>& bound) {
    return bound.fits_in_graph && bound.driver->graph_node_set_enabled != nullptr &&
           bound.attribute_count == 0 && bound.grid_multiple == grid{1};
  }

  /// Lists the items that get a node. False if the step must run plainly.
  bool list_launches(step& pending) {
    bool has_pdl = false;
    bool has_empty = false;
    bool has_nodes = false;
    has_scratch_ = false;
    launches_.clear();
    for (const auto& added : pending.items()) {
      const plan* const kernel = added.kernel != nullptr ? &added.kernel->planned() : nullptr;
      if (kernel != nullptr && !kernel->zeroed.empty()) {
        return false;  // a chain of kernel nodes clears nothing
      }
      const binding<driver>* bound = added.admission;
      const bool is_empty = added.launch.grid.empty();
      if (is_empty && (bound == nullptr || !can_be_switched_off(*bound))) {
        continue;
      }
      if (!bound->fits_in_graph ||
          (!launches_.empty() && bound->where.id != launches_.front()->admission->where.id)) {
        return false;
      }
      has_pdl = has_pdl || (kernel != nullptr && kernel->options.pdl);
      has_empty = has_empty || is_empty;
      has_nodes = has_nodes || added.kind != item_kind::call;
      has_scratch_ = has_scratch_ || (kernel != nullptr && kernel->options.has_scratch());
      launches_.push_back(&added);
    }
    // A node that is switched off would not wait for a kernel that had let it start early.
    if (has_pdl && has_empty) {
      std::erase_if(launches_, [](const auto* added) { return added->launch.grid.empty(); });
    }
    hash_ = launches_.size();
    for (const auto* added : launches_) {
      const std::uint64_t identity =
          reinterpret_cast<std::uintptr_t>(added->admission) + static_cast<std::uint8_t>(added->kind);
      hash_ = (hash_ ^ (hash_ >> 29) ^ identity) * 0x9E37'79B9'7F4A'7C15;
    }
    return has_nodes && !launches_.empty();
  }

  graph_cache<graph> cache_;
  typename graph_cache<graph>::slot* repeatable_ =
      nullptr;  ///< Ran the last step, with a node for each launch.
  step_scratch<Backend> scratch_;
  std::vector<const typename step::item*> launches_;
  std::uint64_t hash_ = 0;
  bool has_scratch_ = false;
};

}  // namespace tlaunch::inline v1::detail::gpu
