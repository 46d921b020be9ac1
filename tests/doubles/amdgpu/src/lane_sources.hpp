// What a lane reads: its operands, or with SDWA a byte or a half of each.
#pragma once

#include "wave.hpp"

namespace amdgpu {

/// "BYTE_2", "WORD_1" or, as a width of zero, the whole operand.
struct part {
  part(instruction_text& text, std::string_view modifier) {
    const std::string_view name = text.take(modifier).value_or("DWORD");
    width = name.starts_with("BYTE") ? 8 : name.starts_with("WORD") ? 16 : 0;
    first = width * static_cast<u32>(name.back() - '0');
  }

  [[nodiscard]] u64 of(u64 bits) const { return width == 0 ? bits : field(low(bits), first, width); }
  [[nodiscard]] u64 placed(u64 bits) const { return width == 0 ? bits : field(low(bits), 0, width) << first; }

  u32 first;
  u32 width;
};

struct lane_sources {
  lane_sources(instruction_text& text, std::size_t first)
      : operands{text[first], text[first + 1], text[first + 2]},
        parts{part{text, "src0_sel"}, part{text, "src1_sel"}} {}

  std::array<u64, 3> read(wave& w, u32 lane) const {
    return {parts[0].of(w.read(operands[0], lane)), parts[1].of(w.read(operands[1], lane)),
            w.read(operands[2], lane)};
  }

  std::array<operand, 3> operands;
  std::array<part, 2> parts;
};

}  // namespace amdgpu
