// Builds well-formed inputs of any size for the readers. They hold tables, and no code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace synthetic {

template <class T>
void put(std::string& out, std::size_t offset, T value) {
  std::memcpy(&out[offset], &value, sizeof value);
}

template <class... T>
std::string raw(T... values) {
  std::string out;
  (out.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
  return out;
}

inline std::string repeat(std::string_view piece, std::size_t count) {
  std::string out;
  out.reserve(piece.size() * count);
  while (count-- != 0) {
    out += piece;
  }
  return out;
}

struct section {
  std::string name;
  std::uint32_t type = 0;
  std::string bytes{};
};

/// Its one segment is `note`.
inline std::string elf(std::uint16_t machine, const std::string& note, std::vector<section> sections) {
  std::string out = "\177ELF\2\1\1";
  out.resize(64);
  out += raw<std::uint64_t, std::uint64_t>(4, 120) + std::string(16, '\0') + raw<std::uint64_t>(note.size());
  out.resize(120);
  out += note;
  sections.push_back({"", 3});
  std::string table;
  for (const section& next : sections) {
    const auto name = static_cast<std::uint32_t>(sections.back().bytes.size());
    sections.back().bytes += next.name + '\0';
    table += raw(name, next.type) + std::string(16, '\0') +
             raw<std::uint64_t, std::uint64_t>(out.size(), next.bytes.size()) + std::string(24, '\0');
    out += next.bytes;
  }
  const auto count = static_cast<std::uint16_t>(sections.size());
  put<std::uint8_t>(out, 8, 2);
  put(out, 18, machine);
  put<std::uint64_t>(out, 32, 64);
  put<std::uint64_t>(out, 40, out.size());
  put<std::uint32_t>(out, 48, 90);
  out.replace(54, 10,
              raw(std::uint16_t{56}, std::uint16_t{1}, std::uint16_t{64}, count,
                  static_cast<std::uint16_t>(count - 1)));
  return out + table;
}

inline std::string hsaco_with_note(std::string_view msgpack) {
  const std::string header = raw(7U, static_cast<std::uint32_t>(msgpack.size()), 32U);
  return elf(224, (header + std::string("AMDGPU\0\0", 8)).append(msgpack), {});
}

/// A MessagePack tag with a 32-bit length or value.
inline std::string tagged(char tag, std::size_t value) {
  return tag + raw(__builtin_bswap32(static_cast<std::uint32_t>(value)));
}
inline std::string packed(const std::string& text) { return tagged('\xDB', text.size()) + text; }
inline std::string packed(std::size_t number) { return tagged('\xCE', number); }

inline std::string packed_parameter(std::size_t offset, std::size_t size, const std::string& kind) {
  return '\x83' + packed(".offset") + packed(offset) + packed(".size") + packed(size) +
         packed(".value_kind") + packed(kind);
}

/// The kernels are `prefix` + "0", "1" and so on.
inline std::string hsaco_with_table(std::size_t kernels, const std::string& table,
                                    const std::string& prefix) {
  const std::string fields = '\x83' + packed(".args") + table + packed(".wavefront_size") + packed(64);
  std::string note = '\x82' + packed("amdhsa.target") + packed("gfx942") + packed("amdhsa.kernels") +
                     tagged('\xDD', kernels);
  for (std::size_t index = 0; index < kernels; ++index) {
    note += fields + packed(".name") + packed(prefix + std::to_string(index));
  }
  return hsaco_with_note(note);
}

/// Here and in `cubin`, each parameter has 4 bytes.
inline std::string hsaco(std::size_t kernels, std::size_t parameters, const std::string& prefix = "k") {
  std::string table = tagged('\xDD', parameters);
  for (std::size_t index = 0; index < parameters; ++index) {
    table += packed_parameter(4 * index, 4, "by_value");
  }
  return hsaco_with_table(kernels, table, prefix);
}

inline std::string cubin(std::size_t kernels, std::size_t parameters, const std::string& prefix = "k") {
  std::string table;
  for (std::size_t index = 0; index < parameters; ++index) {
    table += raw(0x000C'1704U, 0U, static_cast<std::uint16_t>(index), static_cast<std::uint16_t>(4 * index),
                 4U << 18);
  }
  std::vector<section> sections;
  sections.reserve(kernels + 1);
  for (std::size_t index = 0; index < kernels; ++index) {
    sections.push_back({".nv.info." + prefix + std::to_string(index), 0x7000'0000, table});
  }
  return elf(190, "", std::move(sections));
}

inline std::string bundle(const std::string& entry, std::uint64_t count) {
  const std::string id = "hipv4-amdgcn-amd-amdhsa--gfx942";
  std::string out = "__CLANG_OFFLOAD_BUNDLE__" + raw(count);
  const std::uint64_t first = out.size() + count * (24 + id.size());
  for (std::uint64_t index = 0; index < count; ++index) {
    out += raw(first + index * entry.size(), std::uint64_t{entry.size()}, std::uint64_t{id.size()}) + id;
  }
  return out + repeat(entry, count);
}

inline std::string fatbin(const std::string& entry, std::uint64_t count) {
  const std::string whole = raw(2U, 64U, std::uint64_t{entry.size()}) + std::string(48, '\0') + entry;
  return raw(0xBA55'ED50U, 0x0010'0001U, count * whole.size()) + repeat(whole, count);
}

/// `count` pieces with commas between them. Each has its index in place of any '#'.
inline std::string numbered(std::string_view piece, std::size_t count) {
  const std::size_t mark = piece.find('#');
  std::string out;
  for (std::size_t index = 0; index < count; ++index) {
    out.append(index == 0 ? "" : ",").append(piece.substr(0, mark));
    if (mark != std::string_view::npos) {
      out.append(std::to_string(index)).append(piece.substr(mark + 1));
    }
  }
  return out;
}

/// The export of a kernel "k0" with one parameter, `n`, all of whose variants share one binary.
struct manifest {
  std::string binary;  ///< The file's name.
  std::uint32_t crc32 = 0;
  std::size_t variants = 1;
  std::size_t conditions = 0;  ///< For each variant. A negative `n` meets them all.
  std::size_t rows = 0;

  [[nodiscard]] std::string text() const {
    const std::string variant =
        R"({"symbol":"k0","binary":{"file":")" + binary + R"(","crc32":)" + std::to_string(crc32) +
        R"(},"options":{"num_warps":1,"shared_bytes":0,"cooperative":false,"pdl":false,"cluster":[1,1,1],)"
        R"("abi":{"profile_scratch":false,"padding_flag":false,"tf32_flag":false},"tensor_maps":[],)"
        R"("global_scratch":{"bytes":0,"alignment":1},"profile_scratch":{"bytes":0,"alignment":1}},)"
        R"("assumptions":[],"zeroes":[],"grid":[],"constants":[],"conditions":[)" +
        numbered(R"({"expression":"n < #","origin":""})", conditions) + "]}";
    return R"({"tlaunch_manifest":1,"name":"k0","constants":[],"backends":{"hip":{)"
           R"("signature":[{"name":"n","type":"i32"}],"targets":[{"arch":"gfx942","key":["n"],"variants":[)" +
           numbered(variant, variants) + R"(],"table":[)" + numbered(R"({"key":[#],"variants":[0]})", rows) +
           "]}]}}}";
  }
};

/// The binary for `manifest`: `n`, and a hidden pointer.
inline std::string manifest_binary() {
  return hsaco_with_table(
      1, '\x92' + packed_parameter(0, 4, "by_value") + packed_parameter(8, 8, "global_buffer"), "k");
}

}  // namespace synthetic
