#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

#include "kernel.hpp"
#include "sequence/plain_runner.hpp"
#include "sequence/transfers.hpp"

namespace tlaunch::inline v1 {

// Defined in exported.hpp.
namespace exported {

template <class Backend, class... P>
class kernel;
template <class Generated, class Backend, class... P>
class generated;
template <class Kernel>
struct by_name;

// Defined in function.hpp, as is `operand_for`.
template <class Backend, class... P>
class function;

}  // namespace exported

template <class Backend>
struct function_config;

namespace detail::functions {

template <device_type Where, class P>
struct operand_for;

}  // namespace detail::functions

namespace detail::exports {

template <class Backend, class... P>
struct step_adder;

template <class Named, class Kernel>
concept arguments_of = std::is_same_v<decltype(Named::by_name_), exported::by_name<Kernel>>;

}  // namespace detail::exports

namespace detail {

TLAUNCH_COLD inline status called_during_submit(const char* call) {
  return fail(errc::bad_argument,
              {"sequence: expected ", call, " between two submits, got it during one, as from a hook"});
}

struct sequence_access {
  /// The step that is being added to, or null during a submit.
  template <class Sequence>
  static auto* pending(Sequence& target) noexcept {
    return target.state_.is_submitting ? nullptr : &target.state_.pending;
  }
};

}  // namespace detail

/// Collects the launches of a step, and submits them together. On HIP and CUDA a list of kernels that it has
/// seen before runs as one graph, with only the changed launches patched.
///
/// Nothing runs until `submit`, so submit before any other work on the stream. One thread uses it at a time.
/// Code that `submit` calls, such as a hook or an allocator, cannot change it: whatever adds to the step
/// and `submit` are refused, and `discard` does nothing.
template <class Backend>
class sequence {
  using runner = typename detail::runner_of<Backend>::type;
  using entry = typename Backend::entry_;
  using stream_handle = typename Backend::stream_handle;

 public:
  sequence() = default;
  sequence(sequence&& other) noexcept : state_(std::exchange(other.state_, {})) {}
  sequence& operator=(sequence&& other) noexcept {
    state_ = std::exchange(other.state_, {});
    return *this;
  }
  ~sequence() = default;

  /// Checks as a launch does, and copies the arguments. A refused launch is left out, and the rest stay.
  template <class... P>
  TLAUNCH_THROWS TLAUNCH_INLINE void add(const kernel<Backend, P...>& typed, const config<Backend>& launch,
                                         std::type_identity_t<argument<Backend, P>>... arguments) {
    try_add(typed, launch, arguments...).value();
  }

  template <class... P>
  TLAUNCH_THROWS TLAUNCH_INLINE status try_add(const kernel<Backend, P...>& typed,
                                               const config<Backend>& launch,
                                               std::type_identity_t<argument<Backend, P>>... arguments) {
    if (state_.is_submitting) [[unlikely]] {
      return detail::called_during_submit("add");
    }
    const std::shared_ptr<const entry>& target = detail::kernel_access::entry_of(typed);
    using declared = detail::signature_of<argument<Backend, P>...>;
    return detail::with_frame<Backend>(*target, adder<declared>{state_.pending, target, launch},
                                       arguments...);
  }

  template <class... P, class... Given>
    requires(sizeof...(Given) != sizeof...(P))
  void add(const kernel<Backend, P...>& typed, const config<Backend>& launch, Given&&... given) {
    typed(launch, given...);  // says what is wrong
  }

  /// An exported kernel takes its own config or a `tl::config`. Its variant is chosen here.
  /// The exact type keeps a generated class out of the first pair, which would compile its grid with the
  /// wrong constants. It keeps a function out too: clang would form the arguments before testing a
  /// `requires`.
  template <template <class, class...> class Kernel, class... P,
            class Config = typename Kernel<Backend, P...>::config,
            class = std::enable_if_t<std::is_same_v<Kernel<Backend, P...>, exported::kernel<Backend, P...>>>>
  TLAUNCH_THROWS TLAUNCH_INLINE void add(const Kernel<Backend, P...>& typed, const Config& launch,
                                         std::type_identity_t<argument<Backend, P>>... arguments) {
    try_add(typed, launch, arguments...).value();
  }

  template <template <class, class...> class Kernel, class... P,
            class Config = typename Kernel<Backend, P...>::config,
            class = std::enable_if_t<std::is_same_v<Kernel<Backend, P...>, exported::kernel<Backend, P...>>>>
  TLAUNCH_THROWS TLAUNCH_INLINE status try_add(const Kernel<Backend, P...>& typed, const Config& launch,
                                               std::type_identity_t<argument<Backend, P>>... arguments) {
    if (state_.is_submitting) [[unlikely]] {
      return detail::called_during_submit("add");
    }
    return detail::exports::step_adder<Backend, P...>::add(state_.pending, typed, launch, arguments...);
  }

  template <class Generated, class... P, class Config = typename Generated::config>
  TLAUNCH_THROWS TLAUNCH_INLINE void add(const exported::generated<Generated, Backend, P...>& typed,
                                         const Config& launch,
                                         std::type_identity_t<argument<Backend, P>>... arguments) {
    try_add(typed, launch, arguments...).value();
  }

  template <class Generated, class... P, class Config = typename Generated::config>
  TLAUNCH_THROWS TLAUNCH_INLINE status try_add(const exported::generated<Generated, Backend, P...>& typed,
                                               const Config& launch,
                                               std::type_identity_t<argument<Backend, P>>... arguments) {
    if (state_.is_submitting) [[unlikely]] {
      return detail::called_during_submit("add");
    }
    return detail::exports::step_adder<Backend, P...>::add(state_.pending, typed, launch, arguments...);
  }

