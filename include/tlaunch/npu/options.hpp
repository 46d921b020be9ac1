#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "../integer.hpp"
#include "../result.hpp"
#include "abi.hpp"
#include "environment.hpp"

namespace tlaunch::inline v1::npu {

/// An `rtStream_t` or `aclrtStream`. Both are `void*`; this keeps every other pointer from converting.
class stream_handle {
 public:
  constexpr stream_handle() = default;
  constexpr stream_handle(std::nullptr_t) {}

  template <class Handle>
    requires requires(const Handle& handle) {
      { +handle } -> std::same_as<void*>;
    }
  constexpr stream_handle(const Handle& handle) : handle_(+handle) {}

  constexpr operator void*() const { return handle_; }

 private:
  void* handle_ = nullptr;
};

/// The cores that a kernel was compiled for: vector, cube, or both.
enum class mix_mode : std::uint8_t { aiv, aic, mix };

enum class tensor_kind : std::uint8_t { input, output, input_output };

/// One launch, with its own copy of the arguments. Call it once, on any thread.
using task = std::function<status()>;

struct message {
  std::string_view kernel;
  int block = -1;  ///< The block that printed it, or -1 for a notice from tlaunch.
  std::string_view text;
};

/// What a kernel's binary does not say about itself, and how to launch it. `triton.hpp` fills the first part
/// from triton-ascend's metadata. Where a variable is named, it gives the default.
struct options {
  npu::mix_mode mix_mode = npu::mix_mode::aiv;

  /// Left out: what triton-ascend compiles in this environment, which is FFTS unless a variable says
  /// otherwise.
  npu::abi abi{.ffts = detail::npu::environment::get().ffts_for(""),
               .device_print = detail::npu::environment::get().device_print};

  integer workspace_bytes = 0;  ///< For each program of the grid.
  integer lock_count = 0;
  std::int64_t lock_value = 0;  ///< What each lock holds when the kernel starts.

  bool simt = false;             ///< The kernel has SIMT code for an Ascend 950, and needs the V2 launch.
  integer local_memory_bytes{};  ///< With `simt`. Unset: triton-ascend's default.

  /// The kernel was compiled to loop over programs, so it gets at most one block a core.
  /// TRITON_ALL_BLOCKS_PARALLEL.
  std::optional<bool> auto_map{};

  std::vector<tensor_kind> tensor_kinds{};  ///< For msprof, one for each pointer. The rest are inputs.
  integer task_type = 0;                    ///< For msprof: the metadata's `bs_task_type`.

  /// Wait for the stream after each launch. Without a `queue`, the opposite of TRITON_ENABLE_TASKQUEUE.
  std::optional<bool> synchronous{};
  std::function<void(task)> queue{};  ///< Takes each launch, in place of the runtime.

  std::optional<bool> compile_only{};  ///< A call only checks its arguments. TRITON_COMPILE_ONLY.
  std::optional<bool>
      register_only{};  ///< A call only loads, and keeps shapes. TRITON_REGISTER_TENSOR_MSPROF.
  std::optional<bool> grid_warning{};  ///< Say once that a grid outnumbers the cores. TRITON_GRID_WARN_PRINT.
  std::function<void(const message&)> sink{};  ///< For device print and notices. Unset: standard output.

  /// The metadata could not tell `auto_map`. While that is unset, a grid that outnumbers the cores is
  /// refused.
  bool needs_auto_map = false;
  bool allow_unchecked = false;  ///< Pass over the size that the binary records for the arguments.
};

struct kernel_resources {
  int physical_blocks = 0;  ///< The device's cores of the kind that this kernel runs on.
  int argument_bytes = 0;
};

enum class device_limit : std::uint8_t {
  low_power_timeout,
  warp_stack_size,
  dvg_warp_stack_size,
  stack_size
};

}  // namespace tlaunch::inline v1::npu
