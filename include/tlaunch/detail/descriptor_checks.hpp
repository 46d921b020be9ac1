#pragma once

#include <cstddef>
#include <cstdint>

#include "../layout.hpp"
#include "../result.hpp"
#include "grid_checks.hpp"
#include "signature.hpp"

namespace tlaunch::inline v1::detail {

/// Whether the parameters can carry this descriptor at all.
inline status check_descriptor_fits(const convention& rules, const signature& declared, std::size_t index,
                                    const word* frame) {
  const slot& leaf = declared.slots[index];
  const descriptor_words fields{leaf.rank};
  const word* words = frame + leaf.first_word;
  for (std::uint32_t axis = 0; axis < leaf.rank; ++axis) {
    const auto extent = static_cast<std::int64_t>(words[descriptor_words::shape(axis)]);
    if (extent < 1 || extent > int32_max) {
      return bad_argument(declared, index, {"shape[", axis, "] from 1 to ", int32_max}, {extent});
    }
  }
  if (words[fields.nan_padding()] != 0 && !rules.tensor_maps && !rules.padding_flag) {
    return bad_argument(declared, index, {"zero padding, the only kind before Triton 3.5"}, {"NaN padding"});
  }
  if (words[fields.round_to_tf32()] != 0 && !rules.tensor_maps && !rules.tf32_flag) {
    return bad_argument(declared, index, {"no rounding, which needs Triton 3.7"}, {"round_to_tf32"});
  }
  return {};
}

/// What Triton requires of every descriptor, whichever way it is lowered.
inline status check_descriptor_rules(const signature& declared, std::size_t index, const word* frame) {
  const slot& leaf = declared.slots[index];
  const descriptor_words fields{leaf.rank};
  const word* words = frame + leaf.first_word;
  if (words[0] == 0 || words[0] % 16 != 0) {
    return bad_argument(declared, index, {"a non-null base that is a multiple of 16"}, {hex(words[0])});
  }
  for (std::uint32_t axis = 0; axis < leaf.rank; ++axis) {
    const word stride = words[fields.stride(axis)];
    if (axis + 1 == leaf.rank && stride != 1) {
      return bad_argument(declared, index, {"a last stride of 1"}, {static_cast<std::int64_t>(stride)});
    }
    if (axis + 1 < leaf.rank && stride * size_of(leaf.type) % 16 != 0) {
      return bad_argument(declared, index, {"strides[", axis, "] to span a multiple of 16 bytes"},
                          {static_cast<std::int64_t>(stride), " elements of ", size_of(leaf.type), " bytes"});
    }
  }
  if (words[fields.nan_padding()] != 0 && !is_floating(leaf.type)) {
    return bad_argument(declared, index, {"zero padding for integers"}, {"NaN padding"});
  }
  if (words[fields.round_to_tf32()] != 0 && leaf.type != dtype::fp32) {
    return bad_argument(declared, index, {"round_to_tf32 only for fp32"}, {name_of(leaf.type)});
  }
  return {};
}

inline status check_descriptors(const convention& rules, const signature& declared, const word* frame) {
  for (std::size_t index = 0; index < declared.slots.size(); ++index) {
    if (declared.slots[index].kind != argument_kind::descriptor) {
      continue;
    }
    if (status fits = check_descriptor_fits(rules, declared, index, frame); !fits) {
      return fits;
    }
    if (status follows = check_descriptor_rules(declared, index, frame); !follows) {
      return follows;
    }
  }
  return {};
}

}  // namespace tlaunch::inline v1::detail
