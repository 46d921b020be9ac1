# Defines deps::torch from the PyTorch of TLAUNCH_PYTHON. PyTorch's own CMake package would need a CUDA toolkit.

if(NOT TLAUNCH_TORCH_DIR AND TLAUNCH_PYTHON)
  execute_process(
    COMMAND ${TLAUNCH_PYTHON} -c "import torch; print(torch.__path__[0], torch.compiled_with_cxx11_abi(), sep=';')"
    OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  # The old std::string could not be linked with Catch2.
  if(answer MATCHES "([^\n]*);True$")
    set(TLAUNCH_TORCH_DIR ${CMAKE_MATCH_1} CACHE PATH "The folder with libtorch's include/ and lib/" FORCE)
  endif()
endif()
if(NOT TLAUNCH_TORCH_DIR)
  return()
endif()

set(torch_lib ${TLAUNCH_TORCH_DIR}/lib)
add_library(deps::torch INTERFACE IMPORTED)
target_include_directories(deps::torch INTERFACE ${TLAUNCH_TORCH_DIR}/include)
target_compile_definitions(deps::torch INTERFACE _GLIBCXX_USE_CXX11_ABI=1)
target_link_libraries(deps::torch INTERFACE ${torch_lib}/libtorch_cpu.so ${torch_lib}/libc10.so)
# What libtorch itself needs is for the loader to find.
target_link_options(deps::torch INTERFACE LINKER:--allow-shlib-undefined)

if(EXISTS ${torch_lib}/libtorch_cuda.so)
  target_compile_definitions(deps::torch INTERFACE TLAUNCH_TORCH_HAS_CUDA=1)
  target_link_libraries(deps::torch INTERFACE ${torch_lib}/libtorch_cuda.so)
endif()
