// Takes the disassembler's text apart: "v_add_f32_dpp v1, -v2, s3 row_shr:8".
#pragma once

#include <cctype>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "numbers.hpp"

namespace amdgpu {

/// Thrown by whichever part of the decoder meets something that it does not know.
struct not_implemented {};

// Scalar registers with names.
inline constexpr u32 vcc = 106;
inline constexpr u32 null_register = 124;
inline constexpr u32 exec = 126;

struct operand {
  enum class kind { constant, scalar, vector, accumulator };

  kind file = kind::constant;
  u32 first = 0;
  u32 count = 1;
  u64 constant = 0;
  u64 cleared = 0;  // the sign bit, for |x|
  u64 flipped = 0;  // the sign bit, for -x

  /// One register of a range. A constant stands for each.
  [[nodiscard]] operand operator[](u32 index) const {
    return {.file = file, .first = first + index, .constant = constant};
  }
};

inline operand scalar_register(u32 first, u32 count = 1) { return {operand::kind::scalar, first, count}; }

inline bool strip_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

inline bool strip_suffix(std::string_view& text, std::string_view suffix) {
  const bool found = text.ends_with(suffix);
  text.remove_suffix(found ? suffix.size() : 0);
  return found;
}

inline i64 integer_in(std::string_view text) { return std::stoll(std::string{text}, nullptr, 0); }

template <class Table>
const auto& look_up(const Table& table, std::string_view name) {
  const auto found = table.find(name);
  if (found == table.end()) {
    throw not_implemented{};
  }
  return found->second;
}

/// `type` is what the instruction reads, such as "f64": it says how a constant is encoded.
inline u64 constant_in(std::string_view text, std::string_view type) {
  if (text.find('.') == std::string_view::npos) {
    const auto bits = static_cast<u64>(integer_in(text));
    return type == "f64" && text.starts_with("0x") && high(bits) == 0 ? bits << 32 : bits;
  }
  const double value = std::stod(std::string{text});
  const auto narrow = static_cast<float>(value);
  return type.ends_with("64") ? to_bits(value)
         : type == "f16"      ? to_bits(f16::nearest(narrow))
                              : to_bits(narrow);
}

inline std::optional<operand> operand_in(std::string_view text, std::string_view type) {
  static const std::map<std::string_view, operand> named{
      {"vcc", scalar_register(vcc, 2)},         {"vcc_lo", scalar_register(vcc)},
      {"vcc_hi", scalar_register(vcc + 1)},     {"exec", scalar_register(exec, 2)},
      {"exec_lo", scalar_register(exec)},       {"exec_hi", scalar_register(exec + 1)},
      {"null", scalar_register(null_register)}, {"off", {}}};
  const auto has_digit_at = [&](std::size_t at) { return at < text.size() && std::isdigit(text[at]) != 0; };
  const u64 sign = u64{1} << (type == "f64" ? 63 : type == "f16" ? 15 : 31);
  operand found;
  const bool is_negated = !has_digit_at(1) && strip_prefix(text, "-");
  const bool is_absolute = strip_prefix(text, "|") && strip_suffix(text, "|");
  if (named.contains(text)) {
    found = named.at(text);
  } else if (has_digit_at(0) || text.starts_with('-')) {
    found.constant = constant_in(text, type);
  } else if (const auto file = std::string_view{"sva"}.find(text[0]);
             file != std::string_view::npos && (has_digit_at(1) || text[1] == '[')) {
    const bool is_range = text[1] == '[';
    found.file = static_cast<operand::kind>(file + 1);
    found.first = static_cast<u32>(integer_in(text.substr(is_range ? 2 : 1)));
    found.count =
        is_range ? static_cast<u32>(integer_in(text.substr(text.find(':') + 1))) - found.first + 1 : 1;
  } else {
    return {};
  }
  found.cleared = is_absolute ? sign : 0;
  found.flipped = is_negated ? sign : 0;
  return found;
}

/// A modifier counts as understood once it has been taken.
class instruction_text {
 public:
  explicit instruction_text(std::string_view text) : name{next_word(text)} {
    for (const char* encoding : {"_dpp", "_sdwa", "_e32", "_e64"}) {
      strip_suffix(name, encoding);
    }
    type = name.substr(name.rfind('_') + 1);
    while (!text.empty()) {
      const std::string_view word = next_word(text);
      if (const auto found = operand_in(word, type)) {
        operands.push_back(*found);
      } else {
        const std::string_view key = word.substr(0, word.find(':'));
        modifiers_[key] = word.substr(std::min(key.size() + 1, word.size()));
      }
    }
  }

  /// Zero past the last one.
  [[nodiscard]] operand operator[](std::size_t index) const {
    return index < operands.size() ? operands[index] : operand{};
  }

  std::optional<std::string_view> take(std::string_view modifier) {
    const auto found = modifiers_.extract(modifier);
    return found ? std::optional{found.mapped()} : std::nullopt;
  }

  i64 take_number(std::string_view modifier) { return integer_in(take(modifier).value_or("0")); }

  /// "[1,0,1]" as bits, the first one lowest. What the list leaves out is as in `otherwise`.
  u32 take_bits(std::string_view modifier, u32 otherwise = 0) {
    const std::string_view list = take(modifier).value_or("");
    for (u32 index = 0; 2 * index + 1 < list.size(); ++index) {
      otherwise = (otherwise & ~(1U << index)) | (list[2 * index + 1] == '1' ? 1U << index : 0);
    }
    return otherwise;
  }

  [[nodiscard]] bool is_understood() const { return modifiers_.empty(); }

  std::string_view name;  // less its encoding
  std::string_view type;  // the name's last part
  std::vector<operand> operands;

 private:
  static std::string_view next_word(std::string_view& text) {
    std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    strip_suffix(word, ",");
    return word;
  }

  std::map<std::string_view, std::string_view> modifiers_;
};

}  // namespace amdgpu
