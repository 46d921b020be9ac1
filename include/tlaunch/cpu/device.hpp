#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "../detail/support/read_file.hpp"
#include "../gpu_runtime.hpp"
#include "backend.hpp"

// The host as a backend's only device.
namespace tlaunch::inline v1 {
namespace detail::cpu {

inline status check_device(integer device) {
  if (device.value_or(0) != 0) [[unlikely]] {
    return fail(errc::bad_argument, {"device: expected 0, got ", device.value_or(0)});
  }
  return {};
}

inline std::string processor_name() {
  constexpr std::string_view key = "model name\t: ";
  const auto bytes = read_file("/proc/cpuinfo");
  const std::string_view report = bytes ? byte_view(*bytes).chars() : "";
  const std::size_t found = report.find(key);
  const std::string_view rest = found != std::string_view::npos ? report.substr(found + key.size()) : "CPU";
  return std::string(rest.substr(0, rest.find('\n')));
}

}  // namespace detail::cpu

template <>
inline result<int> try_device_count<cpu::backend>() {
  return 1;
}

template <>
inline result<device_properties> try_properties<cpu::backend>(integer device) {
  if (const status exists = detail::cpu::check_device(device); !exists) {
    return exists.error();
  }
  device_properties out;
  out.name = detail::cpu::processor_name();
  out.arch = detail::cpu::host.name;
  out.warp_size = 1;
  out.multiprocessor_count = detail::platform::available_processors();
  out.max_threads_per_block = 1;
  out.max_shared_bytes = 1 << 20;  // what triton-shared tells Triton
  out.max_grid = detail::cpu::max_grid;
  out.max_block = grid{1};
  return out;
}

/// There is never anything to wait for.
template <>
inline status try_synchronize<cpu::backend>([[maybe_unused]] cpu::executor stream) {
  return {};
}

}  // namespace tlaunch::inline v1
