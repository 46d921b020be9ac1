#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "../detail/device/device_scope.hpp"
#include "api.hpp"

namespace tlaunch::inline v1::detail::cuda {

/// Which context a call runs in. Places are told apart by context id, which unlike a handle is never reused.
template <class Driver>
class contexts : public gpu::driver_base<Driver, api> {
 public:
  TLAUNCH_INLINE bool current_place_id(std::uint64_t& id) const {
    unsigned long long current = 0;
    const bool known = this->context_get_id(nullptr, &current) == 0;
    id = current;
    return known;
  }

  status enter(const destination& wanted, place& where, int& way_back) const {
    int outcome = this->context_get_current(&where.context);
    if (outcome == 0 && where.context != nullptr) {
      outcome = this->context_get_device(&where.device);
    }
    const bool stays = where.context != nullptr && wanted.device.value_or(where.device) == where.device;
    if (outcome == 0 && !stays) {
      outcome = move_to(wanted, where, way_back);
    }
    unsigned long long id = 0;
    outcome = outcome != 0 ? outcome : this->context_get_id(where.context, &id);
    where.id = id;
    return this->check(outcome, "finding a context");
  }

  status reenter(const place& where, int& way_back) const {
    constexpr int context_is_destroyed = 709;
    unsigned long long id = 0;
    int outcome = this->context_get_id(where.context, &id);
    outcome = outcome != 0 ? outcome : id != where.id ? context_is_destroyed : push(where.context, way_back);
    return this->check(outcome, "returning to a context");
  }

  void leave(int /*way_back*/) const {
    void* popped = nullptr;
    this->context_pop(&popped);
  }

  /// Gives the thread the device's primary context, to keep.
  status select(int device) const {
    void* context = nullptr;
    if (const int retained = primary(device, context)) {
      return this->failure(retained, "cuDevicePrimaryCtxRetain");
    }
    return this->check(this->context_set_current(context), "cuCtxSetCurrent");
  }

 protected:
  void size_for_devices() {
    primaries_ = std::vector<std::atomic<void*>>(static_cast<std::size_t>(this->device_count));
  }

 private:
  /// A named device is visited. A thread that has no context yet is given one to keep, as the runtime does.
  int move_to(const destination& wanted, place& where, int& way_back) const {
    constexpr std::uintptr_t last_default_stream = 2;
    int outcome = 0;
    if (!wanted.device.has_value() && reinterpret_cast<std::uintptr_t>(wanted.stream) > last_default_stream) {
      outcome = this->stream_get_context(wanted.stream, &where.context);
    } else {
      outcome = primary(
          static_cast<int>(wanted.device.value_or(wanted.tensor_device < 0 ? 0 : wanted.tensor_device)),
          where.context);
    }
    if (outcome == 0) {
      outcome = wanted.device.has_value() ? push(where.context, way_back)
                                          : this->context_set_current(where.context);
    }
    return outcome != 0 ? outcome : this->context_get_device(&where.device);
  }

  int push(void* context, int& way_back) const {
    const int pushed = this->context_push(context);
    way_back = pushed == 0 ? 0 : -1;
    return pushed;
  }

  /// Retained once and never released, unless the program resets the device.
  int primary(int device, void*& context) const {
    constexpr int invalid_device = 101;
    if (device < 0 || device >= this->device_count) {
      return invalid_device;
    }
    std::atomic<void*>& kept = primaries_[static_cast<std::size_t>(device)];
    context = kept.load(std::memory_order_acquire);
    unsigned long long id = 0;
    if (context != nullptr && this->context_get_id(context, &id) == 0) {
      return 0;
    }
    const int retained = this->primary_context_retain(&context, device);
    kept.store(retained == 0 ? context : nullptr, std::memory_order_release);
    return retained;
  }

  mutable std::vector<std::atomic<void*>> primaries_;
};

}  // namespace tlaunch::inline v1::detail::cuda
