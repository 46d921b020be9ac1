if(NOT TARGET nlohmann_json::nlohmann_json OR TLAUNCH_SANITIZE)
  return()
endif()

tlaunch_add_benchmark(readers readers.cpp)
target_include_directories(bench_readers PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_readers PRIVATE nlohmann_json::nlohmann_json)
