// Loads, stores and atomics, on global memory and LDS. Every access is checked.
#pragma once

#include <atomic>
#include <cstring>

#include "wave.hpp"

namespace amdgpu {

/// What moves between memory and a lane's registers, from the end of a name: "dwordx2", "u16_d16_hi".
class transfer {
 public:
  explicit transfer(std::string_view name) {
    static const std::map<std::string_view, u32> sizes{
        {"byte", 1}, {"ubyte", 1},    {"sbyte", 1},  {"b8", 1},     {"u8", 1},
        {"i8", 1},   {"short", 2},    {"ushort", 2}, {"sshort", 2}, {"b16", 2},
        {"u16", 2},  {"i16", 2},      {"dword", 4},  {"b32", 4},    {"dwordx2", 8},
        {"b64", 8},  {"dwordx3", 12}, {"b96", 12},   {"b128", 16},  {"dwordx4", 16}};
    is_high_half_ = strip_suffix(name, "_d16_hi") || strip_prefix(name, "d16_hi_");
    is_signed_ = name.starts_with('i') || name == "sbyte" || name == "sshort";
    bytes = look_up(sizes, name);
  }

  /// From null, it loads zeros.
  void load(wave& w, const operand& target, u32 lane, const std::byte* from) const {
    std::array<u32, 4> words{};
    if (from != nullptr) {
      std::memcpy(words.data(), from, bytes);
    }
    if (is_signed_) {
      words[0] = low(to_bits(signed_field(words[0], 0, 8 * bytes)));
    }
    if (is_high_half_) {
      words[0] = words[0] << 16 | field(w.lanes_of(target)[lane], 0, 16);
    }
    for (u32 index = 0; 4 * index < bytes; ++index) {
      w.lanes_of(target, index)[lane] = words[index];
    }
  }

  void store(wave& w, const operand& source, u32 lane, std::byte* to) const {
    std::array<u32, 4> words{};
    for (u32 index = 0; 4 * index < bytes; ++index) {
      words[index] = w.lanes_of(source, index)[lane] >> (is_high_half_ ? 16 : 0);
    }
    if (to != nullptr) {
      std::memcpy(to, words.data(), bytes);
    }
  }

  u32 bytes;

