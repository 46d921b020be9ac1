#pragma once

#include <algorithm>
#include <cstring>
#include <tlaunch/python/tensors.hpp>
#include <unordered_map>
#include <vector>

#include "../cpython/native_type.hpp"

// What a function holds: its globals, its closure and the attributes of its objects.
namespace tlaunch::detail::python {

/// An entry of a dictionary or a list, or what is in a cell. It owns nothing.
struct held_place {
  PyObject* container;
  PyObject* key;

  /// Borrowed, or null if there is nothing.
  [[nodiscard]] TLAUNCH_INLINE PyObject* read() const {
    if (PyDict_Check(container)) {
      return find_item(container, key);
    }
    if (PyCell_Check(container)) {
      return PyCell_GET(container);
    }
    std::int64_t index = 0;
    const bool is_there = PyList_Check(container) && read_small_integer(key, index) && index >= 0 &&
                          index < size_field(container);
    return is_there ? items_field(container)[index] : nullptr;
  }
};

/// Tells whether all that a trace read is still the same. A model has hundreds of such places, so those of a
/// dictionary are looked at only when its version has changed.
class held_values {
 public:
  /// Tuples of (container, key, object) and of (container, length), which the caller keeps alive.
  held_values(PyObject* places, PyObject* lengths) {
    std::unordered_map<PyObject*, std::size_t> indices;
    const auto group_of = [&](PyObject* container) -> group& {
      const auto [found, is_new] = indices.try_emplace(container, groups_.size());
      if (is_new) {
        const void* const version = PyDict_Check(container) ? version_of_dictionary(container) : nullptr;
        groups_.push_back({.version = static_cast<const word*>(version), .container = container});
      }
      return groups_[found->second];
    };
    for (PyObject* place : items_of(places)) {
      const auto fields = unpack<3>(place);
      group_of(fields[0]).entries.emplace_back(fields[1], fields[2]);
    }
    for (PyObject* length : items_of(lengths)) {
      group_of(unpack<2>(length)[0]).length = integer_from(unpack<2>(length)[1]);
    }
  }

  TLAUNCH_INLINE bool are_unchanged() {
    for (group& one : groups_) {
      const bool is_untouched = one.is_verified && *one.version == one.verified_version;
      if (!is_untouched && !verify(one)) {
        return false;
      }
    }
    return true;
  }

 private:
  struct group {
    const word* version = nullptr;
    word verified_version = 0;
    bool is_verified = false;
    PyObject* container = nullptr;
    std::int64_t length = -1;
    std::vector<std::pair<PyObject*, PyObject*>> entries{};
  };

  static bool verify(group& one) {
    one.is_verified = false;
    const word version = one.version != nullptr ? *one.version : 0;
    const auto is_same = [&](const auto& entry) {
      return held_place{one.container, entry.first}.read() == entry.second;
    };
    if ((one.length >= 0 && check(static_cast<int>(PyObject_Length(one.container))) != one.length) ||
        !std::ranges::all_of(one.entries, is_same)) {
      return false;
    }
    one.verified_version = version;
    one.is_verified = one.version != nullptr;
    return true;
  }

  std::vector<group> groups_;
};

}  // namespace tlaunch::detail::python
