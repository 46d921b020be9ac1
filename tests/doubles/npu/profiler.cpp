// libprofapi.so's entry points. Each record is checked, and what it says is kept as a line of text.
#include <unistd.h>

#include "state.hpp"

namespace npu_double {
namespace {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

constexpr u64 first_hash = 0xABCD'0000'0000;
thread_local std::array<u64, 2> last_times;

std::string field(const void* record, std::size_t offset) {
  return std::to_string(read<u32>(record, offset));
}

std::string name_at(state& now, const void* record, std::size_t offset) {
  const u64 index = read<u64>(record, offset) - first_hash;
  return now.require(index < now.hashed.size(), "a record's name is no hash") ? now.hashed[index] : "?";
}

void check_head(state& now, u32 aging, const void* record, u32 data_bytes) {
  now.require(aging == 0 && read<std::uint16_t>(record) == 0x5A5A &&
                  read<std::uint16_t>(record, 2) == 10000 && read<int>(record, 8) == gettid() &&
                  read<u32>(record, 12) == data_bytes,
              "a record's head is wrong");
  now.require(read<u64>(record, data_bytes == 0 ? 24 : 16) == last_times[1],
              "a record's time is not the launch's end");
}

std::string tensor_at(const void* record, std::size_t offset) {
  std::string line = read<u32>(record, offset) == 0   ? " in:"
                     : read<u32>(record, offset) == 1 ? " out:"
                                                      : " ?:";
  line += field(record, offset + 8);
  std::size_t rank = 8;
  while (rank > 0 && read<u32>(record, offset + 8 + 4 * rank) == 0) {
    --rank;
  }
  for (std::size_t axis = 0; axis < rank; ++axis) {
    line += (axis == 0 ? ":" : "x") + field(record, offset + 12 + 4 * axis);
  }
  return line;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int MsprofRegisterCallback(u32 module, int (*callback)(u32, void*, u32)) {
  return enter(__func__, [&](state& now) {
    now.require(module == 8, "the profiler's callback is for the wrong module");
    the_process().profiler_callback = callback;
    return success;
  });
}

u64 MsprofSysCycleTime() {
  enter(__func__, [](state& now) { return last_times = {last_times[1], now.clock += 1000}, success; });
  return last_times[1];
}

u64 MsprofGetHashId(const char* text, std::size_t length) {
  u64 hash = first_hash;
  enter(__func__, [&](state& now) {
    hash += now.hashed.size();
    now.hashed.emplace_back(text, length);
    return success;
  });
  return hash;
}

int MsprofReportApi(u32 aging, const void* record) {
  return enter(__func__, [&](state& now) {
    check_head(now, aging, record, 0);
    now.require(read<u32>(record, 4) == 5 && read<u64>(record, 16) == last_times[0],
                "an API record is wrong");
    now.profile += "launch " + name_at(now, record, 32) + "\n";
    return success;
  });
}

int MsprofReportCompactInfo(u32 aging, void* record, u32 bytes) {
  return enter(__func__, [&](state& now) {
    check_head(now, aging, record, 28);
    now.require(bytes == 64 && read<u32>(record, 4) == 0 && read<u64>(record, 24) == read<u64>(record, 36) &&
                    all_zero(record, 48, 64),
                "a compact record is wrong");
    now.profile += "task " + name_at(now, record, 24) + " type=" + field(record, 32) +
                   " blocks=" + field(record, 44) + "\n";
    return success;
  });
}

int MsprofReportAdditionalInfo(u32 aging, void* record, u32 bytes) {
  return enter(__func__, [&](state& now) {
    check_head(now, aging, record, 232);
    const u32 type = read<u32>(record, 4);
    const u32 count = read<u32>(record, 32);
    const bool is_sound = type == 4 ? count == 1 && all_zero(record, 36, 256)
                                    : type == 1 && count <= 5 && all_zero(record, 36 + 44 * count, 256);
    if (!now.require(bytes == 256 && is_sound, "an additional record is wrong")) {
      return bad_parameter;
    }
    now.profile += (type == 4 ? "context " : "tensors ") + name_at(now, record, 24);
    for (u32 index = 0; type == 1 && index < count; ++index) {
      now.require(read<u32>(record, 40 + 44 * index) == 2, "a tensor's format is not ND");
      now.profile += tensor_at(record, 36 + 44 * index);
    }
    now.profile += "\n";
    return success;
  });
}
}
// NOLINTEND(readability-identifier-naming)

}  // namespace npu_double
