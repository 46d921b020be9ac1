#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "counters.hpp"
#include "engine.hpp"
#include "torch_access.hpp"
#include "triton_converter.hpp"

namespace tlaunch::detail::python {

/// Reads at least `required` extents, as Triton does: with fewer, that is an IndexError.
TLAUNCH_INLINE grid grid_from(PyObject* extents, Py_ssize_t required) {
  const bool is_tuple = PyTuple_CheckExact(extents);
  const Py_ssize_t count = is_tuple        ? PyTuple_GET_SIZE(extents)
                           : required == 3 ? 3
                                           : PyObject_Length(extents);
  check(count < 0 ? -1 : 0);
  const auto axis = [&](Py_ssize_t index) -> std::int64_t {
    if (is_tuple && index < count) {
      return extent_from(PyTuple_GET_ITEM(extents, index));
    }
    return index < std::max(count, required)
               ? extent_from(own(PyObject_GetItem(extents, own(PyLong_FromSsize_t(index)))))
               : 1;
  };
  return {axis(0), axis(1), axis(2)};
}

/// What the caller of a launcher's `launch` gives, and the caller of the launcher itself does not.
struct raw_launch {
  bool cooperative;
  bool pdl;
  std::array<PyObject*, 2> scratch;  ///< By `scratch_kind`.
};

struct launch_request {
  grid programs;
  stream_argument stream;
  PyObject* function;
  PyObject* packed_metadata;
  std::span<PyObject* const> arguments;
  PyObject* metadata = Py_None;  ///< For the hooks.
  PyObject* enter_hook = Py_None;
  PyObject* exit_hook = Py_None;
  known_values known{};
  const raw_launch* raw = nullptr;
};

/// Does the work of what Triton's `launcher_cls` makes, and is called like it: with the grid, the stream, the
/// function, the packed metadata, the launch metadata, two hooks and the arguments.
class launcher {
 public:
  static constexpr const char* type_name = "tlaunch._native.Launcher";

  /// `allocate(is_profile, bytes, alignment, stream)` gives scratch.
  launcher(std::unique_ptr<engine_maker> maker, std::shared_ptr<const parameter_table> table,
           PyObject* allocate, counters& counted)
      : maker_(std::move(maker)), table_(std::move(table)), allocate_(share(allocate)), counted_(&counted) {}
  launcher(launcher&&) noexcept = default;
  ~launcher() {
    for (bound_function& bound : bound_) {
      release_without_gil(bound.target);
    }
  }

  [[nodiscard]] counters& counted() const { return *counted_; }
  [[nodiscard]] bool has_pointer_ranges() const { return maker_->has_pointer_ranges; }

  object operator()(std::span<PyObject* const> values, PyObject* keywords) {
    if (keywords != nullptr && !items_of(keywords).empty()) {
      raise(PyExc_TypeError,
            text({"tlaunch: a launcher expected no keywords, got '", view_of(items_of(keywords)[0]), "'"}));
    }
    launch_for_python(request_from(values));
    return share(Py_None);
  }

  [[nodiscard]] launch_request request_from(std::span<PyObject* const> values) const {
    constexpr std::size_t leading = 9;
    if (values.size() < leading) {
      raise(PyExc_TypeError, text({"tlaunch: a launcher expected ", leading + table_->argument_count(),
                                   " values, got ", values.size()}));
    }
    return {{extent_from(values[0]), extent_from(values[1]), extent_from(values[2])},
            {handle_from(values[3]), values[3]},
            values[4],
            values[5],
            values.subspan(leading),
            values[6],
            values[7],
            values[8]};
  }

  /// A launch that Python code asked the launcher for. It is counted, unless it was on its way here.
  [[gnu::noinline]] void launch_for_python(const launch_request& request) {
    const bool is_counted = counted_launch::take();
    launch(request);
    if (is_counted) {
      return;
    }
    if (is_called_by_triton()) {
      counted_->add_fallback(reason::left_to_triton);
    } else {
      ++counted_->fast;
    }
  }

