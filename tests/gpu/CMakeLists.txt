# These need an sm_90 GPU, and are skipped without one. README.md explains the tags.
tlaunch_add_test(gpu UNITY
  SOURCES capture.cpp contexts.cpp descriptors.cpp launch_modes.cpp native_kernels.cpp runtime.cpp scratch.cpp
          triton_kernels.cpp
  NEEDS nlohmann_json::nlohmann_json
  LIBRARIES Threads::Threads ${CMAKE_DL_LIBS})

include(libtorch.cmake)
tlaunch_add_test(torch SOURCES torch_test.cpp NEEDS deps::torch nlohmann_json::nlohmann_json)
