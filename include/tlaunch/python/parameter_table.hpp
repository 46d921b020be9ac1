#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "../detail/arguments/declared.hpp"

namespace tlaunch::inline v1::detail::python {

/// What a slot leaves out, for each argument and each element of a tuple, depth first.
struct step {
  static constexpr std::uint32_t not_a_tuple = ~std::uint32_t{0};

  std::uint32_t tuple_size = not_a_tuple;
  bool is_written = false;  ///< A pointer or descriptor that refuses read-only memory.
  bool under_2gib = false;
  bool is_compared = false;  ///< A constant that the argument must equal.
};

/// How the usual value of one argument is taken. Any other value goes through its steps.
struct shortcut {
  enum class form : std::uint8_t { none, ignored, integer, folded_integer, fp32, pointer, descriptor };

  form kind = form::none;
  std::uint8_t rank = 0;
  std::uint32_t first_word = 0;
  std::uint32_t first_step = 0;
  std::uint32_t first_slot = 0;
  word low_bits = 0;  ///< Those that must be zero.
  std::int64_t least = 0;
  std::int64_t most = 0;

  shortcut() = default;

  shortcut(const slot& leaf, const step& rule) : first_word(leaf.first_word), low_bits(leaf.expected - 1) {
    const bool is_integer = leaf.type != dtype::opaque && !is_floating(leaf.type);
    if (leaf.kind == argument_kind::pointer && leaf.recorded_axes == 0) {
      kind = form::pointer;
    } else if (leaf.kind == argument_kind::descriptor) {
      kind = form::descriptor;
      rank = static_cast<std::uint8_t>(leaf.rank);
    } else if (leaf.kind == argument_kind::scalar && leaf.type == dtype::fp32) {
      kind = form::fp32;
    } else if (leaf.kind == argument_kind::scalar && is_integer) {
      // Small integers fit in 32 bits.
      const std::uint32_t bits = leaf.type == dtype::boolean ? 1 : 8 * std::min(size_of(leaf.type), 4U);
      kind = form::integer;
      least = is_signed(leaf.type) ? -(std::int64_t{1} << (bits - 1)) : 0;
      most = least + (std::int64_t{1} << bits) - 1;
    } else if (leaf.kind == argument_kind::constant && !rule.is_compared) {
      kind = form::ignored;
    } else if (leaf.kind == argument_kind::constant && is_integer && leaf.expected <= INT32_MAX) {
      kind = form::folded_integer;
      least = static_cast<std::int64_t>(leaf.expected);
    }
  }
};

/// A signature that is put together at run time. Once complete it must stay where it is.
class parameter_table {
 public:
  parameter_table() = default;
  parameter_table(const parameter_table&) = delete;
  parameter_table& operator=(const parameter_table&) = delete;
  ~parameter_table() = default;

  void add(const slot& leaf, std::uint32_t words) {
    slots_.emplace_back();
    writer_.slots = slots_.data();
    writer_.add(leaf, words);
    steps_.emplace_back();
  }

  step& last_step() { return steps_.back(); }

  /// Calls `add_element(index)` for each.
  template <class AddElement>
  void add_tuple(std::size_t size, AddElement add_element) {
    steps_.push_back({.tuple_size = static_cast<std::uint32_t>(size)});
    for (std::size_t index = 0; index < size; ++index) {
      writer_.enter(std::min<std::size_t>(index, 254));  // paths only name arguments in messages
      add_element(index);
      writer_.leave();
    }
  }

  void end_argument() {
    const bool is_leaf = steps_[ended_steps_].tuple_size == step::not_a_tuple;
    shortcuts_.push_back(is_leaf ? shortcut(slots_.back(), steps_.back()) : shortcut());
    shortcuts_.back().first_step = std::exchange(ended_steps_, static_cast<std::uint32_t>(steps_.size()));
    shortcuts_.back().first_slot = std::exchange(ended_slots_, static_cast<std::uint32_t>(slots_.size()));
    ++writer_.position;
  }

  void set_names(std::vector<std::string> names) {
    names_ = std::move(names);
    name_views_.assign(names_.begin(), names_.end());
  }

  [[nodiscard]] signature declared() const { return {slots_, writer_.word_count, name_views_}; }
  [[nodiscard]] const slot_writer& counts() const { return writer_; }
  [[nodiscard]] std::size_t argument_count() const { return writer_.position; }
  [[nodiscard]] const step* steps() const { return steps_.data(); }
  [[nodiscard]] const shortcut* shortcuts() const { return shortcuts_.data(); }

 private:
  slot_writer writer_;
  std::vector<slot> slots_;
  std::vector<step> steps_;
  std::vector<shortcut> shortcuts_;  ///< By argument.
  std::uint32_t ended_steps_ = 0;
  std::uint32_t ended_slots_ = 0;
  std::vector<std::string> names_;
  std::vector<std::string_view> name_views_;
};

// A typed kernel's table, from the types of its call's parameters.
template <class Argument>
struct table_entry {
  static void add_to(parameter_table& table) {
    Argument::describe(table);
    table.last_step().is_compared = true;
  }
};

template <device_type Where, class T, word Multiple, bool Under2GiB>
struct table_entry<pointer_argument<Where, T, Multiple, Under2GiB>> {
  static void add_to(parameter_table& table) {
    pointer_argument<Where, T, Multiple, Under2GiB>::describe(table);
    table.last_step() = {.is_written = !std::is_const_v<T>, .under_2gib = Under2GiB};
  }
};

template <device_type Where, class T, std::size_t Rank>
struct table_entry<descriptor_argument<Where, T, Rank>> {
  static void add_to(parameter_table& table) {
    descriptor_argument<Where, T, Rank>::describe(table);
    table.last_step().is_written = !std::is_const_v<T>;
  }
};

template <class Indices, class... Elements>
struct table_entry<tuple_argument<Indices, Elements...>> {
  static void add_to(parameter_table& table) {
    static constexpr std::array<void (*)(parameter_table&), sizeof...(Elements)> adders{
        table_entry<Elements>::add_to...};
    table.add_tuple(adders.size(), [&](std::size_t index) { adders[index](table); });
  }
};

template <class... Arguments>
const parameter_table& table_of() {
  static const parameter_table* const table = [] {
    auto* made = new parameter_table;
    ((table_entry<Arguments>::add_to(*made), made->end_argument()), ...);
    return made;
  }();
  return *table;
}

}  // namespace tlaunch::inline v1::detail::python
