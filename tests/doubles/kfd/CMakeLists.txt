# A stand-in for AMD's kernel driver, on which AMD's own runtime runs: see README.md.
# It makes the target rocm_<release> for each release that scripts/test has installed.
set(TLAUNCH_ROCM_RELEASES 6.3.3 6.1.0 6.0.2 CACHE INTERNAL "Newest first")
set(installed ${PROJECT_SOURCE_DIR}/.cache/rocm)
set(headers ${installed}/6.3.3/include)

# A sanitizer's runtime would have to be preloaded first, and AMD's is not built for one.
if(TLAUNCH_SANITIZE OR NOT TLAUNCH_LLVM_LIBRARY OR NOT TARGET hip_double OR NOT EXISTS ${headers}/hsa)
  return()
endif()

add_library(kfd SHARED src/kfd.cpp)
target_include_directories(kfd PUBLIC include)
# Only these are taken from among the environment's headers. The kernel's own want libdrm's as drm/.
file(CREATE_LINK ${headers}/hsa ${CMAKE_CURRENT_BINARY_DIR}/hsa SYMBOLIC)
file(CREATE_LINK ${headers}/libdrm ${CMAKE_CURRENT_BINARY_DIR}/libdrm SYMBOLIC)
file(CREATE_LINK ${headers}/libdrm ${CMAKE_CURRENT_BINARY_DIR}/drm SYMBOLIC)
target_include_directories(kfd SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(kfd PRIVATE -O1 -U_FORTIFY_SOURCE)
target_link_libraries(kfd PUBLIC amdgpu_interpreter PRIVATE Threads::Threads)

add_library(hip_controls OBJECT src/hip_controls.cpp)
target_include_directories(hip_controls PRIVATE ../hip/include ../hip/src)
target_compile_options(hip_controls PRIVATE -O1)
target_link_libraries(hip_controls PRIVATE kfd)
set_target_properties(kfd hip_controls PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

# <release>/libamdhip64.so takes the double's place: it adds the controls to the real library, which it links.
# Its property ENVIRONMENT runs a program on it.
foreach(release IN LISTS TLAUNCH_ROCM_RELEASES)
  set(libraries ${installed}/${release}/lib)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${release})
  if(EXISTS ${libraries}/libamdhip64.so.6)
    add_library(rocm_${release} SHARED)
    target_link_libraries(rocm_${release} PRIVATE hip_controls hip_double_reader kfd ${libraries}/libamdhip64.so.6)
    # conda-forge's build needs the newer C++ library that comes with it.
    set(environment LD_PRELOAD=${libraries}/libstdc++.so.6:${CMAKE_CURRENT_BINARY_DIR}/libkfd.so
      LD_LIBRARY_PATH=${folder} TRITON_LIBHIP_PATH=${folder}/libamdhip64.so)
    set_target_properties(rocm_${release} PROPERTIES
      OUTPUT_NAME amdhip64 LIBRARY_OUTPUT_DIRECTORY ${folder} ENVIRONMENT "${environment}")
  endif()
endforeach()
