#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <type_traits>

#include "../../tensor_view.hpp"
#include "signature.hpp"

namespace tlaunch::inline v1::detail {

enum class problem : std::uint8_t {
  none,
  out_of_range,
  overflow,
  not_a_multiple,
  not_the_constant,
  too_large,
  wrong_dtype,
  wrong_device_type,
  wrong_device,
  wrong_rank,
  read_only,
  moved_from,
};

/// An owner of memory that can tell declares `bool was_moved_from(argument_query, const Owner&)` as a friend.
struct argument_query {};

/// Why a conversion refused its value. A conversion runs before its position and kernel are known, and must
/// not throw, so it leaves this for the launch to put into words.
struct fault {
  problem what = problem::none;
  dtype given_type = dtype::u64;  ///< How to print `given`: i64, u64, fp64, or opaque for an address.
  word given = 0;

  template <class T>
  static constexpr fault of(problem what, T given) {
    if constexpr (std::is_floating_point_v<T>) {
      return {what, dtype::fp64, std::bit_cast<word>(static_cast<double>(given))};
    } else {
      return {what, std::is_signed_v<T> ? dtype::i64 : dtype::u64, static_cast<word>(+given)};
    }
  }
};

TLAUNCH_COLD inline std::string spell_value(dtype type, word value) {
  if (type == dtype::opaque) {
    return value == 0 ? "nullptr" : hex(value);
  }
  if (is_floating(type)) {
    return decimal(std::bit_cast<double>(value));
  }
  return is_signed(type) ? text({static_cast<std::int64_t>(value)}) : text({value});
}

TLAUNCH_COLD inline std::string spell_range(dtype type) {
  const std::uint32_t bits = type == dtype::boolean ? 1 : 8 * size_of(type);
  const word all_ones = ~word{0} >> (64 - bits);
  return is_signed(type) ? text({"-", all_ones / 2 + 1, " to ", all_ones / 2}) : text({"0 to ", all_ones});
}

TLAUNCH_COLD inline error explain(const signature& declared, std::uint32_t index, fault found,
                                  device_type backend, int device) {
  const slot& leaf = declared.slots[index];
  const std::string given = spell_value(found.given_type, found.given);
  const auto refuse = [&](std::initializer_list<piece> expected, std::initializer_list<piece> got) {
    return bad_argument(declared, index, expected, got);
  };
  switch (found.what) {
    case problem::out_of_range:
      return refuse({spell_range(leaf.type)}, {given});
    case problem::overflow:
      return refuse({"a value that ", name_of(leaf.type), " can hold"}, {given});
    case problem::not_a_multiple:
      return refuse(
          {leaf.kind == argument_kind::pointer ? "an address that is " : "", "a multiple of ", leaf.expected},
          {given});
    case problem::not_the_constant:
      return refuse({spell_value(leaf.type, leaf.expected), ", which the binary has folded in"}, {given});
    case problem::too_large:
      return refuse({"a buffer under 2 GiB, since the binary uses 32-bit offsets"},
                    {found.given == unknown_extent ? "one of unknown size" : text({given, " bytes"})});
    case problem::wrong_dtype:
      return refuse({"a tensor of ", name_of(leaf.type)},
                    {"one of ", name_of(static_cast<dtype>(found.given))});
    case problem::wrong_device_type:
      return refuse({"a tensor on a ", name_of(backend), " device"},
                    {"one on ", name_of(static_cast<device_type>(found.given))});
    case problem::wrong_device:
      return refuse({"a tensor on device ", device}, {"one on device ", given});
    case problem::wrong_rank:
      return refuse({"a tensor of ", leaf.rank, " dimensions"}, {"one of ", given});
    case problem::moved_from:
      return refuse({"a buffer"}, {"one that was moved from"});
    case problem::read_only:
    case problem::none:
      break;
  }
  return refuse({"a tensor that may be written"}, {"a read-only one"});
}

}  // namespace tlaunch::inline v1::detail
