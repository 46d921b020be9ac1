#pragma once

#include "../../config.hpp"
#include "../../result.hpp"
#include "../arguments/signature.hpp"

namespace tlaunch::inline v1::detail {

constexpr bool is_given(const scratch_buffer& buffer) { return buffer.data != nullptr || buffer.bytes != 0; }

TLAUNCH_COLD inline status unfit_scratch(const char* source, const scratch_buffer& buffer,
                                         const scratch_request& request) {
  return fail(errc::bad_argument,
              {source, ": expected ", request.bytes, " bytes aligned to ", request.alignment, ", got ",
               buffer.bytes, " bytes at ", hex(reinterpret_cast<word>(buffer.data))});
}

TLAUNCH_INLINE status check_scratch(const char* source, const scratch_buffer& buffer,
                                    const scratch_request& request) {
  const auto address = reinterpret_cast<word>(buffer.data);
  const bool fits = address != 0 && buffer.bytes >= request.bytes && (address & (request.alignment - 1)) == 0;
  return fits ? status() : unfit_scratch(source, buffer, request);
}

}  // namespace tlaunch::inline v1::detail
