#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

#include "../detail/support/macros.hpp"
#include "kernel_heap.hpp"

// Present only under AddressSanitizer.
extern "C" [[gnu::weak]] void __asan_poison_memory_region(const volatile void*, std::size_t);
extern "C" [[gnu::weak]] void __asan_unpoison_memory_region(const volatile void*, std::size_t);

namespace tlaunch::inline v1::detail::cpu {

/// One loaded copy of runtime.cpp, or none.
struct runtime_link {
  heap_locator locate = nullptr;
  std::uint64_t id = 1;  ///< Never reused, as an unloaded library's addresses are.

  static runtime_link to(heap_locator locate) {
    static std::atomic<std::uint64_t> count{0};
    // A kernel may be made by one hidden copy of tlaunch and launched by another, so each copy counts from a
    // place of its own, scattered by its address.
    const std::uint64_t first = reinterpret_cast<std::uintptr_t>(&count) * 0x9E37'79B9'7F4A'7C15;
    return locate != nullptr ? runtime_link{locate, first + ++count} : runtime_link{};
  }
};

/// One thread's memory for the temporaries of kernels, which never free them. It grows by adding blocks, so
/// nothing moves. Offsets run through all the blocks, so one number says what is in use.
class arena : public kernel_heap {
 public:
  /// It has no destructor, so a launch needs no guard to reach it, and works in a static destructor.
  static arena& of_this_thread();

  /// What is in use, for `rewind`.
  TLAUNCH_INLINE std::size_t mark() {
    if (*watch_.x != watch_.seen) {
      watch_.seen = *watch_.x;
      used_ = watch_.mark;
    }
    return used_;
  }
  void rewind(std::size_t mark) { used_ = mark; }

  /// The arena rewinds by itself when it next sees that the running program's x has changed. That leaves
  /// nothing to do between two programs, where a single store would show.
  struct watch {
    static constexpr std::uint64_t no_program = 0;

    const std::uint64_t* x = &no_program;
    std::uint64_t seen = no_program;
    std::size_t mark = 0;
  };
  watch exchange(const watch& next) { return std::exchange(watch_, next); }

  /// The runtime's variable for this thread's heap. Asking costs three calls, so the last answer is kept.
  TLAUNCH_INLINE kernel_heap*& variable_in(const runtime_link& runtime) {
    if (runtime.id != last_runtime_) [[unlikely]] {
      last_variable_ = runtime.locate != nullptr ? runtime.locate() : &unread_variable_;
      last_runtime_ = runtime.id;
    }
    return *last_variable_;
  }

 private:
  struct block {
    block* next;
    std::size_t begin;
    std::size_t end;

    [[nodiscard]] std::uintptr_t address_of(std::size_t offset) const {
      return reinterpret_cast<std::uintptr_t>(this + 1) + (offset - begin);
    }
  };

  struct frees_at_thread_exit {
    ~frees_at_thread_exit() {
      arena& self = of_this_thread();
      while (self.first_ != nullptr) {
        std::free(std::exchange(self.first_, self.first_->next));
      }
      self.used_ = 0;
    }
  };

  static constexpr std::size_t first_block_bytes = std::size_t{1} << 18;
  static constexpr std::size_t largest_request = std::size_t{1} << 48;
  static constexpr std::size_t red_zone_bytes = 64;

  constexpr arena()
      : kernel_heap{
            [](kernel_heap* self, std::size_t bytes, std::size_t alignment) {
              return static_cast<arena*>(self)->take(bytes, alignment);
            },
            [](kernel_heap* self, void* memory) { return static_cast<arena*>(self)->give_back(memory); }} {}

