#pragma once

#include <atomic>
#include <memory>
#include <utility>

#include "api.hpp"

// A captured graph names kernels by handle, and instantiating it after their code is unloaded crashes the
// driver. Nothing can tell a destructor that such a capture is under way, so the graph is given a reference.
namespace tlaunch::inline v1::detail::gpu {

struct graph_reference {
  std::shared_ptr<const void> kept;  ///< Code, or scratch.
  graph_reference* next = nullptr;

  void push_onto(std::atomic<graph_reference*>& list) {
    next = list.load();
    while (!list.compare_exchange_weak(next, this)) {
    }
  }
};

inline std::atomic<graph_reference*> references_given_up{nullptr};
inline std::atomic<graph_reference*> references_kept_for_good{nullptr};

/// Graphs give up their references in a callback that may not call the driver, so unloading happens here.
inline void drop_references_given_up() {
  for (graph_reference* reference = references_given_up.exchange(nullptr); reference != nullptr;) {
    delete std::exchange(reference, reference->next);
  }
}

inline bool has_user_objects(const api& driver) {
  return driver.stream_get_capture_info != nullptr && driver.user_object_create != nullptr &&
         driver.user_object_release != nullptr && driver.graph_retain_user_object != nullptr;
}

inline void keep_for_good(std::shared_ptr<const void> code) {
  (new graph_reference{std::move(code)})->push_onto(references_kept_for_good);
}

/// Returns the driver's status.
inline int give_to_graph(const api& driver, void* graph, std::shared_ptr<const void> kept) {
  auto* reference = new graph_reference{std::move(kept)};
  const auto give_up = [](void* data) {
    static_cast<graph_reference*>(data)->push_onto(references_given_up);
  };
  void* object = nullptr;
  if (const int created =
          driver.user_object_create(&object, reference, give_up, 1, user_object_no_destructor_sync)) {
    delete reference;
    return created;
  }
  const int retained = driver.graph_retain_user_object(graph, object, 1, user_object_move);
  if (retained != 0) {
    driver.user_object_release(object, 1);
  }
  return retained;
}

}  // namespace tlaunch::inline v1::detail::gpu
