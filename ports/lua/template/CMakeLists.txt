# For the Playdate SDK's CMake. Set PLAYDATE_SDK_PATH. For the device, configure with
#   --toolchain=$PLAYDATE_SDK_PATH/C_API/buildsupport/arm.cmake -DCMAKE_BUILD_TYPE=Release
cmake_minimum_required(VERSION 3.19)
set(CMAKE_C_STANDARD 11)

if(NOT EXISTS "$ENV{PLAYDATE_SDK_PATH}")
    message(FATAL_ERROR "Set PLAYDATE_SDK_PATH to the folder of the Playdate SDK")
endif()
file(TO_CMAKE_PATH "$ENV{PLAYDATE_SDK_PATH}" SDK)

set(PLAYDATE_GAME_NAME Crane)
set(PLAYDATE_GAME_DEVICE Crane_DEVICE)
project(${PLAYDATE_GAME_NAME} C ASM)

# clack is among the game's own sources, since the SDK gives the device's flags to no other target.
file(GLOB_RECURSE sources src/*.c)
include_directories(src)
if(TOOLCHAIN STREQUAL "armgcc")
    add_executable(${PLAYDATE_GAME_DEVICE} ${sources})
else()
    add_library(${PLAYDATE_GAME_NAME} SHARED ${sources})
endif()

include(${SDK}/C_API/buildsupport/playdate_game.cmake)
