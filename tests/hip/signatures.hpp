// The C++ signature of each AMD fixture: see tests/fixtures/README.md.
#pragma once

#include <cstdint>
#include <tlaunch/hip.hpp>
#include <tuple>

namespace hip_test {

namespace tl = tlaunch;
using tl::hip::kernel;

template <class T>
using matrix = tl::tensor_desc<T, 2>;
template <class T>
using by_16 = tl::aligned<T, 16>;
template <class T>
using small = by_16<tl::under_2gib<T>>;

struct affine {
  char tag;
  double scale;
  int offset;
};

/// Four of its parameter types can be replaced, to declare it wrongly.
template <class I64 = std::int64_t, class Fp16 = tl::half, class Bf16 = tl::bfloat16, class Fp32 = float>
using echo_with = kernel<std::uint64_t*, bool, std::int8_t, std::int16_t, int, I64, tl::constant<nullptr>,
                         std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, tl::constant<1>, Fp16,
                         Bf16, Fp32, double, std::tuple<std::int8_t, std::tuple<std::int64_t, std::int16_t>>>;

using echo_kernel = echo_with<>;
using vector_add_kernel = kernel<const float*, const float*, float*, int>;
using vector_add_small_kernel = kernel<small<const float*>, small<const float*>, small<float*>, by_16<int>>;
using softmax_kernel = kernel<float*, const float*, int>;
using layer_norm_kernel = kernel<float*, const float*, const float*, const float*, int, float>;
using store_int_kernel = kernel<int*, int>;
using grid_ids_kernel = kernel<int*>;
using host_descriptor_kernel = kernel<std::int8_t, matrix<const float>, float*, int, int>;
using tuple_descriptor_kernel = kernel<tl::half*, std::tuple<int, matrix<const tl::half>, int>>;
using three_descriptors_kernel = kernel<matrix<const tl::half>, matrix<const tl::bfloat16>, matrix<float>>;
using device_descriptor_kernel = kernel<float*, const float*, int, int>;
using matmul_kernel =
    kernel<by_16<float*>, by_16<const tl::half*>, by_16<const tl::half*>, by_16<int>, by_16<int>>;
using grid_barrier_kernel = kernel<int*, int*, int*>;
using cluster_kernel = kernel<int*, int, int>;
using saxpy_kernel = kernel<float, const float*, float*, int>;

}  // namespace hip_test
