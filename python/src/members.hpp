#pragma once

#include <tlaunch/python/object.hpp>

// A launch reads some twenty attributes of Triton's objects, which through `getattr` would be a third of its
// time. These give the same answers, but remember where each was found.
namespace tlaunch::detail::python {

/// One key, and its place in the last dictionary that had it.
class hinted_key {
 public:
  /// Borrowed, or null if there is none.
  TLAUNCH_INLINE PyObject* find(PyObject* dictionary, PyObject* key) {
    PyObject* found = nullptr;
    PyObject* value = nullptr;
    Py_ssize_t at = place_;
    if (PyDict_GET_SIZE(dictionary) == 0) {
      return nullptr;
    }
    return at >= 0 && PyDict_Next(dictionary, &at, &found, &value) != 0 && found == key
               ? value
               : search(dictionary, key);
  }

 private:
  [[gnu::noinline]] PyObject* search(PyObject* dictionary, PyObject* key) {
    PyObject* const value = find_item(dictionary, key);
    place_ = -1;
    PyObject* found = nullptr;
    for (Py_ssize_t at = 0, next = 0;
         value != nullptr && place_ < 0 && PyDict_Next(dictionary, &next, &found, nullptr) != 0; at = next) {
      place_ = found == key ? at : -1;
    }
    return value;
  }

  Py_ssize_t place_ = -1;
};

/// What is known about one name of one class, for as long as the class does not change.
struct member_cache {
  unsigned version = 0;
  PyObject* inherited = nullptr;  ///< The class's value, borrowed.
  bool is_plain = false;          ///< No code of the class has a say, unless it binds `inherited`.
  bool binds = false;
  hinted_key hint;
};

/// The attributes of one object.
class members {
 public:
  members() = default;
  TLAUNCH_INLINE explicit members(object owner) : owner_(std::move(owner)) {
    if (Py_TYPE(owner_.get())->tp_dictoffset != 0) [[likely]] {
      dictionary_ = own(PyObject_GenericGetDict(owner_, nullptr));
    }
  }

  [[nodiscard]] const object& owner() const { return owner_; }

  template <literal Name>
  [[nodiscard]] TLAUNCH_INLINE object get() const {
    return get(interned<Name>(), cache_of<Name>);
  }

  TLAUNCH_INLINE object get(PyObject* name, member_cache& cache) const {
    PyObject* found = find_own(name, cache);
    found = found == nullptr && cache.is_plain && !cache.binds ? cache.inherited : found;
    return found != nullptr ? share(found) : own(PyObject_GetAttr(owner_, name));
  }

  /// From the object's `__dict__` alone. Borrowed, or null.
  template <literal Name>
  [[nodiscard]] TLAUNCH_INLINE PyObject* stored() const {
    return stored(interned<Name>(), cache_of<Name>.hint);
  }

  TLAUNCH_INLINE PyObject* stored(PyObject* name, hinted_key& hint) const {
    return dictionary_ != nullptr ? hint.find(dictionary_, name) : nullptr;
  }

  /// The class's value, unbound, unless the object has its own. Borrowed, or null.
  template <literal Name>
  [[nodiscard]] TLAUNCH_INLINE PyObject* find_inherited() const {
    member_cache& cache = cache_of<Name>;
    return find_own(interned<Name>(), cache) == nullptr && cache.is_plain ? cache.inherited : nullptr;
  }

 private:
  template <literal Name>
  static constinit inline member_cache cache_of{};

  TLAUNCH_INLINE PyObject* find_own(PyObject* name, member_cache& cache) const {
    PyTypeObject* const type = Py_TYPE(owner_.get());
    if (type->tp_version_tag != cache.version || cache.version == 0) [[unlikely]] {
      refresh(type, name, cache);
    }
    return cache.is_plain ? stored(name, cache.hint) : nullptr;
  }

  /// A version is never used twice, and a class that changes loses its own.
  [[gnu::noinline]] static void refresh(PyTypeObject* type, PyObject* name, member_cache& cache) {
    cache.inherited = _PyType_Lookup(type, name);
    const PyTypeObject* const kind = cache.inherited != nullptr ? Py_TYPE(cache.inherited) : nullptr;
    cache.binds = kind != nullptr && kind->tp_descr_get != nullptr;
    cache.is_plain =
        type->tp_getattro == PyObject_GenericGetAttr && (kind == nullptr || kind->tp_descr_set == nullptr);
    cache.version = type->tp_version_tag;
  }

  object owner_;
  object dictionary_;
};

}  // namespace tlaunch::detail::python
