#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "../detail/support/read_file.hpp"
#include "library.hpp"

namespace tlaunch::inline v1 {
namespace detail::cpu {

class entry;

}  // namespace detail::cpu

namespace cpu {

/// A shared library of kernels. It is loaded at once, which runs its initialisers, and unloaded with the last
/// of its copies and kernels.
class module {
 public:
  TLAUNCH_THROWS explicit module(std::span<const std::byte> bytes) : module(try_create(bytes).value()) {}

  static result<module> try_create(std::span<const std::byte> bytes) {
    if (bytes.size() > detail::limits::file_bytes) {
      return detail::too_large(detail::limits::file_bytes);
    }
    return load(bytes, "");
  }

  /// The path is a file's, as for `fopen`: no library path is searched.
  TLAUNCH_THROWS static module from_file(const std::string& path) { return try_from_file(path).value(); }

  static result<module> try_from_file(const std::string& path) {
    const auto bytes = detail::read_file(path);
    auto code = bytes ? load(*bytes, detail::platform::real_path(path)) : bytes.error();
    if (!code) {
      return detail::about("file", path, code.error());
    }
    return code;
  }

  // Moving copies, so that no module is ever empty.
  // A line must not start with "module", which nvcc would warn of.
  inline module(const module&) = default;
  inline module& operator=(const module&) = default;
  ~module() = default;

 private:
  friend detail::cpu::entry;

  explicit module(std::shared_ptr<const detail::cpu::library> loaded) : library_(std::move(loaded)) {}

  static result<module> load(std::span<const std::byte> bytes, const std::string& path) {
    auto loaded = detail::cpu::library::load(bytes, path);
    if (!loaded) {
      return loaded.error();
    }
    return module(std::move(*loaded));
  }

  std::shared_ptr<const detail::cpu::library> library_;
};

/// The address of a compiled kernel, for `kernel::borrow_unchecked`: any function, or what `dlsym` returned.
class function_handle {
 public:
  function_handle(void* address) : address_(address) {}
  template <class... Parameters>
  function_handle(void (*function)(Parameters...)) : address_(reinterpret_cast<void*>(function)) {}

  [[nodiscard]] void* get() const { return address_; }

 private:
  void* address_;
};

}  // namespace cpu
}  // namespace tlaunch::inline v1
