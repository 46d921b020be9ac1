set(lowered ${PROJECT_SOURCE_DIR}/tests/cpu/fixtures/${CMAKE_SYSTEM_PROCESSOR})
if(NOT EXISTS ${lowered})
  return()
endif()

tlaunch_add_cpu_library(bench_cpu_kernels ${lowered}/vector_add.o ${lowered}/grid.s)

# The same kernels, without tlaunch's runtime.
add_custom_command(OUTPUT grid.o DEPENDS ${lowered}/grid.s VERBATIM
  COMMAND ${CMAKE_CXX_COMPILER} -c ${lowered}/grid.s -o grid.o)
add_custom_target(bench_cpu_grid DEPENDS grid.o)
foreach(level O0 O2)
  add_library(bench_cpu_${level} MODULE baseline_runtime.cpp ${lowered}/vector_add.o grid.o)
  target_compile_options(bench_cpu_${level} PRIVATE -${level})
  add_dependencies(bench_cpu_${level} bench_cpu_grid)
endforeach()

tlaunch_add_benchmark(cpu cpu.cpp)
add_dependencies(bench_cpu bench_cpu_kernels bench_cpu_O0 bench_cpu_O2)
target_compile_definitions(bench_cpu PRIVATE KERNELS="$<TARGET_FILE:bench_cpu_kernels>"
  BASELINE_O0="$<TARGET_FILE:bench_cpu_O0>" BASELINE_O2="$<TARGET_FILE:bench_cpu_O2>")
target_link_libraries(bench_cpu PRIVATE tlaunch::parallel)
find_package(OpenMP QUIET COMPONENTS CXX)
if(OpenMP_CXX_FOUND)
  target_link_libraries(bench_cpu PRIVATE OpenMP::OpenMP_CXX)
endif()
