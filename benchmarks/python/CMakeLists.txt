# `cmake --build BUILD --target benchmark_python` times launches from Python: into the do-nothing driver, then on
# the GPU if there is one. `benchmark_operators` times public libraries on the GPU, if Python has them, and
# `benchmark_first_calls` their first calls in a new process. `benchmark_functions` times `tlaunch.function`.
if(NOT TARGET tlaunch_python)
  return()
endif()

add_library(raw_launch MODULE raw_launch.cpp)
target_compile_options(raw_launch PRIVATE -O2)

set(environment ${CMAKE_COMMAND} -E env --modify PYTHONPATH=path_list_prepend:${TLAUNCH_PYTHONPATH})
set(null_folder $<TARGET_FILE_DIR:null_cuda>)
set(launch ${TLAUNCH_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/launch.py $<TARGET_FILE:raw_launch>)
add_custom_target(benchmark_python USES_TERMINAL VERBATIM DEPENDS tlaunch_python raw_launch null_cuda
  COMMAND ${environment} TRITON_LIBCUDA_PATH=${null_folder} ${launch} --null $<TARGET_FILE:null_cuda>
  COMMAND ${environment} ${launch})

add_custom_target(benchmark_operators USES_TERMINAL VERBATIM DEPENDS tlaunch_python
  COMMAND ${environment} --modify PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/libraries
    ${TLAUNCH_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/whole_operators.py)

add_custom_target(benchmark_first_calls USES_TERMINAL VERBATIM DEPENDS tlaunch_python
  COMMAND ${environment} --modify PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/libraries
    ${TLAUNCH_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/first_calls.py)

add_custom_target(benchmark_functions USES_TERMINAL VERBATIM DEPENDS tlaunch_python
  COMMAND ${environment} --modify PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/libraries
    ${TLAUNCH_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/functions.py
    "$<$<TARGET_EXISTS:bench_decode>:--decode=$<TARGET_FILE:bench_decode>>" COMMAND_EXPAND_LISTS)

# `benchmark_export_function` times the export of a function of FLA's, and needs no GPU.
add_custom_target(benchmark_export_function USES_TERMINAL VERBATIM DEPENDS tlaunch_python
  COMMAND ${environment} ${TLAUNCH_TORCH_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/export_function.py)
