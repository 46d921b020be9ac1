#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "../../layout.hpp"
#include "../../result.hpp"
#include "../support/grid_checks.hpp"
#include "../support/lean.hpp"
#include "binary.hpp"
#include "settings.hpp"

// The declared signature and geometry against the binary's own table.
namespace tlaunch::inline v1::detail::gpu {

TLAUNCH_COLD inline std::string spell_table(const lean_vector<binary_parameter>& table) {
  std::string list;
  for (const binary_parameter& found : table) {
    append_item(list,
                found.kind == binary_parameter::passing::pointer ? "pointer" : text({found.size, " B"}));
  }
  return text({"(", list, ")"});
}

TLAUNCH_COLD inline std::string spell_place(std::uint64_t offset, std::uint64_t size,
                                            binary_parameter::passing kind) {
  using passing = binary_parameter::passing;
  const char* noun = kind == passing::pointer ? "a pointer of " : kind == passing::value ? "a value of " : "";
  return text({noun, size, size == 1 ? " byte" : " bytes", " at offset ", offset});
}

inline binary_parameter::passing passing_of(const placed_parameter& placed) {
  using passing = binary_parameter::passing;
  switch (placed.role) {
    case parameter_role::pointer:
    case parameter_role::hidden:
      return passing::pointer;
    case parameter_role::blob:
      return passing::unknown;  // compilers pass a struct of one pointer either way
    default:
      return passing::value;
  }
}

/// The driver copies each parameter to the binary's own offset, so those may have gaps or be packed, as an
/// assembly kernel's are. Only a struct's offset tells anything: it cannot be less aligned than its type.
inline bool can_fill(const placed_parameter& placed, const binary_parameter& found) {
  using passing = binary_parameter::passing;
  const passing kind = passing_of(placed);
  const std::uint64_t alignment = placed.alignment < 16 ? placed.alignment : 16;
  return found.size == placed.size &&
         (kind == passing::unknown || found.kind == passing::unknown || kind == found.kind) &&
         (placed.role != parameter_role::blob || found.offset % alignment == 0);
}

/// A table need not be in the order of its offsets.
inline bool has_overlap(const lean_vector<binary_parameter>& table) {
  std::uint64_t end = 0;
  for (std::size_t index = 0; index < table.size(); ++index) {
    const binary_parameter& next = table[index];
    for (std::size_t earlier = 0; next.offset < end && earlier < index; ++earlier) {
      if (next.offset < table[earlier].offset + table[earlier].size &&
          table[earlier].offset < next.offset + next.size) {
        return true;
      }
    }
    end = next.offset + next.size > end ? next.offset + next.size : end;
  }
  return false;
}

TLAUNCH_COLD inline status check_parameters(const signature& declared,
                                            const lean_vector<placed_parameter>& plan,
                                            const lean_vector<binary_parameter>& table,
                                            std::string_view source) {
  std::size_t index = 0;
  while (index < plan.size() && index < table.size() && can_fill(plan[index], table[index])) {
    ++index;
  }
  if (index == plan.size() && index == table.size()) {
    return has_overlap(table)
               ? fail(errc::bad_binary, {"corrupt: the binary's parameters (", source, ") overlap"})
               : status();
  }

  std::string ours = "nothing";
  if (index < plan.size()) {
    const placed_parameter& placed = plan[index];
    ours = text({spell_place(placed.offset, placed.size, passing_of(placed)), " for ",
                 placed.role == parameter_role::hidden ? "a hidden scratch pointer"
                                                       : name_argument(declared, placed.slot_index)});
  }
  const std::string theirs = index < table.size()
                                 ? spell_place(table[index].offset, table[index].size, table[index].kind)
                                 : "nothing";
  std::size_t hidden = 0;
  for (const placed_parameter& placed : plan) {
    hidden += placed.role == parameter_role::hidden ? 1 : 0;
  }
  return fail(
      errc::signature_mismatch,
      {"parameter ", index, " differs: the signature has ", ours, ", the binary has ", theirs,
       "\n  declared: ", spell(declared), " and ", hidden, " hidden, making ", plan.size(),
       " parameters\n  binary (", source, "): ", spell_table(table), ", ", table.size(), " parameters"});
}

TLAUNCH_COLD inline status check_geometry(const settings& options, const binary_kernel& kernel,
                                          std::string_view source) {
  const grid block = options.block_for(kernel.warp_size);
  const auto wrong_block = [&](std::initializer_list<piece> wanted) {
    const std::string option = options.is_triton() ? text({".num_warps = ", options.num_warps}) : ".block";
    return fail(errc::signature_mismatch, {"the binary (", source, ") needs a block of ", text(wanted),
                                           ", but ", option, " gives ", spell(block)});
  };
  if (!kernel.required_block.empty() && kernel.required_block != block) {
    return wrong_block({spell(kernel.required_block)});
  }
  const bool exact = options.is_triton() && kernel.triton_fills_max_threads;
  if (kernel.max_threads != 0 &&
      (exact ? volume(block) != kernel.max_threads : volume(block) > kernel.max_threads)) {
    return wrong_block({exact ? "" : "at most ", kernel.max_threads, " threads"});
  }
  // A hipcc or nvcc kernel may leave its cluster to the binary. Triton's grid is scaled by it, so must name
  // it.
  if (!kernel.required_cluster.empty() && kernel.required_cluster != options.cluster &&
      (options.is_triton() || options.has_clusters())) {
    return fail(errc::signature_mismatch,
                {"the binary (", source, ") needs clusters of ", spell(kernel.required_cluster),
                 ", but .cluster is ", spell(options.cluster)});
  }
  return {};
}

TLAUNCH_COLD inline error not_found(const binary& code) {
  constexpr std::size_t most_listed = 16;
  const auto& kernels = code.targets[0].kernels;
  std::string names;
  for (std::size_t index = 0; index < kernels.size() && index <= most_listed; ++index) {
    append_item(names, index == most_listed ? "..." : kernels[index].name);
  }
  return fail(errc::kernel_not_found,
              {"not in the binary, which has ", names.empty() ? "no kernels" : names});
}

/// Checks every target that has the kernel.
TLAUNCH_COLD inline status check_binary(const binary& code, std::string_view name, const settings& options,
                                        const signature& declared,
                                        const lean_vector<placed_parameter>& plan) {
  bool found = false;
  for (const binary_target& target : code.targets) {
    const binary_kernel* kernel = target.find(name);
    if (kernel == nullptr) {
      continue;
    }
    found = true;
    if (status parameters = check_parameters(declared, plan, kernel->parameters, target.arch); !parameters) {
      return parameters;
    }
    if (status geometry = check_geometry(options, *kernel, target.arch); !geometry) {
      return geometry;
    }
  }
  return found || !code.unreadable.empty() ? status() : not_found(code);
}

TLAUNCH_COLD inline error cannot_check(const binary& code, std::string_view reason) {
  return fail(errc::bad_binary,
              {"the signature cannot be checked, because the image is ", code.unreadable, " and ", reason,
               ". Use an uncompressed binary (hipcc --no-offload-compress, nvcc --no-compress),",
               " or set .allow_unchecked = true"});
}

}  // namespace tlaunch::inline v1::detail::gpu
