#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "../detail/gpu/binding.hpp"
#include "contexts.hpp"
#include "cubin.hpp"
#include "tensor_maps.hpp"

namespace tlaunch::inline v1::detail::cuda {

/// What CUDA does differently from HIP, as the shared launch core asks for it.
struct driver : contexts<driver> {
  using node_parameters = kernel_node_parameters;

  static constexpr bool can_read_tables = true;
  static constexpr gpu::device_attributes attributes = device_attributes;
  static constexpr int attribute_memory_pools = cuda::attribute_memory_pools;
  static constexpr grid max_grid_anywhere{int32_max, 65535, 65535};

  int version = 0;

  status open() {
    // The unversioned name may be the toolkit's stub.
    const platform::library library =
        platform::open_library(platform::is_windows ? "nvcuda.dll" : "libcuda.so.1");
    if (library.handle == nullptr) {
      return fail(errc::runtime_not_found, {"no NVIDIA driver was found: ", library.failure});
    }
    symbol_binder symbols(library);
    bind(symbols);
    if (status complete = symbols.finish("a driver for CUDA 12.0"); !complete) {
      return complete;
    }
    int outcome = init(0);
    outcome = outcome != 0 ? outcome : driver_get_version(&version);
    outcome = outcome != 0 ? outcome : device_get_count(&device_count);
    size_for_devices();
    return check(outcome, "looking for an NVIDIA GPU");
  }

  [[nodiscard]] std::string spell_status(int status) const {
    const char* name = nullptr;
    const char* words = nullptr;
    return get_error_name(status, &name) == 0 && get_error_string(status, &words) == 0
               ? text({name, ": ", words})
               : "an unknown error";
  }

  static void clear_last_error() {}

  status describe(int device, device_properties& out) const {
    std::array<char, 257> name{};
    if (const int named = device_get_name(name.data(), static_cast<int>(name.size()) - 1, device)) {
      return failure(named, "cuDeviceGetName");
    }
    int major = 0;
    int minor = 0;
    if (status read = read_attributes(
            device, {{attribute_capability_major, &major}, {attribute_capability_minor, &minor}});
        !read) {
      return read;
    }
    out.name = name.data();
    out.arch = text({"sm_", major, minor});
    status read = read_common_properties(device, device_attributes, out);
    // sm_107 can turn most of its L1 cache into shared memory. An older driver does not know the attribute.
    if (int oversized = 0; out.arch == "sm_107" &&
                           device_get_attribute(&oversized, attribute_max_oversized_shared, device) == 0 &&
                           oversized > out.max_shared_bytes) {
      out.max_shared_bytes = oversized;
    }
    return read;
  }

  static result<gpu::binary> read_binary(byte_view file) { return cuda::read_binary(file); }
  static status complete_plan(gpu::plan& kernel, const std::vector<tensor_map>& maps) {
    kernel.options.oversized_shared = kernel.options.shared_bytes > 228 * 1024;  // as in Triton's launcher
    return plan_tensor_maps(kernel, maps);
  }

  result<void*> load(const void* image, const gpu::binary& contents, const device_properties& device,
                     const gpu::binary_target*& /*chosen*/) const {
    std::array<char, 2048> log{};
    std::array<int, 2> options{jit_error_log, jit_error_log_size};
    std::array<void*, 2> values{log.data(), reinterpret_cast<void*>(log.size() - 1)};
    void* module = nullptr;
    if (const int loaded = module_load(&module, image, 2, options.data(), values.data())) {
      const error cause = failure(loaded, text({"loading ", contents.spell_targets(), " on ", device.arch}),
                                  gpu::kind_of_load_failure(loaded));
      return error(cause.code(), text({cause.what(), log[0] != '\0' ? "\n" : "", log.data()}), loaded);
    }
    return module;
  }

  /// The driver itself waits for the work in flight.
  int wait_and_unload(void* module) const { return module_unload(module); }
  int wait_and_destroy(void* executable) const { return graph_destroy_executable(executable); }

  /// For PTX and compressed images, only the driver can read the table.
  status check_loaded(const gpu::plan& kernel, const gpu::binary& contents, void* function) const {
    if (function_get_parameter == nullptr) {
      bool is_checked = kernel.options.allow_unchecked;
      for (const gpu::binary_target& target : contents.targets) {
        is_checked = is_checked || target.find(kernel.name) != nullptr;
      }
      return is_checked ? status()
                        : gpu::cannot_check(contents, "this driver has no cuFuncGetParamInfo (CUDA 12.4)");
    }
    gpu::binary_kernel loaded{
        .name = kernel.name, .required_block = required_block_in(contents.ptx, kernel.name), .warp_size = 32};
    while (loaded.parameters.size() < limits::parameters) {
      std::size_t offset = 0;
      std::size_t size = 0;
      const int read = function_get_parameter(function, loaded.parameters.size(), &offset, &size);
      if (read == gpu::code::invalid_value) {  // past the last one; there is no call for the count
        break;
      }
      if (read != 0) {
        return failure(read, "cuFuncGetParamInfo");
      }
      loaded.parameters.push_back({offset, size});
    }
    int max_threads = 0;
    if (const int read =
            function_get_attribute(&max_threads, gpu::function_attribute::max_threads, function)) {
      return failure(read, "reading the kernel's attributes");
    }
    loaded.max_threads = static_cast<std::uint64_t>(max_threads);
    if (status read = read_required_cluster(function, loaded.required_cluster); !read) {
      return read;
    }
    if (status matches =
            gpu::check_parameters(kernel.declared, kernel.parameters, loaded.parameters, "as loaded");
        !matches) {
      return matches;
    }
    return gpu::check_geometry(kernel.options, loaded, "as loaded");
  }

