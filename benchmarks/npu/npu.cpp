// NPU launches into a runtime that does nothing, against a packed struct and a call written by hand.
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>
#include <tlaunch/npu.hpp>
#include <utility>

#include "support/compare.hpp"
#include "support/raw_driver.hpp"

namespace npu = tlaunch::npu;
using bench::opaque;

namespace {

std::size_t allocations = 0;

template <std::size_t>
using pointer = float*;

/// Takes a pointer for each index and then an integer. Returns how often warm launches allocated.
template <bool Ffts, std::size_t... Index>
std::size_t compare(const bench::raw_driver& runtime, std::index_sequence<Index...> /*pointers*/) {
  auto* const launch =
      runtime.find<int(const void*, std::uint32_t, void*, std::uint32_t, void*, void*)>("rtKernelLaunch");
  auto* const get_ffts = runtime.find<int(std::uint64_t*, std::uint32_t*)>("rtGetC2cCtrlAddr");
  static float element = 0;
  float* const data = &element;
  void* const stream = data;

  const auto by_hand = [=] {
    struct {
      std::array<std::uint64_t, Ffts ? 3 : 2> hidden;
      std::array<float*, sizeof...(Index)> pointers;
      std::int32_t n;
      std::array<std::int32_t, 3> grid;
    } block{{}, {opaque<pointer<Index>>(data)...}, opaque(1000), {opaque(1), 1, 1}};
    if constexpr (Ffts) {
      std::uint32_t length;
      bench::check(get_ffts(block.hidden.data(), &length));
    }
    bench::check(
        launch(data, static_cast<std::uint32_t>(block.grid[0]), &block, sizeof block, nullptr, stream));
  };
  const auto typed = [=](const npu::options& options) {
    const npu::kernel<pointer<Index>..., std::int32_t> kernel{npu::module{std::array<std::byte, 1>{}}, "k",
                                                              options};
    return [=] {
      kernel({.grid = {opaque(1)}, .stream = stream}, opaque<pointer<Index>>(data)..., opaque(1000));
    };
  };
  const auto plain = typed({.abi = {.ffts = Ffts}});
  const auto with_scratch =
      typed({.abi = {.ffts = Ffts}, .workspace_bytes = 4096, .lock_count = 2, .lock_value = 1});
  bench::comparison(
      "NPU, " + std::to_string(sizeof...(Index) + 1) + " arguments, " + (Ffts ? "FFTS" : "no FFTS"),
      {.rounds = 501, .calls = 5000})
      .add("by hand", by_hand)
      .add("tlaunch", plain)
      .add("tlaunch, workspace and locks", with_scratch)
      .run();

  const std::size_t before = allocations;
  plain();
  with_scratch();
  return allocations - before;
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  void* memory = std::malloc(bytes);
  return memory != nullptr ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

int main() {
  const bench::raw_driver runtime(NULL_RUNTIME);  // loaded first, so that tlaunch finds this one
  std::size_t allocated = compare<true>(runtime, std::make_index_sequence<3>());
  allocated += compare<false>(runtime, std::make_index_sequence<3>());
  allocated += compare<true>(runtime, std::make_index_sequence<31>());
  std::printf("NPU | allocations in warm launches: %zu\n", allocated);
  return allocated == 0 ? 0 : 1;
}
