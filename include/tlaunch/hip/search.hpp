#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include "../detail/support/platform.hpp"
#include "../detail/support/text.hpp"
#include "../result.hpp"

namespace tlaunch::inline v1::detail::hip {

/// Finds libamdhip64 in the places that Triton looks, though with pip's last, and without running any
/// program.
class runtime_search {
 public:
  TLAUNCH_COLD result<platform::library> run() {
    const std::string chosen = platform::environment("TRITON_LIBHIP_PATH");
    if (!chosen.empty() && (!is_runtime(chosen) || platform::real_path(chosen).empty())) {
      return fail(errc::runtime_not_found,
                  {"TRITON_LIBHIP_PATH: expected an existing file named ", names[0], ", got '", chosen, "'"});
    }
    // The program's streams and memory belong to the runtime that it already has, so never load a second.
    if (const std::string loaded = loaded_copy(chosen); !loaded.empty()) {
      return opened_or_error(platform::reopen_loaded_library(loaded),
                             "the copy that this process has loaded");
    }
    if (!chosen.empty()) {
      return opened_or_error(platform::open_library(platform::real_path(chosen)), "TRITON_LIBHIP_PATH");
    }
    tried_ = "\n  TRITON_LIBHIP_PATH: not set\n  libraries already loaded: none is HIP";
    using self = runtime_search;
    if ((!on_windows && from("LD_LIBRARY_PATH", &self::on_library_path)) ||
        from("HIP_PATH", &self::under_variable) ||
        from("beside hipconfig on PATH", &self::beside_hipconfig) ||
        from("ROCM_PATH", &self::under_variable) || by_the_loader() ||
        (!on_windows && from("the default install", &self::in_default_install)) ||
        from("pip's ROCm SDK or PyTorch", &self::in_pip_folders)) {
      return found_;
    }
    return fail(errc::runtime_not_found,
                {"no HIP runtime (", names[0],
                 on_windows ? ", amdhip64_6.dll or amdhip64.dll" : ", .so.7, .so.6 or .so.5",
                 ") was found. Tried:", tried_});
  }

 private:
  static constexpr bool on_windows = platform::is_windows;
#ifdef _WIN32
  // The name without a number is ROCm 5's.
  static constexpr std::array<const char*, 3> names{"amdhip64_7.dll", "amdhip64_6.dll", "amdhip64.dll"};
#else
  static constexpr std::array<const char*, 4> names{"libamdhip64.so", "libamdhip64.so.7", "libamdhip64.so.6",
                                                    "libamdhip64.so.5"};
#endif
  static constexpr const char* library_folder = on_windows ? "/bin" : "/lib";

  static bool is_runtime(std::string_view path) {
    const std::string_view name = platform::file_name(path);
    if (on_windows) {
      return name.starts_with("amdhip64") && name.ends_with(".dll");
    }
    return name.ends_with(names[0]) || name.find("libamdhip64.so.") != std::string_view::npos;
  }

  /// Of several, the one that is `preferred`, else the first.
  TLAUNCH_COLD static std::string loaded_copy(const std::string& preferred) {
    std::string copy;
    for (const std::string& path : platform::loaded_libraries()) {
      if (is_runtime(path) && (copy.empty() || (!preferred.empty() && platform::real_path(path) ==
                                                                          platform::real_path(preferred)))) {
        copy = path;
      }
    }
    return copy;
  }

  TLAUNCH_COLD static result<platform::library> opened_or_error(const platform::library& library,
                                                                std::string_view source) {
    if (library.handle == nullptr) {
      return fail(errc::runtime_not_found,
                  {"cannot open ", library.path, " (", source, "): ", library.failure});
    }
    return library;
  }

  /// The first folder on PATH that has the program. Empty if none has.
  TLAUNCH_COLD static std::string folder_with(const char* program) {
    for (const std::string& folder : platform::environment_folders("PATH")) {
      if (!platform::real_path(text({folder, program})).empty()) {
        return folder;
      }
    }
    return {};
  }

