# The functions keep these policies, whatever the project's are. Under older ones, Ninja exports at every build.
cmake_policy(VERSION 3.16...3.25)

include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/tlaunch-targets.cmake")

include("${CMAKE_CURRENT_LIST_DIR}/add_kernel.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/cpu_library.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/cpu_parallel.cmake")
get_target_property(_tlaunch_include tlaunch::tlaunch INTERFACE_INCLUDE_DIRECTORIES)
set_property(GLOBAL PROPERTY _TLAUNCH_CPU_RUNTIME "${_tlaunch_include}/tlaunch/cpu/runtime.cpp")
unset(_tlaunch_include)
_tlaunch_add_parallel_target("")
