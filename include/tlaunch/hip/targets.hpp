#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "../detail/elf.hpp"
#include "../detail/text.hpp"
#include "../gpu_types.hpp"

// AMD target names, such as "gfx90a:sramecc+:xnack-", and which devices they run on.
namespace tlaunch::inline v1::detail::hip {

inline std::string_view processor_of(std::string_view target) { return target.substr(0, target.find(':')); }

/// Code object 3 names its processor only in the ELF flags. Later processors need a later version.
inline std::string target_of_version_3(const elf_file& elf) {
  struct processor {
    std::uint32_t number;
    const char* name;
  };
  constexpr std::array<processor, 16> processors{{
      {0x2A, "gfx803"},
      {0x2C, "gfx900"},
      {0x2F, "gfx906"},
      {0x30, "gfx908"},
      {0x33, "gfx1010"},
      {0x35, "gfx1012"},
      {0x36, "gfx1030"},
      {0x37, "gfx1031"},
      {0x38, "gfx1032"},
      {0x3F, "gfx90a"},
      {0x40, "gfx940"},
      {0x41, "gfx1100"},
      {0x46, "gfx1101"},
      {0x47, "gfx1102"},
      {0x4B, "gfx941"},
      {0x4C, "gfx942"},
  }};
  for (const auto& [number, name] : processors) {
    if (number == (elf.flags & 0xFF)) {
      return name;
    }
  }
  return text({"processor ", hex(elf.flags & 0xFF)});
}

/// "gfx11-generic" covers gfx11xx, "gfx10-3-generic" gfx103x and "gfx9-generic" gfx90x. The runtime has the
/// last word on the few exceptions.
inline bool generic_covers(std::string_view generic, std::string_view processor) {
  constexpr std::string_view suffix = "-generic";
  if (!generic.ends_with(suffix)) {
    return false;
  }
  if (generic == "gfx9-4-generic" && processor == "gfx950") {
    return true;
  }
  generic.remove_suffix(suffix.size());
  const std::size_t dash = generic.find('-');
  const std::string_view minor = dash != std::string_view::npos ? generic.substr(dash + 1)
                                 : generic == "gfx9"            ? "0"
                                                                : "";
  return processor.size() == generic.substr(0, dash).size() + 2 &&
         processor.starts_with(text({generic.substr(0, dash), minor}));
}

/// Zero if code for `target` cannot run on the device; otherwise higher for a closer fit.
inline int fit_of(std::string_view target, const device_properties& device) {
  for (const std::string_view feature : {"sramecc", "xnack"}) {
    for (const std::string_view wanted : {"+", "-"}) {
      const char* opposite = wanted == "+" ? "-" : "+";
      if (target.find(text({":", feature, wanted})) != std::string_view::npos &&
          device.arch_features.find(text({feature, opposite})) != std::string::npos) {
        return 0;
      }
    }
  }
  const int names_features = target.find(':') != std::string_view::npos ? 1 : 0;
  if (processor_of(target) == device.arch) {
    return 3 + names_features;
  }
  return generic_covers(processor_of(target), device.arch) ? 1 + names_features : 0;
}

}  // namespace tlaunch::inline v1::detail::hip
