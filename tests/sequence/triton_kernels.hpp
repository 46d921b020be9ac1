#pragma once

#include <tlaunch/triton.hpp>

#include "calls.hpp"

namespace steps {

template <class Kernel>
Kernel load_triton_kernel(kind what, const std::string& target, const std::string& extension) {
  const std::string stem = test::fixture("triton-3.6/" + target + "/" + fixture_of(what));
  auto about = tl::triton::metadata<typename Kernel::backend>::from_file(stem + ".json");
  if (what == kind::store_with_large_shared) about.options.shared_bytes = 60'000;
  // The AMD kernel ignores its scratch, but the double's records show what it was given.
  if (what == kind::needs_scratch) about.options.global_scratch = {scratch_per_block, 128};
  return {Kernel::module::from_file(stem + extension), about.name, about.options};
}

}  // namespace steps
