#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "cpu/program.hpp"
#include "cpu/unpack.hpp"
#include "detail/descriptor_checks.hpp"
#include "kernel.hpp"
#include "pack.hpp"

namespace tlaunch::inline v1 {
namespace detail::cpu {

class entry;
struct no_module {};
struct no_options {};

}  // namespace detail::cpu

namespace cpu {

/// Runs a C++ function once for each program of the grid, on the calling thread.
struct backend {
  static constexpr device_type device = device_type::cpu;

  using module = detail::cpu::no_module;
  using options = detail::cpu::no_options;
  using stream_handle = std::nullptr_t;

  // Not public.
  using entry_ = detail::cpu::entry;
};

using config = tlaunch::config<backend>;

template <class... P>
using kernel = tlaunch::kernel<backend, P...>;

}  // namespace cpu

namespace detail::cpu {

class entry {
 public:
  static constexpr std::size_t hidden_words = 0;

  entry(std::string_view name, const signature& declared) : name_(name), declared_(declared) {}
  virtual ~entry() = default;

  template <class... P, class Function>
  static std::shared_ptr<const entry> from_function(std::string_view name, Function function,
                                                    const signature& declared);

  [[nodiscard]] std::string_view name() const { return name_; }
  static std::size_t scratch_bytes(const grid& /*programs*/) { return 0; }

  [[nodiscard]] status load(integer device) const {
    if (device.value_or(0) != 0) {
      return about("kernel", name_,
                   fail(errc::bad_argument, {"device: expected 0, got ", device.value_or(0)}));
    }
    return {};
  }

  TLAUNCH_THROWS status launch(const tlaunch::cpu::config& launch, const frame_view& frame) const {
    status checked = check_grid(launch.grid, max_grid);
    checked = checked ? check_descriptors({.padding_flag = true, .tf32_flag = true}, declared_, frame.words)
                      : std::move(checked);
    if (!checked) {
      return about("kernel", name_, checked.error());
    }
    if (status loaded = load(launch.device); !loaded) {
      return loaded;
    }
    return between_hooks({name_, device_type::cpu, launch.grid, nullptr, {declared_, frame.words}}, [&] {
      run(launch.grid, frame.words);
      return status();
    });
  }

 private:
  virtual void run(const grid& programs, const word* words) const = 0;

  std::string name_;
  signature declared_;
};

template <class Function, class... P>
class function_entry final : public entry {
 public:
  function_entry(std::string_view name, Function function, const signature& declared)
      : entry(name, declared), function_(std::move(function)) {}

 private:
  void run(const grid& programs, const word* words) const override {
    const auto values = unpack<std::tuple<P...>>::from(words);
    auto body = [&](program id) {
      std::apply([&](const auto&... value) { function_(id, value...); }, values);
    };
    run_serially(programs, body);
  }

  Function function_;
};

template <class... P, class Function>
std::shared_ptr<const entry> entry::from_function(std::string_view name, Function function,
                                                  const signature& declared) {
  constexpr bool is_callable =
      std::is_invocable_v<const Function&, program,
                          decltype(unpack<P>::from(std::declval<const word*&>()))...>;
  static_assert(is_callable,
                "tlaunch: a CPU kernel's function takes a tl::program, then the kernel's parameters");
  if constexpr (is_callable) {
    return std::make_shared<function_entry<Function, P...>>(name, std::move(function), declared);
  } else {
    return nullptr;
  }
}

}  // namespace detail::cpu
}  // namespace tlaunch::inline v1
