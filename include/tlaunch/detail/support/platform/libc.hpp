#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#ifndef _WIN32

// The C library's functions that no standard header declares. Its own headers would hand the user thousands
// of macros, and those of <link.h> break <linux/elf.h> and LLVM's ELF.h. Each is bound to its symbol by a
// label, so it cannot clash with the system's declaration.
namespace tlaunch::inline v1::detail::platform::libc {

inline constexpr int bind_lazily = 1;
inline constexpr int bind_now = 2;
inline constexpr int only_if_loaded = 4;
inline constexpr unsigned close_on_exec = 1;
inline constexpr int of_the_descriptor = 0x1000;
inline constexpr unsigned wants_inode = 0x100;

/// `Dl_info`.
struct address_info {
  const char* path;
  std::array<void*, 3> rest;
};

/// The start of `dl_phdr_info`.
struct loaded_object {
  std::uintptr_t base;
  const char* path;
};

/// `struct statx`, which unlike `struct stat` is the same on every processor.
struct file_facts {
  std::array<std::uint64_t, 4> before;
  std::uint64_t inode;
  std::array<std::uint64_t, 27> after;
};

/// `cpu_set_t`.
using processor_set = std::array<std::uint64_t, 16>;

#pragma GCC visibility push(default)
void* dlopen(const char* path, int flags) noexcept __asm__("dlopen");
void* dlsym(void* handle, const char* symbol) noexcept __asm__("dlsym");
char* dlerror() noexcept __asm__("dlerror");
int dlclose(void* handle) noexcept __asm__("dlclose");
int dladdr(const void* address, address_info* out) noexcept __asm__("dladdr");
int dl_iterate_phdr(int (*visit)(loaded_object*, std::size_t, void*), void* data) __asm__("dl_iterate_phdr");
int memfd_create(const char* name, unsigned flags) noexcept __asm__("memfd_create");
long write(int file, const void* bytes, std::size_t count) __asm__("write");
int close(int file) __asm__("close");
int statx(int file, const char* path, int flags, unsigned wanted, file_facts* out) noexcept __asm__("statx");
int getpid() noexcept __asm__("getpid");
int gettid() noexcept __asm__("gettid");
long syscall(long number, ...) noexcept __asm__("syscall");
int sched_getaffinity(int thread, std::size_t bytes, processor_set* out) noexcept
    __asm__("sched_getaffinity");
int get_nprocs() noexcept __asm__("get_nprocs");
#pragma GCC visibility pop

#if defined(__x86_64__)
inline constexpr long call_gettid = 186;
inline constexpr long call_arch_prctl = 158;
#elif defined(__aarch64__)
inline constexpr long call_gettid = 178;
#endif

}  // namespace tlaunch::inline v1::detail::platform::libc

#endif