 private:
  bool is_signed_;
  bool is_high_half_;
};

/// Where a lane's bytes are. Null if they are past the end of a buffer, which is how Triton masks them.
using locator = std::function<std::byte*(wave&, u32 lane, u32 bytes)>;

inline locator locate_global(const operand& address, const operand& base, u64 offset) {
  return [=](wave& w, u32 lane, u32 bytes) {
    return reach(w.memory, w.read(base) + w.read(address, lane) + offset, bytes);
  };
}

inline locator locate_in_buffer(instruction_text& text, u64 offset) {
  text.take("offen");  // without it, the address is "off"
  return [offset, address = text[1], resource = text[2], extra = text[3]](wave& w, u32 lane, u32 bytes) {
    const u64 position = low(w.read(address, lane) + offset);
    const u64 base = w.read(resource) % (u64{1} << 48) + low(w.read(extra));
    return position + bytes > w.read(resource[2]) ? nullptr : reach(w.memory, base + position, bytes);
  };
}

inline action atomic(std::string_view name, const locator& locate, const operand& data,
                     const std::optional<operand>& returned) {
  static const std::map<std::string_view, u32 (*)(u32, u32)> operations{
      {"add", [](u32 old, u32 given) { return old + given; }},
      {"or", [](u32 old, u32 given) { return old | given; }},
      {"swap", [](u32 /*old*/, u32 given) { return given; }}};
  strip_suffix(name, "_u32");
  strip_suffix(name, "_b32");
  return [=, operation = look_up(operations, name)](wave& w) {
    for (const u32 lane : w.active()) {
      u32 old = 0;
      if (std::byte* const place = locate(w, lane, sizeof old)) {
        const std::atomic_ref word{*reinterpret_cast<u32*>(place)};  // the host may be writing it
        while (!word.compare_exchange_weak(old, operation(old, low(w.read(data, lane))))) {
        }
      }
      if (returned) {
        w.write(*returned, old, lane);
      }
    }
  };
}

/// global_* and flat_* list a result, the address, the data and a base. buffer_* lists the data first.
inline action decode_global(instruction_text& text, std::string_view name, bool is_buffer) {
  const bool has_cache_bit = text.take("sc0") || text.take("glc");  // on an atomic: return the old value
  for (const char* other_bit : {"sc1", "slc", "dlc", "nt"}) {
    text.take(other_bit);
  }
  const bool loads = strip_prefix(name, "load_");
  const bool is_atomic = strip_prefix(name, "atomic_");
  const bool returns = is_atomic && has_cache_bit;
  const std::size_t address = loads || returns ? 1 : 0;
  const operand data = text[is_buffer || loads ? 0 : address + 1];
  const u64 offset = to_bits(text.take_number("offset"));
  const locator locate = is_buffer ? locate_in_buffer(text, offset)
                                   : locate_global(text[address], text[address + (loads ? 1 : 2)], offset);
  if (is_atomic) {
    return atomic(name, locate, data, returns ? std::optional{text[0]} : std::nullopt);
  }
  strip_prefix(name, "store_");
  return [=, moved = transfer{name}](wave& w) {
    for (const u32 lane : w.active()) {
      std::byte* const place = locate(w, lane, moved.bytes);
      loads ? moved.load(w, data, lane, place) : moved.store(w, data, lane, place);
    }
  };
}

/// An LDS access has one offset in bytes, or two in units of its size.
inline action decode_local(instruction_text& text, std::string_view name) {
  const bool loads = strip_prefix(name, "read") || strip_prefix(name, "load");
  if (!loads && !strip_prefix(name, "write") && !strip_prefix(name, "store")) {
    throw not_implemented{};
  }
  const bool is_pair = strip_prefix(name, "2") || strip_prefix(name, "_2addr");
  const u32 stride = strip_prefix(name, "st64") || strip_prefix(name, "_stride64") ? 64 : 1;
  const transfer moved{name.substr(1)};
  const auto offset = [&](const char* modifier) { return static_cast<u32>(text.take_number(modifier)); };
  const auto offsets = is_pair ? std::vector{offset("offset0") * stride * moved.bytes,
                                             offset("offset1") * stride * moved.bytes}
                               : std::vector{offset("offset")};
  const auto data = loads ? std::array{text[0], text[0][moved.bytes / 4]} : std::array{text[1], text[2]};
  return [=, address = text[loads ? 1 : 0]](wave& w) {
    for (const u32 lane : w.active()) {
      const u32 base = w.lanes_of(address)[lane];
      for (std::size_t index = 0; index < offsets.size(); ++index) {
        std::byte* const place = w.local(base + offsets[index], moved.bytes);
        loads ? moved.load(w, data[index], lane, place) : moved.store(w, data[index], lane, place);
      }
    }
  };
}

inline action decode_memory(instruction_text& text) {
  std::string_view name = text.name;
  if (name.starts_with("s_load_")) {
    return [target = text[0], base = text[1], offset = text[2],
            extra = to_bits(text.take_number("offset"))](wave& w) {
      const u64 address = (w.read(base) + w.read(offset) + extra) / 4 * 4;
      std::memcpy(&w.scalars[target.first], reach(w.memory, address, 4 * target.count), 4 * target.count);
    };
  }
  if (strip_prefix(name, "ds_")) {
    return decode_local(text, name);
  }
  const bool is_buffer = strip_prefix(name, "buffer_");
  if (is_buffer || strip_prefix(name, "global_") || strip_prefix(name, "flat_")) {
    return decode_global(text, name, is_buffer);
  }
  return {};
}

}  // namespace amdgpu
