#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "../detail/support/arithmetic.hpp"
#include "../detail/support/elf.hpp"
#include "plan.hpp"

// All that an Ascend binary says about a kernel's parameters: their size together.
namespace tlaunch::inline v1::detail::npu {

/// A linked binary has 32 bits for each kernel in the section __CCE_KernelArgSize, at a symbol that is the
/// kernel's name and two underscores. Any other file records nothing, and is left to the runtime.
class recorded_sizes {
 public:
  explicit recorded_sizes(byte_view file) {
    constexpr std::uint16_t elf_machine_ascend = 0x1029;
    const auto elf = read_elf(file, elf_machine_ascend);
    for (std::size_t index = 0; elf && index < elf->sections.size(); ++index) {
      const elf_part& section = elf->sections[index];
      if (section.name == "__CCE_KernelArgSize") {
        sizes_ = section.bytes;
        sizes_index_ = index;
      } else if (section.name == ".symtab") {
        symbols_ = section.bytes;
      } else if (section.name == ".strtab") {
        names_ = section.bytes;
      }
    }
  }

  /// A kernel for both kinds of core has an entry point for each.
  [[nodiscard]] std::optional<std::uint32_t> of(std::string_view kernel) const {
    for (const char* ending : {"__", "_mix_aic__", "_mix_aiv__"}) {
      if (const auto size = at_symbol(text({kernel, ending}) + '\0')) {
        return size;
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<std::uint32_t> at_symbol(const std::string& terminated_name) const {
    constexpr std::uint64_t symbol_bytes = 24;
    for (std::uint64_t at = 0; symbols_.has(at, symbol_bytes); at += symbol_bytes) {
      const auto offset = symbols_.at<std::uint64_t>(at + 8);
      if (symbols_.at<std::uint16_t>(at + 6) == sizes_index_ && sizes_.has(offset, sizeof(std::uint32_t)) &&
          names_.slice(symbols_.at<std::uint32_t>(at), terminated_name.size()).chars() == terminated_name) {
        return sizes_.at<std::uint32_t>(offset);
      }
    }
    return std::nullopt;
  }

  byte_view sizes_;
  byte_view symbols_;
  byte_view names_;
  std::size_t sizes_index_ = 0;
};

/// In whole words, since the recorded size counts the padding at the end. A kernel need not declare the
/// hidden pointers that follow the grid, and one built for the sanitizer declares one more, which that tool
/// supplies.
inline status check_argument_size(const plan& kernel, const recorded_sizes& binary) {
  const std::optional<std::uint32_t> recorded = binary.of(kernel.name);
  if (!recorded) {
    return {};
  }
  const auto in_words = [](std::uint64_t bytes) { return align_up<std::uint64_t>(bytes, sizeof(word)); };
  const std::uint64_t sent = in_words(kernel.block_bytes);
  const std::uint64_t least = sent - convention_of(kernel.abi).hidden_pointers * sizeof(word);
  const std::uint64_t most = sent + (environment::get().sanitizer ? sizeof(word) : 0);
  if (in_words(*recorded) >= least && in_words(*recorded) <= most) {
    return {};
  }
  return fail(errc::signature_mismatch,
              {"the binary takes ", *recorded, " bytes of arguments, but the signature ",
               spell(kernel.declared), " with the hidden parameters of .abi (", kernel.leading_pointers,
               " pointers before, the grid after) makes ", kernel.block_bytes,
               ". If both are right, set .allow_unchecked = true"});
}

}  // namespace tlaunch::inline v1::detail::npu
