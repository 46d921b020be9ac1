// Controls the stand-in for AMD's kernel driver: see README.md.
#pragma once

#include <amdgpu.hpp>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#pragma GCC visibility push(default)
namespace kfd {

/// Such as "gfx942,gfx1100", which is what there is at first. False if the runtime has already seen other
/// devices.
bool choose_devices(const std::string& devices);

/// Sees each dispatch just before it runs, on the stand-in's thread. It may change it, or drop it with false.
using observer = bool (*)(amdgpu::dispatch& job, int device);
void observe_dispatches(observer watcher);

/// Returns once every packet that has been submitted is done.
void wait_until_idle();

/// A line for each kernel that was stopped. A process that has not taken them all fails at its exit.
std::string take_faults();

/// The allocation that holds this address, from its start up to there. Empty if there is none.
std::span<const std::byte> memory_before(std::uint64_t address);

/// All that the runtime has allocated for the devices, host memory that it has pinned included.
std::size_t allocated_bytes();

}  // namespace kfd
#pragma GCC visibility pop
