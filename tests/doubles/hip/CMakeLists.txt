# A strict stand-in for libamdhip64: see README.md.
if(NOT TARGET nlohmann_json::nlohmann_json)
  return()
endif()

set(twins ${CMAKE_CURRENT_BINARY_DIR}/twins)
add_library(hip_double_objects OBJECT src/code_object.cpp src/executor.cpp src/hip_double.cpp)
target_include_directories(hip_double_objects PRIVATE include)
target_compile_definitions(hip_double_objects PRIVATE HIP_DOUBLE_TWINS="${twins}")
target_link_libraries(hip_double_objects PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(hip_double_objects PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
# Sanitizers cannot follow the switches between fibers.
set_source_files_properties(src/executor.cpp PROPERTIES COMPILE_OPTIONS "-O1;-fno-sanitize=all")

# Without clang, kernels are recorded but not run, and the tests that need results are skipped.
find_program(TLAUNCH_TWIN_CLANG NAMES clang-19 clang-20 clang-21)
add_custom_target(hip_double_twins)
if(TLAUNCH_TWIN_CLANG AND TLAUNCH_PYTHON)
  file(GLOB kernels CONFIGURE_DEPENDS ${TLAUNCH_FIXTURES}/triton-*/gfx942/*.ll ${TLAUNCH_FIXTURES}/triton-*/gfx1100/*.ll)
  list(TRANSFORM kernels REPLACE "ll$" hsaco OUTPUT_VARIABLE binaries)
  add_custom_command(OUTPUT twins.stamp
    COMMAND ${TLAUNCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/make_twins.py ${TLAUNCH_TWIN_CLANG} ${twins} ${kernels}
    COMMAND ${CMAKE_COMMAND} -E touch twins.stamp
    DEPENDS make_twins.py twin_intrinsics.py ${kernels} ${binaries}
    COMMENT "Building CPU twins of the AMD kernels" VERBATIM)
  target_sources(hip_double_twins PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/twins.stamp)
  set(has_twins 1)
else()
  set(has_twins 0)
endif()

# Makes <folder>/libamdhip64.so, which behaves like <release> and lacks the symbols that follow.
function(add_hip_double target folder release)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  list(TRANSFORM ARGN APPEND "\;" OUTPUT_VARIABLE absent)
  string(JOIN " " absent ${absent})
  file(CONFIGURE OUTPUT ${folder}/exports.map CONTENT "{ global: hip*; local: ${absent} *; };\n")
  file(CONFIGURE OUTPUT ${folder}/release.cpp
    CONTENT "namespace hip_double { extern const int linked_release = ${release}; }\n")

  add_library(${target} SHARED ${folder}/release.cpp $<TARGET_OBJECTS:hip_double_objects>)
  target_include_directories(${target} INTERFACE include)
  target_compile_definitions(${target} INTERFACE HIP_DOUBLE_HAS_TWINS=${has_twins})
  target_link_libraries(${target} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  target_link_options(${target} PRIVATE LINKER:--version-script=${folder}/exports.map LINKER:-z,nodelete)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME amdhip64 LIBRARY_OUTPUT_DIRECTORY ${folder}
    LINK_DEPENDS ${folder}/exports.map EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(${target} hip_double_twins)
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
