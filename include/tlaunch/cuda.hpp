#pragma once

#include "cuda/abi.hpp"
#include "cuda/driver.hpp"
#include "detail/gpu/graph_runner.hpp"
#include "gpu_runtime.hpp"
#include "kernel.hpp"
#include "pack.hpp"
#include "sequence.hpp"

// What CUstream, cudaStream_t and CUfunction point to.
struct CUstream_st;
struct CUfunc_st;

namespace tlaunch::inline v1::cuda {

struct backend {
  static constexpr device_type device = device_type::cuda;

  using abi = cuda::abi;
  using options = gpu_options<abi>;
  using module = gpu_module<backend>;
  using stream_handle = CUstream_st*;
  using function_handle = CUfunc_st*;

  // Not public.
  using entry_ = detail::gpu::entry<backend>;
  using runner_ = detail::gpu::graph_runner<backend>;
  using driver_ = detail::cuda::driver;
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

}  // namespace tlaunch::inline v1::cuda
