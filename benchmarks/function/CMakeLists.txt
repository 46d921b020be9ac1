tlaunch_add_benchmark(function function.cpp)
target_compile_definitions(bench_function PRIVATE NULL_CUDA="$<TARGET_FILE:null_cuda>")
add_dependencies(bench_function null_cuda)
