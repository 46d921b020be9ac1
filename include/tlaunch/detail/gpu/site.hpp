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

}  // namespace tlaunch::inline v1::detail::gpu
