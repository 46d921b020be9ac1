// What every entry point does first and last: lock, count, fail on demand, keep the last error.
#pragma once

#include <pthread.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "state.hpp"

// The API lives in headers, and so in one translation unit, because that builds much faster.
#define HIP_DOUBLE_EXPORT extern "C" [[gnu::used, gnu::visibility("default")]] inline

namespace hip_double {

inline stream& new_stream(int device) {
  auto* const id = new_handle();
  auto& made = the().streams[id];
  made.id = id;
  made.device = device;
  return made;
}

inline void add_device(const std::string& target) {
  const bool is_wave32 = target.starts_with("gfx1");
  device made;
  made.target = target;
  made.null_stream = new_stream(static_cast<int>(the().devices.size())).id;
  made.attributes = {{clock_rate, 2100000},
                     {cooperative_launch, 1},
                     {max_block_x, 1024},
                     {max_block_x + 1, 1024},
                     {max_block_x + 2, 1024},
                     {max_grid_x, 0x7FFFFFFF},
                     {max_grid_x + 1, 65536},
                     {max_grid_x + 2, 65536},
                     {max_threads_per_block, 1024},
                     {max_threads_per_multiprocessor, 2048},
                     {memory_bus_width, is_wave32 ? 384 : 8192},
                     {memory_clock_rate, 1300000},
                     {multiprocessor_count, 2},  // few, so that a full cooperative grid runs quickly
                     {max_registers_per_block, 131072},
                     {max_shared_per_block, 65536},
                     {warp_size, is_wave32 ? 32 : 64},
                     {memory_pools_supported, 1}};
  the().devices.push_back(made);
}

inline void start_over(const char* devices) {
  the() = {};
  this_thread = {};
  the().release = linked_release;
  if (devices == nullptr) {
    devices = std::getenv("HIP_DOUBLE_DEVICES");
  }
  std::string_view left = devices != nullptr ? devices : "gfx942:sramecc+:xnack-,gfx1100";
  while (!left.empty()) {
    const auto target = left.substr(0, left.find(','));
    add_device(std::string{target});
    left.remove_prefix(std::min(left.size(), target.size() + 1));
  }
}

inline std::unique_lock<std::mutex> lock_state() {
  std::unique_lock lock{state_mutex};
  if (the().release == 0) {
    start_over(nullptr);
    pthread_atfork(nullptr, nullptr, [] { the().forked_after_use = the().calls[0].entry != nullptr; });
  }
  return lock;
}

/// `entry` is the caller's __func__, so its address identifies it.
inline void count_call(const char* entry) {
  const auto is_slot = [entry](const call_count& slot) {
    return slot.entry == entry || slot.entry == nullptr;
  };
  auto& slot = *std::ranges::find_if(the().calls, is_slot);
  slot = {entry, slot.count + 1};
}

inline void fail_if_planned(const char* entry) {
  auto& plan = the().planned;
  if (plan.code != success && (plan.entry.empty() || plan.entry == entry) && plan.skip-- == 0) {
    plan.struck = entry;
    throw refusal{plan.code};
  }
}

inline void drop_references(handle holder) {
  for (auto& [id, object] : the().user_objects) {
    object.holders.erase(holder);
  }
}

/// Destructors run with the lock released, so that one which calls the runtime is noted and doesn't hang.
inline void destroy_unheld_objects(std::unique_lock<std::mutex>& lock) {
  auto& objects = the().user_objects;
  const auto is_unheld = [](const auto& entry) { return entry.second.holders.empty(); };
  for (auto next = objects.begin(); (next = std::ranges::find_if(objects, is_unheld)) != objects.end();) {
    const auto object = std::move(objects.extract(next).mapped());
    lock.unlock();
    this_thread.in_callback = true;
    object.destroy(object.pointer);
    this_thread.in_callback = false;
    lock.lock();
  }
}

template <class Body>
int enter_without_device(const char* entry, Body body) {
  auto lock = lock_state();
  if (this_thread.in_callback) {
    violation(std::string{entry} + " is called from the destructor of a user object");
  }
  count_call(entry);
  int code = success;
  try {
    fail_if_planned(entry);
    body();
  } catch (const refusal& refused) {
    code = refused.code;
  }
  destroy_unheld_objects(lock);
  // From 7.0 an error stays until it is read, and "not ready" is no error.
  if (the().release < 700 || (code != success && code != not_ready)) {
    this_thread.last_error = code;
  }
  return code;
}

template <class Body>
int enter(const char* entry, Body body) {
  return enter_without_device(entry, [&] {
    require(!the().devices.empty(), the().release == 502 ? invalid_device : no_device);
    if (the().forked_after_use) {
      refuse_violation("the runtime was started before a fork, and used after it", invalid_device);
    }
    body();
  });
}

template <class T>
T& output(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

}  // namespace hip_double
