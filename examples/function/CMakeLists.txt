# The functions of layer.py were exported once, so this needs no PyTorch.
add_executable(function_example main.cpp)
target_link_libraries(function_example PRIVATE tlaunch::tlaunch)
target_include_directories(function_example SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/tests/export/stored/format_3)

if(TARGET hip_double AND TLAUNCH_LLVM_LIBRARY)
  add_dependencies(function_example hip_double)
  add_test(NAME function_example_on_hip_double COMMAND function_example)
  set_tests_properties(function_example_on_hip_double PROPERTIES
    ENVIRONMENT "TRITON_LIBHIP_PATH=$<TARGET_FILE:hip_double>")
else()
  tlaunch_skip_test(function_example_on_hip_double "the HIP double cannot run kernels here")
endif()
