// Matrix products, D = A B + C, with each matrix spread over the lanes of a wave.
#pragma once

#include "wave.hpp"

namespace amdgpu {

/// A lane computes one column of D. It holds fp16 elements of one row of A, and of one column of B.
struct matrix_layout {
  u32 side;            // of D
  u32 depth;           // of A and B
  u32 depth_per_lane;  // the rest is `side` lanes further on
  u32 (*row_in)(u32 result_register, u32 lane_group);
};

inline action decode_matrix(const instruction_text& text) {
  static const std::map<std::string_view, matrix_layout> layouts{
      {"v_mfma_f32_32x32x8_f16",
       {32, 8, 4, [](u32 at, u32 group) { return at / 4 * 8 + group * 4 + at % 4; }}},
      {"v_mfma_f32_16x16x16_f16", {16, 16, 4, [](u32 at, u32 group) { return group * 4 + at; }}},
      {"v_wmma_f32_16x16x16_f16", {16, 16, 16, [](u32 at, u32 group) { return at * 2 + group; }}}};
  if (!layouts.contains(text.name)) {
    return {};
  }
  if (text[3].file == operand::kind::constant && text[3].constant != 0) {
    throw not_implemented{};
  }
  return [layout = layouts.at(text.name), d = text[0], a = text[1], b = text[2], c = text[3]](wave& w) {
    const auto gather = [&](const operand& source) {
      std::array<std::array<float, 16>, 32> lines{};
      for (u32 line = 0; line < layout.side; ++line) {
        for (u32 k = 0; k < layout.depth; ++k) {
          const u32 in_lane = k % layout.depth_per_lane;
          const u32 pair = w.lanes_of(source, in_lane / 2)[line + k / layout.depth_per_lane * layout.side];
          lines[line][k] = from_bits<f16>(pair >> in_lane % 2 * 16).value();
        }
      }
      return lines;
    };
    const auto rows = gather(a);
    const auto columns = gather(b);
    std::vector<lane_values> results(d.count);
    for (u32 at = 0; at < d.count; ++at) {
      for (u32 lane = 0; lane < w.size; ++lane) {
        const auto& row = rows[layout.row_in(at, lane / layout.side)];
        auto sum = from_bits<float>(w.read(c[at], lane));
        for (u32 k = 0; k < layout.depth; ++k) {
          sum += row[k] * columns[lane % layout.side][k];
        }
        results[at][lane] = low(to_bits(sum));
      }
    }
    for (u32 at = 0; at < d.count; ++at) {
      w.lanes_of(d, at) = results[at];
    }
  };
}

}  // namespace amdgpu
