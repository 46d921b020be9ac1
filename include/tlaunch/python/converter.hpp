#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "frame_builder.hpp"

namespace tlaunch::inline v1::detail::python {

/// Converts the arguments of a typed kernel. A tensor must have the declared dtype and be on the backend's
/// device, and a number must fit.
class converter : public frame_builder<converter> {
 public:
  TLAUNCH_INLINE converter(const parameter_table& table, std::size_t hidden_words, const conversion& how,
                           std::span<PyObject* const> arguments)
      : frame_builder(table, hidden_words, how) {
    take_all(table, hidden_words, arguments);
  }

 private:
  friend frame_builder;

  static bool take_known(PyObject* /*value*/, const shortcut& /*usual*/, word* /*words*/) { return false; }
  static const dl_exchange* exchange_for(PyObject* value) { return exchange_of(value); }
  static word bare_address(word address) { return address; }
  word floating(PyObject* value) const { return site_.floating(value); }
  void compare(PyObject* value) const { site_.compare(value); }

  TLAUNCH_INLINE void take_pointer(PyObject* value, const step& rule, word& address, word& extent) {
    address = read_pointer(value, rule, extent);
    if (rule.under_2gib && extent > largest_32_bit_extent) {
      site_.refuse(fault::of(problem::too_large, extent));
    }
  }

  word address_of(const tensor_view& tensor, const step& rule) {
    const auto address = reinterpret_cast<word>(tensor.data);
    if (tensor.device != site_.backend) {
      site_.refuse(fault::of(problem::wrong_device_type, static_cast<word>(tensor.device)));
    }
    if (site_.leaf().type != dtype::opaque && tensor.type != site_.leaf().type) {
      site_.refuse(fault::of(problem::wrong_dtype, static_cast<word>(tensor.type)));
    }
    if (rule.is_written && tensor.read_only) {
      site_.refuse({problem::read_only});
    }
    if (site_.backend != device_type::cpu && tensor.device_index >= 0 && tensor.device_index != device_) {
      if (device_ >= 0) {
        site_.refuse(fault::of(problem::wrong_device, tensor.device_index), device_);
      }
      device_ = tensor.device_index;
      device_slot_ = site_.index;
    }
    return address;
  }

  [[gnu::noinline]] void take_descriptor(PyObject* value, const step& rule, word* words) {
    // An array has a base, a shape and strides too, but they mean something else.
    tensor_view tensor;
    if (!view_by_dlpack(value, stream_, kept_, tensor)) {
      take_descriptor_fields(value, rule, words);
      return;
    }
    const descriptor_words fields{site_.leaf().rank};
    words[0] = address_of(tensor, rule);
    words[fields.nan_padding()] = words[fields.round_to_tf32()] = 0;
    if (tensor.shape.size() != fields.rank) {
      site_.refuse(fault::of(problem::wrong_rank, tensor.shape.size()));
    }
    std::ranges::copy(tensor.shape, words + descriptor_words::shape(0));
    std::ranges::copy(tensor.strides, words + fields.stride(0));
    if (tensor.strides.empty()) {
      fill_compact_strides(tensor.shape, reinterpret_cast<std::int64_t*>(words + fields.stride(0)));
    }
  }
};

}  // namespace tlaunch::inline v1::detail::python
