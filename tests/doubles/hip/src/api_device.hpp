// Entry points for versions, errors, devices and their properties.
#pragma once

#include <dlfcn.h>

#include "queues.hpp"

namespace hip_double {

struct property_layout {
  std::size_t size, total_memory, shared_per_block, target;
  std::map<int, std::size_t> integers;
};

constexpr std::size_t device_memory_bytes = std::size_t{16} << 30U;

inline void fill_properties(void* properties, int index, const property_layout& layout) {
  require(properties != nullptr);
  const auto& source = device_at(index);
  auto* const bytes = static_cast<char*>(properties);
  std::memset(bytes, 0, layout.size);
  ("Test double " + std::to_string(index)).copy(bytes, 255);
  source.target.copy(bytes + layout.target, 255);
  const std::size_t shared = source.limit(max_shared_per_block);
  std::memcpy(bytes + layout.shared_per_block, &shared, sizeof shared);
  std::memcpy(bytes + layout.total_memory, &device_memory_bytes, sizeof device_memory_bytes);
  for (const auto& [which, offset] : layout.integers) {
    std::memcpy(bytes + offset, &source.attributes.at(which), sizeof(int));
  }
}

inline int version_number() { return (the().release / 100 * 10000000) + (the().release % 100 * 100000); }

HIP_DOUBLE_EXPORT const char* hipGetErrorString(int code) { return text_of(code).sentence; }
HIP_DOUBLE_EXPORT const char* hipGetErrorName(int code) { return text_of(code).name; }

HIP_DOUBLE_EXPORT int hipGetLastError() {
  const auto lock = lock_state();
  count_call(__func__);
  return std::exchange(this_thread.last_error, success);
}

HIP_DOUBLE_EXPORT int hipInit(unsigned flags) {
  return enter(__func__, [&] { require(flags == 0); });
}

HIP_DOUBLE_EXPORT int hipRuntimeGetVersion(int* version) {
  return enter_without_device(__func__, [&] { output(version) = version_number(); });
}

HIP_DOUBLE_EXPORT int hipDriverGetVersion(int* version) {
  return enter_without_device(__func__, [&] { output(version) = version_number(); });
}

HIP_DOUBLE_EXPORT int hipGetDeviceCount(int* count) {
  return enter_without_device(__func__, [&] {
    output(count) = static_cast<int>(the().devices.size());
    require(*count > 0, no_device);
  });
}

HIP_DOUBLE_EXPORT int hipGetDevice(int* index) {
  return enter(__func__, [&] { output(index) = this_thread.device; });
}

HIP_DOUBLE_EXPORT int hipSetDevice(int index) {
  return enter(__func__, [&] {
    device_at(index);
    this_thread.device = index;
  });
}

HIP_DOUBLE_EXPORT int hipDeviceSynchronize() {
  return enter(__func__, [&] {
    forbid_during_any_capture(capture_unsupported);
    run_device(this_thread.device);
    report_fault(this_thread.device);
  });
}

HIP_DOUBLE_EXPORT int hipDeviceGetAttribute(int* value, int which, int index) {
  return enter(__func__, [&] {
    const auto& attributes = device_at(index).attributes;
    require(attributes.contains(which));
    output(value) = attributes.at(which);
  });
}

// The plain name keeps the layout of ROCm 5 in every release.
HIP_DOUBLE_EXPORT int hipGetDeviceProperties(void* properties, int index) {
  return enter(__func__, [&] {
    fill_properties(properties, index,
                    {.size = 792,
                     .total_memory = 256,
                     .shared_per_block = 264,
                     .target = 396,
                     .integers = {{max_registers_per_block, 272},
                                  {warp_size, 276},
                                  {max_threads_per_block, 280},
                                  {max_block_x, 284},
                                  {max_block_x + 1, 288},
                                  {max_block_x + 2, 292},
                                  {max_grid_x, 296},
                                  {max_grid_x + 1, 300},
                                  {max_grid_x + 2, 304},
                                  {clock_rate, 308},
                                  {memory_clock_rate, 312},
                                  {memory_bus_width, 316},
                                  {multiprocessor_count, 336},
                                  {max_threads_per_multiprocessor, 344},
                                  {cooperative_launch, 656}}});
  });
}

HIP_DOUBLE_EXPORT int hipGetDevicePropertiesR0600(void* properties, int index) {
  return enter(__func__, [&] {
    fill_properties(properties, index,
                    {.size = 1472,
                     .total_memory = 288,
                     .shared_per_block = 296,
                     .target = 1160,
                     .integers = {{max_registers_per_block, 304},
                                  {warp_size, 308},
                                  {max_threads_per_block, 320},
                                  {max_block_x, 324},
                                  {max_block_x + 1, 328},
                                  {max_block_x + 2, 332},
                                  {max_grid_x, 336},
                                  {max_grid_x + 1, 340},
                                  {max_grid_x + 2, 344},
                                  {clock_rate, 348},
                                  {multiprocessor_count, 388},
                                  {memory_clock_rate, 608},
                                  {memory_bus_width, 612},
                                  {max_threads_per_multiprocessor, 624},
                                  {cooperative_launch, 688}}});
  });
}

HIP_DOUBLE_EXPORT int hipGetProcAddress(const char* name, void** address, int version,
                                        std::uint64_t /*flags*/, int* lookup_status) {
  // Asks the loader, which knows what this build exports; before locking, as it has a lock of its own.
  Dl_info self{};
  dladdr(&linked_release, &self);
  void* const library = dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  void* found = nullptr;
  if (name != nullptr && library != nullptr) {
    const bool is_renamed = version >= 600 && std::string_view{name} == "hipGetDeviceProperties";
    found = dlsym(library, is_renamed ? "hipGetDevicePropertiesR0600" : name);
  }
  return enter(__func__, [&] {
    output(address) = found;
    if (lookup_status != nullptr) {
      *lookup_status = found == nullptr ? 1 : 0;
    }
    require(found != nullptr);
  });
}

}  // namespace hip_double
