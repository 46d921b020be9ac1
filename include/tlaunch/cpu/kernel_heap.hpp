#pragma once

#include <cstddef>

// All that a launcher and runtime.cpp share. They may come from different releases, so a change here needs
// new symbol names.
namespace tlaunch::inline v1::detail::cpu {

/// Where a kernel's `malloc` goes while a launch runs it on this thread.
struct kernel_heap {
  void* (*allocate)(kernel_heap* self, std::size_t bytes, std::size_t alignment);
  bool (*release)(kernel_heap* self, void* memory);  ///< False if the memory is not this heap's.
};

/// Gives the runtime's variable that holds the calling thread's heap, or null outside a launch.
using heap_locator = kernel_heap** (*)();

inline constexpr const char* heap_locator_symbol = "tlaunch_cpu_heap_v1";

}  // namespace tlaunch::inline v1::detail::cpu

/// The locator of a runtime that was linked into the program. Null if none was.
extern "C" [[gnu::weak]] tlaunch::detail::cpu::kernel_heap** tlaunch_cpu_linked_heap_v1();
