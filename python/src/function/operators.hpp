#pragma once

#include <bit>
#include <cstddef>
#include <memory>
#include <tlaunch/function/config.hpp>
#include <vector>

#include "torch_calls.hpp"
#include "tree.hpp"

namespace tlaunch::detail::python {

/// Runs a function's external steps through PyTorch. It owns no Python object, since a sequence may keep it.
class torch_operators final : public functions::operator_set {
 public:
  /// For each operator: what to call, the tree of its arguments, the names of the last of those or `None`,
  /// and the parameters that its results are copied to.
  torch_operators(PyObject* described, torch_device device) : described_(described), device_(device) {}

  status run(const functions::operator_call& wanted) const override {
    const auto release = [](const PyGILState_STATE* before) { PyGILState_Release(*before); };
    const PyGILState_STATE before = outlive_exit(PyGILState_Ensure);
    const std::unique_ptr<const PyGILState_STATE, decltype(release)> with_gil(&before, release);

    const auto fields = unpack<4>(item_at(items_of(described_), wanted.index()));
    const auto parameter = [&](node /*what*/, std::size_t index) { return operand(wanted, index); };
    const object arguments = build_tree(fields[1], parameter);
    PyObject* const keywords = fields[2] != Py_None ? fields[2] : nullptr;
    const std::size_t named = keywords != nullptr ? items_of(keywords).size() : 0;
    const object returned =
        vectorcall(fields[0], items_of(arguments).data(), items_of(arguments).size() - named, keywords);
    if (std::span<PyObject* const> outputs = items_of(fields[3]); !outputs.empty()) {
      copy_results(wanted, returned, outputs);
      if (!outputs.empty()) {
        raise(PyExc_RuntimeError, "tlaunch: an operator returned fewer tensors than when it was traced");
      }
    }
    return {};
  }

 private:
  [[nodiscard]] object operand(const functions::operator_call& wanted, std::size_t index) const {
    const functions::operand_rule& rule = item_at(wanted.parameters(), index);
    if (rule.is_tensor) {
      return torch->borrow(wanted.tensor(index), device_);
    }
    const word value = wanted.scalar(index);
    return own(is_floating(rule.type) ? PyFloat_FromDouble(std::bit_cast<double>(value))
                                      : PyLong_FromLong(static_cast<std::int64_t>(value)));
  }

  /// Takes from the front of `outputs`.
  void copy_results(const functions::operator_call& wanted, PyObject* returned,
                    std::span<PyObject* const>& outputs) const {
    if (PyTuple_Check(returned) || PyList_Check(returned)) {
      const object parts = own(PySequence_Tuple(returned));
      for (PyObject* part : items_of(parts)) {
        copy_results(wanted, part, outputs);
      }
    } else if (torch->is_tensor(returned)) {
      const object place = operand(wanted, static_cast<std::size_t>(extent_from(item_at(outputs, 0))));
      outputs = outputs.subspan(1);
      call(attribute<"copy_">(place), returned);
    }
  }

  PyObject* described_;
  torch_device device_;
};

}  // namespace tlaunch::detail::python
