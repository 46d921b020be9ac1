// Instructions and modifiers that move values from one lane to another.
#pragma once

#include "wave.hpp"

namespace amdgpu {

/// DPP: a lane takes its first source from another lane. A row has 16 lanes, and a bank 4 of a row.
class lane_shuffle {
 public:
  static std::optional<lane_shuffle> take_from(instruction_text& text) {
    const auto rows = text.take("row_mask");
    if (!rows) {
      return {};
    }
    lane_shuffle made;
    made.rows_ = static_cast<u64>(integer_in(*rows));
    made.banks_ = static_cast<u64>(text.take_number("bank_mask"));
    made.reads_zero_ = text.take("bound_ctrl").has_value();
    const auto source_of = take_pattern(text);
    for (u32 lane = 0; lane < 64; ++lane) {
      made.sources_[lane] = source_of(lane);
    }
    return made;
  }

  /// Nothing if the lane keeps its old result.
  [[nodiscard]] std::optional<u32> value_for(u32 lane, const lane_values& values, u64 active) const {
    const bool has_source = sources_[lane] != none && bit(active, sources_[lane]);
    if (!bit(rows_, lane / 16) || !bit(banks_, lane / 4 % 4) || !(has_source || reads_zero_)) {
      return {};
    }
    return has_source ? values[sources_[lane]] : 0;
  }

 private:
  static constexpr u32 none = 64;

  static std::function<u32(u32)> take_pattern(instruction_text& text) {
    if (const auto list = text.take("quad_perm")) {
      return [=](u32 lane) { return lane / 4 * 4 + static_cast<u32>((*list)[1 + lane % 4 * 2] - '0'); };
    }
    if (const auto by = static_cast<u32>(text.take_number("row_shr"))) {
      return [=](u32 lane) { return lane % 16 >= by ? lane - by : none; };
    }
    if (const auto by = static_cast<u32>(text.take_number("row_shl"))) {
      return [=](u32 lane) { return lane % 16 + by < 16 ? lane + by : none; };
    }
    if (const auto last = static_cast<u32>(text.take_number("row_bcast"))) {
      return [=](u32 lane) { return lane > last ? (lane & ~last) - 1 : none; };
    }
    throw not_implemented{};
  }

  lane_values sources_{};
  u64 rows_ = 0;
  u64 banks_ = 0;
  bool reads_zero_ = false;
};

inline lane_values active_values(wave& w, const operand& source) {
  lane_values values{};
  for (const u32 lane : w.active()) {
    values[lane] = w.lanes_of(source)[lane];
  }
  return values;
}

inline action decode_across_lanes(instruction_text& text) {
  const operand target = text[0];
  const operand a = text[1];
  const operand b = text[2];
  if (text.name == "v_readfirstlane_b32") {
    return [=](wave& w) { w.write(target, w.read(a, *w.active() % 64)); };
  }
  if (text.name == "v_readlane_b32") {
    return [=](wave& w) { w.write(target, w.read(a, low(w.read(b)) % w.size)); };
  }
  if (text.name == "v_writelane_b32") {
    return [=](wave& w) { w.write(target, w.read(a), low(w.read(b)) % w.size); };
  }
  if (text.name == "v_mbcnt_lo_u32_b32" || text.name == "v_mbcnt_hi_u32_b32") {
    return [=, half = text.name == "v_mbcnt_lo_u32_b32" ? low : high](wave& w) {
      for (const u32 lane : w.active()) {
        const int below = std::popcount(low(w.read(a, lane)) & half((u64{1} << lane) - 1));
        w.write(target, to_bits(below) + w.read(b, lane), lane);
      }
    };
  }
  if (text.name == "v_permlanex16_b32" && text.take_bits("op_sel") == 1) {  // reads inactive lanes too
    return [=, c = text[3]](wave& w) {
      const lane_values values = w.lanes_of(a);
      const u64 selectors = join(low(w.read(b)), low(w.read(c)));
      for (const u32 lane : w.active()) {
        w.write(target, values[(lane / 16 ^ 1) * 16 + (selectors >> lane % 16 * 4) % 16], lane);
      }
    };
  }
  if (text.name == "ds_swizzle_b32") {
    std::string_view pattern = text.take("offset").value_or("");
    if (!strip_prefix(pattern, "swizzle(SWAP,") || !strip_suffix(pattern, ")")) {
      throw not_implemented{};
    }
    return [=, distance = static_cast<u32>(integer_in(pattern))](wave& w) {
      const lane_values values = active_values(w, a);
      for (const u32 lane : w.active()) {
        w.write(target, values[lane ^ distance], lane);
      }
    };
  }
  if (text.name == "ds_bpermute_b32") {
    return [=, offset = to_bits(text.take_number("offset"))](wave& w) {
      const lane_values values = active_values(w, b);
      for (const u32 lane : w.active()) {
        w.write(target, values[(w.read(a, lane) + offset) / 4 % w.size], lane);
      }
    };
  }
  return {};
}

}  // namespace amdgpu
