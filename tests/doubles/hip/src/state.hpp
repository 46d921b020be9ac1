// Everything that the double knows. One mutex guards it all.
#pragma once

#include <amdgpu.hpp>
#include <array>
#include <deque>
#include <functional>
#include <hip_double.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "code_object.hpp"
#include "status.hpp"

namespace hip_double {

/// Handles are serial numbers, so a stale one never names a newer object.
using handle = void*;

using dim3 = std::array<std::uint32_t, 3>;

/// For each stream, how many of its operations come first.
using ordering = std::map<handle, std::uint64_t>;

enum attribute : int {
  clock_rate = 5,
  cooperative_launch = 10,
  max_block_x = 26,
  max_grid_x = 29,
  max_threads_per_block = 56,
  max_threads_per_multiprocessor = 57,
  memory_bus_width = 59,
  memory_clock_rate = 60,
  multiprocessor_count = 63,
  max_registers_per_block = 71,
  max_shared_per_block = 74,
  warp_size = 87,
  memory_pools_supported = 88,
};

struct device {
  std::string target;
  std::map<int, int> attributes;
  handle null_stream = nullptr;
  std::map<std::thread::id, handle> thread_streams;
  int fault = success;  // of a kernel, for the next wait to report

  [[nodiscard]] std::uint32_t limit(int which) const {
    return static_cast<std::uint32_t>(attributes.at(which));
  }
};

struct allocation {
  std::uintptr_t address = 0;
  std::size_t size = 0;
  int device = 0;
  bool is_host = false;
  bool in_graph = false;             // comes and goes each time its graph runs
  bool released = false;             // the host has asked to free it
  ordering created;                  // for stream-ordered memory, what must come before any use
  std::shared_ptr<std::byte> bytes;  // null unless it is there for the device at this moment
};

struct module {
  int device = 0;
  const void* image = nullptr;
  std::string image_copy;
  code_object code;
  std::map<std::string, handle, std::less<>> functions;
  bool loaded = true;
};

struct function {
  std::shared_ptr<module> owner;
  const kernel_info* info = nullptr;
};

struct dispatch {
  function kernel;
  std::vector<std::byte> kernarg;
  launch_record record{};
};

/// One operation of a stream or a graph.
struct work {
  std::function<void()> run{};
  std::vector<allocation*> uses{};
  std::shared_ptr<const dispatch> launch{};
  handle executable = nullptr;  // if it comes from one
  int fill_dispatches = 0;      // of a fill node
};

struct node {
  handle id = nullptr;
  work task;
  std::set<handle> after;
};

using graph = std::vector<node>;  // a node comes later than those it depends on

enum capture_mode : int { global, thread_local_only, relaxed };

struct capture {
  handle graph_id = nullptr;  // of the graph that it will become
  handle origin = nullptr;
  int mode = global;
  std::thread::id thread;
  bool invalidated = false;
  graph nodes;
};

struct queued {
  work task;
  ordering after;
};

struct stream {
  handle id = nullptr;
  int device = 0;
  bool blocking = true;
  bool owned_by_user = false;
  bool destroyed = false;
  std::uint64_t completed = 0;
  std::deque<queued> queue;
  ordering tail;  // all that the next operation comes after
  std::shared_ptr<capture> capturing;
  std::set<handle> last_nodes;
};

struct event {
  bool timed = true;
  ordering after;
  std::weak_ptr<capture> captured_in;
  std::set<handle> last_nodes;
};

struct user_object {
  void* pointer = nullptr;
  void (*destroy)(void*) = nullptr;
  std::multiset<handle> holders;  // a graph or an executable for each reference; null for the caller's
};

struct failure {
  std::string entry;  // empty for any
  long skip = 0;
  int code = success;
  const char* struck = nullptr;
};

struct call_count {
  const char* entry = nullptr;
  long count = 0;
};

struct state {
  int release = 0;
  mode launch_mode = mode::execute;
  long watchdog = amdgpu::default_watchdog;
  bool free_waits = true;
  bool shares_host_memory = false;
  bool forked_after_use = false;
  int polls = 0;
  failure planned;
  std::array<call_count, 96> calls{};  // an array, so that counting never allocates
  std::string violations;

  std::vector<device> devices;
  std::map<std::uintptr_t, allocation> allocations;  // freed ones stay, to catch later use
  std::vector<std::shared_ptr<std::byte>> pinned;    // kept, so that the heap does not reuse an address
  std::map<handle, std::shared_ptr<module>> modules;
  std::map<handle, function> functions;
  std::map<handle, stream> streams;
  std::map<handle, event> events;
  std::map<handle, graph> graphs;
  std::map<handle, graph> executables;
  std::map<handle, std::size_t> patched_bytes;  // by executable
  std::map<handle, user_object> user_objects;
  std::set<std::shared_ptr<capture>> captures;
  std::deque<dispatch> launches;
};

struct thread_state {
  int device = 0;
  int last_error = success;
  int capture_mode = global;
  bool in_callback = false;
};

/// Defined by each build of the library: see CMakeLists.txt.
extern const int linked_release;

inline thread_local thread_state this_thread;
inline std::mutex state_mutex;

inline state& the() {
  static auto* const instance = new state;  // the program's static objects may outlive ours
  return *instance;
}

inline handle new_handle() {
  static std::uintptr_t last = 0x1000;
  return reinterpret_cast<handle>(last += 16);
}

template <class T>
T& find(std::map<handle, T>& table, handle key, int code = invalid_handle) {
  const auto found = table.find(key);
  require(found != table.end(), code);
  return found->second;
}

inline device& device_at(int index) {
  require(index >= 0 && static_cast<std::size_t>(index) < the().devices.size(), invalid_device);
  return the().devices[static_cast<std::size_t>(index)];
}

/// Notes a mistake that a real runtime would let pass, or answer with a crash.
inline void violation(const std::string& text) { the().violations += text + '\n'; }

[[noreturn]] inline void refuse_violation(const std::string& text, int code = invalid_value) {
  violation(text);
  throw refusal{code};
}

}  // namespace hip_double
