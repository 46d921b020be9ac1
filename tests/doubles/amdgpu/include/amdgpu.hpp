// Runs gfx942 and gfx1100 machine code on the CPU: see README.md. Not for two threads at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace amdgpu {

/// A kernel cannot go on. The text follows the kernel's name: "touches unallocated LDS ...".
struct fault : std::runtime_error {
  enum class kind { bad_address, bad_instruction, hang };

  fault(kind reason, const std::string& text) : std::runtime_error{text}, cause{reason} {}

  kind cause;
};

/// Where the host holds these bytes of the device's, or null if a kernel may not touch them.
using address_space = std::byte* (*)(std::uint64_t address, std::size_t size);

struct dispatch {
  std::string_view processor;
  address_space memory;
  std::uint64_t descriptor;  // the kernel descriptor's address
  std::uint64_t kernarg;
  std::uint64_t packet;                  // the AQL packet's address, for a kernel that reads it
  std::array<std::uint32_t, 3> threads;  // in the whole grid
  std::array<std::uint32_t, 3> block;
  std::uint32_t lds_bytes;  // static and dynamic
  bool cooperative;         // all workgroups are resident at once; otherwise one runs after another
  long watchdog;            // a wave that takes more branches than this hangs
};

inline constexpr long default_watchdog = 20'000;

bool can_run(std::string_view processor);

/// One dispatch, run a little at a time so that others can run in between.
class execution {
 public:
  explicit execution(const dispatch& job);
  ~execution();

  /// Gives each resident wave a turn. False once the kernel has ended. Throws `fault`.
  bool advance();

 private:
  class progress;
  std::unique_ptr<progress> progress_;
};

}  // namespace amdgpu
