#pragma once

#include <cstdint>

#include "fault.hpp"

namespace tlaunch::inline v1::detail {

/// Takes each converted leaf in turn: fills the frame, and keeps the first fault.
struct frame_writer {
  word* next;
  std::uint32_t slot_index = 0;
  fault first_fault{};
  std::uint32_t fault_slot = 0;
  int device = -1;  ///< Where the tensors say that they are.
  std::uint32_t device_slot = 0;

  TLAUNCH_INLINE void put(word value) { *next++ = value; }

  TLAUNCH_INLINE void note(const fault& found) {
    if (found.what != problem::none && first_fault.what == problem::none) [[unlikely]] {
      first_fault = found;
      fault_slot = slot_index;
    }
  }

  TLAUNCH_INLINE void note_device(int index) {
    if (index < 0 || index == device) {
      return;
    }
    if (device >= 0) {
      note(fault::of(problem::wrong_device, index));
    } else {
      device = index;
      device_slot = slot_index;
    }
  }

  TLAUNCH_INLINE void end_slot(const fault& found) {
    note(found);
    ++slot_index;
  }
};

}  // namespace tlaunch::inline v1::detail
