# The mingw build, and its run under Wine with the doubles as DLLs.

# As a whole program it builds in a third of the time.
add_compiler_test("mingw" NEEDS TLAUNCH_MINGW_CXX COMPILER ${TLAUNCH_MINGW_CXX} SOURCE windows.cpp
  FLAGS ${strict} -fwhole-program -static)
set(program ${CMAKE_CURRENT_BINARY_DIR}/mingw)
if(TLAUNCH_MINGW_CXX)
  add_test(NAME "portability: mingw, the names of the DLLs" COMMAND ${CMAKE_COMMAND}
    -DPROGRAM=${program}.exe -P ${CMAKE_CURRENT_SOURCE_DIR}/dll_names.cmake)
  set_tests_properties("portability: mingw, the names of the DLLs" PROPERTIES
    LABELS "portability;slow" FIXTURES_REQUIRED ${program})
endif()

find_program(TLAUNCH_WINE wine)
find_program(TLAUNCH_WINESERVER wineserver)
find_file(TLAUNCH_ELF_HEADER elf.h)
find_path(TLAUNCH_JSON_FOLDER json.hpp PATH_SUFFIXES nlohmann)
tlaunch_skip_unless(available "portability: under Wine"
  TLAUNCH_MINGW_CXX TLAUNCH_WINE TLAUNCH_WINESERVER TLAUNCH_ELF_HEADER TLAUNCH_JSON_FOLDER)
if(NOT available)
  return()
endif()

# mingw must not see the host's include folder, so the two things that the doubles need from it are linked here.
set(wine ${CMAKE_CURRENT_BINARY_DIR}/wine)
file(MAKE_DIRECTORY ${wine}/include ${wine}/dlls)
file(CREATE_LINK ${TLAUNCH_ELF_HEADER} ${wine}/include/elf.h SYMBOLIC)
file(CONFIGURE OUTPUT ${wine}/include/bits/auxv.h CONTENT "")  # which elf.h includes
file(CREATE_LINK ${TLAUNCH_JSON_FOLDER} ${wine}/include/nlohmann SYMBOLIC)

# add_double_dll(<backend> <file name> SOURCES <file>... [FLAGS <flag>...]) compiles the sources as one.
function(add_double_dll backend file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;FLAGS")
  list(TRANSFORM arg_SOURCES REPLACE ".+" "#include \"\\0\"\n")
  string(JOIN "" includes ${arg_SOURCES})
  file(CONFIGURE OUTPUT ${wine}/${backend}.cpp CONTENT "${includes}")
  set(test "portability: mingw, the ${backend} double")
  add_test(NAME ${test} COMMAND_EXPAND_LISTS COMMAND ${TLAUNCH_MINGW_CXX} -std=c++20 -w -shared -static -Wa,-mbig-obj
    -Wl,--export-all-symbols -I${CMAKE_CURRENT_SOURCE_DIR}/wine -I${wine}/include ${arg_FLAGS}
    ${wine}/${backend}.cpp -o ${wine}/dlls/${file})
  set_tests_properties(${test} PROPERTIES LABELS "portability;slow" TIMEOUT 600 FIXTURES_SETUP double_dlls)
endfunction()

set(doubles ${PROJECT_SOURCE_DIR}/tests/doubles)
file(GLOB cuda_sources ${doubles}/cuda/*.cpp)
add_double_dll(CUDA nvcuda.dll SOURCES ${cuda_sources}
  FLAGS "-I$<JOIN:$<TARGET_PROPERTY:deps::cuda_headers,INTERFACE_INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
add_double_dll(HIP amdhip64_7.dll FLAGS -I${doubles}/hip/include -I${doubles}/amdgpu/include -DHIP_DOUBLE_RUNS_KERNELS=0
  SOURCES ${doubles}/hip/src/code_object.cpp ${doubles}/hip/src/hip_double.cpp
          ${CMAKE_CURRENT_SOURCE_DIR}/wine/hip_release.hpp)
add_double_dll(NPU libruntime.so SOURCES ${doubles}/npu/control.cpp ${doubles}/npu/runtime.cpp)

add_test(NAME "portability: under Wine" COMMAND ${CMAKE_COMMAND} -DWINE=${TLAUNCH_WINE}
  -DWINESERVER=${TLAUNCH_WINESERVER} -DPROGRAM=${program}.exe -DFOLDER=${wine}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/wine/run.cmake)
set_tests_properties("portability: under Wine" PROPERTIES
  LABELS "portability;slow" TIMEOUT 300 FIXTURES_REQUIRED "${program};double_dlls")
