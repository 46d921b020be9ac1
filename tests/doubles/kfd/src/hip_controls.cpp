// Those of the HIP double's controls that make sense over AMD's own runtime. Launch records are made from the
// packets that reach the device. README.md says what they lack.
#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <hip_double.hpp>
#include <hip_double_api.hpp>
#include <kfd.hpp>
#include <optional>

#include "code_object.hpp"
#include "loaded_image.hpp"

extern "C" {
int hipRuntimeGetVersion(int* version);
const char* hipApiName(std::uint32_t entry);
void hipRegisterTracerCallback(int (*callback)(std::uint32_t domain, std::uint32_t entry, void* data));
}

namespace hip_double {
namespace {

struct loaded_kernel {
  std::string_view image;  // up to the descriptor, which comes after the metadata
  std::string_view name;
};

/// Nothing for the kernels with which the runtime copies and fills memory.
std::optional<loaded_kernel> programs_kernel_at(std::uint64_t descriptor) {
  constexpr std::size_t page = 4096;
  const auto bytes = kfd::memory_before(descriptor);
  const std::string_view before{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  for (std::size_t pages = (before.size() + page - 1) / page; pages-- > 0;) {
    if (const auto image = before.substr(pages * page); image.starts_with(ELFMAG)) {
      for (const auto& [name, offset] : descriptors_in(&image.front())) {
        if (offset == image.size() && !name.starts_with("__amd_rocclr")) {
          return loaded_kernel{image, name};
        }
      }
      break;
    }
  }
  return {};
}

struct kept_launch {
  launch_record record;
  std::vector<std::byte> kernarg;
};

/// The stand-in's thread uses this while it has work, and the controls once it has none.
struct observations {
  mode launch_mode = mode::execute;
  long watchdog = amdgpu::default_watchdog;
  std::deque<kept_launch> launches;
  std::map<std::string, std::vector<kernel_info>, std::less<>> kernels_by_image;

  const kernel_info& describe(const loaded_kernel& kernel) {
    auto& kernels = kernels_by_image[std::string{kernel.image}];
    if (kernels.empty()) {
      kernels = kernels_in(kernel.image);
    }
    return *std::ranges::find(kernels, kernel.name, &kernel_info::name);
  }

  void record(const amdgpu::dispatch& job, int device, const kernel_info& info) {
    auto& [record, kernarg] = launches.emplace_back();
    kernarg.resize(info.explicit_bytes);
    for (const auto& [offset, size, kind] : info.parameters) {
      std::memcpy(&kernarg[offset], job.memory(job.kernarg + offset, size), size);
    }
    record.kernel = info.name.c_str();
    record.kernarg = kernarg.data();
    record.kernarg_size = kernarg.size();
    for (std::size_t axis = 0; axis < 3; ++axis) {
      record.grid[axis] = job.threads[axis] / job.block[axis];
      record.block[axis] = job.block[axis];
      record.cluster[axis] = 1;
    }
    record.shared_bytes = job.lds_bytes - info.static_lds;
    record.device = device;
    record.cooperative = static_cast<int>(job.cooperative);
    record.function = reinterpret_cast<void*>(job.descriptor);
  }
};

observations& seen = *new observations;  // kernels may run while the process exits

observations& seen_when_idle() {
  kfd::wait_until_idle();
  return seen;
}

bool observe(amdgpu::dispatch& job, int device) {
  const auto kernel = programs_kernel_at(job.descriptor);
  if (!kernel) {
    return true;
  }
  if (seen.launch_mode != mode::discard) {
    seen.record(job, device, seen.describe(*kernel));
  }
  job.watchdog = seen.watchdog;
  return seen.launch_mode == mode::execute;
}

std::array<std::atomic<long>, 1024> calls{};

/// Each entry point asks whether a profiler wants to trace it. The answer is no.
int count_call(std::uint32_t domain, std::uint32_t entry, void* /*data*/) {
  constexpr std::uint32_t hip_api = 3;
  if (domain == hip_api) {
    ++calls.at(entry);
  }
  return -1;
}

const char* default_devices() {
  const char* const chosen = std::getenv("HIP_DOUBLE_DEVICES");
  return chosen != nullptr ? chosen : "gfx942,gfx1100";
}

[[gnu::constructor]] void start() {
  kfd::choose_devices(default_devices());
  kfd::observe_dispatches(observe);
  hipRegisterTracerCallback(count_call);
}

}  // namespace
}  // namespace hip_double

using hip_double::seen_when_idle;

void hip_double_reset(const char* devices) {
  seen_when_idle() = {};
  if (!kfd::choose_devices(devices != nullptr ? devices : hip_double::default_devices())) {
    std::fputs("The real runtime has started with other devices: run this case by itself.\n", stderr);
    std::abort();
  }
  hipSetDevice(0);
  hipGetLastError();
  std::ranges::fill(hip_double::calls, 0);
}

long hip_double_calls(const char* entry) {
  long total = 0;
  for (std::uint32_t id = 0; const long count : hip_double::calls) {
    total += count != 0 && (entry == nullptr || std::strcmp(hipApiName(id), entry) == 0) ? count : 0;
    ++id;
  }
  return total;
}

int hip_double_release() {
  int version = 0;
  hipRuntimeGetVersion(&version);
  return version / 100'000;
}

int hip_double_is_real() { return 1; }
void hip_double_set_mode(hip_double::mode mode) { seen_when_idle().launch_mode = mode; }
void hip_double_set_watchdog(long branches) { seen_when_idle().watchdog = branches; }
std::size_t hip_double_launch_count() { return seen_when_idle().launches.size(); }
std::size_t hip_double_device_bytes() { return kfd::allocated_bytes(); }

const hip_double::launch_record* hip_double_launch(std::size_t index) {
  const auto& launches = seen_when_idle().launches;
  return index < launches.size() ? &launches[index].record : nullptr;
}

const char* hip_double_take_violations() {
  thread_local std::string text;
  kfd::wait_until_idle();
  text = kfd::take_faults();
  return text.c_str();
}
