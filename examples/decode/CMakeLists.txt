tlaunch_skip_unless(available decode nlohmann_json::nlohmann_json)
if(NOT available)
  return()
endif()

add_executable(decode decode.cpp)
target_link_libraries(decode PRIVATE tlaunch::tlaunch nlohmann_json::nlohmann_json)
target_compile_definitions(decode PRIVATE BINARIES="${CMAKE_CURRENT_SOURCE_DIR}/sm_90")
target_compile_options(decode PRIVATE -O2)  # it prints rates
add_test(NAME decode COMMAND decode)
set_tests_properties(decode PROPERTIES LABELS gpu SKIP_RETURN_CODE 77)
