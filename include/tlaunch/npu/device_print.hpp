#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../detail/support/byte_view.hpp"
#include "driver.hpp"
#include "plan.hpp"
#include "print_format.hpp"

namespace tlaunch::inline v1::detail::npu {

/// One block's records: a tag, the value that it announces, and a fragment of a printf format.
class print_decoder {
 public:
  explicit print_decoder(byte_view records) : records_(records) {}

  /// Appends the text. Stops at a record that is malformed or cut short, and returns its offset.
  std::size_t decode(std::string& out) {
    while (next_ < records_.size()) {
      const std::size_t start = next_;
      const auto tag = take<record_tag>();
      if (tag == record_tag::end_of_message) {
        continue;
      }
      const printed_value value = take_value(tag);
      const std::string_view fragment = take_string();
      if (malformed_) {
        return start;
      }
      append_formatted(out, fragment, value);
    }
    return next_;
  }

 private:
  enum class record_tag : std::uint8_t { end_of_message, text, fp32, i64, character, string, pointer };

  byte_view take_bytes(std::size_t count) {
    malformed_ = malformed_ || !records_.has(next_, count);
    return records_.slice(std::exchange(next_, next_ + count), count);
  }

  template <class T>
  T take() {
    return take_bytes(sizeof(T)).template at<T>(0);
  }

  /// The length is signed on the device; as unsigned, a negative one is past the end of any block.
  std::string_view take_string() {
    const std::string_view bytes = take_bytes(take<std::uint16_t>()).chars();
    return bytes.substr(0, bytes.find('\0'));
  }

  printed_value take_value(record_tag tag) {
    switch (tag) {
      case record_tag::fp32:
        return take<float>();
      case record_tag::i64:
        return take<std::int64_t>();
      case record_tag::character:
        return take<char>();
      case record_tag::string:
        return take_string();
      case record_tag::pointer:
        return take<printed_address>();
      default:
        malformed_ = tag != record_tag::text;
        return {};
    }
  }

  byte_view records_;
  std::size_t next_ = 0;
  bool malformed_ = false;
};

/// The device memory that one launch prints into: a header that describes it, then a log for each block.
class print_region {
 public:
  status open(const driver& api, const place& where, std::uint32_t blocks) {
    const std::uint64_t bytes = header_room + blocks * log_bytes;
    auto memory = allocate(api, where, bytes, "device print");
    if (!memory) {
      return memory.error();
    }
    memory_ = std::move(*memory);
    blocks_ = blocks;
    const struct {
      const void* logs;
      std::uint64_t blocks;
      std::uint64_t capacity;
    } header{log_of(0), blocks, capacity};
    const int zeroed = api.fill(address(), bytes, 0, bytes);
    return driver::check(
        zeroed != 0 ? zeroed : api.copy(address(), bytes, &header, sizeof header, host_to_device),
        "preparing device print");
  }

  [[nodiscard]] void* address() const { return memory_.get(); }

  /// Requires that the kernel has finished.
  TLAUNCH_THROWS status print_and_close(const driver& api, const plan& kernel) {
    std::vector<std::byte> log(log_bytes);
    for (std::uint32_t block = 0; block < blocks_; ++block) {
      if (const int copied = api.copy(log.data(), log_bytes, log_of(block), log_bytes, device_to_host)) {
        return driver::failure(copied, "reading device print");
      }
      print(kernel, static_cast<int>(block), byte_view(log));
    }
    return driver::check(api.free_now(memory_.release()), "freeing device print");
  }

 private:
  static constexpr std::uint64_t header_room = 512;
  static constexpr std::uint64_t records_offset = 64;
  static constexpr std::uint64_t capacity = 16384;
  static constexpr std::uint64_t log_bytes = records_offset + capacity;

  [[nodiscard]] const void* log_of(std::uint32_t block) const {
    return static_cast<const std::byte*>(address()) + header_room + block * log_bytes;
  }

  TLAUNCH_THROWS static void print(const plan& kernel, int block, byte_view log) {
    const auto used = log.at<std::uint64_t>(0);
    std::string decoded;
    const std::size_t end =
        print_decoder(log.slice(records_offset, used < capacity ? used : capacity)).decode(decoded);
    if (!decoded.empty()) {
      kernel.say(block, decoded);
    }
    if (used > capacity) {
      kernel.say(-1, text({"block ", block, " printed ", used, " bytes, but there is room for ", capacity}));
    } else if (end != used) {
      kernel.say(-1, text({"block ", block, " printed a malformed record at byte ", end}));
    }
  }

  device_memory memory_;
  std::uint32_t blocks_ = 0;
};

}  // namespace tlaunch::inline v1::detail::npu
