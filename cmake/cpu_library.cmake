# tlaunch_add_cpu_library(<name> [STATIC] <file>...)
#
# Links triton-shared's objects (.o, .obj) and assembly text (.s, .cpuasm) with the runtime that they import.
# The result is a MODULE library, for cpu::module::from_file. With STATIC it is a library to link into a
# program, for kernel::borrow_unchecked. Either way, only these kernels see the runtime's malloc.
function(tlaunch_add_cpu_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg STATIC "" "")
  if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|aarch64|arm64)$")
    message(FATAL_ERROR "tlaunch_add_cpu_library(${name}): expected Linux on x86-64 or AArch64, "
      "got ${CMAKE_SYSTEM_NAME} on ${CMAKE_SYSTEM_PROCESSOR}")
  endif()
  if(NOT arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tlaunch_add_cpu_library(${name}): expected object or assembly files, got none")
  endif()
  if(arg_STATIC AND NOT CMAKE_OBJCOPY)
    message(FATAL_ERROR "tlaunch_add_cpu_library(${name} STATIC): needs objcopy, which was not found")
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.kernels")
  file(MAKE_DIRECTORY "${folder}")
  set(assemble "${CMAKE_CXX_COMPILER}" ${CMAKE_CXX_COMPILER_ARG1} -c -x assembler)
  if(CMAKE_CXX_COMPILER_TARGET AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    list(APPEND assemble "--target=${CMAKE_CXX_COMPILER_TARGET}")
  endif()
  set(renames malloc calloc aligned_alloc free)
  list(TRANSFORM renames REPLACE "^(.+)$" "--redefine-sym=\\1=tlaunch_cpu_\\1")

  set(objects "")
  foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
    get_filename_component(file "${file}" ABSOLUTE)
    get_filename_component(stem "${file}" NAME_WE)
    list(LENGTH objects index)
    set(object "${folder}/${index}_${stem}.o")
    # The C++ compiler assembles, so that the project need not enable ASM.
    if(file MATCHES "\\.(s|cpuasm)$")
      set(commands COMMAND ${assemble} "${file}" -o "${object}")
    elseif(file MATCHES "\\.(o|obj)$")
      set(commands COMMAND "${CMAKE_COMMAND}" -E copy "${file}" "${object}")
    else()
      message(FATAL_ERROR "tlaunch_add_cpu_library(${name}): expected a .o, .obj, .s or .cpuasm file, got ${file}")
    endif()
    if(arg_STATIC)
      list(APPEND commands COMMAND "${CMAKE_OBJCOPY}" ${renames} "${object}")
    endif()
    add_custom_command(OUTPUT "${object}" ${commands} DEPENDS "${file}" VERBATIM)
    list(APPEND objects "${object}")
  endforeach()

  get_property(runtime GLOBAL PROPERTY _TLAUNCH_CPU_RUNTIME)  # installed
  if(NOT runtime)
    get_filename_component(runtime "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../include/tlaunch/cpu/runtime.cpp" ABSOLUTE)
  endif()
  if(arg_STATIC)
    add_library(${name} STATIC ${objects} "${runtime}")
    target_compile_definitions(${name} PRIVATE TLAUNCH_CPU_STATIC_RUNTIME)
  else()
    add_library(${name} MODULE ${objects} "${runtime}")
    # Kernels call their own helpers even if the program has functions of the same names.
    target_link_options(${name} PRIVATE LINKER:-Bsymbolic-functions LINKER:-z,noexecstack)
  endif()
  # The runtime is in every kernel's inner loop, whatever the build type. A link-time optimiser would take its
  # malloc for the standard one.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF)
  target_compile_options(${name} PRIVATE -O2 -fno-lto)
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_link_libraries(${name} PRIVATE m ${CMAKE_DL_LIBS})
endfunction()
