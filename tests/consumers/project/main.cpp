// A user's program. It launches a kernel, and prints the result and tlaunch's version.
#if __has_include(<tlaunch/tlaunch.hpp>)
#include <tlaunch/tlaunch.hpp>
#else
#include <tlaunch/cpu.hpp>
#endif

#include <cstdio>

int main() {
  const tlaunch::cpu::kernel<int*, int> add{
      "add", [](tlaunch::program id, int* sum, int step) { *sum += id.x * step; }};
  int sum = 0;
  add({.grid = {4}}, &sum, 7);
  std::printf("%d from %d.%d.%d\n", sum, TLAUNCH_VERSION / 10000, TLAUNCH_VERSION / 100 % 100,
              TLAUNCH_VERSION % 100);
}
