#pragma once

#ifndef _OPENMP
#error "tlaunch: cpu/openmp.hpp needs OpenMP; compile with -fopenmp, or link OpenMP::OpenMP_CXX"
#endif

#include <omp.h>

#include "shared_job.hpp"

// Opt-in: needs OpenMP.
namespace tlaunch::inline v1 {
namespace detail::cpu {

inline int openmp_threads(int wanted) {
  if (omp_get_active_level() >= omp_get_max_active_levels()) {
    return 1;
  }
  return wanted != 0 ? wanted : omp_get_max_threads();
}

// ThreadSanitizer would take OpenMP's own handing over of `shared` for a race.
TLAUNCH_THROWS [[gnu::noinline]] __attribute__((no_sanitize("thread"))) inline void run_team(
    shared_job* shared, int threads) {
#pragma omp parallel num_threads(threads) firstprivate(shared)
  shared->take_part();
}

TLAUNCH_THROWS inline void run_on_openmp(const job& work, int threads) {
  shared_job shared(work, threads);
  run_team(&shared, threads);
  shared.finish();
}

}  // namespace detail::cpu

namespace cpu {

/// Runs programs in an OpenMP parallel region, by default on `omp_get_max_threads()` threads.
TLAUNCH_THROWS inline executor openmp_executor(const executor_options& options = {}) {
  static constexpr detail::cpu::scheduler threads_from{"openmp", detail::cpu::openmp_threads,
                                                       detail::cpu::run_on_openmp};
  return detail::cpu::executor_access::make(&threads_from, options);
}

}  // namespace cpu
}  // namespace tlaunch::inline v1
