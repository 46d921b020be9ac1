#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "../../layout.hpp"
#include "../../result.hpp"
#include "../arguments/signature.hpp"

namespace tlaunch::inline v1::detail {

/// The encoder asks for 64, but CUDA 13's header declares 128.
struct alignas(128) tensor_map_bytes {
  std::array<word, tensor_map_size / sizeof(word)> words;
};

/// One launch's converted arguments and working space, as the backends see them.
struct frame_view {
  word* words;  ///< The signature's words, then the backend's hidden ones, which start as zero.
  void** parameters;
  tensor_map_bytes* tensor_maps;
  int device = -1;  ///< Where the tensors among the arguments are, if they say.
  std::uint32_t device_slot = 0;
  bool has_tensor_maps = false;  ///< From an earlier launch with the same descriptors.
};

/// For a cold path, as `copy_config` is.
TLAUNCH_INLINE frame_view copy_view(const frame_view& frame) {
  return {frame.words, frame.parameters, frame.tensor_maps, frame.device, frame.device_slot};
}

/// The tensors among the arguments must be on the device that the launch goes to.
inline status check_tensor_device(const signature& declared, const frame_view& frame, int device) {
  if (frame.device >= 0 && frame.device != device) {
    return bad_argument(declared, frame.device_slot,
                        {"a tensor on device ", device, ", where the launch goes"},
                        {"one on device ", frame.device});
  }
  return {};
}

/// The storage behind a `frame_view`, sized at compile time and left uninitialised.
template <class Signature, std::size_t HiddenWords>
struct frame {
  std::array<word, Signature::counts.word_count + HiddenWords + 1> words;
  std::array<void*, Signature::counts.most_parameters + HiddenWords + 1> parameters;
  std::array<tensor_map_bytes, Signature::counts.descriptor_count> tensor_maps;
};

/// The word that each parameter starts at, for a signature with no descriptor.
template <class Signature, std::uint32_t HiddenWords>
inline constexpr auto parameter_words = [] {
  std::array<std::uint32_t, layout_count(convention{.hidden_pointers = HiddenWords}, Signature::value)>
      words{};
  std::size_t next = 0;
  lay_out({.hidden_pointers = HiddenWords}, Signature::value,
          [&](const placed_parameter& placed) { words[next++] = placed.source; });
  return words;
}();

template <class Signature, std::uint32_t HiddenWords, std::size_t... Index>
TLAUNCH_INLINE void point_at_words(const frame_view& frame, std::index_sequence<Index...> /*parameters*/) {
  ((frame.parameters[Index] =
        frame.words +
        std::integral_constant<std::uint32_t, parameter_words<Signature, HiddenWords>[Index]>::value),
   ...);
}

template <class Signature, std::uint32_t HiddenWords>
TLAUNCH_INLINE void point_at_words(const frame_view& frame) {
  point_at_words<Signature, HiddenWords>(
      frame, std::make_index_sequence<parameter_words<Signature, HiddenWords>.size()>());
}

}  // namespace tlaunch::inline v1::detail
