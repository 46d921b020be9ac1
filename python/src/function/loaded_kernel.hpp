#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <tlaunch/python.hpp>

#include "../launcher/counters.hpp"
#include "../launcher/described_signature.hpp"
#include "../launcher/engine.hpp"
#include "kernel_converter.hpp"
#include "programs.hpp"
#include "tree.hpp"
#include "workspace.hpp"

namespace tlaunch::detail::python {

/// An exported kernel. It takes a grid, or `None` for its own, and then the kernel's arguments.
class loaded_kernel {
  using arguments = std::span<PyObject* const>;

 public:
  static constexpr const char* type_name = "tlaunch._native.Kernel";

  /// `described` is from _function/loaded_kernel.py.
  loaded_kernel(const packed_export& source, PyObject* described)
      : name_(view_of(attribute<"name">(described))),
        table_(table_from(attribute<"parameters">(described))),
        variants_(create_family(source, table_->declared())),
        names_(attribute<"names">(described)),
        constants_(attribute<"constants">(described)),
        device_getter_(attribute<"current_device">(described)),
        stream_getter_(attribute<"current_stream">(described)),
        counted_(&counters::of(name_)),
        backend_(source.backend == "hip" ? device_type::hip : device_type::cuda),
        device_type_(static_cast<std::int32_t>(integer_from(attribute<"device_type">(described)))) {}
  loaded_kernel(loaded_kernel&&) noexcept = default;
  ~loaded_kernel() { release_without_gil(variants_); }

  object operator()(arguments given, PyObject* keywords) const {
    PyObject* const programs = item_at(given, 0);
    const arguments positional = given.subspan(1);
    const arguments named = keywords != nullptr ? items_of(keywords) : arguments();
    small_vector<PyObject*, 64> values;
    put_in_order(positional, named, values);
    const kernel_converter converted(*table_, variants_->hidden_words, {name_, backend_}, device_type_,
                                     values);

    const bool is_indexed = converted.device && converted.device->index >= 0;
    const object device = is_indexed ? own(PyLong_FromLong(converted.device->index)) : call(device_getter_);
    const auto index = static_cast<int>(extent_from(device));
    torch_allocator memory(converted.device.value_or(torch_device{device_type_, index}));
    const launch_site where{index, handle_from(call(stream_getter_, device)), {}, &memory};
    chosen_variant chosen = variants_->choose(where, programs != Py_None, converted.frame()).value();
    for (std::size_t at = 0; at < named.size(); ++at) {
      compare_constant(named[at], positional.data()[positional.size() + at], chosen);
    }
    if (programs != Py_None) {
      chosen.programs = PyCallable_Check(programs) != 0 ? grid_from(call(programs, meta_of(values, chosen)))
                                                        : grid_from(programs);
    }
    variants_->launch(chosen, where, converted.frame()).value();
    ++counted_->fast;
    return share(Py_None);
  }

 private:
  /// The size of `names` if it is not among them.
  static std::size_t index_in(PyObject* names, PyObject* name) {
    const auto is_it = [&](PyObject* one) { return one == name || PyUnicode_Compare(one, name) == 0; };
    return static_cast<std::size_t>(std::ranges::find_if(items_of(names), is_it) - items_of(names).begin());
  }

  [[noreturn]] TLAUNCH_COLD void refuse(PyObject* type, std::initializer_list<piece> pieces) const {
    raise(type, about("kernel", name_, fail(errc::bad_argument, pieces)).what());
  }

  [[nodiscard]] std::string spell_names() const {
    std::string list;
    for (PyObject* name : items_of(names_)) {
      append_item(list, view_of(name));
    }
    return text({"the arguments (", list, ")"});
  }

  void put_in_order(arguments positional, arguments named, small_vector<PyObject*, 64>& values) const {
    const std::size_t count = items_of(names_).size();
    if (positional.size() > count) {
      refuse(PyExc_TypeError, {"expected ", spell_names(), ", got ", positional.size(), " by position"});
    }
    values.resize(count);
    std::fill(std::ranges::copy(positional, values.begin()).out, values.end(), nullptr);
    for (std::size_t at = 0; at < named.size(); ++at) {
      const std::size_t index = index_in(names_, named[at]);
      if (index < count && values[index] == nullptr) {
        values[index] = positional.data()[positional.size() + at];
      } else if (index < count || index_in(constants_, named[at]) == items_of(constants_).size()) {
        refuse(PyExc_TypeError,
               {"expected ", spell_names(), ", got '", view_of(named[at]), index < count ? "' twice" : "'"});
      }
    }
    if (PyObject** const missing = std::ranges::find(values, nullptr); missing != values.end()) {
      const auto index = static_cast<std::size_t>(missing - values.begin());
      refuse(PyExc_TypeError,
             {"expected ", spell_names(), ", got no '", view_of(items_of(names_)[index]), "'"});
    }
  }

  /// A call that was written for Triton names the constexprs, which must then be the variant's.
  void compare_constant(PyObject* name, PyObject* value, const chosen_variant& chosen) const {
    const std::size_t index = index_in(constants_, name);
    if (index < chosen.constants.size() &&
        check(PyObject_RichCompareBool(value, own(PyLong_FromLong(chosen.constants[index])), Py_EQ)) == 0) {
      refuse(PyExc_ValueError,
             {view_of(name), ": expected ", chosen.constants[index], ", as it was compiled, got ",
              view_of(own(PyObject_Repr(value))).substr(0, 60)});
    }
  }

  /// What Triton gives a grid function.
  [[nodiscard]] object meta_of(arguments values, const chosen_variant& chosen) const {
    object meta = own(PyDict_New());
    for (std::size_t index = 0; index < values.size(); ++index) {
      check(PyDict_SetItem(meta, items_of(names_)[index], values[index]));
    }
    for (std::size_t index = 0; index < chosen.constants.size(); ++index) {
      check(PyDict_SetItem(meta, item_at(items_of(constants_), index),
                           own(PyLong_FromLong(chosen.constants[index]))));
    }
    return meta;
  }

  std::string name_;
  std::shared_ptr<const parameter_table> table_;
  std::shared_ptr<const any_family> variants_;
  object names_;
  object constants_;
  object device_getter_;
  object stream_getter_;
  counters* counted_;
  device_type backend_;
  std::int32_t device_type_;
};

}  // namespace tlaunch::detail::python
