#pragma once

#include <cstddef>

#include "../../result.hpp"
#include "../../tensor_view.hpp"
#include "plan.hpp"

// The buffers that a launch clears on its stream, just before the kernel, and even if its grid is empty.
namespace tlaunch::inline v1::detail::gpu {

inline status check_zeroed_buffers(const plan& kernel, const word* frame) {
  for (const std::size_t index : kernel.zeroed) {
    if (frame[kernel.declared.slots[index].first_word + bytes_word] == unknown_extent) {
      return bad_argument(kernel.declared, index,
                          {"a contiguous buffer of known size, since it is zeroed first"}, {"another"});
    }
  }
  return {};
}

template <class Driver>
status zero_buffers(const plan& kernel, const Driver& driver, const word* frame, void* stream) {
  for (const std::size_t index : kernel.zeroed) {
    const word* pointer = frame + kernel.declared.slots[index].first_word;
    const word bytes = pointer[bytes_word];
    if (const int zeroed = bytes == 0 ? 0 : driver.zero(reinterpret_cast<void*>(pointer[0]), bytes, stream)) {
      return driver.failure(zeroed, text({"zeroing ", name_argument(kernel.declared, index)}));
    }
  }
  return {};
}

}  // namespace tlaunch::inline v1::detail::gpu
