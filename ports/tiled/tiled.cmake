# clack_add_tiled_map(TARGET MAP [NAME name] [STRICT] [DEPENDS file...] [CHOICE selector...]...)
# clack_add_ldtk_project(TARGET PROJECT [LEVEL name...] [LOCAL] and the same)
#
# Converts the file at build time, compiles NAME.c into TARGET and lets TARGET include "NAME.h". NAME is the
# file's own unless given. A CHOICE is SOLID, ONE_WAY, SENSOR, SHAPES or IGNORE. Call it in the folder that made
# TARGET. See docs/levels.md.

cmake_policy(PUSH)
if(POLICY CMP0116)
    cmake_policy(SET CMP0116 NEW) # paths in a depfile are absolute
endif()

function(clack_add_tiled_map target map)
    cmake_parse_arguments(PARSE_ARGV 2 arg STRICT NAME "DEPENDS;SOLID;ONE_WAY;SENSOR;SHAPES;IGNORE")
    _clack_convert(${target} "${map}" tiled_to_c.py)
endfunction()

function(clack_add_ldtk_project target project)
    cmake_parse_arguments(PARSE_ARGV 2 arg "STRICT;LOCAL" NAME "DEPENDS;SOLID;ONE_WAY;SENSOR;SHAPES;IGNORE;LEVEL")
    _clack_convert(${target} "${project}" ldtk_to_c.py)
endfunction()

# Reads its caller's arg_ variables.
function(_clack_convert target map script)
    if(arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "Converting ${map} does not take: ${arg_UNPARSED_ARGUMENTS}")
    endif()
    if(NOT Python3_Interpreter_FOUND OR Python3_VERSION VERSION_LESS 3.9)
        find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
    endif()
    get_property(home GLOBAL PROPERTY CLACK_TILED_HOME)
    file(GLOB converter "${home}/*.py" "${home}/*.h" "${home}/clack_levels/*.py")

    get_filename_component(map "${map}" ABSOLUTE)
    if(NOT arg_NAME)
        get_filename_component(arg_NAME "${map}" NAME_WLE)
        if(NOT arg_NAME MATCHES "[A-Za-z]|^[ -~]*$") # wholly non-Latin, so underscores would not tell it from others
            string(MD5 hash "${arg_NAME}")
            string(SUBSTRING "level_${hash}" 0 14 arg_NAME)
        endif()
        string(REGEX REPLACE "[^A-Za-z0-9_-]" "_" arg_NAME "${arg_NAME}")
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.maps")
    set(stem "${folder}/${arg_NAME}")

    set(options)
    set(depfile)
    if(arg_STRICT)
        list(APPEND options --strict)
    endif()
    if(arg_LOCAL)
        list(APPEND options --local)
    endif()
    foreach(option level solid one-way sensor shapes ignore)
        string(TOUPPER ${option} keyword)
        string(REPLACE - _ keyword ${keyword})
        foreach(value IN LISTS arg_${keyword})
            list(APPEND options "--${option}=${value}")
        endforeach()
    endforeach()
    # The depfile lists the tilesets, templates and levels. An older CMake has to be told them by DEPENDS.
    if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.21)
        list(APPEND options --depfile "${stem}.d")
        set(depfile DEPFILE "${stem}.d")
    endif()

    add_custom_command(OUTPUT "${stem}.c" "${stem}.h"
                       COMMAND "${Python3_EXECUTABLE}" -B "${home}/${script}" "${map}" "${stem}.c" ${options}
                       DEPENDS "${map}" ${converter} ${arg_DEPENDS} ${depfile}
                       COMMENT "Converting ${arg_NAME}" VERBATIM)
    target_sources(${target} PRIVATE "${stem}.c" "${stem}.h")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
endfunction()

set_property(GLOBAL PROPERTY CLACK_TILED_HOME "${CMAKE_CURRENT_LIST_DIR}")
cmake_policy(POP)
