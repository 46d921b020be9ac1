// Loads fixtures through tlaunch, for tests on the HIP double and on AMD's runtime.
#pragma once

#include <algorithm>
#include <string>
#include <tlaunch/triton.hpp>
#include <vector>

#include "rig.hpp"
#include "signatures.hpp"

namespace hip_test {

using tl::errc;

/// Also makes `device` current.
template <class Kernel>
Kernel load(const std::string& name, int device = gfx942, const std::string& release = "3.6") {
  return tl::triton::load<Kernel>(use_device(device, release) + name + ".hsaco");
}

inline tl::hip::module triton_module(const std::string& name, const std::string& target = "gfx942") {
  return tl::hip::module::from_file(test::fixture("triton-3.6/" + target + "/" + name + ".hsaco"));
}

inline tl::hip::module native_module(const std::string& file = "gfx942_v5.hsaco") {
  return tl::hip::module::from_file(test::fixture("native/" + file));
}

/// The smallest kernel, with options of the test's choosing.
inline store_int_kernel store_int(tl::hip::options options = {}) {
  options.num_warps = 4;
  options.shared_bytes = options.shared_bytes.value_or(0);
  return {triton_module("store_int"), "store_int", options};
}

/// tlaunch counts the devices once in a process, so tests that choose devices always name two.
constexpr const char* two_gfx942 = "gfx942,gfx942";

inline bool has_cooperative_launch() { return hip_double_release() > 502; }

/// Whether the runtime fills the hidden parameter that grid_barrier and dynamic_shared have.
inline bool passes_shared_bytes() { return hip_double_release() >= 601; }

inline int current_device() {
  int device = -1;
  REQUIRE(hipGetDevice(&device) == 0);
  return device;
}

/// Values from -4 to 4 in steps of 1/8, which every floating format holds exactly.
template <class T = float>
std::vector<T> samples(std::size_t count, std::size_t seed = 0) {
  std::vector<T> values;
  values.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    values.emplace_back(static_cast<float>((index * 37 + seed * 11 + index / 65) % 65) / 8 - 4);
  }
  return values;
}

}  // namespace hip_test
