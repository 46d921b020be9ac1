#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "../npu/options.hpp"
#include "../tensor_view.hpp"
#include "scratch_keys.hpp"

// From triton-ascend's metadata to a kernel's options. The metadata is as in gpu_metadata.hpp.
namespace tlaunch::inline v1::detail::triton {

/// triton-ascend writes -1 for "none".
std::int64_t read_amount(auto& metadata, const char* key) {
  const std::int64_t amount = metadata.signed_number(key);
  return amount < 0 ? 0 : amount;
}

/// Each of these changes the argument block or the grid. The compiler also writes them when they are unused.
void refuse_newer_features(auto& metadata) {
  const auto refuse_if = [&](bool used, const char* key) {
    if (used) {
      metadata.refuse(
          {"key '", key, "': this kernel uses a feature of triton-ascend that tlaunch does not implement"});
    }
  };
  for (const char* key : {"sync_block_lock_layout", "global_scratch_size", "profile_scratch_size"}) {
    refuse_if(read_amount(metadata, key) != 0, key);
  }
  refuse_if(read_amount(metadata, "coalesce_factor") > 1, "coalesce_factor");
  refuse_if(metadata.has_content("program_grid_transforms"), "program_grid_transforms");
  refuse_if(metadata.flag("ptsm_cap_authorized"), "ptsm_cap_authorized");
  refuse_unknown_scratch(metadata);
}

tlaunch::npu::mix_mode read_mix_mode(auto& metadata) {
  using tlaunch::npu::mix_mode;
  const std::string mode = metadata.string("mix_mode");
  if (mode != "aiv" && mode != "aic" && mode != "mix") {
    metadata.refuse({"key 'mix_mode': expected aiv, aic or mix, got '", mode.substr(0, 80), "'"});
  }
  return mode == "aiv" ? mix_mode::aiv : mode == "aic" ? mix_mode::aic : mix_mode::mix;
}

/// The releases that write this key no longer obey the variables for FFTS, the arch, mapping and
/// register-only runs.
bool ignores_old_variables(auto& metadata) { return metadata.has_even_if_null("is_pure_simt"); }

/// Whether the kernel loops over programs. Unset if that depended on the compiler's environment, and this one
/// does not say. The Python launcher adds the key `all_blocks_parallel`, with the answer of the compiler in
/// its process.
std::optional<bool> read_auto_map(auto& metadata, bool simt_only) {
  const auto flag = [&](const char* key) {
    return metadata.has(key) ? std::optional(metadata.flag(key)) : std::nullopt;
  };
  if (const std::optional<bool> recorded = flag("auto_blockify_enabled")) {
    return recorded;
  }
  const std::optional<bool> in_process = flag("all_blocks_parallel");
  const std::optional<bool> policy = in_process ? in_process : npu::environment::get().auto_map;
  const std::optional<bool> is_blacklisted =
      simt_only ? std::nullopt : flag("has_auto_blockify_blacklist_op");
  if (const std::optional<bool> requested = flag("enable_auto_blockify")) {
    // Some of the releases that have a blacklist pass over the request, and go by their policy.
    const bool is_contested = is_blacklisted && *requested != (policy.value_or(true) && !*is_blacklisted);
    return is_contested ? std::nullopt : requested;
  }
  if (is_blacklisted.value_or(false)) {
    return false;
  }
  if (!in_process && ignores_old_variables(metadata)) {
    // Some of these releases always map, and the others obey the variable: only "on" holds for both.
    return policy.value_or(false) ? std::optional(true) : std::nullopt;
  }
  return policy;
}

/// `name` has the mix mode appended in some releases: after a space in 3.2.0, and an underscore in 3.2.1.
std::string read_symbol(auto& metadata) {
  const std::string name = metadata.string("name");
  if (metadata.has("kernel_name")) {
    if (std::string symbol = metadata.string("kernel_name");
        name == symbol + "_" + metadata.string("mix_mode")) {
      return symbol;
    }
  }
  return name.substr(0, name.find(' '));
}

tlaunch::npu::abi read_npu_abi(auto& metadata) {
  auto target = metadata.object("target");
  if (const std::string backend = target.string("backend"); backend != "npu") {
    metadata.refuse({"key 'target': expected the backend 'npu', got '", backend, "'"});
  }
  const npu::environment& variables = npu::environment::get();
  // No key names the layout, so it goes by those that only the later releases write.
  const bool is_later =
      metadata.has_even_if_null("is_pure_simt") || metadata.has_even_if_null("global_scratch_size");
  const std::string arch = target.has("arch") ? target.string("arch") : "";
  return {.ffts = (ignores_old_variables(metadata) ? npu::takes_ffts(arch) : variables.ffts_for(arch)) &&
                  !metadata.flag("compile_on_910_95"),
          .simt_only = metadata.flag("force_simt_only") || metadata.flag("is_pure_simt"),
          .device_print = variables.device_print,
          .print_slot = is_later,
          .simt_scratch = is_later};
}

/// Returns the kernel's symbol.
std::string read_options(auto& metadata, device_type /*backend*/, tlaunch::npu::options& options,
                         std::string_view /*assumed_release*/ = {}) {
  options.abi = read_npu_abi(metadata);
  options.mix_mode = read_mix_mode(metadata);
  refuse_newer_features(metadata);
  if (!options.abi.simt_only) {
    options.workspace_bytes = read_amount(metadata, "workspace_size");
    options.lock_count = read_amount(metadata, "lock_num");
    options.lock_value =
        metadata.signed_number(metadata.has("lock_init_val") ? "lock_init_val" : "lock_init_value");
  }
  const bool has_simt =
      metadata.has("parallel_mode") && metadata.string("parallel_mode").find("simt") != std::string::npos;
  options.simt = metadata.flag("compile_on_910_95") && (has_simt || options.abi.simt_only);
  if (options.simt && metadata.has("shared_mem_dynamic_size")) {
    options.local_memory_bytes = metadata.number("shared_mem_dynamic_size");
  }
  options.auto_map = read_auto_map(metadata, options.abi.simt_only);
  options.needs_auto_map = !options.auto_map.has_value();
  if (ignores_old_variables(metadata)) {
    options.register_only = false;
  }
  for (const std::int64_t kind : metadata.numbers("tensor_kinds")) {
    if (kind > 2) {
      metadata.refuse({"key 'tensor_kinds': expected 0, 1 or 2, got ", kind});
    }
    options.tensor_kinds.push_back(static_cast<tlaunch::npu::tensor_kind>(kind));
  }
  options.task_type = read_amount(metadata, "bs_task_type");
  return read_symbol(metadata);
}

}  // namespace tlaunch::inline v1::detail::triton
