#pragma once

#include <cstddef>
#include <cstdint>

#include "../detail/support/arithmetic.hpp"
#include "../detail/support/elf.hpp"

namespace tlaunch::inline v1::detail::hip {

/// Whether each section whose bytes are in `segment` has the address at which they will be loaded.
inline bool agrees_with_sections(const elf_part& segment, const elf_file& elf) {
  for (const elf_part& section : elf.sections) {
    if (section.address == 0 || section.bytes.size() == 0 || segment.bytes.size() == 0) {
      continue;
    }
    const auto offset = static_cast<std::uint64_t>(section.bytes.data() - segment.bytes.data());
    if (offset < segment.bytes.size() && section.address != segment.address + offset) {
      return false;
    }
  }
  return true;
}

/// AMD's loader allocates up to the end of the last segment, and copies each one to its address unchecked.
TLAUNCH_COLD inline status check_segments(const elf_file& elf) {
  constexpr std::uint32_t loadable = 1;
  constexpr std::size_t most_segments = 64;  // each is compared with every section
  std::size_t count = 0;
  std::uint64_t end = 0;
  for (const elf_part& segment : elf.segments) {
    if (segment.type != loadable) {
      continue;
    }
    if (++count > most_segments || segment.address < end || segment.size < segment.bytes.size() ||
        segment.size > uint64_max - segment.address || !agrees_with_sections(segment, elf)) {
      return fail(errc::bad_binary,
                  {"corrupt: expected at most ", most_segments, " segments, in order and at their sections' ",
                   "addresses, got one of ", segment.size, " bytes at ", hex(segment.address)});
    }
    end = segment.address + segment.size;
  }
  return {};
}

}  // namespace tlaunch::inline v1::detail::hip
