# Optional dependencies of the tests, examples and benchmarks. Each target exists only if it was found:
#
#   deps::pfr  deps::cuda_headers  deps::hip_headers  nlohmann_json::nlohmann_json
#
# TLAUNCH_PYTHON is the interpreter of .venv, or else the one on the PATH.

function(tlaunch_find_headers name header)
  string(TOUPPER "TLAUNCH_${name}_DIR" directory)
  find_path(${directory} ${header} ${ARGN})
  if(${directory})
    add_library(deps::${name} INTERFACE IMPORTED)
    target_include_directories(deps::${name} INTERFACE ${${directory}})
  endif()
endfunction()

tlaunch_find_headers(pfr boost/pfr.hpp)

tlaunch_find_headers(hip_headers hip/hip_runtime_api.h PATHS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES include)
if(TARGET deps::hip_headers)
  target_compile_definitions(deps::hip_headers INTERFACE __HIP_PLATFORM_AMD__)
endif()

# Without a toolkit, the CUDA headers that Triton ships will do, with NVIDIA's wheel for the one that they lack.
file(GLOB packages ${PROJECT_SOURCE_DIR}/.venv/lib/python*/site-packages)
tlaunch_find_headers(cuda_headers cuda.h
  PATHS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda ${packages}/triton/backends/nvidia PATH_SUFFIXES include)
if(TARGET deps::cuda_headers)
  find_path(TLAUNCH_CCCL_DIR nv/target
    HINTS ${TLAUNCH_CUDA_HEADERS_DIR} ${TLAUNCH_CUDA_HEADERS_DIR}/cccl ${packages}/nvidia/cuda_cccl/include)
  if(TLAUNCH_CCCL_DIR)
    target_include_directories(deps::cuda_headers INTERFACE ${TLAUNCH_CCCL_DIR})
  endif()
endif()

find_package(nlohmann_json 3 CONFIG QUIET)

find_program(TLAUNCH_PYTHON python3 HINTS ${PROJECT_SOURCE_DIR}/.venv/bin)

# TLAUNCH_TRITON is true if that interpreter can export kernels.
execute_process(COMMAND ${TLAUNCH_PYTHON} -c "import importlib.util as u; print(bool(u.find_spec('triton')))"
  OUTPUT_VARIABLE TLAUNCH_TRITON OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
add_custom_target(tlaunch_kernels)

# TLAUNCH_TORCH_PYTHON can export functions. It is that interpreter if it has PyTorch, or else, in a build of
# everything, the one that `scripts/test --all` makes.
execute_process(COMMAND ${TLAUNCH_PYTHON} -c "import importlib.util as u; print(bool(u.find_spec('torch')))"
  OUTPUT_VARIABLE has_torch OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(has_torch AND TLAUNCH_TRITON)
  set(TLAUNCH_TORCH_PYTHON ${TLAUNCH_PYTHON})
elseif(TLAUNCH_TEST_ALL AND EXISTS ${PROJECT_SOURCE_DIR}/.cache/libraries/requirements.txt)
  set(TLAUNCH_TORCH_PYTHON ${PROJECT_SOURCE_DIR}/.cache/libraries/bin/python)
endif()
