#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "../config.hpp"
#include "../detail/support/text.hpp"
#include "../result.hpp"

namespace tlaunch::inline v1 {
namespace detail::exports {
struct constants_access;
}  // namespace detail::exports

namespace exported {

/// The integer and bool constants of the chosen variant, by name. A generated header has a struct instead.
class constants {
 public:
  TLAUNCH_THROWS std::int64_t operator[](std::string_view name) const { return try_get(name).value(); }

  result<std::int64_t> try_get(std::string_view name) const {
    for (std::size_t index = 0; index < names_.size(); ++index) {
      if (names_[index] == name) {
        return values_[index];
      }
    }
    std::string known;
    for (const std::string& other : names_) {
      detail::append_item(known, other);
    }
    return detail::fail(errc::bad_argument, {"constant: expected one of (", known, "), got '", name, "'"});
  }

 private:
  friend detail::exports::constants_access;

  constants(std::span<const std::string> names, std::span<const std::int64_t> values)
      : names_(names), values_(values) {}

  std::span<const std::string> names_;
  std::span<const std::int64_t> values_;
};

}  // namespace exported

namespace detail::exports {

/// How to call one type of grid callable.
struct grid_caller {
  grid (*call)(const void* callable, const exported::constants& chosen);
  std::size_t constants_needed;  ///< The fields of the struct that it takes.
};

/// A grid, a callable that gives one, or neither, with the types erased.
struct grid_rule {
  static constexpr std::size_t capacity = 64;

  TLAUNCH_INLINE explicit grid_rule(bool given, const grid& extents = {0})
      : is_given(given), fixed(extents) {}

  bool is_given;
  grid fixed;
  const grid_caller* caller = nullptr;
  /// Clearing it would slow every launch.
  alignas(std::max_align_t) std::array<std::byte, capacity> callable;
};

struct constants_access {
  static exported::constants make(std::span<const std::string> names, std::span<const std::int64_t> values) {
    return {names, values};
  }

  /// `Constants` is `exported::constants`, or a struct with a std::int64_t for each of them.
  template <class Constants>
  static Constants typed(const exported::constants& chosen) {
    if constexpr (std::same_as<Constants, exported::constants>) {
      return chosen;
    } else {
      Constants fields{};
      if constexpr (!std::is_empty_v<Constants>) {
        std::memcpy(static_cast<void*>(&fields), chosen.values_.data(), sizeof(fields));
      }
      return fields;
    }
  }
};

/// The type of `exported::config::grid`.
template <class Constants, bool HasOwnGrid>
struct grid_source {
  grid_source() {
    static_assert(HasOwnGrid, "tlaunch: a launch needs a grid, since this kernel was exported without one");
  }

  TLAUNCH_INLINE grid_source(const grid& extents) : rule{true, extents} {}

  template <class X, class Y = int, class Z = int>
    requires(std::is_arithmetic_v<X> && std::is_arithmetic_v<Y> && std::is_arithmetic_v<Z>)
  TLAUNCH_INLINE grid_source(X x, Y y = 1, Z z = 1) : rule{true, {x, y, z}} {}

  /// A config may outlive the expression that made it, so a small callable is copied.
  template <class Given, class Callable = std::decay_t<Given>>
    requires std::invocable<const Callable&, const Constants&>
  grid_source(Given&& given) : rule{true} {
    if constexpr (std::is_trivially_copyable_v<Callable> && sizeof(Callable) <= grid_rule::capacity &&
                  alignof(Callable) <= alignof(std::max_align_t)) {
      keep<Callable>(given);
    } else {
      static_assert(std::is_lvalue_reference_v<Given>,
                    "tlaunch: a grid callable that is large or owns memory must be a named variable");
      keep([named = std::addressof(given)](const Constants& chosen) { return (*named)(chosen); });
    }
  }

  grid_rule rule{false};

 private:
  template <class Callable>
  void keep(const Callable& callable) {
    ::new (static_cast<void*>(rule.callable.data())) Callable(callable);
    constexpr bool has_fields = !std::same_as<Constants, exported::constants> && !std::is_empty_v<Constants>;
    static constexpr grid_caller caller{call<Callable>,
                                        has_fields ? ceil_div(sizeof(Constants), sizeof(std::int64_t)) : 0};
    rule.caller = &caller;
  }

  template <class Callable>
  static grid call(const void* kept, const exported::constants& chosen) {
    const auto values = constants_access::typed<Constants>(chosen);
    return (*std::launder(static_cast<const Callable*>(kept)))(values);
  }
};

}  // namespace detail::exports

namespace exported {

/// As `tl::config`, but the grid may also be a callable that takes the chosen variant's constants, and may be
/// left out if the kernel was exported with one.
template <class Backend, class Constants = constants, bool HasOwnGrid = true>
struct config {
  detail::exports::grid_source<Constants, HasOwnGrid> grid{};
  typename Backend::stream_handle stream{};
  integer device{};
  scratch_buffer scratch{};
  scratch_allocator* allocator = nullptr;
};

}  // namespace exported
}  // namespace tlaunch::inline v1
