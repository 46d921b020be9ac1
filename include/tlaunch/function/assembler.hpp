#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "../detail/support/limits.hpp"
#include "../exported/chooser.hpp"
#include "../exported/expression_parser.hpp"

// A call keeps all that it knows in one array of words, its registers: the arguments, literals, what is
// computed from them, and the frame of each launch. This turns expressions into code over those registers.
namespace tlaunch::inline v1::detail::functions {

using exports::operation;
using exports::undefined;
using reg = std::uint32_t;

inline constexpr std::int64_t int64_max = std::numeric_limits<std::int64_t>::max();
inline constexpr std::int64_t least_defined = undefined + 1;

struct instruction {
  /// Those after `to_fp32` are for operands whose ranges rule out an overflow.
  enum class form : std::uint8_t { checked, to_fp32, add, multiply, shift_down, shift_up, mask };

  form how = form::checked;
  operation what = operation::literal;
  reg out = 0;
  reg a = 0;
  reg b = 0;
  int shift = 0;  ///< If `b` is a power of two, its logarithm.
};

TLAUNCH_INLINE word fp32_bits(word of_double) {
  return std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(of_double)));
}

[[gnu::noinline]] inline std::int64_t compute(operation what, std::int64_t a, std::int64_t b) {
  return what == operation::next_power_of_2 ? exports::next_power_of_2(a) : exports::apply(what, a, b);
}

TLAUNCH_INLINE void run(std::span<const instruction> code, word* registers) {
  using form = instruction::form;
  for (const instruction& next : code) {
    const word a = registers[next.a];
    const word b = registers[next.b];
    word& out = registers[next.out];
    switch (next.how) {
      case form::multiply:
        out = a * b;
        break;
      case form::add:
        out = a + b;
        break;
      case form::shift_up:
        out = (a + b - 1) >> next.shift;
        break;
      case form::shift_down:
        out = a >> next.shift;
        break;
      case form::mask:
        out = a & (b - 1);
        break;
      case form::to_fp32:
        out = fp32_bits(a);
        break;
      case form::checked:
        out =
            static_cast<word>(compute(next.what, static_cast<std::int64_t>(a), static_cast<std::int64_t>(b)));
        break;
    }
  }
}

/// Whether one register is from another to `span` above it. That may wrap around, to leave out a few values.
struct range_test {
  reg value = 0;
  reg least = 0;
  word span = 0;

  [[nodiscard]] TLAUNCH_INLINE bool passes(const word* registers) const {
    return registers[value] - registers[least] <= span;
  }
};

TLAUNCH_INLINE bool all_pass(const std::vector<range_test>& tests, const word* registers) {
  for (const range_test& next : tests) {
    if (!next.passes(registers)) [[unlikely]] {
      return false;
    }
  }
  return true;
}

/// Gives each distinct computation one register, and knows the range of each. So it can fold what is fixed,
/// and leave out the checks that cannot fail. After an error it carries on with zeros, and keeps the first.
class assembler {
 public:
  static constexpr reg zero = 0;

  /// What is known of a register. It may be `undefined` if `least` is.
  struct knowledge {
    std::int64_t least = undefined;
    std::int64_t most = int64_max;
    instruction source{};  ///< Its `out` is zero unless the register is computed.
    bool reads_address = false;

    [[nodiscard]] bool is_fixed() const { return least == most; }
    [[nodiscard]] bool is_within(std::int64_t from, std::int64_t to) const {
      return least >= from && most <= to;
    }
  };

  assembler() { literal(0); }

  /// Consecutive registers, which start as zero. If that is too many, it refuses and gives only one.
  reg reserve(std::size_t count) {
    const std::size_t first = known_.size();
    const bool fits = first + count <= limits::function_words;
    if (!fits) {
      refuse({"expected at most ", limits::function_words, " words of values and frames, got more"});
    }
    known_.resize(first + (fits ? count : 1));
    return static_cast<reg>(first);
  }

