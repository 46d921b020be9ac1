#pragma once

#include <npu_double.hpp>
#include <span>
#include <string_view>
#include <tlaunch/npu.hpp>

#include "calls.hpp"

namespace steps {

struct on_npu_double {
  using backend = tl::npu::backend;
  using memory = tl::npu::buffer<float>;
  using stream = tl::npu::stream;
  static constexpr int kinds = 1;
  static constexpr bool computes = true;
  static int usable_kinds() { return kinds; }
  static bool has_graphs() { return false; }

  on_npu_double() { npu_double_reset("Ascend910B4"); }
  on_npu_double(const on_npu_double&) = delete;
  on_npu_double& operator=(const on_npu_double&) = delete;
  ~on_npu_double() {
    CHECK(npu_double_take_violations() == std::string{});
    CHECK(npu_double_live_objects() == 0);
  }

  template <class Kernel>
  static Kernel load(kind /*what*/) {
    constexpr std::string_view image = "add ffts args=p,p,p,i32 run=vector_add";
    return {tl::npu::module{std::as_bytes(std::span(image))}, "add", {}};
  }

  static records take_records(const address_range& /*own*/) { return {}; }
};

}  // namespace steps
