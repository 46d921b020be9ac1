#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../detail/support/byte_view.hpp"

namespace tlaunch::inline v1::detail::hip {

/// Reads MessagePack front to back, with no allocation and no recursion of its own. After a malformed or
/// mistyped value `ok()` is false and every read gives nothing, so callers check once, at the end.
class msgpack_reader {
 public:
  explicit msgpack_reader(byte_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool ok() const { return ok_; }
  void refuse() { ok_ = false; }

  std::uint64_t number() { return expect(family::number).count; }
  std::string_view string() { return expect(family::string).payload; }

  /// Calls `read` for each element, which must consume it.
  template <class Read>
  void for_each_element(Read read) {
    for (std::uint64_t left = expect(family::array).count; left != 0 && ok_; --left) {
      read();
    }
  }

  /// Calls `read(key)` for each entry, which must consume the value.
  template <class Read>
  void for_each_entry(Read read) {
    for (std::uint64_t left = expect(family::map).count; left != 0 && ok_; --left) {
      read(string());
    }
  }

  void skip() {
    for (std::uint64_t left = 1; left != 0 && ok_; --left) {
      const item next = read_item();
      left += next.kind == family::map ? 2 * next.count : next.kind == family::array ? next.count : 0;
    }
  }

 private:
  enum class family : std::uint8_t { number, string, array, map, other };

  struct item {
    family kind = family::other;
    std::uint64_t count = 0;  ///< A number's value, or a container's length.
    std::string_view payload{};
  };

  std::string_view take(std::uint64_t length) {
    ok_ = ok_ && bytes_.has(position_, length);
    if (!ok_) {
      return {};
    }
    position_ += length;
    return bytes_.slice(position_ - length, length).chars();
  }

  std::uint64_t big_endian(std::uint64_t length) {
    std::uint64_t value = 0;
    for (const char byte : take(length)) {
      value = (value << 8) | static_cast<unsigned char>(byte);
    }
    return value;
  }

  item read_item() {
    const std::uint64_t tag = big_endian(1);
    const auto width = [&](std::uint64_t first_tag) { return std::uint64_t{1} << (tag - first_tag); };
    // clang-format off
    if (tag <= 0x7F) { return {family::number, tag}; }
    if (tag <= 0x8F) { return {family::map, tag & 0xF}; }
    if (tag <= 0x9F) { return {family::array, tag & 0xF}; }
    if (tag <= 0xBF) { return {family::string, 0, take(tag & 0x1F)}; }
    if (tag <= 0xC3) { ok_ = ok_ && tag != 0xC1; return {}; }                              // nil and booleans
    if (tag <= 0xC6) { return {family::other, 0, take(big_endian(width(0xC4)))}; }         // binary
    if (tag <= 0xC9) { return {family::other, 0, take(big_endian(width(0xC7)) + 1)}; }     // extension
    if (tag <= 0xCB) { return {family::other, 0, take(4 * width(0xCA))}; }                 // floating
    if (tag <= 0xCF) { return {family::number, big_endian(width(0xCC))}; }
    if (tag <= 0xD3) { return signed_item(width(0xD0)); }
    if (tag <= 0xD8) { return {family::other, 0, take(width(0xD4) + 1)}; }                 // fixed extension
    if (tag <= 0xDB) { return {family::string, 0, take(big_endian(width(0xD9)))}; }
    if (tag <= 0xDD) { return {family::array, big_endian(2 * width(0xDC))}; }
    if (tag <= 0xDF) { return {family::map, big_endian(2 * width(0xDE))}; }
    // clang-format on
    return {};  // a small negative number
  }

  item signed_item(std::uint64_t length) {
    const std::uint64_t value = big_endian(length);
    return {(value >> (8 * length - 1)) == 0 ? family::number : family::other, value};
  }

  item expect(family kind) {
    const item next = read_item();
    ok_ = ok_ && next.kind == kind;
    return ok_ ? next : item{};
  }

  byte_view bytes_;
  std::uint64_t position_ = 0;
  bool ok_ = true;
};

}  // namespace tlaunch::inline v1::detail::hip