  knowledge& operator[](reg at) { return known_[at]; }
  void fix(reg at, word value) { known_[at].least = known_[at].most = static_cast<std::int64_t>(value); }

  reg literal(std::int64_t value) {
    const auto [found, is_new] = shared_.try_emplace({operation::literal, value, 0}, 0);
    if (is_new) {
      found->second = reserve(1);
      fix(found->second, static_cast<word>(value));
    }
    return found->second;
  }

  TLAUNCH_COLD reg combine(operation what, reg a, reg b) {
    const knowledge left = known_[a];
    const knowledge right = known_[b];
    if (left.is_fixed() && right.is_fixed()) {
      return literal(compute(what, left.least, right.least));
    }
    knowledge out = range_of(what, left, right);
    if (out.is_fixed()) {
      return literal(out.least);
    }
    out.source = {
        form_of(what, left, right, out), what, 0, a, b, std::countr_zero(static_cast<word>(right.least))};
    out.reads_address = left.reads_address || right.reads_address;
    return intern(out);
  }

  reg to_fp32(reg of_double) {
    return known_[of_double].is_fixed()
               ? literal(static_cast<std::int64_t>(fp32_bits(static_cast<word>(known_[of_double].least))))
               : intern({.source = {instruction::form::to_fp32, operation::load_signed, 0, of_double}});
  }

  /// Null if there is no such name.
  [[nodiscard]] const reg* find(std::string_view name) const {
    const auto found = names_.find(name);
    return found != names_.end() ? &found->second : nullptr;
  }

  void name(const std::string& name, reg at) {
    if (!names_.try_emplace(name, at).second) {
      refuse({"expected each name once, got '", name, "' again"});
    }
  }

  /// `values` are what "$0" and so on stand for.
  TLAUNCH_COLD reg parse(std::string_view source, std::span<const reg> values = {}) {
    const auto resolve = [&](std::string_view token, exports::expression::step& out) {
      const reg* found = token.starts_with('$') ? numbered(values, token.substr(1)) : find(token);
      out = {operation::load_signed, found != nullptr ? *found : 0};
      return found != nullptr;
    };
    const auto parsed = exports::expression_parser::parse(source, exports::name_resolver(resolve));
    if (!parsed || !outcome) {
      refuse(parsed ? outcome.error() : parsed.error());
      return zero;
    }
    std::vector<reg> stack;
    for (const exports::expression::step& next : parsed->steps) {
      if (next.what == operation::literal) {
        stack.push_back(literal(next.operand));
      } else if (next.what == operation::load_signed) {
        stack.push_back(static_cast<reg>(next.operand));
      } else if (next.what == operation::next_power_of_2) {
        stack.back() = combine(next.what, stack.back(), zero);
      } else {
        const reg right = stack.back();
        stack.pop_back();
        stack.back() = combine(next.what, stack.back(), right);
      }
    }
    return stack.back();
  }

  range_test within(reg value, std::int64_t least, std::int64_t most) {
    return {value, literal(least), static_cast<word>(most) - static_cast<word>(least)};
  }

  /// Appends the code that computes these registers.
  TLAUNCH_COLD void emit(std::vector<reg> wanted, std::vector<instruction>& code) {
    std::vector<reg> needed;
    is_needed_.resize(known_.size());
    while (!wanted.empty()) {
      const instruction& source = known_[wanted.back()].source;
      wanted.pop_back();
      if (source.out != 0 && is_needed_[source.out] == 0) {
        is_needed_[source.out] = 1;
        needed.push_back(source.out);
        wanted.push_back(source.a);
        wanted.push_back(source.b);
      }
    }
    exports::sort_by<reg, exports::order<reg>>(needed);  // a register comes after those that it reads
    for (const reg at : needed) {
      is_needed_[at] = 0;
      code.push_back(known_[at].source);
    }
  }

