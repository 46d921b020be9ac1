# No folder reaches a later layer, or a neighbour in its own: cmake -DROOT=<the repository> -P layers.cmake.
# A header beside a folder of its name (hip.hpp) belongs to it. Any other header outside the folders (kernel.hpp) has
# no layer of its own, so what it includes counts against whoever includes it.
cmake_minimum_required(VERSION 3.25)

# Sets `out` to the folder that `header` belongs to, and `out`_layer to its index in `layers`; both empty if none.
function(folder_of header out)
  set(${out} "")
  set(${out}_layer "")
  foreach(layer IN LISTS layers)
    if(header MATCHES "^(${layer})[./]")
      set(${out} ${CMAKE_MATCH_1})
      list(FIND layers ${layer} ${out}_layer)
    endif()
  endforeach()
  if(NOT ${out} AND header MATCHES "/")
    message(FATAL_ERROR "${header} is in no layer: add its folder to ${CMAKE_CURRENT_LIST_FILE}")
  endif()
  return(PROPAGATE ${out} ${out}_layer)
endfunction()

# Checks the includes of `header`, on behalf of `origin` in the folder `own`.
function(check_includes header)
  file(STRINGS ${root}/${header} lines REGEX "^#include \"")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^#include \"([^\"]+)\".*" "\\1" included "${line}")
    cmake_path(REPLACE_FILENAME header ${included} OUTPUT_VARIABLE included)
    cmake_path(NORMAL_PATH included)
    folder_of(${included} other)
    if(NOT other)
      check_includes(${included})
    elseif(NOT other STREQUAL own AND other_layer GREATER_EQUAL own_layer)
      message(SEND_ERROR "${origin} reaches ${included}, which is not in an earlier layer")
    elseif(other STREQUAL "detail/gpu" AND own MATCHES "^(npu|cpu)$")
      message(SEND_ERROR "${origin} reaches ${included}, which is for HIP and CUDA alone")
    endif()
  endforeach()
endfunction()

# The arguments after `root` are its layers, earliest first. Folders joined by | are neighbours.
function(check_layers root)
  set(layers ${ARGN})
  file(GLOB_RECURSE headers RELATIVE ${root} ${root}/*.hpp)
  if(NOT headers)
    message(FATAL_ERROR "ROOT: expected headers in ${root}, got none")
  endif()
  foreach(origin IN LISTS headers)
    folder_of(${origin} own)
    if(own)
      check_includes(${origin})
    endif()
  endforeach()
endfunction()

check_layers(${ROOT}/include/tlaunch detail/support detail/arguments detail/frame sequence detail/device detail/gpu
  "hip|cuda|npu|cpu" exported function "triton|python")
check_layers(${ROOT}/python/src cpython launcher fast_path function)
