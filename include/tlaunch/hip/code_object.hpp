#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "../detail/gpu/binary.hpp"
#include "../detail/support/arithmetic.hpp"
#include "../detail/support/elf.hpp"
#include "msgpack.hpp"
#include "segments.hpp"
#include "targets.hpp"

// Reads an hsaco (code object 3 to 6) or an offload bundle of them.
namespace tlaunch::inline v1::detail::hip {

inline byte_view find_metadata_note(const elf_file& elf) {
  constexpr std::uint32_t note_segment = 4;
  constexpr std::uint32_t metadata_note = 32;
  std::size_t segments_left = 16;  // many segments over the same bytes would take quadratic time
  for (const elf_part& segment : elf.segments) {
    if (segment.type != note_segment || segments_left == 0) {
      continue;
    }
    --segments_left;
    for (std::uint64_t at = 0; segment.bytes.has(at, 12);) {
      const std::uint64_t name_size = segment.bytes.at<std::uint32_t>(at);
      const std::uint64_t body_size = segment.bytes.at<std::uint32_t>(at + 4);
      const std::uint64_t body = at + 12 + align_up<std::uint64_t>(name_size, 4);
      if (segment.bytes.at<std::uint32_t>(at + 8) == metadata_note &&
          segment.bytes.slice(at + 12, name_size).chars() == std::string_view("AMDGPU\0", 7)) {
        return segment.bytes.slice(body, body_size);
      }
      at = body + align_up<std::uint64_t>(body_size, 4);
    }
  }
  return {};
}

TLAUNCH_COLD inline void read_parameter(msgpack_reader& note, gpu::binary_kernel& kernel) {
  using passing = gpu::binary_parameter::passing;
  gpu::binary_parameter parameter;
  std::string_view kind;
  note.for_each_entry([&](std::string_view key) {
    if (key == ".offset") {
      parameter.offset = note.number();
    } else if (key == ".size") {
      parameter.size = note.number();
    } else if (key == ".value_kind") {
      kind = note.string();
    } else {
      note.skip();
    }
  });
  if (kind.empty() || kernel.parameters.size() == limits::parameters) {
    note.refuse();
  } else if (!kind.starts_with("hidden_")) {  // the runtime fills those
    parameter.kind = kind == "global_buffer" ? passing::pointer : passing::value;
    kernel.parameters.push_back(parameter);
  }
  kernel.is_told_shared_bytes = kernel.is_told_shared_bytes || kind == "hidden_dynamic_lds_size";
}

inline grid read_extents(msgpack_reader& note) {
  std::array<std::uint64_t, 3> extents{1, 1, 1};
  std::size_t axis = 0;
  note.for_each_element([&] { extents[axis++ % 3] = note.number(); });
  return {extents[0], extents[1], extents[2]};
}

TLAUNCH_COLD inline gpu::binary_kernel read_kernel(msgpack_reader& note) {
  gpu::binary_kernel kernel{.name = {}, .triton_fills_max_threads = true};
  std::uint64_t segment_bytes = int32_max;
  note.for_each_entry([&](std::string_view key) {
    if (key == ".name") {
      kernel.name = note.string();
    } else if (key == ".args") {
      note.for_each_element([&] { read_parameter(note, kernel); });
    } else if (key == ".kernarg_segment_size") {
      segment_bytes = note.number() & int32_max;
    } else if (key == ".max_flat_workgroup_size") {
      kernel.max_threads = note.number();
    } else if (key == ".reqd_workgroup_size") {
      kernel.required_block = read_extents(note);
    } else if (key == ".cluster_dims") {
      kernel.required_cluster = read_extents(note);
    } else if (key == ".wavefront_size") {
      kernel.warp_size = static_cast<int>(note.number() & int32_max);
    } else if (key == ".vgpr_count") {
      kernel.registers = static_cast<int>(note.number() & int32_max);
    } else if (key == ".group_segment_fixed_size") {
      kernel.static_shared_bytes = note.number();
    } else if (key == ".vgpr_spill_count") {
      kernel.spilled_registers = static_cast<int>(note.number() & int32_max);
    } else {
      note.skip();
    }
  });
  // The runtime would write past the memory that it sets aside for them.
  for (const gpu::binary_parameter& parameter : kernel.parameters) {
    if (parameter.offset > segment_bytes || parameter.size > segment_bytes - parameter.offset) {
      note.refuse();
    }
  }
  if (kernel.name.empty() || kernel.name.size() > limits::name_bytes ||
      (kernel.warp_size != 32 && kernel.warp_size != 64)) {
    note.refuse();
  }
  return kernel;
}

TLAUNCH_COLD inline result<gpu::binary_target> read_code_object(byte_view file) {
  const auto elf = read_elf(file, elf_machine_amdgpu);
  if (!elf) {
    return elf.error();
  }
  if (const status sound = check_segments(*elf); !sound) {
    return sound.error();
  }
  if (elf->abi_version < 1) {
    return fail(errc::bad_binary, {"expected code object version 3 or later, got version 2"});
  }
  gpu::binary_target target{target_in_header(*elf), file};
  msgpack_reader note(find_metadata_note(*elf));
  note.for_each_entry([&](std::string_view key) {
    if (key == "amdhsa.target") {
      const std::string_view triple = note.string().substr(0, limits::name_bytes);
      if (const std::size_t processor = triple.find("gfx"); processor != std::string_view::npos) {
        target.arch = triple.substr(processor);
      }
    } else if (key == "amdhsa.kernels") {
      note.for_each_element([&] {
        target.kernels.push_back(read_kernel(note));
        if (target.kernels.size() > limits::kernels) {
          note.refuse();
        }
      });
    } else {
      note.skip();
    }
  });
  if (!note.ok()) {
    return fail(errc::bad_binary, {"the code object's metadata note is missing or corrupt, or has over ",
                                   limits::kernels, " kernels, ", limits::parameters, " parameters or ",
                                   limits::name_bytes, " bytes in a name"});
  }
  return {std::move(target)};
}

inline constexpr std::string_view bundle_magic = "__CLANG_OFFLOAD_BUNDLE__";

/// LLVM is renaming the triple from "amdgcn-amd-amdhsa" to the like of "amdgpu9.42-amd-amdhsa".
inline bool names_machine_code(std::string_view bundle_id) {
  const std::size_t vendor = bundle_id.find("-amd-amdhsa");
  const std::string_view arch = bundle_id.substr(0, vendor);
  return vendor != std::string_view::npos &&
         (arch.ends_with("amdgcn") || arch.find("amdgpu") != std::string_view::npos);
}

TLAUNCH_COLD inline result<gpu::binary> read_bundle(byte_view file) {
  const auto count = file.at<std::uint64_t>(bundle_magic.size());
  if (count > limits::targets) {
    return gpu::too_many("bundle entries", limits::targets);
  }
  gpu::binary out;
  std::uint64_t at = bundle_magic.size() + 8;
  std::uint64_t bytes_read = 0;
  for (std::uint64_t index = 0; index < count; ++index) {
    const auto offset = file.at<std::uint64_t>(at);
    const auto size = file.at<std::uint64_t>(at + 8);
    const auto id_size = file.at<std::uint64_t>(at + 16);
    if (!file.has(at, 24) || !file.has(at + 24, id_size)) {
      return truncated("a bundle entry's header", at, 24, file);
    }
    if (!file.has(offset, size)) {
      return truncated("a bundle entry", offset, size, file);
    }
    const std::string_view id = file.slice(at + 24, id_size).chars();
    at += 24 + id_size;
    if (size == 0 || !names_machine_code(id)) {
      continue;
    }
    bytes_read += size;
    if (bytes_read > file.size()) {
      return fail(errc::bad_binary, {"truncated or corrupt: the bundle's entries overlap"});
    }
    auto target = read_code_object(file.slice(offset, size));
    if (!target) {
      return about("bundle entry", id.substr(0, 256), target.error());
    }
    out.targets.push_back(std::move(*target));
  }
  if (out.targets.empty()) {
    return fail(errc::bad_binary,
                {"expected a bundle with AMD GPU code, got one with none, or a truncated one"});
  }
  return {std::move(out)};
}

TLAUNCH_COLD inline result<gpu::binary> read_compressed_bundle(byte_view file) {
  const auto version = file.at<std::uint16_t>(4);
  if (version != 2 && version != 3) {
    return fail(
        errc::bad_binary,
        {"expected a compressed bundle of version 2 or 3, which state their length, got version ", version});
  }
  const std::uint64_t header_size = version == 2 ? 24 : 32;
  const std::uint64_t size = version == 2 ? file.at<std::uint32_t>(8) : file.at<std::uint64_t>(8);
  if (size < header_size || !file.has(0, size)) {
    return truncated("the compressed bundle", 0, size < header_size ? header_size : size, file);
  }
  return gpu::binary{.unreadable = "a compressed bundle"};
}

TLAUNCH_COLD inline result<gpu::binary> read_binary(byte_view file) {
  if (file.chars().starts_with(bundle_magic)) {
    return read_bundle(file);
  }
  if (file.chars().starts_with("CCOB")) {
    return read_compressed_bundle(file);
  }
  if (!is_elf(file)) {
    return gpu::unknown_format("an hsaco or an offload bundle", file);
  }
  auto target = read_code_object(file);
  if (!target) {
    return target.error();
  }
  gpu::binary out;
  out.targets.push_back(std::move(*target));
  return {std::move(out)};
}

}  // namespace tlaunch::inline v1::detail::hip
