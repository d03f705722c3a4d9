# The random game, which test_random_calls and the fuzzers play.

foreach(format IN LISTS CLACK_FORMATS)
    if(NOT TARGET test_random_calls.${format})
        continue()
    endif()
    add_library(random_game_${format} STATIC arguments.c calls.c dice.c game.c guards.c persistence.c scenery.c
                scripts.c)
    target_compile_options(random_game_${format} PRIVATE ${quick_to_compile} -ffp-contract=off)
    target_link_libraries(random_game_${format} PUBLIC test_support_${format})
    target_link_libraries(test_random_calls.${format} PRIVATE random_game_${format})

    if(CLACK_FUZZ)
        # Tracing each comparison would slow the solver far more than it helps.
        target_compile_options(test_kernel_${format} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
        foreach(fuzzer calls load)
            clack_add_test_program(fuzz_${fuzzer}.${format} ${format} fuzz_${fuzzer}.c)
            target_link_libraries(fuzz_${fuzzer}.${format} PRIVATE random_game_${format} -fsanitize=fuzzer)
        endforeach()
    endif()
endforeach()

if(NOT CLACK_BOARD)
    set(check_calls "-DINCLUDE=${PROJECT_SOURCE_DIR}/include/clack" -P "${CMAKE_CURRENT_SOURCE_DIR}/check_calls.cmake")
    clack_add_test(every_function_is_called ${CMAKE_COMMAND} "-DCALLS=${CMAKE_CURRENT_SOURCE_DIR}/calls.inc" ${check_calls})
    clack_add_failing_test(an_uncalled_function_is_noticed "clack_step is not in" ${CMAKE_COMMAND}
                           "-DCALLS=${CMAKE_CURRENT_LIST_FILE}" ${check_calls})
endif()
