#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "call_key.hpp"
#include "held.hpp"

namespace tlaunch::detail::python {

/// What has been learnt about one kind of call. It is replaced whole, since another thread may be using it.
struct knowledge {
  static constexpr const char* type_name = "tlaunch._native.Knowledge";

  /// From the arguments of `teach`.
  explicit knowledge(PyObject* given)
      : kept(own(PyTuple_GetSlice(given, 1, 5))),
        held(unpack<4>(kept)[0], unpack<4>(kept)[1]),
        paths(items_of(unpack<4>(kept)[2])),
        refusal(unpack<4>(kept)[3]) {}

  [[nodiscard]] std::array<PyObject*, 1> references() const { return {kept}; }

  object kept;
  held_values held;
  std::span<PyObject* const> paths;
  PyObject* refusal;  ///< For a call that no path serves, or `None` if another path may be learnt.
  std::size_t last_path = 0;
};

/// The calls of a function that differ only in their leaves. The teacher watches the objects whose addresses
/// are among the words, and drops the kind before another object can take one of those.
struct kind {
  static constexpr const char* type_name = "tlaunch._native.Kind";

  explicit kind(const call_key& key)
      : words(key.words.begin(), key.words.end()), compared(tuple_of(key.compared)) {}

  [[nodiscard]] std::array<PyObject*, 2> references() const { return {compared, known}; }

  [[nodiscard]] TLAUNCH_INLINE bool matches(const call_key& key) const {
    return std::ranges::equal(words, key.words) &&
           std::ranges::equal(items_of(compared), key.compared, [](PyObject* ours, PyObject* theirs) {
             return ours == theirs || (Py_TYPE(ours) == Py_TYPE(theirs) &&
                                       check(PyObject_RichCompareBool(ours, theirs, Py_EQ)) != 0);
           });
  }

  std::vector<word> words;
  object compared;
  object known;  ///< A `knowledge`, or null.
  std::uint64_t uses = 0;
};

}  // namespace tlaunch::detail::python
