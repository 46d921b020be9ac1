#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "../../result.hpp"
#include "byte_view.hpp"
#include "lean.hpp"
#include "limits.hpp"
#include "text.hpp"

namespace tlaunch::inline v1::detail {

struct elf_part {
  std::string_view name;  ///< Sections only.
  std::uint32_t type = 0;
  byte_view bytes;
  std::uint64_t size = 0;  ///< As declared: in memory, it may have more bytes than in the file.
  std::uint32_t info = 0;
  std::uint64_t address = 0;
};

struct elf_file {
  std::uint8_t abi_version = 0;
  std::uint32_t flags = 0;
  lean_vector<elf_part> segments;
  lean_vector<elf_part> sections;
};

inline constexpr std::uint16_t elf_machine_cuda = 190;
inline constexpr std::uint16_t elf_machine_amdgpu = 224;

inline bool is_elf(byte_view file) { return file.chars().starts_with("\177ELF"); }

TLAUNCH_COLD inline error truncated(std::string_view part, std::uint64_t offset, std::uint64_t length,
                                    byte_view file) {
  return fail(errc::bad_binary, {"truncated or corrupt: ", part, " needs ", length, " bytes at offset ",
                                 offset, ", but there are ", file.size(), " in all"});
}

inline std::string_view name_of_machine(std::uint16_t machine) {
  switch (machine) {
    case elf_machine_cuda:
      return "an NVIDIA GPU";
    case elf_machine_amdgpu:
      return "an AMD GPU";
    default:
      return "another processor";
  }
}

/// Sections that reserve device memory: their size says nothing about the file.
inline bool has_no_file_bytes(const elf_part& section) {
  constexpr std::uint32_t no_bits = 8;
  return section.type == 0 || section.type == no_bits || section.name == ".nv.global" ||
         section.name.starts_with(".nv.shared") || section.name.starts_with(".nv.local") ||
         section.name.starts_with(".nv.merc.nv.shared");
}

TLAUNCH_COLD inline status read_elf_segments(byte_view file, elf_file& elf) {
  constexpr std::uint64_t header_size = 56;
  const auto table = file.at<std::uint64_t>(32);
  const std::uint64_t count = file.at<std::uint16_t>(56);
  if (count != 0 && (file.at<std::uint16_t>(54) != header_size || !file.has(table, count * header_size))) {
    return truncated("the program header table", table, count * header_size, file);
  }
  for (std::uint64_t index = 0; index < count; ++index) {
    const byte_view header = file.slice(table + index * header_size, header_size);
    const auto offset = header.at<std::uint64_t>(8);
    const auto size = header.at<std::uint64_t>(32);
    if (size != 0 && !file.has(offset, size)) {
      return truncated("a segment", offset, size, file);
    }
    elf.segments.push_back({{},
                            header.at<std::uint32_t>(0),
                            file.slice(offset, size),
                            header.at<std::uint64_t>(40),
                            0,
                            header.at<std::uint64_t>(16)});
  }
  return {};
}

TLAUNCH_COLD inline status read_elf_sections(byte_view file, elf_file& elf) {
  constexpr std::uint64_t header_size = 64;
  const auto table = file.at<std::uint64_t>(40);
  const std::uint64_t count = file.at<std::uint16_t>(60);
  const std::uint64_t names_index = file.at<std::uint16_t>(62);
  if (file.at<std::uint16_t>(58) != header_size || !file.has(table, count * header_size) ||
      names_index >= count) {
    return truncated("the section header table", table, count * header_size, file);
  }
  const auto header_of = [&](std::uint64_t index) {
    return file.slice(table + index * header_size, header_size);
  };
  const std::string_view names =
      file.slice(header_of(names_index).at<std::uint64_t>(24), header_of(names_index).at<std::uint64_t>(32))
          .chars();
  for (std::uint64_t index = 0; index < count; ++index) {
    const byte_view header = header_of(index);
    const auto name_offset = header.at<std::uint32_t>(0);
    const std::string_view rest =
        name_offset < names.size() ? names.substr(name_offset, limits::name_bytes) : "";
    if (rest.find('\0') == std::string_view::npos) {
      return fail(errc::bad_binary, {"truncated or corrupt: section ", index, " has no name of under ",
                                     limits::name_bytes, " bytes"});
    }
    elf_part section{
        rest.substr(0, rest.find('\0')), header.at<std::uint32_t>(4),  {},
        header.at<std::uint64_t>(32),    header.at<std::uint32_t>(44), header.at<std::uint64_t>(16)};
    if (!has_no_file_bytes(section)) {
      const auto offset = header.at<std::uint64_t>(24);
      const auto size = header.at<std::uint64_t>(32);
      if (!file.has(offset, size)) {
        return truncated("a section", offset, size, file);
      }
      section.bytes = file.slice(offset, size);
    }
    elf.sections.push_back(section);
  }
  return {};
}

/// Drivers take an image without its length, so every table, segment and section must lie inside the file.
TLAUNCH_COLD inline result<elf_file> read_elf(byte_view file, std::uint16_t machine) {
  if (!file.has(0, 64)) {
    return truncated("the ELF header", 0, 64, file);
  }
  if (!is_elf(file) || file.at<std::uint8_t>(4) != 2 || file.at<std::uint8_t>(5) != 1) {
    return fail(errc::bad_binary, {"expected a 64-bit little-endian ELF file, got something else"});
  }
  if (const auto found = file.at<std::uint16_t>(18); found != machine) {
    return fail(errc::bad_binary, {"expected code for ", name_of_machine(machine), ", got code for ",
                                   name_of_machine(found), " (ELF machine ", found, ")"});
  }
  elf_file elf{file.at<std::uint8_t>(8), file.at<std::uint32_t>(48), {}, {}};
  if (const status read = read_elf_segments(file, elf); !read) {
    return read.error();
  }
  if (const status read = read_elf_sections(file, elf); !read) {
    return read.error();
  }
  return {std::move(elf)};
}

}  // namespace tlaunch::inline v1::detail
