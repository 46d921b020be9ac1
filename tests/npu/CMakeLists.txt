set(sources argument_size.cpp environment.cpp failures.cpp launches.cpp layout.cpp printing.cpp profiling.cpp
  scratch.cpp submission.cpp)
tlaunch_skip_unless(reads_json npu_metadata nlohmann_json::nlohmann_json)
if(reads_json)
  list(APPEND sources metadata.cpp)
  set(json nlohmann_json::nlohmann_json)
endif()
tlaunch_add_test(npu SOURCES ${sources} NEEDS npu_double LIBRARIES ${json} UNITY)
