#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <utility>

#include "../../config.hpp"
#include "../../gpu_module.hpp"
#include "../../hooks.hpp"
#include "binding_list.hpp"
#include "launch_checks.hpp"
#include "scratch.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// The launch core of HIP and CUDA: one kernel, whatever its C++ signature.
///
/// A warm launch only asks whether all is well. Whatever fails that test (a first use, a hook, a capture, a
/// mistake) takes `launch_generally`, which does each step with its error. Both end in `enqueue`.
template <class Backend>
class entry {
  using driver = typename Backend::driver_;
  using options = typename Backend::options;
  using created = result<std::shared_ptr<const entry>>;

 public:
  static constexpr std::size_t hidden_words = 2;

  static created create(const gpu_module<Backend>& code, std::string_view name, const options& given,
                        const signature& declared) {
    auto made = make(code.code_, nullptr, name, given, declared);
    if (!made) {
      return made;
    }
    const plan& kernel = (*made)->plan_;
    const binary& contents = code.code_->contents();
    if (!contents.unreadable.empty() && !driver::can_read_tables && !given.allow_unchecked) {
      return cannot_check(contents, "the runtime reports no parameters");
    }
    const status matches = check_binary(contents, name, kernel.options, declared, kernel.parameters);
    return matches ? std::move(made) : matches.error();
  }

  static created borrow(void* function, std::string_view name, const options& given,
                        const signature& declared) {
    if (function == nullptr) {
      return fail(errc::bad_argument, {"expected a function to borrow, got null"});
    }
    return make(nullptr, function, name, given, declared);
  }

  entry(plan kernel, std::shared_ptr<shared_code<driver>> code, void* borrowed)
      : bindings_(std::move(code), borrowed),
        is_plain_(kernel.descriptors.empty() && !kernel.options.has_scratch() &&
                  !kernel.options.has_attributes()),
        plan_(std::move(kernel)) {}

  [[nodiscard]] std::string_view name() const { return plan_.name; }
  [[nodiscard]] const plan& planned() const { return plan_; }

  [[nodiscard]] std::size_t scratch_bytes(const grid& programs) const {
    const bool launches = programs.x > 0 && programs.y > 0 && programs.z > 0;
    return launches
               ? saturating_product(plan_.blocks_in(programs), plan_.options.global_scratch.bytes_per_block)
               : 0;
  }

  result<const binding<driver>*> bind(integer device) const {
    device_scope<driver> scope;
    auto bound = bindings_.bind(plan_, {device}, scope);
    return bound ? std::move(bound) : named(bound.error());
  }

  result<kernel_resources> resources(integer device) const {
    const auto bound = bind(device);
    return bound ? result<kernel_resources>((*bound)->resources) : bound.error();
  }

  status load(integer device) const {
    const auto bound = bind(device);
    return bound ? status() : bound.error();
  }

  /// The binding, if the kernel is loaded here and the launch plainly passes every check. Otherwise null.
  [[nodiscard]] TLAUNCH_INLINE const binding<driver>* admit_warm(const config<Backend>& launch,
                                                                 const frame_view& frame) const {
    const binding<driver>* bound = admit_geometry(launch, frame.device);
    return bound != nullptr && (frame.has_tensor_maps || plan_.accepts_descriptors(frame.words)) ? bound
                                                                                                 : nullptr;
  }

