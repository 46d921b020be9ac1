// What triton-shared's kernels import. It is linked with them, and never into anything else:
//
//   c++ -std=c++20 -O2 -shared -fPIC add.o softmax.s tlaunch/cpu/runtime.cpp -o libkernels.so
//
// The definitions are hidden, so only the kernels of that link see this malloc. With
// TLAUNCH_CPU_STATIC_RUNTIME the allocator's names get the prefix tlaunch_cpu_, for kernels whose imports
// have been renamed to match.

#include <dlfcn.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "../detail/support/rounding.hpp"
#include "kernel_heap.hpp"

#ifdef TLAUNCH_CPU_STATIC_RUNTIME
#define TLAUNCH_ALLOCATOR_NAME(name) "tlaunch_cpu_" name
#else
#define TLAUNCH_ALLOCATOR_NAME(name) name
#endif

namespace {

using tlaunch::detail::cpu::kernel_heap;

constexpr std::size_t malloc_alignment = 64;

constinit thread_local kernel_heap* current_heap = nullptr;

/// The program's own function, which the hidden one of the same name keeps the linker from reaching.
template <class Function>
Function* of_the_host(const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_DEFAULT, name));
}

void* allocate(std::size_t bytes, std::size_t alignment) {
  if (kernel_heap* heap = current_heap) [[likely]] {
    return heap->allocate(heap, bytes, alignment);
  }
  const std::size_t rounded = (bytes + alignment - 1) & ~(alignment - 1);
  return rounded >= bytes ? of_the_host<void*(std::size_t, std::size_t)>("aligned_alloc")(alignment, rounded)
                          : nullptr;
}

/// MLIR's memref of any rank. The descriptor's sizes and strides follow its offset, and count elements.
struct unranked_memref {
  struct descriptor {
    std::byte* allocated;
    std::byte* data;
    std::int64_t offset;
  };

  std::int64_t rank;
  const descriptor* fields;

  [[nodiscard]] const std::int64_t* sizes() const {
    return reinterpret_cast<const std::int64_t*>(fields + 1);
  }
  [[nodiscard]] const std::int64_t* strides() const { return sizes() + rank; }
};

/// A copy as runs that are contiguous on both sides, one for each index of the outer axes.
struct strided_copy {
  const std::int64_t* sizes;
  const std::int64_t* from_strides;
  const std::int64_t* to_strides;
  std::int64_t element_bytes;
  std::int64_t outer_axes;
  std::int64_t run_bytes;

  /// `Bytes` is the length of a run, or 0 if it is not a common element size.
  template <std::size_t Bytes>
  void along(std::int64_t axis, const std::byte* from, std::byte* to) const {
    const std::int64_t count = sizes[axis];
    const std::int64_t from_step = from_strides[axis] * element_bytes;
    const std::int64_t to_step = to_strides[axis] * element_bytes;
    const std::size_t length = Bytes != 0 ? Bytes : static_cast<std::size_t>(run_bytes);
    const bool is_innermost = axis + 1 == outer_axes;
    for (std::int64_t index = 0; index < count; ++index) {
      if (is_innermost) {
        std::memmove(to + index * to_step, from + index * from_step, length);
      } else {
        along<Bytes>(axis + 1, from + index * from_step, to + index * to_step);
      }
    }
  }

  void run(const std::byte* from, std::byte* to) const {
    if (outer_axes == 0) {
      std::memmove(to, from, static_cast<std::size_t>(run_bytes));
      return;
    }
    switch (run_bytes) {
      case 1:
        return along<1>(0, from, to);
      case 2:
        return along<2>(0, from, to);
      case 4:
        return along<4>(0, from, to);
      case 8:
        return along<8>(0, from, to);
      default:
        return along<0>(0, from, to);
    }
  }
};

/// A bf16 is returned in the low 16 bits of a floating-point register.
float in_float_register(std::uint32_t bits) { return std::bit_cast<float>(bits); }

}  // namespace

#ifdef TLAUNCH_CPU_STATIC_RUNTIME
extern "C" kernel_heap** tlaunch_cpu_linked_heap_v1() { return &current_heap; }
#else
extern "C" [[gnu::visibility("default")]] kernel_heap** tlaunch_cpu_heap_v1() { return &current_heap; }
#endif

#pragma GCC visibility push(hidden)
extern "C" {

void* kernel_malloc(std::size_t bytes) __asm__(TLAUNCH_ALLOCATOR_NAME("malloc"));
void* kernel_calloc(std::size_t count, std::size_t size) __asm__(TLAUNCH_ALLOCATOR_NAME("calloc"));
void* kernel_aligned_alloc(std::size_t alignment,
                           std::size_t bytes) __asm__(TLAUNCH_ALLOCATOR_NAME("aligned_alloc"));
void kernel_free(void* memory) __asm__(TLAUNCH_ALLOCATOR_NAME("free"));
void copy_memref(std::int64_t element_bytes, const void* source, const void* target) __asm__("memrefCopy");

void* kernel_malloc(std::size_t bytes) { return allocate(bytes, malloc_alignment); }

// An optimiser turns malloc and memset into this.
void* kernel_calloc(std::size_t count, std::size_t size) {
  std::size_t bytes = 0;
  void* memory = __builtin_mul_overflow(count, size, &bytes) ? nullptr : allocate(bytes, malloc_alignment);
  return memory != nullptr ? std::memset(memory, 0, bytes) : nullptr;
}

void* kernel_aligned_alloc(std::size_t alignment, std::size_t bytes) {
  return alignment != 0 && (alignment & (alignment - 1)) == 0
             ? allocate(bytes, alignment > malloc_alignment ? alignment : malloc_alignment)
             : nullptr;
}

void kernel_free(void* memory) {
  kernel_heap* heap = current_heap;
  if (memory != nullptr && (heap == nullptr || !heap->release(heap, memory))) {
    of_the_host<void(void*)>("free")(memory);
  }
}

void copy_memref(std::int64_t element_bytes, const void* source, const void* target) {
  const auto& from = *static_cast<const unranked_memref*>(source);
  const auto& to = *static_cast<const unranked_memref*>(target);
  const std::int64_t* sizes = from.sizes();
  for (std::int64_t axis = 0; axis < from.rank; ++axis) {
    if (sizes[axis] <= 0) {
      return;
    }
  }
  std::int64_t outer_axes = from.rank;
  std::int64_t run = 1;
  for (; outer_axes > 0; run *= sizes[--outer_axes]) {
    const std::int64_t axis = outer_axes - 1;
    if (sizes[axis] != 1 && (from.strides()[axis] != run || to.strides()[axis] != run)) {
      break;
    }
  }
  strided_copy{sizes, from.strides(), to.strides(), element_bytes, outer_axes, run * element_bytes}.run(
      from.fields->data + from.fields->offset * element_bytes,
      to.fields->data + to.fields->offset * element_bytes);
}

// libgcc has these only from GCC 13. The first runs once for each element, so it takes no detour through
// double.
float __truncsfbf2(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  const bool is_nan = (bits & 0x7FFF'FFFFU) > 0x7F80'0000U;
  return in_float_register(is_nan ? (bits >> 16) | 0x40U : (bits + 0x7FFFU + ((bits >> 16) & 1U)) >> 16);
}

float __truncdfbf2(double value) { return in_float_register(tlaunch::detail::round_to_format<8, 7>(value)); }

}  // extern "C"
#pragma GCC visibility pop
