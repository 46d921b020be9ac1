# Compiler settings for tlaunch's own tests, examples and benchmarks.
option(TLAUNCH_WERROR "Treat warnings as errors" ON)
set(TLAUNCH_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them: address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(TLAUNCH_CCACHE ccache)
if(TLAUNCH_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${TLAUNCH_CCACHE})
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  set(TLAUNCH_WARNINGS -Wall -Wextra -Wpedantic -Wconversion)
  if(TLAUNCH_WERROR)
    list(APPEND TLAUNCH_WARNINGS -Werror)
  endif()
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${TLAUNCH_WARNINGS}>")
endif()

if(TLAUNCH_SANITIZE)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=${TLAUNCH_SANITIZE};-fno-sanitize-recover=all;-fno-omit-frame-pointer;-g1>")
  add_link_options(-fsanitize=${TLAUNCH_SANITIZE})
endif()
