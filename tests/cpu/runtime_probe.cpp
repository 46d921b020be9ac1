// A kernel that hands the runtime's private functions to a test.
#include "runtime_probe.hpp"

#include <cstdlib>

extern "C" {

// NOLINTNEXTLINE(readability-identifier-naming): MLIR's name
void memrefCopy(std::int64_t element_bytes, const void* from, const void* to);
float __truncsfbf2(float value);

void probe(const test::visitor* visitor, int, int, int, int, int, int) {
  visitor->visit({std::malloc, std::calloc, std::aligned_alloc, std::free, memrefCopy, __truncsfbf2});
}

}  // extern "C"
