// A wave's registers, and the memory that it can reach.
#pragma once

#include <amdgpu.hpp>
#include <functional>
#include <span>
#include <sstream>

#include "syntax.hpp"

namespace amdgpu {

using lane_values = std::array<u32, 64>;

/// For `for (const u32 lane : lanes_in{mask})`.
struct lanes_in {
  u64 left;

  [[nodiscard]] lanes_in begin() const { return *this; }
  [[nodiscard]] static lanes_in end() { return {0}; }
  u32 operator*() const { return static_cast<u32>(std::countr_zero(left)); }
  void operator++() { left &= left - 1; }
  bool operator==(const lanes_in&) const = default;
};

inline std::byte* reach(address_space memory, u64 address, std::size_t size) {
  std::byte* const found = memory(address, size);
  if (found == nullptr) {
    std::ostringstream text;
    text << "touches unallocated global memory at " << std::showbase << std::hex << address;
    throw fault{fault::kind::bad_address, text.str()};
  }
  return found;
}

struct wave {
  enum class state { running, at_barrier, ended };

  u32 size = 64;
  u64 pc = 0;  // while an instruction runs, of the next one
  state now = state::running;
  long branches_left = 0;
  bool scc = false;
  std::array<u32, 128> scalars{};
  std::vector<lane_values> vectors{};
  u32 first_accumulator = 0;
  address_space memory = nullptr;
  std::span<std::byte> lds{};

  lane_values& lanes_of(const operand& source, u32 index = 0) {
    index += source.first + (source.file == operand::kind::accumulator ? first_accumulator : 0);
    if (index >= vectors.size()) {
      throw fault{fault::kind::bad_instruction, "uses more registers than its descriptor asks for"};
    }
    return vectors[index];
  }

  /// At most the first two registers.
  u64 read(const operand& source, u32 lane = 0) {
    u64 bits = source.constant;
    if (source.file == operand::kind::scalar) {
      bits = join(scalars[source.first], source.count > 1 ? scalars[source.first + 1] : 0);
    } else if (source.file != operand::kind::constant) {
      bits = join(lanes_of(source)[lane], source.count > 1 ? lanes_of(source, 1)[lane] : 0);
    }
    return (bits & ~source.cleared) ^ source.flipped;
  }

  void write(const operand& target, u64 bits, u32 lane = 0) {
    for (u32 index = 0; index < std::min(target.count, 2U); ++index, bits >>= 32) {
      if (target.file != operand::kind::scalar) {
        lanes_of(target, index)[lane] = low(bits);
      } else if (target.first != null_register) {
        scalars[target.first + index] = low(bits);
      }
    }
  }

  /// A bit for each lane, which takes one register or two.
  u64 mask(u32 first) { return read(scalar_register(first, size / 32)); }
  void set_mask(u32 first, u64 bits) { write(scalar_register(first, size / 32), bits); }
  lanes_in active() { return {mask(exec)}; }

  [[nodiscard]] std::byte* local(u32 address, std::size_t bytes) const {
    if (address + bytes > lds.size()) {
      throw fault{fault::kind::bad_address, "touches unallocated LDS at " + std::to_string(address)};
    }
    return &lds[address];
  }
};

/// A decoded instruction. Each family's decoder gives an empty one for a name that is not its own.
using action = std::function<void(wave&)>;

}  // namespace amdgpu
