#pragma once

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "../detail/arguments/fault.hpp"
#include "expression_parser.hpp"

// What a variant needs of a launch's arguments, as tests on the frame.
namespace tlaunch::inline v1::detail::exports {

/// Negative, zero or positive, as `std::qsort` wants.
template <class T>
int order(const T& a, const T& b) {
  const std::strong_ordering found = a <=> b;
  return std::is_lt(found) ? -1 : std::is_gt(found) ? 1 : 0;
}

/// The same for lists, element by element.
template <class T>
int order_lists(const lean_vector<T>& a, const lean_vector<T>& b) {
  int found = 0;
  for (std::size_t index = 0; found == 0 && index < a.size() && index < b.size(); ++index) {
    found = order(a[index], b[index]);
  }
  return found != 0 ? found : order(a.size(), b.size());
}

/// What every assumption comes down to.
struct test {
  std::uint32_t index = 0;
  word bias = 0;
  word mask = 0;
  word value = 0;

  [[nodiscard]] TLAUNCH_INLINE bool passes(const word* frame) const {
    return ((frame[index] + bias) & mask) == value;
  }

  friend std::strong_ordering operator<=>(const test&, const test&) = default;
};

/// What a requirement looks at.
enum class subject : std::uint8_t {
  value,         ///< An integer, or a pointer's address.
  extent,        ///< The bytes of a pointer's buffer.
  element_type,  ///< Of a wide pointer.
  condition,     ///< Whatever its rule reads.
};

/// An assumption's test or a condition's rule, and the words for its failure.
struct requirement {
  subject what = subject::value;
  test check{};
  std::size_t slot_index = 0;
  expression rule{};  ///< A condition has this in place of the two above.
  std::string expected{};

  [[nodiscard]] bool is_condition() const { return what == subject::condition; }

  /// An order in which two requirements are equal if they ask the same of a frame.
  [[nodiscard]] int compare(const requirement& other) const {
    const int by_test = order(check, other.check);
    return by_test != 0 ? by_test : order_lists(rule.steps, other.rule.steps);
  }

  [[nodiscard]] bool holds(const word* frame) const {
    return is_condition() ? rule.holds(frame) : check.passes(frame);
  }

  [[nodiscard]] TLAUNCH_COLD error explain(const named_signature& arguments, const word* frame) const {
    const signature& declared = arguments.declared();
    if (is_condition()) {
      // A recording's condition may list thousands of values. Its end says where it comes from.
      constexpr std::size_t kept = 200;
      const std::string_view whole = expected;
      const std::string shown =
          whole.size() <= 3 * kept
              ? expected
              : text({whole.substr(0, kept), " ... ", whole.substr(whole.size() - kept)});
      return fail(errc::bad_argument, {"expected ", shown, ", got ", spell_inputs(declared, frame)});
    }
    const slot& leaf = declared.slots[slot_index];
    const word given = frame[check.index];
    std::string got = spell_value(leaf.kind == argument_kind::pointer ? dtype::opaque : leaf.type, given);
    if (what == subject::element_type) {
      got = text({"one of ", name_of(static_cast<dtype>(std::countr_zero(given)))});
    } else if (what == subject::extent) {
      got = given == unknown_extent ? "one of unknown size" : text({given, " bytes"});
    }
    return bad_argument(declared, slot_index, {expected}, {got});
  }

 private:
  [[nodiscard]] TLAUNCH_COLD std::string spell_inputs(const signature& declared, const word* frame) const {
    std::string list;
    for (const expression::step& step : rule.steps) {
      if (step.what != operation::load_signed && step.what != operation::load_unsigned) {
        continue;
      }
      std::size_t owner = declared.slots.size() - 1;
      while (declared.slots[owner].first_word > step.operand) {
        --owner;
      }
      const std::string item = text(
          {spell_value(step.what == operation::load_signed ? dtype::i64 : dtype::u64, frame[step.operand]),
           " in ", name_argument(declared, owner)});
      if (list.find(item) == std::string::npos) {
        append_item(list, item);
      }
    }
    return list.empty() ? "false" : list;
  }
};

/// A variant's requirements, and its own view of the frame: the slots that its binary takes.
class specialisation {
 public:
  explicit specialisation(const named_signature& arguments) : arguments_(&arguments) {
    slots.append(arguments.declared().slots);
  }

