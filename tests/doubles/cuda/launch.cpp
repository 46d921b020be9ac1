// Launches, their limits, and occupancy.
#include <algorithm>

#include "state.hpp"

namespace cuda_double::detail {
namespace {

std::uint64_t volume(const dim3& size) { return std::uint64_t{size[0]} * size[1] * size[2]; }

std::uint64_t blocks_per_multiprocessor(const function_state& function, std::uint64_t threads,
                                        std::size_t shared) {
  require(threads > 0, "the block is empty");
  if (shared > static_cast<std::size_t>(max_dynamic_shared(function))) return 0;
  const std::uint64_t padded_threads = (threads + 31) / 32 * 32;
  const auto available =
      static_cast<std::uint64_t>(device_at(device_of(function.context)).optin_shared) + 1024;
  const std::uint64_t used = shared + static_cast<std::uint64_t>(function.info.static_shared) + 1024;
  const std::uint64_t registers = padded_threads * static_cast<std::uint64_t>(function.info.registers);
  return std::min<std::uint64_t>({32, 2048 / padded_threads, available / used, 65536 / registers});
}

/// A cluster stays inside one group of multiprocessors, so those left over hold none.
std::uint64_t resident_blocks(const function_state& function, const launch& request, std::uint64_t cluster) {
  constexpr std::uint64_t group = 16;
  const std::uint64_t each = blocks_per_multiprocessor(function, volume(request.block), request.shared);
  const auto count = static_cast<std::uint64_t>(device_at(device_of(function.context)).multiprocessors);
  return cluster <= 1 ? each * count : count / group * (group * each / cluster) * cluster;
}

/// Returns the number of blocks in a cluster, or zero if there are no clusters.
std::uint64_t check_cluster(const function_state& function, const launch& request) {
  constexpr CUresult status = CUDA_ERROR_INVALID_CLUSTER_SIZE;
  const dim3& required = function.info.required_cluster;
  const dim3& cluster = request.cluster == dim3{} ? required : request.cluster;
  if (cluster == dim3{}) return 0;
  require(device_at(device_of(function.context)).sm >= 90, "clusters need sm_90", status);
  require(required == dim3{} || cluster == required, "the kernel requires another cluster", status);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    require(cluster[axis] > 0 && request.grid[axis] % cluster[axis] == 0, "the cluster must divide the grid",
            status);
  }
  require(volume(cluster) <= (function.attributes.non_portable_cluster ? 16U : 8U),
          "the cluster is too large", status);
  return volume(cluster);
}

launch request_from(const CUlaunchConfig* config, CUfunction function) {
  require(config != nullptr, "the configuration is null");
  require(config->numAttrs == 0 || config->attrs != nullptr, "the attributes are null");
  launch request;
  request.function = function;
  request.stream = config->hStream;
  request.grid = {config->gridDimX, config->gridDimY, config->gridDimZ};
  request.block = {config->blockDimX, config->blockDimY, config->blockDimZ};
  request.shared = config->sharedMemBytes;
  for (unsigned i = 0; i < config->numAttrs; ++i)
    apply_attribute(request, config->attrs[i].id, config->attrs[i].value);
  return request;
}

void submit(launch request, void** parameters, void** extra) {
  request.context = context_of(request.stream);
  request.function = resolve_function(request.function, request.context);
  check_geometry(request);
  stream_state* capturing = enqueue_on(request.stream);
  read_arguments(request, parameters, extra, capturing != nullptr || driver().log.recording);
  if (capturing != nullptr) {
    capture_node(*capturing, {.type = CU_GRAPH_NODE_TYPE_KERNEL, .kernel = std::move(request)});
  } else {
    record_launch(std::move(request));
  }
}

CUresult launch_with_attributes(const CUlaunchConfig* config, CUfunction function, void** parameters,
                                void** extra) {
  return entry("cuLaunchKernelEx",
               [&](driver_state&) { submit(request_from(config, function), parameters, extra); });
}

CUresult active_clusters(int* count, CUfunction function, const CUlaunchConfig* config) {
  return entry("cuOccupancyMaxActiveClusters", [&](driver_state& d) {
    const launch request = request_from(config, function);
    const function_state& target = d.functions.get(resolve_function(function, current_context()));
    const std::uint64_t cluster = check_cluster(target, request);
    require(cluster > 0, "no cluster size was given", CUDA_ERROR_INVALID_CLUSTER_SIZE);
    output(count) = static_cast<int>(resident_blocks(target, request, cluster) / cluster);
  });
}

/// The argument buffer of an `extra` list. The driver accepts one that is too short, and reads past its end.
const std::byte* buffer_of(void** extra, std::size_t needed) {
  const void* buffer = nullptr;
  const std::size_t* size = nullptr;
  for (; extra[0] != CU_LAUNCH_PARAM_END; extra += 2) {
    if (extra[0] == CU_LAUNCH_PARAM_BUFFER_POINTER) {
      buffer = extra[1];
    } else {
      require(extra[0] == CU_LAUNCH_PARAM_BUFFER_SIZE, "there is no such key for the extra list");
      size = static_cast<const std::size_t*>(extra[1]);
    }
  }
  require(buffer != nullptr && size != nullptr, "the extra list needs a buffer and its size");
  require(*size <= needed, "the argument buffer is too long", CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES);
  require(*size == needed, "the argument buffer is too short");
  return static_cast<const std::byte*>(buffer);
}

}  // namespace

