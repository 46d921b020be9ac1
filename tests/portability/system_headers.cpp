// tlaunch declares the few functions of the C library that it calls. Here those meet the real declarations,
// and tlaunch meets a header that cannot stand beside <elf.h>.
#ifdef WITH_THE_KERNELS_ELF_HEADER
#include <tlaunch/hip.hpp>
// After tlaunch.
#include <linux/elf.h>

// As in LLVM's ELF.h, which a macro of the same name would break.
enum : unsigned char { EM_AMDGPU = 224, RTLD_NOW = 2, PROT_READ = 1 };
#else
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstddef>
#include <tlaunch/detail/support/platform.hpp>

namespace libc = tlaunch::detail::platform::libc;

static_assert(libc::bind_lazily == (RTLD_LAZY | RTLD_LOCAL) && libc::bind_now == RTLD_NOW);
static_assert(libc::only_if_loaded == RTLD_NOLOAD && libc::close_on_exec == MFD_CLOEXEC);
static_assert(libc::of_the_descriptor == AT_EMPTY_PATH && libc::wants_inode == STATX_INO);
static_assert(libc::call_gettid == SYS_gettid);
#ifdef __x86_64__
static_assert(libc::call_arch_prctl == SYS_arch_prctl);
#endif
static_assert(sizeof(libc::address_info) == sizeof(Dl_info) && offsetof(Dl_info, dli_fname) == 0);
static_assert(offsetof(libc::loaded_object, path) == offsetof(dl_phdr_info, dlpi_name));
static_assert(sizeof(libc::file_facts) == sizeof(struct statx));
static_assert(offsetof(libc::file_facts, inode) == offsetof(struct statx, stx_ino));
static_assert(sizeof(libc::processor_set) == sizeof(cpu_set_t));
#endif
