cmake_minimum_required(VERSION 3.22)
project(Holdfast VERSION 0.1.0 DESCRIPTION "An Objective-C runtime for Linux" LANGUAGES C ASM)

option(HOLDFAST_TOOLS "Build the holdfast command and the inspector" ${PROJECT_IS_TOP_LEVEL})
option(HOLDFAST_WERROR "Treat warnings as errors" OFF)
option(HOLDFAST_CHECKED "Check internal invariants and the lock order, and let tests force rare events" OFF)
set(HOLDFAST_SANITIZE "" CACHE STRING "Sanitizers to build the libraries with, as for -fsanitize=")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()

include(cmake/Conventions.cmake)

add_subdirectory(src/runtime)
add_subdirectory(src/platform/small_base)
if(HOLDFAST_TOOLS)
    add_subdirectory(src/common)
    add_subdirectory(src/command)
    add_subdirectory(src/inspector)
endif()
add_subdirectory(packaging)
