// Adds two vectors with a Triton kernel on the first GPU that there is a binary for, or else on the CPU.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <tlaunch/cpu.hpp>
#include <tlaunch/cpu/parallel.hpp>
#include <tlaunch/cuda.hpp>
#include <tlaunch/hip.hpp>
#include <vector>

namespace tl = tlaunch;

namespace {

constexpr int block = 1024;  // the kernel's BLOCK constexpr

template <class Backend>
using vector_add = tl::kernel<Backend, const float*, const float*, float*, std::int32_t>;

struct outcome {
  std::string place;
  std::vector<float> sums;
};

template <class Backend>
std::optional<outcome> add_on_gpu(const char* extension, const std::vector<float>& x,
                                  const std::vector<float>& y) {
  const auto device = tl::try_properties<Backend>();
  if (!device) {
    return std::nullopt;
  }
  const std::string path = BINARIES "/" + device->arch + "/vector_add" + extension;
  if (!std::filesystem::exists(path)) {
    std::printf("There is no binary for this %s (%s).\n", device->name.c_str(), device->arch.c_str());
    return std::nullopt;
  }

  // The signature is checked against the binary here: a wrong count or width throws.
  const vector_add<Backend> add{
      Backend::module::from_file(path), "vector_add", {.num_warps = 4, .shared_bytes = 0}};

  const tl::gpu_buffer<Backend, float> device_x(x);
  const tl::gpu_buffer<Backend, float> device_y(y);
  tl::gpu_buffer<Backend, float> sums(x.size());
  add({.grid = {tl::ceil_div(x.size(), block)}}, device_x, device_y, sums, x.size());
  return outcome{device->name + " (" + device->arch + ")", sums.to_vector()};
}

void add_block(tl::program id, const float* x, const float* y, float* sums, std::int32_t n) {
  for (std::int32_t i = id.x * block; i < std::min(n, (id.x + 1) * block); ++i) {
    sums[i] = x[i] + y[i];
  }
}

outcome add_on_cpu(const std::vector<float>& x, const std::vector<float>& y) {
  const vector_add<tl::cpu::backend> add{"vector_add", add_block};
  std::vector<float> sums(x.size());
  const tl::cpu::executor threads = tl::cpu::best_executor();
  add({.grid = {tl::ceil_div(x.size(), block)}, .stream = threads}, x, y, sums, x.size());
  return {"the CPU (" + std::string(threads.name()) + ")", sums};
}

}  // namespace

int main() try {
  std::vector<float> x;
  std::vector<float> y;
  std::vector<float> expected;
  for (int i = 0; i < 100'000; ++i) {
    x.push_back(static_cast<float>(i));
    y.push_back(0.5F * static_cast<float>(i % 7 + 1));
    expected.push_back(x.back() + y.back());
  }

  std::optional<outcome> done = add_on_gpu<tl::hip::backend>(".hsaco", x, y);
  done = done ? done : add_on_gpu<tl::cuda::backend>(".cubin", x, y);
  done = done ? done : add_on_cpu(x, y);

  const bool is_right = done->sums == expected;
  std::printf("vector_add ran on %s: %zu sums, %s.\n", done->place.c_str(), x.size(),
              is_right ? "all correct" : "WRONG");
  return is_right ? 0 : 1;
} catch (const tl::error& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
