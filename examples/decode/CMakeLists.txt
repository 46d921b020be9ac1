# This folder also builds by itself, against an installed tlaunch.
if(NOT TARGET tlaunch::tlaunch)
  cmake_minimum_required(VERSION 3.25)
  project(decode CXX)
  find_package(tlaunch REQUIRED)
  enable_testing()
elseif(TLAUNCH_TORCH_PYTHON)
  set(TLAUNCH_PYTHON ${TLAUNCH_TORCH_PYTHON})
else()
  tlaunch_skip_test(decode "PyTorch was not found")
  return()
endif()

add_executable(decode decode.cpp)
target_link_libraries(decode PRIVATE tlaunch::tlaunch)
tlaunch_add_function(decode model.py
  FUNCTION model
  SIGNATURE "i32[T], i32"
  SIZES T=1..256 position=0..255
  MANIFEST  # for benchmarks/decode
  TARGETS gfx942 sm_90)

set(weights ${CMAKE_CURRENT_BINARY_DIR}/weights)
add_custom_command(OUTPUT ${weights}/to_logits
  COMMAND ${TLAUNCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/save_weights.py ${weights}
  DEPENDS save_weights.py model.py VERBATIM)
add_custom_target(decode_weights DEPENDS ${weights}/to_logits)
add_dependencies(decode decode_weights)

set(check ${TLAUNCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/check.py $<TARGET_FILE:decode> ${weights})
add_test(NAME decode COMMAND ${check} 1+40 2+3 16+20 17+100 100+156 255+1 256+1)
set_tests_properties(decode PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu)
if(TARGET hip_double AND TLAUNCH_LLVM_LIBRARY)
  add_dependencies(decode hip_double)
  add_test(NAME decode_on_hip_double COMMAND ${check} 3+5)
  set_tests_properties(decode_on_hip_double PROPERTIES LABELS slow
    ENVIRONMENT "TRITON_LIBHIP_PATH=$<TARGET_FILE:hip_double>;CUDA_VISIBLE_DEVICES=")
endif()
if(TARGET rocm_6.3.3)
  add_dependencies(decode rocm_6.3.3)
  get_target_property(environment rocm_6.3.3 ENVIRONMENT)
  add_test(NAME decode_on_rocm COMMAND ${check} 1+5)
  set_tests_properties(decode_on_rocm PROPERTIES LABELS "rocm;slow"
    ENVIRONMENT "${environment};HIP_DOUBLE_DEVICES=gfx942;CUDA_VISIBLE_DEVICES=;HIP_VISIBLE_DEVICES=0")
endif()
