// Gives checks.py each function of private_api.hpp, and the watcher that is built on them.
#include <array>
#include <cstdint>

#include "../../../python/src/cpython/native_type.hpp"
#include "../../../python/src/cpython/watched.hpp"

namespace tlaunch::detail::python {
namespace {

object or_ellipsis(PyObject* borrowed) { return share(borrowed != nullptr ? borrowed : Py_Ellipsis); }

/// Calling it tells whether what was read is unchanged.
struct watch {
  static constexpr const char* type_name = "private_api.Watch";

  object operator()(std::span<PyObject* const> /*values*/, PyObject* /*keywords*/) const {
    return share(reads.is_unchanged() ? Py_True : Py_False);
  }

  object owner;
  watched reads{};
};

/// `ask(what, owner, key)`. What is not there is `...`.
object ask(PyObject* given) {
  const auto values = unpack<3>(given);
  const std::string_view what = view_of(values[0]);
  PyObject* const owner = values[1];
  PyObject* const key = values[2];
  if (what == "small integer") {
    std::int64_t number = 0;
    return read_small_integer(owner, number) ? own(PyLong_FromLong(number)) : or_ellipsis(nullptr);
  }
  if (what == "optional attribute") {
    return or_ellipsis(optional_attribute(owner, key));
  }
  if (what == "own attribute") {
    return or_ellipsis(own_attribute(owner, key));
  }
  if (what == "class attribute") {
    return or_ellipsis(class_attribute(Py_TYPE(owner), key));
  }
  if (what == "item by hash") {
    return or_ellipsis(find_by_hash(owner, key, PyObject_Hash(key)));
  }
  watch made{share(owner)};
  if (what == "watch attribute") {
    made.reads.attribute(owner, key);
  } else if (what == "watch item") {
    made.reads.item(owner, key);
  } else {
    made.reads.elements(owner);
  }
  return native_type<watch>::make(std::move(made));
}

object make_module() {
  constexpr PyCFunction guarded_ask = [](PyObject* /*module*/, PyObject* given) {
    return guarded([&] { return ask(given); });
  };
  static std::array<PyMethodDef, 2> functions{{{"ask", guarded_ask, METH_VARARGS, nullptr}, {}}};
  static PyModuleDef definition{PyModuleDef_HEAD_INIT,
                                "private_api",
                                nullptr,
                                -1,
                                functions.data(),
                                nullptr,
                                nullptr,
                                nullptr,
                                nullptr};
  native_type<watch>::define();
  return own(PyModule_Create(&definition));
}

}  // namespace
}  // namespace tlaunch::detail::python

// NOLINTNEXTLINE(readability-identifier-naming)
PyMODINIT_FUNC PyInit_private_api() {
  return tlaunch::detail::python::guarded(tlaunch::detail::python::make_module);
}
