// Signals: the counters in memory that packets wait for, and count down when they are done.
#pragma once

#include <hsa/amd_hsa_signal.h>
#include <hsa/hsa_ext_amd.h>

#include <ctime>

#include "events.hpp"
#include "lasting.hpp"

namespace kfd {

/// Every clock of the stand-in, in nanoseconds.
inline std::uint64_t now() {
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  return static_cast<std::uint64_t>(time.tv_sec * 1'000'000'000 + time.tv_nsec);
}

inline amd_signal_t& signal_at(hsa_signal_t signal) {
  return *reinterpret_cast<amd_signal_t*>(signal.handle);
}
inline std::int64_t value_of(hsa_signal_t signal) {
  return __atomic_load_n(&signal_at(signal).value, __ATOMIC_ACQUIRE);
}

inline void complete(hsa_signal_t given, std::uint64_t start_time) {
  if (given.handle == 0) {
    return;
  }
  amd_signal_t& signal = signal_at(given);
  signal.start_ts = start_time;
  signal.end_ts = now();
  // The signal may be destroyed as soon as its value changes.
  const bool has_event = signal.event_mailbox_ptr != 0;
  const std::uint32_t event = signal.event_id;
  __atomic_fetch_sub(&signal.value, 1, __ATOMIC_ACQ_REL);
  if (has_event) {
    the<events>().set(event, true);
  }
}

inline bool is_open(const hsa_barrier_and_packet_t& barrier) {
  return std::ranges::all_of(barrier.dep_signal,
                             [](hsa_signal_t signal) { return signal.handle == 0 || value_of(signal) == 0; });
}

inline bool is_open(const hsa_amd_barrier_value_packet_t& barrier) {
  if (barrier.signal.handle == 0) {
    return true;
  }
  const std::int64_t value = value_of(barrier.signal) & barrier.mask;
  switch (barrier.cond) {
    case HSA_SIGNAL_CONDITION_EQ:
      return value == barrier.value;
    case HSA_SIGNAL_CONDITION_NE:
      return value != barrier.value;
    case HSA_SIGNAL_CONDITION_LT:
      return value < barrier.value;
    default:
      return value >= barrier.value;
  }
}

}  // namespace kfd
