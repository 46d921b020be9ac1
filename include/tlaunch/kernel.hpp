#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>

#include "config.hpp"
#include "detail/frame/with_frame.hpp"
#include "hooks.hpp"
#include "result.hpp"

namespace tlaunch::inline v1 {
namespace detail {

/// A backend's entry is one kernel, checked and planned, with no knowledge of C++ argument types. It is
/// immutable to its callers and shared by every copy of a `kernel`.
///
/// `launch` serves every call. An entry may also offer one short cut, which is inlined into the caller:
///
///   launch_typed<Signature>(config, frame)    for the frame, with its layout known at compile time
///   launch_arguments(config, arguments...)    for the arguments, if the warm path needs no frame
///
/// Either must do what `launch` does, and may be constrained to some signatures.
template <class Entry, class B, class Created = result<std::shared_ptr<const Entry>>>
concept entry_for = requires(const Entry& entry, const typename B::module& code,
                             typename B::function_handle function, const typename B::options& given,
                             const signature& declared, const config<B>& launch, const frame_view& frame) {
  { Entry::hidden_words } -> std::convertible_to<std::size_t>;
  { Entry::create(code, "", given, declared) } -> std::same_as<Created>;
  { Entry::borrow(function, "", given, declared) } -> std::same_as<Created>;
  { entry.name() } -> std::same_as<std::string_view>;
  { entry.load(integer{}) } -> std::same_as<status>;
  { entry.scratch_bytes(grid{1}) } -> std::same_as<std::size_t>;
  { entry.launch(launch, frame) } -> std::same_as<status>;
  // A sequence checks a launch when it is added: through the backend's own runner, or else the entry.
  requires(requires { typename B::runner_; } || requires { entry.check(launch, frame).ok(); });
  requires(B::device == device_type::cpu || requires { entry.resources(integer{}).ok(); });
};

/// All that a backend must have. Modules, streams and buffers on a device go through its `driver_`.
template <class B>
concept backend = requires(const typename B::abi& rules) {
  { B::device } -> std::convertible_to<device_type>;
  { convention_of(rules) } -> std::same_as<convention>;
  typename B::module;
  typename B::options;
  typename B::stream_handle;
  typename B::function_handle;
  requires entry_for<typename B::entry_, B>;
  requires(B::device == device_type::cpu || requires { typename B::driver_::module_code; });
};

/// Not a lambda, so that it is always inlined.
template <class Backend, class Signature>
struct launcher {
  const typename Backend::entry_& entry;
  const config<Backend>& launch;

  TLAUNCH_THROWS TLAUNCH_INLINE status operator()(const frame_view& frame) const {
    if constexpr (requires { entry.template launch_typed<Signature>(launch, frame); }) {
      return entry.template launch_typed<Signature>(launch, frame);
    } else {
      return entry.launch(launch, frame);
    }
  }
};

/// Out of line, and shared by every signature, so that constructing a kernel is one call.
template <class Backend>
TLAUNCH_THROWS [[gnu::noinline]] std::shared_ptr<const typename Backend::entry_> create_entry(
    const typename Backend::module& code, std::string_view name, const typename Backend::options& settings,
    const signature& declared) {
  auto created = Backend::entry_::create(code, name, settings, declared);
  if (!created) {
    status(about("kernel", name, created.error())).value();
  }
  return std::move(*created);
}

struct kernel_access;

}  // namespace detail

/// What a call takes for a parameter declared as `P`: it converts implicitly from whatever `P` accepts.
template <class Backend, class P>
using argument = detail::argument_for<Backend::device, P>;

/// A compiled kernel with the signature `P...`. Copies share it, and `const` calls are thread-safe.
template <class Backend, class... P>
class kernel {
  static_assert(detail::backend<Backend>, "tlaunch: a kernel's first template argument is a backend");

  using entry = typename Backend::entry_;
  using declared = detail::signature_of<argument<Backend, P>...>;

 public:
  using backend = Backend;
  using module = typename Backend::module;
  using options = typename Backend::options;

