#include "code_object.hpp"

#include <dlfcn.h>
#include <elf.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>

#include "loaded_image.hpp"
#include "status.hpp"

namespace hip_double {
namespace {

constexpr std::string_view bundle_magic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr std::uint32_t metadata_note = 32;

bool starts_with(const char* image, std::string_view magic) {
  return std::strncmp(image, magic.data(), magic.size()) == 0;
}

// A feature's two bits are 2 for off and 3 for on; anything else runs either way.
bool feature_suits(unsigned bits, std::string_view target, const std::string& feature) {
  return bits < 2 || target.find(feature + (bits == 2 ? '+' : '-')) == std::string_view::npos;
}

bool runs_on(const char* elf, std::string_view target) {
  static const std::map<std::string_view, unsigned> machines{
      {"gfx906", 0x2F},  {"gfx908", 0x30},  {"gfx90a", 0x3F},  {"gfx940", 0x40},
      {"gfx941", 0x4B},  {"gfx942", 0x4C},  {"gfx950", 0x4F},  {"gfx1030", 0x36},
      {"gfx1100", 0x41}, {"gfx1101", 0x46}, {"gfx1102", 0x47}, {"gfx1150", 0x43},
      {"gfx1151", 0x4A}, {"gfx1200", 0x48}, {"gfx1201", 0x4E}, {"gfx1250", 0x49}};
  const auto header = read<Elf64_Ehdr>(elf);
  require(header.e_machine == EM_AMDGPU && header.e_type == ET_DYN, invalid_image);
  const auto machine = machines.find(target.substr(0, target.find(':')));
  if (machine == machines.end() || machine->second != (header.e_flags & 0xFFU)) {
    return false;
  }
  const bool is_version_3 = header.e_ident[EI_ABIVERSION] == 1;
  return is_version_3 || (feature_suits((header.e_flags >> 8U) & 3U, target, "xnack") &&
                          feature_suits((header.e_flags >> 10U) & 3U, target, "sramecc"));
}

nlohmann::json metadata_of(std::string_view elf) {
  const auto padded = [](std::size_t size) { return (size + 3) / 4 * 4; };
  const auto header = read<Elf64_Ehdr>(&elf.front());
  for (std::size_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = read<Elf64_Phdr>(&elf.at(header.e_phoff + (i * header.e_phentsize)));
    if (segment.p_type != PT_NOTE) {
      continue;
    }
    auto notes = elf.substr(segment.p_offset, segment.p_filesz);
    while (notes.size() >= sizeof(Elf64_Nhdr)) {
      const auto note = read<Elf64_Nhdr>(&notes.front());
      const auto body = notes.substr(sizeof note + padded(note.n_namesz));
      if (note.n_type == metadata_note && notes.substr(sizeof note).starts_with("AMDGPU")) {
        return nlohmann::json::from_msgpack(body.substr(0, note.n_descsz));
      }
      notes = body.substr(padded(note.n_descsz));
    }
  }
  throw refusal{invalid_image};
}

kernel_info kernel_from(const nlohmann::json& entry) {
  kernel_info kernel;
  entry.at(".name").get_to(kernel.name);
  entry.at(".kernarg_segment_size").get_to(kernel.segment_bytes);
  entry.at(".max_flat_workgroup_size").get_to(kernel.max_block);
  entry.at(".wavefront_size").get_to(kernel.wave_size);
  entry.at(".group_segment_fixed_size").get_to(kernel.static_lds);
  entry.at(".private_segment_fixed_size").get_to(kernel.private_bytes);
  entry.at(".vgpr_count").get_to(kernel.registers);
  for (const auto& arg : entry.value(".args", nlohmann::json::array())) {
    const parameter next{.offset = arg.at(".offset").get<std::size_t>(),
                         .size = arg.at(".size").get<std::size_t>(),
                         .kind = arg.at(".value_kind").get<std::string>()};
    require(next.offset + next.size <= kernel.segment_bytes, invalid_image);
    if (next.kind.starts_with("hidden_")) {
      kernel.hidden.push_back(next);
    } else {
      kernel.parameters.push_back(next);
      kernel.explicit_bytes = std::max(kernel.explicit_bytes, next.offset + next.size);
    }
  }
  return kernel;
}

code_object read_elf(const char* image) {
  const auto header = read<Elf64_Ehdr>(image);
  code_object code;
  code.image_size = header.e_shoff + (std::size_t{header.e_shnum} * header.e_shentsize);
  code.elf.assign(image, code.image_size);
  code.kernels = kernels_in(code.elf);
  return code;
}

code_object read_bundle(const char* image, std::string_view target) {
  const char* chosen = nullptr;
  std::size_t end = 0;
  const char* entry = image + bundle_magic.size() + 8;
  for (auto left = read<std::uint64_t>(image + bundle_magic.size()); left > 0; --left) {
    const auto offset = read<std::uint64_t>(entry);
    const auto size = read<std::uint64_t>(entry + 8);
    const std::string_view id{entry + 24, read<std::uint64_t>(entry + 16)};
    end = std::max(end, offset + size);
    if (chosen == nullptr && id.starts_with("hip") && runs_on(image + offset, target)) {
      chosen = image + offset;
    }
    entry += 24 + id.size();
  }
  require(chosen != nullptr, no_binary_for_gpu);
  auto code = read_elf(chosen);
  code.image_size = end;
  return code;
}

code_object read_compressed_bundle(const char* image, std::string_view target) {
  static void* const zstd = dlopen("libzstd.so.1", RTLD_LAZY | RTLD_LOCAL);
  require(zstd != nullptr, not_supported);
  const auto decompress = reinterpret_cast<std::size_t (*)(void*, std::size_t, const void*, std::size_t)>(
      dlsym(zstd, "ZSTD_decompress"));

  const auto version = read<std::uint16_t>(image + 4);
  require((version == 2 || version == 3) && read<std::uint16_t>(image + 6) == 1, invalid_image);
  const bool is_wide = version == 3;
  const std::size_t total = is_wide ? read<std::uint64_t>(image + 8) : read<std::uint32_t>(image + 8);
  std::string raw(is_wide ? read<std::uint64_t>(image + 16) : read<std::uint32_t>(image + 12), '\0');
  const std::size_t header = is_wide ? 32 : 24;
  require(decompress(raw.data(), raw.size(), image + header, total - header) == raw.size() &&
              raw.starts_with(bundle_magic),
          invalid_image);
  auto code = read_bundle(raw.data(), target);
  code.image_size = total;
  return code;
}

}  // namespace

std::vector<kernel_info> kernels_in(std::string_view elf) {
  const auto metadata = metadata_of(elf);
  std::vector<kernel_info> kernels;
  std::ranges::transform(metadata.at("amdhsa.kernels"), std::back_inserter(kernels), kernel_from);
  return kernels;
}

code_object read_code_object(const void* image, std::string_view target) {
  const auto* bytes = static_cast<const char*>(image);
  try {
    if (starts_with(bytes, bundle_magic)) {
      return read_bundle(bytes, target);
    }
    if (starts_with(bytes, "CCOB")) {
      return read_compressed_bundle(bytes, target);
    }
    require(starts_with(bytes, ELFMAG), invalid_image);
    require(runs_on(bytes, target), no_binary_for_gpu);
    return read_elf(bytes);
  } catch (const std::exception&) {
    throw refusal{invalid_image};
  }
}

}  // namespace hip_double
