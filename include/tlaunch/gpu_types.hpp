#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "grid.hpp"
#include "integer.hpp"

// What HIP and CUDA take and report alike.
namespace tlaunch::inline v1 {

/// Scratch memory for each block, as in Triton's metadata.
struct scratch_size {
  integer bytes = 0;
  integer alignment = 1;
};

/// One entry of Triton's `tensordesc_meta`, under its names and with its numbers.
struct tensor_map {
  integer swizzle{};
  integer elem_size{};
  integer elem_type{};
  std::vector<std::int64_t> block_size{};
  bool fp4_padded = false;
};

// Unless this is worked out first, g++ 12 crashes on options written in a default member initialiser.
static_assert(std::is_nothrow_default_constructible_v<std::vector<tensor_map>>);

/// What a kernel's binary does not say about itself. `triton.hpp` fills this from Triton's metadata.
template <class Abi>
struct gpu_options {
  integer num_warps{};     ///< For a Triton kernel. The warp size comes from the binary.
  grid block{0};           ///< For a hipcc or nvcc kernel instead. It then has no hidden parameters.
  integer shared_bytes{};  ///< Dynamic shared memory. Required with `num_warps`.
  bool cooperative = false;
  Abi abi{};
  scratch_size global_scratch{};
  scratch_size profile_scratch{};

  /// With `num_warps`, each program of the grid is one cluster of this many blocks. With `block`, the grid
  /// counts blocks, and must divide by this.
  grid cluster{1};

  bool check_pointers = false;            ///< Ask the driver about each pointer, at every launch.
  bool allow_unchecked = false;           ///< Accept a binary whose parameter table nothing can read.
  bool pdl = false;                       ///< CUDA: programmatic dependent launch.
  std::vector<tensor_map> tensor_maps{};  ///< CUDA: one for each descriptor, if they are lowered to TMA.
};

struct kernel_resources {
  int registers = 0;
  int spilled_registers = 0;  ///< HIP: the binary's count, or -1 if unknown. CUDA: `local_bytes / 4`.
  int local_bytes = 0;        ///< For each thread.
  int static_shared_bytes = 0;
  int warp_size = 0;
  int threads_per_block = 0;
  int blocks_per_multiprocessor = 0;
  std::int64_t max_cooperative_grid = 0;  ///< The largest x * y * z whose blocks are all resident at once.
};

struct device_properties {
  std::string name;
  std::string arch;           ///< "gfx942", "sm_90".
  std::string arch_features;  ///< HIP: "sramecc+:xnack-".
  int warp_size = 0;
  int multiprocessor_count = 0;
  int max_threads_per_block = 0;
  int max_shared_bytes = 0;  ///< For each block.
  int max_registers = 0;     ///< For each block.
  int clock_khz = 0;
  int memory_clock_khz = 0;
  int memory_bus_bits = 0;
  bool cooperative_launch = false;
  grid max_grid{0};
  grid max_block{0};
  int vector_core_count = 0;  ///< NPU. Its AI cores are `multiprocessor_count`.
};

}  // namespace tlaunch::inline v1
