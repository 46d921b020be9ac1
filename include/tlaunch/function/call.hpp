#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "../detail/gpu/enqueue.hpp"
#include "config.hpp"
#include "program.hpp"

namespace tlaunch::inline v1::detail::functions {

/// One call of a program, which must outlive it. It has two phases, so that Python can allocate between them:
///
///   1. `set` every parameter, and `choose`. If that says yes, read the results' layouts, the outputs and the
///      size of the workspace. If it says no, `refusal` says why.
///   2. `set_result` for every result, and `launch`.
///
/// Nothing here allocates or builds a message unless it fails, or is a first use.
template <class Backend>
class call {
  using owner = program<Backend>;
  using driver = typename Backend::driver_;
  using site = typename owner::site;
  using launch_state = typename owner::launch_state;

 public:
  TLAUNCH_INLINE explicit call(const owner& function)
      : program_(function),
        state_(function.borrow_state()),
        registers_(state_->registers.data()),
        device_(function.prototype_.held_device) {}
  call(const call&) = delete;
  call& operator=(const call&) = delete;
  TLAUNCH_INLINE ~call() { state_->is_busy.store(false, std::memory_order_release); }

  /// For a parameter that is a tensor. The view need not outlive this.
  TLAUNCH_INLINE void set(std::size_t parameter, const tensor_view& tensor) {
    refuse(parameter, take_tensor(rules()[parameter], tensor, Backend::device, registers_));
    refuse(parameter, device_.note(tensor.device_index, parameter));
  }

  /// For a scalar: an integer extended by its sign, or the bits of a double whatever the floating type.
  TLAUNCH_INLINE void set(std::size_t parameter, word value) { registers_[rules()[parameter].first] = value; }

  /// For what only the caller can see. The first flaw is kept.
  TLAUNCH_INLINE void refuse(std::size_t operand, const flaw& found) {
    if (found.what != flaw::kind::none && flaw_.what == flaw::kind::none) [[unlikely]] {
      flaw_ = found;
      flawed_ = operand;
    }
  }

  /// Picks the first path whose guards hold. `device` and `stream` are the config's, and matter only to a
  /// function with several targets.
  [[nodiscard]] bool choose(integer device = {}, void* stream = nullptr) {
    if (flaw_.what != flaw::kind::none || !program_.prototype_.accepts(registers_)) [[unlikely]] {
      return false;
    }
    target_ = program_.targets_.data();
    if (program_.targets_.size() != 1) {
      site_ = program_.where_thread_is(device);
      if (site_ == nullptr && !find_target({device, device_.index, stream})) [[unlikely]] {
        return false;
      }
      target_ = site_->code;
    }
    return take(target_->guards.first(registers_));
  }

  /// After `choose` said no.
  [[nodiscard]] TLAUNCH_COLD error refusal() const {
    const prototype& declared = program_.prototype_;
    if (flaw_.what != flaw::kind::none) {
      return program_.named(declared.refuse(flawed_, {spell(flaw_, rules()[flawed_])}));
    }
    if (target_ == nullptr || !no_target_) {
      return program_.named(target_ == nullptr ? declared.explain(registers_) : no_target_.error());
    }
    const std::string sizes = declared.spell_sizes(registers_);
    if (path_ != nullptr) {
      return program_.named(path_->explain(registers_, sizes));
    }
    const exported::condition& guard = target_->guards.closest_miss(registers_);
    return program_.named(
        fail(errc::bad_argument, {"no path was exported for a call", sizes, ". The closest needs ",
                                  std::string_view(guard.expression).substr(0, 400),
                                  guard.origin.empty() ? "" : ", from ", guard.origin}));
  }

  // After `choose` said yes.

  [[nodiscard]] std::size_t target_index() const {
    return static_cast<std::size_t>(target_ - program_.targets_.data());
  }
  [[nodiscard]] std::size_t path_index() const {
    return static_cast<std::size_t>(path_ - target_->paths.data());
  }
  [[nodiscard]] std::int64_t output(std::size_t index) const { return value(path_->outputs[index]); }

