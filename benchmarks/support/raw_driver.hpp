#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>

// The hand-written side of a benchmark: a driver's own entry points, with nothing of tlaunch.
namespace bench {

inline std::string fixture(const std::string& name) { return TLAUNCH_FIXTURES "/triton-3.6/" + name; }

inline std::string read_all(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

inline void check(int status) {
  if (status != 0) [[unlikely]] {
    throw std::runtime_error("a driver call failed with " + std::to_string(status));
  }
}

class raw_driver {
 public:
  using launch_function = int(void*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                              void*, void**, void**);

  explicit raw_driver(const char* library) : handle_(dlopen(library, RTLD_NOW)) {
    if (handle_ == nullptr) {
      throw std::runtime_error(dlerror());
    }
  }

  template <class Function>
  Function* find(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr) {
      throw std::runtime_error(dlerror());
    }
    return reinterpret_cast<Function*>(address);
  }

  /// A kernel among the sm_90 fixtures, in the current CUDA context.
  [[nodiscard]] void* load_cuda(const std::string& name) const {
    void* module = nullptr;
    void* function = nullptr;
    check(find<int(void**, const void*)>("cuModuleLoadData")(
        &module, read_all(fixture("sm_90/" + name + ".cubin")).data()));
    check(find<int(void**, void*, const char*)>("cuModuleGetFunction")(&function, module, name.c_str()));
    return function;
  }

 private:
  void* handle_;
};

}  // namespace bench
