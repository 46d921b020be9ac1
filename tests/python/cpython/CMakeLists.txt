# private_api.hpp on the oldest and the newest CPython that tlaunch supports, which `scripts/test --all` installs.
foreach(version 3.10 3.15)
  set(name "python: the private API of CPython ${version}")
  set(interpreter ${PROJECT_SOURCE_DIR}/.cache/python/${version}/bin/python)
  if(EXISTS ${interpreter})
    tlaunch_add_pytest(${name} test_private_api.py LABELS slow
      ENVIRONMENT CXX=${CMAKE_CXX_COMPILER} TLAUNCH_TEST_INTERPRETER=${interpreter})
  else()
    tlaunch_skip_test(${name} "this CPython is not in .cache/python")
  endif()
endforeach()

# The test compiles it for each CPython. This only tells clang-tidy how.
add_library(private_api OBJECT EXCLUDE_FROM_ALL private_api.cpp)
target_link_libraries(private_api PRIVATE tlaunch::tlaunch Python::Module)
