#pragma once

#include <algorithm>
#include <cstring>
#include <tlaunch/detail/arguments/signature.hpp>
#include <tlaunch/python/object.hpp>
#include <vector>

namespace tlaunch::detail::python {

/// Reads Python's objects, and can later tell cheaply that reading again would give the same answers. A
/// launch depends on some thirty attributes, which take longer to look up than all the rest of it.
///
/// It owns nothing. Each object that it is given must be one that the caller of `is_unchanged` holds, or an
/// earlier answer. While nothing has changed the answers are alive, so they may be kept as plain pointers.
class watched {
 public:
  [[nodiscard]] TLAUNCH_INLINE bool is_unchanged() const {
    if (!is_complete_) [[unlikely]] {
      return false;
    }
    // In order: each mark proves that the memory of the later ones is still there.
#pragma GCC unroll 4
    for (const mark& taken : marks_) {
      if (word_at(taken.place) != taken.value) [[unlikely]] {
        return false;
      }
    }
    return true;
  }

  /// For an answer that came from code, which may give another at any time.
  void give_up() { is_complete_ = false; }

  template <literal Name>
  object attribute(PyObject* owner) {
    return attribute(owner, interned<Name>());
  }

  object attribute(PyObject* owner, PyObject* name) {
    note_attribute(owner, name, false);
    return own(PyObject_GetAttr(owner, name));
  }

  template <literal Name>
  object optional_attribute(PyObject* owner) {
    note_attribute(owner, interned<Name>(), false);
    return python::optional_attribute<Name>(owner);
  }

  /// An attribute that may be a method. Binding one makes a new object, so the caller must own the answer.
  template <literal Name>
  object callable(PyObject* owner) {
    note_attribute(owner, interned<Name>(), true);
    return python::attribute<Name>(owner);
  }

  /// From the object's `__dict__` alone, or null.
  object stored(PyObject* owner, PyObject* name) {
    note_class(owner, name);
    PyObject** const place = dictionary_slot(owner);
    if (place == nullptr) {
      return {};
    }
    note(place);
    if (*place == nullptr) {
      return {};
    }
    note_dictionary(*place);
    return share(find_item(*place, name));
  }

  /// `mapping[key]`.
  object item(PyObject* mapping, PyObject* key) {
    const bool is_plain = PyDict_Check(mapping) && Py_TYPE(mapping)->tp_as_mapping->mp_subscript ==
                                                       PyDict_Type.tp_as_mapping->mp_subscript;
    if (is_plain && find_item(mapping, key) != nullptr) {
      note_dictionary(mapping);
    } else {
      give_up();
    }
    return own(PyObject_GetItem(mapping, key));
  }

  Py_ssize_t length(PyObject* sequence) {
    if (PyList_CheckExact(sequence)) {
      note(&size_field(sequence));
    } else if (!PyTuple_CheckExact(sequence)) {
      give_up();
    }
    return check(static_cast<int>(PyObject_Length(sequence)));
  }

  /// As a tuple. Unless the caller keeps it, a new element may take the address of an old one.
  object elements(PyObject* sequence) {
    if (PyList_CheckExact(sequence)) {
      PyObject** const& items = items_field(sequence);
      const Py_ssize_t count = length(sequence);
      note(&items);
      std::for_each_n(items, count, [&](PyObject*& element) { note(&element); });
    } else if (!PyTuple_CheckExact(sequence)) {
      give_up();
    }
    return own(PySequence_Tuple(sequence));
  }

  void note_dictionary(PyObject* dictionary) {
    if (const void* const version = version_of_dictionary(dictionary)) {
      note(version);
    } else {
      give_up();
    }
  }

  /// The class's own value for the name, or null.
  PyObject* note_class(PyObject* owner, PyObject* name) {
    PyTypeObject* const type = Py_TYPE(owner);
    PyObject* const inherited = class_attribute(type, name);  // this also gives the class a version
    note(&class_field(owner));
    note(&version_of_class(type));
    is_complete_ = is_complete_ && version_of_class(type) != 0;
    return inherited;
  }

  /// For a caller who has just seen `is_unchanged`, and then replaced only values that it knows of.
  void accept_changes() {
    for (mark& taken : marks_) {
      taken.value = word_at(taken.place);
    }
  }

 private:
  struct mark {
    const void* place;
    word value;
  };

  TLAUNCH_INLINE static word word_at(const void* place) {
    word value = 0;
    std::memcpy(&value, place, sizeof value);
    return value;
  }

  void note(const void* place) {
    if (is_complete_ && std::ranges::find(marks_, place, &mark::place) == marks_.end()) {
      marks_.push_back({place, word_at(place)});
    }
  }

  void note_attribute(PyObject* owner, PyObject* name, bool may_bind) {
    const bool is_own = stored(owner, name) != nullptr;
    PyObject* const inherited = note_class(owner, name);
    const bool is_computed = inherited != nullptr && Py_TYPE(inherited)->tp_descr_get != nullptr &&
                             (Py_TYPE(inherited)->tp_descr_set != nullptr ||
                              !(is_own || (may_bind && PyFunction_Check(inherited))));
    if (is_computed || Py_TYPE(owner)->tp_getattro != PyObject_GenericGetAttr) {
      give_up();
    }
  }

  bool is_complete_ = true;
  std::vector<mark> marks_;
};

/// What has not been read yet.
inline watched unread() {
  watched nothing;
  nothing.give_up();
  return nothing;
}

}  // namespace tlaunch::detail::python
