#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "../function/description.hpp"
#include "manifest.hpp"

// From the manifest of a function to its description. It reads the forms alone: making a program of it checks
// every index and expression.
namespace tlaunch::inline v1::detail::triton {

/// It lists every argument of every launch on every path.
inline constexpr std::size_t max_function_json_bytes = std::size_t{256} << 20;

template <class Backend>
class function_manifest_reader : public manifest_reader<Backend> {
  using base = manifest_reader<Backend>;

 public:
  using base::base;

  result<functions::description<Backend>> read() {
    const auto object = this->open(max_function_json_bytes, true);
    if (!object) {
      return object.error();
    }
    fields manifest(*object, this->outcome_);
    functions::description<Backend> out;
    out.format = manifest.number("tlaunch_manifest");
    out.name = manifest.string("name");
    read_prototype(manifest.object("function"), out.function);
    for (fields& target : list(manifest, "targets")) {
      const std::string arch = target.string("arch");
      const bool is_cuda = arch.starts_with("sm_") || arch.starts_with("compute_");
      if (is_cuda == (Backend::device == device_type::cuda)) {
        read_target(target, out.targets.emplace_back());
      }
    }
    return this->finish(std::move(out));
  }

 private:
  using base::flag;
  using base::list;
  using base::signed_number;
  using base::strings;

  /// One that is too large stays so.
  static std::uint32_t small_number(fields& object, const char* key) {
    return static_cast<std::uint32_t>(std::min(object.number(key), int32_max));
  }

  static void read_prototype(fields function, functions::described::prototype& out) {
    for (fields& one : list(function, "parameters")) {
      out.parameters.push_back({one.string("name"), one.string("type"), flag(one, "is_tensor"),
                                strings(one, "shape"), flag(one, "free_strides"), flag(one, "written"),
                                flag(one, "held"), one.string("label")});
    }
    for (fields& one : list(function, "sizes")) {
      out.sizes.push_back({one.string("name"), signed_number(one, "least"), signed_number(one, "most"),
                           base::integers(one, "values")});
    }
    for (fields& one : list(function, "results")) {
      out.results.push_back({one.string("name"), one.string("type"), true, small_number(one, "rank"), true});
    }
    for (fields& called : list(function, "operators")) {
      out.operators.emplace_back().name = called.string("name");
      for (fields& one : list(called, "parameters")) {
        out.operators.back().parameters.push_back({one.string("name"), one.string("type"),
                                                   flag(one, "is_tensor"), small_number(one, "rank"),
                                                   flag(one, "written")});
      }
    }
  }

  void read_target(fields& target, functions::described::target<Backend>& out) {
    out.arch = target.string("arch");
    for (fields& kernel : list(target, "kernels")) {
      out.kernels.push_back(this->read_kernel(kernel));
    }
    for (fields& path : list(target, "paths")) {
      read_path(path, out.paths.emplace_back());
    }
  }

  static void read_path(fields& path, functions::described::path& out) {
    for (fields& guard : list(path, "guards")) {
      out.guards.push_back({guard.string("expression"), guard.string("origin")});
    }
    out.refusal = path.string("refusal");
    if (!out.refusal.empty()) {
      return;
    }
    out.values = strings(path, "values");
    for (fields& one : list(path, "results")) {
      out.results.push_back({strings(one, "shape"), strings(one, "strides")});
    }
    for (fields& one : list(path, "temporaries")) {
      out.temporaries.push_back({one.string("offset"), one.string("bytes")});
    }
    out.workspace = path.string("workspace");
    for (fields& step : list(path, "steps")) {
      read_step(step, out.steps.emplace_back());
    }
    out.outputs = strings(path, "outputs");
  }

  static void read_step(fields& step, functions::described::step& out) {
    const std::string what = step.string("what");
    out.is_operator = what == "operator";
    if (!out.is_operator && what != "launch" && what != "fill" && what != "copy") {
      step.refuse({"key 'what': expected launch, fill, copy or operator, got '", what.substr(0, 80), "'"});
    }
    out.index = small_number(step, "index");
    for (fields& one : list(step, "arguments")) {
      out.arguments.push_back({signed_number(one, "buffer"), one.string("value"), strings(one, "shape"),
                               strings(one, "strides"), flag(one, "nan_padding"),
                               flag(one, "round_to_tf32")});
    }
    out.grids = base::template values<std::vector<std::string>>(
        step, "grids", "lists of strings", [](const json& grid) {
          return grid.is_array() &&
                 std::ranges::all_of(grid, [](const json& axis) { return axis.is_string(); });
        });
    out.grid_of = base::indices(step, "grid_of");
    out.origin = step.string("origin");
  }
};

}  // namespace tlaunch::inline v1::detail::triton
