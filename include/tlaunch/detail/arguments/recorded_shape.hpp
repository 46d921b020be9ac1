#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "../../tensor_view.hpp"
#include "signature.hpp"

// For a backend that reports tensors to a profiler. A pointer whose slot has `recorded_axes` is followed in
// the frame by a header word and room for that many extents. They are copies, so the frame outlives the
// tensor.
namespace tlaunch::inline v1::detail {

/// The `recorded_axes` of pointers' slots. A backend that wants shapes specialises it.
template <device_type Where>
inline constexpr std::uint32_t recorded_rank = 0;

constexpr std::uint32_t shape_words(std::uint32_t axes) { return axes == 0 ? 0 : 1 + axes; }

struct recorded_shape {
  bool is_tensor = false;
  dtype type = dtype::opaque;
  std::span<const std::int64_t> extents{};

  /// Extents past `rank` are dropped, and the words that are not needed are left as they were.
  TLAUNCH_INLINE void write(word* out, std::uint32_t rank) const {
    const std::size_t count = extents.size() < rank ? extents.size() : rank;
    out[0] = is_tensor ? (count << 16) | (static_cast<word>(type) << 8) | 1 : 0;
    for (std::size_t axis = 0; axis < count; ++axis) {
      out[1 + axis] = static_cast<word>(extents[axis]);
    }
  }

  static recorded_shape read(const slot& pointer, const word* frame) {
    const word* words = frame + pointer.first_word + pointer_words;
    if (pointer.recorded_axes == 0 || words[0] == 0) {
      return {};
    }
    return {true,
            static_cast<dtype>((words[0] >> 8) & 0xFF),
            {reinterpret_cast<const std::int64_t*>(words + 1), words[0] >> 16}};
  }
};

struct unrecorded_shape {};

}  // namespace tlaunch::inline v1::detail
