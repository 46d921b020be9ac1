tlaunch_add_benchmark(sequence sequence.cpp)
tlaunch_add_benchmark(hip_sequence hip_sequence.cpp)

if(TARGET rocm_6.3.3)
  # The stand-in's controls are preloaded too, so that the program finds them.
  get_target_property(environment rocm_6.3.3 ENVIRONMENT)
  list(TRANSFORM environment APPEND :$<TARGET_FILE:rocm_6.3.3> REGEX "^LD_PRELOAD=")
  add_custom_target(benchmark_hip_sequence USES_TERMINAL
    COMMAND ${CMAKE_COMMAND} -E env ${environment} $<TARGET_FILE:bench_hip_sequence>)
  add_dependencies(benchmark_hip_sequence rocm_6.3.3)
endif()
