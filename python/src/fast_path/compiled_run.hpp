#pragma once

#include <array>
#include <span>

#include "compiled_view.hpp"
#include "plain_descriptor.hpp"
#include "run_call.hpp"
#include "value_class.hpp"

// Launches of a kernel that the caller has chosen: `compiled[grid](...)` and `compiled.run(...)`.
namespace tlaunch::detail::python {

/// Reads the plain tensors and descriptors among a call's arguments, as a fingerprint does on its way.
class read_ahead {
 public:
  TLAUNCH_INLINE read_ahead(std::span<PyObject* const> arguments, bool has_pointer_ranges)
      : has_pointer_ranges_(has_pointer_ranges) {
    for (PyObject* value : arguments) {
      if (plain_tensors.covers(value)) {
        add_tensor(value);
      } else if (!PyLong_CheckExact(value) && !PyFloat_CheckExact(value) && !PyBool_Check(value) &&
                 !PyUnicode_CheckExact(value) && value != Py_None) {
        add_other(value);
      }
    }
  }

  [[nodiscard]] known_values known() const { return {tensors_, descriptors_}; }

 private:
  /// One that may be too large for the binary is left for the converter to measure.
  TLAUNCH_INLINE void add_tensor(PyObject* value) {
    constexpr auto most = static_cast<std::int64_t>(largest_32_bit_extent);
    if (known_tensor tensor{}; plain_tensors.locate(value, tensor) &&
                               (!has_pointer_ranges_ || plain_tensors.storage_bytes(value) <= most)) {
      tensors_.push_back(tensor);
    }
  }

  [[gnu::noinline]] void add_other(PyObject* value) {
    if (class_of(value) == value_class::descriptor &&
        !plain_descriptor().read(value, descriptors_.append())) {
      descriptors_.resize(descriptors_.size() - 1);
    }
  }

  bool has_pointer_ranges_;
  small_vector<known_tensor, 32> tensors_;
  small_vector<known_descriptor, 4> descriptors_;
};

/// `compiled[grid](*arguments, stream=None)`.
inline object run_compiled(PyObject* stock_subscript, PyObject* kernel, PyObject* extents,
                           std::span<PyObject* const> arguments, PyObject* keywords) {
  const auto names = keywords != nullptr ? items_of(keywords) : std::span<PyObject* const>();
  const bool has_stream = names.size() == 1 && view_of(names[0]) == "stream";
  const compiled_view compiled = compiled_view::of(kernel);
  if (compiled.runner == nullptr || names.size() != (has_stream ? 1 : 0)) [[unlikely]] {
    counters::of(kernel).add_fallback(compiled.runner == nullptr ? compiled.why_slow() : reason::bad_call);
    const counted_launch counted;
    return vectorcall(call(stock_subscript, kernel, extents), arguments.data(), arguments.size(), keywords);
  }
  triton_state& triton = *installed;
  const object held = triton.current_settings();
  const settings& global = native_type<settings>::of(held);
  kept_objects kept;
  PyObject* const given = has_stream ? *(arguments.data() + arguments.size()) : Py_None;
  const stream_argument stream =
      given != Py_None
          ? stream_argument{handle_from(given), given}
          : triton.torch.stream(global.stream_getter, triton.torch.device(global.device_getter), kept);
  launch_request request{.programs = grid_from(extents, 3),
                         .stream = stream,
                         .function = compiled.function,
                         .packed_metadata = compiled.packed_metadata,
                         .arguments = arguments};
  if (global.has_launch_hooks) [[unlikely]] {
    request.metadata = kept.keep(launch_metadata(kernel, extents, stream.as_object(), arguments));
    request.enter_hook = global.enter_hook;
    request.exit_hook = global.exit_hook;
  }
  launcher& runner = native_type<launcher>::of(compiled.runner);
  const read_ahead values(arguments, runner.has_pointer_ranges());
  request.known = values.known();
  runner.launch(request);
  ++runner.counted().fast;
  return share(Py_None);
}

/// The `__call__` of launcher.py's classes.
inline object call_launcher(PyObject* stock, PyObject* self, run_call& arguments) {
  const object native = arguments.keywords().empty() ? known_launcher_of(self) : object();
  if (native == nullptr) [[unlikely]] {
    if (!counted_launch::take()) {
      counters::of(view_of(attribute<"_counted_as">(self))).add_fallback(reason::launcher);
    }
    const counted_launch counted;
    return arguments.forward(stock, self);
  }
  launcher& runner = native_type<launcher>::of(native);
  launch_request request = runner.request_from(arguments.positional);
  const read_ahead values(request.arguments, runner.has_pointer_ranges());
  request.known = values.known();
  runner.launch_for_python(request);
  return share(Py_None);
}

}  // namespace tlaunch::detail::python
