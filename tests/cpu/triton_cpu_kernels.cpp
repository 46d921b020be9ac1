// Kernels in triton-cpu's convention: plain pointers, then the program's id, then the grid.
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <tlaunch/floats.hpp>

using i32 = std::int32_t;

namespace {

// A 16-bit float arrives as raw bits in a floating-point register or stack word.
template <class Narrow>
double widen(float raw) {
  return Narrow::from_bits(static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(raw)));
}

}  // namespace

extern "C" {

int not_a_function = 0;

void vector_add(const float* x, const float* y, float* out, i32 n, i32 id_x, i32, i32, i32, i32, i32) {
  for (i32 i = id_x * 1024; i < n && i < (id_x + 1) * 1024; ++i) {
    out[i] = x[i] + y[i];
  }
}

void num_programs(i32* out, i32 id_x, i32 id_y, i32 id_z, i32 count_x, i32 count_y, i32 count_z) {
  out += 6 * ((id_z * count_y + id_y) * count_x + id_x);
  for (const i32 number : {id_x, id_y, id_z, count_x, count_y, count_z}) {
    *out++ = number;
  }
}

void echo(double* out, bool flag, std::int8_t v_i8, float half, std::int16_t v_i16, float bfloat,
          const double* pointer, i32 v_i32, float single, std::int64_t v_i64, double wide, std::uint8_t v_u8,
          std::uint16_t v_u16, std::uint32_t v_u32, float f0, float f1, float f2, float f3, float late_half,
          std::int8_t late_i8, float late_bfloat, double late_double, i32 id_x, i32, i32, i32, i32, i32) {
  const auto put = [&](auto... values) { ((*out++ = static_cast<double>(values)), ...); };
  put(flag, v_i8, widen<tlaunch::half>(half), v_i16, widen<tlaunch::bfloat16>(bfloat), *pointer, v_i32,
      single, v_i64, wide, v_u8, v_u16, v_u32, f0, f1, f2, f3, widen<tlaunch::half>(late_half), late_i8,
      widen<tlaunch::bfloat16>(late_bfloat), late_double, id_x);
}

void empty(const float*, const float*, float*, i32, i32, i32, i32, i32, i32, i32) {}

}  // extern "C"
