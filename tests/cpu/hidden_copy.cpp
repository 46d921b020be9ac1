// A library with its own, hidden copy of the code that numbers runtimes.
#include <tlaunch/cpu/arena.hpp>

namespace cpu = tlaunch::detail::cpu;

extern "C" [[gnu::visibility("default")]] void link_runtime(cpu::heap_locator locate,
                                                            cpu::runtime_link* out) {
  *out = cpu::runtime_link::to(locate);
}
