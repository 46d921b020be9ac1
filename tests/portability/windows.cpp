// tlaunch declares the few Windows functions that it calls. Here those meet the real declarations.
#include "every_backend.cpp"

#if defined(min) || defined(near) || defined(ERROR)
#error "tlaunch brought in the macros of <windows.h>"
#endif

#include <windows.h>
// After <windows.h>, which it needs.
#include <psapi.h>
