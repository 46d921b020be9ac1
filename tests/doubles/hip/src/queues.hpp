// Streams run their work as late as they may, so that whatever is released too early shows.
#pragma once

#include "entry.hpp"

namespace hip_double {

inline stream& stream_from(handle given) {
  auto& current = device_at(this_thread.device);
  const auto number = reinterpret_cast<std::uintptr_t>(given);
  if (number == 0 || (number == 1 && the().release >= 602)) {
    return the().streams.at(current.null_stream);
  }
  if (number == 2) {
    auto& own = current.thread_streams[std::this_thread::get_id()];
    own = own != nullptr ? own : new_stream(this_thread.device).id;
    return the().streams.at(own);
  }
  auto& found = find(the().streams, given, context_destroyed);
  require(!found.destroyed, context_destroyed);
  return found;
}

inline bool is_null_stream(const stream& queue) { return queue.id == device_at(queue.device).null_stream; }

inline void merge(ordering& into, const ordering& more) {
  for (const auto& [id, count] : more) {
    into[id] = std::max(into[id], count);
  }
}

inline std::uint64_t count_in(const ordering& order, handle id) {
  const auto found = order.find(id);
  return found == order.end() ? 0 : found->second;
}

/// Whether all of `earlier` has run, or is sure to before whatever comes after `later`.
inline bool precedes(const ordering& earlier, const ordering& later = {}) {
  return std::ranges::all_of(earlier, [&](const auto& step) {
    return step.second <= std::max(the().streams.at(step.first).completed, count_in(later, step.first));
  });
}

inline void run_until(const ordering& goal) {
  for (const auto& [id, count] : goal) {
    auto& queue = the().streams.at(id);
    while (queue.completed < count) {
      const auto next = std::move(queue.queue.front());
      queue.queue.pop_front();
      run_until(next.after);
      next.task.run();
      ++queue.completed;
    }
  }
}

inline void run_device(int device) {
  for (const auto& [id, queue] : the().streams) {
    if (queue.device == device) {
      run_until(queue.tail);
    }
  }
}

inline void report_fault(int device) {
  const int code = std::exchange(device_at(device).fault, success);
  require(code == success, code);
}

/// Whether work that `matches` is queued and not sure to run before what comes after `order`.
template <class Predicate>
bool may_run_later(const ordering& order, Predicate matches) {
  for (const auto& [id, queue] : the().streams) {
    auto position = queue.completed;
    for (const auto& waiting : queue.queue) {
      if (++position > count_in(order, id) && matches(waiting.task)) {
        return true;
      }
    }
  }
  return false;
}

[[noreturn]] inline void invalidate(capture& spoiled, int code) {
  spoiled.invalidated = true;
  throw refusal{code};
}

/// For calls that no capture survives, whatever its mode and thread.
inline void forbid_during_any_capture(int code) {
  for (const auto& active : the().captures) {
    active->invalidated = true;
  }
  require(the().captures.empty(), code);
}

/// For calls that a thread in relaxed mode may still make.
inline void forbid_during_strict_capture() {
  bool forbidden = false;
  for (const auto& active : the().captures) {
    const bool is_own = active->thread == std::this_thread::get_id() && active->mode != relaxed;
    const bool is_global = active->mode == global && this_thread.capture_mode == global;
    if (this_thread.capture_mode != relaxed && (is_own || is_global)) {
      forbidden = active->invalidated = true;
    }
  }
  require(!forbidden, capture_unsupported);
}

/// The null stream and the blocking streams of a device wait for each other.
inline void order_with_null_stream(stream& queue) {
  if (is_null_stream(queue)) {
    for (auto& [id, other] : the().streams) {
      if (other.device == queue.device && other.blocking) {
        if (other.capturing) {
          invalidate(*other.capturing, capture_implicit);
        }
        merge(queue.tail, other.tail);
      }
    }
  } else if (queue.blocking) {
    merge(queue.tail, the().streams.at(device_at(queue.device).null_stream).tail);
  }
}

/// Queues the work even if the stream is capturing.
inline void enqueue(stream& queue, work task) {
  order_with_null_stream(queue);
  for (const auto* memory : task.uses) {
    if (!memory->in_graph && !precedes(memory->created, queue.tail)) {
      violation("memory is used on a stream that does not wait for its hipMallocAsync");
    }
  }
  queue.queue.push_back({.task = std::move(task), .after = queue.tail});
  ++queue.tail[queue.id];
  if (the().shares_host_memory) {
    run_until(queue.tail);
  }
}

inline void submit(stream& queue, work task) {
  if (!queue.capturing) {
    enqueue(queue, std::move(task));
    return;
  }
  require(!queue.capturing->invalidated, capture_invalidated);
  auto* const id = new_handle();
  queue.capturing->nodes.push_back({.id = id, .task = std::move(task), .after = queue.last_nodes});
  queue.last_nodes = {id};
}

/// A query leaves work queued, but a caller who keeps polling sees it finish.
inline void poll(const ordering& goal) {
  if (!precedes(goal) && ++the().polls % 1000 == 0) {
    run_until(goal);
  }
  require(precedes(goal), not_ready);
}

}  // namespace hip_double
