#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "requirement.hpp"

// Which of one device's variants a frame gets. It knows variants only by number, and nothing of backends.
namespace tlaunch::inline v1::detail::exports {

inline constexpr std::uint32_t no_variant = 0xFFFF'FFFF;
inline constexpr std::size_t max_key_length = 32;

using requirement_lists = std::vector<const std::vector<requirement>*>;

/// Finds the first variant of a list that fits. A failed test skips every variant that needs the same, so a
/// search takes about as many steps as there are distinct tests, rather than variants.
class first_fit {
 public:
  first_fit(const requirement_lists& all, std::span<const std::uint32_t> order) {
    const auto needs = [&](std::uint32_t variant, const requirement& wanted) {
      return std::ranges::any_of(*all[variant],
                                 [&](const requirement& own) { return own.is_same_as(wanted); });
    };
    // Built from the back, so that a test knows where its failure leads.
    steps_.push_back({.variant = no_variant, .is_last = true});
    std::vector<std::uint32_t> starts(order.size() + 1, 0);
    for (std::size_t at = order.size(); at-- > 0;) {
      std::vector<step> own;
      for (const requirement& wanted : *all[order[at]]) {
        std::size_t next = at + 1;
        while (next < order.size() && needs(order[next], wanted)) {
          ++next;
        }
        // What all that follow need too is nearly always true, so it comes last, and so do expressions.
        const bool is_deferred = wanted.rule != nullptr || next == order.size();
        own.insert(is_deferred ? own.begin() : own.end(), {wanted.check, starts[next]});
      }
      steps_.push_back({.variant = order[at], .is_last = true});
      steps_.insert(steps_.end(), own.begin(), own.end());
      starts[at] = static_cast<std::uint32_t>(steps_.size() - 1);
    }
  }

  [[nodiscard]] TLAUNCH_INLINE std::uint32_t find(const word* frame) const {
    const step* next = &steps_.back();
    while (!next->is_last) {
      next = next->check.passes(frame) ? next - 1 : steps_.data() + next->otherwise;
    }
    return next->variant;
  }

 private:
  struct step {
    test check{};
    std::uint32_t otherwise = 0;
    std::uint32_t variant = 0;
    bool is_last = false;
  };

  std::vector<step> steps_;
};

class chooser {
 public:
  /// `usable` are the variants that the device can run. `key` outlives this.
  chooser(const requirement_lists& all, std::vector<std::uint32_t> usable, std::span<const expression> key,
          std::span<const exported::tuning> table)
      : any_(all, usable), usable_(std::move(usable)), key_(key) {
    for (const exported::tuning& tuned : table) {
      std::vector<std::uint32_t> order = tuned.variants;
      std::erase_if(order, [&](std::uint32_t variant) { return std::ranges::count(usable_, variant) == 0; });
      const auto place = std::ranges::upper_bound(rows_, tuned.key, {}, &row::key);
      rows_.insert(place, {tuned.key, first_fit(all, order)});
    }
  }

  [[nodiscard]] TLAUNCH_INLINE std::uint32_t find(const word* frame) const {
    const std::uint32_t tuned = rows_.empty() ? no_variant : look_up(frame);
    return tuned != no_variant ? tuned : any_.find(frame);
  }

  [[nodiscard]] std::span<const std::uint32_t> usable() const { return usable_; }

 private:
  struct row {
    std::vector<std::int64_t> key;
    first_fit variants;
  };

  /// The product, over the key's values, of the larger one over the smaller. Values below 1 count as 1.
  static double distance(std::span<const std::int64_t> a, std::span<const std::int64_t> b) {
    double larger = 1;
    double smaller = 1;
    for (std::size_t index = 0; index < a.size(); ++index) {
      larger *= static_cast<double>(std::max({a[index], b[index], std::int64_t{1}}));
      smaller *= static_cast<double>(std::max(std::min(a[index], b[index]), std::int64_t{1}));
    }
    return larger / smaller;
  }

  /// The key's own row, or else the nearest that has a variant that fits; of two as near, the smaller key.
  [[nodiscard]] std::uint32_t look_up(const word* frame) const {
    std::array<std::int64_t, max_key_length> storage;  // NOLINT(*-member-init): only `values` is read
    const std::span<std::int64_t> values(storage.data(), key_.size());
    for (std::size_t index = 0; index < key_.size(); ++index) {
      values[index] = key_[index].evaluate(frame);
    }
    auto same = std::ranges::partition_point(
        rows_, [&](const row& tuned) { return std::ranges::lexicographical_compare(tuned.key, values); });
    for (; same != rows_.end() && std::ranges::equal(same->key, values); ++same) {
      if (const std::uint32_t found = same->variants.find(frame); found != no_variant) {
        return found;
      }
    }
    std::uint32_t best = no_variant;
    double nearest = 0;
    for (const row& tuned : rows_) {
      const double apart = distance(tuned.key, values);
      const std::uint32_t found =
          best == no_variant || apart < nearest ? tuned.variants.find(frame) : no_variant;
      if (found != no_variant) {
        best = found;
        nearest = apart;
      }
    }
    return best;
  }

  first_fit any_;
  std::vector<std::uint32_t> usable_;
  std::span<const expression> key_;
  std::vector<row> rows_;  ///< Sorted by key.
};

}  // namespace tlaunch::inline v1::detail::exports