  static grid max_blocks(const device_properties& device, const grid& /*block*/) { return device.max_grid; }

  status prepare(const gpu::settings& options, const device_properties& /*device*/,
                 gpu::binding<driver>& bound) const {
    constexpr std::uint64_t portable_cluster = 8;
    bound.resources.spilled_registers = bound.resources.local_bytes / 4;
    if (options.has_clusters() && options.is_triton()) {
      bound.add_attribute(gpu::launch_attribute::cluster_policy, {cluster_policy_spread});
    }
    if (options.oversized_shared) {
      bound.add_attribute(launch_shared_mode, {shared_mode_oversized});
    }
    if (options.pdl) {
      bound.add_attribute(gpu::launch_attribute::programmatic_serialization, {1});
    }
    if (!options.is_triton() && !options.has_clusters()) {
      grid required{0};
      if (status read = read_required_cluster(bound.function, required); !read) {
        return read;
      }
      bound.grid_multiple = required.empty() ? grid{1} : required;
    }

    int outcome = allow_shared_memory(options, bound);
    if (outcome == 0 &&
        volume(options.has_clusters() ? options.cluster : bound.grid_multiple) > portable_cluster) {
      outcome = function_set_attribute(bound.function, function_non_portable_cluster, 1);
    }
    return check(outcome, "setting the kernel's attributes");
  }

  /// Clusters cannot straddle groups of multiprocessors, so fewer blocks fit than occupancy alone says.
  status limit_to_resident_clusters(const gpu::settings& options, const gpu::binding<driver>& bound,
                                    std::int64_t& blocks) const {
    if (!options.has_clusters()) {
      return {};
    }
    gpu::launch_config one_cluster = bound.config_for(options.cluster, nullptr);
    const std::array<gpu::launch_attribute, 2> needed{{bound.attributes[0],  // the cluster's size comes first
                                                       {launch_shared_mode, {shared_mode_oversized}}}};
    one_cluster.attributes = needed.data();
    one_cluster.attribute_count = options.oversized_shared ? 2 : 1;
    int clusters = 0;
    if (const int measured = cluster_occupancy(&clusters, bound.function, &one_cluster)) {
      return failure(measured, text({"measuring the occupancy of clusters of ", spell(options.cluster)}));
    }
    const std::int64_t in_clusters = clusters * static_cast<std::int64_t>(volume(options.cluster));
    blocks = in_clusters < blocks ? in_clusters : blocks;
    return {};
  }

  TLAUNCH_INLINE status encode_tensor_maps(const gpu::plan& kernel, const frame_view& frame) const {
    tensor_map_bytes* out = frame.tensor_maps;
    for (const gpu::tensor_map_plan& map : kernel.tensor_maps) {
      const int encoded =
          frame.has_tensor_maps ? 0 : encode_descriptor(*this, version, map, frame.words, *out);
      if (encoded != 0) [[unlikely]] {
        return encoding_failure(kernel, map, encoded);
      }
      frame.parameters[map.parameter] = out++;
    }
    return {};
  }

  static status check_capturable(const gpu::settings& /*options*/) { return {}; }

  /// No driver is known to keep a node's mode of shared memory.
  [[nodiscard]] bool fits_in_graph(const gpu::settings& options) const {
    return graph_node_set_attribute != nullptr && !options.oversized_shared;
  }

  /// In a graph, PDL is a kind of edge. A driver without it (before 12.3) gets an ordinary one, which only
  /// waits longer. So does a kernel that follows a fill or a copy.
  int add_node(void*& node, void* graph, void* previous, bool follows_kernel,
               const node_parameters& parameters, const gpu::binding<driver>& bound) const {
    const std::span attributes(bound.attributes.data(), bound.attribute_count);
    const auto is_pdl = [](const gpu::launch_attribute& attribute) {
      return attribute.id == gpu::launch_attribute::programmatic_serialization;
    };
    const bool overlaps =
        follows_kernel && graph_add_edges != nullptr && !attributes.empty() && is_pdl(attributes.back());
    const bool follows = previous != nullptr && !overlaps;
    int outcome =
        graph_add_kernel_node(&node, graph, follows ? &previous : nullptr, follows ? 1 : 0, &parameters);
    for (const gpu::launch_attribute& attribute : attributes) {
      outcome = outcome != 0 || is_pdl(attribute)
                    ? outcome
                    : graph_node_set_attribute(node, attribute.id, attribute.value.data());
    }
    return outcome == 0 && overlaps ? graph_add_edges(graph, &previous, &node, &programmatic_edge, 1)
                                    : outcome;
  }

