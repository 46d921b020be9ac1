// Finds the kernels of a cubin, a fatbin or PTX. Like the driver it gets no length, and trusts the headers.
#include <elf.h>

#include "state.hpp"

namespace cuda_double::detail {
namespace {

template <class T>
T read_at(const char* bytes, std::size_t offset = 0) {
  T value;
  std::memcpy(&value, bytes + offset, sizeof value);
  return value;
}

bool runs_on(int built_for, bool exact, int sm) {
  return exact ? built_for == sm : built_for / 10 == sm / 10 && built_for <= sm;
}

/// Calls visit(attribute, value, payload) for each record of an .nv.info or .nv.compat section.
template <class Visit>
void for_each_record(std::string_view section, const Visit& visit) {
  for (std::size_t at = 0; at + 4 <= section.size();) {
    const auto value = read_at<std::uint16_t>(&section[at], 2);
    visit(static_cast<unsigned char>(section[at + 1]), value, section.data() + at + 4);
    at += 4U + (section[at] == 4 ? value : 0U);
  }
}

kernel_info read_kernel(std::string_view section) {
  kernel_info info;
  for_each_record(section, [&](int attribute, int /*value*/, const char* payload) {
    if (attribute == 0x17 || attribute == 0x45) {
      const std::size_t ordinal = read_at<std::uint16_t>(payload, 4);
      const auto word = read_at<std::uint32_t>(payload, 8);
      if (info.parameters.size() <= ordinal) info.parameters.resize(ordinal + 1);
      info.parameters[ordinal] = {read_at<std::uint16_t>(payload, 6),
                                  attribute == 0x17 ? word >> 18 : word & 0xffff};
    } else if (attribute == 0x10) {
      info.required_block = read_at<dim3>(payload);
    } else if (attribute == 0x3d) {
      info.required_cluster = read_at<dim3>(payload);
    } else if (attribute == 0x05) {
      const auto block = read_at<dim3>(payload);
      info.max_threads = static_cast<int>(block[0] * block[1] * block[2]);
    }
  });
  return info;
}

std::optional<kernel_table> read_cubin(const char* image, int sm) {
  const auto header = read_at<Elf64_Ehdr>(image);
  fail_unless(header.e_machine == EM_CUDA, CUDA_ERROR_INVALID_IMAGE);
  const auto section_header = [&](std::size_t i) {
    return read_at<Elf64_Shdr>(image, header.e_shoff + i * header.e_shentsize);
  };
  const char* names = image + section_header(header.e_shstrndx).sh_offset;
  std::map<std::string, Elf64_Shdr> sections;
  for (std::size_t i = 0; i < header.e_shnum; ++i)
    sections[names + section_header(i).sh_name] = section_header(i);
  const auto content = [&](const Elf64_Shdr& section) {
    return std::string_view{image + section.sh_offset, section.sh_size};
  };

  const bool old_flags = header.e_ident[EI_ABIVERSION] == 7;
  bool exact = (header.e_flags & (old_flags ? 0x800U : 0x8U)) != 0;
  if (sections.contains(".nv.compat")) {
    for_each_record(content(sections[".nv.compat"]),
                    [&](int attribute, int value, const char*) { exact |= attribute == 9 && value == 1; });
  }
  if (!runs_on(static_cast<int>((header.e_flags >> (old_flags ? 0 : 8)) & 0xff), exact, sm))
    return std::nullopt;

  kernel_table kernels;
  constexpr std::string_view prefix = ".nv.info.";
  for (const auto& [section_name, section] : sections) {
    if (!section_name.starts_with(prefix)) continue;
    const std::string name = section_name.substr(prefix.size());
    kernel_info& info = kernels[name] = read_kernel(content(section));
    if (const auto shared = sections.find(".nv.shared." + name); shared != sections.end()) {
      // From sm_90 on, the section begins with 1 KiB that the system reserves.
      info.static_shared = std::max(0, static_cast<int>(shared->second.sh_size) - (sm >= 90 ? 1024 : 0));
    }
    if (driver().log.declared.contains(name)) info = driver().log.declared[name];
  }
  return kernels;
}

std::optional<kernel_table> read_fatbin(const char* image, int sm) {
  constexpr std::uint64_t compressed = 0x2000 | 0x8000;
  constexpr std::uint64_t exact_architecture = 0x100000;
  const char* item = image + read_at<std::uint16_t>(image, 6);
  const char* const end = item + read_at<std::uint64_t>(image, 8);
  std::optional<kernel_table> best;
  int best_rank = 0;
  while (item < end) {
    const bool is_cubin = read_at<std::uint16_t>(item) == 2;
    const char* payload = item + read_at<std::uint32_t>(item, 4);
    const auto built_for = read_at<int>(item, 28);
    const auto flags = read_at<std::uint64_t>(item, 40);
    const bool exact = (flags & exact_architecture) != 0;
    const bool usable = is_cubin || exact ? runs_on(built_for, exact, sm) : built_for <= sm;
    const int rank = built_for + (is_cubin ? 1000 : 0);
    if (usable && rank > best_rank) {
      best_rank = rank;
      best = is_cubin && (flags & compressed) == 0 ? read_cubin(payload, sm) : driver().log.declared;
    }
    item = payload + read_at<std::uint64_t>(item, 8);
  }
  return best;
}

std::optional<kernel_table> read_ptx(std::string_view text, int sm) {
  constexpr std::string_view target = ".target sm_";
  const std::size_t at = text.find(target);
  fail_unless(at != std::string_view::npos, CUDA_ERROR_INVALID_IMAGE);
  char* suffix = nullptr;
  const long built_for = std::strtol(text.data() + at + target.size(), &suffix, 10);
  if (*suffix == 'a' ? built_for != sm : built_for > sm) return std::nullopt;

  kernel_table kernels = driver().log.declared;
  std::erase_if(kernels, [&](const auto& kernel) {
    return text.find(".entry " + kernel.first + "(") == std::string_view::npos;
  });
  return kernels;
}

}  // namespace

std::optional<kernel_table> read_image(const void* image, int sm) {
  require(image != nullptr, "the image is null");
  const auto* bytes = static_cast<const char*>(image);
  if (std::strncmp(bytes, ELFMAG, SELFMAG) == 0) return read_cubin(bytes, sm);
  if (std::strncmp(bytes, "\x50\xED\x55\xBA", 4) == 0) return read_fatbin(bytes, sm);
  return read_ptx(bytes, sm);
}

}  // namespace cuda_double::detail
