// Host time of a launch on an sm_90 GPU, beside the driver call that a careful person would write by hand.
#include <array>
#include <cstdint>
#include <string>
#include <tlaunch/cuda.hpp>
#include <tuple>
#include <utility>

#include "support/compare.hpp"
#include "support/gpu.hpp"
#include "support/launch_config.hpp"
#include "support/raw_driver.hpp"

namespace tl = tlaunch;
using bench::check;
using bench::opaque;

namespace {

struct setup {
  tl::cuda::stream stream;
  tl::cuda::buffer<float> memory{1 << 16};
  bench::raw_driver driver{"libcuda.so.1"};
  bench::launch_with_config* entry = driver.find<bench::launch_with_config>("cuLaunchKernelEx");

  /// One block of 128 threads.
  void launch(void* function, unsigned shared_bytes, void** parameters) const {
    const bench::launch_config config{
        .block = {128, 1, 1}, .shared_bytes = shared_bytes, .stream = stream.get()};
    check(entry(&config, function, parameters, nullptr));
  }

  /// Bursts are short enough never to fill the driver's queue.
  bench::comparison comparison(const std::string& title) {
    return {title, {.rounds = 1501, .calls = 40, .rest = [this] { stream.synchronize(); }}};
  }

  template <class... P>
  static tl::cuda::kernel<P...> kernel(const std::string& name, const tl::cuda::options& options) {
    return {tl::cuda::module::from_file(bench::fixture("sm_90/" + name + ".cubin")), name, options};
  }
};

template <std::size_t>
using int32_at = std::int32_t;

template <std::size_t... Index>
void compare_integers(setup& gpu, const std::string& name, std::index_sequence<Index...> /*indices*/) {
  void* const function = gpu.driver.load_cuda(name);
  const auto kernel =
      setup::kernel<std::int32_t*, int32_at<Index>...>(name, {.num_warps = 4, .shared_bytes = 0});
  auto* const data = reinterpret_cast<std::int32_t*>(gpu.memory.data());
  auto* const stream = gpu.stream.get();
  gpu.comparison(std::to_string(sizeof...(Index) + 3) + " parameters")
      .add("by hand",
           [&] {
             std::int32_t* out = opaque(data);
             std::array<std::int32_t, sizeof...(Index)> values{opaque(std::int32_t{Index})...};
             void* scratch = nullptr;
             void* parameters[] = {&out, &values[Index]..., &scratch, &scratch};
             gpu.launch(function, 0, parameters);
           })
      .add("tlaunch",
           [&] {
             kernel({.grid = {opaque(1)}, .stream = stream}, opaque(data), opaque(std::int32_t{Index})...);
           })
      .run();
}

void compare_descriptors(setup& gpu) {
  void* const function = gpu.driver.load_cuda("three_descriptors");
  auto* const encode =
      gpu.driver.find<int(void*, int, unsigned, void*, const std::uint64_t*, const std::uint64_t*,
                          const unsigned*, const unsigned*, int, int, int, int)>("cuTensorMapEncodeTiled");
  const auto kernel = setup::kernel<tl::tensor_desc<tl::half, 2>, tl::tensor_desc<tl::bfloat16, 2>,
                                    tl::tensor_desc<float, 2>>(
      "three_descriptors", {.num_warps = 4,
                            .shared_bytes = 1024,
                            .tensor_maps = {{2, 2, 6, {8, 32}}, {2, 2, 10, {8, 32}}, {3, 4, 7, {8, 32}}}});
  auto* const a = reinterpret_cast<tl::half*>(gpu.memory.data());
  auto* const b = reinterpret_cast<tl::bfloat16*>(gpu.memory.data() + 4096);
  float* const out = gpu.memory.data() + 8192;
  auto* const stream = gpu.stream.get();

  struct alignas(128) encoded {
    std::array<std::uint64_t, 16> map;
  };
  const auto encode_tile = [&](encoded& into, void* base, int type, std::uint64_t element_size, int swizzle,
                               int rows, int columns) {
    const std::uint64_t shape[] = {static_cast<std::uint64_t>(columns), static_cast<std::uint64_t>(rows)};
    const std::uint64_t stride = shape[0] * element_size;
    const unsigned box[] = {32, 8};
    const unsigned ones[] = {1, 1};
    check(encode(&into, type, 2, base, shape, &stride, box, ones, 0, swizzle, 2, 0));
  };
  gpu.comparison("3 TMA descriptors")
      .add("by hand",
           [&] {
             std::int32_t rows = opaque(8);
             std::int32_t columns = opaque(32);
             std::int64_t stride = columns;
             std::int64_t one = 1;
             encoded maps[3];
             encode_tile(maps[0], opaque(a), 6, 2, 2, rows, columns);
             encode_tile(maps[1], opaque(b), 9, 2, 2, rows, columns);
             encode_tile(maps[2], opaque(out), 7, 4, 3, rows, columns);
             void* scratch = nullptr;
             void* parameters[] = {&maps[0], &rows,    &columns, &stride,  &one,     &maps[1],
                                   &rows,    &columns, &stride,  &one,     &maps[2], &rows,
                                   &columns, &stride,  &one,     &scratch, &scratch};
             gpu.launch(function, 1024, parameters);
           })
      .add("tlaunch",
           [&] {
             const int rows = opaque(8);
             const int columns = opaque(32);
             kernel({.grid = {opaque(1)}, .stream = stream}, {opaque(a), {rows, columns}, {columns, 1}},
                    {opaque(b), {rows, columns}, {columns, 1}}, {opaque(out), {rows, columns}, {columns, 1}});
           })
      .run();
}

void compare_scratch(setup& gpu) {
  void* const function = gpu.driver.load_cuda("device_descriptor");
  auto* const allocate = gpu.driver.find<int(void**, std::size_t, void*)>("cuMemAllocAsync");
  auto* const release = gpu.driver.find<int(void*, void*)>("cuMemFreeAsync");
  const auto kernel = setup::kernel<float*, const float*, std::int32_t, std::int32_t>(
      "device_descriptor", {.num_warps = 4, .shared_bytes = 2056, .global_scratch = {128, 128}});
  float* const data = gpu.memory.data();
  auto* const stream = gpu.stream.get();

  // The pool gives its memory back at a synchronisation unless some is in use, and the next burst would pay.
  void* held = nullptr;
  check(allocate(&held, 128, stream));
  gpu.comparison("scratch")
      .add("by hand",
           [&] {
             float* out = opaque(data);
             const float* x = opaque(data + 4096);
             std::int32_t rows = opaque(16);
             std::int32_t columns = opaque(32);
             void* scratch = nullptr;
             void* profile = nullptr;
             check(allocate(&scratch, 128, stream));
             void* parameters[] = {&out, &x, &rows, &columns, &scratch, &profile};
             gpu.launch(function, 2056, parameters);
             check(release(scratch, stream));
           })
      .add("tlaunch",
           [&] {
             kernel({.grid = {opaque(1)}, .stream = stream}, opaque(data), opaque(data + 4096), opaque(16),
                    opaque(32));
           })
      .run();
  check(release(held, stream));
}

}  // namespace

int main() {
  if (!bench::announce_sm_90()) {
    return 0;
  }
  setup gpu;
  compare_integers(gpu, "params6", std::make_index_sequence<3>());
  compare_integers(gpu, "params32", std::make_index_sequence<29>());
  compare_descriptors(gpu);
  compare_scratch(gpu);
}
