#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "lowering.hpp"

namespace tlaunch::inline v1::detail::cpu {

/// Calls the only program of a grid of 1. Following a `call_plan` would take longer than everything else in
/// such a launch, so where the signature is known, the compiler assigns the registers.
template <class Signature, tlaunch::cpu::abi Abi>
class direct_call {
  using kind = c_parameter::kind;

  static constexpr std::size_t count = [] {
    std::size_t seen = 0;
    lower(Abi, Signature::value, [&](c_parameter /*each*/) { ++seen; });
    return seen;
  }();
  static constexpr auto parameters = [] {
    std::array<c_parameter, count> list{};
    std::size_t index = 0;
    lower(Abi, Signature::value, [&](c_parameter each) { list[index++] = each; });
    return list;
  }();

  template <std::size_t Index>
  using type_of = std::conditional_t<parameters[Index].is == kind::floating, double, word>;

  template <std::size_t Index>
  TLAUNCH_INLINE static type_of<Index> value_of(const word* words, memref* memrefs) {
    constexpr c_parameter wanted = parameters[Index];
    if constexpr (wanted.is == kind::memref_address) {
      // A memref is two parameters, so no two have the same half of an index.
      memrefs[Index / 2] = {words[wanted.source], words[wanted.source], 0};
      return reinterpret_cast<word>(&memrefs[Index / 2]);
    } else if constexpr (wanted.is == kind::integer || wanted.is == kind::floating) {
      return std::bit_cast<type_of<Index>>(words[wanted.source]);
    } else {
      return wanted.is == kind::count ? 1 : 0;
    }
  }

  template <std::size_t... Index>
  TLAUNCH_CALLS_ANY_FUNCTION TLAUNCH_INLINE static void call(void* function, const word* words,
                                                             std::index_sequence<Index...> /*indices*/) {
    memref memrefs[count / 2];
    reinterpret_cast<void (*)(type_of<Index>...)>(function)(value_of<Index>(words, memrefs)...);
  }

 public:
  TLAUNCH_INLINE static void run(void* function, const word* words) {
    call(function, words, std::make_index_sequence<count>());
  }
};

}  // namespace tlaunch::inline v1::detail::cpu
