#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

#include "../../gpu_types.hpp"
#include "../../result.hpp"
#include "api.hpp"
#include "binary.hpp"

namespace tlaunch::inline v1::detail::gpu {

/// A vendor's numbers for the device attributes that both report.
struct device_attributes {
  int warp_size;
  int multiprocessor_count;
  int max_threads_per_block;
  int max_shared_bytes;
  int max_registers;
  int clock_khz;
  int memory_clock_khz;
  int memory_bus_bits;
  int cooperative_launch;
  int max_grid_x;  ///< y and z follow.
  int max_block_x;
};

template <class Driver>
class shared_code;

/// What each vendor's driver class would otherwise repeat.
template <class Driver, class Api>
struct driver_base : Api {
  using module_code = shared_code<Driver>;
  using capture_guard = relaxed_capture;

  static bool means_no_device(int status) { return status == code::no_device; }
  static errc kind_of_allocation_failure(int status) {
    return status == code::out_of_memory ? errc::out_of_resources : errc::driver_error;
  }

  // A driver class hides these where its runtime differs.
  static constexpr bool free_waits_for_device = false;
  static constexpr bool patches_use_up_memory() { return false; }
  static bool can_patch(const transfer& /*old*/, const transfer& /*next*/) { return true; }
  static status check_release(const binary_kernel& /*kernel*/) { return {}; }

  [[nodiscard]] bool has_transfer_nodes() const {
    return this->graph_add_fill_node != nullptr && this->graph_add_copy_node != nullptr &&
           this->graph_set_fill_node != nullptr && this->graph_set_copy_node != nullptr;
  }

  TLAUNCH_COLD error failure(int status, std::string_view action, errc kind = errc::driver_error) const {
    const auto& self = static_cast<const Driver&>(*this);
    self.clear_last_error();
    return {kind, text({"tlaunch: ", action, " failed: ", self.spell_status(status), " (", status, ")"}),
            status};
  }

  TLAUNCH_INLINE status check(int outcome, const char* action) const {
    if (outcome != 0) [[unlikely]] {
      return failed(outcome, action);
    }
    return {};
  }

  TLAUNCH_COLD status failed(int outcome, const char* action) const { return failure(outcome, action); }

  status read_attributes(int device, std::initializer_list<std::pair<int, int*>> wanted) const {
    for (const auto& [attribute, value] : wanted) {
      if (const int read = this->device_get_attribute(value, attribute, device)) {
        return failure(read, text({"reading attribute ", attribute, " of device ", device}));
      }
    }
    return {};
  }

  /// Not with the other properties: loading a kernel needs no clocks, and a driver may ask the hardware for
  /// them.
  status read_clocks(int device, device_properties& out) const {
    return read_attributes(device, {{Driver::attributes.clock_khz, &out.clock_khz},
                                    {Driver::attributes.memory_clock_khz, &out.memory_clock_khz}});
  }

  status read_common_properties(int device, const device_attributes& ids, device_properties& out) const {
    int cooperative = 0;
    std::array<int, 3> max_grid{};
    std::array<int, 3> max_block{};
    status read = read_attributes(device, {{ids.warp_size, &out.warp_size},
                                           {ids.multiprocessor_count, &out.multiprocessor_count},
                                           {ids.max_threads_per_block, &out.max_threads_per_block},
                                           {ids.max_shared_bytes, &out.max_shared_bytes},
                                           {ids.max_registers, &out.max_registers},
                                           {ids.memory_bus_bits, &out.memory_bus_bits},
                                           {ids.cooperative_launch, &cooperative},
                                           {ids.max_grid_x, &max_grid[0]},
                                           {ids.max_grid_x + 1, &max_grid[1]},
                                           {ids.max_grid_x + 2, &max_grid[2]},
                                           {ids.max_block_x, &max_block[0]},
                                           {ids.max_block_x + 1, &max_block[1]},
                                           {ids.max_block_x + 2, &max_block[2]}});
    out.cooperative_launch = cooperative != 0;
    out.max_grid = {max_grid[0], max_grid[1], max_grid[2]};
    out.max_block = {max_block[0], max_block[1], max_block[2]};
    return read;
  }
};

}  // namespace tlaunch::inline v1::detail::gpu
