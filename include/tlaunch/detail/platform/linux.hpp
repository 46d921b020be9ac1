#pragma once

#include <dlfcn.h>
#include <link.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "library.hpp"

namespace tlaunch::inline v1::detail::platform {

inline constexpr bool is_windows = false;
inline constexpr char list_separator = ':';

inline void* find_exported(void* handle, const char* symbol) { return ::dlsym(handle, symbol); }

inline library open_with(const std::string& path, int flags) {
  void* handle = ::dlopen(path.c_str(), ((flags & RTLD_NOW) != 0 ? 0 : RTLD_LAZY) | RTLD_LOCAL | flags);
  const char* failure = handle == nullptr ? ::dlerror() : nullptr;
  return {handle, path, failure != nullptr ? failure : ""};
}

inline library open_library(const std::string& path) { return open_with(path, 0); }
inline library reopen_loaded_library(const std::string& path) { return open_with(path, RTLD_NOLOAD); }

/// Fails on an unresolved import, which would otherwise end the process at its first call.
inline library open_resolved_library(const std::string& path) { return open_with(path, RTLD_NOW); }

inline void close_library(void* handle) { ::dlclose(handle); }

/// As `open_resolved_library`, for a library that is in memory.
inline library open_resolved_copy(std::string_view bytes) {
  const int file = ::memfd_create("tlaunch", MFD_CLOEXEC);
  bool written = file >= 0;
  while (written && !bytes.empty()) {
    const ssize_t count = ::write(file, bytes.data(), bytes.size());
    written = count > 0 || errno == EINTR;
    bytes.remove_prefix(count > 0 ? static_cast<std::size_t>(count) : 0);
  }
  struct stat facts{};
  library opened;
  if (written && ::fstat(file, &facts) == 0) {
    // The loader answers a path that it has seen with the earlier library, and descriptor numbers come round
    // again. Spelling the inode's bits into the path makes it unique while the library is mapped.
    std::string path = "/proc/self/fd/";
    for (ino_t bits = facts.st_ino; bits != 0; bits >>= 1) {
      path += (bits & 1) != 0 ? "./" : "/";
    }
    opened = open_resolved_library(path + std::to_string(file));
  } else {
    opened.failure = std::strerror(errno);
  }
  if (file >= 0) {
    ::close(file);
  }
  return opened;
}

/// Another reference to the shared library that holds this address, if one does.
inline library reopen_library_at(const void* address) {
  Dl_info found{};
  const bool named = ::dladdr(address, &found) != 0 && found.dli_fname != nullptr;
  return named ? reopen_loaded_library(found.dli_fname) : library{};
}

inline std::vector<std::string> loaded_libraries() {
  std::vector<std::string> paths;
  ::dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t /*size*/, void* out) {
        static_cast<std::vector<std::string>*>(out)->emplace_back(
            object->dlpi_name != nullptr ? object->dlpi_name : "");
        return 0;
      },
      &paths);
  return paths;
}

/// Empty if unset, and in a set-uid program, where the caller must not choose what gets loaded.
inline std::string environment(const char* name) {
  const char* value = ::secure_getenv(name);
  return value != nullptr ? value : "";
}

/// With every link followed. Empty if there is no such file.
inline std::string real_path(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  return ::realpath(path.c_str(), resolved.data()) != nullptr ? resolved.data() : "";
}

inline long process_id() { return ::getpid(); }
inline long thread_id() { return ::syscall(SYS_gettid); }

/// How many processors this thread may run on.
inline int available_processors() {
  cpu_set_t allowed{};
  return ::sched_getaffinity(0, sizeof(allowed), &allowed) == 0
             ? CPU_COUNT(&allowed)
             : static_cast<int>(::sysconf(_SC_NPROCESSORS_ONLN));
}

/// Linux ends a process that uses Intel's AMX without having asked. Where there is no AMX, this does nothing.
inline void request_amx() {
#if defined(__x86_64__)
  constexpr int request_permission = 0x1023;
  constexpr int tile_data = 18;
  ::syscall(SYS_arch_prctl, request_permission, tile_data);
#endif
}

}  // namespace tlaunch::inline v1::detail::platform
