if(NOT TARGET nlohmann_json::nlohmann_json OR TLAUNCH_SANITIZE)
  return()
endif()

tlaunch_add_benchmark(readers readers.cpp)
target_include_directories(bench_readers PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_readers PRIVATE nlohmann_json::nlohmann_json)

# Optimising every reader is slow, so this is built only for its run. clang-tidy keeps it compiling.
set_target_properties(bench_readers PROPERTIES
  EXCLUDE_FROM_ALL ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(benchmark_readers COMMAND bench_readers USES_TERMINAL)
