if(NOT TLAUNCH_TRITON)
  return()
endif()
add_custom_target(benchmark_recording USES_TERMINAL VERBATIM
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/python
    ${TLAUNCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/linear.py)
