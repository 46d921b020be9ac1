cmake_minimum_required(VERSION 3.25)
project(tlaunch VERSION 0.1.0 DESCRIPTION "Typed launchers for compiled kernels" LANGUAGES CXX)

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
include(GNUInstallDirs)

add_library(tlaunch INTERFACE)
add_library(tlaunch::tlaunch ALIAS tlaunch)
target_compile_features(tlaunch INTERFACE cxx_std_20)
target_include_directories(tlaunch INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(tlaunch INTERFACE Threads::Threads ${CMAKE_DL_LIBS})

include(cmake/add_kernel.cmake)
include(cmake/cpu_library.cmake)
include(cmake/cpu_parallel.cmake)
_tlaunch_add_parallel_target(GLOBAL)

option(TLAUNCH_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})
if(TLAUNCH_INSTALL)
  include(cmake/install.cmake)
endif()

# Everything below is for work on tlaunch itself, and never reaches a project that embeds it.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# A wheel holds the headers, the CMake package and the extension.
if(SKBUILD)
  add_subdirectory(python)
  return()
endif()

option(BUILD_TESTING "Build the tests" ON)
option(TLAUNCH_TEST_ALL "Also build the tests beyond tlaunch's own suite, and the benchmarks" ON)
option(TLAUNCH_BUILD_EXAMPLES "Build the examples" ${BUILD_TESTING})
option(TLAUNCH_BUILD_BENCHMARKS "Build the benchmarks" ${BUILD_TESTING})

enable_testing()
include(cmake/build_settings.cmake)
include(cmake/dependencies.cmake)
include(cmake/testing.cmake)

if(BUILD_TESTING)
  add_subdirectory(python)
  add_subdirectory(tests)
endif()
if(TLAUNCH_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(TLAUNCH_BUILD_BENCHMARKS AND TLAUNCH_TEST_ALL)
  add_subdirectory(benchmarks)
endif()
