#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "../../config.hpp"
#include "../../gpu_module.hpp"
#include "../device/binding_list.hpp"
#include "enqueue.hpp"
#include "launch_checks.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// The launch core of HIP and CUDA: one kernel, whatever its C++ signature.
///
/// A launch takes one of two paths. The warm path only asks whether all is well. Whatever fails that test (a
/// first use, a hook, a capture, a mistake) takes the checked path, which makes each check with its error.
template <class Backend>
class entry {
  using driver = typename Backend::driver_;
  using options = typename Backend::options;
  using created = result<std::shared_ptr<const entry>>;

 public:
  static constexpr std::size_t hidden_words = 2;

  TLAUNCH_COLD static created create(const gpu_module<Backend>& code, std::string_view name,
                                     const options& given, const signature& declared) {
    auto made = make(code.code_, nullptr, name, given, declared);
    if (!made) {
      return made;
    }
    const plan& kernel = (*made)->plan_;
    const binary& contents = code.code_->contents();
    if (!contents.unreadable.empty() && !driver::can_read_tables && !given.allow_unchecked) {
      return cannot_check(contents, "the runtime reports no parameters");
    }
    if (const status matches = check_binary(contents, name, kernel.options, declared, kernel.parameters);
        !matches) {
      return matches.error();
    }
    return made;
  }

  static created borrow(void* function, std::string_view name, const options& given,
                        const signature& declared) {
    if (function == nullptr) {
      return fail(errc::bad_argument, {"expected a function to borrow, got null"});
    }
    return make(nullptr, function, name, given, declared);
  }

