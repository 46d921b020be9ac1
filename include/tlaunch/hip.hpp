#pragma once

#include "detail/gpu/graph_runner.hpp"
#include "gpu_runtime.hpp"
#include "hip/abi.hpp"
#include "hip/driver.hpp"
#include "kernel.hpp"
#include "pack.hpp"
#include "sequence.hpp"

// What hipStream_t and hipFunction_t point to.
struct ihipStream_t;
struct ihipModuleSymbol_t;

namespace tlaunch::inline v1::hip {

struct backend {
  static constexpr device_type device = device_type::hip;

  using abi = hip::abi;
  using options = gpu_options<abi>;
  using module = gpu_module<backend>;
  using stream_handle = ihipStream_t*;
  using function_handle = ihipModuleSymbol_t*;

  // Not public.
  using entry_ = detail::gpu::entry<backend>;
  using runner_ = detail::gpu::graph_runner<backend>;
  using driver_ = detail::hip::driver;
};

using module = backend::module;
using options = backend::options;
using config = tlaunch::config<backend>;
using stream = gpu_stream<backend>;
using sequence = tlaunch::sequence<backend>;

template <class... P>
using kernel = tlaunch::kernel<backend, P...>;

template <class T>
using buffer = gpu_buffer<backend, T>;

template <class T>
using slice = gpu_slice<backend, T>;

}  // namespace tlaunch::inline v1::hip
