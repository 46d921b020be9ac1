#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "../detail/support/elf.hpp"
#include "../detail/support/text.hpp"
#include "../gpu_types.hpp"

// AMD target names, such as "gfx90a:sramecc+:xnack-", and which devices they run on.
namespace tlaunch::inline v1::detail::hip {

inline std::string_view processor_of(std::string_view target) { return target.substr(0, target.find(':')); }

/// Begins the name of a processor that is later than the table below.
inline constexpr std::string_view unknown_processor = "processor ";

/// The target as the ELF header gives it. Code object 3 has no other record, and assembly kernels often lack
/// one.
TLAUNCH_COLD inline std::string target_in_header(const elf_file& elf) {
  constexpr std::uint32_t first = 0x20;
  // LLVM's EF_AMDGPU_MACH numbers.
  // clang-format off
  constexpr std::array<std::string_view, 68> processors{
      "600", "601", "700", "701", "702", "703", "704", "",  // 0x20
      "801", "802", "803", "810", "900", "902", "904", "906",  // 0x28
      "908", "909", "90c", "1010", "1011", "1012", "1030", "1031",  // 0x30
      "1032", "1033", "602", "705", "805", "1035", "1034", "90a",  // 0x38
      "940", "1100", "1013", "1150", "1103", "1036", "1101", "1102",  // 0x40
      "1200", "1250", "1151", "941", "942", "", "1201", "950",  // 0x48
      "1310", "9-generic", "10-1-generic", "10-3-generic", "11-generic", "1152", "", "",  // 0x50
      "1153", "12-generic", "1251", "12-5-generic", "1172", "1170", "1171", "9-4-generic",  // 0x58
      "", "", "11-7-generic", "13-generic",  // 0x60
  };
  // clang-format on
  const std::uint32_t number = elf.flags & 0xFF;
  if (number - first >= processors.size() || processors[number - first].empty()) {
    return text({unknown_processor, hex(number)});
  }
  // From code object 4, two bits say: unsupported, either, off or on.
  const auto mode = [&](const char* feature, int shift) {
    const std::uint32_t bits = elf.abi_version >= 2 ? (elf.flags >> shift) & 3 : 0;
    return bits >= 2 ? text({":", feature, bits == 3 ? "+" : "-"}) : "";
  };
  return text({"gfx", processors[number - first], mode("sramecc", 10), mode("xnack", 8)});
}

/// "gfx10-3-generic" covers gfx103x, and "gfx12-generic" gfx120x. The runtime has the last word on the few
/// exceptions.
TLAUNCH_COLD inline bool generic_covers(std::string_view generic, std::string_view processor) {
  constexpr std::string_view suffix = "-generic";
  if (!generic.ends_with(suffix)) {
    return false;
  }
  generic.remove_suffix(suffix.size());
  const std::size_t dash = generic.find('-');
  const std::string_view major = generic.substr(0, dash);
  const std::string_view minors = generic == "gfx9-4"                   ? "45"
                                  : dash != std::string_view::npos      ? generic.substr(dash + 1)
                                  : major == "gfx9" || major == "gfx12" ? "0"
                                  : major == "gfx11"                    ? "05"
                                                                        : "0123456789";
  return processor.size() == major.size() + 2 && processor.starts_with(major) &&
         minors.find(processor[major.size()]) != std::string_view::npos;
}

/// Zero if code for `target` cannot run on the device; otherwise higher for a closer fit.
TLAUNCH_COLD inline int fit_of(std::string_view target, const device_properties& device) {
  for (const std::string_view feature : {"sramecc", "xnack"}) {
    for (const std::string_view wanted : {"+", "-"}) {
      const char* opposite = wanted == "+" ? "-" : "+";
      if (target.find(text({":", feature, wanted})) != std::string_view::npos &&
          device.arch_features.find(text({feature, opposite})) != std::string::npos) {
        return 0;
      }
    }
  }
  if (target.starts_with(unknown_processor)) {
    return 1;  // the runtime may know it
  }
  const int names_features = target.find(':') != std::string_view::npos ? 1 : 0;
  if (processor_of(target) == device.arch) {
    return 4 + names_features;
  }
  return generic_covers(processor_of(target), device.arch) ? 2 + names_features : 0;
}

}  // namespace tlaunch::inline v1::detail::hip
