# libclang parses every header, so it needs what they all include.
find_program(TLAUNCH_API_CLANG clang-19)
tlaunch_add_pytest("api: C++" test_api.py::test_cpp MODULES clang
  NEEDS TLAUNCH_API_CLANG deps::pfr nlohmann_json::nlohmann_json Python::Module TBB::tbb
  ENVIRONMENT TLAUNCH_CLANG=${TLAUNCH_API_CLANG} PYTHONDONTWRITEBYTECODE=1)

tlaunch_add_pytest("api: Python and the command" test_api.py::test_python MODULES triton NEEDS tlaunch_python
  ENVIRONMENT PYTHONPATH=${TLAUNCH_PYTHONPATH} PYTHONDONTWRITEBYTECODE=1)

set(environment TLAUNCH_CMAKE=${CMAKE_COMMAND} TLAUNCH_CXX=${CMAKE_CXX_COMPILER}
  PYTHONPATH=${PROJECT_SOURCE_DIR}/python PYTHONDONTWRITEBYTECODE=1)
tlaunch_add_pytest("api: CMake" test_build_api.py::test_cmake ENVIRONMENT ${environment})
tlaunch_add_pytest("api: generated headers" test_build_api.py::test_generated_headers ENVIRONMENT ${environment})
