#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

// printf's conversions for text that a device wrote. The value's type comes from its record and never from
// the text, which printf itself does not see.
namespace tlaunch::inline v1::detail::npu {

struct printed_address {
  std::uint64_t bits;
};

using printed_value =
    std::variant<std::monostate, float, std::int64_t, char, std::string_view, printed_address>;

class conversion {
 public:
  /// Takes what follows a '%' off the front of `rest`.
  explicit conversion(std::string_view& rest) {
    flags_ = take(rest, "-+ #0");
    width_ = number(take(rest, digits));
    if (rest.starts_with('.')) {
      rest.remove_prefix(1);
      precision_ = number(take(rest, digits));
    }
    is_long_ = take(rest, "hlLjzt").find_first_not_of('h') != std::string_view::npos;
    letter_ = rest.empty() ? '\0' : rest.front();
    rest.remove_prefix(rest.empty() ? 0 : 1);
  }

  std::string operator()(std::monostate /*none*/) const { return ""; }
  std::string operator()(char value) const {
    return is_one_of("diuxXo") ? (*this)(std::int64_t{value}) : pad("", {&value, 1}, false);
  }
  std::string operator()(std::string_view value) const {
    return pad("", value.substr(0, precision_ < 0 ? value.size() : static_cast<std::size_t>(precision_)),
               false);
  }
  std::string operator()(printed_address value) const { return pad("0x", spell(value.bits, 16), true); }

  std::string operator()(std::int64_t value) const {
    const bool is_unsigned = is_one_of("uxXo");
    auto magnitude = static_cast<std::uint64_t>(value);
    if (value < 0 && !is_unsigned) {
      magnitude = 0 - magnitude;
    } else if (value < 0 && !is_long_ && value >= INT32_MIN) {
      magnitude &= UINT32_MAX;  // the device widened a 32-bit value
    }
    std::string body = spell(magnitude, is_one_of("xX") ? 16 : is_one_of("o") ? 8 : 10);
    body.insert(0, shortfall(body.size(), precision_), '0');
    const std::string_view base = !has('#') || value == 0 ? ""
                                  : is_one_of("x")        ? "0x"
                                  : is_one_of("X")        ? "0X"
                                  : is_one_of("o")        ? "0"
                                                          : "";
    return pad(is_unsigned ? base : sign(value < 0), body, precision_ < 0);
  }

  std::string operator()(float value) const {
    const auto format = is_one_of("eE")   ? std::chars_format::scientific
                        : is_one_of("gG") ? std::chars_format::general
                                          : std::chars_format::fixed;
    const std::string body = spell(static_cast<double>(value), format, precision_ < 0 ? 6 : precision_);
    const bool negative = body.starts_with('-');
    return pad(sign(negative), std::string_view(body).substr(negative ? 1 : 0),
               __builtin_isfinite(value) != 0);
  }

 private:
  static constexpr std::string_view digits = "0123456789";
  static constexpr int widest = 256;

  static std::string_view take(std::string_view& rest, std::string_view letters) {
    const std::string_view taken = rest.substr(0, rest.find_first_not_of(letters));
    rest.remove_prefix(taken.size());
    return taken;
  }

  static int number(std::string_view written) {
    int value = 0;
    for (const char digit : written) {
      value = value * 10 + (digit - '0');
      value = value < widest ? value : widest;
    }
    return value;
  }

  static std::size_t shortfall(std::size_t length, int wanted) {
    return wanted > 0 && static_cast<std::size_t>(wanted) > length ? static_cast<std::size_t>(wanted) - length
                                                                   : 0;
  }

  template <class... How>
  [[nodiscard]] std::string spell(How... how) const {
    std::array<char, widest + 64> buffer{};
    std::string out(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), how...).ptr);
    for (char& letter : out) {
      letter = is_one_of("XEFG") && letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    return out;
  }

  [[nodiscard]] bool has(char flag) const { return flags_.find(flag) != std::string_view::npos; }
  [[nodiscard]] bool is_one_of(std::string_view letters) const {
    return letters.find(letter_) != std::string_view::npos;
  }
  [[nodiscard]] std::string_view sign(bool negative) const {
    return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
  }

  [[nodiscard]] std::string pad(std::string_view prefix, std::string_view body, bool allows_zeros) const {
    std::string out = std::string(prefix).append(body);
    const bool zeros = allows_zeros && has('0') && !has('-');
    return out.insert(has('-') ? out.size()
                      : zeros  ? prefix.size()
                               : 0,
                      shortfall(out.size(), width_), zeros ? '0' : ' ');
  }

  std::string_view flags_;
  int width_ = 0;
  int precision_ = -1;
  bool is_long_ = false;
  char letter_ = '\0';
};

/// Appends `fragment`, with `value` in place of its first conversion. Any other conversion stays as it is.
inline void append_formatted(std::string& out, std::string_view fragment, printed_value value) {
  while (!fragment.empty()) {
    const char next = fragment.front();
    fragment.remove_prefix(1);
    if (next == '%' && fragment.starts_with('%')) {
      fragment.remove_prefix(1);
    } else if (next == '%' && !std::holds_alternative<std::monostate>(value)) {
      out += std::visit(conversion(fragment), value);
      value = std::monostate{};
      continue;
    }
    out += next;
  }
}

}  // namespace tlaunch::inline v1::detail::npu
