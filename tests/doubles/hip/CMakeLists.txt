# A strict stand-in for libamdhip64: see README.md.
if(NOT TARGET nlohmann_json::nlohmann_json)
  return()
endif()

set(runs_kernels HIP_DOUBLE_RUNS_KERNELS=$<BOOL:${TLAUNCH_LLVM_LIBRARY}>)
add_library(hip_double_reader OBJECT src/code_object.cpp)
target_link_libraries(hip_double_reader PRIVATE nlohmann_json::nlohmann_json)
add_library(hip_double_objects OBJECT src/hip_double.cpp)
target_include_directories(hip_double_objects PRIVATE include)
target_compile_definitions(hip_double_objects PRIVATE ${runs_kernels})
target_link_libraries(hip_double_objects PRIVATE amdgpu_interpreter)
set_target_properties(hip_double_reader hip_double_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

# Makes <folder>/libamdhip64.so, which behaves like <release> and lacks the symbols that follow.
function(add_hip_double target folder release)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  list(TRANSFORM ARGN APPEND "\;" OUTPUT_VARIABLE absent)
  string(JOIN " " absent ${absent})
  file(CONFIGURE OUTPUT ${folder}/exports.map CONTENT "{ global: hip*; local: ${absent} *; };\n")
  file(CONFIGURE OUTPUT ${folder}/release.cpp
    CONTENT "namespace hip_double { extern const int linked_release = ${release}; }\n")

  add_library(${target} SHARED ${folder}/release.cpp)
  target_include_directories(${target} INTERFACE include)
  target_compile_definitions(${target} INTERFACE ${runs_kernels})
  target_link_libraries(${target} PRIVATE hip_double_reader hip_double_objects amdgpu_interpreter Threads::Threads)
  target_link_options(${target} PRIVATE LINKER:--version-script=${folder}/exports.map LINKER:-z,nodelete)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME amdhip64 LIBRARY_OUTPUT_DIRECTORY ${folder}
    LINK_DEPENDS ${folder}/exports.map EXPORT_COMPILE_COMMANDS OFF)
endfunction()

set(since_7 hipDrvLaunchKernelEx)
set(since_6 ${since_7} hipGetProcAddress hipGetDevicePropertiesR0600)
add_hip_double(hip_double 7.0 700)
add_hip_double(hip_double_6.3 6.3 603 ${since_7})
add_hip_double(hip_double_6.2 6.2 602 ${since_7})
add_hip_double(hip_double_5.7 5.7 507 ${since_6})
add_hip_double(hip_double_5.2 5.2 502 ${since_6} hipModuleLaunchCooperativeKernel
  hipUserObjectCreate hipUserObjectRelease hipGraphRetainUserObject)
add_hip_double(hip_double_incomplete incomplete 700 hipModuleLaunchKernel)
