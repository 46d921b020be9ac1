set(sources cpu.cpp errors.cpp floats.cpp hooks.cpp layouts.cpp pointers.cpp scalars.cpp)
set(libraries "")

tlaunch_skip_unless(available "core: pfr.hpp" deps::pfr)
if(available)
  list(APPEND sources pfr.cpp)
  list(APPEND libraries deps::pfr)
endif()
tlaunch_skip_unless(available "core: triton.hpp" nlohmann_json::nlohmann_json)
if(available)
  list(APPEND sources triton_metadata.cpp)
  list(APPEND libraries nlohmann_json::nlohmann_json)
endif()

tlaunch_add_test(core UNITY SOURCES ${sources} LIBRARIES ${libraries})

include(headers.cmake)
add_test(NAME "core: includes follow the layers"
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)
add_test(NAME "core: CPython's private API is in one file"
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/private_api.cmake)
tlaunch_add_pytest("core: C++ and Python agree on Triton's releases" test_triton_releases.py
  ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
