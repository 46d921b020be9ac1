#pragma once

#include <Python.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "../detail/support/macros.hpp"
#include "../result.hpp"
#include "private_api.hpp"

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
  TLAUNCH_INLINE ~object() {
    if (pointer_ != nullptr) {
      Py_DECREF(pointer_);
    }
  }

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

inline std::string_view type_name(PyObject* value) { return Py_TYPE(value)->tp_name; }

template <std::size_t Size>
struct literal {
  constexpr literal(const char (&text)[Size]) { std::copy_n(text, Size, characters.begin()); }
  std::array<char, Size> characters{};
};

TLAUNCH_COLD inline PyObject* intern(const char* text) {
  return own(PyUnicode_InternFromString(text)).release();
}

/// Made once and kept for good.
template <literal Text>
TLAUNCH_INLINE PyObject* interned() {
  static constinit PyObject* kept = nullptr;
  if (kept == nullptr) [[unlikely]] {
    kept = intern(Text.characters.data());
  }
  return kept;
}

template <literal Name>
TLAUNCH_INLINE object attribute(PyObject* owner) {
  return own(PyObject_GetAttr(owner, interned<Name>()));
}

/// Null if there is none. Unlike a failed `attribute`, that builds no exception.
inline object optional_attribute(PyObject* owner, PyObject* name) {
  PyObject* found = nullptr;
  check(look_up_attribute(owner, name, found));
  return object::adopt(found);
}

template <literal Name>
TLAUNCH_INLINE object optional_attribute(PyObject* owner) {
  return optional_attribute(owner, interned<Name>());
}

/// Borrowed, or null if there is none.
TLAUNCH_INLINE PyObject* find_item(PyObject* dictionary, PyObject* key) {
  PyObject* found = PyDict_GetItemWithError(dictionary, key);
  if (found == nullptr && PyErr_Occurred() != nullptr) [[unlikely]] {
    propagate();
  }
  return found;
}

/// From the object's own `__dict__`. Borrowed, or null if there is none.
TLAUNCH_INLINE PyObject* own_attribute(PyObject* owner, PyObject* name) {
  PyObject* const* const attributes = dictionary_slot(owner);
  return attributes != nullptr && *attributes != nullptr ? find_item(*attributes, name) : nullptr;
}

/// At exit, Python before 3.14 ends a daemon thread by unwinding it when it next wants the GIL. Destructors
/// would then touch objects without the GIL, so such a thread waits for the end instead, as it does
/// from 3.14.
template <class EnterPython>
TLAUNCH_INLINE auto outlive_exit(EnterPython enter) {
  try {
    return enter();
  } catch (...) {
    for (;;) {
      std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }
}

TLAUNCH_INLINE object vectorcall(PyObject* callable, PyObject* const* values, std::size_t count,
                                 PyObject* keywords = nullptr) {
  return own(outlive_exit([&] { return PyObject_Vectorcall(callable, values, count, keywords); }));
}

template <class... Arguments>
TLAUNCH_INLINE object call(PyObject* callable, const Arguments&... arguments) {
  std::array<PyObject*, 1 + sizeof...(Arguments)> stack{nullptr, static_cast<PyObject*>(arguments)...};
  return vectorcall(callable, stack.data() + 1, sizeof...(Arguments) | PY_VECTORCALL_ARGUMENTS_OFFSET);
}

template <literal Name>
TLAUNCH_INLINE object call_method(PyObject* owner) {
  return own(
      outlive_exit([owner, name = interned<Name>()] { return PyObject_CallMethodNoArgs(owner, name); }));
}

TLAUNCH_INLINE bool is_true(PyObject* value) {
  if (PyList_CheckExact(value)) {
    return PyList_GET_SIZE(value) != 0;
  }
  return value == Py_True || (value != Py_False && value != Py_None && check(PyObject_IsTrue(value)) != 0);
}

/// Lets other threads run. No Python object may be touched until `work` returns.
template <class Work>
TLAUNCH_INLINE auto without_gil(Work work) {
  const auto restore = [](PyThreadState* thread) {
    outlive_exit([thread] { PyEval_RestoreThread(thread); });
  };
  const std::unique_ptr<PyThreadState, decltype(restore)> released(PyEval_SaveThread());
  return work();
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
