# This folder also builds by itself, against an installed tlaunch.
if(NOT TARGET tlaunch::tlaunch)
  cmake_minimum_required(VERSION 3.25)
  project(softmax_example CXX)
  find_package(tlaunch REQUIRED)
  enable_testing()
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

set(examples softmax_example)
find_package(nlohmann_json 3 CONFIG QUIET)
if(nlohmann_json_FOUND)
  add_executable(manifest_example manifest.cpp machinery.cpp)
  target_link_libraries(manifest_example PRIVATE tlaunch::tlaunch nlohmann_json::nlohmann_json)
  tlaunch_add_kernel(manifest_example vector_add.py
    KERNEL_NAME vector_add SIGNATURE "*fp32, *fp32, *fp32, i32, 1024" TARGETS gfx942 sm_90 MANIFEST)
  list(APPEND examples manifest_example)
endif()

foreach(example IN LISTS examples)
  set(command ${example} $<TARGET_PROPERTY:${example},TLAUNCH_KERNEL_DIR>)
  add_test(NAME ${example} COMMAND ${command})
  set_tests_properties(${example} PROPERTIES SKIP_RETURN_CODE 77 LABELS gpu)
  if(TARGET hip_double AND TLAUNCH_LLVM_LIBRARY)
    add_dependencies(${example} hip_double)
    add_test(NAME ${example}_on_hip_double COMMAND ${command})
    set_tests_properties(${example}_on_hip_double PROPERTIES
      ENVIRONMENT "TRITON_LIBHIP_PATH=$<TARGET_FILE:hip_double>;CUDA_VISIBLE_DEVICES=")
  endif()
endforeach()
