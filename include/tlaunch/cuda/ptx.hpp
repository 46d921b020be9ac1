#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../detail/support/arithmetic.hpp"
#include "../detail/support/byte_view.hpp"
#include "../detail/support/text.hpp"
#include "../grid.hpp"

// The little that is read from PTX. Its parameters are left to the driver.
namespace tlaunch::inline v1::detail::cuda {

inline bool is_ptx(byte_view file) {
  const std::string_view source = file.chars().substr(0, file.chars().find('\0'));
  return source.find(".version") != std::string_view::npos &&
         source.find(".target") != std::string_view::npos;
}

/// A kernel's `.reqntid`, which the driver enforces at launch but does not report. Zero if none is found.
inline grid required_block_in(std::string_view ptx, std::string_view kernel) {
  const auto from = [](std::string_view source, std::size_t at) {
    return at < source.size() ? source.substr(at) : "";
  };
  constexpr std::string_view directive = "\n.reqntid ";
  std::string_view rest = from(ptx, ptx.find(text({".entry ", kernel, "("})));
  rest = rest.substr(0, rest.find('{'));
  rest = from(from(rest, rest.find(directive)), directive.size());
  rest = rest.substr(0, rest.find_first_of("\r\n"));

  std::array<std::int64_t, 3> extents{0, 1, 1};
  std::size_t axis = 0;
  for (const char next : rest) {
    if (next == ',' && axis < 2) {
      extents[++axis] = 0;
    } else if (next >= '0' && next <= '9' && extents[axis] < int32_max) {
      extents[axis] = extents[axis] * 10 + (next - '0');
    } else if (next != ' ') {
      return {0};  // not as compilers write it, so it is left to the driver
    }
  }
  return {extents[0], extents[1], extents[2]};
}

}  // namespace tlaunch::inline v1::detail::cuda
