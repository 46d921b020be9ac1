# Real kernels, launched by Triton and by C++, with the results compared.
tlaunch_skip_unless(available export_proof TLAUNCH_TRITON nlohmann_json::nlohmann_json)
if(NOT available)
  return()
endif()

add_executable(export_proof with_cpp.cpp)
target_include_directories(export_proof PRIVATE ../../doubles/hip/include)
target_link_libraries(export_proof PRIVATE tlaunch::tlaunch nlohmann_json::nlohmann_json)

# Each signature is the specialisation that Triton gives the call in with_triton.py.
function(add_proof_kernel name signature)
  tlaunch_add_kernel(export_proof kernels.py
    KERNEL_NAME ${name} SIGNATURE ${signature} TARGETS gfx942 sm_90 MANIFEST ${ARGN})
endfunction()
add_proof_kernel(softmax "*fp32:16, *fp32:16, i32, 1024")
add_proof_kernel(layer_norm "*fp32:16, *fp32:16, *fp32:16, None, i32, fp32" CHOOSE BLOCK=1024)
add_proof_kernel(matmul "*fp32:16, *fp16:16, *fp16:16, i32:16, i32:16, i32:16, i32:1" TABLE matmul.json)
add_proof_kernel(tma_matmul "tensordesc<fp32[1, 16]>, tensordesc<fp16[1, 16]>, tensordesc<fp16[1, 16]>"
  GRID "cdiv(c.shape[0], BM), cdiv(c.shape[1], BN)")
add_proof_kernel(attention "*fp32:16, *fp16:16, *fp16:16, *fp16:16, i32:16, fp32, 32, 32")
add_proof_kernel(count_positive "*i32:16, *fp32:16")
tlaunch_add_kernel(export_proof kernels.py KERNEL_NAME count_positive OUT_NAME count_from_ptx
  SIGNATURE "*i32:16, *fp32:16" TARGETS sm_80 PTX)
tlaunch_add_kernel(export_proof kernels.py KERNEL_NAME softmax OUT_NAME softmax_with_lines
  SIGNATURE "*fp32:16, *fp32:16, i32, 1024" TARGETS sm_90 LINE_INFO)

set(environment PROOF_PROGRAM=$<TARGET_FILE:export_proof> PYTHONDONTWRITEBYTECODE=1
  PROOF_EXPORTS=$<TARGET_PROPERTY:export_proof,TLAUNCH_KERNEL_DIR>
  PYTHONPATH=${PROJECT_SOURCE_DIR}/python:${PROJECT_SOURCE_DIR}/tests/doubles/hip)
tlaunch_add_pytest(export_proof_on_gpu test_proof.py LABELS export gpu ENVIRONMENT ${environment} PROOF_BACKEND=cuda)
if(TLAUNCH_SANITIZE)
  tlaunch_skip_test(export_proof_on_hip_double "an ordinary interpreter cannot load the sanitized double")
  return()
endif()
tlaunch_add_pytest(export_proof_on_hip_double test_proof.py NEEDS hip_double LABELS export
  ENVIRONMENT ${environment} PROOF_BACKEND=hip TRITON_LIBHIP_PATH=$<TARGET_FILE:hip_double>)
if(TARGET hip_double)
  add_dependencies(export_proof hip_double)
endif()
