#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "image.hpp"

namespace npu_double {

using address = std::uint64_t;

enum result : int {
  success = 0,
  bad_parameter = 107000,
  bad_device = 107001,
  no_context = 107002,
  foreign_stream = 107003,
  unsupported = 207000,
  out_of_memory = 207001,
  internal_error = 507000,
  stream_pending = 507004,
  ai_core_fault = 507015,
  duplicate_kernel = 507028,
  vector_core_fault = 507035,
};

inline constexpr int device_count = 2;
inline constexpr unsigned char poison = 0xCD;

template <class T>
T read(const void* bytes, std::size_t offset = 0) {
  T value{};
  std::memcpy(&value, static_cast<const char*>(bytes) + offset, sizeof value);
  return value;
}

template <class T>
void write(void* bytes, std::size_t offset, T value) {
  std::memcpy(static_cast<char*>(bytes) + offset, &value, sizeof value);
}

inline bool all_zero(const void* bytes, std::size_t from, std::size_t to) {
  const auto* first = static_cast<const char*>(bytes);
  return std::all_of(first + from, first + to, [](char byte) { return byte == 0; });
}

inline address address_of(const void* pointer) { return reinterpret_cast<address>(pointer); }

struct range {
  address first = 0;
  std::uint64_t bytes = 1;

  [[nodiscard]] bool overlaps(const range& other) const {
    return std::max(first, other.first) < std::min(first + bytes, other.first + other.bytes);
  }
};

struct allocation {
  int device = 0;
  std::uint64_t bytes = 0;
  std::vector<unsigned char> contents{};  ///< Empty until it is touched.
};

struct work {
  std::function<int()> run;
  std::vector<range> uses{};       ///< Memory and binaries.
  std::vector<range> exclusive{};  ///< What no other stream may have queued.
};

struct stream {
  int device = 0;
  std::deque<work> queued{};
};

struct binary {
  int device = 0;
  std::uint32_t magic = 0;
  std::map<std::string, kernel> kernels{};
};

struct function {
  address binary = 0;
  std::string stub_name;
  kernel compiled;
};

struct launch {
  function launched;
  std::vector<unsigned char> block;
  std::uint32_t blocks = 0;
  void* stream = nullptr;
  int device = 0;
};

struct planned_failure {
  int code = 0;
  int skipped = 0;
};

struct state {
  std::string chip = "Ascend910B4";
  std::uint64_t capacity = std::uint64_t{64} << 30;
  address next_address = 0x1240'0000'0000;  ///< Not mapped on the host, and never used twice.
  std::map<address, allocation> memory;
  std::map<address, std::vector<unsigned char>> pinned;
  std::map<address, stream> streams{{0, {0}}, {1, {1}}};  ///< Each device's default stream is at its index.
  std::map<address, binary> binaries;
  std::map<const void*, function> functions;  ///< Stubs are remembered after their binary is gone.
  std::deque<launch> launches;
  std::map<std::pair<int, int>, std::int64_t> limits;
  std::map<std::string, int> calls;
  std::map<std::string, planned_failure> failures;
  std::string violations;
  std::string profile;
  std::vector<std::string> hashed;
  std::uint64_t clock = 0;
  std::string replayed_log;
  std::uint64_t replayed_length = 0;

  [[nodiscard]] bool is_950() const { return chip.starts_with("Ascend950"); }
  [[nodiscard]] bool is_310() const { return chip.starts_with("Ascend310"); }
  [[nodiscard]] std::uint32_t ai_cores() const { return is_950() ? 32 : is_310() ? 1 : 20; }
  [[nodiscard]] std::uint32_t vector_cores() const { return is_950() ? 64 : is_310() ? 1 : 40; }
  static address ffts_address(int device) { return 0xFF75'0000'0000 + 0x1000 * static_cast<address>(device); }

  /// Notes a violation unless the rule holds.
  bool require(bool holds, const std::string& otherwise) {
    violations += holds ? "" : otherwise + "\n";
    return holds;
  }

  /// Aligned to 64 bytes and no more.
  address new_address(std::uint64_t bytes) {
    const address made = next_address + 64;
    next_address += (bytes + 8191) / 4096 * 4096;
    return made;
  }

  /// The allocation of that device that holds all of the range.
  auto holder(int device, const range& wanted) {
    auto found = memory.upper_bound(wanted.first);
    if (found == memory.begin()) {
      return memory.end();
    }
    --found;
    const std::uint64_t offset = wanted.first - found->first;
    const bool inside = offset <= found->second.bytes && wanted.bytes <= found->second.bytes - offset;
    return inside && found->second.device == device ? found : memory.end();
  }
  bool is_live(int device, const range& wanted) { return holder(device, wanted) != memory.end(); }

  /// Null, and a violation, if the range is not live.
  unsigned char* touch(int device, const range& wanted) {
    const auto found = holder(device, wanted);
    if (!require(found != memory.end(), "an access outside the device's live memory")) {
      return nullptr;
    }
    found->second.contents.resize(found->second.bytes, poison);
    return found->second.contents.data() + (wanted.first - found->first);
  }

  [[nodiscard]] bool is_queued(const range& wanted, std::vector<range> work::* list = &work::uses,
                               const stream* except = nullptr) const {
    for (const auto& [handle, other] : streams) {
      for (const work& next : other.queued) {
        if (&other != except &&
            std::ranges::any_of(next.*list, [&](const range& used) { return used.overlaps(wanted); })) {
          return true;
        }
      }
    }
    return false;
  }
};

/// Runs a stream's work, and returns its first fault.
inline int drain(stream& waited) {
  int outcome = success;
  for (; !waited.queued.empty(); waited.queued.pop_front()) {
    const int ran = waited.queued.front().run();
    outcome = outcome != success ? outcome : ran;
  }
  return outcome;
}

struct process {
  std::mutex mutex;
  state current;
  int resets = 0;
  int (*profiler_callback)(std::uint32_t, void*, std::uint32_t) = nullptr;
};

/// Defined in libruntime.so, and shared with libprofapi.so.
process& the_process();

/// Every entry point: counts the call, and fails it if that was planned.
template <class Body>
int enter(const char* name, Body body) {
  const std::lock_guard lock(the_process().mutex);
  state& now = the_process().current;
  ++now.calls[name];
  if (const auto planned = now.failures.find(name);
      planned != now.failures.end() && planned->second.skipped-- == 0) {
    return now.failures.extract(planned).mapped().code;
  }
  return body(now);
}

}  // namespace npu_double
