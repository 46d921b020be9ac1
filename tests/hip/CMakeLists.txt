# tlaunch's HIP backend, with no AMD GPU: on the double (see ../doubles/hip), against Triton's launcher,
# on real runtimes that find no device, and against real headers. ../with_rocm runs the cases tagged [rocm...] again.
tlaunch_add_test(hip UNITY NEEDS hip_double nlohmann_json::nlohmann_json
  SOURCES double.cpp results.cpp planted_faults.cpp binaries.cpp exports.cpp geometry.cpp arguments.cpp scratch.cpp
          lifetime.cpp runtime.cpp programs.cpp renewal.cpp)

set(triton_cache ${PROJECT_SOURCE_DIR}/.cache/triton)
include(declarations.cmake)
if(NOT TARGET test_hip)
  return()
endif()

# The same cases on each older runtime, whose folder takes precedence over the program's run path.
target_link_options(test_hip PRIVATE LINKER:--enable-new-dtags)
foreach(release 5.2 5.7 6.2 6.3)
  add_dependencies(test_hip hip_double_${release})
  add_test(NAME "hip: every case on ROCm ${release}" COMMAND test_hip "~[double]~[rocm-slow]")
  set_tests_properties("hip: every case on ROCm ${release}" PROPERTIES LABELS hip SKIP_RETURN_CODE 77 TIMEOUT 300
    ENVIRONMENT "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:hip_double_${release}>;HIP_DOUBLE_EXPECTED_RELEASE=${release}")
endforeach()

# A sanitizer's runtime must be loaded first, and its dlopen ignores the program's run path.
if(TLAUNCH_SANITIZE)
  tlaunch_skip_test("hip: the search, real runtimes and Triton's launcher" "this is a sanitized build")
  return()
endif()

add_executable(hip_probe probe.cpp)
target_link_libraries(hip_probe PRIVATE tlaunch::tlaunch nlohmann_json::nlohmann_json)
target_include_directories(hip_probe PRIVATE ../doubles/hip/include)
target_compile_definitions(hip_probe PRIVATE FIXTURES="${TLAUNCH_FIXTURES}" HIP_DOUBLE="$<TARGET_FILE:hip_double>")
target_link_options(hip_probe PRIVATE LINKER:--enable-new-dtags)
set_target_properties(hip_probe PROPERTIES BUILD_RPATH "$ORIGIN/loader")
add_dependencies(hip_probe hip_double hip_double_5.2 hip_double_incomplete)
set(probe HIP_PROBE=$<TARGET_FILE:hip_probe> PYTHONDONTWRITEBYTECODE=1)

tlaunch_add_pytest("hip: the search for the runtime" test_runtime_search.py LABELS hip
  ENVIRONMENT ${probe} HIP_DOUBLES=$<TARGET_FILE_DIR:hip_double>/..)

find_library(TLAUNCH_SYSTEM_HIP amdhip64 PATHS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES lib)
find_library(TLAUNCH_CONDA_HIP amdhip64 PATHS ${PROJECT_SOURCE_DIR}/.cache/rocm/6.3.3/lib NO_DEFAULT_PATH)
tlaunch_add_pytest("hip: the system's real runtime" test_real_runtime.py LABELS hip
  NEEDS TLAUNCH_SYSTEM_HIP ENVIRONMENT ${probe} HIP_RUNTIME=${TLAUNCH_SYSTEM_HIP})
tlaunch_add_pytest("hip: conda-forge's real runtime" test_real_runtime.py LABELS hip
  NEEDS TLAUNCH_CONDA_HIP ENVIRONMENT ${probe} HIP_RUNTIME=${TLAUNCH_CONDA_HIP})

file(GLOB releases RELATIVE ${TLAUNCH_FIXTURES} ${TLAUNCH_FIXTURES}/triton-*)
list(TRANSFORM releases REPLACE "triton-" "")
foreach(release IN LISTS releases)
  set(name "hip: the same launches as Triton ${release}")
  file(GLOB triton ${triton_cache}/${release}.*)
  if(NOT triton AND NOT release STREQUAL 3.6)
    tlaunch_skip_test(${name} "this Triton is not in .cache/triton; scripts/build-fixtures installs it")
  else()
    string(JOIN : path ${TLAUNCH_FIXTURES} ${CMAKE_CURRENT_SOURCE_DIR}/../doubles/hip ${triton})
    tlaunch_add_pytest(${name} test_triton_launcher.py MODULES triton LABELS hip slow
      ENVIRONMENT ${probe} TRITON_RELEASE=${release} PYTHONPATH=${path} TRITON_LIBHIP_PATH=$<TARGET_FILE:hip_double>
                  TRITON_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/triton-${release})
  endif()
endforeach()
