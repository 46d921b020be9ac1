// Enter and exit hooks, on the CPU backend.
#include <atomic>
#include <stdexcept>
#include <string>
#include <thread>
#include <tlaunch/cpu.hpp>

#include "packing.hpp"

namespace {

/// Records the order in which hooks and the kernel run.
struct hook_trace {
  hook_trace() {
    tl::set_hooks([this](const tl::launch_info&) { events += '<'; },
                  [this](const tl::launch_info&) { events += '>'; });
  }
  hook_trace(const hook_trace&) = delete;
  hook_trace& operator=(const hook_trace&) = delete;
  ~hook_trace() { tl::clear_hooks(); }

  std::string events;
  tl::cpu::kernel<std::int8_t> kernel{"traced", [this](tl::program /*id*/, std::int8_t value) {
                                        if (value < 0) throw std::domain_error{"negative"};
                                        events += 'k';
                                      }};
};

}  // namespace

TEST_CASE_METHOD(hook_trace, "hooks run around each launch until they are cleared") {
  kernel({.grid = {2}}, 1);
  kernel({.grid = {0}}, 1);
  tl::clear_hooks();
  kernel({.grid = {1}}, 1);
  CHECK(events == "<kk><>k");
}

TEST_CASE_METHOD(hook_trace, "hooks do not run for a refused launch") {
  CHECK_FALSE(kernel.try_launch({.grid = {-1}}, 1).ok());
  CHECK_FALSE(kernel.try_launch({.grid = {1}}, 128).ok());
  CHECK(events.empty());
}

TEST_CASE_METHOD(hook_trace, "the exit hook runs when the kernel throws") {
  CHECK_THROWS_AS(kernel({.grid = {1}}, -1), std::domain_error);
  CHECK(events == "<>");
}

TEST_CASE_METHOD(hook_trace, "an enter hook that throws cancels the launch") {
  tl::set_hooks([](const tl::launch_info&) { throw std::range_error{"veto"}; },
                [this](const tl::launch_info&) { events += '>'; });
  CHECK_THROWS_AS(kernel({.grid = {1}}, 1), std::range_error);
  CHECK(events.empty());
}

TEST_CASE_METHOD(hook_trace, "either hook may be null, and a hook may replace itself") {
  tl::set_hooks(nullptr, [this](const tl::launch_info&) { events += ')'; });
  kernel({.grid = {1}}, 1);
  tl::set_hooks([](const tl::launch_info&) { tl::clear_hooks(); },
                [this](const tl::launch_info&) { events += ']'; });
  kernel({.grid = {1}}, 1);
  kernel({.grid = {1}}, 1);
  CHECK(events == "k)k]k");
}

TEST_CASE_METHOD(hook_trace, "a hook sees the name, the grid and the converted arguments") {
  alignas(16) float x[4] = {};
  const tl::cpu::kernel<float*, tl::constant<1>, std::tuple<std::int16_t, tl::half>,
                        tl::tensor_desc<float, 1>>
      seen{"seen", [](tl::program /*id*/, auto... /*arguments*/) {}};
  tl::set_hooks([&](const tl::launch_info& launch) {
    events += launch.name;
    CHECK(launch.backend == tl::device_type::cpu);
    CHECK(launch.grid == tl::grid{3, 2});
    const tl::argument_list& list = launch.arguments;
    REQUIRE(list.size() == 5);
    CHECK((list[0].kind == tl::argument_kind::pointer && list[0].type == tl::dtype::fp32 &&
           list[0].as<float*>() == x));
    CHECK((list[1].kind == tl::argument_kind::constant && list[1].bytes.empty()));
    CHECK((list[2].position == 2 && list[2].bytes.size() == 2 && list[2].as<std::int16_t>() == -3));
    CHECK((list[3].position == 2 && tl::name_of(list[3].type) == "fp16" && list[3].as<tl::half>() == 42.0F));
    CHECK(list[4].kind == tl::argument_kind::descriptor);
    CHECK(list[4].as<std::array<std::uint64_t, 3>>() == std::array<std::uint64_t, 3>{address_of(x), 4, 1});
  });
  seen({.grid = {3, 2}}, x, 1, {-3, 42.0}, {x, {4}, {1}});
  CHECK(events == "seen");
}

TEST_CASE("hooks stay paired while another thread sets and clears them") {
  const tl::cpu::kernel<> kernel{"idle", [](tl::program /*id*/) {}};
  std::atomic<int> entered = 0;
  std::atomic<int> exited = 0;
  std::thread launcher{[&] {
    while (entered < 200) kernel({.grid = {1}});
  }};
  while (entered < 200) {
    tl::clear_hooks();
    tl::set_hooks([&](const tl::launch_info&) { ++entered; }, [&](const tl::launch_info&) { ++exited; });
    std::this_thread::yield();
  }
  launcher.join();
  tl::clear_hooks();
  CHECK(entered == exited);
}

TEST_CASE_METHOD(hook_trace, "nothing that a submit calls can change its sequence") {
  tl::sequence<tl::cpu::backend> step;
  const auto meddle = [&] {
    CHECK_ERROR(step.add(kernel, {.grid = {1}}, 1), tl::errc::bad_argument, "add", "during");
    CHECK_ERROR(step.submit(), tl::errc::bad_argument, "submit", "during");
    step.discard();
  };
  const tl::cpu::kernel<> meddler{"meddler", [&](tl::program /*id*/) { meddle(); }};
  const auto hook = [&](const tl::launch_info& /*launch*/) { meddle(); };
  tl::set_hooks(hook, hook);
  step.add(meddler, {.grid = {1}});
  step.add(kernel, {.grid = {2}}, 1);
  step.submit();
  CHECK(events == "kk");

  // However a submit ends, the sequence can be used again.
  step.add(kernel, {.grid = {1}}, -1);
  CHECK_THROWS_AS(step.submit(), std::domain_error);
  step.add(kernel, {.grid = {1}}, 1);
  step.submit();
  CHECK(events == "kkk");
}
