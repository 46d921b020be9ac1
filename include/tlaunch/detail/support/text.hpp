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
  piece(const char* text) : text_(text != nullptr ? text : "") {}
  piece(std::string_view text) : text_(text) {}
  piece(const std::string& text) : text_(text) {}
  template <std::integral T>
  piece(T number)
      : number_(static_cast<std::uint64_t>(+number)),
        form_(std::signed_integral<T> ? form::signed_number : form::unsigned_number) {}

  void append_to(std::string& out) const {
    switch (form_) {
      case form::text:
        out += text_;
        break;
      case form::signed_number:
        out += std::to_string(static_cast<std::int64_t>(number_));
        break;
      case form::unsigned_number:
        out += std::to_string(number_);
        break;
    }
  }

 private:
  enum class form : std::uint8_t { text, signed_number, unsigned_number };

  std::string_view text_;
  std::uint64_t number_ = 0;
  form form_ = form::text;
};

TLAUNCH_COLD inline std::string text(std::initializer_list<piece> pieces) {
  std::string out;
  for (const piece& part : pieces) {
    part.append_to(out);
  }
  return out;
}

inline std::string hex(std::uint64_t value) {
  std::array<char, 24> digits{};
  const int length =
      std::snprintf(digits.data(), digits.size(), "0x%llx", static_cast<unsigned long long>(value));
  return {digits.data(), static_cast<std::size_t>(length)};
}

inline std::string decimal(double value) {
  std::array<char, 32> digits{};
  const int length = std::snprintf(digits.data(), digits.size(), "%.15g", value);
  return {digits.data(), static_cast<std::size_t>(length)};
}

inline void append_item(std::string& list, std::string_view item) {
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
