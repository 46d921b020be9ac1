#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../detail/support/arithmetic.hpp"
#include "../detail/support/text.hpp"
#include "../result.hpp"

namespace tlaunch::inline v1::detail::triton {

using json = nlohmann::json;

inline constexpr std::size_t max_json_bytes = std::size_t{16} << 20;
inline constexpr int max_json_depth = 64;

inline std::string spell_position(std::string_view source, std::size_t offset) {
  const std::string_view before = source.substr(0, offset);
  return text({"line ", std::ranges::count(before, '\n') + 1, ", column ", before.size() - before.rfind('\n'),
               " (offset ", before.size(), ")"});
}

/// Without exceptions, the parser tells where it stopped only to a reader of events.
struct syntax_error_finder : json::json_sax_t {
  std::size_t offset = 0;

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const json::exception& /*cause*/) override {
    offset = bytes_read - 1;
    return false;
  }
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool key(string_t& /*name*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return true; }
  bool end_object() override { return true; }
  bool start_array(std::size_t /*size*/) override { return true; }
  bool end_array() override { return true; }
};

/// Python writes NaN and Infinity, which are not JSON; they are refused like any other syntax error.
inline result<json> parse_object(std::string_view source, std::size_t most_bytes = max_json_bytes) {
  if (source.size() > most_bytes) {
    return fail(errc::bad_binary, {"expected at most ", most_bytes, " bytes of JSON, got ", source.size()});
  }
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < source.size(); ++at) {
    const char next = source[at];
    at += in_string && next == '\\' ? 1 : 0;
    in_string = in_string != (next == '"');
    depth += in_string ? 0 : next == '[' || next == '{' ? 1 : next == ']' || next == '}' ? -1 : 0;
    if (depth > max_json_depth) {
      return fail(errc::bad_binary, {"expected JSON nested at most ", max_json_depth, " deep, got deeper at ",
                                     spell_position(source, at)});
    }
  }
  json parsed = json::parse(source, nullptr, /*allow_exceptions=*/false);
  if (parsed.is_discarded()) {
    syntax_error_finder finder;
    json::sax_parse(source, &finder);
    return fail(errc::bad_binary,
                {"expected a JSON object in UTF-8, got ",
                 finder.offset < source.size() ? "a syntax error at " : "text that ends early, at ",
                 spell_position(source, finder.offset)});
  }
  if (!parsed.is_object()) {
    return fail(errc::bad_binary, {"expected a JSON object, got ", parsed.type_name()});
  }
  return {std::move(parsed)};
}

/// Typed reads from a JSON object that never throw. The first failure is kept in `outcome`, so callers
/// check once. A key that is null counts as absent.
class fields {
 public:
  fields(const json& object, status& outcome) : object_(object), outcome_(outcome) {}

  [[nodiscard]] bool has(const char* key) const { return find(key) != nullptr; }
  [[nodiscard]] bool has_even_if_null(const char* key) const { return object_.contains(key); }

  std::int64_t number(const char* key) { return as_number(key, find(key)); }
  std::int64_t number(const char* key, std::int64_t fallback) { return has(key) ? number(key) : fallback; }

  /// Zero if the key is absent.
  std::int64_t signed_number(const char* key) {
    const json* value = find(key);
    const bool is_negative = value != nullptr && value->type() == json::value_t::number_integer;
    return is_negative ? value->get<std::int64_t>() : number(key, 0);
  }

  /// Anything but an empty list or object.
  [[nodiscard]] bool has_content(const char* key) const { return has(key) && !find(key)->empty(); }

  bool flag(const char* key) {
    const json* value = find(key);
    return value != nullptr && expect(value->is_boolean(), key, "true or false", value) && value->get<bool>();
  }

  std::string string(const char* key) {
    const json* value = find(key);
    return expect(value != nullptr && value->is_string(), key, "a string", value) ? value->get<std::string>()
                                                                                  : "";
  }

  fields object(const char* key) { return as_object(key, find(key)); }

  std::vector<std::int64_t> numbers(const char* key) {
    std::vector<std::int64_t> out;
    for (const json& element : elements(key)) {
      out.push_back(as_number(key, &element));
    }
    return out;
  }

  std::vector<fields> objects(const char* key) {
    std::vector<fields> out;
    for (const json& element : elements(key)) {
      out.push_back(as_object(key, &element));
    }
    return out;
  }

  [[nodiscard]] std::vector<std::string> keys() const {
    std::vector<std::string> out;
    for (const auto& item : object_.items()) {
      out.push_back(item.key());
    }
    return out;
  }

  void refuse(std::initializer_list<piece> message) {
    if (outcome_.ok()) {
      outcome_ = fail(errc::bad_binary, message);
    }
  }

  [[nodiscard]] const json& raw() const { return object_; }

 private:
  static const json& nothing() {
    static const json null;
    return null;
  }

  [[nodiscard]] const json* find(const char* key) const {
    const auto found = object_.find(key);
    return found == object_.end() || found->is_null() ? nullptr : &*found;
  }

  bool expect(bool holds, const char* key, const char* expected, const json* value) {
    if (!holds) {
      const std::string got =
          value == nullptr ? "nothing" : value->dump(-1, ' ', true, json::error_handler_t::replace);
      refuse({"key '", key, "': expected ", expected, ", got ", got.substr(0, 80)});
    }
    return holds;
  }

  std::int64_t as_number(const char* key, const json* value) {
    const bool is_count =
        value != nullptr && value->is_number_unsigned() && value->get<std::uint64_t>() <= uint64_max / 2;
    return expect(is_count, key, "a whole number, 0 or more", value) ? value->get<std::int64_t>() : 0;
  }

  fields as_object(const char* key, const json* value) {
    return {expect(value != nullptr && value->is_object(), key, "an object", value) ? *value : nothing(),
            outcome_};
  }

  const json& elements(const char* key) {
    const json* value = find(key);
    return value != nullptr && expect(value->is_array(), key, "a list", value) ? *value : nothing();
  }

  const json& object_;
  status& outcome_;
};

}  // namespace tlaunch::inline v1::detail::triton
