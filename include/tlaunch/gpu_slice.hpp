#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "detail/device/device_scope.hpp"
#include "detail/support/copy_checks.hpp"
#include "integer.hpp"
#include "result.hpp"

namespace tlaunch::inline v1 {

template <class Backend, class T>
class gpu_buffer;

namespace detail {
template <class Backend>
struct transfers;
}  // namespace detail

/// Some of a buffer's elements, which it does not own. Like the buffer it passes for a `T*`, and knows its
/// extent. `T` is const in a slice of a const buffer.
template <class Backend, class T>
class gpu_slice {
  using driver = typename Backend::driver_;
  using stream_handle = typename Backend::stream_handle;
  using element = std::remove_const_t<T>;

 public:
  template <class Other>
    requires std::is_same_v<const Other, T>
  gpu_slice(const gpu_slice<Backend, Other>& other)
      : gpu_slice(other.data_, other.size_, other.driver_, other.where_) {}

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// `count` elements from `offset`, or all the rest.
  [[nodiscard]] TLAUNCH_THROWS gpu_slice slice(integer offset, integer count = {}) const {
    return try_slice(offset, count).value();
  }

  result<gpu_slice> try_slice(integer offset, integer count = {}) const {
    const auto first = static_cast<std::size_t>(offset.value_or(0));  // a negative one becomes too large
    if (first > size_) {
      return detail::fail(errc::bad_argument,
                          {"slice: expected an offset from 0 to ", size_, ", got ", offset.value_or(0)});
    }
    const std::size_t rest = size_ - first;
    const std::size_t taken = count.has_value() ? static_cast<std::size_t>(count.value_or(0)) : rest;
    if (taken > rest) {
      return detail::fail(errc::bad_argument, {"slice: expected a count from 0 to ", rest, " at offset ",
                                               first, ", got ", count.value_or(0)});
    }
    return gpu_slice(data_ + first, taken, driver_, where_);
  }

  /// Sets every element after the stream's earlier work, and does not wait.
  TLAUNCH_THROWS void fill(const element& value, stream_handle stream = {}) const {
    try_fill(value, stream).value();
  }

  status try_fill(const element& value, stream_handle stream = {}) const {
    return fill_with(std::as_bytes(std::span(&value, 1)), stream);
  }

  /// Copies run after the stream's earlier work, and are complete on return. The sizes must be equal.
  TLAUNCH_THROWS void copy_from(std::span<const element> host, stream_handle stream = {}) const {
    try_copy_from(host, stream).value();
  }
  TLAUNCH_THROWS void copy_to(std::span<element> host, stream_handle stream = {}) const {
    try_copy_to(host, stream).value();
  }

  status try_copy_from(std::span<const element> host, stream_handle stream = {}) const {
    return copy(&driver::copy_to_device, writable(), host.data(), host.size(), stream, true);
  }
  status try_copy_to(std::span<element> host, stream_handle stream = {}) const {
    return copy(&driver::copy_to_host, host.data(), data_, host.size(), stream, true);
  }

  /// These do not wait, so the host memory must be left alone until the stream has been waited for.
  TLAUNCH_THROWS void copy_from_async(std::span<const element> host, stream_handle stream = {}) const {
    try_copy_from_async(host, stream).value();
  }
  TLAUNCH_THROWS void copy_to_async(std::span<element> host, stream_handle stream = {}) const {
    try_copy_to_async(host, stream).value();
  }

  status try_copy_from_async(std::span<const element> host, stream_handle stream = {}) const {
    return copy(&driver::copy_to_device, writable(), host.data(), host.size(), stream, false);
  }
  status try_copy_to_async(std::span<element> host, stream_handle stream = {}) const {
    return copy(&driver::copy_to_host, host.data(), data_, host.size(), stream, false);
  }

  // A temporary would be gone before it is read.
  void copy_from_async(std::vector<element>&& host, stream_handle stream = {}) const = delete;
  void try_copy_from_async(std::vector<element>&& host, stream_handle stream = {}) const = delete;

