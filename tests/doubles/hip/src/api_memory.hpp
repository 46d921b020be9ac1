// Entry points for memory. Device addresses are not mapped on the host, and are never reused.
#pragma once

#include "api_device.hpp"

namespace hip_double {

/// The allocation, live or not, that holds this address.
inline allocation* allocation_at(std::uintptr_t address) {
  auto next = the().allocations.upper_bound(address);
  if (next == the().allocations.begin()) {
    return nullptr;
  }
  auto& found = (--next)->second;
  return address - found.address < found.size ? &found : nullptr;
}

inline allocation* allocation_at(const void* pointer) {
  return allocation_at(reinterpret_cast<std::uintptr_t>(pointer));
}

inline allocation& live_allocation(const void* pointer, int code) {
  auto* const found = allocation_at(pointer);
  require(found != nullptr && !found->released, code);
  return *found;
}

inline bool is_shared_host_memory(std::uintptr_t address) {
  return the().shares_host_memory && address >= 4096 && allocation_at(address) == nullptr;
}

inline std::byte* device_bytes(std::uintptr_t address, std::size_t size) {
  const auto* const memory = allocation_at(address);
  if (is_shared_host_memory(address)) {
    return reinterpret_cast<std::byte*>(address);
  }
  if (memory == nullptr || !memory->bytes || size > memory->size - (address - memory->address)) {
    return nullptr;
  }
  return memory->bytes.get() + (address - memory->address);
}

// Only the start is filled with junk, so that a buffer of gigabytes takes no real memory.
inline std::shared_ptr<std::byte> fresh_bytes(std::size_t size) {
  std::shared_ptr<std::byte> bytes{static_cast<std::byte*>(std::malloc(size)), std::free};
  require(bytes != nullptr, out_of_memory);
  std::memset(bytes.get(), 0xCD, std::min(size, std::size_t{1} << 20U));
  return bytes;
}

inline allocation& reserve(std::size_t size, int device) {
  require(size <= device_memory_bytes, out_of_memory);
  // Aligned to the 256 bytes that HIP promises and to no more, with a gap after each.
  static std::uintptr_t next = 0x2000'0000'0100;
  auto& made = the().allocations[next];
  made.address = next;
  made.size = size;
  made.device = device;
  next += (size / 4096 + 2) * 4096;
  return made;
}

inline allocation& allocation_to_free(void* pointer, bool is_host) {
  auto& memory = live_allocation(pointer, invalid_value);
  require(memory.address == reinterpret_cast<std::uintptr_t>(pointer) && memory.is_host == is_host);
  return memory;
}

inline void check_not_in_use(const allocation& memory, const ordering& order) {
  if (may_run_later(order, [&](const work& task) { return std::ranges::count(task.uses, &memory) > 0; })) {
    violation("memory is freed while queued work uses it");
  }
}

inline void free_now(void* pointer, bool is_host) {
  forbid_during_strict_capture();
  if (pointer == nullptr) {
    return;
  }
  auto& memory = allocation_to_free(pointer, is_host);
  if (the().free_waits) {
    run_device(memory.device);
  }
  check_not_in_use(memory, {});
  memory.released = true;
  memory.bytes.reset();
}

/// One end of a copy or a fill: device memory, or ordinary host memory.
struct copy_end {
  const void* pointer;
  std::size_t size;
  allocation* memory = allocation_at(pointer);

  [[nodiscard]] bool on_device() const { return memory != nullptr && !memory->is_host; }

  void check(work& task) const {
    require(pointer != nullptr);
    if (memory != nullptr) {
      const auto offset = reinterpret_cast<std::uintptr_t>(pointer) - memory->address;
      require(!memory->released && size <= memory->size - offset);
      task.uses.push_back(memory);
    }
  }

