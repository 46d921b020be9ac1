// Entry points that launch kernels, with the checks of each release in the runtime's own order.
#pragma once

#include "api_memory.hpp"
#include "api_module.hpp"
#include "executor.hpp"

namespace hip_double {

struct launch_request {
  handle kernel;
  dim3 grid;
  dim3 block;
  std::uint32_t lds;
  void** params;
  void** extra;
  bool cooperative = false;
  dim3 cluster{1, 1, 1};
};

inline std::uint64_t volume(const dim3& size) { return std::uint64_t{size[0]} * size[1] * size[2]; }

inline std::uint32_t largest_grid_y_and_z() {
  return the().release < 600 ? 0x7FFFFFFF : the().release < 700 ? 2097151 : 0xFFFFFFFF;
}

inline void check_grid(const launch_request& request, const device& gpu) {
  require(request.grid[0] <= gpu.limit(max_grid_x) && request.grid[1] <= largest_grid_y_and_z() &&
          request.grid[2] <= largest_grid_y_and_z());
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (std::uint64_t{request.grid[axis]} * request.block[axis] > 0xFFFFFFFF) {
      require(the().release < 700);
      require(axis != 0, invalid_configuration);
      refuse_violation("grid times block wraps around 2^32 in y or z");
    }
  }
}

inline const function& checked_function(const launch_request& request, int device) {
  const auto& kernel = function_from(request.kernel);
  const auto& gpu = device_at(device);
  require(request.params == nullptr || request.extra == nullptr);
  const auto has_zero = [](const dim3& size) { return std::ranges::count(size, 0U) > 0; };
  require(!has_zero(request.grid) && !has_zero(request.block),
          the().release == 602 ? invalid_configuration : invalid_value);
  require(request.lds <= gpu.limit(max_shared_per_block) &&
          volume(request.block) <= gpu.limit(max_threads_per_block));
  require(kernel.info->parameters.empty() || request.params != nullptr || request.extra != nullptr);
  require(kernel.owner->device == device, invalid_device);
  require(volume(request.block) <= kernel.info->max_block, launch_failure);
  if (request.lds + kernel.info->static_lds > gpu.limit(max_shared_per_block)) {
    refuse_violation("static and dynamic LDS together exceed the device's");
  }
  const auto is_lds_size = [](const parameter& hidden) { return hidden.kind == "hidden_dynamic_lds_size"; };
  if (the().release < 601 && std::ranges::any_of(kernel.info->hidden, is_lds_size)) {
    refuse_violation("hidden_dynamic_lds_size crashes the runtime before ROCm 6.1");
  }
  if (request.cooperative) {
    require(gpu.limit(cooperative_launch) != 0, launch_failure);
    const std::uint64_t resident = blocks_per_multiprocessor(kernel, volume(request.block), request.lds);
    require(volume(request.grid) <= resident * gpu.limit(multiprocessor_count), cooperative_too_large);
  }
  return kernel;
}

/// Where parameter `index` is, in either form of passing arguments.
inline const void* argument(const launch_request& request, const kernel_info& info, std::size_t index) {
  if (request.params != nullptr) {
    if (request.params[index] == nullptr) {
      refuse_violation("a pointer in kernelParams is null");
    }
    return request.params[index];
  }
  const auto tag = [&](int at) { return reinterpret_cast<std::uintptr_t>(request.extra[at]); };
  require(tag(0) == 1 && tag(2) == 2 && tag(4) == 3 && tag(1) != 0 && tag(3) != 0);
  if (*static_cast<const std::size_t*>(request.extra[3]) < info.explicit_bytes) {
    refuse_violation("the buffer in `extra` is shorter than the kernel's parameters");
  }
  return static_cast<const std::byte*>(request.extra[1]) + info.parameters[index].offset;
}

inline void fill_hidden_arguments(dispatch& job, const launch_request& request) {
  for (const auto& [offset, size, kind] : job.kernel.info->hidden) {
    const bool is_count = kind.starts_with("hidden_block_count_");
    if (is_count || kind.starts_with("hidden_group_size_")) {
      const auto value =
          (is_count ? request.grid : request.block).at(static_cast<std::size_t>(kind.back() - 'x'));
      std::memcpy(&job.kernarg[offset], &value, std::min(size, sizeof value));
    } else if (kind == "hidden_dynamic_lds_size") {
      std::memcpy(&job.kernarg[offset], &request.lds, std::min(size, sizeof request.lds));
    }
  }
}

