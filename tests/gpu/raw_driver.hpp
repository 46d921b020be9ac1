// Calls that a user's own code would make to the CUDA driver, beside tlaunch and without its declarations.
#pragma once

#include <dlfcn.h>

#include <stdexcept>
#include <string>

#include "rig.hpp"

namespace raw {

using stream_handle = cuda::stream_handle;

/// The arguments' types must be exactly the parameters'.
template <class... Arguments>
int status_of(const char* name, Arguments... arguments) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  void* const function = driver != nullptr ? dlsym(driver, name) : nullptr;
  if (function == nullptr) throw std::runtime_error{std::string{"the driver has no "} + name};
  return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

template <class... Arguments>
void call(const char* name, Arguments... arguments) {
  if (const int status = status_of(name, arguments...); status != 0) {
    throw std::runtime_error{std::string{name} + " returned " + std::to_string(status)};
  }
}

inline void* current_context() {
  void* context = nullptr;
  call("cuCtxGetCurrent", &context);
  return context;
}

/// A context of device 0 other than its primary one.
class context {
 public:
  context() {
    call("cuCtxCreate_v2", &handle_, 0U, 0);
    call("cuCtxPopCurrent_v2", &handle_);
  }
  context(const context&) = delete;
  context& operator=(const context&) = delete;
  ~context() { status_of("cuCtxDestroy_v2", handle_); }

  /// Runs `work` with this context current.
  template <class Work>
  void visit(const Work& work) {
    call("cuCtxPushCurrent_v2", handle_);
    work();
    CHECK(current_context() == handle_);
    call("cuCtxPopCurrent_v2", &handle_);
  }

 private:
  void* handle_ = nullptr;
};

/// A stream of the current context.
struct stream {
  explicit stream(bool is_blocking) { call("cuStreamCreate", &handle, is_blocking ? 0U : 1U); }
  stream(const stream&) = delete;
  stream& operator=(const stream&) = delete;
  ~stream() { status_of("cuStreamDestroy_v2", handle); }

  stream_handle handle = nullptr;
};

/// What `work()` puts into a stream, captured in the strictest mode.
class graph {
 public:
  template <class Work>
  graph(stream_handle stream, const Work& work) : stream_(stream) {
    constexpr int global_mode = 0;
    void* captured = nullptr;
    call("cuStreamBeginCapture_v2", stream, global_mode);
    try {
      work();
    } catch (...) {
      status_of("cuStreamEndCapture", stream, &captured);  // or every later case would fail too
      throw;
    }
    call("cuStreamEndCapture", stream, &captured);
    call("cuGraphInstantiateWithFlags", &executable_, captured, 0ULL);
    call("cuGraphDestroy", captured);
  }
  graph(const graph&) = delete;
  graph& operator=(const graph&) = delete;
  ~graph() { status_of("cuGraphExecDestroy", executable_); }

  void replay() const {
    call("cuGraphLaunch", executable_, stream_);
    call("cuStreamSynchronize", stream_);
  }

 private:
  stream_handle stream_;
  void* executable_ = nullptr;
};

/// A function that the user has loaded into the current context.
struct function {
  function(const std::string& path, const char* name) {
    call("cuModuleLoadData", &module, test::read_text(path).c_str());
    call("cuModuleGetFunction", &handle, module, name);
  }
  function(const function&) = delete;
  function& operator=(const function&) = delete;
  ~function() { status_of("cuModuleUnload", module); }

  void* module = nullptr;
  cuda::function_handle handle = nullptr;
};

}  // namespace raw
