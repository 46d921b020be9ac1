# A project that uses tlaunch's CPU backend: embedded from TLAUNCH_SOURCE if that is set, or else installed.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(TLAUNCH_SOURCE)
  add_subdirectory(${TLAUNCH_SOURCE} tlaunch)
else()
  find_package(tlaunch REQUIRED)
endif()

set(lowered ../fixtures/${CMAKE_SYSTEM_PROCESSOR})
tlaunch_add_cpu_library(triton_shared
  ${lowered}/vector_add.o ${lowered}/softmax.s ${lowered}/matmul.s ${lowered}/grid.s ${lowered}/echo.s)
tlaunch_add_cpu_library(linked STATIC ${lowered}/vector_add.o)

add_library(triton_cpu MODULE ../triton_cpu_kernels.cpp)
target_link_libraries(triton_cpu PRIVATE tlaunch::tlaunch)

add_executable(standalone ../standalone.cpp)
target_compile_definitions(standalone PRIVATE TLAUNCH_TEST_LINKED)
target_link_libraries(standalone PRIVATE tlaunch::parallel linked)
