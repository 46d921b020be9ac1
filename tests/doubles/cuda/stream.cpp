// Streams, events, and the rules of stream capture.
#include <algorithm>
#include <set>
#include <utility>

#include "state.hpp"

namespace cuda_double::detail {
namespace {

thread_local CUstreamCaptureMode thread_mode = CU_STREAM_CAPTURE_MODE_GLOBAL;

bool is_legacy(CUstream stream) { return stream == nullptr || stream == CU_STREAM_LEGACY; }
bool is_default(CUstream stream) { return is_legacy(stream) || stream == CU_STREAM_PER_THREAD; }

/// The capture that work in this context's legacy stream would have to wait for.
capture_state* blocking_capture(CUcontext context) {
  for (const auto& [handle, stream] : driver().streams) {
    if (stream.context == context && stream.blocking && stream.capture != nullptr)
      return &driver().captures[stream.capture];
  }
  return nullptr;
}

[[noreturn]] void invalidate(capture_state& capture, const char* rule,
                             CUresult status = CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED) {
  capture.invalidated = true;
  throw refusal{status, rule};
}

void forbid_if_capturing(CUstream stream) {
  if (const stream_state* capturing = enqueue_on(stream))
    invalidate(driver().captures[capturing->capture], "the stream is capturing");
}

void finish_events(CUcontext context) {
  for (auto& [handle, event] : driver().events) event.pending &= event.context != context;
}

/// Whether the origin has waited for every node, and so for every stream that joined the capture.
bool all_joined(graph_state& graph, std::vector<CUgraphNode> open) {
  std::set<CUgraphNode> reached;
  while (!open.empty()) {
    CUgraphNode node = open.back();
    open.pop_back();
    if (reached.insert(node).second)
      open.insert(open.end(), graph[node].dependencies.begin(), graph[node].dependencies.end());
  }
  return reached.size() == graph.size();
}

CUgraph end_capture(stream_state& origin) {
  driver_state& d = driver();
  CUgraph graph = origin.capture;
  const bool invalidated = d.captures[graph].invalidated;
  const bool joined = all_joined(d.graphs[graph], origin.captured_last);
  d.captures.erase(graph);
  for (auto& [handle, stream] : d.streams) {
    if (stream.capture == graph) stream = {stream.context, stream.blocking};
  }
  // What a graph allocates exists only once it runs.
  for (const auto& [handle, node] : d.graphs[graph]) {
    if (node.type == CU_GRAPH_NODE_TYPE_MEM_ALLOC) d.memory.erase(node.memory.info.address);
  }
  if (invalidated || !joined) {
    release_user_objects(d.graphs[graph]);
    d.graphs.erase(graph);
  }
  fail_unless(!invalidated, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
  require(joined, "a stream did not rejoin the capture", CUDA_ERROR_STREAM_CAPTURE_UNJOINED);
  return graph;
}

CUstreamCaptureStatus capture_status(CUstream stream) {
  CUcontext context = context_of(stream);
  fail_unless(!is_legacy(stream) || blocking_capture(context) == nullptr, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);
  CUgraph graph = is_default(stream) ? nullptr : driver().streams[stream].capture;
  if (graph == nullptr) return CU_STREAM_CAPTURE_STATUS_NONE;
  return driver().captures[graph].invalidated ? CU_STREAM_CAPTURE_STATUS_INVALIDATED
                                              : CU_STREAM_CAPTURE_STATUS_ACTIVE;
}

CUresult capture_info(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id, CUgraph* graph,
                      const CUgraphNode** dependencies, std::size_t* count) {
  return entry("cuStreamGetCaptureInfo_v2", [&](driver_state& d) {
    output(status) = capture_status(stream);
    if (*status != CU_STREAM_CAPTURE_STATUS_ACTIVE) return;
    const stream_state& state = d.streams[stream];
    if (id != nullptr) *id = reinterpret_cast<std::uintptr_t>(state.capture);
    if (graph != nullptr) *graph = state.capture;
    if (dependencies != nullptr) *dependencies = state.captured_last.data();
    if (count != nullptr) *count = state.captured_last.size();
  });
}

}  // namespace

CUcontext context_of(CUstream stream) {
  return is_default(stream) ? current_context() : driver().streams.get(stream).context;
}

stream_state* enqueue_on(CUstream stream) {
  CUcontext context = context_of(stream);
  if (capture_state* capture = is_legacy(stream) ? blocking_capture(context) : nullptr) {
    invalidate(*capture, "the legacy stream would wait for a capture", CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);
  }
  if (is_default(stream)) return nullptr;
  stream_state& state = driver().streams[stream];
  if (state.capture == nullptr) return nullptr;
  fail_unless(!driver().captures[state.capture].invalidated, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
  return &state;
}

void capture_node(stream_state& stream, node_state node) {
  node.dependencies = stream.captured_last;
  stream.captured_last = {driver().graphs[stream.capture].add(std::move(node))};
}

void forbid_during_capture() {
  if (thread_mode == CU_STREAM_CAPTURE_MODE_RELAXED) return;
  for (auto& [graph, capture] : driver().captures) {
    const bool own =
        capture.thread == std::this_thread::get_id() && capture.mode != CU_STREAM_CAPTURE_MODE_RELAXED;
    const bool global =
        capture.mode == CU_STREAM_CAPTURE_MODE_GLOBAL && thread_mode == CU_STREAM_CAPTURE_MODE_GLOBAL;
    if (own || global) invalidate(capture, "this call is not permitted during a capture");
  }
}

extern "C" {

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  return entry(__func__, [&](driver_state& d) {
    require(flags <= CU_STREAM_NON_BLOCKING, "there are no such flags");
    output(stream) = d.streams.add({current_context(), flags == CU_STREAM_DEFAULT});
  });
}

CUresult cuStreamDestroy_v2(CUstream stream) {
  return entry(__func__, [&](driver_state& d) {
    require(d.streams.get(stream).capture == nullptr, "the stream is capturing",
            CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
    d.streams.remove(stream);
  });
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext* context) {
  return entry(__func__, [&](driver_state&) { output(context) = context_of(stream); });
}

CUresult cuStreamQuery(CUstream stream) {
  return entry(__func__, [&](driver_state& d) {
    forbid_if_capturing(stream);
    forbid_during_capture();
    fail_unless(!d.log.busy, CUDA_ERROR_NOT_READY);
  });
}

CUresult cuStreamSynchronize(CUstream stream) {
  return entry(__func__, [&](driver_state&) {
    forbid_if_capturing(stream);
    forbid_during_capture();
    finish_events(context_of(stream));
  });
}

CUresult cuCtxSynchronize() {
  return entry(__func__, [&](driver_state& d) {
    CUcontext context = current_context();
    for (const auto& [handle, stream] : d.streams) {
      if (stream.context == context) forbid_if_capturing(handle);
    }
    finish_events(context);
  });
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status) {
  return entry(__func__, [&](driver_state&) { output(status) = capture_status(stream); });
}

CUresult cuStreamBeginCapture_v2(CUstream stream, CUstreamCaptureMode mode) {
  return entry(__func__, [&](driver_state& d) {
    require(!is_default(stream), "the double captures only created streams",
            CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
    stream_state& state = d.streams.get(stream);
    require(state.capture == nullptr, "the stream is capturing already", CUDA_ERROR_ILLEGAL_STATE);
    state.capture = d.graphs.add({});
    d.captures[state.capture] = {stream, mode, std::this_thread::get_id()};
  });
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph* graph) {
  return entry(__func__, [&](driver_state& d) {
    output(graph) = nullptr;
    stream_state& state = d.streams.get(stream);
    require(state.capture != nullptr, "the stream is not capturing", CUDA_ERROR_ILLEGAL_STATE);
    const capture_state& capture = d.captures[state.capture];
    require(capture.origin == stream, "the capture began in another stream",
            CUDA_ERROR_STREAM_CAPTURE_UNMATCHED);
    require(capture.mode == CU_STREAM_CAPTURE_MODE_RELAXED || capture.thread == std::this_thread::get_id(),
            "the capture began in another thread", CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD);
    *graph = end_capture(state);
  });
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode) {
  return entry(__func__, [&](driver_state&) {
    require(output(mode) <= CU_STREAM_CAPTURE_MODE_RELAXED, "there is no such mode");
    std::swap(*mode, thread_mode);
  });
}

CUresult cuEventCreate(CUevent* event, unsigned /*flags*/) {
  return entry(__func__, [&](driver_state& d) { output(event) = d.events.add({current_context()}); });
}

CUresult cuEventDestroy_v2(CUevent event) {
  return entry(__func__, [&](driver_state& d) { d.events.remove(event); });
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return entry(__func__, [&](driver_state& d) {
    event_state& state = d.events.get(event);
    require(state.context == context_of(stream), "the event belongs to another context",
            CUDA_ERROR_INVALID_HANDLE);
    const stream_state* capturing = enqueue_on(stream);
    state = capturing != nullptr
                ? event_state{state.context, false, capturing->capture, capturing->captured_last}
                : event_state{state.context, d.log.busy};
  });
}

CUresult cuEventQuery(CUevent event) {
  return entry(__func__, [&](driver_state& d) {
    require(d.events.get(event).capture == nullptr, "the event was captured", CUDA_ERROR_CAPTURED_EVENT);
    forbid_during_capture();
    fail_unless(!d.events[event].pending || !d.log.busy, CUDA_ERROR_NOT_READY);
  });
}

CUresult cuEventSynchronize(CUevent event) {
  return entry(__func__, [&](driver_state& d) {
    require(d.events.get(event).capture == nullptr, "the event was captured", CUDA_ERROR_CAPTURED_EVENT);
    forbid_during_capture();
    d.events[event].pending = false;
  });
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned /*flags*/) {
  return entry(__func__, [&](driver_state& d) {
    const event_state& source = d.events.get(event);
    const stream_state* capturing = enqueue_on(stream);
    if (capturing != nullptr && capturing->capture != source.capture) {
      invalidate(d.captures[capturing->capture], "the event is from outside the capture",
                 CUDA_ERROR_STREAM_CAPTURE_ISOLATION);
    }
    if (source.capture == nullptr) return;
    require(d.captures.contains(source.capture), "the event's capture has ended");
    stream_state& joining = d.streams.get(stream);
    joining.capture = source.capture;
    joining.captured_last.insert(joining.captured_last.end(), source.captured_last.begin(),
                                 source.captured_last.end());
  });
}

}  // extern "C"

EXPORT_SINCE(11030, cuStreamGetCaptureInfo_v2, capture_info);

}  // namespace cuda_double::detail
