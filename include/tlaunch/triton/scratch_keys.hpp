#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "../detail/support/triton_releases.hpp"

namespace tlaunch::inline v1::detail::triton {

bool is_among(const auto& known, std::string_view name) {
  return std::ranges::find(known, name) != known.end();
}

/// Each kind of scratch has brought a hidden parameter with it, which is there even when its size is 0.
void refuse_unknown_scratch(auto& metadata) {
  for (const std::string& key : metadata.keys()) {
    if (key.ends_with("_scratch_size") && !is_among(scratch_keys, key)) {
      metadata.refuse(
          {"key '", key.substr(0, 80), "' belongs to a calling convention that tlaunch does not know"});
    }
  }
}

}  // namespace tlaunch::inline v1::detail::triton
