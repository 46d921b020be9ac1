tlaunch_add_benchmark(overhead overhead.cpp)
target_compile_definitions(bench_overhead PRIVATE
  NULL_CUDA="$<TARGET_FILE:null_cuda>" NULL_HIP="$<TARGET_FILE:null_hip>")
add_dependencies(bench_overhead null_cuda null_hip)

tlaunch_add_benchmark(gpu_launch gpu_launch.cpp)
