#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "../layout.hpp"
#include "signature.hpp"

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
};

/// The storage behind a `frame_view`, sized at compile time and left uninitialised.
template <class Signature, std::size_t HiddenWords>
struct frame {
  std::array<word, Signature::counts.word_count + HiddenWords + 1> words;
  std::array<void*, Signature::counts.most_parameters + HiddenWords + 1> parameters;
  std::array<tensor_map_bytes, Signature::counts.descriptor_count> tensor_maps;
};

}  // namespace tlaunch::inline v1::detail
