#pragma once

#include <cstddef>

#include "detail/arguments/pointer_argument.hpp"
#include "grid.hpp"
#include "integer.hpp"

namespace tlaunch::inline v1 {

/// Device memory that the caller lends to one launch. Launches that may overlap need one each.
struct scratch_buffer {
  scratch_buffer() = default;
  scratch_buffer(void* address, std::size_t size) : data(address), bytes(size) {}

  /// From a device buffer or a span.
  template <class Buffer>
    requires(detail::has_data<Buffer> && detail::carries_extent<Buffer>)
  scratch_buffer(Buffer&& buffer) : data(buffer.data()), bytes(buffer.size() * sizeof(*buffer.data())) {
    static_assert(!detail::uses_std_allocator<std::remove_cvref_t<Buffer>>,
                  "tlaunch: a container that uses std::allocator is host memory, which a device cannot read");
  }

  void* data = nullptr;
  std::size_t bytes = 0;
};

enum class scratch_kind { global, profile };

struct scratch_request {
  std::size_t bytes = 0;
  std::size_t alignment = 1;
  void* stream = nullptr;  ///< The backend's handle.
  int device = 0;
  scratch_kind kind = scratch_kind::global;
};

/// The caller's source of scratch memory.
class scratch_allocator {
 public:
  virtual ~scratch_allocator() = default;

  /// Returns null if there is no memory.
  virtual void* allocate(const scratch_request& request) = 0;

  /// Called as soon as the launch is enqueued: the memory may be reused only by later work on that stream.
  virtual void deallocate(void* memory, const scratch_request& request) noexcept = 0;
};

/// What changes from one launch to the next, apart from the arguments.
template <class Backend>
struct config {
  tlaunch::grid grid;
  typename Backend::stream_handle stream{};
  integer device{};                        ///< Unset: the thread's current device.
  scratch_buffer scratch{};                ///< Unset: from `allocator`.
  scratch_allocator* allocator = nullptr;  ///< Unset: the backend allocates, in stream order.
};

namespace detail {

/// A config with this grid, and the rest of `launch`. Code that is out of line is given such a copy, made
/// field by field, so that the original stays in registers.
template <class Backend, class Config>
TLAUNCH_INLINE config<Backend> copy_config(const grid& programs, const Config& launch) {
  return {
      programs, launch.stream, launch.device, {launch.scratch.data, launch.scratch.bytes}, launch.allocator};
}

template <class Backend>
TLAUNCH_INLINE config<Backend> copy_config(const config<Backend>& launch) {
  return copy_config<Backend>(launch.grid, launch);
}

}  // namespace detail
}  // namespace tlaunch::inline v1
