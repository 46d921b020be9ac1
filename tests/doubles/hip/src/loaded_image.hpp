// A code object as a loader lays it out in memory.
#pragma once

#include <elf.h>

#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace hip_double {

template <class T>
T read(const char* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

/// They are at the same offset in the file and in memory.
inline std::vector<Elf64_Phdr> segments_of(const char* elf) {
  const auto header = read<Elf64_Ehdr>(elf);
  std::vector<Elf64_Phdr> segments(header.e_phnum);
  std::memcpy(segments.data(), elf + header.e_phoff, segments.size() * sizeof(Elf64_Phdr));
  return segments;
}

inline std::string load_segments(const std::string& elf) {
  std::string loaded;
  for (const auto& segment : segments_of(elf.data())) {
    if (segment.p_type == PT_LOAD) {
      loaded.resize(std::max(loaded.size(), segment.p_vaddr + segment.p_memsz));
      loaded.replace(segment.p_vaddr, segment.p_filesz, elf, segment.p_offset, segment.p_filesz);
    }
  }
  return loaded;
}

/// Each kernel's name, and the offset of its descriptor.
inline std::map<std::string_view, std::size_t> descriptors_in(const char* loaded) {
  std::map<Elf64_Sxword, const char*> tables;
  for (const auto& segment : segments_of(loaded)) {
    for (std::size_t at = 0; segment.p_type == PT_DYNAMIC && at < segment.p_memsz; at += sizeof(Elf64_Dyn)) {
      const auto entry = read<Elf64_Dyn>(loaded + segment.p_vaddr + at);
      tables[entry.d_tag] = loaded + entry.d_un.d_ptr;
    }
  }
  std::map<std::string_view, std::size_t> descriptors;
  const auto symbol_count = read<Elf64_Word>(tables.at(DT_HASH) + sizeof(Elf64_Word));
  for (std::size_t index = 0; index < symbol_count; ++index) {
    const auto symbol = read<Elf64_Sym>(tables.at(DT_SYMTAB) + index * sizeof(Elf64_Sym));
    if (const std::string_view name = tables.at(DT_STRTAB) + symbol.st_name; name.ends_with(".kd")) {
      descriptors[name.substr(0, name.size() - 3)] = symbol.st_value;
    }
  }
  return descriptors;
}

}  // namespace hip_double
