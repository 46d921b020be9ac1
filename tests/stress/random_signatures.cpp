// Seeded signatures and values, packed by tlaunch and by the plain rule: each at its natural alignment.
#include <array>
#include <bit>
#include <cstring>
#include <random>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>
#include <tuple>
#include <utility>

#include "support/test.hpp"

namespace {

namespace tl = tlaunch;

using drawn_types = std::tuple<std::int8_t, std::uint8_t, std::int16_t, tl::half, std::int32_t, std::uint32_t,
                               float, std::int64_t, double, const float*>;

constexpr std::size_t draw(std::uint64_t seed, std::uint64_t position) {
  const std::uint64_t mixed = (seed * 64 + position + 1) * 0x9E37'79B9'7F4A'7C15;
  return ((mixed ^ (mixed >> 29)) * 0xBF58'476D'1CE4'E5B9) >> 40;
}

template <std::size_t Seed, std::size_t Position>
using drawn_type = std::tuple_element_t<draw(Seed, Position) % std::tuple_size_v<drawn_types>, drawn_types>;

void append_aligned(std::string& block, const void* value, std::size_t size) {
  block.resize((block.size() + size - 1) / size * size);
  block.append(static_cast<const char*>(value), size);
}

template <class T>
T random_value(std::mt19937_64& random, std::string& block) {
  std::array<std::byte, sizeof(T)> bytes{};
  const std::uint64_t bits = random();
  std::memcpy(bytes.data(), &bits, sizeof(T));
  append_aligned(block, bytes.data(), sizeof(T));
  return std::bit_cast<T>(bytes);
}

template <auto Abi, std::size_t Seed, std::size_t... Position>
void check_signature(int hidden_pointers, std::index_sequence<Position...> /*positions*/) {
  std::mt19937_64 random(Seed);
  for (int round = 0; round < 20; ++round) {
    std::string expected;
    const std::tuple values{random_value<drawn_type<Seed, Position>>(random, expected)...};
    for (int index = 0; index < hidden_pointers; ++index) {
      append_aligned(expected, std::array<char, 8>{}.data(), 8);
    }
    const auto packed = tl::pack<Abi, drawn_type<Seed, Position>...>(std::get<Position>(values)...);
    INFO("seed " << Seed);
    REQUIRE(std::string(reinterpret_cast<const char*>(packed.bytes().data()), packed.bytes().size()) ==
            expected);
  }
}

template <auto Abi, std::size_t First, std::size_t... Index>
void check_signatures(int hidden_pointers, std::index_sequence<Index...> /*signatures*/) {
  (check_signature<Abi, First + Index>(hidden_pointers,
                                       std::make_index_sequence<2 + draw(First + Index, 63) % 9>()),
   ...);
}

}  // namespace

TEST_CASE("random signatures are packed in order, each value at its natural alignment") {
  constexpr std::make_index_sequence<4> four;
  check_signatures<tl::hip::abi{}, 0>(2, four);
  check_signatures<tl::cuda::abi::triton(3, 4), 4>(1, four);
  check_signatures<tl::cuda::abi::native(), 8>(0, four);
}
