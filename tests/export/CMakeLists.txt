add_subdirectory(proof)

set(environment PYTHONDONTWRITEBYTECODE=1 TLAUNCH_CXX=${CMAKE_CXX_COMPILER} TLAUNCH_CMAKE=${CMAKE_COMMAND})
set(checkout PYTHONPATH=${PROJECT_SOURCE_DIR}/python)
foreach(suite command host_work record)
  tlaunch_add_pytest(export_${suite} test_${suite}.py MODULES triton LABELS export
    ENVIRONMENT ${environment} ${checkout})
endforeach()
foreach(suite comparison consumers record_trust sources)
  tlaunch_add_pytest(export_${suite} test_${suite}.py MODULES triton LABELS export slow
    ENVIRONMENT ${environment} ${checkout})
endforeach()
block()
  set(TLAUNCH_PYTHON "${TLAUNCH_TORCH_PYTHON}")
  tlaunch_add_pytest(export_function_consumers test_function_consumers.py LABELS export slow
    ENVIRONMENT ${environment} ${checkout})
endblock()
tlaunch_add_pytest(export_inspect test_inspect.py NEEDS tlaunch_python LABELS export
  ENVIRONMENT ${environment} PYTHONPATH=${TLAUNCH_PYTHONPATH})

tlaunch_add_test(export UNITY
  SOURCES calls.cpp choosing.cpp expressions.cpp manifests.cpp named.cpp other_unit.cpp sequences.cpp tuning.cpp
  NEEDS TLAUNCH_TRITON hip_double cuda_double nlohmann_json::nlohmann_json
  LIBRARIES Threads::Threads DEFINITIONS STORED="${CMAKE_CURRENT_SOURCE_DIR}/stored"
  EXPORTS="$<TARGET_PROPERTY:test_export,TLAUNCH_KERNEL_DIR>")
if(NOT TARGET test_export)
  return()
endif()
set_source_files_properties(other_unit.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-exceptions)

# These compile to the very binaries of the fixtures, which the HIP double can run.
set(fixtures ${TLAUNCH_FIXTURES}/kernels.py)
tlaunch_add_kernel(test_export ${fixtures} KERNEL_NAME softmax
  SIGNATURE "*fp32, *fp32, i32, 1024" TARGETS gfx942 gfx1100)
tlaunch_add_kernel(test_export ${fixtures} KERNEL_NAME layer_norm
  SIGNATURE "*fp32, *fp32, *fp32, *fp32, i32, fp32, 1024" TARGETS gfx942)
tlaunch_add_kernel(test_export ${fixtures} KERNEL_NAME echo TARGETS gfx942 MANIFEST
  SIGNATURE "*u64, u1, i8, i16, i32, i64, None, u8, u16, u32, u64, i32:1, fp16, bf16, fp32, fp64, (i8, (i64, i16))")

tlaunch_add_kernel(test_export ${fixtures} KERNEL_NAME vector_add TARGETS gfx942 sm_80
  SIGNATURE "*fp32:16:2gib, *fp32:16:2gib, *fp32:16:2gib, i32:16, 1024" GRID "(n + 1023) / 1024, 1, 1")
tlaunch_add_kernel(test_export ${fixtures} KERNEL_NAME device_descriptor
  SIGNATURE "*fp32, *fp32, i32, i32" TARGETS sm_90)
tlaunch_add_kernel(test_export kernels.py KERNEL_NAME accumulate SIGNATURE "*i32, *i32:16, i32"
  TABLE accumulate.json GRID "cdiv(n, BLOCK)" TARGETS gfx942 MANIFEST)
tlaunch_add_kernel(test_export kernels.py KERNEL_NAME shift TARGETS gfx942
  SIGNATURE "*fp32, *fp32, i64, False" "*fp32, *fp32, i32, False" "*fp32, None, i32:1, False"
            "*fp32, *fp32, i32, True")
tlaunch_add_kernel(test_export kernels.py KERNEL_NAME sum_pair SIGNATURE "(*i32, i32)" TARGETS gfx942 sm_80 PTX)
tlaunch_add_kernel(test_export kernels.py KERNEL_NAME copy TARGETS gfx942 gfx950 sm_90
  SIGNATURE "*fp8e4nv, *fp8e4nv" "gfx942: *fp8e4b8, *fp8e4b8"
  CONSTANTS BLOCK=64 hip:BLOCK=128 gfx950:BLOCK=256 OPTIONS waves_per_eu=2 cuda:num_warps=2)
tlaunch_add_kernel(test_export kernels.py KERNEL_NAME delete NAMESPACE my::class TARGETS gfx942
  SIGNATURE [[*i32, i32, i32, i32, i32, i32, 7, 'a"; */ #error $<x> ??/, \n\\']])

tlaunch_add_pytest(export_releases test_releases.py LABELS export slow
  ENVIRONMENT ${environment} ${checkout} TEST_EXPORT=$<TARGET_FILE:test_export>)
