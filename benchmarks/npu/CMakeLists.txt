add_library(null_npu SHARED null_runtime.cpp)
target_compile_options(null_npu PRIVATE -O2)
set_target_properties(null_npu PROPERTIES OUTPUT_NAME runtime)

tlaunch_add_benchmark(npu npu.cpp)
target_compile_definitions(bench_npu PRIVATE NULL_RUNTIME="$<TARGET_FILE:null_npu>")
add_dependencies(bench_npu null_npu)
