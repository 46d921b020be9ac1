#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <tlaunch/python/parameter_table.hpp>
#include <vector>

#include "metadata_fields.hpp"

// From signature.py's description of a kernel's parameters to the table that converts its arguments.
namespace tlaunch::detail::python {

inline dtype dtype_named(std::string_view name) {
  for (std::size_t index = 0; index < dtypes.size(); ++index) {
    if (dtypes[index].name == name) {
      return static_cast<dtype>(index);
    }
  }
  return dtype::opaque;
}

/// `described` is a `Leaf` of _leaf.py, or for a tuple a list of such.
inline void add_parameter(parameter_table& table, PyObject* described, std::uint32_t recorded_axes) {
  if (PyList_Check(described)) {
    const object elements = own(PyList_AsTuple(described));
    table.add_tuple(items_of(elements).size(), [&](std::size_t index) {
      add_parameter(table, items_of(elements)[index], recorded_axes);
    });
    return;
  }
  const std::string kind(view_of(attribute<"kind">(described)));
  const std::string spelled(view_of(attribute<"dtype">(described)));
  const dtype type = dtype_named(spelled);
  const auto rank = static_cast<std::uint32_t>(integer_from(attribute<"rank">(described)));
  const auto multiple = static_cast<word>(integer_from(attribute<"multiple">(described)));
  if (kind == "constant") {
    table.add({.kind = argument_kind::constant, .type = dtype::i64, .expected = 1}, 0);
  } else if (kind == "pointer") {
    table.add({.kind = argument_kind::pointer,
               .type = type,
               .size = 8,
               .alignment = 8,
               .expected = multiple,
               .recorded_axes = recorded_axes},
              pointer_words + shape_words(recorded_axes));
  } else if (kind == "wide pointer") {
    table.add({.kind = argument_kind::pointer,
               .type = type,
               .is_wide = true,
               .size = 8,
               .alignment = 8,
               .expected = 1},
              wide_pointer_words);
  } else if (kind == "descriptor" && type != dtype::opaque && rank >= 1 && rank <= 5) {
    table.add({.kind = argument_kind::descriptor, .type = type, .rank = rank},
              descriptor_words{rank}.count());
  } else if (kind == "scalar" && type != dtype::opaque && type <= dtype::fp64) {
    table.add({.type = type, .size = size_of(type), .alignment = size_of(type), .expected = multiple}, 1);
  } else {
    metadata_fields::refuse({"a ", kind, " of the type '", spelled, "' is not supported"});
  }
  // Only a folded 1 has a value.
  table.last_step() = {.under_2gib = is_true(attribute<"under_2gib">(described)),
                       .is_compared = attribute<"value">(described) != Py_None};
}

/// `parameters` pairs each name with its description. A profiler is told `recorded_axes` of each tensor's
/// shape.
inline std::shared_ptr<const parameter_table> table_from(PyObject* parameters,
                                                         std::uint32_t recorded_axes = 0) {
  auto table = std::make_shared<parameter_table>();
  std::vector<std::string> names;
  const object pairs = own(PySequence_Tuple(parameters));
  for (PyObject* pair : items_of(pairs)) {
    names.emplace_back(view_of(unpack<2>(pair)[0]));
    add_parameter(*table, unpack<2>(pair)[1], recorded_axes);
    table->end_argument();
  }
  table->set_names(std::move(names));
  return table;
}

}  // namespace tlaunch::detail::python
