#pragma once

#include <cstddef>
#include <cstdint>

#include "../frame/descriptor_checks.hpp"
#include "../frame/frame.hpp"
#include "binding.hpp"
#include "zeroing.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// What can be refused with no driver.
template <class Driver>
status check_anywhere(const plan& kernel, const grid& programs, const frame_view& frame) {
  if (status fits = check_grid(programs, Driver::max_grid_anywhere); !fits) {
    return fits;
  }
  for (const descriptor_rule& rule : kernel.descriptors) {
    if (status follows = rule.check(kernel.declared, frame.words); !follows) {
      return follows;
    }
  }
  return check_zeroed_buffers(kernel, frame.words);
}

/// Replaces each address with the device's own for it, which differs for mapped host memory.
template <class Driver>
status check_pointers(const plan& kernel, const Driver& driver, const frame_view& frame) {
  for (std::size_t index = 0; index < kernel.declared.slots.size(); ++index) {
    const slot& leaf = kernel.declared.slots[index];
    if (leaf.kind != argument_kind::pointer && leaf.kind != argument_kind::descriptor) {
      continue;
    }
    word& address = frame.words[leaf.first_word];
    word on_device = 0;
    const int asked = address == 0
                          ? 0
                          : driver.pointer_get_attribute(&on_device, pointer_attribute_device_address,
                                                         reinterpret_cast<void*>(address));
    if (asked == code::invalid_value) {
      driver.clear_last_error();
      return bad_argument(kernel.declared, index, {"memory that the device can reach"},
                          {hex(address), ", probably host memory"});
    }
    if (asked != 0) {
      return driver.failure(asked, text({"checking ", name_argument(kernel.declared, index)}));
    }
    address = on_device;
  }
  return {};
}

template <class Driver>
status check_in_place(const plan& kernel, const binding<Driver>& bound, const grid& programs,
                      const frame_view& frame) {
  if (status fits = check_grid(programs, bound.max_grid); !fits) {
    return fits;
  }
  if (const grid& multiple = bound.grid_multiple;
      multiple != grid{1} &&
      (programs.x % multiple.x != 0 || programs.y % multiple.y != 0 || programs.z % multiple.z != 0)) {
    return fail(errc::bad_grid, {"expected a grid that divides into clusters of ", spell(multiple), ", got ",
                                 spell(programs)});
  }
  if (const auto most = static_cast<std::uint64_t>(bound.resources.max_cooperative_grid);
      kernel.options.cooperative && volume(programs) > most) {
    return fail(errc::bad_grid,
                {"a cooperative grid must be resident at once: expected at most ", kernel.blocks_in({most}),
                 " blocks, got ", kernel.blocks_in(programs), " for the grid ", spell(programs)});
  }
  if (status there = check_tensor_device(kernel.declared, frame, bound.where.device); !there) {
    return there;
  }
  return kernel.options.check_pointers ? check_pointers(kernel, *bound.driver, frame) : status();
}

/// True too if the driver cannot say. The null stream cannot be captured.
TLAUNCH_INLINE bool may_be_capturing(const api& driver, void* stream) {
  int capture_status = 0;
  return stream != nullptr &&
         (driver.stream_is_capturing(stream, &capture_status) != 0 || capture_status != 0);
}

template <class Driver>
status prepare_for_capture(const plan& kernel, const binding<Driver>& bound, void* stream) {
  int capture_status = 0;
  if (const int asked = stream != nullptr ? bound.driver->stream_is_capturing(stream, &capture_status) : 0) {
    return bound.driver->failure(asked, "asking about the stream");
  }
  if (capture_status != capture_status_active) {
    return {};
  }
  if (status allowed = bound.driver->check_capturable(kernel.options); !allowed) {
    return allowed;
  }
  return bound.code != nullptr ? tie_to_capture(bound.code, stream) : status();
}

}  // namespace tlaunch::inline v1::detail::gpu
