#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "program.hpp"

namespace tlaunch::inline v1::detail::functions {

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

/// The first phase of a `call`: from its arguments to a path, and whether its results fit that path.
template <class Backend>
class evaluation {
  using owner = program<Backend>;
  using driver = typename Backend::driver_;
  using site = typename owner::site;

 public:
  TLAUNCH_INLINE explicit evaluation(const owner& function)
      : program_(function),
        state_(function.borrow_state()),
        registers_(state_->registers.data()),
        rules_(function.prototype_.rules.data()),
        device_(function.prototype_.held_device) {}
  evaluation(const evaluation&) = delete;
  evaluation& operator=(const evaluation&) = delete;
  TLAUNCH_INLINE ~evaluation() { state_->is_busy.store(false, std::memory_order_release); }

  /// For a parameter that is a tensor. The view need not outlive this.
  TLAUNCH_INLINE void set(std::size_t parameter, const tensor_view& tensor) {
    refuse(parameter, take_tensor(rules()[parameter], tensor, Backend::device, registers_));
    refuse(parameter, device_.note(tensor.device_index, parameter));
  }

  /// A short cut for `set`, as `take_plain` is.
  template <word ElementBytes, std::size_t Rank>
  TLAUNCH_INLINE bool set_plain(std::size_t operand, const void* data, word extent, int device,
                                const std::array<std::int64_t, Rank>& shape,
                                std::span<const std::int64_t> strides) {
    return take_plain<ElementBytes>(rules()[operand], reinterpret_cast<word>(data), extent, shape, strides,
                                    registers_, std::make_index_sequence<Rank>()) &&
           device_.note(device, operand).what == flaw::kind::none;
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
  [[nodiscard, gnu::noinline]] bool choose(integer device = {}, void* stream = nullptr) {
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

 private:
  friend call<Backend>;

  [[nodiscard]] TLAUNCH_INLINE const operand_rule* rules() const { return rules_; }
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

  /// The first result that is not laid out as the path's, or their number if all are.
  [[nodiscard]] std::size_t first_misfit() const {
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

  [[nodiscard]] bool results_fit() const {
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
    if (flaw_.what != flaw::kind::none || (!all_pass(path_->exact_layouts, registers_) && !fit_any_path()))
        [[unlikely]] {
      return false;
    }
    const std::vector<reg>& tensors = program_.prototype_.tensors;
    for (std::size_t index = program_.prototype_.parameter_tensors; index < tensors.size(); ++index) {
      if (overlapped(registers_ + tensors[index], index) != 0) [[unlikely]] {
        return false;
      }
    }
    return misaligned() == nullptr;
  }

  [[nodiscard]] TLAUNCH_INLINE const wider_view* misaligned() const {
    for (const wider_view& view : path_->wider_views) {
      if ((registers_[view.address] & (view.element_bytes - 1)) != 0) [[unlikely]] {
        return &view;
      }
    }
    return nullptr;
  }

  [[gnu::noinline]] bool fit_any_path() {
    if (results_fit()) {
      return true;
    }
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
      std::vector<word> wanted(2 * rule.rank);
      for (std::uint32_t at = 0; at < 2 * rule.rank; ++at) {
        wanted[at] = static_cast<word>(result_size(index, at));
      }
      const word* const own = registers_ + rule.first + shape_word;
      const std::uint32_t from = std::equal(own, own + rule.rank, wanted.data()) ? rule.rank : 0;
      return program_.named(
          declared.refuse(first_result() + index, {"expected the ", from == 0 ? "shape " : "strides ",
                                                   spell_numbers({wanted.data() + from, rule.rank}), ", got ",
                                                   spell_numbers({own + from, rule.rank})}));
    }
    if (const wider_view* view = misaligned()) {
      return program_.named(declared.refuse(
          declared.operand_at(view->address),
          {"expected an address that is a multiple of ", view->element_bytes,
           ", since the function views it as elements of that size, got ", hex(registers_[view->address])}));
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

  [[nodiscard]] TLAUNCH_INLINE grid grid_at(const std::array<reg, 3>& axes) const {
    return {value(axes[0]), value(axes[1]), value(axes[2])};
  }

  [[nodiscard, gnu::noinline]] word with_any_scratch() const {
    scratch_layout layout(registers_[path_->workspace]);
    for (const prepared_step& step : path_->steps) {
      if (step.is_operator) {
        continue;
      }
      word most = 0;
      const std::vector<gpu::scratch_need>& needs = target_->scratch[step.index];
      for (std::size_t variant = 0; variant < needs.size(); ++variant) {
        const grid programs = grid_at(step.choices[step.varies ? variant : 0].grid);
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

  const owner& program_;
  typename owner::state* state_;
  word* registers_;
  const operand_rule* rules_;
  const typename owner::target* target_ = nullptr;
  const prepared_path* path_ = nullptr;
  const site* site_ = nullptr;
  tensor_device device_;
  flaw flaw_;
  std::size_t flawed_ = 0;
  status no_target_;
};

}  // namespace tlaunch::inline v1::detail::functions
