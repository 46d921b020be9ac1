#pragma once

#include <boost/pfr/core.hpp>
#include <type_traits>
#include <utility>

#include "argument_traits.hpp"

namespace tlaunch::inline v1 {

/// Makes an aggregate stand for the tuple of its fields, in a signature and as an argument:
///
///   template <> struct tlaunch::argument_traits<tile> : tlaunch::flatten_fields<tile> {};
template <class T>
struct flatten_fields {
  static_assert(std::is_aggregate_v<T>, "tlaunch: flatten_fields takes an aggregate");

  using parameter = decltype(boost::pfr::structure_to_tuple(std::declval<const T&>()));

  static auto convert(const T& value) { return boost::pfr::structure_tie(value); }
};

}  // namespace tlaunch::inline v1
