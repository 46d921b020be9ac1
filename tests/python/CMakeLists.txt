# The Python package, python.hpp and dlpack.hpp.
tlaunch_skip_unless(available python tlaunch_python)
if(NOT available)
  return()
endif()

string(JOIN : path ${TLAUNCH_PYTHONPATH} ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/../doubles/hip)
tlaunch_add_pytest("python: on the GPU" test_gpu.py MODULES torch triton LABELS gpu ENVIRONMENT PYTHONPATH=${path})

if(TARGET cuda_double)
  Python_add_library(probe MODULE WITH_SOABI probe.cpp)
  target_link_libraries(probe PRIVATE tlaunch::tlaunch cuda_double)
  target_compile_definitions(probe PRIVATE TLAUNCH_FIXTURES="${TLAUNCH_FIXTURES}")
endif()
