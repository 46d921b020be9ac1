#pragma once

#include <cstdint>

#include "binding.hpp"

// A site is a binding with no kernel. It stands for the place of work that is not a launch.
namespace tlaunch::inline v1::detail::gpu {

template <class Driver>
result<binding<Driver>> site_at(const device_scope<Driver>& scope) {
  binding<Driver> site;
  site.where = scope.where();
  site.driver = &scope.driver();
  site.fits_in_graph = site.driver->has_graphs() && site.driver->fits_in_graph({});
  if (const status asked = site.ask_about_pools(); !asked) {
    return asked.error();
  }
  return site;
}

/// Takes the thread to a binding's place, unless it is there.
template <class Driver>
status visit(const binding<Driver>& bound, device_scope<Driver>& scope) {
  std::uint64_t id = 0;
  return bound.driver->current_place_id(id) && id == bound.where.id
             ? status()
             : scope.reenter(*bound.driver, bound.where);
}

/// A callback may leave the thread elsewhere, where the null stream is another. This brings it back, so that
/// memory is then released in the order of the work that used it.
template <class Driver>
struct visit_at_end {
  const binding<Driver>* bound;  ///< Null if the thread cannot have moved.
  device_scope<Driver>& scope;

  TLAUNCH_INLINE ~visit_at_end() {
    if (bound != nullptr) {
      static_cast<void>(visit(*bound, scope));  // the memory is released regardless
    }
  }
};

}  // namespace tlaunch::inline v1::detail::gpu