  /// What `hipconfig --path` would print is the folder above its own.
  TLAUNCH_COLD bool beside_hipconfig() {
    const std::string folder = folder_with("/hipconfig");
    const std::string program = platform::real_path(text({folder, "/hipconfig"}));
    return !folder.empty() && in_folder({platform::folder_of(platform::folder_of(program)), library_folder});
  }

  TLAUNCH_COLD bool on_library_path() {
    for (const std::string& folder : platform::environment_folders("LD_LIBRARY_PATH")) {
      if (in_folder({folder})) {
        return true;
      }
    }
    return false;
  }

  TLAUNCH_COLD bool under_variable() {
    const std::string root = platform::environment(source_);
    return !root.empty() && in_folder({root, library_folder});
  }

  TLAUNCH_COLD bool in_default_install() { return in_folder({"/opt/rocm/lib"}); }

  /// Where `pip install` would put packages: the active environment, the user's own folder, and the prefix of
  /// the first Python on PATH. Debian's Python is in /usr, and its pip installs into /usr/local.
  TLAUNCH_COLD bool in_pip_folders() {
    const std::string python = folder_with(on_windows ? "/python.exe" : "/python3");
    return in_prefix(platform::environment("VIRTUAL_ENV"), "") ||
           in_prefix(platform::environment("CONDA_PREFIX"), "") ||
           in_prefix(platform::environment("HOME"), "/.local") || in_prefix(python, "/..") ||
           in_prefix(python, on_windows ? "" : "/../local");
  }

  TLAUNCH_COLD bool in_prefix(std::string_view root, const char* below) {
    bool is_found = !root.empty() && in_site({root, below, "/Lib/site-packages"});
    for (int minor = 20; minor >= 9 && !on_windows && !root.empty(); --minor) {
      for (const char* ending : {"/site-packages", "t/site-packages", "/dist-packages"}) {
        is_found = is_found || in_site({root, below, "/lib/python3.", minor, ending});
      }
    }
    return is_found;
  }

  TLAUNCH_COLD bool in_site(std::initializer_list<piece> site) {
    for (const char* package : {on_windows ? "/_rocm_sdk_core/bin" : "/_rocm_sdk_core/lib", "/torch/lib"}) {
      const std::string folder = platform::real_path(text({text(site), package}));
      if (!folder.empty() && in_folder({folder})) {
        return true;
      }
    }
    return false;
  }

  /// Notes it if `look` finds no folder to try.
  TLAUNCH_COLD bool from(const char* source, bool (runtime_search::*look)()) {
    const std::size_t before = tried_.size();
    source_ = source;
    const bool is_found = (this->*look)();
    if (tried_.size() == before) {
      tried_ += text({"\n  ", source, ": none"});
    }
    return is_found;
  }

  TLAUNCH_COLD bool in_folder(std::initializer_list<piece> pieces) {
    const std::string folder = text(pieces);
    tried_ += text({"\n  ", source_, ": ", folder});
    for (const char* name : names) {
      const std::string path = text({folder, "/", name});
      if (!platform::real_path(path).empty() && opens(path)) {
        return true;
      }
    }
    return false;
  }

  TLAUNCH_COLD bool by_the_loader() {
    tried_ += on_windows ? "\n  the loader's own search (the program's folder, System32):"
                         : "\n  the loader's own search (run paths, ldconfig's cache):";
    for (const char* name : names) {
      if (opens(name)) {
        return true;
      }
    }
    return false;
  }

  TLAUNCH_COLD bool opens(const std::string& path) {
    found_ = platform::open_library(path);
    if (found_.handle == nullptr) {
      tried_ += text({"\n    ", found_.failure});
    }
    return found_.handle != nullptr;
  }

  platform::library found_;
  const char* source_ = "";  ///< Of the folders that are being tried.
  std::string tried_;
};

}  // namespace tlaunch::inline v1::detail::hip
