#pragma once

#include <cstdlib>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "../cpython/native_type.hpp"
#include "../cpython/watched.hpp"

// What every launch reads of Triton's global state: the active driver, the knobs and the launch hooks.
namespace tlaunch::detail::python {

/// One of `triton.knobs`. Some read the environment at every use, in Python; here that is done only after a
/// change.
class knob {
 public:
  knob() = default;

  /// `described` is (group, name, variable or None), and `groups` is the dictionary of the module.
  knob(PyObject* described, PyObject* groups, watched& sources)
      : group_(sources.item(groups, unpack<3>(described)[0])), name_(share(unpack<3>(described)[1])) {
    PyObject* const variable = unpack<3>(described)[2];
    if (variable == Py_None) {
      value_ = sources.attribute(group_, name_);
    } else if (sources.stored(group_, name_) != nullptr) {  // the program has set it
      value_ = own(PyObject_GetAttr(group_, name_));
    } else {
      is_variable_ = true;
      variable_ = view_of(variable);
    }
  }

  [[nodiscard]] const object& group() const { return group_; }
  [[nodiscard]] const object& name() const { return name_; }

  TLAUNCH_INLINE object read() { return is_variable_ ? read_variable() : value_; }

 private:
  [[gnu::noinline]] object read_variable() {
    const char* const now = std::getenv(variable_.c_str());
    if (value_ == nullptr || (now == nullptr ? setting_.has_value() : setting_ != now)) {
      auto setting = now == nullptr ? std::nullopt : std::optional<std::string>(now);
      value_ = own(PyObject_GetAttr(group_, name_));
      setting_ = std::move(setting);
    }
    return value_;
  }

  object value_;
  bool is_variable_ = false;
  std::string variable_;
  std::optional<std::string> setting_;
  object group_;
  object name_;
};

/// A launch holds these as a Python object, since code that it calls may cause them to be read anew.
struct settings {
  static constexpr const char* type_name = "tlaunch._native.Settings";

  /// `facts` is from fast_path.py.
  explicit settings(PyObject* facts) {
    const object driver = active_driver(facts);
    device_getter = sources.callable<"get_current_device">(driver);
    stream_getter = sources.callable<"get_current_stream">(driver);

    const object groups = attribute<"knob_groups">(facts);
    buffer_ops = knob(attribute<"buffer_ops">(facts), groups, sources);
    const object described = own(PySequence_Tuple(attribute<"option_knobs">(facts)));
    for (PyObject* option : items_of(described)) {
      options.emplace_back(option, groups, sources);
    }
    const object runtime = options.emplace_back(attribute<"debug">(facts), groups, sources).group();
    stages_hook = is_true(attribute<"keys_by_stages_hook">(facts))
                      ? sources.attribute<"add_stages_inspection_hook">(runtime)
                      : share(Py_None);
    enter_hook = sources.attribute<"launch_enter_hook">(runtime);
    exit_hook = sources.attribute<"launch_exit_hook">(runtime);
    const object chain_type = attribute<"hook_chain_type">(facts);
    has_launch_hooks = !is_idle(enter_hook, chain_type) || !is_idle(exit_hook, chain_type);
  }

  watched sources;
  object device_getter;
  object stream_getter;
  std::vector<knob> options;  ///< What `run` adds to a call's own.
  object stages_hook;
  bool has_launch_hooks = false;
  object enter_hook;
  object exit_hook;
  knob buffer_ops;

 private:
  /// `driver.active`, which is a property, and in Triton 3.4 a proxy.
  object active_driver(PyObject* facts) {
    const object config = attribute<"driver_config">(facts);
    object driver = sources.stored(config, interned<"_active">());
    if (driver == nullptr || driver == Py_None) {
      driver = sources.attribute<"active">(config);
    }
    if (reinterpret_cast<PyObject*>(Py_TYPE(driver.get())) != attribute<"lazy_proxy_type">(facts)) {
      return driver;
    }
    const object behind = sources.stored(driver, interned<"_obj">());
    return behind != nullptr && behind != Py_None ? behind : driver;
  }

  bool is_idle(PyObject* hook, PyObject* chain_type) {
    return hook == Py_None || (reinterpret_cast<PyObject*>(Py_TYPE(hook)) == chain_type &&
                               sources.length(sources.attribute<"calls">(hook)) == 0);
  }
};

}  // namespace tlaunch::detail::python
