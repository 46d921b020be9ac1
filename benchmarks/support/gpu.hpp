#pragma once

#include <cstdio>
#include <tlaunch/cuda.hpp>

namespace bench {

/// Prints the GPU's name and `note` if it can run the sm_90 fixtures, or else that the benchmark is skipped.
inline bool announce_sm_90(const char* note = "") {
  const auto device = tlaunch::try_properties<tlaunch::cuda::backend>();
  if (!device || device->arch != "sm_90") {
    std::printf("Skipped: this benchmark needs an sm_90 GPU.\n");
    return false;
  }
  std::printf("%s%s\n\n", device->name.c_str(), note);
  return true;
}

}  // namespace bench
