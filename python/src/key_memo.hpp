#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "native_type.hpp"

namespace tlaunch::detail::python {

struct jit_parameter {
  PyObject* name;
  PyObject* default_value;  ///< Null if it has none.
  unsigned recorded;        ///< Of `records`.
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

  /// Null if there is none.
  TLAUNCH_INLINE PyObject* find(std::string_view print) {
    if (last_ == nullptr || last_->first != print) {
      const auto found = keys_.find(print);
      if (found == keys_.end()) {
        return nullptr;
      }
      last_ = &*found;
    }
    return last_->second;
  }

  void remember(std::string_view print, object key) {
    keys_.insert_or_assign(std::string(print), std::move(key));
  }

 private:
  struct hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  object description_;  ///< Owns what `parameters` point to.
  std::unordered_map<std::string, object, hash, std::equal_to<>> keys_;
  const std::pair<const std::string, object>* last_ = nullptr;

 public:
  object tokens;
  object blank_arguments;  ///< Each parameter's name, with `None`.
  std::vector<jit_parameter> parameters;
  bool is_supported = false;
  bool has_pointer_ranges = false;
};

}  // namespace tlaunch::detail::python
