add_executable(types_example types.cpp)
target_link_libraries(types_example PRIVATE tlaunch::tlaunch)
add_test(NAME types_example COMMAND types_example)
