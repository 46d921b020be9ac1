// The one thread that serves every queue in turn. It polls them, and so needs no doorbell.
#pragma once

#include <memory>
#include <thread>

#include "queue.hpp"

namespace kfd {

class command_processor {
 public:
  std::uint32_t add(std::shared_ptr<queue> made) {
    const std::lock_guard lock{mutex_};
    if (next_id_ == 0) {
      std::thread{[this] { serve(); }}.detach();
    }
    queues_[next_id_] = std::move(made);
    return next_id_++;
  }

  std::shared_ptr<queue> find(std::uint32_t id) { return snapshot().at(id); }

  void remove(std::uint32_t id) {
    find(id)->close();
    const std::lock_guard lock{mutex_};
    queues_.erase(id);
  }

  void wait_until_idle() {
    while (!std::ranges::all_of(snapshot(), [](const auto& entry) { return entry.second->is_idle(); })) {
      std::this_thread::sleep_for(short_pause);
    }
  }

 private:
  using queue_table = std::map<std::uint32_t, std::shared_ptr<queue>>;

  static constexpr std::chrono::microseconds short_pause{20};
  static constexpr std::chrono::microseconds long_pause{500};
  static constexpr int steps_per_turn = 16;

  queue_table snapshot() {
    const std::lock_guard lock{mutex_};
    return queues_;
  }

  [[noreturn]] void serve() {
    for (long idle_rounds = 0;; ++idle_rounds) {
      for (const auto& [id, next] : snapshot()) {
        for (int step = 0; step < steps_per_turn && next->advance(); ++step) {
          idle_rounds = 0;
        }
      }
      if (idle_rounds > 0) {
        std::this_thread::sleep_for(idle_rounds < 100 ? short_pause : long_pause);
      }
    }
  }

  std::mutex mutex_;
  queue_table queues_;
  std::uint32_t next_id_ = 0;
};

}  // namespace kfd
