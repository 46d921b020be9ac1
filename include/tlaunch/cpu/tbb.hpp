#pragma once

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/partitioner.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include "shared_job.hpp"

// Opt-in: needs oneTBB.
namespace tlaunch::inline v1 {
namespace detail::cpu {

inline int tbb_threads(int wanted) {
  const int available = oneapi::tbb::this_task_arena::max_concurrency();
  return wanted != 0 && wanted < available ? wanted : available;
}

TLAUNCH_THROWS inline void run_on_tbb(const job& work, int threads) {
  shared_job shared(work, threads);
  // Isolated twice: a program that waits for a nested launch must not start another program beneath itself,
  // and cancelling the caller's task group must not make a launch return with programs left out.
  oneapi::tbb::this_task_arena::isolate([&] {
    oneapi::tbb::task_group_context context(oneapi::tbb::task_group_context::isolated);
    oneapi::tbb::parallel_for(
        0, threads, [&](int /*thread*/) { shared.take_part(); }, oneapi::tbb::simple_partitioner(), context);
  });
  shared.finish();
}

}  // namespace detail::cpu

namespace cpu {

/// Runs programs in the launching thread's task arena, on as many threads as it has unless fewer are asked
/// for.
TLAUNCH_THROWS inline executor tbb_executor(const executor_options& options = {}) {
  static constexpr detail::cpu::scheduler threads_from{"tbb", detail::cpu::tbb_threads,
                                                       detail::cpu::run_on_tbb};
  return detail::cpu::executor_access::make(&threads_from, options);
}

}  // namespace cpu
}  // namespace tlaunch::inline v1
