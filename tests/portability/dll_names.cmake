# cmake -DPROGRAM=<file.exe> -P dll_names.cmake
file(STRINGS ${PROGRAM} names REGEX "^(lib)?(amdhip64|nvcuda|cuda)[_0-9]*\\.(dll|so[.0-9]*)$")
list(REMOVE_DUPLICATES names)
list(SORT names)
if(NOT names STREQUAL "amdhip64.dll;amdhip64_6.dll;amdhip64_7.dll;nvcuda.dll")
  message(FATAL_ERROR "expected the names of HIP's and CUDA's DLLs and of no .so, got '${names}'")
endif()
