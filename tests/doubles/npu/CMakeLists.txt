# Laid out as a CANN install, with this build folder as its ASCEND_HOME_PATH.
add_library(npu_double_runtime SHARED control.cpp runtime.cpp)
target_include_directories(npu_double_runtime PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(npu_double_runtime PRIVATE Threads::Threads)
set_target_properties(npu_double_runtime PROPERTIES OUTPUT_NAME runtime UNITY_BUILD ON)
# The double and the library each declare CANN's structs, so clang sees two types for one C function.
target_compile_options(npu_double_runtime PUBLIC $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)

add_library(npu_double SHARED profiler.cpp)
target_link_libraries(npu_double PUBLIC npu_double_runtime)
target_link_options(npu_double INTERFACE LINKER:--no-as-needed)
set_target_properties(npu_double PROPERTIES OUTPUT_NAME profapi)

set_target_properties(npu_double npu_double_runtime PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/lib64)
set(TLAUNCH_NPU_DOUBLE_HOME ${CMAKE_CURRENT_BINARY_DIR} CACHE INTERNAL "")
