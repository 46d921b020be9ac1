#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include "call_context.hpp"
#include "fallbacks.hpp"
#include "kind.hpp"
#include "path.hpp"

namespace tlaunch::detail::python {

/// While the slow path runs on this thread. Other functions that it calls just run their Python, so that they
/// become a part of the trace, and torch.compile keeps out.
class teaching {
 public:
  teaching() : outer_(std::exchange(flag(), true)) {}
  teaching(const teaching&) = delete;
  teaching& operator=(const teaching&) = delete;
  ~teaching() { flag() = outer_; }

  static bool is_under_way() { return flag(); }

 private:
  static bool& flag() {
    thread_local bool is_teaching = false;
    return is_teaching;
  }

  compiler_off uncompiled_;
  bool outer_;
};

/// What `tlaunch.function` and `tlaunch.load` return. Its *teacher*, in Python, deals with every call that no
/// path serves: see _function/teacher.py.
class callable {
  using arguments = std::span<PyObject* const>;

 public:
  static constexpr const char* type_name = "tlaunch._native.Function";

  /// `wrapped` is `None` for a loaded function.
  callable(PyObject* its_teacher, PyObject* wrapped, std::string_view name, bool binds)
      : teacher(share(its_teacher)),
        wrapped_(share(wrapped != Py_None ? wrapped : nullptr)),
        kinds_(attribute<"kinds">(teacher)),
        counted_(&counters::of(name)),
        binds_(binds) {}

  [[nodiscard]] std::array<PyObject*, 3> references() const { return {teacher, wrapped_, kinds_}; }

  object operator()(arguments positional, PyObject* keywords) {
    if (wrapped_ != nullptr && teaching::is_under_way()) [[unlikely]] {
      return run_python(positional, keywords);
    }
    if (context_ == nullptr) [[unlikely]] {
      const object made = call_uncompiled(attribute<"context">(teacher));
      if (native_type<call_context>::find(made) == nullptr) {
        return fall_back(made, positional, keywords);
      }
      context_ = made;
    }
    if (wrapped_ != nullptr && !positional.empty() && torch->is_autograd_context(positional[0]))
        [[unlikely]] {
      const compiler_off meanwhile;
      return vectorcall(attribute<"with_context">(teacher), positional.data(), positional.size(), keywords);
    }
    // The teacher may ask for another try, after it has added a path or looked at what the function holds.
    constexpr int most_tries = 4;
    for (int tried = 0; tried < most_tries; ++tried) {
      if (object returned = try_call(positional, keywords); returned != nullptr) [[likely]] {
        return returned;
      }
    }
    return fall_back(reason::argument, positional, keywords);
  }

  static PyObject* bind(PyObject* self, PyObject* instance, PyObject* /*owner*/) {
    const bool binds = instance != nullptr && instance != Py_None && native_type<callable>::of(self).binds_;
    return binds ? PyMethod_New(self, instance) : Py_NewRef(self);
  }

  /// What it lacks itself comes from the function, so that a callable object keeps its methods.
  static PyObject* get_attribute(PyObject* self, PyObject* name) {
    PyObject* const found = PyObject_GenericGetAttr(self, name);
    PyObject* const wrapped = native_type<callable>::of(self).wrapped_;
    if (found != nullptr || wrapped == nullptr || PyErr_ExceptionMatches(PyExc_AttributeError) == 0) {
      return found;
    }
    PyErr_Clear();
    return guarded([&] {
      // torch.compile's marks on the function do not hold for its wrapper.
      if (view_of(name).starts_with("_torchdynamo")) {
        raise(PyExc_AttributeError, view_of(name));
      }
      return own(PyObject_GetAttr(wrapped, name));
    });
  }

  /// An object's attributes are set on the object, which is what runs.
  static int set_attribute(PyObject* self, PyObject* name, PyObject* value) {
    PyObject* const wrapped = native_type<callable>::of(self).wrapped_;
    const bool is_own = wrapped == nullptr || PyMethod_Check(wrapped) ||
                        PyUnicode_Tailmatch(name, interned<"__">(), 0, 2, -1) != 0;
    return is_own ? PyObject_GenericSetAttr(self, name, value) : PyObject_SetAttr(wrapped, name, value);
  }

  static PyObject* represent(PyObject* self) {
    return guarded([&] {
      const object name = attribute<"name">(native_type<callable>::of(self).teacher);
      return string(text({"<tlaunch function ", view_of(name), ">"}));
    });
  }

  object teacher;

