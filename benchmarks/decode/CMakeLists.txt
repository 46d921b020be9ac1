# They measure the decode example's export, so they need the examples and PyTorch.
if(NOT TARGET decode)
  return()
endif()
get_target_property(exported decode TLAUNCH_KERNEL_DIR)
get_target_property(built decode BINARY_DIR)

tlaunch_add_benchmark(decode decode.cpp)
target_include_directories(bench_decode PRIVATE ${exported} ${PROJECT_SOURCE_DIR}/examples/decode)
target_compile_definitions(bench_decode PRIVATE WEIGHTS="${built}/weights")
add_dependencies(bench_decode _tlaunch_export_decode_model decode_weights)

add_custom_target(benchmark_workspace USES_TERMINAL VERBATIM
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/python
    ${TLAUNCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/workspace.py ${exported}/model/manifest.json)
add_dependencies(benchmark_workspace _tlaunch_export_decode_model)
