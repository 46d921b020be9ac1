// The libraries that the build made from the fixtures.
#pragma once

#include <dlfcn.h>
#include <unistd.h>

#include <fstream>
#include <string>

#include "scenarios.hpp"
#include "support/test.hpp"

namespace test {

inline std::string built(const std::string& name) { return TLAUNCH_CPU_BUILT "/lib" + name + ".so"; }

inline scenario::library triton_shared() {
  return {tl::cpu::module::from_file(built("cpu_triton_shared")), tl::cpu::triton_shared};
}

inline scenario::library triton_cpu() {
  return {tl::cpu::module::from_file(built("cpu_triton_cpu")), tl::cpu::triton_cpu};
}

/// Not for use inside an assertion until it has been called once, since it may skip the case.
inline long resident_kilobytes() {
  if (::dlsym(RTLD_DEFAULT, "__asan_init") != nullptr) {
    skip("AddressSanitizer holds on to memory, and finds leaks by itself");
  }
  std::ifstream sizes("/proc/self/statm");
  long total = 0;
  long resident = 0;
  sizes >> total >> resident;
  REQUIRE(resident > 0);
  return resident * ::sysconf(_SC_PAGESIZE) / 1024;
}

}  // namespace test
