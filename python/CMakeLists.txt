# The extension tlaunch._native. A wheel installs it. Any other build makes an importable package of it and
# links to the sources, and sets TLAUNCH_PYTHONPATH to the folder that holds the package.
if(NOT SKBUILD)
  if(TLAUNCH_SANITIZE OR NOT TLAUNCH_PYTHON)
    return()  # an ordinary interpreter cannot load a sanitized module
  endif()
  set(Python_EXECUTABLE ${TLAUNCH_PYTHON})
  find_package(Python 3.10 COMPONENTS Interpreter Development.Module QUIET GLOBAL)
  if(NOT Python_FOUND)
    return()
  endif()
else()
  find_package(Python 3.10 COMPONENTS Interpreter Development.Module REQUIRED)
endif()

Python_add_library(tlaunch_python MODULE WITH_SOABI src/module.cpp src/function/module.cpp src/function/programs.cpp)
target_link_libraries(tlaunch_python PRIVATE tlaunch::tlaunch)
option(TLAUNCH_PYTHON_PARALLEL "Link the extension with oneTBB or OpenMP, for triton-cpu's launcher" OFF)
if(TLAUNCH_PYTHON_PARALLEL)
  target_link_libraries(tlaunch_python PRIVATE tlaunch::parallel)
endif()
target_compile_options(tlaunch_python PRIVATE -fno-plt)
set_target_properties(tlaunch_python PROPERTIES
  OUTPUT_NAME _native CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON CXX_SCAN_FOR_MODULES OFF)

if(SKBUILD)
  install(TARGETS tlaunch_python DESTINATION .)
  install(FILES tlaunch.pth DESTINATION ${SKBUILD_PLATLIB_DIR})  # for TLAUNCH_PRELOAD
  return()
endif()

# The benchmarks time this very module, so it is optimised as a wheel's is.
target_compile_options(tlaunch_python PRIVATE -O3)
target_compile_definitions(tlaunch_python PRIVATE NDEBUG)

set(package ${CMAKE_CURRENT_BINARY_DIR}/tlaunch)
set_target_properties(tlaunch_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS tlaunch/*)
list(FILTER sources EXCLUDE REGEX "__pycache__")
foreach(source IN LISTS sources ITEMS ${PROJECT_SOURCE_DIR}/include)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()
set(TLAUNCH_PYTHONPATH ${CMAKE_CURRENT_BINARY_DIR} PARENT_SCOPE)
