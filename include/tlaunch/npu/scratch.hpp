#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "../config.hpp"
#include "../detail/device/scratch_checks.hpp"
#include "driver.hpp"

// Where a launch's workspace and locks live.
namespace tlaunch::inline v1::detail::npu {

inline constexpr std::size_t scratch_alignment = 64;

struct return_to_allocator {
  scratch_allocator* allocator = nullptr;
  scratch_request request;

  /// Without an allocator, the memory is the caller's own.
  void operator()(void* memory) const {
    if (allocator != nullptr) {
      allocator->deallocate(memory, request);
    }
  }
};

using user_scratch = std::unique_ptr<void, return_to_allocator>;

/// The buffer that the caller lent, which has been checked, or else the allocator's. With neither, nothing.
TLAUNCH_THROWS inline status take_scratch(const scratch_buffer& lent, scratch_allocator* allocator,
                                          const scratch_request& request, user_scratch& out) {
  if (lent.data != nullptr || allocator == nullptr) {
    out.reset(lent.data);
    return {};
  }
  out = user_scratch(allocator->allocate(request), {allocator, request});
  if (out == nullptr) {
    return fail(errc::out_of_resources,
                {".allocator has no ", request.bytes, " bytes for the workspace and locks"});
  }
  return check_scratch(".allocator", {out.get(), request.bytes}, request);
}

/// One buffer for each stream of a device, shared by the kernels that use it and freed with the last of them.
/// A stream runs one kernel at a time, so its next launch can have the same buffer without waiting.
class scratch_pool {
 public:
  scratch_pool(const driver& api, const place& where) : driver_(api), where_(where) {}

  static std::shared_ptr<scratch_pool> of(const device_scope& scope) {
    struct registry {
      std::mutex mutex;
      std::map<int, std::weak_ptr<scratch_pool>> by_device;
    };
    static auto* const pools = new registry;
    const std::lock_guard lock(pools->mutex);
    std::weak_ptr<scratch_pool>& known = pools->by_device[scope.where().device];
    std::shared_ptr<scratch_pool> pool = known.lock();
    if (pool == nullptr) {
      known = pool = std::make_shared<scratch_pool>(scope.driver(), scope.where());
    }
    return pool;
  }

  /// Calls `enqueue` with the stream's buffer. No other launch comes between the work that it enqueues.
  template <class Enqueue>
  status with_buffer(void* stream, std::uint64_t bytes, Enqueue enqueue) {
    // The null stream is a context's, and threads may have made contexts of their own.
    static thread_local char own_null_stream = 0;
    const void* key = stream != nullptr ? stream : &own_null_stream;
    const std::lock_guard lock(mutex_);
    auto found = arenas_.find(key);
    if (found == arenas_.end() || found->second.bytes < bytes) [[unlikely]] {
      if (status grown = grow(key, stream, bytes); !grown) {
        return grown;
      }
      found = arenas_.find(key);
    }
    return enqueue(found->second.buffers.back().get());
  }

 private:
  /// The runtime does not say when a stream is destroyed, so buffers are collected when there are this many.
  static constexpr std::size_t most_streams = 128;

  struct arena {
    std::vector<device_memory> buffers;  ///< The last is current. Queued work may still use the others.
    std::uint64_t bytes = 0;
  };

  TLAUNCH_COLD status grow(const void* key, void* stream, std::uint64_t needed) {
    std::uint64_t bytes = needed;
    if (const auto found = arenas_.find(key); found != arenas_.end()) {
      // Doubling bounds both the number of allocations and what the outgrown buffers hold.
      bytes = needed / 2 < found->second.bytes ? 2 * found->second.bytes : needed;
      if (driver_.stream_query != nullptr && driver_.stream_query(stream) == 0) {
        free_idle(found->second);
        arenas_.erase(found);
      }
    } else if (arenas_.size() >= most_streams) {
      if (status emptied = drain(); !emptied) {
        return emptied;
      }
    }
    auto memory = allocate(driver_, where_, bytes, "the workspace and locks");
    if (!memory && memory.error().code() == errc::out_of_resources && (bytes != needed || !arenas_.empty())) {
      if (status emptied = drain(); !emptied) {
        return emptied;
      }
      bytes = needed;
      static_cast<void>(memory = allocate(driver_, where_, bytes, "the workspace and locks"));  // for nvcc
    }
    if (!memory) {
      return memory.error();
    }
    arena& grown = arenas_[key];
    grown.buffers.push_back(std::move(*memory));
    grown.bytes = bytes;
    return {};
  }

  void free_idle(arena& idle) const {
    for (device_memory& buffer : idle.buffers) {
      driver_.free_now(buffer.release());
    }
  }

  status drain() {
    if (const int waited = driver_.device_synchronize()) {
      return driver::failure(waited, "waiting to free workspaces");
    }
    for (auto& [stream, idle] : arenas_) {
      free_idle(idle);
    }
    arenas_.clear();
    return {};
  }

  const driver& driver_;
  place where_;
  std::mutex mutex_;
  std::map<const void*, arena> arenas_;
};

}  // namespace tlaunch::inline v1::detail::npu
