// Starts a workgroup's waves as the hardware does, from the kernel descriptor.
#pragma once

#include <cstring>

#include "wave.hpp"

namespace amdgpu {

/// As in LLVM's AMDGPU user guide.
struct kernel_descriptor {
  u32 static_lds_bytes;
  u32 private_bytes;
  u64 kernarg_bytes;
  u64 entry_offset;
  std::array<u32, 5> reserved;
  u32 rsrc3;
  u32 rsrc1;
  u32 rsrc2;
  u16 properties;
  u16 preload;
  u32 padding;

  explicit kernel_descriptor(const dispatch& job) {
    std::memcpy(static_cast<void*>(this), reach(job.memory, job.descriptor, sizeof *this), sizeof *this);
  }

  [[nodiscard]] u32 wave_size() const { return bit(properties, 10) ? 32 : 64; }
  [[nodiscard]] u32 vector_registers() const { return 8 * (field(rsrc1, 0, 6) + 1); }
  [[nodiscard]] u32 first_accumulator() const { return 4 * (field(rsrc3, 0, 6) + 1); }
  [[nodiscard]] u32 user_registers() const { return field(rsrc2, 1, 5); }
  [[nodiscard]] bool wants_group_id(u32 axis) const { return bit(rsrc2, 7 + axis); }
  [[nodiscard]] u32 preloaded_words() const { return field(preload, 0, 7); }
  [[nodiscard]] u32 first_preloaded_word() const { return field(preload, 7, 9); }
};

static_assert(sizeof(kernel_descriptor) == 64);

using extents = std::array<u32, 3>;

inline u64 volume(const extents& size) { return u64{size[0]} * size[1] * size[2]; }

inline extents position_in(const extents& size, u64 index) {
  return {low(index % size[0]), low(index / size[0] % size[1]), low(index / size[0] / size[1])};
}

class workgroup {
 public:
  workgroup(const dispatch& job, const kernel_descriptor& kernel, const extents& id)
      : lds_(job.lds_bytes, junk) {
    extents size{};
    for (u32 axis = 0; axis < 3; ++axis) {
      size[axis] = std::min(job.block[axis], job.threads[axis] - id[axis] * job.block[axis]);
    }
    const wave fresh = first_state(job, kernel, id);
    for (u64 thread = 0; thread < volume(size); ++thread) {
      const u32 lane = low(thread % fresh.size);
      wave& owner = lane == 0 ? waves.emplace_back(fresh) : waves.back();
      const auto [x, y, z] = position_in(size, thread);
      owner.vectors[0][lane] = x | y << 10 | z << 20;
      owner.set_mask(exec, owner.mask(exec) | u64{1} << lane);
    }
  }

  std::vector<wave> waves;

 private:
  static constexpr std::byte junk{0xFF};  // a NaN at any width

  wave first_state(const dispatch& job, const kernel_descriptor& kernel, const extents& id) {
    lane_values unset{};
    std::memset(&unset, static_cast<int>(junk), sizeof unset);
    wave fresh{.size = kernel.wave_size(),
               .pc = job.descriptor + kernel.entry_offset,
               .branches_left = job.watchdog,
               .vectors = std::vector(kernel.vector_registers(), unset),
               .first_accumulator = kernel.first_accumulator(),
               .memory = job.memory,
               .lds = lds_};

    // In the order of the property bits: private memory, the packet, the queue, the arguments, the dispatch's
    // id, and private memory twice more. The queue and private memory are not modelled.
    const std::array<std::pair<u32, u64>, 7> user_values{
        {{4, 0}, {2, job.packet}, {2, 0}, {2, job.kernarg}, {2, 0}, {2, 0}, {1, 0}}};
    u32 next = 0;
    for (u32 index = 0; const auto& [count, value] : user_values) {
      if (bit(kernel.properties, index++)) {
        fresh.write(scalar_register(next, count), value);
        next += count;
      }
    }
    if (const std::size_t bytes = 4 * kernel.preloaded_words(); bytes != 0) {
      std::memcpy(&fresh.scalars[next],
                  reach(job.memory, job.kernarg + 4 * kernel.first_preloaded_word(), bytes), bytes);
      fresh.pc += 256;  // past the code that loads them for firmware that does not
    }
    next = kernel.user_registers();
    for (u32 axis = 0; axis < 3; ++axis) {
      if (kernel.wants_group_id(axis)) {
        fresh.scalars[next++] = id[axis];
      }
    }
    return fresh;
  }

  std::vector<std::byte> lds_;
};

}  // namespace amdgpu
