// The devices' address space. All of them share one, in ordinary host memory.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <span>

namespace kfd {

class memory {
 public:
  /// The runtime chooses and reserves the address, and makes the host's view there too.
  bool allocate(std::uint64_t address, std::size_t size) {
    void* const host = mmap(reinterpret_cast<void*>(address), size, PROT_READ | PROT_WRITE,
                            MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (host != MAP_FAILED) {
      pin(address, host, size);
    }
    return host != MAP_FAILED;
  }

  /// A device may know the program's own memory by another address.
  void pin(std::uint64_t address, void* host, std::size_t size) {
    const std::lock_guard lock{mutex_};
    blocks_[address] = {{static_cast<std::byte*>(host), size}};
  }

  void free(std::uint64_t address) {
    const std::lock_guard lock{mutex_};
    blocks_.erase(address);
  }

  void set_mapped(std::uint64_t address, bool is_mapped) {
    const std::lock_guard lock{mutex_};
    blocks_.at(address).is_mapped = is_mapped;
  }

  /// The allocation that holds these bytes, up to their start. Its data is null if they are not mapped.
  std::span<std::byte> before(std::uint64_t address, std::size_t size) {
    const std::lock_guard lock{mutex_};
    auto next = blocks_.upper_bound(address);
    if (next == blocks_.begin()) {
      return {};
    }
    const auto& [start, found] = *--next;
    const bool fits = size <= found.bytes.size() && address - start <= found.bytes.size() - size;
    return found.is_mapped && fits ? found.bytes.first(address - start) : std::span<std::byte>{};
  }

  std::size_t allocated_bytes() {
    const std::lock_guard lock{mutex_};
    std::size_t total = 0;
    for (const auto& [address, held] : blocks_) {
      total += held.bytes.size();
    }
    return total;
  }

 private:
  struct block {
    std::span<std::byte> bytes;
    bool is_mapped = false;
  };

  std::mutex mutex_;
  std::map<std::uint64_t, block> blocks_;
};

}  // namespace kfd
