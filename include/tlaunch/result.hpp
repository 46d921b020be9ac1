#pragma once

#include <atomic>
#include <exception>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "detail/support/macros.hpp"
#include "error.hpp"

namespace tlaunch::inline v1 {

namespace detail {

/// The error of a status, and of each one that it was moved from.
struct shared_error {
  error cause;
  std::atomic<int> owners{1};

  TLAUNCH_COLD void retain() noexcept { ++owners; }
  TLAUNCH_COLD void release() noexcept {
    if (--owners == 0) {
      delete this;
    }
  }
};

}  // namespace detail

/// What the `try_` functions return when they have no value: success, or the error that would be thrown.
class [[nodiscard]] status {
 public:
  status() = default;
  TLAUNCH_COLD status(const tlaunch::error& failure) : error_(new detail::shared_error{failure}) {}

  // Moving copies, so that a failure never turns into success.
  TLAUNCH_INLINE status(status&& other) noexcept : error_(other.share()) {}
#ifdef __NVCC__
  // nvcc warns that the value of an assignment is discarded, unless there is none.
  TLAUNCH_INLINE void operator=(status&& other) noexcept { hold(other.share()); }
#else
  TLAUNCH_INLINE status& operator=(status&& other) noexcept {
    hold(other.share());
    return *this;
  }
#endif
  TLAUNCH_INLINE ~status() { hold(nullptr); }

  [[nodiscard]] bool ok() const noexcept { return error_ == nullptr; }
  explicit operator bool() const noexcept { return ok(); }

  /// Requires `!ok()`.
  [[nodiscard]] const tlaunch::error& error() const noexcept { return error_->cause; }

  /// Throws the error, if any. Without exceptions it calls `std::terminate`, as the standard library does.
  TLAUNCH_THROWS void value() const {
    if (!ok()) [[unlikely]] {
      raise();
    }
  }

 private:
  [[noreturn]] TLAUNCH_THROWS TLAUNCH_COLD void raise() const {
#ifdef __cpp_exceptions
    throw tlaunch::error(error_->cause);
#else
    std::terminate();
#endif
  }

  [[nodiscard]] TLAUNCH_INLINE detail::shared_error* share() const noexcept {
    if (error_ != nullptr) [[unlikely]] {
      error_->retain();
    }
    return error_;
  }

  TLAUNCH_INLINE void hold(detail::shared_error* next) noexcept {
    if (detail::shared_error* const last = std::exchange(error_, next)) [[unlikely]] {
      last->release();
    }
  }

  detail::shared_error* error_ = nullptr;
};

/// A value, or the error that would be thrown.
template <class T>
class [[nodiscard]] result {
 public:
  result(T value) : value_(std::move(value)), has_value_(true) {}
  result(const tlaunch::error& failure) : status_(failure) {}

  result(result&& other) noexcept(std::is_nothrow_move_constructible_v<T>) { take(other); }
  result& operator=(result&& other) noexcept(std::is_nothrow_move_constructible_v<T>) {
    if (this != &other) {
      drop_value();
      take(other);
    }
    return *this;
  }
  ~result() { drop_value(); }

  [[nodiscard]] bool ok() const noexcept { return status_.ok(); }
  explicit operator bool() const noexcept { return ok(); }

  /// Requires `!ok()`.
  [[nodiscard]] const tlaunch::error& error() const noexcept { return status_.error(); }

  TLAUNCH_THROWS T& value() & {
    status_.value();
    return value_;
  }
  TLAUNCH_THROWS const T& value() const& {
    status_.value();
    return value_;
  }
  TLAUNCH_THROWS T value() && { return std::move(value()); }

  /// These require `ok()`.
  T& operator*() noexcept { return value_; }
  const T& operator*() const noexcept { return value_; }
  T* operator->() noexcept { return std::addressof(value_); }
  const T* operator->() const noexcept { return std::addressof(value_); }

 private:
  void take(result& other) {
    if (other.has_value_) {
      ::new (static_cast<void*>(std::addressof(value_))) T(std::move(other.value_));
      has_value_ = true;
    }
    status_ = std::move(other.status_);
  }

  void drop_value() noexcept {
    if (has_value_) {
      has_value_ = false;
      value_.~T();
    }
  }

  // Not a std::optional, whose instantiations were a tenth of the time that it takes to include a backend.
  union {
    T value_;
  };
  bool has_value_ = false;
  status status_;
};

}  // namespace tlaunch::inline v1
