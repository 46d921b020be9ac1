#pragma once

#include "../../config.hpp"
#include "../../hooks.hpp"
#include "scratch.hpp"
#include "zeroing.hpp"

// What follows once a launch has been admitted: tensor maps, scratch, and the call to the driver.
namespace tlaunch::inline v1::detail::gpu {

/// Only the checked path has hooks to call, or buffers to clear.
enum class launch_path : bool { warm, checked };

template <class Backend>
launch_info info_of(const plan& kernel, const config<Backend>& launch, const frame_view& frame) {
  return {kernel.name, Backend::device, launch.grid, launch.stream,
          hook_access::arguments(kernel.declared, frame.words)};
}

template <launch_path Path, class Driver, class Backend>
TLAUNCH_THROWS TLAUNCH_INLINE status submit(const plan& kernel, const binding<Driver>& bound,
                                            const config<Backend>& launch, const frame_view& frame) {
  if constexpr (Path == launch_path::checked) {
    return between_hooks(info_of(kernel, launch, frame), [&] {
      if (status zeroed = zero_buffers(kernel, *bound.driver, frame.words, launch.stream); !zeroed) {
        return zeroed;
      }
      return submit<launch_path::warm>(kernel, bound, launch, frame);
    });
  } else {
    const int launched = bound.attribute_count == 0
                             ? bound.launch_without_attributes(launch.grid, launch.stream, frame.parameters)
                             : bound.driver->launch_with_attributes(
                                   bound.config_for(scaled(launch.grid, kernel.grid_scale), launch.stream),
                                   bound.function, frame.parameters);
    return bound.driver->check(launched, "the launch");
  }
}

template <launch_path Path, class Driver, class Backend>
TLAUNCH_THROWS TLAUNCH_INLINE status enqueue(const plan& kernel, const binding<Driver>& bound,
                                             const config<Backend>& launch, const frame_view& frame) {
  kernel.point_at_words(frame);
  if (status encoded = bound.driver->encode_tensor_maps(kernel, frame); !encoded) [[unlikely]] {
    return encoded;
  }
  if (!kernel.options.has_scratch()) {
    return submit<Path>(kernel, bound, launch, frame);
  }
  word* const hidden = frame.words + kernel.declared.word_count;
  scratch_lease<Driver> global(bound, request_for(kernel, bound, launch, scratch_kind::global),
                               launch.allocator);
  if (status leased = global.acquire(launch.scratch, hidden[0]); !leased) [[unlikely]] {
    return leased;
  }
  if (kernel.options.profile_scratch.bytes_per_block == 0) {
    return submit<Path>(kernel, bound, launch, frame);
  }
  scratch_lease<Driver> profile(bound, request_for(kernel, bound, launch, scratch_kind::profile),
                                launch.allocator);
  if (status leased = profile.acquire({}, hidden[1]); !leased) [[unlikely]] {
    return leased;
  }
  return submit<Path>(kernel, bound, launch, frame);
}

/// An empty grid still calls the hooks, and clears its buffers.
template <class Backend>
TLAUNCH_THROWS status enqueue_nothing(const plan& kernel, const config<Backend>& launch,
                                      const frame_view& frame) {
  return between_hooks(info_of(kernel, launch, frame), [&] {
    if (kernel.zeroed.empty()) {
      return status();
    }
    device_scope<typename Backend::driver_> scope;
    if (status entered = scope.enter({launch.device, frame.device, launch.stream}); !entered) {
      return entered;
    }
    return zero_buffers(kernel, scope.driver(), frame.words, launch.stream);
  });
}

}  // namespace tlaunch::inline v1::detail::gpu
