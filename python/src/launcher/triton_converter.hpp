#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <tlaunch/python/frame_builder.hpp>
#include <utility>

#include "engine.hpp"
#include "known_values.hpp"

namespace tlaunch::detail::python {

/// Converts arguments as Triton's launchers do: it takes a tensor of any dtype, and any memory that the
/// device can reach.
class triton_converter : public frame_builder<triton_converter> {
 public:
  TLAUNCH_INLINE triton_converter(const parameter_table& table, const engine& target, void* stream,
                                  const known_values& known, std::span<PyObject* const> arguments)
      : frame_builder(table, target.hidden_words, {target.name, target.backend, stream}),
        target_(target),
        next_tensor_(known.tensors.data()),
        tensors_end_(next_tensor_ + known.tensors.size()),
        descriptors_(known.descriptors) {
    take_all(table, target.hidden_words, arguments);
  }

 private:
  friend frame_builder;

  TLAUNCH_INLINE bool take_known(PyObject* value, const shortcut& usual, word* words) {
    using form = shortcut::form;
    if (usual.kind == form::pointer) {
      if (!is_next_tensor(value) || !is_here(*next_tensor_) ||
          (next_tensor_->address & usual.low_bits) != 0) {
        return false;
      }
      words[usual.first_word] = next_tensor_++->address;
      words[usual.first_word + 1] = unknown_extent;
      return true;
    }
    if (usual.kind == form::descriptor) {
      return take_known_descriptor(value, usual.rank, words + usual.first_word);
    }
    if (usual.kind == form::fp32 && PyFloat_CheckExact(value)) {
      words[usual.first_word] = std::bit_cast<std::uint32_t>(static_cast<float>(PyFloat_AS_DOUBLE(value)));
      return true;
    }
    return false;
  }

  static const dl_exchange* exchange_for(PyObject* value) {
    return overrides_data_ptr(value) ? nullptr : exchange_of(value);
  }

  [[nodiscard]] word bare_address(word address) const {
    return reached({nullptr, address, device_type::other, -1});
  }

  [[nodiscard]] word address_of(const tensor_view& tensor, const step& /*rule*/) const {
    return reached({nullptr, reinterpret_cast<word>(tensor.data), tensor.device, tensor.device_index});
  }

  /// Triton lets fp32 overflow, and its GPU launchers truncate to bf16.
  TLAUNCH_INLINE word floating(PyObject* value) const {
    const dtype type = site_.leaf().type;
    if (type == dtype::fp32) {
      return std::bit_cast<std::uint32_t>(static_cast<float>(site_.as_double(value)));
    }
    const bool is_gpu = site_.backend == device_type::hip || site_.backend == device_type::cuda;
    return type == dtype::bf16 && is_gpu ? bfloat16::truncate(site_.as_double(value)).bits()
                                         : site_.floating(value);
  }

  /// Triton's callers may pass anything for a folded 1, except another integer.
  void compare(PyObject* value) const {
    if (PyLong_Check(value)) {
      site_.compare(value);
    }
  }

  TLAUNCH_INLINE void take_pointer(PyObject* value, const step& rule, word& address, word& extent) {
    if (is_next_tensor(value)) {
      extent = unknown_extent;
      address = reached(*next_tensor_++);
      return;
    }
    address = read_pointer(value, rule, extent);
    // Triton's callers vouch for what they cannot measure.
    if (rule.under_2gib && extent > largest_32_bit_extent && extent != unknown_extent) {
      site_.refuse(fault::of(problem::too_large, extent));
    }
  }

  TLAUNCH_INLINE void take_descriptor(PyObject* value, const step& rule, word* words) {
    if (!take_known_descriptor(value, site_.leaf().rank, words)) {
      take_descriptor_fields(value, rule, words);
    }
  }

  TLAUNCH_INLINE bool take_known_descriptor(PyObject* value, std::uint32_t rank, word* words) {
    if (descriptors_.empty() || descriptors_.front().source != value) {
      return false;
    }
    const known_descriptor& known = std::exchange(descriptors_, descriptors_.subspan(1)).front();
    if (known.rank != rank || !is_here(known.base)) {
      return false;
    }
    const descriptor_words fields{rank};
    words[0] = known.base.address;
    for (std::uint32_t axis = 0; axis < fields.rank; ++axis) {
      words[descriptor_words::shape(axis)] = static_cast<word>(known.shape[axis]);
      words[fields.stride(axis)] = static_cast<word>(known.strides[axis]);
    }
    words[fields.nan_padding()] = known.pads_with_nan ? 1 : 0;
    words[fields.round_to_tf32()] = known.rounds_to_tf32 ? 1 : 0;
    return true;
  }

  TLAUNCH_INLINE bool is_next_tensor(PyObject* value) const {
    return next_tensor_ != tensors_end_ && next_tensor_->source == value;
  }

  [[nodiscard]] TLAUNCH_INLINE bool is_here(const known_tensor& tensor) const {
    return tensor.device == site_.backend && tensor.device_index == target_.device;
  }

  [[nodiscard]] TLAUNCH_INLINE word reached(const known_tensor& tensor) const {
    return is_here(tensor) || tensor.address == 0 ? tensor.address : target_.reach(site_, tensor.address);
  }

  const engine& target_;
  const known_tensor* next_tensor_;
  const known_tensor* tensors_end_;
  std::span<const known_descriptor> descriptors_;
};

}  // namespace tlaunch::detail::python
