// Comparisons, which set SCC for a wave or a bit for each lane.
#pragma once

#include "lane_sources.hpp"

namespace amdgpu {

enum ordering : u32 { less = 1, equal = 2, greater = 4, unordered = 8 };

template <class T>
ordering order_as(u64 a_bits, u64 b_bits) {
  const T a = from_bits<T>(a_bits);
  const T b = from_bits<T>(b_bits);
  return a < b ? less : a == b ? equal : a > b ? greater : unordered;
}

struct comparison {
  /// From a name that ends as "_lt_i32" does.
  explicit comparison(const instruction_text& text) {
    static const std::map<std::string_view, ordering (*)(u64, u64)> types{
        {"i16", order_as<std::int16_t>}, {"u16", order_as<u16>},   {"i32", order_as<i32>},
        {"u32", order_as<u32>},          {"i64", order_as<i64>},   {"u64", order_as<u64>},
        {"f32", order_as<float>},        {"f64", order_as<double>}};
    static const std::map<std::string_view, u32> relations{
        {"lt", less},           {"eq", equal},          {"gt", greater},
        {"le", less | equal},   {"lg", less | greater}, {"ge", greater | equal},
        {"ne", less | greater}, {"o", ~unordered},      {"u", unordered}};
    std::string_view relation = text.name.substr(0, text.name.rfind('_'));
    relation.remove_prefix(relation.rfind('_') + 1);
    const bool is_negated = relation != "ne" && strip_prefix(relation, "n");
    order = look_up(types, text.type);
    accepted = is_negated ? ~look_up(relations, relation) : look_up(relations, relation);
  }

  bool operator()(u64 a, u64 b) const { return (order(a, b) & accepted) != 0; }

  ordering (*order)(u64, u64);
  u32 accepted;
};

inline action decode_vector_comparison(instruction_text& text) {
  // gfx11's v_cmpx writes nothing but EXEC.
  const bool has_target = text.operands.size() == 3;
  return [holds = comparison{text}, sources = lane_sources{text, has_target ? 1U : 0U}, has_target,
          target = text[0], sets_exec = text.name.starts_with("v_cmpx")](wave& w) {
    u64 result = 0;
    for (const u32 lane : w.active()) {
      const auto values = sources.read(w, lane);
      result |= u64{holds(values[0], values[1])} << lane;
    }
    if (has_target) {
      w.set_mask(target.first, result);
    }
    if (sets_exec) {
      w.set_mask(exec, result);
    }
  };
}

inline action decode_comparison(instruction_text& text) {
  if (text.name.starts_with("v_cmp")) {
    return decode_vector_comparison(text);
  }
  const operand a = text[0];
  operand b = text[1];
  if (text.name == "s_bitcmp0_b32" || text.name == "s_bitcmp1_b32") {
    return [a, b, wanted = text.name == "s_bitcmp1_b32"](wave& w) {
      w.scc = bit(w.read(a), w.read(b) % 32) == wanted;
    };
  }
  if (!text.name.starts_with("s_cmp")) {
    return {};
  }
  if (text.name.starts_with("s_cmpk") && text.type == "i32") {
    b.constant = to_bits(signed_field(low(b.constant), 0, 16));
  }
  return [a, b, holds = comparison{text}](wave& w) { w.scc = holds(w.read(a), w.read(b)); };
}

}  // namespace amdgpu
