#pragma once

#include <cstdint>
#include <tlaunch/python/tensors.hpp>

#include "triton_state.hpp"

namespace tlaunch::detail::python {

/// How fast_path.py classifies a type.
enum class value_class : std::uint8_t {
  other,
  torch_tensor,
  descriptor,
  descriptor_with_layout,
  constant,
  function,
  floating
};

TLAUNCH_INLINE value_class class_of(PyObject* value) {
  static constinit recent_answers<value_class, 16> classes;
  return classes.about(reinterpret_cast<PyObject*>(Py_TYPE(value)), [value] {
    return static_cast<value_class>(integer_from(call(installed->classify, value)));
  });
}

}  // namespace tlaunch::detail::python
