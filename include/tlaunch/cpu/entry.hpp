#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "../config.hpp"
#include "../detail/descriptor_checks.hpp"
#include "../detail/frame.hpp"
#include "../hooks.hpp"
#include "backend.hpp"
#include "call.hpp"
#include "device.hpp"
#include "unpack.hpp"

namespace tlaunch::inline v1::detail::cpu {

/// Runs a C++ function that takes a `program`, then `P...`.
template <class Function, class... P>
struct function_runner {
  static void range(const void* state, const word* words, const program_range& programs) {
    const Function& function = *static_cast<const Function*>(state);
    const auto values = unpack<std::tuple<P...>>::from(words);
    auto body = [&](program id) {
      std::apply([&](const auto&... value) { function(id, value...); }, values);
    };
    for_each_in(programs, body);
  }

  static void only_program(const void* state, const word* words) { range(state, words, {grid{1}, 0, 1}); }
};

/// The launch core of the CPU: one kernel, whatever its C++ signature. The signature's tables outlive it.
class entry {
  using config = tlaunch::config<tlaunch::cpu::backend>;
  using created = result<std::shared_ptr<const entry>>;

 public:
  static constexpr std::size_t hidden_words = 0;

  static created create(const tlaunch::cpu::module& code, std::string_view name,
                        const tlaunch::cpu::options& given, const signature& declared) {
    const auto function = code.library_->find(name);
    if (!function) {
      return function.error();
    }
    return compiled(*function, code.library_, code.library_->locator(), name, given, declared);
  }

  static created borrow(tlaunch::cpu::function_handle function, std::string_view name,
                        const tlaunch::cpu::options& given, const signature& declared) {
    if (function.get() == nullptr) {
      return fail(errc::bad_argument, {"expected a function to borrow, got null"});
    }
    const auto home = library::holding(function.get());
    const heap_locator own = home != nullptr ? home->locator() : nullptr;
    return compiled(function.get(), home, own != nullptr ? own : tlaunch_cpu_linked_heap_v1, name, given,
                    declared);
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
      using run = function_runner<Function, P...>;
      return std::make_shared<entry>(name, declared, convention_of(tlaunch::cpu::abi{.tf32_flag = true}),
                                     runner{run::only_program, run::range},
                                     std::make_shared<Function>(std::move(function)));
    } else {
      return nullptr;
    }
  }

  entry(std::string_view name, const signature& declared, const convention& rules, runner run,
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

  /// Only reads the frame's words. A grid of 1 is the one case short enough for the checks to show.
  TLAUNCH_THROWS TLAUNCH_INLINE status launch(const config& launch, const frame_view& frame) const {
    if (launch.grid == grid{1} && !has_descriptors_ && !any_hooks() && launch.device.value_or(0) == 0 &&
        executor_access::is_valid(launch.stream)) {
      run_.only_program(state_.get(), frame.words);
      return {};
    }
    // Copies, so that the caller need not build its config in memory for the case above.
    return launch_generally(grid{launch.grid}, tlaunch::cpu::executor{launch.stream}, launch.device,
                            frame.words);
  }

 private:
  static created compiled(void* function, std::shared_ptr<const library> code, heap_locator locate_heap,
                          std::string_view name, const tlaunch::cpu::options& given,
                          const signature& declared) {
    auto plan = plan_call(host, given.abi, declared);
    if (!plan) {
      return plan.error();
    }
    plan->function = function;
    plan->locate_heap = locate_heap;
    if (given.abi.convention == tlaunch::cpu::calling_convention::triton_cpu) {
      platform::request_amx();  // its compiler uses AMX wherever the processor has it
    }
    const runner run = runner_for(*plan);
    return std::shared_ptr<const entry>(std::make_shared<entry>(name, declared, convention_of(given.abi), run,
                                                                std::make_shared<call_plan>(std::move(*plan)),
                                                                std::move(code)));
  }

  status check(const grid& programs, const tlaunch::cpu::executor& where, integer device,
               const word* words) const {
    if (status checked = check_programs(programs); !checked) {
      return checked;
    }
    if (status checked = check_device(device); !checked) {
      return checked;
    }
    if (status checked = executor_access::check(where); !checked) {
      return checked;
    }
    return has_descriptors_ ? check_descriptors(rules_, declared_, words) : status();
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch_generally(const grid& programs,
                                                           const tlaunch::cpu::executor& where,
                                                           integer device, const word* words) const {
    if (const status checked = check(programs, where, device, words); !checked) {
      return about("kernel", name_, checked.error());
    }
    const auto run = [&] {
      executor_access::spread(where, programs,
                              [&](const program_range& range) { run_.range(state_.get(), words, range); });
      return status();
    };
    if (!any_hooks()) [[likely]] {
      return run();
    }
    return between_hooks(
        {name_, device_type::cpu, programs, executor_access::handle(where), {declared_, words}}, run);
  }

  runner run_;
  std::shared_ptr<const void> state_;
  bool has_descriptors_ = false;
  std::string name_;
  signature declared_;
  convention rules_;
  std::shared_ptr<const library> code_;
};

}  // namespace tlaunch::inline v1::detail::cpu
