#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "fingerprint.hpp"
#include "key_memo.hpp"
#include "launcher.hpp"
#include "run_call.hpp"

namespace tlaunch::detail::python {

/// One warm `JITFunction.run`. Until it evaluates the grid it has done nothing that shows, so it can still
/// leave the whole call to Triton.
class jit_run {
 public:
  TLAUNCH_INLINE jit_run(const members& self, const run_call& arguments)
      : triton_(*installed), self_(self), arguments_(arguments) {}

  TLAUNCH_INLINE object operator()() {
    if (is_true(self_.get<"pre_run_hooks">())) [[unlikely]] {
      return fall_back(reason::pre_run_hook);
    }
    if (!find_caches()) [[unlikely]] {
      return fall_back(reason::first_call);
    }
    key_memo& memo = native_type<key_memo>::of(memo_);
    if (!memo.is_supported) [[unlikely]] {
      return fall_back(reason::signature);
    }
    if (!bind(memo.parameters) || grid_ == nullptr || warmup_ == nullptr) [[unlikely]] {
      return fall_back(reason::bad_call);
    }
    if (is_true(warmup_)) [[unlikely]] {
      return fall_back(reason::warmup);
    }
    fingerprint print(memo.tokens,
                      memo.has_pointer_ranges && is_true(triton_.buffer_ops.read(triton_.knob_groups)));
    take_fingerprint(memo.parameters, print);
    if (!print.is_complete()) [[unlikely]] {
      return fall_back(reason::argument);
    }
    PyObject* const key = memo.find(print.bytes());
    object kernel = share(key != nullptr ? find_item(items_of(caches_).front(), key) : nullptr);
    if (kernel == nullptr) [[unlikely]] {
      return learn(memo, print);
    }
    if (reinterpret_cast<PyObject*>(Py_TYPE(kernel.get())) != triton_.compiled_kernel_type) [[unlikely]] {
      return fall_back(reason::launcher);
    }
    const members compiled(kernel);
    const object runner = share(compiled.stored(triton_.launcher_name, triton_.launcher_hint));
    const object function = share(compiled.stored<"function">());
    launcher* const ours = native_type<launcher>::find(runner);
    if (function == nullptr || function == Py_None || ours == nullptr) [[unlikely]] {
      return fall_back(function == Py_None ? reason::first_call : reason::launcher);
    }
    if (globals_have_changed()) [[unlikely]] {
      return fall_back(reason::bad_call);
    }
    launch(memo, kernel, *ours, function, print.tensors());
    ++counted.fast;
    return kernel;
  }

 private:
  object fall_back(reason why) const {
    return arguments_.fall_back(triton_.stock_jit_run, self_.owner(), why);
  }

  TLAUNCH_COLD object learn(key_memo& memo, const fingerprint& print) const {
    object kernel = fall_back(reason::first_call);
    if (const object key = call(triton_.learn, items_of(caches_).front(), kernel); key != Py_None) {
      memo.remember(print.bytes(), key);
    }
    return kernel;
  }

  /// `driver.active`, which is a property, and in Triton 3.4 a proxy.
  TLAUNCH_INLINE object active_driver() const {
    PyObject* const made = triton_.driver_config.stored<"_active">();
    object driver = made != nullptr && made != Py_None ? share(made) : triton_.driver_config.get<"active">();
    if (reinterpret_cast<PyObject*>(Py_TYPE(driver.get())) != triton_.lazy_proxy_type) [[likely]] {
      return driver;
    }
    const object behind = attribute<"_obj">(driver);
    return behind != Py_None ? behind : driver;
  }

  TLAUNCH_INLINE bool find_caches() {
    driver_ = members(active_driver());
    device_ = triton_.torch.device(driver_.get<"get_current_device">());
    caches_ = own(PyObject_GetItem(self_.get<"device_caches">(), device_));
    if (!PyTuple_Check(caches_.get()) || items_of(caches_).empty() ||
        !PyDict_Check(items_of(caches_).front())) [[unlikely]] {
      return false;
    }
    PyObject* const binder = items_of(caches_).back();
    memo_ = share(members(share(binder)).stored<"_tlaunch_keys">());
    if (native_type<key_memo>::find(memo_) == nullptr) [[unlikely]] {
      memo_ = native_type<key_memo>::make(key_memo(call(triton_.describe, self_.owner(), caches_)));
      check(PyObject_SetAttr(binder, interned<"_tlaunch_keys">(), memo_));
    }
    return true;
  }

  /// False where Python would raise a TypeError.
  TLAUNCH_INLINE bool bind(std::span<const jit_parameter> parameters) {
    const std::size_t given = arguments_.positional.size();
    if (given > parameters.size()) [[unlikely]] {
      return false;
    }
    values_.resize(parameters.size());
    std::fill(std::ranges::copy(arguments_.positional, values_.begin()).out, values_.end(), nullptr);
    for (const keyword& passed : arguments_.keywords()) {
      if (passed.name == interned<"grid">()) {
        grid_ = passed.value;
      } else if (passed.name == interned<"warmup">()) {
        warmup_ = passed.value;
      } else {
        // Keywords mostly name the last parameters.
        std::size_t index = parameters.size();
        while (index != 0 && parameters[index - 1].name != passed.name) {
          --index;
        }
        if (index == 0) {
          options_.push_back(passed);
        } else if (std::exchange(values_[index - 1], passed.value) != nullptr) [[unlikely]] {
          return false;
        }
      }
    }
    for (std::size_t index = given; index < parameters.size(); ++index) {
      values_[index] = values_[index] != nullptr ? values_[index] : parameters[index].default_value;
      if (values_[index] == nullptr) [[unlikely]] {
        return false;
      }
    }
    return true;
  }

