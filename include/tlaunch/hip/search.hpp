#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../detail/support/platform.hpp"
#include "../detail/support/text.hpp"
#include "../result.hpp"

namespace tlaunch::inline v1::detail::hip {

/// Finds libamdhip64 in the places that Triton looks, though with pip's last, and without running any
/// program.
class runtime_search {
 public:
  result<platform::library> run() {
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
    if ((!on_windows && in_folders("LD_LIBRARY_PATH", platform::environment_folders("LD_LIBRARY_PATH"))) ||
        under_variable("HIP_PATH") || in_folders("beside hipconfig on PATH", hipconfig_folders()) ||
        under_variable("ROCM_PATH") || by_the_loader() ||
        (!on_windows && in_folders("the default install", {"/opt/rocm/lib"})) ||
        in_folders("pip's ROCm SDK or PyTorch", pip_folders())) {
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
  static std::string loaded_copy(const std::string& preferred) {
    std::string copy;
    for (const std::string& path : platform::loaded_libraries()) {
      if (is_runtime(path) && (copy.empty() || (!preferred.empty() && platform::real_path(path) ==
                                                                          platform::real_path(preferred)))) {
        copy = path;
      }
    }
    return copy;
  }

  static result<platform::library> opened_or_error(const platform::library& library,
                                                   std::string_view source) {
    if (library.handle == nullptr) {
      return fail(errc::runtime_not_found,
                  {"cannot open ", library.path, " (", source, "): ", library.failure});
    }
    return library;
  }

  /// What `hipconfig --path` would print is the folder above its own.
  static std::vector<std::string> hipconfig_folders() {
    for (const std::string& folder : platform::environment_folders("PATH")) {
      if (const std::string program = platform::real_path(folder + "/hipconfig"); !program.empty()) {
        return {text({platform::folder_of(platform::folder_of(program)), library_folder})};
      }
    }
    return {};
  }

  /// Where `pip install` would put packages: the active environment, the user's own folder, and the prefix of
  /// the first Python on PATH.
  static std::vector<std::string> python_prefixes() {
    std::vector<std::string> prefixes;
    for (const auto& [variable, below] :
         {std::pair{"VIRTUAL_ENV", ""}, {"CONDA_PREFIX", ""}, {"HOME", "/.local"}}) {
      if (const std::string root = platform::environment(variable); !root.empty()) {
        prefixes.push_back(root + below);
      }
    }
    for (const std::string& folder : platform::environment_folders("PATH")) {
      if (!platform::real_path(folder + (on_windows ? "/python.exe" : "/python3")).empty()) {
        // Debian's Python is in /usr, and its pip installs into /usr/local.
        prefixes.insert(prefixes.end(), {folder + "/..", folder + (on_windows ? "" : "/../local")});
        break;
      }
    }
    return prefixes;
  }

  static std::vector<std::string> pip_folders() {
    std::vector<std::string> sites{"/Lib/site-packages"};
    for (int minor = 20; minor >= 9 && !on_windows; --minor) {
      for (const char* ending : {"/site-packages", "t/site-packages", "/dist-packages"}) {
        sites.push_back(text({"/lib/python3.", minor, ending}));
      }
    }
    std::vector<std::string> folders;
    for (const std::string& prefix : python_prefixes()) {
      for (const std::string& site : sites) {
        for (const std::string& package :
             {text({"/_rocm_sdk_core", library_folder}), std::string("/torch/lib")}) {
          if (std::string folder = platform::real_path(text({prefix, site, package})); !folder.empty()) {
            folders.push_back(std::move(folder));
          }
        }
      }
    }
    return folders;
  }

  bool under_variable(const char* variable) {
    const std::string root = platform::environment(variable);
    return in_folders(variable,
                      root.empty() ? std::vector<std::string>{} : std::vector{root + library_folder});
  }

  bool in_folders(std::string_view source, const std::vector<std::string>& folders) {
    if (folders.empty()) {
      tried_ += text({"\n  ", source, ": none"});
    }
    for (const std::string& folder : folders) {
      tried_ += text({"\n  ", source, ": ", folder});
      for (const char* name : names) {
        const std::string path = text({folder, "/", name});
        if (!platform::real_path(path).empty() && opens(path)) {
          return true;
        }
      }
    }
    return false;
  }

  bool by_the_loader() {
    tried_ += on_windows ? "\n  the loader's own search (the program's folder, System32):"
                         : "\n  the loader's own search (run paths, ldconfig's cache):";
    for (const char* name : names) {
      if (opens(name)) {
        return true;
      }
    }
    return false;
  }

  bool opens(const std::string& path) {
    found_ = platform::open_library(path);
    if (found_.handle == nullptr) {
      tried_ += text({"\n    ", found_.failure});
    }
    return found_.handle != nullptr;
  }

  platform::library found_;
  std::string tried_;
};

}  // namespace tlaunch::inline v1::detail::hip
