#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "chooser.hpp"

// The error of a launch that no variant fits.
namespace tlaunch::inline v1::detail::exports {

/// It starts with the variant that came closest; of several as close, the least specialised.
TLAUNCH_COLD inline error explain_misfit(const requirement_lists& variants, const named_signature& arguments,
                                         const word* frame, std::string_view arch) {
  constexpr std::size_t most_others = 3;
  const auto fails = [&](const requirement& needed) { return !needed.holds(frame); };
  const auto distance = [&](const auto* needs) {
    return std::pair{std::ranges::count_if(*needs, fails), needs->size()};
  };
  const auto* closest = *std::ranges::min_element(variants, {}, distance);
  const requirement& first = *std::ranges::find_if(*closest, fails);
  const error cause = first.explain(arguments, frame);
  std::string message = cause.what();
  if (variants.size() > 1) {
    message += text({"; none of the ", variants.size(), " variants for ", arch, " fits"});
  }
  std::size_t others = 0;
  for (const auto* needs : variants) {
    const error other = std::ranges::find_if(*needs, fails)->explain(arguments, frame);
    std::string_view reason = other.what();
    reason.remove_prefix(reason.starts_with("tlaunch: ") ? reason.find(' ') + 1 : 0);
    if (message.find(reason) == std::string::npos) {
      message += text({"; for another, ", reason});
      if (++others == most_others) {
        break;
      }
    }
  }
  if (!first.is_condition()) {
    message +=
        ". For a variant that assumes less, record with --general, or export with a '?' after each hint";
  }
  return {cause.code(), message};
}

}  // namespace tlaunch::inline v1::detail::exports
