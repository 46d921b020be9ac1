# Installs the headers and a relocatable package for find_package(tlaunch).
include(CMakePackageConfigHelpers)

set(tlaunch_package_dir ${CMAKE_INSTALL_DATADIR}/cmake/tlaunch)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS tlaunch EXPORT tlaunch-targets)
install(EXPORT tlaunch-targets NAMESPACE tlaunch:: DESTINATION ${tlaunch_package_dir})

write_basic_package_version_file(${PROJECT_BINARY_DIR}/tlaunch-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/tlaunch-config.cmake ${PROJECT_BINARY_DIR}/tlaunch-config-version.cmake
  ${CMAKE_CURRENT_LIST_DIR}/cpu_library.cmake ${CMAKE_CURRENT_LIST_DIR}/cpu_parallel.cmake
  DESTINATION ${tlaunch_package_dir})

# tlaunch_add_kernel and tlaunch_add_function, and the part of the Python package that they run.
set(tlaunch_python_dir ${PROJECT_SOURCE_DIR}/python/tlaunch)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/add_kernel.cmake DESTINATION ${tlaunch_package_dir})
install(FILES ${tlaunch_python_dir}/__init__.py ${tlaunch_python_dir}/__main__.py ${tlaunch_python_dir}/_cli.py
  ${tlaunch_python_dir}/_imports.py ${tlaunch_python_dir}/_patching.py ${tlaunch_python_dir}/_triton.py
  ${tlaunch_python_dir}/_leaf.py
  DESTINATION ${tlaunch_package_dir}/python/tlaunch)
install(DIRECTORY ${tlaunch_python_dir}/_export ${tlaunch_python_dir}/_trace
  DESTINATION ${tlaunch_package_dir}/python/tlaunch PATTERN __pycache__ EXCLUDE)

# For pkg-config, and just as relocatable.
file(RELATIVE_PATH tlaunch_headers_from_pkgconfig ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE tlaunch_loader_flag)
configure_file(${CMAKE_CURRENT_LIST_DIR}/tlaunch.pc.in ${PROJECT_BINARY_DIR}/tlaunch.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tlaunch.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/licenses/tlaunch)
