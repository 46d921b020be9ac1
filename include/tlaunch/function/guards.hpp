#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "assembler.hpp"
#include "description.hpp"

namespace tlaunch::inline v1::detail::functions {

inline constexpr std::uint32_t no_path = 0xFFFF'FFFF;

/// Finds the paths of one target whose guards hold. Neighbours usually begin with the same guards, since they
/// are branches of one function: such a guard is tested once, and if it fails they are all passed over.
class path_finder {
 public:
  TLAUNCH_COLD void prepare(std::span<const described::path> paths, assembler& out) {
    for (const described::path& path : paths) {
      starts_.push_back(static_cast<std::uint32_t>(nodes_.size()));
      for (const exported::condition& guard : path.guards) {
        guards_.push_back(guard);
        add_tests(out.parse(guard.expression), out);
      }
      nodes_.push_back({.path = static_cast<std::uint32_t>(starts_.size() - 1)});
    }
    starts_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    nodes_.push_back({.path = none_left});
    for (std::size_t path = paths.size(); path-- != 0;) {
      link(starts_[path], starts_[path + 1]);
    }
  }

  /// The first such path, or `no_path`.
  [[nodiscard]] TLAUNCH_INLINE std::uint32_t first(word* registers) const { return walk(0, registers); }

  /// The next one after a path whose guards hold.
  [[nodiscard]] std::uint32_t after(std::uint32_t path, word* registers) const {
    return walk(nodes_[starts_[path + 1] - 1].otherwise, registers);
  }

  /// Whether the path's guards would hold at some addresses, as far as can be told.
  [[nodiscard]] bool may_take(std::uint32_t path, word* registers) const {
    for (std::uint32_t at = starts_[path]; at + 1 != starts_[path + 1]; ++at) {
      if (!nodes_[at].reads_address && !holds(nodes_[at], registers)) {
        return false;
      }
    }
    return true;
  }

  /// The first guard that fails, in the path where the fewest do. Every path must have one.
  [[nodiscard]] TLAUNCH_COLD const exported::condition& closest_miss(word* registers) const {
    std::size_t fewest = nodes_.size();
    std::uint32_t closest = 0;
    for (std::size_t path = 0; path + 1 < starts_.size(); ++path) {
      std::size_t failures = 0;
      std::uint32_t first_failure = 0;
      for (std::uint32_t at = starts_[path]; at + 1 != starts_[path + 1]; ++at) {
        if (!holds(nodes_[at], registers) && failures++ == 0) {
          first_failure = nodes_[at].guard;
        }
      }
      closest = failures < fewest ? first_failure : closest;
      fewest = std::min(fewest, failures);
    }
    return guards_[closest];
  }

 private:
  static constexpr std::uint32_t is_test = no_path - 1;
  static constexpr std::uint32_t none_left = no_path;

  /// A test, or the end of a path's tests.
  struct node {
    range_test test{};
    std::uint32_t path = is_test;
    std::uint32_t otherwise = 0;  ///< The node to go on from.
    std::uint32_t first_instruction = 0;
    std::uint32_t instructions = 0;
    std::uint32_t guard = 0;
    bool reads_address = false;
  };

  TLAUNCH_INLINE bool holds(const node& next, word* registers) const {
    if (next.instructions != 0) {
      compute(next, registers);
    }
    return next.test.passes(registers);
  }

  [[gnu::noinline]] void compute(const node& next, word* registers) const {
    run({code_.data() + next.first_instruction, next.instructions}, registers);
  }

  TLAUNCH_INLINE std::uint32_t walk(std::uint32_t from, word* registers) const {
    const node* next = &nodes_[from];
    while (next->path == is_test) {
      next = holds(*next, registers) ? next + 1 : &nodes_[next->otherwise];
    }
    return next->path;
  }

  /// The path that starts at `next` has been linked.
  void link(std::uint32_t own, std::uint32_t next) {
    const auto is_shared = [](const node& a, const node& b) {
      return a.path == is_test && b.path == is_test && a.test.value == b.test.value &&
             a.test.least == b.test.least && a.test.span == b.test.span;
    };
    const std::uint32_t end = next;
    for (; is_shared(nodes_[own], nodes_[next]); ++own, ++next) {
      nodes_[own].otherwise = nodes_[next].otherwise;
    }
    for (; own != end; ++own) {
      nodes_[own].otherwise = next;
    }
  }

  /// One for each side of an `and`.
  void add_tests(reg guard, assembler& out) {
    for (std::vector<reg> waiting{guard}; !waiting.empty();) {
      const reg value = waiting.back();
      waiting.pop_back();
      const assembler::knowledge known = out[value];
      if (known.source.what == operation::logical_and) {
        waiting.push_back(known.source.b);
        waiting.push_back(known.source.a);
      } else if (known.least <= 0) {
        const range_test test = test_of(value, out);
        if (is_certain(test, out)) {
          continue;
        }
        const std::size_t first = code_.size();
        out.emit({test.value, test.least}, code_);
        nodes_.push_back({test, is_test, 0, static_cast<std::uint32_t>(first),
                          static_cast<std::uint32_t>(code_.size() - first),
                          static_cast<std::uint32_t>(guards_.size() - 1), known.reads_address});
      }
    }
  }

  static bool is_certain(const range_test& test, assembler& out) {
    const std::int64_t least = out[test.least].least;
    const auto most = static_cast<std::int64_t>(static_cast<word>(least) + test.span);
    return out[test.value].is_within(least, most);  // never, if the range wraps around
  }

  /// A comparison with a literal needs no code.
  static range_test test_of(reg value, assembler& out) {
    const instruction source = out[value].source;
    const bool compares = source.what >= operation::equal && source.what <= operation::greater_equal;
    if (!compares) {
      return out.within(out.combine(operation::not_equal, value, assembler::zero), 1, 1);
    }
    const bool is_swapped = out[source.a].is_fixed();
    const reg tested = is_swapped ? source.b : source.a;
    const std::int64_t bound = out[is_swapped ? source.a : source.b].least;
    if (!out[is_swapped ? source.a : source.b].is_fixed() || bound <= least_defined || bound == int64_max) {
      return out.within(value, 1, 1);
    }
    if (source.what == operation::equal) {
      return out.within(tested, bound, bound);
    }
    if (source.what == operation::not_equal) {
      return out[tested].least != undefined ? out.within(tested, bound + 1, bound - 1)
                                            : out.within(value, 1, 1);
    }
    const std::int64_t margin = source.what == operation::less || source.what == operation::greater ? 1 : 0;
    return (source.what <= operation::less_equal) != is_swapped
               ? out.within(tested, least_defined, bound - margin)
               : out.within(tested, bound + margin, int64_max);
  }

  std::vector<node> nodes_;
  std::vector<instruction> code_;
  std::vector<std::uint32_t> starts_;  ///< By path, and one more.
  std::vector<exported::condition> guards_;
};

}  // namespace tlaunch::inline v1::detail::functions
