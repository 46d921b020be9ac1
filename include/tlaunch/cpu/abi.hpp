#pragma once

#include <cstdint>

#include "../layout.hpp"

namespace tlaunch::inline v1::cpu {

enum class calling_convention : std::uint8_t {
  unset,
  triton_shared,  ///< A pointer is a rank and a memref descriptor. The grid comes before the program's id.
  triton_cpu,     ///< A pointer is itself. The program's id comes before the grid.
};

/// How a compiled CPU kernel takes its parameters. A binary does not say, so there is no default.
struct abi {
  calling_convention convention = calling_convention::unset;
  bool padding_flag = true;  ///< Descriptors say how they pad, from Triton 3.5.
  bool tf32_flag = false;    ///< Descriptors say whether they round, from 3.7.

  friend constexpr bool operator==(const abi&, const abi&) = default;
  friend constexpr detail::convention convention_of(const abi& self) {
    return {.device = device_type::cpu, .padding_flag = self.padding_flag, .tf32_flag = self.tf32_flag};
  }
};

inline constexpr abi triton_shared{calling_convention::triton_shared};
inline constexpr abi triton_cpu{calling_convention::triton_cpu};

struct options {
  cpu::abi abi{};  ///< Required.
};

}  // namespace tlaunch::inline v1::cpu
