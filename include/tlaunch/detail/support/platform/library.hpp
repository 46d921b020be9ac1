#pragma once

#include <string>

namespace tlaunch::inline v1::detail::platform {

/// A driver's library is never closed: drivers leave threads and exit handlers behind.
struct library {
  void* handle = nullptr;
  std::string path;
  std::string failure;                            ///< The loader's words, if `handle` is null.
  void* (*finder)(const char* symbol) = nullptr;  ///< Stands in for the loader.
};

}  // namespace tlaunch::inline v1::detail::platform