  /// Checks the signature and options against the binary. Touches no driver.
  TLAUNCH_THROWS kernel(const module& code, std::string_view name, const options& settings)
      : entry_(detail::create_entry<Backend>(code, name, settings, declared::value)) {}

  static result<kernel> try_create(const module& code, std::string_view name, const options& settings) {
    return adopt(name, entry::create(code, name, settings, declared::value));
  }

  /// A C++ function as the kernel, on a backend that runs on the host.
  template <class Function>
    requires(Backend::device == device_type::cpu)
  kernel(std::string_view name, Function function)
      : entry_(entry::template from_function<P...>(name, std::move(function), declared::value)) {}

  /// A function that the caller has loaded and keeps loaded. Nothing checks the signature.
  template <class B = Backend>
  TLAUNCH_THROWS static kernel borrow_unchecked(typename B::function_handle function, std::string_view name,
                                                const options& settings) {
    return try_borrow_unchecked(function, name, settings).value();
  }

  template <class B = Backend>
  static result<kernel> try_borrow_unchecked(typename B::function_handle function, std::string_view name,
                                             const options& settings) {
    return adopt(name, entry::borrow(function, name, settings, declared::value));
  }

  // Moving copies, so that no kernel is ever empty.
  kernel(const kernel&) = default;
  kernel& operator=(const kernel&) = default;
  ~kernel() = default;

  TLAUNCH_THROWS TLAUNCH_INLINE void operator()(const config<Backend>& launch,
                                                argument<Backend, P>... arguments) const {
    try_launch(launch, arguments...).value();
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status try_launch(const config<Backend>& launch,
                                                  argument<Backend, P>... arguments) const {
    const entry& target = *entry_;
    if constexpr (requires { target.launch_arguments(launch, arguments...); }) {
      return target.launch_arguments(launch, arguments...);
    } else {
      return detail::with_frame<Backend>(target, detail::launcher<Backend, declared>{target, launch},
                                         arguments...);
    }
  }

  template <class... Given>
    requires(sizeof...(Given) != sizeof...(P))
  void operator()(const config<Backend>& launch, Given&&... given) const {
    static_cast<void>(try_launch(launch, given...));
  }

  template <class... Given>
    requires(sizeof...(Given) != sizeof...(P))
  status try_launch(const config<Backend>& /*launch*/, Given&&... /*given*/) const {
    static_assert(detail::never<Given...>,
                  "tlaunch: the number of arguments is not the number of parameters");
    return {};
  }

  /// Does now what the first launch on that device would do.
  TLAUNCH_THROWS void load(integer device = {}) const { try_load(device).value(); }
  status try_load(integer device = {}) const { return entry_->load(device); }

  /// Registers, spills and occupancy on a GPU. Loads the kernel.
  [[nodiscard]] TLAUNCH_THROWS auto resources(integer device = {}) const {
    return try_resources(device).value();
  }
  auto try_resources(integer device = {}) const {
    if constexpr (Backend::device == device_type::cpu) {
      static_assert(detail::never<Backend>, "tlaunch: a CPU kernel has no resources to report");
      return result<integer>(device);
    } else {
      return entry_->resources(device);
    }
  }

  /// The size of `config::scratch` that a launch over this grid needs.
  [[nodiscard]] std::size_t scratch_bytes(const grid& programs) const {
    return entry_->scratch_bytes(programs);
  }

  [[nodiscard]] std::string_view name() const noexcept { return entry_->name(); }

 private:
  friend detail::kernel_access;

  explicit kernel(std::shared_ptr<const entry> created) : entry_(std::move(created)) {}

  static result<kernel> adopt(std::string_view name, result<std::shared_ptr<const entry>> created) {
    if (!created) {
      return detail::about("kernel", name, created.error());
    }
    return kernel(std::move(*created));
  }

  std::shared_ptr<const entry> entry_;
};

namespace detail {

struct kernel_access {
  template <class Backend, class... P>
  static const std::shared_ptr<const typename Backend::entry_>& entry_of(const kernel<Backend, P...>& typed) {
    return typed.entry_;
  }
};

}  // namespace detail
}  // namespace tlaunch::inline v1
