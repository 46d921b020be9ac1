#pragma once

#include "abi.hpp"
#include "executor.hpp"
#include "module.hpp"

namespace tlaunch::inline v1::cpu {

/// Runs a kernel once for each program of the grid. A launch returns when all have finished.
struct backend {
  static constexpr device_type device = device_type::cpu;

  using abi = cpu::abi;
  using options = cpu::options;
  using module = cpu::module;
  using stream_handle = executor;
  using function_handle = cpu::function_handle;

  // Not public.
  using entry_ = detail::cpu::entry;
};

}  // namespace tlaunch::inline v1::cpu
