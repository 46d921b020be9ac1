#pragma once

#include <cstdint>

#include "../../integer.hpp"
#include "../../result.hpp"
#include "../support/driver_library.hpp"

namespace tlaunch::inline v1::detail {

/// Where code is loaded: a HIP or NPU device, or a CUDA context.
struct place {
  std::uint64_t id = 0;
  int device = 0;
  void* context = nullptr;
};

inline error no_such_device(std::int64_t device, int count) {
  return fail(errc::bad_argument, {"device: expected an index below ", count, ", got ", device});
}

/// Where a call should run.
struct destination {
  integer device{};        ///< Unset: wherever the thread is.
  int tensor_device = -1;  ///< These two choose a context for a CUDA thread that has none yet.
  void* stream = nullptr;
};

/// Makes a place current, and puts the thread back as it was.
template <class Driver>
class device_scope {
 public:
  device_scope() = default;
  device_scope(const device_scope&) = delete;
  device_scope& operator=(const device_scope&) = delete;
  ~device_scope() {
    if (way_back_ >= 0) {
      driver_->leave(way_back_);
    }
  }

  /// Opens the driver, if this is its first use.
  status enter(const destination& wanted) {
    const auto driver = opened<Driver>::get();
    if (!driver) {
      return driver.error();
    }
    driver_ = *driver;
    // With no device at all, the driver's own error says more.
    if (const auto device = wanted.device.value_or(0);
        device < 0 || (device >= driver_->device_count && (driver_->device_count != 0 || device != 0))) {
      return no_such_device(device, driver_->device_count);
    }
    return driver_->enter(wanted, where_, way_back_);
  }

  /// Returns to where something was made. Fails if that context is gone, and its contents with it.
  status reenter(const Driver& driver, const place& where) {
    driver_ = &driver;
    where_ = where;
    return driver.reenter(where, way_back_);
  }

  [[nodiscard]] const Driver& driver() const { return *driver_; }
  [[nodiscard]] const place& where() const { return where_; }

 private:
  const Driver* driver_ = nullptr;
  place where_;
  int way_back_ = -1;
};

/// Runs `release` from a destructor: in its place, outside any capture's rules, and only if that is possible.
template <class Driver, class Release>
void release_in(const Driver& driver, const place& where, Release release) {
  if (!opened<Driver>::is_usable()) {
    return;
  }
  [[maybe_unused]] const typename Driver::capture_guard relaxed(driver);
  device_scope<Driver> scope;
  if (scope.reenter(driver, where).ok() && release() != 0) {
    driver.clear_last_error();
  }
}

/// A handle that the driver's `Release` frees, in the place where it was made.
template <class Driver, auto Release>
struct releaser {
  const Driver* driver = nullptr;
  place where;

  void operator()(void* handle) const {
    release_in(*driver, where, [&] { return (driver->*Release)(handle); });
  }
};

}  // namespace tlaunch::inline v1::detail
