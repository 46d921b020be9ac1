// Controls the stand-in for libamdhip64. Plain C underneath, so that ctypes can call it too.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hip_double {

enum class mode : int {
  execute,  // launches are recorded, and run on gfx942 and gfx1100
  record,   // launches are recorded and queued, but compute nothing
  discard,  // launches are checked and dropped, with no heap allocation
};

enum class origin : int { direct, captured, replayed };

/// The pointers stay valid until the next reset.
struct launch_record {
  const char* kernel;
  const std::byte* kernarg;  // up to the end of the last explicit parameter; padding is zero
  std::size_t kernarg_size;
  std::uint32_t grid[3];
  std::uint32_t block[3];
  std::uint32_t cluster[3];
  std::uint32_t shared_bytes;
  int device;
  int cooperative;
  origin source;
  void* stream;
  void* function;
};

}  // namespace hip_double

#pragma GCC visibility push(default)
extern "C" {

/// Forgets everything and starts over with these devices, such as "gfx942,gfx1100:xnack-".
/// Null means $HIP_DOUBLE_DEVICES, or else gfx942 and gfx1100; "" means no device.
void hip_double_reset(const char* devices);
/// Behaves like this release (502, 507, 602, 603 or 700) until the next reset.
/// Which symbols exist is fixed when linking: each release has a library of its own.
void hip_double_set_release(int release);
int hip_double_release();
/// Whether these controls stand over AMD's own runtime, which offers only some of them: see ../kfd/README.md.
int hip_double_is_real();
/// Changes what hipDeviceGetAttribute reports, and the limit that goes with it.
void hip_double_set_attribute(int device, int attribute, int value);
void hip_double_set_mode(hip_double::mode mode);
/// A wave that takes more branches than this is taken to hang.
void hip_double_set_watchdog(long branches);
/// hipFree is documented to wait for the device. With 0, code that relies on it is a violation.
void hip_double_set_free_waits(int waits);
/// With 1, kernels reach all of the host's memory, and work runs as soon as it is queued. A framework's host
/// tensors can then stand for a device's.
void hip_double_share_host_memory(int shares);

/// After `skip` more calls of `entry` (null: of anything that can fail), one call returns `error`.
void hip_double_fail(const char* entry, long skip, int error);
/// Withdraws the failure. Gives the entry point that it struck, or null if it never did.
const char* hip_double_end_failure();

/// How often `entry` (null: any entry point) has been called.
long hip_double_calls(const char* entry);
std::size_t hip_double_launch_count();
/// Null if there are not that many.
const hip_double::launch_record* hip_double_launch(std::size_t index);
/// How many queued operations have not run. Work runs only when something waits for it.
std::size_t hip_double_pending();
/// How many bytes of an allocation, freed or not, lie at and after `address`; 0 if there is none.
std::size_t hip_double_bytes_at(const void* address);

/// The device memory that the runtime holds, for the program and for itself.
std::size_t hip_double_device_bytes();

// These give a line for each finding, valid until the thread's next call of the same function.
/// Mistakes that a real runtime would not report. Reading them clears them.
const char* hip_double_take_violations();
/// Modules, memory, streams, events and graphs that have not been released.
const char* hip_double_leaks();
}
#pragma GCC visibility pop
