// A launch of four arguments into a driver that does nothing: all that is left is the launcher.
#include <cstdint>
#include <string>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>

#include "support/compare.hpp"
#include "support/raw_driver.hpp"

namespace tl = tlaunch;
using bench::opaque;

namespace {

template <class Backend>
void compare(const std::string& title, const char* library, const char* launch_symbol,
             const std::string& binary, unsigned threads) {
  const bench::raw_driver driver(library);  // loaded first, so that tlaunch finds this one
  auto* const launch = driver.find<bench::raw_driver::launch_function>(launch_symbol);
  const tl::kernel<Backend, const float*, const float*, float*, std::int32_t> add{
      Backend::module::from_file(bench::fixture(binary)), "vector_add", {.num_warps = 4, .shared_bytes = 0}};
  const tl::gpu_stream<Backend> owned_stream;
  tl::gpu_buffer<Backend, float> buffer(1);
  float* const data = buffer.data();

  const auto by_hand = [=, stream = owned_stream.get()] {
    const float* x = opaque(data);
    const float* y = opaque(data);
    float* out = opaque(data);
    std::int32_t n = opaque(1000);
    void* scratch = nullptr;
    void* parameters[] = {&x, &y, &out, &n, &scratch, &scratch};
    bench::check(launch(data, opaque(1U), 1, 1, threads, 1, 1, 0, stream, parameters, nullptr));
  };
  const auto typed_on = [&](typename Backend::stream_handle stream) {
    return [&add, data, stream] {
      add({.grid = {opaque(1)}, .stream = stream}, opaque(data), opaque(data), opaque(data), opaque(1000));
    };
  };
  bench::comparison(title, {.rounds = 1001, .calls = 5000})
      .add("by hand", by_hand)
      .add("tlaunch", typed_on(owned_stream))
      .add("tlaunch, null stream", typed_on(nullptr))
      .run();
}

}  // namespace

int main() {
  compare<tl::hip::backend>("HIP, do-nothing driver", NULL_HIP, "hipModuleLaunchKernel",
                            "gfx942/vector_add.hsaco", 256);
  compare<tl::cuda::backend>("CUDA, do-nothing driver", NULL_CUDA, "cuLaunchKernel", "sm_90/vector_add.cubin",
                             128);
}
