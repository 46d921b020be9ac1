#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <string_view>
#include <utility>

#include "../../config.hpp"
#include "../../gpu_module.hpp"
#include "../../hooks.hpp"
#include "launch_checks.hpp"
#include "scratch.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// The launch core of HIP and CUDA: one kernel, whatever its C++ signature.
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
      : is_simple_(kernel.is_simple()),
        plan_(std::move(kernel)),
        code_(std::move(code)),
        borrowed_(borrowed) {}
  entry(const entry&) = delete;
  entry& operator=(const entry&) = delete;
  ~entry() {
    for (const binding<driver>* bound = bindings_.load(); bound != nullptr;) {
      delete std::exchange(bound, bound->next);
    }
  }

  [[nodiscard]] std::string_view name() const { return plan_.name; }

  [[nodiscard]] std::size_t scratch_bytes(const grid& programs) const {
    const bool launches = programs.x > 0 && programs.y > 0 && programs.z > 0;
    return launches
               ? saturating_product(plan_.blocks_in(programs), plan_.options.global_scratch.bytes_per_block)
               : 0;
  }

  result<kernel_resources> resources(integer device) const {
    device_scope<driver> scope;
    const auto bound = bind({device}, scope);
    if (!bound) {
      return about("kernel", name(), bound.error());
    }
    return (*bound)->resources;
  }

  status load(integer device) const {
    const auto loaded = resources(device);
    return loaded ? status() : loaded.error();
  }

  /// The common case in a straight line. Anything else, and every error, takes `launch_generally`.
  TLAUNCH_THROWS [[gnu::noinline]] status launch(const config<Backend>& launch,
                                                 const frame_view& frame) const {
    const binding<driver>* bound = is_simple_ && !any_hooks() ? current_binding(launch.device) : nullptr;
    void* const stream = launch.stream;
    if (bound == nullptr || !fills_within(launch.grid, bound->max_simple_grid) ||
        (frame.device >= 0 && frame.device != bound->where.device) ||
        may_be_capturing(*bound->driver, stream)) [[unlikely]] {
      return launch_generally(launch, frame);
    }
    plan_.point_at_words(frame);
    const int launched = bound->driver->launch(
        bound->function, static_cast<unsigned>(launch.grid.x), static_cast<unsigned>(launch.grid.y),
        static_cast<unsigned>(launch.grid.z), bound->block[0], bound->block[1], bound->block[2],
        bound->shared_bytes, stream, frame.parameters, nullptr);
    if (launched != 0) [[unlikely]] {
      return named(bound->driver->failure(launched, "the launch"));
    }
    return {};
  }

 private:
  static created make(std::shared_ptr<shared_code<driver>> code, void* borrowed, std::string_view name,
                      const options& given, const signature& declared) {
    const auto checked = settle(given);
    if (!checked) {
      return checked.error();
    }
    plan kernel(name, *checked, declared, given.tensor_maps);
    if (const status supported = driver::check_plan(kernel); !supported) {
      return supported.error();
    }
    return std::shared_ptr<const entry>(
        std::make_shared<entry>(std::move(kernel), std::move(code), borrowed));
  }

  TLAUNCH_COLD status named(const error& cause) const { return about("kernel", name(), cause); }

  /// The null stream cannot be captured.
  TLAUNCH_INLINE static bool may_be_capturing(const driver& api, void* stream) {
    int capture_status = 0;
    return stream != nullptr &&
           (api.stream_is_capturing(stream, &capture_status) != 0 || capture_status != 0);
  }

  TLAUNCH_INLINE static const binding<driver>* find(const binding<driver>* bound, std::uint64_t id) {
    while (bound != nullptr && bound->where.id != id) [[unlikely]] {
      bound = bound->next;
    }
    return bound;
  }

  /// Null unless the kernel is loaded where the thread is, and `device` agrees.
  TLAUNCH_INLINE const binding<driver>* current_binding(integer device) const {
    const binding<driver>* newest = bindings_.load(std::memory_order_acquire);
    std::uint64_t id = 0;
    if (newest == nullptr || !newest->driver->current_place_id(id)) [[unlikely]] {
      return nullptr;
    }
    const binding<driver>* bound = find(newest, id);
    return bound != nullptr && (!device.has_value() || device == bound->where.device) ? bound : nullptr;
  }

  result<const binding<driver>*> bind(const destination& wanted, device_scope<driver>& scope) const {
    if (const binding<driver>* bound = current_binding(wanted.device)) {
      return bound;
    }
    if (const status entered = scope.enter(wanted); !entered) {
      return entered.error();
    }
    if (const binding<driver>* bound = find(bindings_.load(std::memory_order_acquire), scope.where().id)) {
      return bound;
    }
    return bind_for_the_first_time(scope);
  }

  TLAUNCH_COLD result<const binding<driver>*> bind_for_the_first_time(
      const device_scope<driver>& scope) const {
    const std::lock_guard lock(mutex_);
    if (const binding<driver>* bound = find(bindings_.load(), scope.where().id)) {
      return bound;
    }
    auto bound = binder<driver>(plan_, scope).bind(code_.get(), borrowed_);
    if (!bound) {
      return bound.error();
    }
    (*bound)->max_simple_grid = (*bound)->grid_multiple == grid{1} ? (*bound)->max_grid : grid{0};
    (*bound)->next = bindings_.load();
    bindings_.store(bound->release(), std::memory_order_release);
    return bindings_.load();
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch_generally(const config<Backend>& launch,
                                                           const frame_view& frame) const {
    const status outcome = check_and_submit(launch, frame);
    return outcome ? status() : named(outcome.error());
  }

  TLAUNCH_THROWS status check_and_submit(const config<Backend>& launch, const frame_view& frame) const {
    if (status checked = check_anywhere<driver>(plan_, launch.grid, frame); !checked) {
      return checked;
    }
    const launch_info info{
        name(), Backend::device, launch.grid, launch.stream, {plan_.declared, frame.words}};
    if (launch.grid.empty()) {
      return between_hooks(info, [] { return status(); });
    }

    device_scope<driver> scope;
    const auto found = bind({launch.device, frame.device, launch.stream}, scope);
    if (!found) {
      return found.error();
    }
    const binding<driver>& bound = **found;
    if (status checked = check_in_place(plan_, bound, launch.grid, frame); !checked) {
      return checked;
    }
    plan_.point_at_words(frame);
    if (status encoded = bound.driver->encode_tensor_maps(plan_, frame); !encoded) {
      return encoded;
    }
    if (status ready = prepare_for_capture(bound, launch.stream); !ready) {
      return ready;
    }
    scratch_lease<driver> global;
    scratch_lease<driver> profile;
    if (status leased =
            plan_.options.has_scratch() ? lease_scratch(bound, launch, frame, global, profile) : status();
        !leased) {
      return leased;
    }
    return between_hooks(info, [&] { return submit(bound, launch, frame); });
  }

  status prepare_for_capture(const binding<driver>& bound, void* stream) const {
    int capture_status = 0;
    if (const int asked =
            stream != nullptr ? bound.driver->stream_is_capturing(stream, &capture_status) : 0) {
      return bound.driver->failure(asked, "asking about the stream");
    }
    if (capture_status != capture_status_active) {
      return {};
    }
    if (status allowed = bound.driver->check_capturable(plan_.options); !allowed) {
      return allowed;
    }
    return bound.code != nullptr ? tie_to_capture(bound.code, stream) : status();
  }

  TLAUNCH_THROWS status lease_scratch(const binding<driver>& bound, const config<Backend>& launch,
                                      const frame_view& frame, scratch_lease<driver>& global,
                                      scratch_lease<driver>& profile) const {
    const auto request = [&](const scratch_need& need, scratch_kind kind) {
      return scratch_request{saturating_product(plan_.blocks_in(launch.grid), need.bytes_per_block),
                             need.alignment, launch.stream, bound.where.device, kind};
    };
    word* hidden = frame.words + plan_.declared.word_count;
    status leased = global.acquire(bound, request(plan_.options.global_scratch, scratch_kind::global),
                                   launch.scratch, launch.allocator, hidden[0]);
    if (!leased) {
      return leased;
    }
    return profile.acquire(bound, request(plan_.options.profile_scratch, scratch_kind::profile), {},
                           launch.allocator, hidden[1]);
  }

  status submit(const binding<driver>& bound, const config<Backend>& launch, const frame_view& frame) const {
    const grid scale = plan_.options.blocks_per_program();
    const launch_config call = bound.config_for(
        {launch.grid.x * scale.x, launch.grid.y * scale.y, launch.grid.z * scale.z}, launch.stream);
    const int launched =
        call.attribute_count != 0
            ? bound.driver->launch_with_attributes(call, bound.function, frame.parameters)
            : bound.driver->launch(bound.function, call.grid[0], call.grid[1], call.grid[2], call.block[0],
                                   call.block[1], call.block[2], call.shared_bytes, call.stream,
                                   frame.parameters, nullptr);
    return bound.driver->check(launched, "the launch");
  }

  mutable std::atomic<const binding<driver>*> bindings_{nullptr};  ///< Newest first; only ever grows.
  bool is_simple_;
  plan plan_;
  std::shared_ptr<shared_code<driver>> code_;
  void* borrowed_;
  mutable std::mutex mutex_;
};

}  // namespace tlaunch::inline v1::detail::gpu
