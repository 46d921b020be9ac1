// Entry points for graphs. A graph owns its arguments, but keeps neither code nor memory alive.
#pragma once

#include "api_launch.hpp"
#include "api_memory.hpp"

namespace hip_double {

struct kernel_node_params {
  dim3 block;
  void** extra;
  handle kernel;
  dim3 grid;
  void** params;
  std::uint32_t lds;
};

static_assert(sizeof(kernel_node_params) == 64);

inline work node_work(const kernel_node_params* given) {
  require(given != nullptr);
  const launch_request request{given->kernel, given->grid,   given->block,
                               given->lds,    given->params, given->extra};
  check_grid(request, device_at(this_thread.device));
  return kernel_work(request, checked_function(request, this_thread.device));
}

struct memset_node_params {
  void* to;
  unsigned element_size;
  std::size_t height;
  std::size_t pitch;
  unsigned value;
  std::size_t width;
};

/// The runtime fills what lies on 16 bytes with one dispatch, and each ragged end with another.
inline work node_work(const memset_node_params* given) {
  require(given != nullptr && given->height == 1 && given->width > 0);
  const std::size_t element = given->element_size;
  const auto first = reinterpret_cast<std::uintptr_t>(given->to);
  require((element == 1 || element == 2 || element == 4) && first % element == 0);
  const copy_end target{given->to, given->width * element};
  work task = fill_work(given->to, 0, target.size);
  task.run = [=, value = given->value] {
    for (std::size_t done = 0; target.bytes() != nullptr && done < target.size; done += element) {
      std::memcpy(static_cast<std::byte*>(target.bytes()) + done, &value, element);
    }
  };
  const std::size_t head = std::min(-first % 16, target.size);
  task.fill_dispatches =
      (head != 0 ? 1 : 0) + (target.size - head >= 16 ? 1 : 0) + ((target.size - head) % 16 != 0 ? 1 : 0);
  return task;
}

inline node& node_in(graph& nodes, handle id) {
  const auto found = std::ranges::find(nodes, id, &node::id);
  require(found != nodes.end());
  return *found;
}

/// A node's handle dies with its graph, even while an executable made from it lives.
inline node& live_node(handle id) {
  for (auto& [key, nodes] : the().graphs) {
    if (const auto found = std::ranges::find(nodes, id, &node::id); found != nodes.end()) {
      return *found;
    }
  }
  throw refusal{invalid_value};
}

inline void add_node(handle* made, handle into, const handle* after, std::size_t count, work task) {
  auto& nodes = find(the().graphs, into, invalid_value);
  require(made != nullptr && (after != nullptr || count == 0));
  const std::set<handle> dependencies(after, after + count);
  require(dependencies.size() == count);
  for (auto* const dependency : dependencies) {
    node_in(nodes, dependency);
  }
  nodes.push_back({.id = *made = new_handle(), .task = std::move(task), .after = dependencies});
}

/// The latest node that is ready goes first, so that a missing dependency changes the result.
inline graph in_hostile_order(graph waiting) {
  graph ordered;
  std::set<handle> done;
  while (!waiting.empty()) {
    const auto is_ready = [&](const node& next) { return std::ranges::includes(done, next.after); };
    const auto next = std::prev(std::find_if(waiting.rbegin(), waiting.rend(), is_ready).base());
    done.insert(next->id);
    ordered.push_back(std::move(*next));
    waiting.erase(next);
  }
  return ordered;
}

inline void require_loaded_code(const graph& nodes) {
  for (const auto& next : nodes) {
    if (next.task.launch && !next.task.launch->kernel.owner->loaded) {
      refuse_violation("a graph is used after its module was unloaded");
    }
  }
}

inline void release_callers_references(user_object& object, unsigned count) {
  if (count == 0 || count > object.holders.count(nullptr)) {
    refuse_violation("a user object is released more often than it was retained");
  }
  for (; count > 0; --count) {
    object.holders.erase(object.holders.find(nullptr));
  }
}

inline void instantiate(handle* made, handle source) {
  const auto& nodes = find(the().graphs, source, invalid_value);
  require_loaded_code(nodes);
  output(made) = new_handle();
  the().executables[*made] = in_hostile_order(nodes);
  for (auto& [id, object] : the().user_objects) {
    if (object.holders.contains(source)) {
      object.holders.insert(*made);
    }
  }
}

HIP_DOUBLE_EXPORT int hipGraphCreate(handle* made, unsigned flags) {
  return enter(__func__, [&] {
    require(flags == 0);
    output(made) = new_handle();
    the().graphs[*made] = {};
  });
}

HIP_DOUBLE_EXPORT int hipGraphDestroy(handle given) {
  return enter(__func__, [&] {
    require(the().graphs.erase(given) == 1);
    drop_references(given);
  });
}

HIP_DOUBLE_EXPORT int hipGraphExecDestroy(handle given) {
  return enter(__func__, [&] {
    require(the().executables.erase(given) == 1);
    if (the().release < 602 &&
        may_run_later({}, [&](const work& task) { return task.executable == given; })) {
      violation("an executable is destroyed while it is queued, before ROCm 6.2");
    }
    the().patched_bytes.erase(given);
    drop_references(given);
  });
}

HIP_DOUBLE_EXPORT int hipGraphAddKernelNode(handle* made, handle into, const handle* after, std::size_t count,
                                            const kernel_node_params* params) {
  return enter(__func__, [&] { add_node(made, into, after, count, node_work(params)); });
}

HIP_DOUBLE_EXPORT int hipGraphAddMemsetNode(handle* made, handle into, const handle* after, std::size_t count,
                                            const memset_node_params* params) {
  return enter(__func__, [&] { add_node(made, into, after, count, node_work(params)); });
}

HIP_DOUBLE_EXPORT int hipGraphAddMemcpyNode1D(handle* made, handle into, const handle* after,
                                              std::size_t count, void* to, const void* from, std::size_t size,
                                              int kind) {
  return enter(__func__, [&] {
    require(size > 0);
    add_node(made, into, after, count, copy_work(to, from, size, kind));
  });
}

HIP_DOUBLE_EXPORT int hipGraphAddEmptyNode(handle* made, handle into, const handle* after,
                                           std::size_t count) {
  return enter(__func__, [&] { add_node(made, into, after, count, {.run = [] {}}); });
}

HIP_DOUBLE_EXPORT int hipGraphGetNodes(handle given, handle* ids, std::size_t* count) {
  return enter(__func__, [&] {
    const auto& nodes = find(the().graphs, given, invalid_value);
    output(count) = ids == nullptr ? nodes.size() : std::min(output(count), nodes.size());
    for (std::size_t index = 0; ids != nullptr && index < *count; ++index) {
      ids[index] = nodes[index].id;
    }
  });
}

HIP_DOUBLE_EXPORT int hipGraphInstantiateWithFlags(handle* made, handle source, unsigned long long flags) {
  return enter(__func__, [&] {
    require(flags <= 1);
    instantiate(made, source);
  });
}

HIP_DOUBLE_EXPORT int hipGraphInstantiate(handle* made, handle source, handle* /*failed_node*/, char* /*log*/,
                                          std::size_t /*log_size*/) {
  return enter(__func__, [&] { instantiate(made, source); });
}

// Launches that are already queued keep the old parameters, whose memory is not reused from ROCm 6.2.
HIP_DOUBLE_EXPORT int hipGraphExecKernelNodeSetParams(handle executable, handle id,
                                                      const kernel_node_params* params) {
  return enter(__func__, [&] {
    auto& changed = node_in(find(the().executables, executable, invalid_value), live_node(id).id);
    require(changed.task.launch != nullptr);
    auto task = node_work(params);
    if (task.launch->record.function != changed.task.launch->record.function) {
      refuse_violation("a node's update changes its function, but is validated against the old one");
    }
    the().patched_bytes[executable] += the().release >= 602 ? task.launch->kernarg.size() + 128 : 0;
    changed.task = std::move(task);
  });
}

HIP_DOUBLE_EXPORT int hipGraphExecMemsetNodeSetParams(handle executable, handle id,
                                                      const memset_node_params* params) {
  return enter(__func__, [&] {
    auto& changed = node_in(find(the().executables, executable, invalid_value), live_node(id).id);
    require(changed.task.fill_dispatches != 0);
    auto task = node_work(params);
    if (the().release >= 700 && task.fill_dispatches != changed.task.fill_dispatches) {
      violation("a fill's update changes its number of dispatches, which some versions of ROCm 7 overlook");
    }
    changed.task = std::move(task);
  });
}

HIP_DOUBLE_EXPORT int hipGraphExecMemcpyNodeSetParams1D(handle executable, handle id, void* to,
                                                        const void* from, std::size_t size, int kind) {
  return enter(__func__, [&] {
    auto& changed = node_in(find(the().executables, executable, invalid_value), live_node(id).id);
    require(size > 0 && changed.task.launch == nullptr && changed.task.fill_dispatches == 0);
    changed.task = copy_work(to, from, size, kind);
  });
}

HIP_DOUBLE_EXPORT int hipGraphLaunch(handle executable, handle on) {
  return enter(__func__, [&] {
    const auto& nodes = find(the().executables, executable, invalid_value);
    auto& queue = stream_from(on);
    if (queue.capturing) {
      invalidate(*queue.capturing, capture_unsupported);
    }
    require_loaded_code(nodes);
    for (const auto& next : nodes) {
      const auto& task = next.task;
      if (task.launch && task.launch->record.device != queue.device) {
        refuse_violation("a graph is launched on a stream of another device");
      }
    }
    if (the().launch_mode == mode::discard) {
      return;
    }
    for (const auto& next : nodes) {
      auto task = next.task;
      task.executable = executable;
      enqueue(queue, task);
      if (task.launch) {
        record_launch(task, on, origin::replayed);
      }
    }
  });
}

HIP_DOUBLE_EXPORT int hipUserObjectCreate(handle* made, void* pointer, void (*destroy)(void*), unsigned count,
                                          unsigned flags) {
  return enter(__func__, [&] {
    require(made != nullptr && destroy != nullptr && count > 0 && flags == 1);
    const std::vector<handle> references(count);
    the().user_objects[*made = new_handle()] = {pointer, destroy, {references.begin(), references.end()}};
  });
}

HIP_DOUBLE_EXPORT int hipUserObjectRelease(handle given, unsigned count) {
  return enter(__func__,
               [&] { release_callers_references(find(the().user_objects, given, invalid_value), count); });
}

// A launch that is still queued holds no reference: its executable's ends with hipGraphExecDestroy.
HIP_DOUBLE_EXPORT int hipGraphRetainUserObject(handle holder, handle given, unsigned count, unsigned flags) {
  return enter(__func__, [&] {
    constexpr unsigned move = 1;
    const auto is_holder = [&](const auto& active) { return active->graph_id == holder; };
    require(the().graphs.contains(holder) || std::ranges::any_of(the().captures, is_holder));
    require(count > 0 && flags <= move);
    auto& object = find(the().user_objects, given, invalid_value);
    if (flags == move) {
      release_callers_references(object, count);
    }
    object.holders.insert(holder);
  });
}

}  // namespace hip_double
