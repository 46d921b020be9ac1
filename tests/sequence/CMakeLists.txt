# The same generic cases run on the doubles and on an sm_90 GPU: see platforms.hpp.
set(generic basics.cpp cuda.cpp functions.cpp graphs.cpp random_steps.cpp transfers.cpp)

tlaunch_add_test(sequence_gpu UNITY SOURCES ${generic} overlap.cpp LABELS gpu
  NEEDS nlohmann_json::nlohmann_json LIBRARIES Threads::Threads ${CMAKE_DL_LIBS} DEFINITIONS ON_GPU TLAUNCH_SEEDS=50U)

tlaunch_add_test(sequence UNITY SOURCES ${generic} doubles.cpp
  NEEDS hip_double cuda_double npu_double nlohmann_json::nlohmann_json LIBRARIES Threads::Threads ${CMAKE_DL_LIBS}
  DEFINITIONS TLAUNCH_SEEDS=2U)
if(NOT TARGET test_sequence)
  return()
endif()

# An older runtime's folder takes precedence over the program's run path.
target_link_options(test_sequence PRIVATE LINKER:--enable-new-dtags)
foreach(release 5.2 5.7 6.2 6.3)
  add_dependencies(test_sequence hip_double_${release})
  add_test(NAME "sequence: on ROCm ${release}" COMMAND test_sequence "*on_hip_double,*HIP*,*ROCm*")
  set_tests_properties("sequence: on ROCm ${release}" PROPERTIES LABELS "sequence;slow" SKIP_RETURN_CODE 77 TIMEOUT 300
    ENVIRONMENT "LD_LIBRARY_PATH=$<TARGET_FILE_DIR:hip_double_${release}>;HIP_DOUBLE_EXPECTED_RELEASE=${release}")
endforeach()
