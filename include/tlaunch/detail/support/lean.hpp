#pragma once

#include <cstddef>
#include <memory>
#include <new>

#include "macros.hpp"

// Every file that makes a kernel compiles the loader. There, each type in a `std::vector` costs it some 80
// functions, and each `std::make_shared` some 40. These do the same work in a few.
namespace tlaunch::inline v1::detail {

/// A `std::vector` that changes only at its end. It is moved and never copied.
template <class T>
class lean_vector {
 public:
  lean_vector() = default;
  lean_vector(lean_vector&& other) noexcept : first_(other.first_), end_(other.end_), limit_(other.limit_) {
    other.first_ = other.end_ = other.limit_ = nullptr;
  }
  lean_vector& operator=(lean_vector&& other) noexcept {
    const lean_vector dropped(static_cast<lean_vector&&>(*this));
    first_ = other.first_;
    end_ = other.end_;
    limit_ = other.limit_;
    other.first_ = other.end_ = other.limit_ = nullptr;
    return *this;
  }
  ~lean_vector() { release(); }

  [[nodiscard]] std::size_t size() const noexcept { return static_cast<std::size_t>(end_ - first_); }
  [[nodiscard]] bool empty() const noexcept { return first_ == end_; }
  [[nodiscard]] T* begin() noexcept { return first_; }
  [[nodiscard]] T* end() noexcept { return end_; }
  [[nodiscard]] const T* begin() const noexcept { return first_; }
  [[nodiscard]] const T* end() const noexcept { return end_; }
  T& operator[](std::size_t index) noexcept { return first_[index]; }
  const T& operator[](std::size_t index) const noexcept { return first_[index]; }

  /// Returns the new element. If memory runs out, nothing has changed.
  [[gnu::noinline]] T& push_back(T item) {
    static_assert(noexcept(T(static_cast<T&&>(item))) && alignof(T) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__);
    if (end_ == limit_) {
      const std::size_t capacity = 2 * size() + 1;
      T* const larger = static_cast<T*>(::operator new(capacity * sizeof(T)));
      T* next = larger;
      for (T* old = first_; old != end_; ++old) {
        ::new (static_cast<void*>(next++)) T(static_cast<T&&>(*old));
      }
      release();
      first_ = larger;
      end_ = next;
      limit_ = larger + capacity;
    }
    T& given = item;  // nvcc would warn that a parameter which is only cast is never used.
    return *::new (static_cast<void*>(end_++)) T(static_cast<T&&>(given));
  }

  template <class Range>
  void append(const Range& items) {
    for (std::size_t index = 0; index < items.size(); ++index) {
      push_back(items[index]);
    }
  }

  void pop_back() noexcept { (--end_)->~T(); }

 private:
  [[gnu::noinline]] void release() noexcept {
    for (T* item = first_; item != end_; ++item) {
      item->~T();
    }
    ::operator delete(first_);
  }

  T* first_ = nullptr;
  T* end_ = nullptr;
  T* limit_ = nullptr;
};

template <class Void>
TLAUNCH_COLD std::shared_ptr<Void> owner_of(Void* made, void (*destroy)(const void*)) {
  return {made, destroy};
}

/// As `std::make_shared`, but all types have the same kind of control block.
template <class T, class... Arguments>
std::shared_ptr<T> make_lean_shared(Arguments&&... arguments) {
  T* const made = new T(static_cast<Arguments&&>(arguments)...);
  return {owner_of<const void>(made, [](const void* kept) { delete static_cast<const T*>(kept); }), made};
}

}  // namespace tlaunch::inline v1::detail
