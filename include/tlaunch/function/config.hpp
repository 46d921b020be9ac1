#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "../config.hpp"
#include "../result.hpp"
#include "tensor_checks.hpp"

// What a call takes apart from its arguments.
namespace tlaunch::inline v1 {

/// As `config`, with no grid. The scratch is the function's workspace.
template <class Backend>
struct function_config {
  typename Backend::stream_handle stream{};
  integer device{};                        ///< Unset: the thread's current device.
  scratch_buffer scratch{};                ///< Aligned to 256 bytes. Unset: from `allocator`.
  scratch_allocator* allocator = nullptr;  ///< Unset: the backend allocates, in stream order.
};

namespace detail::functions {

/// An operator's frame opens with the address of its `prepared_operator`, and the index of the device. Then
/// a scalar is one word, and a tensor is its address, the number of its buffer, its shape and its strides.
inline constexpr std::uint32_t operator_header_words = 2;
inline constexpr std::uint32_t operand_buffer_word = 1;
inline constexpr std::uint32_t operand_shape_word = 2;

struct prepared_operator {
  std::size_t index = 0;
  std::vector<operand_rule> parameters;  ///< Each `first` is a word of the frame.
  std::uint32_t word_count = operator_header_words;
};

/// One use of an external operator. It and its views are valid only during the callback.
class operator_call {
 public:
  operator_call(const word* frame, device_type backend, void* stream)
      : frame_(frame), backend_(backend), stream_(stream) {}

  /// Among the function's operators.
  [[nodiscard]] std::size_t index() const { return called().index; }
  [[nodiscard]] std::span<const operand_rule> parameters() const { return called().parameters; }
  [[nodiscard]] void* stream() const { return stream_; }

  /// An integer, or the bits of a double.
  [[nodiscard]] word scalar(std::size_t parameter) const { return frame_[parameters()[parameter].first]; }

  [[nodiscard]] tensor_view tensor(std::size_t parameter) const {
    const operand_rule& rule = parameters()[parameter];
    const auto* const shape = reinterpret_cast<const std::int64_t*>(frame_ + rule.first + operand_shape_word);
    // An empty tensor's address may be a stand-in, or an offset from null. PyTorch refuses those on a GPU.
    const bool is_empty = std::ranges::count(shape, shape + rule.rank, 0) != 0;
    return {.data = is_empty ? nullptr : reinterpret_cast<void*>(frame_[rule.first]),
            .type = rule.type,
            .device = backend_,
            .device_index = static_cast<int>(frame_[1]),
            .shape = {shape, rule.rank},
            .strides = {shape + rule.rank, rule.rank},
            .read_only = !rule.written};
  }

  /// Which buffer the tensor lies in: they are numbered parameters, results, temporaries.
  [[nodiscard]] std::int64_t buffer(std::size_t parameter) const {
    return static_cast<std::int64_t>(frame_[parameters()[parameter].first + operand_buffer_word]);
  }

 private:
  [[nodiscard]] const prepared_operator& called() const {
    return *reinterpret_cast<const prepared_operator*>(frame_[0]);
  }

  const word* frame_;
  device_type backend_;
  void* stream_;
};

/// Runs a function's operators, with the call's device current. An error or an exception ends the call.
class operator_set {
 public:
  virtual ~operator_set() = default;
  virtual status run(const operator_call& wanted) const = 0;
};

}  // namespace detail::functions
}  // namespace tlaunch::inline v1
