# Benchmarks are built with the tests, so that they keep compiling, and are run by scripts/benchmark.

# tlaunch_add_benchmark(<name> <source>...) builds the program bench_<name>.
function(tlaunch_add_benchmark name)
  add_executable(bench_${name} ${ARGN})
  target_compile_options(bench_${name} PRIVATE -O2)
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/benchmarks)
  target_compile_definitions(bench_${name} PRIVATE TLAUNCH_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
  target_link_libraries(bench_${name} PRIVATE tlaunch::tlaunch)
  set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)
endfunction()

set(TLAUNCH_BENCHMARK_DIRS "." CACHE STRING "Regular expression: the folders under benchmarks/ to configure")
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
list(FILTER folders INCLUDE REGEX "^null_driver$|${TLAUNCH_BENCHMARK_DIRS}")
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
