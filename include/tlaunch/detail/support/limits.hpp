#pragma once

#include <cstddef>
#include <cstdint>

// Bounds on untrusted input, far above any real kernel. They keep the readers' time and memory linear.
namespace tlaunch::inline v1::detail::limits {

inline constexpr std::size_t file_bytes = std::size_t{1} << 30;
inline constexpr std::size_t name_bytes = 16384;
inline constexpr std::size_t targets = 4096;
inline constexpr std::size_t kernels = 65536;
inline constexpr std::size_t parameters = 32768;
/// Each row of an export's tuning table keeps its own copy of its variants' tests.
inline constexpr std::size_t table_tests = std::size_t{1} << 22;
inline constexpr std::uint32_t rank = 64;
inline constexpr std::size_t function_words = std::size_t{1} << 24;
inline constexpr std::int64_t scratch_alignment = 1 << 20;

}  // namespace tlaunch::inline v1::detail::limits
