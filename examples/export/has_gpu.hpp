#pragma once

#include <tlaunch/gpu_runtime.hpp>

template <class Backend>
bool has_gpu() {
  const auto count = tlaunch::try_device_count<Backend>();
  return count && *count > 0;
}
