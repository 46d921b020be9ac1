#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "chooser.hpp"

// The error of a launch that no variant fits.
namespace tlaunch::inline v1::detail::exports {

/// How one variant's requirements fail.
struct misfit {
  std::size_t all = 0;
  std::size_t unmet = 0;
  const requirement* first = nullptr;
};

TLAUNCH_COLD inline misfit misfit_of(const lean_vector<requirement>& needs, const word* frame) {
  misfit found{needs.size()};
  for (const requirement& needed : needs) {
    if (!needed.holds(frame) && found.unmet++ == 0) {
      found.first = &needed;
    }
  }
  return found;
}

/// It starts with the variant that came closest; of several as close, the least specialised.
TLAUNCH_COLD inline error explain_misfit(const requirement_lists& variants, const named_signature& arguments,
                                         const word* frame, std::string_view arch) {
  constexpr std::size_t most_others = 3;
  misfit closest = misfit_of(*variants[0], frame);
  for (const auto* needs : variants) {
    const misfit next = misfit_of(*needs, frame);
    const bool is_closer = next.unmet != closest.unmet ? next.unmet < closest.unmet : next.all < closest.all;
    closest = is_closer ? next : closest;
  }
  const requirement& first = *closest.first;
  const error cause = first.explain(arguments, frame);
  std::string message = cause.what();
  if (variants.size() > 1) {
    message += text({"; none of the ", variants.size(), " variants for ", arch, " fits"});
  }
  std::size_t others = 0;
  for (const auto* needs : variants) {
    const error other = misfit_of(*needs, frame).first->explain(arguments, frame);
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
