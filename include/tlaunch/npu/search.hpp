#pragma once

#include <atomic>
#include <string>
#include <string_view>
#include <vector>

#include "../detail/support/driver_library.hpp"

namespace tlaunch::inline v1::detail::npu {

/// The user's stand-in for CANN's libraries, if there is one.
inline std::atomic<void* (*)(const char*)> replacement_runtime{nullptr};
inline std::atomic<bool> runtime_is_open{false};

/// Opens one of CANN's libraries. Their names are common ones, so a file counts only if it has `symbol`.
inline result<platform::library> find_library(const std::string& name, const char* symbol) {
  if (const auto finder = replacement_runtime.load()) {
    return platform::library{nullptr, "the replacement runtime", "", finder};
  }
  // The program's streams and memory belong to the runtime that it already has.
  for (const std::string& path : platform::loaded_libraries()) {
    if (platform::file_name(path) == name) {
      if (auto loaded = platform::reopen_loaded_library(path);
          loaded.handle != nullptr && platform::find_symbol(loaded, symbol) != nullptr) {
        return loaded;
      }
    }
  }
  const std::string home = platform::environment("ASCEND_HOME_PATH");
  const std::vector<std::string> paths =
      home.empty() ? std::vector{name, "/usr/local/Ascend/ascend-toolkit/latest/lib64/" + name}
                   : std::vector{home + "/lib64/" + name, name};
  std::string tried = home.empty() ? "\n  ASCEND_HOME_PATH: not set" : "";
  for (const std::string& path : paths) {
    auto library = platform::open_library(path);
    if (library.handle != nullptr && platform::find_symbol(library, symbol) != nullptr) {
      return library;
    }
    tried += text({"\n  ", library.handle == nullptr ? library.failure : text({path, ": has no ", symbol})});
  }
  return fail(errc::runtime_not_found, {"no Ascend runtime (", name, ") was found. Tried:", tried});
}

template <class Api>
status open_api(Api& table, const std::string& name, const char* symbol) {
  const auto library = find_library(name, symbol);
  if (!library) {
    return library.error();
  }
  symbol_binder symbols(*library);
  table.bind(symbols);
  return symbols.finish("CANN 8.5");
}

}  // namespace tlaunch::inline v1::detail::npu
