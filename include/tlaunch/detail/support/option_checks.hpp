#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "../../integer.hpp"
#include "../../result.hpp"
#include "text.hpp"

namespace tlaunch::inline v1::detail {

TLAUNCH_COLD inline error bad_option(std::string_view name, std::initializer_list<piece> expected,
                                     std::initializer_list<piece> got) {
  return fail(errc::bad_argument, {"option .", name, ": expected ", text(expected), ", got ", text(got)});
}

TLAUNCH_COLD inline status check_option(std::string_view name, integer value, std::int64_t least,
                                        std::int64_t most) {
  if (!value.has_value()) {
    return bad_option(name, {least, " to ", most}, {"nothing"});
  }
  if (value.value_or(0) < least || value.value_or(0) > most) {
    return bad_option(name, {least, " to ", most}, {value.value_or(0)});
  }
  return {};
}

}  // namespace tlaunch::inline v1::detail
