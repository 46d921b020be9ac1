#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../detail/gpu/binding.hpp"
#include "api.hpp"
#include "code_object.hpp"
#include "search.hpp"

namespace tlaunch::inline v1::detail::hip {

/// What HIP does differently from CUDA, as the shared launch core asks for it.
struct driver : gpu::driver_base<driver, api> {
  using node_parameters = kernel_node_parameters;

  static constexpr bool can_read_tables = false;
  static constexpr bool free_waits_for_device = true;
  static constexpr gpu::device_attributes attributes = device_attributes;
  static constexpr int attribute_memory_pools = hip::attribute_memory_pools;
  static constexpr grid max_grid_anywhere{int32_max, int32_max, int32_max};

  int version = 0;

  TLAUNCH_COLD status open() {
    const auto library = runtime_search().run();
    if (!library) {
      return library.error();
    }
    symbol_binder symbols(*library);
    bind(symbols);
    if (status complete = symbols.finish("ROCm 5.2"); !complete) {
      return complete;
    }
    if (const int asked = runtime_get_version(&version)) {
      return failure(asked, "hipRuntimeGetVersion");
    }
    return check(device_get_count(&device_count), "looking for an AMD GPU");
  }

  [[nodiscard]] std::string spell_status(int status) const {
    return text({get_error_name(status), ": ", get_error_string(status)});
  }

  /// From ROCm 7 an error stays until it is read, and would surface in the user's next check.
  void clear_last_error() const { get_last_error(); }

  TLAUNCH_INLINE bool current_place_id(std::uint64_t& id) const {
    int device = 0;
    if (device_count != 1 && get_device(&device) != 0) [[unlikely]] {
      clear_last_error();
      return false;
    }
    id = static_cast<std::uint64_t>(device);
    return true;
  }

  status enter(const destination& wanted, place& where, int& way_back) const {
    int current = 0;
    if (const int asked = get_device(&current)) {
      return failure(asked, "hipGetDevice");
    }
    const auto device = static_cast<int>(wanted.device.value_or(current));
    where = {static_cast<std::uint64_t>(device), device};
    if (device != current) {
      if (const int set = set_device(device)) {
        return failure(set, "hipSetDevice");
      }
      way_back = current;
    }
    return {};
  }

  status reenter(place where, int& way_back) const { return enter({where.device}, where, way_back); }

  void leave(int way_back) const {
    if (set_device(way_back) != 0) {
      clear_last_error();
    }
  }

  TLAUNCH_COLD status describe(int device, device_properties& out) const {
    alignas(8) std::array<char, properties_size> raw{};
    const bool is_r0600 = get_properties_r0600 != nullptr;
    if (const int read = (is_r0600 ? get_properties_r0600 : get_properties_r0000)(raw.data(), device)) {
      return failure(read, "hipGetDeviceProperties");
    }
    const auto text_at = [&](std::size_t offset) {
      const std::string_view field(raw.data() + offset, properties_text_size);
      return field.substr(0, field.find('\0'));
    };
    const std::string_view target = text_at(is_r0600 ? arch_name_offset_r0600 : arch_name_offset_r0000);
    out.name = text_at(0);
    out.arch = processor_of(target);
    out.arch_features = target.substr(out.arch.size() < target.size() ? out.arch.size() + 1 : target.size());
    return read_common_properties(device, device_attributes, out);
  }

  static result<gpu::binary> read_binary(byte_view file) { return hip::read_binary(file); }

  TLAUNCH_COLD static status complete_plan(const gpu::plan& kernel, const std::vector<tensor_map>& maps) {
    if (kernel.options.pdl) {
      return bad_option("pdl", {"false, since only CUDA has programmatic dependent launch"}, {"true"});
    }
    if (!maps.empty()) {
      return bad_option("tensor_maps", {"none, since only CUDA has TMA"}, {maps.size()});
    }
    return {};
  }

