#pragma once

#include <cstddef>
#include <cstdint>

#include "../cpython/native_type.hpp"

namespace tlaunch::detail::python {

/// For an index that came from a manifest.
template <class Items>
const auto& item_at(const Items& items, std::size_t index) {
  if (index >= std::size(items)) [[unlikely]] {
    raise(PyExc_ValueError, text({"tlaunch: the manifest is damaged: expected an index below ",
                                  std::size(items), ", got ", index}));
  }
  return items[index];
}

/// A node is a pair: one of these, and its contents. _function/trees.py makes them.
enum class node : std::uint8_t { object, tuple, list, dictionary, call, parameter, result, view, output };

/// Builds what a function returns, or the arguments of an operator. `leaf(what, index)` gives the last four
/// kinds of node.
template <class Leaf>
object build_tree(PyObject* tree, Leaf& leaf) {
  const auto fields = unpack<2>(tree);
  const auto what = static_cast<node>(extent_from(fields[0]));
  if (what == node::object) {
    return share(fields[1]);
  }
  if (what >= node::parameter) {
    return leaf(what, static_cast<std::size_t>(extent_from(fields[1])));
  }
  const auto children = items_of(fields[1]);
  object items = own(PyTuple_New(std::ssize(children)));
  for (std::size_t index = 0; index < children.size(); ++index) {
    PyTuple_SET_ITEM(items.get(), static_cast<Py_ssize_t>(index),
                     build_tree(children[index], leaf).release());
  }
  const auto built = items_of(items);
  if (what == node::dictionary) {  // keys and values in turn
    object dictionary = own(PyDict_New());
    for (std::size_t index = 1; index < built.size(); index += 2) {
      check(PyDict_SetItem(dictionary, built[index - 1], built[index]));
    }
    return dictionary;
  }
  if (what == node::call) {  // a class, and its arguments
    return vectorcall(built[0], built.data() + 1, built.size() - 1);
  }
  return what == node::list ? own(PySequence_List(items)) : items;
}

}  // namespace tlaunch::detail::python
