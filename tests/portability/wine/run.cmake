# Runs the Windows program with the DLLs of FOLDER/dlls in one place after another. 7 is a launch that a double took.
# cmake -DWINE=<command> -DWINESERVER=<command> -DPROGRAM=<file.exe> -DFOLDER=<folder> -P run.cmake
set(ENV{WINEPREFIX} ${FOLDER}/prefix)
set(ENV{WINEDEBUG} -all)
set(ENV{WINEDLLOVERRIDES} "mscoree,mshtml,winemenubuilder.exe=")  # no downloads, and no menu entries for the user
foreach(variable DISPLAY WAYLAND_DISPLAY TRITON_LIBHIP_PATH HIP_PATH ROCM_PATH ASCEND_HOME_PATH)
  unset(ENV{${variable}})
endforeach()

set(runs ${FOLDER}/runs)
file(REMOVE_RECURSE ${runs})
file(GLOB dlls ${FOLDER}/dlls/*)
file(COPY ${PROGRAM} DESTINATION ${runs}/alone)
file(COPY ${PROGRAM} ${dlls} DESTINATION ${runs}/beside)
file(COPY ${FOLDER}/dlls/amdhip64_7.dll DESTINATION "${runs}/AMD ROCm/bin")
file(RENAME "${runs}/AMD ROCm/bin/amdhip64_7.dll" "${runs}/AMD ROCm/bin/amdhip64_6.dll")
cmake_path(GET PROGRAM FILENAME name)

# The current folder has every DLL, and must not be searched.
function(expect folder expected)
  execute_process(COMMAND ${WINE} ${runs}/${folder}/${name} WORKING_DIRECTORY ${FOLDER}/dlls
    OUTPUT_FILE ${runs}/output ERROR_FILE ${runs}/errors RESULT_VARIABLE status)
  file(STRINGS ${runs}/output output)
  if(NOT status EQUAL 0 OR NOT output STREQUAL expected)
    file(READ ${runs}/errors errors)
    message(SEND_ERROR "${folder}: expected '${expected}', got '${output}' and the status ${status}\n${errors}")
  endif()
endfunction()

expect(alone "converts=1 cpu=42 hip=-1 cuda=-1 npu=-1;launches=2")
expect(beside "converts=1 cpu=42 hip=7 cuda=7 npu=7;launches=8")

# As AMD's installer sets it: with a space, and a closing backslash.
string(REPLACE / \\ hip_path "Z:${runs}/AMD ROCm/")
set(ENV{HIP_PATH} "${hip_path}")
expect(alone "converts=1 cpu=42 hip=7 cuda=-1 npu=-1;launches=4")

execute_process(COMMAND ${WINESERVER} --wait)
