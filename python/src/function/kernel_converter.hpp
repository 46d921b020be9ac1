#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <tlaunch/exported/pointers.hpp>
#include <tlaunch/python/frame_builder.hpp>

#include "torch_calls.hpp"

namespace tlaunch::detail::python {

/// Converts the arguments of a loaded kernel. A pointer is one of PyTorch's tensors, with the declared dtype
/// and on the device of the others, or `None`.
class kernel_converter : public frame_builder<kernel_converter> {
 public:
  TLAUNCH_INLINE kernel_converter(const parameter_table& table, std::size_t hidden_words,
                                  const conversion& how, std::int32_t device_type,
                                  std::span<PyObject* const> arguments)
      : frame_builder(table, hidden_words, how), device_type_(device_type) {
    take_all(table, hidden_words, arguments);
  }

  std::optional<torch_device> device;  ///< Of the tensors, if there are any.

 private:
  friend frame_builder;

  static bool take_known(PyObject* /*value*/, const shortcut& /*usual*/, word* /*words*/) { return false; }
  word floating(PyObject* value) const { return site_.floating(value); }
  void compare(PyObject* /*value*/) const {}

  void take_pointer(PyObject* value, const step& /*rule*/, word& address, word& extent) {
    const slot& leaf = site_.leaf();
    const bool is_null = value == Py_None && leaf.kind == argument_kind::pointer;
    const tensor_view tensor = is_null ? tensor_view{.extent = 0} : view_of_tensor(value);
    address = reinterpret_cast<word>(tensor.data);
    extent = tensor.extent;
    if (leaf.is_wide) {
      words_[leaf.first_word + types_word] = is_null ? ~word{0} : exports::type_bit(tensor.type);
      words_[leaf.first_word + bytes_word] = is_null ? 0 : bytes_of(tensor);
    }
  }

  /// A tensor describes itself.
  void take_descriptor(PyObject* value, const step& rule, word* words) {
    if (!torch->is_tensor(value)) {
      take_descriptor_fields(value, rule, words);
      return;
    }
    const tensor_view tensor = view_of_tensor(value);
    const descriptor_words fields{site_.leaf().rank};
    if (tensor.shape.size() != fields.rank) {
      site_.refuse(fault::of(problem::wrong_rank, tensor.shape.size()));
    }
    words[0] = reinterpret_cast<word>(tensor.data);
    words[fields.nan_padding()] = words[fields.round_to_tf32()] = 0;
    std::ranges::copy(tensor.shape, words + descriptor_words::shape(0));
    std::ranges::copy(tensor.strides, words + fields.stride(0));
  }

  static word bytes_of(const tensor_view& tensor) {
    return tensor.shape.empty() ? size_of(tensor.type) : exports::contiguous_bytes(tensor);
  }

  tensor_view view_of_tensor(PyObject* value) {
    if (!plain_tensors.covers(value)) {
      site_.refuse_type("a torch.Tensor", value);
    }
    const torch_device own_device = torch->device_of(value);
    if (own_device.type != device_type_) {
      site_.refuse(PyExc_ValueError, {"a tensor on the GPU"},
                   {"one on ", view_of(own(PyObject_Str(attribute<"device">(value))))});
    }
    if (device && device->index != own_device.index) {
      site_.refuse(fault::of(problem::wrong_device, own_device.index), device->index);
    }
    device = own_device;
    tensor_view tensor;
    if (!torch->describe(value, tensor)) {
      site_.refuse(PyExc_ValueError, {"a tensor with an address"}, {"one without"});
    }
    if (site_.leaf().type != dtype::opaque && tensor.type != site_.leaf().type) {
      site_.refuse(fault::of(problem::wrong_dtype, static_cast<word>(tensor.type)));
    }
    return tensor;
  }

  std::int32_t device_type_;
};

}  // namespace tlaunch::detail::python
