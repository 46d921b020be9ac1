// The CPU backend against a launcher that behaves as triton-shared's does.
//
//   bench_cpu [add] [overhead] [uneven]
#include <dlfcn.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tlaunch/cpu.hpp>
#include <tlaunch/cpu/parallel.hpp>
#include <vector>

#include "support/compare.hpp"

#ifdef _OPENMP
#include <tlaunch/cpu/openmp.hpp>
#endif

namespace tl = tlaunch;

namespace {

using add_kernel = tl::cpu::kernel<const float*, const float*, float*, std::int32_t>;

template <class Kernel = add_kernel>
Kernel load(const char* name) {
  return {tl::cpu::module::from_file(KERNELS), name, {.abi = tl::cpu::triton_shared}};
}

template <class Function>
Function* find(const char* path, const char* name) {
  void* library = dlopen(path, RTLD_NOW);
  void* address = library != nullptr ? dlsym(library, name) : nullptr;
  if (address == nullptr) {
    throw std::runtime_error(dlerror());
  }
  return reinterpret_cast<Function*>(address);
}

/// A serial loop, written for this one signature.
class baseline_kernel {
 public:
  baseline_kernel(const char* path, const char* name) : function_(find<prototype>(path, name)) {}

  [[gnu::noinline]] void operator()(int count_x, int count_y, int count_z, const float* x, const float* y,
                                    float* out, int n) const {
    for (int id_x = 0; id_x < count_x; ++id_x) {
      for (int id_y = 0; id_y < count_y; ++id_y) {
        for (int id_z = 0; id_z < count_z; ++id_z) {
          const memref pointers[]{{x, x, 0}, {y, y, 0}, {out, out, 0}};
          function_(0, pointers, 0, pointers + 1, 0, pointers + 2, n, count_x, count_y, count_z, id_x, id_y,
                    id_z);
        }
      }
    }
  }

 private:
  struct memref {
    const void* allocated;
    const void* data;
    std::int64_t offset;
  };
  using prototype = void(std::int64_t, const memref*, std::int64_t, const memref*, std::int64_t,
                         const memref*, int, int, int, int, int, int, int);

