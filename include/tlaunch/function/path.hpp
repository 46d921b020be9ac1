#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../detail/arguments/declared.hpp"
#include "prototype.hpp"

// From a described path to code that fills in the frames of its steps. It knows nothing of backends.
namespace tlaunch::inline v1::detail::functions {

inline constexpr word workspace_alignment = 256;
inline constexpr std::size_t hidden_words = 2;

/// The frame of a kernel, from the signature that it was exported with.
struct kernel_layout {
  std::vector<slot> slots;
  slot_writer counts;
  std::vector<exported::leaf> leaves;
  std::vector<char> needs_extent;  ///< By slot: some variant asks for the size of its buffer.
  /// By variant. Those with the same number take the same words of the frame, in the same order.
  std::vector<std::uint32_t> parameter_lists;
  bool has_scratch = false;
  bool may_overlap = false;  ///< Some variant may start before the launch in front of it ends.

  [[nodiscard]] signature declared() const { return {slots, counts.word_count}; }

  /// False if a function cannot launch a kernel with such a leaf.
  TLAUNCH_COLD bool prepare(const std::vector<exported::leaf>& signature) {
    leaves = signature;
    slots.resize(leaves.size());
    needs_extent.resize(leaves.size());
    counts.slots = slots.data();
    std::string_view previous;
    for (const exported::leaf& leaf : leaves) {
      const std::string_view name = leaf.name;
      const std::string_view root = name.substr(0, name.find('['));
      counts.position += counts.slot_count != 0 && root != previous ? 1U : 0U;
      previous = root;
      counts.path = 0;
      for (std::size_t at = root.size(); at < name.size(); at = name.find('[', at + 1)) {
        std::uint8_t index = 0;
        std::from_chars(name.data() + at + 1, name.data() + name.size(), index);
        counts.enter(index);
      }
      if (!add(leaf.type)) {
        return false;
      }
    }
    return true;
  }

  /// False if a variant that assumes this cannot be chosen before the workspace's address is known.
  TLAUNCH_COLD bool add_variant(const std::vector<exported::assumption>& assumptions,
                                std::uint32_t hidden_pointers) {
    bool folds = false;
    for (const exported::assumption& assumed : assumptions) {
      folds = folds || assumed.what == exported::assumed::folded;
      for (std::size_t index = 0; index < leaves.size(); ++index) {
        if (slots[index].kind != argument_kind::pointer || leaves[index].name != assumed.argument) {
          continue;
        }
        if (assumed.what == exported::assumed::under_2gib) {
          needs_extent[index] = 1;
        } else if (assumed.what == exported::assumed::multiple_of &&
                   static_cast<word>(assumed.value) > workspace_alignment) {
          return false;
        }
      }
    }
    const bool is_usual = !folds && counts.descriptor_count == 0 && hidden_pointers == hidden_words;
    parameter_lists.push_back(is_usual ? 0 : static_cast<std::uint32_t>(parameter_lists.size() + 1));
    return true;
  }

 private:
  bool add(std::string_view spelled) {
    constexpr std::string_view descriptor = "tensordesc<";
    dtype type = dtype_named(spelled);
    if (spelled == "constexpr") {
      counts.add({.kind = argument_kind::constant}, 0);
      return true;
    }
    if (spelled.starts_with('*')) {
      type = dtype_named(spelled.substr(1));
      counts.add({.kind = argument_kind::pointer, .type = type, .size = 8, .alignment = 8, .expected = 1},
                 pointer_words);
    } else if (spelled.starts_with(descriptor)) {  // the family checks the rest of its spelling
      const auto rank = static_cast<std::uint32_t>(spelled[spelled.size() - 2] - '0');
      if (rank < 1 || rank > 5) {
        return false;
      }
      type = dtype_named(spelled.substr(descriptor.size(), spelled.find(',') - descriptor.size()));
      counts.add({.kind = argument_kind::descriptor, .type = type, .rank = rank},
                 descriptor_words{rank}.count());
    } else {
      counts.add({.type = type, .size = size_of(type), .alignment = size_of(type), .expected = 1}, 1);
    }
    return type != dtype::opaque;
  }
};

/// Sets one word of a frame to the sum of two registers.
struct move {
  reg to;
  reg from;
  reg offset;
};

struct prepared_step {
  /// What may depend on a launch's variant.
  struct choice {
    std::array<reg, 3> grid;
    std::uint32_t parameter_list;
  };

