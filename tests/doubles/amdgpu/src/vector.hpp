// The forms of vector instruction in which each active lane computes a value.
#pragma once

#include "across_lanes.hpp"
#include "lane_sources.hpp"
#include "vector_operations.hpp"

namespace amdgpu {

inline vector_operation operation_named(std::string name) {
  static const auto operations = vector_operations();
  if (const auto at = name.find("_nc_"); at != std::string::npos) {
    name.erase(at, 3);
  }
  return look_up(operations, name);
}

/// v_add_co_u32 and its kin: a target, the carries out, two sources and perhaps the carries in.
inline action decode_with_carry(instruction_text& text, std::string_view name) {
  return [target = text[0], carries_out = text[1], sources = lane_sources{text, 2},
          subtracts = name.starts_with("sub"),
          is_reversed = name.find("rev") != std::string_view::npos](wave& w) {
    u64 carries = 0;
    for (const u32 lane : w.active()) {
      const auto values = sources.read(w, lane);
      const u64 a = low(values[is_reversed ? 1 : 0]);
      const u64 b = low(values[is_reversed ? 0 : 1]) + u64{bit(values[2], lane)};
      const u64 result = subtracts ? a - b : a + b;
      w.write(target, result, lane);
      carries |= u64{high(result) != 0} << lane;
    }
    w.set_mask(carries_out.first, carries);
  };
}

/// Their second target is a mask that compiled code does not read, or reads only within a division.
inline action decode_with_unread_mask(instruction_text& text, vector_operation operation) {
  return [operation, target = text[0], mask = text[1], sources = lane_sources{text, 2}](wave& w) {
    for (const u32 lane : w.active()) {
      w.write(target, operation(sources.read(w, lane)), lane);
    }
    w.set_mask(mask.first, 0);
  };
}

inline action decode_select(instruction_text& text) {
  const u32 mask = text.operands.size() == 4 ? text[3].first : vcc;
  return [target = text[0], sources = lane_sources{text, 1}, mask](wave& w) {
    for (const u32 lane : w.active()) {
      w.write(target, sources.read(w, lane)[bit(w.mask(mask), lane) ? 1 : 0], lane);
    }
  };
}

/// Two 32-bit results. For each, bits choose a half of each source, and negate it.
inline action decode_packed(instruction_text& text, std::string_view name) {
  if (!name.ends_with("32")) {
    throw not_implemented{};
  }
  const bool moves = name == "mov_b32";
  const auto operation = operation_named(std::string{name});
  const std::array halves{text.take_bits("op_sel"), text.take_bits("op_sel_hi", 7)};
  const std::array negated{text.take_bits("neg_lo"), text.take_bits("neg_hi")};
  return [=, target = text[0], sources = lane_sources{text, 1}](wave& w) {
    for (const u32 lane : w.active()) {
      const auto chosen_for = [&](u32 result) {
        auto values = sources.read(w, lane);
        for (u32 index = 0; index < 3; ++index) {
          values[index] = (bit(halves[result], index) ? high(values[index]) : low(values[index])) ^
                          field(negated[result], index, 1) << 31;
        }
        return values;
      };
      const auto first = chosen_for(0);
      w.write(target, join(low(operation(first)), low(moves ? first[1] : operation(chosen_for(1)))), lane);
    }
  };
}

inline action decode_lanewise(instruction_text& text, std::string_view name) {
  const auto operation = operation_named(std::string{name});
  const operand target = text[0];
  lane_sources sources{text, 1};
  if (name.starts_with("fmac")) {
    sources.operands[2] = target;
  }
  if (const auto shuffle = lane_shuffle::take_from(text)) {
    return [=](wave& w) {
      const lane_values shuffled = w.lanes_of(sources.operands[0]);
      for (const u32 lane : w.active()) {
        if (const auto first = shuffle->value_for(lane, shuffled, w.mask(exec))) {
          auto values = sources.read(w, lane);
          values[0] = (*first & ~sources.operands[0].cleared) ^ sources.operands[0].flipped;
          w.write(target, operation(values), lane);
        }
      }
    };
  }
  const part written{text, "dst_sel"};
  if (text.take("dst_unused").value_or("UNUSED_PAD") != "UNUSED_PAD") {
    throw not_implemented{};
  }
  return [=](wave& w) {
    for (const u32 lane : w.active()) {
      w.write(target, written.placed(operation(sources.read(w, lane))), lane);
    }
  };
}

inline action decode_vector(instruction_text& text) {
  static const std::map<std::string_view, vector_operation> with_unread_mask{
      {"div_scale_f32", lane([](float a) { return a; })},
      {"mad_u64_u32", lane([](u32 a, u32 b, u64 c) { return u64{a} * b + c; })},
      {"mad_i64_i32", lane([](i32 a, i32 b, u64 c) { return to_bits(i64{a} * b) + c; })}};
  std::string_view name = text.name;
  if (!strip_prefix(name, "v_dual_") && !strip_prefix(name, "v_")) {
    return {};
  }
  if (with_unread_mask.contains(name)) {
    return decode_with_unread_mask(text, with_unread_mask.at(name));
  }
  if (name.find("_co_") != std::string_view::npos) {
    return decode_with_carry(text, name);
  }
  if (name == "cndmask_b32") {
    return decode_select(text);
  }
  return strip_prefix(name, "pk_") ? decode_packed(text, name) : decode_lanewise(text, name);
}

}  // namespace amdgpu
