tlaunch_add_test(stress UNITY NEEDS hip_double cuda_double nlohmann_json::nlohmann_json TIMEOUT 600
  SOURCES lifetimes.cpp limits.cpp random_signatures.cpp
  DEFINITIONS $<$<BOOL:${TLAUNCH_SANITIZE}>:TLAUNCH_SANITIZED>)
