#pragma once

#include <cuda_double.hpp>

#include "cuda_platform.hpp"

namespace steps {

class on_cuda_double : public on_cuda {
 public:
  static constexpr bool computes = false;

  on_cuda_double() {
    while (cuda_double::context_depth() > 0) cuCtxPopCurrent(nullptr);
    cuda_double::reset();
  }
  on_cuda_double(const on_cuda_double&) = delete;
  on_cuda_double& operator=(const on_cuda_double&) = delete;
  ~on_cuda_double() {
    native_code();  // code that a graph has let go of is unloaded when any module is next dropped
    CHECK(cuda_double::violations() == records{});
    CHECK((may_leak || cuda_double::live() == before_));
  }

  records take_records(const address_range& own) {
    records lines;
    const auto allocations = cuda_double::allocations();
    for (cuda_double::launch& launch : cuda_double::launches(taken_)) {
      std::string line = launch.kernel + spell(launch.grid) + spell(launch.block) + spell(launch.cluster) +
                         spell(std::array<std::uint64_t, 5>{
                             launch.shared, static_cast<std::uint64_t>(launch.cluster_policy),
                             launch.cooperative, reinterpret_cast<std::uint64_t>(launch.stream),
                             reinterpret_cast<std::uint64_t>(launch.context)});
      line += launch.pdl && launch.kernel != "pdl" ? " starting early" : "";
      if (launch.kernel == "device_descriptor" && !own.contains(launch.argument<std::uint64_t>(4))) {
        const auto first = launch.argument<std::uint64_t>(4);
        const auto holds_it = [&](const cuda_double::allocation& made) {
          const address_range range{made.address, made.size};
          return range.contains(first) && range.contains(first + launch.grid[0] * scratch_per_block - 1) &&
                 made.stream == launch.stream && first % 128 == 0;
        };
        line += std::ranges::any_of(allocations, holds_it) ? " with scratch" : " with unfit scratch";
        launch.arguments[4].clear();
      }
      for (const std::vector<std::byte>& argument : launch.arguments) {
        line += argument.size() == sizeof(CUtensorMap) ? spell_map(argument) : spell(argument);
      }
      lines.push_back(line);
    }
    taken_ += lines.size();
    return lines;
  }

  static void check_stored(const buffer<int>& out, int value, void* context) {
    const cuda_double::launch last = cuda_double::launches().back();
    CHECK(last.argument<const int*>(0) == out.data());
    CHECK(last.argument<int>(1) == value);
    CHECK(last.context == context);
  }

  static void only_check_launches() { cuda_double::set_recording(false); }
  static void fail_after(int successes) {
    cuda_double::fail_any_call(CUDA_ERROR_OUT_OF_MEMORY, static_cast<std::size_t>(successes));
  }
  /// The entry point that failed, or nothing if there were too few calls.
  std::string end_failure() {
    std::string failed = cuda_double::failed_call();
    if (failed.empty()) {
      cuda_double::reset();
      taken_ = 0;
    }
    return failed;
  }
  static std::size_t live_graphs() { return cuda_double::live().executable_graphs; }
  static std::size_t live_modules() { return cuda_double::live().modules; }

 private:
  static std::string spell_map(const std::vector<std::byte>& bytes) {
    const cuda_double::tensor_map map = cuda_double::decode_tensor_map(bytes);
    return spell(std::array{reinterpret_cast<std::uint64_t>(map.base)}) + spell(map.dims) +
           spell(map.strides) + spell(map.box) + (map.bit_21 ? " bit 21" : "");
  }

  cuda_double::live_objects before_ = cuda_double::live();
  std::size_t taken_ = 0;
};

}  // namespace steps
