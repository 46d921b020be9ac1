#pragma once

#include <tlaunch/python/object.hpp>

namespace tlaunch::detail::python {

/// Adds what `tlaunch.function` and `tlaunch.load` need to the extension.
void add_functions_to(PyObject* module);

}  // namespace tlaunch::detail::python
