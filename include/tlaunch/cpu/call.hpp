#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "arena.hpp"
#include "call_plan.hpp"
#include "program.hpp"

// Clang can check that a function is called by its own type, which a kernel here never is.
#ifdef __clang__
#define TLAUNCH_CALLS_ANY_FUNCTION __attribute__((no_sanitize("function", "cfi-icall")))
#else
#define TLAUNCH_CALLS_ANY_FUNCTION
#endif

namespace tlaunch::inline v1::detail::cpu {

/// How a kernel runs programs. `state` is its plan, or its C++ function.
struct runner {
  void (*only_program)(const void* state, const word* words);  ///< Of a grid of 1.
  void (*range)(const void* state, const word* words, const program_range& range);
};

template <std::size_t, class T>
using repeat = T;

template <class Floats, class Integers>
class call_site;

/// Calls any kernel that fits through one prototype. A kernel ignores the registers and stack words that it
/// does not take. Stack words are separate scalars, because AArch64 would pass a struct by reference.
template <std::size_t... Float, std::size_t... Integer>
class call_site<std::index_sequence<Float...>, std::index_sequence<Integer...>> {
 public:
  static void only_program(const void* state, const word* words) {
    const auto& plan = *static_cast<const call_plan*>(state);
    const arena_loan loan(plan.locate_heap);
    call_site site(plan, words);
    site.set(plan.count_places, 1, 1, 1);
    site.call(plan.function);
  }

  static void range(const void* state, const word* words, const program_range& range) {
    const auto& plan = *static_cast<const call_plan*>(state);
    const arena_loan loan(plan.locate_heap);
    call_site site(plan, words);
    site.set(plan.count_places, range.programs.x, range.programs.y, range.programs.z);
    void* const function = plan.function;
    word& x_place = site.places_[plan.id_places[0]];
    for_each_row(range, [&](const program& first, std::int32_t end_x) {
      site.set(plan.id_places, first.x, first.y, first.z);
      for (auto x = static_cast<word>(first.x); x != static_cast<word>(end_x); ++x) {
        x_place = x;
        site.call(function);
        loan.end_program();
      }
    });
  }

 private:
  /// MLIR's descriptor of a memref of rank 0.
  struct memref {
    word allocated;
    word data;
    word offset;
  };

  TLAUNCH_INLINE call_site(const call_plan& plan, const word* words) {
    // One by one, because clearing the whole array compiles to a string instruction that is slow to start.
    [[maybe_unused]] const word cleared[]{(places_[Float] = 0)...,
                                          (places_[float_registers + Integer] = 0)...};
    for (const call_plan::move& value : plan.values) {
      places_[value.place] = words[value.source];
    }
    memref* next = memrefs_;
    for (const call_plan::move& pointer : plan.memrefs) {
      *next = {words[pointer.source], words[pointer.source], 0};
      places_[pointer.place] = reinterpret_cast<word>(next++);
    }
  }

  TLAUNCH_INLINE void set(const std::array<std::uint32_t, 3>& where, std::int64_t x, std::int64_t y,
                          std::int64_t z) {
    places_[where[0]] = static_cast<word>(x);
    places_[where[1]] = static_cast<word>(y);
    places_[where[2]] = static_cast<word>(z);
  }

  /// A float of any width travels as its raw bits, in the low end of a `double`.
  TLAUNCH_CALLS_ANY_FUNCTION void call(void* function) const {
    using prototype = void (*)(repeat<Float, double>..., repeat<Integer, word>...);
    reinterpret_cast<prototype>(function)(std::bit_cast<double>(places_[Float])...,
                                          places_[float_registers + Integer]...);
  }

  word places_[float_registers + sizeof...(Integer)];
  memref memrefs_[sizeof...(Integer) / 2 + 1];
};

template <std::size_t Floats, std::size_t StackWords>
struct call_size {
  using site = call_site<std::make_index_sequence<Floats>,
                         std::make_index_sequence<host.integer_registers + StackWords>>;

  static bool serve(const call_plan& plan, runner& chosen) {
    chosen = {site::only_program, site::range};
    return plan.floats <= Floats && plan.stack_words <= StackWords;
  }
};

template <class... Size>
runner first_that_fits(const call_plan& plan) {
  runner chosen{};
  static_cast<void>((Size::serve(plan, chosen) || ...));
  return chosen;
}

/// Every surplus word costs each program a copy, and every size costs compile time.
inline runner runner_for(const call_plan& plan) {
  return first_that_fits<call_size<0, 0>, call_size<0, 4>, call_size<0, 8>, call_size<float_registers, 8>,
                         call_size<float_registers, 24>, call_size<float_registers, 64>,
                         call_size<float_registers, max_stack_words>>(plan);
}

}  // namespace tlaunch::inline v1::detail::cpu
