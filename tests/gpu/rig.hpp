// What the cases that run on an NVIDIA GPU share.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <tlaunch/cuda.hpp>
#include <tlaunch/triton.hpp>
#include <tuple>
#include <vector>

#include "support/test.hpp"

namespace tl = tlaunch;

using cuda = tl::cuda::backend;
using tl::cuda::buffer;

using add_kernel = tl::cuda::kernel<const float*, const float*, float*, std::int32_t>;
using store_kernel = tl::cuda::kernel<std::int32_t*, std::int32_t>;
using await_kernel = tl::cuda::kernel<const std::int32_t*, std::int32_t*, std::int32_t>;
using host_descriptor_kernel =
    tl::cuda::kernel<std::int8_t, tl::tensor_desc<const float, 2>, float*, std::int32_t, std::int32_t>;
using device_descriptor_kernel = tl::cuda::kernel<float*, const float*, std::int32_t, std::int32_t>;
using three_descriptors_kernel =
    tl::cuda::kernel<tl::tensor_desc<const tl::half, 2>, tl::tensor_desc<const tl::bfloat16, 2>,
                     tl::tensor_desc<float, 2>>;
using echo_kernel =
    tl::cuda::kernel<std::uint64_t*, bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t,
                     tl::constant<nullptr>, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t,
                     tl::constant<1>, tl::half, tl::bfloat16, float, double,
                     std::tuple<std::int8_t, std::tuple<std::int64_t, std::int16_t>>>;

/// Why the sm_90 binaries cannot run here, or nothing.
inline std::string why_no_gpu() {
  const auto count = tl::try_device_count<cuda>();
  if (!count || *count == 0) return count ? "there is no NVIDIA GPU" : count.error().what();
  const std::string arch = tl::properties<cuda>(0).arch;
  return arch == "sm_90" ? "" : "the binaries are for sm_90, and device 0 is " + arch;
}

inline void need_gpu() {
  if (const std::string reason = why_no_gpu(); !reason.empty()) test::skip(reason);
}

inline std::vector<std::string> releases_from(int first_minor) {
  constexpr int last_minor = 9;
  std::vector<std::string> releases;
  for (int minor = first_minor; minor <= last_minor; ++minor)
    releases.push_back("3." + std::to_string(minor));
  return releases;
}

inline std::string triton_file(const std::string& file, const std::string& release = "3.6") {
  return test::fixture("triton-" + release + "/sm_90/" + file);
}

template <class Kernel>
Kernel triton_kernel(const std::string& name, const std::string& release = "3.6") {
  return tl::triton::load<Kernel>(triton_file(name + ".cubin", release));
}

/// The kernel of Triton 3.6, with its options changed by `edit`.
template <class Kernel, class Edit>
Kernel edited_kernel(const std::string& name, const Edit& edit, const std::string& extension = ".cubin") {
  auto about = tl::triton::metadata<cuda>::from_file(triton_file(name + ".json"));
  edit(about.options);
  return {tl::cuda::module::from_file(triton_file(name + extension)), about.name, about.options};
}

inline tl::cuda::module native_code(const std::string& file = "sm_90.cubin") {
  return tl::cuda::module::from_file(test::fixture("native/" + file));
}

/// `{value_at(0), value_at(1), ...}`
template <class T, class Function>
std::vector<T> tabulate(std::int64_t count, const Function& value_at) {
  std::vector<T> values;
  values.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < count; ++index) values.push_back(static_cast<T>(value_at(index)));
  return values;
}

/// What outputs hold before a launch. No kernel here computes it.
inline constexpr int unwritten = -7777;

template <class T>
buffer<T> filled(std::int64_t count, int value = unwritten) {
  return buffer<T>{std::vector<T>(static_cast<std::size_t>(count), static_cast<T>(value))};
}

inline int value_of(const buffer<std::int32_t>& single) { return single.to_vector().at(0); }

/// Describes the first element that is not as expected, or gives nothing. A NaN matches a NaN.
template <class T>
std::string difference(const buffer<T>& device, const std::vector<T>& expected, double tolerance = 0) {
  const std::vector<T> found = device.to_vector();
  if (found.size() != expected.size()) return "the sizes differ";
  for (std::size_t index = 0; index < found.size(); ++index) {
    const auto got = static_cast<double>(found[index]);
    const auto wanted = static_cast<double>(expected[index]);
    if (!(std::abs(got - wanted) <= tolerance) && !(std::isnan(got) && std::isnan(wanted))) {
      return "element " + std::to_string(index) + " is " + std::to_string(got) + ", not " +
             std::to_string(wanted);
    }
  }
  return {};
}

#define CHECK_HOLDS(...)                                 \
  do {                                                   \
    const std::string problem = difference(__VA_ARGS__); \
    INFO(problem);                                       \
    CHECK(problem.empty());                              \
  } while (false)

/// Inputs and the result of `device_descriptor` for a grid: a matrix whose last tile and last columns pad.
struct tile_copy {
  static constexpr int cols = 24;

  explicit tile_copy(int program_count, int first_value = 1)
      : programs(program_count),
        rows(16 * programs - 5),
        x(tabulate<float>(rows * cols, [&](int i) { return first_value + i; })),
        out(filled<float>(512 * programs)),
        expected(tabulate<float>(512 * programs, [&](int i) {
          return i / 32 < rows && i % 32 < cols ? first_value + i / 32 * cols + i % 32 : 0;
        })) {}

  void launch(const device_descriptor_kernel& kernel, const tl::cuda::config& config) {
    kernel(config, out, x, rows, cols);
  }

  int programs;
  int rows;
  buffer<float> x;
  buffer<float> out;
  std::vector<float> expected;
};
