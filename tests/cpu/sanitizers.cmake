# The scenarios under AddressSanitizer and ThreadSanitizer. Clang instruments the kernels, from their LLVM IR.
find_program(TLAUNCH_CLANG clang-19)

function(add_sanitized_scenarios sanitizer mode report)
  set(name cpu_${sanitizer}_sanitizer)
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_REQUIRED_LINK_OPTIONS -fsanitize=${sanitizer})
  check_cxx_source_compiles("int main() {}" TLAUNCH_${sanitizer}_SANITIZER)
  tlaunch_skip_unless(available "cpu: ${sanitizer} sanitizer" TLAUNCH_CLANG TLAUNCH_${sanitizer}_SANITIZER)
  if(NOT available)
    return()
  endif()

  # A loop must not become a memset, which Clang instruments with a call that GCC 12's runtime lacks.
  set(objects "")
  foreach(kernel vector_add softmax matmul grid echo)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${kernel}_${sanitizer}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${fixtures}/llvm/${kernel}.ll VERBATIM COMMAND
      ${TLAUNCH_CLANG} -fsanitize=${sanitizer} -mllvm -force-attribute=sanitize_${sanitizer} -O1 -fPIC
      -mllvm -disable-loop-idiom-all
      -Wno-override-module -c ${fixtures}/llvm/${kernel}.ll -o ${object})
    list(APPEND objects ${object})
  endforeach()
  tlaunch_add_cpu_library(${name}_kernels ${objects})
  add_executable(${name} standalone.cpp)
  target_link_libraries(${name} PRIVATE tlaunch::tlaunch ${ARGN})
  add_dependencies(${name} ${name}_kernels cpu_triton_cpu)
  foreach(target ${name} ${name}_kernels)
    target_compile_options(${target} PRIVATE -fsanitize=${sanitizer})
    target_link_options(${target} PRIVATE -fsanitize=${sanitizer})
  endforeach()

  set(run ${name} $<TARGET_FILE:${name}_kernels> $<TARGET_FILE:cpu_triton_cpu>)
  add_test(NAME "cpu: clean under the ${sanitizer} sanitizer" COMMAND ${run})
  add_test(NAME "cpu: the ${sanitizer} sanitizer finds a kernel's ${mode}" COMMAND ${run} ${mode})
  set_tests_properties("cpu: clean under the ${sanitizer} sanitizer" PROPERTIES LABELS cpu TIMEOUT 120)
  set_tests_properties("cpu: the ${sanitizer} sanitizer finds a kernel's ${mode}" PROPERTIES
    LABELS cpu TIMEOUT 120 PASS_REGULAR_EXPRESSION "${report}")
endfunction()

add_sanitized_scenarios(address overrun "AddressSanitizer: use-after-poison.*peek" cpu_with_tbb cpu_with_openmp)
add_sanitized_scenarios(thread race "ThreadSanitizer: data race.*early_return" cpu_with_openmp)
