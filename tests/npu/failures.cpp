#include <cstdlib>
#include <map>
#include <set>

#include "rig.hpp"

namespace {

struct symbol_list {
  template <class Function>
  void required(Function*& /*entry_point*/, const char* name) {
    names.emplace_back(name);
  }
  template <class Function>
  void optional(Function*& /*entry_point*/, const char* name) {
    names.emplace_back(name);
  }

  std::vector<std::string> names;
};

/// Uses every part of the backend. A step that fails must give the injected error, and work when repeated.
/// Returns how many failed.
int exercise_everything(int injected_code) {
  int failures = 0;
  const auto step = [&](const auto& action) {
    try {
      action();
    } catch (const tl::error& failure) {
      CHECK(failure.driver_code() == injected_code);
      ++failures;
      action();
    }
  };
  transcript said;
  std::optional<npu::stream> stream;
  std::optional<summing> job;
  step([&] { stream.emplace(); });
  step([&] {
    job.emplace(npu::options{.abi = {.ffts = true, .device_print = true}, .sink = said.sink()}, 7, "print");
  });
  for (const int programs : {2, 16}) {
    step([&] { job->launch({.grid = {programs}, .stream = *stream}); });
    float summed = 0;
    step([&] { summed = job->programs_summed(*stream); });
    CHECK(summed == static_cast<float>(programs));
  }
  const auto simt = kernel_of<>("ffts v2=221184 locks=1 workspace=512",
                                {.workspace_bytes = 512, .lock_count = 1, .simt = true});
  const auto plain = kernel_of<>("ffts");
  const auto queued = kernel_of<>("ffts", {.queue = [](const npu::task& task) { task().value(); }});
  for (const int programs : {1, 3}) {
    step([&] { simt({.grid = {programs}, .device = 1}); });
    step([&] { plain({.grid = {programs}}); });
    step([&] { queued({.grid = {programs}}); });
  }
  step([&] { npu::set_device_limit(0, npu::device_limit::stack_size, 1); });
  int device = -1;
  step([&] { device = npu::current_device(); });
  CHECK(device == 0);
  return failures;
}

std::set<std::string_view> hidden_symbols;

void* find_unless_hidden(const char* name) {
  return hidden_symbols.contains(name) ? nullptr : dlsym(RTLD_DEFAULT, name);
}

}  // namespace

TEST_CASE("after a failure of any call, nothing leaks and the next launch works") {
  symbol_list symbols;
  tl::detail::npu::runtime_api().bind(symbols);
  symbols.names.insert(symbols.names.end(),
                       {"MsprofReportApi", "MsprofReportCompactInfo", "MsprofReportAdditionalInfo"});
  std::erase(symbols.names, "rtGetDeviceCount");  // called once a process, so it has a case of its own
  const int code = GENERATE(507899, 207001);

  std::map<std::string, int> calls;
  {
    const rig fresh;
    static_cast<void>(tl::device_count<npu::backend>());
    npu_double_profile(1, 0x802);
    REQUIRE(exercise_everything(0) == 0);
    for (const std::string& name : symbols.names) {
      calls[name] = npu_double_calls(name.c_str());
    }
  }
  // Cleaning up is retried; the rest have a fallback, or must not fail a launch.
  const std::set<std::string> absorbed{"rtDeviceSynchronize", "rtDevBinaryUnRegister", "rtFree",
                                       "rtFreeHost",          "rtStreamDestroy",       "rtGetDeviceInfo",
                                       "rtStreamQuery"};
  for (const auto& [name, count] : calls) {
    INFO(name);
    REQUIRE(count > 0);
    int reported = 0;
    for (int skipped = 0; skipped < count; ++skipped) {
      INFO("call " << skipped);
      const rig fresh;
      npu_double_fail(name.c_str(), code, skipped);
      reported += exercise_everything(code);
    }
    CHECK((reported == 0) == (absorbed.contains(name) || name.starts_with("Msprof")));
  }
  npu_double_profile(2, 0);
}

