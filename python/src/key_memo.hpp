#pragma once

#include <array>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "fingerprint.hpp"
#include "launcher.hpp"
#include "run_call.hpp"
#include "tables.hpp"
#include "watched.hpp"

namespace tlaunch::detail::python {

/// What Triton's cache has under a key.
struct compiled_view {
  object kernel;    ///< Null if it has nothing.
  object runner;    ///< A `launcher`. Null if the kernel is not loaded, or has another.
  object function;  ///< `None` if the kernel is not loaded.
};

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

  TLAUNCH_INLINE compiled_view look_up(PyObject* kernels) {
    if (kernels != kernels_ || !sources_.is_unchanged()) [[unlikely]] {
      return read(kernels);
    }
    return {share(kernel_), share(runner_), share(function_)};
  }

 private:
  TLAUNCH_COLD compiled_view read(PyObject* kernels) {
    watched sources;
    sources.note_dictionary(kernels);
    compiled_view found{share(find_item(kernels, object(key_))), {}, {}};
    if (found.kernel != nullptr &&
        reinterpret_cast<PyObject*>(Py_TYPE(found.kernel.get())) == installed->compiled_kernel_type) {
      found.function = sources.stored(found.kernel, interned<"function">());
      object runner = sources.stored(found.kernel, installed->launcher_name);
      if (found.function != nullptr && found.function != Py_None &&
          native_type<launcher>::find(runner) != nullptr) {
        found.runner = std::move(runner);
      }
    }
    sources_ = std::move(sources);
    kernels_ = kernels;
    kernel_ = found.kernel;
    runner_ = found.runner;
    function_ = found.function;
    return found;
  }

  watched sources_;
  PyObject* kernels_ = nullptr;
  PyObject* kernel_ = nullptr;
  PyObject* runner_ = nullptr;
  PyObject* function_ = nullptr;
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
    const auto fields = unpack<3>(description_);
    is_supported = is_true(fields[0]);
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
  object description_;  ///< Owns what `parameters` point to.

 public:
  table_by_words<known_key> keys;
  object tokens;
  object blank_arguments;  ///< Each parameter's name, with `None`.
  std::vector<jit_parameter> parameters;
  bool is_supported = false;
  bool has_pointer_ranges = false;
};

}  // namespace tlaunch::detail::python
