// Executors, and what a launch does around its programs.
#include <sched.h>

#include <chrono>
#include <mutex>
#include <random>
#include <set>
#include <thread>
#include <tlaunch/cpu/parallel.hpp>

#include "libraries.hpp"

namespace {

using tl::cpu::executor;
using tl::cpu::executor_options;

/// The executors that take options, and the one that the build chose.
std::vector<executor> executors_with(const executor_options& options) {
  return {
      tl::cpu::best_executor(options),
#ifdef TLAUNCH_TEST_TBB
      tl::cpu::tbb_executor(options),
#endif
#ifdef _OPENMP
      tl::cpu::openmp_executor(options),
#endif
  };
}

/// Each program waits, within reason, until `awaited` threads have turned up.
std::set<std::thread::id> threads_used(const executor& where, int programs, int awaited) {
  std::mutex mutex;
  std::set<std::thread::id> seen;
  const auto arrive = [&] {
    const std::lock_guard lock(mutex);
    seen.insert(std::this_thread::get_id());
    return std::ssize(seen);
  };
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  tl::cpu::for_each_program(
      {programs},
      [&](tl::program /*id*/) {
        do {
          std::this_thread::sleep_for(std::chrono::microseconds(50));
        } while (arrive() < awaited && std::chrono::steady_clock::now() < deadline);
      },
      where);
  return seen;
}

}  // namespace

TEST_CASE("every program of any grid runs exactly once") {
  std::mt19937 random(3);
  for (int round = 0; round < 30; ++round) {
    const tl::grid programs{random() % 40, 1 + random() % 9, 1 + random() % 5};
    auto executors = executors_with({.threads = random() % 4, .grain = 1 + random() % 20});
    executors.insert(executors.end(), {tl::cpu::serial, tl::cpu::forced_parallel_executor(1 + random() % 4)});
    for (const executor& where : executors) {
      CAPTURE(round, std::string(where.name()));
      std::vector<std::atomic<int>> runs(static_cast<std::size_t>(programs.x * programs.y * programs.z));
      const auto count = [&](tl::program id) {
        const int number = (id.z * id.count_y + id.y) * id.count_x + id.x;
        runs.at(static_cast<std::size_t>(number)) +=
            tl::grid{id.count_x, id.count_y, id.count_z} == programs ? 1 : 9;
      };
      tl::cpu::for_each_program(programs, count, where);
      tl::cpu::kernel<>{"count", count}({.grid = programs, .stream = where});
      REQUIRE(std::ranges::all_of(runs, [](int times) { return times == 2; }));
    }
  }
}

TEST_CASE("program ids are right past 2^32 programs") {
  constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();
  constexpr std::uint64_t plane = std::uint64_t{most} * most;
  std::vector<std::array<std::int32_t, 3>> ids;
  auto record = [&](tl::program id) { ids.push_back({id.x, id.y, id.z}); };
  tl::detail::cpu::for_each_in({{most, most, 2}, plane - 2, plane + 1}, record);
  CHECK(ids == decltype(ids){{most - 2, most - 1, 0}, {most - 1, most - 1, 0}, {0, 0, 1}});
}

TEST_CASE("a grid of 65536 by 65536 is not empty, and an exception ends it early") {
  for (const executor& where : scenario::every_executor()) {
    CHECK_THROWS_AS(tl::cpu::for_each_program(
                        {65536, 65536}, [](tl::program) { throw std::domain_error("stop"); }, where),
                    std::domain_error);
  }
}

TEST_CASE("the default executor is the calling thread") {
  CHECK(executor{} == tl::cpu::serial);
  CHECK(tl::cpu::config{.grid = {1}, .stream = nullptr}.stream.name() == "serial");
  CHECK(threads_used({}, 20, 1) == std::set{std::this_thread::get_id()});
}

TEST_CASE("an executor uses as many threads as it was given") {
  for (const int threads : {1, 2}) {
    for (const executor& where : executors_with({.threads = threads})) {
      CAPTURE(threads, std::string(where.name()));
      const bool can =
          where.name() != "serial" && tl::properties<tl::cpu::backend>().multiprocessor_count > 1;
      CHECK((where.threads() == threads || !can));
      CHECK(std::ssize(threads_used(where, 100, where.threads())) == where.threads());
    }
  }
}

TEST_CASE("a grid within the grain runs on the calling thread") {
  for (const executor& where : executors_with({.grain = 50})) {
    if (where.name() != "forced_parallel") {
      CHECK(threads_used(where, 50, 1) == std::set{std::this_thread::get_id()});
    }
  }
}

TEST_CASE("forced parallelism gives each program of a small grid its own thread") {
  CHECK(threads_used(tl::cpu::forced_parallel_executor(), 40, 1).size() == 40);
  CHECK(threads_used(tl::cpu::forced_parallel_executor(3), 40, 1).size() == 3);
}

TEST_CASE("the best executor is the one that CMake chose") {
  CHECK(tl::cpu::best_executor().name() == TLAUNCH_TEST_BEST);
}

