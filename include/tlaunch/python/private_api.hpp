#pragma once

#include <Python.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "../detail/support/macros.hpp"

// Every use of CPython's private API and of its objects' layouts, and every test of its version. The tests
// run it on the oldest and the newest CPython that tlaunch supports. Nothing here throws.
namespace tlaunch::inline v1::detail::python {

/// Negative on an error. `found` is a new reference, or null if there is none, which builds no exception.
TLAUNCH_INLINE int look_up_attribute(PyObject* owner, PyObject* name, PyObject*& found) {
#if PY_VERSION_HEX >= 0x030D0000
  return PyObject_GetOptionalAttr(owner, name, &found);
#else
  return _PyObject_LookupAttr(owner, name, &found);
#endif
}

/// From the class or its bases, unbound. Borrowed, or null if there is none. It gives the class a version.
TLAUNCH_INLINE PyObject* class_attribute(PyTypeObject* type, PyObject* name) {
  return _PyType_Lookup(type, name);
}

/// Zero if it has none. A version is never used twice, and a class that changes loses its own. Padding
/// follows it, so it may be read as a whole word.
TLAUNCH_INLINE const unsigned& version_of_class(PyTypeObject* type) { return type->tp_version_tag; }

/// Where the object keeps its `__dict__`, which may be null. Null if it cannot have one.
TLAUNCH_INLINE PyObject** dictionary_slot(PyObject* owner) { return _PyObject_GetDictPtr(owner); }

/// Borrowed, or null. Only an entry that was stored under this very hash is found.
TLAUNCH_INLINE PyObject* find_by_hash(PyObject* dictionary, PyObject* key, Py_hash_t hash) {
  return _PyDict_GetItem_KnownHash(dictionary, key, hash);
}

// The fields themselves, so that their addresses can be watched.
TLAUNCH_INLINE PyTypeObject* const& class_field(PyObject* value) { return value->ob_type; }
TLAUNCH_INLINE const Py_ssize_t& size_field(PyObject* list) {
  return reinterpret_cast<PyVarObject*>(list)->ob_size;
}
TLAUNCH_INLINE PyObject** const& items_field(PyObject* list) {
  return reinterpret_cast<PyListObject*>(list)->ob_item;
}

/// Reads an `int` of one digit, which nearly all are, with no call. False for anything else.
TLAUNCH_INLINE bool read_small_integer(PyObject* value, std::int64_t& out) {
  auto* const number = reinterpret_cast<PyLongObject*>(value);
#if PY_VERSION_HEX >= 0x030C0000
  if (!PyLong_CheckExact(value) || PyUnstable_Long_IsCompact(number) == 0) {
    return false;
  }
  out = PyUnstable_Long_CompactValue(number);
#else
  if (!PyLong_CheckExact(value) || Py_SIZE(value) < -1 || Py_SIZE(value) > 1) {
    return false;
  }
  out = Py_SIZE(value) == 0 ? 0 : Py_SIZE(value) * static_cast<std::int64_t>(number->ob_digit[0]);
#endif
  return true;
}

/// Valid while the tuple lives.
TLAUNCH_INLINE std::span<PyObject* const> items_of(PyObject* tuple) {
  return {reinterpret_cast<PyTupleObject*>(tuple)->ob_item,
          static_cast<std::size_t>(PyTuple_GET_SIZE(tuple))};
}

/// A word that changes whenever the dictionary does, and may at other times. Null if Python cannot tell.
inline const void* version_of_dictionary(PyObject* dictionary) {
#if PY_VERSION_HEX < 0x030C0000
  return &reinterpret_cast<PyDictObject*>(dictionary)->ma_version_tag;
#else
  // Dictionaries share the counters, so that there is nothing to look up or to free.
  static constinit std::array<std::uint64_t, 4096> counters{};
  static constexpr auto counter_of = [](PyObject* watched) {
    return &counters[reinterpret_cast<std::uint64_t>(watched) * 0x9E37'79B9'7F4A'7C15 >> 52];
  };
  static const int watcher = [] {
    if (Py_Version >> 8 == 0x030D00) {  // 3.13.0 does not report changes to attributes
      return -1;
    }
    const int added = PyDict_AddWatcher([](PyDict_WatchEvent, PyObject* changed, PyObject*, PyObject*) {
      ++*counter_of(changed);
      return 0;
    });
    PyErr_Clear();  // an interpreter has only a few watchers to give
    return added;
  }();
  if (watcher < 0 || PyDict_Watch(watcher, dictionary) < 0) {
    PyErr_Clear();
    return nullptr;
  }
  return counter_of(dictionary);
#endif
}

}  // namespace tlaunch::inline v1::detail::python
