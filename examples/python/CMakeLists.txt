# vector_add.py is run by the GPU tests of tests/python. The extension runs on the HIP double.
if(NOT BUILD_TESTING)
  return()
endif()
tlaunch_skip_unless(available "example: a Python extension" Python::Module hip_double TLAUNCH_LLVM_LIBRARY)
if(NOT available)
  return()
endif()

Python_add_library(extension MODULE WITH_SOABI extension.cpp)
target_link_libraries(extension PRIVATE tlaunch::tlaunch)

add_test(NAME "example: a Python extension" COMMAND ${TLAUNCH_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/use_extension.py
  ${PROJECT_SOURCE_DIR}/tests/fixtures/triton-3.6/gfx942/vector_add.hsaco)
set_tests_properties("example: a Python extension" PROPERTIES LABELS python PASS_REGULAR_EXPRESSION "11.0, 22.0, 33.0"
  ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};TRITON_LIBHIP_PATH=$<TARGET_FILE:hip_double>")
