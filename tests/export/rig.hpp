#pragma once

#include <cstdint>
#include <cuda_double.hpp>
#include <span>
#include <string>
#include <tlaunch/cuda.hpp>
#include <tlaunch/exported.hpp>
#include <tlaunch/hip.hpp>
#include <vector>

#include "../hip/rig.hpp"
#include "support/test.hpp"

namespace tl = tlaunch;

namespace export_test {

using on_hip = tl::hip::backend;
using on_cuda = tl::cuda::backend;
using hip_test::kernarg_at;
using hip_test::last_block;
using hip_test::last_grid;
using hip_test::last_launch;

/// A runtime whose launches are recorded and not run.
struct recording_runtime : hip_test::strict_runtime {
  explicit recording_runtime(const char* devices = "gfx942") : strict_runtime(devices) {
    hip_double_set_mode(hip_double::mode::record);
  }
};

/// Stands for device memory in a launch that is not run.
template <class T>
T* address(std::uintptr_t offset = 0) {
  return reinterpret_cast<T*>(0x7001'0000'0000 + offset);
}

/// Variants that all hold one fixture, `store_int(out, value)`, and differ in their constant "id".
struct made_up {
  using kernel = tl::exported::kernel<on_hip, std::int32_t*, std::int32_t>;

  std::string binary = test::read_text(test::fixture("triton-3.6/gfx942/store_int.hsaco"));
  tl::exported::description<on_hip> description{1, "made_up"};

  made_up() {
    description.signature = {{"out", "*i32"}, {"n", "i32"}};
    description.constants = {"id"};
    description.targets.emplace_back().arch = "gfx942";
  }

  auto& target() { return description.targets.front(); }

  auto& add() {
    auto& variants = target().variants;
    variants.push_back({.symbol = "store_int",
                        .binary = {binary},
                        .options = {.num_warps = 4, .shared_bytes = 0},
                        .constants = {static_cast<std::int64_t>(variants.size())}});
    return variants.back();
  }

  static std::int64_t chosen(const kernel& variants, std::int64_t n, std::uintptr_t offset = 0,
                             int device = 0) {
    std::int64_t id = -1;
    const auto note = [&](const tl::exported::constants& constants) {
      id = constants["id"];
      return 0;
    };
    variants({.grid = note, .device = device}, address<std::int32_t>(offset), n);
    return id;
  }
};

}  // namespace export_test
