if(NOT TLAUNCH_TRITON)
  return()
endif()

tlaunch_add_benchmark(variants variants.cpp)
tlaunch_add_kernel(bench_variants kernels.py
  KERNEL_NAME add SIGNATURE "*fp32:16?, *fp32:16?, *fp32:16?, i32:16?" TARGETS sm_90)
target_compile_definitions(bench_variants PRIVATE NULL_CUDA="$<TARGET_FILE:null_cuda>")
add_dependencies(bench_variants null_cuda)
