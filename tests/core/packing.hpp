// Reads back what the conversions produce. Packing needs no driver, and converts as a launch does.
#pragma once

#include <cstdint>
#include <cstring>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>
#include <vector>

#include "support/test.hpp"

namespace tl = tlaunch;

using words = std::vector<std::uint64_t>;

/// Every parameter, zero-extended, less the two hidden ones.
template <auto Abi, class... P>
words values_of(const tl::packed<Abi, P...>& packed) {
  words values;
  for (const tl::parameter& place : tl::layout_of<Abi, P...>) {
    std::memcpy(&values.emplace_back(), packed.bytes().data() + place.offset,
                std::min<std::size_t>(place.size, 8));
  }
  values.resize(values.size() - 2);
  return values;
}

/// The parameters that an argument becomes when it is declared as `P`.
template <class P>
words sent_as(tl::argument<tl::hip::backend, P> argument) {
  return values_of(tl::pack<tl::hip::abi{}, P>(argument));
}

template <class P>
std::uint64_t bits_as(tl::argument<tl::hip::backend, P> argument) {
  return sent_as<P>(argument).at(0);
}

inline std::uint64_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

/// An address that is never read.
template <class T>
T* at_address(std::uintptr_t address) {
  return reinterpret_cast<T*>(address);
}
