#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <utility>

#include "../../result.hpp"

namespace tlaunch::inline v1::detail {

/// One kernel's bindings, one for each place where it has run. Reading takes no lock: the list only grows.
/// A `Binding` has the members `where`, `next` and `is_always_checked`.
template <class Binding>
class binding_list {
 public:
  binding_list() = default;
  binding_list(const binding_list&) = delete;
  binding_list& operator=(const binding_list&) = delete;
  ~binding_list() {
    for (const Binding* bound = newest_.load(); bound != nullptr;) {
      delete std::exchange(bound, bound->next);
    }
  }

  /// Null until the kernel has been loaded somewhere.
  [[nodiscard]] const Binding* newest() const { return newest_.load(std::memory_order_acquire); }

  /// Null too if any binding `is_always_checked`, so that the warm path need not ask.
  [[nodiscard]] TLAUNCH_INLINE const Binding* newest_if_warm() const {
    return newest_if_warm_.load(std::memory_order_acquire);
  }

  /// The binding for a place's id, among `first` and those that are older. Null if there is none.
  [[nodiscard]] TLAUNCH_INLINE static const Binding* find(const Binding& first, std::uint64_t id) {
    if (first.where.id == id) [[likely]] {
      return &first;
    }
    return search(first.next, id);
  }

  /// `make()` gives a `result` of a `unique_ptr`. Only one thread at a time runs it.
  template <class Make>
  TLAUNCH_INLINE result<const Binding*> find_or_add(std::uint64_t id, Make make) const {
    const Binding* const first = newest();
    if (const Binding* bound = first != nullptr ? find(*first, id) : nullptr) {
      return bound;
    }
    return add(id, make);
  }

 private:
  template <class Make>
  TLAUNCH_COLD result<const Binding*> add(std::uint64_t id, Make make) const {
    const std::lock_guard lock(mutex_);
    const Binding* const older = newest();
    if (const Binding* bound = search(older, id)) {
      return bound;
    }
    auto made = make();
    if (!made) {
      return made.error();
    }
    (*made)->next = older;
    const Binding* const bound = made->release();
    const bool all_are_warm = !bound->is_always_checked && newest_if_warm() == older;
    newest_.store(bound);
    newest_if_warm_.store(all_are_warm ? bound : nullptr);
    return bound;
  }

  [[nodiscard, gnu::noinline]] static const Binding* search(const Binding* bound, std::uint64_t id) {
    while (bound != nullptr && bound->where.id != id) {
      bound = bound->next;
    }
    return bound;
  }

  mutable std::atomic<const Binding*> newest_if_warm_{nullptr};
  mutable std::atomic<const Binding*> newest_{nullptr};
  mutable std::mutex mutex_;
};

}  // namespace tlaunch::inline v1::detail
