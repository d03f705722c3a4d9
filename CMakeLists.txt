cmake_minimum_required(VERSION 3.16...3.25)

# ESP-IDF reads this file as a component's, and then allows no project().
if(ESP_PLATFORM AND COMPONENT_DIR STREQUAL CMAKE_CURRENT_LIST_DIR)
    include("${CMAKE_CURRENT_LIST_DIR}/ports/esp-idf/component.cmake")
    return()
endif()

project(clack DESCRIPTION "2D rigid-body physics for firmware" LANGUAGES C)

include(cmake/kernel.cmake)
include(ports/tiled/tiled.cmake)

clack_add_kernel(clack_float float)
clack_add_kernel(clack_fixed fixed)
add_library(clack::clack ALIAS clack_float)
add_library(clack::fixed ALIAS clack_fixed)

# For an SDK that gives the core's flags only to the game: the kernel is compiled as part of whatever links this.
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/*.c")
add_library(clack_sources INTERFACE)
target_sources(clack_sources INTERFACE ${kernel_sources})
target_include_directories(clack_sources INTERFACE "${PROJECT_SOURCE_DIR}/include")
add_library(clack::sources ALIAS clack_sources)

# Inside another project, only a library that is linked gets built, unless both are to be installed.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(CLACK_INSTALL "Let cmake --install install clack" ${top_level})
if(top_level OR CLACK_INSTALL)
    set_target_properties(clack_float clack_fixed PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()
if(CLACK_INSTALL)
    include(cmake/install.cmake)
endif()
if(NOT top_level)
    return()
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
endif()
option(CLACK_LIBRARY_ONLY "Leave out the tests, examples and benchmarks" OFF)
if(CLACK_LIBRARY_ONLY)
    return()
endif()

include(cmake/development.cmake)
add_subdirectory(ports)
if(CLACK_CMOCKA_FOUND)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TARGET clack_port AND NOT CLACK_BOARD STREQUAL "microbit")
    add_subdirectory(tests/bench)
endif()
if(CLACK_BOARD OR NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(examples)
endif()
