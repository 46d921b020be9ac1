#pragma once

#include <array>
#include <tlaunch/detail/arguments/signature.hpp>
#include <tlaunch/python/object.hpp>

namespace tlaunch::detail::python {

/// A word that changes whenever the dictionary does, and may at other times. Null if Python cannot tell.
inline const void* version_of(PyObject* dictionary) {
#if PY_VERSION_HEX < 0x030C0000
  return &reinterpret_cast<PyDictObject*>(dictionary)->ma_version_tag;
#else
  // Dictionaries share the counters, so that there is nothing to look up or to free.
  static constinit std::array<word, 4096> counters{};
  static constexpr auto counter_of = [](PyObject* watched) {
    return &counters[reinterpret_cast<word>(watched) * 0x9E37'79B9'7F4A'7C15 >> 52];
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
  if (watcher < 0) {
    return nullptr;
  }
  check(PyDict_Watch(watcher, dictionary));
  return counter_of(dictionary);
#endif
}

}  // namespace tlaunch::detail::python
