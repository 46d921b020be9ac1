#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine.hpp"
#include "torch_access.hpp"

namespace tlaunch::detail::python {

inline dtype dtype_named(std::string_view name) {
  for (std::size_t index = 0; index < dtypes.size(); ++index) {
    if (dtypes[index].name == name) {
      return static_cast<dtype>(index);
    }
  }
  return dtype::opaque;
}

/// `described` is a `Leaf` of signature.py, or for a tuple a list of such.
inline void add_parameter(parameter_table& table, PyObject* described, std::uint32_t recorded_axes) {
  if (PyList_Check(described)) {
    const object elements = own(PyList_AsTuple(described));
    table.add_tuple(items_of(elements).size(), [&](std::size_t index) {
      add_parameter(table, items_of(elements)[index], recorded_axes);
    });
    return;
  }
  const auto fields = unpack<5>(described);
  const std::string_view kind = view_of(fields[0]);
  const dtype type = dtype_named(view_of(fields[1]));
  const auto rank = static_cast<std::uint32_t>(integer_from(fields[2]));
  const auto multiple = static_cast<word>(integer_from(fields[3]));
  if (kind == "constexpr" || kind == "one") {
    table.add({.kind = argument_kind::constant, .type = dtype::i64, .expected = 1}, 0);
  } else if (kind == "pointer") {
    table.add({.kind = argument_kind::pointer,
               .type = type,
               .rank = recorded_axes,
               .size = 8,
               .alignment = 8,
               .expected = multiple},
              pointer_words + shape_words(recorded_axes));
  } else if (kind == "descriptor" && type != dtype::opaque && rank >= 1 && rank <= 5) {
    table.add({.kind = argument_kind::descriptor, .type = type, .rank = rank},
              descriptor_words{rank}.count());
  } else if (kind == "scalar" && type != dtype::opaque && type <= dtype::fp64) {
    table.add({.type = type, .size = size_of(type), .alignment = size_of(type), .expected = multiple}, 1);
  } else {
    metadata_fields::refuse({"a ", kind, " of the type '", view_of(fields[1]), "' is not supported"});
  }
  table.last_step() = {.under_2gib = is_true(fields[4]), .is_compared = kind == "one"};
}

/// `parameters` pairs each name with its description. A profiler is told `recorded_axes` of each tensor's
/// shape.
inline std::shared_ptr<const parameter_table> table_from(PyObject* parameters,
                                                         std::uint32_t recorded_axes = 0) {
  auto table = std::make_shared<parameter_table>();
  std::vector<std::string> names;
  const object pairs = own(PySequence_Tuple(parameters));
  for (PyObject* pair : items_of(pairs)) {
    names.emplace_back(view_of(unpack<2>(pair)[0]));
    add_parameter(*table, unpack<2>(pair)[1], recorded_axes);
    table->end_argument();
  }
  table->set_names(std::move(names));
  return table;
}

struct launch_request {
  grid programs;
  stream_argument stream;
  PyObject* function;
  std::span<PyObject* const> arguments;
  PyObject* metadata = Py_None;  ///< For the hooks.
  PyObject* enter_hook = Py_None;
  PyObject* exit_hook = Py_None;
  known_values known{};
};

/// What Triton's `launcher_cls` makes: it is called with the grid, the stream, the function, the packed
/// metadata, the launch metadata, two hooks and the arguments.
class launcher {
 public:
  static constexpr const char* type_name = "tlaunch._native.Launcher";

  /// `allocate(is_profile, bytes, alignment, stream)` gives scratch.
  launcher(std::unique_ptr<engine_maker> maker, std::shared_ptr<const parameter_table> table,
           PyObject* allocate)
      : maker_(std::move(maker)), table_(std::move(table)), allocate_(share(allocate)) {}
  launcher(launcher&&) noexcept = default;
  ~launcher() {
    for (bound_function& bound : bound_) {
      release_without_gil(bound.target);
    }
  }

  object operator()(std::span<PyObject* const> values, PyObject* keywords) {
    constexpr std::size_t leading = 9;
    if (values.size() < leading || (keywords != nullptr && !items_of(keywords).empty())) {
      raise(PyExc_TypeError, text({"tlaunch: a launcher expected ", leading + table_->argument_count(),
                                   " values and no keywords, got ", values.size(), " values"}));
    }
    launch({{extent_from(values[0]), extent_from(values[1]), extent_from(values[2])},
            {handle_from(values[3]), values[3]},
            values[4],
            values.subspan(leading),
            values[6],
            values[7],
            values[8]});
    return share(Py_None);
  }

  /// Every argument is converted before anything is allocated, hooked or launched.
  TLAUNCH_INLINE void launch(const launch_request& request) {
    const engine* const target = !bound_.empty() && bound_[0].handle == request.function
                                     ? bound_[0].target.get()
                                     : bind(request.function);
    void* const stream = request.stream.handle;
    const converter converted(*table_, target->hidden_words,
                              {target->name, target->backend, stream, target, request.known},
                              request.arguments);
    prepared_scratch scratch;
    const object global =
        target->has_scratch ? allocate(*target, request, scratch_kind::global, scratch) : object();
    const object profile =
        target->has_scratch ? allocate(*target, request, scratch_kind::profile, scratch) : object();
    if (request.enter_hook != Py_None) {
      call(request.enter_hook, request.metadata);
    }
    const status outcome = target->launch(request.programs, stream, scratch, converted.frame());
    if (request.exit_hook != Py_None) {
      call(request.exit_hook, request.metadata);
    }
    outcome.value();
  }

 private:
  struct bound_function {
    object handle;
    void* address;
    std::shared_ptr<const engine> target;
  };

  TLAUNCH_COLD const engine* bind(PyObject* function) {
    void* const address = handle_from(function);
    if (const auto found = std::ranges::find(bound_, address, &bound_function::address);
        found != bound_.end()) {
      return found->target.get();
    }
    bound_function made{share(function), address, maker_->make(function, table_)};
    return bound_.emplace_back(std::move(made)).target.get();
  }

  [[gnu::noinline]] object allocate(const engine& target, const launch_request& request, scratch_kind kind,
                                    prepared_scratch& scratch) const {
    const scratch_request need = target.scratch_for(request.programs, kind);
    if (need.bytes == 0) {
      return {};
    }
    object buffer = call(allocate_, kind == scratch_kind::profile ? Py_True : Py_False,
                         own(PyLong_FromSize_t(need.bytes)), own(PyLong_FromSize_t(need.alignment)),
                         request.stream.as_object());
    static const parameter_table* const table = [] {
      auto* const made = new parameter_table;
      pointer_argument<device_type::other, std::uint8_t>::describe(*made);
      made->end_argument();
      made->set_names({"scratch from the allocator"});
      return made;
    }();
    const converter converted(*table, 0, {target.name, target.backend, nullptr, &target},
                              std::array{buffer.get()});
    scratch.buffers[static_cast<std::size_t>(kind)] = reinterpret_cast<void*>(converted.frame().words[0]);
    return buffer;
  }

  std::unique_ptr<engine_maker> maker_;
  std::shared_ptr<const parameter_table> table_;
  object allocate_;
  std::vector<bound_function>
      bound_;  ///< Nearly always one. None is dropped: another thread may be launching it.
};

}  // namespace tlaunch::detail::python
