#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "../lean.hpp"
#include "library.hpp"

#ifdef _WIN32

// Declared exactly as <windows.h> does, whose macros (min, near, small, ERROR) must not reach the user.
struct HINSTANCE__;
extern "C" {
__declspec(dllimport) HINSTANCE__* LoadLibraryExA(const char*, void*, unsigned long);
__declspec(dllimport) int GetModuleHandleExA(unsigned long, const char*, HINSTANCE__**);
__declspec(dllimport) unsigned long GetModuleFileNameA(HINSTANCE__*, char*, unsigned long);
__declspec(dllimport) long long (*GetProcAddress(HINSTANCE__*, const char*))();
__declspec(dllimport) int FreeLibrary(HINSTANCE__*);
__declspec(dllimport) unsigned long GetFullPathNameA(const char*, unsigned long, char*, char**);
__declspec(dllimport) unsigned long GetFileAttributesA(const char*);
__declspec(dllimport) unsigned long GetLastError();
__declspec(dllimport) void* GetCurrentProcess();
__declspec(dllimport) unsigned long GetCurrentProcessId();
__declspec(dllimport) unsigned long GetCurrentThreadId();
int K32EnumProcessModules(void*, HINSTANCE__**, unsigned long, unsigned long*);
}

namespace tlaunch::inline v1::detail::platform {

inline constexpr bool is_windows = true;
inline constexpr char list_separator = ';';
inline constexpr unsigned long longest_path = 32768;

inline void* find_exported(void* handle, const char* symbol) {
  return reinterpret_cast<void*>(::GetProcAddress(static_cast<HINSTANCE__*>(handle), symbol));
}

/// Within tlaunch a path has forward slashes. The loader takes only the other kind.
inline std::string with_slashes(std::string path, char slash) {
  std::replace(path.begin(), path.end(), slash == '/' ? '\\' : '/', slash);
  return path;
}

inline library as_opened(HINSTANCE__* handle, const std::string& path) {
  const unsigned long code = handle == nullptr ? ::GetLastError() : 0;
  return {handle, path, handle == nullptr ? path + ": Windows error " + std::to_string(code) : ""};
}

/// Absolute, though links are not followed. Empty if there is no such file.
inline std::string real_path(const std::string& path) {
  constexpr unsigned long no_such_file = 0xFFFF'FFFF;
  std::string full(longest_path, '\0');
  const unsigned long length = ::GetFullPathNameA(path.c_str(), longest_path, full.data(), nullptr);
  const bool exists =
      length != 0 && length < longest_path && ::GetFileAttributesA(full.c_str()) != no_such_file;
  return exists ? with_slashes(full.substr(0, length), '/') : "";
}

/// A bare name is sought beside the program and in System32, never in the current folder.
inline library open_library(const std::string& path) {
  constexpr unsigned long default_folders = 0x1000;
  constexpr unsigned long its_own_folder = 0x100;
  const bool is_bare = path.find_first_of("/\\") == std::string::npos;
  const std::string full = is_bare ? "" : real_path(path);
  const std::string native = with_slashes(full.empty() ? path : full, '\\');
  return as_opened(
      ::LoadLibraryExA(native.c_str(), nullptr, default_folders | (is_bare ? 0 : its_own_folder)), path);
}

inline library reopen_loaded_library(const std::string& path) {
  const std::string native = with_slashes(path, '\\');
  HINSTANCE__* handle = nullptr;
  ::GetModuleHandleExA(0, native.c_str(), &handle);
  return as_opened(handle, path);
}

/// Windows always resolves a library's imports as it loads.
inline library open_resolved_library(const std::string& path) { return open_library(path); }

inline void close_library(void* handle) { ::FreeLibrary(static_cast<HINSTANCE__*>(handle)); }

inline library open_resolved_copy(std::string_view /*bytes*/) {
  return {nullptr, "", "Windows cannot load a library from memory"};
}

inline library reopen_library_at(const void* address) {
  constexpr unsigned long from_address = 4;
  HINSTANCE__* handle = nullptr;
  ::GetModuleHandleExA(from_address, static_cast<const char*>(address), &handle);
  return as_opened(handle, "");
}

inline lean_vector<std::string> loaded_libraries() {
  std::vector<HINSTANCE__*> handles;
  for (unsigned long bytes = 0, needed = sizeof(void*); needed > bytes;) {
    bytes = needed;
    handles.resize(bytes / sizeof(void*));
    if (::K32EnumProcessModules(::GetCurrentProcess(), handles.data(), bytes, &needed) == 0) {
      return {};
    }
    handles.resize((needed < bytes ? needed : bytes) / sizeof(void*));
  }
  lean_vector<std::string> paths;
  std::string path(longest_path, '\0');
  for (HINSTANCE__* handle : handles) {
    paths.push_back(
        with_slashes(path.substr(0, ::GetModuleFileNameA(handle, path.data(), longest_path)), '/'));
  }
  return paths;
}

inline std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

inline long process_id() { return static_cast<long>(::GetCurrentProcessId()); }
inline long thread_id() { return static_cast<long>(::GetCurrentThreadId()); }

inline int available_processors() {
  const unsigned count = std::thread::hardware_concurrency();
  return count == 0 ? 1 : static_cast<int>(count);
}

/// Windows grants AMX unasked.
inline void request_amx() {}

}  // namespace tlaunch::inline v1::detail::platform

#endif