  /// Loads the very code object whose table was checked, rather than leaving the choice to the runtime.
  TLAUNCH_COLD result<void*> load(const void* image, const gpu::binary& contents,
                                  const device_properties& device, const gpu::binary_target*& chosen) const {
    int best_fit = 0;
    for (const gpu::binary_target& target : contents.targets) {
      if (const int fit = fit_of(target.arch, device); fit > best_fit) {
        best_fit = fit;
        chosen = &target;
      }
    }
    if (chosen == nullptr && contents.unreadable.empty()) {
      return fail(errc::bad_binary,
                  {"expected code for the device's ", device.arch, device.arch_features.empty() ? "" : ":",
                   device.arch_features, ", got code for ", contents.spell_targets()});
    }
    if (chosen == nullptr && version < rocm_6_2) {  // it would crash
      return too_old("a compressed bundle", "6.2", "Build it with --no-offload-compress");
    }
    void* module = nullptr;
    if (const int loaded = module_load(&module, chosen != nullptr ? chosen->image.data() : image)) {
      return failure(loaded, text({"loading ", contents.spell_targets(), " on ", device.arch}),
                     gpu::kind_of_load_failure(loaded));
    }
    return module;
  }

  /// An older runtime takes that hidden parameter for one of ours, and reads past the end of our list.
  status check_release(const gpu::binary_kernel& kernel) const {
    if (kernel.is_told_shared_bytes && version < rocm_6_1) {
      return too_old("a kernel with the parameter hidden_dynamic_lds_size", "6.1",
                     "Code object version 4 has no such parameter");
    }
    return {};
  }

