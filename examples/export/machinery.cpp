// Compiles once what every exported kernel needs, for the files that declare it extern.
#include <tlaunch/cuda.hpp>
#include <tlaunch/exported.hpp>
#include <tlaunch/hip.hpp>

template class tlaunch::exported::machinery<tlaunch::cuda::backend>;
template class tlaunch::exported::machinery<tlaunch::hip::backend>;
