# tlaunch_add_kernel(<target> <source.py> KERNEL_NAME <name> SIGNATURE <signature>... TARGETS <gpu>...
#                    [OUT_NAME <name>] [NAMESPACE <namespace>] [NUM_WARPS <n>] [NUM_STAGES <n>] [GRID <grid>]
#                    [CONSTANTS <name=value>...] [CHOOSE <name=a,b>...] [OPTIONS <name=value>...]
#                    [REQUIRE <condition>...] [TABLE <file.json or recording>] [DEVICE <name=value>...]
#                    [MAX_VARIANTS <n>] [JOBS <n>] [ASSUME_TRITON <release>] [MANIFEST] [NO_RESET_TO_ZERO]
#                    [LINE_INFO] [PTX])
#
# Exports a Triton kernel before <target> is built, and again whenever the source, a file that it reads,
# Triton or the table changes. <target>, and whatever links it, can then #include "<name>.hpp". The keywords are the flags
# of `tlaunch export`. The output's folder is the target's property TLAUNCH_KERNEL_DIR, and the target
# tlaunch_kernels exports every kernel and function.
#
# TLAUNCH_PYTHON is an interpreter that has Triton; by default, the python3 on the PATH. The exporter itself
# comes with this file, so that it always matches the headers.
function(tlaunch_add_kernel target source)
  _tlaunch_pass_on(kernel ${ARGC})
endfunction()

# tlaunch_add_function(<target> <source.py> FUNCTION <name> SIGNATURE <signature> TARGETS <gpu>...
#                      [SIZES <name=1..n or name=a,b>...] [OUT_NAME <name>] [NAMESPACE <namespace>]
#                      [TABLE <file.json or recording>] [DEVICE <name=value>...] [MAX_VARIANTS <n>] [JOBS <n>]
#                      [ASSUME_TRITON <release>] [MANIFEST] [LINE_INFO] [PTX])
#
# The same for a Python function, method or module that launches Triton kernels. TLAUNCH_PYTHON needs PyTorch too.
# The header is named after the last part of a dotted <name>.
function(tlaunch_add_function target source)
  _tlaunch_pass_on(function ${ARGC})
endfunction()

# Calls _tlaunch_add_export with the caller's arguments. A lone bracket or a last backslash would join two items of a
# list, so each such value is encoded.
macro(_tlaunch_pass_on noun count)
  set(words "")
  set(previous "")
  math(EXPR last "${count} - 1")
  foreach(index RANGE ${last})
    set(word_${index} "${ARGV${index}}")
    if(index GREATER 1 AND NOT previous STREQUAL "TABLE")
      _tlaunch_as_text(word_${index})
    endif()
    set(previous "${ARGV${index}}")
    string(APPEND words " \"\${word_${index}}\"")
  endforeach()
  cmake_language(EVAL CODE "_tlaunch_add_export(${noun} ${words})")
endmacro()

