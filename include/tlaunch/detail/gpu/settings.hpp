#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "../../gpu_types.hpp"
#include "../../layout.hpp"
#include "../../result.hpp"
#include "../support/grid_checks.hpp"
#include "../support/limits.hpp"
#include "../support/option_checks.hpp"

namespace tlaunch::inline v1::detail::gpu {

struct scratch_need {
  std::uint64_t bytes_per_block = 0;
  std::size_t alignment = 1;
};

/// A kernel's options once they have been checked.
struct settings {
  convention rules;
  std::int64_t num_warps = 0;  ///< Zero for a hipcc or nvcc kernel.
  grid block{0};
  unsigned shared_bytes = 0;
  bool cooperative = false;
  bool pdl = false;
  bool check_pointers = false;
  bool allow_unchecked = false;
  scratch_need global_scratch{};
  scratch_need profile_scratch{};
  grid cluster{1};
  bool oversized_shared = false;  ///< Each launch must ask CUDA for this much shared memory.

  [[nodiscard]] bool is_triton() const { return num_warps != 0; }
  [[nodiscard]] bool has_clusters() const { return volume(cluster) != 1; }
  [[nodiscard]] bool has_attributes() const {
    return cooperative || pdl || oversized_shared || has_clusters();
  }
  [[nodiscard]] bool has_scratch() const {
    return global_scratch.bytes_per_block + profile_scratch.bytes_per_block != 0;
  }
  [[nodiscard]] grid block_for(int warp_size) const {
    return is_triton() ? grid{num_warps * warp_size} : block;
  }
  [[nodiscard]] grid blocks_per_program() const { return is_triton() ? cluster : grid{1}; }
};

TLAUNCH_COLD inline status check_scratch_option(std::string_view name, const scratch_size& size,
                                                bool has_pointer) {
  const std::int64_t bytes = size.bytes.value_or(0);
  const std::int64_t alignment = size.alignment.value_or(1);
  if (bytes < 0) {
    return bad_option(name, {"0 or more bytes"}, {bytes});
  }
  if (alignment < 1 || alignment > limits::scratch_alignment ||
      !std::has_single_bit(static_cast<word>(alignment))) {
    return bad_option(name, {"an alignment that is a power of two up to ", limits::scratch_alignment},
                      {alignment});
  }
  if (bytes != 0 && !has_pointer) {
    return bad_option(name, {"0 bytes, since this kernel's convention has no pointer for it"}, {bytes});
  }
  return {};
}

template <class Abi>
TLAUNCH_COLD status check_geometry_options(const gpu_options<Abi>& options) {
  constexpr std::int64_t most = 1 << 16;  // keeps products small; the device's limits are checked at load
  const bool has_block = options.block != grid{0};
  if (options.num_warps.has_value() == has_block) {
    return fail(errc::bad_argument,
                {"expected either .num_warps (a Triton kernel) or .block (a hipcc or nvcc kernel), got ",
                 has_block ? "both" : "neither"});
  }
  if (has_block && !fills_within(options.block, {most, most, most})) {
    return bad_option("block", {"extents from 1 to ", most}, {spell(options.block)});
  }
  if (!fills_within(options.cluster, {most, most, most})) {
    return bad_option("cluster", {"extents from 1 to ", most}, {spell(options.cluster)});
  }
  if (!has_block) {
    if (status warps = check_option("num_warps", options.num_warps, 1, most); !warps) {
      return warps;
    }
    if (!options.shared_bytes.has_value()) {
      return bad_option("shared_bytes",
                        {"the `shared` of Triton's metadata, since too little corrupts results"},
                        {"nothing"});
    }
  }
  if (options.shared_bytes.value_or(0) > int32_max) {
    return fail(errc::out_of_resources,
                {"option .shared_bytes: expected what a device has, got ", options.shared_bytes.value_or(0)});
  }
  return check_option("shared_bytes", options.shared_bytes.value_or(0), 0, int32_max);
}

template <class Abi>
TLAUNCH_COLD result<settings> settle(const gpu_options<Abi>& options) {
  if (const status geometry = check_geometry_options(options); !geometry) {
    return geometry.error();
  }
  const auto need = [](const scratch_size& size) {
    return scratch_need{static_cast<std::uint64_t>(size.bytes.value_or(0)),
                        static_cast<std::size_t>(size.alignment.value_or(1))};
  };
  settings out{.rules = convention_of(options.abi),
               .num_warps = options.num_warps.value_or(0),
               .block = options.block,
               .shared_bytes = static_cast<unsigned>(options.shared_bytes.value_or(0)),
               .cooperative = options.cooperative,
               .pdl = options.pdl,
               .check_pointers = options.check_pointers,
               .allow_unchecked = options.allow_unchecked,
               .global_scratch = need(options.global_scratch),
               .profile_scratch = need(options.profile_scratch),
               .cluster = options.cluster};
  out.rules.tensor_maps = out.rules.tensor_maps || !options.tensor_maps.empty();
  out.rules.hidden_pointers = out.is_triton() ? out.rules.hidden_pointers : 0;
  if (const status global =
          check_scratch_option("global_scratch", options.global_scratch, out.rules.hidden_pointers >= 1);
      !global) {
    return global.error();
  }
  if (const status profile =
          check_scratch_option("profile_scratch", options.profile_scratch, out.rules.hidden_pointers >= 2);
      !profile) {
    return profile.error();
  }
  return out;
}

}  // namespace tlaunch::inline v1::detail::gpu
