# Functions that register tests with ctest. A test that cannot run here is reported as skipped, never left out.

# For tests that load CPU kernels. g++ 12's leak check guesses where a loaded library's thread-local block lies,
# and crashes when it guesses wrong.
set(TLAUNCH_CPU_ENVIRONMENT ASAN_OPTIONS=intercept_tls_get_addr=0)

# tlaunch_skip_test(<name> <reason>)
function(tlaunch_skip_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: ")
endfunction()

# tlaunch_skip_unless(<result> <name> <need>...)
# Sets <result> if every need is a target or a true variable; otherwise registers <name> as skipped.
function(tlaunch_skip_unless result name)
  foreach(need IN LISTS ARGN)
    if(NOT TARGET ${need} AND NOT ${need})
      tlaunch_skip_test(${name} "${need} was not found")
      set(${result} FALSE PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(${result} TRUE PARENT_SCOPE)
endfunction()

# tlaunch_add_test(<name> SOURCES <file>... [NEEDS <target or variable>...] [LIBRARIES <target>...]
#                  [DEFINITIONS <macro>...] [DEPENDS <target>...] [ENVIRONMENT <VAR=value>...]
#                  [LABELS <label>...] [TIMEOUT <seconds>] [UNITY])
#
# Builds the Catch2 program test_<name>. Each of its cases is a ctest test "<name>: <case>" and runs in a
# process of its own; its tags become labels. NEEDS that are targets are linked, and if one is missing there is
# no program but a skipped test. DEPENDS are built first and not linked.
# UNITY compiles the sources as one, so that Catch2 and the library are parsed once.
function(tlaunch_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg UNITY TIMEOUT "SOURCES;NEEDS;LIBRARIES;DEFINITIONS;DEPENDS;ENVIRONMENT;LABELS")
  tlaunch_skip_unless(available ${name} ${arg_NEEDS})
  if(NOT available)
    return()
  endif()
  if(NOT arg_TIMEOUT)
    set(arg_TIMEOUT 120)
  endif()

  set(target test_${name})
  add_executable(${target} ${arg_SOURCES})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${arg_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${target} PRIVATE tlaunch::tlaunch tlaunch_test_support ${arg_LIBRARIES})
  target_compile_definitions(${target} PRIVATE ${arg_DEFINITIONS})
  foreach(need IN LISTS arg_NEEDS)
    if(TARGET ${need})
      target_link_libraries(${target} PRIVATE ${need})
    endif()
  endforeach()
  if(arg_DEPENDS)
    add_dependencies(${target} ${arg_DEPENDS})
  endif()

  set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}.cmake)
  file(GENERATE OUTPUT ${script} CONTENT "
    include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/discover_cases.cmake]==])
    tlaunch_discover_cases(${name} [==[$<TARGET_FILE:${target}>]==] ${arg_TIMEOUT}
      [==[${name};${arg_LABELS}]==] [==[${arg_ENVIRONMENT}]==])\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endfunction()

# tlaunch_add_compile_test(<name> <compiler argument>... [NEEDS <target>...] [EXPECT <regular expression>])
#
# Runs the compiler with the project's warnings, and the headers of NEEDS as system headers. The test passes if
# the compiler does or, with EXPECT, if its output matches.
function(tlaunch_add_compile_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" EXPECT NEEDS)
  tlaunch_skip_unless(available ${name} ${arg_NEEDS})
  if(NOT available)
    return()
  endif()
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
  foreach(need IN LISTS arg_NEEDS)
    # Unlike -isystem, -idirafter does no harm when the folder is /usr/include.
    set(folders "$<TARGET_PROPERTY:${need},INTERFACE_INCLUDE_DIRECTORIES>")
    list(APPEND flags "$<$<BOOL:${folders}>:-idirafter$<JOIN:${folders},$<SEMICOLON>-idirafter>>")
  endforeach()
  add_test(NAME ${name} COMMAND_EXPAND_LISTS COMMAND
    ${CMAKE_CXX_COMPILER} -std=c++20 ${TLAUNCH_WARNINGS} ${flags} -I${PROJECT_SOURCE_DIR}/include
    ${arg_UNPARSED_ARGUMENTS})
  set_tests_properties(${name} PROPERTIES LABELS "compile;slow" ENVIRONMENT LC_ALL=C)
  if(arg_EXPECT)
    set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${arg_EXPECT}")
  endif()
endfunction()

# tlaunch_add_pytest(<name> <file> [MODULES <module>...] [NEEDS <target or variable>...]
#                    [ENVIRONMENT <VAR=value>...] [LABELS <label>...])
#
# Runs one pytest file with TLAUNCH_PYTHON. It counts as skipped if a module is missing, or if nothing failed but a case was skipped.
function(tlaunch_add_pytest name file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "MODULES;NEEDS;ENVIRONMENT;LABELS")
  tlaunch_skip_unless(available ${name} TLAUNCH_PYTHON ${arg_NEEDS})
  if(NOT available)
    return()
  endif()
  foreach(module pytest ${arg_MODULES})
    execute_process(
      COMMAND ${TLAUNCH_PYTHON} -c "import importlib.util as u, sys; sys.exit(not u.find_spec('${module}'))"
      RESULT_VARIABLE missing ERROR_QUIET)
    if(missing)
      tlaunch_skip_test(${name} "Python has no module ${module}")
      return()
    endif()
  endforeach()

  cmake_path(ABSOLUTE_PATH file)
  add_test(NAME ${name} COMMAND ${TLAUNCH_PYTHON} -m pytest -rs -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "${arg_ENVIRONMENT}" LABELS "python;${arg_LABELS}" TIMEOUT 600
    SKIP_REGULAR_EXPRESSION "= ([0-9]+ passed, )?[0-9]+ skipped(, [0-9]+ warnings?)? in ")
endfunction()
