#pragma once

#include <array>
#include <bit>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

#include "../lean.hpp"
#include "libc.hpp"
#include "library.hpp"

namespace tlaunch::inline v1::detail::platform {

inline constexpr bool is_windows = false;
inline constexpr char list_separator = ':';

inline void* find_exported(void* handle, const char* symbol) { return libc::dlsym(handle, symbol); }

TLAUNCH_COLD inline library open_with(const std::string& path, int flags) {
  void* handle = libc::dlopen(path.c_str(), flags);
  const char* failure = handle == nullptr ? libc::dlerror() : nullptr;
  return {handle, path, failure != nullptr ? failure : ""};
}

inline library open_library(const std::string& path) { return open_with(path, libc::bind_lazily); }
inline library reopen_loaded_library(const std::string& path) {
  return open_with(path, libc::bind_lazily | libc::only_if_loaded);
}

/// Fails on an unresolved import, which would otherwise end the process at its first call.
inline library open_resolved_library(const std::string& path) { return open_with(path, libc::bind_now); }

inline void close_library(void* handle) { libc::dlclose(handle); }

/// As `open_resolved_library`, for a library that is in memory.
inline library open_resolved_copy(std::string_view bytes) {
  const int file = libc::memfd_create("tlaunch", libc::close_on_exec);
  bool written = file >= 0;
  while (written && !bytes.empty()) {
    const long count = libc::write(file, bytes.data(), bytes.size());
    written = count > 0 || errno == EINTR;
    bytes.remove_prefix(count > 0 ? static_cast<std::size_t>(count) : 0);
  }
  libc::file_facts facts{};
  library opened;
  if (written && libc::statx(file, "", libc::of_the_descriptor, libc::wants_inode, &facts) == 0) {
    // The loader answers a path that it has seen with the earlier library, and descriptor numbers come round
    // again. Spelling the inode's bits into the path makes it unique while the library is mapped.
    std::string path = "/proc/self/fd/";
    for (std::uint64_t bits = facts.inode; bits != 0; bits >>= 1) {
      path += (bits & 1) != 0 ? "./" : "/";
    }
    opened = open_resolved_library(path + std::to_string(file));
  } else {
    opened.failure = std::strerror(errno);
  }
  if (file >= 0) {
    libc::close(file);
  }
  return opened;
}

/// Another reference to the shared library that holds this address, if one does.
inline library reopen_library_at(const void* address) {
  libc::address_info found{};
  const bool named = libc::dladdr(address, &found) != 0 && found.path != nullptr;
  return named ? reopen_loaded_library(found.path) : library{};
}

inline lean_vector<std::string> loaded_libraries() {
  lean_vector<std::string> paths;
  libc::dl_iterate_phdr(
      [](libc::loaded_object* object, std::size_t /*size*/, void* out) {
        static_cast<lean_vector<std::string>*>(out)->push_back(object->path != nullptr ? object->path : "");
        return 0;
      },
      &paths);
  return paths;
}

/// Empty if unset, and in a set-uid program, where the caller must not choose what gets loaded.
TLAUNCH_COLD inline std::string environment(const char* name) {
  const char* value = ::secure_getenv(name);
  return value != nullptr ? value : "";
}

/// With every link followed. Empty if there is no such file.
TLAUNCH_COLD inline std::string real_path(const std::string& path) {
  std::array<char, 4096> resolved;  // PATH_MAX
  return ::realpath(path.c_str(), resolved.data()) != nullptr ? resolved.data() : "";
}

inline long process_id() { return libc::getpid(); }

inline long thread_id() {
#if defined(__x86_64__) || defined(__aarch64__)
  return libc::syscall(libc::call_gettid);  // glibc has the function only from 2.30
#else
  return libc::gettid();
#endif
}

/// How many processors this thread may run on.
inline int available_processors() {
  libc::processor_set allowed{};
  if (libc::sched_getaffinity(0, sizeof(allowed), &allowed) != 0) {
    return libc::get_nprocs();
  }
  int count = 0;
  for (const std::uint64_t bits : allowed) {
    count += std::popcount(bits);
  }
  return count;
}

/// Linux ends a process that uses Intel's AMX without having asked. Where there is no AMX, this does nothing.
inline void request_amx() {
#if defined(__x86_64__)
  constexpr int request_permission = 0x1023;
  constexpr int tile_data = 18;
  libc::syscall(libc::call_arch_prctl, request_permission, tile_data);
#endif
}

}  // namespace tlaunch::inline v1::detail::platform
