#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "detail/arguments/signature.hpp"
#include "grid.hpp"
#include "result.hpp"
#include "tensor_view.hpp"

namespace tlaunch::inline v1 {

namespace detail {
struct hook_access;
}  // namespace detail

/// One converted argument, or one element of a tuple.
struct argument_value {
  std::size_t position = 0;  ///< Of the argument in the call.
  argument_kind kind = argument_kind::scalar;
  dtype type = dtype::opaque;  ///< Of the scalar, or of the elements pointed at.

  /// A pointer gives its address; a descriptor its base, shape and strides, 8 bytes each; a constant nothing.
  std::span<const std::byte> bytes{};

  /// The argument's name in the kernel, which a tuple's elements share. Empty for a kernel declared by hand.
  std::string_view name{};

  /// The leading bytes as a `T`; any that are missing are zero.
  template <class T>
  [[nodiscard]] T as() const {
    T value{};
    std::memcpy(static_cast<void*>(&value), bytes.data(),
                bytes.size() < sizeof(T) ? bytes.size() : sizeof(T));
    return value;
  }
};

/// The variant that a launch of an exported kernel took.
struct variant_info {
  std::string_view kernel;  ///< The export's name.
  std::string_view arch;    ///< Of its target: "gfx942", "sm_90".
  std::size_t index = 0;    ///< Among the target's variants, as `tlaunch inspect` numbers them.
  std::span<const std::string> constant_names{};
  std::span<const std::int64_t> constants{};  ///< The integer and bool ones, in the order of their names.
};

/// The arguments of a launch, with tuples flattened. Valid only during the hook.
class argument_list {
 public:
  [[nodiscard]] std::size_t size() const { return slots_.size(); }

  argument_value operator[](std::size_t index) const {
    const detail::slot& leaf = slots_[index];
    const std::size_t size =
        leaf.kind == argument_kind::descriptor ? (1 + 2 * leaf.rank) * sizeof(detail::word) : leaf.size;
    return {leaf.position,
            leaf.kind,
            leaf.type,
            {reinterpret_cast<const std::byte*>(frame_ + leaf.first_word), size},
            leaf.position < names_.size() ? names_[leaf.position] : std::string_view()};
  }

 private:
  friend detail::hook_access;

  argument_list(const detail::signature& declared, const detail::word* frame)
      : slots_(declared.slots), names_(declared.names), variant_(declared.variant), frame_(frame) {}

  std::span<const detail::slot> slots_;
  std::span<const std::string_view> names_;
  const variant_info* variant_;
  const detail::word* frame_;
};

namespace detail {

struct hook_access {
  static argument_list arguments(const signature& declared, const word* frame) { return {declared, frame}; }
  static const variant_info* variant_of(const argument_list& arguments) { return arguments.variant_; }
};

}  // namespace detail

struct launch_info {
  std::string_view name;
  device_type backend;
  tlaunch::grid grid;
  const void* stream;  ///< The backend's handle.
  argument_list arguments;
  const variant_info* variant = detail::hook_access::variant_of(arguments);  ///< Null unless it is an export.
};

namespace detail {

struct hook_pair {
  virtual ~hook_pair() = default;
  virtual void enter(const launch_info& launch) = 0;
  virtual void exit(const launch_info& launch) = 0;
};

template <class Enter, class Exit>
class hooks_from final : public hook_pair {
 public:
  hooks_from(Enter on_enter, Exit on_exit) : enter_(std::move(on_enter)), exit_(std::move(on_exit)) {}
  void enter(const launch_info& launch) override { call(enter_, launch); }
  void exit(const launch_info& launch) override { call(exit_, launch); }

 private:
  template <class Hook>
  static void call(Hook& hook, const launch_info& launch) {
    if constexpr (std::is_null_pointer_v<Hook>) {
      return;
    } else if constexpr (std::is_constructible_v<bool, Hook&> &&
                         std::is_assignable_v<Hook&, std::nullptr_t>) {
      if (hook) {
        hook(launch);
      }
    } else {
      hook(launch);
    }
  }

  Enter enter_;
  Exit exit_;
};

inline std::atomic<bool> hooks_are_set{false};

struct hook_registry {
  std::mutex mutex;
  std::shared_ptr<hook_pair> hooks;

  // Never destroyed: static destructors may launch.
  static hook_registry& instance() {
    static auto* const registry = new hook_registry;
    return *registry;
  }

  static std::shared_ptr<hook_pair> get() {
    const std::lock_guard lock(instance().mutex);
    return instance().hooks;
  }

  static void set(std::shared_ptr<hook_pair> replacement) {
    const std::lock_guard lock(instance().mutex);
    hooks_are_set.store(replacement != nullptr, std::memory_order_relaxed);
    instance().hooks.swap(replacement);
  }
};

TLAUNCH_INLINE bool any_hooks() { return hooks_are_set.load(std::memory_order_relaxed); }

/// Runs `submit` between the hooks. Backends call it once every check has passed, so the two stay paired.
template <class Submit>
TLAUNCH_THROWS status between_hooks(const launch_info& launch, Submit submit) {
  const std::shared_ptr<hook_pair> hooks = any_hooks() ? hook_registry::get() : nullptr;
  if (hooks == nullptr) [[likely]] {
    return submit();
  }
  hooks->enter(launch);
  status outcome;
#ifdef __cpp_exceptions
  try {
    outcome = submit();
  } catch (...) {
    hooks->exit(launch);
    throw;
  }
#else
  outcome = submit();
#endif
  hooks->exit(launch);
  return outcome;
}

}  // namespace detail

/// Calls `enter` before and `exit` after every launch that passes its checks, on the launching thread. Each
/// takes a `const launch_info&`, or is `nullptr`. An exception from `enter` cancels the launch.
template <class Enter, class Exit = std::nullptr_t>
void set_hooks(Enter enter, Exit exit = nullptr) {
  detail::hook_registry::set(
      std::make_shared<detail::hooks_from<Enter, Exit>>(std::move(enter), std::move(exit)));
}

/// Launches that have already entered still exit through the old hooks.
inline void clear_hooks() { detail::hook_registry::set(nullptr); }

}  // namespace tlaunch::inline v1
