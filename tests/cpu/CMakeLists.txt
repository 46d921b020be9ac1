set(fixtures ${CMAKE_CURRENT_SOURCE_DIR}/fixtures)
set(lowered ${fixtures}/${CMAKE_SYSTEM_PROCESSOR})
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT EXISTS ${lowered})
  tlaunch_skip_test(cpu "compiled CPU kernels run only on Linux, on x86-64 and AArch64")
  return()
endif()

# The libraries of kernels.
add_custom_command(OUTPUT runtime_probe.o DEPENDS runtime_probe.cpp runtime_probe.hpp VERBATIM COMMAND
  ${CMAKE_CXX_COMPILER} -std=c++20 -fPIC -c ${CMAKE_CURRENT_SOURCE_DIR}/runtime_probe.cpp -o runtime_probe.o)
tlaunch_add_cpu_library(cpu_triton_shared ${lowered}/vector_add.o ${lowered}/softmax.s ${lowered}/matmul.s
  ${lowered}/grid.s ${lowered}/echo.s ${CMAKE_CURRENT_BINARY_DIR}/runtime_probe.o)
tlaunch_add_cpu_library(cpu_linked STATIC ${lowered}/vector_add.o)
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(cpu_linked_again MODULE ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(cpu_linked_again PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,cpu_linked>)

add_library(cpu_triton_cpu MODULE triton_cpu_kernels.cpp)
target_link_libraries(cpu_triton_cpu PRIVATE tlaunch::tlaunch)

foreach(copy cpu_first_copy cpu_second_copy)
  add_library(${copy} MODULE hidden_copy.cpp)
  target_link_libraries(${copy} PRIVATE tlaunch::tlaunch)
  set_target_properties(${copy} PROPERTIES CXX_VISIBILITY_PRESET hidden)
endforeach()

set(runtime ${PROJECT_SOURCE_DIR}/include/tlaunch/cpu/runtime.cpp)
add_custom_command(OUTPUT libcpu_by_hand.so libcpu_without_runtime.so VERBATIM
  DEPENDS ${lowered}/vector_add.o ${lowered}/matmul.s ${runtime}
  COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -O2 -shared -fPIC ${lowered}/vector_add.o ${lowered}/matmul.s ${runtime}
    -o libcpu_by_hand.so
  COMMAND ${CMAKE_CXX_COMPILER} -shared ${lowered}/vector_add.o -o libcpu_without_runtime.so)
add_custom_target(cpu_by_hand DEPENDS libcpu_by_hand.so libcpu_without_runtime.so)

# The executors. ThreadSanitizer cannot see inside a packaged oneTBB.
find_package(TBB 2021 CONFIG QUIET COMPONENTS tbb)
find_package(OpenMP QUIET COMPONENTS CXX)
add_library(cpu_with_tbb INTERFACE)
add_library(cpu_with_openmp INTERFACE)
set(best serial)
tlaunch_skip_unless(available "cpu: the OpenMP executor" OpenMP_CXX_FOUND)
if(available)
  target_link_libraries(cpu_with_openmp INTERFACE OpenMP::OpenMP_CXX)
  set(best openmp)
endif()
if(TLAUNCH_SANITIZE MATCHES thread)
  tlaunch_skip_test("cpu: the oneTBB executor" "ThreadSanitizer cannot see inside oneTBB")
  set(best forced_parallel)
else()
  tlaunch_skip_unless(available "cpu: the oneTBB executor" TBB_FOUND)
  if(available)
    target_link_libraries(cpu_with_tbb INTERFACE TBB::tbb)
    target_compile_definitions(cpu_with_tbb INTERFACE TLAUNCH_TEST_TBB)
    set(best tbb)
  endif()
  if(NOT TLAUNCH_EXECUTOR STREQUAL "best")
    set(best ${TLAUNCH_EXECUTOR})
  endif()
endif()

tlaunch_add_test(cpu UNITY SOURCES executors.cpp kernels.cpp memory.cpp modules.cpp
  LIBRARIES tlaunch::parallel cpu_with_tbb cpu_with_openmp cpu_linked
  DEFINITIONS TLAUNCH_CPU_BUILT="${CMAKE_CURRENT_BINARY_DIR}" TLAUNCH_CPU_FIXTURES="${fixtures}"
    TLAUNCH_TEST_BEST="${best}"
  ENVIRONMENT ${TLAUNCH_CPU_ENVIRONMENT}
  DEPENDS cpu_triton_shared cpu_triton_cpu cpu_by_hand cpu_linked_again cpu_first_copy cpu_second_copy)

# These bring their own flags, which a sanitized build would repeat or contradict.
if(NOT TLAUNCH_SANITIZE)
  include(sanitizers.cmake)
  include(consumers.cmake)
endif()
