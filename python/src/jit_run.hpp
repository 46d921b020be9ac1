#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "fingerprint.hpp"
#include "function_view.hpp"
#include "launcher.hpp"
#include "run_call.hpp"

namespace tlaunch::detail::python {

/// One warm `JITFunction.run`. Until it evaluates the grid it has done nothing that shows, so it can still
/// leave the whole call to Triton.
class jit_run {
 public:
  TLAUNCH_INLINE jit_run(PyObject* self, const run_call& arguments)
      : triton_(*installed),
        self_(self),
        arguments_(arguments),
        settings_(triton_.current_settings()),
        device_(triton_.torch.device(global().device_getter)),
        function_(function_view::of(self, device_)) {}

  TLAUNCH_INLINE object operator()() {
    if (function_.memo == nullptr) [[unlikely]] {
      return fall_back(function_.has_pre_run_hooks ? reason::pre_run_hook : reason::first_call);
    }
    key_memo& memo = native_type<key_memo>::of(function_.memo);
    if (!memo.is_supported) [[unlikely]] {
      return fall_back(reason::signature);
    }
    if (!bind(memo.parameters) || grid_ == nullptr || warmup_ == nullptr) [[unlikely]] {
      return fall_back(reason::bad_call);
    }
    if (warmup_ != Py_False && is_true(warmup_)) [[unlikely]] {
      return fall_back(reason::warmup);
    }
    fingerprint print(memo.tokens, memo.has_pointer_ranges && is_true(global().buffer_ops.read()),
                      memo.parameters, values_.data());
    add_options(print);
    if (!print.is_complete()) [[unlikely]] {
      return fall_back(reason::argument);
    }
    known_key* const known = memo.keys.find(print.words());
    if (known == nullptr) [[unlikely]] {
      return learn(memo, print);
    }
    compiled_view compiled = known->look_up(function_.kernels);
    if (compiled.kernel == nullptr) [[unlikely]] {
      return learn(memo, print);
    }
    if (compiled.runner == nullptr) [[unlikely]] {
      return fall_back(compiled.function == Py_None ? reason::first_call : reason::launcher);
    }
    if (globals_have_changed()) [[unlikely]] {
      return fall_back(reason::bad_call);
    }
    launch(memo, compiled, print);
    ++counted.fast;
    return std::move(compiled.kernel);
  }

 private:
  [[nodiscard]] settings& global() const { return native_type<settings>::of(settings_); }

  TLAUNCH_COLD object fall_back(reason why) const {
    function_.limit_memo(self_, device_);
    return arguments_.fall_back(triton_.stock_jit_run, self_, why);
  }

  TLAUNCH_COLD object learn(key_memo& memo, const fingerprint& print) const {
    const object knobs = own(PyDict_New());
    for (knob& option : global().options) {
      check(PyDict_SetItem(knobs, option.name(), option.read()));
    }
    const keyword* const passed = std::ranges::find(options_, interned<"debug">(), &keyword::name);
    PyObject* const debug = passed != options_.end() ? passed->value : function_.debug.get();
    object kernel = fall_back(reason::first_call);
    if (object key = call(triton_.learn, function_.kernels, kernel, knobs, debug); key != Py_None) {
      memo.keys.find_or_add(print.words()).remember(std::move(key), options_);
    }
    return kernel;
  }

  /// False where Python would raise a TypeError.
  TLAUNCH_INLINE bool bind(std::span<const jit_parameter> parameters) {
    const std::size_t given = arguments_.positional.size();
    if (given > parameters.size()) [[unlikely]] {
      return false;
    }
    values_.resize(parameters.size());
    std::fill(std::copy_n(arguments_.positional.data(), given, values_.begin()), values_.end(), nullptr);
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

  TLAUNCH_INLINE void add_options(fingerprint& print) {
    print.add_setting(function_.debug);
    for (knob& option : global().options) {
      print.add_setting(option.read());
    }
    if (PyObject* const hook = global().stages_hook; hook != Py_None) [[unlikely]] {
      print.add_setting(call(hook));
    }
    for (const auto& [name, value] : options_) {
      print.add_option(name, value);
    }
  }

  TLAUNCH_INLINE bool globals_have_changed() const {
    const object& used = function_.used_globals;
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
    settings_ = triton_.current_settings();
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

  TLAUNCH_INLINE void launch(const key_memo& memo, const compiled_view& compiled, fingerprint& print) {
    kept_objects kept;
    const stream_argument stream = triton_.torch.stream(global().stream_getter, device_, kept);
    const bool is_function = Py_TYPE(grid_)->tp_call != nullptr;
    PyObject* const extents = is_function ? kept.keep(call_grid(memo, kept)) : grid_;
    launch_request request{.programs = grid_from(extents),
                           .stream = stream,
                           .function = compiled.function,
                           .arguments = values_,
                           .known = is_function ? print.known_again() : print.known()};
    if (global().has_launch_hooks) [[unlikely]] {
      request.metadata = kept.keep(launch_metadata(compiled.kernel, extents, stream.as_object()));
      request.enter_hook = global().enter_hook;
      request.exit_hook = global().exit_hook;
    }
    native_type<launcher>::of(compiled.runner).launch(request);
  }

  TLAUNCH_COLD object launch_metadata(PyObject* kernel, PyObject* extents, PyObject* stream) const {
    small_vector<PyObject*, 64> values(2 + values_.size());
    values[0] = extents;
    values[1] = stream;
    std::ranges::copy(values_, values.begin() + 2);
    return vectorcall(attribute<"launch_metadata">(kernel), values.data(), values.size());
  }

  triton_state& triton_;
  PyObject* self_;
  const run_call& arguments_;
  object settings_;
  object device_;
  function_view function_;
  PyObject* grid_ = nullptr;
  PyObject* warmup_ = nullptr;
  small_vector<PyObject*, 64> values_;  ///< By parameter.
  small_vector<keyword, 16> options_;
};

[[gnu::noinline]] inline object run_jit_function(PyObject* self, run_call& arguments) {
  return jit_run(self, arguments)();
}

}  // namespace tlaunch::detail::python
