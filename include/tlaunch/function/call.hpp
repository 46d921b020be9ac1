#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "../detail/gpu/enqueue.hpp"
#include "../sequence.hpp"
#include "config.hpp"
#include "evaluation.hpp"

namespace tlaunch::inline v1::detail::functions {

/// One call of a program, which must outlive it. It has two phases, so that Python can allocate between them:
///
///   1. `set` every parameter, and `choose`. If that says yes, read the results' layouts, the outputs and the
///      size of the workspace. If it says no, `refusal` says why.
///   2. `set_result` for every result, and `launch` or `add_to`.
///
/// Nothing here allocates or builds a message unless it fails, or is a first use.
template <class Backend>
class call : public evaluation<Backend> {
  using base = evaluation<Backend>;
  using driver = typename Backend::driver_;
  using launch_state = typename program<Backend>::launch_state;
  using variant = exports::prepared_variant<Backend>;
  using pending_step = typename Backend::runner_::step;

 public:
  using base::base;

  /// Checks every step, and then enqueues them all. `operators` may be null if the function has none.
  TLAUNCH_THROWS [[gnu::noinline]] status launch(const function_config<Backend>& given,
                                                 const operator_set* operators = nullptr) {
    if (!this->fit_results()) [[unlikely]] {
      return this->explain_results();
    }
    device_scope<driver> scope;
    if (!is_there(given)) [[unlikely]] {
      if (status arrived = travel(given, scope); !arrived) {
        return arrived;
      }
    }
    return launch_here(given, operators);
  }

  /// Checks every step, and then adds them all. If there are operators, `operators` must own the program too.
  TLAUNCH_THROWS [[gnu::noinline]] status add_to(sequence<Backend>& steps,
                                                 const function_config<Backend>& given,
                                                 const std::shared_ptr<const operator_set>& operators = {}) {
    pending_step* const pending = sequence_access::pending(steps);
    if (pending == nullptr) [[unlikely]] {
      return called_during_submit("add");
    }
    if (!this->fit_results()) [[unlikely]] {
      return this->explain_results();
    }
    device_scope<driver> scope;
    if (status arrived = is_there(given) ? status() : travel(given, scope); !arrived) [[unlikely]] {
      return arrived;
    }
    const auto where = pending->locate({});
    if (!where) [[unlikely]] {
      return program_.named(where.error());
    }
    struct all_or_nothing {
      pending_step* step;
      typename pending_step::progress before = step->checkpoint();
      ~all_or_nothing() {
        if (step != nullptr) {
          step->take_back(before);
        }
      }
    } undo{pending};
    const word bytes = registers_[path_->workspace];
    const bool claims = bytes != 0 && !is_given(given.scratch);
    registers_[program_.workspace_] =
        claims ? pending->claim_workspace(*where, bytes, given.allocator) : workspace_alignment;
    if (status admitted = admit(operators.get()); !admitted) [[unlikely]] {
      return admitted;
    }
    if (status lent = is_given(given.scratch) ? use_lent(given.scratch) : status(); !lent) [[unlikely]] {
      return lent;
    }
    const move* marked = path_->workspace_moves.data();
    for (const prepared_step& step : path_->steps) {
      if (step.is_operator) {
        pending->add_call(*where, given.stream, operators, &run_added,
                          {registers_ + step.frame, step.word_count});
      } else if (const status added = add_launch(*pending, step, given); !added) [[unlikely]] {
        return about_step(step, added.error());
      }
      for (; claims && marked != path_->workspace_moves.data() + step.workspace_moves_end; ++marked) {
        pending->mark_workspace(marked->to - step.frame);
      }
    }
    undo.step = nullptr;
    return {};
  }

 private:
  using base::device_;
  using base::path_;
  using base::program_;
  using base::registers_;
  using base::site_;
  using base::state_;
  using base::target_;

