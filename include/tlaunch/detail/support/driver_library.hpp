#pragma once

#include <atomic>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <string>

#include "../../result.hpp"
#include "platform.hpp"
#include "text.hpp"

namespace tlaunch::inline v1::detail {

/// Fills a table of entry points, and names every required one that is missing.
class symbol_binder {
 public:
  explicit symbol_binder(const platform::library& library) : library_(library) {}

  template <class Function>
  void optional(Function*& entry_point, const char* name) {
    entry_point = reinterpret_cast<Function*>(find(name, false));
  }

  template <class Function>
  void required(Function*& entry_point, const char* name) {
    entry_point = reinterpret_cast<Function*>(find(name, true));
  }

  status finish(std::string_view oldest_version) const {
    if (missing_.empty()) {
      return {};
    }
    return fail(errc::runtime_not_found,
                {library_.path, " lacks ", missing_, "; expected ", oldest_version, " or later"});
  }

 private:
  TLAUNCH_COLD void* find(const char* name, bool is_required) {
    void* const found = platform::find_symbol(library_, name);
    if (found == nullptr && is_required) {
      append_item(missing_, name);
    }
    return found;
  }

  const platform::library& library_;
  std::string missing_;
};

/// A vendor's library, opened on first use and kept for good. A failure is not kept: the next use tries
/// again.
template <class Driver>
class opened {
 public:
  static result<const Driver*> get() {
    if (const Driver* driver = instance.load(std::memory_order_acquire)) [[likely]] {
      return driver;
    }
    return open();
  }

  /// Whether a destructor may call the driver: not in a forked child, and not once its exit handlers are due.
  static bool is_usable() { return !exiting.load() && process.load() == platform::process_id(); }

 private:
  TLAUNCH_COLD static result<const Driver*> open() {
    const std::lock_guard lock(mutex);
    if (instance.load() == nullptr) {
      auto driver = std::make_unique<Driver>();
      if (const status ready = driver->open(); !ready) {
        return ready.error();
      }
      process.store(platform::process_id());
      // Registered after the driver's own handlers, so it runs before them.
      static_cast<void>(std::atexit([] { exiting.store(true); }));
      instance.store(driver.release(), std::memory_order_release);
    }
    return instance.load();
  }

  static_assert(std::atomic<const Driver*>::is_always_lock_free);  // also completes the type, as nvcc needs
  static inline std::atomic<const Driver*> instance{nullptr};
  static inline std::atomic<long> process{0};
  static inline std::atomic<bool> exiting{false};
  static inline std::mutex mutex;
};

}  // namespace tlaunch::inline v1::detail
