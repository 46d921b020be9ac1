// The double's objects, and the frame that every entry point runs in.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <thread>

#include "cuda_double.hpp"

namespace cuda_double::detail {

/// Ends an entry point early. With a rule, the caller is at fault and a violation is recorded.
struct refusal {
  CUresult status;
  const char* rule = nullptr;
};

inline void require(bool holds, const char* rule, CUresult status = CUDA_ERROR_INVALID_VALUE) {
  if (!holds) throw refusal{status, rule};
}

/// For what a correct caller can run into.
inline void fail_unless(bool holds, CUresult status) { require(holds, nullptr, status); }

template <class T>
T& output(T* pointer) {
  require(pointer != nullptr, "an output pointer is null");
  return *pointer;
}

std::uintptr_t next_handle();

/// Handles are never dereferenced or reused, so a stale one is always caught.
template <class Handle, class Object>
struct table : std::map<Handle, Object> {
  Handle add(Object object) {
    return this->emplace(reinterpret_cast<Handle>(next_handle()), std::move(object)).first->first;
  }

  Object& get(Handle handle) {
    const auto found = this->find(handle);
    require(found != this->end(), "the handle is unknown or was destroyed", CUDA_ERROR_INVALID_HANDLE);
    return found->second;
  }

  void remove(Handle handle) {
    get(handle);
    this->erase(handle);
  }
};

using kernel_table = std::map<std::string, kernel_info, std::less<>>;

struct context_state {
  unsigned long long id = 0;
  int device = 0;
  bool primary = false;
  int references = 0;
  std::size_t printf_bytes = std::size_t{1} << 20;
};

struct module_state {
  CUcontext context = nullptr;
  kernel_table kernels;
};

struct library_state {
  std::map<int, kernel_table> kernels_by_device;  ///< Only devices that can run it.
};

struct function_attributes {
  std::optional<int> max_dynamic_shared;
  bool non_portable_cluster = false;
  bool oversized_shared = false;
};

/// The numbers that Triton's launcher uses, since no released cuda.h has them.
namespace oversized {
inline constexpr int device_attribute = 150;
inline constexpr int function_attribute = 17;
inline constexpr int launch_attribute = 18;
inline constexpr int mode = 3;
}  // namespace oversized

struct library_kernel_state {
  CUlibrary library = nullptr;
  std::string name;
  std::map<int, function_attributes> attributes_by_device{};
};

struct function_state {
  std::string name;
  kernel_info info;
  CUcontext context = nullptr;
  CUmodule module = nullptr;  ///< Either this or the next.
  CUkernel kernel = nullptr;
  function_attributes attributes{};
};

struct memory_state {
  allocation info;
  CUcontext context = nullptr;
  std::vector<std::byte> content{};  ///< Grows when written.
};

struct stream_state {
  CUcontext context = nullptr;
  bool blocking = true;
  CUgraph capture = nullptr;
  std::vector<CUgraphNode> captured_last{};
};

struct capture_state {
  CUstream origin = nullptr;
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_GLOBAL;
  std::thread::id thread;
  bool invalidated = false;
};

struct event_state {
  CUcontext context = nullptr;
  bool pending = false;
  CUgraph capture = nullptr;
  std::vector<CUgraphNode> captured_last{};
};

struct node_state {
  CUgraphNodeType type = CU_GRAPH_NODE_TYPE_EMPTY;
  launch kernel{};
  memory_state memory{};             ///< What the node allocates or frees.
  std::function<void()> transfer{};  ///< What it sets or copies.
  std::vector<CUgraphNode> dependencies{};
  bool enabled = true;
  bool uses_extra = false;
};

struct user_object_state {
  CUhostFn destroy = nullptr;
  void* data = nullptr;
  unsigned references = 0;
};

struct graph_state : table<CUgraphNode, node_state> {
  std::vector<CUuserObject> user_objects;  ///< One entry for each reference.
};

struct executable_state {
  CUgraph source = nullptr;
  graph_state nodes;
  std::vector<CUgraphNode> order;
};

struct planned_failure {
  std::string entry_point;  ///< Empty for any.
  CUresult status;
  std::size_t successes;
};

/// What reset() forgets.
struct session {
  bool recording = true;
  bool busy = false;
  kernel_table declared;
  std::vector<planned_failure> failures;
  std::string failed_call;
  std::map<std::string_view, std::size_t> calls;
  std::vector<std::string> violations;
  std::vector<launch> launches;
  std::size_t launch_count = 0;
  std::vector<allocation> allocations;
  std::vector<tensor_map> tensor_maps;
};

struct driver_state {
  std::mutex mutex;
  std::string_view entry_point;
  bool initialized = false;
  bool forked = false;
  bool shut_down = false;
  std::vector<device> devices;
  session log;

