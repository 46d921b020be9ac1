#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <utility>
#include <vector>

#include "../config.hpp"
#include "../detail/frame.hpp"
#include "../gpu_module.hpp"
#include "../hooks.hpp"
#include "../kernel.hpp"
#include "binding.hpp"

namespace tlaunch::inline v1::detail::npu {

using tensor_shapes = std::vector<std::vector<std::int64_t>>;

/// The launch core of the NPU: one kernel, whatever its C++ signature.
template <class Backend>
class entry : public std::enable_shared_from_this<entry<Backend>> {
  using created = result<std::shared_ptr<const entry>>;

 public:
  /// Hidden parameters go straight into the argument block.
  static constexpr std::size_t hidden_words = 0;

  static created create(const gpu_module<Backend>& code, std::string_view name, const options& given,
                        const signature& declared) {
    return make(plan::create(name, given, declared), code.code_, nullptr);
  }

  static created borrow(const void* stub, std::string_view name, const options& given,
                        const signature& declared) {
    if (stub == nullptr) {
      return fail(errc::bad_argument, {"expected a stub to borrow, got null"});
    }
    return make(plan::create(name, given, declared), nullptr, stub);
  }

  entry(plan kernel, std::shared_ptr<shared_code> code, const void* borrowed)
      : plan_(std::move(kernel)), code_(std::move(code)), borrowed_(borrowed) {}

  [[nodiscard]] std::string_view name() const { return plan_.name; }

  [[nodiscard]] std::size_t scratch_bytes(const grid& programs) const {
    return programs.x > 0 && programs.y > 0 && programs.z > 0 ? plan_.scratch_bytes(programs) : 0;
  }

  result<tlaunch::npu::kernel_resources> resources(integer device) const {
    device_scope scope;
    const auto bound = bind({device}, scope);
    if (!bound) {
      return about("kernel", name(), bound.error());
    }
    return tlaunch::npu::kernel_resources{static_cast<int>((*bound)->physical_blocks),
                                          static_cast<int>(plan_.block_bytes)};
  }

  status load(integer device) const {
    const auto loaded = plan_.compile_only ? tlaunch::npu::kernel_resources{} : resources(device);
    return loaded ? status() : loaded.error();
  }

  /// The thread's device, if the kernel is loaded there.
  [[nodiscard]] integer current_device() const {
    const binding* newest = bindings_.load(std::memory_order_acquire);
    int device = -1;
    const bool is_loaded =
        newest != nullptr && newest->api.get_device(&device) == 0 && find(newest, device) != nullptr;
    return is_loaded ? integer(device) : integer();
  }

