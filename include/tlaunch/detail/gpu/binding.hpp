#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include "../../gpu_types.hpp"
#include "binary_check.hpp"
#include "code.hpp"
#include "plan.hpp"

namespace tlaunch::inline v1::detail::gpu {

inline std::array<unsigned, 3> narrow(const grid& extents) {
  return {static_cast<unsigned>(extents.x), static_cast<unsigned>(extents.y),
          static_cast<unsigned>(extents.z)};
}

/// A kernel in one place: its handle, and all that a launch would otherwise ask the driver. Immutable once
/// published.
template <class Driver>
struct binding {
  place where;
  const binding* next = nullptr;
  const Driver* driver = nullptr;
  void* function = nullptr;
  grid max_warm_grid{0};  ///< A grid within this needs no other check.
  std::array<unsigned, 3> block{};
  unsigned shared_bytes = 0;

  grid max_grid{0};  ///< In the units of the user's grid.
  std::array<launch_attribute, 5> attributes{};
  unsigned attribute_count = 0;
  grid grid_multiple{1};           ///< A hipcc or nvcc kernel's cluster.
  bool is_always_checked = false;  ///< No launch takes the warm path.
  bool has_memory_pools = false;
  bool fits_in_graph = false;
  kernel_resources resources{};
  std::shared_ptr<const loaded_code<Driver>> code{};  ///< Null for a borrowed function.

  void add_attribute(int id, const std::array<unsigned, 3>& value) {
    attributes[attribute_count++] = {id, {value[0], value[1], value[2]}};
  }

  status ask_about_pools() {
    int has_pools = 0;
    const int asked = driver->device_get_attribute(&has_pools, Driver::attribute_memory_pools, where.device);
    has_memory_pools = has_pools != 0 && driver->allocate_async != nullptr && driver->free_async != nullptr;
    return driver->check(asked, "asking about memory pools");
  }

  TLAUNCH_INLINE int launch_without_attributes(const grid& blocks, void* stream, void** parameters) const {
    return driver->launch_without_attributes({narrow(blocks), block, shared_bytes, stream, nullptr, 0},
                                             function, parameters);
  }

  [[nodiscard]] launch_config config_for(const grid& blocks, void* stream) const {
    return {narrow(blocks), block, shared_bytes, stream, attributes.data(), attribute_count};
  }
};

/// Builds a binding step by step, with its place current.
template <class Driver>
class binder {
 public:
  binder(const plan& kernel, const device_scope<Driver>& scope)
      : plan_(kernel), scope_(scope), driver_(scope.driver()) {}

  /// One of `code` and `borrowed` is null.
  TLAUNCH_COLD result<std::unique_ptr<binding<Driver>>> bind(shared_code<Driver>* code, void* borrowed) {
    const relaxed_capture relaxed(driver_);
    out_->where = scope_.where();
    out_->driver = &driver_;
    out_->function = borrowed;
    if (const status loaded = load(code); !loaded) {
      return loaded.error();
    }
    const std::int64_t resident = out_->resources.max_cooperative_grid;
    out_->max_warm_grid = !plan_.options.cooperative
                              ? out_->max_grid
                              : grid{resident < out_->max_grid.x ? resident : out_->max_grid.x};
    out_->is_always_checked =
        plan_.options.check_pointers || !plan_.zeroed.empty() || out_->grid_multiple != grid{1};
    // Profile scratch is zeroed before each launch, which a chain of kernel nodes does not do.
    out_->fits_in_graph = driver_.has_graphs() && driver_.fits_in_graph(plan_.options) &&
                          plan_.options.profile_scratch.bytes_per_block == 0;
    return std::move(out_);
  }

 private:
  TLAUNCH_COLD status load(shared_code<Driver>* code) {
    if (status described = driver_.describe(scope_.where().device, device_); !described) {
      return described;
    }
    if (status found = code != nullptr ? find_function(*code) : status(); !found) {
      return found;
    }
    if (status fits = fit_to_device(); !fits) {
      return fits;
    }
    if (status prepared = driver_.prepare(plan_.options, device_, *out_); !prepared) {
      return prepared;
    }
    return measure_occupancy();
  }

