// Graphs: building, instantiating, patching and launching them.
#include <algorithm>
#include <set>

#include "state.hpp"

namespace cuda_double::detail {
namespace {

node_state& find_node(CUgraphNode node) {
  for (auto& [handle, graph] : driver().graphs) {
    if (graph.contains(node)) return graph[node];
  }
  throw refusal{CUDA_ERROR_INVALID_VALUE, "the node is in no live graph"};
}

node_state& kernel_node(node_state& node) {
  require(node.type == CU_GRAPH_NODE_TYPE_KERNEL, "this is not a kernel node");
  return node;
}

/// An executable's copy of a node, which can be reached only while the original exists.
node_state& instantiated_node(CUgraphExec executable, CUgraphNode node) {
  executable_state& state = driver().executables.get(executable);
  require(driver().graphs.contains(state.source), "the source graph was destroyed");
  require(state.nodes.contains(node), "the node is not in this executable graph");
  return state.nodes[node];
}

/// Attributes are not among the parameters, and stay.
node_state with_parameters(node_state node, const CUDA_KERNEL_NODE_PARAMS_v2* given) {
  require(given != nullptr, "the parameters are null");
  launch& request = node.kernel;
  CUfunction function = given->func != nullptr ? given->func : reinterpret_cast<CUfunction>(given->kern);
  if (driver().functions.contains(function)) {
    request.context = driver().functions[function].context;
  } else {
    request.context = given->func == nullptr && given->ctx != nullptr ? given->ctx : current_context();
  }
  request.function = resolve_function(function, request.context);
  request.grid = {given->gridDimX, given->gridDimY, given->gridDimZ};
  request.block = {given->blockDimX, given->blockDimY, given->blockDimZ};
  request.shared = given->sharedMemBytes;
  node.uses_extra = given->extra != nullptr;
  require(!request.cooperative || !node.uses_extra, "a cooperative node takes no extra list");
  check_geometry(request);
  read_arguments(request, given->kernelParams, given->extra, true);
  return node;
}

CUgraphNode add_node(CUgraph graph, const CUgraphNode* dependencies, std::size_t count, node_state node) {
  graph_state& nodes = driver().graphs.get(graph);
  require(count == 0 || dependencies != nullptr, "the dependencies are null");
  for (std::size_t i = 0; i < count; ++i) {
    require(nodes.contains(dependencies[i]), "a dependency is not in this graph");
    require(std::ranges::count(node.dependencies, dependencies[i]) == 0, "a dependency is listed twice");
    node.dependencies.push_back(dependencies[i]);
  }
  return nodes.add(std::move(node));
}

/// Of the nodes that are ready the newest goes first, so that a missing edge shows as a wrong order.
std::vector<CUgraphNode> run_order(const graph_state& graph) {
  std::map<CUgraphNode, std::size_t> waiting;
  std::multimap<CUgraphNode, CUgraphNode> dependents;
  std::set<CUgraphNode> ready;
  for (const auto& [handle, node] : graph) {
    waiting[handle] = node.dependencies.size();
    if (node.dependencies.empty()) ready.insert(handle);
    for (CUgraphNode dependency : node.dependencies) dependents.emplace(dependency, handle);
  }
  std::vector<CUgraphNode> order;
  while (!ready.empty()) {
    CUgraphNode next = ready.extract(std::prev(ready.end())).value();
    order.push_back(next);
    for (auto [edge, end] = dependents.equal_range(next); edge != end; ++edge) {
      if (--waiting[edge->second] == 0) ready.insert(edge->second);
    }
  }
  require(order.size() == graph.size(), "the graph has a cycle");
  return order;
}

void run_node(const node_state& node, CUstream stream) {
  driver_state& d = driver();
  const CUdeviceptr address = node.memory.info.address;
  if (node.type == CU_GRAPH_NODE_TYPE_MEM_ALLOC) {
    require(d.memory.emplace(address, node.memory).second, "the graph's last allocation was not freed");
  } else if (node.type == CU_GRAPH_NODE_TYPE_MEM_FREE) {
    require(d.memory.erase(address) == 1, "the graph frees what is not allocated");
  } else if (node.transfer && node.enabled) {
    node.transfer();
  } else if (node.type == CU_GRAPH_NODE_TYPE_KERNEL && node.enabled) {
    require(d.functions.contains(node.kernel.function), "a node's code was unloaded",
            CUDA_ERROR_INVALID_HANDLE);
    for (const auto& argument : node.kernel.arguments)
      check_for_freed_memory(argument.data(), argument.size());
    launch replay = d.log.recording ? node.kernel : launch{};
    replay.stream = stream;
    replay.from_graph = true;
    record_launch(std::move(replay));
  }
}

CUresult add_kernel_node(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies, std::size_t count,
                         const CUDA_KERNEL_NODE_PARAMS_v2* given) {
  return entry("cuGraphAddKernelNode_v2", [&](driver_state&) {
    output(node) =
        add_node(graph, dependencies, count, with_parameters({.type = CU_GRAPH_NODE_TYPE_KERNEL}, given));
  });
}

CUresult add_edges(CUgraph graph, const CUgraphNode* from, const CUgraphNode* to,
                   const CUgraphEdgeData* edges, std::size_t count) {
  return entry("cuGraphAddDependencies_v2", [&](driver_state& d) {
    graph_state& nodes = d.graphs.get(graph);
    for (std::size_t i = 0; i < count; ++i) {
      const CUgraphEdgeData edge = edges != nullptr ? edges[i] : CUgraphEdgeData{};
      require(nodes.contains(from[i]) && nodes.contains(to[i]), "a node is not in this graph");
      require(std::ranges::count(nodes[to[i]].dependencies, from[i]) == 0, "the edge exists already");
      require(edge.to_port == 0 && std::ranges::count(edge.reserved, 0) == std::ssize(edge.reserved),
              "reserved bytes must be zero");
      require(edge.type <= CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC && edge.from_port <= 2,
              "there is no such edge");
      const bool programmatic = edge.type == CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC;
      require(programmatic || edge.from_port != CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC,
              "this port needs a programmatic edge");
      if (programmatic) {
        kernel_node(nodes[from[i]]);
        kernel_node(nodes[to[i]]).kernel.pdl = true;
      }
      nodes[to[i]].dependencies.push_back(from[i]);
    }
  });
}

CUresult patch_kernel_node(CUgraphExec executable, CUgraphNode node,
                           const CUDA_KERNEL_NODE_PARAMS_v2* given) {
  return entry("cuGraphExecKernelNodeSetParams_v2", [&](driver_state&) {
    node_state& target = kernel_node(instantiated_node(executable, node));
    node_state patched = with_parameters(target, given);
    require(patched.kernel.context == target.kernel.context, "a node cannot move to another context");
    target = std::move(patched);
  });
}

template <class Parameters>
CUresult patch_transfer(std::string_view name, CUgraphExec executable, CUgraphNode node, CUgraphNodeType type,
                        const Parameters* given, CUcontext context) {
  return entry(name, [&](driver_state&) {
    node_state& target = instantiated_node(executable, node);
    require(target.type == type, "the node is of another type");
    target.transfer = node_transfer(given, context);
  });
}

}  // namespace

extern "C" {

CUresult cuGraphAddMemsetNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies,
                              std::size_t count, const CUDA_MEMSET_NODE_PARAMS* given, CUcontext context) {
  return entry(__func__, [&](driver_state&) {
    output(node) = add_node(graph, dependencies, count,
                            {.type = CU_GRAPH_NODE_TYPE_MEMSET, .transfer = node_transfer(given, context)});
  });
}

CUresult cuGraphAddMemcpyNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies,
                              std::size_t count, const CUDA_MEMCPY3D* given, CUcontext context) {
  return entry(__func__, [&](driver_state&) {
    output(node) = add_node(graph, dependencies, count,
                            {.type = CU_GRAPH_NODE_TYPE_MEMCPY, .transfer = node_transfer(given, context)});
  });
}

CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec executable, CUgraphNode node,
                                        const CUDA_MEMSET_NODE_PARAMS* given, CUcontext context) {
  return patch_transfer(__func__, executable, node, CU_GRAPH_NODE_TYPE_MEMSET, given, context);
}

CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec executable, CUgraphNode node, const CUDA_MEMCPY3D* given,
                                        CUcontext context) {
  return patch_transfer(__func__, executable, node, CU_GRAPH_NODE_TYPE_MEMCPY, given, context);
}

CUresult cuGraphCreate(CUgraph* graph, unsigned flags) {
  return entry(__func__, [&](driver_state& d) {
    require(flags == 0, "the flags must be zero");
    output(graph) = d.graphs.add({});
  });
}

CUresult cuGraphDestroy(CUgraph graph) {
  return entry(__func__, [&](driver_state& d) {
    release_user_objects(d.graphs.get(graph));
    d.graphs.remove(graph);
  });
}

CUresult cuGraphGetNodes(CUgraph graph, CUgraphNode* nodes, std::size_t* count) {
  return entry(__func__, [&](driver_state& d) {
    std::size_t found = 0;
    for (const auto& [handle, node] : d.graphs.get(graph)) {
      if (nodes != nullptr && found == output(count)) break;
      if (nodes != nullptr) nodes[found] = handle;
      ++found;
    }
    output(count) = found;
  });
}

