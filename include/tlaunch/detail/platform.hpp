#pragma once

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

// All that tlaunch asks of the operating system.
namespace tlaunch::inline v1::detail::platform {

/// Libraries are never closed: drivers leave threads and exit handlers behind.
struct library {
  void* handle = nullptr;
  std::string path;
  std::string failure;  ///< The loader's words, if `handle` is null.

  [[nodiscard]] void* find(const char* symbol) const { return ::dlsym(handle, symbol); }
};

inline library open_with(const std::string& path, int flags) {
  void* handle = ::dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL | flags);
  const char* failure = handle == nullptr ? ::dlerror() : nullptr;
  return {handle, path, failure != nullptr ? failure : ""};
}

inline library open_library(const std::string& path) { return open_with(path, 0); }
inline library reopen_loaded_library(const std::string& path) { return open_with(path, RTLD_NOLOAD); }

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

/// The non-empty entries of a variable such as PATH.
inline std::vector<std::string> environment_folders(const char* name) {
  const std::string list = environment(name) + ':';
  std::vector<std::string> folders;
  for (std::size_t start = 0, end = 0; (end = list.find(':', start)) != std::string::npos; start = end + 1) {
    if (end != start) {
      folders.push_back(list.substr(start, end - start));
    }
  }
  return folders;
}

/// With every link followed. Empty if there is no such file.
inline std::string real_path(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  return ::realpath(path.c_str(), resolved.data()) != nullptr ? resolved.data() : "";
}

inline std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }
inline std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/')); }

inline long process_id() { return ::getpid(); }

}  // namespace tlaunch::inline v1::detail::platform
