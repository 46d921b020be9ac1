// For the HIP double as a DLL, where nothing that it would open exists.
#pragma once

enum { RTLD_LAZY = 1, RTLD_NOW = 2, RTLD_NOLOAD = 4, RTLD_LOCAL = 0 };

struct Dl_info {
  const char* dli_fname;
};

inline void* dlopen(const char* /*path*/, int /*flags*/) { return nullptr; }
inline void* dlsym(void* /*library*/, const char* /*symbol*/) { return nullptr; }
inline int dlclose(void* /*library*/) { return 0; }
inline int dladdr(const void* /*address*/, Dl_info* /*out*/) { return 0; }
