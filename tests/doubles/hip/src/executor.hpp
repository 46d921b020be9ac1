// Runs a kernel's twin (see make_twins.py) on the CPU, with a fiber for each work-item.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace hip_double {

using dim3 = std::array<std::uint32_t, 3>;

struct twin_services;
using twin_entry = void (*)(const twin_services*, std::byte* kernarg);

/// Null if the code object with this hash has no twin.
twin_entry find_twin(std::uint64_t hash, const std::string& kernel);

struct execution {
  twin_entry entry;
  std::span<std::byte> kernarg;
  dim3 grid;
  dim3 block;
  std::uint32_t wave_size;
  std::uint32_t lds_bytes;
  bool cooperative;  // all workgroups are resident at once; otherwise one runs after another
  long watchdog;
  /// Where these device bytes are held, or null if the kernel may not touch them.
  std::byte* (*global_memory)(std::uintptr_t address, std::size_t size);
};

struct outcome {
  int code = 0;
  std::string fault;
};

/// Stops at the first fault. Not for two threads at once.
outcome execute(const execution& job);

}  // namespace hip_double
