# A user's project. It fetches tlaunch from URL, embeds it from FOLDER, or else finds it.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
include(CTest)

if(URL)
  include(FetchContent)
  FetchContent_Declare(tlaunch GIT_REPOSITORY ${URL} GIT_TAG main)
  FetchContent_MakeAvailable(tlaunch)
elseif(FOLDER)
  add_subdirectory(${FOLDER} tlaunch)
else()
  find_package(tlaunch 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE tlaunch::tlaunch)
