#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>

#include "requirement.hpp"

// Which of one device's variants a frame gets. It knows variants only by number, and nothing of backends.
namespace tlaunch::inline v1::detail::exports {

inline constexpr std::uint32_t no_variant = 0xFFFF'FFFF;
inline constexpr std::size_t max_key_length = 32;

using requirement_lists = lean_vector<const lean_vector<requirement>*>;

/// An `exported::tuning`, as a kernel keeps it.
struct table_row {
  lean_vector<std::int64_t> key;
  lean_vector<std::uint32_t> variants;
};

/// `std::qsort`, since each use of `std::sort` is compiled anew in every file that makes a kernel.
template <class T, int (*Compare)(const T&, const T&), class List>
void sort_by(List& items) {
  if (!items.empty()) {
    std::qsort(&items[0], items.size(), sizeof(T), [](const void* a, const void* b) {
      return Compare(*static_cast<const T*>(a), *static_cast<const T*>(b));
    });
  }
}

/// Finds the first of some variants that fits. Each variant is a bit, and each distinct test clears the bits
/// of those that need it, with no branch to mispredict.
class first_fit {
 public:
  TLAUNCH_COLD first_fit(const requirement_lists& all, const lean_vector<std::uint32_t>& variants) {
    for (std::size_t first = 0; first < variants.size(); first += 64) {
      group& next = groups_.push_back({});
      for (std::size_t index = first; index < variants.size() && index < first + 64; ++index) {
        next.add(variants[index], *all[variants[index]]);
      }
      merge_equal(next.assumptions);
      merge_equal(next.conditions);
    }
  }

  [[nodiscard]] TLAUNCH_INLINE std::uint32_t find(const word* frame) const {
    for (const group& next : groups_) {
      if (const word fitting = next.fitting(frame); fitting != 0) [[likely]] {
        return next.variants[static_cast<std::size_t>(std::countr_zero(fitting))];
      }
    }
    return no_variant;
  }

 private:
  struct shared_test {
    test check;
    word spared;  ///< The variants that do not need it.
    const requirement* source;
  };

  TLAUNCH_COLD static void merge_equal(lean_vector<shared_test>& tests) {
    sort_by<shared_test, compare_tests>(tests);
    std::size_t kept = 0;
    for (const shared_test& next : tests) {
      if (kept == 0 || compare_tests(tests[kept - 1], next) != 0) {
        tests[kept++] = next;
      }
      tests[kept - 1].spared &= next.spared;
    }
    while (tests.size() > kept) {
      tests.pop_back();
    }
  }

  static int compare_tests(const shared_test& a, const shared_test& b) {
    return a.source->compare(*b.source);
  }

  struct group {
    word all = 0;
    lean_vector<shared_test> assumptions;
    lean_vector<shared_test> conditions;
    lean_vector<std::uint32_t> variants;

    void add(std::uint32_t variant, const lean_vector<requirement>& needs) {
      const word bit = word{1} << variants.size();
      for (const requirement& needed : needs) {
        (needed.is_condition() ? conditions : assumptions).push_back({needed.check, ~bit, &needed});
      }
      all |= bit;
      variants.push_back(variant);
    }

    [[nodiscard]] TLAUNCH_INLINE word fitting(const word* frame) const {
      word alive = all;
      for (const shared_test& next : assumptions) {
        alive &= next.spared | (word{0} - static_cast<word>(next.check.passes(frame)));
      }
      return conditions.empty() ? alive : meeting_conditions(alive, frame);
    }

    [[nodiscard, gnu::noinline]] word meeting_conditions(word alive, const word* frame) const {
      for (const shared_test& next : conditions) {
        if ((alive & ~next.spared) != 0 && !next.source->rule.holds(frame)) {
          alive &= next.spared;
        }
      }
      return alive;
    }
  };

