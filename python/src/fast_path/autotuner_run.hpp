#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "../cpython/watched.hpp"
#include "tables.hpp"
#include "tuning_key.hpp"

namespace tlaunch::detail::python {

/// The config that an autotuner has for one `tuning_words`, and what it adds to a call.
struct tuned_choice {
  PyObject* config = nullptr;
  watched sources = unread();  ///< Of the next two, starting at the config.
  PyObject* pre_hook = nullptr;
  std::vector<std::pair<object, PyObject*>> keywords;
  std::vector<object> texts;
};

/// One autotuner's choices, for as long as its cache and its attributes stay as they are.
struct tuning_memo {
  static constexpr const char* type_name = "tlaunch._native.TuningMemo";

  explicit tuning_memo(PyObject* tuner)
      : inner(sources.attribute<"fn">(tuner)), best_config(sources.optional_attribute<"best_config">(tuner)) {
    if (Py_TYPE(tuner)->tp_setattro != PyObject_GenericSetAttr) {
      sources.give_up();
    }
    const object configs = sources.attribute<"configs">(tuner);
    if (sources.length(configs) > 1) {
      read_parameters(tuner);
    } else {
      sources.elements(configs);  // a new config at the old one's address is told by `tuned_choice::sources`
    }
  }

  watched sources;
  PyObject* inner;
  PyObject* best_config;
  std::vector<tuned_parameter> parameters;  ///< None, if there is nothing to choose.
  table_by_words<tuned_choice> choices;

 private:
  void read_parameters(PyObject* tuner) {
    const object cache = sources.attribute<"cache">(tuner);
    names_ = sources.elements(sources.attribute<"arg_names">(tuner));
    keys_ = sources.elements(sources.attribute<"keys">(tuner));
    const auto is_text = [](PyObject* name) { return PyUnicode_CheckExact(name); };
    if (!PyDict_CheckExact(cache.get()) || !std::ranges::all_of(items_of(names_), is_text) ||
        !std::ranges::all_of(items_of(keys_), is_text)) {
      sources.give_up();
      return;
    }
    sources.note_dictionary(cache);
    for (PyObject* name : items_of(names_)) {
      parameters.push_back({interned_copy(name), check(PySequence_Contains(keys_, name)) != 0});
    }
  }

  object names_;
  object keys_;
};

/// One `Autotuner.run`. Only tuning is left to Triton.
class autotuner_run {
 public:
  TLAUNCH_INLINE autotuner_run(PyObject* self, run_call& arguments)
      : self_(self), arguments_(arguments), passed_(arguments.keywords().size()) {
    const object* const known = table_by_address<object>::instance().find(self);
    memo_ = known != nullptr ? *known : renew_memo();
  }

  TLAUNCH_INLINE object operator()(PyObject* stock) {
    if (!choose()) [[unlikely]] {
      counters::of(self_).add_fallback(reason::autotuning);
      return arguments_.forward(stock, self_);
    }
    if (const object pre_hook = add_config(); pre_hook != Py_None) {
      call(pre_hook, arguments_.by_name(own(PySequence_Tuple(attribute<"arg_names">(self_)))));
      arguments_.drop_keywords_from(passed_);  // the hook may have changed the config
      add_config();
    }
    return run(inner_, arguments_);
  }

 private:
  [[nodiscard]] tuning_memo& memo() const { return native_type<tuning_memo>::of(memo_); }

  TLAUNCH_COLD object renew_memo() const {
    object fresh = native_type<tuning_memo>::make(tuning_memo(self_));
    table_by_address<object>::instance().put(self_, nullptr, fresh);
    return fresh;
  }

