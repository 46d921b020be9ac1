#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "detail/arguments/fault.hpp"
#include "detail/device/device_scope.hpp"
#include "detail/device/transfers.hpp"
#include "detail/support/arithmetic.hpp"
#include "gpu_slice.hpp"
#include "gpu_types.hpp"
#include "result.hpp"

// Just enough of a runtime for a program that has no SDK: devices, a stream and a buffer.
namespace tlaunch::inline v1 {
namespace detail {

template <class Backend>
struct driver_of {
  static_assert(Backend::device != device_type::cpu,
                "tlaunch: the CPU has no streams or buffers; use an executor and host memory");
  using type = typename Backend::driver_;
};

/// Keeps a literal 0, which is also a null pointer, from reaching the constructors that adopt a handle.
struct adopting {};

TLAUNCH_COLD inline status moved_from_stream() {
  return fail(errc::bad_argument, {"expected a stream, got one that was moved from"});
}

}  // namespace detail

/// Zero if the driver is installed but finds no device.
template <class Backend>
result<int> try_device_count() {
  const auto driver = detail::opened<typename Backend::driver_>::get();
  if (!driver) {
    return Backend::driver_::means_no_device(driver.error().driver_code()) ? result<int>(0) : driver.error();
  }
  return (*driver)->device_count;
}

template <class Backend>
TLAUNCH_THROWS int device_count() {
  return try_device_count<Backend>().value();
}

template <class Backend>
result<device_properties> try_properties(integer device = {}) {
  detail::device_scope<typename Backend::driver_> scope;
  device_properties out;
  if (const status entered = scope.enter({device}); !entered) {
    return entered.error();
  }
  if (const status described = scope.driver().describe(scope.where().device, out); !described) {
    return described.error();
  }
  if constexpr (requires { scope.driver().read_clocks(0, out); }) {
    if (const status read = scope.driver().read_clocks(scope.where().device, out); !read) {
      return read.error();
    }
  }
  return out;
}

template <class Backend>
TLAUNCH_THROWS device_properties properties(integer device = {}) {
  return try_properties<Backend>(device).value();
}

/// Waits for a stream, and reports any fault in its kernels. The null stream is the current device's.
template <class Backend>
status try_synchronize(typename Backend::stream_handle stream = {}) {
  detail::device_scope<typename Backend::driver_> scope;
  status entered = scope.enter({.stream = stream});
  return entered ? scope.driver().check(scope.driver().stream_synchronize(stream), "waiting for the stream")
                 : std::move(entered);
}

template <class Backend>
TLAUNCH_THROWS void synchronize(typename Backend::stream_handle stream = {}) {
  try_synchronize<Backend>(stream).value();
}

/// An owned stream: `hip::stream`, `cuda::stream` or `npu::stream`. On a GPU it is ordered with the null
/// stream.
template <class Backend>
class gpu_stream {
  using driver = typename detail::driver_of<Backend>::type;
  using owner = std::unique_ptr<void, detail::releaser<driver, &driver::stream_destroy>>;

 public:
  TLAUNCH_THROWS gpu_stream() : gpu_stream(integer{}) {}
  TLAUNCH_THROWS explicit gpu_stream(integer device) : gpu_stream(try_create(device).value()) {}

  static result<gpu_stream> try_create(integer device = {}) {
    detail::device_scope<driver> scope;
    void* handle = nullptr;
    if (const status entered = scope.enter({device}); !entered) {
      return entered.error();
    }
    const status made = scope.driver().check(scope.driver().stream_create(&handle, 0), "creating a stream");
    if (!made) {
      return made.error();
    }
    return gpu_stream(detail::adopting{}, owner(handle, {&scope.driver(), scope.where()}));
  }

  [[nodiscard]] typename Backend::stream_handle get() const {
    return static_cast<typename Backend::stream_handle>(handle_.get());
  }

  /// A stream that was moved from is refused, since its null handle would stand for the default stream.
  TLAUNCH_THROWS TLAUNCH_INLINE operator typename Backend::stream_handle() const {
    if (handle_ == nullptr) [[unlikely]] {
      detail::moved_from_stream().value();
    }
    return get();
  }

  TLAUNCH_THROWS void synchronize() const { try_synchronize().value(); }
  status try_synchronize() const {
    return handle_ != nullptr ? tlaunch::try_synchronize<Backend>(get()) : detail::moved_from_stream();
  }

 private:
  gpu_stream(detail::adopting /*tag*/, owner handle) : handle_(std::move(handle)) {}

  owner handle_;
};

/// Owned device memory, such as `hip::buffer<T>`. It passes for a `T*`, and knows its extent.
template <class Backend, class T>
class gpu_buffer {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_const_v<T>,
                "tlaunch: a buffer holds a trivially copyable type");

