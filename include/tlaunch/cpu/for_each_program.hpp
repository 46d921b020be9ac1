#pragma once

#include <type_traits>

#include "../hooks.hpp"
#include "executor.hpp"

namespace tlaunch::inline v1::cpu {

/// Returns a refusal as a status. What `body` throws is still thrown.
template <class Body>
TLAUNCH_THROWS status try_for_each_program(const grid& programs, Body&& body, const executor& where = {}) {
  using access = detail::cpu::executor_access;
  constexpr bool is_callable = std::is_invocable_v<Body&, program>;
  static_assert(is_callable, "tlaunch: for_each_program's function takes one tl::program");

  const auto run = [&] {
    if constexpr (is_callable) {
      access::spread(where, programs,
                     [&](const detail::cpu::program_range& range) { detail::cpu::for_each_in(range, body); });
    }
    return status();
  };
  if (access::surely_passes(where, programs) && !detail::any_hooks()) [[likely]] {
    return run();
  }
  if (status checked = access::check(where, programs); !checked) {
    return checked;
  }
  return detail::between_hooks({"for_each_program", device_type::cpu, programs, access::handle(where),
                                detail::hook_access::arguments({}, nullptr)},
                               run);
}

/// Calls `body(program)` once for each point of the grid, in no set order, and returns when all have
/// finished.
template <class Body>
TLAUNCH_THROWS void for_each_program(const grid& programs, Body&& body, const executor& where = {}) {
  try_for_each_program(programs, body, where).value();
}

}  // namespace tlaunch::inline v1::cpu
