#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <tlaunch/python/tensors.hpp>

// What the fast path reads of a call before the launcher converts it, so that nothing is read twice.
namespace tlaunch::detail::python {

/// A tensor that the caller has read already, and whose type and extent it has matched with the binary.
struct known_tensor {
  PyObject* source;
  word address;
  device_type device;  ///< `other` if the tensor does not say.
  int device_index;
};

struct known_descriptor {
  static constexpr std::uint32_t most_axes = 5;

  PyObject* source;
  known_tensor base;
  std::uint32_t rank;
  bool pads_with_nan;
  bool rounds_to_tf32;
  std::array<std::int64_t, most_axes> shape;
  std::array<std::int64_t, most_axes> strides;
};

/// What the caller has read already, in the order of the arguments.
struct known_values {
  std::span<const known_tensor> tensors;
  std::span<const known_descriptor> descriptors;
};

/// Whether the tensor, or a class below the one that first defines it, has a `data_ptr` of its own. Triton
/// would call that, so no quicker way to the address will do.
TLAUNCH_INLINE bool overrides_data_ptr(PyObject* value) {
  static constinit recent_answers<bool, 4> overriding;
  PyObject* const name = interned<"data_ptr">();
  PyObject* const found = class_attribute(Py_TYPE(value), name);
  const auto hides_another = [&] {
    return std::ranges::any_of(items_of(Py_TYPE(value)->tp_mro), [&](PyObject* base) {
      PyObject* const inherited = class_attribute(reinterpret_cast<PyTypeObject*>(base), name);
      return inherited != nullptr && inherited != found;
    });
  };
  return own_attribute(value, name) != nullptr ||
         (found != nullptr && overriding.about(found, hides_another));
}

}  // namespace tlaunch::detail::python
