// The part of tlaunch._native that runs whole functions. python/tlaunch/_native.pyi lists what it offers.
#include "module.hpp"

#include <array>
#include <string_view>
#include <vector>

#include "callable.hpp"
#include "loaded_kernel.hpp"

namespace tlaunch::detail::python {
namespace {

template <class T>
T& expect(PyObject* value) {
  T* const found = native_type<T>::find(value);
  if (found == nullptr) {
    raise(PyExc_TypeError, text({"tlaunch: expected a ", T::type_name, ", got ", type_name(value)}));
  }
  return *found;
}

/// Calls `use` with a backend's name, packed text and a tuple of binaries.
template <class Use>
object with_export(std::span<PyObject* const> values, Use use) {
  const auto contents = [](PyObject* bytes) {
    const auto size = static_cast<std::size_t>(check(static_cast<int>(PyBytes_Size(bytes))));
    return std::string_view(PyBytes_AS_STRING(bytes), size);
  };
  std::vector<std::string_view> binaries;
  for (PyObject* binary : items_of(values[2])) {
    binaries.push_back(contents(binary));
  }
  return use(packed_export{view_of(values[0]), contents(values[1]), binaries});
}

object use_torch_calls(PyObject* given) {
  PyObject* const described = unpack<1>(given)[0];
  std::ranges::copy(unpack<2>(attribute<"compared_types">(described).release()),
                    call_key::compared_types.begin());
  torch = new torch_calls(described);
  return share(Py_None);
}

object make_context(PyObject* given) {
  return native_type<call_context>::make(call_context(unpack<1>(given)[0]));
}

object make_function(PyObject* given) {
  const auto values = unpack<4>(given);
  return native_type<callable>::make({values[0], values[1], view_of(values[2]), is_true(values[3])});
}

object make_program(PyObject* given) {
  return with_export(unpack<3>(given), [](const packed_export& source) {
    return native_type<program_owner>::make(program_owner(create_program(source)));
  });
}

object load_program(PyObject* given) {
  const auto values = unpack<2>(given);
  expect<program_owner>(values[0]).code->load(static_cast<int>(integer_from(values[1]))).value();
  return share(Py_None);
}

object make_kernel(PyObject* given) {
  const auto values = unpack<4>(given);
  return with_export(values, [&](const packed_export& source) {
    return native_type<loaded_kernel>::make({source, values[3]});
  });
}

object make_path(PyObject* given) { return native_type<path>::make(path(unpack<1>(given)[0])); }

object teach(PyObject* given) {
  expect<kind>(unpack<5>(given)[0]).known = native_type<knowledge>::make(knowledge(given));
  return share(Py_None);
}

object take_uses(PyObject* given) {
  return own(PyLong_FromUnsignedLong(std::exchange(expect<kind>(unpack<1>(given)[0]).uses, 0)));
}

object teacher_of(PyObject* given) { return expect<callable>(unpack<1>(given)[0]).teacher; }

object count_call(PyObject* given) {
  const auto values = unpack<2>(given);
  count_refusal(counters::of(view_of(values[0])), values[1]);
  return share(Py_None);
}

/// Unlike setting the class's attributes, this leaves its slots as they are.
object add_function_members(PyObject* given) {
  check(PyDict_Update(native_type<callable>::type->tp_dict, unpack<1>(given)[0]));
  PyType_Modified(native_type<callable>::type);
  return share(Py_None);
}

/// Only the slot changes, so torch.compile still finds the `__call__` of a plain module.
object call_through_function(PyObject* given) {
  PyObject* const owner = unpack<1>(given)[0];
  expect<callable>(attribute<"_tlaunch_function">(owner));
  reinterpret_cast<PyTypeObject*>(owner)->tp_call = [](PyObject* self, PyObject* values, PyObject* keywords) {
    return guarded([&] {
      const object function = attribute<"_tlaunch_function">(reinterpret_cast<PyObject*>(Py_TYPE(self)));
      const object bound = own(PyMethod_New(function, self));
      return own(outlive_exit([&] { return PyObject_Call(bound, values, keywords); }));
    });
  };
  return share(Py_None);
}

}  // namespace

void add_functions_to(PyObject* module) {
  static std::array functions{function_named<use_torch_calls>("use_torch_calls"),
                              function_named<make_context>("make_context"),
                              function_named<make_function>("make_function"),
                              function_named<make_program>("make_program"),
                              function_named<load_program>("load_program"),
                              function_named<make_kernel>("make_kernel"),
                              function_named<make_path>("make_path"),
                              function_named<teach>("teach"),
                              function_named<take_uses>("take_uses"),
                              function_named<teacher_of>("teacher_of"),
                              function_named<count_call>("count_call"),
                              function_named<add_function_members>("add_function_members"),
                              function_named<call_through_function>("call_through_function"),
                              PyMethodDef{}};
  static std::array<PyGetSetDef, 2> computed{
      {{"__dict__", PyObject_GenericGetDict, nullptr, nullptr, nullptr}, {}}};
  native_type<call_context>::define();
  native_type<program_owner>::define();
  native_type<path>::define();
  native_type<knowledge>::define();
  native_type<kind>::define();
  native_type<loaded_kernel>::define();
  native_type<callable>::define({{Py_tp_descr_get, reinterpret_cast<void*>(callable::bind)},
                                 attributes_of<callable>(),
                                 {Py_tp_setattro, reinterpret_cast<void*>(callable::set_attribute)},
                                 {Py_tp_repr, reinterpret_cast<void*>(callable::represent)},
                                 {Py_tp_getset, computed.data()}});
  check(PyModule_AddFunctions(module, functions.data()));
  check(PyModule_AddType(module, native_type<callable>::type));
}

}  // namespace tlaunch::detail::python
