#pragma once

#include <cstddef>
#include <cstdint>

#include "../../config.hpp"
#include "binding.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// One launch's scratch of one kind. It is given back once the launch is enqueued, in stream order, so no two
/// threads, streams or graphs ever share a live buffer.
template <class Driver>
class scratch_lease {
 public:
  scratch_lease() = default;
  scratch_lease(const scratch_lease&) = delete;
  scratch_lease& operator=(const scratch_lease&) = delete;
  ~scratch_lease() {
    if (owned_ == nullptr) {
      return;
    }
    if (allocator_ != nullptr) {
      allocator_->deallocate(owned_, request_);
    } else if (driver_->free_async(owned_, request_.stream) != 0) {
      driver_->clear_last_error();
    }
  }

  TLAUNCH_THROWS status acquire(const binding<Driver>& bound, const scratch_request& request,
                                const scratch_buffer& lent, scratch_allocator* allocator, word& address) {
    if (request.bytes == 0) {
      return {};
    }
    if (request.bytes > (uint64_max >> 1)) {
      return fail(errc::out_of_resources, {"this grid needs more than 2^63 bytes of scratch"});
    }
    driver_ = bound.driver;
    request_ = request;
    allocator_ = allocator;
    if (lent.data != nullptr || lent.bytes != 0) {
      return take(".scratch", lent, address);
    }
    if (allocator != nullptr) {
      owned_ = allocator->allocate(request);
      if (owned_ == nullptr) {
        return fail(errc::out_of_resources, {".allocator has no ", request.bytes, " bytes of scratch"});
      }
      return take(".allocator", {owned_, request.bytes}, address);
    }
    if (!bound.has_memory_pools) {
      return fail(errc::out_of_resources,
                  {"needs ", request.bytes, " bytes of scratch, but device ", request.device,
                   " has no stream-ordered allocation: set .scratch or .allocator"});
    }
    return allocate(address);
  }

 private:
  status take(const char* source, const scratch_buffer& buffer, word& address) const {
    address = reinterpret_cast<word>(buffer.data);
    if (address == 0 || buffer.bytes < request_.bytes || address % request_.alignment != 0) {
      return fail(errc::bad_argument,
                  {source, ": expected ", request_.bytes, " bytes aligned to ", request_.alignment, ", got ",
                   buffer.bytes, " bytes at ", hex(address)});
    }
    return {};
  }

  status allocate(word& address) {
    constexpr std::size_t driver_alignment = 256;
    const std::size_t slack =
        request_.alignment > driver_alignment ? request_.alignment - driver_alignment : 0;
    void* memory = nullptr;
    if (const int allocated = driver_->allocate_async(&memory, request_.bytes + slack, request_.stream)) {
      return driver_->failure(allocated, text({"allocating ", request_.bytes, " bytes of scratch"}),
                              allocated == code::out_of_memory ? errc::out_of_resources : errc::driver_error);
    }
    owned_ = memory;
    address = align_up<word>(reinterpret_cast<word>(memory), request_.alignment);
    // Triton's instrumentation counts up from zero; its global scratch is written before it is read.
    if (request_.kind == scratch_kind::profile) {
      return driver_->check(driver_->zero(reinterpret_cast<void*>(address), request_.bytes, request_.stream),
                            "zeroing scratch");
    }
    return {};
  }

  const Driver* driver_ = nullptr;
  scratch_allocator* allocator_ = nullptr;
  void* owned_ = nullptr;
  scratch_request request_;
};

}  // namespace tlaunch::inline v1::detail::gpu
