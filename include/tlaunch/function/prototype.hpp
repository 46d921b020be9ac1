#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "assembler.hpp"
#include "config.hpp"
#include "description.hpp"
#include "tensor_checks.hpp"

namespace tlaunch::inline v1::detail::functions {

/// The device that a call's tensors say they are on, and the first that said so.
struct tensor_device {
  int index = -1;
  std::uint32_t operand = 0;

  TLAUNCH_INLINE flaw note(int given, std::size_t of_operand) {
    if (given >= 0 && given != index) {
      if (index >= 0) [[unlikely]] {
        return {flaw::kind::other_device, 0, static_cast<word>(given), static_cast<word>(index)};
      }
      *this = {given, static_cast<std::uint32_t>(of_operand)};
    }
    return {};
  }
};

/// What every target asks of a call's arguments. Its operands are the parameters, and then the results.
class prototype {
 public:
  described::prototype source;
  std::vector<operand_rule> rules;  ///< By operand.
  std::vector<reg> tensors;         ///< The first register of each operand that is one.
  std::size_t input_count = 0;      ///< The parameters that are not held.
  std::size_t parameter_count = 0;
  std::size_t parameter_tensors = 0;       ///< How many of `tensors` are parameters.
  std::vector<std::size_t> layout_starts;  ///< By result, in a path's `layouts`.
  std::vector<prepared_operator> operators;
  tensor_device held_device;

  /// `held` is empty, or has a tensor for each held parameter. Those are then fixed, like literals.
  TLAUNCH_COLD void prepare(const described::prototype& given, std::span<const tensor_view> held,
                            device_type device, assembler& out) {
    source = given;
    for (const described::parameter& one : source.parameters) {
      if (one.held ? !one.is_tensor : input_count++ != rules.size()) {
        out.refuse({"parameter '", one.name, "': expected held parameters to be tensors, and to come last"});
      }
      add_operand(
          {one.name, one.type, one.is_tensor, static_cast<std::uint32_t>(one.shape.size()), one.written},
          one.free_strides, out);
    }
    parameter_count = rules.size();
    parameter_tensors = tensors.size();
    std::size_t layout_size = 0;
    for (const described::operand& one : source.results) {
      add_operand({one.name, one.type, true, one.rank, true}, true, out);
      layout_starts.push_back(layout_size);
      layout_size += std::size_t{2} * one.rank;
    }
    for (const described::external_operator& one : source.operators) {
      add_operator(one, out);
    }
    if (!held.empty() && held.size() != source.parameters.size() - input_count) {
      out.refuse({"expected ", source.parameters.size() - input_count, " held tensors, got ", held.size()});
    }
    for (std::size_t index = 0; out.outcome && index < source.parameters.size(); ++index) {
      name_registers(index, out);
      if (index >= input_count && !held.empty()) {
        hold(index, held[index - input_count], device, out);
      }
    }
    if (out.outcome) {
      prepare_tests(out);
    }
  }

  /// Once every parameter is in its registers.
  [[nodiscard]] TLAUNCH_INLINE bool accepts(word* registers) const {
    run(code_, registers);
    if (!all_pass(tests_, registers)) [[unlikely]] {
      return false;
    }
    for (const choice& next : choices_) {
      if (!is_among(next, registers)) [[unlikely]] {
        return false;
      }
    }
    return true;
  }

  /// Why it does not. The ranges come first, since the shapes' code relies on them.
  [[nodiscard]] TLAUNCH_COLD error explain(const word* registers) const {
    for (const choice& next : choices_) {
      if (!is_among(next, registers)) {
        return explain(next.about, registers[next.value], 0);
      }
    }
    std::size_t index = 0;
    while (tests_[index].passes(registers)) {
      ++index;
    }
    return explain(notes_[index], registers[tests_[index].value], registers[tests_[index].least]);
  }

  /// The operand whose registers start there.
  [[nodiscard]] TLAUNCH_COLD std::size_t operand_at(reg first) const {
    std::size_t index = 0;
    while (rules[index].first != first) {
      ++index;
    }
    return index;
  }

  /// "argument 0 'x'", counted as a typed call passes them.
  [[nodiscard]] TLAUNCH_COLD std::string name_operand(std::size_t index) const {
    const std::size_t count = source.parameters.size();
    if (index >= input_count && index < count) {
      return text({"held tensor '", source.parameters[index].name, "'"});
    }
    return index < count ? text({"argument ", index, " '", source.parameters[index].name, "'"})
                         : text({"argument ", input_count + index - count, " '",
                                 source.results[index - count].name, "'"});
  }

