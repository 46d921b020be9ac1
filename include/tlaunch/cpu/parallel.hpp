#pragma once

#include "executor.hpp"

// The CMake target tlaunch::parallel defines one of these, and links its library. ThreadSanitizer cannot see
// how a packaged oneTBB synchronises, and would report races that are not there.
#if defined(__SANITIZE_THREAD__)
#define TLAUNCH_DETAIL_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define TLAUNCH_DETAIL_THREAD_SANITIZER
#endif
#endif

#if defined(TLAUNCH_DETAIL_THREAD_SANITIZER)
#include "forced_parallel.hpp"
#elif defined(TLAUNCH_USE_TBB)
#include "tbb.hpp"
#elif defined(TLAUNCH_USE_OPENMP)
#include "openmp.hpp"
#endif

// Each choice has a namespace of its own, so that files built with different ones can be linked together.
namespace tlaunch::inline v1::cpu {

#if defined(TLAUNCH_DETAIL_THREAD_SANITIZER)
inline namespace best_is_forced {
TLAUNCH_THROWS inline executor best_executor(const executor_options& options = {}) {
  return forced_parallel_executor(options.threads);
}
}  // namespace best_is_forced
#elif defined(TLAUNCH_USE_TBB)
inline namespace best_is_tbb {
TLAUNCH_THROWS inline executor best_executor(const executor_options& options = {}) {
  return tbb_executor(options);
}
}  // namespace best_is_tbb
#elif defined(TLAUNCH_USE_OPENMP)
inline namespace best_is_openmp {
TLAUNCH_THROWS inline executor best_executor(const executor_options& options = {}) {
  return openmp_executor(options);
}
}  // namespace best_is_openmp
#else
inline namespace best_is_serial {
inline executor best_executor(const executor_options& options = {}) {
  return detail::cpu::executor_access::make(nullptr, options);
}
}  // namespace best_is_serial
#endif

}  // namespace tlaunch::inline v1::cpu
