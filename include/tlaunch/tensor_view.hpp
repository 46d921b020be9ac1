#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "dtype.hpp"

namespace tlaunch::inline v1 {

/// Where memory lives. `other` is a device that tlaunch has no backend for.
enum class device_type : std::uint8_t { other, cpu, hip, cuda, npu };

constexpr std::string_view name_of(device_type type) {
  constexpr std::array<std::string_view, 5> names{"other", "cpu", "hip", "cuda", "npu"};
  return names[static_cast<std::size_t>(type)];
}

inline constexpr std::size_t unknown_extent = static_cast<std::size_t>(-1);

/// A framework's tensor, whose type and device are known only at run time. Return one from
/// `argument_traits::convert`, and a launch checks it as a pointer or as a descriptor. It owns nothing.
struct tensor_view {
  void* data = nullptr;
  dtype type = dtype::opaque;
  device_type device = device_type::other;
  int device_index = -1;                ///< Negative: not checked.
  std::size_t extent = unknown_extent;  ///< The bytes of the whole storage.
  std::span<const std::int64_t> shape{};
  std::span<const std::int64_t> strides{};  ///< In elements. Empty: row-major, with no gaps.
  bool read_only = false;
};

namespace detail {

constexpr void fill_compact_strides(std::span<const std::int64_t> shape, std::int64_t* strides) {
  std::uint64_t stride = 1;
  for (std::size_t axis = shape.size(); axis-- != 0;) {
    strides[axis] = static_cast<std::int64_t>(stride);
    stride *= static_cast<std::uint64_t>(shape[axis]);
  }
}

}  // namespace detail

}  // namespace tlaunch::inline v1
