#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include "../detail/support/copy_checks.hpp"
#include "step.hpp"

// A step's fills and copies.
namespace tlaunch::inline v1::detail {

template <class Memory>
using element_of = std::remove_cvref_t<decltype(*std::declval<Memory&>().data())>;

using no_owner = std::shared_ptr<const void>;

/// The words of a fill or a copy. A fill's value follows them.
namespace transfer_word {
inline constexpr std::size_t target = 0;
inline constexpr std::size_t bytes = 1;
inline constexpr std::size_t source = 2;         ///< Of a copy.
inline constexpr std::size_t element_bytes = 2;  ///< Of a fill.
inline constexpr std::size_t place = 3;          ///< Four words, for memory that is on a device.
inline constexpr std::size_t count = 7;
}  // namespace transfer_word

template <class T>
auto fill_words(T* target, std::size_t count, const std::remove_const_t<T>& value) {
  static_assert(!std::is_const_v<T>, "tlaunch: const memory cannot be filled");
  static_assert(std::is_trivially_copyable_v<T>, "tlaunch: a sequence fills with a trivially copyable type");
  std::array<word, transfer_word::count + (sizeof(T) + sizeof(word) - 1) / sizeof(word)> words{
      reinterpret_cast<word>(target), count * sizeof(T), sizeof(T)};
  std::memcpy(&words[transfer_word::count], &value, sizeof(T));
  return words;
}

inline std::span<const std::byte> fill_value(std::span<const word> words) {
  return std::as_bytes(words.subspan(transfer_word::count)).first(words[transfer_word::element_bytes]);
}

template <class T, class Source>
std::array<word, transfer_word::count> copy_words(T* target, std::size_t count, Source* source) {
  static_assert(!std::is_const_v<T>, "tlaunch: const memory cannot be the target of a copy");
  static_assert(std::is_same_v<const T, const Source>, "tlaunch: both ends of a copy need one element type");
  static_assert(std::is_trivially_copyable_v<T>, "tlaunch: a sequence copies a trivially copyable type");
  return {reinterpret_cast<word>(target), count * sizeof(T), reinterpret_cast<word>(source)};
}

/// The CPU's, of any contiguous range. detail/device/transfers.hpp has those of the other backends.
template <class Backend>
struct transfers {
  using stream_handle = typename Backend::stream_handle;

  template <class Step, class Target>
  static status fill(Step& pending, Target&& target, const element_of<Target>& value) {
    const std::span to(std::forward<Target>(target));
    pending.push_task(item_kind::fill, no_owner{}, run_fill, {.grid = {1}},
                      fill_words(to.data(), to.size(), value), {});
    return {};
  }

  template <class Step, class Target, class Source>
  static status copy(Step& pending, Target&& target, Source&& source) {
    const std::span to(std::forward<Target>(target));
    const std::span from(std::forward<Source>(source));
    status checked = check_copy(to.data(), to.size(), from.data(), from.size(), sizeof(*to.data()));
    if (checked) {
      pending.push_task(item_kind::copy, no_owner{}, run_copy, {.grid = {1}},
                        copy_words(to.data(), to.size(), from.data()), {});
    }
    return checked;
  }

 private:
  static status run_fill(const void* /*owner*/, std::span<const word> words, stream_handle /*stream*/) {
    auto* const target = reinterpret_cast<std::byte*>(words[transfer_word::target]);
    const std::size_t bytes = words[transfer_word::bytes];
    const std::span<const std::byte> value = fill_value(words);
    if (bytes != 0) {
      std::memcpy(target, value.data(), value.size());
    }
    for (std::size_t done = value.size(); done < bytes; done *= 2) {
      std::memcpy(target + done, target, done < bytes - done ? done : bytes - done);
    }
    return {};
  }

  static status run_copy(const void* /*owner*/, std::span<const word> words, stream_handle /*stream*/) {
    if (words[transfer_word::bytes] != 0) {
      std::memcpy(reinterpret_cast<void*>(words[transfer_word::target]),
                  reinterpret_cast<const void*>(words[transfer_word::source]), words[transfer_word::bytes]);
    }
    return {};
  }
};

}  // namespace tlaunch::inline v1::detail