  using driver = typename detail::driver_of<Backend>::type;
  using stream_handle = typename Backend::stream_handle;
  using owner = std::unique_ptr<void, detail::releaser<driver, &driver::free>>;

 public:
  /// `count` uninitialised elements.
  template <detail::any_integer Count>
  TLAUNCH_THROWS explicit gpu_buffer(Count count, integer device = {})
      : gpu_buffer(try_create(count, device).value()) {}

  /// A copy of host memory.
  TLAUNCH_THROWS explicit gpu_buffer(std::span<const T> host, integer device = {})
      : gpu_buffer(host.size(), device) {
    copy_from(host);
  }

  static result<gpu_buffer> try_create(integer count, integer device = {}) {
    if (count.value_or(-1) < 0) {
      return detail::fail(errc::bad_argument,
                          {"buffer: expected 0 or more elements, got ", count.value_or(-1)});
    }
    const auto size = static_cast<std::size_t>(count.value_or(0));
    detail::device_scope<driver> scope;
    if (const status entered = scope.enter({device}); !entered) {
      return entered.error();
    }
    [[maybe_unused]] const typename driver::capture_guard relaxed(scope.driver());
    void* memory = nullptr;
    if (const int allocated =
            size == 0 ? 0 : scope.driver().allocate(&memory, detail::saturating_product(size, sizeof(T)))) {
      return scope.driver().failure(allocated,
                                    detail::text({"allocating ", size, " elements of ", sizeof(T), " bytes"}),
                                    driver::kind_of_allocation_failure(allocated));
    }
    return gpu_buffer(detail::adopting{}, owner(memory, {&scope.driver(), scope.where()}), size);
  }

  [[nodiscard]] T* data() { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(memory_.get()); }
  [[nodiscard]] std::size_t size() const { return memory_ != nullptr ? size_ : 0; }

  /// Copies run after the stream's earlier work, and are complete on return. The sizes must be equal.
  TLAUNCH_THROWS void copy_from(std::span<const T> host, stream_handle stream = {}) {
    try_copy_from(host, stream).value();
  }
  TLAUNCH_THROWS void copy_to(std::span<T> host, stream_handle stream = {}) const {
    try_copy_to(host, stream).value();
  }

  status try_copy_from(std::span<const T> host, stream_handle stream = {}) {
    return whole(data()).try_copy_from(host, stream);
  }
  status try_copy_to(std::span<T> host, stream_handle stream = {}) const {
    return whole(data()).try_copy_to(host, stream);
  }

  /// `count` elements from `offset`, or all the rest. A slice has the copies that do not wait.
  [[nodiscard]] TLAUNCH_THROWS gpu_slice<Backend, T> slice(integer offset = 0, integer count = {}) & {
    return try_slice(offset, count).value();
  }
  [[nodiscard]] TLAUNCH_THROWS gpu_slice<Backend, const T> slice(integer offset = 0,
                                                                 integer count = {}) const& {
    return try_slice(offset, count).value();
  }

  result<gpu_slice<Backend, T>> try_slice(integer offset = 0, integer count = {}) & {
    return part(data(), offset, count);
  }
  result<gpu_slice<Backend, const T>> try_slice(integer offset = 0, integer count = {}) const& {
    return part(data(), offset, count);
  }

  // A slice would outlive a temporary.
  void slice(integer offset = 0, integer count = {}) const&& = delete;
  void try_slice(integer offset = 0, integer count = {}) const&& = delete;

  /// Sets every element after the stream's earlier work, and does not wait.
  TLAUNCH_THROWS void fill(const T& value, stream_handle stream = {}) { try_fill(value, stream).value(); }

  status try_fill(const T& value, stream_handle stream = {}) {
    const auto all = try_slice();
    return all ? all->try_fill(value, stream) : all.error();
  }

  [[nodiscard]] TLAUNCH_THROWS std::vector<T> to_vector(stream_handle stream = {}) const {
    std::vector<T> host(size());
    copy_to(host, stream);
    return host;
  }

 private:
  gpu_buffer(detail::adopting /*tag*/, owner memory, std::size_t size)
      : memory_(std::move(memory)), size_(size) {}

  friend bool was_moved_from(detail::argument_query /*tag*/, const gpu_buffer& self) {
    return self.memory_ == nullptr && self.size_ != 0;
  }

  template <class Element>
  gpu_slice<Backend, Element> whole(Element* first) const {
    return {first, size(), memory_.get_deleter().driver, memory_.get_deleter().where};
  }

  template <class Element>
  result<gpu_slice<Backend, Element>> part(Element* first, integer offset, integer count) const {
    if (was_moved_from(detail::argument_query{}, *this)) {
      return detail::fail(errc::bad_argument, {"expected a buffer, got one that was moved from"});
    }
    return whole(first).try_slice(offset, count);
  }

  owner memory_;
  std::size_t size_;
};

}  // namespace tlaunch::inline v1