  /// Null if it has been freed since, which was noted then.
  [[nodiscard]] void* bytes() const {
    return memory == nullptr ? const_cast<void*>(pointer)
                             : device_bytes(reinterpret_cast<std::uintptr_t>(pointer), size);
  }
};

inline work copy_work(void* to, const void* from, std::size_t size, int kind) {
  constexpr int inferred = 4;
  const copy_end target{to, size};
  const copy_end source{from, size};
  work task;
  target.check(task);
  source.check(task);
  if (kind != inferred && kind != (source.on_device() ? 2 : 0) + (target.on_device() ? 1 : 0)) {
    refuse_violation("a copy's direction does not match its pointers");
  }
  task.run = [=] {
    if (target.bytes() != nullptr && source.bytes() != nullptr) {
      std::memmove(target.bytes(), source.bytes(), size);
    }
  };
  return task;
}

inline work fill_work(void* to, int value, std::size_t size) {
  const copy_end target{to, size};
  require(target.memory != nullptr || is_shared_host_memory(reinterpret_cast<std::uintptr_t>(to)));
  work task;
  target.check(task);
  task.run = [=] {
    if (target.bytes() != nullptr) {
      std::memset(target.bytes(), value, size);
    }
  };
  return task;
}

inline void run_on_null_stream(work task) {
  forbid_during_any_capture(capture_implicit);
  auto& queue = stream_from(nullptr);
  enqueue(queue, std::move(task));
  run_until(queue.tail);
  report_fault(queue.device);
}

HIP_DOUBLE_EXPORT int hipMalloc(void** pointer, std::size_t size) {
  return enter(__func__, [&] {
    forbid_during_strict_capture();
    output(pointer) = nullptr;
    if (size > 0) {
      auto& memory = reserve(size, this_thread.device);
      memory.bytes = fresh_bytes(size);
      *pointer = reinterpret_cast<void*>(memory.address);
    }
  });
}

HIP_DOUBLE_EXPORT int hipHostMalloc(void** pointer, std::size_t size, unsigned /*flags*/) {
  return enter(__func__, [&] {
    forbid_during_strict_capture();
    output(pointer) = nullptr;
    if (size > 0) {
      const auto bytes = fresh_bytes(size);
      const auto address = reinterpret_cast<std::uintptr_t>(*pointer = bytes.get());
      the().pinned.push_back(bytes);
      the().allocations[address] = {.address = address,
                                    .size = size,
                                    .device = this_thread.device,
                                    .is_host = true,
                                    .created = {},
                                    .bytes = bytes};
    }
  });
}

HIP_DOUBLE_EXPORT int hipFree(void* pointer) {
  return enter(__func__, [&] { free_now(pointer, false); });
}

HIP_DOUBLE_EXPORT int hipHostFree(void* pointer) {
  return enter(__func__, [&] { free_now(pointer, true); });
}

HIP_DOUBLE_EXPORT int hipMallocAsync(void** pointer, std::size_t size, handle on) {
  return enter(__func__, [&] {
    auto& queue = stream_from(on);
    require(device_at(queue.device).limit(memory_pools_supported) != 0, not_supported);
    output(pointer) = nullptr;
    if (size == 0) {
      return;
    }
    auto& memory = reserve(size, queue.device);
    memory.released = true;  // in case the stream refuses
    submit(queue, {.run = [&memory] { memory.bytes = fresh_bytes(memory.size); }});
    memory.released = false;
    memory.in_graph = queue.capturing != nullptr;
    memory.created = {{queue.id, count_in(queue.tail, queue.id)}};
    *pointer = reinterpret_cast<void*>(memory.address);
  });
}

HIP_DOUBLE_EXPORT int hipFreeAsync(void* pointer, handle on) {
  return enter(__func__, [&] {
    auto& queue = stream_from(on);
    if (pointer == nullptr) {
      return;
    }
    auto& memory = allocation_to_free(pointer, false);
    require(!queue.capturing || memory.in_graph);
    submit(queue, {.run = [&memory] { memory.bytes.reset(); }, .uses = {&memory}});
    if (!queue.capturing) {
      check_not_in_use(memory, queue.tail);
    }
    memory.released = true;
  });
}

HIP_DOUBLE_EXPORT int hipMemcpy(void* to, const void* from, std::size_t size, int kind) {
  return enter(__func__, [&] {
    if (size > 0) {
      run_on_null_stream(copy_work(to, from, size, kind));
    }
  });
}

HIP_DOUBLE_EXPORT int hipMemcpyAsync(void* to, const void* from, std::size_t size, int kind, handle on) {
  return enter(__func__, [&] {
    if (auto& queue = stream_from(on); size > 0) {
      submit(queue, copy_work(to, from, size, kind));
    }
  });
}

HIP_DOUBLE_EXPORT int hipMemset(void* to, int value, std::size_t size) {
  return enter(__func__, [&] {
    if (size > 0) {
      run_on_null_stream(fill_work(to, value, size));
    }
  });
}

HIP_DOUBLE_EXPORT int hipMemsetAsync(void* to, int value, std::size_t size, handle on) {
  return enter(__func__, [&] {
    if (auto& queue = stream_from(on); size > 0) {
      submit(queue, fill_work(to, value, size));
    }
  });
}

HIP_DOUBLE_EXPORT int hipPointerGetAttribute(void* result, int which, void* pointer) {
  return enter(__func__, [&] {
    require(result != nullptr);
    const auto give = [result](auto value) { std::memcpy(result, &value, sizeof value); };
    if (which == 3 && is_shared_host_memory(reinterpret_cast<std::uintptr_t>(pointer))) {
      return give(pointer);
    }
    const auto& memory = live_allocation(pointer, invalid_value);
    switch (which) {
      case 2:  // MEMORY_TYPE, renumbered in 6.0
        return give((memory.is_host ? 0 : 1) + (the().release >= 600 ? 1 : 0));
      case 3:  // DEVICE_POINTER
        return give(pointer);
      case 9:  // DEVICE_ORDINAL
        return give(memory.device);
      case 12:  // RANGE_SIZE, which really is cut to 32 bits
        return give(static_cast<std::uint32_t>(memory.size));
      default:
        throw refusal{invalid_value};
    }
  });
}

HIP_DOUBLE_EXPORT int hipMemGetAddressRange(void** base, std::size_t* size, void* pointer) {
  return enter(__func__, [&] {
    const auto& memory = live_allocation(pointer, not_found);
    output(base) = reinterpret_cast<void*>(memory.address);
    output(size) = memory.size;
  });
}

}  // namespace hip_double
