#pragma once

#include <string>

namespace tlaunch::inline v1::detail::triton {

/// Each kind of scratch has brought a hidden parameter with it, which is there even when its size is 0.
void refuse_unknown_scratch(auto& metadata) {
  for (const std::string& key : metadata.keys()) {
    if (key.ends_with("_scratch_size") && key != "global_scratch_size" && key != "profile_scratch_size") {
      metadata.refuse(
          {"key '", key.substr(0, 80), "' belongs to a calling convention that tlaunch does not know"});
    }
  }
}

}  // namespace tlaunch::inline v1::detail::triton
