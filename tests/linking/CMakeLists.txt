# A program links no feature that it does not call, and does not link against the wrong number format.

set(optional "clack_(weld|wheel|prismatic|pulley|gear|rope|tile[a-z_]*|chain|ray|mover|draw|save|snapshot|bitmap[a-z_]*|field[a-z_]*|immersion|cut[a-z_]*|reduce|outline)")

function(check_link name has lacks)
    add_executable(${name} game.c)
    target_link_libraries(${name} PRIVATE clack::fixed)
    target_link_options(${name} PRIVATE "LINKER:--gc-sections,-Map=${CMAKE_CURRENT_BINARY_DIR}/${name}.map")
    clack_add_test(link_map.${name} ${CMAKE_COMMAND} "-DMAP=${CMAKE_CURRENT_BINARY_DIR}/${name}.map" "-DHAS=${has}"
                   "-DLACKS=${optional}|${lacks}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_map.cmake")
endfunction()

check_link(no_joints clack_step "clack_(joint[a-z_]*|revolute)")
check_link(one_hinge clack_joint_solver clack_ratchet)
target_compile_definitions(one_hinge PRIVATE WITH_HINGE)

set(link "${CMAKE_C_COMPILER}" "-I${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_SOURCE_DIR}/game.c" -o mismatched)
clack_add_failing_test(mismatch.float_game "undefined.*clack_world_init" ${link} $<TARGET_FILE:clack_fixed>)
clack_add_failing_test(mismatch.fixed_game "undefined.*clack_world_init" ${link} -DCLACK_FIXED $<TARGET_FILE:clack_float>)
