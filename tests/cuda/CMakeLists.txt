tlaunch_skip_unless(available cuda cuda_double nlohmann_json::nlohmann_json TLAUNCH_CCCL_DIR)
if(NOT available)
  return()
endif()

# vendor.cpp is first, so that NVIDIA's headers come before tlaunch's.
tlaunch_add_test(cuda UNITY LIBRARIES cuda_double nlohmann_json::nlohmann_json SOURCES
  vendor.cpp contexts.cpp descriptors.cpp double.cpp launches.cpp mixed_exceptions.cpp runtime.cpp scratch.cpp
  signatures.cpp)

tlaunch_add_compile_test("cuda: tlaunch's headers may come before NVIDIA's"
  -fsyntax-only -include tlaunch/cuda.hpp -I${PROJECT_SOURCE_DIR}/tests -DTLAUNCH_CATCH_MAJOR=${Catch2_VERSION_MAJOR}
  ${CMAKE_CURRENT_SOURCE_DIR}/vendor.cpp NEEDS cuda_double nlohmann_json::nlohmann_json Catch2::Catch2)

# As a link option the object comes before the tests' own, so its copy of every shared inline function wins.
add_library(no_exceptions OBJECT no_exceptions.cpp)
target_link_libraries(no_exceptions PRIVATE tlaunch::tlaunch)
target_compile_options(no_exceptions PRIVATE -fno-exceptions)
target_link_options(test_cuda PRIVATE $<TARGET_OBJECTS:no_exceptions>)
set_property(TARGET test_cuda PROPERTY LINK_DEPENDS $<TARGET_OBJECTS:no_exceptions>)
add_dependencies(test_cuda no_exceptions)