  TLAUNCH_COLD status find_function(shared_code<Driver>& code) {
    auto loaded = code.load(scope_, device_);
    if (!loaded) {
      return loaded.error();
    }
    out_->code = std::move(*loaded);
    if (const int found =
            driver_.module_get_function(&out_->function, out_->code->module, plan_.name.c_str())) {
      return driver_.failure(found, "finding it in the binary",
                             found == code::not_found ? errc::kernel_not_found : errc::driver_error);
    }
    table_ = out_->code->target != nullptr ? out_->code->target->find(plan_.name) : nullptr;
    if (status suits = table_ != nullptr ? driver_.check_release(*table_) : status(); !suits) {
      return suits;
    }
    return code.contents().unreadable.empty() ? status()
                                              : driver_.check_loaded(plan_, code.contents(), out_->function);
  }

  TLAUNCH_COLD status fit_to_device() {
    kernel_resources& resources = out_->resources;
    int max_threads = 0;
    for (const auto& [attribute, value] :
         {std::pair{function_attribute::max_threads, &max_threads},
          {function_attribute::static_shared_bytes, &resources.static_shared_bytes},
          {function_attribute::local_bytes, &resources.local_bytes},
          {function_attribute::registers, &resources.registers}}) {
      if (const int read = driver_.function_get_attribute(value, attribute, out_->function)) {
        return driver_.failure(read, "reading the kernel's attributes");
      }
    }
    resources.warp_size = table_ != nullptr ? table_->warp_size : device_.warp_size;
    resources.spilled_registers = table_ != nullptr ? table_->spilled_registers : -1;

    const settings& options = plan_.options;
    const grid block = options.block_for(resources.warp_size);
    max_threads = max_threads < device_.max_threads_per_block ? max_threads : device_.max_threads_per_block;
    if (!fills_within(block, device_.max_block) || volume(block) > static_cast<std::uint64_t>(max_threads)) {
      return fail(errc::out_of_resources,
                  {"needs a block of ", spell(block), ", but device ", out_->where.device,
                   " runs it with at most ", max_threads, " threads, within ", spell(device_.max_block)});
    }
    if (const auto shared = std::int64_t{options.shared_bytes} + resources.static_shared_bytes;
        shared > device_.max_shared_bytes) {
      return fail(errc::out_of_resources,
                  {"needs ", shared, " bytes of shared memory (", options.shared_bytes,
                   " dynamic), but device ", out_->where.device, " has ", device_.max_shared_bytes});
    }
    if (options.cooperative && !device_.cooperative_launch) {
      return fail(errc::out_of_resources,
                  {"needs a cooperative launch, which device ", out_->where.device, " does not support"});
    }
    resources.threads_per_block = static_cast<int>(volume(block));
    out_->block = narrow(block);
    out_->shared_bytes = options.shared_bytes;

    const grid blocks = Driver::max_blocks(device_, block);
    const grid& scale = plan_.grid_scale;
    out_->max_grid = {blocks.x / scale.x, blocks.y / scale.y, blocks.z / scale.z};
    out_->grid_multiple = options.is_triton() ? grid{1} : options.cluster;
    if (options.has_clusters()) {
      out_->add_attribute(launch_attribute::cluster, narrow(options.cluster));
    }
    if (options.cooperative) {
      out_->add_attribute(launch_attribute::cooperative, {1});
    }
    return {};
  }

  TLAUNCH_COLD status measure_occupancy() {
    kernel_resources& resources = out_->resources;
    if (const int measured = driver_.occupancy(&resources.blocks_per_multiprocessor, out_->function,
                                               resources.threads_per_block, out_->shared_bytes)) {
      // Only a cooperative launch depends on the answer, which some releases of HIP fail to give.
      if (plan_.options.cooperative) {
        return driver_.failure(measured, "measuring the kernel's occupancy");
      }
      driver_.clear_last_error();
      resources.blocks_per_multiprocessor = 0;
    }
    std::int64_t blocks = std::int64_t{resources.blocks_per_multiprocessor} * device_.multiprocessor_count;
    if (status narrowed = driver_.limit_to_resident_clusters(plan_.options, *out_, blocks); !narrowed) {
      return narrowed;
    }
    resources.max_cooperative_grid = blocks / static_cast<std::int64_t>(plan_.blocks_per_program);
    return plan_.options.has_scratch() ? out_->ask_about_pools() : status();
  }

  const plan& plan_;
  const device_scope<Driver>& scope_;
  const Driver& driver_;
  device_properties device_;
  const binary_kernel* table_ = nullptr;
  std::unique_ptr<binding<Driver>> out_ = std::make_unique<binding<Driver>>();
};

}  // namespace tlaunch::inline v1::detail::gpu
