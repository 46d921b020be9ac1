if(TLAUNCH_SANITIZE)
  tlaunch_skip_test(consumers "it runs in the build without sanitizers")
  return()
endif()
tlaunch_add_pytest(consumers test_routes.py LABELS consumers slow ENVIRONMENT
  TLAUNCH_CMAKE=${CMAKE_COMMAND} TLAUNCH_CTEST=${CMAKE_CTEST_COMMAND} TLAUNCH_CXX=${CMAKE_CXX_COMPILER})
