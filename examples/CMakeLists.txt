# Each example is also a test, so that the docs' snippets keep working.
set(TLAUNCH_EXAMPLE_DIRS "." CACHE STRING "Regular expression: the folders under examples/ to configure")
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
list(FILTER folders INCLUDE REGEX "${TLAUNCH_EXAMPLE_DIRS}")
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