TEST_CASE("a runtime that fails to open is tried again") {
  if (test::rerun_alone()) return;
  const rig fresh;
  const auto plain = kernel_of<>("ffts");
  hidden_symbols = {"rtKernelLaunch", "rtFree"};
  npu::replace_runtime(find_unless_hidden);
  CHECK_ERROR(plain({.grid = {1}}), tl::errc::runtime_not_found, "lacks rtKernelLaunch, rtFree");
  npu::replace_runtime(nullptr);
  npu_double_fail("rtGetDeviceCount", 507000, 0);
  CHECK_ERROR(plain({.grid = {1}}), tl::errc::driver_error, "counting devices");
  npu_double_fail("MsprofRegisterCallback", 1, 0);
  plain({.grid = {1}});
  CHECK(npu_double_launch_count() == 1);
  CHECK_ERROR(npu::replace_runtime(find_unless_hidden), tl::errc::bad_argument, "already in use");
}

TEST_CASE("an older runtime does all that it has the symbols for") {
  if (test::rerun_alone()) return;
  const rig fresh;
  hidden_symbols = {"rtGetC2cCtrlAddr", "rtKernelLaunchWithFlagV2", "rtGetDeviceInfo", "rtDeviceSetLimit",
                    "rtStreamQuery",    "MsprofGetHashId"};
  npu::replace_runtime(find_unless_hidden);
  CHECK_ERROR(kernel_of<>("ffts").load(), tl::errc::runtime_not_found, "rtGetC2cCtrlAddr");
  CHECK_ERROR(kernel_of<>("", {.abi = {}, .simt = true}).load(), tl::errc::runtime_not_found, "WithFlagV2");
  CHECK_ERROR(npu::set_device_limit(0, "STACK_SIZE", 1), tl::errc::runtime_not_found, "rtDeviceSetLimit");
  const auto mapped =
      kernel_of<>("auto_map workspace=8", {.abi = {}, .workspace_bytes = 8, .auto_map = true});
  mapped({.grid = {1}});
  mapped({.grid = {100}});
  CHECK(last_launch().blocks == 40);
  CHECK(npu_double_profile(1, 0x802) == -1);
}

TEST_CASE("a missing library's error lists what was tried") {
  if (test::rerun_alone()) return;
  setenv("ASCEND_HOME_PATH", "/no/such/cann", 1);
  CHECK_ERROR(tl::detail::npu::find_library("libno_such_runtime.so", "rtSetDevice").value(),
              tl::errc::runtime_not_found, "/no/such/cann/lib64/libno_such_runtime.so");
  CHECK_ERROR(tl::detail::npu::find_library("libruntime.so", "rtNoSuchCall").value(),
              tl::errc::runtime_not_found, "rtNoSuchCall");
  CHECK(tl::device_count<npu::backend>() == 2);  // the copy that is loaded comes first
}

TEST_CASE("a warm launch allocates nothing, even with workspace and locks") {
  if (test::rerun_alone()) return;
  const rig fresh;
  // The double allocates as it records, so the calls of a warm launch go elsewhere.
  static int calls = 0;
  npu::replace_runtime([](const char* name) -> void* {
    const std::set<std::string_view> warm{"rtKernelLaunch", "rtMemsetAsync", "rtMemcpyAsync",
                                          "rtGetC2cCtrlAddr"};
    int (*const count)() = [] { return ++calls, 0; };
    return warm.contains(name) ? reinterpret_cast<void*>(count) : dlsym(RTLD_DEFAULT, name);
  });
  const std::vector<std::int64_t> shape{2, 3};
  for (const npu::options& options :
       {npu::options{}, {.workspace_bytes = 64, .lock_count = 2}, {.lock_count = 2, .lock_value = 1}}) {
    const auto warm = kernel_of<float*, int>("", options);
    const auto launch = [&] { warm({.grid = {4}}, tensor(nullptr, tl::dtype::fp32, shape), 1); };
    launch();
    calls = 0;
    CHECK(test::count_allocations(launch) == 0);
    CHECK(calls == (options.lock_count == 0 ? 2 : 3));
  }
}
