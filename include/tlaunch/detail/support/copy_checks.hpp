#pragma once

#include <cstddef>
#include <cstdint>

#include "../../result.hpp"
#include "text.hpp"

namespace tlaunch::inline v1::detail {

/// Counts are in elements.
inline status check_copy(const void* target, std::size_t count, const void* source, std::size_t given,
                         std::size_t element_bytes) {
  if (given != count) {
    return fail(errc::bad_argument,
                {"buffer copy: expected ", count, " elements in the source, got ", given});
  }
  const auto to = reinterpret_cast<std::uintptr_t>(target);
  const auto from = reinterpret_cast<std::uintptr_t>(source);
  if ((to < from ? from - to : to - from) < count * element_bytes) {
    return fail(errc::bad_argument,
                {"buffer copy: expected a source apart from the target, got one that overlaps it"});
  }
  return {};
}

}  // namespace tlaunch::inline v1::detail
