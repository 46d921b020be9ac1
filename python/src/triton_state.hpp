#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <tlaunch/python/tensors.hpp>
#include <utility>
#include <vector>

#include "members.hpp"
#include "native_type.hpp"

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

/// One of `triton.knobs`. Some read the environment at every use, in Python; here that is done only after a
/// change.
class knob {
 public:
  /// (group, name, variable or None)
  explicit knob(PyObject* described)
      : group_(share(unpack<3>(described)[0])),
        name_(share(unpack<3>(described)[1])),
        variable_(unpack<3>(described)[2] == Py_None ? "" : view_of(unpack<3>(described)[2])) {}

  /// `groups` is the dictionary of the module.
  TLAUNCH_INLINE members group_in(PyObject* groups) {
    PyObject* const group = group_hint_.find(groups, group_);
    if (group == nullptr) [[unlikely]] {
      raise(PyExc_AttributeError, text({"triton.knobs has no ", view_of(group_)}));
    }
    return members(share(group));
  }

  TLAUNCH_INLINE object read(const members& group) {
    return variable_.empty() ? group.get(name_, cache_) : read_variable(group);
  }
  TLAUNCH_INLINE object read(PyObject* groups) { return read(group_in(groups)); }

 private:
  object read_variable(const members& group) {
    if (group.stored(name_, cache_.hint) != nullptr) {
      return own(PyObject_GetAttr(group.owner(), name_));
    }
    const char* const now = std::getenv(variable_.c_str());
    if (value_ == nullptr || (now == nullptr ? setting_.has_value() : setting_ != now)) {
      auto setting = now == nullptr ? std::nullopt : std::optional<std::string>(now);
      value_ = own(PyObject_GetAttr(group.owner(), name_));
      setting_ = std::move(setting);
    }
    return value_;
  }

  object group_;
  object name_;
  std::string variable_;
  std::optional<std::string> setting_;
  object value_;
  hinted_key group_hint_;
  member_cache cache_;
};

/// Quicker ways to what Triton's drivers ask PyTorch.
struct torch_shortcuts {
  object device_getter;
  object native_device_getter;  ///< The function in C that it ends in, or `None` if there is only one device.
  object stream_getter;
  const dl_exchange* exchange = nullptr;

  TLAUNCH_INLINE object device(const object& getter) const {
    if (getter != device_getter.get()) {
      return call(getter);
    }
    return native_device_getter == Py_None ? own(PyLong_FromLong(0)) : call(native_device_getter);
  }

  TLAUNCH_INLINE object stream(const object& getter, PyObject* device) const {
    if (getter != stream_getter.get() || exchange == nullptr) {
      return call(getter, device);
    }
    constexpr std::int32_t dlpack_cuda = 2;
    void* handle = nullptr;
    if (exchange->current_stream(dlpack_cuda, static_cast<std::int32_t>(integer_from(device)), &handle) !=
        0) {
      propagate();
    }
    return own(PyLong_FromVoidPtr(handle));
  }
};

struct triton_state {
  explicit triton_state(PyObject* facts)
      : stock_jit_run(attribute<"jit_run">(facts)),
        stock_autotuner_run(attribute<"autotuner_run">(facts)),
        compiled_kernel_type(attribute<"compiled_kernel_type">(facts)),
        config_type(attribute<"config_type">(facts)),
        config_options(own(PySequence_Tuple(attribute<"config_options">(facts)))),
        hook_chain_type(attribute<"hook_chain_type">(facts)),
        lazy_proxy_type(attribute<"lazy_proxy_type">(facts)),
        driver_config(attribute<"driver_config">(facts)),
        launcher_name(attribute<"launcher_name">(facts)),
        knob_groups(attribute<"knob_groups">(facts)),
        describe(attribute<"describe">(facts)),
        classify(attribute<"classify">(facts)),
        learn(attribute<"learn">(facts)),
        debug(attribute<"debug">(facts)),
        buffer_ops(attribute<"buffer_ops">(facts)),
        keys_by_repr(is_true(attribute<"keys_by_repr">(facts))),
        keys_by_stages_hook(is_true(attribute<"keys_by_stages_hook">(facts))) {
    const object knobs = own(PySequence_Tuple(attribute<"option_knobs">(facts)));
    for (PyObject* described : items_of(knobs)) {
      option_knobs.emplace_back(described);
    }
  }

  object stock_jit_run;
  object stock_autotuner_run;
  object compiled_kernel_type;
  object config_type;
  object config_options;  ///< The attributes that `all_kwargs()` adds.
  object hook_chain_type;
  object lazy_proxy_type;
  members driver_config;
  object launcher_name;  ///< Of the attribute of a compiled kernel that holds its launcher.
  hinted_key launcher_hint;
  object knob_groups;
  object describe;
  object classify;
  object learn;
  knob debug;
  knob buffer_ops;
  std::vector<knob> option_knobs;  ///< What `run` adds to the options, besides `debug`.
  bool keys_by_repr;               ///< Otherwise Triton tells constexprs apart by equality.
  bool keys_by_stages_hook;

  torch_shortcuts torch;
};

/// Set by `install()`, and never freed.
inline constinit triton_state* installed = nullptr;

}  // namespace tlaunch::detail::python
