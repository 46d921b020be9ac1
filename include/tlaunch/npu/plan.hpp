#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "../detail/support/grid_checks.hpp"
#include "../detail/support/option_checks.hpp"
#include "block.hpp"
#include "options.hpp"

namespace tlaunch::inline v1::detail::npu {

using tlaunch::npu::message;
using tlaunch::npu::options;
using tlaunch::npu::tensor_kind;

inline constexpr std::uint32_t max_blocks = 65535;
inline constexpr std::int64_t max_locks = 1 << 20;

/// How one kernel takes one signature. Computed when the kernel is constructed, and the same on every device.
struct plan {
  struct pointer {
    slot leaf;
    tensor_kind kind;
  };

  static result<plan> create(std::string_view name, const options& given, const signature& declared) {
    if (const status valid = check_options(given); !valid) {
      return valid.error();
    }
    if (name.empty() || name.find('\0') != std::string_view::npos) {
      return fail(errc::kernel_not_found, {"expected a symbol's name, got one that is empty or holds a NUL"});
    }
    for (std::size_t index = 0; index < declared.slots.size(); ++index) {
      if (const argument_kind kind = declared.slots[index].kind;
          kind == argument_kind::descriptor || kind == argument_kind::blob) {
        return fail(errc::signature_mismatch,
                    {name_argument(declared, index), ": an Ascend kernel takes only numbers and pointers"});
      }
    }
    plan out(name, given, declared);
    if (out.block_bytes > max_block_bytes) {
      return fail(errc::out_of_resources,
                  {"expected at most ", max_block_bytes, " bytes of arguments, got ", out.block_bytes});
    }
    return out;
  }

  /// Whether a launch is no more than filling the block and one call.
  [[nodiscard]] bool is_simple() const {
    return !has_scratch() && !abi.device_print && !synchronous && !queue && !compile_only && !register_only;
  }

  /// Returns where this kernel's block starts. Its hidden pointers are null.
  TLAUNCH_INLINE word* fill(argument_block<>& block, const grid& programs, const word* frame) const {
    for (const word_move& move : moves) {
      block.put_argument(move, frame);
    }
    block.put_grid(grid_offset, programs);
    return block.start(leading_pointers);
  }

  [[nodiscard]] bool has_scratch() const { return workspace_bytes != 0 || lock_bytes != 0; }

  /// One buffer holds the workspace and then the locks, on a cache line of their own. Saturates.
  [[nodiscard]] std::uint64_t scratch_bytes(const grid& programs) const {
    constexpr std::uint64_t cache_line = 512;
    const std::uint64_t workspace = saturating_product(volume(programs), workspace_bytes);
    if (workspace > uint64_max / 2) {
      return uint64_max;
    }
    return lock_bytes == 0 ? workspace : align_up(workspace, cache_line) + lock_bytes;
  }

  // Which word of the block each hidden pointer is.
  [[nodiscard]] std::size_t lock_word() const { return leading_pointers - 2; }
  [[nodiscard]] std::size_t workspace_word() const { return leading_pointers - 1; }
  [[nodiscard]] std::size_t print_word() const { return block_bytes / sizeof(word) - 1; }

  TLAUNCH_THROWS void say(int block, std::string_view words) const {
    if (sink) {
      sink({name, block, words});
      return;
    }
    const std::string heading =
        block < 0 ? text({"tlaunch: kernel '", name, "': "}) : text({name, ", block ", block, ":\n"});
    const std::string whole = text({heading, words, words.ends_with('\n') ? "" : "\n"});
    static_cast<void>(std::fwrite(whole.data(), 1, whole.size(), stdout));
    static_cast<void>(std::fflush(stdout));
  }

