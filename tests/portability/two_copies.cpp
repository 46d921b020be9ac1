// Loads two libraries that were each built with tlaunch:  two_copies FIRST SECOND
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

#include "every_backend.hpp"

namespace {

struct copy {
  explicit copy(const char* path) : handle(::dlopen(path, RTLD_NOW | RTLD_GLOBAL)) {
    if (handle == nullptr) {
      std::fprintf(stderr, "%s\n", ::dlerror());
      std::abort();
    }
    reinterpret_cast<decltype(&count_launches)>(::dlsym(handle, "count_launches"))(&launches_seen);
  }

  void launch() const {
    reinterpret_cast<decltype(&launch_everywhere)>(::dlsym(handle, "launch_everywhere"))();
  }

  void* handle;
  int launches_seen = 0;
};

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) {
    return 2;
  }
  copy first(arguments[1]);
  copy second(arguments[2]);
  first.launch();
  second.launch();
  first.launch();
  ::dlclose(first.handle);
  second.launch();
  std::printf("first=%d second=%d\n", first.launches_seen, second.launches_seen);
}