  [[nodiscard]] std::int64_t result_size(std::size_t result, std::size_t axis) const {
    return value(path_->layouts[program_.prototype_.layout_starts[result] + axis]);
  }
  [[nodiscard]] std::int64_t result_stride(std::size_t result, std::size_t axis) const {
    return result_size(result, rules()[first_result() + result].rank + axis);
  }

  /// Enough for the temporaries of this path, and for the scratch of whichever variants it launches.
  [[nodiscard]] std::size_t workspace_bytes() const {
    return path_->has_scratch ? with_any_scratch() : registers_[path_->workspace];
  }

  /// The same for any path that other addresses, or other strides of the results, could lead to. Only
  /// destruction may follow.
  [[nodiscard]] std::size_t most_workspace_bytes() {
    std::size_t most = 0;
    for (std::uint32_t index = 0; index < target_->paths.size(); ++index) {
      if (target_->guards.may_take(index, registers_) && take(index)) {
        most = std::max(most, workspace_bytes());
      }
    }
    return most;
  }

  TLAUNCH_INLINE void set_result(std::size_t result, const tensor_view& tensor) {
    set(first_result() + result, tensor);
  }

  /// Checks every step, and then enqueues them all. `operators` may be null if the function has none.
  TLAUNCH_THROWS [[gnu::noinline]] status launch(const function_config<Backend>& given,
                                                 const operator_set* operators = nullptr) {
    if (!fit_results()) [[unlikely]] {
      return explain_results();
    }
    device_scope<driver> scope;
    if (status arrived = arrive(given, scope); !arrived) [[unlikely]] {
      return arrived;
    }
    const bool is_captured = gpu::may_be_capturing(*site_->bound.driver, given.stream);
    // Until there is a workspace, any base with its alignment gives the same answers.
    registers_[program_.workspace_] = workspace_alignment;
    if (status admitted = admit(given, operators); !admitted) [[unlikely]] {
      return admitted;
    }
    const word bytes = path_->has_scratch ? place_scratch(0) : registers_[path_->workspace];
    if (bytes == 0 && !is_captured && !path_->has_descriptors) {
      return enqueue(given, operators);
    }
    gpu::scratch_lease<driver> lease(
        site_->bound, {bytes, workspace_alignment, given.stream, site_->where.device}, given.allocator);
    if (status ready = provide(lease, given, bytes, is_captured); !ready) [[unlikely]] {
      return ready;
    }
    return enqueue(given, operators);
  }

 private:
  [[nodiscard]] TLAUNCH_INLINE const operand_rule* rules() const { return program_.prototype_.rules.data(); }
  [[nodiscard]] TLAUNCH_INLINE std::size_t first_result() const {
    return program_.prototype_.parameter_count;
  }
  [[nodiscard]] TLAUNCH_INLINE std::int64_t value(reg at) const {
    return static_cast<std::int64_t>(registers_[at]);
  }

  TLAUNCH_INLINE bool take(std::uint32_t path) {
    path_ = path != no_path ? &target_->paths[path] : nullptr;
    return path != no_path && path_->evaluate(registers_);
  }

  [[gnu::noinline]] bool find_target(const destination& wanted) {
    device_scope<driver> scope;
    const auto found = program_.find_site(wanted, scope);
    site_ = found ? *found : nullptr;
    no_target_ = found ? status() : found.error();
    return found.ok();
  }

  /// Takes the thread to the place where the call runs.
  TLAUNCH_INLINE status arrive(const function_config<Backend>& given, device_scope<driver>& scope) {
    site_ = program_.where_thread_is(given.device);
    if (site_ != nullptr && site_->code == target_ &&
        (device_.index < 0 || device_.index == site_->where.device)) [[likely]] {
      return {};
    }
    return travel({given.device, device_.index, given.stream}, scope);
  }

