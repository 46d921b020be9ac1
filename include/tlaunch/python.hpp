#pragma once

#include <Python.h>

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>

#include "kernel.hpp"
#include "python/converter.hpp"

// Typed kernels, called with Python objects. It needs CPython 3.10 or later, exceptions, and the GIL.
namespace tlaunch::inline v1 {
namespace detail::python {

template <class Backend>
inline constexpr bool has_stream_handles = Backend::device != device_type::cpu;

template <class Backend, class... P>
object convert_and_launch(const kernel<Backend, P...>& typed, const config<Backend>& launch,
                          std::span<PyObject* const> arguments) {
  const auto& entry = *kernel_access::entry_of(typed);
  conversion how{typed.name(), Backend::device};
  if constexpr (has_stream_handles<Backend>) {
    how.stream = launch.stream;
  }
  const converter converted(table_of<argument<Backend, P>...>(), Backend::entry_::hidden_words, how,
                            arguments);
  without_gil([&] { return entry.launch(launch, converted.frame()); }).value();
  return share(Py_None);
}

inline grid grid_from(PyObject* value) {
  if (!PyTuple_Check(value) && !PyList_Check(value)) {
    return {extent_from(value)};
  }
  const object given = own(PySequence_Tuple(value));
  const auto extents = items_of(given);
  if (extents.empty() || extents.size() > 3) {
    throw fail(errc::bad_grid, {"grid: expected 1 to 3 extents, got ", extents.size()});
  }
  const auto axis = [&](std::size_t index) {
    return index < extents.size() ? extent_from(extents[index]) : 1;
  };
  return {axis(0), axis(1), axis(2)};
}

template <class Backend>
void set_option(config<Backend>& launch, std::string_view name, PyObject* value) {
  if constexpr (has_stream_handles<Backend>) {
    if (name == "stream") {
      launch.stream = static_cast<typename Backend::stream_handle>(handle_from(value));
      return;
    }
  }
  if (name != "device") {
    raise(PyExc_TypeError,
          text({"tlaunch: expected the keyword ", has_stream_handles<Backend> ? "'stream' or " : "",
                "'device', got '", name, "'"}));
  }
  launch.device = value == Py_None ? integer() : integer(extent_from(value));
}

inline constexpr const char* kernel_capsule = "tlaunch.kernel";

template <class Kernel>
PyObject* call_wrapped(PyObject* capsule, PyObject* const* values, Py_ssize_t count, PyObject* keywords) {
  return guarded([&] {
    if (count == 0) {
      raise(PyExc_TypeError, "tlaunch: expected a grid and the kernel's arguments, got nothing");
    }
    config<typename Kernel::backend> launch{.grid = grid_from(values[0])};
    for (Py_ssize_t index = 0; keywords != nullptr && index < PyTuple_GET_SIZE(keywords); ++index) {
      set_option(launch, view_of(PyTuple_GET_ITEM(keywords, index)), values[count + index]);
    }
    return convert_and_launch(*static_cast<const Kernel*>(PyCapsule_GetPointer(capsule, kernel_capsule)),
                              launch, {values + 1, static_cast<std::size_t>(count - 1)});
  });
}

/// A `PyMethodDef` holds every kind of function as this one.
template <class Function>
PyCFunction as_method(Function* function) {
  return reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(function));
}

}  // namespace detail::python

namespace python {

/// Converts one Python object for each of the kernel's parameters, and launches with the GIL released.
/// Returns a new reference to `None`, or null with a Python exception set.
template <class Backend, class... P>
PyObject* launch(const kernel<Backend, P...>& typed, const config<std::type_identity_t<Backend>>& settings,
                 std::span<PyObject* const> arguments) {
  return detail::python::guarded(
      [&] { return detail::python::convert_and_launch(typed, settings, arguments); });
}

/// A Python function `f(grid, *arguments, stream=None, device=None)` that launches a copy of the kernel.
/// Returns a new reference, or null with a Python exception set.
template <class Backend, class... P>
PyObject* wrap(const kernel<Backend, P...>& typed) {
  namespace py = detail::python;
  using wrapped = kernel<Backend, P...>;
  static PyMethodDef method{"launch", py::as_method(py::call_wrapped<wrapped>), METH_FASTCALL | METH_KEYWORDS,
                            nullptr};
  return py::guarded([&] {
    auto copy = std::make_unique<wrapped>(typed);
    const py::object capsule = py::own(PyCapsule_New(copy.get(), py::kernel_capsule, [](PyObject* self) {
      delete static_cast<wrapped*>(PyCapsule_GetPointer(self, py::kernel_capsule));
    }));
    static_cast<void>(copy.release());
    return py::own(PyCFunction_New(&method, capsule));
  });
}

/// Runs `body`, which returns a new reference or null, and turns what it throws into a Python exception.
template <class Body>
PyObject* guard(Body body) {
  return detail::python::guarded([&] { return detail::python::object::adopt(body()); });
}

}  // namespace python
}  // namespace tlaunch::inline v1
