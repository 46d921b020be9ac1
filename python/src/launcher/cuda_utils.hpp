#pragma once

#include <cstddef>
#include <tlaunch/cuda.hpp>
#include <utility>

#include "../cpython/native_type.hpp"

// What Triton's `CudaUtils` asks of the driver, beside loading binaries.
namespace tlaunch::detail::python {

inline const cuda::driver& cuda_driver() { return *opened<cuda::driver>::get().value(); }

/// A thread that has no context yet is given that of device 0.
inline int current_cuda_device() {
  device_scope<cuda::driver> scope;
  without_gil([&] { return scope.enter({}); }).value();
  return scope.where().device;
}

inline object cuda_capability(int device) {
  int major = 0;
  int minor = 0;
  cuda_driver()
      .read_attributes(
          device, {{cuda::attribute_capability_major, &major}, {cuda::attribute_capability_minor, &minor}})
      .value();
  return own(Py_BuildValue("(ii)", major, minor));
}

inline void set_printf_bytes(std::size_t wanted) {
  constexpr int printf_fifo = 1;
  current_cuda_device();
  const cuda::driver& api = cuda_driver();
  if (api.context_get_limit == nullptr || api.context_set_limit == nullptr) {
    throw fail(errc::runtime_not_found, {"the driver lacks cuCtxGetLimit or cuCtxSetLimit"});
  }
  std::size_t bytes = 0;
  api.check(api.context_get_limit(&bytes, printf_fifo), "cuCtxGetLimit").value();
  // The driver refuses any change once a kernel has printed.
  if (bytes != wanted) {
    api.check(without_gil([&] { return api.context_set_limit(printf_fifo, wanted); }), "cuCtxSetLimit")
        .value();
  }
}

/// For blocks of 128 threads, as in Triton.
inline int max_active_clusters(void* function, int shared_bytes, const grid& cluster) {
  const cuda::driver& api = cuda_driver();
  for (const auto& [attribute, value] : {std::pair{cuda::function_max_dynamic_shared, shared_bytes},
                                         {cuda::function_non_portable_cluster, 1}}) {
    api.check(api.function_set_attribute(function, attribute, value), "cuFuncSetAttribute").value();
  }
  gpu::binding<cuda::driver> bound;
  bound.block = {128, 1, 1};
  bound.shared_bytes = static_cast<unsigned>(shared_bytes);
  bound.add_attribute(gpu::launch_attribute::cluster, gpu::narrow(cluster));
  const gpu::launch_config one_cluster = bound.config_for(cluster, nullptr);
  int clusters = 0;
  api.check(api.cluster_occupancy(&clusters, function, &one_cluster), "cuOccupancyMaxActiveClusters").value();
  return clusters;
}

}  // namespace tlaunch::detail::python
