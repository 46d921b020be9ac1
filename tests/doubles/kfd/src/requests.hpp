// The driver's ioctls, each by the type of its argument. One that can fail returns its errno.
#pragma once

#include <linux/kfd_ioctl.h>

#include <cerrno>
#include <type_traits>

#include "command_processor.hpp"

namespace kfd {

inline void serve(kfd_ioctl_get_version_args& request) {
  request = {.major_version = 1, .minor_version = 11};
}

inline void serve(kfd_ioctl_get_process_apertures_new_args& request) {
  constexpr std::uint64_t lds = std::uint64_t{1} << 48;
  constexpr std::uint64_t scratch = std::uint64_t{1} << 49;
  auto* const apertures =
      reinterpret_cast<kfd_process_device_apertures*>(request.kfd_process_device_apertures_ptr);
  const auto room = std::exchange(request.num_of_nodes, the<topology>().processors().size());
  for (std::uint32_t device = 0; device < std::min(room, request.num_of_nodes); ++device) {
    apertures[device] = {.lds_base = lds,
                         .lds_limit = lds + UINT32_MAX,
                         .scratch_base = scratch,
                         .scratch_limit = scratch + UINT32_MAX,
                         .gpuvm_base = 0x1'0000,
                         .gpuvm_limit = (std::uint64_t{1} << 47) - 1,
                         .gpu_id = first_gpu_id + device,
                         .pad = 0};
  }
}

inline void serve(kfd_ioctl_get_clock_counters_args& request) {
  request.gpu_clock_counter = request.cpu_clock_counter = request.system_clock_counter = now();
  request.system_clock_freq = 1'000'000'000;
}

inline void serve(kfd_ioctl_set_xnack_mode_args& request) { request.xnack_enabled = 0; }
inline void serve(kfd_ioctl_get_available_memory_args& request) { request.available = device_memory_bytes; }

inline int serve(kfd_ioctl_alloc_memory_of_gpu_args& request) {
  request.handle = request.va_addr;
  if ((request.flags & KFD_IOC_ALLOC_MEM_FLAGS_USERPTR) != 0) {
    the<memory>().pin(request.va_addr, reinterpret_cast<void*>(request.mmap_offset), request.size);
    return 0;
  }
  request.mmap_offset = 0;
  const bool fits = request.va_addr != 0 && request.size <= device_memory_bytes;
  return fits && the<memory>().allocate(request.va_addr, request.size) ? 0 : ENOMEM;
}

inline void serve(kfd_ioctl_free_memory_of_gpu_args& request) { the<memory>().free(request.handle); }

inline void serve(kfd_ioctl_map_memory_to_gpu_args& request) {
  the<memory>().set_mapped(request.handle, true);
  request.n_success = request.n_devices;
}

inline void serve(kfd_ioctl_unmap_memory_from_gpu_args& request) {
  the<memory>().set_mapped(request.handle, false);
  request.n_success = request.n_devices;
}

inline int serve(kfd_ioctl_create_queue_args& request) {
  if (request.queue_type != KFD_IOC_QUEUE_TYPE_COMPUTE_AQL) {
    return EINVAL;
  }
  const std::span ring{reinterpret_cast<queue::packet*>(request.ring_base_address),
                       request.ring_size / sizeof(queue::packet)};
  request.queue_id = the<command_processor>().add(
      std::make_shared<queue>(static_cast<int>(request.gpu_id - first_gpu_id), ring,
                              *reinterpret_cast<std::uint64_t*>(request.read_pointer_address),
                              *reinterpret_cast<std::uint64_t*>(request.write_pointer_address)));
  request.doorbell_offset = request.queue_id % 1024 * sizeof(std::uint64_t);
  return 0;
}

inline void serve(kfd_ioctl_destroy_queue_args& request) {
  the<command_processor>().remove(request.queue_id);
}

inline void serve(kfd_ioctl_alloc_queue_gws_args& request) {
  the<command_processor>().find(request.queue_id)->is_cooperative = request.num_gws != 0;
  request.first_gws = 0;
}

inline void serve(kfd_ioctl_create_event_args& request) {
  request.event_id = request.event_trigger_data = the<events>().create(request.auto_reset != 0);
  request.event_slot_index = request.event_id % KFD_SIGNAL_EVENT_LIMIT;
  request.event_page_offset =
      request.event_type == KFD_IOC_EVENT_SIGNAL ? 1 : 0;  // any but zero: it has a page
}

inline void serve(kfd_ioctl_destroy_event_args& request) { the<events>().destroy(request.event_id); }
inline void serve(kfd_ioctl_set_event_args& request) { the<events>().set(request.event_id, true); }
inline void serve(kfd_ioctl_reset_event_args& request) { the<events>().set(request.event_id, false); }

inline void serve(kfd_ioctl_wait_events_args& request) {
  std::vector<std::uint32_t> ids;
  for (const auto& event :
       std::span{reinterpret_cast<kfd_event_data*>(request.events_ptr), request.num_events}) {
    ids.push_back(event.event_id);
  }
  const bool happened =
      the<events>().wait(ids, request.wait_for_all != 0, std::chrono::milliseconds{request.timeout});
  request.wait_result = happened ? KFD_IOC_WAIT_RESULT_COMPLETE : KFD_IOC_WAIT_RESULT_TIMEOUT;
}

template <class Request>
int serve_as(void* argument) {
  auto& request = *static_cast<Request*>(argument);
  if constexpr (std::is_void_v<decltype(serve(request))>) {
    serve(request);
    return 0;
  } else {
    return serve(request);
  }
}

/// By number alone: the rest of the code holds the argument's size, which grows from one release to the next.
/// A request that is not known fails, as on a driver that is too old for it.
inline int serve_request(unsigned long code, void* argument) {
  const auto has_no_effect = [](void*) { return 0; };
  static const auto& table = *new std::vector<std::pair<unsigned long, int (*)(void*)>>{
      {AMDKFD_IOC_GET_VERSION, serve_as<kfd_ioctl_get_version_args>},
      {AMDKFD_IOC_GET_PROCESS_APERTURES_NEW, serve_as<kfd_ioctl_get_process_apertures_new_args>},
      {AMDKFD_IOC_GET_CLOCK_COUNTERS, serve_as<kfd_ioctl_get_clock_counters_args>},
      {AMDKFD_IOC_SET_XNACK_MODE, serve_as<kfd_ioctl_set_xnack_mode_args>},
      {AMDKFD_IOC_AVAILABLE_MEMORY, serve_as<kfd_ioctl_get_available_memory_args>},
      {AMDKFD_IOC_ALLOC_MEMORY_OF_GPU, serve_as<kfd_ioctl_alloc_memory_of_gpu_args>},
      {AMDKFD_IOC_FREE_MEMORY_OF_GPU, serve_as<kfd_ioctl_free_memory_of_gpu_args>},
      {AMDKFD_IOC_MAP_MEMORY_TO_GPU, serve_as<kfd_ioctl_map_memory_to_gpu_args>},
      {AMDKFD_IOC_UNMAP_MEMORY_FROM_GPU, serve_as<kfd_ioctl_unmap_memory_from_gpu_args>},
      {AMDKFD_IOC_CREATE_QUEUE, serve_as<kfd_ioctl_create_queue_args>},
      {AMDKFD_IOC_DESTROY_QUEUE, serve_as<kfd_ioctl_destroy_queue_args>},
      {AMDKFD_IOC_ALLOC_QUEUE_GWS, serve_as<kfd_ioctl_alloc_queue_gws_args>},
      {AMDKFD_IOC_CREATE_EVENT, serve_as<kfd_ioctl_create_event_args>},
      {AMDKFD_IOC_DESTROY_EVENT, serve_as<kfd_ioctl_destroy_event_args>},
      {AMDKFD_IOC_SET_EVENT, serve_as<kfd_ioctl_set_event_args>},
      {AMDKFD_IOC_RESET_EVENT, serve_as<kfd_ioctl_reset_event_args>},
      {AMDKFD_IOC_WAIT_EVENTS, serve_as<kfd_ioctl_wait_events_args>},
      {AMDKFD_IOC_ACQUIRE_VM, has_no_effect},
      {AMDKFD_IOC_GET_TILE_CONFIG, has_no_effect},
      {AMDKFD_IOC_SET_CU_MASK, has_no_effect},
      {AMDKFD_IOC_SET_MEMORY_POLICY, has_no_effect},
      {AMDKFD_IOC_SET_SCRATCH_BACKING_VA, has_no_effect},
      {AMDKFD_IOC_SET_TRAP_HANDLER, has_no_effect},
      {AMDKFD_IOC_UPDATE_QUEUE, has_no_effect}};
  for (const auto& [known, handler] : table) {
    if (_IOC_NR(known) == _IOC_NR(code)) {
      return handler(argument);
    }
  }
  return EINVAL;
}

}  // namespace kfd
