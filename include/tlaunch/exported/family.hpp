#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "../detail/device/device_scope.hpp"
#include "../detail/frame/frame.hpp"
#include "../gpu_types.hpp"
#include "../sequence/step.hpp"
#include "config.hpp"
#include "misfit.hpp"
#include "prepared.hpp"

namespace tlaunch::inline v1::detail::exports {

/// All of an exported kernel's variants for one backend, whatever its C++ signature.
template <class Backend>
class family {
  using driver = typename Backend::driver_;
  using variant = prepared_variant<Backend>;
  using target = prepared_target<Backend>;

 public:
  static result<std::shared_ptr<const family>> create(const exported::description<Backend>& source,
                                                      const signature& declared) {
    auto made = make_lean_shared<family>();
    if (const status ready = made->prepare(source, declared); !ready) {
      return about("kernel", source.name, ready.error());
    }
    return std::shared_ptr<const family>(std::move(made));
  }

  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] std::span<const std::string_view> argument_names() const {
    return arguments_->declared().names;
  }

  /// A short cut through `choose`. Null if no variant fits, or if the device has to be asked.
  [[nodiscard]] TLAUNCH_INLINE const variant* choose_if_warm(const word* frame) const {
    const offer* offered = everywhere_.load(std::memory_order_acquire);
    const std::uint32_t index = offered != nullptr ? offered->variants.find(frame) : no_variant;
    return index != no_variant ? &offered->code->variants[index] : nullptr;
  }

