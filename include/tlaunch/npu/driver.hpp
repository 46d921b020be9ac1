#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "../detail/device/device_scope.hpp"
#include "../gpu_types.hpp"
#include "api.hpp"
#include "environment.hpp"
#include "msprof.hpp"
#include "search.hpp"

namespace tlaunch::inline v1::detail::npu {

class shared_code;

/// CANN's runtime, in the shape that the shared device scope, stream and buffer expect.
struct driver : runtime_api {
  using module_code = shared_code;

  /// tlaunch does not support capturing an Ascend stream, so there is no capture to step around.
  struct capture_guard {
    explicit capture_guard(const driver& /*unused*/) {}
  };

  status open() {
    if (status bound = open_api<runtime_api>(*this, "libruntime.so", "rtSetDevice"); !bound) {
      return bound;
    }
    if (const int counted = get_device_count(&device_count)) {
      return failure(counted, "counting devices");
    }
    if (open_api(profiler, "libprofapi.so", "MsprofRegisterCallback").ok()) {
      profiler.register_callback(msprof::module_id, &msprof::on_control);
    }
    runtime_is_open.store(true);
    return {};
  }

  TLAUNCH_COLD static error failure(int status, std::string_view action, errc kind = errc::driver_error) {
    return {status == code::out_of_memory ? errc::out_of_resources : kind,
            text({"tlaunch: ", action, " failed: ", spell_status(status), " (", status, ")"}), status};
  }
  static status check(int outcome, std::string_view action) {
    return outcome == 0 ? status() : failure(outcome, action);
  }
  static void clear_last_error() {}
  static bool means_no_device(int /*status*/) { return false; }
  /// `failure` itself recognises a lack of memory.
  static errc kind_of_allocation_failure(int /*status*/) { return errc::driver_error; }

  /// A thread that has no device yet keeps the one that it enters: there is no state to go back to.
  status enter(const destination& wanted, place& where, int& way_back) const {
    int current = -1;
    const int asked = get_device(&current);
    if (asked != 0 && asked != code::no_context) {
      return failure(asked, "asking for the thread's device");
    }
    const int first_choice = wanted.tensor_device >= 0 ? wanted.tensor_device : 0;
    where.device = static_cast<int>(wanted.device.value_or(asked == 0 ? current : first_choice));
    where.id = static_cast<unsigned>(where.device);
    if (asked == 0 && current == where.device) {
      return {};
    }
    if (const int selected = set_device(where.device)) {
      return failure(selected, text({"selecting device ", where.device}));
    }
    way_back = asked == 0 ? current : -1;
    return {};
  }

  status reenter(place where, int& way_back) const {
    const destination wanted{where.device};
    return enter(wanted, where, way_back).ok() ? status() : enter(wanted, where, way_back);
  }
  void leave(int device) const {
    static_cast<void>(twice([&] { return set_device(device); }));
  }

  /// The chip's own name, whatever TRITON_ASCEND_ARCH says.
  result<std::string> chip() const {
    std::array<char, 65> name{};
    if (const int read = get_soc_version(name.data(), name.size() - 1)) {
      return failure(read, "reading the chip's name");
    }
    return std::string(name.data());
  }

  status describe(int device, device_properties& out) const {
    const environment& variables = environment::get();
    if (status described = describe_chip(device, out); !described) {
      return described;
    }
    out.arch = variables.arch.empty() ? out.arch : variables.arch;
    return variables.check_arch();
  }

  /// Whatever TRITON_ASCEND_ARCH says.
  status describe_chip(int device, device_properties& out) const {
    const auto name = chip();
    if (!name) {
      return name.error();
    }
    std::uint32_t ai_cores = 0;
    if (const int read = get_ai_core_count(&ai_cores)) {
      return failure(read, "counting AI cores");
    }
    std::int64_t vector_cores = 0;
    if (get_device_info == nullptr ||
        get_device_info(static_cast<std::uint32_t>(device), module_vector_core, info_core_count,
                        &vector_cores) != 0 ||
        vector_cores <= 0) {
      vector_cores = std::int64_t{ai_cores} * (name->starts_with("Ascend310") ? 1 : 2);
    }
    out.name = out.arch = *name;
    out.multiprocessor_count = static_cast<int>(ai_cores);
    out.vector_core_count = static_cast<int>(vector_cores);
    out.max_grid = {max_blocks, max_blocks, max_blocks};
    return {};
  }

  int allocate(void** address, std::size_t bytes) const {
    return malloc_device(address, bytes, memory_hbm, 0);
  }

  int set_bytes(void* address, unsigned char value, std::size_t bytes, void* stream) const {
    return fill_async(address, bytes, value, bytes, stream);
  }
  /// The runtime's enqueued copy needs both addresses aligned to 64 bytes, so any other copy waits.
  int copy_on_device(void* to, const void* from, std::size_t bytes, void* stream) const {
    if ((reinterpret_cast<std::uintptr_t>(to) | reinterpret_cast<std::uintptr_t>(from)) % 64 == 0) {
      return copy_async(to, bytes, from, bytes, device_to_device, stream);
    }
    const int waited = stream_synchronize(stream);
    return waited != 0 ? waited : copy(to, bytes, from, bytes, device_to_device);
  }

  // The runtime's own copies wait for no stream.
  int copy_to_device(void* to, const void* from, std::size_t bytes, void* stream) const {
    const int waited = stream_synchronize(stream);
    return waited != 0 ? waited : copy(to, bytes, from, bytes, host_to_device);
  }
  int copy_to_host(void* to, const void* from, std::size_t bytes, void* stream) const {
    const int waited = stream_synchronize(stream);
    return waited != 0 ? waited : copy(to, bytes, from, bytes, device_to_host);
  }

  // Nor do its releases, so these wait for the device first.
  int free(void* address) const { return when_idle(free_device, address); }
  int free_pinned(void* address) const { return when_idle(free_host, address); }
  int unregister(void* binary) const { return when_idle(unregister_binary, binary); }
  int stream_destroy(void* stream) const { return when_idle(stream_delete, stream); }

  /// For memory that no queued work uses.
  int free_now(void* address) const {
    return twice([&] { return free_device(address); });
  }

  int device_count = 0;
  profiler_api profiler;

 private:
  /// Cleaning up has nobody to report to, and a wait returns an earlier kernel's error once. So it retries.
  template <class Call>
  static int twice(Call call) {
    return call() == 0 ? 0 : call();
  }

  /// If work may still be running, the handle is kept: a leak is better than a kernel in freed memory.
  int when_idle(int (*release)(void*), void* handle) const {
    const int waited = twice(device_synchronize);
    if (waited != 0 && waited != code::ai_core_fault && waited != code::vector_core_fault) {
      return waited;
    }
    return twice([&] { return release(handle); });
  }
};

using device_scope = detail::device_scope<driver>;

/// A handle that is released on its own device, once that is idle.
template <auto Release>
using owned = std::unique_ptr<void, releaser<driver, Release>>;

using device_memory = owned<&driver::free>;

inline result<device_memory> allocate(const driver& api, const place& where, std::uint64_t bytes,
                                      std::string_view purpose) {
  void* address = nullptr;
  if (const int allocated = api.allocate(&address, bytes)) {
    return driver::failure(allocated, text({"allocating ", bytes, " bytes for ", purpose}));
  }
  return device_memory(address, {&api, where});
}

}  // namespace tlaunch::inline v1::detail::npu
