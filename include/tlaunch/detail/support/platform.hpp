#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "platform/library.hpp"

#ifdef _WIN32
#include "platform/windows.hpp"
#else
#include "platform/linux.hpp"
#endif

// All that tlaunch asks of the operating system. Each file under platform/ defines the same names.
namespace tlaunch::inline v1::detail::platform {

inline void* find_symbol(const library& source, const char* symbol) {
  return source.finder != nullptr ? source.finder(symbol) : find_exported(source.handle, symbol);
}

/// The non-empty entries of a variable such as PATH.
inline std::vector<std::string> environment_folders(const char* name) {
  const std::string list = environment(name) + list_separator;
  std::vector<std::string> folders;
  for (std::size_t start = 0, end = 0; (end = list.find(list_separator, start)) != std::string::npos;
       start = end + 1) {
    if (end != start) {
      folders.push_back(list.substr(start, end - start));
    }
  }
  return folders;
}

inline std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }
inline std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/')); }

}  // namespace tlaunch::inline v1::detail::platform