  /// With a generated class's arguments by name.
  template <class Generated, class... P, class Config = typename Generated::config,
            class Named = typename Generated::arguments>
    requires detail::exports::arguments_of<Named, exported::generated<Generated, Backend, P...>>
  TLAUNCH_THROWS TLAUNCH_INLINE void add(const exported::generated<Generated, Backend, P...>& typed,
                                         const Config& launch, const Named& named) {
    try_add(typed, launch, named).value();
  }

  template <class Generated, class... P, class Config = typename Generated::config,
            class Named = typename Generated::arguments>
    requires detail::exports::arguments_of<Named, exported::generated<Generated, Backend, P...>>
  TLAUNCH_THROWS TLAUNCH_INLINE status try_add(const exported::generated<Generated, Backend, P...>& typed,
                                               const Config& launch, const Named& named) {
    return named.apply_([&](const auto&... arguments) { return this->try_add(typed, launch, arguments...); });
  }

  /// Every step of an exported function, or none if any is refused. A workspace that is not lent is taken
  /// at `submit`.
  template <class... P>
  TLAUNCH_THROWS void add(
      const exported::function<Backend, P...>& typed, const function_config<Backend>& launch,
      const typename detail::functions::operand_for<Backend::device, P>::type&... arguments) {
    typed.add_to(*this, launch, arguments...).value();
  }

  template <class... P>
  TLAUNCH_THROWS status
  try_add(const exported::function<Backend, P...>& typed, const function_config<Backend>& launch,
          const typename detail::functions::operand_for<Backend::device, P>::type&... arguments) {
    return typed.add_to(*this, launch, arguments...);
  }

  /// Sets every element of a buffer or a slice, in order with the launches. On the CPU, `target` is any
  /// contiguous range. The memory must stay valid as if this were done at `submit`.
  template <class Target>
  TLAUNCH_THROWS void fill(Target&& target, const detail::element_of<Target>& value) {
    try_fill(std::forward<Target>(target), value).value();
  }

  template <class Target>
  status try_fill(Target&& target, const detail::element_of<Target>& value) {
    if (state_.is_submitting) [[unlikely]] {
      return detail::called_during_submit("fill");
    }
    return detail::transfers<Backend>::fill(state_.pending, std::forward<Target>(target), value);
  }

  /// Likewise a copy. Both ends have one size and one device, and do not overlap.
  template <class Target, class Source>
  TLAUNCH_THROWS void copy(Target&& target, Source&& source) {
    try_copy(std::forward<Target>(target), std::forward<Source>(source)).value();
  }

  template <class Target, class Source>
  status try_copy(Target&& target, Source&& source) {
    if (state_.is_submitting) [[unlikely]] {
      return detail::called_during_submit("copy");
    }
    return detail::transfers<Backend>::copy(state_.pending, std::forward<Target>(target),
                                            std::forward<Source>(source));
  }

  /// Launches the step and starts a new one. If a launch fails, those before it have been enqueued and the
  /// rest are dropped.
  TLAUNCH_THROWS void submit(const stream_handle& stream = {}) { try_submit(stream).value(); }

  TLAUNCH_THROWS status try_submit(const stream_handle& stream = {}) {
    if (state_.is_submitting) [[unlikely]] {
      return detail::called_during_submit("submit");
    }
    if (status agrees = state_.pending.names_a_stream() ? check_streams(stream) : status();
        !agrees || size() == 0) {
      return agrees;
    }
    struct start_over {
      state& submitted;
      ~start_over() {
        submitted.pending.start_over(true);
        submitted.is_submitting = false;
      }
    } const afterwards{state_};
    state_.is_submitting = true;
    return state_.backend.run(state_.pending, stream, state_.counters);
  }

  /// Drops the launches added since the last submit.
  void discard() noexcept {
    if (!state_.is_submitting) {
      state_.pending.start_over(false);
    }
  }

  /// The number of launches, operators, fills and copies that are waiting.
  [[nodiscard]] std::size_t size() const noexcept { return state_.pending.size(); }

  [[nodiscard]] sequence_counters counters() const noexcept { return state_.counters; }

 private:
  friend detail::sequence_access;

  template <class Signature>
  struct adder {
    typename runner::step& pending;
    const std::shared_ptr<const entry>& target;
    const config<Backend>& launch;

    TLAUNCH_INLINE status operator()(const detail::frame_view& frame) const {
      return runner::add(pending, target, launch, frame, detail::shape_of<Backend, Signature>);
    }
  };

  /// A config made for a plain launch may name a stream, which must then be this one.
  status check_streams(const stream_handle& stream) {
    std::size_t index = 0;
    for (const auto& added : state_.pending.items()) {
      if (added.launch.stream != stream && added.launch.stream != stream_handle{}) [[unlikely]] {
        return detail::fail(errc::bad_argument,
                            {"launch ", index, " of the step ('",
                             added.kernel != nullptr ? added.kernel->name() : "an operator",
                             "'): expected no .stream, or the one given to submit, got another"});
      }
      ++index;
    }
    return {};
  }

  struct state {
    typename runner::step pending{};
    runner backend{};
    sequence_counters counters{};
    bool is_submitting = false;
  } state_;
};

}  // namespace tlaunch::inline v1
