// Entry points for modules and their functions.
#pragma once

#include "queues.hpp"

namespace hip_double {

// The real loader keeps pointing into the caller's image.
inline void check_image(const module& loaded) {
  if (std::memcmp(loaded.image, loaded.image_copy.data(), loaded.image_copy.size()) != 0) {
    violation("a module's image was changed or freed before hipModuleUnload");
  }
}

inline void load_module(handle* made, const void* image) {
  require(made != nullptr && image != nullptr);
  if (the().release < 602 && std::strncmp(static_cast<const char*>(image), "CCOB", 4) == 0) {
    refuse_violation("a compressed bundle crashes the runtime before ROCm 6.2", invalid_image);
  }
  auto loaded = std::make_shared<module>();
  loaded->code = read_code_object(image, device_at(this_thread.device).target);
  loaded->device = this_thread.device;
  loaded->image = image;
  loaded->image_copy.assign(static_cast<const char*>(image), loaded->code.image_size);
  the().modules[*made = new_handle()] = loaded;
}

inline const function& function_from(handle given) {
  require(given != nullptr, invalid_handle);
  const auto found = the().functions.find(given);
  if (found == the().functions.end() || !found->second.owner->loaded) {
    refuse_violation("a function is unknown, or its module was unloaded", invalid_handle);
  }
  return found->second;
}

inline std::uint32_t blocks_per_multiprocessor(const function& kernel, std::uint64_t block, std::size_t lds) {
  const auto& gpu = device_at(kernel.owner->device);
  lds += kernel.info->static_lds;
  const auto by_threads = gpu.limit(max_threads_per_multiprocessor) / block;
  return static_cast<std::uint32_t>(lds == 0 ? by_threads
                                             : std::min(by_threads, gpu.limit(max_shared_per_block) / lds));
}

HIP_DOUBLE_EXPORT int hipModuleLoadData(handle* made, const void* image) {
  return enter(__func__, [&] { load_module(made, image); });
}

HIP_DOUBLE_EXPORT int hipModuleLoadDataEx(handle* made, const void* image, unsigned /*option_count*/,
                                          int* /*options*/, void** /*option_values*/) {
  return enter(__func__, [&] { load_module(made, image); });
}

HIP_DOUBLE_EXPORT int hipModuleUnload(handle given) {
  return enter(__func__, [&] {
    const auto loaded = find(the().modules, given);
    forbid_during_strict_capture();
    check_image(*loaded);
    if (may_run_later({},
                      [&](const work& task) { return task.launch && task.launch->kernel.owner == loaded; })) {
      violation("a module is unloaded while queued work uses it");
    }
    loaded->loaded = false;
    the().modules.erase(given);
  });
}

HIP_DOUBLE_EXPORT int hipModuleGetFunction(handle* found, handle given, const char* name) {
  return enter(__func__, [&] {
    const auto loaded = find(the().modules, given);
    require(found != nullptr && name != nullptr);
    check_image(*loaded);
    if (loaded->device != this_thread.device) {
      refuse_violation("hipModuleGetFunction with another device current aborts up to ROCm 6.3",
                       invalid_device);
    }
    const auto info = std::ranges::find(loaded->code.kernels, name, &kernel_info::name);
    require(info != loaded->code.kernels.end(), not_found);
    auto& id = loaded->functions[name];
    if (id == nullptr) {
      id = new_handle();
      the().functions[id] = {.owner = loaded, .info = &*info};
    }
    *found = id;
  });
}

HIP_DOUBLE_EXPORT int hipFuncGetAttribute(int* value, int which, handle given) {
  return enter(__func__, [&] {
    const auto& kernel = function_from(given);
    const auto& info = *kernel.info;
    const std::map<int, std::uint32_t> attributes{
        {0, info.max_block},
        {1, info.static_lds},
        {3, info.private_bytes},
        {4, info.registers},
        {8, device_at(kernel.owner->device).limit(max_shared_per_block) - info.static_lds}};
    require(attributes.contains(which));
    output(value) = static_cast<int>(attributes.at(which));
  });
}

HIP_DOUBLE_EXPORT int hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, handle given, int block,
                                                                         std::size_t lds) {
  return enter(__func__, [&] {
    const auto& kernel = function_from(given);
    require(block > 0);
    if (kernel.owner->device != this_thread.device) {
      refuse_violation("occupancy is asked for with another device current", invalid_device);
    }
    output(blocks) =
        static_cast<int>(blocks_per_multiprocessor(kernel, static_cast<std::uint64_t>(block), lds));
  });
}

}  // namespace hip_double