TEST_CASE("launches nest, and an exception leaves the executor usable") {
  const auto kernels = test::triton_shared();
  for (const executor& where : scenario::every_executor()) {
    CAPTURE(std::string(where.name()));
    CHECK(scenario::exception(where));
    CHECK(scenario::nested(kernels, where));
    const auto inner = [&](tl::program) {
      tl::cpu::for_each_program({4}, [](tl::program) { throw 5; }, where);
    };
    CHECK_THROWS_AS(tl::cpu::for_each_program({4}, inner, where), int);
  }
}

#ifdef TLAUNCH_TEST_TBB
TEST_CASE("a launch inside a cancelled oneTBB task still runs every program") {
  std::atomic<int> runs{0};
  oneapi::tbb::task_group group;
  group.run_and_wait([&] {
    group.cancel();
    tl::cpu::for_each_program({100}, [&](tl::program /*id*/) { ++runs; }, tl::cpu::tbb_executor());
  });
  CHECK(runs == 100);
}
#endif

TEST_CASE("a bad grid, executor or device runs nothing") {
  constexpr int most = std::numeric_limits<int>::max();
  const auto kernel = test::triton_shared().kernel<int*, int>("early_return");
  int count = 0;
  const auto body = [&](tl::program /*id*/) { ++count; };
  const auto refused = [&](const tl::grid& programs, const executor& where, tl::errc code,
                           std::string_view why) {
    CHECK_ERROR(kernel({.grid = programs, .stream = where}, &count, 1), code, "'early_return'", why);
    CHECK_ERROR(tl::cpu::for_each_program(programs, body, where), code, why);
    CHECK_FALSE(tl::cpu::try_for_each_program(programs, body, where).ok());
  };
  refused({-1, -1}, {}, tl::errc::bad_grid, "axis x");
  refused({1, 1, 1LL << 31}, {}, tl::errc::bad_grid, "axis z: expected 0 to 2147483647");
  refused({most, most, most}, {}, tl::errc::bad_grid, "at most 9223372036854775807 programs");
  refused({1}, tl::cpu::best_executor({.threads = -1}), tl::errc::bad_argument,
          "threads: expected 0 to 1024, got -1");
  refused({9}, tl::cpu::forced_parallel_executor(1025), tl::errc::bad_argument, "got 1025");
#ifdef _OPENMP
  refused({0}, tl::cpu::openmp_executor({.grain = 0}), tl::errc::bad_argument,
          "grain: expected at least 1, got 0");
#endif
  CHECK_ERROR(kernel({.grid = {1}, .device = 1}, &count, 1), tl::errc::bad_argument, "device");
  kernel({.grid = {1, 0}}, &count, 1);
  CHECK(count == 0);
}

TEST_CASE("hooks surround each launch that passes its checks, on the launching thread") {
  const auto kernel = test::triton_shared().kernel<int*, int>("early_return");
  const auto caller = std::this_thread::get_id();
  int counts[2] = {};
  std::vector<std::string> events;
  const auto hook = [&](const char* when) {
    return [&, when](const tl::launch_info& launch) {
      CHECK((std::this_thread::get_id() == caller && launch.backend == tl::device_type::cpu));
      const auto* where = static_cast<const executor*>(launch.stream);
      events.push_back(
          tl::detail::text({when, " ", launch.name, " ", launch.grid.x, " ", where ? where->name() : "null",
                            " ", launch.arguments.size(), " ", counts[0]}));
    };
  };
  const executor threads = tl::cpu::forced_parallel_executor();
  tl::set_hooks(hook("enter"), hook("exit"));
  kernel({.grid = {1}}, counts, 2);
  kernel({.grid = {2}, .stream = threads}, counts, 2);
  kernel({.grid = {0}}, counts, 2);
  CHECK_FALSE(kernel.try_launch({.grid = {-1}}, counts, 2).ok());
  CHECK(scenario::exception(threads));
  tl::clear_hooks();
  CHECK(events == std::vector<std::string>{"enter early_return 1 null 2 0", "exit early_return 1 null 2 1",
                                           "enter early_return 2 forced_parallel 2 1",
                                           "exit early_return 2 forced_parallel 2 2",
                                           "enter early_return 0 null 2 2", "exit early_return 0 null 2 2",
                                           "enter for_each_program 1000 forced_parallel 0 2",
                                           "exit for_each_program 1000 forced_parallel 0 2"});
}

TEST_CASE("the host is one device, whose multiprocessors are the processors that it may use") {
  using backend = tl::cpu::backend;
  CHECK(tl::device_count<backend>() == 1);
  CHECK(tl::try_synchronize<backend>().ok());
  CHECK_ERROR(tl::properties<backend>(1), tl::errc::bad_argument, "device", "got 1");
  const tl::device_properties host = tl::properties<backend>();
  CHECK_FALSE(host.name.empty());
  CHECK(host.max_grid == tl::grid{0x7FFFFFFF, 0x7FFFFFFF, 0x7FFFFFFF});
  CHECK(host.max_shared_bytes == 1 << 20);

  int pinned = 0;
  std::thread([&] {
    cpu_set_t one{};
    CPU_SET(static_cast<unsigned>(::sched_getcpu()), &one);
    ::sched_setaffinity(0, sizeof(one), &one);
    pinned = tl::properties<backend>().multiprocessor_count;
  }).join();
  CHECK(pinned == 1);
}
