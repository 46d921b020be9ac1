#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../detail/support/limits.hpp"
#include "../hooks.hpp"
#include "../result.hpp"
#include "chooser.hpp"

// From a description to variants that are ready to launch. Touches no driver.
namespace tlaunch::inline v1::detail::exports {

TLAUNCH_COLD inline status parse_all(const std::vector<std::string>& sources,
                                     const named_signature& arguments, lean_vector<expression>& out) {
  for (const std::string& source : sources) {
    auto parsed = expression_parser::parse(source, arguments);
    if (!parsed) {
      return parsed.error();
    }
    out.push_back(std::move(*parsed));
  }
  return {};
}

/// The 90 of "sm_90", or zero.
TLAUNCH_COLD inline int capability_in(std::string_view arch, std::string_view prefix) {
  int number = 0;
  if (arch.starts_with(prefix)) {
    std::from_chars(arch.data() + prefix.size(), arch.data() + arch.size(), number);
  }
  return number;
}

/// Zero if code for `arch` cannot run on the device; otherwise higher for a closer fit. Before sm_90, a cubin
/// also runs on later devices of its generation. PTX, whose target is "compute_N", runs on any later one.
inline int fit_of(std::string_view arch, std::string_view device_arch) {
  constexpr int any_cubin = 1000;
  const int device = capability_in(device_arch, "sm_");
  const int cubin = capability_in(arch, "sm_");
  const int ptx = capability_in(arch, "compute_");
  if (arch == device_arch) {
    return 2 * any_cubin;
  }
  if (cubin != 0 && cubin < 90 && cubin < device && cubin / 10 == device / 10) {
    return any_cubin + cubin;
  }
  return ptx > 0 && ptx <= device && ptx < any_cubin ? ptx : 0;
}

template <class Backend>
struct prepared_variant {
  using entry_type = typename Backend::entry_;
  using described = exported::variant<typename Backend::options>;

  std::shared_ptr<const entry_type> entry;  ///< It keeps its slots, its names and what hooks see alive.
  lean_vector<expression> grid;
  lean_vector<std::int64_t> constants;
  lean_vector<requirement> requirements;
  std::int64_t shared_bytes = 0;

  TLAUNCH_COLD status prepare(const described& source, std::string_view arch, std::size_t index,
                              const std::shared_ptr<const named_signature>& arguments) {
    specialisation special(*arguments);
    if (status parsed = parse_all(source.grid, *arguments, grid); !parsed) {
      return parsed;
    }
    for (const exported::assumption& assumed : source.assumptions) {
      if (status added = special.add(assumed); !added) {
        return added;
      }
    }
    for (const exported::condition& needed : source.conditions) {
      if (status added = special.add(needed); !added) {
        return added;
      }
    }
    for (const std::string& name : source.zeroes) {
      if (status zeroed = special.zero(name); !zeroed) {
        return zeroed;
      }
    }
    if (!grid.empty() && grid.size() != 3) {
      return fail(errc::bad_binary, {"expected a grid of 3 expressions, got ", grid.size()});
    }
    constants.append(source.constants);
    shared_bytes = source.options.shared_bytes.value_or(0);
    requirements = std::move(special.requirements);
    return make_entry(source, arch, index, std::move(special.slots), arguments);
  }

 private:
  TLAUNCH_COLD status make_entry(const described& source, std::string_view arch, std::size_t index,
                                 lean_vector<slot> slots,
                                 const std::shared_ptr<const named_signature>& arguments) {
    struct owner {
      std::shared_ptr<const named_signature> arguments;
      lean_vector<slot> slots;
      std::string arch;
      lean_vector<std::int64_t> constants{};
      variant_info for_hooks{};
      std::shared_ptr<const entry_type> entry{};
    };
    std::string bytes;
    for (const std::string_view piece : source.binary) {
      bytes += piece;
    }
    const auto code = Backend::module::try_create(std::as_bytes(std::span(bytes)));
    if (!code) {
      return code.error();
    }
    const auto kept = make_lean_shared<owner>(owner{arguments, std::move(slots), std::string(arch)});
    kept->constants.append(constants);
    kept->for_hooks = {arguments->kernel_name(),
                       kept->arch,
                       index,
                       arguments->constant_names(),
                       {kept->constants.begin(), kept->constants.size()}};
    signature own = arguments->declared();
    own.slots = {kept->slots.begin(), kept->slots.size()};
    own.variant = &kept->for_hooks;
    auto made = entry_type::create(*code, source.symbol, source.options, own);
    if (!made) {
      return made.error();
    }
    kept->entry = std::move(*made);
    entry = std::shared_ptr<const entry_type>(kept, kept->entry.get());
    return {};
  }
};

template <class Backend>
struct prepared_target {
  std::string arch;
  lean_vector<prepared_variant<Backend>> variants;
  lean_vector<expression> key;
  lean_vector<table_row> table;

  TLAUNCH_COLD status prepare(const exported::target<typename Backend::options>& source,
                              const std::shared_ptr<const named_signature>& arguments) {
    arch = source.arch;
    const std::size_t constant_count = arguments->constant_names().size();
    for (const auto& variant : source.variants) {
      const std::size_t index = variants.size();
      const status made = variant.constants.size() == constant_count
                              ? variants.push_back({}).prepare(variant, arch, index, arguments)
                              : fail(errc::bad_binary, {"expected ", constant_count, " constants, got ",
                                                        variant.constants.size()});
      if (!made) {
        return about("variant", text({arch, "/", index}), made.error());
      }
    }
    bool is_sound = !variants.empty() && source.key.size() <= max_key_length;
    std::size_t tests = 0;
    for (const exported::tuning& tuned : source.table) {
      table_row& row = table.push_back({});
      row.key.append(tuned.key);
      row.variants.append(tuned.variants);
      is_sound = is_sound && row.key.size() == source.key.size();
      for (const std::uint32_t index : row.variants) {
        is_sound = is_sound && index < variants.size();
        tests += is_sound ? variants[index].requirements.size() : 0;
      }
    }
    if (!is_sound) {
      return fail(errc::bad_binary, {"target '", arch, "': expected some variants, a key of at most ",
                                     max_key_length, " values, and a table that agrees with both"});
    }
    if (tests > limits::table_tests) {
      return fail(errc::bad_binary, {"target '", arch, "': expected a table that calls for at most ",
                                     limits::table_tests, " tests, got ", tests});
    }
    return parse_all(source.key, *arguments, key);
  }

  [[nodiscard]] int fit_for(std::string_view device_arch) const { return fit_of(arch, device_arch); }
};

}  // namespace tlaunch::inline v1::detail::exports
