#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "../../gpu_slice.hpp"
#include "../../sequence/transfers.hpp"

namespace tlaunch::inline v1::detail {

/// A step's fills and copies of buffers and slices. Where one is not a node of a graph, the slice does it.
template <class Backend>
  requires requires { typename Backend::driver_; }
struct transfers<Backend> {
  using driver = typename Backend::driver_;
  using stream_handle = typename Backend::stream_handle;

  template <class Step, class Target>
  static status fill(Step& pending, Target&& target, const element_of<Target>& value) {
    const auto to = slice_of(std::forward<Target>(target));
    if (!to) {
      return to.error();
    }
    auto words = fill_words(to->data(), to->size(), value);
    // Any fill may be patched over another's node, so all of those have one word of value.
    return narrow_fill(words)
               ? push(pending, item_kind::fill, run_fill, {words.data(), transfer_word::count + 1}, *to)
               : push(pending, item_kind::call, run_fill, words, *to);
  }

  template <class Step, class Target, class Source>
  static status copy(Step& pending, Target&& target, Source&& source) {
    const auto to = slice_of(std::forward<Target>(target));
    const auto from = slice_of(std::forward<Source>(source));
    if (!to || !from) {
      return !to ? to.error() : from.error();
    }
    auto words = copy_words(to->data(), to->size(), from->data());
    status checked = to->check_source(*from);
    return checked ? push(pending, item_kind::copy, run_copy, words, *to) : std::move(checked);
  }

 private:
  template <class Memory>
  static auto slice_of(Memory&& memory) {
    using plain = std::remove_cvref_t<Memory>;
    static_assert(std::is_same_v<plain, gpu_buffer<Backend, element_of<Memory>>> ||
                      std::is_convertible_v<plain, gpu_slice<Backend, const element_of<Memory>>>,
                  "tlaunch: a sequence fills and copies the buffers and slices of its own backend");
    return std::forward<Memory>(memory).try_slice(0);
  }

  /// Whether a node can do it. Its elements are aligned, and of at most four bytes.
  static bool narrow_fill(std::span<word> words) {
    const std::span<const std::byte> value = fill_value(words);
    if (value.size() <= 4 && value.size() != 3 && words[transfer_word::target] % value.size() == 0) {
      return true;
    }
    for (const std::byte part : value) {
      if (part != value.front()) {
        return false;
      }
    }
    words[transfer_word::element_bytes] = 1;
    return true;
  }

  template <class Step, class Slice>
  static status push(Step& pending, item_kind kind, typename Step::task_function run, std::span<word> words,
                     const Slice& target) {
    word* const where = &words[transfer_word::place];
    where[0] = reinterpret_cast<word>(target.driver_);
    where[1] = target.where_.id;
    where[2] = static_cast<word>(target.where_.device);
    where[3] = reinterpret_cast<word>(target.where_.context);
    const config<Backend> launch{.grid = {kind == item_kind::call || target.size() != 0 ? 1 : 0}};
    if constexpr (requires { typename Backend::runner_; }) {
      const auto site = pending.locate(*target.driver_, target.where_);
      if (!site) {
        return site.error();
      }
      pending.push_task(kind, no_owner{}, run, launch, words, *site);
    } else {
      pending.push_task(kind, no_owner{}, run, launch, words, {});
    }
    return {};
  }

  static gpu_slice<Backend, std::byte> bytes_at(std::size_t index, std::span<const word> words) {
    const word* const where = &words[transfer_word::place];
    return {reinterpret_cast<std::byte*>(words[index]),
            words[transfer_word::bytes],
            reinterpret_cast<const driver*>(where[0]),
            {where[1], static_cast<int>(where[2]), reinterpret_cast<void*>(where[3])}};
  }

  static status run_fill(const void* /*owner*/, std::span<const word> words, stream_handle stream) {
    return bytes_at(transfer_word::target, words).fill_with(fill_value(words), stream);
  }

  static status run_copy(const void* /*owner*/, std::span<const word> words, stream_handle stream) {
    return bytes_at(transfer_word::target, words)
        .try_copy_from_async(bytes_at(transfer_word::source, words), stream);
  }
};

}  // namespace tlaunch::inline v1::detail
