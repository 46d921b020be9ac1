#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <string_view>
#include <utility>

#include "exported/config.hpp"
#include "exported/description.hpp"
#include "exported/family.hpp"
#include "exported/machinery.hpp"
#include "exported/pointers.hpp"
#include "kernel.hpp"
#include "sequence.hpp"

// What `tlaunch export` writes its headers against.
namespace tlaunch::inline v1 {
namespace detail::exports {

/// Splits either kind of config into its grid and the rest.
template <class Backend, class Constants, bool HasOwnGrid>
TLAUNCH_INLINE const grid_rule& rule_of(const exported::config<Backend, Constants, HasOwnGrid>& launch) {
  return launch.grid.rule;
}

template <class Backend>
TLAUNCH_INLINE grid_rule rule_of(const config<Backend>& launch) {
  return grid_rule(true, launch.grid);
}

/// Its grid is final only once a variant is chosen. Copying axis by axis avoids a stall: a wide load of what
/// was just stored in halves.
template <class Backend, class Config>
TLAUNCH_INLINE config<Backend> without_grid(const Config& launch) {
  const grid_rule& rule = rule_of(launch);
  return copy_config<Backend>({rule.fixed.x, rule.fixed.y, rule.fixed.z}, launch);
}

template <class Given>
concept is_named = requires(Given& given) { given.by_name_; };

/// Whether a call's arguments are one generated `arguments` struct.
template <class... Given>
concept are_named = sizeof...(Given) == 1 && (is_named<Given> && ...);

}  // namespace detail::exports

namespace exported {

/// The first field of a generated `arguments` struct. Nothing converts to it, so the others can only be given
/// by name, and it says which kernel they are for.
template <class Kernel>
struct by_name {
  constexpr explicit by_name(std::in_place_t /*unused*/) {}
};

/// A kernel with several variants, of which each launch takes the first that fits its device and arguments.
/// Copies share them, and `const` calls are thread-safe.
template <class Backend, class... P>
class kernel {
  static_assert(Backend::device == device_type::hip || Backend::device == device_type::cuda,
                "tlaunch: an exported kernel runs on hip::backend or cuda::backend");

  using family = detail::exports::family<Backend>;
  using declared = detail::signature_of<argument<Backend, P>...>;

 public:
  using backend = Backend;
  using config = exported::config<Backend>;

  /// Checks the signature against the description and every binary, which it copies. Touches no driver.
  TLAUNCH_THROWS explicit kernel(const description<Backend>& source) : kernel(try_create(source).value()) {}

  static result<kernel> try_create(const description<Backend>& source) {
    auto created = machinery<Backend>::create(source, declared::value);
    return created ? result<kernel>(kernel(std::move(*created))) : created.error();
  }

  // Moving copies, so that no kernel is ever empty.
  kernel(const kernel&) = default;
  kernel& operator=(const kernel&) = default;
  ~kernel() = default;

  /// `launch` may also be a `tl::config`, so that generic code takes both kinds of kernel.
  template <class Config = config>
  TLAUNCH_THROWS TLAUNCH_INLINE void operator()(const Config& launch,
                                                argument<Backend, P>... arguments) const {
    try_launch(launch, arguments...).value();
  }

  template <class Config = config>
  TLAUNCH_THROWS TLAUNCH_INLINE status try_launch(const Config& launch,
                                                  argument<Backend, P>... arguments) const {
    const family& variants = *family_;
    auto rest = detail::exports::without_grid<Backend>(launch);
    return detail::with_frame<Backend>(
        variants,
        [&](const detail::frame_view& frame) {
          return machinery<Backend>::launch(variants, detail::exports::rule_of(launch), rest, frame);
        },
        arguments...);
  }

  template <class Config = config, class... Given>
    requires(sizeof...(Given) != sizeof...(P) && !detail::exports::are_named<Given...>)
  void operator()(const Config& launch, Given&&... given) const {
    static_cast<void>(try_launch(launch, given...));
  }

  template <class Config = config, class... Given>
    requires(sizeof...(Given) != sizeof...(P) && !detail::exports::are_named<Given...>)
  status try_launch(const Config& /*launch*/, Given&&... /*given*/) const {
    static_assert(
        detail::never<Given...>,
        "tlaunch: the number of arguments is not the number of parameters; constexprs are not passed");
    return {};
  }

  /// Loads every variant that the device can run, so that no launch has to.
  TLAUNCH_THROWS void load(integer device = {}) const { try_load(device).value(); }
  status try_load(integer device = {}) const { return machinery<Backend>::load(*family_, device); }

  /// The size of `config::scratch` that is enough for any variant over this grid.
  [[nodiscard]] std::size_t scratch_bytes(const grid& programs) const {
    return family_->scratch_bytes(programs);
  }

  [[nodiscard]] std::string_view name() const noexcept { return family_->name(); }

 private:
  friend detail::exports::step_adder<Backend, P...>;

  explicit kernel(std::shared_ptr<const family> created) : family_(std::move(created)) {}

  std::shared_ptr<const family> family_;
};

/// The base of a generated class. It names that class, so that a sequence can take the class's own config.
template <class Generated, class Backend, class... P>
class generated : public kernel<Backend, P...> {
 public:
  TLAUNCH_THROWS explicit generated(const description<Backend>& source) : kernel<Backend, P...>(source) {}
  generated(const kernel<Backend, P...>& created) : kernel<Backend, P...>(created) {}
};

}  // namespace exported

namespace detail::exports {

/// A sequence's `add`: the variant is chosen now, and its entry joins the step.
template <class Backend, class... P>
struct step_adder {
  template <class Step, class Config>
  TLAUNCH_THROWS TLAUNCH_INLINE static status add(Step& pending, const exported::kernel<Backend, P...>& typed,
                                                  const Config& launch,
                                                  const argument<Backend, P>&... arguments) {
    const family<Backend>& variants = *typed.family_;
    auto rest = without_grid<Backend>(launch);
    return with_frame<Backend>(
        variants,
        [&](const frame_view& frame) {
          return variants.add_to(pending, rule_of(launch), rest, frame,
                                 shape_of<Backend, signature_of<argument<Backend, P>...>>);
        },
        arguments...);
  }
};

}  // namespace detail::exports
}  // namespace tlaunch::inline v1
