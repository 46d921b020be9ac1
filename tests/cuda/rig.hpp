// What the tests of the CUDA backend share: kernels from the fixtures, and a check that nothing leaks.
#pragma once

#include <cstdint>
#include <string>
#include <tlaunch/cuda.hpp>
#include <tlaunch/triton.hpp>

#include "driver.hpp"

namespace tl = tlaunch;

inline tl::cuda::module module_of(const std::string& file) {
  return tl::cuda::module::from_file(test::fixture(file));
}

/// Code that a graph has let go of is unloaded when any module is next dropped.
inline void collect_unused_code() { module_of("native/sm_90.ptx"); }

struct cuda_rig : clean_driver {
  cuda_rig() = default;
  cuda_rig(const cuda_rig&) = delete;
  cuda_rig& operator=(const cuda_rig&) = delete;
  ~cuda_rig() { collect_unused_code(); }
};

inline const std::string main_set = "triton-3.6/sm_90/";

template <class... P>
tl::cuda::kernel<P...> triton_kernel(const std::string& name, const std::string& set = main_set) {
  return tl::triton::load<tl::cuda::kernel<P...>>(test::fixture(set + name + ".cubin"));
}

inline tl::cuda::options options_of(const std::string& name, const std::string& set = main_set) {
  return tl::triton::metadata<tl::cuda::backend>::from_file(test::fixture(set + name + ".json")).options;
}

using store_kernel = tl::cuda::kernel<std::int32_t*, std::int32_t>;
using saxpy_kernel = tl::cuda::kernel<float, const float*, float*, std::int32_t>;
using scratch_kernel = tl::cuda::kernel<float*, const float*, std::int32_t, std::int32_t>;
using tile_kernel =
    tl::cuda::kernel<std::int8_t, tl::tensor_desc<const float, 2>, float*, std::int32_t, std::int32_t>;

inline store_kernel store_int(const tl::cuda::options& options = {.num_warps = 4, .shared_bytes = 0}) {
  return {module_of(main_set + "store_int.cubin"), "store_int", options};
}

/// Needs 128 bytes of scratch for each program, which it gets as parameter 4.
inline scratch_kernel needs_scratch(const tl::cuda::options& options = options_of("device_descriptor")) {
  return {module_of(main_set + "device_descriptor.cubin"), "device_descriptor", options};
}

inline tile_kernel takes_descriptor(const tl::cuda::options& options = options_of("host_descriptor")) {
  return {module_of(main_set + "host_descriptor.cubin"), "host_descriptor", options};
}

/// Stands for device memory where only the address matters.
template <class T>
T* fake(std::uintptr_t address = 0x10000) {
  return reinterpret_cast<T*>(address);
}

using numbers = std::vector<std::uint64_t>;

/// The last launch's parameters from `first` on, zero-extended.
inline numbers last_arguments(std::size_t first = 0) {
  const gpu::launch launch = last_launch();
  numbers values;
  for (std::size_t i = first; i < launch.arguments.size(); ++i) {
    std::memcpy(&values.emplace_back(), launch.arguments[i].data(),
                std::min<std::size_t>(launch.arguments[i].size(), 8));
  }
  return values;
}
