// One launch of each AMD fixture, with the values that launch_with_triton.py passes.
#pragma once

#include <stdexcept>
#include <string>
#include <tlaunch/triton.hpp>

#include "signatures.hpp"

namespace hip_test {

/// Addresses that nothing reads, so they need no memory.
template <class T>
T* address(std::uintptr_t number) {
  return reinterpret_cast<T*>(0x7001'0000'0000 * number);
}

inline void launch_fixture(const std::string& folder, const std::string& name) {
  using tl::triton::load;
  const std::string path = folder + "/" + name + ".hsaco";
  const tl::hip::config on{.grid = {2, 3}};
  auto* const a = address<float>(1);
  auto* const b = address<float>(2);
  auto* const c = address<float>(3);

  if (name == "vector_add") {
    load<vector_add_kernel>(path)(on, a, b, c, 5000);
  } else if (name == "vector_add_small") {
    load<vector_add_small_kernel>(path)(on, std::span{a, 4992}, std::span{b, 4992}, std::span{c, 4992}, 4992);
  } else if (name == "softmax") {
    load<softmax_kernel>(path)(on, a, b, 781);
  } else if (name == "layer_norm") {
    load<layer_norm_kernel>(path)(on, a, b, c, address<float>(4), 781, 1e-5);
  } else if (name == "echo") {
    load<echo_kernel>(path)(on, address<std::uint64_t>(1), true, 113, -12345, -123456789, -1234567890123,
                            nullptr, 200, 54321, 4000000000, ~0ULL - 1, 1, 0.1, -42.5, 0.1, 0.1,
                            {7, {-8, -9}});
  } else if (name == "store_int") {
    load<store_int_kernel>(path)(on, address<int>(1), -7);
  } else if (name == "grid_ids") {
    load<grid_ids_kernel>(path)(on, address<int>(1));
  } else if (name == "host_descriptor") {
    const auto padding =
        folder.find("triton-3.4/") != std::string::npos ? tl::padding::zero : tl::padding::nan;
    load<host_descriptor_kernel>(path)(on, 5, {a, {20, 40}, {48, 1}, padding}, b, 8, 16);
  } else if (name == "tuple_descriptor") {
    load<tuple_descriptor_kernel>(path)(on, address<tl::half>(1),
                                        {3, {address<tl::half>(2), {21, 41}, {56, 1}}, 8});
  } else if (name == "three_descriptors") {
    load<three_descriptors_kernel>(path)(on, {address<tl::half>(1), {8, 32}, {32, 1}},
                                         {address<tl::bfloat16>(2), {9, 32}, {40, 1}},
                                         {c, {10, 32}, {48, 1}});
  } else if (name == "device_descriptor") {
    load<device_descriptor_kernel>(path)(on, a, b, 20, 24);
  } else if (name == "matmul") {
    load<matmul_kernel>(path)(on, a, address<tl::half>(2), address<tl::half>(3), 256, 384);
  } else if (name == "grid_barrier") {
    load<grid_barrier_kernel>(path)(on, address<int>(1), address<int>(2), address<int>(3));
  } else if (name == "cluster") {
    load<cluster_kernel>(path)(on, address<int>(1), 1024, 11);
  } else {
    throw std::invalid_argument{"no launch is written for the fixture " + name};
  }
}

}  // namespace hip_test
