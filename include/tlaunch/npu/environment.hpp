#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "../detail/support/platform.hpp"
#include "../detail/support/text.hpp"
#include "../result.hpp"

namespace tlaunch::inline v1::detail::npu {

/// These chips' runtimes hand out an FFTS address, although their kernels take none.
inline bool predates_ffts(std::string_view arch) { return arch == "Ascend910A" || arch == "Ascend310B4"; }

inline bool takes_ffts(std::string_view arch) {
  return !predates_ffts(arch) && !arch.starts_with("Ascend910_95") && !arch.starts_with("Ascend950");
}

/// triton-ascend's variables.
struct environment {
  bool task_queue = flag("TRITON_ENABLE_TASKQUEUE", true);
  bool compile_only = flag("TRITON_COMPILE_ONLY");
  bool register_only = flag("TRITON_REGISTER_TENSOR_MSPROF");
  bool device_print = flag("TRITON_DEVICE_PRINT");
  bool grid_warning = flag("TRITON_GRID_WARN_PRINT");
  std::optional<bool> auto_map = given_flag("TRITON_ALL_BLOCKS_PARALLEL");
  bool sanitizer = flag("TRITON_ENABLE_SANITIZER");
  bool disable_ffts = flag("TRITON_DISABLE_FFTS");
  std::string arch = platform::environment("TRITON_ASCEND_ARCH");

  /// Read on first use, and never destroyed: static destructors may launch.
  static const environment& get() {
    static const auto* const variables = new environment;
    return *variables;
  }

  [[nodiscard]] bool ffts_for(std::string_view target) const {
    return !disable_ffts && takes_ffts(target.empty() ? arch : target);
  }

  status check_arch() const {
    constexpr std::array<std::string_view, 18> chips{
        "910B1",    "910B2",    "910B3",    "910B4",    "310B1",    "310B2",
        "310B3",    "310B4",    "910_9362", "910_9372", "910_9381", "910_9382",
        "910_9391", "910_9392", "910_9579", "910_9581", "910_9589", "910_9599"};
    if (arch.empty()) {
      return {};
    }
    std::string known;
    for (const std::string_view chip : chips) {
      const std::string name = text({"Ascend", chip});
      if (arch == name) {
        return {};
      }
      append_item(known, name);
    }
    return fail(errc::bad_argument, {"TRITON_ASCEND_ARCH: expected one of ", known, ", got '", arch, "'"});
  }

 private:
  static bool flag(const char* name, bool fallback = false) { return given_flag(name).value_or(fallback); }

  static std::optional<bool> given_flag(const char* name) {
    std::string value = platform::environment(name);
    for (char& letter : value) {
      letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return value.empty() ? std::nullopt : std::optional(value == "true" || value == "1");
  }
};

}  // namespace tlaunch::inline v1::detail::npu
