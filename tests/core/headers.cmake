# Each header compiles alone, and all of them compile together. scripts/lint checks them through the latter.
set(root ${PROJECT_SOURCE_DIR}/include)
file(GLOB_RECURSE headers RELATIVE ${root} CONFIGURE_DEPENDS ${root}/*.hpp)

# These need a framework or compiler flags, and are compiled by the tests that provide them.
list(FILTER headers EXCLUDE REGEX "^tlaunch/(torch|cpu/openmp)[./]")

# What the headers of each name, and those in the folder of that name, depend on.
set(needs_of_pfr deps::pfr)
set(needs_of_triton nlohmann_json::nlohmann_json)
set(needs_of_python Python::Module)
set(needs_of_tbb TBB::tbb)

add_library(every_header OBJECT ${CMAKE_CURRENT_BINARY_DIR}/every_header.cpp)
target_link_libraries(every_header PRIVATE tlaunch::tlaunch)

set(includes "")
foreach(header IN LISTS headers)
  string(REGEX MATCH "^tlaunch/(cpu/)?([a-z_]+)" ignored ${header})
  set(needs ${needs_of_${CMAKE_MATCH_2}})
  tlaunch_add_compile_test("alone: ${header}" -fsyntax-only -include ${header} -x c++ /dev/null NEEDS ${needs})
  if(NOT needs OR TARGET "${needs}")
    string(APPEND includes "#include <${header}>\n")
    target_link_libraries(every_header PRIVATE ${needs})
  endif()
endforeach()
file(CONFIGURE OUTPUT every_header.cpp CONTENT "${includes}")
