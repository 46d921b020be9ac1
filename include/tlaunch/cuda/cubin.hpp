#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "../detail/gpu/binary.hpp"
#include "../detail/support/elf.hpp"
#include "../detail/support/grid_checks.hpp"
#include "ptx.hpp"

// Reads a cubin, a fatbin or PTX. NVIDIA does not document the first two; the numbers here are measured.
namespace tlaunch::inline v1::detail::cuda {

/// Calls `visit(attribute, value, payload)` for each record of an `.nv.info` or `.nv.compat` section.
template <class Visit>
bool for_each_record(byte_view section, Visit visit) {
  constexpr std::uint8_t format_with_payload = 4;
  std::uint64_t at = 0;
  while (section.has(at, 4)) {
    const auto value = section.at<std::uint16_t>(at + 2);
    const std::uint64_t payload_size = section.at<std::uint8_t>(at) == format_with_payload ? value : 0;
    if (!section.has(at + 4, payload_size)) {
      return false;
    }
    visit(section.at<std::uint8_t>(at + 1), value, section.slice(at + 4, payload_size));
    at += 4 + payload_size;
  }
  return at == section.size();
}

inline result<gpu::binary_kernel> read_kernel_info(std::string_view name, byte_view section) {
  constexpr std::uint8_t max_block = 0x05;
  constexpr std::uint8_t required_block = 0x10;
  constexpr std::uint8_t parameter = 0x17;
  constexpr std::uint8_t required_cluster = 0x3D;
  constexpr std::uint8_t parameter_of_large_list = 0x45;

  gpu::binary_kernel kernel{.name = name, .warp_size = 32};
  std::size_t count = 0;
  bool is_whole = for_each_record(section, [&](std::uint8_t attribute, std::uint16_t, byte_view) {
    count += attribute == parameter || attribute == parameter_of_large_list ? 1 : 0;
  });
  if (count > limits::parameters) {
    return gpu::too_many("parameters", limits::parameters);
  }
  while (kernel.parameters.size() < count) {
    kernel.parameters.push_back({});
  }
  for_each_record(section, [&](std::uint8_t attribute, std::uint16_t, byte_view payload) {
    const grid extents{payload.at<std::uint32_t>(0), payload.at<std::uint32_t>(4),
                       payload.at<std::uint32_t>(8)};
    const auto ordinal = payload.at<std::uint16_t>(4);
    const auto packed_size = payload.at<std::uint32_t>(8);
    if ((attribute == parameter || attribute == parameter_of_large_list) && ordinal < count) {
      kernel.parameters[ordinal] = {payload.at<std::uint16_t>(6),
                                    attribute == parameter ? packed_size >> 18 : packed_size & 0xFFFF};
    } else if (attribute == required_block) {
      kernel.required_block = extents;
    } else if (attribute == max_block) {
      kernel.max_threads = volume(extents);
    } else if (attribute == required_cluster) {
      kernel.required_cluster = extents;
    }
  });
  for (const gpu::binary_parameter& found : kernel.parameters) {
    is_whole = is_whole && found.size != 0;
  }
  if (!is_whole) {
    return fail(errc::bad_binary, {"the parameter table of '", name, "' is corrupt"});
  }
  return {std::move(kernel)};
}

/// Only the note with the assembler's command line tells sm_100f from sm_100.
inline bool is_for_family(const elf_file& elf, std::string_view arch) {
  for (const elf_part& section : elf.sections) {
    if (section.name == ".note.nv.tkinfo") {
      return section.bytes.chars().find(text({"-arch ", arch, "f"})) != std::string_view::npos;
    }
  }
  return false;
}

inline std::string arch_of(const elf_file& elf) {
  if (elf.abi_version <= 7) {
    return text({"sm_", elf.flags & 0xFF, (elf.flags & 0x800) != 0 ? "a" : ""});
  }
  bool is_specific = (elf.flags & 0x8) != 0;
  for (const elf_part& section : elf.sections) {
    if (section.name == ".nv.compat") {
      for_each_record(section.bytes, [&](std::uint8_t attribute, std::uint16_t value, byte_view) {
        is_specific = is_specific || (attribute == 9 && value == 1);
      });
      break;
    }
  }
  const std::string arch = text({"sm_", (elf.flags >> 8) & 0xFF});
  return text({arch, is_specific ? "a" : is_for_family(elf, arch) ? "f" : ""});
}

struct code_usage {
  int registers = -1;
  std::uint64_t static_shared_bytes = 0;
};

/// By the index of each kernel's code section, which is the `info` of its other sections.
inline lean_vector<code_usage> read_usage(const elf_file& elf) {
  constexpr std::uint8_t register_count = 0x2F;
  const std::uint32_t sm = (elf.abi_version <= 7 ? elf.flags : elf.flags >> 8) & 0xFF;
  const std::uint64_t reserved_shared = sm >= 90 ? 1024 : 0;  // the system's, but counted in the section
  lean_vector<code_usage> usage;
  while (usage.size() < elf.sections.size()) {
    usage.push_back({});
  }
  byte_view symbols;
  byte_view records;
  for (const elf_part& section : elf.sections) {
    if (section.name == ".symtab") {
      symbols = section.bytes;
    } else if (section.name == ".nv.info") {
      records = section.bytes;
    } else if (section.name.starts_with(".nv.shared.") && section.info < usage.size() &&
               section.size > reserved_shared) {
      usage[section.info].static_shared_bytes = section.size - reserved_shared;
    }
  }
  for_each_record(records, [&](std::uint8_t attribute, std::uint16_t, byte_view payload) {
    const auto code = symbols.at<std::uint16_t>(std::uint64_t{payload.at<std::uint32_t>(0)} * 24 + 6);
    if (attribute == register_count && code < usage.size()) {
      usage[code].registers = payload.at<std::uint16_t>(4);
    }
  });
  return usage;
}

inline result<gpu::binary_target> read_cubin(byte_view file) {
  constexpr std::string_view info_prefix = ".nv.info.";
  constexpr std::uint32_t info_type = 0x7000'0000;
  const auto elf = read_elf(file, elf_machine_cuda);
  if (!elf) {
    return elf.error();
  }
  gpu::binary_target target{arch_of(*elf), file};
  const lean_vector<code_usage> usage = read_usage(*elf);
  std::uint64_t bytes_read = 0;
  for (const elf_part& section : elf->sections) {
    if (section.type != info_type || !section.name.starts_with(info_prefix)) {
      continue;
    }
    bytes_read += section.bytes.size();
    if (bytes_read > file.size()) {
      return fail(errc::bad_binary, {"truncated or corrupt: the cubin's sections overlap"});
    }
    auto kernel = read_kernel_info(section.name.substr(info_prefix.size()), section.bytes);
    if (!kernel) {
      return kernel.error();
    }
    if (section.info < usage.size()) {
      kernel->registers = usage[section.info].registers;
      kernel->static_shared_bytes = usage[section.info].static_shared_bytes;
    }
    target.kernels.push_back(std::move(*kernel));
  }
  return {std::move(target)};
}

inline constexpr std::uint32_t fatbin_magic = 0xBA55ED50;

inline result<gpu::binary> read_fatbin(byte_view file) {
  constexpr std::uint16_t kind_cubin = 2;
  constexpr std::uint64_t compressed = 0x2000 | 0x8000;
  constexpr std::uint64_t least_entry_header = 48;
  const auto header_size = file.at<std::uint16_t>(6);
  const auto body_size = file.at<std::uint64_t>(8);
  if (header_size < 16 || body_size == 0 || !file.has(header_size, body_size)) {
    return truncated("the fatbin's body", header_size, body_size, file);
  }
  const byte_view body = file.slice(header_size, body_size);
  gpu::binary out;
  for (std::uint64_t at = 0; at < body.size();) {
    const std::uint64_t entry_header = body.at<std::uint32_t>(at + 4);
    const auto payload_size = body.at<std::uint64_t>(at + 8);
    if (entry_header < least_entry_header || !body.has(at, entry_header) ||
        !body.has(at + entry_header, payload_size) || body.at<std::uint32_t>(at + 16) > payload_size) {
      return truncated("a fatbin entry", header_size + at + entry_header, payload_size, file);
    }
    if (body.at<std::uint16_t>(at) != kind_cubin || (body.at<std::uint64_t>(at + 40) & compressed) != 0) {
      out.unreadable = "a fatbin with PTX or compressed entries";
    } else if (out.targets.size() == limits::targets) {
      return gpu::too_many("fatbin entries", limits::targets);
    } else if (auto target = read_cubin(body.slice(at + entry_header, payload_size))) {
      out.targets.push_back(std::move(*target));
    } else {
      return about("fatbin entry", text({"sm_", body.at<std::uint32_t>(at + 28)}), target.error());
    }
    at += entry_header + payload_size;
  }
  return {std::move(out)};
}

inline result<gpu::binary> read_binary(byte_view file) {
  if (file.at<std::uint32_t>(0) == fatbin_magic) {
    return read_fatbin(file);
  }
  if (!is_elf(file)) {
    return is_ptx(file) ? result<gpu::binary>({.unreadable = "PTX", .ptx = file.chars()})
                        : gpu::unknown_format("a cubin, a fatbin or PTX", file);
  }
  auto target = read_cubin(file);
  if (!target) {
    return target.error();
  }
  gpu::binary out;
  out.targets.push_back(std::move(*target));
  return {std::move(out)};
}

}  // namespace tlaunch::inline v1::detail::cuda
