#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "../npu/options.hpp"
#include "../tensor_view.hpp"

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
}

tlaunch::npu::mix_mode read_mix_mode(auto& metadata) {
  using tlaunch::npu::mix_mode;
  const std::string mode = metadata.string("mix_mode");
  if (mode != "aiv" && mode != "aic" && mode != "mix") {
    metadata.refuse({"key 'mix_mode': expected aiv, aic or mix, got '", mode.substr(0, 80), "'"});
  }
  return mode == "aiv" ? mix_mode::aiv : mode == "aic" ? mix_mode::aic : mix_mode::mix;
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
  return {.ffts = variables.ffts_for(target.has("arch") ? target.string("arch") : "") &&
                  !metadata.flag("compile_on_910_95"),
          .simt_only = metadata.flag("force_simt_only") || metadata.flag("is_pure_simt"),
          .device_print = variables.device_print,
          .print_slot = is_later,
          .simt_scratch = is_later};
}

/// Returns the kernel's symbol.
std::string read_options(auto& metadata, device_type /*backend*/, tlaunch::npu::options& options) {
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
  if (metadata.has("auto_blockify_enabled")) {
    options.auto_map = metadata.flag("auto_blockify_enabled");
  } else if (!options.abi.simt_only && metadata.flag("has_auto_blockify_blacklist_op")) {
    options.auto_map = false;
  }
  for (const std::int64_t kind : metadata.numbers("tensor_kinds")) {
    if (kind > 2) {
      metadata.refuse({"key 'tensor_kinds': expected 0, 1 or 2, got ", kind});
    }
    options.tensor_kinds.push_back(static_cast<tlaunch::npu::tensor_kind>(kind));
  }
  options.task_type = read_amount(metadata, "bs_task_type");

  // Earlier releases append the mix mode.
  const std::string name = metadata.string("name");
  return name.substr(0, name.find(' '));
}

}  // namespace tlaunch::inline v1::detail::triton
