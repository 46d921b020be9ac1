#pragma once

#include <string_view>

#include "../fast_path/settings.hpp"
#include "../launcher/counters.hpp"
#include "call_key.hpp"

namespace tlaunch::detail::python {

/// What a call depends on besides its arguments: the state of PyTorch on this thread, and Triton's.
class call_context {
 public:
  /// `described` is a `Context` of _function/context.py.
  explicit call_context(PyObject* described)
      : described_(share(described)),
        triton_facts_(attribute<"triton_facts">(described)),
        state_getters_(own(PySequence_Tuple(attribute<"state_getters">(described)))),
        precision_getters_(own(PySequence_Tuple(attribute<"precision_getters">(described)))),
        has_function_mode_(attribute<"has_function_mode">(described)),
        default_device_(attribute<"default_device">(described)),
        forward_ad_(attribute<"forward_ad_globals">(described)),
        getters_{attribute<"device_getter">(described), attribute<"native_device_getter">(described),
                 attribute<"stream_getter">(described), nullptr, own(PyLong_FromLong(0))} {}

  static constexpr const char* type_name = "tlaunch._native.Context";

  /// Adds all of it to the key, and gives the function for the current stream. Or else says why the call
  /// must run in Python.
  TLAUNCH_INLINE std::string_view read(call_key& key, object& stream_getter) {
    for (const word keys : torch->thread_keys()) {
      key.add_word(keys);
    }
    key.is_grad_enabled = torch->is_grad_enabled();
    key.add_word(word{key.is_grad_enabled});
    if (triton_facts_ == Py_None) {  // a loaded function has no Python that could depend on the rest
      stream_getter = getters_.stream_getter;
      key.add_word(static_cast<word>(extent_from(getters_.device(getters_.device_getter))));
      return {};
    }
    if (extent_from(own(PyObject_GetItem(forward_ad_, interned<"_current_level">()))) >= 0) [[unlikely]] {
      return reason::forward_gradient;
    }
    for (PyObject* getter : items_of(state_getters_)) {
      key.add_word(reinterpret_cast<word>(call(getter).get()));  // each gives a singleton
    }
    key.add_equal(matmul_precision());
    if (call(has_function_mode_) == Py_True) [[unlikely]] {
      const object device = call_uncompiled(default_device_);
      if (device == Py_None) {
        return reason::function_mode;
      }
      key.add_equal(device);
    }
    return read_triton(key, stream_getter);
  }

 private:
  /// Wrappers read it to choose a kernel's. The quick getter raises once a program has used PyTorch's newer
  /// setting, and the other is used from then on.
  TLAUNCH_INLINE object matmul_precision() {
    const auto getters = unpack<2>(precision_getters_);
    PyObject* const found = PyObject_CallNoArgs(getters[precision_getter_]);
    if (found != nullptr || precision_getter_ != 0) [[likely]] {
      return own(found);
    }
    PyErr_Clear();
    precision_getter_ = 1;
    return call(getters[1]);
  }

  TLAUNCH_INLINE std::string_view read_triton(call_key& key, object& stream_getter) {
    if (settings_ == nullptr || !native_type<settings>::of(settings_).sources.is_unchanged()) [[unlikely]] {
      settings_ = native_type<settings>::make(settings(triton_facts_));
    }
    const object kept = settings_;
    settings& now = native_type<settings>::of(kept);
    if (now.has_launch_hooks) [[unlikely]] {
      return reason::launch_hook;
    }
    for (knob& option : now.options) {
      key.add_equal(option.read());
    }
    key.add_equal(now.stages_hook);
    key.add_word(static_cast<word>(extent_from(getters_.device(now.device_getter))));
    stream_getter = now.stream_getter;
    return {};
  }

  object described_;
  object triton_facts_;  ///< For `settings`, or `None`.
  object state_getters_;
  object precision_getters_;
  std::size_t precision_getter_ = 0;
  object has_function_mode_;
  object default_device_;
  object forward_ad_;
  torch_getters getters_;
  object settings_;
};

}  // namespace tlaunch::detail::python
