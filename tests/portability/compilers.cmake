# every_backend.cpp with other compilers, flags and platforms.
find_program(TLAUNCH_CURRENT_GXX NAMES x86_64-conda-linux-gnu-g++ aarch64-conda-linux-gnu-g++
  PATHS ${PROJECT_SOURCE_DIR}/.cache/gcc/bin NO_DEFAULT_PATH)
find_program(TLAUNCH_CLANGXX_14 clang++-14)
find_program(TLAUNCH_CLANGXX_19 clang++-19)
find_path(TLAUNCH_LIBCXX __config PATHS /usr/lib/llvm-19/include/c++/v1 NO_DEFAULT_PATH)
find_program(TLAUNCH_NVCC nvcc PATHS ENV CUDA_HOME /usr/local/cuda PATH_SUFFIXES bin)
find_program(TLAUNCH_MINGW_CXX x86_64-w64-mingw32-g++-posix)
find_program(TLAUNCH_AARCH64_CXX aarch64-linux-gnu-g++)
find_program(TLAUNCH_QEMU_AARCH64 qemu-aarch64)

# add_compiler_test(<name> COMPILER <command>... [NEEDS <variable>...] [FLAGS <flag>...] [SOURCE <file>]
#                   [EXPECT <output> [EMULATOR <command>...]])
#
# Builds the source and, with EXPECT, runs it.
function(add_compiler_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXPECT;SOURCE" "COMPILER;NEEDS;FLAGS;EMULATOR")
  set(test "portability: ${name}")
  tlaunch_skip_unless(available ${test} ${arg_NEEDS})
  if(NOT available)
    return()
  endif()
  if(NOT arg_SOURCE)
    set(arg_SOURCE every_backend.cpp)
  endif()
  string(MAKE_C_IDENTIFIER ${name} program)
  set(program ${CMAKE_CURRENT_BINARY_DIR}/${program})
  add_test(NAME ${test} COMMAND ${arg_COMPILER} -std=c++20 ${arg_FLAGS} -I${PROJECT_SOURCE_DIR}/include
    -D${fixtures} ${CMAKE_CURRENT_SOURCE_DIR}/${arg_SOURCE} -o ${program})
  set_tests_properties(${test} PROPERTIES LABELS "portability;slow" TIMEOUT 600 FIXTURES_SETUP ${program})
  if(arg_EXPECT)
    add_output_test("${test}, run" ${arg_EXPECT} ${arg_EMULATOR} ${program})
    set_tests_properties("${test}, run" PROPERTIES LABELS "portability;slow" FIXTURES_REQUIRED ${program})
  endif()
endfunction()

set(strict -Wall -Wextra -Wpedantic -Wconversion -Werror)

add_compiler_test("a current g++" NEEDS TLAUNCH_CURRENT_GXX COMPILER ${TLAUNCH_CURRENT_GXX}
  FLAGS ${strict} -pthread -ldl -Wl,-rpath,${PROJECT_SOURCE_DIR}/.cache/gcc/lib EXPECT ${on_doubles})
add_compiler_test("clang 14" NEEDS TLAUNCH_CLANGXX_14 COMPILER ${TLAUNCH_CLANGXX_14}
  FLAGS ${strict} EXPECT ${on_doubles})
add_compiler_test("clang 19 with libc++, no exceptions and no RTTI" NEEDS TLAUNCH_CLANGXX_19 TLAUNCH_LIBCXX
  COMPILER ${TLAUNCH_CLANGXX_19} FLAGS ${strict} -stdlib=libc++ -fno-exceptions -fno-rtti EXPECT ${on_doubles})
add_compiler_test("AArch64" NEEDS TLAUNCH_AARCH64_CXX TLAUNCH_QEMU_AARCH64 COMPILER ${TLAUNCH_AARCH64_CXX}
  FLAGS ${strict} EMULATOR ${TLAUNCH_QEMU_AARCH64} -L /usr/aarch64-linux-gnu EXPECT ${without_devices})
add_compiler_test("nvcc" NEEDS TLAUNCH_NVCC COMPILER ${TLAUNCH_NVCC} SOURCE with_device_code.cu
  FLAGS -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror EXPECT ${on_doubles})

# The example calls its functions in every way that they can be called.
set(functions SOURCE ../../examples/function/main.cpp FLAGS -I${PROJECT_SOURCE_DIR}/tests/export/stored/format_3 -c)
add_compiler_test("functions, a current g++" NEEDS TLAUNCH_CURRENT_GXX COMPILER ${TLAUNCH_CURRENT_GXX}
  ${functions} ${strict} -fsyntax-only)
add_compiler_test("functions, clang 14" NEEDS TLAUNCH_CLANGXX_14 COMPILER ${TLAUNCH_CLANGXX_14}
  ${functions} ${strict} -fsyntax-only)
add_compiler_test("functions, libc++" NEEDS TLAUNCH_CLANGXX_19 TLAUNCH_LIBCXX COMPILER ${TLAUNCH_CLANGXX_19}
  ${functions} ${strict} -stdlib=libc++ -fno-rtti)
add_compiler_test("functions, mingw" NEEDS TLAUNCH_MINGW_CXX COMPILER ${TLAUNCH_MINGW_CXX}
  ${functions} ${strict} -fsyntax-only)
add_compiler_test("functions, nvcc" NEEDS TLAUNCH_NVCC COMPILER ${TLAUNCH_NVCC}
  ${functions} -x cu -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror)

# Both the host's pass and the device's. Clang looks for HIP under the folder above its headers.
cmake_path(GET TLAUNCH_HIP_HEADERS_DIR PARENT_PATH rocm)
add_compiler_test("clang 19 in HIP mode" NEEDS TLAUNCH_CLANGXX_19 TLAUNCH_HIP_HEADERS_DIR
  COMPILER ${TLAUNCH_CLANGXX_19} SOURCE with_device_code.cu
  FLAGS ${strict} -x hip --offload-arch=gfx90a --rocm-path=${rocm} -nogpulib -fsyntax-only)

add_compiler_test("the C library's declarations" COMPILER ${CMAKE_CXX_COMPILER} SOURCE system_headers.cpp
  FLAGS ${strict} -fsyntax-only)
add_compiler_test("the C library's declarations on AArch64" NEEDS TLAUNCH_AARCH64_CXX
  COMPILER ${TLAUNCH_AARCH64_CXX} SOURCE system_headers.cpp FLAGS ${strict} -fsyntax-only)
add_compiler_test("beside other ELF headers" COMPILER ${CMAKE_CXX_COMPILER} SOURCE system_headers.cpp
  FLAGS -DWITH_THE_KERNELS_ELF_HEADER -fsyntax-only)

# add_macro_test(<name> <variable that it needs> <compiler and flags>...)
function(add_macro_test name need)
  set(test "portability: no system macros with ${name}")
  tlaunch_skip_unless(available ${test} ${need})
  if(available)
    add_test(NAME ${test} COMMAND ${CMAKE_COMMAND} "-DCOMPILER=${ARGN}"
      -DHEADER=${PROJECT_SOURCE_DIR}/single_include/tlaunch/tlaunch.hpp
      -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/standard_${need}.hpp -P ${CMAKE_CURRENT_SOURCE_DIR}/macros.cmake)
    set_tests_properties(${test} PROPERTIES LABELS portability)
  endif()
endfunction()

add_macro_test("this compiler" CMAKE_CXX_COMPILER ${CMAKE_CXX_COMPILER})
add_macro_test(libc++ TLAUNCH_LIBCXX ${TLAUNCH_CLANGXX_19} -stdlib=libc++)
add_macro_test(mingw TLAUNCH_MINGW_CXX ${TLAUNCH_MINGW_CXX})
