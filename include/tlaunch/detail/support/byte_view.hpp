#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace tlaunch::inline v1::detail {

/// Untrusted bytes. No access leaves them: past the end, numbers read as zero and slices as empty.
class byte_view {
 public:
  byte_view() = default;
  byte_view(std::span<const std::byte> bytes) : bytes_(bytes) {}

  [[nodiscard]] const std::byte* data() const { return bytes_.data(); }
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  [[nodiscard]] std::string_view chars() const { return {reinterpret_cast<const char*>(data()), size()}; }

  [[nodiscard]] bool has(std::uint64_t offset, std::uint64_t length) const {
    return offset <= size() && length <= size() - offset;
  }

  template <class T>
  [[nodiscard]] T at(std::uint64_t offset) const {
    T value{};
    if (has(offset, sizeof(T))) {
      std::memcpy(&value, data() + offset, sizeof(T));
    }
    return value;
  }

  [[nodiscard]] byte_view slice(std::uint64_t offset, std::uint64_t length) const {
    return has(offset, length) ? byte_view(bytes_.subspan(offset, length)) : byte_view();
  }

 private:
  std::span<const std::byte> bytes_;
};

}  // namespace tlaunch::inline v1::detail
