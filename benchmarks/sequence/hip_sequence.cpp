// The host's time for a step on HIP, and how much of it goes into renewing the graph. It needs a gfx942
// device, for which the target benchmark_hip_sequence puts AMD's runtime on the stand-in for its driver.
#include <dlfcn.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <tlaunch/hip.hpp>
#include <vector>

#include "support/compare.hpp"

namespace tl = tlaunch;

namespace {

/// Every `every`th launch has a new value in each step.
struct workload {
  int length;
  int every;
  tl::hip::kernel<int*, int> store{
      tl::hip::module::from_file(TLAUNCH_FIXTURES "/triton-3.6/gfx942/store_int.hsaco"),
      "store_int",
      {.num_warps = 4, .shared_bytes = 0}};
  tl::hip::stream stream{};
  tl::hip::buffer<int> out{length};
  tl::hip::sequence step{};
  int tick = 0;

  void as_sequence() {
    ++tick;
    for (int index = 0; index < length; ++index) {
      step.add(store, {.grid = {1}}, out.data() + index, index % every == 0 ? tick : 0);
    }
    step.submit(stream);
  }

  void plainly() {
    for (int index = 0; index < length; ++index) {
      store({.grid = {1}, .stream = stream}, out.data() + index, index);
    }
  }

  [[nodiscard]] std::string title() const {
    return std::to_string(length) + " kernels on HIP, " + std::to_string(100 / every) +
           "% changed, host time";
  }
};

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// The device is idle before each step, so the old graph is freed within the step that renews it.
void measure_renewal(int length, int every) {
  constexpr std::size_t renewals = 7;
  constexpr std::uint64_t patches_without_any = 1'000'000;
  workload work{length, every};
  work.as_sequence();
  work.as_sequence();
  std::vector<double> ordinary;
  std::vector<double> renewing;
  while (renewing.size() < renewals) {
    work.stream.synchronize();
    const auto before = work.step.counters();
    if (renewing.empty() && before.patches + before.plain_steps > patches_without_any) {
      std::printf("%s | this runtime's graphs are not renewed\n\n", work.title().c_str());
      return;
    }
    const auto start = std::chrono::steady_clock::now();
    work.as_sequence();
    const std::chrono::duration<double, std::micro> elapsed = std::chrono::steady_clock::now() - start;
    (work.step.counters().rebuilds == before.rebuilds ? ordinary : renewing).push_back(elapsed.count());
  }
  const double period = static_cast<double>(ordinary.size() + renewals) / renewals;
  const double added = (median(renewing) - median(ordinary)) / period;
  std::printf(
      "%s | a step takes %.1f us, and one in %.0f takes %.1f us | renewal is %.2f%% of the average\n\n",
      work.title().c_str(), median(ordinary), period, median(renewing),
      100 * added / (median(ordinary) + added));
}

void compare_with_plain_launches(int length, int every) {
  workload work{length, every};
  bench::comparison(
      work.title(),
      {.calls = 1, .units_per_call = static_cast<double>(length), .rest = [&] { work.stream.synchronize(); }})
      .add("plain launches", [&] { work.plainly(); })
      .add("sequence", [&] { work.as_sequence(); })
      .run();
}

}  // namespace

int main() {
  const auto device = tl::try_properties<tl::hip::backend>();
  if (!device || device->arch != "gfx942") {
    std::printf("Skipped: this benchmark needs a gfx942 device.\n");
    return 0;
  }
  std::printf("%s\n\n", device->name.c_str());
  // On the stand-in, interpreting the kernels would only make the run longer.
  if (void* const set_mode = dlsym(RTLD_DEFAULT, "hip_double_set_mode")) {
    constexpr int discard = 2;
    reinterpret_cast<void (*)(int)>(set_mode)(discard);
  }
  compare_with_plain_launches(100, 10);
  compare_with_plain_launches(100, 1);
  measure_renewal(10, 1);
  measure_renewal(100, 10);
  measure_renewal(100, 1);
  measure_renewal(1000, 1);
}
