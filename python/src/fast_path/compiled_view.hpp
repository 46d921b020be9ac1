#pragma once

#include <utility>

#include "../cpython/watched.hpp"
#include "../launcher/launcher.hpp"
#include "tables.hpp"
#include "triton_state.hpp"

// What a launch needs of a `CompiledKernel` and of its launcher. Programs change both between launches.
namespace tlaunch::detail::python {

/// The `launcher` inside one of launcher.py's objects. Null for any other object, and for one whose
/// attributes are not as they were made: Triton's `__call__` must read those.
inline object native_launcher_of(PyObject* runner, watched& sources) {
  object native = sources.stored(runner, interned<"_native">());
  const object as_made = sources.stored(runner, interned<"_as_made">());
  if (native_type<launcher>::find(native) == nullptr || as_made == nullptr) {
    return {};
  }
  const auto fields = unpack<3>(as_made);
  if (attribute<"__call__">(fields[0]) != fields[1]) {
    return {};
  }
  for (PyObject* pair : items_of(fields[2])) {
    PyObject* const name = unpack<2>(pair)[0];
    if (sources.stored(runner, name) != unpack<2>(pair)[1] || sources.note_class(runner, name) != nullptr) {
      return {};
    }
  }
  return native;
}

/// `native_launcher_of`, remembered.
TLAUNCH_INLINE object known_launcher_of(PyObject* runner) {
  struct last_read {
    watched sources;
    PyObject* native = nullptr;
  };
  auto& table = table_by_address<last_read>::instance();
  if (const last_read* last = table.find(runner); last != nullptr && last->sources.is_unchanged()) {
    return share(last->native);
  }
  watched sources;
  object native = native_launcher_of(runner, sources);
  table.put(runner, nullptr, {std::move(sources), native});
  return native;
}

struct compiled_view {
  object runner;  ///< A `launcher`. Null if Triton must make the launch.
  object function;
  object packed_metadata;
  bool is_loaded = true;

  TLAUNCH_INLINE static compiled_view of(PyObject* kernel) {
    const last_read* const last = table_by_address<last_read>::instance().find(kernel);
    if (last == nullptr || !last->sources.is_unchanged()) [[unlikely]] {
      return read(kernel);
    }
    return {share(last->runner), share(last->function), share(last->packed_metadata)};
  }

  [[nodiscard]] std::string_view why_slow() const {
    return is_loaded ? reason::launcher : reason::first_call;
  }

 private:
  struct last_read {
    watched sources;
    PyObject* runner = nullptr;
    PyObject* function = nullptr;
    PyObject* packed_metadata = nullptr;
  };

  /// Whether all that a launch would call on the kernel is Triton's own.
  static bool has_stock_members(PyObject* kernel, watched& sources) {
    for (PyObject* pair : items_of(installed->kernel_members)) {
      PyObject* const name = unpack<2>(pair)[0];
      PyObject* const stock = unpack<2>(pair)[1];
      PyObject* const found = sources.note_class(kernel, name);
      if (stock == Py_None ? found != nullptr : found != stock || sources.stored(kernel, name) != nullptr) {
        return false;
      }
    }
    return true;
  }

  TLAUNCH_COLD static compiled_view read(PyObject* kernel) {
    watched sources;
    const object module = sources.stored(kernel, interned<"module">());
    const object runner = sources.stored(kernel, installed->launcher_name);
    compiled_view view{{},
                       sources.stored(kernel, interned<"function">()),
                       sources.stored(kernel, interned<"packed_metadata">()),
                       module != Py_None};
    if (module == nullptr || !view.is_loaded || runner == nullptr || view.function == nullptr ||
        view.packed_metadata == nullptr || !has_stock_members(kernel, sources) ||
        sources.note_class(runner, interned<"__call__">()) != installed->launcher_call) {
      return view;
    }
    view.runner = native_launcher_of(runner, sources);
    if (view.runner != nullptr) {
      table_by_address<last_read>::instance().put(
          kernel, nullptr, {std::move(sources), view.runner, view.function, view.packed_metadata});
    }
    return view;
  }
};

/// `kernel.launch_metadata(grid, stream, *arguments)`.
TLAUNCH_COLD inline object launch_metadata(PyObject* kernel, PyObject* extents, PyObject* stream,
                                           std::span<PyObject* const> arguments) {
  small_vector<PyObject*, 64> values(2 + arguments.size());
  values[0] = extents;
  values[1] = stream;
  std::ranges::copy(arguments, values.begin() + 2);
  return vectorcall(attribute<"launch_metadata">(kernel), values.data(), values.size());
}

}  // namespace tlaunch::detail::python