  prototype* function_;
};

std::string label(const tl::cpu::executor& where) {
  return "tlaunch, " + std::string(where.name()) + " on " + std::to_string(where.threads());
}

void print_speed_ups(const std::vector<bench::figure>& figures) {
  for (std::size_t index = 1; index + 1 < figures.size(); ++index) {
    std::printf("  %s: %.2f times as fast as %s\n", figures[index].name.c_str(), 1 / figures[index].ratio,
                figures[0].name.c_str());
  }
  std::printf("\n");
}

/// Few rounds, because each call of the baseline leaks 800 KB.
void vector_add() {
  constexpr int n = 98'432;  // as in Triton's tutorial
  constexpr int programs = tl::ceil_div(n, 1024);
  const std::vector<float> x(n, 1.0F);
  const std::vector<float> y(n, 2.0F);
  std::vector<float> theirs(n);
  std::vector<float> ours(n);
  const auto with = [&](const char* library) {
    return [&, baseline = baseline_kernel(library, "vector_add")] {
      baseline(programs, 1, 1, x.data(), y.data(), theirs.data(), n);
    };
  };
  const add_kernel add = load("vector_add");
  bench::comparison("CPU vector add, per program", {.rounds = 15, .calls = 6, .units_per_call = programs})
      .add(label({}), [&] { add({.grid = {programs}}, x, y, ours, n); })
      .add("triton-shared's way", with(BASELINE_O0))
      .add("triton-shared's way, with -O2", with(BASELINE_O2))
      .run();
  if (ours != theirs || ours != std::vector(n, 3.0F)) {
    throw std::runtime_error("the sums are wrong");
  }
}

void overhead() {
  using bench::opaque;
  const baseline_kernel baseline(BASELINE_O2, "empty");
  const add_kernel empty = load("empty");
  const tl::cpu::executor best = tl::cpu::best_executor();
  const auto bare = load<tl::cpu::kernel<>>("no_parameters");
  auto* const nothing = find<void()>(KERNELS, "no_parameters");
  float cell = 0;
  float* const p = &cell;
  const auto theirs = [&](int programs) {
    return [&, programs] {
      baseline(opaque(programs), opaque(1), opaque(1), opaque(p), opaque(p), opaque(p), opaque(1));
    };
  };
  const auto ours = [&](int programs, const tl::cpu::executor& where) {
    return [&, programs, where] {
      empty({.grid = {opaque(programs)}, .stream = where}, opaque(p), opaque(p), opaque(p), opaque(1));
    };
  };
  const auto function = [&](int programs, const tl::cpu::executor& where) {
    return [programs, where] {
      tl::cpu::for_each_program(
          {opaque(programs)}, [](tl::program id) { asm volatile(""
                                                                :
                                                                : "r"(id.x)); }, where);
    };
  };
  const auto compare = [&](const char* title, int programs, const bench::settings& how) {
    bench::comparison(title, how)
        .add("a loop for this one signature", theirs(programs))
        .add(label({}), ours(programs, {}))
        .add(label(best), ours(programs, best))
        .add(label(best) + ", no parameters",
             [&, programs] { bare({.grid = {opaque(programs)}, .stream = best}); })
        .add("indirect calls alone",
             [nothing, programs] {
               for (int left = opaque(programs); left != 0; --left) {
                 nothing();
               }
             })
        .add("for_each_program, serial", function(programs, {}))
        .run();
  };
  compare("CPU empty kernel, grid of 1", 1, {.calls = 10'000});
  compare("CPU empty kernel, grid of 16", 16, {.rounds = 101});
  compare("CPU empty kernel, per program of a million", 1'000'000,
          {.rounds = 51, .calls = 4, .units_per_call = 1e6});
}

constexpr int uneven_programs = 1000;

/// A chain of dependent multiplications, as long as the program's number.
[[gnu::noinline]] void uneven_work(int program) {
  std::uint64_t state = 1;
  for (int step = 0; step < 16 * program; ++step) {
    state = bench::opaque(state * 6364136223846793005U + 1);
  }
}

void uneven(const tl::cpu::executor& where) {
  const auto on = [](const tl::cpu::executor& threads) {
    return [threads] {
      tl::cpu::for_each_program({uneven_programs}, [](tl::program id) { uneven_work(id.x); }, threads);
    };
  };
  bench::comparison contest("CPU uneven work", {.rounds = 31, .calls = 2});
  contest.add("serial", on({})).add(label(where), on(where));
#ifdef _OPENMP
  if (where.name() == "openmp") {
    contest.add("static OpenMP on " + std::to_string(where.threads()), [team = where.threads()] {
#pragma omp parallel for schedule(static) num_threads(team)
      for (int program = 0; program < uneven_programs; ++program) {
        uneven_work(program);
      }
    });
  }
#endif
  print_speed_ups(contest.run());
}

/// A comparison for each library and team size: idle threads spin, and libgomp restarts a team that changes
/// size.
void scale(tl::cpu::executor (*make)(const tl::cpu::executor_options&)) {
  const int most = make({}).threads();
  for (int threads = 2; threads < most; threads *= 2) {
    uneven(make({.threads = threads}));
  }
  uneven(make({}));
}

}  // namespace

int main(int count, char** arguments) {
  const std::vector<std::string_view> chosen(arguments + 1, arguments + count);
  for (const std::string_view name : chosen) {
    if (name != "add" && name != "overhead" && name != "uneven") {
      std::fputs("usage: bench_cpu [add] [overhead] [uneven]\n", stderr);
      return 2;
    }
  }
  const auto wants = [&](std::string_view name) {
    return chosen.empty() || std::ranges::count(chosen, name) != 0;
  };
  if (wants("add")) {
    vector_add();
  }
  if (wants("overhead")) {
    overhead();
  }
  if (wants("uneven")) {
    if (tl::cpu::best_executor().name() != "openmp") {
      scale(tl::cpu::best_executor);
    }
#ifdef _OPENMP
    scale(tl::cpu::openmp_executor);
#else
    std::puts("SKIPPED: uneven work with OpenMP, which was not found");
#endif
  }
}
