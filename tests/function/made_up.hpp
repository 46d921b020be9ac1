// Functions that are described by hand, over the fixtures' binaries.
#pragma once

#include <cstdint>
#include <cuda_double.hpp>
#include <deque>
#include <string>
#include <tlaunch/cuda.hpp>
#include <tlaunch/function.hpp>
#include <tlaunch/hip.hpp>
#include <tlaunch/triton.hpp>
#include <vector>

#include "../hip/rig.hpp"
#include "support/test.hpp"

namespace tl = tlaunch;

namespace function_test {

namespace functions = tl::detail::functions;
namespace described = functions::described;
using on_hip = tl::hip::backend;
using on_cuda = tl::cuda::backend;
using hip_test::device_array;
using hip_test::kernarg_at;
using hip_test::last_grid;
using hip_test::strict_runtime;
using floats = std::vector<float>;
using numbers = std::vector<std::int64_t>;

/// A runtime whose launches are recorded and not run.
struct recording_runtime : strict_runtime {
  explicit recording_runtime(const char* devices = "gfx942") : strict_runtime(devices) {
    hip_double_set_mode(hip_double::mode::record);
  }
};

/// Stands for device memory in a launch that is not run.
template <class T = float>
T* address(std::uintptr_t mebibytes, std::uintptr_t bytes = 0) {
  return reinterpret_cast<T*>(0x7001'0000'0000 + (mebibytes << 20) + bytes);
}

inline floats counting(std::size_t count, float first = 0) {
  floats values(count);
  for (float& value : values) {
    value = first++;
  }
  return values;
}

inline described::argument in_buffer(std::int64_t buffer, const std::string& offset = "0") {
  return {buffer, offset};
}
inline described::argument value(const std::string& expression) { return {-1, expression}; }

template <class Backend = on_hip>
struct made_up {
  std::deque<std::string> binaries;
  functions::description<Backend> description{3, "made_up"};
  described::prototype& function = description.function;

  made_up() { add_target(Backend::device == tl::device_type::hip ? "gfx942" : "sm_90"); }

  void add_target(const std::string& arch) {
    description.targets.emplace_back().arch = arch;
    target().paths.emplace_back();
  }
  auto& target() { return description.targets.back(); }
  described::path& path() { return target().paths.back(); }

  /// Gives the kernel's number.
  std::uint32_t add_kernel(const std::string& fixture, std::vector<tl::exported::leaf> signature) {
    auto& kernel = target().kernels.emplace_back();
    kernel.format = 1;
    kernel.name = fixture;
    kernel.signature = std::move(signature);
    kernel.targets.emplace_back().arch = target().arch;
    add_variant(fixture);
    return static_cast<std::uint32_t>(target().kernels.size() - 1);
  }

  /// To the last kernel.
  auto& add_variant(const std::string& fixture) {
    const std::string stem = test::fixture("triton-3.6/" + target().arch + "/" + fixture);
    const auto about = tl::triton::metadata<Backend>::from_file(stem + ".json");
    binaries.push_back(
        test::read_text(stem + (Backend::device == tl::device_type::hip ? ".hsaco" : ".cubin")));
    auto& variants = target().kernels.back().targets[0].variants;
    variants.push_back({about.name, {binaries.back()}, about.options});
    return variants.back();
  }

  std::uint32_t add_vector_add(const std::string& fixture = "vector_add") {
    return add_kernel(fixture, {{"x", "*fp32"}, {"y", "*fp32"}, {"out", "*fp32"}, {"n", "i32"}});
  }

  described::step& launch(std::uint32_t kernel, std::vector<described::argument> arguments,
                          const std::string& grid = "1") {
    path().steps.push_back({false, kernel, std::move(arguments), {{grid, "1", "1"}}});
    path().steps.back().origin = "ops.py:" + std::to_string(10 * path().steps.size());
    return path().steps.back();
  }
};

/// `x + y + y` for matrices of M by N, in two launches with a temporary between them.
template <class Backend = on_hip>
struct add_twice : made_up<Backend> {
  add_twice() {
    this->function = {{{"x", "fp32", true, {"M", "N"}}, {"y", "fp32", true, {"M", "N"}}},
                      {{"M", 0, 65536}, {"N", 1, 65536}},
                      {{"out", "fp32", true, 2}}};
    describe_target();
  }

  void describe_target() {
    const std::uint32_t add = this->add_vector_add();
    this->path() = {.values = {"M * N", "cdiv($0, 1024)"},
                    .results = {{{"M", "N"}, {"N", "1"}}},
                    .temporaries = {{"0", "4 * $0"}},
                    .workspace = "4 * $0"};
    this->launch(add, {in_buffer(0), in_buffer(1), in_buffer(3), value("$0")}, "$1");
    this->launch(add, {in_buffer(3), in_buffer(1), in_buffer(2), value("$0")}, "$1");
  }
};

template <class T, std::size_t Rank>
using in = tl::tensor_ref<const T, Rank>;
using tl::exported::returned;

template <class Backend = on_hip>
using matrix_sum = tl::exported::function<Backend, in<float, 2>, in<float, 2>, returned<float, 2>>;

/// The view of a framework's tensor. It refers to `shape` and `strides`.
inline tl::tensor_view view_of(void* data, const numbers& shape, std::span<const std::int64_t> strides = {}) {
  return {data, tl::dtype::fp32, tl::device_type::hip, 0, tl::unknown_extent, shape, strides};
}

/// Hands out one block, and counts.
struct one_block final : tl::scratch_allocator {
  explicit one_block(void* block) : memory(block) {}

  void* allocate(const tl::scratch_request& request) override {
    requests.push_back(request.bytes);
    return memory;
  }
  void deallocate(void* /*memory*/, const tl::scratch_request& /*request*/) noexcept override { ++returned; }

  void* memory;
  std::vector<std::size_t> requests;
  std::size_t returned = 0;
};

}  // namespace function_test
