// Two functions over the sm_90 fixtures, described as an export would describe them.
#pragma once

#include <deque>
#include <string>
#include <tlaunch/cuda.hpp>
#include <tlaunch/function.hpp>
#include <utility>
#include <vector>

#include "support/raw_driver.hpp"

namespace bench {

namespace tl = tlaunch;
namespace described = tl::detail::functions::described;
using backend = tl::cuda::backend;

/// As an exported kernel has by default: a variant that assumes multiples of 16, and one that assumes
/// nothing.
inline tl::exported::description<backend> kernel(const std::string& name, int shared_bytes,
                                                 const std::vector<tl::exported::leaf>& signature) {
  static std::deque<std::string> binaries;
  binaries.push_back(read_all(fixture("sm_90/" + name + ".cubin")));
  tl::exported::description<backend> out;
  out.format = 1;
  out.name = name;
  out.signature = signature;
  auto& target = out.targets.emplace_back();
  target.arch = "sm_90";
  target.variants.resize(2, {name, {binaries.back()}, {.num_warps = 4, .shared_bytes = shared_bytes}});
  for (const tl::exported::leaf& leaf : signature) {
    if (leaf.type != "fp32") {
      target.variants[0].assumptions.push_back({leaf.name, tl::exported::assumed::multiple_of, 16});
    }
  }
  return out;
}

inline auto layer_norm() {
  return kernel("layer_norm", 16,
                {{"out", "*fp32"},
                 {"x", "*fp32"},
                 {"weight", "*fp32"},
                 {"bias", "*fp32"},
                 {"n", "i32"},
                 {"eps", "fp32"}});
}
inline auto softmax() { return kernel("softmax", 16, {{"out", "*fp32"}, {"x", "*fp32"}, {"n", "i32"}}); }
inline auto vector_add() {
  return kernel("vector_add", 0, {{"x", "*fp32"}, {"y", "*fp32"}, {"out", "*fp32"}, {"n", "i32"}});
}

/// `(x[M, N], weight[N], bias[N], eps)` gives a matrix like `x`. It has a path for each block size from 128
/// to 1024, with these steps. Buffers 5 and 6 are temporaries.
inline tl::exported::function_description<backend> function(const std::vector<described::step>& steps) {
  tl::exported::function_description<backend> out;
  out.format = tl::exported::format;
  out.name = "function";
  out.function = {{{"x", "fp32", true, {"M", "N"}},
                   {"weight", "fp32", true, {"N"}},
                   {"bias", "fp32", true, {"N"}},
                   {"eps", "fp32", false}},
                  {{"M", 1, 65536}, {"N", 1, 1024}},
                  {{"y", "fp32", true, 2}}};
  auto& target = out.targets.emplace_back();
  target.arch = "sm_90";
  target.kernels = {layer_norm(), vector_add(), softmax()};
  for (int block = 128; block <= 1024; block *= 2) {
    described::path path{.values = {"M * N"}, .results = {{{"M", "N"}, {"N", "1"}}}, .steps = steps};
    path.guards = {{"N > " + std::to_string(block == 128 ? 0 : block / 2)},
                   {"N <= " + std::to_string(block)}};
    if (steps.size() > 1) {
      path.values.emplace_back("256 * cdiv(4 * $0, 256)");
      path.temporaries = {{"0", "4 * $0"}, {"$1", "4 * $0"}};
      path.workspace = "2 * $1";
    }
    target.paths.push_back(std::move(path));
  }
  return out;
}

inline described::step norm_step(int out, int x) {
  return {false, 0, {{out, "0"}, {x, "0"}, {1, "0"}, {2, "0"}, {-1, "N"}, {-1, "eps"}}, {{"M", "1", "1"}}};
}
inline described::step add_step(int out, int x, int y) {
  return {false, 1, {{x, "0"}, {y, "0"}, {out, "0"}, {-1, "$0"}}, {{"cdiv($0, 1024)", "1", "1"}}};
}
inline described::step softmax_step(int out, int x) {
  return {false, 2, {{out, "0"}, {x, "0"}, {-1, "N"}}, {{"M", "1", "1"}}};
}

inline auto one_launch() { return function({norm_step(4, 0)}); }
inline auto five_launches() {
  return function(
      {norm_step(5, 0), softmax_step(6, 5), add_step(5, 6, 0), norm_step(6, 5), add_step(4, 6, 5)});
}

}  // namespace bench
