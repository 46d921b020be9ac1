#pragma once

#include <cstddef>
#include <cstdint>
#include <thread>
#include <vector>

#include "shared_job.hpp"

namespace tlaunch::inline v1 {
namespace detail::cpu {

/// A prime, so that programs a round number apart land on different threads.
inline int forced_threads(int wanted) { return wanted != 0 ? wanted : 61; }

TLAUNCH_THROWS inline void run_forced(const job& work, int threads) {
  first_exception failure;
  const auto take_turns = [&](int thread) {
    failure.catch_from([&] {
      for (auto index = static_cast<std::uint64_t>(thread); index < work.count && !failure.caught();
           index += static_cast<std::uint64_t>(threads)) {
        work.run(work.context, {work.programs, index, index + 1});
      }
    });
  };
  std::vector<std::thread> started;
  started.reserve(static_cast<std::size_t>(threads));
  failure.catch_from([&] {
    for (int thread = 0; thread < threads; ++thread) {
      started.emplace_back(take_turns, thread);
    }
  });
  for (std::thread& thread : started) {
    thread.join();
  }
  failure.rethrow();
}

}  // namespace detail::cpu

namespace cpu {

/// For finding races between programs with ThreadSanitizer, not for speed. Each launch starts its own
/// threads, 61 by default, and gives program i to thread i % threads, however small the grid or the machine.
TLAUNCH_THROWS inline executor forced_parallel_executor(integer threads = {}) {
  static constexpr detail::cpu::scheduler threads_from{"forced_parallel", detail::cpu::forced_threads,
                                                       detail::cpu::run_forced};
  return detail::cpu::executor_access::make(&threads_from, {.threads = threads});
}

}  // namespace cpu
}  // namespace tlaunch::inline v1