CUresult cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType* type) {
  return entry(__func__, [&](driver_state&) { output(type) = find_node(node).type; });
}

CUresult cuGraphAddEmptyNode(CUgraphNode* node, CUgraph graph, const CUgraphNode* dependencies,
                             std::size_t count) {
  return entry(__func__, [&](driver_state&) { output(node) = add_node(graph, dependencies, count, {}); });
}

CUresult cuGraphKernelNodeSetParams_v2(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS_v2* given) {
  return entry(__func__, [&](driver_state&) {
    find_node(node) = with_parameters(kernel_node(find_node(node)), given);
  });
}

CUresult cuGraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID id,
                                       const CUkernelNodeAttrValue* value) {
  return entry(__func__, [&](driver_state&) {
    node_state& target = kernel_node(find_node(node));
    require(value != nullptr, "the value is null");
    require(id != CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
            "in a graph this is an edge, not an attribute");
    launch changed = target.kernel;
    apply_attribute(changed, id, *value);
    require(!changed.cooperative || !target.uses_extra, "a cooperative node takes no extra list");
    check_geometry(changed);
    target.kernel = std::move(changed);
  });
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec* executable, CUgraph graph, unsigned long long flags) {
  return entry(__func__, [&](driver_state& d) {
    current_context();
    require(flags == 0, "the double knows no flags");
    const graph_state& nodes = d.graphs.get(graph);
    for (const auto& [handle, node] : nodes) {
      if (node.type != CU_GRAPH_NODE_TYPE_KERNEL) continue;
      require(d.functions.contains(node.kernel.function),
              "a node's code was unloaded, which crashes the real driver");
      check_geometry(node.kernel);
    }
    output(executable) = d.executables.add({graph, nodes, run_order(nodes)});
    retain_user_objects(nodes);
  });
}

CUresult cuGraphNodeSetEnabled(CUgraphExec executable, CUgraphNode node, unsigned enabled) {
  return entry(__func__, [&](driver_state&) { instantiated_node(executable, node).enabled = enabled != 0; });
}

CUresult cuGraphUpload(CUgraphExec executable, CUstream stream) {
  return entry(__func__, [&](driver_state& d) {
    d.executables.get(executable);
    enqueue_on(stream);
  });
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) {
  return entry(__func__, [&](driver_state& d) {
    executable_state& graph = d.executables.get(executable);
    if (const stream_state* capturing = enqueue_on(stream)) {
      d.captures[capturing->capture].invalidated = true;
      throw refusal{CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, "a graph launch cannot be captured"};
    }
    for (CUgraphNode node : graph.order) run_node(graph.nodes[node], stream);
  });
}

CUresult cuGraphExecDestroy(CUgraphExec executable) {
  return entry(__func__, [&](driver_state& d) {
    release_user_objects(d.executables.get(executable).nodes);
    d.executables.remove(executable);
  });
}

}  // extern "C"

EXPORT_SINCE(12000, cuGraphAddKernelNode_v2, add_kernel_node);
EXPORT_SINCE(12000, cuGraphExecKernelNodeSetParams_v2, patch_kernel_node);
EXPORT_SINCE(12030, cuGraphAddDependencies_v2, add_edges);

}  // namespace cuda_double::detail
