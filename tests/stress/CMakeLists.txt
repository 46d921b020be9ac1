if(TLAUNCH_SANITIZE)
  add_compile_definitions(TLAUNCH_SANITIZED)
endif()
tlaunch_add_test(stress UNITY NEEDS hip_double cuda_double nlohmann_json::nlohmann_json TIMEOUT 600
  SOURCES lifetimes.cpp limits.cpp random_signatures.cpp)