  /// All that `launch` refuses, without launching. It loads the kernel.
  status check(const config<Backend>& launch, const frame_view& frame) const {
    device_scope scope;
    const auto bound = check_and_bind(launch, frame, scope);
    return bound ? status() : named(bound.error());
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch(const config<Backend>& launch,
                                                 const frame_view& frame) const {
    const binding* bound = ready_for(launch, frame.device);
    if (bound == nullptr) [[unlikely]] {
      return launch_generally(launch, frame);
    }
    argument_block<> block;
    return dispatch(*bound, launch, plan_.fill(block, launch.grid, frame.words));
  }

  /// As `launch`, but in the common case the frame dissolves, and the arguments go straight into the block.
  template <class... Arguments>
    requires(signature_of<Arguments...>::counts.descriptor_count == 0)
  TLAUNCH_THROWS TLAUNCH_INLINE status launch_arguments(const config<Backend>& launch,
                                                        const Arguments&... arguments) const {
    using filler = block_filler<signature_of<Arguments...>>;
    std::array<word, signature_of<Arguments...>::counts.word_count + 1> words;
    frame_writer writer{words.data()};
    (arguments.write(writer), ...);
    typename filler::block block;
    filler::fill(block, launch.grid, words.data());
    const binding* bound =
        writer.first_fault.what == problem::none ? ready_for(launch, writer.device) : nullptr;
    if (bound != nullptr) [[likely]] {
      return dispatch(*bound, launch, block.start(plan_.leading_pointers));
    }
    // A copy, so that the caller's config need not be in memory.
    const config<Backend> copy{launch.grid, launch.stream, launch.device, launch.scratch, launch.allocator};
    return with_frame<Backend>(
        *this, [&](const frame_view& frame) { return launch_generally(copy, frame); }, arguments...);
  }

  /// The shapes of the tensors in the last register-only call.
  [[nodiscard]] tensor_shapes registered_shapes() const {
    const std::lock_guard lock(mutex_);
    return registered_shapes_;
  }

 private:
  /// What a task owns.
  struct queued_launch {
    std::shared_ptr<const entry> kernel;
    const binding& bound;
    grid programs;
    void* stream;
    std::vector<word> frame;
    user_scratch scratch;
    std::atomic<bool> has_run{false};
  };

  static created make(result<plan> kernel, std::shared_ptr<shared_code> code, const void* borrowed) {
    if (!kernel) {
      return kernel.error();
    }
    return std::shared_ptr<const entry>(
        std::make_shared<entry>(std::move(*kernel), std::move(code), borrowed));
  }

  TLAUNCH_COLD status named(const error& cause) const { return about("kernel", name(), cause); }
  TLAUNCH_COLD status refused(int outcome, const char* action) const {
    return named(driver::failure(outcome, action));
  }

  /// Zero unless every extent is from 1 to 2^21, where the product cannot overflow.
  TLAUNCH_INLINE static std::uint64_t small_volume(const grid& programs) {
    const auto x = static_cast<std::uint64_t>(programs.x);
    const auto y = static_cast<std::uint64_t>(programs.y);
    const auto z = static_cast<std::uint64_t>(programs.z);
    return ((x - 1) | (y - 1) | (z - 1)) >> 21 == 0 ? x * y * z : 0;
  }

  TLAUNCH_INLINE static const binding* find(const binding* bound, int device) {
    while (bound != nullptr && bound->where.device != device) [[unlikely]] {
      bound = bound->next;
    }
    return bound;
  }

  /// Null unless the kernel is loaded where the thread is, and the launch needs no more than `dispatch`.
  TLAUNCH_INLINE const binding* ready_for(const config<Backend>& launch, int tensor_device) const {
    const binding* bound = simple_bindings_.load(std::memory_order_acquire);
    int device;
    if (bound == nullptr || any_hooks() || msprof::is_on() || bound->api.get_device(&device) != 0)
        [[unlikely]] {
      return nullptr;
    }
    bound = find(bound, device);
    if (bound == nullptr || small_volume(launch.grid) - 1 >= bound->most_simple_programs ||
        (launch.device.has_value() && launch.device != device) ||
        (tensor_device >= 0 && tensor_device != device)) [[unlikely]] {
      return nullptr;
    }
    return bound;
  }

  TLAUNCH_INLINE status dispatch(const binding& bound, const config<Backend>& launch, word* block) const {
    if (const int asked = bound.put_ffts_address(plan_, block)) [[unlikely]] {
      return refused(asked, binding::asking_for_ffts);
    }
    const auto blocks = static_cast<std::uint32_t>(bound.blocks_for(small_volume(launch.grid)));
    if (const int launched = bound.call(plan_, blocks, block, launch.stream)) [[unlikely]] {
      return refused(launched, "the launch");
    }
    return {};
  }

  result<const binding*> bind(const gpu::destination& wanted, device_scope& scope) const {
    if (const status entered = scope.enter(wanted); !entered) {
      return entered.error();
    }
    if (const binding* bound = find(bindings_.load(std::memory_order_acquire), scope.where().device)) {
      return bound;
    }
    const std::lock_guard lock(mutex_);
    if (const binding* bound = find(bindings_.load(), scope.where().device)) {
      return bound;
    }
    auto made = binding::create(plan_, scope, code_.get(), borrowed_);
    if (!made) {
      return made.error();
    }
    (*made)->next = bindings_.load();
    const binding* bound = owned_bindings_.emplace_back(std::move(*made)).get();
    bindings_.store(bound);
    simple_bindings_.store(plan_.is_simple() ? bound : nullptr);
    return bound;
  }

  static error too_many_blocks(const grid& programs) {
    return fail(errc::bad_grid, {"expected at most ", max_blocks, " blocks in all, got the grid ",
                                 spell(programs), "; only a kernel compiled for .auto_map takes more"});
  }

  /// Null if the launch passes and needs no device.
  result<const binding*> check_and_bind(const config<Backend>& launch, const frame_view& frame,
                                        device_scope& scope) const {
    if (const status fits = check_grid(launch.grid, {int32_max, int32_max, int32_max}); !fits) {
      return fits.error();
    }
    if (!plan_.auto_map && volume(launch.grid) > max_blocks) {
      return too_many_blocks(launch.grid);
    }
    const std::uint64_t bytes = scratch_bytes(launch.grid);
    if (bytes > uint64_max / 2) {
      return fail(errc::out_of_resources,
                  {"the grid ", spell(launch.grid), " needs 2^63 bytes of workspace or more"});
    }
    if (bytes != 0 && (launch.scratch.data != nullptr || launch.scratch.bytes != 0)) {
      if (const status fits = check_scratch(".scratch", launch.scratch, bytes); !fits) {
        return fits.error();
      }
    }
    if (plan_.compile_only || (launch.grid.empty() && !plan_.register_only)) {
      return nullptr;
    }
    auto bound = bind({launch.device, frame.device}, scope);
    if (bound && frame.device >= 0 && frame.device != scope.where().device) {
      return bad_argument(plan_.declared, frame.device_slot,
                          {"a tensor on device ", scope.where().device, ", where the launch goes"},
                          {"one on device ", frame.device});
    }
    return bound;
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch_generally(const config<Backend>& launch,
                                                           const frame_view& frame) const {
    device_scope scope;
    const auto bound = check_and_bind(launch, frame, scope);
    if (!bound) {
      return named(bound.error());
    }
    if (plan_.compile_only || plan_.register_only) {
      pretend_to_launch(frame);
      return {};
    }
    const launch_info info{name(), Backend::device, launch.grid, launch.stream,
                           hook_access::arguments(plan_.declared, frame.words)};
    const status outcome =
        between_hooks(info, [&] { return *bound != nullptr ? submit(**bound, launch, frame) : status(); });
    return outcome ? status() : named(outcome.error());
  }

  TLAUNCH_THROWS TLAUNCH_COLD void pretend_to_launch(const frame_view& frame) const {
    if (plan_.compile_only) {
      if (!has_given_notice_.exchange(true)) {
        plan_.say(-1, "this is a compile-only run, so nothing is launched");
      }
      return;
    }
    const std::lock_guard lock(mutex_);
    registered_shapes_.clear();
    for (const plan::pointer& pointer : plan_.pointers) {
      if (const recorded_shape shape = recorded_shape::read(pointer.leaf, frame.words); shape.is_tensor) {
        registered_shapes_.emplace_back(shape.extents.begin(), shape.extents.end());
      }
    }
  }

  TLAUNCH_THROWS status submit(const binding& bound, const config<Backend>& launch,
                               const frame_view& frame) const {
    if (plan_.grid_warning && volume(launch.grid) > bound.physical_blocks &&
        !has_given_notice_.exchange(true)) {
      plan_.say(-1, text({"the grid ", spell(launch.grid), " outnumbers the device's ", bound.physical_blocks,
                          " cores, which may be slow"}));
    }
    user_scratch scratch;
    if (plan_.has_scratch()) {
      const scratch_request request{scratch_bytes(launch.grid), scratch_alignment, launch.stream,
                                    bound.where.device};
      if (status taken = take_scratch(launch.scratch, launch.allocator, request, scratch); !taken) {
        return taken;
      }
    }
    if (!plan_.queue) {
      return bound.run(plan_, launch.grid, launch.stream, frame.words, scratch.get());
    }
    const std::shared_ptr<queued_launch> queued(
        new queued_launch{this->shared_from_this(),
                          bound,
                          launch.grid,
                          launch.stream,
                          {frame.words, frame.words + plan_.declared.word_count},
                          std::move(scratch)});
    plan_.queue([queued] { return queued->kernel->run_queued(*queued); });
    return {};
  }

  TLAUNCH_THROWS status run_queued(queued_launch& queued) const {
    if (queued.has_run.exchange(true)) {
      return named(fail(errc::bad_argument, {"expected a task to be called once, got a second call"}));
    }
    device_scope scope;
    status outcome = scope.enter(gpu::destination{.device = queued.bound.where.device});
    const user_scratch scratch = std::move(queued.scratch);
    if (outcome) {
      outcome = queued.bound.run(plan_, queued.programs, queued.stream, queued.frame.data(), scratch.get());
    }
    return outcome ? status() : named(outcome.error());
  }

  // Both lists are newest first, and only ever grow. The first stays empty unless the plan is simple.
  mutable std::atomic<const binding*> simple_bindings_{nullptr};
  mutable std::atomic<const binding*> bindings_{nullptr};
  plan plan_;
  std::shared_ptr<shared_code> code_;
  const void* borrowed_;
  mutable std::atomic<bool> has_given_notice_{false};
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<binding>> owned_bindings_;
  mutable tensor_shapes registered_shapes_;
};

}  // namespace tlaunch::inline v1::detail::npu
