tlaunch_add_test(function UNITY SOURCES calls.cpp expressions.cpp refusals.cpp stored.cpp
  NEEDS hip_double cuda_double nlohmann_json::nlohmann_json
  LIBRARIES Threads::Threads DEFINITIONS STORED="${PROJECT_SOURCE_DIR}/tests/export/stored")
