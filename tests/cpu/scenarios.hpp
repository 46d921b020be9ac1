// Kernels checked against references. Each returns whether all was right, and uses no test framework, so that
// the sanitized and cross-compiled programs run the same checks as the test suite.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <tlaunch/cpu.hpp>
#include <tlaunch/cpu/forced_parallel.hpp>
#include <tuple>
#include <vector>

#ifdef TLAUNCH_TEST_TBB
#include <tlaunch/cpu/tbb.hpp>
#endif
#ifdef _OPENMP
#include <tlaunch/cpu/openmp.hpp>
#endif

namespace tl = tlaunch;

namespace scenario {

using i32 = std::int32_t;
using tl::cpu::executor;

inline std::vector<executor> every_executor() {
  return {
      tl::cpu::serial,
      tl::cpu::forced_parallel_executor(5),
#ifdef TLAUNCH_TEST_TBB
      tl::cpu::tbb_executor(),
#endif
#ifdef _OPENMP
      tl::cpu::openmp_executor({.threads = 3}),
#endif
  };
}

struct library {
  tl::cpu::module code;
  tl::cpu::abi abi;

  template <class... P>
  [[nodiscard]] tl::cpu::kernel<P...> kernel(const char* name) const {
    return {code, name, {.abi = abi}};
  }
};

/// Multiples of a quarter from -3 to 3, whose sums and products are exact.
template <class T>
std::vector<T> numbers(std::size_t count, std::uint32_t seed) {
  std::vector<T> values(count);
  for (T& value : values) {
    seed = seed * 1664525U + 1013904223U;
    value = static_cast<T>(static_cast<int>((seed >> 16) % 25) / 4.0 - 3);
  }
  return values;
}

using add_kernel = tl::cpu::kernel<const float*, const float*, float*, i32>;

inline bool vector_add(const add_kernel& add, const executor& where) {
  bool is_right = true;
  for (const std::size_t n : {1U, 1024U, 1025U, 40'000U}) {
    const auto x = numbers<float>(n, 1);
    const auto y = numbers<float>(n, 2);
    std::vector<float> out(n + 1024, 99.0F);
    std::vector<float> expected = out;
    std::ranges::transform(x, y, expected.begin(), [](float a, float b) { return a + b; });
    add({.grid = {tl::ceil_div(n, 1024)}, .stream = where}, x, y, out, n);
    is_right = is_right && out == expected;
  }
  return is_right;
}

inline bool vector_add(const library& from, const executor& where) {
  return vector_add(add_kernel{from.code, "vector_add", {.abi = from.abi}}, where);
}

inline bool softmax(const library& from, const executor& where) {
  constexpr std::size_t rows = 37;
  constexpr std::size_t columns = 100;
  constexpr std::size_t stride = 104;
  const auto in = numbers<float>(rows * stride, 3);
  std::vector<float> out(in.size(), -1.0F);
  from.kernel<float*, const float*, i32, i32, tl::constant<128>>("softmax")({.grid = {rows}, .stream = where},
                                                                            out, in, stride, columns, 128);
  bool is_right = true;
  for (std::size_t start = 0; start < in.size(); start += stride) {
    double sum = 0;
    for (std::size_t column = 0; column < columns; ++column) {
      sum += std::exp(double{in[start + column]});
    }
    for (std::size_t column = 0; column < stride; ++column) {
      const double expected = column < columns ? std::exp(double{in[start + column]}) / sum : -1;
      is_right = is_right && std::abs(out[start + column] - expected) < 1e-6;
    }
  }
  return is_right;
}

/// k is long enough for one program's temporaries to outgrow the arena's first block.
inline bool matmul(const library& from, const executor& where) {
  using tl::bfloat16;
  using pair = std::tuple<i32, i32>;
  constexpr std::size_t m = 19;
  constexpr std::size_t n = 17;
  constexpr std::size_t k = 4096;
  const auto a = numbers<bfloat16>(m * k, 4);
  const auto b = numbers<bfloat16>(k * n, 5);
  const auto multiply =
      from.kernel<const bfloat16*, const bfloat16*, bfloat16*, std::tuple<pair, i32>, pair>("matmul");
  bool is_right = true;
  for (const auto& [row_stride, column_stride] :
       {std::pair{n, std::size_t{1}}, std::pair{std::size_t{1}, k}}) {
    std::vector<bfloat16> c(m * n);
    multiply({.grid = {2, 2}, .stream = where}, a, b, c, {{m, n}, k}, {row_stride, column_stride});
    for (std::size_t cell = 0; cell < c.size(); cell += 3) {
      double sum = 0;
      for (std::size_t step = 0; step < k; ++step) {
        sum += a[cell / n * k + step] * b[step * row_stride + cell % n * column_stride];
      }
      is_right = is_right && c[cell].bits() == bfloat16{sum}.bits();
    }
  }
  return is_right;
}

inline bool early_return(const library& from, const executor& where) {
  std::vector<i32> counts(700);
  from.kernel<i32*, i32>("early_return")({.grid = {1000}, .stream = where}, counts, 600);
  std::vector<i32> expected(600, 1);
  expected.resize(700);
  return counts == expected;
}

inline bool num_programs(const library& from, const executor& where) {
  const auto record = from.kernel<i32*>("num_programs");
  bool is_right = true;
  for (const auto& [nx, ny, nz] : {std::tuple{1, 1, 1}, {1, 1, 9}, {1, 40, 1}, {7, 5, 3}, {3, 11, 13}}) {
    std::vector<i32> expected;
    for (i32 index = 0; index < nx * ny * nz; ++index) {
      expected.insert(expected.end(), {index % nx, index / nx % ny, index / nx / ny, nx, ny, nz});
    }
    std::vector<i32> out(expected.size(), -1);
    record({.grid = {nx, ny, nz}, .stream = where}, out);
    is_right = is_right && out == expected;
  }
  return is_right;
}

/// A grid of 1 and a larger one are called by different code.
inline bool echo(const library& from) {
  const auto kernel =
      from.kernel<double*, bool, std::int8_t, tl::half, std::int16_t, tl::bfloat16, const double*, i32, float,
                  tl::constant<nullptr>, std::int64_t, double, std::uint8_t, std::uint16_t, std::uint32_t,
                  std::tuple<float, std::tuple<float, tl::constant<1>, float>, float>, tl::half, std::int8_t,
                  tl::bfloat16, double>("echo");
  const double pointee = 6.5;
  bool is_right = true;
  for (const int programs : {1, 3}) {
    std::vector<double> out(22);
    kernel({.grid = {programs}}, out, programs == 1, -113, 1.5, -30'000, -42.0, &pointee, -2'000'000'000,
           0.125, nullptr, -(1LL << 50) - 1, 0.1, 200, 60'000, 4'000'000'000U, {1.0, {2.0, 1, 3.0}, 4.0},
           -65504.0, -7, 0.1, -1e300);
    const std::vector<double> expected{programs == 1 ? 1.0 : 0.0,
                                       -113,
                                       1.5,
                                       -30'000,
                                       -42,
                                       6.5,
                                       -2e9,
                                       0.125,
                                       -0x1p50 - 1,
                                       0.1,
                                       200,
                                       60'000,
                                       4e9,
                                       1,
                                       2,
                                       3,
                                       4,
                                       -65504,
                                       -7,
                                       tl::bfloat16::from_bits(0x3DCD),
                                       -1e300,
                                       programs - 1.0};
    is_right = is_right && out == expected;
  }
  return is_right;
}

/// The kernel's own conversions to 16 bits. Each value lies on a tie, or just above one.
inline bool narrow(const library& from) {
  tl::bfloat16 bfloats[2];
  tl::half halves[2];
  const auto kernel = from.kernel<tl::bfloat16*, tl::half*, double, float>("narrow");
  kernel({.grid = {1}}, bfloats, halves, 1 + 0x1p-8 + 0x1p-30, 1 + 0x1p-8);
  const bool rounds = bfloats[0].bits() == 0x3F81 && bfloats[1].bits() == 0x3F80 &&
                      halves[0].bits() == 0x3C04 && halves[1].bits() == 0x3C04;
  kernel({.grid = {1}}, bfloats, halves, 1e300, std::numeric_limits<float>::quiet_NaN());
  return rounds && bfloats[0].bits() == 0x7F80 && std::isnan(float{bfloats[1]});
}

inline bool nested(const library& from, const executor& where) {
  const add_kernel add{from.code, "vector_add", {.abi = from.abi}};
  std::atomic<int> right{0};
  tl::cpu::for_each_program({4}, [&](tl::program /*id*/) { right += vector_add(add, where) ? 1 : 0; }, where);
  return right == 4;
}

inline bool exception(const executor& where) {
  try {
    tl::cpu::for_each_program(
        {1000},
        [](tl::program id) {
          if (id.x % 100 == 99) {
            throw std::domain_error("from a program");
          }
        },
        where);
  } catch (const std::domain_error& thrown) {
    return thrown.what() == std::string_view("from a program");
  }
  return false;
}

}  // namespace scenario