  TLAUNCH_COLD status add(const exported::assumption& assumed) {
    const slot* leaf = arguments_->find(assumed.argument);
    const bool is_pointer = leaf != nullptr && leaf->kind == argument_kind::pointer;
    const bool is_integer =
        leaf != nullptr && leaf->kind == argument_kind::scalar && !is_floating(leaf->type);
    const auto value = static_cast<word>(assumed.value);
    if (!is_pointer && !is_integer) {
      return fail(errc::bad_binary,
                  {"assumption: expected a pointer or integer argument, got '", assumed.argument, "'"});
    }
    if (assumed.what == exported::assumed::multiple_of && std::has_single_bit(value)) {
      require(*leaf, subject::value, {leaf->first_word, 0, value - 1, 0},
              text({is_pointer ? "an address that is " : "", "a multiple of ", value}));
    } else if (assumed.what == exported::assumed::folded) {
      fold(*leaf, value);
    } else if (assumed.what == exported::assumed::under_2gib && is_pointer) {
      require(*leaf, subject::extent, {leaf->first_word + 1, 0, ~largest_32_bit_extent, 0},
              "a buffer under 2 GiB, since the binary uses 32-bit offsets");
    } else if (assumed.what != exported::assumed::type || !retype(*leaf, assumed.type)) {
      return fail(errc::bad_binary,
                  {"assumption about ", name_argument(arguments_->declared(), index_of(*leaf)),
                   ": the value ", assumed.value, " and type '", assumed.type, "' do not suit its kind"});
    }
    return {};
  }

  TLAUNCH_COLD status add(const exported::condition& needed) {
    auto parsed = expression_parser::parse(needed.expression, *arguments_);
    if (!parsed) {
      return parsed.error();
    }
    requirements.push_back(
        {.what = subject::condition,
         .rule = std::move(*parsed),
         .expected = text({needed.expression, needed.origin.empty() ? "" : ", for ", needed.origin})});
    return {};
  }

  TLAUNCH_COLD status zero(const std::string& name) {
    const slot* leaf = arguments_->find(name);
    if (leaf == nullptr || !leaf->is_wide) {
      return fail(
          errc::signature_mismatch,
          {"'", name, "' is zeroed before each launch, so it must be declared as exported::zeroed<T*>"});
    }
    slots[index_of(*leaf)].is_zeroed = true;
    return {};
  }

  lean_vector<slot> slots;
  lean_vector<requirement> requirements;

 private:
  [[nodiscard]] std::size_t index_of(const slot& leaf) const { return arguments_->index_of(leaf); }

  TLAUNCH_COLD void require(const slot& leaf, subject what, const test& check, std::string expected) {
    requirements.push_back(
        {.what = what, .check = check, .slot_index = index_of(leaf), .expected = std::move(expected)});
  }

  /// The slot keeps its words, so that the others keep their offsets.
  TLAUNCH_COLD void fold(const slot& leaf, word value) {
    slot& own = slots[index_of(leaf)];
    own.kind = argument_kind::constant;
    own.type = leaf.kind == argument_kind::pointer ? dtype::opaque : leaf.type;
    own.size = 0;
    own.expected = value;
    require(leaf, subject::value, {leaf.first_word, 0, ~word{0}, value},
            text({spell_value(own.type, value), ", which the binary has folded in"}));
  }

  TLAUNCH_COLD bool retype(const slot& leaf, const std::string& name) {
    slot& own = slots[index_of(leaf)];
    if (leaf.kind == argument_kind::scalar) {
      own.type = dtype::i32;
      own.size = own.alignment = 4;
      require(leaf, subject::value, {leaf.first_word, word{1} << 31, ~word{0} << 32, 0},
              spell_range(dtype::i32));
      return leaf.type == dtype::i64 && name == "i32";
    }
    for (std::size_t index = 1; index < dtypes.size(); ++index) {
      const auto type = static_cast<dtype>(index);
      if (name != name_of(type)) {
        continue;
      }
      own.type = type;
      if (leaf.type == dtype::opaque) {
        require(leaf, subject::element_type,
                {leaf.first_word + types_word, 0, type_bit(type), type_bit(type)},
                text({"a buffer of ", name}));
      } else if (leaf.type != type) {  // declared with one type only, so this variant can never run
        require(leaf, subject::value, {leaf.first_word, 0, 0, 1}, text({"a buffer of ", name}));
      }
      return true;
    }
    return false;
  }

  const named_signature* arguments_;
};

}  // namespace tlaunch::inline v1::detail::exports
