#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <string>
#include <string_view>

#include "../../error.hpp"
#include "macros.hpp"

namespace tlaunch::inline v1::detail {

/// One part of a message. Erasing the types keeps every failure site down to one call.
class piece {
 public:
  piece(const char* text) noexcept : text_(text), size_(until_nul) {}
  piece(std::string_view text) noexcept : text_(text.data()), size_(text.size()) {}
  piece(const std::string& text) noexcept : text_(text.data()), size_(text.size()) {}
  template <std::integral T>
  piece(T number) noexcept
      : number_(static_cast<unsigned long long>(+number)),
        size_(std::signed_integral<T> ? signed_number : unsigned_number) {}

  void append_to(std::string& out) const {
    std::array<char, 24> digits{};
    if (size_ == signed_number || size_ == unsigned_number) {
      const bool is_negative = size_ == signed_number && static_cast<long long>(number_) < 0;
      static_cast<void>(std::snprintf(digits.data(), digits.size(), is_negative ? "-%llu" : "%llu",
                                      is_negative ? 0 - number_ : number_));
      out += digits.data();
    } else if (text_ != nullptr) {
      out.append(text_, size_ == until_nul ? std::string_view(text_).size() : size_);
    }
  }

 private:
  // Sizes that no text has. With these a piece is two stores, and a file has hundreds of pieces to compile.
  static constexpr std::size_t until_nul = std::string_view::npos;
  static constexpr std::size_t signed_number = until_nul - 1;
  static constexpr std::size_t unsigned_number = until_nul - 2;

  union {
    const char* text_;
    unsigned long long number_;
  };
  std::size_t size_;
};

TLAUNCH_COLD inline std::string text(std::initializer_list<piece> pieces) {
  std::string out;
  for (const piece& part : pieces) {
    part.append_to(out);
  }
  return out;
}

TLAUNCH_COLD inline std::string hex(std::uint64_t value) {
  std::array<char, 24> digits{};
  const int length =
      std::snprintf(digits.data(), digits.size(), "0x%llx", static_cast<unsigned long long>(value));
  return {digits.data(), static_cast<std::size_t>(length)};
}

TLAUNCH_COLD inline std::string decimal(double value) {
  std::array<char, 32> digits{};
  const int length = std::snprintf(digits.data(), digits.size(), "%.15g", value);
  return {digits.data(), static_cast<std::size_t>(length)};
}

TLAUNCH_COLD inline void append_item(std::string& list, std::string_view item) {
  list += list.empty() ? "" : ", ";
  list += item;
}

TLAUNCH_COLD inline error fail(errc code, std::initializer_list<piece> pieces) {
  return {code, text({"tlaunch: ", text(pieces)})};
}

/// The same error, saying what it is about: a kernel, or a file.
TLAUNCH_COLD inline error about(std::string_view noun, std::string_view name, const error& cause) {
  constexpr std::string_view prefix = "tlaunch: ";
  std::string_view message = cause.what();
  if (message.starts_with(prefix)) {
    message.remove_prefix(prefix.size());
  }
  return {cause.code(), text({prefix, noun, " '", name, "': ", message}), cause.driver_code()};
}

}  // namespace tlaunch::inline v1::detail
