#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "../launcher/described_signature.hpp"
#include "../launcher/engine.hpp"
#include "call_key.hpp"
#include "held.hpp"
#include "operators.hpp"
#include "programs.hpp"
#include "workspace.hpp"

namespace tlaunch::detail::python {

struct program_owner {
  static constexpr const char* type_name = "tlaunch._native.Program";

  explicit program_owner(std::shared_ptr<any_program> made) : code(std::move(made)) {}
  program_owner(program_owner&&) noexcept = default;
  ~program_owner() { release_without_gil(code); }

  std::shared_ptr<any_program> code;
};

/// A program, and how one kind of Python call maps onto it.
class path {
 public:
  static constexpr const char* type_name = "tlaunch._native.Path";

  /// `described` is from _function/paths.py, and keeps alive all that the plain pointers here point to.
  explicit path(PyObject* described)
      : described_(share(described)),
        code_(native_type<program_owner>::of(field<"program">()).code.get()),
        sources_(integers_in(field<"sources">())),
        fixed_(items_of(field<"fixed">())),
        pinned_(items_of(field<"pinned">())),
        endings_(items_of(field<"endings">())),
        checker_(field<"check">()),
        raises_(is_true(field<"raises">())),
        device_{static_cast<std::int32_t>(integer_from(field<"device_type">())),
                static_cast<std::int32_t>(integer_from(field<"device_index">())),
                reinterpret_cast<torch_abi::empty_strided*>(address_from(field<"allocate">()))},
        launch_device_(field<"launch_device">()),
        operators_(std::make_shared<torch_operators>(field<"operators">(), device_)) {
    for (PyObject* pair : items_of(field<"held">())) {
      const held_place place{unpack<2>(pair)[0], unpack<2>(pair)[1]};
      PyObject* const tensor = place.read();
      if (tensor == nullptr || !plain_tensors.covers(tensor)) {
        raise(PyExc_ValueError, "tlaunch: expected a plain tensor in each place that the function holds one");
      }
      held_.push_back({place, torch->sort_of(tensor)});
    }
    if (sources_.size() + held_.size() != code_->parameter_count) {
      raise(PyExc_ValueError, "tlaunch: the manifest is damaged: expected a source for each parameter");
    }
  }

  [[nodiscard]] std::array<PyObject*, 1> references() const { return {described_}; }

  /// The function that compares a real call with this path, or `None`. Such a path launches nothing.
  [[nodiscard]] PyObject* checker() const { return checker_; }

  /// What the function returns, or null if this path does not serve the call.
  TLAUNCH_INLINE object run(const call_key& key, PyObject* stream_getter) const {
    for (PyObject* pair : pinned_) {
      PyObject* const leaf = key.leaves[static_cast<std::size_t>(extent_from(items_of(pair)[0]))];
      if (bits_of(leaf) != bits_of(items_of(pair)[1])) {
        return {};
      }
    }
    one_call client(*this, key, stream_getter);
    return code_->run(client);
  }

 private:
  struct held_tensor {
    held_place place;
    tensor_sort sort;
  };

  class one_call final : public any_program::caller {
   public:
    one_call(const path& owner, const call_key& key, PyObject* stream_getter)
        : path_(owner), key_(key), stream_getter_(stream_getter) {}

    object drive(program_call& started) override {
      call_ = &started;
      launch_site where{static_cast<int>(extent_from(path_.launch_device_))};
      if (!set_parameters()) {
        return {};
      }
      if (!started.choose(where)) {
        return path_.raises_ ? throw started.refusal() : object();
      }
      if (path_.checker_ != Py_None) [[unlikely]] {
        return share(Py_None);
      }
      const auto ending =
          unpack<3>(item_at(items_of(item_at(path_.endings_, started.target_index())), started.path_index()));
      allocate_results();
      workspace memory;
      if (const std::size_t bytes = started.workspace_bytes(); bytes != 0) {
        where.scratch = memory.take(bytes, path_.device_);
      }
      where.stream = handle_from(call(stream_getter_, path_.launch_device_));
      started.launch(where, ending[2] == Py_True, path_.operators_).value();
      raise_versions();
      make_views(items_of(ending[1]));
      return build_tree(ending[0], *this);
    }

    object operator()(node what, std::size_t index) const {
      if (what == node::output) {
        return own(PyLong_FromLong(call_->output(index)));
      }
      const std::size_t first = what == node::parameter ? 0
                                : what == node::result  ? path_.code_->parameter_count
                                                        : path_.code_->operands.size();
      return share(item_at(objects_, first + index));
    }

