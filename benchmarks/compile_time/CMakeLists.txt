# `cmake --build BUILD --target benchmark_compile_time` measures with the build's compiler, and with clang 19.
if(NOT TLAUNCH_PYTHON)
  return()
endif()
find_program(TLAUNCH_CLANGXX_19 clang++-19)
add_custom_target(benchmark_compile_time USES_TERMINAL VERBATIM COMMAND_EXPAND_LISTS
  COMMAND ${TLAUNCH_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/measure.py ${CMAKE_CXX_COMPILER}
    $<$<BOOL:${TLAUNCH_CLANGXX_19}>:${TLAUNCH_CLANGXX_19}>
  COMMAND ${TLAUNCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/exports.py ${CMAKE_CXX_COMPILER}
    $<$<BOOL:${TLAUNCH_CLANGXX_19}>:${TLAUNCH_CLANGXX_19}>)
