# An interpreter for AMD's machine code: see README.md.
# Without LLVM's library it runs nothing, and the tests that need results are skipped.
find_library(TLAUNCH_LLVM_LIBRARY libLLVM.so.19.1)

add_library(amdgpu_interpreter STATIC src/execution.cpp)
target_include_directories(amdgpu_interpreter PUBLIC include)
target_compile_definitions(amdgpu_interpreter PRIVATE AMDGPU_LLVM="libLLVM.so.19.1")
target_compile_options(amdgpu_interpreter PRIVATE -O2)
target_link_libraries(amdgpu_interpreter PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(amdgpu_interpreter PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