  bool is_operator = false;
  std::uint32_t index = 0;
  reg frame = 0;
  std::uint32_t word_count = 0;
  std::uint32_t ordinal = 0;  ///< Among all of the function's steps. This and the next two place its state.
  std::uint32_t first_parameter = 0;
  std::uint32_t first_tensor_map = 0;
  std::uint32_t workspace_moves_end =
      0;  ///< The path's that come before this are its own, or earlier steps'.
  bool varies = false;
  std::vector<choice> choices{};  ///< One for each variant if it `varies`, and otherwise one.
  std::string origin{};
};

/// How much state the steps of all paths need.
struct step_counts {
  std::uint32_t steps = 0;
  std::uint32_t parameters = 0;
  std::uint32_t tensor_maps = 0;
  std::size_t choices = 0;
};

/// A step takes a result as wider elements. Python's allocation is aligned for those, and a caller's may not
/// be.
struct wider_view {
  reg address;
  std::uint32_t element_bytes;
};

/// Of a description's text, for a message. Each test keeps the names of its step and its argument.
inline std::string_view shortened(std::string_view words) { return words.substr(0, 200); }

struct prepared_path {
  /// What a test is about: a value, or an argument of a step.
  struct note {
    std::string subject;
    std::string expression;
  };

  std::vector<instruction> code;
  std::vector<range_test> tests;
  std::vector<move> moves;
  std::vector<move> workspace_moves;      ///< Their `from` is the base of the workspace.
  std::vector<reg> layouts;               ///< The shape and then the strides of each result.
  std::vector<range_test> exact_layouts;  ///< That the caller's results have all of those.
  std::vector<wider_view> wider_views;
  std::vector<prepared_step> steps;
  std::vector<reg> outputs;
  reg workspace = 0;
  bool has_scratch = false;
  bool has_descriptors = false;
  bool has_operators = false;
  std::string refusal;
  std::vector<note> notes;  ///< By test.

  /// Computes all that depends on the parameters alone.
  [[nodiscard]] TLAUNCH_INLINE bool evaluate(word* registers) const {
    run(code, registers);
    return all_pass(tests, registers);
  }

  /// Why it did not. `sizes` is from `prototype::spell_sizes`.
  [[nodiscard]] TLAUNCH_COLD error explain(const word* registers, std::string_view sizes) const {
    if (!refusal.empty()) {
      return fail(errc::bad_argument, {"Python refuses a call", sizes, ": ", refusal});
    }
    std::size_t index = 0;
    while (tests[index].passes(registers)) {
      ++index;
    }
    const range_test& failed = tests[index];
    const auto given = static_cast<std::int64_t>(registers[failed.value]);
    const word least = registers[failed.least];
    return fail(errc::bad_argument,
                {notes[index].subject, ": expected ",
                 given == undefined ? "no overflow or division by zero"
                                    : text({static_cast<std::int64_t>(least), " to ",
                                            static_cast<std::int64_t>(least + failed.span)}),
                 ", got ", given == undefined ? "one" : text({given}), " from ",
                 shortened(notes[index].expression), sizes});
  }
};

/// "step 2 (ops.py:40)".
TLAUNCH_COLD inline std::string name_step(std::size_t index, const std::string& origin) {
  return origin.empty() ? text({"step ", index}) : text({"step ", index, " (", shortened(origin), ")"});
}

class path_builder {
 public:
  path_builder(const prototype& function, std::span<const kernel_layout> kernels, reg workspace_base,
               step_counts& counts, assembler& out)
      : function_(function), kernels_(kernels), base_(workspace_base), counts_(counts), out_(out) {}

  TLAUNCH_COLD prepared_path build(const described::path& source) && {
    path_.refusal = source.refusal;
    if (!source.refusal.empty()) {
      path_.tests.push_back(out_.within(assembler::zero, 1, 1));
      return std::move(path_);
    }
    subject_ = "a size";
    for (const std::string& value : source.values) {
      values_.push_back(checked(value));
    }
    add_results(source.results);
    subject_ = "the workspace";
    for (const described::temporary& part : source.temporaries) {
      temporaries_.emplace_back(checked(part.offset, 0, most_bytes), checked(part.bytes, 0));
    }
    path_.workspace = need(checked(source.workspace, 0, most_bytes));
    for (const std::string& output : source.outputs) {
      subject_ = "an output";
      path_.outputs.push_back(need(checked(output)));
    }
    for (const described::step& step : source.steps) {
      if (out_.outcome) {
        add_step(step);
      }
    }
    out_.emit(std::move(wanted_), path_.code);
    return std::move(path_);
  }

 private:
  static constexpr std::int64_t most_bytes = std::int64_t{1} << 61;

  reg need(reg value) {
    wanted_.push_back(value);
    return value;
  }

  /// The expression's register. The path refuses a call that puts it out of this range.
  reg checked(const std::string& expression, std::int64_t least = least_defined,
              std::int64_t most = int64_max) {
    const auto [found, is_new] = parsed_.try_emplace(expression);
    auto& [value, known] = found->second;
    if (is_new) {
      value = out_.parse(expression, values_);
      known = out_[value];
    }
    if (!known.is_within(least, most)) {
      path_.tests.push_back(out_.within(need(value), least, most));
      path_.notes.push_back({subject_, expression});
      known = {std::max(known.least, least), std::min(known.most, most)};
    }
    return value;
  }

