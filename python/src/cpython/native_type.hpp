#pragma once

#include <Python.h>
#include <structmember.h>

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <tlaunch/detail/support/text.hpp>
#include <tlaunch/python/object.hpp>
#include <utility>
#include <vector>

namespace tlaunch::detail::python {

struct box_header {
  PyObject base;
  vectorcallfunc call;
  PyObject* weak_references;
  PyObject* attributes;
};

/// A Python type whose instances hold a `T`. Python cannot construct one. A `T` has a `type_name`, and may
/// have
///
///   object operator()(positional, keyword_names) const   // the keywords' values follow the positional ones
///   auto references() const                              // for the garbage collector
///
/// One that can be called stands in for a function: it has weak references, and a copy of it is itself. If
/// the collector knows it, it also takes attributes.
template <class T>
class native_type {
 public:
  static void define(std::vector<PyType_Slot> slots = {}, unsigned long flags = 0) {
    static std::array<PyMemberDef, 4> members{
        {{"__vectorcalloffset__", T_PYSSIZET, offsetof(box_header, call), READONLY, nullptr},
         {"__weaklistoffset__", T_PYSSIZET, offsetof(box_header, weak_references), READONLY, nullptr},
         {is_collected ? "__dictoffset__" : nullptr, T_PYSSIZET, offsetof(box_header, attributes), READONLY,
          nullptr},
         {}}};
    constexpr PyCFunction itself = [](PyObject* self, PyObject* /*given*/) { return Py_NewRef(self); };
    static std::array<PyMethodDef, 3> methods{
        {{"__copy__", itself, METH_NOARGS, nullptr}, {"__deepcopy__", itself, METH_O, nullptr}, {}}};
    slots.push_back({Py_tp_dealloc, reinterpret_cast<void*>(destroy)});
    if constexpr (is_callable) {
      slots.push_back({Py_tp_call, reinterpret_cast<void*>(PyVectorcall_Call)});
      slots.push_back({Py_tp_members, members.data()});
      slots.push_back({Py_tp_methods, methods.data()});
      flags |= Py_TPFLAGS_HAVE_VECTORCALL;
    }
    if constexpr (is_collected) {
      slots.push_back({Py_tp_traverse, reinterpret_cast<void*>(traverse)});
      flags |= Py_TPFLAGS_HAVE_GC;
    }
    slots.push_back({});
    flags |= Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE;
    PyType_Spec spec{T::type_name, sizeof(box), 0, static_cast<unsigned>(flags), slots.data()};
    type = reinterpret_cast<PyTypeObject*>(own(PyType_FromSpec(&spec)).release());
  }

  TLAUNCH_INLINE static object make(T value) {
    box* made = std::exchange(spare, nullptr);
    if (made != nullptr) [[likely]] {
      PyObject_Init(&made->base, type);
    } else {
      made = is_collected ? PyObject_GC_New(box, type) : PyObject_New(box, type);
      check(made == nullptr ? -1 : 0);
    }
    std::construct_at(&made->value, std::move(value));
    if constexpr (is_callable) {
      made->call = invoke;
    }
    made->weak_references = made->attributes = nullptr;
    if constexpr (is_collected) {
      PyObject_GC_Track(made);
    }
    return object::adopt(&made->base);
  }

  static T& of(PyObject* self) { return reinterpret_cast<box*>(self)->value; }

  /// Null for null, and for an object of another type.
  static T* find(PyObject* self) { return self != nullptr && Py_TYPE(self) == type ? &of(self) : nullptr; }

  static inline PyTypeObject* type = nullptr;

 private:
  struct box : box_header {
    T value;
  };

  /// Each `kernel[grid]` makes one object and drops it, so the last one's memory is used again.
  static constinit inline box* spare = nullptr;

  static constexpr bool is_callable = requires { &T::operator(); };
  static constexpr bool is_collected = requires(T& value) { value.references(); };

  static PyObject* invoke(PyObject* self, PyObject* const* values, std::size_t count, PyObject* keywords) {
    return guarded(
        [&] { return of(self)({values, static_cast<std::size_t>(PyVectorcall_NARGS(count))}, keywords); });
  }

  static int traverse(PyObject* self, visitproc visit, void* arg) {
    for (PyObject* reference : of(self).references()) {
      Py_VISIT(reference);
    }
    Py_VISIT(reinterpret_cast<box*>(self)->attributes);
    Py_VISIT(type);
    return 0;
  }

  static void destroy(PyObject* self) {
    if constexpr (is_collected) {
      PyObject_GC_UnTrack(self);
    }
    if (reinterpret_cast<box*>(self)->weak_references != nullptr) {
      PyObject_ClearWeakRefs(self);
    }
    Py_CLEAR(reinterpret_cast<box*>(self)->attributes);
    std::destroy_at(&of(self));
    if (spare == nullptr) {
      spare = reinterpret_cast<box*>(self);
    } else {
      type->tp_free(self);
    }
    Py_DECREF(type);
  }
};

template <object (*Function)(PyObject*)>
constexpr PyMethodDef function_named(const char* name) {
  return {name,
          [](PyObject* /*module*/, PyObject* given) { return guarded([&] { return Function(given); }); },
          METH_VARARGS, nullptr};
}

template <class T>
PyType_Slot attributes_of() {
  return {Py_tp_getattro, reinterpret_cast<void*>(T::get_attribute)};
}

/// The elements of a tuple that the package itself made.
template <std::size_t Count>
std::span<PyObject* const, Count> unpack(PyObject* tuple) {
  if (!PyTuple_Check(tuple) || items_of(tuple).size() != Count) {
    raise(PyExc_TypeError,
          text({"tlaunch: expected a tuple of ", Count, ", got another ", type_name(tuple)}));
  }
  return items_of(tuple).first<Count>();
}

inline std::int64_t integer_from(PyObject* number) {
  const std::int64_t value = PyLong_AsLong(number);
  check(value == -1 && PyErr_Occurred() != nullptr ? -1 : 0);
  return value;
}

}  // namespace tlaunch::detail::python