  /// False if the key has not been tuned.
  TLAUNCH_INLINE bool choose() {
    const tuning_words call(memo().parameters, arguments_);
    if (!memo().sources.is_unchanged()) [[unlikely]] {
      memo_ = renew_memo();
      return choose_as_triton(nullptr);
    }
    choice_ = call.is_complete() ? memo().choices.find(call.words()) : nullptr;
    if (choice_ == nullptr) [[unlikely]] {
      return choose_as_triton(call.is_complete() ? &call : nullptr);
    }
    config_ = share(choice_->config);
    inner_ = share(memo().inner);
    if (memo().best_config != config_) {
      set_best_config(true);
    }
    return true;
  }

  /// Remembers the choice under `call`, unless that is null.
  [[gnu::noinline]] bool choose_as_triton(const tuning_words* call) {
    const object configs = attribute<"configs">(self_);
    if (check(static_cast<int>(PyObject_Length(configs))) <= 1) {
      config_ = own(PySequence_GetItem(configs, 0));
    } else if (const object cache = attribute<"cache">(self_); PyDict_CheckExact(cache.get())) {
      config_ = share(find_item(cache, tuning_key(self_, arguments_)));
    }
    if (config_ == nullptr) {
      return false;
    }
    inner_ = attribute<"fn">(self_);
    const bool is_memo_current = memo().sources.is_unchanged();
    if (is_memo_current && call != nullptr) {
      choice_ = &memo().choices.find_or_add(call->words());
      choice_->config = config_;
      choice_->texts = call->texts();
    }
    set_best_config(is_memo_current);
    return true;
  }

  /// Calls with several keys take turns at this, which must not cost them the memo.
  [[gnu::noinline]] void set_best_config(bool is_memo_current) const {
    const object previous = share(is_memo_current ? memo().best_config : nullptr);  // so no finaliser runs
    check(PyObject_SetAttr(self_, interned<"best_config">(), config_));
    if (is_memo_current) {
      memo().best_config = config_;
      memo().sources.accept_changes();
    }
  }

  /// Appends `config.all_kwargs()`, and returns the config's hook.
  TLAUNCH_INLINE object add_config() {
    if (choice_ == nullptr || !choice_->sources.is_unchanged()) [[unlikely]] {
      return read_config();
    }
    for (const auto& [name, value] : choice_->keywords) {
      arguments_.add_shared(name, value);
    }
    return share(choice_->pre_hook);
  }

  [[gnu::noinline]] object read_config() {
    watched sources = choice_ != nullptr ? watched() : unread();
    const bool is_plain = sources.note_class(config_, interned<"all_kwargs">()) == installed->all_kwargs &&
                          sources.stored(config_, interned<"all_kwargs">()) == nullptr;
    if (!is_plain) {
      sources.give_up();
    }
    const auto add = [&](PyObject* name, object value) { arguments_.set(name, std::move(value), passed_); };
    object pre_hook = sources.attribute<"pre_hook">(config_);
    const object values =
        is_plain ? sources.attribute<"kwargs">(config_) : call_method<"all_kwargs">(config_);
    if (PyDict_CheckExact(values.get())) {
      sources.note_dictionary(values);
    } else {
      sources.give_up();
    }
    for_each_item(values, add);
    for (PyObject* name : is_plain ? items_of(installed->config_options) : std::span<PyObject* const>()) {
      if (object value = sources.attribute(config_, name); value != Py_None) {
        add(name, std::move(value));
      }
    }
    if (sources.is_unchanged()) {
      choice_->sources = std::move(sources);
      choice_->pre_hook = pre_hook;
      choice_->keywords.clear();
      for (const auto& [name, value] : arguments_.keywords().subspan(passed_)) {
        choice_->keywords.emplace_back(share(name), value);
      }
    }
    return pre_hook;
  }

  PyObject* self_;
  run_call& arguments_;
  std::size_t passed_;  ///< How many keywords the caller gave.
  object memo_;
  tuned_choice* choice_ = nullptr;
  object config_;
  object inner_;
};

[[gnu::noinline]] inline object run_autotuner(PyObject* stock, PyObject* self, run_call& arguments) {
  return autotuner_run(self, arguments)(stock);
}

}  // namespace tlaunch::detail::python
