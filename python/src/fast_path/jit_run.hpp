#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "compiled_view.hpp"
#include "fingerprint.hpp"
#include "function_view.hpp"
#include "run_call.hpp"
#include "used_globals.hpp"

namespace tlaunch::detail::python {

/// One warm `JITFunction.run`. Until it evaluates the grid it has done nothing that shows, so it can still
/// leave the whole call to Triton.
class jit_run {
 public:
  TLAUNCH_INLINE jit_run(PyObject* stock, PyObject* self, const run_call& arguments)
      : triton_(*installed),
        stock_(stock),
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
    if (!memo.why_unsupported.empty()) [[unlikely]] {
      return fall_back(memo.why_unsupported);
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
    object kernel = known->look_up(function_.kernels);
    if (kernel == nullptr) [[unlikely]] {
      return learn(memo, print);
    }
    compiled_view compiled = compiled_view::of(kernel);
    if (compiled.runner == nullptr) [[unlikely]] {
      return fall_back(compiled.why_slow());
    }
    if (globals_have_changed(function_.used_globals)) [[unlikely]] {
      return fall_back(reason::bad_call);
    }
    launch(memo, kernel, compiled, print);
    return kernel;
  }

 private:
  [[nodiscard]] settings& global() const { return native_type<settings>::of(settings_); }

  TLAUNCH_COLD object fall_back(std::string_view why) const {
    function_.limit_memo(self_, device_);
    counters::of(self_).add_fallback(why);
    const counted_launch counted;
    return arguments_.forward(stock_, self_);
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

  TLAUNCH_INLINE void launch(const key_memo& memo, PyObject* kernel, compiled_view& compiled,
                             fingerprint& print) {
    kept_objects kept;
    const stream_argument stream = triton_.torch.stream(global().stream_getter, device_, kept);
    const bool is_function = Py_TYPE(grid_)->tp_call != nullptr;
    PyObject* const extents = is_function ? kept.keep(call_grid(memo, kept)) : grid_;
    if (is_function) {
      compiled = compiled_view::of(kernel);  // which the function may have changed too
    }
    if (compiled.runner == nullptr) [[unlikely]] {
      finish_in_python(kernel, extents, stream.as_object());
      return;
    }
    launch_request request{.programs = grid_from(extents, 1),
                           .stream = stream,
                           .function = compiled.function,
                           .packed_metadata = compiled.packed_metadata,
                           .arguments = values_,
                           .known = is_function ? print.known_again() : print.known()};
    if (global().has_launch_hooks) [[unlikely]] {
      request.metadata = kept.keep(launch_metadata(kernel, extents, stream.as_object(), values_));
      request.enter_hook = global().enter_hook;
      request.exit_hook = global().exit_hook;
    }
    launcher& runner = native_type<launcher>::of(compiled.runner);
    runner.launch(request);
    ++runner.counted().fast;
  }

  /// The end of Triton's `run`, for when it is too late to leave it the whole call.
  TLAUNCH_COLD void finish_in_python(PyObject* kernel, PyObject* extents, PyObject* stream) const {
    counters::of(self_).add_fallback(reason::launcher);
    const grid programs = grid_from(extents, 1);
    const object metadata = launch_metadata(kernel, extents, stream, values_);
    const object runner = attribute<"run">(kernel);
    const object leading =
        own(Py_BuildValue("(lllOOOOOO)", programs.x, programs.y, programs.z, stream,
                          attribute<"function">(kernel).get(), attribute<"packed_metadata">(kernel).get(),
                          metadata.get(), global().enter_hook.get(), global().exit_hook.get()));
    small_vector<PyObject*, 64> all(items_of(leading).size() + values_.size());
    std::ranges::copy(values_, std::ranges::copy(items_of(leading), all.begin()).out);
    const counted_launch counted;
    vectorcall(runner, all.data(), all.size());
  }

  triton_state& triton_;
  PyObject* stock_;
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

[[gnu::noinline]] inline object run_jit_function(PyObject* stock, PyObject* self, run_call& arguments) {
  return jit_run(stock, self, arguments)();
}

}  // namespace tlaunch::detail::python
