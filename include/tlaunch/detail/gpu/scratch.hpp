#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "../../config.hpp"
#include "../device/scratch_checks.hpp"
#include "binding.hpp"
#include "launch_checks.hpp"

namespace tlaunch::inline v1::detail::gpu {

template <class Driver, class Backend>
TLAUNCH_INLINE scratch_request request_for(const plan& kernel, const binding<Driver>& bound,
                                           const config<Backend>& launch, scratch_kind kind) {
  const scratch_need& need =
      kind == scratch_kind::global ? kernel.options.global_scratch : kernel.options.profile_scratch;
  return {saturating_product(kernel.blocks_in(launch.grid), need.bytes_per_block), need.alignment,
          launch.stream, bound.where.device, kind};
}

/// Scratch of one kind. It is given back once its work is enqueued, in stream order, so no two threads,
/// streams or graphs ever share a live buffer.
template <class Driver>
class scratch_lease {
 public:
  scratch_lease(const binding<Driver>& bound, const scratch_request& request, scratch_allocator* allocator)
      : bound_(bound), request_(request), allocator_(allocator) {}
  scratch_lease(scratch_lease&& other) noexcept
      : bound_(other.bound_),
        request_(other.request_),
        allocator_(other.allocator_),
        owned_(std::exchange(other.owned_, nullptr)) {}
  TLAUNCH_INLINE ~scratch_lease() {
    if (owned_ == nullptr) {
      return;
    }
    if (allocator_ != nullptr) {
      allocator_->deallocate(owned_, request_);
    } else if (lacks_pool()) [[unlikely]] {
      waiting_free{bound_.driver, bound_.where}(owned_);
    } else if (bound_.driver->free_async(owned_, request_.stream) != 0) {
      bound_.driver->clear_last_error();
    }
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status acquire(const scratch_buffer& lent, word& address) {
    if (request_.bytes == 0) {
      return {};
    }
    if (is_given(lent)) {
      address = reinterpret_cast<word>(lent.data);
      return check_scratch(".scratch", lent, request_);
    }
    if (request_.bytes > (uint64_max >> 1)) [[unlikely]] {
      return lacking("that is more than any device has");
    }
    if (allocator_ != nullptr) {
      owned_ = allocator_->allocate(request_);
      address = reinterpret_cast<word>(owned_);
      return owned_ != nullptr ? check_scratch(".allocator", {owned_, request_.bytes}, request_)
                               : lacking(".allocator has none");
    }
    return bound_.has_memory_pools || Driver::free_waits_for_device
               ? allocate(address)
               : lacking("the device has no stream-ordered allocation: set .scratch or .allocator");
  }

 private:
  using waiting_free = releaser<Driver, &api::free>;

  [[nodiscard]] bool lacks_pool() const { return Driver::free_waits_for_device && !bound_.has_memory_pools; }

  TLAUNCH_INLINE status allocate(word& address) {
    constexpr std::size_t driver_alignment = 256;
    const std::size_t slack =
        request_.alignment > driver_alignment ? request_.alignment - driver_alignment : 0;
    const Driver& driver = *bound_.driver;
    void* memory = nullptr;
    if (lacks_pool()) [[unlikely]] {
      if (status allocated = allocate_without_pool(memory, request_.bytes + slack); !allocated) {
        return allocated;
      }
    } else if (const int allocated = driver.allocate_async(&memory, request_.bytes + slack, request_.stream))
        [[unlikely]] {
      return allocation_failure(allocated);
    } else {
      owned_ = memory;
    }
    address = (reinterpret_cast<word>(memory) + request_.alignment - 1) & ~(request_.alignment - 1);
    // Triton's instrumentation counts up from zero; its global scratch is written before it is read.
    if (request_.kind == scratch_kind::profile) {
      return driver.check(driver.zero(reinterpret_cast<void*>(address), request_.bytes, request_.stream),
                          "zeroing scratch");
    }
    return {};
  }

  /// The slow way: ordinary memory, whose release waits for the device. A graph that is being captured keeps
  /// it.
  TLAUNCH_COLD status allocate_without_pool(void*& memory, std::size_t bytes) {
    const Driver& driver = *bound_.driver;
    drop_references_given_up();
    const relaxed_capture relaxed(driver);
    const bool is_captured = may_be_capturing(driver, request_.stream);
    if (is_captured && !has_user_objects(driver)) {
      return lacking("this runtime cannot give it to a captured graph: set .scratch or .allocator");
    }
    if (const int allocated = driver.allocate(&memory, bytes)) {
      return allocation_failure(allocated);
    }
    if (!is_captured) {
      owned_ = memory;
      return {};
    }
    const std::shared_ptr<const void> kept(memory, waiting_free{&driver, bound_.where});
    int capture_status = 0;
    void* graph = nullptr;
    unsigned long long id = 0;
    const int asked =
        driver.stream_get_capture_info(request_.stream, &capture_status, &id, &graph, nullptr, nullptr);
    if (asked == 0 && capture_status != capture_status_active) {
      return lacking("the stream's capture has failed");
    }
    return driver.check(asked != 0 ? asked : give_to_graph(driver, graph, kept),
                        "giving scratch to the captured graph");
  }

  TLAUNCH_COLD status lacking(const char* reason) const {
    return fail(errc::out_of_resources, {"needs ", request_.bytes, " bytes of scratch on device ",
                                         request_.device, ", but ", reason});
  }

  TLAUNCH_COLD status allocation_failure(int allocated) const {
    return bound_.driver->failure(allocated, text({"allocating ", request_.bytes, " bytes of scratch"}),
                                  Driver::kind_of_allocation_failure(allocated));
  }

  const binding<Driver>& bound_;
  scratch_request request_;
  scratch_allocator* allocator_;
  void* owned_ = nullptr;
};

}  // namespace tlaunch::inline v1::detail::gpu
