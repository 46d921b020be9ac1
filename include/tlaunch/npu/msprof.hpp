#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "../detail/support/byte_view.hpp"
#include "../detail/support/platform.hpp"
#include "api.hpp"
#include "plan.hpp"

// Reports launches to CANN's profiler.
namespace tlaunch::inline v1::detail::npu::msprof {

inline constexpr std::uint32_t module_id = 8;
inline constexpr std::uint64_t level_0 = 0x800;
inline constexpr std::uint64_t level_1 = 0x2;

/// The levels that are on. The profiler sets them from a thread of its own.
inline std::atomic<std::uint64_t> levels{0};

TLAUNCH_INLINE bool is_on() { return levels.load(std::memory_order_relaxed) != 0; }

inline int on_control(std::uint32_t type, void* data, std::uint32_t size) {
  constexpr std::uint32_t switch_control = 1;
  constexpr std::uint64_t command_offset = 280;
  enum : std::uint32_t { start = 1, stop = 2, command_count = 6 };
  if (data == nullptr || size == 0) {
    return 1;
  }
  if (type != switch_control) {
    return 0;
  }
  const byte_view control({static_cast<const std::byte*>(data), size});
  const auto command = control.at<std::uint32_t>(command_offset);
  if (!control.has(command_offset, sizeof command) || command >= command_count) {
    return 1;
  }
  if (command == start || command == stop) {
    levels.store(command == start ? control.at<std::uint64_t>(0) & (level_0 | level_1) : 0);
  }
  return 0;
}

constexpr std::uint32_t code_of(dtype type) {
  constexpr std::uint32_t undefined = 28;
  constexpr std::array<std::uint32_t, dtypes.size()> in_dtype_order{
      undefined, 12, 2, 6, 3, 9, 4, 7, 8, 10, 1, 27, 0, 11, 36, 35, undefined, undefined, undefined};
  return in_dtype_order[static_cast<std::size_t>(type)];
}

/// Records are packed, so their fields are appended one by one. The rest stays zero.
template <std::size_t Size>
class record {
 public:
  record(std::uint32_t type, std::uint32_t thread, std::uint32_t data_size) {
    constexpr std::uint16_t magic = 0x5A5A;
    constexpr std::uint16_t node_level = 10000;
    add(magic, node_level, type, thread, data_size);
  }

  template <class... Fields>
  record& add(Fields... fields) {
    ((std::memcpy(bytes_.data() + used_, &fields, sizeof fields), used_ += sizeof fields), ...);
    return *this;
  }

  void* data() { return bytes_.data(); }

 private:
  alignas(8) std::array<std::byte, Size> bytes_{};
  std::size_t used_ = 0;
};

/// Times one launch. A report that the profiler refuses is dropped: the kernel has been launched by then.
class launch_report {
 public:
  explicit launch_report(const profiler_api& api)
      : api_(api), levels_(levels.load(std::memory_order_relaxed)), begin_(levels_ != 0 ? api.now() : 0) {}

  void finish(const plan& kernel, std::uint32_t blocks, const word* frame) {
    if (levels_ == 0) {
      return;
    }
    constexpr std::size_t longest_name = 49;
    const std::size_t length = kernel.name.size() < longest_name ? kernel.name.size() : longest_name;
    end_ = api_.now();
    name_ = api_.hash(kernel.name.data() + kernel.name.size() - length, length);
    thread_ = static_cast<std::uint32_t>(platform::thread_id());
    api_.report_api(0, record<40>(launch_record, thread_, 0).add(begin_, end_, name_).data());
    if ((levels_ & level_1) != 0) {
      report_task(kernel, blocks);
      report_tensors(kernel, frame);
    }
  }

 private:
  static constexpr std::uint32_t task_record = 0;
  static constexpr std::uint32_t tensor_record = 1;
  static constexpr std::uint32_t context_record = 4;
  static constexpr std::uint32_t launch_record = 5;
  static constexpr std::uint32_t compact_size = 64;
  static constexpr std::uint32_t task_data_size = 28;
  static constexpr std::uint32_t additional_size = 256;
  static constexpr std::uint32_t additional_data_size = 232;

  void report_task(const plan& kernel, std::uint32_t blocks) const {
    // Vector, cube, and mixed with either as the main core.
    constexpr std::array<std::uint32_t, 4> task_codes{2, 0, 4, 5};
    const std::uint32_t kind = kernel.task_type / 10;
    const std::uint32_t ratio = kernel.task_type % 10;
    const std::uint32_t code = task_codes[kind >= 1 && kind <= 4 ? kind - 1 : kernel.on_vector_cores ? 0 : 1];
    record<compact_size> task(task_record, thread_, task_data_size);
    api_.report_compact(0, task.add(end_, name_, code, name_, blocks + (ratio << 16)).data(), compact_size);

    if (kernel.task_type == 0 ? kernel.workspace_bytes != 0 : kind == 3 || kind == 4) {
      record<additional_size> contexts(context_record, thread_, additional_data_size);
      api_.report_additional(0, contexts.add(end_, name_, std::uint32_t{1}).data(), additional_size);
    }
  }

  void report_tensors(const plan& kernel, const word* frame) const {
    constexpr std::uint32_t plain_format = 2;
    struct tensor_data {
      std::uint32_t is_output;
      std::uint32_t format;
      std::uint32_t type;
      std::array<std::uint32_t, recorded_rank<device_type::npu>> shape;
    };
    std::array<tensor_data, 5> tensors{};
    std::uint32_t count = 0;
    for (const plan::pointer& pointer : kernel.pointers) {
      const recorded_shape shape = recorded_shape::read(pointer.leaf, frame);
      tensor_data tensor{0, plain_format, code_of(shape.type), {}};
      for (std::size_t axis = 0; axis < shape.extents.size() && axis < tensor.shape.size(); ++axis) {
        tensor.shape[axis] =
            shape.extents[axis] > UINT32_MAX ? UINT32_MAX : static_cast<std::uint32_t>(shape.extents[axis]);
      }
      for (const tensor_kind direction : {tensor_kind::input, tensor_kind::output}) {
        if (shape.is_tensor && count < tensors.size() &&
            (pointer.kind == direction || pointer.kind == tensor_kind::input_output)) {
          tensor.is_output = direction == tensor_kind::output ? 1 : 0;
          tensors[count++] = tensor;
        }
      }
    }
    record<additional_size> info(tensor_record, thread_, additional_data_size);
    api_.report_additional(0, info.add(end_, name_, count, tensors).data(), additional_size);
  }

  const profiler_api& api_;
  std::uint64_t levels_;
  std::uint64_t begin_;
  std::uint64_t end_ = 0;
  std::uint64_t name_ = 0;
  std::uint32_t thread_ = 0;
};

}  // namespace tlaunch::inline v1::detail::npu::msprof
