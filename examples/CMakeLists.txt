function(add_example name format)
    add_executable(${name}.${format} ${ARGN})
    target_link_libraries(${name}.${format} PRIVATE clack_${format} clack_warnings)
    if(CLACK_BOARD)
        # The examples print only integers, so a fixed-point one holds no floating point at all.
        target_link_options(${name}.${format} PRIVATE -DPICOLIBC_INTEGER_PRINTF_SCANF)
    endif()
    if(CLACK_BOARD STREQUAL "microbit")
        # The board's usual 3 KB leaves room for cmocka, which an example does without.
        target_link_options(${name}.${format} PRIVATE LINKER:--defsym=__stack_size=2K)
    endif()
endfunction()

# The terminal's demo of one scene.
function(add_demo name format scene)
    add_example(${name} ${format} terminal/main.c terminal/view.c ${ARGN})
    target_compile_definitions(${name}.${format} PRIVATE SCENE=${scene}_scene)
    target_link_libraries(${name}.${format} PRIVATE clack_port)
endfunction()

# Runs an example as a test, which passes if its output matches the regular expression.
function(expect_output program output)
    if(CLACK_CMOCKA_FOUND)
        clack_add_test(${program} ${program})
        set_tests_properties(${program} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
    endif()
endfunction()

find_package(Python3 3.9 QUIET) # to convert the games' levels

foreach(format IN LISTS CLACK_FORMATS)
    if(NOT CLACK_BOARD STREQUAL "microbit") # its pools are too large for 16 KB
        add_example(hello ${format} hello.c)
        expect_output(hello.${format} "to y = -10[0-9] cm") # 4 m - g t^2 / 2, and up to g t dt / 2 more
        add_example(rollback ${format} rollback.c)
        expect_output(rollback.${format} "1 rewound [1-9].*2 rewound [1-9].*Both agree")
    endif()

    if(TARGET clack_port)
        add_demo(demo ${format} pyramid scenes/pyramid.c)
        expect_output(demo.${format} "Asleep after")
        foreach(scene pinball car ragdolls joints crowd bridge artillery asteroids)
            add_demo(${scene} ${format} ${scene} scenes/${scene}.c)
            if("${scene}.${format}" STREQUAL "artillery.fixed" AND CMAKE_C_FLAGS MATCHES "cortex-m0plus")
                target_link_options(artillery.fixed PRIVATE LINKER:--defsym=__ram_size=32K,--defsym=__stack_size=3K)
                expect_output(artillery.fixed "Won after")
            elseif(CLACK_BOARD)
                set_target_properties(${scene}.${format} PROPERTIES EXCLUDE_FROM_ALL ON)
            elseif(scene MATCHES "^(car|artillery|asteroids)$")
                expect_output(${scene}.${format} "Won after")
            else() # any status but CLACK_OK ends a demo before this
                expect_output(${scene}.${format} "Hash: ")
            endif()
        endforeach()
    endif()

    if(TARGET test_bridge.${format}) # it plays the scene, and drops the sandbox's props on it
        target_sources(test_bridge.${format} PRIVATE scenes/bridge.c sandbox/props.c)
    endif()

    if(TARGET test_scenes.${format})
        target_sources(test_scenes.${format} PRIVATE scenes/car.c scenes/pinball.c sandbox/props.c)
    endif()

    if(TARGET clack_port AND Python3_FOUND)
        add_demo(platformer ${format} platformer scenes/platformer/game.c scenes/platformer/script.c)
        clack_add_tiled_map(platformer.${format} scenes/platformer/level.tmx STRICT)
        add_demo(rooms ${format} rooms rooms/game.c)
        clack_add_ldtk_project(rooms.${format} rooms/rooms.ldtk STRICT)
        foreach(game platformer rooms)
            if(CLACK_BOARD STREQUAL "microbit") # the mover goes deeper than a step
                target_link_options(${game}.${format} PRIVATE LINKER:--defsym=__stack_size=4K)
            endif()
            expect_output(${game}.${format} "Won after")
        endforeach()
    endif()
endforeach()

# Each of these checks what it sees against mechanics, and exits with 1 if they differ.
function(add_game name format source)
    add_example(${name} ${format} ${source})
    if(CLACK_CMOCKA_FOUND)
        clack_add_test(${name}.${format} ${name}.${format})
    endif()
endfunction()

if(NOT CLACK_BOARD)
    add_game(catapult fixed catapult.c)
    foreach(format IN LISTS CLACK_FORMATS)
        add_game(racer ${format} racer.c)
        if(CLACK_HAVE_CXX)
            add_game(billiards ${format} billiards.cpp)
        endif()
    endforeach()
endif()

# The micro:bit has no FPU, so any floating point in a scene or the demo would link a routine for it.
if(CLACK_CMOCKA_FOUND AND CLACK_BOARD STREQUAL "microbit")
    clack_add_test(demo_has_no_float.fixed "${CMAKE_NM}" $<TARGET_FILE:demo.fixed>)
    set_tests_properties(demo_has_no_float.fixed PROPERTIES FAIL_REGULAR_EXPRESSION "__aeabi_([fd]|u?[il]2[fd])")
endif()
