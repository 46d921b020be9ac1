#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "../result.hpp"
#include "arena.hpp"
#include "lowering.hpp"

namespace tlaunch::inline v1::detail::cpu {

/// Both supported processors pass integers and floats in registers that count independently, and whatever is
/// left on the stack, a word each, in order.
struct processor {
  std::string_view name;
  std::uint16_t elf_machine = 0;
  std::uint32_t integer_registers = 0;  ///< Zero where compiled kernels cannot be called.
};

#if defined(__linux__) && defined(__x86_64__)
inline constexpr processor host{"x86_64", 62, 6};
#elif defined(__linux__) && defined(__aarch64__)
inline constexpr processor host{"aarch64", 183, 8};
#else
inline constexpr processor host{"unknown"};
#endif

inline constexpr std::uint32_t float_registers = 8;
inline constexpr std::uint32_t max_stack_words = 256;

inline status check_supported(const processor& machine) {
  if (machine.integer_registers == 0) {
    return fail(errc::bad_binary,
                {"compiled CPU kernels run only on Linux, on x86-64 and AArch64; here, use a "
                 "C++ function as the kernel"});
  }
  return {};
}

/// Where each word of a frame goes in a call. Places number the float registers, then the integer registers,
/// then the stack.
struct call_plan {
  struct move {
    std::uint32_t source;
    std::uint32_t place;
  };

  void* function = nullptr;
  runtime_link runtime;
  void (*run_row)(void* function, const word* integers, word& x_place, word x, word end_x) = nullptr;

  std::vector<move> values;
  std::vector<move> memrefs;         ///< The place takes the address of a descriptor of the word.
  std::vector<std::uint32_t> zeros;  ///< Ranks, and the places that `run_row` passes and the kernel ignores.
  std::array<std::uint32_t, 3> id_places{};
  std::array<std::uint32_t, 3> count_places{};

  std::uint32_t floats = 0;  ///< In registers.
  std::uint32_t integers = 0;
  std::uint32_t stack_words = 0;

  void add(const processor& machine, const c_parameter& next) {
    using kind = c_parameter::kind;
    std::uint32_t place = 0;
    if (next.is == kind::floating && floats < float_registers) {
      place = floats++;
    } else if (next.is != kind::floating && integers < machine.integer_registers) {
      place = float_registers + integers++;
    } else {
      place = float_registers + machine.integer_registers + stack_words++;
    }
    switch (next.is) {
      case kind::integer:
      case kind::floating:
        values.push_back({next.source, place});
        break;
      case kind::memref_rank:
        zeros.push_back(place);
        break;
      case kind::memref_address:
        memrefs.push_back({next.source, place});
        break;
      case kind::id:
        id_places[next.source] = place;
        break;
      case kind::count:
        count_places[next.source] = place;
        break;
    }
  }
};

inline result<call_plan> plan_call(const processor& machine, const tlaunch::cpu::abi& rules,
                                   const signature& declared) {
  using tlaunch::cpu::calling_convention;
  if (const status supported = check_supported(machine); !supported) {
    return supported.error();
  }
  if (rules.convention != calling_convention::triton_shared &&
      rules.convention != calling_convention::triton_cpu) {
    return fail(errc::bad_argument, {"abi: expected cpu::triton_shared or cpu::triton_cpu, got neither; a "
                                     "binary does not say which it uses"});
  }
  for (std::size_t index = 0; index < declared.slots.size(); ++index) {
    if (declared.slots[index].kind == argument_kind::blob) {
      return fail(
          errc::signature_mismatch,
          {name_argument(declared, index), ": a compiled CPU kernel takes no struct by value; use a tuple"});
    }
    if (declared.slots[index].kind == argument_kind::descriptor &&
        rules.convention == calling_convention::triton_cpu) {
      return fail(errc::signature_mismatch,
                  {name_argument(declared, index),
                   ": triton-cpu passes no descriptor from the host; make it in the kernel"});
    }
  }
  call_plan plan;
  lower(rules, declared, [&](const c_parameter& next) { plan.add(machine, next); });
  if (plan.stack_words > max_stack_words) {
    return fail(errc::out_of_resources,
                {"expected at most ", max_stack_words, " parameters on the stack, got ", plan.stack_words});
  }
  return plan;
}

}  // namespace tlaunch::inline v1::detail::cpu
