# cmake -DCOMMAND=<list> -DEXPECTED=<text> -P expect_output.cmake
# Unlike PASS_REGULAR_EXPRESSION, this also fails on a crash at exit.
execute_process(COMMAND ${COMMAND} OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ", " output "${output}")
if(NOT output STREQUAL EXPECTED)
  message(FATAL_ERROR "expected '${EXPECTED}', got '${output}'")
endif()
