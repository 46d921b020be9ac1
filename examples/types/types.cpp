// What needs no GPU: a type of your own as an argument, hooks, and packing.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <span>
#include <tlaunch/cpu.hpp>
#include <tlaunch/hip.hpp>
#include <vector>

namespace tl = tlaunch;

struct image {
  float* pixels;
  std::size_t count;
};

template <>
struct tl::argument_traits<image> {
  static std::span<float> convert(const image& source) { return {source.pixels, source.count}; }
};

int main() {
  const tl::cpu::kernel<float*, tl::half> fill{
      "fill", [](tl::program id, float* out, tl::half value) { out[id.x] = value; }};
  std::vector<float> pixels(4);
  int launches = 0;

  tl::set_hooks([&](const tl::launch_info& launch) {
    std::printf("%.*s, %zu arguments\n", static_cast<int>(launch.name.size()), launch.name.data(),
                launch.arguments.size());
    ++launches;
  });
  fill({.grid = {4}}, image{pixels.data(), pixels.size()}, 0.5);
  tl::clear_hooks();

  const auto packed = tl::pack<tl::hip::abi{}, float*, tl::half>(pixels.data(), 42.0);
  constexpr auto layout = tl::layout_of<tl::hip::abi{}, float*, tl::half>;
  static_assert(layout.size() == 4 && layout[1].offset == 8 && layout.bytes == 32);  // two are hidden

  const bool is_packed = packed.bytes()[9] == std::byte{0x51} && packed.pointers()[1] == &packed.bytes()[8];
  return pixels.back() == 0.5F && launches == 1 && is_packed ? 0 : 1;
}
