# The tests build against a fresh single header, through a stand-in for include/.
set(generator ${PROJECT_SOURCE_DIR}/scripts/single_header.py)
add_test(NAME "single header: is not stale" COMMAND ${TLAUNCH_PYTHON} ${generator} --check)
set_tests_properties("single header: is not stale" PROPERTIES LABELS single_header)

set(stand_in ${CMAKE_CURRENT_BINARY_DIR}/single_include)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp)
add_custom_command(OUTPUT ${stand_in}/tlaunch/tlaunch.hpp DEPENDS ${generator} ${headers} VERBATIM
  COMMAND ${TLAUNCH_PYTHON} ${generator} --stand-in ${stand_in})
add_custom_target(single_header DEPENDS ${stand_in}/tlaunch/tlaunch.hpp)

function(build_with_single_header target)
  target_include_directories(${target} BEFORE PRIVATE ${stand_in})
  add_dependencies(${target} single_header)
  # clang-tidy has seen this code already.
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# The preset single-header builds every suite this way.
if(TLAUNCH_TEST_SINGLE_HEADER)
  file(MAKE_DIRECTORY ${stand_in})  # an imported target that links tlaunch needs it to exist already
  target_include_directories(tlaunch BEFORE INTERFACE $<BUILD_INTERFACE:${stand_in}>)
  add_dependencies(tlaunch single_header)
elseif(TARGET test_core)
  get_target_property(sources test_core SOURCES)
  list(FILTER sources EXCLUDE REGEX "pfr|triton")  # those headers are not in it
  list(TRANSFORM sources PREPEND ../core/)
  tlaunch_add_test(single_header UNITY SOURCES ${sources})
  build_with_single_header(test_single_header)
endif()

add_executable(every_backend_bare every_backend.cpp)
target_link_libraries(every_backend_bare PRIVATE tlaunch::tlaunch)
target_compile_definitions(every_backend_bare PRIVATE ${fixtures})
target_compile_options(every_backend_bare PRIVATE -fno-exceptions -fno-rtti)
build_with_single_header(every_backend_bare)
add_output_test("single header: every backend, with no exceptions and no RTTI" ${on_doubles}
  $<TARGET_FILE:every_backend_bare>)
