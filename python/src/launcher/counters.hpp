#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <tlaunch/python/object.hpp>
#include <utility>

// What `stats()` reports. The GIL guards it.
namespace tlaunch::detail::python {

/// Why a call went down Triton's own path. docs/python.md explains each.
namespace reason {
inline constexpr std::string_view first_call = "first call";
inline constexpr std::string_view warmup = "warmup";
inline constexpr std::string_view autotuning = "autotuning";
inline constexpr std::string_view pre_run_hook = "pre-run hook";
inline constexpr std::string_view signature = "unusual signature";
inline constexpr std::string_view argument = "unusual argument";
inline constexpr std::string_view launcher = "other launcher";
inline constexpr std::string_view bad_call = "invalid call";
inline constexpr std::string_view left_to_triton = "left to Triton";

// Why a function ran in Python. docs/python-functions.md explains these, and those that Python gives.
inline constexpr std::string_view subclass = "tensor subclass";
inline constexpr std::string_view gradient = "needs a gradient";
inline constexpr std::string_view forward_gradient = "forward-mode gradient";
inline constexpr std::string_view function_mode = "function mode";
inline constexpr std::string_view launch_hook = "launch hook";
inline constexpr std::string_view check = "check";
}  // namespace reason

struct counters {
  /// Each lasts for good, so a launcher may keep the address of its own.
  static std::map<std::string, counters, std::less<>>& by_kernel() {
    static auto* const all = new std::map<std::string, counters, std::less<>>;
    return *all;
  }

  static counters& of(std::string_view kernel) { return by_kernel()[std::string(kernel)]; }

  /// For a jit function, an autotuner or a compiled kernel.
  TLAUNCH_COLD static counters& of(PyObject* kernel) {
    const object source = optional_attribute<"src">(kernel);
    object function = source != nullptr ? optional_attribute<"fn">(source) : object();
    function = function != nullptr ? function : optional_attribute<"base_fn">(kernel);
    object name = optional_attribute<"__name__">(function != nullptr ? function.get() : kernel);
    name = name != nullptr ? name : optional_attribute<"name">(kernel);
    return of(name != nullptr && PyUnicode_Check(name.get()) ? view_of(name) : type_name(kernel));
  }

  void add_fallback(std::string_view why) { ++fallbacks[std::string(why)]; }

  /// For a function. `place` is "file:line".
  void add_fallback(std::string_view why, std::string_view place, std::string_view detail) {
    constexpr std::size_t most_places = 256;  // generated code may have ever new names
    add_fallback(why);
    std::pair<std::string, std::string> key(why, place);
    if (places.size() < most_places || places.contains(key)) {
      auto& [count, last_detail] = places[std::move(key)];
      ++count;
      last_detail = detail;
    }
  }

  std::uint64_t fast = 0;
  std::map<std::string, std::uint64_t> fallbacks;
  std::map<std::pair<std::string, std::string>, std::pair<std::uint64_t, std::string>> places;
};

/// Triton's Python is making a launch that has been counted. It will end in our launcher, which must not
/// count it again.
class counted_launch {
 public:
  counted_launch() : outer_(std::exchange(is_pending(), true)) {}
  counted_launch(const counted_launch&) = delete;
  counted_launch& operator=(const counted_launch&) = delete;
  ~counted_launch() { is_pending() = outer_; }

  /// True once for each.
  static bool take() { return std::exchange(is_pending(), false); }

 private:
  static bool& is_pending() {
    thread_local bool pending = false;
    return pending;
  }

  bool outer_;
};

/// Whether the Python code that called us is Triton's.
inline bool is_called_by_triton() {
  PyObject* const globals = PyEval_GetGlobals();
  PyObject* const name = globals != nullptr ? find_item(globals, interned<"__name__">()) : nullptr;
  return name != nullptr && PyUnicode_Check(name) && view_of(name).starts_with("triton.");
}

/// For each kernel with any count: its fast launches, its fallbacks by reason, and their places.
inline object describe_counters(bool resets) {
  object all = own(PyDict_New());
  for (auto& [kernel, live] : counters::by_kernel()) {
    const counters counted = resets ? std::exchange(live, {}) : live;
    if (counted.fast == 0 && counted.fallbacks.empty()) {
      continue;
    }
    const object fallbacks = own(PyDict_New());
    for (const auto& [why, count] : counted.fallbacks) {
      check(PyDict_SetItem(fallbacks, string(why), own(PyLong_FromUnsignedLong(count))));
    }
    const object places = own(PyList_New(0));
    for (const auto& [key, seen] : counted.places) {
      check(
          PyList_Append(places, own(Py_BuildValue("(OOOk)", string(key.first).get(), string(key.second).get(),
                                                  string(seen.second).get(), seen.first))));
    }
    check(PyDict_SetItem(all, string(kernel),
                         own(Py_BuildValue("(kOO)", counted.fast, fallbacks.get(), places.get()))));
  }
  return all;
}

}  // namespace tlaunch::detail::python
