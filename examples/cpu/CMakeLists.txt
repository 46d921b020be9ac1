set(lowered ${PROJECT_SOURCE_DIR}/tests/cpu/fixtures/${CMAKE_SYSTEM_PROCESSOR})
if(NOT EXISTS ${lowered})
  tlaunch_skip_test("example: cpu" "compiled CPU kernels run only on x86-64 and AArch64")
  return()
endif()

tlaunch_add_cpu_library(example_kernels ${lowered}/vector_add.o ${lowered}/softmax.s)

add_executable(example_cpu cpu.cpp)
target_link_libraries(example_cpu PRIVATE tlaunch::parallel)
target_compile_definitions(example_cpu PRIVATE KERNELS="$<TARGET_FILE:example_kernels>")
add_dependencies(example_cpu example_kernels)

tlaunch_add_cpu_library(example_linked_kernels STATIC ${lowered}/vector_add.o)
target_link_libraries(example_cpu PRIVATE example_linked_kernels)

add_test(NAME "example: cpu" COMMAND example_cpu)
set_tests_properties("example: cpu" PROPERTIES ENVIRONMENT ${TLAUNCH_CPU_ENVIRONMENT})
