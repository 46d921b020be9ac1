// What the library exports: its controls, and the functions of libc and libdrm that it stands in front of.
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <libdrm/amdgpu.h>
#include <sys/ioctl.h>

#include <cstdarg>
#include <cstdio>
#include <kfd.hpp>

#include "requests.hpp"

namespace kfd {

bool choose_devices(const std::string& devices) { return the<topology>().choose(devices); }
void observe_dispatches(observer watcher) { dispatch_observer = watcher; }
void wait_until_idle() { the<command_processor>().wait_until_idle(); }
std::string take_faults() { return the<faults>().take(); }
std::span<const std::byte> memory_before(std::uint64_t address) { return the<memory>().before(address, 1); }
std::size_t allocated_bytes() { return the<memory>().allocated_bytes(); }

namespace {

[[gnu::constructor]] void start() {
  setenv("HSA_ENABLE_SDMA", "0", 1);  // copies then run as kernels
}

[[gnu::destructor]] void finish() {
  the<topology>().remove_files();
  if (const std::string left = take_faults(); !left.empty()) {
    std::fprintf(stderr, "The stand-in for AMD's driver saw faults:\n%s", left.c_str());
    std::fflush(nullptr);
    std::_Exit(1);
  }
}

template <class Function>
Function* libc(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

/// By descriptor. Each is really /dev/null, so no device is ever touched.
std::array<std::atomic<bool>, 4096> device_files{};

bool is_device(int file) {
  return static_cast<std::size_t>(file) < device_files.size() && device_files[static_cast<std::size_t>(file)];
}

int open_device() {
  const int file = open("/dev/null", O_RDWR | O_CLOEXEC);
  device_files.at(static_cast<std::size_t>(file)) = true;
  return file;
}

std::string redirected(std::string_view path) {
  constexpr std::string_view described = "/sys/devices/virtual/kfd/kfd/topology";
  return path.starts_with(described) ? the<topology>().folder() + std::string{path.substr(described.size())}
                                     : std::string{path};
}

}  // namespace
}  // namespace kfd

#pragma GCC visibility push(default)
extern "C" {

int open(const char* path, int flags, ...) {
  static const auto next = kfd::libc<int(const char*, int, ...)>(open, "open");
  if (const std::string_view name = path; name == "/dev/kfd" || name.starts_with("/dev/dri/renderD")) {
    return kfd::open_device();
  }
  std::va_list rest;
  va_start(rest, flags);
  const mode_t mode = va_arg(rest, mode_t);
  va_end(rest);
  return next(path, flags, mode);
}

int close(int file) {
  static const auto next = kfd::libc(close, "close");
  if (kfd::is_device(file)) {
    kfd::device_files[static_cast<std::size_t>(file)] = false;
  }
  return next(file);
}

FILE* fopen(const char* path, const char* mode) {
  static const auto next = kfd::libc<FILE*(const char*, const char*)>(fopen, "fopen");
  return next(kfd::redirected(path).c_str(), mode);
}

DIR* opendir(const char* path) {
  static const auto next = kfd::libc<DIR*(const char*)>(opendir, "opendir");
  return next(kfd::redirected(path).c_str());
}

int ioctl(int file, unsigned long code, ...) noexcept {
  static const auto next = kfd::libc(ioctl, "ioctl");
  std::va_list rest;
  va_start(rest, code);
  void* const argument = va_arg(rest, void*);
  va_end(rest);
  if (!kfd::is_device(file)) {
    return next(file, code, argument);
  }
  errno = kfd::serve_request(code, argument);
  return errno == 0 ? 0 : -1;
}

// Device memory at a fixed address was mapped when it was allocated.
void* mmap(void* address, std::size_t size, int protection, int flags, int file, off_t offset) noexcept {
  static const auto next = kfd::libc(mmap, "mmap");
  if (!kfd::is_device(file)) {
    return next(address, size, protection, flags, file, offset);
  }
  return (flags & MAP_FIXED) != 0 ? address
                                  : next(address, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

// NOLINTBEGIN(readability-identifier-naming): libdrm's names
int drmOpenRender(int /*minor*/) { return kfd::open_device(); }
int drmClose(int file) { return close(file); }
// NOLINTEND(readability-identifier-naming)

int amdgpu_device_initialize(int /*file*/, std::uint32_t* major, std::uint32_t* minor,
                             amdgpu_device_handle* device) {
  *major = 3;
  *minor = 57;
  *device = reinterpret_cast<amdgpu_device_handle>(&kfd::device_files);  // any but null
  return 0;
}

int amdgpu_device_deinitialize(amdgpu_device_handle /*device*/) { return 0; }
int amdgpu_device_get_fd(amdgpu_device_handle /*device*/) { return kfd::open_device(); }
const char* amdgpu_get_marketing_name(amdgpu_device_handle /*device*/) { return "No GPU: a stand-in"; }

// The family is gfx1100's, whose image library crashes without it. gfx942 has no images.
int amdgpu_query_gpu_info(amdgpu_device_handle /*device*/, amdgpu_gpu_info* info) {
  *info = {};
  info->family_id = 145;
  info->chip_external_rev = 1;
  info->gpu_counter_freq = 1'000'000;  // kHz
  return 0;
}
}
#pragma GCC visibility pop
