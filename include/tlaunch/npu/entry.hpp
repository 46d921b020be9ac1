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
#include "../detail/device/binding_list.hpp"
#include "../detail/frame/with_frame.hpp"
#include "../gpu_module.hpp"
#include "../hooks.hpp"
#include "binding.hpp"
#include "launch_checks.hpp"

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
    auto kernel = plan::create(name, given, declared);
    if (kernel && !given.allow_unchecked) {
      if (const status fits = check_argument_size(*kernel, code.code_->argument_sizes()); !fits) {
        return fits.error();
      }
    }
    return make(std::move(kernel), code.code_, nullptr);
  }

  static created borrow(const void* stub, std::string_view name, const options& given,
                        const signature& declared) {
    if (stub == nullptr) {
      return fail(errc::bad_argument, {"expected a stub to borrow, got null"});
    }
    return make(plan::create(name, given, declared), nullptr, stub);
  }

  /// One of `code` and `borrowed` is null.
  entry(plan kernel, std::shared_ptr<shared_code> code, const void* borrowed)
      : code_(std::move(code)), plan_(std::move(kernel)), borrowed_(borrowed) {}

  [[nodiscard]] std::string_view name() const { return plan_.name; }

  [[nodiscard]] std::size_t scratch_bytes(const grid& programs) const {
    return programs.x > 0 && programs.y > 0 && programs.z > 0 ? plan_.scratch_bytes(programs) : 0;
  }

  result<tlaunch::npu::kernel_resources> resources(integer device) const {
    device_scope scope;
    const auto bound = bind(destination{.device = device}, scope);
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
    const binding* newest = bindings_.newest();
    int device = -1;
    const bool is_loaded =
        newest != nullptr && newest->api.get_device(&device) == 0 && on_device(*newest, device) != nullptr;
    return is_loaded ? integer(device) : integer();
  }

  /// All that `launch` refuses, without launching. It loads the kernel.
  status check(const config<Backend>& launch, const frame_view& frame) const {
    device_scope scope;
    const auto bound = admit_checked(launch, frame, scope);
    return bound ? status() : named(bound.error());
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch(const config<Backend>& launch,
                                                 const frame_view& frame) const {
    const binding* bound = admit_warm(launch, frame.device);
    if (bound == nullptr) [[unlikely]] {
      return launch_checked(launch, frame);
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
        writer.first_fault.what == problem::none ? admit_warm(launch, writer.device) : nullptr;
    if (bound != nullptr) [[likely]] {
      return dispatch(*bound, launch, block.start(plan_.leading_pointers));
    }
    const config<Backend> copy = copy_config(launch);
    return with_frame<Backend>(
        *this, [&](const frame_view& frame) { return launch_checked(copy, frame); }, arguments...);
  }

  /// The shapes of the tensors in the last register-only call.
  [[nodiscard]] tensor_shapes registered_shapes() const {
    const std::lock_guard lock(shapes_mutex_);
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

  TLAUNCH_INLINE static const binding* on_device(const binding& newest, int device) {
    return binding_list<binding>::find(newest, static_cast<unsigned>(device));
  }

  /// Moves `scope` to the destination, and loads the kernel if it has to.
  result<const binding*> bind(const destination& wanted, device_scope& scope) const {
    if (const status entered = scope.enter(wanted); !entered) {
      return entered.error();
    }
    return bindings_.find_or_add(scope.where().id,
                                 [&] { return binding::create(plan_, scope, code_.get(), borrowed_); });
  }

  /// The warm path's test: the binding, if the launch needs no more than `dispatch`. Otherwise null.
  TLAUNCH_INLINE const binding* admit_warm(const config<Backend>& launch, int tensor_device) const {
    const binding* bound = bindings_.newest_if_warm();
    int device;
    if (bound == nullptr || any_hooks() || msprof::is_on() || bound->api.get_device(&device) != 0)
        [[unlikely]] {
      return nullptr;
    }
    bound = on_device(*bound, device);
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

  /// The checked path's test. Null if the launch passes and needs no device.
  result<const binding*> admit_checked(const config<Backend>& launch, const frame_view& frame,
                                       device_scope& scope) const {
    if (const status checked = check_anywhere(plan_, launch.grid, launch.scratch); !checked) {
      return checked.error();
    }
    if (plan_.compile_only || (launch.grid.empty() && !plan_.register_only)) {
      return nullptr;
    }
    const destination wanted{launch.device, frame.device};  // named, since nvcc would drop the braces
    auto bound = bind(wanted, scope);
    if (!bound) {
      return bound;
    }
    if (plan_.is_mapping_unknown && !plan_.register_only && volume(launch.grid) > (*bound)->physical_blocks)
        [[unlikely]] {
      return unknown_mapping(launch.grid, (*bound)->physical_blocks);
    }
    if (const status there = check_tensor_device(plan_.declared, frame, scope.where().device); !there) {
      return there.error();
    }
    return bound;
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch_checked(const config<Backend>& launch,
                                                         const frame_view& frame) const {
    device_scope scope;
    const auto bound = admit_checked(launch, frame, scope);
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
    const std::lock_guard lock(shapes_mutex_);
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
    status outcome = scope.enter(destination{.device = queued.bound.where.device});
    const user_scratch scratch = std::move(queued.scratch);
    if (outcome) {
      outcome = queued.bound.run(plan_, queued.programs, queued.stream, queued.frame.data(), scratch.get());
    }
    return outcome ? status() : named(outcome.error());
  }

  std::shared_ptr<shared_code> code_;  ///< It outlives the bindings.
  binding_list<binding> bindings_;
  plan plan_;
  const void* borrowed_;
  mutable std::atomic<bool> has_given_notice_{false};
  mutable std::mutex shapes_mutex_;
  mutable tensor_shapes registered_shapes_;
};

}  // namespace tlaunch::inline v1::detail::npu
