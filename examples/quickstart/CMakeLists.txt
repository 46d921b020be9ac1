add_executable(quickstart quickstart.cpp)
target_link_libraries(quickstart PRIVATE tlaunch::parallel)
target_compile_definitions(quickstart PRIVATE BINARIES="${PROJECT_SOURCE_DIR}/tests/fixtures/triton-3.6")
add_test(NAME quickstart COMMAND quickstart)
