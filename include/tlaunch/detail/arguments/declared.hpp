#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

#include "compound_arguments.hpp"
#include "scalar_arguments.hpp"

// From the types in a signature to their conversions and their slots.
namespace tlaunch::inline v1::detail {

/// What `aligned` and `under_2gib` add on the way down to the type that they wrap.
struct assumptions {
  word multiple = 1;
  bool under_2gib = false;
};

template <device_type Where, class P, assumptions Assumed = assumptions{}>
struct select_argument {
  static constexpr auto select() {
    static_assert(!Assumed.under_2gib || has_parameter<P> || std::is_pointer_v<P>,
                  "tlaunch: under_2gib takes a pointer");
    static_assert(Assumed.multiple == 1 || has_parameter<P> || std::is_pointer_v<P> || any_integer<P>,
                  "tlaunch: aligned takes a pointer or an integer");
    if constexpr (has_parameter<P>) {
      return std::type_identity<
          typename select_argument<Where, typename traits_of<P>::parameter, Assumed>::type>{};
    } else if constexpr (std::is_pointer_v<P>) {
      return std::type_identity<
          pointer_argument<Where, std::remove_pointer_t<P>, Assumed.multiple, Assumed.under_2gib>>{};
    } else if constexpr (any_integer<P>) {
      return std::type_identity<integer_argument<P, Assumed.multiple>>{};
    } else if constexpr (any_floating<P> && sizeof(P) <= sizeof(word)) {
      return std::type_identity<floating_argument<P>>{};
    } else if constexpr (std::is_enum_v<P>) {
      static_assert(dtype_of<P>() == dtype::opaque, "tlaunch: fp8 is only a pointee type, as in Triton");
      return std::type_identity<enum_argument<P>>{};
    } else {
      static_assert(never<P>,
                    "tlaunch: this type cannot be a kernel parameter; wrap a struct in by_value, or give it "
                    "argument_traits");
      return std::type_identity<constant_argument<0>>{};
    }
  }
  using type = typename decltype(select())::type;
};

template <device_type Where, class P>
using argument_for = typename select_argument<Where, std::remove_cv_t<P>>::type;

template <device_type Where, class T, std::size_t Multiple, assumptions Assumed>
struct select_argument<Where, aligned<T, Multiple>, Assumed>
    : select_argument<Where, std::remove_cv_t<T>,
                      assumptions{Multiple < Assumed.multiple ? Assumed.multiple : Multiple,
                                  Assumed.under_2gib}> {
  static_assert(std::has_single_bit(Multiple), "tlaunch: aligned takes a power of two");
};

template <device_type Where, class T, assumptions Assumed>
struct select_argument<Where, under_2gib<T>, Assumed>
    : select_argument<Where, std::remove_cv_t<T>, assumptions{Assumed.multiple, true}> {};

template <device_type Where, auto V>
struct select_argument<Where, constant<V>> : std::type_identity<constant_argument<V>> {};

template <device_type Where, class T>
struct select_argument<Where, by_value<T>> : std::type_identity<blob_argument<std::remove_cv_t<T>>> {};

template <device_type Where, class T, std::size_t Rank>
struct select_argument<Where, tensor_desc<T, Rank>>
    : std::type_identity<descriptor_argument<Where, T, Rank>> {};

template <device_type Where, class... T>
struct select_argument<Where, std::tuple<T...>>
    : std::type_identity<tuple_argument<std::index_sequence_for<T...>, argument_for<Where, T>...>> {};

/// Receives `describe` calls. With no `slots` it only counts.
struct slot_writer {
  slot* slots = nullptr;
  std::uint32_t slot_count = 0;
  std::uint32_t word_count = 0;
  std::uint32_t descriptor_count = 0;
  std::uint32_t most_parameters = 0;  ///< Under any lowering of descriptors, without hidden ones.
  std::uint32_t position = 0;
  std::uint64_t path = 0;

  constexpr void add(slot leaf, std::uint32_t words) {
    leaf.position = position;
    leaf.path = path;
    leaf.first_word = word_count;
    if (slots != nullptr) {
      slots[slot_count] = leaf;
    }
    ++slot_count;
    word_count += words;
    const bool is_descriptor = leaf.kind == argument_kind::descriptor;
    descriptor_count += is_descriptor ? 1 : 0;
    most_parameters += is_descriptor ? 3 + 4 * leaf.rank : 1;
  }

  constexpr void enter(std::size_t index) { path = (path << 8) | (index + 1); }
  constexpr void leave() { path >>= 8; }
};

template <class... Arguments>
constexpr slot_writer describe_all(slot* slots) {
  slot_writer out{.slots = slots};
  ((Arguments::describe(out), ++out.position), ...);
  return out;
}

template <class... Arguments>
struct signature_of {
  static constexpr slot_writer counts = describe_all<Arguments...>(nullptr);
  static constexpr auto slots = [] {
    std::array<slot, counts.slot_count + 1> table{};  // one spare, since an empty array has no data()
    describe_all<Arguments...>(table.data());
    return table;
  }();
  static constexpr signature value{{slots.data(), counts.slot_count}, counts.word_count};
};

}  // namespace tlaunch::inline v1::detail
