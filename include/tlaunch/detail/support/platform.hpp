#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "lean.hpp"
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
TLAUNCH_COLD inline lean_vector<std::string> environment_folders(const char* name) {
  const std::string list = environment(name);
  lean_vector<std::string> folders;
  for (std::string_view rest = list; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(list_separator));
    if (!folder.empty()) {
      folders.push_back(std::string(folder));
    }
    rest.remove_prefix(folder.empty() ? 1 : folder.size());
  }
  return folders;
}

inline std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }
inline std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/')); }

}  // namespace tlaunch::inline v1::detail::platform
