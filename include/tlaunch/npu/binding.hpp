#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>

#include "code.hpp"
#include "device_print.hpp"
#include "plan.hpp"
#include "scratch.hpp"

namespace tlaunch::inline v1::detail::npu {

/// One kernel on one device. Its calls require that device to be the thread's.
struct binding {
  static constexpr const char* asking_for_ffts = "asking for the FFTS address that .abi.ffts calls for";

  /// `code` is null if the stub is borrowed.
  static result<std::unique_ptr<binding>> create(const plan& kernel, const device_scope& scope,
                                                 shared_code* code, const void* borrowed) {
    auto bound = std::make_unique<binding>(binding{.api = scope.driver(), .where = scope.where()});
    if (const status fits = bound->fit_to_device(kernel); !fits) {
      return fits.error();
    }
    const auto stub = code != nullptr ? code->stub_for(scope, kernel.name, kernel.on_vector_cores) : borrowed;
    if (!stub) {
      return stub.error();
    }
    bound->stub = *stub;
    bound->is_always_checked = !kernel.is_simple();
    bound->pool = kernel.has_scratch() ? scratch_pool::of(scope) : nullptr;
    if (const status staged = bound->stage_locks(kernel); !staged) {
      return staged.error();
    }
    return {std::move(bound)};
  }

  [[nodiscard]] std::uint64_t blocks_for(std::uint64_t programs) const {
    return programs < block_cap ? programs : block_cap;
  }

  TLAUNCH_INLINE int put_ffts_address(const plan& kernel, word* block) const {
    std::uint32_t length;
    return kernel.abi.ffts ? api.get_ffts_address(block, &length) : 0;
  }

  TLAUNCH_INLINE int call(const plan& kernel, std::uint32_t blocks, word* block, void* stream) const {
    return kernel.simt ? call_v2(kernel, blocks, block, stream)
                       : api.launch(stub, blocks, block, kernel.block_bytes, nullptr, stream);
  }

  /// Everything that a checked launch asks of the runtime. Without `scratch`, the pool provides it.
  TLAUNCH_THROWS status run(const plan& kernel, const grid& programs, void* stream, const word* frame,
                            void* scratch) const {
    const auto blocks = static_cast<std::uint32_t>(blocks_for(volume(programs)));
    argument_block<> storage;
    word* const block = kernel.fill(storage, programs, frame);
    if (const int asked = put_ffts_address(kernel, block)) {
      return driver::failure(asked, asking_for_ffts);
    }
    print_region printed;
    if (kernel.abi.device_print) {
      if (status opened = printed.open(api, where, blocks); !opened) {
        return opened;
      }
      block[kernel.print_word()] = reinterpret_cast<word>(printed.address());
    }

    const std::uint64_t scratch_bytes = kernel.scratch_bytes(programs);
    const auto enqueue = [&](void* memory) -> status {
      if (const int reset =
              put_scratch(kernel, block, static_cast<std::byte*>(memory), scratch_bytes, stream)) {
        return driver::failure(reset, "initialising the locks");
      }
      msprof::launch_report report(api.profiler);
      if (const int launched = call(kernel, blocks, block, stream)) {
        return driver::failure(launched, "the launch");
      }
      report.finish(kernel, blocks, frame);
      return {};
    };
    const bool is_pooled = scratch_bytes != 0 && scratch == nullptr;
    if (status enqueued = is_pooled ? pool->with_buffer(stream, scratch_bytes, enqueue) : enqueue(scratch);
        !enqueued) {
      return enqueued;
    }
    const bool waits = kernel.synchronous || kernel.abi.device_print;
    if (const int waited = waits ? api.stream_synchronize(stream) : 0) {
      return driver::failure(waited, "waiting for the kernel");
    }
    return kernel.abi.device_print ? printed.print_and_close(api, kernel) : status();
  }

  const driver& api;
  place where;
  const void* stub = nullptr;
  std::uint64_t block_cap = uint64_max;
  std::uint64_t most_simple_programs = 0;  ///< A larger grid needs a warning or an error.
  std::uint64_t physical_blocks = 0;
  const binding* next = nullptr;
  bool is_always_checked = false;  ///< No launch takes the warm path.
  std::shared_ptr<scratch_pool> pool{};
  owned<&driver::free_pinned> initial_locks{};  ///< Null if they start as zero.

 private:
  [[gnu::noinline]] int call_v2(const plan& kernel, std::uint32_t blocks, word* block, void* stream) const {
    extended_arguments arguments{block, nullptr, kernel.block_bytes, {}};
    const task_config config{{}, kernel.local_memory_bytes};
    return api.launch_v2(stub, blocks, &arguments, nullptr, stream, 0, &config);
  }

  status fit_to_device(const plan& kernel) {
    if (kernel.abi.ffts && api.get_ffts_address == nullptr) {
      return fail(errc::runtime_not_found, {"the runtime lacks rtGetC2cCtrlAddr, which .abi.ffts needs"});
    }
    if (kernel.simt && api.launch_v2 == nullptr) {
      return fail(errc::runtime_not_found, {"the runtime lacks rtKernelLaunchWithFlagV2, which .simt needs"});
    }
    device_properties device;
    if (status described = api.describe_chip(where.device, device); !described) {
      return described;
    }
    if (kernel.abi.ffts && predates_ffts(device.name)) {
      return fail(errc::signature_mismatch, {"expected .abi.ffts to be false, since kernels for an ",
                                             device.name, " take no FFTS address"});
    }
    physical_blocks = static_cast<std::uint64_t>(kernel.on_vector_cores ? device.vector_core_count
                                                                        : device.multiprocessor_count);
    block_cap = kernel.auto_map ? physical_blocks : uint64_max;
    most_simple_programs = kernel.grid_warning || kernel.is_mapping_unknown ? physical_blocks
                           : kernel.auto_map                                ? uint64_max
                                                                            : max_blocks;
    return {};
  }

  /// A fill sets bytes, so other values are copied, and only a copy from pinned memory is left to the stream.
  status stage_locks(const plan& kernel) {
    if (kernel.lock_bytes == 0 || kernel.lock_value == 0) {
      return {};
    }
    void* memory = nullptr;
    if (const int allocated = api.malloc_host(&memory, kernel.lock_bytes, 0)) {
      return driver::failure(allocated, "allocating the locks' initial values");
    }
    initial_locks = {memory, {&api, where}};
    for (std::uint64_t at = 0; at < kernel.lock_bytes; at += sizeof kernel.lock_value) {
      std::memcpy(static_cast<std::byte*>(memory) + at, &kernel.lock_value, sizeof kernel.lock_value);
    }
    return {};
  }

  int put_scratch(const plan& kernel, word* block, std::byte* memory, std::uint64_t bytes,
                  void* stream) const {
    if (kernel.workspace_bytes != 0) {
      block[kernel.workspace_word()] = reinterpret_cast<word>(memory);
    }
    const std::uint64_t size = kernel.lock_bytes;
    if (size == 0) {
      return 0;
    }
    std::byte* const locks = memory + (bytes - size);
    block[kernel.lock_word()] = reinterpret_cast<word>(locks);
    return initial_locks == nullptr
               ? api.fill_async(locks, size, 0, size, stream)
               : api.copy_async(locks, size, initial_locks.get(), size, host_to_device, stream);
  }
};

}  // namespace tlaunch::inline v1::detail::npu
