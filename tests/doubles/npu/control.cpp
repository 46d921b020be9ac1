#include <utility>

#include "npu_double.hpp"
#include "state.hpp"

using npu_double::state;

namespace {

template <class Use>
auto with_state(Use use) {
  const std::lock_guard lock(npu_double::the_process().mutex);
  return use(npu_double::the_process().current);
}

const char* take(std::string state::* log) {
  static thread_local std::string taken;
  taken = with_state([&](state& now) { return std::exchange(now.*log, ""); });
  return taken.c_str();
}

}  // namespace

void npu_double_reset(const char* chip) {
  with_state([&](state& now) {
    now = state();
    now.chip = chip;
    ++npu_double::the_process().resets;
  });
}

void npu_double_set_capacity(std::uint64_t bytes) {
  with_state([&](state& now) { now.capacity = bytes; });
}

void npu_double_fail(const char* entry_point, int code, int skipped) {
  with_state([&](state& now) { now.failures[entry_point] = {code, skipped}; });
}

int npu_double_calls(const char* entry_point) {
  return with_state([&](state& now) { return now.calls[entry_point]; });
}

const char* npu_double_take_violations() { return take(&state::violations); }
const char* npu_double_take_profile() { return take(&state::profile); }

int npu_double_live_objects() {
  return with_state([](state& now) {
    return static_cast<int>(now.memory.size() + now.pinned.size() + now.binaries.size() +
                            now.streams.size()) -
           npu_double::device_count;
  });
}

int npu_double_pending_work() {
  return with_state([](state& now) {
    std::size_t count = 0;
    for (const auto& [handle, queue] : now.streams) {
      count += queue.queued.size();
    }
    return static_cast<int>(count);
  });
}

int npu_double_launch_count() {
  return with_state([](state& now) { return static_cast<int>(now.launches.size()); });
}

npu_double_launch npu_double_launch_at(int index) {
  return with_state([&](state& now) {
    const npu_double::launch& found = now.launches.at(static_cast<std::size_t>(index));
    return npu_double_launch{found.launched.stub_name.c_str(),
                             found.block.data(),
                             static_cast<std::uint32_t>(found.block.size()),
                             found.blocks,
                             found.stream,
                             found.device};
  });
}

std::int64_t npu_double_limit(int device, int limit) {
  return with_state([&](state& now) { return now.limits.try_emplace({device, limit}, -1).first->second; });
}

void npu_double_set_log(const void* records, std::uint64_t bytes, std::uint64_t claimed_bytes) {
  with_state([&](state& now) {
    now.replayed_log.assign(static_cast<const char*>(records), bytes);
    now.replayed_length = claimed_bytes;
  });
}

int npu_double_call_profiler(std::uint32_t type, void* data, std::uint32_t bytes) {
  const auto callback = with_state([](auto&) { return npu_double::the_process().profiler_callback; });
  return callback != nullptr ? callback(type, data, bytes) : -1;
}

int npu_double_profile(std::uint32_t command, std::uint64_t switches) {
  std::array<char, 5424> control{};
  npu_double::write(control.data(), 0, switches);
  npu_double::write(control.data(), 280, command);
  return npu_double_call_profiler(1, control.data(), control.size());
}
