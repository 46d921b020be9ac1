#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "../result.hpp"
#include "pointers.hpp"

namespace tlaunch::inline v1::detail::exports {

/// The buffers that a launch clears on its stream, just before the kernel.
struct zeroing {
  std::span<const std::size_t> slots;
  const signature& declared;
  const word* frame;

  [[nodiscard]] void* address(std::size_t index) const {
    return reinterpret_cast<void*>(frame[declared.slots[index].first_word]);
  }
  [[nodiscard]] word bytes(std::size_t index) const {
    return frame[declared.slots[index].first_word + bytes_word];
  }

  [[nodiscard]] status check() const {
    for (const std::size_t index : slots) {
      if (bytes(index) == unknown_extent) {
        return bad_argument(declared, index, {"a contiguous buffer of known size, since it is zeroed first"},
                            {"another"});
      }
    }
    return {};
  }

  template <class Driver>
  status enqueue(const Driver& driver, void* stream) const {
    for (const std::size_t index : slots) {
      if (const int zeroed = bytes(index) == 0 ? 0 : driver.zero(address(index), bytes(index), stream)) {
        return driver.failure(zeroed, text({"zeroing ", name_argument(declared, index)}));
      }
    }
    return {};
  }
};

}  // namespace tlaunch::inline v1::detail::exports
