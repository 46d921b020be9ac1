# Built against NVIDIA's own cuda.h, so that it shares no misreading of the ABI with the library.
if(NOT TARGET deps::cuda_headers)
  return()
endif()

add_library(cuda_double SHARED
  context.cpp control.cpp graph.cpp image.cpp launch.cpp memory.cpp module.cpp stream.cpp tensor_map.cpp
  user_object.cpp)
target_include_directories(cuda_double PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cuda_double PUBLIC deps::cuda_headers PRIVATE Threads::Threads)

# A program that links the double gets it from dlopen("libcuda.so.1"), even where a real driver is installed.
set_target_properties(cuda_double PROPERTIES OUTPUT_NAME cuda SOVERSION 1 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