  /// One of `code` and `borrowed` is null.
  entry(plan kernel, std::shared_ptr<shared_code<driver>> code, void* borrowed)
      : code_(std::move(code)),
        is_plain_(kernel.descriptors.empty() && !kernel.options.has_scratch() &&
                  !kernel.options.has_attributes()),
        plan_(std::move(kernel)),
        borrowed_(borrowed) {}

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
    auto bound = bind({device}, scope);
    if (!bound) {
      return named(bound.error());
    }
    return bound;
  }

  result<kernel_resources> resources(integer device) const {
    const auto bound = bind(device);
    return bound ? result<kernel_resources>((*bound)->resources) : bound.error();
  }

  status load(integer device) const {
    const auto bound = bind(device);
    return bound ? status() : bound.error();
  }

  /// The warm path's test: the binding, if the kernel is loaded here and the grid plainly fits. Otherwise
  /// null.
  [[nodiscard]] TLAUNCH_INLINE const binding<driver>* admit_warm(const config<Backend>& launch,
                                                                 int tensor_device) const {
    const binding<driver>* bound = where_thread_is(bindings_.newest_if_warm(), launch.device);
    const bool fits = bound != nullptr && fills_within(launch.grid, bound->max_warm_grid) &&
                      (tensor_device < 0 || tensor_device == bound->where.device);
    return fits ? bound : nullptr;
  }

  /// For a caller that knows where the thread is. Null unless the kernel is loaded there, and has a warm
  /// path.
  [[nodiscard]] TLAUNCH_INLINE const binding<driver>* warm_binding_in(std::uint64_t place_id) const {
    const binding<driver>* newest = bindings_.newest_if_warm();
    return newest != nullptr ? binding_list<binding<driver>>::find(*newest, place_id) : nullptr;
  }

  /// The checked path's test: every check, with its error. An empty grid needs no driver, and gives no
  /// binding.
  result<const binding<driver>*> admit_checked(const config<Backend>& launch, const frame_view& frame,
                                               device_scope<driver>& scope) const {
    if (const status checked = check_anywhere<driver>(plan_, launch.grid, frame); !checked) {
      return checked.error();
    }
    if (launch.grid.empty()) {
      return nullptr;
    }
    auto bound = bind({launch.device, frame.device, launch.stream}, scope);
    if (!bound) {
      return bound;
    }
    if (const status checked = check_in_place(plan_, **bound, launch.grid, frame); !checked) {
      return checked.error();
    }
    return bound;
  }

  /// The warm path.
  TLAUNCH_THROWS [[gnu::noinline]] status launch(const config<Backend>& launch,
                                                 const frame_view& frame) const {
    const binding<driver>* bound = any_hooks() ? nullptr : admit_warm(launch, frame.device);
    if (bound == nullptr || !(frame.has_tensor_maps || plan_.accepts_descriptors(frame.words)) ||
        may_be_capturing(*bound->driver, launch.stream)) [[unlikely]] {
      return launch_checked(launch, frame);
    }
    if (is_plain_) {
      plan_.point_at_words(frame);
      return status_of(*bound,
                       bound->launch_without_attributes(launch.grid, launch.stream, frame.parameters));
    }
    if (const status enqueued = enqueue<launch_path::warm>(plan_, *bound, launch, frame); !enqueued)
        [[unlikely]] {
      return named(enqueued);
    }
    return {};
  }

  /// The same, inlined so that most of it folds away, for a signature with no descriptor. `frame.parameters`
  /// point at the words already.
  TLAUNCH_THROWS TLAUNCH_INLINE status launch_pointed(const config<Backend>& launch,
                                                      const frame_view& frame) const {
    if (is_plain_ && !any_hooks()) [[likely]] {
      const binding<driver>* bound = admit_warm(launch, frame.device);
      if (bound != nullptr && !may_be_capturing(*bound->driver, launch.stream)) [[likely]] {
        return status_of(*bound,
                         bound->launch_without_attributes(launch.grid, launch.stream, frame.parameters));
      }
    }
    return this->launch(copy_config(launch), copy_view(frame));
  }

  template <class Signature>
    requires(Signature::counts.descriptor_count == 0)
  TLAUNCH_THROWS TLAUNCH_INLINE status launch_typed(const config<Backend>& launch,
                                                    const frame_view& frame) const {
    point_at_words<Signature, hidden_words>(frame);
    return launch_pointed(launch, frame);
  }

  TLAUNCH_COLD error named(const error& cause) const { return about("kernel", name(), cause); }

 private:
  TLAUNCH_COLD static created make(std::shared_ptr<shared_code<driver>> code, void* borrowed,
                                   std::string_view name, const options& given, const signature& declared) {
    const auto checked = settle(given);
    if (!checked) {
      return checked.error();
    }
    plan kernel(name, *checked, declared);
    if (const status supported = driver::complete_plan(kernel, given.tensor_maps); !supported) {
      return supported.error();
    }
    return make_lean_shared<const entry>(std::move(kernel), std::move(code), borrowed);
  }

  /// Null unless the kernel is loaded where the thread is, and `device` agrees.
  TLAUNCH_INLINE static const binding<driver>* where_thread_is(const binding<driver>* newest,
                                                               integer device) {
    std::uint64_t id = 0;
    if (newest == nullptr || !newest->driver->current_place_id(id)) [[unlikely]] {
      return nullptr;
    }
    const binding<driver>* bound = binding_list<binding<driver>>::find(*newest, id);
    return bound != nullptr && (!device.has_value() || device == bound->where.device) ? bound : nullptr;
  }

  /// Moves `scope` to the destination if the thread is not there, and loads the kernel if it has to.
  result<const binding<driver>*> bind(const destination& wanted, device_scope<driver>& scope) const {
    if (const binding<driver>* bound = where_thread_is(bindings_.newest(), wanted.device)) {
      return bound;
    }
    if (const status entered = scope.enter(wanted); !entered) {
      return entered.error();
    }
    return bindings_.find_or_add(scope.where().id,
                                 [&] { return binder<driver>(plan_, scope).bind(code_.get(), borrowed_); });
  }

  /// The checked path.
  TLAUNCH_THROWS [[gnu::noinline]] status launch_checked(const config<Backend>& launch,
                                                         const frame_view& frame) const {
    device_scope<driver> scope;
    const auto bound = admit_checked(launch, frame, scope);
    if (!bound) {
      return named(bound.error());
    }
    if (*bound == nullptr) {
      return named(enqueue_nothing(plan_, launch, frame));
    }
    if (const status prepared = prepare_for_capture(plan_, **bound, launch.stream); !prepared) {
      return named(prepared);
    }
    return named(enqueue<launch_path::checked>(plan_, **bound, launch, frame));
  }

  [[gnu::noinline]] status named(const status& outcome) const {
    return outcome ? status() : named(outcome.error());
  }

  TLAUNCH_INLINE status status_of(const binding<driver>& bound, int launched) const {
    if (launched != 0) [[unlikely]] {
      return refused(bound, launched);
    }
    return {};
  }

  TLAUNCH_COLD status refused(const binding<driver>& bound, int launched) const {
    return named(bound.driver->failure(launched, "the launch"));
  }

  std::shared_ptr<shared_code<driver>> code_;
  binding_list<binding<driver>> bindings_;
  bool is_plain_;  ///< A launch is one driver call on the frame as it stands.
  plan plan_;
  void* borrowed_;
};

}  // namespace tlaunch::inline v1::detail::gpu
