// Adds two vectors on an Ascend NPU, with a kernel that triton-ascend compiled for a block of 1024.
#include <cstdint>
#include <cstdio>
#include <tlaunch/npu.hpp>
#include <tlaunch/triton.hpp>
#include <utility>
#include <vector>

namespace tl = tlaunch;

using add_kernel = tl::npu::kernel<const float*, const float*, float*, std::int32_t>;

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::fprintf(stderr, "usage: %s add_kernel.npubin add_kernel.json\n", argv[0]);
    return 2;
  }
  const char* binary_path = argv[1];
  const char* json_path = argv[2];
  const int n = 3000;

  const auto add = tl::triton::load<add_kernel>(binary_path, json_path);
  const tl::npu::stream stream;
  const tl::npu::buffer<float> x(std::vector<float>(n, 1.0F));
  tl::npu::buffer<float> out(n);
  add({.grid = {tl::ceil_div(n, 1024)}, .stream = stream}, x, x, out, n);

  // The same kernel, with its launches handed to a queue.
  std::vector<tl::npu::task> tasks;
  auto about = tl::triton::metadata<tl::npu::backend>::from_file(json_path);
  about.options.queue = [&](tl::npu::task task) { tasks.push_back(std::move(task)); };
  const add_kernel queued{tl::npu::module::from_file(binary_path), about.name, about.options};
  queued({.grid = {tl::ceil_div(n, 1024)}, .stream = stream}, x, out, out, n);
  for (const tl::npu::task& task : tasks) {
    task().value();  // throws if the launch failed
  }

  const bool correct = out.to_vector(stream) == std::vector<float>(n, 3.0F);
  std::printf("%s: %s\n", tl::properties<tl::npu::backend>().arch.c_str(), correct ? "correct" : "wrong");
  return correct ? 0 : 1;
} catch (const tl::error& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
