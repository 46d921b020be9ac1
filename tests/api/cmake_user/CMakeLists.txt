# Calls each public function with the least that it needs, and with all that it takes. It is never built.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)
add_subdirectory(../../.. tlaunch)

add_library(user INTERFACE)
tlaunch_add_kernel(user source.py KERNEL_NAME least SIGNATURE i32 TARGETS sm_90)
tlaunch_add_kernel(user source.py KERNEL_NAME kernel OUT_NAME most NAMESPACE a::b
  SIGNATURE i32 i64 TARGETS gfx942 sm_90 NUM_WARPS 2 NUM_STAGES 3 GRID n TABLE table.json ASSUME_TRITON 3.9
  CONSTANTS A=1 B=2 CHOOSE C=3,4 D=5,6 OPTIONS e=7 f=8 REQUIRE n>0 n<9 MANIFEST NO_RESET_TO_ZERO
  LINE_INFO PTX)
tlaunch_add_function(user source.py FUNCTION model.forward SIGNATURE "fp32[4, 8]" TARGETS sm_90)
tlaunch_add_function(user source.py FUNCTION norm OUT_NAME whole NAMESPACE a::b SIGNATURE "bf16[M, N], fp32"
  SIZES M=1..9 N=4,8 TARGETS gfx942 sm_90 TABLE table.json DEVICE name=a memory=1 MAX_VARIANTS 5 JOBS 2
  ASSUME_TRITON 3.9 MANIFEST LINE_INFO PTX)

tlaunch_add_cpu_library(loaded a.o b.obj c.s d.cpuasm)
tlaunch_add_cpu_library(linked STATIC a.o)

set(facts "")
foreach(target tlaunch::tlaunch tlaunch::parallel tlaunch_kernels loaded linked)
  get_target_property(type ${target} TYPE)
  string(APPEND facts "target ${target}: ${type}\n")
endforeach()
get_target_property(folder user TLAUNCH_KERNEL_DIR)
string(APPEND facts "property TLAUNCH_KERNEL_DIR: ${folder}\n")
foreach(variable TLAUNCH_EXECUTOR TLAUNCH_INSTALL)
  string(APPEND facts "variable ${variable}: by default $CACHE{${variable}}\n")
endforeach()
get_property(executors CACHE TLAUNCH_EXECUTOR PROPERTY STRINGS)
foreach(executor IN LISTS executors)
  string(APPEND facts "variable TLAUNCH_EXECUTOR: may be ${executor}\n")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/facts.txt "${facts}")
