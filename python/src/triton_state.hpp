#pragma once

#include <array>
#include <cstdint>

#include "settings.hpp"
#include "torch_access.hpp"

// What the fast path knows of the installed Triton. fast_path.py fills it in.
namespace tlaunch::detail::python {

/// Why a call went down Triton's own path.
enum class reason : std::uint8_t {
  first_call,
  warmup,
  autotuning,
  pre_run_hook,
  signature,
  argument,
  launcher,
  bad_call
};

inline constexpr std::array<const char*, 8> reason_names{
    "first call",        "warmup",           "autotuning",     "pre-run hook",
    "unusual signature", "unusual argument", "other launcher", "invalid call"};

struct counters {
  std::uint64_t fast = 0;
  std::array<std::uint64_t, reason_names.size()> fallbacks{};
};

inline constinit counters counted;

class triton_state {
 public:
  explicit triton_state(PyObject* facts)
      : stock_jit_run(attribute<"jit_run">(facts)),
        stock_autotuner_run(attribute<"autotuner_run">(facts)),
        compiled_kernel_type(attribute<"compiled_kernel_type">(facts)),
        all_kwargs(attribute<"all_kwargs">(facts)),
        config_options(own(PySequence_Tuple(attribute<"config_options">(facts)))),
        launcher_name(attribute<"launcher_name">(facts)),
        describe(attribute<"describe">(facts)),
        classify(attribute<"classify">(facts)),
        learn(attribute<"learn">(facts)),
        keys_by_repr(is_true(attribute<"keys_by_repr">(facts))),
        facts_(share(facts)) {}

  /// A `settings`.
  TLAUNCH_INLINE object current_settings() {
    const bool holds = settings_ != nullptr && native_type<settings>::of(settings_).sources.is_unchanged();
    return holds ? settings_ : read_settings();
  }

  object stock_jit_run;
  object stock_autotuner_run;
  object compiled_kernel_type;
  object all_kwargs;      ///< The method of `Config`, or `None` if it is not Triton's own.
  object config_options;  ///< The attributes that `all_kwargs()` adds.
  object launcher_name;   ///< Of the attribute of a compiled kernel that holds its launcher.
  object describe;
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

}  // namespace tlaunch::detail::python
