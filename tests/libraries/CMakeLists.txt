# Public libraries, from the environment that `scripts/test --all` makes, or else from the usual interpreter.
if(EXISTS ${PROJECT_SOURCE_DIR}/.cache/libraries/requirements.txt)
  set(TLAUNCH_PYTHON ${PROJECT_SOURCE_DIR}/.cache/libraries/bin/python)
endif()

# They take long to import without their bytecode, which goes to the build folder.
set(environment PYTHONPATH=${TLAUNCH_PYTHONPATH} PYTHONPYCACHEPREFIX=${CMAKE_CURRENT_BINARY_DIR}/bytecode
  TLAUNCH_CXX=${CMAKE_CXX_COMPILER})
foreach(suite export functions function_bits record install preload)
  set(labels libraries slow gpu)
  if(suite MATCHES "^(export|functions)$")
    list(REMOVE_ITEM labels gpu)
  endif()
  tlaunch_add_pytest(libraries_${suite} test_${suite}.py MODULES torch liger_kernel fla flag_gems
    NEEDS tlaunch_python LABELS ${labels} ENVIRONMENT ${environment})
  set_tests_properties(libraries_${suite} PROPERTIES TIMEOUT 1200)
endforeach()
set_tests_properties(libraries_export PROPERTIES PROCESSORS 2)
