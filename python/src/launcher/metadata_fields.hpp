#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <tlaunch/python/object.hpp>
#include <vector>

#include "../cpython/native_type.hpp"

namespace tlaunch::detail::python {

/// A kernel's metadata as a dictionary, for the readers in tlaunch/triton. A key that is `None` counts as
/// absent.
class metadata_fields {
 public:
  explicit metadata_fields(PyObject* values) : values_(share(values)) {
    if (!PyDict_Check(values)) {
      refuse({"expected metadata as a dict, got ", type_name(values)});
    }
  }

  bool has(const char* key) const { return find(key) != Py_None; }
  bool has_even_if_null(const char* key) const { return PyDict_GetItemString(values_, key) != nullptr; }
  bool has_content(const char* key) const { return is_true(find(key)); }
  bool flag(const char* key) const { return is_true(find(key)); }

  std::int64_t number(const char* key) const { return as_number(key, find(key)); }
  std::int64_t number(const char* key, std::int64_t fallback) const {
    return has(key) ? number(key) : fallback;
  }
  std::int64_t signed_number(const char* key) const { return number(key, 0); }

  std::string string(const char* key) const {
    expect(PyUnicode_Check(find(key)), key, "a string", find(key));
    return std::string(view_of(find(key)));
  }

  metadata_fields object(const char* key) const { return metadata_fields(find(key)); }

  std::vector<std::int64_t> numbers(const char* key) const {
    return elements<std::int64_t>(find(key), [&](PyObject* element) { return as_number(key, element); });
  }

  std::vector<metadata_fields> objects(const char* key) const {
    return elements<metadata_fields>(find(key), [](PyObject* element) { return metadata_fields(element); });
  }

  [[nodiscard]] std::vector<std::string> keys() const {
    return elements<std::string>(values_, [](PyObject* key) { return std::string(view_of(key)); });
  }

  [[noreturn]] static void refuse(std::initializer_list<piece> message) {
    raise(PyExc_NotImplementedError, fail(errc::bad_binary, message).what());
  }

 private:
  PyObject* find(const char* key) const {
    PyObject* const value = PyDict_GetItemString(values_, key);
    return value != nullptr ? value : Py_None;
  }

  static void expect(bool holds, const char* key, const char* expected, PyObject* value) {
    if (!holds) {
      refuse({"key '", key, "': expected ", expected, ", got ", type_name(value)});
    }
  }

  static std::int64_t as_number(const char* key, PyObject* value) {
    expect(PyLong_Check(value), key, "a whole number", value);
    return integer_from(value);
  }

  template <class T, class Convert>
  static std::vector<T> elements(PyObject* given, Convert convert) {
    const python::object items = own(given == Py_None ? PyTuple_New(0) : PySequence_Tuple(given));
    std::vector<T> out;
    for (PyObject* item : items_of(items)) {
      out.push_back(convert(item));
    }
    return out;
  }

  python::object values_;
};

}  // namespace tlaunch::detail::python
