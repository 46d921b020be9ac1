// One AQL queue: a ring of packets that the runtime writes, done one after another.
#pragma once

#include <atomic>
#include <bit>
#include <kfd.hpp>
#include <optional>
#include <utility>

#include "memory.hpp"
#include "signals.hpp"
#include "topology.hpp"

namespace kfd {

inline std::atomic<observer> dispatch_observer{nullptr};

class faults {
 public:
  void note(const std::string& text) {
    const std::lock_guard lock{mutex_};
    lines_ += text + '\n';
  }

  std::string take() {
    const std::lock_guard lock{mutex_};
    return std::exchange(lines_, {});
  }

 private:
  std::mutex mutex_;
  std::string lines_;
};

inline std::byte* host_view(std::uint64_t address, std::size_t size) {
  const auto before = the<memory>().before(address, size);
  return before.data() != nullptr ? before.data() + before.size() : nullptr;
}

class queue {
 public:
  /// Every kind of packet has its header and its completion signal where this one does.
  using packet = hsa_kernel_dispatch_packet_t;

  queue(int device, std::span<packet> ring, std::uint64_t& read_index, std::uint64_t& write_index)
      : device_{device}, ring_{ring}, read_index_{read_index}, write_index_{write_index} {}

  /// Does a little of the first packet. False if there is none, or it has to wait.
  bool advance() {
    const std::lock_guard lock{mutex_};
    if (!has_packets()) {
      return false;
    }
    packet& slot = ring_[read_index_ % ring_.size()];
    const std::uint64_t start_time = now();
    const auto type = static_cast<std::uint8_t>(std::atomic_ref{slot.header}.load());
    if (type == HSA_PACKET_TYPE_KERNEL_DISPATCH) {
      if (keeps_running(slot)) {
        return true;
      }
    } else if (!may_pass(type, slot)) {
      return false;
    }
    const hsa_signal_t signal = slot.completion_signal;
    std::atomic_ref{slot.header}.store(HSA_PACKET_TYPE_INVALID);
    ++read_index_;
    complete(signal, start_time);
    return true;
  }

  bool is_idle() {
    const std::lock_guard lock{mutex_};
    return !has_packets();
  }

  /// After this, the ring is not touched.
  void close() {
    const std::lock_guard lock{mutex_};
    ring_ = {};
  }

  /// The runtime sends cooperative launches to the one queue that it has given global wave sync.
  std::atomic<bool> is_cooperative = false;

 private:
  [[nodiscard]] bool has_packets() const { return !ring_.empty() && read_index_ < write_index_; }

  static bool may_pass(std::uint8_t type, const packet& slot) {
    switch (type) {
      case HSA_PACKET_TYPE_INVALID:  // still being written
        return false;
      case HSA_PACKET_TYPE_BARRIER_AND:
        return is_open(std::bit_cast<hsa_barrier_and_packet_t>(slot));
      case HSA_PACKET_TYPE_VENDOR_SPECIFIC: {  // the other kind flushes caches
        const auto barrier = std::bit_cast<hsa_amd_barrier_value_packet_t>(slot);
        return barrier.header.AmdFormat != HSA_AMD_PACKET_TYPE_BARRIER_VALUE || is_open(barrier);
      }
      default:
        the<faults>().note("a packet of type " + std::to_string(type) + " is not implemented");
        return true;
    }
  }

  /// A kernel that faults ends there, and its queue goes on.
  bool keeps_running(const packet& slot) {
    try {
      if (!running_) {
        start(slot);
      }
      if (running_ && running_->advance()) {
        return true;
      }
    } catch (const amdgpu::fault& stopped) {
      the<faults>().note(std::string{"a kernel "} + stopped.what());
    }
    running_.reset();
    return false;
  }

  void start(const packet& slot) {
    amdgpu::dispatch job{.processor = the<topology>().processors().at(static_cast<std::size_t>(device_)),
                         .memory = host_view,
                         .descriptor = slot.kernel_object,
                         .kernarg = reinterpret_cast<std::uint64_t>(slot.kernarg_address),
                         .packet = reinterpret_cast<std::uint64_t>(&slot),
                         .threads = {slot.grid_size_x, slot.grid_size_y, slot.grid_size_z},
                         .block = {slot.workgroup_size_x, slot.workgroup_size_y, slot.workgroup_size_z},
                         .lds_bytes = slot.group_segment_size,
                         .cooperative = is_cooperative,
                         .watchdog = amdgpu::default_watchdog};
    if (const observer watcher = dispatch_observer; watcher == nullptr || watcher(job, device_)) {
      running_.emplace(job);
    }
  }

  std::mutex mutex_;
  int device_;
  std::span<packet> ring_;
  std::atomic_ref<std::uint64_t> read_index_;
  std::atomic_ref<std::uint64_t> write_index_;
  std::optional<amdgpu::execution> running_;
};

}  // namespace kfd