  [[nodiscard]] TLAUNCH_COLD error refuse(std::size_t operand, std::initializer_list<piece> pieces) const {
    return fail(errc::bad_argument, {name_operand(operand), ": ", text(pieces)});
  }

  /// " with M = 3, N = 4096", or nothing.
  [[nodiscard]] TLAUNCH_COLD std::string spell_sizes(const word* registers) const {
    std::string list;
    for (std::size_t index = 0; index < sizes_.size(); ++index) {
      append_item(
          list, text({source.sizes[index].name, " = ", static_cast<std::int64_t>(registers[sizes_[index]])}));
    }
    return list.empty() ? list : " with " + list;
  }

 private:
  /// What a test is about, for its message.
  struct note {
    std::size_t operand = 0;
    std::string subject{};  ///< "size M: ", or nothing.
    std::string expected{};
    bool shows_least = false;  ///< The test's `least` is the value of `expected`.
  };

  struct choice {
    reg value;
    std::vector<std::int64_t> values;
    note about;
  };

  TLAUNCH_INLINE static bool is_among(const choice& allowed, const word* registers) {
    for (const std::int64_t value : allowed.values) {
      if (static_cast<word>(value) == registers[allowed.value]) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] TLAUNCH_COLD error explain(const note& about, word given, word least) const {
    const auto wanted = static_cast<std::int64_t>(least);
    const std::string value = wanted == undefined ? "an overflow" : text({wanted});
    const bool adds_value = about.shows_least && !about.expected.ends_with(" be " + value);
    return refuse(about.operand,
                  {about.subject, "expected ", about.expected, adds_value ? ", which is " + value : "",
                   ", got ", static_cast<std::int64_t>(given)});
  }

  static operand_rule rule_of(const described::operand& one, assembler& out) {
    const dtype type = dtype_named(one.type);
    const bool is_sound = type != dtype::opaque && one.rank <= (one.is_tensor ? limits::rank : 0);
    if (!is_sound) {
      out.refuse({"'", one.name, "': expected one of Triton's types, and for a tensor at most ", limits::rank,
                  " dimensions, got '", one.type, "' and ", one.rank});
    }
    return {0, is_sound ? one.rank : 0, size_of(type), type, one.is_tensor, true, one.written};
  }

  void add_operand(const described::operand& one, bool free_strides, assembler& out) {
    operand_rule& rule = rules.emplace_back(rule_of(one, out));
    rule.first = out.reserve(one.is_tensor ? shape_word + 2 * rule.rank : 1);
    rule.free_strides = free_strides;
    if (one.is_tensor) {
      tensors.push_back(rule.first);
    }
  }

  void add_operator(const described::external_operator& given, assembler& out) {
    prepared_operator added{operators.size(), {}};
    for (const described::operand& one : given.parameters) {
      operand_rule& rule = added.parameters.emplace_back(rule_of(one, out));
      rule.first = added.word_count;
      added.word_count += one.is_tensor ? operand_shape_word + 2 * rule.rank : 1;
    }
    operators.push_back(std::move(added));
  }

  void name_registers(std::size_t index, assembler& out) const {
    const operand_rule& rule = rules[index];
    const std::string& name = source.parameters[index].name;
    out.name(!rule.is_tensor && is_floating(rule.type) ? name + ".bits" : name, rule.first);
    if (!rule.is_tensor) {
      return;
    }
    out[rule.first] = out[rule.first + extent_word] = {.least = 0, .reads_address = true};
    out.name(name + ".extent", rule.first + extent_word);
    for (std::uint32_t at = 0; at < (rule.free_strides ? 2 : 1) * rule.rank; ++at) {
      out[rule.first + shape_word + at].least = 0;
      out.name(text({name, at < rule.rank ? ".shape[" : ".strides[", at % rule.rank, "]"}),
               rule.first + shape_word + at);
    }
  }

  void hold(std::size_t index, const tensor_view& tensor, device_type device, assembler& out) {
    operand_rule alone = rules[index];
    alone.first = 0;
    std::vector<word> words(shape_word + 2 * alone.rank);
    flaw found = take_tensor(alone, tensor, device, words.data());
    found = found.what != flaw::kind::none ? found : held_device.note(tensor.device_index, index);
    if (found.what != flaw::kind::none) {
      out.refuse(refuse(index, {spell(found, alone)}));
    }
    for (std::uint32_t at = 0; at < words.size(); ++at) {
      out.fix(rules[index].first + at, words[at]);
    }
  }

  /// One that is settled already fails now, or never.
  void add_test(const range_test& test, note about, assembler& out) {
    if (!out[test.value].is_fixed() || !out[test.least].is_fixed()) {
      tests_.push_back(test);
      notes_.push_back(std::move(about));
      return;
    }
    const auto given = static_cast<word>(out[test.value].least);
    if (const auto least = static_cast<word>(out[test.least].least); given - least > test.span) {
      out.refuse(explain(about, given, least));
    }
  }

  void narrow(reg value, std::int64_t least, std::int64_t most, note about, assembler& out) {
    add_test(out.within(value, least, most), std::move(about), out);
    if (least > out[value].most || most < out[value].least || least > most) {
      out.refuse({"expected a range that can be met, got ", least, " to ", most});
    }
    out[value].least = std::max(out[value].least, least);
    out[value].most = std::min(out[value].most, most);
  }

  void add_size(const described::size& size, reg value, std::size_t operand, assembler& out) {
    std::string values;
    for (const std::int64_t one : size.values) {
      append_item(values, text({one}));
    }
    const std::string subject = rules[operand].is_tensor ? text({"size ", size.name, ": "}) : "";
    const std::int64_t least = std::max(size.least, least_defined);
    narrow(value, least, size.most,
           {operand, subject, least == size.most ? text({least}) : text({least, " to ", size.most})}, out);
    const bool is_implied = size.values.size() == 1 && least == size.most && size.values[0] == least;
    if (!size.values.empty() && !is_implied) {
      choices_.push_back({value, size.values, {operand, subject, "one of " + values}});
    }
  }

  /// Binds each size where it first stands alone, and gives that operand. Held tensors go first: if they are
  /// fixed then so is the size, and a call that disagrees is blamed.
  std::vector<std::size_t> bind_sizes(assembler& out) {
    std::map<std::string_view, std::pair<std::size_t, reg>> places;
    const std::size_t count = source.parameters.size();
    for (std::size_t turn = 0; turn < count; ++turn) {
      const std::size_t index = (input_count + turn) % count;
      const described::parameter& one = source.parameters[index];
      if (!one.is_tensor && !is_floating(rules[index].type)) {
        places[one.name] = {index, rules[index].first};
      }
      for (std::uint32_t axis = 0; axis < rules[index].rank; ++axis) {
        places.try_emplace(one.shape[axis], index, rules[index].first + shape_word + axis);
      }
    }
    std::vector<std::size_t> operands;
    for (const described::size& size : source.sizes) {
      const auto found = places.find(size.name);
      if (found == places.end()) {
        out.refuse({"size '", size.name, "': expected a dimension or an integer parameter of that name"});
        return {};
      }
      const auto [operand, value] = found->second;
      if (rules[operand].is_tensor) {
        out.name(size.name, value);
      }
      operands.push_back(operand);
      sizes_.push_back(value);
    }
    return operands;
  }

  void prepare_tests(assembler& out) {
    const std::vector<std::size_t> operands = bind_sizes(out);
    for (std::size_t index = 0; index < operands.size(); ++index) {
      add_size(source.sizes[index], sizes_[index], operands[index], out);
    }
    for (std::size_t index = 0; index < source.parameters.size(); ++index) {
      const operand_rule& rule = rules[index];
      const auto [least, most] = range_of(rule.type);
      if (!rule.is_tensor && !is_floating(rule.type) && !out[rule.first].is_within(least, most)) {
        narrow(rule.first, least, most, {index, "", text({least, " to ", most})}, out);
      }
    }
    std::vector<reg> wanted;
    for (std::size_t index = 0; index < source.parameters.size(); ++index) {
      for (std::uint32_t axis = 0; axis < rules[index].rank; ++axis) {
        const std::string& entry = source.parameters[index].shape[axis];
        const reg own = rules[index].first + shape_word + axis;
        if (const reg value = out.parse(entry); value != own) {
          wanted.push_back(value);
          add_test({own, value, 0}, {index, "", text({"shape[", axis, "] to be ", entry}), true}, out);
        }
      }
    }
    out.emit(std::move(wanted), code_);
  }

  std::vector<instruction> code_;
  std::vector<range_test> tests_;
  std::vector<choice> choices_;
  std::vector<note> notes_;  ///< By test.
  std::vector<reg> sizes_;
};

}  // namespace tlaunch::inline v1::detail::functions