  lean_vector<group> groups_;
};

class chooser {
 public:
  /// `usable` are the variants that the device can run, in order. The requirements and `key` outlive this.
  TLAUNCH_COLD chooser(const requirement_lists& all, lean_vector<std::uint32_t> usable,
                       const lean_vector<expression>& key, const lean_vector<table_row>& table)
      : any_(all, usable), usable_(std::move(usable)), key_(key.begin(), key.size()) {
    lean_vector<const table_row*> sorted;
    for (const table_row& row : table) {
      sorted.push_back(&row);
    }
    sort_by<const table_row*, compare_rows>(sorted);
    for (const table_row* tuned : sorted) {
      lean_vector<std::uint32_t> variants;
      for (const std::uint32_t variant : tuned->variants) {
        if (std::binary_search(usable_.begin(), usable_.end(), variant)) {
          variants.push_back(variant);
        }
      }
      rows_.push_back({all, variants});
      for (const std::int64_t value : tuned->key) {
        keys_.push_back(value);
        logarithms_.push_back(logarithm(value));
      }
    }
  }

  [[nodiscard]] TLAUNCH_INLINE std::uint32_t find(const word* frame) const {
    const std::uint32_t tuned = rows_.empty() ? no_variant : look_up(frame);
    return tuned != no_variant ? tuned : any_.find(frame);
  }

  [[nodiscard]] const lean_vector<std::uint32_t>& usable() const { return usable_; }

 private:
  using key_values = std::array<std::int64_t, max_key_length>;

  static int compare_rows(const table_row* const& a, const table_row* const& b) {
    const int by_key = order_lists(a->key, b->key);
    return by_key != 0 ? by_key : order_lists(a->variants, b->variants);
  }

  static double logarithm(std::int64_t value) {
    return value > 1 ? __builtin_log2(static_cast<double>(value)) : 0;
  }

  /// Negative if the row's key is the smaller, and zero if they are equal.
  [[nodiscard]] TLAUNCH_INLINE int compare(std::size_t row, const key_values& values) const {
    for (std::size_t index = 0; index < key_.size(); ++index) {
      if (const std::int64_t own = keys_[row * key_.size() + index]; own != values[index]) {
        return own < values[index] ? -1 : 1;
      }
    }
    return 0;
  }

  [[nodiscard, gnu::noinline]] std::uint32_t look_up(const word* frame) const {
    key_values values;  // only as many as the key has are read
    for (std::size_t index = 0; index < key_.size(); ++index) {
      values[index] = key_[index].evaluate(frame);
    }
    std::size_t place = 0;
    for (std::size_t end = rows_.size(); place != end;) {
      const std::size_t middle = (place + end) / 2;
      if (compare(middle, values) < 0) {
        place = middle + 1;
      } else {
        end = middle;
      }
    }
    for (std::size_t row = place; row != rows_.size() && compare(row, values) == 0; ++row) {
      if (const std::uint32_t found = rows_[row].find(frame); found != no_variant) {
        return found;
      }
    }
    return key_.empty() ? no_variant : nearest(values, place, frame);
  }

  /// From the nearest row with a variant that fits: the least product of the ratios of the key's values, or
  /// of two as near, the smaller key. It works outwards from `place` until the first value alone is too far.
  [[nodiscard]] std::uint32_t nearest(const key_values& values, std::size_t place, const word* frame) const {
    std::array<double, max_key_length> wanted;  // as `values`
    for (std::size_t index = 0; index < key_.size(); ++index) {
      wanted[index] = logarithm(values[index]);
    }
    std::uint32_t best = no_variant;
    double least = __builtin_huge_val();
    const auto consider = [&](std::size_t row, bool wins_a_tie) {
      const double* own = &logarithms_[row * key_.size()];
      double apart = __builtin_fabs(own[0] - wanted[0]);
      if (apart > least) {
        return false;
      }
      for (std::size_t index = 1; index < key_.size(); ++index) {
        apart += __builtin_fabs(own[index] - wanted[index]);
      }
      const bool is_nearer = apart < least || (wins_a_tie && apart == least);
      if (const std::uint32_t found = is_nearer ? rows_[row].find(frame) : no_variant; found != no_variant) {
        best = found;
        least = apart;
      }
      return true;
    };
    for (std::size_t row = place; row != 0 && consider(row - 1, true); --row) {
    }
    for (std::size_t row = place; row != rows_.size() && consider(row, false); ++row) {
    }
    return best;
  }

  first_fit any_;
  lean_vector<first_fit> rows_;  ///< Sorted by key.
  lean_vector<std::uint32_t> usable_;
  std::span<const expression> key_;
  lean_vector<std::int64_t> keys_;  ///< Row after row.
  lean_vector<double> logarithms_;  ///< Of `keys_`.
};

}  // namespace tlaunch::inline v1::detail::exports
