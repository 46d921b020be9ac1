# Drivers that do nothing, so that a benchmark sees only the launcher. Put their folder on LD_LIBRARY_PATH.
add_library(null_cuda SHARED null_cuda.cpp)
add_library(null_hip SHARED null_hip.cpp)
set_target_properties(null_cuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
set_target_properties(null_hip PROPERTIES OUTPUT_NAME amdhip64)
foreach(driver null_cuda null_hip)
  target_compile_options(${driver} PRIVATE -O2)
  set_target_properties(${driver} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
