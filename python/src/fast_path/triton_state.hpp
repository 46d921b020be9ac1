#pragma once

#include "../launcher/torch_access.hpp"
#include "settings.hpp"

// What the fast path knows of the installed Triton. fast_path.py fills it in.
namespace tlaunch::detail::python {

class triton_state {
 public:
  explicit triton_state(PyObject* facts)
      : constexpr_type(attribute<"constexpr_type">(facts)),
        dtype_type(attribute<"dtype_type">(facts)),
        kernel_members(own(PySequence_Tuple(attribute<"kernel_members">(facts)))),
        launcher_call(attribute<"launcher_call">(facts)),
        jit_globals(attribute<"jit_globals">(facts)),
        all_kwargs(attribute<"all_kwargs">(facts)),
        config_options(own(PySequence_Tuple(attribute<"config_options">(facts)))),
        launcher_name(attribute<"launcher_name">(facts)),
        describe(attribute<"describe">(facts)),
        rules_of(attribute<"rules_of">(facts)),
        prepare(attribute<"prepare">(facts)),
        classify(attribute<"classify">(facts)),
        learn(attribute<"learn">(facts)),
        keys_by_repr(is_true(attribute<"keys_by_repr">(facts))),
        facts_(share(facts)) {}

  /// A `settings`.
  TLAUNCH_INLINE object current_settings() {
    const bool holds = settings_ != nullptr && native_type<settings>::of(settings_).sources.is_unchanged();
    return holds ? settings_ : read_settings();
  }

  object constexpr_type;
  object dtype_type;
  object kernel_members;  ///< Pairs: a name, and what Triton's `CompiledKernel` has under it, or `None`.
  object launcher_call;   ///< The `__call__` of our launchers.
  object jit_globals;
  object all_kwargs;      ///< The method of `Config`, or `None` if it is not Triton's own.
  object config_options;  ///< The attributes that `all_kwargs()` adds.
  object launcher_name;   ///< Of the attribute of a compiled kernel that holds its launcher.
  object describe;
  object rules_of;
  object prepare;
  object classify;
  object learn;
  bool keys_by_repr;  ///< Otherwise Triton tells constexprs apart by equality.
  torch_getters torch;

 private:
  TLAUNCH_COLD object read_settings() {
    object fresh = native_type<settings>::make(settings(facts_));
    settings_ = fresh;
    return fresh;
  }

  object facts_;
  object settings_;
};

/// Set by `install()`, and never freed.
inline constinit triton_state* installed = nullptr;

/// After `uninstall()`, someone's wrapper may still call our methods.
inline constinit bool is_installed = false;

}  // namespace tlaunch::detail::python
