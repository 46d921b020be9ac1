#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <tlaunch/detail/gpu/plan.hpp>
#include <vector>

namespace tlaunch::detail::python {

/// One kernel's recent tensor maps. A map depends on nothing but its descriptor, and a model passes the same
/// ones at every step. The GIL guards it.
class tensor_map_cache {
 public:
  /// Fills in the frame's maps, if it has them all.
  [[nodiscard]] TLAUNCH_INLINE bool recall(const gpu::plan& kernel, const frame_view& frame) const {
    if (entries_.empty()) {
      return false;
    }
    for (std::size_t index = 0; index < kernel.tensor_maps.size(); ++index) {
      const std::span<const word> descriptor = words_of(kernel.tensor_maps[index], frame);
      const entry& known = entries_[place_of(index, descriptor)];
      word difference = known.is_set ? 0 : 1;
      for (std::size_t at = 0; at < descriptor.size(); ++at) {
        difference |= descriptor[at] ^ known.descriptor[at];
      }
      if (difference != 0) {
        return false;
      }
      frame.tensor_maps[index].words = known.map;
    }
    return true;
  }

  /// For a frame that has been launched.
  void remember(const gpu::plan& kernel, const frame_view& frame) {
    entries_.resize(kernel.tensor_maps.size() << index_bits);
    for (std::size_t index = 0; index < kernel.tensor_maps.size(); ++index) {
      const std::span<const word> descriptor = words_of(kernel.tensor_maps[index], frame);
      entry& known = entries_[place_of(index, descriptor)];
      known.is_set = true;
      std::ranges::copy(descriptor, known.descriptor.begin());
      known.map = frame.tensor_maps[index].words;
    }
  }

 private:
  static constexpr unsigned index_bits = 6;

  struct entry {
    bool is_set = false;
    std::array<word, descriptor_words{5}.count()> descriptor{};
    decltype(tensor_map_bytes::words) map{};
  };

  static std::span<const word> words_of(const gpu::tensor_map_plan& map, const frame_view& frame) {
    return {frame.words + map.first_word, descriptor_words{map.rank}.count()};
  }

  /// By the address and the outermost extent.
  static std::size_t place_of(std::size_t index, std::span<const word> descriptor) {
    const word mixed = (descriptor[0] + descriptor[descriptor_words::shape(0)]) * 0x9E37'79B9'7F4A'7C15;
    return index << index_bits | mixed >> (64 - index_bits);
  }

  std::vector<entry> entries_;
};

}  // namespace tlaunch::detail::python
