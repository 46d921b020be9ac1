# The other suites' programs once more, on AMD's own runtime: see ../doubles/kfd/README.md.
# The name of this folder sorts after theirs, so their targets exist by now.
if(NOT TLAUNCH_ROCM_RELEASES)
  return()  # TLAUNCH_TEST_DIRS leaves the stand-in out
endif()

# add_rocm_test(<release> <what> <program> <filter> [<devices>])
# A runtime cannot change its devices once it has started, so the cases of one test all use the same.
function(add_rocm_test release what program filter)
  set(name "ROCm ${release}: ${what}")
  tlaunch_skip_unless(available ${name} rocm_${release} ${program})
  if(available)
    get_target_property(environment rocm_${release} ENVIRONMENT)
    list(TRANSFORM ARGN PREPEND HIP_DOUBLE_DEVICES=)
    add_test(NAME ${name} COMMAND ${program} ${filter})
    set_tests_properties(${name} PROPERTIES LABELS "rocm;slow" SKIP_RETURN_CODE 77 TIMEOUT 300
      ENVIRONMENT "${environment};${ARGN};HIP_DOUBLE_EXPECTED_RELEASE=${release}")
  endif()
endfunction()

# add_python_test(<release> <target> <what> <pytest's file or case>)
function(add_python_test release target what file)
  set(name "ROCm ${release}: ${what}, on ${target}")
  tlaunch_skip_unless(available ${name} rocm_${release} torch_double)
  if(available)
    get_target_property(environment rocm_${release} ENVIRONMENT)
    string(JOIN : path ${TLAUNCH_PYTHONPATH} $<TARGET_FILE_DIR:torch_double>
      ${PROJECT_SOURCE_DIR}/tests/python ${PROJECT_SOURCE_DIR}/tests/doubles/hip)
    tlaunch_add_pytest(${name} ${file} MODULES numpy triton LABELS rocm slow
      ENVIRONMENT ${environment} HIP_DOUBLE_DEVICES=${target},${target} TLAUNCH_TEST_BACKEND=hip PYTHONPATH=${path}
        PYTHONDONTWRITEBYTECODE=1 TRITON_CACHE_DIR=$<TARGET_FILE_DIR:torch_double>/triton-3.6)
  endif()
endfunction()

set(sequences "~[double]*HIP*")
list(GET TLAUNCH_ROCM_RELEASES 0 newest)
foreach(release IN LISTS TLAUNCH_ROCM_RELEASES)
  add_rocm_test(${release} "gfx942 beside gfx1100" test_hip [rocm])
  add_rocm_test(${release} "two of gfx942" test_hip [rocm-pair] gfx942,gfx942)
  add_rocm_test(${release} "exported kernels" test_export [rocm])
  add_rocm_test(${release} "exported functions" test_function [rocm])
  if(NOT release STREQUAL newest)
    add_rocm_test(${release} "sequences on gfx942" test_sequence "~[rocm-slow]${sequences}" gfx942,gfx942)
  endif()
endforeach()

add_rocm_test(${newest} "a million patches" test_hip [rocm-slow])
foreach(target gfx942 gfx1100)
  add_rocm_test(${newest} "sequences on ${target}" test_sequence ${sequences} ${target},${target})
  add_python_test(${newest} ${target} "Python sends the packets that Triton does"
    ../python/test_differential.py::test_bytes_geometry_and_binary_equal_tritons)
  add_python_test(${newest} ${target} "Python computes what Triton does" test_python_results.py)
endforeach()
