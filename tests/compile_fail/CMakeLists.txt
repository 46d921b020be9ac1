# Each "#ifdef CASE  // message" in mistakes.cpp is a test: with CASE defined, the compiler must stop with that
# message. With none defined the file compiles, so a typo cannot pass for the mistake.
add_library(no_mistakes OBJECT mistakes.cpp)
target_link_libraries(no_mistakes PRIVATE tlaunch::tlaunch)

# The library is parsed once, into a precompiled header that -include finds under either compiler.
set(prelude ${CMAKE_CURRENT_BINARY_DIR}/prelude.hpp)
file(CONFIGURE OUTPUT ${prelude} CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/declarations.hpp\"\n")
tlaunch_add_compile_test("compile_fail: set-up" -x c++-header ${prelude} -o ${prelude}.gch)
set_tests_properties("compile_fail: set-up" PROPERTIES FIXTURES_SETUP compile_fail LABELS compile)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS mistakes.cpp)
file(STRINGS mistakes.cpp cases REGEX "^#ifdef ")
foreach(case IN LISTS cases)
  if(NOT case MATCHES "^#ifdef ([A-Z0-9_]+) +// (.+)$")
    message(FATAL_ERROR "no message after ${case}")
  endif()
  string(TOLOWER "compile_fail: ${CMAKE_MATCH_1}" name)
  # The message has to be on the line of the first error, not in a source line that a note quotes.
  # Warnings are off, so that only a real error counts.
  tlaunch_add_compile_test("${name}" -fsyntax-only -w -Wfatal-errors -D${CMAKE_MATCH_1} -include ${prelude}
    ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.cpp EXPECT "error: [^\n]*(${CMAKE_MATCH_2})")
  set_tests_properties("${name}" PROPERTIES FIXTURES_REQUIRED compile_fail LABELS compile)
endforeach()
