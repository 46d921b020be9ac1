#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../integer.hpp"
#include "program.hpp"

namespace tlaunch::inline v1 {
namespace cpu {

/// A launch checks these, and refuses a value out of range as `bad_argument`.
struct executor_options {
  integer threads{};  ///< At most this many run one launch, the caller included. Unset or 0: the default.
  integer grain{};    ///< The fewest programs worth handing to a thread. Unset: 1.
};

}  // namespace cpu

namespace detail::cpu {

inline constexpr std::int64_t max_threads = 1024;

/// One launch, as an executor sees it.
struct job {
  void (*run)(const void* context, const program_range& range);
  const void* context;
  grid programs;
  std::uint64_t count;
  std::uint64_t grain;

  /// How many of these threads would have something to do.
  [[nodiscard]] int useful(int threads) const {
    const std::uint64_t pieces = ceil_div(count, grain);
    return pieces < static_cast<std::uint64_t>(threads) ? static_cast<int>(pieces) : threads;
  }
};

/// A way to get threads.
struct scheduler {
  std::string_view name;
  int (*threads)(int wanted);                 ///< How many it would use now. 0 asks for its default.
  void (*run)(const job& work, int threads);  ///< Returns when all have finished, or throws what one threw.
};

struct executor_access;

}  // namespace detail::cpu

namespace cpu {

/// Where a launch's programs run: the CPU's stream. It is a small value that owns nothing. The default is the
/// calling thread; the headers `cpu/parallel.hpp`, `tbb.hpp`, `openmp.hpp` and `forced_parallel.hpp` make
/// others.
class executor {
 public:
  constexpr executor() = default;
  constexpr executor(std::nullptr_t) {}

  /// "serial", "tbb", "openmp" or "forced_parallel".
  [[nodiscard]] std::string_view name() const { return scheduler_ != nullptr ? scheduler_->name : "serial"; }

  /// The most threads that a launch from this thread would use.
  [[nodiscard]] int threads() const {
    return scheduler_ != nullptr && is_valid() ? scheduler_->threads(static_cast<int>(threads_)) : 1;
  }

  friend constexpr bool operator==(const executor&, const executor&) = default;

 private:
  friend detail::cpu::executor_access;

  [[nodiscard]] constexpr bool is_valid() const {
    return threads_ >= 0 && threads_ <= detail::cpu::max_threads && grain_ >= 1;
  }

  const detail::cpu::scheduler* scheduler_ = nullptr;
  std::int64_t threads_ = 0;
  std::int64_t grain_ = 1;
};

inline constexpr executor serial{};

}  // namespace cpu

namespace detail::cpu {

struct executor_access {
  using executor = tlaunch::cpu::executor;

  /// With no scheduler it is serial, but its options are still checked.
  static executor make(const scheduler* threads_from, const tlaunch::cpu::executor_options& options) {
    executor made;
    made.scheduler_ = threads_from;
    made.threads_ = options.threads.value_or(0);
    made.grain_ = options.grain.value_or(1);
    return made;
  }

  /// True only if `check` would pass, and far quicker.
  TLAUNCH_INLINE static bool surely_passes(const executor& where, const grid& programs) {
    return is_ordinary(programs) && where.is_valid();
  }

  /// All that a launch checks, apart from its arguments.
  static status check(const executor& where, const grid& programs) {
    if (where.grain_ < 1) {
      return fail(errc::bad_argument, {"the executor's grain: expected at least 1, got ", where.grain_});
    }
    if (!where.is_valid()) {
      return fail(errc::bad_argument,
                  {"the executor's threads: expected 0 to ", max_threads, ", got ", where.threads_});
    }
    return check_programs(programs);
  }

  /// What hooks get as the stream.
  static const void* handle(const executor& where) { return where.scheduler_ != nullptr ? &where : nullptr; }

  /// Calls `run(range)` until every program of a checked grid has run once.
  template <class Run>
  TLAUNCH_INLINE static void spread(const executor& where, const grid& programs, const Run& run) {
    const std::uint64_t count =
        static_cast<std::uint64_t>(programs.x * programs.y) * static_cast<std::uint64_t>(programs.z);
    const auto grain = static_cast<std::uint64_t>(where.grain_);
    const int threads = count > grain ? where.threads() : 1;
    if (threads > 1) {
      const job work{
          [](const void* context, const program_range& range) { (*static_cast<const Run*>(context))(range); },
          &run, programs, count, grain};
      where.scheduler_->run(work, work.useful(threads));
    } else if (count != 0) {
      run(program_range{{programs.x, programs.y, programs.z}, 0, count});
    }
  }
};

}  // namespace detail::cpu
}  // namespace tlaunch::inline v1