  /// Every argument is converted before anything is allocated, hooked or launched.
  TLAUNCH_INLINE void launch(const launch_request& request) {
    const bool is_as_before = last_.function == request.function &&
                              last_.packed_metadata == request.packed_metadata && request.raw == nullptr;
    const engine* const target = is_as_before ? last_.target : bind(request);
    void* const stream = request.stream.handle;
    const triton_converter converted(*table_, *target, stream, request.known, request.arguments);
    const bool is_skipped = target->skips(request.programs);
    const bool allocates = target->has_scratch && !is_skipped;
    prepared_scratch scratch;
    const object global = allocates ? allocate(*target, request, scratch_kind::global, scratch) : object();
    const object profile = allocates ? allocate(*target, request, scratch_kind::profile, scratch) : object();
    if (request.raw != nullptr) [[unlikely]] {
      std::ranges::transform(request.raw->scratch, converted.frame().words + table_->counts().word_count,
                             [&](PyObject* buffer) { return address_of_scratch(*target, buffer); });
    }
    if (request.enter_hook != Py_None) {
      call(request.enter_hook, request.metadata);
    }
    const status outcome =
        is_skipped ? status() : target->launch(request.programs, stream, scratch, converted.frame());
    if (request.exit_hook != Py_None) {
      call(request.exit_hook, request.metadata);
    }
    outcome.value();
  }

 private:
  struct bound_function {
    object handle;
    void* address;
    launch_options options;
    std::shared_ptr<const engine> target;
  };

  struct last_launch {
    object function;
    object packed_metadata;
    const engine* target = nullptr;
  };

  static std::vector<std::int64_t> unpack_metadata(PyObject* packed) {
    if (packed == Py_None) {
      return {};
    }
    const object items = own(PySequence_Tuple(packed));
    std::vector<std::int64_t> numbers(items_of(items).size());
    if (numbers.size() != 3 && numbers.size() != 6) {
      raise(PyExc_TypeError,
            text({"tlaunch: packed_metadata: expected 3 or 6 numbers, got ", numbers.size()}));
    }
    std::ranges::transform(items_of(items), numbers.begin(), integer_from);
    return numbers;
  }

  [[gnu::noinline]] const engine* bind(const launch_request& request) {
    launch_options wanted;
    if (maker_->takes_launch_options) {
      const raw_launch* const raw = request.raw;
      wanted = {unpack_metadata(request.packed_metadata), raw != nullptr, raw != nullptr && raw->cooperative,
                raw != nullptr && raw->pdl};
    }
    void* const address = handle_from(request.function);
    auto found = std::ranges::find_if(bound_, [&](const bound_function& bound) {
      return bound.address == address && bound.options == wanted;
    });
    if (found == bound_.end()) {
      bound_function made{share(request.function), address, wanted,
                          maker_->make(request.function, wanted, table_)};
      found = bound_.insert(bound_.end(), std::move(made));
    }
    const engine* const target = found->target.get();
    // A list may hold other numbers at the next launch.
    const bool is_fixed = wanted.packed.empty() || PyTuple_Check(request.packed_metadata);
    if (is_fixed && !wanted.is_raw) {
      // What is dropped goes last, since that may run Python code.
      const last_launch dropped =
          std::exchange(last_, {share(request.function), share(request.packed_metadata), target});
    }
    return target;
  }

  static word address_of_scratch(const engine& target, PyObject* buffer) {
    static const parameter_table* const table = [] {
      auto* const made = new parameter_table;
      pointer_argument<device_type::other, std::uint8_t>::describe(*made);
      made->end_argument();
      made->set_names({"scratch from the allocator"});
      return made;
    }();
    const triton_converter converted(*table, target, nullptr, {}, std::array{buffer});
    return converted.frame().words[0];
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
    scratch.buffers[static_cast<std::size_t>(kind)] =
        reinterpret_cast<void*>(address_of_scratch(target, buffer));
    return buffer;
  }

  std::unique_ptr<engine_maker> maker_;
  std::shared_ptr<const parameter_table> table_;
  object allocate_;
  counters* counted_;
  last_launch last_;
  std::vector<bound_function>
      bound_;  ///< Nearly always one. None is dropped: another thread may be launching it.
};

}  // namespace tlaunch::detail::python
