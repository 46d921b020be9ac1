#pragma once

// The typed layer must dissolve into a few stores at the call site, and error text must stay out of the way.
#define TLAUNCH_INLINE [[gnu::always_inline]] inline
#define TLAUNCH_COLD [[gnu::cold, gnu::noinline]]

// Marks a function that throws, or that cleans up after a user's exception. Without exceptions it gets
// another symbol, so the linker never hands one kind of file the other kind's copy. Generated headers use it,
// so its name is fixed.
#ifdef __cpp_exceptions
#define TLAUNCH_THROWS
#else
#define TLAUNCH_THROWS [[gnu::abi_tag("no_exceptions")]]
#endif