  /// Every check of a launch, with its error. An empty grid needs no driver, and gives no binding.
  result<const binding<driver>*> admit(const config<Backend>& launch, const frame_view& frame,
                                       device_scope<driver>& scope) const {
    if (const status checked = check_anywhere<driver>(plan_, launch.grid, frame); !checked) {
      return checked.error();
    }
    if (launch.grid.empty()) {
      return nullptr;
    }
    auto bound = bindings_.bind(plan_, {launch.device, frame.device, launch.stream}, scope);
    if (!bound) {
      return bound;
    }
    const status checked = check_in_place(plan_, **bound, launch.grid, frame);
    return checked ? std::move(bound) : checked.error();
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch(const config<Backend>& launch,
                                                 const frame_view& frame) const {
    const binding<driver>* bound = any_hooks() ? nullptr : admit_warm(launch, frame);
    if (bound == nullptr || may_be_capturing(*bound->driver, launch.stream)) [[unlikely]] {
      return launch_generally(launch, frame);
    }
    if (is_plain_) {
      plan_.point_at_words(frame);
      return launch_plainly(*bound, launch, frame.parameters);
    }
    status outcome = enqueue<false>(*bound, launch, frame);
    return outcome ? std::move(outcome) : named(outcome.error());
  }

  template <class Signature>
    requires(Signature::counts.descriptor_count == 0)
  TLAUNCH_THROWS TLAUNCH_INLINE status launch_typed(const config<Backend>& launch,
                                                    const frame_view& frame) const {
    point_at_words<Signature, hidden_words>(frame);
    return launch_pointed(launch, frame);
  }

  /// `launch` for a signature with no descriptor, once `frame.parameters` point at the words. Inlined, most
  /// of the checks fold away.
  TLAUNCH_THROWS TLAUNCH_INLINE status launch_pointed(const config<Backend>& launch,
                                                      const frame_view& frame) const {
    if (is_plain_ && !any_hooks()) [[likely]] {
      const binding<driver>* bound = admit_geometry(launch, frame.device);
      if (bound != nullptr && !may_be_capturing(*bound->driver, launch.stream)) [[likely]] {
        return launch_plainly(*bound, launch, frame.parameters);
      }
    }
    return this->launch(copy_config(launch), copy_view(frame));
  }

  TLAUNCH_COLD error named(const error& cause) const { return about("kernel", name(), cause); }

 private:
  static created make(std::shared_ptr<shared_code<driver>> code, void* borrowed, std::string_view name,
                      const options& given, const signature& declared) {
    const auto checked = settle(given);
    if (!checked) {
      return checked.error();
    }
    plan kernel(name, *checked, declared);
    if (const status supported = driver::complete_plan(kernel, given.tensor_maps); !supported) {
      return supported.error();
    }
    return std::shared_ptr<const entry>(
        std::make_shared<entry>(std::move(kernel), std::move(code), borrowed));
  }

  TLAUNCH_INLINE const binding<driver>* admit_geometry(const config<Backend>& launch,
                                                       int tensor_device) const {
    const binding<driver>* bound = bindings_.current(launch.device);
    const bool fits = bound != nullptr && fills_within(launch.grid, bound->max_warm_grid) &&
                      (tensor_device < 0 || tensor_device == bound->where.device);
    return fits ? bound : nullptr;
  }

  TLAUNCH_INLINE status launch_plainly(const binding<driver>& bound, const config<Backend>& launch,
                                       void** parameters) const {
    const int launched = bound.launch_without_attributes(launch.grid, launch.stream, parameters);
    if (launched != 0) [[unlikely]] {
      return launch_failure(bound, launched);
    }
    return {};
  }

  TLAUNCH_COLD status launch_failure(const binding<driver>& bound, int launched) const {
    return named(bound.driver->failure(launched, "the launch"));
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch_generally(const config<Backend>& launch,
                                                           const frame_view& frame) const {
    device_scope<driver> scope;
    const auto bound = admit(launch, frame, scope);
    if (!bound) {
      return named(bound.error());
    }
    status outcome;
    if (*bound == nullptr) {
      outcome = launch_nothing(launch, frame);
    } else {
      outcome = prepare_for_capture(plan_, **bound, launch.stream);
      outcome = outcome ? enqueue<true>(**bound, launch, frame) : std::move(outcome);
    }
    return outcome ? std::move(outcome) : named(outcome.error());
  }

  /// An empty grid still calls the hooks, and clears its buffers.
  TLAUNCH_THROWS status launch_nothing(const config<Backend>& launch, const frame_view& frame) const {
    return between_hooks(info_of(launch, frame), [&] {
      if (plan_.zeroed.empty()) {
        return status();
      }
      device_scope<driver> scope;
      status entered = scope.enter({launch.device, frame.device, launch.stream});
      return entered ? zero_buffers(plan_, scope.driver(), frame.words, launch.stream) : std::move(entered);
    });
  }

  [[nodiscard]] launch_info info_of(const config<Backend>& launch, const frame_view& frame) const {
    return {name(), Backend::device, launch.grid, launch.stream,
            hook_access::arguments(plan_.declared, frame.words)};
  }

  /// Only the general path has hooks to call, or buffers to clear.
  template <bool IsGeneral>
  TLAUNCH_THROWS TLAUNCH_INLINE status enqueue(const binding<driver>& bound, const config<Backend>& launch,
                                               const frame_view& frame) const {
    plan_.point_at_words(frame);
    if (status encoded = bound.driver->encode_tensor_maps(plan_, frame); !encoded) [[unlikely]] {
      return encoded;
    }
    if (!plan_.options.has_scratch()) {
      return submit<IsGeneral>(bound, launch, frame);
    }
    word* const hidden = frame.words + plan_.declared.word_count;
    scratch_lease<driver> global(bound, request_for(plan_, bound, launch, scratch_kind::global),
                                 launch.allocator);
    if (status leased = global.acquire(launch.scratch, hidden[0]); !leased) [[unlikely]] {
      return leased;
    }
    if (plan_.options.profile_scratch.bytes_per_block == 0) {
      return submit<IsGeneral>(bound, launch, frame);
    }
    scratch_lease<driver> profile(bound, request_for(plan_, bound, launch, scratch_kind::profile),
                                  launch.allocator);
    status leased = profile.acquire({}, hidden[1]);
    return leased ? submit<IsGeneral>(bound, launch, frame) : std::move(leased);
  }

  template <bool IsGeneral>
  TLAUNCH_THROWS TLAUNCH_INLINE status submit(const binding<driver>& bound, const config<Backend>& launch,
                                              const frame_view& frame) const {
    if constexpr (IsGeneral) {
      return between_hooks(info_of(launch, frame), [&] {
        status zeroed = zero_buffers(plan_, *bound.driver, frame.words, launch.stream);
        return zeroed ? submit<false>(bound, launch, frame) : std::move(zeroed);
      });
    } else {
      const int launched = bound.attribute_count == 0
                               ? bound.launch_without_attributes(launch.grid, launch.stream, frame.parameters)
                               : bound.driver->launch_with_attributes(
                                     bound.config_for(scaled(launch.grid, plan_.grid_scale), launch.stream),
                                     bound.function, frame.parameters);
      return bound.driver->check(launched, "the launch");
    }
  }

  binding_list<driver> bindings_;
  bool is_plain_;  ///< A launch is one driver call on the frame as it stands.
  plan plan_;
};

}  // namespace tlaunch::inline v1::detail::gpu
