// Completes the HIP double as a DLL. It records launches and runs none, since the interpreter needs LLVM.
#pragma once

namespace hip_double {

extern const int linked_release = 700;

}  // namespace hip_double
