// Launches as plain data, so that the same ones can go through a sequence and be launched one by one.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <tlaunch/sequence.hpp>
#include <vector>

#include "support/test.hpp"

namespace tl = tlaunch;

namespace steps {

enum class kind {
  add,
  store,
  store_with_large_shared,
  grid_ids,
  host_descriptor,
  needs_scratch,
  cooperative,
  // CUDA only
  cluster,
  cluster_with_scratch,
  cooperative_cluster,
  nvcc_cluster,
  pdl,
};
inline constexpr int kind_count = static_cast<int>(kind::pdl) + 1;

/// The name of a kind's Triton fixture.
inline std::string fixture_of(kind what) {
  constexpr std::array<const char*, kind_count> names{"vector_add",
                                                      "store_int",
                                                      "store_int",
                                                      "grid_ids",
                                                      "host_descriptor",
                                                      "device_descriptor",
                                                      "grid_barrier",
                                                      "cluster",
                                                      "cluster_descriptor",
                                                      "cooperative_cluster",
                                                      "",
                                                      "pdl"};
  return names.at(static_cast<std::size_t>(what));
}

inline constexpr int region_count = 5;
inline constexpr int most_programs = 3;
inline constexpr int scratch_per_block = 128;

enum class source { driver, lent, allocator, too_small };

/// How a call joins a step. The last two are what a function does, and need HIP or CUDA.
enum class route { launch, callback, workspace };

/// It reads and writes regions that other calls write and read, so the results depend on their order.
struct call {
  kind what = kind::add;
  int out = 0;
  int in = 1;  ///< Never `out`.
  int programs = 1;
  int value = 1;
  source scratch = source::driver;
  bool is_misaligned = false;
  route how = route::launch;  ///< With `workspace`, it is two additions with a temporary between them.
};

using step = std::vector<call>;

/// A different list of kernels for each `index`.
inline step numbered_list(int index, int value = 1) {
  step calls{{.what = kind::store, .out = 1, .in = 0, .value = value}};
  for (int bits = index + 1; bits > 1; bits /= 2) {
    calls.push_back({.what = bits % 2 == 0 ? kind::add : kind::store, .value = value});
  }
  return calls;
}

/// Each launch reads what the one before it wrote.
inline step chain(int value = 1) {
  return {{.what = kind::store, .out = 0, .value = value}, {.out = 1, .in = 0}, {.out = 2, .in = 1}};
}

/// Replays, patches, rebuilds and plain steps.
using counts = std::array<std::uint64_t, 4>;

template <class Backend>
counts counts_of(const tl::sequence<Backend>& sequence) {
  const tl::sequence_counters counted = sequence.counters();
  return {counted.replays, counted.patches, counted.rebuilds, counted.plain_steps};
}

/// The device addresses that a test owns, which are the same however it launches.
struct address_range {
  std::uint64_t first;
  std::uint64_t bytes;

  [[nodiscard]] bool contains(std::uint64_t address) const { return address - first < bytes; }
};

/// One line for each launch that reached a test double.
using records = std::vector<std::string>;

template <class Numbers>
std::string spell(const Numbers& numbers) {
  std::string text = " |";
  for (const auto number : numbers) text += " " + std::to_string(static_cast<std::uint64_t>(number));
  return text;
}

}  // namespace steps