  std::vector<word_move> moves;
  std::size_t leading_pointers = 0;
  std::uint32_t grid_offset = 0;
  std::uint32_t block_bytes = 0;
  tlaunch::npu::abi abi;
  bool simt;
  bool on_vector_cores;
  bool auto_map;
  bool is_mapping_unknown;
  bool synchronous;
  bool compile_only;
  bool register_only;
  bool grid_warning;
  std::uint32_t local_memory_bytes;
  std::uint32_t task_type;
  std::uint64_t workspace_bytes;
  std::uint64_t lock_bytes;
  std::int64_t lock_value;
  std::string name;
  signature declared;  ///< Its tables outlive every call, but perhaps not a queued task.
  std::vector<pointer> pointers;
  std::function<void(tlaunch::npu::task)> queue;
  std::function<void(const message&)> sink;

 private:
  plan(std::string_view kernel_name, const options& given, const signature& declared_as,
       const environment& defaults = environment::get())
      : abi(given.abi),
        simt(given.simt),
        on_vector_cores(given.mix_mode == tlaunch::npu::mix_mode::aiv),
        auto_map(given.auto_map.value_or(!given.needs_auto_map && defaults.auto_map.value_or(false))),
        is_mapping_unknown(given.needs_auto_map && !given.auto_map.has_value()),
        synchronous(given.synchronous.value_or(!given.queue && !defaults.task_queue)),
        compile_only(given.compile_only.value_or(defaults.compile_only)),
        register_only(given.register_only.value_or(defaults.register_only)),
        grid_warning(given.grid_warning.value_or(defaults.grid_warning)),
        local_memory_bytes(static_cast<std::uint32_t>(
            given.local_memory_bytes.value_or(abi.simt_only && abi.simt_scratch ? 122880 : 221184))),
        task_type(static_cast<std::uint32_t>(given.task_type.value_or(0))),
        workspace_bytes(static_cast<std::uint64_t>(given.workspace_bytes.value_or(0))),
        lock_bytes(static_cast<std::uint64_t>(given.lock_count.value_or(0)) * sizeof(std::int64_t)),
        lock_value(given.lock_value),
        name(kernel_name),
        declared(declared_as),
        queue(given.queue),
        sink(given.sink) {
    const convention rules = convention_of(abi);
    leading_pointers = rules.leading_pointers;
    block_bytes = lay_out(rules, declared, [](const placed_parameter&) {});
    grid_offset = lay_out_arguments(declared, [&](const word_move& move) { moves.push_back(move); });
    for (const slot& leaf : declared.slots) {
      if (const std::size_t index = pointers.size(); leaf.kind == argument_kind::pointer) {
        pointers.push_back(
            {leaf, index < given.tensor_kinds.size() ? given.tensor_kinds[index] : tensor_kind::input});
      }
    }
  }

  static status check_options(const options& given) {
    struct bounded {
      std::string_view name;
      integer value;
      std::int64_t most;
    };
    for (const bounded& option : {bounded{"workspace_bytes", given.workspace_bytes, INT64_MAX},
                                  {"lock_count", given.lock_count, max_locks},
                                  {"local_memory_bytes", given.local_memory_bytes, UINT32_MAX},
                                  {"task_type", given.task_type, int32_max}}) {
      if (status fits = check_option(option.name, option.value.value_or(0), 0, option.most); !fits) {
        return fits;
      }
    }
    if (given.abi.simt_only &&
        (given.workspace_bytes.value_or(0) != 0 || given.lock_count.value_or(0) != 0)) {
      return bad_option("abi", {"pointers for the workspace and locks"}, {"simt_only, which has none"});
    }
    if (given.local_memory_bytes.has_value() && !given.simt) {
      return bad_option("local_memory_bytes", {"nothing, since .simt is off"},
                        {given.local_memory_bytes.value_or(0)});
    }
    if (given.queue && given.synchronous.value_or(false)) {
      return fail(errc::bad_argument, {"expected either .synchronous or .queue, got both"});
    }
    return given.abi.print_slot ? status()
                                : environment::get().check_arch();  // later releases ignore the variable
  }
};

}  // namespace tlaunch::inline v1::detail::npu
