// Launches on every backend, plainly and in a sequence, and prints what came of it. It catches nothing, so it
// also builds without exceptions. The devices are the test doubles.
#include <array>
#include <cstdint>
#include <cstdio>
#include <span>
#include <string_view>
#include <tlaunch/cpu.hpp>
#include <tlaunch/cpu/parallel.hpp>
#include <tlaunch/cuda.hpp>
#include <tlaunch/dlpack.hpp>
#include <tlaunch/exported.hpp>
#include <tlaunch/hip.hpp>
#include <tlaunch/npu.hpp>
#include <tuple>
#include <vector>

#include "every_backend.hpp"

namespace tl = tlaunch;

namespace {

template <class Backend>
using store_int = tl::kernel<Backend, std::int32_t*, std::int32_t>;

template <class Backend, class Out>
void store_twice(const store_int<Backend>& store, Out& out) {
  store({.grid = {1}}, out, 41);
  tl::sequence<Backend> step;
  step.add(store, {.grid = {1}}, out, 42);
  step.submit();
}

/// What the kernel left in memory, or -1 if the backend has no runtime here.
template <class Backend>
int run_on_device(const typename Backend::module& code, const typename Backend::options& options) {
  const store_int<Backend> store{code, "store_int", options};
  if (const tl::status loaded = store.try_load(); !loaded) {
    std::fprintf(stderr, "%s\n", loaded.error().what());
    return loaded.error().code() == tl::errc::runtime_not_found ? -1 : -2;
  }
  tl::gpu_buffer<Backend, std::int32_t> out(std::vector<std::int32_t>{7});
  store_twice(store, out);
  return out.to_vector()[0];
}

int run_on_cpu() {
  const store_int<tl::cpu::backend> store{
      "store_int", [](tl::program /*id*/, std::int32_t* out, std::int32_t value) { *out = value; }};
  std::vector<std::int32_t> out{7};
  store_twice(store, out);
  return out[0];
}

/// Narrow floats, a tuple, a descriptor and a refusal, which are where compilers differ most.
bool converts() {
  using pair = std::tuple<std::int8_t, double>;
  alignas(16) static std::array<float, 16> tile{};
  const tl::tensor_desc<float, 2> matrix{tile.data(), {4, 4}, {4, 1}};
  const auto pack = [&](int narrow) {
    return tl::try_pack<tl::hip::abi::triton(3, 6), tl::half, pair, tl::tensor_desc<float, 2>>(
        1.0, std::tuple{narrow, 0.5}, matrix);
  };
  const auto fits = pack(-3);
  const auto overflows = pack(300);
  return fits && *static_cast<const std::uint16_t*>(fits->pointers()[0]) == 0x3C00 && !overflows &&
         overflows.error().code() == tl::errc::bad_argument;
}

}  // namespace

void launch_everywhere() {
  constexpr std::string_view npu_binary = "store_int ffts args=p,i32";
  const int cpu = run_on_cpu();
  const int hip = run_on_device<tl::hip::backend>(
      tl::hip::module::from_file(TLAUNCH_FIXTURES "/triton-3.6/gfx942/store_int.hsaco"),
      {.num_warps = 4, .shared_bytes = 0});
  const int cuda = run_on_device<tl::cuda::backend>(
      tl::cuda::module::from_file(TLAUNCH_FIXTURES "/triton-3.6/sm_90/store_int.cubin"),
      {.num_warps = 4, .shared_bytes = 0});
  const int npu = run_on_device<tl::npu::backend>(tl::npu::module{std::as_bytes(std::span(npu_binary))}, {});
  std::printf("converts=%d cpu=%d hip=%d cuda=%d npu=%d\n", converts() ? 1 : 0, cpu, hip, cuda, npu);
}

void count_launches(int* count) {
  tl::set_hooks([count](const tl::launch_info& /*launch*/) { ++*count; });
}

int main() {
  static int launches = 0;
  count_launches(&launches);
  launch_everywhere();
  std::printf("launches=%d\n", launches);
}