  [[gnu::noinline]] status travel(const destination& wanted, device_scope<driver>& scope) {
    const auto found = program_.find_site(wanted, scope);
    if (!found) {
      return program_.named(found.error());
    }
    site_ = *found;
    if (device_.index >= 0 && device_.index != site_->where.device) {
      return program_.named(program_.prototype_.refuse(
          device_.operand, {"expected a tensor on device ", site_->where.device,
                            ", where the call goes, got one on device ", device_.index}));
    }
    if (site_->code != target_) {
      return program_.named(
          fail(errc::bad_argument, {".device: expected a ", target_->arch,
                                    ", as when the path was chosen, got a ", site_->code->arch}));
    }
    return {};
  }

  /// The first result that is not laid out as the path's, or their number if all are.
  [[nodiscard]] TLAUNCH_INLINE std::size_t first_misfit() const {
    const std::size_t count = program_.prototype_.rules.size() - first_result();
    const reg* wanted = path_->layouts.data();
    for (std::size_t index = 0; index < count; ++index) {
      const operand_rule& rule = rules()[first_result() + index];
      const word* const own = registers_ + rule.first;
      for (std::uint32_t axis = 0; axis < rule.rank; ++axis) {
        const word size = own[shape_word + axis];
        if (size != registers_[wanted[axis]] ||
            (own[shape_word + rule.rank + axis] != registers_[wanted[rule.rank + axis]] && size != 1 &&
             own[address_word] != own[end_word])) [[unlikely]] {
          return index;
        }
      }
      wanted += 2 * rule.rank;
    }
    return count;
  }

  [[nodiscard]] TLAUNCH_INLINE bool results_fit() const {
    return first_result() + first_misfit() == program_.prototype_.rules.size();
  }

  /// The first register of a tensor that shares bytes with `range`, among the first `count`. Otherwise zero.
  [[nodiscard]] TLAUNCH_INLINE reg overlapped(const word* range, std::size_t count) const {
    for (const reg other : std::span(program_.prototype_.tensors.data(), count)) {
      if (overlap(range, registers_ + other)) [[unlikely]] {
        return other;
      }
    }
    return 0;
  }

  /// Moves on to a later path if the results have its strides.
  TLAUNCH_INLINE bool fit_results() {
    if (flaw_.what != flaw::kind::none || (!results_fit() && !fit_later_path())) [[unlikely]] {
      return false;
    }
    const std::vector<reg>& tensors = program_.prototype_.tensors;
    for (std::size_t index = program_.prototype_.parameter_tensors; index < tensors.size(); ++index) {
      if (overlapped(registers_ + tensors[index], index) != 0) [[unlikely]] {
        return false;
      }
    }
    return true;
  }

  [[gnu::noinline]] bool fit_later_path() {
    const auto first = static_cast<std::uint32_t>(path_index());
    for (std::uint32_t next = first; (next = target_->guards.after(next, registers_)) != no_path;) {
      if (take(next) && results_fit()) {
        return true;
      }
    }
    take(first);
    return false;
  }

  TLAUNCH_COLD status explain_results() const {
    const prototype& declared = program_.prototype_;
    if (flaw_.what != flaw::kind::none) {
      return refusal();
    }
    if (const std::size_t index = first_misfit(); !results_fit()) {
      const operand_rule& rule = rules()[first_result() + index];
      std::vector<word> wanted;
      for (std::uint32_t at = 0; at < 2 * rule.rank; ++at) {
        wanted.push_back(static_cast<word>(result_size(index, at)));
      }
      const word* const own = registers_ + rule.first + shape_word;
      const std::uint32_t from = std::equal(own, own + rule.rank, wanted.data()) ? rule.rank : 0;
      return program_.named(
          declared.refuse(first_result() + index, {"expected the ", from == 0 ? "shape " : "strides ",
                                                   spell_numbers({wanted.data() + from, rule.rank}), ", got ",
                                                   spell_numbers({own + from, rule.rank})}));
    }
    std::size_t index = declared.parameter_tensors;
    while (overlapped(registers_ + declared.tensors[index], index) == 0) {
      ++index;
    }
    return explain_overlap(declared.name_operand(declared.operand_at(declared.tensors[index])),
                           registers_ + declared.tensors[index]);
  }

