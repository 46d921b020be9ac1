#pragma once

#include <Python.h>

#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <utility>

#include "../detail/macros.hpp"
#include "../result.hpp"

// Owning references and errors. Inside, failures are C++ exceptions; `guarded` turns them into Python's.
namespace tlaunch::inline v1::detail::python {

/// A Python exception is set.
struct raised {};

[[noreturn]] TLAUNCH_COLD inline void propagate() { throw raised{}; }

[[noreturn]] TLAUNCH_COLD inline void raise(PyObject* type, std::string_view message) {
  if (PyObject* words =
          PyUnicode_DecodeUTF8(message.data(), static_cast<Py_ssize_t>(message.size()), "replace")) {
    PyErr_SetObject(type, words);
    Py_DECREF(words);
  }
  propagate();
}

class object {
 public:
  object() = default;
  object(const object& other) : pointer_(Py_XNewRef(other.pointer_)) {}
  object(object&& other) noexcept : pointer_(other.release()) {}
  object& operator=(object other) noexcept {
    std::swap(pointer_, other.pointer_);
    return *this;
  }
  TLAUNCH_INLINE ~object() { Py_XDECREF(pointer_); }

  /// Takes over a new reference, which may be null.
  static object adopt(PyObject* reference) {
    object out;
    out.pointer_ = reference;
    return out;
  }

  [[nodiscard]] PyObject* get() const { return pointer_; }
  PyObject* release() { return std::exchange(pointer_, nullptr); }
  operator PyObject*() const { return pointer_; }

 private:
  PyObject* pointer_ = nullptr;
};

/// Takes the result of a call to the C API.
TLAUNCH_INLINE object own(PyObject* result) {
  if (result == nullptr) [[unlikely]] {
    propagate();
  }
  return object::adopt(result);
}

TLAUNCH_INLINE object share(PyObject* borrowed) { return object::adopt(Py_XNewRef(borrowed)); }

TLAUNCH_INLINE int check(int outcome) {
  if (outcome < 0) [[unlikely]] {
    propagate();
  }
  return outcome;
}

/// Valid while `text` lives.
inline std::string_view view_of(PyObject* text) {
  Py_ssize_t size = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(text, &size);
  if (bytes == nullptr) {
    propagate();
  }
  return {bytes, static_cast<std::size_t>(size)};
}

inline object string(std::string_view text) {
  return own(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

inline PyObject* exception_for(errc code) {
  const bool is_the_input = code == errc::bad_argument || code == errc::bad_grid || code == errc::bad_binary;
  return is_the_input ? PyExc_ValueError : PyExc_RuntimeError;
}

/// Call it in a `catch` block.
TLAUNCH_COLD inline void set_python_error() noexcept {
  try {
    try {
      throw;
    } catch (const error& failure) {
      raise(exception_for(failure.code()), failure.what());
    } catch (const std::bad_alloc&) {
      PyErr_NoMemory();
    } catch (const std::exception& failure) {
      raise(PyExc_RuntimeError, failure.what());
    }
  } catch (const raised&) {
    return;
  }
}

/// Runs the body of a function that Python calls. The body returns an `object`.
template <class Body>
TLAUNCH_INLINE PyObject* guarded(Body body) {
  // Not `catch (...)`: at exit Python ends daemon threads by unwinding them, which must go through.
  try {
    return body().release();
  } catch (const raised&) {
    return nullptr;
  } catch (const std::exception&) {
    set_python_error();
    return nullptr;
  }
}

}  // namespace tlaunch::inline v1::detail::python
