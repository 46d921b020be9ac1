# This folder also builds by itself, against an installed tlaunch.
if(NOT TARGET tlaunch::tlaunch)
  cmake_minimum_required(VERSION 3.25)
  project(softmax_example CXX)
  find_package(tlaunch REQUIRED)
elseif(NOT TLAUNCH_TRITON)
  tlaunch_skip_test(softmax_example "Triton was not found")
  return()
endif()

add_executable(softmax_example main.cpp)
target_link_libraries(softmax_example PRIVATE tlaunch::tlaunch)
tlaunch_add_kernel(softmax_example softmax.py
  KERNEL_NAME softmax
  SIGNATURE "*fp32, *fp32, i32, 1024"
  REQUIRE "n_cols <= BLOCK"
  TARGETS gfx942 sm_90)

add_test(NAME softmax_example COMMAND softmax_example)
set_tests_properties(softmax_example PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu)
if(TARGET hip_double AND TLAUNCH_TWIN_CLANG)
  add_dependencies(softmax_example hip_double)
  add_test(NAME softmax_example_on_hip_double COMMAND softmax_example)
  set_tests_properties(softmax_example_on_hip_double PROPERTIES
    ENVIRONMENT "TRITON_LIBHIP_PATH=$<TARGET_FILE:hip_double>;CUDA_VISIBLE_DEVICES=")
endif()