  /// From other memory of the same device, which must not overlap this.
  TLAUNCH_THROWS void copy_from_async(const gpu_slice<Backend, const element>& source,
                                      stream_handle stream = {}) const {
    try_copy_from_async(source, stream).value();
  }

  status try_copy_from_async(const gpu_slice<Backend, const element>& source,
                             stream_handle stream = {}) const {
    if (status checked = check_source(source); !checked) {
      return checked;
    }
    return run("the copy",
               [&] { return driver_->copy_on_device(writable(), source.data_, bytes(), stream); });
  }

  [[nodiscard]] TLAUNCH_THROWS std::vector<element> to_vector(stream_handle stream = {}) const {
    std::vector<element> host(size_);
    copy_to(host, stream);
    return host;
  }

 private:
  template <class, class>
  friend class gpu_slice;
  friend gpu_buffer<Backend, element>;
  friend detail::transfers<Backend>;

  gpu_slice(T* first, std::size_t count, const driver* api, const detail::place& where)
      : data_(first), size_(count), driver_(api), where_(where) {}

  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }

  [[nodiscard]] std::byte* writable() const {
    static_assert(!std::is_const_v<T>, "tlaunch: a slice of a const buffer cannot be written");
    return reinterpret_cast<std::byte*>(const_cast<element*>(data_));
  }

  /// Makes the driver's calls where the memory is.
  template <class Calls>
  status run(const char* action, Calls calls) const {
    if (size_ == 0) {
      return {};
    }
    detail::device_scope<driver> scope;
    if (status entered = scope.reenter(*driver_, where_); !entered) {
      return entered;
    }
    return driver_->check(calls(), action);
  }

  status check_source(const gpu_slice<Backend, const element>& source) const {
    if (source.size_ == size_ && source.where_.device != where_.device) {
      return detail::fail(errc::bad_argument, {"buffer copy: expected a source on device ", where_.device,
                                               ", got one on device ", source.where_.device});
    }
    return detail::check_copy(data_, size_, source.data_, source.size_, sizeof(T));
  }

  status fill_with(std::span<const std::byte> pattern, void* stream) const {
    return run("the fill", [&] { return enqueue_fill(pattern, stream); });
  }

  status copy(int (driver::*direction)(void*, const void*, std::size_t, void*) const, void* to,
              const void* from, std::size_t host_size, void* stream, bool waits) const {
    if (host_size != size_) {
      return detail::fail(errc::bad_argument,
                          {"buffer copy: expected ", size_, " elements on the host, got ", host_size});
    }
    return run("the copy", [&] {
      const int copied = (driver_->*direction)(to, from, bytes(), stream);
      return copied == 0 && waits ? driver_->stream_synchronize(stream) : copied;
    });
  }

  /// Every runtime can set bytes and copy on the device, and neither needs host memory to stay alive. So the
  /// first element is set in runs of equal bytes, and then what is filled is doubled.
  int enqueue_fill(std::span<const std::byte> pattern, void* stream) const {
    std::byte* const out = writable();
    int outcome = 0;
    std::size_t done = 0;
    while (outcome == 0 && done < pattern.size()) {
      std::size_t end = done + 1;
      while (end < pattern.size() && pattern[end] == pattern[done]) {
        ++end;
      }
      end = end - done == pattern.size() ? bytes() : end;
      outcome = driver_->set_bytes(out + done, static_cast<unsigned char>(pattern[done]), end - done, stream);
      done = end;
    }
    for (; outcome == 0 && done < bytes(); done *= 2) {
      outcome =
          driver_->copy_on_device(out + done, out, done < bytes() - done ? done : bytes() - done, stream);
    }
    return outcome;
  }

  T* data_;
  std::size_t size_;
  const driver* driver_;
  detail::place where_;
};

}  // namespace tlaunch::inline v1