 private:
  /// Null to try again.
  TLAUNCH_INLINE object try_call(arguments positional, PyObject* keywords) {
    call_key key;
    object stream_getter;
    std::string_view why_not = native_type<call_context>::of(context_).read(key, stream_getter);
    why_not = why_not.empty() ? key.add_arguments(positional, keywords) : why_not;
    why_not = why_not.empty() && key.is_grad_enabled && key.requires_grad ? reason::gradient : why_not;
    if (!why_not.empty()) [[unlikely]] {
      return fall_back(why_not, positional, keywords);
    }
    const object found = find_kind(key);
    const object known = found != nullptr ? native_type<kind>::of(found).known : object();
    if (known == nullptr) [[unlikely]] {
      return ask_teacher(found, false, key, positional, keywords);
    }
    knowledge& learnt = native_type<knowledge>::of(known);
    if (!learnt.held.are_unchanged()) [[unlikely]] {
      return ask_teacher(found, true, key, positional, keywords);
    }
    for (std::size_t tried = 0, index = learnt.last_path; tried < learnt.paths.size(); ++tried) {
      const path& one = native_type<path>::of(learnt.paths[index]);
      if (object returned = one.run(key, stream_getter); returned != nullptr) [[likely]] {
        learnt.last_path = index;
        ++native_type<kind>::of(found).uses;
        if (one.checker() != Py_None) [[unlikely]] {
          return compare(one.checker(), positional, keywords);
        }
        ++counted_->fast;
        return returned;
      }
      index = (index + 1) % learnt.paths.size();
    }
    return learnt.refusal != Py_None ? fall_back(learnt.refusal, positional, keywords)
                                     : ask_teacher(found, false, key, positional, keywords);
  }

  /// It starts at the last one found, since the layers of a model come in the same order each time.
  TLAUNCH_INLINE object find_kind(const call_key& key) {
    const auto count = static_cast<std::size_t>(size_field(kinds_));
    for (std::size_t tried = 0, index = last_kind_; tried < count; ++tried, ++index) {
      index = index < count ? index : 0;
      if (PyObject* const one = items_field(kinds_)[index]; native_type<kind>::of(one).matches(key))
          [[likely]] {
        last_kind_ = index;
        return share(one);
      }
    }
    return {};
  }

  static std::pair<object, object> packed(arguments positional, PyObject* keywords) {
    object named = own(PyDict_New());
    for (std::size_t index = 0; keywords != nullptr && index < items_of(keywords).size(); ++index) {
      check(PyDict_SetItem(named, items_of(keywords)[index], positional.data()[positional.size() + index]));
    }
    return {tuple_of(positional), std::move(named)};
  }

  [[gnu::noinline]] object ask_teacher(const object& found, bool is_stale, const call_key& key,
                                       arguments positional, PyObject* keywords) {
    const object answer = [&] {
      const auto [args, kwargs] = packed(positional, keywords);
      const teaching meanwhile;
      return call(attribute<"miss">(teacher), found != nullptr ? found : native_type<kind>::make(kind(key)),
                  is_stale ? Py_True : Py_False, tuple_of(key.leaves), tuple_of(key.identities), args,
                  kwargs);
    }();
    if (answer == Py_None) {
      return {};
    }
    return PyList_Check(answer.get()) ? own(PySequence_GetItem(answer, 0))
                                      : fall_back(answer, positional, keywords);
  }

  TLAUNCH_COLD object compare(PyObject* checker, arguments positional, PyObject* keywords) {
    counted_->add_fallback(reason::check, place_of_caller(), "");
    const auto [args, kwargs] = packed(positional, keywords);
    const teaching meanwhile;
    return call(checker, args, kwargs);
  }

  [[gnu::noinline]] object fall_back(std::string_view why, arguments positional, PyObject* keywords) {
    return fall_back(own(Py_BuildValue("(Oss)", string(why).get(), "", "")), positional, keywords);
  }

  /// A loaded function has no Python to fall back on, so its teacher raises.
  [[gnu::noinline]] object fall_back(PyObject* refusal, arguments positional, PyObject* keywords) {
    if (wrapped_ == nullptr) {
      const auto [args, kwargs] = packed(positional, keywords);
      const teaching meanwhile;
      return call(attribute<"refuse">(teacher), refusal, args, kwargs);
    }
    count_refusal(*counted_, refusal);
    return run_python(positional, keywords);
  }

  object run_python(arguments positional, PyObject* keywords) const {
    return vectorcall(wrapped_, positional.data(), positional.size(), keywords);
  }

  object wrapped_;
  object kinds_;  ///< A list, which the teacher changes.
  object context_;
  counters* counted_;
  std::size_t last_kind_ = 0;
  bool binds_;
};

}  // namespace tlaunch::detail::python
