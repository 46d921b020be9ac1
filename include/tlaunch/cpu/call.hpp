#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "arena.hpp"
#include "call_plan.hpp"
#include "program.hpp"

// Calls a compiled kernel of any signature, as its plan says.
namespace tlaunch::inline v1::detail::cpu {

template <std::size_t, class T>
using repeat = T;

template <class Floats, class Integers>
struct prototype;

/// Calls any kernel that fits, since a kernel ignores the registers and stack words that it does not take.
/// Stack words are separate scalars, because AArch64 would pass a struct by reference.
template <std::size_t... Float, std::size_t... Integer>
struct prototype<std::index_sequence<Float...>, std::index_sequence<Integer...>> {
  /// The floats lie just before `integers`, which keeps the offsets in the loop's instructions short.
  TLAUNCH_CALLS_ANY_FUNCTION static void run_row(void* function, const word* integers, word& x_place, word x,
                                                 word end_x) {
    const auto kernel =
        reinterpret_cast<void (*)(repeat<Float, double>..., repeat<Integer, word>...)>(function);
    __asm__ volatile(".p2align 6");  // a loop this short is slower for each cache line that it spans
    do {
      x_place = x;
      kernel(std::bit_cast<double>((integers - float_registers)[Float])..., integers[Integer]...);
    } while (++x != end_x);
  }
};

template <std::uint32_t Floats, std::uint32_t StackWords>
bool try_prototype(call_plan& plan) {
  if (plan.floats > Floats || plan.stack_words > StackWords) {
    return false;
  }
  using integers = std::make_index_sequence<host.integer_registers + StackWords>;
  plan.run_row = prototype<std::make_index_sequence<Floats>, integers>::run_row;
  if constexpr (Floats != 0) {
    for (std::uint32_t place = plan.floats; place < Floats; ++place) {
      plan.zeros.push_back(place);
    }
  }
  for (std::uint32_t place = plan.integers; place < host.integer_registers; ++place) {
    plan.zeros.push_back(float_registers + place);
  }
  for (std::uint32_t place = plan.stack_words; place < StackWords; ++place) {
    plan.zeros.push_back(float_registers + host.integer_registers + place);
  }
  return true;
}

/// Picks the smallest that fits. Every surplus word costs each program a copy, and every size costs compile
/// time.
inline void choose_prototype(call_plan& plan) {
  static_cast<void>(try_prototype<0, 1>(plan) || try_prototype<0, 4>(plan) || try_prototype<0, 7>(plan) ||
                    try_prototype<float_registers, 6>(plan) || try_prototype<float_registers, 12>(plan) ||
                    try_prototype<float_registers, 24>(plan) || try_prototype<float_registers, 64>(plan) ||
                    try_prototype<float_registers, max_stack_words>(plan));
}

/// `state` is a `call_plan`.
inline void run_compiled(const void* state, const word* words, const program_range& range) {
  constexpr std::size_t max_places = float_registers + host.integer_registers + max_stack_words;
  const auto& plan = *static_cast<const call_plan*>(state);
  alignas(64) word places[max_places];
  memref memrefs[max_places / 2];

  for (const std::uint32_t place : plan.zeros) {
    places[place] = 0;
  }
  for (const call_plan::move& value : plan.values) {
    places[value.place] = words[value.source];
  }
  memref* next = memrefs;
  for (const call_plan::move& pointer : plan.memrefs) {
    *next = {words[pointer.source], words[pointer.source], 0};
    places[pointer.place] = reinterpret_cast<word>(next++);
  }
  places[plan.count_places[0]] = static_cast<word>(range.programs.x);
  places[plan.count_places[1]] = static_cast<word>(range.programs.y);
  places[plan.count_places[2]] = static_cast<word>(range.programs.z);
  word& x_place = places[plan.id_places[0]];
  x_place = 0;

  const grid_loan loan(plan.runtime, x_place);
  for_each_row(range, [&](const program& first, std::int32_t end_x) {
    places[plan.id_places[1]] = static_cast<word>(first.y);
    places[plan.id_places[2]] = static_cast<word>(first.z);
    plan.run_row(plan.function, places + float_registers, x_place, static_cast<word>(first.x),
                 static_cast<word>(end_x));
    loan.end_row();
  });
}

}  // namespace tlaunch::inline v1::detail::cpu