  TLAUNCH_COLD error too_old(std::string_view what, std::string_view release, std::string_view advice) const {
    return fail(errc::bad_binary, {"expected ROCm ", release, " or later for ", what, ", got ROCm ",
                                   version / 10'000'000, ".", version / 100'000 % 100, ". ", advice});
  }

  /// hipDeviceSynchronize invalidates every capture in the process, whatever the capture mode. hipFree is
  /// documented to wait for the device too, and a relaxed thread may call it.
  void wait_for_device() const {
    void* memory = nullptr;
    if (allocate(&memory, 1) != 0 || free(memory) != 0) {
      device_synchronize();
      clear_last_error();
    }
  }

  /// Not every release lets the work in flight outlive its module, or its graph.
  int wait_and_unload(void* module) const {
    wait_for_device();
    return module_unload(module);
  }
  int wait_and_destroy(void* executable) const {
    wait_for_device();
    return graph_destroy_executable(executable);
  }

  /// Reached only with `allow_unchecked`.
  static status check_loaded(const gpu::plan& /*kernel*/, const gpu::binary& /*contents*/,
                             void* /*function*/) {
    return {};
  }

  /// A dispatch counts threads, in 32 bits an axis, and some releases let that count wrap. Any tighter limit
  /// is left to the runtime: most releases launch far more than the 65,536 that a device advertises in y and
  /// z.
  static grid max_blocks(const device_properties& /*device*/, const grid& block) {
    const auto limit = [](std::int64_t threads) {
      return threads == 1 ? std::int64_t{int32_max} : std::int64_t{0xFFFF'FFFF} / threads;
    };
    return {limit(block.x), limit(block.y), limit(block.z)};
  }

  TLAUNCH_COLD status prepare(const gpu::settings& options, const device_properties& /*device*/,
                              gpu::binding<driver>& /*bound*/) const {
    if (options.has_clusters() && launch_with_config == nullptr) {
      return fail(errc::runtime_not_found,
                  {"clusters need hipDrvLaunchKernelEx (ROCm 7), which this runtime lacks"});
    }
    if (options.cooperative && launch_cooperative == nullptr) {
      return fail(errc::runtime_not_found, {"a cooperative launch needs hipModuleLaunchCooperativeKernel "
                                            "(ROCm 5.5), which this runtime lacks"});
    }
    return {};
  }

  static status limit_to_resident_clusters(const gpu::settings& /*options*/,
                                           const gpu::binding<driver>& /*bound*/, std::int64_t& /*blocks*/) {
    return {};
  }

  static status encode_tensor_maps(const gpu::plan& /*kernel*/, const frame_view& /*frame*/) { return {}; }

  status check_capturable(const gpu::settings& options) const {
    if (options.cooperative && version < rocm_7) {
      return fail(errc::bad_argument,
                  {".stream: expected one that is not being captured, since before ROCm 7 a cooperative "
                   "launch would run at once and be missing from the graph"});
    }
    return {};
  }

  /// On ROCm 6.0 and 6.1, a node can get the arguments of another thread's launch of the same kernel. 6.3 is
  /// the first release known not to do that. No release is known to keep a node's attributes.
  [[nodiscard]] bool fits_in_graph(const gpu::settings& options) const {
    return version >= rocm_6_3 && !options.has_attributes();
  }

  /// Each patch takes new memory for the node's arguments, which comes back only when the executable is
  /// destroyed. The runtime keeps a destroyed executable until its launches are done.
  static constexpr bool patches_use_up_memory() { return true; }

  int add_node(void*& node, void* graph, void* previous, bool /*follows_kernel*/,
               const node_parameters& parameters, const gpu::binding<driver>& /*bound*/) const {
    return graph_add_kernel_node(&node, graph, previous != nullptr ? &previous : nullptr,
                                 previous != nullptr ? 1 : 0, &parameters);
  }

  /// A fill is one dispatch if it lies on 16 bytes at both ends, and otherwise up to three. Some versions of
  /// ROCm 7 keep a node's number of dispatches when it is patched, and report no error.
  [[nodiscard]] bool can_patch(const gpu::transfer& old, const gpu::transfer& next) const {
    const auto misfit = [](const gpu::transfer& work) {
      return reinterpret_cast<std::uintptr_t>(work.target) % 16;
    };
    return version < rocm_7 || next.source != nullptr ||
           (misfit(old) == misfit(next) &&
            (old.bytes == next.bytes || (misfit(old) | old.bytes | next.bytes) % 16 == 0));
  }

  int add_transfer_node(void*& node, void* graph, void* previous, const gpu::transfer& work,
                        const place& /*where*/) const {
    const fill_node_parameters fill = fill_for(work);
    void* const* const after = previous != nullptr ? &previous : nullptr;
    const std::size_t count = previous != nullptr ? 1 : 0;
    return work.source == nullptr ? graph_add_fill_node(&node, graph, after, count, &fill)
                                  : graph_add_copy_node(&node, graph, after, count, work.target, work.source,
                                                        work.bytes, copy_device_to_device);
  }

  int set_transfer_node(void* executable, void* node, const gpu::transfer& work,
                        const place& /*where*/) const {
    const fill_node_parameters fill = fill_for(work);
    return work.source == nullptr ? graph_set_fill_node(executable, node, &fill)
                                  : graph_set_copy_node(executable, node, work.target, work.source,
                                                        work.bytes, copy_device_to_device);
  }

  static fill_node_parameters fill_for(const gpu::transfer& work) {
    return {work.target, work.element_bytes, 1, 0, work.value, work.bytes / work.element_bytes};
  }

  TLAUNCH_INLINE int launch_without_attributes(const gpu::launch_config& call, void* function,
                                               void** parameters) const {
    return launch(function, call.grid[0], call.grid[1], call.grid[2], call.block[0], call.block[1],
                  call.block[2], call.shared_bytes, call.stream, parameters, nullptr);
  }

  int launch_with_attributes(const gpu::launch_config& call, void* function, void** parameters) const {
    if (call.attributes[0].id == gpu::launch_attribute::cluster) {
      return launch_with_config(&call, function, parameters, nullptr);
    }
    return launch_cooperative(function, call.grid[0], call.grid[1], call.grid[2], call.block[0],
                              call.block[1], call.block[2], call.shared_bytes, call.stream, parameters);
  }

  int zero(void* address, std::size_t bytes, void* stream) const {
    return memset_async(address, 0, bytes, stream);
  }
  int set_bytes(void* address, unsigned char value, std::size_t bytes, void* stream) const {
    return memset_async(address, value, bytes, stream);
  }
  int copy_on_device(void* to, const void* from, std::size_t bytes, void* stream) const {
    return copy_async(to, from, bytes, copy_device_to_device, stream);
  }
  int copy_to_device(void* to, const void* from, std::size_t bytes, void* stream) const {
    return copy_async(to, from, bytes, copy_host_to_device, stream);
  }
  int copy_to_host(void* to, const void* from, std::size_t bytes, void* stream) const {
    return copy_async(to, from, bytes, copy_device_to_host, stream);
  }
};

}  // namespace tlaunch::inline v1::detail::hip