  /// What a call's registers start as.
  [[nodiscard]] std::vector<word> registers() const {
    std::vector<word> words;
    words.reserve(known_.size());
    for (const knowledge& one : known_) {
      words.push_back(one.is_fixed() ? static_cast<word>(one.least) : 0);
    }
    return words;
  }

  TLAUNCH_COLD void refuse(const error& cause) {
    if (outcome) {
      outcome = cause;
    }
  }
  TLAUNCH_COLD void refuse(std::initializer_list<piece> pieces) { refuse(fail(errc::bad_binary, pieces)); }

  status outcome;

 private:
  static const reg* numbered(std::span<const reg> values, std::string_view digits) {
    std::size_t index = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    const bool is_number = failure == std::errc{} && end == digits.data() + digits.size();
    return is_number && index < values.size() ? &values[index] : nullptr;
  }

  reg intern(knowledge computed) {
    const instruction& source = computed.source;
    const auto [found, is_new] = shared_.try_emplace({source.what, source.a, source.b}, 0);
    if (is_new) {
      computed.source.out = found->second = reserve(1);
      known_[found->second] = computed;
    }
    return found->second;
  }

  static knowledge range_of(operation what, const knowledge& a, const knowledge& b) {
    const bool divides =
        what == operation::divide || what == operation::modulo || what == operation::ceil_divide;
    if (a.least == undefined || b.least == undefined || (divides && b.least <= 0)) {
      return {};
    }
    if (what == operation::logical_or || what == operation::logical_and) {
      return {std::min(a.least, b.least), std::max(a.most, b.most)};
    }
    if (what >= operation::equal && what <= operation::greater_equal) {
      return {0, 1};
    }
    if (what == operation::modulo) {
      return {0, b.most - 1};
    }
    // Each of the rest is monotonic in either operand, so its extremes are at the corners.
    knowledge out{int64_max, undefined};
    for (const std::int64_t left : {a.least, a.most}) {
      for (const std::int64_t right : {b.least, b.most}) {
        out.least = std::min(out.least, compute(what, left, right));
        out.most = std::max(out.most, compute(what, left, right));
      }
    }
    return out.least == undefined ? knowledge{} : out;
  }

  static instruction::form form_of(operation what, const knowledge& a, const knowledge& b,
                                   const knowledge& out) {
    using form = instruction::form;
    if (out.least == undefined) {
      return form::checked;
    }
    const bool shifts = a.least >= 0 && b.is_fixed() && std::has_single_bit(static_cast<word>(b.least));
    switch (what) {
      case operation::add:
        return form::add;
      case operation::multiply:
        return form::multiply;
      case operation::divide:
        return shifts ? form::shift_down : form::checked;
      case operation::ceil_divide:
        return shifts ? form::shift_up : form::checked;
      case operation::modulo:
        return shifts ? form::mask : form::checked;
      default:
        return form::checked;
    }
  }

  std::vector<knowledge> known_;
  std::map<std::tuple<operation, std::int64_t, reg>, reg> shared_;
  std::map<std::string, reg, std::less<>> names_;
  std::vector<char> is_needed_;
};

/// `opaque` if Triton has no type of that name.
inline dtype dtype_named(std::string_view name) {
  for (std::size_t index = 1; index < dtypes.size(); ++index) {
    if (name == dtypes[index].name) {
      return static_cast<dtype>(index);
    }
  }
  return dtype::opaque;
}

/// The values of an integer type that a register can hold.
inline std::pair<std::int64_t, std::int64_t> range_of(dtype type) {
  const std::uint32_t bits = type == dtype::boolean ? 1 : 8 * size_of(type) - (is_signed(type) ? 1 : 0);
  const std::int64_t most = bits >= 63 ? int64_max : (std::int64_t{1} << bits) - 1;
  return {!is_signed(type) ? 0 : bits == 63 ? least_defined : -most - 1, most};
}

}  // namespace tlaunch::inline v1::detail::functions
