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

#include "../result.hpp"
#include "expression.hpp"
#include "named_signature.hpp"

namespace tlaunch::inline v1::detail::exports {

/// Turns a name, with its subscripts and fields, into the step that loads it. It refers to the callable.
struct name_resolver {
  template <class Resolve>
  explicit name_resolver(const Resolve& callable)
      : context(&callable), resolve([](const void* kept, std::string_view token, expression::step& out) {
          return (*static_cast<const Resolve*>(kept))(token, out);
        }) {}

  const void* context;
  bool (*resolve)(const void* context, std::string_view token, expression::step& out);
};

TLAUNCH_COLD inline bool resolve_argument(const named_signature& arguments, std::string_view token,
                                          expression::step& out) {
  const std::string_view name = token.substr(0, token.find('.'));
  const slot* leaf = arguments.find(name);
  if (leaf == nullptr) {
    return false;
  }
  for (std::uint32_t axis = 0; axis < leaf->rank; ++axis) {
    const bool is_shape = token == text({name, ".shape[", axis, "]"});
    if (is_shape || token == text({name, ".strides[", axis, "]"})) {
      const descriptor_words fields{leaf->rank};
      out = {operation::load_signed,
             leaf->first_word + (is_shape ? descriptor_words::shape(axis) : fields.stride(axis))};
      return true;
    }
  }
  const bool is_integer = leaf->kind == argument_kind::scalar && !is_floating(leaf->type);
  if (leaf->kind == argument_kind::scalar && !is_integer && token.substr(name.size()) == ".bits") {
    out = {operation::load_signed, leaf->first_word};
    return true;
  }
  out = {is_integer && is_signed(leaf->type) ? operation::load_signed : operation::load_unsigned,
         leaf->first_word};
  return token == name && (is_integer || leaf->kind == argument_kind::pointer);
}

/// Reads the expressions that description.hpp describes, with Python's precedence.
class expression_parser {
 public:
  static result<expression> parse(std::string_view source, const named_signature& arguments) {
    return parse(source, name_resolver([&](std::string_view token, expression::step& out) {
                   return resolve_argument(arguments, token, out);
                 }));
  }

  static result<expression> parse(std::string_view source, name_resolver names) {
    expression_parser parser(source, names);
    parser.read_operators(0);
    parser.expect(parser.peek().empty(), "an operator");
    if (!parser.problem_.empty()) {
      return fail(errc::bad_binary, {"expression '", source.substr(0, 200), "': ", parser.problem_});
    }
    return std::move(parser.out_);
  }

 private:
  struct spelling {
    std::string_view token;
    operation what;
    int precedence;
  };

  static constexpr int precedence_of_not = 3;
  static constexpr int precedence_of_comparison = 4;
  static constexpr int precedence_of_minus = 7;
  static constexpr std::array<spelling, 13> operators{{
      {"or", operation::logical_or, 1},
      {"and", operation::logical_and, 2},
      {"==", operation::equal, 4},
      {"!=", operation::not_equal, 4},
      {"<", operation::less, 4},
      {"<=", operation::less_equal, 4},
      {">", operation::greater, 4},
      {">=", operation::greater_equal, 4},
      {"+", operation::add, 5},
      {"-", operation::subtract, 5},
      {"*", operation::multiply, 6},
      {"//", operation::divide, 6},
      {"%", operation::modulo, 6},
  }};
  static constexpr std::array<spelling, 4> functions{{
      {"cdiv", operation::ceil_divide, 0},
      {"min", operation::minimum, 0},
      {"max", operation::maximum, 0},
      {"next_power_of_2", operation::next_power_of_2, 0},
  }};

  expression_parser(std::string_view source, name_resolver names) : rest_(source), names_(names) {}

  TLAUNCH_COLD static const spelling* find(std::span<const spelling> known, std::string_view token) {
    for (const spelling& one : known) {
      if (one.token == token) {
        return &one;
      }
    }
    return nullptr;
  }

  /// The next token. A name takes its subscripts and fields along.
  TLAUNCH_COLD std::string_view peek() {
    constexpr std::string_view punctuation = " ()+-*/%<>=!,";
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    const std::string_view pair = rest_.substr(0, 2);
    const bool is_pair = pair == "//" || pair == "==" || pair == "!=" || pair == "<=" || pair == ">=";
    return is_pair ? pair : rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(punctuation), 1));
  }

  TLAUNCH_COLD bool take(std::string_view token) {
    const bool is_next = problem_.empty() && peek() == token;
    rest_.remove_prefix(is_next ? token.size() : 0);
    return is_next;
  }

  TLAUNCH_COLD bool expect(bool holds, std::string_view expected) {
    if (!holds && problem_.empty()) {
      problem_ = text({"expected ", expected, ", got ", peek().empty() ? "the end" : peek().substr(0, 80)});
    }
    return holds;
  }

  /// Each level of nesting keeps at most one value waiting, which bounds the evaluator's stack too.
  TLAUNCH_COLD void read_operators(int least_precedence) {
    if (!expect(++depth_ < expression::max_depth, "less nesting")) {
      return;
    }
    read_operand();
    for (int previous = 0; problem_.empty();) {
      const spelling* const found = find(operators, peek());
      if (found == nullptr || found->precedence < least_precedence) {
        break;
      }
      expect(previous != precedence_of_comparison || found->precedence != previous, "no second comparison");
      take(found->token);
      read_operators(found->precedence + 1);
      out_.steps.push_back({found->what});
      previous = found->precedence;
    }
    --depth_;
  }

  TLAUNCH_COLD void read_operand() {
    if (const bool is_not = take("not"); is_not || take("-")) {
      out_.steps.push_back({operation::literal, 0});
      read_operators(is_not ? precedence_of_not : precedence_of_minus);
      out_.steps.push_back({is_not ? operation::equal : operation::subtract});
      return;
    }
    if (take("(")) {
      read_operators(0);
      expect(take(")"), ")");
      return;
    }
    const std::string_view token = peek();
    const spelling* const function = find(functions, token);
    if (function != nullptr && rest_.substr(token.size()).starts_with('(')) {
      take(token);
      read_call(function->what);
    } else if (expect(read_literal(token) || read_name(token), "a number or an integer argument")) {
      take(token);
    }
  }

  TLAUNCH_COLD void read_call(operation what) {
    take("(");
    read_operators(0);
    if (what != operation::next_power_of_2 && expect(take(","), "a comma")) {
      read_operators(0);
    }
    expect(take(")"), ")");
    out_.steps.push_back({what});
  }

  TLAUNCH_COLD bool read_literal(std::string_view token) {
    std::int64_t value = 0;
    const auto [end, failure] = std::from_chars(token.data(), token.data() + token.size(), value);
    const bool is_number = failure == std::errc{} && end == token.data() + token.size();
    if (is_number) {
      out_.steps.push_back({operation::literal, value});
    }
    return is_number;
  }

  bool read_name(std::string_view token) {
    return names_.resolve(names_.context, token, out_.steps.push_back({}));
  }

  std::string_view rest_;
  name_resolver names_;
  expression out_;
  std::size_t depth_ = 0;
  std::string problem_;
};

}  // namespace tlaunch::inline v1::detail::exports
