#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>

#include "object.hpp"

namespace tlaunch::inline v1::detail::python {

/// Working space for one call: on the stack up to `Inline` elements, which start uninitialised.
template <class T, std::size_t Inline>
class small_vector {
  static_assert(std::is_trivial_v<T>);

 public:
  TLAUNCH_INLINE small_vector() { data_ = storage_.data(); }
  TLAUNCH_INLINE explicit small_vector(std::size_t size) : small_vector() { resize(size); }
  small_vector(const small_vector&) = delete;
  small_vector& operator=(const small_vector&) = delete;
  ~small_vector() = default;

  TLAUNCH_INLINE void resize(std::size_t size) {
    if (size > capacity_) [[unlikely]] {
      grow(size);
    }
    size_ = size;
  }

  /// The new element is uninitialised.
  TLAUNCH_INLINE T& append() {
    const std::size_t index = size_;
    resize(index + 1);
    return data_[index];
  }

  TLAUNCH_INLINE void push_back(T value) { append() = value; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] T* begin() const { return data_; }
  [[nodiscard]] T* end() const { return data_ + size_; }
  T& operator[](std::size_t index) const { return data_[index]; }

 private:
  TLAUNCH_COLD void grow(std::size_t size) {
    auto larger = std::make_unique<T[]>(2 * size);
    std::copy_n(data_, size_, larger.get());
    heap_ = std::move(larger);
    data_ = heap_.get();
    capacity_ = 2 * size;
  }

  std::array<T, Inline> storage_;
  T* data_;
  std::size_t size_ = 0;
  std::size_t capacity_ = Inline;
  std::unique_ptr<T[]> heap_;
};

/// References that must last until a call is over.
class kept_objects {
 public:
  TLAUNCH_INLINE kept_objects() {}  // NOLINT(modernize-use-equals-default): `{}` must not clear the storage
  kept_objects(const kept_objects&) = delete;
  kept_objects& operator=(const kept_objects&) = delete;
  TLAUNCH_INLINE ~kept_objects() {
    for (PyObject* reference : references_) {
      Py_DECREF(reference);
    }
  }

  PyObject* keep(object reference) {
    references_.push_back(reference);
    return reference.release();
  }

 private:
  small_vector<PyObject*, 32> references_;
};

}  // namespace tlaunch::inline v1::detail::python
