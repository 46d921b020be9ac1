// Controls the stand-in for CANN's libruntime.so and libprofapi.so. C linkage, so that ctypes can too.
#pragma once

#include <cstdint>

extern "C" {

/// An accepted launch. Its pointers last until the next reset.
struct npu_double_launch {
  const char* stub_name;
  const unsigned char* block;
  std::uint32_t block_bytes;
  std::uint32_t blocks;
  void* stream;
  std::int32_t device;
};

/// Forgets everything but the profiler's callback, and has two devices of this chip: "Ascend910B4" (the
/// default), "Ascend310B4" or "Ascend950PR_9589". No thread has a device afterwards.
void npu_double_reset(const char* chip);

/// Each device's memory; 64 GiB by default. Memory that is never touched costs the host nothing.
void npu_double_set_capacity(std::uint64_t bytes);

/// Lets `skipped` calls of the entry point pass, and fails the next with `code`.
void npu_double_fail(const char* entry_point, int code, int skipped);
int npu_double_calls(const char* entry_point);

/// One line for each broken rule since the last call.
const char* npu_double_take_violations();

int npu_double_live_objects();  ///< Allocations, binaries and streams.
int npu_double_pending_work();
int npu_double_launch_count();
npu_double_launch npu_double_launch_at(int index);
std::int64_t npu_double_limit(int device, int limit);  ///< -1 if it was never set.

/// What block 0 of a `run=replay` kernel logs, and the length that it claims.
void npu_double_set_log(const void* records, std::uint64_t bytes, std::uint64_t claimed_bytes);

/// Calls the registered profiler callback. Returns its result, or -1 if there is none.
int npu_double_call_profiler(std::uint32_t type, void* data, std::uint32_t bytes);
int npu_double_profile(std::uint32_t command, std::uint64_t switches);

/// One line for each record reported since the last call.
const char* npu_double_take_profile();
}
