# Read by ctest, not by CMake: asks a test program for its cases and registers each one.
function(tlaunch_discover_cases suite program timeout labels environment)
  set(listing "")
  if(EXISTS "${program}")
    execute_process(COMMAND "${program}" --list-for-ctest OUTPUT_VARIABLE listing RESULT_VARIABLE status)
  endif()
  if(NOT listing OR NOT status EQUAL 0)
    add_test("${suite}: not built, or has no cases" "${program}-unusable")
    set_tests_properties("${suite}: not built, or has no cases" PROPERTIES LABELS "${labels}")
    return()
  endif()
  file(WRITE "${program}-cases.cmake" "${listing}")
  include("${program}-cases.cmake")
endfunction()

# The listing is a series of calls to this function.
function(tlaunch_case name filter tags)
  add_test("${suite}: ${name}" "${program}" "${filter}")
  set_tests_properties("${suite}: ${name}" PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT ${timeout} LABELS "${labels};${tags}" ENVIRONMENT "${environment}")
endfunction()