function(_tlaunch_add_export noun target source)
  set(switches MANIFEST LINE_INFO PTX)
  set(single OUT_NAME NAMESPACE TABLE ASSUME_TRITON MAX_VARIANTS JOBS)
  set(repeated SIGNATURE TARGETS DEVICE)
  set(exporter_parts _cli.py _triton.py _export/*.py)
  if(noun STREQUAL "kernel")
    set(name_keyword KERNEL_NAME)
    list(APPEND switches NO_RESET_TO_ZERO)
    list(APPEND single KERNEL_NAME NUM_WARPS NUM_STAGES GRID)
    list(APPEND repeated CONSTANTS CHOOSE OPTIONS REQUIRE)
    set(other_way ", or several signatures in one call")
  else()
    set(name_keyword FUNCTION)
    list(APPEND single FUNCTION)
    list(APPEND repeated SIZES)
    list(APPEND exporter_parts _trace/*.py)
    set(other_way "")
  endif()

  cmake_parse_arguments(PARSE_ARGV 3 arg "${switches}" "${single}" "${repeated}")
  if(CMAKE_VERSION VERSION_LESS 3.25)
    message(FATAL_ERROR "tlaunch_add_${noun}: expected CMake 3.25 or later, got ${CMAKE_VERSION}")
  endif()
  if(NOT TARGET ${target})
    message(FATAL_ERROR "tlaunch_add_${noun}: expected an existing target, got '${target}'")
  endif()
  if(DEFINED arg_UNPARSED_ARGUMENTS OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "tlaunch_add_${noun}: expected keywords with values, got "
      "'${arg_UNPARSED_ARGUMENTS}${arg_KEYWORDS_MISSING_VALUES}'")
  endif()
  foreach(keyword ${name_keyword} SIGNATURE TARGETS)
    if(NOT DEFINED arg_${keyword})
      message(FATAL_ERROR "tlaunch_add_${noun}: expected ${keyword}, got none")
    endif()
  endforeach()
  find_program(TLAUNCH_PYTHON python3 REQUIRED)

  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  if(DEFINED arg_TABLE)
    cmake_path(ABSOLUTE_PATH arg_TABLE NORMALIZE)
  endif()
  if(NOT DEFINED arg_OUT_NAME)
    string(REGEX REPLACE "^.*[.]" "" arg_OUT_NAME "${arg_${name_keyword}}")
  endif()
  string(MAKE_C_IDENTIFIER _tlaunch_export_${target}_${arg_OUT_NAME} step)
  if(TARGET ${step})
    message(FATAL_ERROR "tlaunch_add_${noun}: expected a new name for each ${noun} of ${target}, got "
      "'${arg_OUT_NAME}' again: give another OUT_NAME${other_way}")
  endif()

  set(flags "")
  foreach(keyword IN LISTS single repeated)
    _tlaunch_flag_for(${keyword} flag)
    foreach(value IN LISTS arg_${keyword})
      _tlaunch_as_text(value)
      list(APPEND flags "${flag}=${value}")
    endforeach()
  endforeach()
  foreach(keyword IN LISTS switches)
    _tlaunch_flag_for(${keyword} flag)
    if(arg_${keyword})
      list(APPEND flags ${flag})
    endif()
  endforeach()

  set(exporter ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/python)  # installed
  if(NOT IS_DIRECTORY ${exporter})
    cmake_path(SET exporter NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../python)
  endif()
  list(TRANSFORM exporter_parts PREPEND ${exporter}/tlaunch/)
  file(GLOB exporter_sources ${exporter_parts})
  set(source_text "${source}")
  _tlaunch_as_text(source_text)
  if(IS_DIRECTORY "${arg_TABLE}")
    unset(arg_TABLE)  # The depfile lists its manifests.
  endif()

  get_target_property(folder ${target} BINARY_DIR)
  set(folder ${folder}/${target}_kernels)
  set(stem ${folder}/${arg_OUT_NAME})
  # CMake's Makefiles remember every file that a depfile ever listed, and rebuild for ever once one has gone.
  set(remembered ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${step}.dir/compiler_depend.internal)
  add_custom_command(OUTPUT ${stem}.hpp
    COMMAND ${CMAKE_COMMAND} -E rm -f ${remembered}
    COMMAND ${CMAKE_COMMAND} -E env --modify PYTHONPATH=path_list_prepend:${exporter} --
      ${TLAUNCH_PYTHON} -B -m tlaunch export ${source_text} ${flags} --out-path=${folder} --depfile=${stem}.d
    DEPENDS ${source} ${arg_TABLE} ${exporter_sources}
    DEPFILE ${stem}.d
    COMMENT "Exporting the Triton ${noun} ${arg_OUT_NAME}" VERBATIM)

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

function(_tlaunch_flag_for keyword variable)
  string(REGEX REPLACE "^(TARGET|CONSTANT|OPTION|SIZE)S$" "\\1" flag ${keyword})
  string(REPLACE _ - flag ${flag})
  string(TOLOWER ${flag} flag)
  set(${variable} --${flag} PARENT_SCOPE)
endfunction()

# Encodes the variable's value if CMake, Make or a shell might take a part of it for their own. The exporter decodes it.
function(_tlaunch_as_text variable)
  string(REGEX REPLACE "\\[[^][]*\\]" "" unpaired "${${variable}}")
  if(unpaired MATCHES "[][]" OR "${${variable}}" MATCHES "[$;\\\n\r]")
    string(HEX "${${variable}}" hex)
    set(${variable} tlaunch-hex-${hex} PARENT_SCOPE)
  endif()
endfunction()
