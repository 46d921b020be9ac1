// User objects: resources of the caller's that live as long as a graph, or any executable made from it.
#include <utility>

#include "state.hpp"

namespace cuda_double::detail {
namespace {

thread_local bool destructor_running = false;

void release_object(CUuserObject handle, unsigned count) {
  user_object_state& object = driver().user_objects.get(handle);
  require(count > 0 && count <= object.references, "there are not that many references");
  object.references -= count;
  if (object.references > 0) return;
  driver().released_objects.push_back(object);
  driver().user_objects.remove(handle);
}

CUresult create_object(CUuserObject* object, void* data, CUhostFn destroy, unsigned references,
                       unsigned flags) {
  return entry("cuUserObjectCreate", [&](driver_state& d) {
    require(destroy != nullptr && references > 0, "an object needs a destructor and a reference");
    require(flags == CU_USER_OBJECT_NO_DESTRUCTOR_SYNC, "this flag is required");
    output(object) = d.user_objects.add({destroy, data, references});
  });
}

}  // namespace

void retain_user_objects(const graph_state& graph) {
  for (CUuserObject object : graph.user_objects) ++driver().user_objects.get(object).references;
}

void release_user_objects(const graph_state& graph) {
  for (CUuserObject object : graph.user_objects) release_object(object, 1);
}

bool in_destructor() { return destructor_running; }

void run_destructors(std::unique_lock<std::mutex>& lock) {
  const std::vector<user_object_state> released = std::exchange(driver().released_objects, {});
  lock.unlock();
  for (const user_object_state& object : released) {
    destructor_running = true;
    object.destroy(object.data);
    destructor_running = false;
  }
}

extern "C" {

CUresult cuUserObjectRelease(CUuserObject object, unsigned count) {
  return entry(__func__, [&](driver_state&) { release_object(object, count); });
}

CUresult cuGraphRetainUserObject(CUgraph graph, CUuserObject object, unsigned count, unsigned flags) {
  return entry(__func__, [&](driver_state& d) {
    std::vector<CUuserObject>& held = d.graphs.get(graph).user_objects;
    unsigned& references = d.user_objects.get(object).references;
    require(count > 0 && flags <= CU_GRAPH_USER_OBJECT_MOVE, "the count or the flags are invalid");
    if (flags == 0) references += count;
    require(count <= references, "there are not that many references to move");
    held.insert(held.end(), count, object);
  });
}

}  // extern "C"

EXPORT_SINCE(11030, cuUserObjectCreate, create_object);

}  // namespace cuda_double::detail