  void* take(std::size_t bytes, std::size_t alignment) {
    if (bytes > largest_request || alignment > largest_request) {
      return nullptr;
    }
    const std::size_t used = mark();
    const std::size_t padded = bytes + red_zone_bytes;
    std::size_t capacity = 0;
    for (block** link = &first_; *link != nullptr || grow(*link, capacity, padded + alignment);
         link = &(*link)->next) {
      const block& current = **link;
      const std::size_t from = used > current.begin ? used : current.begin;
      const std::size_t start = from + (-current.address_of(from) & (alignment - 1));
      if (start + padded <= current.end) {
        newest_ = {reinterpret_cast<std::byte*>(current.address_of(start)), used, start + padded};
        used_ = newest_.after;
        if (__asan_poison_memory_region != nullptr) [[unlikely]] {
          __asan_unpoison_memory_region(newest_.memory, bytes);
          __asan_poison_memory_region(newest_.memory + bytes, red_zone_bytes);
        }
        return newest_.memory;
      }
      capacity = current.end;
    }
    return nullptr;
  }

  /// Only the newest allocation can be reused before its program ends.
  bool give_back(void* memory) {
    if (memory == newest_.memory && used_ == newest_.after) {
      used_ = newest_.before;
      return true;
    }
    const auto address = reinterpret_cast<std::uintptr_t>(memory);
    for (const block* current = first_; current != nullptr; current = current->next) {
      if (address >= current->address_of(current->begin) && address < current->address_of(current->end)) {
        return true;
      }
    }
    return false;
  }

  /// Each block at least doubles the capacity, which keeps the list short.
  TLAUNCH_COLD static bool grow(block*& link, std::size_t capacity, std::size_t needed) {
    static thread_local const frees_at_thread_exit owner;
    const std::size_t usual = capacity > first_block_bytes ? capacity : first_block_bytes;
    const std::size_t bytes = needed > usual ? needed : usual;
    void* memory = std::malloc(sizeof(block) + bytes);
    link = memory != nullptr ? new (memory) block{nullptr, capacity, capacity + bytes} : nullptr;
    return link != nullptr;
  }

  struct allocation {
    std::byte* memory = nullptr;
    std::size_t before = 0;
    std::size_t after = 0;
  };

  std::size_t used_ = 0;
  watch watch_;
  block* first_ = nullptr;
  allocation newest_;
  std::uint64_t last_runtime_ = 0;
  kernel_heap** last_variable_ = nullptr;
  kernel_heap* unread_variable_ = nullptr;  ///< Stands in for a kernel that has no runtime.
};

inline arena& arena::of_this_thread() {
  static constinit thread_local arena instance;
  return instance;
}

/// Lends this thread's arena to a runtime. What an enclosing launch has allocated stays.
class arena_loan {
 public:
  TLAUNCH_INLINE explicit arena_loan(const runtime_link& runtime)
      : arena_(arena::of_this_thread()),
        mark_(arena_.mark()),
        variable_(arena_.variable_in(runtime)),
        previous_(std::exchange(variable_, &arena_)) {}
  arena_loan(const arena_loan&) = delete;
  arena_loan& operator=(const arena_loan&) = delete;
  TLAUNCH_INLINE ~arena_loan() {
    arena_.rewind(mark_);
    variable_ = previous_;
  }

  [[nodiscard]] std::size_t mark() const { return mark_; }

 private:
  arena& arena_;
  std::size_t mark_;
  kernel_heap*& variable_;
  kernel_heap* previous_;
};

/// A loan for many programs. A program ends when `x` changes, or with `end_row`.
class grid_loan {
 public:
  TLAUNCH_INLINE grid_loan(const runtime_link& runtime, const std::uint64_t& x)
      : loan_(runtime), outer_(arena::of_this_thread().exchange({&x, x, loan_.mark()})) {}
  grid_loan(const grid_loan&) = delete;
  grid_loan& operator=(const grid_loan&) = delete;
  TLAUNCH_INLINE ~grid_loan() { arena::of_this_thread().exchange(outer_); }

  TLAUNCH_INLINE void end_row() const { arena::of_this_thread().rewind(loan_.mark()); }

 private:
  arena_loan loan_;
  arena::watch outer_;
};

}  // namespace tlaunch::inline v1::detail::cpu
