#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "gpu_runtime.hpp"
#include "kernel.hpp"
#include "npu/abi.hpp"
#include "npu/entry.hpp"
#include "npu/options.hpp"
#include "pack.hpp"
#include "sequence.hpp"

namespace tlaunch::inline v1::npu {

struct backend {
  static constexpr device_type device = device_type::npu;

  using abi = npu::abi;
  using options = npu::options;
  using module = gpu_module<backend>;
  using stream_handle = npu::stream_handle;
  using function_handle = const void*;  ///< The stub that was given to rtFunctionRegister.

  // Not public.
  using entry_ = detail::npu::entry<backend>;
  using driver_ = detail::npu::driver;
};

using module = backend::module;
using config = tlaunch::config<backend>;
using stream = gpu_stream<backend>;
using sequence = tlaunch::sequence<backend>;

template <class... P>
using kernel = tlaunch::kernel<backend, P...>;

template <class T>
using buffer = gpu_buffer<backend, T>;

template <class T>
using slice = gpu_slice<backend, T>;

/// The shapes of the tensors in the kernel's last register-only call.
template <class... P>
std::vector<std::vector<std::int64_t>> registered_shapes(const kernel<P...>& registered) {
  return detail::kernel_access::entry_of(registered)->registered_shapes();
}

/// This thread's device. A thread that has none is given device 0.
inline result<int> try_current_device() {
  detail::npu::device_scope scope;
  const status entered = scope.enter({});
  return entered ? result<int>(scope.where().device) : entered.error();
}
TLAUNCH_THROWS inline int current_device() { return try_current_device().value(); }

inline status try_set_device(integer device) {
  const auto driver = detail::opened<detail::npu::driver>::get();
  if (!driver) {
    return driver.error();
  }
  const std::int64_t index = device.value_or(-1);
  if (index < 0 || index >= (*driver)->device_count) {
    return detail::no_such_device(index, (*driver)->device_count);
  }
  return detail::npu::driver::check((*driver)->set_device(static_cast<int>(index)), "selecting the device");
}
TLAUNCH_THROWS inline void set_device(integer device) { try_set_device(device).value(); }

inline status try_set_device_limit(integer device, device_limit limit, integer value) {
  const std::int64_t amount = value.value_or(-1);
  if (amount < 0 || amount > UINT32_MAX) {
    return detail::fail(errc::bad_argument, {"device limit: expected 0 to ", UINT32_MAX, ", got ", amount});
  }
  detail::npu::device_scope scope;
  if (status entered = scope.enter({device}); !entered) {
    return entered;
  }
  if (scope.driver().set_limit == nullptr) {
    return detail::fail(errc::runtime_not_found, {"the runtime lacks rtDeviceSetLimit"});
  }
  return detail::npu::driver::check(scope.driver().set_limit(scope.where().device, static_cast<int>(limit),
                                                             static_cast<std::uint32_t>(amount)),
                                    "setting the device limit");
}

/// By triton-ascend's name for the limit.
inline status try_set_device_limit(integer device, std::string_view limit, integer value) {
  constexpr std::array<std::string_view, 4> names{"LOW_POWER_TIMEOUT", "WARP_STACK_SIZE",
                                                  "DVG_WARP_STACK_SIZE", "STACK_SIZE"};
  std::string known;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (limit == names[index]) {
      return try_set_device_limit(device, static_cast<device_limit>(index), value);
    }
    detail::append_item(known, names[index]);
  }
  return detail::fail(errc::bad_argument, {"device limit: expected one of ", known, ", got '", limit, "'"});
}

TLAUNCH_THROWS inline void set_device_limit(integer device, device_limit limit, integer value) {
  try_set_device_limit(device, limit, value).value();
}
TLAUNCH_THROWS inline void set_device_limit(integer device, std::string_view limit, integer value) {
  try_set_device_limit(device, limit, value).value();
}

/// Takes CANN's entry points from `find`, which gives each one's address or null, and opens no library.
/// It must come before anything that uses the runtime.
inline status try_replace_runtime(void* (*find)(const char* symbol)) {
  if (detail::npu::runtime_is_open.load()) {
    return detail::fail(errc::bad_argument, {"replace_runtime: the runtime is already in use"});
  }
  detail::npu::replacement_runtime.store(find);
  return {};
}
TLAUNCH_THROWS inline void replace_runtime(void* (*find)(const char* symbol)) {
  try_replace_runtime(find).value();
}

}  // namespace tlaunch::inline v1::npu
