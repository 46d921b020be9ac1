#pragma once

#include <algorithm>
#include <cstddef>
#include <tlaunch/python/tensors.hpp>

#include "run_call.hpp"

// A warm `Autotuner.run`, and `Heuristics.run`.
namespace tlaunch::detail::python {

/// `str(value.dtype)`, or null if it has no dtype.
inline object dtype_text(PyObject* value) {
  if (PyLong_CheckExact(value) || PyFloat_CheckExact(value) || PyBool_Check(value) || value == Py_None) {
    return {};
  }
  const object type = optional_attribute<"dtype">(value);
  if (type == nullptr) {
    return {};
  }
  static auto* const texts = new recent_answers<object>;
  return texts->about(type, [&] { return own(PyObject_Str(type)); });
}

/// Names that Triton took from a signature are interned, and those in an autotuner's `key` nearly always.
inline bool same_name(PyObject* a, PyObject* b) {
  const auto is_interned = [](PyObject* name) {
    return PyUnicode_CheckExact(name) && PyUnicode_CHECK_INTERNED(name) != 0;
  };
  return a == b || (!(is_interned(a) && is_interned(b)) && check(PyObject_RichCompareBool(a, b, Py_EQ)) != 0);
}

/// The key of the autotuner's own cache: the values that it is keyed on, then the dtypes of all arguments.
inline object tuning_key(const members& tuner, const run_call& arguments) {
  const object name_tuple = own(PySequence_Tuple(tuner.get<"arg_names">()));
  const auto names = items_of(name_tuple);
  small_vector<keyword, 64> given;
  for (std::size_t index = 0; index < std::min(names.size(), arguments.positional.size()); ++index) {
    given.push_back({names[index], arguments.positional[index]});
  }
  // A keyword that repeats a positional argument is an error whichever config is chosen.
  const auto remaining = names.subspan(given.size());
  for (const keyword& passed : arguments.keywords()) {
    if (std::ranges::any_of(remaining, [&](PyObject* name) { return same_name(name, passed.name); })) {
      given.push_back(passed);
    }
  }

  kept_objects kept;
  small_vector<PyObject*, 64> parts;
  for (PyObject* wanted : items_of(kept.keep(own(PySequence_Tuple(tuner.get<"keys">()))))) {
    const keyword* found =
        std::ranges::find_if(given, [&](const keyword& passed) { return same_name(passed.name, wanted); });
    if (found != given.end()) {
      parts.push_back(found->value);
    }
  }
  for (const keyword& passed : given) {
    if (object type = dtype_text(passed.value); type != nullptr) {
      parts.push_back(kept.keep(std::move(type)));
    }
  }
  object key = own(PyTuple_New(static_cast<Py_ssize_t>(parts.size())));
  for (std::size_t index = 0; index < parts.size(); ++index) {
    PyTuple_SET_ITEM(key.get(), static_cast<Py_ssize_t>(index), Py_NewRef(parts[index]));
  }
  return key;
}

template <class Visit>
void for_each_item(PyObject* mapping, Visit visit) {
  const object items =
      PyDict_CheckExact(mapping) ? share(mapping) : call(reinterpret_cast<PyObject*>(&PyDict_Type), mapping);
  PyObject* key = nullptr;
  PyObject* value = nullptr;
  for (Py_ssize_t at = 0; PyDict_Next(items, &at, &key, &value) != 0;) {
    visit(share(key), share(value));
  }
}

/// Appends `config.all_kwargs()`.
inline void add_config(PyObject* config, run_call& arguments) {
  const std::size_t first = arguments.keywords().size();
  const auto add = [&](PyObject* name, object value) { arguments.set(name, std::move(value), first); };
  if (reinterpret_cast<PyObject*>(Py_TYPE(config)) != installed->config_type) {
    for_each_item(call_method<"all_kwargs">(config), add);
    return;
  }
  for_each_item(attribute<"kwargs">(config), add);
  for (PyObject* name : items_of(installed->config_options)) {
    if (object value = own(PyObject_GetAttr(config, name)); value != Py_None) {
      add(name, std::move(value));
    }
  }
}

inline object run_autotuner(const members& self, run_call& arguments) {
  const object configs = self.get<"configs">();
  object config;
  if (check(static_cast<int>(PyObject_Length(configs))) > 1) {
    const object cache = self.get<"cache">();
    config = share(PyDict_CheckExact(cache.get()) ? find_item(cache, tuning_key(self, arguments)) : nullptr);
  } else {
    config = own(PySequence_GetItem(configs, 0));
  }
  if (config == nullptr) {
    return arguments.fall_back(installed->stock_autotuner_run, self.owner(), reason::autotuning);
  }
  check(PyObject_SetAttr(self.owner(), interned<"best_config">(), config));
  if (const object pre_hook = attribute<"pre_hook">(config); pre_hook != Py_None) {
    const std::size_t passed = arguments.keywords().size();
    add_config(config, arguments);
    call(pre_hook, arguments.by_name(own(PySequence_Tuple(self.get<"arg_names">()))));
    arguments.drop_keywords_from(passed);  // the hook may have changed the config
  }
  add_config(config, arguments);
  return run(self.get<"fn">(), arguments);
}

inline object run_heuristics(const members& self, run_call& arguments) {
  const object named = arguments.by_name(own(PySequence_Tuple(self.get<"arg_names">())));
  for_each_item(self.get<"values">(), [&](const object& name, const object& heuristic) {
    const object value = call(heuristic, own(PyDict_Copy(named)));
    check(PyDict_SetItem(named, name, value));
    arguments.set(name, value);
  });
  return run(self.get<"fn">(), arguments);
}

}  // namespace tlaunch::detail::python
