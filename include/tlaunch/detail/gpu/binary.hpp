#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "../../grid.hpp"
#include "../support/byte_view.hpp"
#include "../support/lean.hpp"
#include "../support/text.hpp"

// What the readers learn from an hsaco, bundle, cubin or fatbin. Views point into the image.
namespace tlaunch::inline v1::detail::gpu {

struct binary_parameter {
  enum class passing : std::uint8_t { unknown, pointer, value };

  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  passing kind = passing::unknown;
};

struct binary_kernel {
  std::string_view name;
  lean_vector<binary_parameter> parameters{};
  grid required_block{0};  ///< Zero wherever the binary says nothing.
  grid required_cluster{0};
  std::uint64_t max_threads = 0;
  bool triton_fills_max_threads = false;  ///< A Triton kernel's block is exactly `max_threads`.
  int warp_size = 0;
  int spilled_registers = -1;
  int registers = -1;  ///< For each thread; on AMD, vector registers.
  std::uint64_t static_shared_bytes = 0;
  bool is_told_shared_bytes = false;  ///< The runtime passes the dynamic size as a hidden parameter.
};

struct binary_target {
  std::string arch;  ///< "sm_90a", "gfx942:xnack-".
  byte_view image;
  lean_vector<binary_kernel> kernels{};

  [[nodiscard]] const binary_kernel* find(std::string_view name) const {
    for (const binary_kernel& kernel : kernels) {
      if (kernel.name == name) {
        return &kernel;
      }
    }
    return nullptr;
  }
};

struct binary {
  lean_vector<binary_target> targets{};
  std::string_view
      unreadable{};        ///< What part of the image, if any, has a table that the readers cannot reach.
  std::string_view ptx{};  ///< The image, if it is PTX.

  [[nodiscard]] TLAUNCH_COLD std::string spell_targets() const {
    std::string list;
    for (const binary_target& target : targets) {
      append_item(list, target.arch);
    }
    if (!unreadable.empty()) {
      append_item(list, unreadable);
    }
    return list;
  }
};

TLAUNCH_COLD inline error unknown_format(std::string_view expected, byte_view file) {
  return fail(errc::bad_binary, {"expected ", expected, ", got ", file.size(), " bytes of another format"});
}

TLAUNCH_COLD inline error too_many(std::string_view what, std::size_t limit) {
  return fail(errc::bad_binary, {"expected at most ", limit, " ", what, ", got more"});
}

}  // namespace tlaunch::inline v1::detail::gpu
