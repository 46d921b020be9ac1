// Counts heap allocations at the level of malloc, so that C code and the loader are seen too.
#include <cerrno>
#include <cstddef>

namespace {
thread_local std::size_t count = 0;
}

namespace test {
std::size_t allocations_so_far() { return count; }
}  // namespace test

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the C library's own names.
extern "C" {

#ifdef TLAUNCH_SANITIZER_OWNS_MALLOC

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, std::size_t),
                                              void (*)(const volatile void*));

[[gnu::constructor]] static void install_hooks() {
  __sanitizer_install_malloc_and_free_hooks([](const volatile void*, std::size_t) { ++count; },
                                            [](const volatile void*) {});
}

#else

void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t elements, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept {
  ++count;
  return __libc_malloc(size);
}

void* calloc(std::size_t elements, std::size_t size) noexcept {
  ++count;
  return __libc_calloc(elements, size);
}

void* realloc(void* block, std::size_t size) noexcept {
  ++count;
  return __libc_realloc(block, size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  ++count;
  return __libc_memalign(alignment, size);
}

int posix_memalign(void** result, std::size_t alignment, std::size_t size) noexcept {
  void* block = aligned_alloc(alignment, size);
  if (block == nullptr) return ENOMEM;
  *result = block;
  return 0;
}

#endif
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
