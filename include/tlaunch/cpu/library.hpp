#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../detail/support/elf.hpp"
#include "../detail/support/platform.hpp"
#include "call_plan.hpp"

namespace tlaunch::inline v1::detail::cpu {

inline constexpr std::string_view how_to_link =
    "link triton-shared's output with tlaunch_add_cpu_library, or with tlaunch/cpu/runtime.cpp";

/// The loader maps a truncated file, and the process dies when it reads the missing part. So check it first.
inline result<elf_file> read_shared_library(byte_view file) {
  constexpr std::uint16_t relocatable = 1;
  constexpr std::uint16_t shared_object = 3;
  if (const status supported = check_supported(host); !supported) {
    return supported.error();
  }
  if (!is_elf(file)) {
    return fail(errc::bad_binary, {"expected a shared library, got ", file.size(),
                                   " bytes that are not ELF; if they are assembly text, ", how_to_link});
  }
  if (const auto machine = file.at<std::uint16_t>(18); file.has(0, 64) && machine != host.elf_machine) {
    return fail(errc::bad_binary, {"expected code for ", host.name, ", got code for ",
                                   name_of_machine(machine), " (ELF machine ", machine, ")"});
  }
  auto elf = read_elf(file, host.elf_machine);
  const auto type = file.at<std::uint16_t>(16);
  if (elf && type == relocatable) {
    return fail(errc::bad_binary, {"expected a shared library, got an object file; ", how_to_link});
  }
  if (elf && type != shared_object) {
    return fail(errc::bad_binary, {"expected a shared library, got an ELF file of type ", type});
  }
  return elf;
}

inline constexpr const char* linked_heap_locator_symbol = "tlaunch_cpu_linked_heap_v1";

/// A library may have its own STATIC runtime, which the process-wide symbol of that name would not reach.
inline heap_locator locator_in(const platform::library& opened) {
  void* const own = platform::find_symbol(opened, heap_locator_symbol);
  return reinterpret_cast<heap_locator>(
      own != nullptr ? own : platform::find_symbol(opened, linked_heap_locator_symbol));
}

/// The functions that the library itself defines. Asking the loader would also find data, and all of libc.
inline result<std::vector<std::string>> exported_functions(const elf_file& elf) {
  constexpr std::size_t symbol_size = 24;
  constexpr std::uint8_t function = 2;
  constexpr std::uint8_t indirect_function = 10;
  byte_view symbols;
  std::string_view strings;
  for (const elf_part& section : elf.sections) {
    symbols = section.name == ".dynsym" ? section.bytes : symbols;
    strings = section.name == ".dynstr" ? section.bytes.chars() : strings;
  }
  std::vector<std::string> names;
  for (std::size_t at = 0; symbols.has(at, symbol_size); at += symbol_size) {
    const int type = symbols.at<std::uint8_t>(at + 4) & 0xF;
    const bool is_defined = symbols.at<std::uint16_t>(at + 6) != 0;
    const auto offset = symbols.at<std::uint32_t>(at);
    if (offset >= strings.size() || names.size() == limits::kernels) {
      return fail(errc::bad_binary, {"corrupt symbol table, or more than ", limits::kernels, " functions"});
    }
    const std::string_view rest = strings.substr(offset, limits::name_bytes);
    const std::string_view name = rest.substr(0, rest.find('\0'));
    if (is_defined && (type == function || type == indirect_function) && name != heap_locator_symbol &&
        name != linked_heap_locator_symbol) {
      names.emplace_back(name);
    }
  }
  return names;
}

/// A reference to a loaded library of kernels.
class library {
 public:
  library(platform::library opened, std::vector<std::string> functions)
      : opened_(std::move(opened)),
        functions_(std::move(functions)),
        runtime_(runtime_link::to(locator_in(opened_))) {}
  library(const library&) = delete;
  library& operator=(const library&) = delete;
  ~library() { platform::close_library(opened_.handle); }

  /// `path` is where the bytes came from, or empty.
  static result<std::shared_ptr<const library>> load(byte_view file, const std::string& path) {
    const auto elf = read_shared_library(file);
    auto functions = elf ? exported_functions(*elf) : elf.error();
    if (!functions) {
      return functions.error();
    }
    // The file itself is better, for debuggers and for $ORIGIN. But once a path is loaded the loader never
    // reads it again, even if it has been rebuilt.
    platform::library opened = path.empty() || is_loaded(path) ? platform::open_resolved_copy(file.chars())
                                                               : platform::open_resolved_library(path);
    if (opened.handle == nullptr) {
      return explain_failure(opened);
    }
    return std::shared_ptr<const library>(
        std::make_shared<library>(std::move(opened), std::move(*functions)));
  }

  /// Null for an address in the program itself.
  static std::shared_ptr<const library> holding(const void* address) {
    platform::library opened = platform::reopen_library_at(address);
    return opened.handle != nullptr ? std::make_shared<library>(std::move(opened), std::vector<std::string>())
                                    : nullptr;
  }

  [[nodiscard]] result<void*> find(std::string_view name) const {
    constexpr std::size_t longest_list = 1000;
    std::string others;
    for (const std::string& function : functions_) {
      if (void* address = function == name ? platform::find_symbol(opened_, function.c_str()) : nullptr) {
        return address;
      }
      if (others.size() < longest_list) {
        append_item(others, function);
      } else if (!others.ends_with("...")) {
        append_item(others, "...");
      }
    }
    return fail(errc::kernel_not_found,
                {"not in the binary, which has ", others.empty() ? "no kernels" : others});
  }

  [[nodiscard]] const runtime_link& runtime() const { return runtime_; }

 private:
  static bool is_loaded(const std::string& path) {
    void* const handle = platform::reopen_loaded_library(path).handle;
    if (handle != nullptr) {
      platform::close_library(handle);
    }
    return handle != nullptr;
  }

  static error explain_failure(const platform::library& failed) {
    std::string_view words = failed.failure;
    if (words.starts_with(failed.path + ": ")) {
      words.remove_prefix(failed.path.size() + 2);
    }
    const bool lacks_runtime = words.ends_with(" memrefCopy") || words.ends_with("fbf2");
    return fail(errc::bad_binary,
                {"cannot be loaded: ", words, lacks_runtime ? "; " : "", lacks_runtime ? how_to_link : ""});
  }

  platform::library opened_;
  std::vector<std::string> functions_;
  runtime_link runtime_;
};

}  // namespace tlaunch::inline v1::detail::cpu
