// Entry points for streams, events and stream capture.
#pragma once

#include "queues.hpp"

namespace hip_double {

inline handle create_stream(unsigned flags) {
  require(flags <= 1);
  auto& made = new_stream(this_thread.device);
  made.blocking = flags == 0;
  made.owned_by_user = true;
  return made.id;
}

inline handle create_event(unsigned flags) {
  auto* const id = new_handle();
  the().events[id].timed = (flags & 2U) == 0;
  return id;
}

inline stream& stream_to_wait_for(handle given) {
  auto& queue = stream_from(given);
  if (queue.capturing) {
    invalidate(*queue.capturing, capture_unsupported);
  }
  forbid_during_strict_capture();
  order_with_null_stream(queue);
  return queue;
}

inline const event& event_to_wait_for(handle given) {
  const auto& marker = find(the().events, given);
  if (const auto active = marker.captured_in.lock()) {
    invalidate(*active, captured_event);
  }
  forbid_during_strict_capture();
  return marker;
}

inline bool all_lead_to(const graph& nodes, std::set<handle> reached) {
  return std::all_of(nodes.rbegin(), nodes.rend(), [&](const node& last) {
    reached.insert(last.after.begin(), last.after.end());
    return reached.contains(last.id);
  });
}

/// 0 if there is no capture, 1 if it is active, 2 if it is invalidated.
inline int capture_status_of(const stream& queue) {
  for (const auto& [id, other] : the().streams) {
    const bool would_wait =
        other.capturing && other.blocking && other.device == queue.device && is_null_stream(queue);
    require(!would_wait, capture_implicit);
  }
  return !queue.capturing ? 0 : 1 + static_cast<int>(queue.capturing->invalidated);
}

inline void end_capture(const std::shared_ptr<capture>& ended) {
  the().captures.erase(ended);
  for (auto& [id, queue] : the().streams) {
    if (queue.capturing == ended) {
      queue.capturing.reset();
      queue.last_nodes.clear();
    }
  }
}

HIP_DOUBLE_EXPORT int hipStreamCreate(handle* made) {
  return enter(__func__, [&] {
    auto& result = output(made);
    result = create_stream(0);
  });
}

HIP_DOUBLE_EXPORT int hipStreamCreateWithFlags(handle* made, unsigned flags) {
  return enter(__func__, [&] {
    auto& result = output(made);
    result = create_stream(flags);
  });
}

// Its queued work stays queued: destroying a stream need not wait.
HIP_DOUBLE_EXPORT int hipStreamDestroy(handle given) {
  return enter(__func__, [&] {
    auto& queue = stream_from(given);
    require(queue.owned_by_user, invalid_handle);
    if (const auto active = queue.capturing) {
      end_capture(active);
      drop_references(active->graph_id);
    }
    queue.destroyed = true;
  });
}

HIP_DOUBLE_EXPORT int hipStreamSynchronize(handle given) {
  return enter(__func__, [&] {
    const auto& queue = stream_to_wait_for(given);
    run_until(queue.tail);
    report_fault(queue.device);
  });
}

HIP_DOUBLE_EXPORT int hipStreamQuery(handle given) {
  return enter(__func__, [&] { poll(stream_to_wait_for(given).tail); });
}

HIP_DOUBLE_EXPORT int hipGetStreamDeviceId(handle given) {
  int index = -1;
  enter(__func__, [&] { index = stream_from(given).device; });
  return index;
}

HIP_DOUBLE_EXPORT int hipStreamWaitEvent(handle given, handle awaited, unsigned flags) {
  return enter(__func__, [&] {
    auto& queue = stream_from(given);
    const auto& marker = find(the().events, awaited);
    require(flags == 0);
    if (const auto active = marker.captured_in.lock()) {
      require(!is_null_stream(queue) && (!queue.capturing || queue.capturing == active), capture_isolation);
      queue.capturing = active;
      queue.last_nodes.insert(marker.last_nodes.begin(), marker.last_nodes.end());
    } else if (queue.capturing) {
      invalidate(*queue.capturing, capture_isolation);
    } else {
      merge(queue.tail, marker.after);
    }
  });
}

HIP_DOUBLE_EXPORT int hipEventCreate(handle* made) {
  return enter(__func__, [&] {
    auto& result = output(made);
    result = create_event(0);
  });
}

HIP_DOUBLE_EXPORT int hipEventCreateWithFlags(handle* made, unsigned flags) {
  return enter(__func__, [&] {
    auto& result = output(made);
    result = create_event(flags);
  });
}

HIP_DOUBLE_EXPORT int hipEventDestroy(handle given) {
  return enter(__func__, [&] { require(the().events.erase(given) == 1, invalid_handle); });
}

HIP_DOUBLE_EXPORT int hipEventRecord(handle given, handle on) {
  return enter(__func__, [&] {
    auto& marker = find(the().events, given);
    auto& queue = stream_from(on);
    order_with_null_stream(queue);
    marker.after = queue.tail;
    marker.captured_in = queue.capturing;
    marker.last_nodes = queue.last_nodes;
  });
}

HIP_DOUBLE_EXPORT int hipEventSynchronize(handle given) {
  return enter(__func__, [&] {
    const auto& goal = event_to_wait_for(given).after;
    run_until(goal);
    for (const auto& [id, count] : goal) {
      report_fault(the().streams.at(id).device);
    }
  });
}

HIP_DOUBLE_EXPORT int hipEventQuery(handle given) {
  return enter(__func__, [&] { poll(event_to_wait_for(given).after); });
}

// The double's clock: every operation takes a millisecond.
HIP_DOUBLE_EXPORT int hipEventElapsedTime(float* milliseconds, handle start, handle stop) {
  return enter(__func__, [&] {
    const auto time_of = [](handle given) {
      const auto& marker = find(the().events, given);
      require(marker.timed, invalid_handle);
      require(precedes(marker.after), not_ready);
      float operations = 0;
      for (const auto& [id, count] : marker.after) {
        operations += static_cast<float>(count);
      }
      return operations;
    };
    output(milliseconds) = time_of(stop) - time_of(start);
  });
}

HIP_DOUBLE_EXPORT int hipStreamBeginCapture(handle given, int mode) {
  return enter(__func__, [&] {
    auto& queue = stream_from(given);
    require(!is_null_stream(queue), capture_unsupported);
    require(mode >= global && mode <= relaxed);
    require(!queue.capturing, illegal_state);
    queue.capturing = std::make_shared<capture>(capture{.graph_id = new_handle(),
                                                        .origin = queue.id,
                                                        .mode = mode,
                                                        .thread = std::this_thread::get_id(),
                                                        .nodes = {}});
    the().captures.insert(queue.capturing);
  });
}

HIP_DOUBLE_EXPORT int hipStreamEndCapture(handle given, handle* made) {
  return enter(__func__, [&] {
    auto& queue = stream_from(given);
    output(made) = nullptr;
    const auto ended = queue.capturing;
    require(ended != nullptr, illegal_state);
    require(ended->origin == queue.id, capture_unmatched);
    require(ended->mode == relaxed || ended->thread == std::this_thread::get_id(), capture_wrong_thread);
    const bool is_joined = all_lead_to(ended->nodes, queue.last_nodes);
    end_capture(ended);
    if (ended->invalidated || !is_joined) {
      drop_references(ended->graph_id);
    }
    require(!ended->invalidated, capture_invalidated);
    require(is_joined, capture_unjoined);
    the().graphs[*made = ended->graph_id] = ended->nodes;
  });
}

HIP_DOUBLE_EXPORT int hipStreamIsCapturing(handle given, int* capture_status) {
  return enter(__func__, [&] { output(capture_status) = capture_status_of(stream_from(given)); });
}

HIP_DOUBLE_EXPORT int hipStreamGetCaptureInfo_v2(handle given, int* capture_status, unsigned long long* id,
                                                 handle* graph_id, const handle** last_nodes,
                                                 std::size_t* last_node_count) {
  return enter(__func__, [&] {
    const auto& queue = stream_from(given);
    require(last_nodes == nullptr && last_node_count == nullptr, not_supported);
    output(capture_status) = capture_status_of(queue);
    if (*capture_status == 1 && id != nullptr) {
      *id = reinterpret_cast<std::uintptr_t>(queue.capturing->graph_id);
    }
    if (*capture_status == 1 && graph_id != nullptr) {
      *graph_id = queue.capturing->graph_id;
    }
  });
}

HIP_DOUBLE_EXPORT int hipThreadExchangeStreamCaptureMode(int* mode) {
  return enter(__func__, [&] {
    require(output(mode) >= global && *mode <= relaxed);
    std::swap(*mode, this_thread.capture_mode);
  });
}

}  // namespace hip_double
