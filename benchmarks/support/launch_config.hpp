#pragma once

#include <array>

namespace bench {

/// `CUlaunchConfig`, for `cuLaunchKernelEx`: the driver's quickest launch.
struct launch_config {
  std::array<unsigned, 3> grid{1, 1, 1};
  std::array<unsigned, 3> block{};
  unsigned shared_bytes = 0;
  void* stream = nullptr;
  void* attributes = nullptr;
  unsigned attribute_count = 0;
};

using launch_with_config = int(const launch_config* config, void* function, void** parameters, void** extra);

}  // namespace bench
