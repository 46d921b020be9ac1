#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

// Two identical loops around a driver differ by several percent from one second to the next, so timing
// contenders one after the other cannot show a ratio near 1. Here they take turns in many short rounds, and
// each ratio is the median of its rounds' ratios. The baseline also runs against itself, as a control.
namespace bench {

/// Keeps the compiler from knowing a value, so that it cannot fold a check or hoist a store.
template <class T>
inline T opaque(T value) {
  asm volatile("" : "+r"(value));
  return value;
}

struct settings {
  int rounds = 301;
  int calls = 1000;           ///< In each round, for each contender.
  double units_per_call = 1;  ///< Figures are per unit: a launch, a program.

  std::function<void()> finish{};  ///< Timed, after each burst.
  std::function<void()> rest{};    ///< Not timed, after that.
};

struct figure {
  std::string name;
  double nanoseconds;
  double ratio;  ///< To the baseline.
};

class comparison {
 public:
  comparison(std::string title, settings how) : title_(std::move(title)), how_(std::move(how)) {}

  /// The first contender is the baseline.
  template <class Call>
  comparison& add(std::string name, Call call) {
    contenders_.push_back({std::move(name), [call](int calls) mutable {
                             for (int left = calls; left != 0; --left) {
                               call();
                             }
                           }});
    return *this;
  }

  /// Prints a line for each contender and the control: title, name, time and ratio, separated by " | ".
  std::vector<figure> run() {
    std::vector<contender> all = contenders_;
    all.push_back({"A/A control", all.front().burst});
    std::vector<std::vector<double>> times(all.size());
    std::vector<std::size_t> order(all.size());
    std::iota(order.begin(), order.end(), 0);
    std::mt19937 random(1);
    constexpr int warm_up_rounds = 3;
    for (int round = -warm_up_rounds; round < how_.rounds; ++round) {
      std::shuffle(order.begin(), order.end(), random);
      for (const std::size_t index : order) {
        const double time = time_burst(all[index]);
        if (round >= 0) {
          times[index].push_back(time);
        }
      }
    }

    std::vector<figure> figures;
    for (std::size_t index = 0; index < all.size(); ++index) {
      std::vector<double> ratios(times[index].size());
      std::ranges::transform(times[index], times.front(), ratios.begin(), std::divides<>());
      figures.push_back({all[index].name, quantile(times[index], 0.5), quantile(ratios, 0.5)});
      std::printf("%s | %-34s | %10.2f ns | %7.3fx | quartiles %.3f to %.3f\n", title_.c_str(),
                  all[index].name.c_str(), figures.back().nanoseconds, figures.back().ratio,
                  quantile(ratios, 0.25), quantile(ratios, 0.75));
    }
    std::printf("\n");
    std::fflush(stdout);
    return figures;
  }

 private:
  struct contender {
    std::string name;
    std::function<void(int)> burst;
  };

  [[nodiscard]] double time_burst(const contender& timed) const {
    const auto start = std::chrono::steady_clock::now();
    timed.burst(how_.calls);
    if (how_.finish) {
      how_.finish();
    }
    const std::chrono::duration<double, std::nano> elapsed = std::chrono::steady_clock::now() - start;
    if (how_.rest) {
      how_.rest();
    }
    return elapsed.count() / how_.calls / how_.units_per_call;
  }

  static double quantile(std::vector<double> values, double fraction) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(fraction * static_cast<double>(values.size() - 1))];
  }

  std::string title_;
  settings how_;
  std::vector<contender> contenders_;
};

}  // namespace bench
