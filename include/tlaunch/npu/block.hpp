#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "../grid.hpp"
#include "abi.hpp"

namespace tlaunch::inline v1::detail::npu {

inline constexpr std::uint32_t max_block_bytes = 4096;

/// From a frame's word to a parameter, and the padding after it.
struct word_move {
  word mask;
  std::uint32_t source;
  std::uint32_t offset;
};

/// Every mode puts whole words before the arguments, so the arguments and the grid have one layout in all of
/// them. Calls `emit` for each argument, and returns the grid's offset. Offsets count from the first
/// argument.
template <class Emit>
constexpr std::uint32_t lay_out_arguments(const signature& declared, Emit emit) {
  std::uint32_t grid_offset = 0;
  lay_out(convention_of(tlaunch::npu::abi{.simt_only = true}), declared, [&](const placed_parameter& placed) {
    if (placed.role != parameter_role::hidden) {
      emit(word_move{~word{0} >> (64 - 8 * (placed.size < 8 ? placed.size : 8)), placed.source,
                     placed.offset});
    } else if (placed.source == declared.word_count) {
      grid_offset = placed.offset;
    }
  });
  return grid_offset;
}

/// What the runtime copies to the device, with room for the hidden pointers of any mode on either side.
template <std::size_t GridOffsetAtMost = max_block_bytes>
class argument_block {
 public:
  /// Arguments go in order, since each store reaches up to the next one.
  TLAUNCH_INLINE void put_argument(const word_move& move, const word* frame) {
    put(hidden_bytes + move.offset, frame[move.source] & move.mask);
  }

  /// Comes last, and makes every hidden pointer null.
  TLAUNCH_INLINE void put_grid(std::size_t offset, const grid& programs) {
    std::memset(words_.data(), 0, hidden_bytes);
    const std::size_t at = hidden_bytes + offset;
    put(at, static_cast<std::uint32_t>(programs.x));
    put(at + 4, static_cast<std::uint32_t>(programs.y));
    put(at + 8, programs.z);
    std::memset(reinterpret_cast<std::byte*>(words_.data()) + at + 16, 0, hidden_bytes);
  }

  TLAUNCH_INLINE word* start(std::size_t leading_pointers) { return words_.data() + (3 - leading_pointers); }

 private:
  static constexpr std::size_t hidden_bytes = 3 * sizeof(word);

  template <class T>
  TLAUNCH_INLINE void put(std::size_t offset, T value) {
    std::memcpy(reinterpret_cast<std::byte*>(words_.data()) + offset, &value, sizeof value);
  }

  std::array<word, (2 * hidden_bytes + GridOffsetAtMost + 16) / sizeof(word) + 1> words_;
};

/// Fills a block by offsets that are known at compile time.
template <class Signature>
class block_filler {
  struct table {
    std::array<word_move, Signature::counts.most_parameters + 1> moves{};
    std::size_t count = 0;
    std::uint32_t grid_offset = 0;
  };

  static constexpr table laid_out = [] {
    table out;
    out.grid_offset =
        lay_out_arguments(Signature::value, [&](const word_move& move) { out.moves[out.count++] = move; });
    return out;
  }();

  template <std::size_t Index>
  TLAUNCH_INLINE static void put_one(auto& out, const word* frame) {
    constexpr word_move move = laid_out.moves[Index];
    out.put_argument(move, frame);
  }

  template <std::size_t... Index>
  TLAUNCH_INLINE static void put_all([[maybe_unused]] auto& out, [[maybe_unused]] const word* frame,
                                     std::index_sequence<Index...> /*arguments*/) {
    (put_one<Index>(out, frame), ...);
  }

 public:
  using block = argument_block<laid_out.grid_offset>;

  TLAUNCH_INLINE static void fill(block& out, const grid& programs, const word* frame) {
    put_all(out, frame, std::make_index_sequence<laid_out.count>());
    out.put_grid(laid_out.grid_offset, programs);
  }
};

}  // namespace tlaunch::inline v1::detail::npu
