tlaunch_skip_unless(buildable example_npu nlohmann_json::nlohmann_json)
if(NOT buildable)
  return()
endif()
add_executable(example_npu npu.cpp)
target_link_libraries(example_npu PRIVATE tlaunch::tlaunch nlohmann_json::nlohmann_json)

# The test runs it on the runtime double, whose binaries are text.
tlaunch_skip_unless(runnable example_npu npu_double)
if(runnable)
  add_dependencies(example_npu npu_double)
  add_test(NAME example_npu COMMAND example_npu for_the_double.txt for_the_double.json
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(example_npu PROPERTIES ENVIRONMENT ASCEND_HOME_PATH=${TLAUNCH_NPU_DOUBLE_HOME})
endif()
