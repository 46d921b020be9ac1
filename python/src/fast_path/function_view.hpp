#pragma once

#include <utility>

#include "key_memo.hpp"

namespace tlaunch::detail::python {

/// What a launch needs of one `JITFunction` on one device.
struct function_view {
  object memo;     ///< A `key_memo`. Null if Triton must make this call.
  object kernels;  ///< Triton's cache.
  object debug;
  object used_globals;
  bool has_pre_run_hooks = false;

  TLAUNCH_INLINE static function_view of(PyObject* function, PyObject* device) {
    const last_read* const last = table_by_address<last_read>::instance().find(function, device);
    if (last == nullptr || !last->sources.is_unchanged()) [[unlikely]] {
      return read(function, device);
    }
    return {share(last->memo), share(last->kernels), share(last->debug), share(last->used_globals)};
  }

  /// Has the next call read the function again, and so start a new memo, if this one is too large.
  void limit_memo(PyObject* function, PyObject* device) const {
    last_read* const last = table_by_address<last_read>::instance().find(function, device);
    if (last != nullptr && memo != nullptr && !has_usable_memo()) {
      last->sources.give_up();
    }
  }

 private:
  struct last_read {
    watched sources;
    PyObject* memo = nullptr;
    PyObject* kernels = nullptr;
    PyObject* debug = nullptr;
    PyObject* used_globals = nullptr;
    object device;  ///< Its address is part of the key.
  };

  [[nodiscard]] bool has_usable_memo() const {
    const key_memo* const found = native_type<key_memo>::find(memo);
    return found != nullptr && !found->has_outgrown(kernels);
  }

  /// Whether Triton still specialises arguments with the code that it did when the memo was made.
  bool has_same_rules(PyObject* caches, watched& sources) const {
    const auto last = items_of(caches).last<2>();
    sources.stored(last[0], interned<"target">());  // any name: this watches the backend and its classes
    sources.note_dictionary(installed->jit_globals);
    if (PyFunction_Check(last[1])) {
      sources.note_dictionary(PyFunction_GET_GLOBALS(last[1]));
    }
    const object rules = call(installed->rules_of, last[0], last[1]);
    return check(PyObject_RichCompareBool(rules, native_type<key_memo>::of(memo).rules, Py_EQ)) != 0;
  }

  TLAUNCH_COLD static function_view read(PyObject* function, PyObject* device) {
    watched sources;
    function_view view;
    view.has_pre_run_hooks = sources.length(sources.attribute<"pre_run_hooks">(function)) != 0;
    if (view.has_pre_run_hooks) {
      return view;
    }
    // Triton's tuple for the device: first the kernels by key, last the backend and the binder.
    const object caches = sources.item(sources.attribute<"device_caches">(function), device);
    if (!PyTuple_Check(caches.get()) || items_of(caches).size() < 3 ||
        !PyDict_Check(items_of(caches).front())) {
      return view;
    }
    PyObject* const binder = items_of(caches).back();
    view.kernels = share(items_of(caches).front());
    view.debug = sources.attribute<"debug">(function);
    view.used_globals = sources.attribute<"used_global_vals">(function);
    view.memo = sources.stored(binder, interned<"_tlaunch_keys">());
    if (!view.has_usable_memo() || !view.has_same_rules(caches, sources)) {
      view.memo = native_type<key_memo>::make(key_memo(call(installed->describe, function, caches)));
      check(PyObject_SetAttr(binder, interned<"_tlaunch_keys">(), view.memo));
      return view;
    }
    table_by_address<last_read>::instance().put(
        function, device,
        {std::move(sources), view.memo, view.kernels, view.debug, view.used_globals, share(device)});
    return view;
  }
};

}  // namespace tlaunch::detail::python
