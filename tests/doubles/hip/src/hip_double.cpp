// The functions of hip_double.hpp. Including the API's headers here is what emits it.
#include <hip_double.hpp>

#include "api_graph.hpp"
#include "api_stream.hpp"

using hip_double::lock_state;
using hip_double::the;

void hip_double_reset(const char* devices) {
  const auto lock = lock_state();
  hip_double::start_over(devices);
}

void hip_double_set_release(int release) {
  const auto lock = lock_state();
  the().release = release;
}

int hip_double_release() {
  const auto lock = lock_state();
  return the().release;
}

int hip_double_is_real() { return 0; }

void hip_double_set_attribute(int device, int attribute, int value) {
  const auto lock = lock_state();
  the().devices.at(static_cast<std::size_t>(device)).attributes[attribute] = value;
}

void hip_double_set_mode(hip_double::mode mode) {
  const auto lock = lock_state();
  the().launch_mode = mode;
}

void hip_double_set_watchdog(long branches) {
  const auto lock = lock_state();
  the().watchdog = branches;
}

void hip_double_set_free_waits(int waits) {
  const auto lock = lock_state();
  the().free_waits = waits != 0;
}

void hip_double_share_host_memory(int shares) {
  const auto lock = lock_state();
  the().shares_host_memory = shares != 0;
}

void hip_double_fail(const char* entry, long skip, int error) {
  const auto lock = lock_state();
  the().planned = {.entry = entry != nullptr ? entry : "", .skip = skip, .code = error};
}

const char* hip_double_end_failure() {
  const auto lock = lock_state();
  return std::exchange(the().planned, {}).struck;
}

long hip_double_calls(const char* entry) {
  const auto lock = lock_state();
  long total = 0;
  for (const auto& slot : the().calls) {
    if (slot.entry != nullptr && (entry == nullptr || std::strcmp(slot.entry, entry) == 0)) {
      total += slot.count;
    }
  }
  return total;
}

std::size_t hip_double_launch_count() {
  const auto lock = lock_state();
  return the().launches.size();
}

const hip_double::launch_record* hip_double_launch(std::size_t index) {
  const auto lock = lock_state();
  return index < the().launches.size() ? &the().launches[index].record : nullptr;
}

std::size_t hip_double_pending() {
  const auto lock = lock_state();
  std::size_t total = 0;
  for (const auto& [id, queue] : the().streams) {
    total += queue.queue.size();
  }
  return total;
}

std::size_t hip_double_bytes_at(const void* address) {
  const auto lock = lock_state();
  const auto* const memory = hip_double::allocation_at(address);
  return memory == nullptr ? 0 : memory->address + memory->size - reinterpret_cast<std::uintptr_t>(address);
}

std::size_t hip_double_device_bytes() {
  const auto lock = lock_state();
  std::size_t total = 0;
  for (const auto& [address, memory] : the().allocations) {
    total += memory.released ? 0 : memory.size;
  }
  for (const auto& [executable, bytes] : the().patched_bytes) {
    total += bytes;
  }
  return total;
}

const char* hip_double_take_violations() {
  thread_local std::string text;
  const auto lock = lock_state();
  text = std::exchange(the().violations, {});
  return text.c_str();
}

const char* hip_double_leaks() {
  thread_local std::string text;
  const auto lock = lock_state();
  text.clear();
  const auto note = [](std::size_t count, const std::string& what) {
    text += count == 0 ? "" : std::to_string(count) + what + '\n';
  };
  note(the().modules.size(), " modules");
  note(the().events.size(), " events");
  note(the().user_objects.size(), " user objects");
  note(the().graphs.size(), " graphs");
  note(the().executables.size(), " executable graphs");
  for (const auto& [id, queue] : the().streams) {
    note(queue.owned_by_user && !queue.destroyed ? 1 : 0, " stream");
  }
  for (const auto& [address, memory] : the().allocations) {
    note(memory.released ? 0 : memory.size, " bytes");
  }
  return text.c_str();
}