  /// Whether the thread is already where the call runs.
  TLAUNCH_INLINE bool is_there(const function_config<Backend>& given) {
    site_ = program_.where_thread_is(given.device);
    return site_ != nullptr && site_->code == target_ &&
           (device_.index < 0 || device_.index == site_->where.device);
  }

  TLAUNCH_THROWS TLAUNCH_INLINE status launch_here(const function_config<Backend>& given,
                                                   const operator_set* operators) {
    // Until there is a workspace, any base with its alignment gives the same answers.
    registers_[program_.workspace_] = workspace_alignment;
    if (status admitted = admit(operators); !admitted) [[unlikely]] {
      return admitted;
    }
    const bool is_captured = gpu::may_be_capturing(*site_->bound.driver, given.stream);
    const word bytes = bytes_needed();
    return bytes == 0 && !is_captured && !path_->has_descriptors
               ? enqueue(given, operators)
               : provide_and_enqueue(given, operators, bytes, is_captured);
  }

  TLAUNCH_THROWS [[gnu::noinline]] status provide_and_enqueue(const function_config<Backend>& given,
                                                              const operator_set* operators, word bytes,
                                                              bool is_captured) {
    device_scope<driver> scope;
    gpu::scratch_lease<driver> lease(
        site_->bound, {bytes, workspace_alignment, given.stream, site_->where.device}, given.allocator);
    const gpu::visit_at_end<driver> back{path_->has_operators || any_hooks() ? &site_->bound : nullptr,
                                         scope};
    if (status ready = provide(lease, given, bytes, is_captured); !ready) [[unlikely]] {
      return ready;
    }
    return enqueue(given, operators);
  }

  /// Takes the thread to the place where the call runs.
  [[gnu::noinline]] status travel(const function_config<Backend>& given, device_scope<driver>& scope) {
    const auto found = program_.find_site({given.device, device_.index, given.stream}, scope);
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

  /// Fills in every frame, picks each launch's variant, and checks it. The thread is at `site_`.
  TLAUNCH_THROWS TLAUNCH_INLINE status admit(const operator_set* operators) {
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
      } else if (!admit_warm(step)) [[unlikely]] {
        if (const status admitted = admit_checked(step); !admitted) {
          return about_step(step, admitted.error());
        }
      }
    }
    return {};
  }

  TLAUNCH_INLINE launch_state& use_variant(const prepared_step& step, const variant& chosen) const {
    launch_state& own = state_->launches[step.ordinal];
    const gpu::plan& kernel = chosen.entry->planned();
    const prepared_step::choice& form = step.choices[step.varies ? kernel.declared.variant->index : 0];
    if (form.parameter_list != own.parameter_list) {
      own.parameter_list = form.parameter_list;
      kernel.point_at_words(frame_of(step));
    }
    own.variant = &chosen;
    own.programs = this->grid_at(form.grid);
    return own;
  }

  /// As a kernel's warm path, it only asks whether all is plainly well.
  TLAUNCH_INLINE bool admit_warm(const prepared_step& step) const {
    const word* const frame = registers_ + step.frame;
    const variant* const chosen = target_->kernels[step.index]->choose_if_warm(frame);
    if (chosen == nullptr) [[unlikely]] {
      return false;
    }
    launch_state& own = use_variant(step, *chosen);
    own.bound = chosen->entry->warm_binding_in(site_->where.id);
    return own.bound != nullptr && fills_within(own.programs, own.bound->max_warm_grid) &&
           (!path_->has_descriptors || chosen->entry->planned().accepts_descriptors(frame));
  }

