#pragma once

#include "run_call.hpp"

namespace tlaunch::detail::python {

/// `Heuristics.run`.
inline object run_heuristics(PyObject* /*stock*/, PyObject* self, run_call& arguments) {
  const object named = arguments.by_name(own(PySequence_Tuple(attribute<"arg_names">(self))));
  for_each_item(attribute<"values">(self), [&](const object& name, const object& heuristic) {
    const object value = call(heuristic, own(PyDict_Copy(named)));
    check(PyDict_SetItem(named, name, value));
    arguments.set(name, value);
  });
  return run(attribute<"fn">(self), arguments);
}

}  // namespace tlaunch::detail::python
