#pragma once

#include "gpu/raw_driver.hpp"
#include "triton_kernels.hpp"

namespace steps {

/// What the real driver and its double share.
struct on_cuda {
  using backend = tl::cuda::backend;
  using memory = tl::cuda::buffer<float>;
  static constexpr int kinds = kind_count;
  static constexpr bool switches_nodes_off = true;
  static constexpr bool has_cooperative_nodes = true;
  static int usable_kinds() { return kinds; }
  static bool has_graphs() { return true; }
  static void expect_captured_code() {}

  struct stream : raw::stream {
    stream() : raw::stream(false) {}
    [[nodiscard]] raw::stream_handle get() const { return handle; }
  };

  struct captured : raw::graph {
    template <class Work>
    captured(const stream& from, const Work& work) : raw::graph(from.get(), work) {}
  };

  template <class Kernel>
  static Kernel load(kind what) {
    return what == kind::nvcc_cluster ? Kernel{native_code(), "any_cluster", {.block = {32}, .cluster = {2}}}
                                      : load_triton_kernel<Kernel>(what, "sm_90", ".cubin");
  }

  bool may_leak = false;
};

struct on_gpu : on_cuda {
  static constexpr bool computes = true;

  on_gpu() { need_gpu(); }
  static records take_records(const address_range& /*own*/) { return {}; }
  static void check_stored(const buffer<int>& out, int value, void* /*context*/) {
    CHECK(value_of(out) == value);
  }
};

}  // namespace steps
