// Runs a launch's machine code on the interpreter.
#pragma once

#include <amdgpu.hpp>

#include "api_memory.hpp"
#include "loaded_image.hpp"

namespace hip_double {

/// What the running kernel may read beside device memory: its code, arguments and packet, at host addresses.
inline std::array<std::span<std::byte>, 3> kernels_own_memory;

inline std::uint64_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

inline std::byte* reachable_bytes(std::uint64_t address, std::size_t size) {
  for (const auto own : kernels_own_memory) {
    if (const auto offset = address - address_of(own.data());
        offset < own.size() && size <= own.size() - offset) {
      return &own[offset];
    }
  }
  return device_bytes(address, size);
}

inline std::string_view processor_of(const device& gpu) {
  return std::string_view{gpu.target}.substr(0, gpu.target.find(':'));
}

/// The start of an AQL packet, where kernels of code object 4 find their geometry.
struct packet {
  std::uint32_t header = 0;
  std::array<std::uint16_t, 4> block{};
  dim3 threads{};
};

inline void execute(const dispatch& job) {
  const auto& record = job.record;
  const auto& info = *job.kernel.info;
  if (!job.kernel.owner->loaded) {
    return;  // noted when it was unloaded
  }
  packet geometry;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    geometry.block[axis] = static_cast<std::uint16_t>(record.block[axis]);
    geometry.threads[axis] = record.grid[axis] * record.block[axis];
  }
  std::string code = load_segments(job.kernel.owner->code.elf);
  auto arguments = job.kernarg;
  // The compiler counts on being able to read on to a multiple of 16 bytes, or 64 with a preload.
  arguments.resize((arguments.size() + 63) / 64 * 64);
  kernels_own_memory = {std::as_writable_bytes(std::span{code}), arguments,
                        std::as_writable_bytes(std::span{&geometry, 1})};
  try {
    amdgpu::execution running{
        {.processor = processor_of(device_at(record.device)),
         .memory = reachable_bytes,
         .descriptor = address_of(code.data()) + descriptors_in(code.data()).at(info.name),
         .kernarg = address_of(arguments.data()),
         .packet = address_of(&geometry),
         .threads = geometry.threads,
         .block = std::to_array(record.block),
         .lds_bytes = record.shared_bytes + info.static_lds,
         .cooperative = record.cooperative != 0,
         .watchdog = the().watchdog}};
    while (running.advance()) {
    }
  } catch (const amdgpu::fault& stopped) {
    violation(info.name + " " + stopped.what());
    device_at(record.device).fault =
        stopped.cause == amdgpu::fault::kind::bad_address ? illegal_address : launch_failure;
  }
}

}  // namespace hip_double