  bool expect(bool holds, std::string_view expected) {
    if (!holds) {
      out_.refuse({subject_, ": expected ", expected});
    }
    return holds;
  }

  void add_results(const std::vector<described::result_layout>& results) {
    const std::vector<described::operand>& declared = function_.source.results;
    subject_ = "the results";
    expect(results.size() == declared.size(), "a shape and strides for each");
    for (std::size_t index = 0; out_.outcome && index < results.size(); ++index) {
      const auto& [shape, strides] = results[index];
      expect(shape.size() == declared[index].rank && strides.size() == shape.size(), "the declared ranks");
      reg given = function_.rules[function_.parameter_count + index].first + shape_word;
      for (const auto* list : {&shape, &strides}) {
        for (const std::string& entry : *list) {
          path_.layouts.push_back(need(checked(entry, 0)));
          path_.exact_layouts.push_back({given++, path_.layouts.back(), 0});
        }
      }
    }
  }

  /// What is fixed is in the frame from the start.
  void put(reg to, reg from, reg offset = assembler::zero) {
    if (out_[from].is_fixed() && out_[offset].is_fixed()) {
      out_.fix(to, static_cast<word>(out_[from].least) + static_cast<word>(out_[offset].least));
    } else {
      (from == base_ ? path_.workspace_moves : path_.moves).push_back({to, need(from), need(offset)});
    }
  }

  /// Gives the register that has the bytes of the whole buffer.
  reg put_address(reg to, dtype type, const described::argument& given) {
    const auto buffer = static_cast<std::size_t>(given.buffer);
    const std::size_t operands = function_.rules.size();
    if (given.buffer == -1) {
      put(to, checked(given.value));
      return assembler::zero;
    }
    if (buffer < operands && function_.rules[buffer].is_tensor) {
      const operand_rule& rule = function_.rules[buffer];
      if (buffer >= function_.parameter_count && size_of(type) > rule.element_bytes) {
        path_.wider_views.push_back({rule.first, size_of(type)});
      }
      put(to, rule.first, checked(given.value));
      return rule.first + extent_word;
    }
    if (!expect(buffer >= operands && buffer - operands < temporaries_.size(), "the number of a buffer")) {
      return assembler::zero;
    }
    const auto [offset, bytes] = temporaries_[buffer - operands];
    put(to, base_, out_.combine(operation::add, offset, checked(given.value, -most_bytes, most_bytes)));
    return bytes;
  }

  void put_layout(reg to, std::uint32_t rank, const described::argument& given, std::int64_t least) {
    if (expect(given.shape.size() == rank && given.strides.size() == rank,
               "a shape and strides of its rank")) {
      for (std::uint32_t axis = 0; axis < rank; ++axis) {
        put(to + axis, checked(given.shape[axis], least));
        put(to + rank + axis, checked(given.strides[axis], least));
      }
    }
  }

  void put_scalar(reg to, dtype type, const std::string& value) {
    if (!is_floating(type)) {
      const auto [least, most] = range_of(type);
      put(to, checked(value, least, most));
      return;
    }
    word bits = 0;
    const char* const end = value.data() + value.size();
    const bool is_literal =
        value.size() == 18 && value.starts_with("0x") && std::from_chars(end - 16, end, bits, 16).ptr == end;
    const reg* const named = out_.find(value + ".bits");
    if (expect((is_literal || named != nullptr) && size_of(type) >= 4,
               "an fp32 or fp64, from a floating parameter or the digits of a double")) {
      const reg of_double = is_literal ? out_.literal(static_cast<std::int64_t>(bits)) : *named;
      put(to, type == dtype::fp32 ? out_.to_fp32(of_double) : of_double);
    }
  }

  void add_step(const described::step& source) {
    const std::string name = subject_ = name_step(path_.steps.size(), source.origin);
    prepared_step step{source.is_operator, source.index,       0, 0, counts_.steps++,
                       counts_.parameters, counts_.tensor_maps};
    step.origin = source.origin;
    if (source.is_operator) {
      if (expect(source.index < function_.source.operators.size(), "the number of an operator")) {
        add_operator(source, name, step);
      }
    } else if (expect(source.index < kernels_.size(), "the number of a kernel")) {
      add_grids(source, kernels_[source.index], step);
      add_launch(source, kernels_[source.index], name, step);
    }
    step.workspace_moves_end = static_cast<std::uint32_t>(path_.workspace_moves.size());
    path_.steps.push_back(std::move(step));
  }

