// What each vector instruction computes in one lane.
#pragma once

#include <map>
#include <string_view>

#include "numbers.hpp"

namespace amdgpu {

using vector_operation = u64 (*)(const std::array<u64, 3>& sources);

template <class Function>
vector_operation lane(Function /*function*/) {
  return [](const std::array<u64, 3>& sources) { return call_on_bits(+Function{}, sources); };
}

inline u32 permute_bytes(u32 high_half, u32 low_half, u32 selectors) {
  const u64 bytes = join(low_half, high_half);
  u32 result = 0;
  for (u32 first = 0; first < 32; first += 8) {
    const u32 selector = field(selectors, first, 8);
    const bool is_filled = selector < 12 ? bit(bytes, 16 * (selector % 4) + 15) : selector > 12;
    result |= (selector < 8 ? low(bytes >> 8 * selector) & 0xFF : is_filled ? 0xFF : 0) << first;
  }
  return result;
}

/// By name, less "v_" and gfx11's "_nc".
inline std::map<std::string_view, vector_operation> vector_operations() {
  const auto move = lane([](u64 a) { return a; });
  const auto fma_f32 = lane([](float a, float b, float c) { return std::fma(a, b, c); });
  const auto fma_f64 = lane([](double a, double b, double c) { return std::fma(a, b, c); });
  const auto reciprocal = lane([](float a) { return 1 / a; });
  const auto count_zeros = lane([](u32 a) { return leading_zeros(a); });
  return {
      {"mov_b32", move},
      {"mov_b64", move},
      {"accvgpr_read_b32", move},
      {"accvgpr_write_b32", move},
      {"accvgpr_mov_b32", move},

      {"not_b32", lane([](u32 a) { return ~a; })},
      {"and_b32", lane([](u32 a, u32 b) { return a & b; })},
      {"or_b32", lane([](u32 a, u32 b) { return a | b; })},
      {"xor_b32", lane([](u32 a, u32 b) { return a ^ b; })},
      {"or3_b32", lane([](u32 a, u32 b, u32 c) { return a | b | c; })},
      {"xor3_b32", lane([](u32 a, u32 b, u32 c) { return a ^ b ^ c; })},
      {"and_or_b32", lane([](u32 a, u32 b, u32 c) { return (a & b) | c; })},
      {"bfi_b32", lane([](u32 a, u32 b, u32 c) { return (a & b) | (~a & c); })},
      {"bfe_u32", lane([](u32 a, u32 b, u32 c) { return field(a, b % 32, c % 32); })},
      {"bfe_i32", lane([](u32 a, u32 b, u32 c) { return signed_field(a, b % 32, c % 32); })},
      {"bfrev_b32", lane([](u32 a) { return reversed_bits(a); })},
      {"ffbh_u32", count_zeros},
      {"clz_i32_u32", count_zeros},
      {"perm_b32", lane([](u32 a, u32 b, u32 c) { return permute_bytes(a, b, c); })},
      {"pack_b32_f16", lane([](u16 a, u32 b) { return a | b << 16; })},

      {"lshlrev_b16", lane([](u32 a, u16 b) { return static_cast<u16>(b << a % 16); })},
      {"lshrrev_b16", lane([](u32 a, u16 b) { return static_cast<u16>(b >> a % 16); })},
      {"lshlrev_b32", lane([](u32 a, u32 b) { return b << a % 32; })},
      {"lshrrev_b32", lane([](u32 a, u32 b) { return b >> a % 32; })},
      {"ashrrev_i32", lane([](u32 a, i32 b) { return b >> a % 32; })},
      {"lshlrev_b64", lane([](u32 a, u64 b) { return b << a % 64; })},
      {"lshrrev_b64", lane([](u32 a, u64 b) { return b >> a % 64; })},
      {"ashrrev_i64", lane([](u32 a, i64 b) { return b >> a % 64; })},
      {"alignbit_b32", lane([](u32 a, u32 b, u32 c) { return low(join(b, a) >> c % 32); })},
      {"lshl_or_b32", lane([](u32 a, u32 b, u32 c) { return a << b % 32 | c; })},
      {"lshl_add_u32", lane([](u32 a, u32 b, u32 c) { return (a << b % 32) + c; })},
      {"lshl_add_u64", lane([](u64 a, u32 b, u64 c) { return (a << b % 8) + c; })},
      {"add_lshl_u32", lane([](u32 a, u32 b, u32 c) { return (a + b) << c % 32; })},

      {"add_u32", lane([](u32 a, u32 b) { return a + b; })},
      {"sub_u32", lane([](u32 a, u32 b) { return a - b; })},
      {"subrev_u32", lane([](u32 a, u32 b) { return b - a; })},
      {"add3_u32", lane([](u32 a, u32 b, u32 c) { return a + b + c; })},
      {"xad_u32", lane([](u32 a, u32 b, u32 c) { return (a ^ b) + c; })},
      {"mul_lo_u32", lane([](u32 a, u32 b) { return a * b; })},
      {"mul_hi_u32", lane([](u32 a, u32 b) { return high(u64{a} * b); })},
      {"mul_u32_u24", lane([](u32 a, u32 b) { return field(a, 0, 24) * field(b, 0, 24); })},
      {"mad_u32_u24", lane([](u32 a, u32 b, u32 c) { return field(a, 0, 24) * field(b, 0, 24) + c; })},
      {"min_i32", lane([](i32 a, i32 b) { return std::min(a, b); })},
      {"max_i32", lane([](i32 a, i32 b) { return std::max(a, b); })},
      {"min_u32", lane([](u32 a, u32 b) { return std::min(a, b); })},
      {"max_u32", lane([](u32 a, u32 b) { return std::max(a, b); })},

      {"add_f32", lane([](float a, float b) { return a + b; })},
      {"sub_f32", lane([](float a, float b) { return a - b; })},
      {"subrev_f32", lane([](float a, float b) { return b - a; })},
      {"mul_f32", lane([](float a, float b) { return a * b; })},
      {"fma_f32", fma_f32},
      {"fmac_f32", fma_f32},
      {"fmamk_f32", fma_f32},
      {"fmaak_f32", fma_f32},
      {"min_f32", lane([](float a, float b) { return std::fmin(a, b); })},
      {"max_f32", lane([](float a, float b) { return std::fmax(a, b); })},
      {"max3_f32", lane([](float a, float b, float c) { return std::fmax(std::fmax(a, b), c); })},
      {"rcp_f32", reciprocal},
      {"rsq_f32", lane([](float a) { return 1 / std::sqrt(a); })},
      {"rcp_iflag_f32", reciprocal},
      {"sqrt_f32", lane([](float a) { return std::sqrt(a); })},
      {"exp_f32", lane([](float a) { return std::exp2(a); })},
      {"ldexp_f32", lane([](float a, i32 b) { return std::ldexp(a, b); })},
      {"trunc_f32", lane([](float a) { return std::trunc(a); })},
      // The last step of a division has both operands, so it divides, and the steps before do not matter.
      {"div_fmas_f32", fma_f32},
      {"div_fixup_f32",
       lane([](float /*estimate*/, float divisor, float dividend) { return dividend / divisor; })},
      {"add_f64", lane([](double a, double b) { return a + b; })},
      {"fma_f64", fma_f64},
      {"fmac_f64", fma_f64},

      {"cvt_f32_i32", lane([](i32 a) { return static_cast<float>(a); })},
      {"cvt_f32_u32", lane([](u32 a) { return static_cast<float>(a); })},
      {"cvt_f64_i32", lane([](i32 a) { return static_cast<double>(a); })},
      {"cvt_i32_f32", lane([](float a) { return saturated<i32>(a); })},
      {"cvt_u32_f32", lane([](float a) { return saturated<u32>(a); })},
      {"cvt_f16_f32", lane([](float a) { return f16::nearest(a); })},
      {"cvt_f32_f16", lane([](f16 a) { return a.value(); })},
  };
}

}  // namespace amdgpu
