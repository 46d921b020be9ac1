option(TLAUNCH_TEST_SINGLE_HEADER "Build every test against the single header" OFF)

# These bring their own flags, and load doubles that must not need a sanitizer's runtime.
if(TLAUNCH_SANITIZE)
  tlaunch_skip_test(portability "it runs in the build without sanitizers")
  return()
endif()
tlaunch_skip_unless(available portability hip_double cuda_double npu_double TLAUNCH_PYTHON)
if(NOT available)
  return()
endif()

set(fixtures TLAUNCH_FIXTURES="${TLAUNCH_FIXTURES}")

# Only the HIP double executes the kernel, and only with LLVM's library. Elsewhere the memory keeps its 7.
set(on_hip 7)
if(TLAUNCH_LLVM_LIBRARY)
  set(on_hip 42)
endif()
set(on_doubles "converts=1 cpu=42 hip=${on_hip} cuda=7 npu=7, launches=8")
set(without_devices "converts=1 cpu=42 hip=-1 cuda=-1 npu=-1, launches=2")

# add_output_test(<name> <expected output> <command>...) runs the command on the doubles.
function(add_output_test name expected)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${ARGN}" -DEXPECTED=${expected}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_output.cmake)
  set(environment TRITON_LIBHIP_PATH=$<TARGET_FILE:hip_double> LD_LIBRARY_PATH=$<TARGET_FILE_DIR:cuda_double>
    ASCEND_HOME_PATH=${TLAUNCH_NPU_DOUBLE_HOME})
  set_tests_properties(${name} PROPERTIES LABELS portability TIMEOUT 120 ENVIRONMENT "${environment}")
endfunction()

include(compilers.cmake)
include(windows.cmake)
include(single_header.cmake)

# Two libraries in one process. Where they hide tlaunch's symbols, each has its own hooks and drivers' state.
add_library(every_backend OBJECT every_backend.cpp)
target_link_libraries(every_backend PRIVATE tlaunch::tlaunch)
target_compile_definitions(every_backend PRIVATE ${fixtures})
set_target_properties(every_backend PROPERTIES POSITION_INDEPENDENT_CODE ON)
file(CONFIGURE OUTPUT hide.map CONTENT "{ global: launch_everywhere; count_launches; local: *; };\n")
foreach(copy hidden_first hidden_second exported_first exported_second)
  add_library(copy_${copy} MODULE $<TARGET_OBJECTS:every_backend>)
  target_link_libraries(copy_${copy} PRIVATE tlaunch::tlaunch)
  if(copy MATCHES hidden)
    target_link_options(copy_${copy} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/hide.map)
  endif()
endforeach()
add_executable(two_copies two_copies.cpp)
target_link_libraries(two_copies PRIVATE ${CMAKE_DL_LIBS})

string(REGEX REPLACE "launches=.*" "" once ${on_doubles})
string(REPEAT ${once} 4 four_times)
add_output_test("portability: two libraries with their own copies" "${four_times}first=16 second=16"
  $<TARGET_FILE:two_copies> $<TARGET_FILE:copy_hidden_first> $<TARGET_FILE:copy_hidden_second>)
add_output_test("portability: two libraries that share a copy" "${four_times}first=0 second=32"
  $<TARGET_FILE:two_copies> $<TARGET_FILE:copy_exported_first> $<TARGET_FILE:copy_exported_second>)
