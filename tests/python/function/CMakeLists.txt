# tlaunch.function and tlaunch.load.
if(TLAUNCH_TORCH_PYTHON)
  set(TLAUNCH_PYTHON ${TLAUNCH_TORCH_PYTHON})
endif()

# The bytecode is shared with tests/libraries.
set(environment PYTHONPYCACHEPREFIX=${PROJECT_BINARY_DIR}/tests/libraries/bytecode
  PYTHONPATH=${TLAUNCH_PYTHONPATH}:${CMAKE_CURRENT_SOURCE_DIR}:${PROJECT_SOURCE_DIR}/tests/doubles/hip:${PROJECT_SOURCE_DIR}/tests/function)
set(modules MODULES torch triton liger_kernel)

tlaunch_skip_unless(available "python: functions, hip double" hip_double TLAUNCH_LLVM_LIBRARY)
if(available)
  tlaunch_add_pytest("python: functions, hip double" . ${modules} LABELS libraries slow
    ENVIRONMENT ${environment} TRITON_LIBHIP_PATH=$<TARGET_FILE:hip_double>
      TRITON_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/triton)
  tlaunch_add_pytest("python: exported functions, hip double" ../../function ${modules} LABELS libraries slow
    ENVIRONMENT ${environment} TRITON_LIBHIP_PATH=$<TARGET_FILE:hip_double>
      TRITON_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/triton)
endif()
tlaunch_add_pytest("python: exported functions on the GPU" ../../function ${modules} LABELS libraries slow gpu
  ENVIRONMENT ${environment})
tlaunch_add_pytest("python: functions on the GPU" . ${modules} LABELS libraries slow gpu
  ENVIRONMENT ${environment})
tlaunch_add_pytest("python: functions of libraries on the GPU" gpu_libraries.py ${modules} fla
  LABELS libraries slow gpu ENVIRONMENT ${environment})
