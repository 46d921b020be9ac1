#pragma once

#include <array>
#include <string_view>

// What C++ knows of Triton's releases, each by its minor number: 6 is Triton 3.6. python/tlaunch/_triton.py
// says the same for Python, and a test compares the two.
namespace tlaunch::inline v1::detail::triton {

inline constexpr int oldest_minor = 3;
inline constexpr int newest_minor = 9;

/// The first release whose kernels have each field of an `abi`.
namespace since {
inline constexpr int global_scratch = 3;
inline constexpr int profile_scratch = 5;
inline constexpr int padding_flag = 5;
inline constexpr int tf32_flag = 7;
}  // namespace since

// Anything in a kernel's metadata beyond these may change how it is called, and is refused.
inline constexpr std::array<std::string_view, 2> scratch_keys{"global_scratch_size", "profile_scratch_size"};
inline constexpr std::array<std::string_view, 2> instrumentation_modes{"", "consan"};
inline constexpr std::array<std::string_view, 6> tensor_map_keys{"swizzle",    "elem_size",  "elem_type",
                                                                 "block_size", "fp4_padded", "is_im2col"};

}  // namespace tlaunch::inline v1::detail::triton
