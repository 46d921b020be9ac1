#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "../config.hpp"
#include "../detail/frame/descriptor_checks.hpp"
#include "../detail/frame/frame.hpp"
#include "../hooks.hpp"
#include "backend.hpp"
#include "call.hpp"
#include "device.hpp"
#include "direct_call.hpp"
#include "unpack.hpp"

namespace tlaunch::inline v1::detail::cpu {

/// Runs some programs of a kernel. `state` is its plan, or its C++ function.
using runner = void (*)(const void* state, const word* words, const program_range& range);

template <class Function, class... P>
void run_function(const void* state, const word* words, const program_range& range) {
  const Function& function = *static_cast<const Function*>(state);
  const auto values = unpack<std::tuple<P...>>::from(words);
  auto body = [&](program id) { std::apply([&](const auto&... value) { function(id, value...); }, values); };
  for_each_in(range, body);
}

/// The launch core of the CPU: one kernel, whatever its C++ signature. The signature's tables outlive it.
class entry {
  using config = tlaunch::config<tlaunch::cpu::backend>;
  using calling_convention = tlaunch::cpu::calling_convention;
  using created = result<std::shared_ptr<const entry>>;

 public:
  static constexpr std::size_t hidden_words = 0;

  static created create(const tlaunch::cpu::module& code, std::string_view name,
                        const tlaunch::cpu::options& given, const signature& declared) {
    const auto function = code.library_->find(name);
    if (!function) {
      return function.error();
    }
    return compiled(*function, code.library_, code.library_->runtime(), name, given, declared);
  }

  static created borrow(tlaunch::cpu::function_handle function, std::string_view name,
                        const tlaunch::cpu::options& given, const signature& declared) {
    if (function.get() == nullptr) {
      return fail(errc::bad_argument, {"expected a function to borrow, got null"});
    }
    const auto home = library::holding(function.get());
    static const runtime_link linked = runtime_link::to(tlaunch_cpu_linked_heap_v1);
    const bool has_its_own = home != nullptr && home->runtime().locate != nullptr;
    return compiled(function.get(), home, has_its_own ? home->runtime() : linked, name, given, declared);
  }

  template <class... P, class Function>
  static std::shared_ptr<const entry> from_function(std::string_view name, Function function,
                                                    const signature& declared) {
    constexpr bool is_callable =
        std::is_invocable_v<const Function&, program,
                            decltype(unpack<P>::from(std::declval<const word*&>()))...>;
    static_assert(is_callable,
                  "tlaunch: a CPU kernel's function takes a tl::program, then the kernel's parameters");
    if constexpr (is_callable) {
      return std::make_shared<entry>(name, declared, tlaunch::cpu::abi{.tf32_flag = true},
                                     run_function<Function, P...>,
                                     std::make_shared<Function>(std::move(function)));
    } else {
      return nullptr;
    }
  }

  entry(std::string_view name, const signature& declared, const tlaunch::cpu::abi& rules, runner run,
        std::shared_ptr<const void> state, std::shared_ptr<const library> code = nullptr)
      : run_(run),
        state_(std::move(state)),
        name_(name),
        declared_(declared),
        rules_(rules),
        code_(std::move(code)) {
    for (const slot& leaf : declared.slots) {
      has_descriptors_ = has_descriptors_ || leaf.kind == argument_kind::descriptor;
    }
  }

  [[nodiscard]] std::string_view name() const { return name_; }
  static std::size_t scratch_bytes(const grid& /*programs*/) { return 0; }

  [[nodiscard]] status load(integer device) const {
    const status exists = check_device(device);
    return exists ? status() : about("kernel", name_, exists.error());
  }

  /// All that `launch` refuses, without launching.
  status check(const config& launch, const frame_view& frame) const {
    return check_words(launch.grid, launch.stream, launch.device, frame.words);
  }

  /// Only reads the frame's words.
  TLAUNCH_THROWS status launch(const config& launch, const frame_view& frame) const {
    return launch_words(launch.grid.x, launch.grid.y, launch.grid.z, launch.stream, launch.device,
                        frame.words);
  }

