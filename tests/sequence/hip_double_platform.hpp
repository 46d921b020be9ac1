#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <tlaunch/hip.hpp>

#include "hip/rig.hpp"
#include "triton_kernels.hpp"

namespace steps {

/// Also on AMD's own runtime, but for the cases tagged [double].
class on_hip_double {
 public:
  using backend = tl::hip::backend;
  using memory = tl::hip::buffer<float>;
  using stream = hip_test::user_stream;
  static constexpr int kinds = static_cast<int>(kind::cooperative) + 1;
  static constexpr bool computes = true;
  static constexpr bool switches_nodes_off = false;
  static constexpr bool has_cooperative_nodes = false;
  /// The cooperative kernel has a hidden parameter of ROCm 6.1.
  static int usable_kinds() { return hip_double_release() >= 601 ? kinds : kinds - 1; }
  static bool has_graphs() { return hip_double_release() >= 603; }

  class captured {
   public:
    template <class Work>
    captured(const stream& from, const Work& work) : stream_(from), graph_(from, work) {}
    void replay() const {
      REQUIRE(graph_.replay(stream_) == 0);
      tl::synchronize<backend>(stream_.get());
    }

   private:
    const stream& stream_;
    hip_test::user_graph graph_;
  };

  on_hip_double() {
    hip_test::need_results();
    hip_double_reset(devices().c_str());
  }
  on_hip_double(const on_hip_double&) = delete;
  on_hip_double& operator=(const on_hip_double&) = delete;
  ~on_hip_double() {
    load<tl::hip::kernel<int*, int>>(kind::store);  // dropping a module unloads what graphs have let go of
    CHECK(hip_test::violations() == std::string{});
    CHECK((may_leak || hip_test::on_real_runtime() ? "" : hip_test::leaks()) == std::string{});
  }

  template <class Kernel>
  static Kernel load(kind what) {
    return load_triton_kernel<Kernel>(what, devices().substr(0, devices().find(',')), ".hsaco");
  }

  records take_records(const address_range& own) {
    constexpr std::size_t scratch_offset = 24;
    records lines;
    for (; taken_ < hip_double_launch_count(); ++taken_) {
      const hip_double::launch_record& launch = *hip_double_launch(taken_);
      if (launch.source == hip_double::origin::captured) continue;
      std::string line = launch.kernel + spell(launch.grid) + spell(launch.block) +
                         spell(std::array<std::uint64_t, 4>{launch.shared_bytes, launch.cooperative != 0,
                                                            static_cast<std::uint64_t>(launch.device),
                                                            reinterpret_cast<std::uint64_t>(launch.stream)});
      std::span arguments(launch.kernarg, launch.kernarg_size);
      if (std::string_view{launch.kernel} == "device_descriptor") {
        std::uint64_t scratch = 0;
        std::memcpy(&scratch, launch.kernarg + scratch_offset, sizeof scratch);
        if (!own.contains(scratch)) {
          line +=
              has_room(scratch, launch.grid[0] * scratch_per_block) ? " with scratch" : " with unfit scratch";
          arguments = arguments.first(scratch_offset);
        }
      }
      lines.push_back(line + spell(arguments));
    }
    if (hip_test::on_real_runtime()) std::ranges::sort(lines);  // its streams overlap; memory shows the order
    return lines;
  }

  /// ROCm 5.2 cannot tell when a graph is gone, so code that was captured stays loaded.
  void expect_captured_code() { may_leak = hip_double_release() == 502; }

  static void only_check_launches() { hip_double_set_mode(hip_double::mode::discard); }
  static void fail_after(int successes) { hip_double_fail(nullptr, successes, 2); }
  /// The entry point that failed, or nothing if there were too few calls.
  static std::string end_failure() {
    const char* const failed = hip_double_end_failure();
    return failed != nullptr ? failed : "";
  }
  static std::size_t live_graphs() { return surplus("hipGraphInstantiateWithFlags", "hipGraphExecDestroy"); }
  static std::size_t live_modules() { return surplus("hipModuleLoadData", "hipModuleUnload"); }

  bool may_leak = false;

 private:
  /// Two of one kind.
  static std::string devices() {
    const char* const chosen = std::getenv("HIP_DOUBLE_DEVICES");
    return chosen != nullptr ? chosen : "gfx942,gfx942";
  }

  /// The real runtime no longer knows the size of scratch that has been given back.
  static bool has_room(std::uint64_t address, std::size_t bytes) {
    return hip_test::on_real_runtime() ? address != 0
                                       : hip_double_bytes_at(reinterpret_cast<void*>(address)) >= bytes;
  }

  static std::size_t surplus(const char* make, const char* destroy) {
    return static_cast<std::size_t>(hip_double_calls(make) - hip_double_calls(destroy));
  }

  std::size_t taken_ = 0;
};

}  // namespace steps
