#pragma once

#include <cstdint>

namespace tlaunch::inline v1 {

/// What a sequence has done since it was made.
struct sequence_counters {
  std::uint64_t replays = 0;      ///< Steps that ran as one graph.
  std::uint64_t patches = 0;      ///< Launches in those steps whose node had to be updated.
  std::uint64_t rebuilds = 0;     ///< Graphs built.
  std::uint64_t plain_steps = 0;  ///< Steps that were launched one by one.
};

}  // namespace tlaunch::inline v1