  /// `launch`, with a short cut for a compiled kernel on a grid of 1.
  template <class Signature>
    requires(Signature::counts.descriptor_count == 0)
  TLAUNCH_THROWS TLAUNCH_INLINE status launch_typed(const config& launch, const frame_view& frame) const {
    if (launch.grid == grid{1} && executor_access::surely_passes(launch.stream, grid{1}) &&
        launch.device.value_or(0) == 0 && rules_.convention != calling_convention::unset && !any_hooks()) {
      const auto& plan = *static_cast<const call_plan*>(state_.get());
      const arena_loan loan(plan.runtime);
      if (rules_.convention == calling_convention::triton_shared) {
        direct_call<Signature, tlaunch::cpu::triton_shared>::run(plan.function, frame.words);
      } else {
        direct_call<Signature, tlaunch::cpu::triton_cpu>::run(plan.function, frame.words);
      }
      return {};
    }
    // Copies, so that the case above keeps the config and the frame in registers.
    const auto words = copy_of(frame.words, std::make_index_sequence<Signature::counts.word_count>());
    return launch_words(launch.grid.x, launch.grid.y, launch.grid.z, tlaunch::cpu::executor{launch.stream},
                        launch.device, words.data());
  }

 private:
  template <std::size_t... Index>
  TLAUNCH_INLINE static std::array<word, sizeof...(Index) + 1> copy_of(
      [[maybe_unused]] const word* words, std::index_sequence<Index...> /*indices*/) {
    return {words[Index]...};
  }

  static created compiled(void* function, std::shared_ptr<const library> code, const runtime_link& runtime,
                          std::string_view name, const tlaunch::cpu::options& given,
                          const signature& declared) {
    auto plan = plan_call(host, given.abi, declared);
    if (!plan) {
      return plan.error();
    }
    plan->function = function;
    plan->runtime = runtime;
    if (given.abi.convention == calling_convention::triton_cpu) {
      platform::request_amx();  // its compiler uses AMX wherever the processor has it
    }
    choose_prototype(*plan);
    return std::shared_ptr<const entry>(std::make_shared<entry>(name, declared, given.abi, run_compiled,
                                                                std::make_shared<call_plan>(std::move(*plan)),
                                                                std::move(code)));
  }

  TLAUNCH_INLINE void run(const grid& programs, const tlaunch::cpu::executor& where,
                          const word* words) const {
    executor_access::spread(where, programs,
                            [this, words](const program_range& range) { run_(state_.get(), words, range); });
  }

  /// The extents come in registers: reading a grid that was just written, two at a time, stalls the
  /// processor.
  TLAUNCH_THROWS [[gnu::noinline]] status launch_words(std::int64_t x, std::int64_t y, std::int64_t z,
                                                       const tlaunch::cpu::executor& where, integer device,
                                                       const word* words) const {
    const grid programs{x, y, z};
    if (!executor_access::surely_passes(where, programs) || device.value_or(0) != 0 || has_descriptors_ ||
        any_hooks()) [[unlikely]] {
      return launch_checked({x, y, z}, where, device, words);
    }
    run(programs, where, words);
    return {};
  }

  status check_words(const grid& programs, const tlaunch::cpu::executor& where, integer device,
                     const word* words) const {
    if (const status fits = executor_access::check(where, programs); !fits) {
      return about("kernel", name_, fits.error());
    }
    if (status exists = load(device); !exists) {
      return exists;
    }
    const status follows = check_descriptors(convention_of(rules_), declared_, words);
    return follows ? status() : about("kernel", name_, follows.error());
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch_checked(const grid& programs,
                                                         const tlaunch::cpu::executor& where, integer device,
                                                         const word* words) const {
    if (status checked = check_words(programs, where, device, words); !checked) {
      return checked;
    }
    return between_hooks({name_, device_type::cpu, programs, executor_access::handle(where),
                          hook_access::arguments(declared_, words)},
                         [&] {
                           run(programs, where, words);
                           return status();
                         });
  }

  runner run_;
  std::shared_ptr<const void> state_;
  bool has_descriptors_ = false;
  std::string name_;
  signature declared_;
  tlaunch::cpu::abi rules_;  ///< Its convention is unset for a C++ function.
  std::shared_ptr<const library> code_;
};

}  // namespace tlaunch::inline v1::detail::cpu
