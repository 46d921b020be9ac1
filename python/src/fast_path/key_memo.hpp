#pragma once

#include <array>
#include <iterator>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "../cpython/watched.hpp"
#include "fingerprint.hpp"
#include "run_call.hpp"
#include "tables.hpp"

namespace tlaunch::detail::python {

/// The key that Triton made for a fingerprint.
class known_key {
 public:
  /// The fingerprint has the addresses of the options' names.
  void remember(object key, std::span<const keyword> options) {
    sources_.give_up();
    option_names_.clear();
    for (const keyword& option : options) {
      option_names_.push_back(share(option.name));
    }
    key_ = std::move(key);
  }

  /// Null if Triton's cache has no kernel under the key.
  TLAUNCH_INLINE object look_up(PyObject* kernels) {
    return kernels == kernels_ && sources_.is_unchanged() ? share(kernel_) : read(kernels);
  }

 private:
  TLAUNCH_COLD object read(PyObject* kernels) {
    watched sources;
    sources.note_dictionary(kernels);
    object kernel = share(find_item(kernels, object(key_)));
    sources_ = std::move(sources);
    kernels_ = kernels;
    kernel_ = kernel;
    return kernel;
  }

  watched sources_;
  PyObject* kernels_ = nullptr;
  PyObject* kernel_ = nullptr;
  object key_;
  std::vector<object> option_names_;
};

/// For one jit function on one device: its parameters, and the cache key that Triton made for each
/// fingerprint. It hangs on Triton's binder, so it goes when that does, and it holds no kernel: Triton's
/// cache stays the only one.
class key_memo {
 public:
  static constexpr const char* type_name = "tlaunch._native.KeyMemo";

  /// `description` is what `describe` in fast_path.py returns.
  explicit key_memo(object description)
      : description_(std::move(description)), tokens(own(PyDict_New())), blank_arguments(own(PyDict_New())) {
    const auto fields = unpack<4>(description_);
    why_unsupported = fields[0] != Py_None ? view_of(fields[0]) : std::string_view();
    rules = fields[3];
    has_pointer_ranges = is_true(fields[1]);
    const object described = own(PySequence_Tuple(fields[2]));
    for (PyObject* parameter : items_of(described)) {
      const auto facts = unpack<4>(parameter);
      parameters.push_back(
          {facts[0], is_true(facts[1]) ? facts[2] : nullptr, static_cast<unsigned>(integer_from(facts[3]))});
      check(PyDict_SetItem(blank_arguments, facts[0], Py_None));
    }
  }

  [[nodiscard]] std::array<PyObject*, 2> references() const { return {description_, tokens}; }

  /// Some calls are all new here and all one to Triton: those with a named tuple of a new class, say.
  [[nodiscard]] bool has_outgrown(PyObject* kernels) const {
    return std::ssize(keys) + PyDict_GET_SIZE(tokens.get()) > 1024 + 16 * PyDict_GET_SIZE(kernels);
  }

 private:
  object description_;  ///< Owns what the members below point to.

 public:
  table_by_words<known_key> keys;
  object tokens;
  object blank_arguments;  ///< Each parameter's name, with `None`.
  std::vector<jit_parameter> parameters;
  std::string_view why_unsupported;  ///< Empty if the fast path can serve the function.
  PyObject* rules = nullptr;         ///< What `rules_of` in specialisation.py gave when the memo was made.
  bool has_pointer_ranges = false;
};

}  // namespace tlaunch::detail::python
