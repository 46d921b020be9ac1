// Makes the calls of with_triton.py, with no Python: with_cpp cuda|hip FOLDER [RECORDING].
// It writes each result as NAME.cpp. With a RECORDING, the kernels come from its manifests, not the headers.
// With no arguments it prints the architecture of the NVIDIA GPU.
#include <dlfcn.h>

#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <hip_double.hpp>
#include <string>
#include <string_view>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>
#include <tlaunch/triton.hpp>
#include <vector>

#include "attention.hpp"
#include "count_from_ptx.hpp"
#include "count_positive.hpp"
#include "layer_norm.hpp"
#include "matmul.hpp"
#include "softmax.hpp"
#include "softmax_with_lines.hpp"
#include "tma_matmul.hpp"

namespace tl = tlaunch;

namespace {

constexpr std::size_t elements = 1 << 16;

std::string last_launch_on_the_double() {
  void* library = dlopen(std::getenv("TRITON_LIBHIP_PATH"), RTLD_NOW);
  const auto count =
      reinterpret_cast<decltype(&hip_double_launch_count)>(dlsym(library, "hip_double_launch_count"));
  const auto record = reinterpret_cast<decltype(&hip_double_launch)>(dlsym(library, "hip_double_launch"));
  const hip_double::launch_record& launch = *record(count() - 1);
  std::string text = launch.kernel + std::string(" ");
  for (const std::uint32_t number : {launch.grid[0], launch.grid[1], launch.grid[2], launch.block[0],
                                     launch.block[1], launch.block[2], launch.shared_bytes}) {
    text += std::to_string(number) + " ";
  }
  return text.append(reinterpret_cast<const char*>(launch.kernarg), launch.kernarg_size);
}

template <class Backend>
struct proof {
  template <class T>
  using buffer = tl::gpu_buffer<Backend, T>;

  std::string folder;
  std::string recording;
  tl::gpu_stream<Backend> stream{};

  template <class T>
  buffer<T> given(const std::string& name) const {
    std::vector<T> values(elements);
    std::ifstream(folder + "/" + name, std::ios::binary)
        .read(reinterpret_cast<char*>(values.data()), elements * sizeof(T));
    return buffer<T>(values);
  }

  /// The same signature, with the variants of the recording if there is one.
  template <class... P>
  tl::exported::kernel<Backend, P...> or_recorded(const tl::exported::kernel<Backend, P...>& exported) const {
    using kernel = tl::exported::kernel<Backend, P...>;
    return recording.empty()
               ? exported
               : tl::triton::load_export<kernel>(recording + "/" + std::string(exported.name()));
  }

  template <class T = float, class Launch>
  void run(const std::string& name, Launch launch) const {
    buffer<T> out(std::vector<T>(elements, std::bit_cast<T>(0x1111'1111)));
    launch(out);
    std::ofstream file(folder + "/" + name + ".cpp", std::ios::binary);
    if constexpr (Backend::device == tl::device_type::hip) {
      file << last_launch_on_the_double();
    } else {
      file.write(reinterpret_cast<const char*>(out.to_vector(stream).data()), elements * sizeof(T));
    }
  }

  void run_all() const {
    const auto x = given<float>("x");
    const auto w = given<float>("w");
    const auto a = given<tl::half>("a");
    const auto b = given<tl::half>("b");
    const auto v = given<tl::half>("v");

    const auto softmax = or_recorded(kernels::softmax<Backend>());
    const auto layer_norm = or_recorded(kernels::layer_norm<Backend>());
    const auto matmul = or_recorded(kernels::matmul<Backend>());
    const auto tma_matmul = or_recorded(kernels::tma_matmul<Backend>());
    const auto attention = or_recorded(kernels::attention<Backend>());
    const auto count_positive = or_recorded(kernels::count_positive<Backend>());
    matmul.load();

    const auto multiply = [&](int m, int n, int k) {
      const auto tiles = [=](const tl::exported::constants& meta) {
        return tl::grid{tl::ceil_div(m, meta["BM"]), tl::ceil_div(n, meta["BN"])};
      };
      return [=, this, &matmul, &a, &b](auto& out) {
        matmul({.grid = tiles, .stream = stream}, out, a, b, m, n, k, 1);
      };
    };
    run("softmax", [&](auto& out) { softmax({.grid = {80}, .stream = stream}, out, x, 781); });
    run("layer_norm", [&](auto& out) { layer_norm({.grid = {80}, .stream = stream}, out, x, w, 781, 1e-5); });
    run("small_matmul", multiply(48, 64, 64));
    run("large_matmul", multiply(256, 128, 256));
    run("tma_matmul", [&](auto& out) {
      typename decltype(tma_matmul)::config launch{.stream = stream};  // the export has its grid
      if (!recording.empty()) launch.grid = {4, 4};
      tma_matmul(launch, {out, {200, 128}, {128, 1}}, {a, {200, 256}, {256, 1}}, {b, {256, 128}, {128, 1}});
    });
    run("attention",
        [&](auto& out) { attention({.grid = {8, 4}, .stream = stream}, out, a, b, v, 256, 0.3); });
    run<std::int32_t>("count_positive",
                      [&](auto& out) { count_positive({.grid = {1024}, .stream = stream}, out, x); });
    if constexpr (Backend::device == tl::device_type::cuda) {
      const kernels::count_from_ptx<Backend> from_ptx;
      const kernels::softmax_with_lines<Backend> with_lines;
      run<std::int32_t>("ptx", [&](auto& out) { from_ptx({.grid = {1024}, .stream = stream}, out, x); });
      run("line_info", [&](auto& out) { with_lines({.grid = {80}, .stream = stream}, out, x, 781); });
    }
    stream.synchronize();
  }
};

}  // namespace

int main(int argc, char** argv) {
  if (argc < 3) {
    const auto found = tl::try_properties<tl::cuda::backend>();
    std::puts(found ? found->arch.c_str() : "no NVIDIA GPU");
  } else if (std::string_view(argv[1]) == "cuda") {
    proof<tl::cuda::backend>{argv[2], argc > 3 ? argv[3] : ""}.run_all();
  } else {
    proof<tl::hip::backend>{argv[2], argc > 3 ? argv[3] : ""}.run_all();
  }
}
