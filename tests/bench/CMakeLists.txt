# The yardstick: `./dev bench`, `budgets` and `laws` build its programs, and the host's tests run its scenes.

# Scenes compute their own input, which must not depend on whether the target fuses multiply-adds.
add_compile_options(-ffp-contract=off -fno-math-errno)
include_directories(.)

add_library(yardstick_scenes STATIC EXCLUDE_FROM_ALL meter.c probes.c profile.c runner.c scene.c workloads.c)
target_link_libraries(yardstick_scenes PUBLIC clack_port clack_warnings m)

foreach(format IN LISTS CLACK_FORMATS)
    add_executable(yardstick.${format} EXCLUDE_FROM_ALL main.c clack_engine.c)
    target_link_libraries(yardstick.${format} PRIVATE yardstick_scenes clack_${format})

    add_executable(growth.${format} EXCLUDE_FROM_ALL growth.c)
    target_link_libraries(growth.${format} PRIVATE clack_port clack_warnings clack_${format})

    add_executable(inspect.${format} EXCLUDE_FROM_ALL inspect.c clack_engine.c)
    target_link_libraries(inspect.${format} PRIVATE yardstick_scenes clack_${format})
    # The adapter's steps go through inspect.c. The step's name for the linker depends on the format.
    target_compile_definitions(inspect.${format} PRIVATE
        clack_step$<$<STREQUAL:${format},fixed>:_fixed>=inspected_step)
endforeach()

if(NOT CLACK_BOARD)
    foreach(format IN LISTS CLACK_FORMATS)
        add_executable(laws.${format} EXCLUDE_FROM_ALL laws_main.c laws.c clack_engine.c)
        target_link_libraries(laws.${format} PRIVATE yardstick_scenes clack_${format})
    endforeach()
endif()

# The peer that Debian packages, for comparisons by time.
if(CLACK_BOX2D)
    enable_language(CXX)
    add_executable(yardstick.box2d EXCLUDE_FROM_ALL main.c peers/box2d_engine.cpp)
    target_link_libraries(yardstick.box2d PRIVATE yardstick_scenes box2d)
endif()

if(CLACK_BOARD)
    include(images.cmake)
    if(CLACK_PEER_SOURCE)
        include(peers/peers.cmake)
    endif()
    if(CMAKE_C_FLAGS MATCHES "cortex-m0plus")
        add_subdirectory(rp2040)
    endif()
elseif(CLACK_CMOCKA_FOUND)
    foreach(format IN LISTS CLACK_FORMATS)
        clack_add_test_program(checked_yardstick.${format} ${format} main.c clack_engine.c)
        target_link_libraries(checked_yardstick.${format} PRIVATE yardstick_scenes)
        clack_add_test(workloads.${format} checked_yardstick.${format} workloads)
        clack_add_test(extras.${format} checked_yardstick.${format} extras)
        clack_add_test(probes.${format} checked_yardstick.${format} probes)

        clack_add_test_program(fitted_pools.${format} ${format} test_fitted_pools.c clack_engine.c)
        target_link_libraries(fitted_pools.${format} PRIVATE yardstick_scenes)
        clack_add_test(fitted_pools.${format} fitted_pools.${format})
        clack_add_failing_test(outgrown_pools.${format} "FULL" $<TARGET_FILE:fitted_pools.${format}> outgrow)
    endforeach()

    find_package(Python3 3.9 QUIET)
    if(Python3_FOUND)
        clack_add_test(bench_scripts "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_scripts.py")
    endif()
endif()