  TLAUNCH_COLD status explain_overlap(std::string_view subject, const word* range) const {
    const prototype& declared = program_.prototype_;
    const reg other = overlapped(range, declared.tensors.size());
    return program_.named(fail(
        errc::bad_argument,
        {subject, ": expected memory of its own, got ", range[end_word] - range[address_word], " bytes at ",
         hex(range[address_word]), ", which overlap ", declared.name_operand(declared.operand_at(other))}));
  }

  TLAUNCH_INLINE void make(std::span<const move> moves) {
    word* const registers = registers_;
    for (const move& next : moves) {
      registers[next.to] = registers[next.from] + registers[next.offset];
    }
  }

  [[nodiscard]] TLAUNCH_INLINE frame_view frame_of(const prepared_step& step) const {
    return {registers_ + step.frame, state_->parameters.data() + step.first_parameter,
            state_->tensor_maps.data() + step.first_tensor_map};
  }

  [[nodiscard]] TLAUNCH_INLINE grid grid_at(const std::array<reg, 3>& axes) const {
    return {value(axes[0]), value(axes[1]), value(axes[2])};
  }

  /// Fills in every frame, picks each launch's variant, and checks it. The thread is at `site_`.
  TLAUNCH_THROWS TLAUNCH_INLINE status admit(const function_config<Backend>& given,
                                             const operator_set* operators) {
    make(path_->moves);
    make(path_->workspace_moves);
    for (const prepared_step& step : path_->steps) {
      if (step.is_operator) {
        if (operators == nullptr) [[unlikely]] {
          return about_step(step,
                            fail(errc::bad_argument, {"expected a callback for its operator, got none"}));
        }
        registers_[step.frame] = reinterpret_cast<word>(&program_.prototype_.operators[step.index]);
        registers_[step.frame + 1] = static_cast<word>(site_->where.device);
      } else if (const status admitted = admit_launch(step, given); !admitted) [[unlikely]] {
        return about_step(step, admitted.error());
      }
    }
    return {};
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status admit_launch(const prepared_step& step,
                                                    const function_config<Backend>& given) {
    launch_state& own = state_->launches[step.ordinal];
    const frame_view frame = frame_of(step);
    const exports::prepared_variant<Backend>* chosen = nullptr;
    config<Backend> launch{.grid = {0}, .stream = given.stream};
    if (status found = target_->kernels[step.index]->choose(exports::grid_rule(true), launch, frame, chosen);
        !found) [[unlikely]] {
      return found;
    }
    const gpu::plan& kernel = chosen->entry->planned();
    if (chosen != own.variant) {
      own.variant = chosen;
      own.scratch = {};
      frame.words[step.word_count] = 0;
      kernel.point_at_words(frame);
    }
    own.programs = grid_at(step.grids[step.grids.size() == 1 ? 0 : kernel.declared.variant->index]);
    own.bound = chosen->entry->warm_binding_in(site_->where.id);
    if (own.bound != nullptr && fills_within(own.programs, own.bound->max_warm_grid) &&
        kernel.accepts_descriptors(frame.words)) [[likely]] {
      return {};
    }
    return admit_checked(step, own);
  }

  [[gnu::noinline]] status admit_checked(const prepared_step& step, launch_state& own) const {
    const auto& kernel = *own.variant->entry;
    if (own.programs.x == undefined || own.programs.y == undefined || own.programs.z == undefined) {
      return kernel.named(
          fail(errc::bad_grid, {"its grid overflows or divides by zero with these arguments"}));
    }
    device_scope<driver> scope;
    const auto bound = kernel.admit_checked({own.programs}, frame_of(step), scope);
    own.bound = bound ? *bound : nullptr;
    return bound ? status() : kernel.named(bound.error());
  }

  TLAUNCH_COLD status about_step(const prepared_step& step, const error& cause) const {
    const auto index = static_cast<std::size_t>(&step - path_->steps.data());
    const std::string_view message = cause.what();
    return program_.named(
        {cause.code(),
         text({name_step(index, step.origin), program_.prototype_.spell_sizes(registers_), ": ",
               message.substr(message.starts_with("tlaunch: ") ? message.find(' ') + 1 : 0)}),
         cause.driver_code()});
  }

  /// The kernels' own scratch follows the temporaries. Launches share it, since they run one after another,
  /// but a PDL kernel may start early and has a part of its own. Sums saturate at more than any device has.
  class scratch_layout {
   public:
    explicit scratch_layout(word temporaries) : end_(align_up(temporaries, workspace_alignment)) {}

    /// With room to align it.
    static word padded(word bytes, word alignment) {
      const word slack = alignment > workspace_alignment ? alignment - workspace_alignment : 0;
      return bytes == 0 ? 0 : align_up(std::min(bytes, too_much), workspace_alignment) + slack;
    }

    /// The offset of a part of its own.
    word add_own(word bytes) { return std::exchange(end_, std::min(end_ + bytes, too_much)); }
    void add_shared(word bytes) { shared_ = std::max(shared_, bytes); }
    [[nodiscard]] word shared_offset() const { return end_; }
    [[nodiscard]] word total() const { return end_ + shared_; }

   private:
    static constexpr word too_much = word{1} << 62;

    word end_;
    word shared_ = 0;
  };

  [[nodiscard, gnu::noinline]] word with_any_scratch() const {
    scratch_layout layout(registers_[path_->workspace]);
    for (const prepared_step& step : path_->steps) {
      if (step.is_operator) {
        continue;
      }
      word most = 0;
      const std::vector<gpu::scratch_need>& needs = target_->scratch[step.index];
      for (std::size_t variant = 0; variant < needs.size(); ++variant) {
        const grid programs = grid_at(step.grids[step.grids.size() == 1 ? 0 : variant]);
        const bool launches = programs.x > 0 && programs.y > 0 && programs.z > 0;
        const word bytes =
            launches ? saturating_product(volume(programs), needs[variant].bytes_per_block) : 0;
        most = std::max(most, scratch_layout::padded(bytes, needs[variant].alignment));
      }
      if (target_->layouts[step.index].may_overlap) {
        layout.add_own(most);
      } else {
        layout.add_shared(most);
      }
    }
    return layout.total();
  }

  /// Gives each admitted launch its scratch in a workspace at `base`, and returns the bytes of it all.
  [[gnu::noinline]] word place_scratch(word base) {
    scratch_layout layout(registers_[path_->workspace]);
    for (const bool places_own : {true, false}) {
      for (const prepared_step& step : path_->steps) {
        if (step.is_operator || target_->layouts[step.index].may_overlap != places_own) {
          continue;
        }
        launch_state& own = state_->launches[step.ordinal];
        const word bytes = own.variant->entry->scratch_bytes(own.programs);
        const word alignment = own.variant->entry->planned().options.global_scratch.alignment;
        const word room = scratch_layout::padded(bytes, alignment);
        const word offset = places_own ? layout.add_own(room) : layout.shared_offset();
        layout.add_shared(places_own ? 0 : room);
        const word address = bytes != 0 ? align_up(base + offset, alignment) : 0;
        own.scratch = {reinterpret_cast<void*>(address), bytes};
        registers_[step.frame + step.word_count] = address;
      }
    }
    return layout.total();
  }

  /// The workspace now lies at `registers_[workspace_]`.
  status check_workspace(const char* source, word bytes) {
    word* const range = registers_ + program_.workspace_;
    range[end_word] = range[address_word] + bytes;
    return overlapped(range, program_.prototype_.tensors.size()) == 0 ? status()
                                                                      : explain_overlap(source, range);
  }

  /// All that is left that can fail before the first launch: the workspace, tensor maps and the capture.
  TLAUNCH_THROWS status provide(gpu::scratch_lease<driver>& lease, const function_config<Backend>& given,
                                word bytes, bool is_captured) {
    if (bytes != 0) {
      word& base = registers_[program_.workspace_];
      if (const status leased = lease.acquire(given.scratch, base); !leased) [[unlikely]] {
        return program_.named(leased.error());
      }
      if (status apart = check_workspace(is_given(given.scratch) ? ".scratch" : ".allocator", bytes); !apart)
          [[unlikely]] {
        return apart;
      }
      make(path_->workspace_moves);
      if (path_->has_scratch) {
        place_scratch(base);
      }
    }
    if (!is_captured && !path_->has_descriptors) {
      return {};
    }
    for (const prepared_step& step : path_->steps) {
      const launch_state& own = state_->launches[step.ordinal];
      if (step.is_operator || own.bound == nullptr) {
        continue;
      }
      const gpu::plan& kernel = own.variant->entry->planned();
      status ready = own.bound->driver->encode_tensor_maps(kernel, frame_of(step));
      if (ready && is_captured) {
        ready = gpu::prepare_for_capture(kernel, *own.bound, given.stream);
      }
      if (!ready) [[unlikely]] {
        return about_step(step, own.variant->entry->named(ready.error()));
      }
    }
    return {};
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status enqueue(const function_config<Backend>& given,
                                               const operator_set* operators) {
    // A hook or a callback may leave the thread elsewhere, or start a capture. So after one, each launch
    // asks the driver for itself.
    bool is_settled = !any_hooks();
    for (const prepared_step& step : path_->steps) {
      const launch_state& own = state_->launches[step.ordinal];
      if (step.is_operator) {
        if (status ran = run_operator(step, given, *operators); !ran) {
          return ran;
        }
        is_settled = false;
      } else if (!is_settled) {
        if (const status launched = launch_alone(step, own, given); !launched) [[unlikely]] {
          return about_step(step, launched.error());
        }
      } else if (own.bound != nullptr) [[likely]] {
        if (const status launched = gpu::submit<gpu::launch_path::warm>(
                own.variant->entry->planned(), *own.bound, config<Backend>{own.programs, given.stream},
                frame_of(step));
            !launched) [[unlikely]] {
          return about_step(step, own.variant->entry->named(launched.error()));
        }
      }
    }
    return {};
  }

  TLAUNCH_THROWS [[gnu::noinline]] status run_operator(const prepared_step& step,
                                                       const function_config<Backend>& given,
                                                       const operator_set& operators) const {
    device_scope<driver> scope;
    if (const status there = return_to_site(scope); !there) [[unlikely]] {
      return about_step(step, there.error());
    }
    return operators.run({registers_ + step.frame, Backend::device, given.stream});
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch_alone(const prepared_step& step, const launch_state& own,
                                                       const function_config<Backend>& given) const {
    device_scope<driver> scope;
    if (status there = return_to_site(scope); !there) [[unlikely]] {
      return there;
    }
    frame_view frame = frame_of(step);
    frame.has_tensor_maps = true;
    return own.variant->entry->launch({own.programs, given.stream, {}, own.scratch}, frame);
  }

  status return_to_site(device_scope<driver>& scope) const {
    std::uint64_t id = 0;
    return site_->bound.driver->current_place_id(id) && id == site_->where.id
               ? status()
               : scope.reenter(*site_->bound.driver, site_->where);
  }

  const owner& program_;
  typename owner::state* state_;
  word* registers_;
  const typename owner::target* target_ = nullptr;
  const prepared_path* path_ = nullptr;
  const site* site_ = nullptr;
  tensor_device device_;
  flaw flaw_;
  std::size_t flawed_ = 0;
  status no_target_;
};

}  // namespace tlaunch::inline v1::detail::functions
