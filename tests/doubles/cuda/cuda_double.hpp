// Controls and inspects a stand-in for libcuda.so.1. It enforces the driver's rules and records launches, but
// executes nothing. Device addresses are made up, so host code that reads one crashes. All is thread-safe.
#pragma once

#include <cuda.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// The driver still exports these names, which newer headers no longer declare.
extern "C" {
CUresult cuCtxCreate_v2(CUcontext* context, unsigned flags, CUdevice device);
CUresult cuStreamGetCaptureInfo_v2(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id,
                                   CUgraph* graph, const CUgraphNode** dependencies, std::size_t* count);
}

namespace cuda_double {

using dim3 = std::array<unsigned, 3>;

// Set-up

struct device {
  std::string name = "Double H100";
  int sm = 90;
  int multiprocessors = 132;
  int optin_shared = 227 * 1024;
  bool cooperative = true;
  bool memory_pools = true;
  std::size_t memory = std::size_t{80} << 30;
  int oversized_shared = 0;  ///< As on sm_107. Zero if the driver does not know the mode.
};

/// Call before cuInit. By default devices 0 and 1 are sm_90, 2 is sm_80 and 3 is sm_100.
void set_devices(std::vector<device> devices);

/// 12040 is 12.4. From now on dlsym does not find the entry points that came later.
void set_driver_version(int version);

struct parameter {
  std::size_t offset = 0;
  std::size_t size = 0;
  bool operator==(const parameter&) const = default;
};

struct kernel_info {
  std::vector<parameter> parameters{};
  dim3 required_block{};
  dim3 required_cluster{};
  int max_threads = 1024;
  int static_shared = 0;
  int local_bytes = 0;
  int registers = 32;
};

/// Describes a kernel of PTX or of a compressed image, neither of which the double reads. For a kernel that
/// it does read, this replaces what it finds. It applies to code loaded from now on.
void declare_kernel(const std::string& name, kernel_info info);

/// While off, launches are checked and counted but not kept, and allocate nothing.
void set_recording(bool on);

/// While on, streams and events are not ready until something waits for them.
void set_busy(bool on);

/// From now on every call answers as during process exit.
void shut_down();

/// Forgets records, counts, violations, pending failures and declared kernels. Driver objects stay.
void reset();

// Failures

/// Makes one call of this entry point fail, after `successes` others have gone through.
void fail_call(std::string_view entry_point, CUresult status, std::size_t successes = 0);

/// The same for a call of whichever entry point, except those that name errors.
void fail_any_call(CUresult status, std::size_t successes);

/// The entry point that was last made to fail, or nothing.
std::string failed_call();

// Records

struct launch {
  std::string kernel;
  CUfunction function = nullptr;
  CUcontext context = nullptr;
  int device = 0;
  CUstream stream = nullptr;
  dim3 grid{};
  dim3 block{};
  unsigned shared = 0;
  dim3 cluster{};  ///< Zeros if the attribute was not given.
  int cluster_policy = 0;
  bool cooperative = false;
  bool pdl = false;  ///< The attribute, or in a graph a programmatic edge.
  bool oversized_shared = false;
  bool from_graph = false;
  std::vector<std::vector<std::byte>> arguments;  ///< One for each parameter in the kernel's table.
  std::vector<const void*> argument_addresses;    ///< Where on the host each was read from.

  template <class T>
  [[nodiscard]] T argument(std::size_t index) const {
    if (arguments.at(index).size() != sizeof(T)) throw std::logic_error{"the parameter has another size"};
    T value;
    std::memcpy(&value, arguments[index].data(), sizeof(T));
    return value;
  }
};

/// What would have run, in order. A captured launch appears each time that its graph is launched.
std::vector<launch> launches(std::size_t first = 0);
std::size_t launch_count();

/// The inputs of cuTensorMapEncodeTiled, innermost first.
struct tensor_map {
  const void* host_address = nullptr;
  int data_type = 0;
  const void* base = nullptr;
  std::vector<std::uint64_t> dims;
  std::vector<std::uint64_t> strides;
  std::vector<std::uint32_t> box;
  std::vector<std::uint32_t> element_strides;
  int interleave = 0;
  int swizzle = 0;
  int l2_promotion = 0;
  int fill = 0;
  bool bit_21 = true;  ///< Of the map's second word. The encoder sets it, and a caller may clear it.
};

/// What a map that the double encoded stands for. It throws for any other bytes.
tensor_map decode_tensor_map(const std::vector<std::byte>& bytes);

struct allocation {
  std::uint64_t address = 0;
  std::size_t size = 0;
  int device = 0;
  bool stream_ordered = false;
  bool graph_owned = false;
  CUstream stream = nullptr;
};

/// Every allocation since reset(), whether freed or not. No address is used twice.
std::vector<allocation> allocations();

std::size_t call_count(std::string_view entry_point);
std::size_t call_count();
bool initialized();

/// Calls that broke a rule of the driver, as "entry point: rule". Each was also refused, except those that
/// a real driver cannot see, such as a launch with a pointer to freed memory.
std::vector<std::string> violations();

struct live_objects {
  std::size_t modules = 0;
  std::size_t libraries = 0;
  std::size_t allocations = 0;
  std::size_t streams = 0;
  std::size_t events = 0;
  std::size_t graphs = 0;
  std::size_t executable_graphs = 0;
  std::size_t user_objects = 0;
  std::size_t pools = 0;
  bool operator==(const live_objects&) const = default;
};

live_objects live();
int primary_context_references(int device);

/// The number of contexts on this thread's stack.
std::size_t context_depth();

}  // namespace cuda_double