   private:
    bool set_parameters() {
      for (const std::int64_t source : path_.sources_) {
        if (!set(source >= 0 ? item_at(key_.leaves, static_cast<std::size_t>(source))
                             : item_at(path_.fixed_, static_cast<std::size_t>(~source)))) {
          return false;
        }
      }
      return std::ranges::all_of(path_.held_, [&](const held_tensor& held) {
        PyObject* const tensor = held.place.read();
        return tensor != nullptr && plain_tensors.covers(tensor) && torch->sort_of(tensor) == held.sort &&
               set(kept_.keep(share(tensor)));
      });
    }

    TLAUNCH_INLINE bool set(PyObject* value) {
      const std::size_t index = objects_.size();
      const functions::operand_rule& rule = path_.code_->operands[index];
      objects_.push_back(value);
      if (rule.is_tensor) {
        tensor_view tensor;
        if (!plain_tensors.covers(value) || !torch->describe(value, tensor)) [[unlikely]] {
          return false;
        }
        call_->set(index, tensor);
        written_ += rule.written && index < path_.code_->parameter_count ? 1 : 0;
      } else if (is_floating(rule.type)) {
        const double number = PyFloat_CheckExact(value) ? PyFloat_AS_DOUBLE(value) : PyFloat_AsDouble(value);
        check(number == -1 && PyErr_Occurred() != nullptr ? -1 : 0);
        call_->set(index, std::bit_cast<word>(number));
      } else {
        call_->set(index, static_cast<word>(integer_from(value)));
      }
      return true;
    }

    void allocate_results() {
      const auto rules = path_.code_->operands.subspan(path_.code_->parameter_count);
      for (std::size_t index = 0; index < rules.size(); ++index) {
        const std::size_t rank = rules[index].rank;
        const small_vector<std::int64_t, 16> layout(2 * rank);
        call_->layout_of(index, layout);
        if (!set(kept_.keep(torch->allocate({layout.data(), rank}, {layout.data() + rank, rank},
                                            rules[index].type, path_.device_)))) [[unlikely]] {
          raise(PyExc_RuntimeError, "tlaunch: expected PyTorch to allocate a plain tensor, got another kind");
        }
      }
    }

    /// So that autograd knows that what it saved has been written over.
    void raise_versions() const {
      if (written_ == 0) {
        return;
      }
      small_vector<PyObject*, 32> tensors;
      for (std::size_t index = 0; index < path_.code_->parameter_count; ++index) {
        if (const functions::operand_rule& rule = path_.code_->operands[index];
            rule.is_tensor && rule.written) {
          tensors.push_back(objects_[index]);
        }
      }
      torch->raise_versions(tuple_of(tensors));
    }

    /// Each is (buffer, type, outputs), where the outputs are its offset, its shape and its strides.
    void make_views(std::span<PyObject* const> views) {
      for (PyObject* view : views) {
        const auto fields = unpack<3>(view);
        small_vector<std::int64_t, 20> numbers;
        for (PyObject* index : items_of(fields[2])) {
          numbers.push_back(call_->output(static_cast<std::size_t>(extent_from(index))));
        }
        const std::size_t rank = numbers.size() / 2;
        PyObject* const base = objects_[static_cast<std::size_t>(extent_from(fields[0]))];
        objects_.push_back(
            kept_.keep(torch->view(base, {numbers.data() + 1, rank}, {numbers.data() + 1 + rank, rank},
                                   numbers[0], dtype_named(view_of(fields[1])))));
      }
    }

    const path& path_;
    const call_key& key_;
    PyObject* stream_getter_;
    program_call* call_ = nullptr;
    std::size_t written_ = 0;
    small_vector<PyObject*, 96> objects_;  ///< The parameters, then the results, then the views.
    kept_objects kept_;
  };

  template <literal Name>
  [[nodiscard]] PyObject* field() const {
    return attribute<Name>(described_);  // which still has it
  }

  /// Of an exact `int` or `float`. They tell -0.0 from 0.0.
  static word bits_of(PyObject* number) {
    return PyFloat_CheckExact(number) ? std::bit_cast<word>(PyFloat_AS_DOUBLE(number))
                                      : static_cast<word>(integer_from(number));
  }

  static std::vector<std::int64_t> integers_in(PyObject* tuple) {
    std::vector<std::int64_t> numbers;
    for (PyObject* number : items_of(tuple)) {
      numbers.push_back(integer_from(number));
    }
    return numbers;
  }

  object described_;
  any_program* code_;
  std::vector<std::int64_t> sources_;
  std::span<PyObject* const> fixed_;
  std::span<PyObject* const> pinned_;
  std::span<PyObject* const>
      endings_;  ///< By target and path: what it returns, its views, and if it is a graph.
  PyObject* checker_;
  bool raises_;  ///< A call that the program refuses is an error.
  torch_device device_;
  PyObject* launch_device_;
  std::shared_ptr<const functions::operator_set> operators_;
  std::vector<held_tensor> held_;
};

}  // namespace tlaunch::detail::python
