#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "../../result.hpp"
#include "../device/device_scope.hpp"
#include "../support/text.hpp"

// The part of the driver interface that HIP and CUDA share: the same shapes under different names.
// Handles and device addresses are `void*`; statuses and enums are `int`.
namespace tlaunch::inline v1::detail::gpu {

struct launch_attribute {
  static constexpr int cooperative = 2;
  static constexpr int cluster = 4;
  static constexpr int cluster_policy = 5;
  static constexpr int programmatic_serialization = 6;

  int id;
  alignas(8) std::array<unsigned, 16> value;
};

struct launch_config {
  std::array<unsigned, 3> grid;
  std::array<unsigned, 3> block;
  unsigned shared_bytes;
  void* stream;
  const launch_attribute* attributes;
  unsigned attribute_count;
};

static_assert(sizeof(launch_attribute) == 72 && sizeof(launch_config) == 56);

struct pool_properties {
  int allocation_type = 1;  // pinned
  int handle_types = 0;
  int location_type = 1;  // a device
  int device = 0;
  std::array<std::uint64_t, 9> unused{};
};

static_assert(sizeof(pool_properties) == 88);

/// What a fill or a copy node does. It is never empty.
struct transfer {
  void* target;
  std::size_t bytes;
  const void* source;  ///< Null for a fill.
  unsigned element_bytes;
  unsigned value;
};

namespace code {
inline constexpr int invalid_value = 1;
inline constexpr int out_of_memory = 2;
inline constexpr int no_device = 100;
inline constexpr int invalid_image = 200;
inline constexpr int no_binary_for_gpu = 209;
inline constexpr int invalid_source = 218;
inline constexpr int unsupported_ptx = 222;
inline constexpr int not_found = 500;
}  // namespace code

namespace function_attribute {
inline constexpr int max_threads = 0;
inline constexpr int static_shared_bytes = 1;
inline constexpr int local_bytes = 3;
inline constexpr int registers = 4;
}  // namespace function_attribute

inline constexpr int pointer_attribute_device_address = 3;
inline constexpr int pool_release_threshold = 4;
inline constexpr int capture_mode_relaxed = 2;
inline constexpr int capture_status_active = 1;
inline constexpr unsigned user_object_no_destructor_sync = 1;
inline constexpr unsigned user_object_move = 1;

struct api {
  int (*stream_is_capturing)(void* stream, int* status) = nullptr;
  int (*device_get_count)(int* count) = nullptr;
  int (*device_get_attribute)(int* value, int attribute, int device) = nullptr;
  int (*module_unload)(void* module) = nullptr;
  int (*module_get_function)(void** function, void* module, const char* name) = nullptr;
  int (*function_get_attribute)(int* value, int attribute, void* function) = nullptr;
  int (*occupancy)(int* blocks, void* function, int threads, std::size_t shared_bytes) = nullptr;
  int (*pointer_get_attribute)(void* value, int attribute, void* address) = nullptr;
  int (*allocate)(void** address, std::size_t bytes) = nullptr;
  int (*free)(void* address) = nullptr;
  int (*stream_create)(void** stream, unsigned flags) = nullptr;
  int (*stream_destroy)(void* stream) = nullptr;
  int (*stream_synchronize)(void* stream) = nullptr;

  // Older runtimes lack these.
  int (*launch_with_config)(const launch_config*, void* function, void** parameters, void** extra) = nullptr;
  int (*allocate_async)(void** address, std::size_t bytes, void* stream) = nullptr;
  int (*free_async)(void* address, void* stream) = nullptr;
  int (*exchange_capture_mode)(int* mode) = nullptr;
  int (*stream_get_capture_info)(void* stream, int* status, unsigned long long* id, void** graph,
                                 const void*** dependencies, std::size_t* count) = nullptr;
  int (*user_object_create)(void** object, void* data, void (*destroy)(void*), unsigned count,
                            unsigned flags) = nullptr;
  int (*user_object_release)(void* object, unsigned count) = nullptr;
  int (*graph_retain_user_object)(void* graph, void* object, unsigned count, unsigned flags) = nullptr;

  // For sequences, which launch plainly without them.
  int (*graph_create)(void** graph, unsigned flags) = nullptr;
  int (*graph_destroy)(void* graph) = nullptr;
  int (*graph_add_kernel_node)(void** node, void* graph, void* const* after, std::size_t count,
                               const void* parameters) = nullptr;
  int (*graph_instantiate)(void** executable, void* graph, unsigned long long flags) = nullptr;
  int (*graph_set_kernel_node)(void* executable, void* node, const void* parameters) = nullptr;
  int (*graph_node_set_enabled)(void* executable, void* node, unsigned is_enabled) = nullptr;
  int (*graph_launch)(void* executable, void* stream) = nullptr;
  int (*graph_destroy_executable)(void* executable) = nullptr;

  // For a sequence's workspace, on CUDA alone.
  int (*pool_create)(void** pool, const pool_properties*) = nullptr;
  int (*pool_destroy)(void* pool) = nullptr;
  int (*pool_set_attribute)(void* pool, int attribute, void* value) = nullptr;
  int (*allocate_from_pool)(void** address, std::size_t bytes, void* pool, void* stream) = nullptr;

  int device_count = 0;

  [[nodiscard]] bool has_graphs() const {
    return graph_create != nullptr && graph_destroy != nullptr && graph_add_kernel_node != nullptr &&
           graph_instantiate != nullptr && graph_set_kernel_node != nullptr && graph_launch != nullptr &&
           graph_destroy_executable != nullptr;
  }
};

/// Lets this thread load, allocate and free without invalidating anybody's stream capture.
class relaxed_capture {
 public:
  explicit relaxed_capture(const api& driver)
      : driver_(driver),
        exchanged_(driver.exchange_capture_mode != nullptr && driver.exchange_capture_mode(&mode_) == 0) {}
  relaxed_capture(const relaxed_capture&) = delete;
  relaxed_capture& operator=(const relaxed_capture&) = delete;
  ~relaxed_capture() {
    if (exchanged_) {
      driver_.exchange_capture_mode(&mode_);
    }
  }

 private:
  const api& driver_;
  int mode_ = capture_mode_relaxed;
  bool exchanged_;
};

}  // namespace tlaunch::inline v1::detail::gpu
