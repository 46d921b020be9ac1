// What tests need of the HIP double, with no tlaunch in it: memory, streams, captures and its records.
#pragma once

#include <array>
#include <cstdlib>
#include <cstring>
#include <hip_double.hpp>
#include <hip_double_api.hpp>
#include <string>
#include <vector>

#include "support/test.hpp"

namespace hip_test {

// The double's devices, unless a test asks for others.
constexpr int gfx942 = 0;
constexpr int gfx1100 = 1;

// HIP's numbers.
constexpr int attribute_cooperative_launch = 10;
constexpr int attribute_max_threads_per_block = 56;
constexpr int attribute_multiprocessor_count = 63;
constexpr int attribute_max_shared_per_block = 74;
constexpr int attribute_memory_pools = 88;
constexpr int copy_either_way = 4;
constexpr int capture_global = 0;
constexpr int capture_relaxed = 2;
constexpr int not_ready = 600;

inline std::string violations() { return hip_double_take_violations(); }
inline std::string leaks() { return hip_double_leaks(); }

/// Cases tagged [rocm] also run on AMD's own runtime, which cannot be asked about leaks or queued work.
inline bool on_real_runtime() { return hip_double_is_real() != 0; }

/// A fresh runtime. Declared first in a test, it requires at the end that nothing was misused or leaked.
struct strict_runtime {
  explicit strict_runtime(const char* devices = nullptr) { hip_double_reset(devices); }
  strict_runtime(const strict_runtime&) = delete;
  strict_runtime& operator=(const strict_runtime&) = delete;
  ~strict_runtime() {
    if (std::uncaught_exceptions() == 0) {
      const std::string misuse = violations();
      INFO(misuse);
      CHECK(misuse.empty());
      if (!on_real_runtime()) {
        CHECK(leaks() == expected_leaks);
      }
    }
  }

  /// ROCm 5.2 cannot tell when a graph is gone, so code that was captured stays loaded.
  void expect_captured_code() { expected_leaks = hip_double_release() == 502 ? "1 modules\n" : ""; }

  std::string expected_leaks;
};

/// What ctest says is loaded, such as "6.3" or "6.3.3", as hip_double_release gives it.
inline int expected_release() {
  const char* const given = std::getenv("HIP_DOUBLE_EXPECTED_RELEASE");
  const std::string release = given != nullptr ? given : "7.0";
  return 100 * std::stoi(release) + std::stoi(release.substr(release.find('.') + 1));
}

inline void need_results() {
  if (HIP_DOUBLE_RUNS_KERNELS == 0) {
    test::skip("without libLLVM 19 the double cannot run kernels");
  }
}

/// Makes one of the two default devices current, and gives the folder of its Triton fixtures.
inline std::string use_device(int device, const std::string& release = "3.6") {
  REQUIRE(hipSetDevice(device) == 0);
  return test::fixture("triton-" + release + (device == gfx942 ? "/gfx942/" : "/gfx1100/"));
}

template <class T>
class device_array {
 public:
  explicit device_array(std::size_t size) : size_{size} {
    REQUIRE(hipMalloc(&memory_, size * sizeof(T)) == 0);
  }
  explicit device_array(const std::vector<T>& values) : device_array{values.size()} {
    REQUIRE(hipMemcpy(memory_, values.data(), size_ * sizeof(T), copy_either_way) == 0);
  }
  device_array(const device_array&) = delete;
  device_array& operator=(const device_array&) = delete;
  ~device_array() { hipFree(memory_); }

  [[nodiscard]] T* get() const { return static_cast<T*>(memory_); }

  /// Waits for the current device first.
  [[nodiscard]] std::vector<T> read() const {
    std::vector<T> values(size_);
    REQUIRE(hipDeviceSynchronize() == 0);
    REQUIRE(hipMemcpy(values.data(), memory_, size_ * sizeof(T), copy_either_way) == 0);
    return values;
  }

 private:
  void* memory_ = nullptr;
  std::size_t size_;
};

/// A non-blocking stream on the current device.
class user_stream {
 public:
  user_stream() { REQUIRE(hipStreamCreateWithFlags(&stream_, 1) == 0); }
  user_stream(const user_stream&) = delete;
  user_stream& operator=(const user_stream&) = delete;
  ~user_stream() { hipStreamDestroy(stream_); }

  [[nodiscard]] ihipStream_t* get() const { return stream_; }

 private:
  ihipStream_t* stream_ = nullptr;
};

/// What `work()` puts on a stream, captured in the strictest mode. The capture must stay valid.
class user_graph {
 public:
  template <class Work>
  user_graph(const user_stream& stream, const Work& work) {
    REQUIRE(hipStreamBeginCapture(stream.get(), capture_global) == 0);
    work();
    REQUIRE(hipStreamEndCapture(stream.get(), &graph_) == 0);
    REQUIRE(hipGraphInstantiateWithFlags(&executable_, graph_, 0) == 0);
  }
  user_graph(const user_graph&) = delete;
  user_graph& operator=(const user_graph&) = delete;
  ~user_graph() {
    hipGraphExecDestroy(executable_);
    hipGraphDestroy(graph_);
  }

  [[nodiscard]] int replay(const user_stream& stream) const {
    return hipGraphLaunch(executable_, stream.get());
  }

 private:
  void* graph_ = nullptr;
  void* executable_ = nullptr;
};

using dims = std::array<std::uint32_t, 3>;

inline const hip_double::launch_record& last_launch() {
  REQUIRE(hip_double_launch_count() > 0);
  return *hip_double_launch(hip_double_launch_count() - 1);
}

inline dims last_grid() { return std::to_array(last_launch().grid); }
inline dims last_block() { return std::to_array(last_launch().block); }

template <class T>
T kernarg_at(std::size_t offset, const hip_double::launch_record& launch = last_launch()) {
  REQUIRE(offset + sizeof(T) <= launch.kernarg_size);
  T value{};
  std::memcpy(&value, launch.kernarg + offset, sizeof(T));
  return value;
}

constexpr dims one_block{1, 1, 1};

/// A Triton 3.6 kernel, loaded and launched on gfx942 without tlaunch.
class raw_kernel {
 public:
  explicit raw_kernel(const std::string& name)
      : image{test::read_bytes(use_device(gfx942) + name + ".hsaco")} {
    REQUIRE(hipModuleLoadData(&module, image.data()) == 0);
    REQUIRE(hipModuleGetFunction(&function, module, name.c_str()) == 0);
  }
  raw_kernel(const raw_kernel&) = delete;
  raw_kernel& operator=(const raw_kernel&) = delete;
  ~raw_kernel() { hipModuleUnload(module); }

  template <class... Arguments>
  int operator()(dims grid, ihipStream_t* stream, Arguments... arguments) const {
    void* scratch = nullptr;
    std::array<void*, sizeof...(Arguments) + 2> params{&arguments..., &scratch, &scratch};
    return hipModuleLaunchKernel(function, grid[0], grid[1], grid[2], block, 1, 1, shared_bytes, stream,
                                 params.data(), nullptr);
  }

  std::vector<std::byte> image;
  void* module = nullptr;
  void* function = nullptr;
  unsigned block = 256;
  unsigned shared_bytes = 0;
};

}  // namespace hip_test
