#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "../launcher/torch_access.hpp"

namespace tlaunch::detail::python {

/// One of Triton's descriptors as it usually is, read in one pass over its `__dict__`: a plain tensor, and
/// lists or tuples of small integers.
class plain_descriptor {
 public:
  /// False for any other.
  TLAUNCH_INLINE bool read(PyObject* descriptor, known_descriptor& out) {
    fields found;
    if (!read_fields(descriptor, found)) {
      return false;
    }
    const auto [tensor, shape, strides, block_shape, padding, rounds] = found;
    base = tensor;
    rank_ = read_axes(block_shape, block_.data());
    out.source = descriptor;
    out.rank = rank_;
    out.pads_with_nan = padding == interned<"nan">();
    out.rounds_to_tf32 = rounds == Py_True;
    return rank_ != 0 && read_axes(shape, out.shape.data()) == rank_ &&
           read_axes(strides, out.strides.data()) == rank_ &&
           (padding == interned<"zero">() || out.pads_with_nan || padding == nullptr) &&
           (rounds == nullptr || PyBool_Check(rounds)) && plain_tensors.covers(tensor) &&
           plain_tensors.locate(tensor, out.base);
  }

  [[nodiscard]] std::span<const std::int64_t> block() const { return {block_.data(), rank_}; }

  PyObject* base;  ///< Borrowed.

 private:
  using fields = std::array<PyObject*, 6>;

  /// The last class that was seen.
  struct layout {
    unsigned version = 0;
    bool is_plain = false;  ///< No code of the class has a say in these attributes.
    fields names{};         ///< In the order in which Triton sets them.
    fields defaults{};      ///< The class's own values, borrowed.

    TLAUNCH_COLD void study(PyTypeObject* type) {
      names = {interned<"base">(),        interned<"shape">(),   interned<"strides">(),
               interned<"block_shape">(), interned<"padding">(), interned<"round_f32_to_tf32">()};
      std::ranges::transform(names, defaults.begin(),
                             [&](PyObject* name) { return class_attribute(type, name); });
      version = version_of_class(type);
      is_plain = version != 0 && type->tp_getattro == PyObject_GenericGetAttr &&
                 std::ranges::all_of(defaults, [](PyObject* value) {
                   return value == nullptr || Py_TYPE(value)->tp_descr_get == nullptr;
                 });
    }
  };

  /// They are borrowed, so no Python code may run while they are in use.
  TLAUNCH_INLINE static bool read_fields(PyObject* descriptor, fields& found) {
    constexpr Py_ssize_t required = 4;
    static constinit layout last;
    PyObject* const* const attributes = dictionary_slot(descriptor);
    if (version_of_class(Py_TYPE(descriptor)) != last.version || last.version == 0) [[unlikely]] {
      last.study(Py_TYPE(descriptor));
    }
    const Py_ssize_t count =
        attributes != nullptr && *attributes != nullptr ? PyDict_GET_SIZE(*attributes) : 0;
    if (!last.is_plain || count < required || count > std::ssize(found)) [[unlikely]] {
      return false;
    }
    found = last.defaults;
    Py_ssize_t at = 0;
    for (std::size_t index = 0; index < static_cast<std::size_t>(count); ++index) {
      PyObject* name = nullptr;
      if (PyDict_Next(*attributes, &at, &name, &found[index]) == 0 || name != last.names[index])
          [[unlikely]] {
        return false;
      }
    }
    return true;
  }

  /// Returns how many, or 0 if they are not all small integers.
  TLAUNCH_INLINE static std::uint32_t read_axes(PyObject* given, std::int64_t* out) {
    // torch.Size is a subclass of tuple.
    const bool is_list = PyList_CheckExact(given);
    if (!(is_list || PyTuple_Check(given)) || Py_SIZE(given) > Py_ssize_t{known_descriptor::most_axes}) {
      return 0;
    }
    const auto count = static_cast<std::uint32_t>(Py_SIZE(given));
    PyObject* const* const items = is_list ? items_field(given) : items_of(given).data();
    for (std::uint32_t axis = 0; axis < count; ++axis) {
      if (!read_small_integer(items[axis], out[axis])) [[unlikely]] {
        return 0;
      }
    }
    return count;
  }

  std::uint32_t rank_;
  std::array<std::int64_t, known_descriptor::most_axes> block_;
};

}  // namespace tlaunch::detail::python
