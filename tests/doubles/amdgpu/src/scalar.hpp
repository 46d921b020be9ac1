// Arithmetic on scalar registers, once for a wave.
#pragma once

#include "wave.hpp"

namespace amdgpu {

using scalar_operation = u64 (*)(u64 a, u64 b, bool& scc);

template <class Result, class A, class B>
u64 call_scalar(Result (*function)(A, B, bool&), u64 a, u64 b, bool& scc) {
  return to_bits(function(from_bits<A>(a), from_bits<B>(b), scc));
}

/// For a function that reads or sets SCC itself.
template <class Function>
scalar_operation with_scc(Function /*function*/) {
  return [](u64 a, u64 b, bool& scc) { return call_scalar(+Function{}, a, b, scc); };
}

template <class Function>
scalar_operation keeping_scc(Function /*function*/) {
  return [](u64 a, u64 b, bool& /*scc*/) { return call_on_bits(+Function{}, {a, b}); };
}

template <class Function>
scalar_operation scc_if_nonzero(Function /*function*/) {
  return [](u64 a, u64 b, bool& scc) {
    const u64 result = call_on_bits(+Function{}, {a, b});
    scc = result != 0;
    return result;
  };
}

inline u32 carrying(u64 wide, bool& scc) {
  scc = high(wide) != 0;
  return low(wide);
}

inline i32 overflowing(i64 wide, bool& scc) {
  scc = wide != static_cast<i32>(wide);
  return static_cast<i32>(wide);
}

template <class T>
T first_if(bool is_first, T a, T b, bool& scc) {
  scc = is_first;
  return is_first ? a : b;
}

template <class T>
void add_bitwise(std::map<std::string, scalar_operation, std::less<>>& table, const std::string& type) {
  table["mov" + type] = keeping_scc([](T a) { return a; });
  table["cselect" + type] = with_scc([](T a, T b, bool& scc) { return scc ? a : b; });
  table["not" + type] = scc_if_nonzero([](T a) { return ~a; });
  table["and" + type] = scc_if_nonzero([](T a, T b) { return a & b; });
  table["or" + type] = scc_if_nonzero([](T a, T b) { return a | b; });
  table["xor" + type] = scc_if_nonzero([](T a, T b) { return a ^ b; });
  table["andn2" + type] = table["and_not1" + type] = scc_if_nonzero([](T a, T b) { return a & ~b; });
  table["orn2" + type] = table["or_not1" + type] = scc_if_nonzero([](T a, T b) { return a | ~b; });
  table["lshl" + type] = scc_if_nonzero([](T a, u32 b) { return a << b % (8 * sizeof a); });
  table["lshr" + type] = scc_if_nonzero([](T a, u32 b) { return a >> b % (8 * sizeof a); });
  table["bcnt1_i32" + type] = scc_if_nonzero([](T a) { return std::popcount(a); });
}

/// By name, less "s_". Where two names share a row, they are gfx9's and gfx11's.
inline auto scalar_operations() {
  std::map<std::string, scalar_operation, std::less<>> table{
      {"movk_i32", keeping_scc([](std::int16_t a) { return i32{a}; })},
      {"add_u32", with_scc([](u32 a, u32 b, bool& scc) { return carrying(u64{a} + b, scc); })},
      {"sub_u32", with_scc([](u32 a, u32 b, bool& scc) { return carrying(u64{a} - b, scc); })},
      {"addc_u32", with_scc([](u32 a, u32 b, bool& scc) { return carrying(u64{a} + b + u64{scc}, scc); })},
      {"subb_u32", with_scc([](u32 a, u32 b, bool& scc) { return carrying(u64{a} - b - u64{scc}, scc); })},
      {"add_i32", with_scc([](i32 a, i32 b, bool& scc) { return overflowing(i64{a} + b, scc); })},
      {"sub_i32", with_scc([](i32 a, i32 b, bool& scc) { return overflowing(i64{a} - b, scc); })},
      {"addk_i32", with_scc([](i32 a, std::int16_t b, bool& scc) { return overflowing(i64{a} + b, scc); })},
      {"mulk_i32", keeping_scc([](i32 a, std::int16_t b) { return static_cast<i32>(i64{a} * b); })},
      {"mul_i32", keeping_scc([](u32 a, u32 b) { return a * b; })},
      {"mul_hi_u32", keeping_scc([](u32 a, u32 b) { return high(u64{a} * b); })},
      {"mul_hi_i32", keeping_scc([](i32 a, i32 b) { return high(to_bits(i64{a} * b)); })},
      {"min_i32", with_scc([](i32 a, i32 b, bool& scc) { return first_if(a < b, a, b, scc); })},
      {"min_u32", with_scc([](u32 a, u32 b, bool& scc) { return first_if(a < b, a, b, scc); })},
      {"max_i32", with_scc([](i32 a, i32 b, bool& scc) { return first_if(a >= b, a, b, scc); })},
      {"max_u32", with_scc([](u32 a, u32 b, bool& scc) { return first_if(a >= b, a, b, scc); })},
      {"abs_i32", scc_if_nonzero([](u32 a) { return bit(a, 31) ? -a : a; })},
      {"ashr_i32", scc_if_nonzero([](i32 a, u32 b) { return a >> b % 32; })},
      {"ashr_i64", scc_if_nonzero([](i64 a, u32 b) { return a >> b % 64; })},
      {"bfe_u32", scc_if_nonzero([](u32 a, u32 b) { return field(a, b % 32, field(b, 16, 7)); })},
      {"bfe_i32", scc_if_nonzero([](u32 a, u32 b) { return signed_field(a, b % 32, field(b, 16, 7)); })},
      {"brev_b32", keeping_scc([](u32 a) { return reversed_bits(a); })},
      {"sext_i32_i8", keeping_scc([](u32 a) { return signed_field(a, 0, 8); })},
      {"sext_i32_i16", keeping_scc([](u32 a) { return signed_field(a, 0, 16); })},
      {"pack_ll_b32_b16", keeping_scc([](u16 a, u32 b) { return a | b << 16; })}};
  table["flbit_i32_b32"] = table["clz_i32_u32"] = keeping_scc([](u32 a) { return leading_zeros(a); });
  table["flbit_i32"] = table["cls_i32"] =
      keeping_scc([](u32 a) { return leading_zeros(bit(a, 31) ? ~a : a); });
  add_bitwise<u32>(table, "_b32");
  add_bitwise<u64>(table, "_b64");
  return table;
}

inline action decode_scalar(const instruction_text& text) {
  static const auto operations = scalar_operations();
  std::string_view name = text.name;
  if (!strip_prefix(name, "s_")) {
    return {};
  }
  if (const auto at = name.find("_saveexec"); at != std::string_view::npos) {
    const auto operation = look_up(operations, std::string{name}.erase(at, sizeof "saveexec"));
    return [operation, saved = text[0], source = text[1]](wave& w) {
      const u64 before = w.mask(exec);
      w.set_mask(exec, operation(w.read(source), before, w.scc));
      w.write(saved, before);
    };
  }
  const std::size_t first = name == "addk_i32" || name == "mulk_i32" ? 0 : 1;  // these read their target
  return [operation = look_up(operations, name), target = text[0], a = text[first],
          b = text[first + 1]](wave& w) { w.write(target, operation(w.read(a), w.read(b), w.scc)); };
}

}  // namespace amdgpu
