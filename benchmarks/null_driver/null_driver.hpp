#pragma once

// In the C calling conventions a function may ignore trailing arguments, so each entry point declares only
// the ones that it writes to.

#define SUCCEEDS(name) \
  extern "C" int name() { return 0; }

#define GIVES_HANDLE(name)               \
  extern "C" int name(void** handle) {   \
    *handle = null_driver::any_handle(); \
    return 0;                            \
  }

#define GIVES_NUMBER(name, number)  \
  extern "C" int name(int* value) { \
    *value = number;                \
    return 0;                       \
  }

namespace null_driver {

inline void* any_handle() {
  alignas(512) static char target;
  return &target;
}

inline int give(int* out, int value) {
  *out = value;
  return 0;
}

/// Up to 1024 threads, and no registers or memory.
inline int function_attribute(int* value, int attribute) { return give(value, attribute == 0 ? 1024 : 0); }

inline int same_address(void** out, void* address) {
  *out = address;
  return 0;
}

}  // namespace null_driver
