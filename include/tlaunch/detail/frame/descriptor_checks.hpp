#pragma once

#include <cstddef>
#include <cstdint>

#include "../../layout.hpp"
#include "../../result.hpp"
#include "../arguments/signature.hpp"
#include "../support/arithmetic.hpp"

namespace tlaunch::inline v1::detail {

/// What one descriptor must satisfy, worked out once so that a launch only compares. Made with
/// `representable` it asks what the parameters can carry; with `launchable`, all that Triton and TMA require.
class descriptor_rule {
 public:
  static constexpr descriptor_rule representable(const convention& rules, const signature& declared,
                                                 std::size_t index) {
    descriptor_rule rule;
    rule.slot_index_ = index;
    rule.first_word_ = declared.slots[index].first_word;
    rule.rank_ = declared.slots[index].rank;
    rule.allows_nan_ = rules.tensor_maps || rules.padding_flag;
    rule.allows_tf32_ = rules.tensor_maps || rules.tf32_flag;
    return rule;
  }

  /// `alignment` applies to the base and the outer strides, in bytes.
  static constexpr descriptor_rule launchable(const convention& rules, const signature& declared,
                                              std::size_t index, word alignment = 16) {
    const dtype type = declared.slots[index].type;
    descriptor_rule rule = representable(rules, declared, index);
    rule.is_strict_ = true;
    rule.base_mask_ = alignment - 1;
    rule.stride_mask_ = alignment / size_of(type) - 1;
    // TMA takes strides under 2^40 bytes, and no negative ones.
    rule.stride_mask_ |= rules.tensor_maps ? ~((word{1} << 40) / size_of(type) - 1) : 0;
    rule.allows_nan_ = rule.allows_nan_ && is_floating(type);
    rule.allows_tf32_ = rule.allows_tf32_ && type == dtype::fp32;
    return rule;
  }

  [[nodiscard]] TLAUNCH_INLINE bool accepts(const word* frame) const {
    return first_flaw(frame).what == flaw::none;
  }

  status check(const signature& declared, const word* frame) const {
    return accepts(frame) ? status() : explain(declared, frame);
  }

 private:
  struct flaw {
    enum kind { none, base, shape, stride, last_stride, nan_padding, tf32 } what = none;
    std::uint32_t axis = 0;
  };

  [[nodiscard]] TLAUNCH_INLINE flaw first_flaw(const word* frame) const {
    const descriptor_words fields{rank_};
    const word* words = frame + first_word_;
    const std::uint32_t last = rank_ - 1;
    if (is_strict_ && (words[0] == 0 || (words[0] & base_mask_) != 0)) [[unlikely]] {
      return {flaw::base};
    }
    for (std::uint32_t axis = 0; axis <= last; ++axis) {
      if (words[descriptor_words::shape(axis)] - 1 >= word{int32_max}) [[unlikely]] {
        return {flaw::shape, axis};
      }
      if (axis != last && (words[fields.stride(axis)] & stride_mask_) != 0) [[unlikely]] {
        return {flaw::stride, axis};
      }
    }
    if (is_strict_ && words[fields.stride(last)] != 1) [[unlikely]] {
      return {flaw::last_stride, last};
    }
    if (words[fields.nan_padding()] != 0 && !allows_nan_) [[unlikely]] {
      return {flaw::nan_padding};
    }
    return {words[fields.round_to_tf32()] != 0 && !allows_tf32_ ? flaw::tf32 : flaw::none};
  }

  TLAUNCH_COLD error explain(const signature& declared, const word* frame) const {
    const auto [what, axis] = first_flaw(frame);
    const dtype type = declared.slots[slot_index_].type;
    const word* words = frame + first_word_;
    const auto stride = static_cast<std::int64_t>(words[descriptor_words{rank_}.stride(axis)]);
    const auto refuse = [&](std::initializer_list<piece> expected, std::initializer_list<piece> got) {
      return bad_argument(declared, slot_index_, expected, got);
    };
    switch (what) {
      case flaw::base:
        return refuse({"a non-null base that is a multiple of ", base_mask_ + 1}, {hex(words[0])});
      case flaw::shape:
        return refuse({"shape[", axis, "] from 1 to ", int32_max},
                      {static_cast<std::int64_t>(words[descriptor_words::shape(axis)])});
      case flaw::stride:
        return refuse({"strides[", axis, "] to span ",
                       (static_cast<word>(stride) * size_of(type) & base_mask_) != 0
                           ? text({"a multiple of ", base_mask_ + 1})
                           : "0 to 2^40 - 1",
                       " bytes"},
                      {stride, " elements of ", size_of(type), " bytes"});
      case flaw::last_stride:
        return refuse({"a last stride of 1"}, {stride});
      case flaw::nan_padding:
        return refuse({is_floating(type) ? "zero padding, the only kind before Triton 3.5"
                                         : "zero padding for integers"},
                      {"NaN padding"});
      default:
        return type == dtype::fp32 ? refuse({"no rounding, which needs Triton 3.7"}, {"round_to_tf32"})
                                   : refuse({"round_to_tf32 only for fp32"}, {name_of(type)});
    }
  }

  std::size_t slot_index_ = 0;
  std::uint32_t first_word_ = 0;
  std::uint32_t rank_ = 0;
  word base_mask_ = 0;  ///< Bits that must be zero.
  word stride_mask_ = 0;
  bool is_strict_ = false;
  bool allows_nan_ = false;
  bool allows_tf32_ = false;
};

inline status check_descriptors(const convention& rules, const signature& declared, const word* frame) {
  for (std::size_t index = 0; index < declared.slots.size(); ++index) {
    if (declared.slots[index].kind == argument_kind::descriptor) {
      if (status fits = descriptor_rule::launchable(rules, declared, index).check(declared, frame); !fits) {
        return fits;
      }
    }
  }
  return {};
}

}  // namespace tlaunch::inline v1::detail