  void add_grids(const described::step& source, const kernel_layout& kernel, prepared_step& step) {
    std::vector<std::array<reg, 3>> grids;
    for (const std::vector<std::string>& grid : source.grids) {
      if (expect(grid.size() == 3, "grids of 3 expressions")) {
        // The launch checks these: only the chosen variant's grid matters.
        grids.push_back({need(out_.parse(grid[0], values_)), need(out_.parse(grid[1], values_)),
                         need(out_.parse(grid[2], values_))});
      }
    }
    const std::size_t count = kernel.parameter_lists.size();
    expect(source.grid_of.empty() ? grids.size() == 1 : source.grid_of.size() == count,
           "one grid, or one for each variant");
    step.varies = grids.size() != 1 || std::ranges::max(kernel.parameter_lists) != 0;
    for (std::size_t variant = 0; out_.outcome && variant < (step.varies ? count : 1); ++variant) {
      const std::uint32_t index = source.grid_of.empty() ? 0 : source.grid_of[variant];
      if (expect(index < grids.size(), "the number of a grid")) {
        step.choices.push_back({grids[index], kernel.parameter_lists[variant]});
      }
    }
    counts_.choices += step.choices.size();
    expect(counts_.choices <= limits::function_words, "fewer variants of launches in all");
  }

  void add_launch(const described::step& source, const kernel_layout& kernel, const std::string& name,
                  prepared_step& step) {
    if (!expect(source.arguments.size() == kernel.slots.size(), "an argument for each of the kernel's")) {
      return;
    }
    step.word_count = kernel.counts.word_count;
    step.frame = out_.reserve(step.word_count + hidden_words);
    counts_.parameters += kernel.counts.most_parameters + std::uint32_t{hidden_words};
    counts_.tensor_maps += kernel.counts.descriptor_count;
    path_.has_scratch = path_.has_scratch || kernel.has_scratch;
    path_.has_descriptors = path_.has_descriptors || kernel.counts.descriptor_count != 0;
    for (std::size_t index = 0; out_.outcome && index < kernel.slots.size(); ++index) {
      const slot& leaf = kernel.slots[index];
      const described::argument& given = source.arguments[index];
      const reg to = step.frame + leaf.first_word;
      subject_ = text({name, ": argument '", shortened(kernel.leaves[index].name), "'"});
      if (leaf.kind == argument_kind::scalar) {
        put_scalar(to, leaf.type, given.value);
      } else if (leaf.kind == argument_kind::pointer) {
        const reg extent = put_address(to, leaf.type, given);
        put(to + 1, kernel.needs_extent[index] != 0 ? extent : out_.literal(-1));
      } else if (leaf.kind == argument_kind::descriptor) {
        put_address(to, leaf.type, given);
        put_layout(to + descriptor_words::shape(0), leaf.rank, given, least_defined);
        out_.fix(to + descriptor_words{leaf.rank}.nan_padding(), given.nan_padding ? 1 : 0);
        out_.fix(to + descriptor_words{leaf.rank}.round_to_tf32(), given.round_to_tf32 ? 1 : 0);
      }
    }
  }

  void add_operator(const described::step& source, const std::string& name, prepared_step& step) {
    const prepared_operator& called = function_.operators[source.index];
    if (!expect(source.arguments.size() == called.parameters.size(),
                "an argument for each of the operator's")) {
      return;
    }
    step.word_count = called.word_count;
    step.frame = out_.reserve(step.word_count);
    path_.has_operators = true;
    for (std::size_t index = 0; out_.outcome && index < called.parameters.size(); ++index) {
      const operand_rule& rule = called.parameters[index];
      const described::argument& given = source.arguments[index];
      const reg to = step.frame + rule.first;
      subject_ = text({name, ": argument '",
                       shortened(function_.source.operators[source.index].parameters[index].name), "'"});
      if (rule.is_tensor) {
        put_address(to, rule.type, given);
        out_.fix(to + operand_buffer_word, static_cast<word>(given.buffer));
        put_layout(to + operand_shape_word, rule.rank, given, 0);
      } else {
        put_scalar(to, is_floating(rule.type) ? dtype::fp64 : rule.type, given.value);
      }
    }
  }

  const prototype& function_;
  std::span<const kernel_layout> kernels_;
  reg base_;
  step_counts& counts_;
  assembler& out_;
  prepared_path path_;
  std::string subject_;
  std::vector<reg> values_;
  std::vector<reg> wanted_;
  std::vector<std::pair<reg, reg>> temporaries_;  ///< Their offsets and bytes.
  /// Each expression's register, and its range once the tests so far have passed.
  std::map<std::string_view, std::pair<reg, assembler::knowledge>> parsed_;
};

}  // namespace tlaunch::inline v1::detail::functions