  std::map<CUcontext, context_state> contexts;
  table<CUmodule, module_state> modules;
  std::set<CUmodule> modules_of_destroyed_contexts;
  table<CUlibrary, library_state> libraries;
  table<CUkernel, library_kernel_state> kernels;
  table<CUfunction, function_state> functions;
  table<CUstream, stream_state> streams;
  table<CUevent, event_state> events;
  table<CUgraph, graph_state> graphs;
  table<CUgraphExec, executable_state> executables;
  table<CUuserObject, user_object_state> user_objects;
  std::vector<user_object_state> released_objects;
  std::map<CUgraph, capture_state> captures;
  std::map<CUdeviceptr, memory_state> memory;
  table<CUmemoryPool, int> pools;  ///< Each one's device.
};

driver_state& driver();
extern int driver_version;

// control.cpp
void admit(std::string_view entry_point, bool needs_init);
void note_violation(const char* rule);

// user_object.cpp
void retain_user_objects(const graph_state& graph);
void release_user_objects(const graph_state& graph);
bool in_destructor();
/// Unlocks first, since a destructor may take locks of its own.
void run_destructors(std::unique_lock<std::mutex>& lock);

template <class Body>
CUresult entry(std::string_view name, const Body& body, bool needs_init = true) {
  std::unique_lock lock{driver().mutex};
  CUresult status = CUDA_SUCCESS;
  try {
    admit(name, needs_init);
    body(driver());
  } catch (const refusal& refused) {
    if (refused.rule != nullptr) note_violation(refused.rule);
    status = refused.status;
  }
  run_destructors(lock);
  return status;
}

// context.cpp
std::vector<CUcontext>& context_stack();
CUcontext current_context();
const device& device_at(int ordinal);
int device_of(CUcontext context);

// image.cpp: nothing if the image has no code for that architecture.
std::optional<kernel_table> read_image(const void* image, int sm);

// module.cpp: a library's kernel becomes its function in that context.
CUfunction resolve_function(CUfunction function, CUcontext context);
int max_dynamic_shared(const function_state& function);

// stream.cpp
CUcontext context_of(CUstream stream);
/// Checks that work may go into the stream. Returns it if it is capturing, else null.
stream_state* enqueue_on(CUstream stream);
void capture_node(stream_state& stream, node_state node);
void forbid_during_capture();

// memory.cpp
void check_for_freed_memory(const void* argument, std::size_t size);
/// These check a node's parameters, and return its work.
std::function<void()> node_transfer(const CUDA_MEMSET_NODE_PARAMS* given, CUcontext context);
std::function<void()> node_transfer(const CUDA_MEMCPY3D* given, CUcontext context);

// launch.cpp
void check_geometry(const launch& request);
void apply_attribute(launch& request, CUlaunchAttributeID id, const CUlaunchAttributeValue& value);
void read_arguments(launch& request, void** parameters, void** extra, bool keep);
void record_launch(launch request);

}  // namespace cuda_double::detail

#ifdef _WIN32
/// Windows has no indirect functions, so there every version has `name`: a jump to `implementation`.
#define EXPORT_SINCE(version, name, implementation)                        \
  extern "C" decltype(&(name)) const target_of_##name = &(implementation); \
  __asm__(".text\n.globl " #name "\n" #name ": jmp *target_of_" #name "(%rip)")
#else
/// Exports `implementation` as `name` in drivers from that version on. The loader calls an indirect
/// function's resolver on each dlsym, and passes its null on.
#define EXPORT_SINCE(version, name, implementation)                                                 \
  extern "C" __attribute__((no_sanitize("address", "thread"))) decltype(&(name)) resolve_##name() { \
    return cuda_double::detail::driver_version >= (version) ? &(implementation) : nullptr;          \
  }                                                                                                 \
  extern "C" decltype(name) name [[gnu::ifunc("resolve_" #name)]] /* NOLINT(bugprone-macro-parentheses) */
#endif
