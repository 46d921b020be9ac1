#pragma once

#include <atomic>
#include <cstdint>
#include <exception>

#include "executor.hpp"

namespace tlaunch::inline v1::detail::cpu {

/// Carries the first exception of a launch from its thread to the caller.
class first_exception {
 public:
  template <class Work>
  TLAUNCH_THROWS void catch_from(const Work& work) noexcept {
#ifdef __cpp_exceptions
    try {
      work();
    } catch (...) {
      if (!caught_.exchange(true, std::memory_order_relaxed)) {
        exception_ = std::current_exception();
      }
    }
#else
    work();
#endif
  }

  [[nodiscard]] bool caught() const { return caught_.load(std::memory_order_relaxed); }

  /// Once every thread has finished.
  void rethrow() const {
    if (exception_ != nullptr) {
      std::rethrow_exception(exception_);
    }
  }

 private:
  std::atomic<bool> caught_{false};
  std::exception_ptr exception_;
};

/// A job from which each thread takes a share of what is left. The shares shrink, so that a large grid costs
/// few atomic operations, and uneven programs still finish together.
class shared_job {
 public:
  shared_job(const job& work, int threads)
      : work_(work), shares_(shares_per_thread * static_cast<std::uint64_t>(threads)) {
    started_.store(true, std::memory_order_release);
  }

  /// For each thread. Any number of calls from one up finishes the job.
  TLAUNCH_THROWS void take_part() noexcept {
    static_cast<void>(started_.load(std::memory_order_acquire));
    failure_.catch_from([&] {
      std::uint64_t begin = next_.load(std::memory_order_relaxed);
      while (begin != work_.count && !failure_.caught()) {
        const std::uint64_t end = begin + share_of(work_.count - begin);
        if (next_.compare_exchange_weak(begin, end, std::memory_order_relaxed)) {
          work_.run(work_.context, {work_.programs, begin, end});
          begin = next_.load(std::memory_order_relaxed);
        }
      }
    });
    finished_.fetch_add(1, std::memory_order_release);
  }

  /// For the caller, once every thread has returned.
  void finish() const {
    static_cast<void>(finished_.load(std::memory_order_acquire));
    failure_.rethrow();
  }

 private:
  static constexpr std::uint64_t shares_per_thread = 8;

  [[nodiscard]] std::uint64_t share_of(std::uint64_t left) const {
    const std::uint64_t share = left / shares_ > work_.grain ? left / shares_ : work_.grain;
    return share < left ? share : left;
  }

  job work_;
  std::uint64_t shares_;
  first_exception failure_;
  // The threading library already orders the start and the end, but out of ThreadSanitizer's sight.
  std::atomic<bool> started_{false};
  std::atomic<int> finished_{0};
  alignas(64) std::atomic<std::uint64_t> next_{0};
};

}  // namespace tlaunch::inline v1::detail::cpu
