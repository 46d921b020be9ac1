// Events, on which the runtime sleeps until a signal may have changed.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

namespace kfd {

class events {
 public:
  std::uint32_t create(bool resets_itself) {
    const std::lock_guard lock{mutex_};
    all_[++last_id_] = {.resets_itself = resets_itself};
    return last_id_;
  }

  void destroy(std::uint32_t id) {
    const std::lock_guard lock{mutex_};
    all_.erase(id);
    changed_.notify_all();
  }

  void set(std::uint32_t id, bool is_set) {
    const std::lock_guard lock{mutex_};
    if (all_.contains(id)) {
      all_[id].is_set = is_set;
    }
    changed_.notify_all();
  }

  /// Threads that wait on one event take each other's wake-ups, so no wait is long. After one that times out,
  /// the runtime looks at its signal again.
  bool wait(const std::vector<std::uint32_t>& ids, bool for_all, std::chrono::milliseconds limit) {
    const auto has_happened = [&](std::uint32_t id) { return !all_.contains(id) || all_[id].is_set; };
    std::unique_lock lock{mutex_};
    const bool happened = changed_.wait_for(lock, std::min(limit, std::chrono::milliseconds{2}), [&] {
      return for_all ? std::ranges::all_of(ids, has_happened) : std::ranges::any_of(ids, has_happened);
    });
    for (const std::uint32_t id : ids) {
      if (happened && all_.contains(id) && all_[id].resets_itself) {
        all_[id].is_set = false;
      }
    }
    return happened;
  }

 private:
  struct event {
    bool resets_itself = false;
    bool is_set = false;
  };

  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<std::uint32_t, event> all_;
  std::uint32_t last_id_ = 0;
};

}  // namespace kfd