  TLAUNCH_INLINE void take_fingerprint(std::span<const jit_parameter> parameters, fingerprint& print) {
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      print.add_argument(values_[index], parameters[index].recorded);
    }
    print.add_value(self_.get<"debug">(), true);
    for (knob& option : triton_.option_knobs) {
      print.add_value(option.read(triton_.knob_groups), true);
    }
    runtime_knobs_ = triton_.debug.group_in(triton_.knob_groups);
    print.add_value(triton_.debug.read(runtime_knobs_), true);
    if (triton_.keys_by_stages_hook) {
      const object hook = runtime_knobs_.get<"add_stages_inspection_hook">();
      print.add_value(hook == Py_None ? hook : call(hook), true);
    }
    for (const auto& [name, value] : options_) {
      print.add_option(name, value);
    }
  }

  TLAUNCH_INLINE bool globals_have_changed() const {
    const object used = self_.get<"used_global_vals">();
    if (!PyDict_Check(used.get())) [[unlikely]] {
      return true;
    }
    PyObject* key = nullptr;
    PyObject* entry = nullptr;
    for (Py_ssize_t at = 0; PyDict_GET_SIZE(used.get()) != 0 && PyDict_Next(used, &at, &key, &entry) != 0;) {
      const object compiled_with = share(unpack<2>(entry)[0]);
      PyObject* const scope = unpack<2>(entry)[1];
      const object now = share(PyDict_Check(scope) ? find_item(scope, unpack<2>(key)[0]) : nullptr);
      if (now != compiled_with.get() &&
          (now == nullptr || check(PyObject_RichCompareBool(now, compiled_with, Py_NE)) != 0)) {
        return true;
      }
    }
    return false;
  }

  /// A grid function may change the arguments, even by replacing them, so they are read again after it.
  [[gnu::noinline]] object call_grid(const key_memo& memo, kept_objects& kept) {
    const object named = own(PyDict_Copy(memo.blank_arguments));
    for (std::size_t index = 0; index < values_.size(); ++index) {
      check(PyDict_SetItem(named, memo.parameters[index].name, values_[index]));
    }
    object extents = call(grid_, named);
    values_.resize(static_cast<std::size_t>(PyDict_GET_SIZE(named.get())));
    PyObject* value = nullptr;
    std::size_t index = 0;
    for (Py_ssize_t at = 0; PyDict_Next(named, &at, nullptr, &value) != 0; ++index) {
      if (index >= memo.parameters.size() || values_[index] != value) [[unlikely]] {
        values_[index] = kept.keep(share(value));
      }
    }
    return extents;
  }

  TLAUNCH_INLINE static grid grid_from(PyObject* extents) {
    const bool is_tuple = PyTuple_CheckExact(extents);
    const Py_ssize_t count = is_tuple ? PyTuple_GET_SIZE(extents) : PyObject_Length(extents);
    check(count < 0 ? -1 : 0);
    const auto axis = [&](Py_ssize_t index) {
      return extent_from(is_tuple && index < count ? share(PyTuple_GET_ITEM(extents, index))
                                                   : own(PySequence_GetItem(extents, index)));
    };
    return {axis(0), count > 1 ? axis(1) : 1, count > 2 ? axis(2) : 1};
  }

  TLAUNCH_INLINE bool is_idle(PyObject* hook) const {
    return hook == Py_None || (reinterpret_cast<PyObject*>(Py_TYPE(hook)) == triton_.hook_chain_type &&
                               !is_true(members(share(hook)).get<"calls">()));
  }

  TLAUNCH_INLINE void launch(const key_memo& memo, PyObject* kernel, launcher& ours, PyObject* function,
                             std::span<const known_tensor> known) {
    const object stream = triton_.torch.stream(driver_.get<"get_current_stream">(), device_);
    kept_objects kept;
    const bool is_function = Py_TYPE(grid_)->tp_call != nullptr;
    PyObject* const extents = is_function ? kept.keep(call_grid(memo, kept)) : grid_;
    launch_request request{.programs = grid_from(extents),
                           .stream = stream,
                           .function = function,
                           .arguments = values_,
                           .known = is_function ? known.first(0) : known};
    const object enter_hook = runtime_knobs_.get<"launch_enter_hook">();
    const object exit_hook = runtime_knobs_.get<"launch_exit_hook">();
    if (!is_idle(enter_hook) || !is_idle(exit_hook)) [[unlikely]] {
      request.metadata = kept.keep(launch_metadata(kernel, extents, stream));
      request.enter_hook = enter_hook;
      request.exit_hook = exit_hook;
    }
    ours.launch(request);
  }

  TLAUNCH_COLD object launch_metadata(PyObject* kernel, PyObject* extents, PyObject* stream) const {
    small_vector<PyObject*, 64> values(2 + values_.size());
    values[0] = extents;
    values[1] = stream;
    std::ranges::copy(values_, values.begin() + 2);
    return vectorcall(attribute<"launch_metadata">(kernel), values.data(), values.size());
  }

  triton_state& triton_;
  const members& self_;
  const run_call& arguments_;
  members driver_;
  object device_;
  object caches_;  ///< Triton's tuple for the device: first the kernels by key, last the binder.
  object memo_;
  members runtime_knobs_;
  PyObject* grid_ = nullptr;
  PyObject* warmup_ = nullptr;
  small_vector<PyObject*, 64> values_;  ///< By parameter.
  small_vector<keyword, 16> options_;
};

[[gnu::noinline]] inline object run_jit_function(const members& self, run_call& arguments) {
  return jit_run(self, arguments)();
}

}  // namespace tlaunch::detail::python
