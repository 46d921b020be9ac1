#pragma once

#include <cstdint>

#include "../layout.hpp"
#include "abi.hpp"

// Clang can check that a function is called by its own type, which a kernel here never is.
#ifdef __clang__
#define TLAUNCH_CALLS_ANY_FUNCTION [[clang::no_sanitize("function", "cfi-icall")]]
#else
#define TLAUNCH_CALLS_ANY_FUNCTION
#endif

// From a signature to the parameters of the C function that a compiler made of the kernel.
namespace tlaunch::inline v1::detail::cpu {

/// MLIR's descriptor of a memref of rank 0.
struct memref {
  word allocated;
  word data;
  word offset;
};

/// Each is passed as one word. A float of any width travels as its raw bits, in the low end of a `double`.
struct c_parameter {
  enum class kind : std::uint8_t { integer, floating, memref_rank, memref_address, id, count };

  kind is = kind::integer;
  std::uint32_t source = 0;  ///< A word of the frame, or for an id or a count its axis.
};

/// Calls `emit` for each C parameter, in order. The signature has no blob.
template <class Emit>
constexpr void lower(const tlaunch::cpu::abi& rules, const signature& declared, Emit emit) {
  using kind = c_parameter::kind;
  const bool is_shared = rules.convention == tlaunch::cpu::calling_convention::triton_shared;
  lay_out(convention_of(rules), declared, [&](const placed_parameter& placed) {
    const slot& leaf = declared.slots[placed.slot_index];
    if (placed.role == parameter_role::pointer && is_shared) {
      emit(c_parameter{kind::memref_rank, placed.source});
      emit(c_parameter{kind::memref_address, placed.source});
    } else {
      const bool is_float = leaf.kind == argument_kind::scalar && is_floating(leaf.type);
      emit(c_parameter{is_float ? kind::floating : kind::integer, placed.source});
    }
  });
  for (const kind trailing : {is_shared ? kind::count : kind::id, is_shared ? kind::id : kind::count}) {
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
      emit(c_parameter{trailing, axis});
    }
  }
}

}  // namespace tlaunch::inline v1::detail::cpu