/// Copies the arguments now, by the code object's offsets and sizes, as the runtime does.
inline work kernel_work(const launch_request& request, const function& kernel) {
  check_image(*kernel.owner);
  const auto& info = *kernel.info;
  auto job = std::make_shared<dispatch>(
      dispatch{.kernel = kernel, .kernarg = std::vector<std::byte>(info.segment_bytes)});
  work task{.run = [] {}, .launch = job};
  for (std::size_t index = 0; index < info.parameters.size(); ++index) {
    const auto& [offset, size, kind] = info.parameters[index];
    std::memcpy(&job->kernarg[offset], argument(request, info, index), size);
    if (kind == "global_buffer") {
      std::uintptr_t address = 0;
      std::memcpy(&address, &job->kernarg[offset], sizeof address);
      if (auto* const memory = allocation_at(address)) {
        task.uses.push_back(memory);
      }
    }
  }
  fill_hidden_arguments(*job, request);

  auto& record = job->record;
  record.kernel = info.name.c_str();
  record.kernarg_size = info.explicit_bytes;
  std::ranges::copy(request.grid, record.grid);
  std::ranges::copy(request.block, record.block);
  std::ranges::copy(request.cluster, record.cluster);
  record.shared_bytes = request.lds;
  record.device = kernel.owner->device;
  record.cooperative = static_cast<int>(request.cooperative);
  record.function = request.kernel;
  if constexpr (HIP_DOUBLE_RUNS_KERNELS != 0) {
    if (the().launch_mode == mode::execute && amdgpu::can_run(processor_of(device_at(record.device)))) {
      task.run = [job] { execute(*job); };
    }
  }
  return task;
}

inline void record_launch(const work& task, handle on, origin source) {
  auto& kept = the().launches.emplace_back(*task.launch);
  kept.record.kernarg = kept.kernarg.data();
  kept.record.stream = on;
  kept.record.source = source;
  for (const auto* memory : task.uses) {
    if (memory->released && (!memory->in_graph || source != origin::replayed)) {
      violation(kept.kernel.info->name + " is given memory that was freed");
    }
  }
}

inline void launch(const launch_request& request, handle on) {
  auto& queue = stream_from(on);
  check_grid(request, device_at(queue.device));
  require(queue.device == this_thread.device || the().release < 700, invalid_handle);
  const auto& kernel = checked_function(request, queue.device);
  if (the().launch_mode == mode::discard) {
    for (std::size_t index = 0; index < kernel.info->parameters.size(); ++index) {
      argument(request, *kernel.info, index);
    }
    return;
  }
  const auto task = kernel_work(request, kernel);
  if (queue.capturing && request.cooperative && the().release < 700) {
    violation("a cooperative launch escapes the capture and runs at once, up to ROCm 6.3");
    enqueue(queue, task);
    record_launch(task, on, origin::direct);
    return;
  }
  submit(queue, task);
  record_launch(task, on, queue.capturing ? origin::captured : origin::direct);
}

HIP_DOUBLE_EXPORT int hipModuleLaunchKernel(handle kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                            unsigned block_x, unsigned block_y, unsigned block_z,
                                            unsigned lds, handle on, void** params, void** extra) {
  return enter(__func__, [&] {
    launch({kernel, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, lds, params, extra}, on);
  });
}

HIP_DOUBLE_EXPORT int hipModuleLaunchCooperativeKernel(handle kernel, unsigned grid_x, unsigned grid_y,
                                                       unsigned grid_z, unsigned block_x, unsigned block_y,
                                                       unsigned block_z, unsigned lds, handle on,
                                                       void** params) {
  return enter(__func__, [&] {
    launch({kernel, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, lds, params, nullptr, true}, on);
  });
}

struct launch_attribute {
  int id;
  alignas(8) std::array<std::uint32_t, 16> value;
};

struct launch_config {
  dim3 grid;
  dim3 block;
  std::uint32_t lds;
  handle stream;
  const launch_attribute* attributes;
  std::uint32_t attribute_count;
};

static_assert(sizeof(launch_attribute) == 72 && sizeof(launch_config) == 56);

HIP_DOUBLE_EXPORT int hipDrvLaunchKernelEx(const launch_config* config, handle kernel, void** params,
                                           void** extra) {
  return enter(__func__, [&] {
    constexpr int cooperative = 2;
    constexpr int cluster = 4;
    require(config != nullptr && (config->attributes != nullptr || config->attribute_count == 0));
    launch_request request{kernel, config->grid, config->block, config->lds, params, extra};
    for (const auto& [id, value] : std::span{config->attributes, config->attribute_count}) {
      require(id == cooperative || id == cluster);
      if (id == cooperative) {
        request.cooperative = value[0] != 0;
      } else {
        request.cluster = {value[0], value[1], value[2]};
      }
    }
    for (std::size_t axis = 0; axis < 3; ++axis) {
      require(request.cluster[axis] != 0 && request.grid[axis] % request.cluster[axis] == 0);
    }
    require(volume(request.cluster) == 1 || device_at(this_thread.device).target.starts_with("gfx125"),
            not_supported);
    launch(request, config->stream);
  });
}

}  // namespace hip_double