  TLAUNCH_THROWS [[gnu::noinline]] status admit_checked(const prepared_step& step) const {
    const variant* chosen = nullptr;
    config<Backend> here{.grid = {0}};
    if (status found =
            target_->kernels[step.index]->choose(exports::grid_rule(true), here, frame_of(step), chosen);
        !found) {
      return found;
    }
    launch_state& own = use_variant(step, *chosen);
    const auto& kernel = *chosen->entry;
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

  /// Gives each admitted launch its scratch in a workspace at `start`, and returns the bytes of it all.
  [[gnu::noinline]] word place_scratch(word start) {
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
        const word address = bytes != 0 ? align_up(start + offset, alignment) : 0;
        own.scratch = {reinterpret_cast<void*>(address), bytes};
        registers_[step.frame + step.word_count] = address;
      }
    }
    return layout.total();
  }

  /// Of the temporaries, and the scratch of the variants that were admitted.
  TLAUNCH_INLINE word bytes_needed() {
    return path_->has_scratch ? place_scratch(0) : registers_[path_->workspace];
  }

  /// Points the frames into the workspace, now that it is known.
  status move_workspace(word start, word bytes, const char* source) {
    word* const range = registers_ + program_.workspace_;
    range[address_word] = start;
    range[end_word] = start + bytes;
    if (this->overlapped(range, program_.prototype_.tensors.size()) != 0) [[unlikely]] {
      return this->explain_overlap(source, range);
    }
    make(path_->workspace_moves);
    if (path_->has_scratch) {
      place_scratch(start);
    }
    return {};
  }

  status use_lent(const scratch_buffer& lent) {
    const word bytes = bytes_needed();
    if (bytes == 0) {
      return {};
    }
    if (const status fits = check_scratch(".scratch", lent, {bytes, workspace_alignment}); !fits)
        [[unlikely]] {
      return program_.named(fits.error());
    }
    return move_workspace(reinterpret_cast<word>(lent.data), bytes, ".scratch");
  }

  /// All that is left that can fail before the first launch: the workspace, tensor maps and the capture.
  TLAUNCH_THROWS status provide(gpu::scratch_lease<driver>& lease, const function_config<Backend>& given,
                                word bytes, bool is_captured) {
    if (bytes != 0) {
      word start = 0;
      if (const status leased = lease.acquire(given.scratch, start); !leased) [[unlikely]] {
        return program_.named(leased.error());
      }
      if (status moved = move_workspace(start, bytes, is_given(given.scratch) ? ".scratch" : ".allocator");
          !moved) [[unlikely]] {
        return moved;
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
    if (const status there = gpu::visit(site_->bound, scope); !there) [[unlikely]] {
      return about_step(step, there.error());
    }
    return operators.run({registers_ + step.frame, Backend::device, given.stream});
  }

  TLAUNCH_THROWS [[gnu::noinline]] status launch_alone(const prepared_step& step, const launch_state& own,
                                                       const function_config<Backend>& given) const {
    device_scope<driver> scope;
    if (status there = gpu::visit(site_->bound, scope); !there) [[unlikely]] {
      return there;
    }
    frame_view frame = frame_of(step);
    frame.has_tensor_maps = true;
    return own.variant->entry->launch({own.programs, given.stream, {}, own.scratch}, frame);
  }

  /// Without a lent workspace, the sequence gives each launch its scratch.
  TLAUNCH_INLINE status add_launch(pending_step& pending, const prepared_step& step,
                                   const function_config<Backend>& given) const {
    const launch_state& own = state_->launches[step.ordinal];
    const slot_writer& counts = target_->layouts[step.index].counts;
    registers_[step.frame + step.word_count] = 0;
    return Backend::runner_::add(
        pending, own.variant->entry,
        {own.programs,
         given.stream,
         {},
         is_given(given.scratch) ? own.scratch : scratch_buffer(),
         given.allocator},
        frame_of(step),
        {counts.word_count + hidden_words, counts.most_parameters + hidden_words, counts.descriptor_count});
  }

  static status run_added(const void* operators, std::span<const word> frame,
                          typename Backend::stream_handle stream) {
    return static_cast<const operator_set*>(operators)->run({frame.data(), Backend::device, stream});
  }
};

}  // namespace tlaunch::inline v1::detail::functions
