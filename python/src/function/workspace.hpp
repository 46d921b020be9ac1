#pragma once

#include <array>
#include <cstdint>
#include <tlaunch/config.hpp>
#include <tlaunch/detail/support/arithmetic.hpp>

#include "torch_calls.hpp"

namespace tlaunch::detail::python {

/// Memory from PyTorch's allocator for the length of one call. The allocator gives it out again only to later
/// work on the same stream.
class workspace {
 public:
  /// With the GIL.
  scratch_buffer take(std::size_t bytes, torch_device device) {
    constexpr std::size_t alignment = 256;  // an allocator that is plugged in may promise less
    const std::array size{static_cast<std::int64_t>(std::min(bytes, most_bytes) + alignment)};
    bare_ = torch->try_allocate(size, unit_stride, dtype::u8, device);
    if (bare_ == nullptr) [[unlikely]] {
      wrapped_ = torch->allocate(size, unit_stride, dtype::u8, device);
    }
    const auto address =
        reinterpret_cast<word>(bare_ ? torch->address_of(bare_) : torch->address_of(wrapped_));
    return {reinterpret_cast<void*>(align_up(address, alignment)), bytes};
  }

  static constexpr std::size_t most_bytes = std::size_t{1} << 62;
  static constexpr std::array<std::int64_t, 1> unit_stride{1};

 private:
  torch_calls::bare_tensor bare_{nullptr, nullptr};
  object wrapped_;
};

/// The same for a kernel's scratch, whose size is known only during the launch. It needs no GIL.
class torch_allocator final : public scratch_allocator {
 public:
  explicit torch_allocator(torch_device device) : device_(device) {}

  void* allocate(const scratch_request& request) override {
    auto& memory = memory_[static_cast<std::size_t>(request.kind)];
    const std::array size{
        static_cast<std::int64_t>(std::min(request.bytes, workspace::most_bytes) + request.alignment)};
    memory = torch->try_allocate(size, workspace::unit_stride, dtype::u8, device_);
    const word address = memory ? reinterpret_cast<word>(torch->address_of(memory)) : 0;
    return reinterpret_cast<void*>(align_up(address, request.alignment));
  }

  void deallocate(void* /*memory*/, const scratch_request& /*request*/) noexcept override {}

 private:
  torch_device device_;
  std::array<torch_calls::bare_tensor, 2> memory_{{{nullptr, nullptr}, {nullptr, nullptr}}};
};

}  // namespace tlaunch::detail::python
