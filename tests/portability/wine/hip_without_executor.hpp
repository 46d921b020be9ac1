// Completes the HIP double as a DLL. It records launches and runs none, since its executor needs ucontext.h.
#pragma once

#include "../../doubles/hip/src/executor.hpp"

namespace hip_double {

extern const int linked_release = 700;

twin_entry find_twin(std::uint64_t /*hash*/, const std::string& /*kernel*/) { return nullptr; }
outcome execute(const execution& /*job*/) { return {1, "this build has no executor"}; }

}  // namespace hip_double
