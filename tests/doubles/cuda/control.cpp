// The functions of cuda_double.hpp, and what is checked before every entry point.
#include <pthread.h>

#include <algorithm>

#include "state.hpp"

namespace cuda_double {
namespace detail {

int driver_version = 13000;

driver_state& driver() {
  // Never destroyed, since static destructors call the driver.
  static driver_state* const state = [] {
    auto* fresh = new driver_state;
    fresh->devices = {{},
                      {},
                      {.name = "Double A100", .sm = 80, .multiprocessors = 108, .optin_shared = 163 * 1024},
                      {.name = "Double B200", .sm = 100, .multiprocessors = 148}};
    pthread_atfork([] { driver().mutex.lock(); }, [] { driver().mutex.unlock(); },
                   [] {
                     driver().forked = driver().initialized;
                     driver().mutex.unlock();
                   });
    return fresh;
  }();
  return *state;
}

std::uintptr_t next_handle() {
  static std::uintptr_t last = 0x1000'0000;
  return last += 16;
}

void note_violation(const char* rule) {
  driver().log.violations.push_back(std::string{driver().entry_point} + ": " + rule);
}

void admit(std::string_view entry_point, bool needs_init) {
  driver_state& d = driver();
  d.entry_point = entry_point;
  ++d.log.calls[entry_point];
  fail_unless(!d.forked, CUDA_ERROR_NOT_INITIALIZED);
  fail_unless(!d.shut_down, CUDA_ERROR_DEINITIALIZED);
  require(d.initialized || !needs_init, "cuInit comes first", CUDA_ERROR_NOT_INITIALIZED);

  require(!in_destructor(), "a user object's destructor may not call the driver", CUDA_ERROR_NOT_PERMITTED);

  for (auto plan = d.log.failures.begin(); plan != d.log.failures.end(); ++plan) {
    const bool applies = plan->entry_point.empty() || plan->entry_point == entry_point;
    if (!applies || plan->successes-- > 0) continue;
    const CUresult status = plan->status;
    d.log.failures.erase(plan);
    d.log.failed_call = entry_point;
    throw refusal{status};
  }
}

template <class Body>
auto locked(const Body& body) {
  const std::scoped_lock lock{driver().mutex};
  return body(driver());
}

}  // namespace detail

using detail::driver_state;
using detail::locked;

void set_devices(std::vector<device> devices) {
  locked([&](driver_state& d) {
    if (d.initialized) throw std::logic_error{"set_devices comes before cuInit"};
    d.devices = std::move(devices);
  });
}

void set_driver_version(int version) {
  locked([&](driver_state&) { detail::driver_version = version; });
}

void declare_kernel(const std::string& name, kernel_info info) {
  locked([&](driver_state& d) { d.log.declared[name] = std::move(info); });
}

void set_recording(bool on) {
  locked([&](driver_state& d) { d.log.recording = on; });
}

void set_busy(bool on) {
  locked([&](driver_state& d) { d.log.busy = on; });
}

void shut_down() {
  locked([](driver_state& d) { d.shut_down = true; });
}

void reset() {
  locked([](driver_state& d) { d.log = {}; });
}

void fail_call(std::string_view entry_point, CUresult status, std::size_t successes) {
  locked([&](driver_state& d) { d.log.failures.push_back({std::string{entry_point}, status, successes}); });
}

void fail_any_call(CUresult status, std::size_t successes) { fail_call({}, status, successes); }

std::string failed_call() {
  return locked([](driver_state& d) { return d.log.failed_call; });
}

std::vector<launch> launches(std::size_t first) {
  return locked([&](driver_state& d) {
    return std::vector(d.log.launches.begin() + static_cast<std::ptrdiff_t>(first), d.log.launches.end());
  });
}

std::size_t launch_count() {
  return locked([](driver_state& d) { return d.log.launch_count; });
}

std::vector<allocation> allocations() {
  return locked([](driver_state& d) { return d.log.allocations; });
}

std::size_t call_count(std::string_view entry_point) {
  return locked(
      [&](driver_state& d) { return d.log.calls.contains(entry_point) ? d.log.calls[entry_point] : 0; });
}

std::size_t call_count() {
  return locked([](driver_state& d) {
    std::size_t total = 0;
    for (const auto& [name, count] : d.log.calls) total += count;
    return total;
  });
}

bool initialized() {
  return locked([](driver_state& d) { return d.initialized; });
}

std::vector<std::string> violations() {
  return locked([](driver_state& d) { return d.log.violations; });
}

live_objects live() {
  return locked([](driver_state& d) {
    return live_objects{d.modules.size(),     d.libraries.size(),    d.memory.size(),
                        d.streams.size(),     d.events.size(),       d.graphs.size(),
                        d.executables.size(), d.user_objects.size(), d.pools.size()};
  });
}

int primary_context_references(int device) {
  return locked([&](driver_state& d) {
    for (const auto& [handle, context] : d.contexts) {
      if (context.primary && context.device == device) return context.references;
    }
    return 0;
  });
}

std::size_t context_depth() { return detail::context_stack().size(); }

}  // namespace cuda_double
