# tlaunch defines no macro but its own, and those of the standard headers that it includes.
# cmake -DCOMPILER=<command> -DHEADER=<the single header> -DSCRATCH=<file> -P macros.cmake
cmake_minimum_required(VERSION 3.25)

function(macros_of source out)
  execute_process(COMMAND ${COMPILER} -std=c++20 -x c++ -w -E -dM ${source}
    OUTPUT_VARIABLE definitions COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "#define [A-Za-z0-9_]+" ${out} "${definitions}")
  set(${out} ${${out}} PARENT_SCOPE)
endfunction()

# The name of a standard header has neither a folder nor an ending.
file(STRINGS ${HEADER} standard REGEX "^#include <[a-z_]+>")
list(JOIN standard "\n" standard)
file(WRITE ${SCRATCH} "${standard}\n")

macros_of(${SCRATCH} expected)
macros_of(${HEADER} found)
if(NOT "#define TLAUNCH_VERSION" IN_LIST found)
  message(FATAL_ERROR "the compiler listed none of tlaunch's macros")
endif()
list(REMOVE_ITEM found ${expected})
list(FILTER found EXCLUDE REGEX " TLAUNCH_")
if(found)
  message(FATAL_ERROR "tlaunch's headers leak: ${found}")
endif()
