#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace tlaunch::inline v1::detail::gpu {

/// Decides which lists of kernels get a graph. A build costs as much as many plain steps, so a list earns one
/// by coming back, and never takes the place of a graph that is still in use.
template <class Graph>
class graph_cache {
 public:
  struct slot {
    std::uint64_t hash = 0;
    std::uint64_t last_used = 0;  ///< Zero while the slot is free.
    std::unique_ptr<Graph> graph{};
    bool has_failed = false;  ///< The driver refused this list; try again when the slot is stale.
  };

  /// The slot for this step, or null if it should be launched plainly. A slot with no graph is for building.
  template <class Runs>
  slot* choose(std::uint64_t hash, Runs runs) {
    ++now_;
    slots_.resize(8);
    slot* oldest = &slots_.front();
    for (slot& candidate : slots_) {
      if (candidate.hash == hash && candidate.graph != nullptr && runs(*candidate.graph)) {
        candidate.last_used = now_;
        return &candidate;
      }
      if (candidate.hash == hash && candidate.has_failed && !is_stale(candidate)) {
        return nullptr;
      }
      oldest = candidate.last_used < oldest->last_used ? &candidate : oldest;
    }
    if (!was_seen(hash) || !is_stale(*oldest)) {
      return nullptr;
    }
    *oldest = {hash, now_};
    return oldest;
  }

  slot* reuse(slot& again) {
    again.last_used = ++now_;
    return &again;
  }

  void give_up(slot& failed) { failed = {failed.hash, now_, nullptr, true}; }

 private:
  static constexpr std::uint64_t steps_until_stale = 64;

  [[nodiscard]] bool is_stale(const slot& candidate) const {
    return candidate.last_used == 0 || now_ - candidate.last_used > steps_until_stale;
  }

  bool was_seen(std::uint64_t hash) {
    for (const std::uint64_t earlier : seen_) {
      if (earlier == hash) {
        return true;
      }
    }
    seen_[seen_count_++ % seen_.size()] = hash;
    return false;
  }

  std::vector<slot> slots_;  ///< On the heap, so that pointers to them survive a move.
  std::array<std::uint64_t, 32> seen_{};
  std::size_t seen_count_ = 0;
  std::uint64_t now_ = 0;
};

}  // namespace tlaunch::inline v1::detail::gpu