  /// Picks the variant, and completes the grid of `launch`, which is from `without_grid`. Enqueues nothing.
  /// The variant lives as long as this does, and its `entry` for as long as it is shared.
  TLAUNCH_THROWS TLAUNCH_INLINE status choose(const grid_rule& rule, config<Backend>& launch,
                                              const frame_view& frame, const variant*& chosen) const {
    const offer* offered = everywhere_.load(std::memory_order_acquire);
    if (offered == nullptr) [[unlikely]] {
      if (const status found = find_offer({launch.device, frame.device, launch.stream}, offered); !found) {
        return named(found.error());
      }
    }
    const std::uint32_t index = offered->variants.find(frame.words);
    if (index == no_variant) [[unlikely]] {
      return none_fits(*offered, frame.words);
    }
    chosen = &offered->code->variants[index];
    if (!rule.is_given) {
      return own_grid(*chosen, frame.words, launch.grid);
    }
    if (rule.caller != nullptr) {
      if (rule.caller->constants_needed > chosen->constants.size()) [[unlikely]] {
        return too_few_constants(rule.caller->constants_needed);
      }
      launch.grid = rule.caller->call(
          rule.callable.data(),
          constants_access::make(constants_, {chosen->constants.begin(), chosen->constants.size()}));
    }
    return {};
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status launch(const grid_rule& rule, config<Backend>& launch,
                                              const frame_view& frame) const {
    const variant* chosen = nullptr;
    if (status found = choose(rule, launch, frame, chosen); !found) [[unlikely]] {
      return found;
    }
    if (!has_descriptors_) [[likely]] {
      chosen->entry->planned().point_at_words(frame);
      return chosen->entry->launch_pointed(launch, frame);
    }
    return chosen->entry->launch(launch, frame);
  }

  template <class Step>
  TLAUNCH_THROWS [[gnu::noinline]] status add_to(Step& pending, const grid_rule& rule,
                                                 config<Backend>& launch, const frame_view& frame,
                                                 const frame_shape& shape) const {
    const variant* chosen = nullptr;
    if (status found = choose(rule, launch, frame, chosen); !found) [[unlikely]] {
      return found;
    }
    return Backend::runner_::add(pending, chosen->entry, launch, frame, shape);
  }

  status load(integer device) const {
    const offer* offered = nullptr;
    if (const status found = find_offer({device}, offered); !found) {
      return named(found.error());
    }
    for (const std::uint32_t index : offered->variants.usable()) {
      if (status loaded = offered->code->variants[index].entry->load(device); !loaded) {
        return loaded;
      }
    }
    return {};
  }

  [[nodiscard]] std::size_t scratch_bytes(const grid& programs) const {
    std::size_t most = 0;
    for (const target& code : targets_) {
      for (const variant& one : code.variants) {
        most = std::max(most, one.entry->scratch_bytes(programs));
      }
    }
    return most;
  }

 private:
  /// What one device can run.
  struct offer {
    const target* code;
    chooser variants;
  };

  TLAUNCH_COLD status prepare(const exported::description<Backend>& source, const signature& declared) {
    if (source.format < 1 || source.format > exported::format) {
      return fail(errc::bad_binary, {"expected format 1 to ", exported::format, ", got ", source.format});
    }
    if (source.targets.empty()) {
      return fail(errc::bad_binary, {"was exported for no ", name_of(Backend::device), " target"});
    }
    for (const slot& leaf : declared.slots) {
      has_descriptors_ = has_descriptors_ || leaf.kind == argument_kind::descriptor;
    }
    arguments_ =
        make_lean_shared<const named_signature>(declared, source.signature, source.name, source.constants);
    name_ = arguments_->kernel_name();
    constants_ = arguments_->constant_names();
    if (status checked = arguments_->check(); !checked) {
      return checked;
    }
    for (const auto& code : source.targets) {
      if (status prepared = targets_.push_back({}).prepare(code, arguments_); !prepared) {
        return prepared;
      }
    }
    return {};
  }

  [[gnu::noinline]] status find_offer(const destination& wanted, const offer*& found) const {
    device_scope<driver> scope;
    if (status entered = scope.enter(wanted); !entered) {
      return entered;
    }
    if (!is_surveyed_.load(std::memory_order_acquire)) {
      if (status surveyed = survey(scope.driver()); !surveyed) {
        return surveyed;
      }
    }
    const result<offer>& there = offers_[static_cast<std::size_t>(scope.where().device)];
    found = there ? &*there : nullptr;
    return there ? status() : there.error();
  }

  /// Where all devices are alike, as they nearly always are, a launch need not ask which one it is on.
  TLAUNCH_COLD status survey(const driver& api) const {
    const std::lock_guard lock(mutex_);
    if (is_surveyed_.load()) {
      return {};
    }
    const typename driver::capture_guard relaxed(api);
    offers_ = {};
    device_properties previous;
    bool are_alike = true;
    for (int index = 0; index < std::max(api.device_count, 1); ++index) {
      device_properties device;
      if (status described = api.describe(index, device); !described) {
        return described;
      }
      static_cast<void>(offers_.push_back(offer_for(index, device)));  // for nvcc
      are_alike = are_alike && (index == 0 || (device.arch == previous.arch &&
                                               device.max_shared_bytes == previous.max_shared_bytes));
      previous = std::move(device);
    }
    everywhere_.store(are_alike && offers_[0] ? &*offers_[0] : nullptr, std::memory_order_release);
    is_surveyed_.store(true, std::memory_order_release);
    return {};
  }

  TLAUNCH_COLD result<offer> offer_for(int index, const device_properties& device) const {
    const target* best = targets_.begin();
    for (const target& one : targets_) {
      best = one.fit_for(device.arch) > best->fit_for(device.arch) ? &one : best;
    }
    const target& code = *best;
    if (code.fit_for(device.arch) == 0) {
      std::string known;
      for (const target& other : targets_) {
        append_item(known, other.arch);
      }
      return fail(errc::bad_binary,
                  {"expected code for device ", index, "'s ", device.arch, ", got code for ", known});
    }
    requirement_lists requirements;
    lean_vector<std::uint32_t> usable;
    std::int64_t least_shared = code.variants[0].shared_bytes;
    for (const variant& one : code.variants) {
      least_shared = std::min(least_shared, one.shared_bytes);
      if (one.shared_bytes <= device.max_shared_bytes) {
        usable.push_back(static_cast<std::uint32_t>(requirements.size()));
      }
      requirements.push_back(&one.requirements);
    }
    if (usable.empty()) {
      return fail(errc::out_of_resources,
                  {"needs at least ", least_shared, " bytes of shared memory, but device ", index, " has ",
                   device.max_shared_bytes});
    }
    return offer{&code, chooser(requirements, std::move(usable), code.key, code.table)};
  }

  TLAUNCH_COLD status named(const error& cause) const { return about("kernel", name_, cause); }

  TLAUNCH_COLD status too_few_constants(std::size_t needed) const {
    return named(fail(errc::bad_argument, {".grid: expected a callable that takes this kernel's ",
                                           constants_.size(), " constants, got one that takes ", needed}));
  }

  [[gnu::noinline]] status own_grid(const variant& chosen, const word* frame, grid& out) const {
    if (!chosen.grid.empty()) [[likely]] {
      out = {chosen.grid[0].evaluate(frame), chosen.grid[1].evaluate(frame), chosen.grid[2].evaluate(frame)};
      if (out.x != undefined && out.y != undefined && out.z != undefined) [[likely]] {
        return {};
      }
    }
    return named(fail(errc::bad_grid,
                      {chosen.grid.empty() ? "expected a grid, since it was exported without one, got nothing"
                                           : "its grid overflows or divides by zero with these arguments"}));
  }

  TLAUNCH_COLD status none_fits(const offer& offered, const word* frame) const {
    requirement_lists needs;
    for (const std::uint32_t index : offered.variants.usable()) {
      needs.push_back(&offered.code->variants[index].requirements);
    }
    return named(explain_misfit(needs, *arguments_, frame, offered.code->arch));
  }

  mutable std::atomic<const offer*> everywhere_{nullptr};
  bool has_descriptors_ = false;
  std::string_view name_;  ///< This and `constants_` lie in `arguments_`.
  std::span<const std::string> constants_;
  std::shared_ptr<const named_signature> arguments_;
  lean_vector<target> targets_;
  mutable lean_vector<result<offer>> offers_;  ///< By device. Fixed once `is_surveyed_`.
  mutable std::atomic<bool> is_surveyed_{false};
  mutable std::mutex mutex_;
};

}  // namespace tlaunch::inline v1::detail::exports
