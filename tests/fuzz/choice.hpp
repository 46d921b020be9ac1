// What an export's first launch builds in order to choose a variant, with no device to ask.
#pragma once

#include <memory>
#include <tlaunch/exported.hpp>
#include <vector>

namespace synthetic {

/// For the first target, on a device that can run all of its variants. Throws if the target is refused.
template <class Backend>
struct choice {
  choice(const tlaunch::exported::description<Backend>& source, const tlaunch::detail::signature& declared)
      : chooser(prepare(source, declared)) {}

  tlaunch::detail::exports::prepared_target<Backend> target;
  tlaunch::detail::exports::chooser chooser;

 private:
  tlaunch::detail::exports::chooser prepare(const tlaunch::exported::description<Backend>& source,
                                            const tlaunch::detail::signature& declared) {
    namespace exports = tlaunch::detail::exports;
    const auto arguments = std::make_shared<const exports::named_signature>(declared, source.signature,
                                                                            source.name, source.constants);
    arguments->check().value();
    target.prepare(source.targets.at(0), arguments).value();
    exports::requirement_lists requirements;
    tlaunch::detail::lean_vector<std::uint32_t> usable;
    for (const auto& variant : target.variants) {
      usable.push_back(static_cast<std::uint32_t>(usable.size()));
      requirements.push_back(&variant.requirements);
    }
    return {requirements, std::move(usable), target.key, target.table};
  }
};

}  // namespace synthetic
