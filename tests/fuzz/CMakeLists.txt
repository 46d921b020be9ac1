find_program(TLAUNCH_FUZZ_COMPILER clang++-19)
if(TLAUNCH_FUZZ_COMPILER)
  execute_process(COMMAND ${TLAUNCH_FUZZ_COMPILER} --print-runtime-dir
    OUTPUT_VARIABLE runtimes OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET runtimes PARENT_PATH runtimes)
  file(GLOB TLAUNCH_LIBFUZZER ${runtimes}/*/libclang_rt.fuzzer*.a)
endif()

set(name "fuzz: a seeded pass over each reader")
tlaunch_skip_unless(available ${name} TLAUNCH_LIBFUZZER nlohmann_json::nlohmann_json)
if(NOT available)
  return()
endif()

add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/fuzz --seeded)
set_tests_properties(${name} PROPERTIES LABELS "fuzz;slow" TIMEOUT 600
  ENVIRONMENT TLAUNCH_FUZZ_DIR=${CMAKE_CURRENT_BINARY_DIR}/work)

# scripts/fuzz does the compiling. This gives clang-tidy its flags.
add_library(fuzz_readers OBJECT EXCLUDE_FROM_ALL readers.cpp)
target_link_libraries(fuzz_readers PRIVATE tlaunch::tlaunch nlohmann_json::nlohmann_json)
