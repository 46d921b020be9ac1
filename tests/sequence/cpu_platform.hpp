#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <tlaunch/cpu.hpp>

#include "calls.hpp"

namespace steps {

struct on_cpu {
  using backend = tl::cpu::backend;
  static constexpr int kinds = 2;
  static constexpr bool computes = true;
  static int usable_kinds() { return kinds; }
  static bool has_graphs() { return false; }

  struct memory : std::vector<float> {
    using vector::vector;
    void copy_from(std::span<const float> host) { std::ranges::copy(host, begin()); }
    void copy_to(std::span<float> host) const { std::memcpy(host.data(), data(), host.size_bytes()); }
  };

  struct stream {
    [[nodiscard]] static tl::cpu::executor get() { return {}; }
  };

  template <class Kernel>
  static Kernel load(kind /*what*/) {
    if constexpr (std::is_same_v<Kernel, tl::cpu::kernel<int*, int>>) {
      return {"store_int", [](tl::program, int* out, int value) { std::memcpy(out, &value, sizeof value); }};
    } else {
      return {"vector_add", [](tl::program id, const float* x, const float* y, float* out, int n) {
                for (int i = id.x * 1024; i < std::min(n, (id.x + 1) * 1024); ++i) out[i] = x[i] + y[i];
              }};
    }
  }

  static records take_records(const address_range& /*own*/) { return {}; }
};

}  // namespace steps
