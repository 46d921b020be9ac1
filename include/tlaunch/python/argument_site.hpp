#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "../detail/arguments/fault.hpp"
#include "../floats.hpp"
#include "object.hpp"

// One leaf of a call: its errors, and its conversion where it is a number.
namespace tlaunch::inline v1::detail::python {

struct argument_site {
  std::string_view kernel;
  signature declared;
  device_type backend = device_type::other;
  std::uint32_t index = 0;

  [[nodiscard]] const slot& leaf() const { return declared.slots[index]; }

  [[noreturn]] TLAUNCH_COLD void refuse(PyObject* type, const error& cause) const {
    raise(type, about("kernel", kernel, cause).what());
  }

  [[noreturn]] TLAUNCH_COLD void refuse(PyObject* type, std::initializer_list<piece> expected,
                                        std::initializer_list<piece> got) const {
    refuse(type, bad_argument(declared, index, expected, got));
  }

  [[noreturn]] TLAUNCH_COLD void refuse(const fault& found, int device = -1) const {
    const bool is_too_big = found.what == problem::out_of_range || found.what == problem::overflow;
    refuse(is_too_big                           ? PyExc_OverflowError
           : found.what == problem::wrong_dtype ? PyExc_TypeError
                                                : PyExc_ValueError,
           explain(declared, index, found, backend, device));
  }

  [[noreturn]] TLAUNCH_COLD void refuse_type(std::string_view expected, PyObject* given) const {
    refuse(PyExc_TypeError, {expected}, {type_name(given)});
  }

  /// The value, extended by its sign. Anything with `__index__` is an integer.
  TLAUNCH_INLINE word integer(PyObject* value, dtype type) const {
    if (PyLong_Check(value)) [[likely]] {
      int overflow = 0;
      const std::int64_t number = PyLong_AsLongAndOverflow(value, &overflow);
      if (overflow == 0 && holds(type, number)) [[likely]] {
        return static_cast<word>(number);
      }
    }
    return unusual_integer(value, type);
  }

  TLAUNCH_INLINE double as_double(PyObject* value) const {
    return PyFloat_CheckExact(value) ? PyFloat_AS_DOUBLE(value) : unusual_floating(value);
  }

  /// The bits of the leaf's type.
  TLAUNCH_INLINE word floating(PyObject* value) const {
    const double number = as_double(value);
    const auto checked = [&](word bits, word infinity) {
      if ((bits & infinity) == infinity && is_finite(number)) [[unlikely]] {
        refuse(fault::of(problem::overflow, number));
      }
      return bits;
    };
    switch (leaf().type) {
      case dtype::fp32:
        return checked(std::bit_cast<std::uint32_t>(static_cast<float>(number)), 0x7F80'0000);
      case dtype::bf16:
        return checked(bfloat16(number).bits(), 0x7F80);
      case dtype::fp16:
        return checked(half(number).bits(), 0x7C00);
      default:
        return std::bit_cast<word>(number);
    }
  }

  /// For a constant.
  void compare(PyObject* value) const {
    const slot& folded = leaf();
    const object expected =
        folded.type == dtype::opaque ? share(Py_None)
        : is_floating(folded.type)   ? own(PyFloat_FromDouble(std::bit_cast<double>(folded.expected)))
        : is_signed(folded.type)     ? own(PyLong_FromLong(static_cast<std::int64_t>(folded.expected)))
                                     : own(PyLong_FromUnsignedLong(folded.expected));
    if (value != expected &&
        (expected == Py_None || check(PyObject_RichCompareBool(value, expected, Py_EQ)) == 0)) {
      refuse(PyExc_ValueError, {spell(expected), ", which the binary has folded in"}, {spell(value)});
    }
  }

 private:
  static constexpr bool holds(dtype type, std::int64_t number) {
    const std::uint32_t bits = type == dtype::boolean ? 1 : 8 * size_of(type);
    // What lies above the value's own bits is all sign.
    const std::int64_t above = number >> (is_signed(type) || bits == 64 ? bits - 1 : bits);
    return above == 0 || (above == -1 && is_signed(type));
  }

  static std::string spell(PyObject* value) {
    const bool is_short = value == Py_None || PyFloat_Check(value) || PyLong_Check(value);
    return std::string(is_short ? view_of(own(PyObject_Repr(value))).substr(0, 60) : type_name(value));
  }

  TLAUNCH_COLD word unusual_integer(PyObject* value, dtype type) const {
    if (PyIndex_Check(value) == 0) {
      refuse_type("an integer", value);
    }
    const object number = own(PyNumber_Index(value));
    int overflow = 0;
    const std::int64_t narrow = PyLong_AsLongAndOverflow(number, &overflow);
    if (overflow == 0 && holds(type, narrow)) {
      return static_cast<word>(narrow);
    }
    if (overflow > 0 && type == dtype::u64) {
      const word wide = PyLong_AsUnsignedLong(number);
      if (PyErr_Occurred() == nullptr) {
        return wide;
      }
      PyErr_Clear();
    }
    refuse(PyExc_OverflowError, {spell_range(type)}, {spell(number)});
  }

  TLAUNCH_COLD double unusual_floating(PyObject* value) const {
    const PyNumberMethods* methods = Py_TYPE(value)->tp_as_number;
    if (methods == nullptr || (methods->nb_float == nullptr && methods->nb_index == nullptr)) {
      refuse_type("a number", value);
    }
    const double number = PyFloat_AsDouble(value);
    check(PyErr_Occurred() != nullptr ? -1 : 0);
    return number;
  }
};

TLAUNCH_INLINE word address_from(PyObject* number) {
  const word address = PyLong_AsUnsignedLong(number);
  if (address == ~word{0} && PyErr_Occurred() != nullptr) [[unlikely]] {
    propagate();
  }
  return address;
}

/// One extent of a grid. A huge one saturates, and the launch refuses it.
TLAUNCH_INLINE std::int64_t extent_from(PyObject* value) {
  if (std::int64_t small = 0; read_small_integer(value, small)) [[likely]] {
    return small;
  }
  int overflow = 0;
  const std::int64_t extent = PyLong_AsLongAndOverflow(value, &overflow);
  if (extent == -1) [[unlikely]] {
    check(PyErr_Occurred() != nullptr ? -1 : 0);
    return overflow > 0 ? INT64_MAX : overflow < 0 ? INT64_MIN : extent;
  }
  return extent;
}

/// A stream's or function's handle: an integer, or `None` for null.
TLAUNCH_INLINE void* handle_from(PyObject* value) {
  return value == Py_None ? nullptr : reinterpret_cast<void*>(address_from(value));
}

}  // namespace tlaunch::inline v1::detail::python
