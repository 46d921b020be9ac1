#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

#include "binding.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// One kernel's bindings, one for each place where it has run. Reading takes no lock: the list only grows.
template <class Driver>
class binding_list {
 public:
  /// One of `code` and `borrowed` is null.
  binding_list(std::shared_ptr<shared_code<Driver>> code, void* borrowed)
      : code_(std::move(code)), borrowed_(borrowed) {}
  binding_list(const binding_list&) = delete;
  binding_list& operator=(const binding_list&) = delete;
  ~binding_list() {
    for (const binding<Driver>* bound = newest_.load(); bound != nullptr;) {
      delete std::exchange(bound, bound->next);
    }
  }

  /// Null unless the kernel is loaded where the thread is, and `device` agrees.
  [[nodiscard]] TLAUNCH_INLINE const binding<Driver>* current(integer device) const {
    const binding<Driver>* bound = newest_.load(std::memory_order_acquire);
    std::uint64_t id = 0;
    if (bound == nullptr || !bound->driver->current_place_id(id)) [[unlikely]] {
      return nullptr;
    }
    if (bound->where.id != id) [[unlikely]] {
      bound = find(id);
    }
    return bound != nullptr && (!device.has_value() || device == bound->where.device) ? bound : nullptr;
  }

  /// Moves `scope` to the destination if the thread is not there, and loads the kernel if it has to.
  result<const binding<Driver>*> bind(const plan& kernel, const destination& wanted,
                                      device_scope<Driver>& scope) const {
    if (const binding<Driver>* bound = current(wanted.device)) {
      return bound;
    }
    if (const status entered = scope.enter(wanted); !entered) {
      return entered.error();
    }
    if (const binding<Driver>* bound = find(scope.where().id)) {
      return bound;
    }
    return add(kernel, scope);
  }

 private:
  [[nodiscard, gnu::noinline]] const binding<Driver>* find(std::uint64_t id) const {
    const binding<Driver>* bound = newest_.load(std::memory_order_acquire);
    while (bound != nullptr && bound->where.id != id) {
      bound = bound->next;
    }
    return bound;
  }

  TLAUNCH_COLD result<const binding<Driver>*> add(const plan& kernel,
                                                  const device_scope<Driver>& scope) const {
    const std::lock_guard lock(mutex_);
    if (const binding<Driver>* bound = find(scope.where().id)) {
      return bound;
    }
    auto bound = binder<Driver>(kernel, scope).bind(code_.get(), borrowed_);
    if (!bound) {
      return bound.error();
    }
    (*bound)->next = newest_.load();
    newest_.store(bound->release(), std::memory_order_release);
    return newest_.load();
  }

  mutable std::atomic<const binding<Driver>*> newest_{nullptr};
  std::shared_ptr<shared_code<Driver>> code_;
  void* borrowed_;
  mutable std::mutex mutex_;
};

}  // namespace tlaunch::inline v1::detail::gpu
