#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "binding.hpp"

namespace tlaunch::inline v1::detail::npu {

/// One kernel's bindings, one for each device where it has run. Reading takes no lock: the list only grows.
class binding_list {
 public:
  /// One of `code` and `borrowed` is null.
  binding_list(std::shared_ptr<shared_code> code, const void* borrowed)
      : code_(std::move(code)), borrowed_(borrowed) {}

  /// The head of the list, for `find`, if the kernel's plan is simple. Otherwise null.
  [[nodiscard]] TLAUNCH_INLINE const binding* newest_if_simple() const {
    return newest_if_simple_.load(std::memory_order_acquire);
  }

  TLAUNCH_INLINE static const binding* find(const binding* bound, int device) {
    while (bound != nullptr && bound->where.device != device) [[unlikely]] {
      bound = bound->next;
    }
    return bound;
  }

  /// The thread's device, if the kernel is loaded there.
  [[nodiscard]] integer current_device() const {
    const binding* newest = newest_.load(std::memory_order_acquire);
    int device = -1;
    const bool is_loaded =
        newest != nullptr && newest->api.get_device(&device) == 0 && find(newest, device) != nullptr;
    return is_loaded ? integer(device) : integer();
  }

  /// Moves `scope` to the destination, and loads the kernel if it has to.
  result<const binding*> bind(const plan& kernel, const destination& wanted, device_scope& scope) const {
    if (const status entered = scope.enter(wanted); !entered) {
      return entered.error();
    }
    if (const binding* bound = find(newest_.load(std::memory_order_acquire), scope.where().device)) {
      return bound;
    }
    const std::lock_guard lock(mutex_);
    if (const binding* bound = find(newest_.load(), scope.where().device)) {
      return bound;
    }
    auto made = binding::create(kernel, scope, code_.get(), borrowed_);
    if (!made) {
      return made.error();
    }
    (*made)->next = newest_.load();
    const binding* bound = owned_.emplace_back(std::move(*made)).get();
    newest_.store(bound);
    newest_if_simple_.store(kernel.is_simple() ? bound : nullptr);
    return bound;
  }

 private:
  mutable std::atomic<const binding*> newest_if_simple_{nullptr};
  mutable std::atomic<const binding*> newest_{nullptr};
  std::shared_ptr<shared_code> code_;
  const void* borrowed_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<binding>> owned_;
};

}  // namespace tlaunch::inline v1::detail::npu
