#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "detail/support/read_file.hpp"
#include "result.hpp"

namespace tlaunch::inline v1 {
namespace detail {

struct module_access {
  static auto& code_of(const auto& module) { return *module.code_; }
};

}  // namespace detail

/// A device binary, such as `hip::module`. It copies and reads its bytes, and touches no driver.
/// Copies and kernels share the code, which is loaded on first use and unloaded with the last of them.
template <class Backend>
class gpu_module {
  using shared_code = typename Backend::driver_::module_code;

 public:
  TLAUNCH_THROWS explicit gpu_module(std::span<const std::byte> bytes)
      : gpu_module(try_create(bytes).value()) {}

  static result<gpu_module> try_create(std::span<const std::byte> bytes) {
    if (bytes.size() > detail::limits::file_bytes) {
      return detail::too_large(detail::limits::file_bytes);
    }
    auto code = shared_code::read(bytes);
    if (!code) {
      return code.error();
    }
    return gpu_module(std::move(*code));
  }

  TLAUNCH_THROWS static gpu_module from_file(const std::string& path) { return try_from_file(path).value(); }

  static result<gpu_module> try_from_file(const std::string& path) {
    const auto bytes = detail::read_file(path);
    auto code = bytes ? try_create(*bytes) : bytes.error();
    if (!code) {
      return detail::about("file", path, code.error());
    }
    return code;
  }

  // Moving copies, so that no module is ever empty.
  gpu_module(const gpu_module&) = default;
  gpu_module& operator=(const gpu_module&) = default;
  ~gpu_module() = default;

 private:
  friend typename Backend::entry_;
  friend detail::module_access;

  explicit gpu_module(std::shared_ptr<shared_code> code) : code_(std::move(code)) {}

  std::shared_ptr<shared_code> code_;
};

}  // namespace tlaunch::inline v1
