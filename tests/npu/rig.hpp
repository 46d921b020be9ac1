#pragma once

#include <dlfcn.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tlaunch/npu.hpp>
#include <vector>

#include "npu_double.hpp"
#include "support/test.hpp"

namespace tl = tlaunch;
namespace npu = tlaunch::npu;

inline constexpr const char* chip_910 = "Ascend910B4";
inline constexpr const char* chip_310 = "Ascend310B4";
inline constexpr const char* chip_950 = "Ascend950PR_9589";

/// A fresh double. Declare it first: when it goes, nothing may have leaked or broken a rule.
struct rig {
  explicit rig(const char* chip = chip_910) { npu_double_reset(chip); }
  rig(const rig&) = delete;
  rig& operator=(const rig&) = delete;
  ~rig() {
    const std::string violations = npu_double_take_violations();
    INFO(violations);
    CHECK(violations.empty());
    CHECK(npu_double_live_objects() == 0);
  }
};

inline npu::module module_of(std::string_view image) { return npu::module{std::as_bytes(std::span(image))}; }

/// The kernel "k", compiled as `words` say.
template <class... P>
npu::kernel<P...> kernel_of(const std::string& words, const npu::options& options = {}) {
  return {module_of("k " + words), "k", options};
}

inline npu_double_launch last_launch() {
  REQUIRE(npu_double_launch_count() > 0);
  return npu_double_launch_at(npu_double_launch_count() - 1);
}

template <class T>
T last_block_at(std::size_t offset) {
  T value{};
  REQUIRE(offset + sizeof value <= last_launch().block_bytes);
  std::memcpy(&value, last_launch().block + offset, sizeof value);
  return value;
}

inline void wait_for(npu::stream_handle stream = {}) { tl::synchronize<npu::backend>(stream); }

template <class Function>
Function* runtime_call(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

inline std::vector<float> ramp(std::size_t count) {
  std::vector<float> values(count);
  std::iota(values.begin(), values.end(), 0.0F);
  return values;
}

/// The double's workspace-and-lock kernel, over ones.
struct summing {
  static constexpr int most_programs = 16;

  explicit summing(npu::options options = {}, std::int64_t lock_value = 7, const std::string& more_words = "")
      : sum(kernel_of<const float*, float*, std::int32_t>(
            "mix ffts args=p,p,i32 workspace=16 locks=2 run=sum lock_value=" + std::to_string(lock_value) +
                " " + more_words,
            completed(std::move(options), lock_value))) {}

  static npu::options completed(npu::options options, std::int64_t lock_value) {
    options.mix_mode = npu::mix_mode::mix;
    options.workspace_bytes = 16;
    options.lock_count = 2;
    options.lock_value = lock_value;
    return options;
  }

  void launch(const npu::config& config) { sum(config, ones, total, config.grid.x * 1024); }
  [[nodiscard]] float programs_summed(npu::stream_handle stream = {}) const {
    return total.to_vector(stream)[0] / 1024;
  }

  npu::kernel<const float*, float*, std::int32_t> sum;
  npu::buffer<float> ones{std::vector<float>(most_programs * 1024, 1.0F)};
  npu::buffer<float> total{1};
};

/// Keeps what a kernel says: device text as "block: text", notices as they are.
struct transcript {
  [[nodiscard]] auto sink() {
    return [this](const npu::message& said) {
      lines.push_back((said.block >= 0 ? std::to_string(said.block) + ": " : "") + std::string(said.text));
    };
  }

  std::vector<std::string> lines;
};

inline tl::tensor_view tensor(void* data, tl::dtype type, const std::vector<std::int64_t>& shape,
                              int device = 0) {
  return {.data = data, .type = type, .device = tl::device_type::npu, .device_index = device, .shape = shape};
}