void apply_attribute(launch& request, CUlaunchAttributeID id, const CUlaunchAttributeValue& value) {
  if (static_cast<int>(id) == oversized::launch_attribute) {
    request.oversized_shared = value.cooperative == oversized::mode;  // the union's first int
    return;
  }
  switch (id) {
    case CU_LAUNCH_ATTRIBUTE_COOPERATIVE:
      request.cooperative = value.cooperative != 0;
      break;
    case CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION:
      request.cluster = {value.clusterDim.x, value.clusterDim.y, value.clusterDim.z};
      break;
    case CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE:
      request.cluster_policy = value.clusterSchedulingPolicyPreference;
      break;
    case CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION:
      request.pdl = value.programmaticStreamSerializationAllowed != 0;
      break;
    default:
      require(id == CU_LAUNCH_ATTRIBUTE_IGNORE || id == CU_LAUNCH_ATTRIBUTE_PRIORITY,
              "the double does not know this attribute");
  }
}

void check_geometry(const launch& request) {
  const function_state& function = driver().functions.get(request.function);
  const auto& [x, y, z] = request.grid;
  require(x > 0 && y > 0 && z > 0, "the grid is empty");
  require(x <= 0x7fffffff && y <= 65535 && z <= 65535, "the grid is too large");
  const std::uint64_t threads = volume(request.block);
  require(threads > 0 && threads <= 1024 && request.block[2] <= 64, "no device has such a block");
  require(threads <= static_cast<std::uint64_t>(function.info.max_threads),
          "the block exceeds the kernel's bound");
  require(function.info.required_block == dim3{} || request.block == function.info.required_block,
          "the kernel requires another block");
  fail_unless(threads * static_cast<std::uint64_t>(function.info.registers) <= 65536,
              CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES);
  const int oversized_limit =
      request.oversized_shared ? device_at(device_of(function.context)).oversized_shared : 228 * 1024;
  const int most_shared = function.attributes.oversized_shared ? oversized_limit - function.info.static_shared
                                                               : max_dynamic_shared(function);
  require(request.shared <= static_cast<unsigned>(most_shared), "this much shared memory needs an opt-in");

  const std::uint64_t cluster = check_cluster(function, request);
  if (request.cooperative) {
    fail_unless(device_at(device_of(function.context)).cooperative, CUDA_ERROR_NOT_SUPPORTED);
    fail_unless(volume(request.grid) <= resident_blocks(function, request, cluster),
                CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE);
  }
}

void read_arguments(launch& request, void** parameters, void** extra, bool keep) {
  const function_state& function = driver().functions.get(request.function);
  const std::vector<parameter>& layout = function.info.parameters;
  require(parameters == nullptr || extra == nullptr, "arguments were given in both ways");
  require(parameters != nullptr || extra != nullptr || layout.empty(), "no arguments were given");
  const std::byte* buffer = extra == nullptr || layout.empty()
                                ? nullptr
                                : buffer_of(extra, layout.back().offset + layout.back().size);

  request.device = device_of(function.context);
  if (keep) request.kernel = function.name;
  request.arguments.clear();
  request.argument_addresses.clear();
  for (std::size_t i = 0; i < layout.size(); ++i) {
    const auto* value =
        buffer != nullptr ? buffer + layout[i].offset : static_cast<const std::byte*>(parameters[i]);
    require(value != nullptr, "an argument's address is null");
    check_for_freed_memory(value, layout[i].size);
    if (!keep) continue;
    request.arguments.emplace_back(value, value + layout[i].size);
    request.argument_addresses.push_back(value);
  }
}

void record_launch(launch request) {
  session& log = driver().log;
  ++log.launch_count;
  if (log.recording) log.launches.push_back(std::move(request));
}

extern "C" {

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,
                        CUstream stream, void** parameters, void** extra) {
  return entry(__func__, [&](driver_state&) {
    const CUlaunchConfig config{grid_x,  grid_y, grid_z, block_x, block_y,
                                block_z, shared, stream, nullptr, 0};
    submit(request_from(&config, function), parameters, extra);
  });
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                   unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,
                                   CUstream stream, void** parameters) {
  return entry(__func__, [&](driver_state&) {
    const CUlaunchConfig config{grid_x,  grid_y, grid_z, block_x, block_y,
                                block_z, shared, stream, nullptr, 0};
    launch request = request_from(&config, function);
    request.cooperative = true;
    submit(std::move(request), parameters, nullptr);
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* count, CUfunction function, int threads,
                                                     std::size_t shared) {
  return entry(__func__, [&](driver_state& d) {
    const function_state& target = d.functions.get(resolve_function(function, current_context()));
    output(count) =
        static_cast<int>(blocks_per_multiprocessor(target, static_cast<std::uint64_t>(threads), shared));
  });
}

}  // extern "C"

EXPORT_SINCE(11060, cuLaunchKernelEx, launch_with_attributes);
EXPORT_SINCE(11080, cuOccupancyMaxActiveClusters, active_clusters);

}  // namespace cuda_double::detail