  int add_transfer_node(void*& node, void* graph, void* previous, const gpu::transfer& work,
                        const place& where) const {
    const fill_node_parameters fill = fill_for(work);
    const copy_node_parameters copy = copy_for(work);
    void* const* const after = previous != nullptr ? &previous : nullptr;
    const std::size_t count = previous != nullptr ? 1 : 0;
    return work.source == nullptr ? graph_add_fill_node(&node, graph, after, count, &fill, where.context)
                                  : graph_add_copy_node(&node, graph, after, count, &copy, where.context);
  }

  int set_transfer_node(void* executable, void* node, const gpu::transfer& work, const place& where) const {
    const fill_node_parameters fill = fill_for(work);
    const copy_node_parameters copy = copy_for(work);
    return work.source == nullptr ? graph_set_fill_node(executable, node, &fill, where.context)
                                  : graph_set_copy_node(executable, node, &copy, where.context);
  }

  /// `cuLaunchKernelEx` takes 1% to 3% less time than `cuLaunchKernel`.
  TLAUNCH_INLINE int launch_without_attributes(const gpu::launch_config& call, void* function,
                                               void** parameters) const {
    return launch_with_attributes(call, function, parameters);
  }

  int launch_with_attributes(const gpu::launch_config& call, void* function, void** parameters) const {
    return launch_with_config(&call, function, parameters, nullptr);
  }

  int zero(void* address, std::size_t bytes, void* stream) const {
    return memset_async(address, 0, bytes, stream);
  }
  int set_bytes(void* address, unsigned char value, std::size_t bytes, void* stream) const {
    return memset_async(address, value, bytes, stream);
  }
  int copy_on_device(void* to, const void* from, std::size_t bytes, void* stream) const {
    return copy_device_to_device(to, from, bytes, stream);
  }
  int copy_to_device(void* to, const void* from, std::size_t bytes, void* stream) const {
    return copy_host_to_device(to, from, bytes, stream);
  }
  int copy_to_host(void* to, const void* from, std::size_t bytes, void* stream) const {
    return copy_device_to_host(to, from, bytes, stream);
  }

 private:
  static fill_node_parameters fill_for(const gpu::transfer& work) {
    return {work.target, 0, work.value, work.element_bytes, work.bytes / work.element_bytes, 1};
  }
  static copy_node_parameters copy_for(const gpu::transfer& work) {
    return {{.device = work.source}, {.device = work.target}, {work.bytes, 1, 1}};
  }

  /// Kernels with other sizes may share the function, so this allows the most that any of them could ask for.
  [[nodiscard]] int allow_shared_memory(const gpu::settings& options,
                                        const gpu::binding<driver>& bound) const {
    constexpr std::int64_t without_opt_in = 49152;
    const int static_bytes = bound.resources.static_shared_bytes;
    const std::int64_t needed = std::int64_t{options.shared_bytes} + static_bytes;
    if (needed <= without_opt_in) {
      return 0;
    }
    int with_opt_in = 0;
    if (const int read =
            device_get_attribute(&with_opt_in, device_attributes.max_shared_bytes, bound.where.device)) {
      return read;
    }
    if (needed > with_opt_in) {
      return function_set_attribute(bound.function, function_shared_mode, shared_mode_oversized);
    }
    const int allowed =
        function_set_attribute(bound.function, function_max_dynamic_shared, with_opt_in - static_bytes);
    return allowed != 0 ? allowed : function_set_cache_config(bound.function, cache_prefer_shared);
  }

  TLAUNCH_COLD status encoding_failure(const gpu::plan& kernel, const gpu::tensor_map_plan& map,
                                       int encoded) const {
    return failure(encoded, text({"encoding ", name_argument(kernel.declared, map.slot_index)}),
                   encoded == gpu::code::invalid_value ? errc::bad_argument : errc::driver_error);
  }

  status read_required_cluster(void* function, grid& required) const {
    std::array<int, 3> extents{};
    for (int axis = 0; axis < 3; ++axis) {
      if (const int read = function_get_attribute(&extents[static_cast<std::size_t>(axis)],
                                                  function_required_cluster_x + axis, function)) {
        return failure(read, "reading the kernel's cluster");
      }
    }
    required = {extents[0], extents[1], extents[2]};
    return {};
  }
};

}  // namespace tlaunch::inline v1::detail::cuda
