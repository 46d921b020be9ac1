# The scenarios in a project of their own: once with tlaunch installed, and once embedded and built for AArch64.
function(add_consumer_test name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OPTIONS;EMULATOR")
  add_test(NAME ${name} COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/consumer ${CMAKE_CURRENT_BINARY_DIR}/${folder}
    --build-generator ${CMAKE_GENERATOR} --build-noclean --build-options ${arg_OPTIONS}
    --test-command ${arg_EMULATOR} ./standalone libtriton_shared.so libtriton_cpu.so)
  set_tests_properties(${name} PROPERTIES LABELS "cpu;slow" TIMEOUT 600)
endfunction()

tlaunch_skip_unless(available "cpu: an installed consumer" TLAUNCH_INSTALL)
if(available)
  set(prefix "${CMAKE_CURRENT_BINARY_DIR}/installed here")
  add_test(NAME "cpu: install" COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
  add_consumer_test("cpu: an installed consumer" installed_consumer
    OPTIONS -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
  set_tests_properties("cpu: install" PROPERTIES LABELS "cpu;slow" FIXTURES_SETUP cpu_installed)
  set_tests_properties("cpu: an installed consumer" PROPERTIES FIXTURES_REQUIRED cpu_installed)
endif()

find_program(TLAUNCH_AARCH64_CXX aarch64-linux-gnu-g++)
find_program(TLAUNCH_QEMU_AARCH64 qemu-aarch64)
tlaunch_skip_unless(available "cpu: AArch64 under QEMU" TLAUNCH_AARCH64_CXX TLAUNCH_QEMU_AARCH64)
if(available)
  add_consumer_test("cpu: AArch64 under QEMU" aarch64_consumer
    OPTIONS -DTLAUNCH_SOURCE=${PROJECT_SOURCE_DIR} -DCMAKE_CXX_COMPILER=${TLAUNCH_AARCH64_CXX}
      -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
    EMULATOR ${TLAUNCH_QEMU_AARCH64} -L /usr/aarch64-linux-gnu)
endif()
