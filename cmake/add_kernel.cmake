# tlaunch_add_kernel(<target> <source.py> KERNEL_NAME <name> SIGNATURE <signature>... TARGETS <gpu>...
#                    [OUT_NAME <name>] [NAMESPACE <namespace>] [NUM_WARPS <n>] [NUM_STAGES <n>] [GRID <grid>]
#                    [CONSTANTS <name=value>...] [CHOOSE <name=a,b>...] [OPTIONS <name=value>...]
#                    [REQUIRE <condition>...] [TABLE <file.json>] [ASSUME_TRITON <release>]
#                    [MANIFEST] [NO_RESET_TO_ZERO])
#
# Exports a Triton kernel before <target> is built, and again whenever the source, a file that it imports or
# the table changes. <target>, and whatever links it, can then #include "<name>.hpp". The keywords are the flags
# of `tlaunch export`. The output's folder is the target's property TLAUNCH_KERNEL_DIR, and the target
# tlaunch_kernels exports every kernel.
#
# TLAUNCH_PYTHON is an interpreter that has Triton; by default, the python3 on the PATH. The exporter itself
# comes with this file, so that it always matches the headers.
function(tlaunch_add_kernel target source)
  set(single KERNEL_NAME OUT_NAME NAMESPACE NUM_WARPS NUM_STAGES GRID TABLE ASSUME_TRITON)
  set(repeated SIGNATURE TARGETS CONSTANTS CHOOSE OPTIONS REQUIRE)
  cmake_parse_arguments(PARSE_ARGV 2 arg "MANIFEST;NO_RESET_TO_ZERO" "${single}" "${repeated}")
  if(CMAKE_VERSION VERSION_LESS 3.25)
    message(FATAL_ERROR "tlaunch_add_kernel: expected CMake 3.25 or later, got ${CMAKE_VERSION}")
  endif()
  if(NOT TARGET ${target})
    message(FATAL_ERROR "tlaunch_add_kernel: expected an existing target, got '${target}'")
  endif()
  if(DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "tlaunch_add_kernel: expected keywords with values, got "
      "'${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}'")
  endif()
  foreach(keyword KERNEL_NAME SIGNATURE TARGETS)
    if(NOT DEFINED arg_${keyword})
      message(FATAL_ERROR "tlaunch_add_kernel: expected ${keyword}, got none")
    endif()
  endforeach()
  find_program(TLAUNCH_PYTHON python3 REQUIRED)

  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  if(DEFINED arg_TABLE)
    cmake_path(ABSOLUTE_PATH arg_TABLE NORMALIZE)
  endif()
  if(NOT DEFINED arg_OUT_NAME)
    set(arg_OUT_NAME ${arg_KERNEL_NAME})
  endif()
  string(MAKE_C_IDENTIFIER _tlaunch_export_${target}_${arg_OUT_NAME} step)
  if(TARGET ${step})
    message(FATAL_ERROR "tlaunch_add_kernel: expected a new name for each kernel of ${target}, got "
      "'${arg_OUT_NAME}' again: give another OUT_NAME, or several signatures in one call")
  endif()

  set(flags "")
  foreach(keyword IN LISTS single repeated)
    string(REGEX REPLACE "^(TARGET|CONSTANT|OPTION)S$" "\\1" flag ${keyword})
    string(REPLACE _ - flag ${flag})
    string(TOLOWER ${flag} flag)
    foreach(value IN LISTS arg_${keyword})
      # A string constant stays text.
      string(REPLACE "$<" "$<1:$><" value "${value}")
      string(REPLACE ";" "$<SEMICOLON>" value "${value}")
      list(APPEND flags "--${flag}=${value}")
    endforeach()
  endforeach()
  if(arg_MANIFEST)
    list(APPEND flags --manifest)
  endif()
  if(arg_NO_RESET_TO_ZERO)
    list(APPEND flags --no-reset-to-zero)
  endif()

  set(exporter ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/python)  # installed
  if(NOT IS_DIRECTORY ${exporter})
    cmake_path(SET exporter NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../python)
  endif()
  file(GLOB exporter_sources ${exporter}/tlaunch/_cli.py ${exporter}/tlaunch/_export/*.py)

  get_target_property(folder ${target} BINARY_DIR)
  set(folder ${folder}/${target}_kernels)
  set(stem ${folder}/${arg_OUT_NAME})
  add_custom_command(OUTPUT ${stem}.hpp
    COMMAND ${CMAKE_COMMAND} -E env --modify PYTHONPATH=path_list_prepend:${exporter} --
      ${TLAUNCH_PYTHON} -B -m tlaunch export ${source} ${flags} --out-path=${folder} --depfile=${stem}.d
    DEPENDS ${source} ${arg_TABLE} ${exporter_sources}
    DEPFILE ${stem}.d
    COMMENT "Exporting the Triton kernel ${arg_OUT_NAME}" VERBATIM)

  add_custom_target(${step} DEPENDS ${stem}.hpp)
  if(NOT TARGET tlaunch_kernels)
    add_custom_target(tlaunch_kernels)
  endif()
  add_dependencies(tlaunch_kernels ${step})
  add_dependencies(${target} ${step})
  set_property(TARGET ${target} PROPERTY TLAUNCH_KERNEL_DIR ${folder})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES $<BUILD_INTERFACE:${folder}>)
  set_property(TARGET ${target} APPEND PROPERTY INCLUDE_DIRECTORIES ${folder})
endfunction()
