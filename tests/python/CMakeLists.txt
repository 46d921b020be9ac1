# dlpack.hpp, python.hpp and the Python package.
tlaunch_find_headers(dlpack dlpack/dlpack.h)
tlaunch_add_test(dlpack SOURCES dlpack.cpp NEEDS deps::dlpack)

tlaunch_skip_unless(available python tlaunch_python)
if(NOT available)
  return()
endif()

add_subdirectory(cpython)
add_subdirectory(function)

tlaunch_add_pytest("python: on the GPU" test_gpu.py MODULES torch triton LABELS gpu
  ENVIRONMENT PYTHONPATH=${TLAUNCH_PYTHONPATH})
tlaunch_add_pytest("python: the wheel" test_wheel.py MODULES pip scikit_build_core LABELS slow)

tlaunch_skip_unless(available "python: the CPU and NPU launchers" cpu_triton_cpu npu_double)
if(available)
  tlaunch_add_pytest("python: the CPU and NPU launchers" test_other_backends.py MODULES numpy triton
    ENVIRONMENT PYTHONPATH=${TLAUNCH_PYTHONPATH} TRITON_CPU_KERNELS=$<TARGET_FILE:cpu_triton_cpu>
      ASCEND_HOME_PATH=${TLAUNCH_NPU_DOUBLE_HOME} TRITON_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/triton-cpu)
endif()

find_path(TLAUNCH_TRITON_ASCEND triton/backends/ascend/driver.py PATHS ${PROJECT_SOURCE_DIR}/.cache/triton-ascend
  NO_DEFAULT_PATH)
tlaunch_add_pytest("python: the same launches as triton-ascend" ../npu/ascend/test_same_launches.py
  NEEDS TLAUNCH_TRITON_ASCEND npu_double LABELS npu slow
  ENVIRONMENT PYTHONPATH=${TLAUNCH_PYTHONPATH}:${TLAUNCH_TRITON_ASCEND} ASCEND_HOME_PATH=${TLAUNCH_NPU_DOUBLE_HOME}
    TRITON_ENABLE_TASKQUEUE=0 TRITON_ALWAYS_COMPILE=1 TRITON_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/triton-ascend)

tlaunch_skip_unless(available "python: on the doubles" hip_double cuda_double)
if(NOT available)
  return()
endif()

Python_add_library(probe MODULE WITH_SOABI probe.cpp)
target_link_libraries(probe PRIVATE tlaunch::tlaunch cuda_double)
target_compile_definitions(probe PRIVATE TLAUNCH_FIXTURES="${TLAUNCH_FIXTURES}")
Python_add_library(torch_double MODULE WITH_SOABI torch_double.cpp)

# Triton 3.4 links AMD kernels with an outside linker.
find_program(TLAUNCH_LLD NAMES ld.lld-19 ld.lld-20 ld.lld-21)

# The release is 3.6 for the interpreter's own Triton, or else names a folder of .cache/triton.
function(add_test_with_triton release backend file)
  set(name "python: ${file}, Triton ${release}, ${backend} double")
  file(GLOB triton ${PROJECT_SOURCE_DIR}/.cache/triton/${release}.*)
  if(NOT triton AND NOT release STREQUAL 3.6)
    tlaunch_skip_test(${name} "this Triton is not in .cache/triton")
    return()
  endif()
  string(JOIN : path ${TLAUNCH_PYTHONPATH} ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/tests/doubles/hip ${triton})
  if(NOT "${release} ${backend}" STREQUAL "3.6 hip")
    set(labels slow)
  endif()
  tlaunch_add_pytest(${name} test_${file}.py MODULES numpy triton NEEDS TLAUNCH_LLD LABELS ${labels}
    ENVIRONMENT PYTHONPATH=${path} TLAUNCH_TEST_BACKEND=${backend} TRITON_HIP_LLD_PATH=${TLAUNCH_LLD}
      TRITON_LIBHIP_PATH=$<TARGET_FILE:hip_double> TRITON_LIBCUDA_PATH=$<TARGET_FILE_DIR:cuda_double>
      TRITON_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/triton-${release})
endfunction()

set(TLAUNCH_TRITON_RELEASES 3.4 3.6 3.9 CACHE STRING "The releases of Triton to test the Python package with")
foreach(release IN LISTS TLAUNCH_TRITON_RELEASES)
  foreach(file differential fast_path changes launcher guards preload)
    add_test_with_triton(${release} hip ${file})
  endforeach()
endforeach()
add_test_with_triton(3.6 hip typed)
add_test_with_triton(3.6 cuda differential)
add_test_with_triton(3.6 cuda launcher)
add_test_with_triton(3.6 cuda preload)
