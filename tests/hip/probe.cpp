// A program that links no HIP runtime, for tests that need a process and an environment of their own.
//
//   hip_probe start [LIBRARY...]   opens these libraries, then has tlaunch start the runtime
//   hip_probe symbols LIBRARY      lists the symbols that tlaunch asks for and the library lacks
//   hip_probe threads main|worker  starts the runtime on that thread first, and then uses it on both
//   hip_probe record FOLDER NAME   launches a fixture into the HIP double, and shows what arrived
//
// Each prints JSON.
#include <dlfcn.h>

#include <cstdio>
#include <hip_double.hpp>
#include <nlohmann/json.hpp>
#include <thread>

#include "fixture_launches.hpp"

namespace {

namespace tl = tlaunch;
using nlohmann::json;

void* open_library(const char* path) {
  void* const library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) {
    throw std::runtime_error{dlerror()};
  }
  return library;
}

json describe(const tl::error& failure) {
  return {{"runtime_not_found", failure.code() == tl::errc::runtime_not_found},
          {"driver_error", failure.code() == tl::errc::driver_error},
          {"driver_code", failure.driver_code()},
          {"message", failure.what()}};
}

json start(std::span<char*> libraries) {
  for (const char* path : libraries) {
    open_library(path);
  }
  json report;
  const auto count = tl::try_device_count<tl::hip::backend>();
  report["devices"] = count ? json(*count) : json();
  const auto code = tl::hip::module::from_file(FIXTURES "/native/gfx942_v5.hsaco");
  const auto launched = tl::hip::kernel<>{code, "no_parameters", {.block = {1}}}.try_launch({.grid = {1}});
  report["error"] = launched ? json() : describe(launched.error());

  // Only a double counts calls.
  report["calls"] = json::object();
  for (const auto& path : tl::detail::platform::loaded_libraries()) {
    if (path.find("libamdhip64") != std::string::npos) {
      const auto calls = reinterpret_cast<decltype(&hip_double_calls)>(
          dlsym(open_library(path.c_str()), "hip_double_calls"));
      report["calls"][path] = calls != nullptr ? json(calls(nullptr)) : json();
    }
  }
  return report;
}

json use_two_threads(std::string_view first) {
  const auto count = [] { return tl::device_count<tl::hip::backend>(); };
  if (first == "main") {
    count();
  }
  std::thread{count}.join();
  return count();
}

struct missing_symbols {
  void required(const auto& /*entry_point*/, const char* name) { look_up("required", name); }
  void optional(const auto& /*entry_point*/, const char* name) { look_up("optional", name); }
  void look_up(const char* kind, const char* name) {
    report[dlsym(library, name) != nullptr ? "found" : kind].push_back(name);
  }

  void* library = nullptr;
  json report{{"required", json::array()}, {"optional", json::array()}};
};

json symbols(const char* path) {
  missing_symbols binder{.library = open_library(path)};
  tl::detail::hip::api{}.bind(binder);
  return binder.report;
}

json record(const char* folder, const char* name) {
  void* const runtime = open_library(HIP_DOUBLE);
  reinterpret_cast<decltype(&hip_double_set_mode)>(dlsym(runtime, "hip_double_set_mode"))(
      hip_double::mode::record);
  hip_test::launch_fixture(folder, name);
  const auto* launch = reinterpret_cast<decltype(&hip_double_launch)>(dlsym(runtime, "hip_double_launch"))(0);
  if (launch == nullptr) {
    throw std::runtime_error{"nothing was launched"};
  }
  return {{"kernel", launch->kernel},
          {"kernarg", std::vector(launch->kernarg, launch->kernarg + launch->kernarg_size)},
          {"grid", launch->grid},
          {"block", launch->block},
          {"cluster", launch->cluster},
          {"shared_bytes", launch->shared_bytes},
          {"device", launch->device},
          {"cooperative", launch->cooperative != 0},
          {"stream", reinterpret_cast<std::uintptr_t>(launch->stream)}};
}

json run(std::string_view command, std::span<char*> arguments) {
  if (command == "start") {
    return start(arguments);
  }
  if (command == "threads" && arguments.size() == 1) {
    return use_two_threads(arguments[0]);
  }
  if (command == "symbols" && arguments.size() == 1) {
    return symbols(arguments[0]);
  }
  if (command == "record" && arguments.size() == 2) {
    return record(arguments[0], arguments[1]);
  }
  throw std::invalid_argument{"unknown command"};
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) {
    throw std::invalid_argument{"no command"};
  }
  std::puts(run(argv[1], {argv + 2, argv + argc}).dump().c_str());
} catch (const std::exception& failure) {
  std::fprintf(stderr, "hip_probe: %s\n", failure.what());
  return 1;
}
