#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/detail/CUDAHooksInterface.h>

#include <cstdint>

#include "argument_traits.hpp"
#include "detail/support/text.hpp"
#include "result.hpp"
#include "tensor_view.hpp"

// From libtorch's stable C interface, in CUDA and ROCm builds alike. Its header would need the vendor's SDK.
extern "C" std::int32_t aoti_torch_get_current_cuda_stream(std::int32_t device_index, void** ret_stream);

namespace tlaunch::inline v1 {
namespace detail {

inline dtype dtype_of_torch(c10::ScalarType type) {
  switch (type) {
    case c10::ScalarType::Bool:
      return dtype::boolean;
    case c10::ScalarType::Char:
      return dtype::i8;
    case c10::ScalarType::Short:
      return dtype::i16;
    case c10::ScalarType::Int:
      return dtype::i32;
    case c10::ScalarType::Long:
      return dtype::i64;
    case c10::ScalarType::Byte:
      return dtype::u8;
    case c10::ScalarType::UInt16:
      return dtype::u16;
    case c10::ScalarType::UInt32:
      return dtype::u32;
    case c10::ScalarType::UInt64:
      return dtype::u64;
    case c10::ScalarType::Half:
      return dtype::fp16;
    case c10::ScalarType::BFloat16:
      return dtype::bf16;
    case c10::ScalarType::Float:
      return dtype::fp32;
    case c10::ScalarType::Double:
      return dtype::fp64;
    case c10::ScalarType::Float8_e4m3fn:
      return dtype::fp8e4nv;
    case c10::ScalarType::Float8_e5m2:
      return dtype::fp8e5;
    case c10::ScalarType::Float8_e4m3fnuz:
      return dtype::fp8e4b8;
    case c10::ScalarType::Float8_e5m2fnuz:
      return dtype::fp8e5b16;
    default:
      return dtype::opaque;
  }
}

/// PyTorch's ROCm builds call their devices "cuda".
inline device_type device_type_of_torch(c10::DeviceType type) {
  static const bool is_rocm = at::detail::getCUDAHooks().hasROCM();
  switch (type) {
    case c10::DeviceType::CPU:
      return device_type::cpu;
    case c10::DeviceType::CUDA:
      return is_rocm ? device_type::hip : device_type::cuda;
    case c10::DeviceType::HIP:
      return device_type::hip;
    case c10::DeviceType::PrivateUse1:
      return device_type::npu;
    default:
      return device_type::other;
  }
}

}  // namespace detail

/// A tensor passes for a pointer or a descriptor, once its dtype and device have been checked.
template <>
struct argument_traits<at::Tensor> {
  static tensor_view convert(const at::Tensor& tensor) {
    if (!tensor.defined() || !tensor.has_storage()) {
      return {};  // on no device, so the launch refuses it
    }
    return {.data = tensor.data_ptr(),
            .type = detail::dtype_of_torch(tensor.scalar_type()),
            .device = detail::device_type_of_torch(tensor.device().type()),
            .device_index = tensor.device().index(),
            .extent = tensor.storage().nbytes(),
            .shape = {tensor.sizes().data(), tensor.sizes().size()},
            .strides = {tensor.strides().data(), tensor.strides().size()}};
  }
};

// clang-format off
template <> struct argument_traits<c10::Half> : detail::same_bits_as<half> {};
template <> struct argument_traits<c10::BFloat16> : detail::same_bits_as<bfloat16> {};
template <> struct argument_traits<c10::Float8_e4m3fn> : detail::same_bits_as<fp8e4nv> {};
template <> struct argument_traits<c10::Float8_e5m2> : detail::same_bits_as<fp8e5> {};
template <> struct argument_traits<c10::Float8_e4m3fnuz> : detail::same_bits_as<fp8e4b8> {};
template <> struct argument_traits<c10::Float8_e5m2fnuz> : detail::same_bits_as<fp8e5b16> {};
// clang-format on

/// PyTorch's current stream on the tensor's device, for `config::stream`.
template <class Backend>
result<typename Backend::stream_handle> try_current_stream(const at::Tensor& tensor) {
  static_assert(Backend::device == device_type::hip || Backend::device == device_type::cuda,
                "tlaunch: PyTorch has a current stream only on HIP and CUDA");
  const tensor_view view = argument_traits<at::Tensor>::convert(tensor);
  if (view.device != Backend::device) {
    return detail::fail(errc::bad_argument,
                        {"current_stream: expected a tensor on a ", name_of(Backend::device),
                         " device, got one on ", name_of(view.device)});
  }
  void* stream = nullptr;
  if (aoti_torch_get_current_cuda_stream(view.device_index, &stream) != 0) {
    return detail::fail(errc::driver_error, {"PyTorch has no current stream on device ", view.device_index});
  }
  return static_cast<typename Backend::stream_handle>(stream);
}

template <class Backend>
TLAUNCH_THROWS typename Backend::stream_handle current_stream(const at::Tensor& tensor) {
  return try_current_stream<Backend>(tensor).value();
}

}  // namespace tlaunch::inline v1
