#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "argument_traits.hpp"
#include "detail/support/arithmetic.hpp"
#include "detail/support/macros.hpp"
#include "tensor_view.hpp"

// DLPack's tensors as arguments. They are recognised by their members, so any project's copy of dlpack.h
// serves, and it may be included before this header or after.
namespace tlaunch::inline v1 {
namespace detail::dlpack {

template <class T>
concept tensor = requires(const T& source) {
  source.data;
  source.device.device_type;
  source.dtype.lanes;
  source.byte_offset;
};

template <class T>
concept managed_tensor = tensor<decltype(T::dl_tensor)>;

inline constexpr std::uint64_t read_only_flag = 1;
inline constexpr std::uint32_t major_version = 1;

constexpr dtype dtype_of(unsigned code, unsigned bits, unsigned lanes) {
  // clang-format off
  switch (lanes == 1 ? code << 8 | bits : 0) {
    case 0x008: return dtype::i8;
    case 0x010: return dtype::i16;
    case 0x020: return dtype::i32;
    case 0x040: return dtype::i64;
    case 0x108: return dtype::u8;
    case 0x110: return dtype::u16;
    case 0x120: return dtype::u32;
    case 0x140: return dtype::u64;
    case 0x210: return dtype::fp16;
    case 0x220: return dtype::fp32;
    case 0x240: return dtype::fp64;
    case 0x410: return dtype::bf16;
    case 0x608: return dtype::boolean;
    case 0xA08: return dtype::fp8e4nv;
    case 0xB08: return dtype::fp8e4b8;
    case 0xC08: return dtype::fp8e5;
    case 0xD08: return dtype::fp8e5b16;
    default: return dtype::opaque;
  }
  // clang-format on
}

constexpr device_type device_of(int type) {
  // clang-format off
  switch (type) {
    case 1: case 3: case 11: return device_type::cpu;  // pinned memory too
    case 2: case 13: return device_type::cuda;         // managed memory too
    case 10: return device_type::hip;
    case 12: return device_type::npu;                  // kDLExtDev, as PyTorch exports its NPUs
    default: return device_type::other;
  }
  // clang-format on
}

/// The bytes from the first element to the end of the last. Empty `strides` are row-major.
TLAUNCH_INLINE constexpr std::size_t span_in_bytes(std::span<const std::int64_t> shape,
                                                   std::span<const std::int64_t> strides,
                                                   std::uint64_t element_size) {
  std::uint64_t elements = 1;
  bool is_known = true;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 0) {
      return 0;
    }
    const auto extent = static_cast<std::uint64_t>(shape[axis]);
    if (strides.empty()) {
      elements = saturating_product(elements, extent);
    } else {
      const std::uint64_t reach = saturating_product(extent - 1, static_cast<std::uint64_t>(strides[axis]));
      is_known = is_known && !__builtin_add_overflow(elements, reach, &elements);
    }
  }
  return is_known ? saturating_product(elements, element_size) : unknown_extent;
}

template <tensor T>
TLAUNCH_INLINE tensor_view view_of(const T& source, bool read_only = false) {
  constexpr int managed_memory = 13;
  const auto rank = static_cast<std::size_t>(source.ndim > 0 && source.shape != nullptr ? source.ndim : 0);
  const std::span<const std::int64_t> shape(source.shape, rank);
  const std::span<const std::int64_t> strides(source.strides, source.strides != nullptr ? rank : 0);
  const auto device = static_cast<int>(source.device.device_type);
  return {.data = reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(source.data) + source.byte_offset),
          .type = dtype_of(source.dtype.code, source.dtype.bits, source.dtype.lanes),
          .device = device_of(device),
          .device_index = device == managed_memory ? -1 : source.device.device_id,
          .extent =
              span_in_bytes(shape, strides, (std::uint64_t{source.dtype.bits} * source.dtype.lanes + 7) / 8),
          .shape = shape,
          .strides = strides,
          .read_only = read_only};
}

template <managed_tensor T>
tensor_view view_of(const T& source) {
  if constexpr (requires { source.flags; }) {
    // Another major version has another layout. Its view is on no device, so the launch refuses it.
    return source.version.major == major_version
               ? view_of(source.dl_tensor, (source.flags & read_only_flag) != 0)
               : tensor_view{};
  } else {
    return view_of(source.dl_tensor);
  }
}

template <class T>
concept any_tensor = tensor<T> || managed_tensor<T>;

}  // namespace detail::dlpack

/// A `DLTensor`, `DLManagedTensor` or `DLManagedTensorVersioned` passes for a pointer or a descriptor, once
/// its dtype, device and read-only flag have been checked.
template <detail::dlpack::any_tensor T>
struct argument_traits<T> {
  static tensor_view convert(const T& tensor) { return detail::dlpack::view_of(tensor); }
};

}  // namespace tlaunch::inline v1
